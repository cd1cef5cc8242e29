//! From a shape to a descriptor of a host's type, as `tenon/describe.h` makes them for C.

use super::shape::{Form, Shape};
use crate::ffi::Argument;
use crate::lock::locked;
use crate::sys::{self, tn_descriptor, tn_field_descriptor};
use crate::{Descriptor, Kind, PointerFlags, Signature, Typed};
use std::any::TypeId;
use std::collections::BTreeMap;
use std::ffi::{CString, c_char};
use std::sync::Mutex;

/// A reloadable library keeps the descriptors that it is given, so each is made once, for good.
struct Described(BTreeMap<TypeId, *const tn_descriptor>);

// SAFETY: a descriptor does not change once the lock has been dropped.
unsafe impl Send for Described {}

static DESCRIBED: Mutex<Described> = Mutex::new(Described(BTreeMap::new()));

impl Descriptor<'static> {
    pub fn of<T: Typed>() -> Self {
        describe(TypeId::of::<T>(), T::shape)
    }

    pub fn of_signature<F: Signature>() -> Self {
        struct Apart<F>(F); // from what `of` has, should an `F` be `Typed` too
        describe(TypeId::of::<Apart<F>>(), F::shape)
    }
}

fn describe(id: TypeId, shape: fn() -> Shape) -> Descriptor<'static> {
    unsafe { Descriptor::from_raw(locked(&DESCRIBED).rust_type(id, shape)) }
}

fn lasting(text: &str) -> *const c_char {
    CString::new(text).unwrap_or_default().into_raw()
}

/// A pointer's name stops at a transparent struct that points to itself.
fn name(shape: &Shape, depth: u32) -> String {
    let inner = |shape| if depth < 8 { name(shape, depth + 1) } else { "...".into() };
    let constness =
        |flags: &PointerFlags| if flags.contains(PointerFlags::CONST) { "const " } else { "" };
    let bits = shape.layout.size().wrapping_mul(8);
    match &shape.form {
        Form::Rust(..) | Form::Shared(..) => name(&shape.resolved(), depth),
        Form::Void => "void".into(),
        Form::Bool => "bool".into(),
        Form::Int { is_signed, .. } => format!("{}{bits}", if *is_signed { 'i' } else { 'u' }),
        Form::Float => format!("f{bits}"),
        Form::Pointer(flags, pointee) => format!("*{}{}", constness(flags), inner(pointee)),
        Form::Optional(payload) => format!("?{}", inner(payload)),
        Form::Slice(flags, element) => format!("[]{}{}", constness(flags), inner(element)),
        Form::Array(element, length) => format!("[{length}]{}", inner(element)),
        Form::Function { result, params } => {
            let params: Vec<_> = params.iter().map(inner).collect();
            format!("fn ({}) {}", params.join(", "), inner(result))
        }
        Form::Enum { name, .. } => name.clone(),
        Form::Record(record) => record.name.clone(),
    }
}

/// The kind, and the flags beside `TN_TRAIT_HOST`.
fn sort(shape: &Shape) -> (Kind, u32) {
    match &shape.form {
        Form::Rust(..) | Form::Shared(..) => sort(&shape.resolved()),
        Form::Void => (Kind::Void, 0),
        Form::Bool => (Kind::Bool, 0),
        Form::Int { is_signed, .. } => {
            (Kind::Int, if *is_signed { sys::TN_TRAIT_SIGNED } else { 0 })
        }
        Form::Float => (Kind::Float, 0),
        Form::Pointer(flags, _) => (Kind::Pointer, flags.raw()),
        Form::Optional(_) => (Kind::Optional, 0),
        Form::Slice(flags, _) => (Kind::Slice, flags.raw() | sys::TN_POINTER_MANY),
        Form::Array(..) => (Kind::Array, 0),
        Form::Function { .. } => (Kind::Function, 0),
        Form::Enum { integer, .. } => (Kind::Enum, sort(integer).1),
        Form::Record(record) => (record.kind, sys::TN_TRAIT_C_LAYOUT),
    }
}

impl Described {
    /// It is known before its parts are described, since they may point to it.
    fn rust_type(&mut self, id: TypeId, shape: fn() -> Shape) -> *const tn_descriptor {
        if let Some(&known) = self.0.get(&id) {
            return known;
        }
        let slot = Box::into_raw(Box::default());
        self.0.insert(id, slot);
        let descriptor = self.fill(&shape().resolved());
        unsafe { slot.write(descriptor) };
        slot
    }

    fn part(&mut self, shape: &Shape) -> *const tn_descriptor {
        match shape.form {
            Form::Rust(id, shape) => self.rust_type(id, shape),
            _ => Box::into_raw(Box::new(self.fill(&shape.resolved()))),
        }
    }

    fn fields(&mut self, form: &Form) -> Vec<tn_field_descriptor> {
        let mut typed =
            |shape| tn_field_descriptor { type_: self.part(shape), ..Default::default() };
        let void = Shape::of::<()>();
        match form {
            Form::Function { params, .. } => params.iter().map(typed).collect(),
            Form::Optional(payload) => vec![
                tn_field_descriptor { name: c"null".as_ptr(), ..typed(&void) },
                tn_field_descriptor { name: c"some".as_ptr(), value_low: 1, ..typed(payload) },
            ],
            Form::Enum { values, .. } => Vec::from_iter(values.iter().map(|(name, value)| {
                let (name, sys::tn_wide { low, high }) = (lasting(name), value.raw());
                tn_field_descriptor { name, value_low: low, value_high: high, ..Default::default() }
            })),
            Form::Record(record) => {
                Vec::from_iter(record.fields.iter().map(|(name, offset, shape)| {
                    tn_field_descriptor { name: lasting(name), offset: *offset, ..typed(shape) }
                }))
            }
            _ => Vec::new(),
        }
    }

    fn fill(&mut self, shape: &Shape) -> tn_descriptor {
        let (kind, flags) = sort(shape);
        let size = if kind == Kind::Void { 0 } else { shape.layout.size() };
        let fields = self.fields(&shape.form).leak();
        let mut descriptor = tn_descriptor {
            kind: kind as u16,
            flags: flags | sys::TN_TRAIT_HOST,
            name: lasting(&name(shape, 0)),
            size,
            alignment: shape.layout.align(),
            bits: match kind {
                Kind::Bool => 1,
                Kind::Int | Kind::Float | Kind::Enum => 8 * size as u16,
                _ => 0,
            },
            fields: sys::Slice { ptr: fields.as_ptr(), len: fields.len() },
            ..Default::default()
        };
        match &shape.form {
            Form::Pointer(_, child)
            | Form::Slice(_, child)
            | Form::Function { result: child, .. }
            | Form::Enum { integer: child, .. } => descriptor.child = self.part(child),
            Form::Array(element, length) => {
                (descriptor.child, descriptor.length) = (self.part(element), *length)
            }
            Form::Optional(_) => {
                descriptor.child = fields[1].type_;
                descriptor.tag = sys::tn_tag_descriptor {
                    size: size as u8,
                    in_niche: true,
                    untagged: 1,
                    ..Default::default()
                };
            }
            _ => {}
        }
        descriptor
    }
}
