//! Making the types that have fields. Each call makes a distinct type, unless it is a tuple.

use crate::callback::{Closures, ask_fields, ask_number, ask_witnesses};
use crate::ffi::{Argument, Outcome, Texts, list, text};
use crate::{Context, Error, Kind, Layout, Lazy, LazyFields, LazyWitnesses, Location, Module};
use crate::{Name, Result, Type, sys};
use std::sync::Arc;

#[derive(Default)]
pub struct RecordOptions {
    pub layout: Layout,
    /// Raises the record's own.
    pub alignment: u32,
    /// Caps each field's, as `#pragma pack(n)` does.
    pub max_alignment: u32,
    /// As `__attribute__((packed))` on the record does.
    pub c_packed: bool,
    pub location: Location,
    /// The record is finished when this returns.
    pub lazy_fields: Option<LazyFields>,
    /// The closure gets the module back. It does not keep that alive.
    pub lazy_witnesses: Option<(Module, LazyWitnesses)>,
}

/// The context holds the closure and the module holds the context, so neither could go otherwise.
fn without_holding((module, closure): (Module, LazyWitnesses)) -> LazyFields {
    let module = Arc::downgrade(&module.0);
    Box::new(move |_, record| match module.upgrade() {
        Some(module) => closure(&Module(module), record),
        None => Err(Error::new("the module of the record's witnesses was dropped")),
    })
}

impl RecordOptions {
    pub(crate) fn into_raw(self, cx: &Context) -> sys::tn_record_options {
        sys::tn_record_options {
            size: size_of::<sys::tn_record_options>(),
            layout: self.layout.raw(),
            alignment: self.alignment,
            max_alignment: self.max_alignment,
            c_packed: self.c_packed,
            location: self.location.raw(),
            lazy_fields: self.lazy_fields.is_some().then_some(ask_fields),
            lazy_witnesses: self.lazy_witnesses.is_some().then_some(ask_witnesses),
            data: cx.keep_closures(Closures {
                fields: self.lazy_fields,
                witnesses: self.lazy_witnesses.map(without_holding),
                ..Default::default()
            }),
        }
    }
}

#[derive(Default)]
pub struct FieldOptions {
    /// Replaces the type's own, up or down.
    pub alignment: u32,
    /// As `aligned(n)` on the field, which only raises.
    pub min_alignment: u32,
    /// As `packed` on the field.
    pub c_packed: bool,
    /// Makes it a C bit-field, which may be unnamed or of no bits.
    pub bit_width: Option<u32>,
    /// In bytes.
    pub offset: Option<u64>,
    pub location: Location,
    pub lazy_alignment: Option<Lazy<u64>>,
}

impl FieldOptions {
    fn into_raw(self, cx: &Context) -> sys::tn_field_options {
        sys::tn_field_options {
            size: size_of::<sys::tn_field_options>(),
            alignment: self.alignment,
            min_alignment: self.min_alignment,
            c_packed: self.c_packed,
            is_bit_field: self.bit_width.is_some(),
            bit_width: self.bit_width.unwrap_or(0),
            has_offset: self.offset.is_some(),
            offset: self.offset.unwrap_or(0),
            location: self.location.raw(),
            lazy_alignment: self.lazy_alignment.is_some().then_some(ask_number),
            data: cx.keep_closures(Closures { number: self.lazy_alignment, ..Default::default() }),
        }
    }
}

/// Where a tagged union or an optional keeps its tag.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct TagLayout {
    pub offset: u64,
    /// Zero when nothing is stored.
    pub size: u32,
    /// These bytes are a payload's, and the tag is in values that it never has.
    pub in_niche: bool,
}

impl Outcome<sys::tn_tag_layout> for TagLayout {
    fn from_raw(raw: sys::tn_tag_layout) -> Option<TagLayout> {
        Some(TagLayout { offset: raw.offset, size: raw.size, in_niche: raw.in_niche })
    }
}

