//! Rust's function types as signatures, with up to twelve parameters.

use super::builtin::refuse_address;
use crate::{Builder, Constant, Dyn, Module, NeverNull, Operand, PointerFlags, Result, Scalar};
use crate::{Shape, Typed, Value};
use std::ffi::c_void;
use std::marker::PhantomData;

/// What a [`Function`](crate::Function) can have: any [`Signature`], or [`Dyn`].
pub trait FunctionType {
    type Output;
    /// What [`Builder::func_value`] gives.
    type Pointer;
    /// What [`Module::begin`] gives.
    type Builder;

    #[doc(hidden)]
    fn builder(b: Builder) -> Self::Builder;
}

impl FunctionType for Dyn {
    type Output = Dyn;
    type Pointer = Dyn;
    type Builder = Builder;

    fn builder(b: Builder) -> Builder {
        b
    }
}

/// Such as `fn(i32, *const Point) -> f64`. It stands for a function with the target's C convention.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a signature",
    note = "write a plain `fn(A, B) -> R` of up to twelve parameters, with raw pointers for references"
)]
pub trait Signature: FunctionType + 'static {
    /// A tuple of a `Value` for each parameter.
    type Params;

    #[doc(hidden)]
    fn shape() -> Shape;
    #[doc(hidden)]
    fn params(b: &Builder) -> Result<Self::Params>;
}

/// What [`Builder::call_indirect`] takes.
pub trait Callable {
    type Function: FunctionType;
}

impl Callable for Dyn {
    type Function = Dyn;
}

/// Such as `extern "C" fn(i32) -> i32`.
pub trait FunctionPointer: Callable<Function: Signature> {
    #[doc(hidden)]
    fn address(self) -> *const c_void;
}

/// The arguments of an `F`: a tuple of [`Operand`]s, or for [`Dyn`] a list of values.
#[diagnostic::on_unimplemented(message = "`{Self}` are not the arguments of `{F}`")]
pub trait Arguments<F> {
    #[doc(hidden)]
    fn with_values<R>(self, b: &Builder, call: impl FnOnce(&[Value]) -> Result<R>) -> Result<R>;
}

macro_rules! lists {
    ($([$($generics:tt)*] $list:ty),*) => {$(
        impl<$($generics)*> Arguments<Dyn> for $list {
            fn with_values<R>(self, _: &Builder, call: impl FnOnce(&[Value]) -> Result<R>) -> Result<R> {
                call(&self[..])
            }
        }
    )*};
}
lists!([] &[Value], [] &Vec<Value>, [] Vec<Value>, [const N: usize] &[Value; N], [const N: usize] [Value; N]);

/// Builds a typed function. It has every method of a [`Builder`] too.
#[derive(Debug)]
pub struct TypedBuilder<F>(Builder, PhantomData<fn() -> F>);

impl<F: Signature> TypedBuilder<F> {
    pub fn params(&self) -> Result<F::Params> {
        F::params(&self.0)
    }

    #[doc(alias = "return")]
    pub fn ret(&self, value: impl Operand<F::Output>) -> Result<()> {
        self.0.ret(value.into_value(&self.0)?)
    }

    /// Checks the body as a whole and seals it.
    pub fn end(self) -> Result<()> {
        self.0.end()
    }

    pub fn erase(self) -> Builder {
        self.0
    }
}

impl<F> std::ops::Deref for TypedBuilder<F> {
    type Target = Builder;
    fn deref(&self) -> &Builder {
        &self.0
    }
}

macro_rules! function_pointer {
    ($pointer:ty, $($A:ident)*) => {
        unsafe impl<R: Typed, $($A: Typed),*> Typed for $pointer {
            fn shape() -> Shape {
                Shape::pointer(PointerFlags::CONST, <fn($($A),*) -> R as Signature>::shape())
            }

            fn to_constant(&self, _: &Module) -> Result<Constant> {
                Err(refuse_address::<Self>())
            }
        }

        unsafe impl<R: Typed, $($A: Typed),*> NeverNull for $pointer {}
        impl<R: Typed, $($A: Typed),*> Scalar for $pointer {}

        impl<R: Typed, $($A: Typed),*> Callable for $pointer {
            type Function = fn($($A),*) -> R;
        }

        impl<R: Typed, $($A: Typed),*> FunctionPointer for $pointer {
            fn address(self) -> *const c_void {
                self as *const c_void
            }
        }
    };
}

macro_rules! signature {
    ($($index:tt $name:ident $A:ident $X:ident)*) => {
        impl<R: Typed, $($A: Typed),*> FunctionType for fn($($A),*) -> R {
            type Output = R;
            type Pointer = unsafe extern "C" fn($($A),*) -> R;
            type Builder = TypedBuilder<Self>;

            fn builder(b: Builder) -> TypedBuilder<Self> {
                TypedBuilder(b, PhantomData)
            }
        }

        impl<R: Typed, $($A: Typed),*> Signature for fn($($A),*) -> R {
            type Params = ($(Value<$A>,)*);

            fn shape() -> Shape {
                Shape::function(Shape::of::<R>(), vec![$(Shape::of::<$A>()),*])
            }

            fn params(_b: &Builder) -> Result<Self::Params> {
                Ok(($(_b.param($index)?.retyped(),)*))
            }
        }

        impl<R, $($A, $X: Operand<$A>),*> Arguments<fn($($A),*) -> R> for ($($X,)*) {
            fn with_values<T>(self, _b: &Builder, call: impl FnOnce(&[Value]) -> Result<T>) -> Result<T> {
                call(&[$(self.$index.into_value(_b)?.erase()),*])
            }
        }

        function_pointer!(extern "C" fn($($A),*) -> R, $($A)*);
        function_pointer!(unsafe extern "C" fn($($A),*) -> R, $($A)*);
    };
}
for_each_arity!(signature);
