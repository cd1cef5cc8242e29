//! The sorts of type that a builder's calls take. [`Dyn`] is of every sort, and leaves the checking
//! to the library.

use crate::{Builder, Const, Dyn, Mutable, NeverNull, PointerFlags, Result, Typed, Value};
use std::marker::PhantomData;
use std::ptr::NonNull;

/// What a [`Value`] can hold: any [`Typed`], or [`Dyn`].
pub trait ValueType: Sized {
    /// What comparing two gives.
    type Bool: Boolean;
    /// What [`Builder::address`] gives.
    type Address<A: Access>;

    #[doc(hidden)]
    fn confirm(b: &Builder, value: Value) -> Result<Value<Self>>;
    #[doc(hidden)]
    fn to_address<A: Access>(b: &Builder, pointer: Value) -> Result<Value<Self::Address<A>>>;
}

impl ValueType for Dyn {
    type Bool = Dyn;
    type Address<A: Access> = Dyn;

    fn confirm(_: &Builder, value: Value) -> Result<Value> {
        Ok(value)
    }

    fn to_address<A: Access>(_: &Builder, pointer: Value) -> Result<Value> {
        Ok(pointer)
    }
}

impl<T: Typed> ValueType for T {
    type Bool = bool;
    type Address<A: Access> = A::Pointer<T>;

    fn confirm(b: &Builder, value: Value) -> Result<Value<T>> {
        b.typed(value)
    }

    fn to_address<A: Access>(b: &Builder, pointer: Value) -> Result<Value<A::Pointer<T>>> {
        b.make_some(b.context().type_of::<A::Pointer<T>>()?, pointer).map(Value::retyped)
    }
}

/// [`Mutable`] or [`Const`].
pub trait Access {
    type Pointer<T: Typed>: Typed;
}

impl Access for Mutable {
    type Pointer<T: Typed> = *mut T;
}

impl Access for Const {
    type Pointer<T: Typed> = *const T;
}

// ---- Scalars ----

macro_rules! sorts {
    ($($sort:ident: $wider:ident, $words:literal $(, $member:ty)*;)*) => {$(
        #[doc = $words]
        #[diagnostic::on_unimplemented(message = "the call takes no `{Self}`", note = $words)]
        pub trait $sort: $wider {}
        impl $sort for Dyn {}
        $(impl $sort for $member {})*
    )*};
}

sorts! {
    Scalar: ValueType, "A number, a bool, a pointer or an enum without fields.", bool, f32, f64;
    Ordered: Scalar, "A number or a pointer.", f32, f64;
    Number: Ordered, "An integer or a float.", f32, f64;
    Float: Number, "A float.", f32, f64;
    Integer: Number, "An integer.";
    Unsigned: Integer, "An unsigned integer.", u8, u16, u32, u64, u128, usize;
    Bits: Scalar, "An integer or a bool.", bool;
    Boolean: Bits, "A bool.", bool;
}

mod sealed {
    pub trait WithoutPadding {}
}

/// An integer, a float or a bool of Rust's own.
pub trait Primitive: sealed::WithoutPadding {}
impl<T: sealed::WithoutPadding> Primitive for T {}
impl sealed::WithoutPadding for bool {}
impl sealed::WithoutPadding for f32 {}
impl sealed::WithoutPadding for f64 {}

macro_rules! integers {
    ($($integer:ty),*) => {$(
        impl Scalar for $integer {}
        impl Ordered for $integer {}
        impl Number for $integer {}
        impl Integer for $integer {}
        impl Bits for $integer {}
        impl sealed::WithoutPadding for $integer {}
    )*};
}
integers!(i8, i16, i32, i64, i128, isize, u8, u16, u32, u64, u128, usize);

// ---- Operands ----

/// What stands where a `Value<T>` is wanted: one, or a `T` of Rust's. Any typed value stands for a
/// dynamic one, and a `*mut T` for a `*const T`.
#[diagnostic::on_unimplemented(
    message = "expected a value of `{T}`, found `{Self}`",
    note = "nothing converts by itself: see `Builder::convert` and `Builder::typed`"
)]
pub trait Operand<T> {
    fn into_value(self, b: &Builder) -> Result<Value<T>>;
}

impl<T> Operand<T> for Value<T> {
    fn into_value(self, _: &Builder) -> Result<Value<T>> {
        Ok(self)
    }
}

impl<T: Typed> Operand<T> for T {
    fn into_value(self, b: &Builder) -> Result<Value<T>> {
        b.value(self)
    }
}

impl<T: Typed> Operand<Dyn> for Value<T> {
    fn into_value(self, _: &Builder) -> Result<Value> {
        Ok(self.erase())
    }
}

