//! From a shape to a Tenon type, whose layout is then checked against Rust's.

use super::shape::{Form, Record, Shape};
use crate::lock::locked;
use crate::{Context, Error, ErrorKind, Layout, RecordOptions, Result, Type};
use std::any::TypeId;

/// Only a transparent struct that points to itself has no end, and long chains are rare.
const DEEPEST: u32 = 400;

struct Lowering<'a> {
    cx: &'a Context,
    depth: u32,
    /// To be forgotten after a failure.
    remembered: Vec<TypeId>,
    /// A record may hold one that is still unfinished, so no layout is asked for until the end.
    unchecked: Vec<(Type, Shape)>,
}

pub(super) fn lower(cx: &Context, shape: &Shape) -> Result<Type> {
    let _turn = cx.lock();
    let mut lowering = Lowering { cx, depth: 0, remembered: Vec::new(), unchecked: Vec::new() };
    let lowered = lowering.part(shape).and_then(|ty| lowering.check_all().map(|()| ty));
    if lowered.is_err() {
        locked(&cx.0.rust_types).retain(|id, _| !lowering.remembered.contains(id));
    }
    lowered
}

impl Lowering<'_> {
    fn remember(&mut self, id: TypeId, ty: Type) {
        locked(&self.cx.0.rust_types).insert(id, ty);
        self.remembered.push(id);
    }

    fn part(&mut self, shape: &Shape) -> Result<Type> {
        self.lower(shape, None)
    }

    fn rust_type(&mut self, id: TypeId, shape: impl FnOnce() -> Shape) -> Result<Type> {
        if let Some(&known) = locked(&self.cx.0.rust_types).get(&id) {
            return Ok(known);
        }
        if self.depth == DEEPEST {
            return Err(Error::of(ErrorKind::Limit, "the Rust type nests too deeply"));
        }
        self.depth += 1;
        let ty = self.lower(&shape(), Some(id))?;
        self.depth -= 1;
        self.remember(id, ty);
        Ok(ty)
    }

    fn lower(&mut self, shape: &Shape, id: Option<TypeId>) -> Result<Type> {
        let (cx, bits) = (self.cx, (shape.layout.size() as u32).wrapping_mul(8));
        match &shape.form {
            Form::Rust(id, shape) => self.rust_type(*id, *shape),
            Form::Shared(id, shape) => self.rust_type(*id, || shape.resolved()),
            Form::Void => cx.void(),
            Form::Bool => cx.bool(),
            Form::Int { is_signed: true, is_pointer_sized: true } => cx.isize(),
            Form::Int { is_signed: false, is_pointer_sized: true } => cx.usize(),
            Form::Int { is_signed: true, .. } => cx.int(bits),
            Form::Int { is_signed: false, .. } => cx.uint(bits),
            Form::Float => cx.float(bits),
            Form::Pointer(flags, pointee) => cx.pointer(self.part(pointee)?, *flags),
            Form::Optional(payload) => cx.optional(self.part(payload)?),
            Form::Slice(flags, element) => cx.slice(self.part(element)?, *flags),
            Form::Array(element, length) => cx.array(self.part(element)?, *length as u64),
            Form::Function { result, params } => {
                let params: Vec<_> =
                    params.iter().map(|each| self.part(each)).collect::<Result<_>>()?;
                cx.signature(self.part(result)?, &params)
            }
            Form::Enum { name, integer, values } => {
                let ty = cx.enumeration(name, self.part(integer)?, values, true)?;
                self.unchecked.push((ty, shape.clone()));
                Ok(ty)
            }
            Form::Record(record) => {
                let ty = self.record(record, id)?;
                self.unchecked.push((ty, shape.clone()));
                Ok(ty)
            }
        }
    }

    /// It is remembered before its fields are lowered, since they may point to it.
    fn record(&mut self, record: &Record, id: Option<TypeId>) -> Result<Type> {
        let &Record { alignment, max_alignment, .. } = record;
        let options =
            RecordOptions { layout: Layout::C, alignment, max_alignment, ..Default::default() };
        let ty = self.cx.record(record.kind, &record.name, options)?;
        if let Some(id) = id {
            self.remember(id, ty);
        }
        for (name, _, shape) in &record.fields {
            self.cx.add_field(ty, name, self.part(shape)?)?;
        }
        self.cx.finish_record(ty).map(|()| ty)
    }

    fn check_all(&self) -> Result<()> {
        if self.unchecked.is_empty() || !self.cx.is_for_host() {
            return Ok(());
        }
        self.unchecked.iter().try_for_each(|(ty, shape)| check(self.cx, *ty, shape))
    }
}

fn check(cx: &Context, ty: Type, shape: &Shape) -> Result<()> {
    let agree = |what: &str, tenon: u64, rust: usize| {
        if tenon == rust as u64 {
            return Ok(());
        }
        let text = format!("{}: {what} is {rust} in Rust, but {tenon} in Tenon", cx.type_name(ty)?);
        Err(Error::of(ErrorKind::Type, text))
    };
    if let Form::Record(record) = &shape.form {
        for (index, (name, offset, _)) in (0..).zip(&record.fields) {
            agree(&format!("the offset of '{name}'"), cx.offset_of(ty, index)?, *offset)?;
        }
    }
    agree("the size", cx.size_of(ty)?, shape.layout.size())?;
    agree("the alignment", cx.align_of(ty)?.into(), shape.layout.align())
}
