//! A module's constants, laid out for its target.

use crate::ffi::{Argument, list, text};
use crate::{Constant, Error, ErrorKind, GlobalFlags, Module, Name, Primitive, Result, Symbol};
use crate::{Type, Typed, sys};
use std::ffi::{c_char, c_void};

/// # Constants
impl Module {
    /// A Rust value, as a constant of [`type_of::<T>`](crate::Context::type_of).
    pub fn constant<T: Typed>(&self, value: &T) -> Result<Constant> {
        value.to_constant(self)
    }

    /// The same for an array, of a length that is known only now.
    pub fn constant_array<T: Typed>(&self, items: &[T]) -> Result<Constant> {
        let cx = self.context();
        T::array_constant(items, self, cx.array(cx.type_of::<T>()?, items.len() as u64)?)
    }

    /// Of an integer, an enum or a packed record. A value that the type cannot hold is an error.
    pub fn const_int(&self, ty: Type, value: i64) -> Result<Constant> {
        call!(self, tn_const_int(ty, value))
    }

    pub fn const_uint(&self, ty: Type, value: u64) -> Result<Constant> {
        call!(self, tn_const_uint(ty, value))
    }

    /// For a `u128`, give its bits.
    pub fn const_wide(&self, ty: Type, value: i128) -> Result<Constant> {
        call!(self, tn_const_wide(ty, value))
    }

    pub fn const_bool(&self, value: bool) -> Result<Constant> {
        call!(self, tn_const_bool(value))
    }

    pub fn const_float(&self, ty: Type, value: f64) -> Result<Constant> {
        call!(self, tn_const_float(ty, value))
    }

    pub fn const_float_bits(&self, ty: Type, bits: u128) -> Result<Constant> {
        call!(self, tn_const_float_bits(ty, bits as i128))
    }

    pub fn const_zero(&self, ty: Type) -> Result<Constant> {
        call!(self, tn_const_zero(ty))
    }

    pub fn const_undefined(&self, ty: Type) -> Result<Constant> {
        call!(self, tn_const_undefined(ty))
    }

    /// A struct from its fields, an array or vector from its elements, or a slice from its two parts.
    pub fn const_aggregate(&self, ty: Type, items: &[Constant]) -> Result<Constant> {
        call!(self, tn_const_aggregate(ty, list(items), items.len()))
    }

    pub fn const_tuple(&self, items: &[Constant]) -> Result<Constant> {
        call!(self, tn_const_tuple(list(items), items.len()))
    }

    pub fn const_repeat(&self, ty: Type, element: Constant) -> Result<Constant> {
        call!(self, tn_const_repeat(ty, element))
    }

    /// An array or a vector, from scalars that have the size of its own.
    pub fn const_scalars<T: Primitive>(&self, ty: Type, elements: &[T]) -> Result<Constant> {
        let cx = self.context();
        let (wanted, given) = (cx.size_of(cx.child_type(ty)?)?, size_of::<T>());
        if wanted != given as u64 {
            let text =
                format!("an element of {} has {wanted} bytes, not {given}", cx.type_name(ty)?);
            return Err(Error::of(ErrorKind::Type, text));
        }
        call!(self, tn_const_scalars(ty, elements.as_ptr().cast::<c_void>(), elements.len()))
    }

    /// A union or tagged union whose active field is `index`.
    pub fn const_variant(&self, ty: Type, index: u32, payload: Constant) -> Result<Constant> {
        call!(self, tn_const_variant(ty, index, payload))
    }

    pub fn const_null(&self, optional: Type) -> Result<Constant> {
        call!(self, tn_const_null(optional))
    }

    pub fn const_some(&self, optional: Type, payload: Constant) -> Result<Constant> {
        call!(self, tn_const_some(optional, payload))
    }

    pub fn const_address(&self, symbol: impl Into<Symbol>) -> Result<Constant> {
        let symbol = symbol.into();
        call!(self, tn_const_address(symbol))
    }

    /// Defines a global that holds `value`, and gives a pointer to it.
    pub fn const_global(
        &self,
        name: impl Name,
        value: Constant,
        flags: GlobalFlags,
    ) -> Result<Constant> {
        call!(self, tn_const_global(text(name)?, value, flags))
    }

    /// A `[*]const u8` to a copy of the bytes, which may hold zeros, with a zero after them.
    pub fn const_string(&self, bytes: impl AsRef<[u8]>) -> Result<Constant> {
        let bytes = bytes.as_ref();
        call!(self, tn_const_string(bytes.as_ptr().cast::<c_char>(), bytes.len()))
    }

    /// A pointer with a fixed address, such as one of the host's in a JIT.
    pub fn const_pointer(&self, ty: Type, address: u64) -> Result<Constant> {
        call!(self, tn_const_pointer(ty, address))
    }

    /// `pointer` moved by `offset` bytes, as another pointer type.
    pub fn const_pointer_cast(&self, ty: Type, pointer: Constant, offset: i64) -> Result<Constant> {
        call!(self, tn_const_pointer_cast(ty, pointer, offset))
    }

    /// A value from the bytes that it has on the target, with pointers at the given offsets.
    pub fn const_bytes(
        &self,
        ty: Type,
        bytes: &[u8],
        pointers: &[(u64, Constant)],
    ) -> Result<Constant> {
        let relocation =
            |&(offset, value): &(u64, Constant)| sys::tn_relocation { offset, value: value.raw() };
        let pointers: Vec<_> = pointers.iter().map(relocation).collect();
        let start = bytes.as_ptr().cast::<c_void>();
        call!(self, tn_const_bytes(ty, start, bytes.len(), pointers.as_ptr(), pointers.len()))
    }

    pub fn const_bit_cast(&self, ty: Type, value: Constant) -> Result<Constant> {
        call!(self, tn_const_bit_cast(ty, value))
    }

    /// Gives `constant` back if it can stand for a `ty`. A pointer is wrapped for an optional.
    pub fn const_as(&self, ty: Type, constant: Constant) -> Result<Constant> {
        call!(self, tn_const_as(ty, constant))
    }

    pub fn const_type(&self, constant: Constant) -> Result<Type> {
        call!(self, tn_const_type(constant))
    }
}
