//! Printing, comparing and encoding values by their descriptors.

use crate::error::with_problem;
use crate::ffi::{Outcome, Raw, items};
use crate::{Descriptor, Error, ErrorKind, Kind, Result, Typed, sys};
use std::ffi::c_void;
use std::mem::MaybeUninit;

/// The memory behind a decoded value's slices and pointers.
pub struct Storage(Option<Raw<sys::tn_storage>>);

impl Drop for Storage {
    fn drop(&mut self) {
        if let Some(raw) = self.0 {
            unsafe { sys::tn_storage_release(raw.get()) }
        }
    }
}

/// # Safety
/// They are from `malloc`, and are given up.
pub(super) unsafe fn take_bytes(bytes: *mut u8, length: usize) -> Vec<u8> {
    unsafe extern "C" {
        fn free(block: *mut c_void);
    }
    unsafe {
        let copy = items(bytes, length).to_vec();
        free(bytes.cast());
        copy
    }
}

/// # Values
/// A slice or a `*const T` in one stands for what it points to.
impl Descriptor<'_> {
    /// Such as `Vec2{ .x = 1.5, .y = 2 }`.
    ///
    /// # Safety
    /// `value` is one of this type, and so is all that it stands for. The type is for this machine.
    pub unsafe fn format_value(self, value: *const c_void) -> String {
        let length = unsafe { sys::tn_format_value(self.0, value, std::ptr::null_mut(), 0) };
        let mut text = vec![0_u8; length + 1];
        unsafe { sys::tn_format_value(self.0, value, text.as_mut_ptr().cast(), text.len()) };
        String::from_utf8_lossy(&text[..length]).into_owned()
    }

    /// # Safety
    /// As [`format_value`](Self::format_value), for both.
    pub unsafe fn values_equal(self, a: *const c_void, b: *const c_void) -> bool {
        unsafe { sys::tn_values_equal(self.0, a, b) }
    }

    /// In Borsh.
    ///
    /// # Safety
    /// As [`format_value`](Self::format_value).
    pub unsafe fn encode(self, value: *const c_void) -> Result<Vec<u8>> {
        let mut encoded = sys::tn_bytes::default();
        with_problem(|problem| unsafe { sys::tn_encode(self.0, value, &mut encoded, problem) })?;
        Ok(unsafe { take_bytes(encoded.bytes, encoded.length) })
    }

    /// Reads exactly these bytes into `value`, whose pointers are good while the storage lasts.
    ///
    /// # Safety
    /// There is room at `value` for one of this type, which is for this machine.
    pub unsafe fn decode(self, bytes: &[u8], value: *mut c_void) -> Result<Storage> {
        let mut storage = std::ptr::null_mut();
        with_problem(|problem| unsafe {
            sys::tn_decode(self.0, bytes.as_ptr(), bytes.len(), value, &mut storage, problem)
        })?;
        Ok(Storage(Raw::from_raw(storage)))
    }

    /// The runtime would follow a pointer, and read a union's padding.
    fn require_plain(self) -> Result<Self> {
        if matches!(self.kind(), Some(Kind::Pointer | Kind::Slice | Kind::Union)) {
            let text = format!(
                "{} is a pointer or a union, which needs the unsafe methods of Descriptor",
                self.name()
            );
            return Err(Error::of(ErrorKind::NoEncoding, text));
        }
        for part in self.fields().filter_map(|field| field.ty).chain(self.child()) {
            part.require_plain()?;
        }
        Ok(self)
    }
}

/// As generated code prints it. Like the next two, it refuses a type that holds a pointer or a union.
pub fn format_value<T: Typed>(value: &T) -> Result<String> {
    Ok(unsafe { Descriptor::of::<T>().require_plain()?.format_value((&raw const *value).cast()) })
}

/// In Borsh.
pub fn encode<T: Typed>(value: &T) -> Result<Vec<u8>> {
    unsafe { Descriptor::of::<T>().require_plain()?.encode((&raw const *value).cast()) }
}

/// From Borsh. Bytes that are no value of the type are an error. Like a value that generated code
/// returns, it has not been through the type's own constructors.
///
/// # Safety
/// Any valid value of each field will do for the type.
pub unsafe fn decode<T: Typed>(bytes: &[u8]) -> Result<T> {
    let mut value = MaybeUninit::<T>::zeroed();
    unsafe {
        Descriptor::of::<T>().require_plain()?.decode(bytes, value.as_mut_ptr().cast())?;
        Ok(value.assume_init())
    }
}
