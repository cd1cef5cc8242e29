//! What the expansion of `#[derive(Type)]` calls. It is no part of the API.

use super::shape::{Form, Record, Shape, name_of};
use crate::{Constant, Kind, Module, Result, Type, Typed};
use std::alloc::Layout;

type Fields<'a> = &'a [(&'static str, Shape)];
/// A name, a stated discriminant, and fields.
type Variant<'a> = (&'static str, Option<i128>, Fields<'a>);

/// Of the field that the closure would give. It is never called.
pub fn shape_of<Owner, T: Typed>(_: fn(&Owner) -> Option<*const T>) -> Shape {
    Shape::of::<T>()
}

// ---- Structs ----

pub fn structure<T>(
    packed: u32,
    is_aligned: bool,
    fields: &[(&'static str, usize, Shape)],
) -> Shape {
    Shape::new::<T>(Form::Record(Record {
        kind: Kind::Struct,
        name: name_of::<T>(),
        fields: fields.to_vec(),
        max_alignment: packed,
        alignment: if is_aligned { align_of::<T>() as u32 } else { 0 },
    }))
}

/// At most one field of a transparent struct takes any room.
fn inner(fields: &[Shape]) -> Option<usize> {
    fields.iter().position(|field| field.layout != Layout::new::<()>())
}

pub fn transparent(fields: &[Shape]) -> Shape {
    inner(fields).map_or_else(Shape::of::<()>, |index| fields[index].clone())
}

pub fn transparent_constant(m: &Module, fields: &[Shape], values: &[Constant]) -> Result<Constant> {
    inner(fields).map_or_else(|| ().to_constant(m), |index| Ok(values[index]))
}

// ---- Enums ----
// Rust tells no offsets within an enum, but defines its layout as that of these C records.

fn c_record(
    kind: Kind,
    name: String,
    fields: impl IntoIterator<Item = (&'static str, Shape)>,
) -> Shape {
    let (mut size, mut alignment) = (0_usize, 1);
    let place = |(name, shape): (&'static str, Shape)| {
        let offset =
            if kind == Kind::Union { 0 } else { size.next_multiple_of(shape.layout.align()) };
        size = size.max(offset + shape.layout.size());
        alignment = alignment.max(shape.layout.align());
        (name, offset, shape)
    };
    let fields = fields.into_iter().map(place).collect();
    let layout = Layout::from_size_align(size, alignment).expect("it is a part of a Rust type");
    let record = Record { kind, name, fields, max_alignment: 0, alignment: 0 };
    Shape { layout: layout.pad_to_align(), form: Form::Record(record) }
}

fn tag_form<Integer: Typed>(name: String, variants: &[Variant]) -> Form {
    let mut next = 0;
    let number = |&(name, stated, _): &Variant| {
        let value: i128 = stated.unwrap_or(next);
        next = value.wrapping_add(1);
        (name, value)
    };
    let values = variants.iter().map(number).collect();
    Form::Enum { name, integer: Shape::of::<Integer>().into(), values }
}

/// Each struct of a variant then has the one type for its tag.
struct Tag<T>(std::marker::PhantomData<T>);

pub fn enumeration<T: Typed, Integer: Typed>(is_c: bool, variants: &[Variant]) -> Shape {
    let name = name_of::<T>();
    if variants.iter().all(|(_, _, fields)| fields.is_empty()) {
        return Shape::new::<T>(tag_form::<Integer>(name, variants));
    }
    let tag = Shape::new::<Integer>(tag_form::<Integer>(format!("{name}.Tag"), variants));
    let tag = Shape::new::<Integer>(Form::Shared(std::any::TypeId::of::<Tag<T>>(), tag.into()));
    let own_tag = (!is_c).then(|| ("_tag", tag.clone()));
    let payloads = variants.iter().map(|&(variant, _, fields)| match fields {
        [] if is_c => (variant, Shape::of::<()>()),
        _ => {
            let fields = own_tag.iter().chain(fields).cloned();
            (variant, c_record(Kind::Struct, format!("{name}.{variant}"), fields))
        }
    });
    let whole = if is_c {
        let payload = c_record(Kind::Union, format!("{name}.Payload"), payloads);
        c_record(Kind::Struct, name, [("tag", tag), ("payload", payload)])
    } else {
        c_record(Kind::Union, name.clone(), [("tag", tag)].into_iter().chain(payloads))
    };
    Shape::new::<T>(whole.form)
}

pub fn variant<T: Typed>(m: &Module, index: u32, fields: &[Constant]) -> Result<Constant> {
    let cx = m.context();
    let ty = cx.type_of::<T>()?;
    let tag = |ty: Type| m.const_wide(ty, cx.enumerator_value(ty, index)?);
    let choose = |union: Type, at: u32, fields: &[Constant]| {
        let payload = cx.field_type(union, at)?;
        let value = if fields.is_empty() {
            m.const_zero(payload)
        } else {
            m.const_aggregate(payload, fields)
        };
        m.const_variant(union, at, value?)
    };
    match cx.kind_of(ty)? {
        Kind::Enum => tag(ty),
        Kind::Struct => {
            let payload = choose(cx.field_type(ty, 1)?, index, fields)?;
            m.const_aggregate(ty, &[tag(cx.field_type(ty, 0)?)?, payload])
        }
        _ => choose(ty, index + 1, &[&[tag(cx.field_type(ty, 0)?)?], fields].concat()),
    }
}
