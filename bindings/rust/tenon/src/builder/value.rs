//! The simplest values, and aggregates as values.

use crate::ffi::{list, text};
use crate::typed::Key;
use crate::{Builder, Constant, Function, FunctionType, Integer, Member, Result, Sequence, Type};
use crate::{Typed, Value};
use std::ffi::c_char;

/// # Values
impl Builder {
    pub fn param(&self, index: u32) -> Result<Value> {
        call!(self, tn_param(index))
    }

    pub fn value_type<T>(&self, value: Value<T>) -> Result<Type> {
        call!(self, tn_value_type(value))
    }

    /// A Rust value, as a typed one.
    pub fn value<T: Typed>(&self, value: T) -> Result<Value<T>> {
        value.to_value(self).map(Value::retyped)
    }

    /// Of an integer, an enum or a packed record. A value that the type cannot hold is an error.
    pub fn int_value(&self, ty: Type, value: i64) -> Result<Value> {
        call!(self, tn_int_value(ty, value))
    }

    pub fn uint_value(&self, ty: Type, value: u64) -> Result<Value> {
        call!(self, tn_uint_value(ty, value))
    }

    /// For a `u128`, give its bits.
    pub fn wide_value(&self, ty: Type, value: i128) -> Result<Value> {
        call!(self, tn_wide_value(ty, value))
    }

    pub fn float_value(&self, ty: Type, value: f64) -> Result<Value> {
        call!(self, tn_float_value(ty, value))
    }

    pub fn bool_value(&self, value: bool) -> Result<Value> {
        call!(self, tn_bool_value(value))
    }

    pub fn void_value(&self) -> Result<Value> {
        call!(self, tn_void_value())
    }

    /// As [`Module::const_string`](crate::Module::const_string).
    pub fn string_value(&self, bytes: impl AsRef<[u8]>) -> Result<Value> {
        let bytes = bytes.as_ref();
        call!(self, tn_string_value(bytes.as_ptr().cast::<c_char>(), bytes.len()))
    }

    pub fn undefined_value(&self, ty: Type) -> Result<Value> {
        call!(self, tn_undefined_value(ty))
    }

    pub fn const_value(&self, constant: Constant) -> Result<Value> {
        call!(self, tn_const_value(constant))
    }

    /// A pointer to the function.
    pub fn func_value<F: FunctionType>(&self, function: Function<F>) -> Result<Value<F::Pointer>> {
        call!(self, tn_func_value(function))
    }

    /// A struct from its fields, an array or vector from its elements, or a slice from its two parts.
    pub fn make_aggregate(&self, ty: Type, items: &[Value]) -> Result<Value> {
        call!(self, tn_make_aggregate(ty, list(items), items.len()))
    }

    /// A union or tagged union whose active field is `index`.
    pub fn make_variant<T>(&self, ty: Type, index: u32, payload: Value<T>) -> Result<Value> {
        call!(self, tn_make_variant(ty, index, payload))
    }

    pub fn make_some<T>(&self, optional: Type, payload: Value<T>) -> Result<Value> {
        call!(self, tn_make_some(optional, payload))
    }

    pub fn make_null(&self, optional: Type) -> Result<Value> {
        call!(self, tn_make_null(optional))
    }

    /// A field by its name, by its position, or typed by [`field!`](crate::field).
    pub fn member<T, M: Member<T>>(
        &self,
        aggregate: Value<T>,
        field: M,
    ) -> Result<Value<M::Output>> {
        match field.key() {
            Key::Name(name) => call!(self, tn_member(aggregate, text(name)?)),
            Key::Position(index) => call!(self, tn_member_at(aggregate, index)),
            Key::Whole => Ok(aggregate.retyped()),
        }
    }

    /// An element of an array or a lane of a vector. Only a constant index is checked.
    pub fn item<S: Sequence>(
        &self,
        aggregate: Value<S>,
        index: Value<impl Integer>,
    ) -> Result<Value<S::Element>> {
        call!(self, tn_item(aggregate, index))
    }

    /// The payload of an optional that is not null.
    pub fn unwrap<T>(&self, optional: Value<T>) -> Result<Value> {
        call!(self, tn_unwrap(optional))
    }

    /// A tagged union's tag as its enum; for an optional, a bool that is true unless it is null.
    pub fn tag<T>(&self, value: Value<T>) -> Result<Value> {
        call!(self, tn_tag(value))
    }

    /// Writes a value of any type and a newline to C's standard output; see [`flush_output`](crate::flush_output).
    pub fn print_line<T>(&self, value: Value<T>) -> Result<()> {
        call!(self, tn_print_line(value))
    }
}
