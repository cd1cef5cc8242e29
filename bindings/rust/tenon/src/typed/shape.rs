//! What Rust says of one of its types. A Tenon type and a descriptor are both made from it.

use crate::{Kind, PointerFlags, Typed};
use std::alloc::Layout;
use std::any::TypeId;

/// The layout of a [`Typed`].
#[derive(Debug, Clone)]
pub struct Shape {
    pub(super) layout: Layout,
    pub(super) form: Form,
}

#[derive(Debug, Clone)]
pub(super) enum Form {
    /// That of another Rust type. It is asked for only later, since it may lead back here.
    Rust(TypeId, fn() -> Shape),
    /// One that no Rust type has, and that is made only once all the same.
    Shared(TypeId, Box<Shape>),
    Void,
    Bool,
    Int {
        is_signed: bool,
        is_pointer_sized: bool,
    },
    Float,
    Pointer(PointerFlags, Box<Shape>),
    /// Of a pointer.
    Optional(Box<Shape>),
    Slice(PointerFlags, Box<Shape>),
    Array(Box<Shape>, usize),
    Function {
        result: Box<Shape>,
        params: Vec<Shape>,
    },
    Enum {
        name: String,
        integer: Box<Shape>,
        values: Vec<(&'static str, i128)>,
    },
    Record(Record),
}

#[derive(Debug, Clone)]
pub(super) struct Record {
    pub kind: Kind,
    pub name: String,
    pub fields: Vec<(&'static str, usize, Shape)>,
    /// From `repr(packed)` and `repr(align)`, or zero.
    pub max_alignment: u32,
    pub alignment: u32,
}

impl Shape {
    pub fn of<T: Typed>() -> Shape {
        Shape::new::<T>(Form::Rust(TypeId::of::<T>(), T::shape))
    }

    pub(super) fn new<T>(form: Form) -> Shape {
        Shape { layout: Layout::new::<T>(), form }
    }

    pub(super) fn pointer(flags: PointerFlags, pointee: Shape) -> Shape {
        Shape::new::<*const ()>(Form::Pointer(flags, pointee.into()))
    }

    pub(super) fn or_null(self) -> Shape {
        Shape::new::<*const ()>(Form::Optional(self.into()))
    }

    pub(super) fn function(result: Shape, params: Vec<Shape>) -> Shape {
        Shape::new::<()>(Form::Function { result: result.into(), params })
    }

    pub(super) fn resolved(&self) -> Shape {
        match &self.form {
            Form::Rust(_, shape) => shape().resolved(),
            Form::Shared(_, shape) => shape.resolved(),
            _ => self.clone(),
        }
    }
}

/// `Pair<Point>`, where Rust says `app::Pair<app::geometry::Point>`.
pub(super) fn name_of<T>() -> String {
    let mut parts = std::any::type_name::<T>().split("::").peekable();
    let mut name = String::new();
    while let Some(part) = parts.next() {
        let is_of_path = |letter: char| letter.is_alphanumeric() || "_{}".contains(letter);
        name += if parts.peek().is_some() { part.trim_end_matches(is_of_path) } else { part };
    }
    name
}
