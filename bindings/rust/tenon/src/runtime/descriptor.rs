//! What a running program knows of a type.

use crate::error::with_problem;
use crate::ffi::{Outcome, items, optional_string, string};
use crate::{Kind, PointerFlags, Result, Traits, sys};
use std::fmt;

/// A type of a [`Table`](crate::Table), or one of Rust's from [`Descriptor::of`].
#[derive(Clone, Copy)]
pub struct Descriptor<'a>(pub(super) &'a sys::tn_descriptor);

// SAFETY: nothing changes a descriptor, or what it points to.
unsafe impl Send for Descriptor<'_> {}
unsafe impl Sync for Descriptor<'_> {}

/// A field, a variant, an enumerator or a parameter.
#[derive(Debug, Clone)]
pub struct FieldDescriptor<'a> {
    pub name: Option<String>,
    /// An enumerator has none.
    pub ty: Option<Descriptor<'a>>,
    pub offset: usize,
    /// An enumerator's value or a variant's tag.
    pub value: i128,
    /// Which bits it is of the integer at `offset`, if it is only some.
    pub bits: Option<crate::BitRange>,
}

impl<'a> Descriptor<'a> {
    /// # Safety
    /// It is a descriptor that lasts for `'a`, with all that it points to.
    pub unsafe fn from_raw(raw: *const sys::tn_descriptor) -> Self {
        Descriptor(unsafe { &*raw })
    }

    /// # Safety
    /// The same, unless it is null.
    pub(super) unsafe fn optional(raw: *const sys::tn_descriptor) -> Option<Self> {
        unsafe { raw.as_ref() }.map(Descriptor)
    }

    /// It also has where the tag and the niche are.
    pub fn as_raw(self) -> &'a sys::tn_descriptor {
        self.0
    }

    pub fn name(self) -> String {
        unsafe { string(self.0.name) }
    }

    /// `None` for one that a later release has added.
    pub fn kind(self) -> Option<Kind> {
        Kind::from_raw(self.0.kind.into())
    }

    pub fn size(self) -> usize {
        self.0.size
    }

    pub fn alignment(self) -> usize {
        self.0.alignment
    }

    /// Of a bool, a number, an enum or a packed record.
    pub fn bits(self) -> u16 {
        self.0.bits
    }

    /// Of an array or a vector. Of a pointer or a slice it is the alignment that that promises.
    pub fn length(self) -> usize {
        self.0.length
    }

    /// In a table, a hash of the name and the layout.
    pub fn identity(self) -> u64 {
        self.0.identity
    }

    pub fn traits(self) -> Traits {
        Traits::from_raw(self.0.flags).unwrap_or_default()
    }

    /// Of a pointer or a slice.
    pub fn pointer_flags(self) -> PointerFlags {
        PointerFlags::from_raw(self.0.flags).unwrap_or_default()
    }

    /// As [`Context::child_type`](crate::Context::child_type).
    pub fn child(self) -> Option<Descriptor<'a>> {
        unsafe { Descriptor::optional(self.0.child) }
    }

    pub fn fields(self) -> impl ExactSizeIterator<Item = FieldDescriptor<'a>> {
        unsafe { items(self.0.fields.ptr, self.0.fields.len) }.iter().map(|raw| FieldDescriptor {
            name: unsafe { optional_string(raw.name) },
            ty: unsafe { Descriptor::optional(raw.type_) },
            offset: raw.offset,
            value: i128::from(raw.value_high) << 64 | i128::from(raw.value_low),
            bits: crate::BitRange::from_raw(sys::tn_bit_range {
                host_size: raw.host_size as u16,
                offset: raw.bit_offset,
                width: raw.bit_width,
            }),
        })
    }

    /// Unless the two agree in all but their names, the error says where they first differ.
    pub fn matches(self, actual: Descriptor) -> Result<()> {
        with_problem(|problem| _ = unsafe { sys::tn_descriptors_match(self.0, actual.0, problem) })
    }

    /// If the type has no encoding in Borsh, the error names the part that has none.
    pub fn check_encodable(self) -> Result<()> {
        with_problem(|problem| _ = unsafe { sys::tn_check_encodable(self.0, problem) })
    }
}

impl fmt::Debug for Descriptor<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_tuple("Descriptor").field(&self.name()).finish()
    }
}
