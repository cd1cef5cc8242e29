//! Data outside a reloadable library that a reload carries over.

use super::reload::Shared;
use crate::ffi::{Raw, outcome};
use crate::{Descriptor, Error, ErrorKind, Reloadable, Result, Typed, sys};
use std::ffi::c_void;
use std::fmt;
use std::sync::Arc;

/// Values that keep their address for as long as their type keeps its layout. Dropping it destroys
/// them through their witnesses, unless they were registered.
pub struct Object {
    /// `None` once it has been left to the library.
    raw: Option<Raw<sys::tn_object>>,
    library: Arc<Shared>,
}

/// # Objects
impl Reloadable {
    /// `count` values of a type that the table has. Each field starts as its default, or as zero.
    pub fn object_new(&self, type_name: &str, count: usize) -> Result<Object> {
        let missing =
            || Error::of(ErrorKind::Mismatch, format!("the table has no type named '{type_name}'"));
        self.allocate(self.table().lookup_type(type_name).ok_or_else(missing)?, count)
    }

    /// The same for a type of Rust's, all zeros. It never moves, and only its pointers are carried.
    pub fn object_of<T: Typed>(&self, count: usize) -> Result<Object> {
        self.allocate(Descriptor::of::<T>(), count)
    }

    fn allocate(&self, ty: Descriptor, count: usize) -> Result<Object> {
        self.adopt_object(
            self.run(|library, problem| unsafe {
                sys::tn_object_new(library, ty.0, count, problem)
            })?,
        )
    }

    /// Makes an object of the host's own memory.
    ///
    /// # Safety
    /// The values outlast the object. The type is one of Rust's, or from this library's table.
    pub unsafe fn object_register(
        &self,
        ty: Descriptor,
        address: *mut c_void,
        count: usize,
    ) -> Result<Object> {
        self.adopt_object(self.run(|library, problem| unsafe {
            sys::tn_object_register(library, ty.0, address, count, problem)
        })?)
    }

    /// Takes back the object that holds an address, as a script's `free` would.
    ///
    /// # Safety
    /// If there is one, it was given to [`Object::keep`] and has not been taken back.
    pub unsafe fn object_at(&self, address: *const c_void) -> Option<Object> {
        let _turn = self.0.lock.take();
        self.adopt_object(unsafe { sys::tn_object_at(self.0.raw.get(), address) }).ok()
    }

    /// The type that one of this library's objects has now.
    pub fn object_type(&self, object: &Object) -> Option<Descriptor<'_>> {
        let raw = object.raw.filter(|_| Arc::ptr_eq(&self.0, &object.library))?;
        unsafe { Descriptor::optional(sys::tn_object_type(raw.get())) }
    }

    fn adopt_object(&self, raw: *mut sys::tn_object) -> Result<Object> {
        Ok(Object { raw: Some(outcome(raw)?), library: self.0.clone() })
    }
}

impl Object {
    /// Ask again after each reload.
    pub fn address(&self) -> *mut c_void {
        let _turn = self.library.lock.take();
        self.raw.map_or(std::ptr::null_mut(), |raw| unsafe { sys::tn_object_address(raw.get()) })
    }

    /// Leaves it to the library until that closes, and gives its address.
    pub fn keep(mut self) -> *mut c_void {
        let address = self.address();
        self.raw = None;
        address
    }
}

impl fmt::Debug for Object {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_tuple("Object").field(&self.address()).finish()
    }
}

impl Drop for Object {
    fn drop(&mut self) {
        let _turn = self.library.lock.take();
        if let Some(raw) = self.raw {
            unsafe { sys::tn_object_release(raw.get()) }
        }
    }
}