fn specify(fields: &[(&str, Type)]) -> Result<(Vec<sys::tn_field_spec>, Texts)> {
    let mut names = Texts::default();
    let specs = fields.iter().map(|(name, ty)| {
        Ok(sys::tn_field_spec { name: names.keep(text(name)?), type_: ty.raw() })
    });
    Ok((specs.collect::<Result<_>>()?, names))
}

pub(crate) fn enumerate(
    values: &[(impl Name, i128)],
    names: &mut Texts,
) -> Result<Vec<sys::tn_enumerator>> {
    let enumerators = values.iter().map(|(name, value)| {
        Ok(sys::tn_enumerator { name: names.keep(text(name)?), value: value.raw() })
    });
    enumerators.collect()
}

/// # Records
impl Context {
    #[doc(alias = "struct")]
    pub fn structure(&self, name: &str, layout: Layout, fields: &[(&str, Type)]) -> Result<Type> {
        let (fields, _names) = specify(fields)?;
        call!(self, tn_struct(text(name)?, layout, fields.as_ptr(), fields.len()))
    }

    pub fn union(&self, name: &str, layout: Layout, fields: &[(&str, Type)]) -> Result<Type> {
        let (fields, _names) = specify(fields)?;
        call!(self, tn_union(text(name)?, layout, fields.as_ptr(), fields.len()))
    }

    /// Its tag is an enum with the fields' names, numbered from 0.
    pub fn tagged_union(&self, name: &str, fields: &[(&str, Type)]) -> Result<Type> {
        let (fields, _names) = specify(fields)?;
        call!(self, tn_tagged_union(text(name)?, fields.as_ptr(), fields.len()))
    }

    /// A struct without a name, whose fields are "0", "1" and so on.
    pub fn tuple(&self, layout: Layout, types: &[Type]) -> Result<Type> {
        call!(self, tn_tuple(layout, list(types), types.len()))
    }

    /// An exhaustive enum holds only its listed values, and lends the others to optionals and tags.
    #[doc(alias = "enum")]
    pub fn enumeration(
        &self,
        name: &str,
        integer: Type,
        values: &[(&str, i128)],
        exhaustive: bool,
    ) -> Result<Type> {
        let mut names = Texts::default();
        let values = enumerate(values, &mut names)?;
        call!(self, tn_enum(text(name)?, integer, values.as_ptr(), values.len(), exhaustive))
    }

    /// What a debugger calls a value of an enum that is not exhaustive.
    pub fn name_enum_value(&self, enumeration: Type, value: i128, name: &str) -> Result<()> {
        call!(self, tn_name_enum_value(enumeration, value, text(name)?))
    }

    /// Names a struct, union or tagged union whose fields are still to come.
    pub fn record(&self, kind: Kind, name: &str, options: RecordOptions) -> Result<Type> {
        let options = options.into_raw(self);
        call!(self, tn_record(kind, text(name)?, &raw const options))
    }

    pub fn add_field(&self, record: Type, name: &str, ty: Type) -> Result<()> {
        self.add_field_with(record, name, ty, FieldOptions::default())
    }

    pub fn add_field_with(
        &self,
        record: Type,
        name: impl Name,
        ty: Type,
        options: FieldOptions,
    ) -> Result<()> {
        let options = options.into_raw(self);
        call!(self, tn_add_field(record, text(name)?, ty, &raw const options))
    }

    /// States a packed record's backing integer, or the enum that tags a tagged union.
    pub fn set_backing(&self, record: Type, backing: Type) -> Result<()> {
        call!(self, tn_set_backing(record, backing))
    }

    pub fn finish_record(&self, record: Type) -> Result<()> {
        call!(self, tn_finish_record(record))
    }

    /// Another name for a type, which a debugger shows. An alignment of zero is the type's own.
    pub fn typedef(
        &self,
        name: &str,
        ty: Type,
        alignment: u32,
        location: Location,
    ) -> Result<Type> {
        let size = size_of::<sys::tn_typedef_options>();
        let options = sys::tn_typedef_options { size, alignment, location: location.raw() };
        call!(self, tn_typedef(text(name)?, ty, &raw const options))
    }
}
