//! The typed layer: Rust's types as Tenon's, and what lets rustc check a builder's calls.

mod builtin;
mod copies;
#[doc(hidden)]
pub mod derived;
mod describe;
mod lower;
mod shape;
mod signature;
mod slice;
mod sorts;

pub use builtin::NeverNull;
pub(crate) use copies::Copies;
pub use shape::Shape;
pub use signature::{Arguments, Callable, FunctionPointer, FunctionType, Signature, TypedBuilder};
pub use slice::{Slice, SliceMut, StaticSlice};
pub(crate) use sorts::Key;
pub use sorts::{Access, Bits, Boolean, Field, Float, Indexable, Integer, Member, Number, Operand};
pub use sorts::{Ordered, Pointer, Primitive, Scalar, Sequence, Unsigned, ValueType};

use crate::{Builder, Constant, Context, Error, ErrorKind, Function, Global, Module, Place};
use crate::{Result, Type, Value};

/// A Rust type that has a Tenon type. Implement it with [`#[derive(Type)]`](derive@crate::Type).
///
/// | Rust | Tenon |
/// |---|---|
/// | integers, floats, `bool`, `[T; N]` | the same |
/// | `()`, `PhantomData<T>`, `c_void` | `void` |
/// | `*const T`, `*mut T` | `?*const T`, `?*T`, as C's pointers are |
/// | `&'static T`, `NonNull<T>`, `extern "C" fn`, and an `Option` of one | `*const T`, `*T`, `*const fn`, and an optional |
/// | [`Slice<T>`], [`StaticSlice<T>`], [`SliceMut<T>`] | `[]const T`, `[]T` |
///
/// # Safety
/// The shape has the type's own size, valid values and way of being passed to `extern "C"`.
#[diagnostic::on_unimplemented(
    message = "`{Self}` has no Tenon type",
    note = "a struct or an enum needs #[derive(Type)]; for a reference or a slice, use a raw pointer or `tenon::Slice`"
)]
pub unsafe trait Typed: Sized + 'static {
    #[doc(hidden)]
    const IS_TRANSPARENT: bool = false;

    /// A type that is laid out as another gives that one's [`Shape::of`].
    fn shape() -> Shape;

    fn to_constant(&self, m: &Module) -> Result<Constant>;

    // Scalars have a quicker way to each of the rest.

    #[doc(hidden)]
    fn tenon_type(cx: &Context) -> Result<Type> {
        lower::lower(cx, &Shape::of::<Self>())
    }

    #[doc(hidden)]
    fn to_value(&self, b: &Builder) -> Result<Value> {
        b.const_value(self.to_constant(b.module())?)
    }

    #[doc(hidden)]
    fn array_constant(items: &[Self], m: &Module, array: Type) -> Result<Constant> {
        let items: Vec<_> = items.iter().map(|item| item.to_constant(m)).collect::<Result<_>>()?;
        m.const_aggregate(array, &items)
    }
}

/// # Rust's types
impl Context {
    /// The same type each time. For the host, a layout that differs from Rust's is an error; for
    /// another target, the type is laid out as C would there.
    pub fn type_of<T: Typed>(&self) -> Result<Type> {
        T::tenon_type(self)
    }

    pub fn signature_of<F: Signature>(&self) -> Result<Type> {
        lower::lower(self, &F::shape())
    }

    fn require_same(&self, expected: Type, actual: Type) -> Result<()> {
        if self.same_type(expected, actual)? {
            return Ok(());
        }
        let text =
            format!("expected {}, found {}", self.type_name(expected)?, self.type_name(actual)?);
        Err(Error::of(ErrorKind::Type, text).with_types(expected, actual))
    }
}

/// # From dynamic handles to typed ones
/// Another type is an error. `erase` goes the other way.
impl Builder {
    pub fn typed<T: Typed>(&self, value: Value<impl Sized>) -> Result<Value<T>> {
        let cx = self.context();
        cx.require_same(cx.type_of::<T>()?, self.value_type(value)?).map(|()| value.retyped())
    }

    pub fn typed_place<T: Typed>(&self, place: Place) -> Result<Place<T>> {
        let cx = self.context();
        cx.require_same(cx.type_of::<T>()?, self.place_type(place)?).map(|()| place.retyped())
    }
}

/// # From dynamic handles to typed ones
/// Another type is an error. `erase` goes the other way.
impl Module {
    pub fn typed_function<F: Signature>(&self, function: Function) -> Result<Function<F>> {
        let cx = self.context();
        cx.require_same(cx.signature_of::<F>()?, self.symbol_type(function)?)?;
        Ok(function.retyped())
    }

    pub fn typed_global<T: Typed>(&self, global: Global) -> Result<Global<T>> {
        let cx = self.context();
        cx.require_same(cx.type_of::<T>()?, self.symbol_type(global)?).map(|()| global.retyped())
    }
}
