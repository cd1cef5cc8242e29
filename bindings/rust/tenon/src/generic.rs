//! Run-time generics, and value witnesses. `docs/generics.md` is the guide.

use crate::ffi::{Argument, list, text};
use crate::{Builder, Context, Function, Kind, Module, Place, RecordOptions, Result, Type};
use crate::{Value, WitnessFlags, sys};

/// Each function replaces the operation that a record would derive from its fields.
#[derive(Debug, Clone, Copy, Default)]
pub struct Witnesses {
    /// `fn (to: *Record, from: *const Record) void`
    pub copy: Option<Function>,
    /// `fn (to: *Record, from: *Record) void`
    pub take: Option<Function>,
    /// `fn (*Record) void`
    pub destroy: Option<Function>,
    pub non_copyable: bool,
}

/// # Run-time generics
impl Context {
    pub fn type_parameter(&self, name: &str) -> Result<Type> {
        call!(self, tn_type_parameter(text(name)?))
    }

    pub fn count_parameter(&self, name: &str) -> Result<Type> {
        call!(self, tn_count_parameter(text(name)?))
    }

    /// A count has a type's handle, so that one list can hold both.
    pub fn count(&self, count: u64) -> Result<Type> {
        call!(self, tn_count(count))
    }

    pub fn array_counted(&self, element: Type, count: Type) -> Result<Type> {
        call!(self, tn_array_counted(element, count))
    }

    pub fn count_of(&self, array: Type) -> Result<Type> {
        call!(self, tn_count_of(array))
    }

    pub fn generic_record(
        &self,
        kind: Kind,
        name: &str,
        parameters: &[Type],
        options: RecordOptions,
    ) -> Result<Type> {
        let (options, count) = (options.into_raw(self), parameters.len());
        call!(
            self,
            tn_generic_record(kind, text(name)?, list(parameters), count, &raw const options)
        )
    }

    pub fn generic_signature(&self, parameters: &[Type], signature: Type) -> Result<Type> {
        call!(self, tn_generic_signature(list(parameters), parameters.len(), signature))
    }

    pub fn instantiate(&self, generic: Type, arguments: &[Type]) -> Result<Type> {
        call!(self, tn_instantiate(generic, list(arguments), arguments.len()))
    }

    /// Whether its layout is known only at run time.
    pub fn is_dynamic(&self, ty: Type) -> Result<bool> {
        call!(self, tn_is_dynamic(ty))
    }

    /// Storage that cannot be copied, and lends no niche.
    pub fn raw_bytes(&self, size: u64, alignment: u32) -> Result<Type> {
        call!(self, tn_raw_bytes(size, alignment))
    }

    pub fn raw_like(&self, like: Type, moves_as_like: bool) -> Result<Type> {
        call!(self, tn_raw_like(like, moves_as_like))
    }

    pub fn raw_like_array(&self, like: Type, count: Type, moves_as_like: bool) -> Result<Type> {
        call!(self, tn_raw_like_array(like, count, moves_as_like))
    }

    pub fn witness_flags(&self, ty: Type) -> Result<WitnessFlags> {
        call!(self, tn_witness_flags(ty))
    }
}

/// # Run-time generics
impl Module {
    /// Call it before the witnesses are first needed, or from the record's `lazy_witnesses`.
    pub fn set_witnesses(&self, record: Type, witnesses: Witnesses) -> Result<()> {
        let witnesses = sys::tn_witnesses {
            size: size_of::<sys::tn_witnesses>(),
            copy: witnesses.copy.raw(),
            take: witnesses.take.raw(),
            destroy: witnesses.destroy.raw(),
            non_copyable: witnesses.non_copyable,
        };
        call!(self, tn_set_witnesses(record, &raw const witnesses))
    }
}

/// # Run-time generics
impl Builder {
    pub fn raw_contents(&self, raw: Place) -> Result<Place> {
        call!(self, tn_raw_contents(raw))
    }

    /// Like the next four, it runs the witnesses, where a load and a store move bytes alone.
    pub fn copy<T, A>(&self, to: Place<T>, from: Place<T, A>) -> Result<()> {
        call!(self, tn_copy(to, from))
    }

    pub fn take<T>(&self, to: Place<T>, from: Place<T>) -> Result<()> {
        call!(self, tn_take(to, from))
    }

    pub fn destroy<T>(&self, place: Place<T>) -> Result<()> {
        call!(self, tn_destroy(place))
    }

    pub fn assign_copy<T, A>(&self, to: Place<T>, from: Place<T, A>) -> Result<()> {
        call!(self, tn_assign_copy(to, from))
    }

    pub fn assign_take<T>(&self, to: Place<T>, from: Place<T>) -> Result<()> {
        call!(self, tn_assign_take(to, from))
    }

    pub fn size_value(&self, ty: Type) -> Result<Value> {
        call!(self, tn_size_value(ty))
    }

    pub fn align_value(&self, ty: Type) -> Result<Value> {
        call!(self, tn_align_value(ty))
    }

    pub fn offset_value(&self, record: Type, index: u32) -> Result<Value> {
        call!(self, tn_offset_value(record, index))
    }

    pub fn count_value(&self, count: Type) -> Result<Value> {
        call!(self, tn_count_value(count))
    }

    pub fn metadata_value(&self, ty: Type) -> Result<Value> {
        call!(self, tn_metadata_value(ty))
    }

    pub fn call_generic(&self, callee: Function, types: &[Type], args: &[Value]) -> Result<Value> {
        call!(self, tn_call_generic(callee, list(types), types.len(), list(args), args.len()))
    }
}
