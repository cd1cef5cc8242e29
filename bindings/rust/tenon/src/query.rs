//! Questions about types. Each resolves only what it must.

use crate::ffi::text;
use crate::{
    BitRange, Context, Kind, Layout, PointerFlags, Result, SignatureFlags, TagLayout, Type,
};

/// # Questions
impl Context {
    pub fn kind_of(&self, ty: Type) -> Result<Kind> {
        call!(self, tn_kind_of(ty))
    }

    pub fn same_type(&self, a: Type, b: Type) -> Result<bool> {
        call!(self, tn_same_type(a, b))
    }

    /// Such as `?*const [4]u8`.
    pub fn type_name(&self, ty: Type) -> Result<String> {
        call!(self, tn_type_name(ty))
    }

    pub fn size_of(&self, ty: Type) -> Result<u64> {
        call!(self, tn_size_of(ty))
    }

    pub fn align_of(&self, ty: Type) -> Result<u32> {
        call!(self, tn_align_of(ty))
    }

    pub fn bit_size_of(&self, ty: Type) -> Result<u64> {
        call!(self, tn_bit_size_of(ty))
    }

    pub fn is_signed(&self, ty: Type) -> Result<bool> {
        call!(self, tn_is_signed(ty))
    }

    pub fn is_complex(&self, ty: Type) -> Result<bool> {
        call!(self, tn_is_complex(ty))
    }

    /// The pointee, element or payload; the integer under an enum or a packed record; the enum that
    /// tags a tagged union; a function's result.
    pub fn child_type(&self, ty: Type) -> Result<Type> {
        call!(self, tn_child_type(ty))
    }

    /// Of an array or a vector.
    pub fn length_of(&self, ty: Type) -> Result<u64> {
        call!(self, tn_length_of(ty))
    }

    pub fn pointer_flags(&self, pointer: Type) -> Result<PointerFlags> {
        call!(self, tn_pointer_flags(pointer))
    }

    pub fn pointer_alignment(&self, pointer: Type) -> Result<u32> {
        call!(self, tn_pointer_alignment(pointer))
    }

    pub fn pointer_bits(&self, pointer: Type) -> Result<Option<BitRange>> {
        call!(self, tn_pointer_bits(pointer))
    }

    pub fn signature_flags(&self, signature: Type) -> Result<SignatureFlags> {
        call!(self, tn_signature_flags(signature))
    }

    pub fn param_count(&self, signature: Type) -> Result<u32> {
        call!(self, tn_param_count(signature))
    }

    pub fn param_type(&self, signature: Type, index: u32) -> Result<Type> {
        call!(self, tn_param_type(signature, index))
    }

    pub fn layout_of(&self, record: Type) -> Result<Layout> {
        call!(self, tn_layout_of(record))
    }

    /// Like the next two, it also takes an enum, whose fields are its enumerators.
    pub fn field_count(&self, record: Type) -> Result<u32> {
        call!(self, tn_field_count(record))
    }

    /// It is empty for an unnamed bit-field.
    pub fn field_name(&self, record: Type, index: u32) -> Result<String> {
        call!(self, tn_field_name(record, index)).map(Option::unwrap_or_default)
    }

    pub fn find_field(&self, record: Type, name: &str) -> Result<Option<u32>> {
        call!(self, tn_find_field(record, text(name)?)).map(|index: i32| index.try_into().ok())
    }

    pub fn enumerator_value(&self, enumeration: Type, index: u32) -> Result<i128> {
        call!(self, tn_enumerator_value(enumeration, index))
    }

    pub fn field_type(&self, record: Type, index: u32) -> Result<Type> {
        call!(self, tn_field_type(record, index))
    }

    pub fn field_alignment(&self, record: Type, index: u32) -> Result<u32> {
        call!(self, tn_field_alignment(record, index))
    }

    pub fn offset_of(&self, record: Type, index: u32) -> Result<u64> {
        call!(self, tn_offset_of(record, index))
    }

    pub fn field_bit_offset(&self, record: Type, index: u32) -> Result<u64> {
        call!(self, tn_field_bit_offset(record, index))
    }

    pub fn field_bit_size(&self, record: Type, index: u32) -> Result<u64> {
        call!(self, tn_field_bit_size(record, index))
    }

    pub fn tag_layout_of(&self, ty: Type) -> Result<TagLayout> {
        call!(self, tn_tag_layout_of(ty))
    }
}