impl<T: Typed> Operand<*const T> for Value<*mut T> {
    fn into_value(self, b: &Builder) -> Result<Value<*const T>> {
        b.reinterpret(self)
    }
}

// ---- Pointers and arrays ----

/// What [`Builder::deref`] takes.
#[diagnostic::on_unimplemented(message = "`{Self}` is not a pointer that can be followed")]
pub trait Pointer {
    type Pointee;
    type Access;
    #[doc(hidden)]
    const IS_OPTIONAL: bool = false;
}

/// What [`Builder::index`] takes: a slice or a raw pointer.
#[diagnostic::on_unimplemented(message = "`{Self}` is neither a slice nor a raw pointer")]
pub trait Indexable: Sized {
    type Element;
    type Access;

    #[doc(hidden)]
    fn to_many(_: &Builder, pointer: Value<Self>) -> Result<Value> {
        Ok(pointer.erase())
    }
}

/// An array, or a dynamic vector.
#[diagnostic::on_unimplemented(message = "`{Self}` is not an array")]
pub trait Sequence {
    type Element;
}

impl Pointer for Dyn {
    type Pointee = Dyn;
    type Access = Mutable;
}

impl Indexable for Dyn {
    type Element = Dyn;
    type Access = Mutable;
}

impl Sequence for Dyn {
    type Element = Dyn;
}

impl<T: Typed, const N: usize> Sequence for [T; N] {
    type Element = T;
}

macro_rules! pointers {
    ($($pointer:ty: $access:ident $(, raw $flags:ident)?;)*) => {$(
        impl<T: Typed> Scalar for $pointer {}
        impl<T: Typed> Ordered for $pointer {}

        impl<T: Typed> Pointer for $pointer {
            type Pointee = T;
            type Access = $access;
            const IS_OPTIONAL: bool = !stringify!($($flags)?).is_empty();
        }

        $(impl<T: Typed> Indexable for $pointer {
            type Element = T;
            type Access = $access;

            fn to_many(b: &Builder, pointer: Value<Self>) -> Result<Value> {
                let (cx, flags) = (b.context(), PointerFlags::$flags | PointerFlags::MANY);
                b.bit_cast(cx.pointer(cx.type_of::<T>()?, flags)?, pointer)
            }
        })?
    )*};
}

pointers! {
    *const T: Const, raw CONST;
    *mut T: Mutable, raw NONE;
    &'static T: Const;
    NonNull<T>: Mutable;
}

impl<P: NeverNull> Scalar for Option<P> {}

impl<P: NeverNull + Pointer> Pointer for Option<P> {
    type Pointee = P::Pointee;
    type Access = P::Access;
    const IS_OPTIONAL: bool = true;
}

// ---- Fields ----

pub enum Key<'a> {
    Name(&'a str),
    Position(u32),
    /// The field of a transparent struct.
    Whole,
}

/// Names a field of a `T`. A name or a position gives a dynamic result, and a [`Field`] a typed one.
#[diagnostic::on_unimplemented(message = "`{Self}` names no field of `{T}`")]
pub trait Member<T> {
    type Output;
    #[doc(hidden)]
    fn key(&self) -> Key<'_>;
}

impl<T> Member<T> for &str {
    type Output = Dyn;
    fn key(&self) -> Key<'_> {
        Key::Name(self)
    }
}

impl<T> Member<T> for &String {
    type Output = Dyn;
    fn key(&self) -> Key<'_> {
        Key::Name(self)
    }
}

impl<T> Member<T> for u32 {
    type Output = Dyn;
    fn key(&self) -> Key<'_> {
        Key::Position(*self)
    }
}

/// A field of type `T` in the struct `Owner`, from [`field!`](crate::field).
#[derive(Debug)]
pub struct Field<Owner, T>(&'static str, PhantomData<fn(Owner) -> T>);

impl<Owner, T> Field<Owner, T> {
    #[doc(hidden)]
    pub fn new(name: &'static str, _: fn(&Owner) -> *const T) -> Self {
        Field(name.trim_start_matches("r#"), PhantomData)
    }
}

impl<Owner, T> Copy for Field<Owner, T> {}

impl<Owner, T> Clone for Field<Owner, T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<Owner: Typed, T: Typed> Member<Owner> for Field<Owner, T> {
    type Output = T;
    fn key(&self) -> Key<'_> {
        if Owner::IS_TRANSPARENT { Key::Whole } else { Key::Name(self.0) }
    }
}

/// A typed [`Field`], as in `b.field(point, field!(Point, x))`.
#[macro_export]
macro_rules! field {
    ($owner:ty, $name:tt) => {
        $crate::Field::new(stringify!($name), |owner: &$owner| &raw const owner.$name)
    };
}
