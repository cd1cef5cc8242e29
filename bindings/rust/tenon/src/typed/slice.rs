//! Slices as Tenon lays them out. Rust does not promise a layout for its own.

use super::builtin::refuse_address;
use super::shape::{Form, Shape};
use crate::{
    Builder, Const, Constant, Indexable, Module, Mutable, PointerFlags, Result, Typed, Value,
};
use std::ptr::NonNull;

/// A `[]const T`, made with `Slice::from(&items)`. Like a raw pointer, it borrows nothing.
#[repr(C)]
#[derive(Debug)]
pub struct Slice<T> {
    pub ptr: NonNull<T>,
    pub len: usize,
}

/// The same for a `[]T`.
#[repr(C)]
#[derive(Debug)]
pub struct SliceMut<T> {
    pub ptr: NonNull<T>,
    pub len: usize,
}

/// A `[]const T` that is known to last, so that a constant can have a copy of its items.
#[repr(C)]
#[derive(Debug)]
pub struct StaticSlice<T> {
    ptr: NonNull<T>,
    len: usize,
}

// SAFETY: it is a `&'static [T]`.
unsafe impl<T: Sync> Send for StaticSlice<T> {}
unsafe impl<T: Sync> Sync for StaticSlice<T> {}

impl<T, S: AsRef<[T]> + ?Sized> From<&S> for Slice<T> {
    fn from(items: &S) -> Self {
        let items = items.as_ref();
        Slice { len: items.len(), ptr: NonNull::from(items).cast() }
    }
}

impl<T, S: AsMut<[T]> + ?Sized> From<&mut S> for SliceMut<T> {
    fn from(items: &mut S) -> Self {
        let items = items.as_mut();
        SliceMut { len: items.len(), ptr: NonNull::from(items).cast() }
    }
}

impl<T> Slice<T> {
    /// # Safety
    /// The items last for `'a`, and nothing changes them meanwhile.
    pub unsafe fn as_slice<'a>(self) -> &'a [T] {
        unsafe { std::slice::from_raw_parts(self.ptr.as_ptr(), self.len) }
    }
}

impl<T> SliceMut<T> {
    /// # Safety
    /// The items last for `'a`, and nothing else uses them meanwhile.
    pub unsafe fn as_mut_slice<'a>(self) -> &'a mut [T] {
        unsafe { std::slice::from_raw_parts_mut(self.ptr.as_ptr(), self.len) }
    }
}

impl<T: Typed> StaticSlice<T> {
    pub const fn new(items: &'static [T]) -> Self {
        let ptr = NonNull::new(items.as_ptr().cast_mut()).expect("a reference is not null");
        StaticSlice { ptr, len: items.len() }
    }

    pub fn get(self) -> &'static [T] {
        unsafe { std::slice::from_raw_parts(self.ptr.as_ptr(), self.len) }
    }

    fn copy_into(self, m: &Module) -> Result<Constant> {
        let cx = m.context();
        let ty = cx.type_of::<Self>()?;
        let ptr = m.const_pointer_cast(cx.field_type(ty, 0)?, m.copy_of(self.get())?, 0)?;
        m.const_aggregate(ty, &[ptr, self.len.to_constant(m)?])
    }
}

macro_rules! slices {
    ($($slice:ident: $flags:ident, $access:ident, $to_constant:expr;)*) => {$(
        impl<T> Copy for $slice<T> {}

        impl<T> Clone for $slice<T> {
            fn clone(&self) -> Self {
                *self
            }
        }

        unsafe impl<T: Typed> Typed for $slice<T> {
            fn shape() -> Shape {
                Shape::new::<Self>(Form::Slice(PointerFlags::$flags, Shape::of::<T>().into()))
            }

            fn to_constant(&self, m: &Module) -> Result<Constant> {
                $to_constant(*self, m)
            }
        }

        impl<T: Typed> Indexable for $slice<T> {
            type Element = T;
            type Access = $access;
        }
    )*};
}

fn refuse<T>(_: T, _: &Module) -> Result<Constant> {
    Err(refuse_address::<T>())
}

slices! {
    Slice: CONST, Const, refuse;
    SliceMut: NONE, Mutable, refuse;
    StaticSlice: CONST, Const, StaticSlice::copy_into;
}

/// # Slices
impl Builder {
    /// A slice's field "len".
    pub fn length<S: Indexable>(&self, slice: Value<S>) -> Result<Value<usize>> {
        self.typed(self.member(slice, "len")?)
    }
}
