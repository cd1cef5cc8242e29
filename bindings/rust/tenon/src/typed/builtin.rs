//! The Tenon types of Rust's own.

use super::shape::{Form, Shape, name_of};
use crate::ffi::Argument;
use crate::{Builder, Constant, Context, Error, ErrorKind, Module, PointerFlags, Result, Type};
use crate::{Typed, Value, sys};
use std::ffi::c_void;
use std::marker::PhantomData;
use std::ptr::NonNull;

macro_rules! integers {
    ($($integer:ty: $make:ident($($bits:literal)?)),*) => {$(
        unsafe impl Typed for $integer {
            fn shape() -> Shape {
                let is_pointer_sized = stringify!($($bits)?).is_empty();
                Shape::new::<Self>(Form::Int { is_signed: Self::MIN != 0, is_pointer_sized })
            }

            fn to_constant(&self, m: &Module) -> Result<Constant> {
                m.const_wide(Self::tenon_type(m.context())?, *self as i128)
            }

            fn tenon_type(cx: &Context) -> Result<Type> {
                cx.run(|cx| Ok(unsafe { sys::$make(cx $(, $bits)?) }))
            }

            /// Literals are common, so both calls share one turn at the lock.
            #[inline]
            fn to_value(&self, b: &Builder) -> Result<Value> {
                let cx = b.context().as_raw();
                b.run(|b| Ok(unsafe { sys::tn_wide_value(b, sys::$make(cx $(, $bits)?), (*self as i128).raw()) }))
            }

            // A target may have another width for the two that state none.
            $(fn array_constant(items: &[Self], m: &Module, array: Type) -> Result<Constant> {
                const { assert!(Self::BITS == $bits) };
                m.const_scalars(array, items)
            })?
        }
    )*};
}
integers!(i8: tn_int(8), i16: tn_int(16), i32: tn_int(32), i64: tn_int(64), i128: tn_int(128), isize: tn_isize());
integers!(u8: tn_uint(8), u16: tn_uint(16), u32: tn_uint(32), u64: tn_uint(64), u128: tn_uint(128), usize: tn_usize());

macro_rules! floats {
    ($($float:ty: $bits:literal),*) => {$(
        unsafe impl Typed for $float {
            fn shape() -> Shape {
                Shape::new::<Self>(Form::Float)
            }

            fn to_constant(&self, m: &Module) -> Result<Constant> {
                m.const_float_bits(Self::tenon_type(m.context())?, self.to_bits().into())
            }

            fn tenon_type(cx: &Context) -> Result<Type> {
                cx.float($bits)
            }

            /// Widening may change a NaN's bits.
            fn to_value(&self, b: &Builder) -> Result<Value> {
                if self.is_nan() {
                    return b.const_value(self.to_constant(b.module())?);
                }
                b.float_value(Self::tenon_type(b.context())?, (*self).into())
            }

            fn array_constant(items: &[Self], m: &Module, array: Type) -> Result<Constant> {
                m.const_scalars(array, items)
            }
        }
    )*};
}
floats!(f32: 32, f64: 64);

unsafe impl Typed for bool {
    fn shape() -> Shape {
        Shape::new::<Self>(Form::Bool)
    }

    fn to_constant(&self, m: &Module) -> Result<Constant> {
        m.const_bool(*self)
    }

    fn to_value(&self, b: &Builder) -> Result<Value> {
        b.bool_value(*self)
    }
}

macro_rules! voids {
    ($([$($generics:tt)*] $void:ty),*) => {$(
        unsafe impl<$($generics)*> Typed for $void {
            fn shape() -> Shape {
                Shape::new::<Self>(Form::Void)
            }

            fn to_constant(&self, m: &Module) -> Result<Constant> {
                m.const_zero(m.context().void()?)
            }
        }
    )*};
}
voids!([] (), [] c_void, [T: ?Sized + 'static] PhantomData<T>);

unsafe impl<T: Typed, const N: usize> Typed for [T; N] {
    fn shape() -> Shape {
        Shape::new::<Self>(Form::Array(Shape::of::<T>().into(), N))
    }

    fn to_constant(&self, m: &Module) -> Result<Constant> {
        m.constant_array(self)
    }
}

// ---- Pointers ----

/// Nothing says that it can be read, and a file has no use for the address.
pub(super) fn refuse_address<T>() -> Error {
    let text = format!(
        "a {} holds an address of this process: use a &'static to copy what is there, or const_pointer",
        name_of::<T>()
    );
    Error::of(ErrorKind::Argument, text)
}

macro_rules! raw_pointers {
    ($($pointer:ty: $flags:ident),*) => {$(
        unsafe impl<T: Typed> Typed for $pointer {
            fn shape() -> Shape {
                Shape::pointer(PointerFlags::$flags, Shape::of::<T>()).or_null()
            }

            fn to_constant(&self, m: &Module) -> Result<Constant> {
                if !self.is_null() {
                    return Err(refuse_address::<Self>());
                }
                m.const_null(m.context().type_of::<Self>()?)
            }
        }
    )*};
}
raw_pointers!(*const T: CONST, *mut T: NONE);

unsafe impl<T: Typed> Typed for NonNull<T> {
    fn shape() -> Shape {
        Shape::pointer(PointerFlags::NONE, Shape::of::<T>())
    }

    fn to_constant(&self, _: &Module) -> Result<Constant> {
        Err(refuse_address::<Self>())
    }
}

unsafe impl<T: Typed> Typed for &'static T {
    fn shape() -> Shape {
        Shape::pointer(PointerFlags::CONST, Shape::of::<T>())
    }

    fn to_constant(&self, m: &Module) -> Result<Constant> {
        let copy = m.copy_of(std::slice::from_ref(*self))?;
        m.const_pointer_cast(m.context().type_of::<Self>()?, copy, 0)
    }
}

/// The pointers whose `Option` is a pointer too.
///
/// # Safety
/// Rust lays `None` out as null.
pub unsafe trait NeverNull: Typed {}
unsafe impl<T: Typed> NeverNull for NonNull<T> {}
unsafe impl<T: Typed> NeverNull for &'static T {}

unsafe impl<P: NeverNull> Typed for Option<P> {
    fn shape() -> Shape {
        Shape::of::<P>().or_null()
    }

    fn to_constant(&self, m: &Module) -> Result<Constant> {
        let ty = m.context().type_of::<Self>()?;
        match self {
            Some(pointer) => m.const_some(ty, pointer.to_constant(m)?),
            None => m.const_null(ty),
        }
    }
}
