//! Calls. A typed function takes a tuple, and a dynamic one a slice.

use crate::ffi::list;
use crate::{Arguments, Builder, Callable, Function, FunctionType, Place, Result, Type, Value};

/// # Calls
impl Builder {
    pub fn call<F: FunctionType>(
        &self,
        callee: Function<F>,
        args: impl Arguments<F>,
    ) -> Result<Value<F::Output>> {
        args.with_values(self, |args| call!(self, tn_call(callee, list(args), args.len())))
    }

    pub fn call_indirect<P: Callable>(
        &self,
        pointer: Value<P>,
        args: impl Arguments<P::Function>,
    ) -> Result<Value<<P::Function as FunctionType>::Output>> {
        args.with_values(self, |args| {
            call!(self, tn_call_indirect(pointer, list(args), args.len()))
        })
    }

    /// A result that travels by address is made right in `result`.
    pub fn call_into(&self, result: Place, pointer: Value, args: &[Value]) -> Result<()> {
        call!(self, tn_call_into(result, pointer, list(args), args.len()))
    }

    /// Ends the block with a call that replaces the caller's frame, at every level.
    pub fn tail_call<F>(&self, callee: Function<F>, args: impl Arguments<F>) -> Result<()> {
        args.with_values(self, |args| call!(self, tn_tail_call(callee, list(args), args.len())))
    }

    pub fn tail_call_indirect<P: Callable>(
        &self,
        pointer: Value<P>,
        args: impl Arguments<P::Function>,
    ) -> Result<()> {
        args.with_values(self, |args| {
            call!(self, tn_tail_call_indirect(pointer, list(args), args.len()))
        })
    }

    /// In a variadic function, on a place of [`CType::VaList`](crate::CType::VaList).
    pub fn va_start(&self, list: Place) -> Result<()> {
        call!(self, tn_va_start(list))
    }

    pub fn va_arg(&self, list: Place, ty: Type) -> Result<Value> {
        call!(self, tn_va_arg(list, ty))
    }

    pub fn return_address(&self) -> Result<Value> {
        call!(self, tn_return_address())
    }

    pub fn frame_address(&self) -> Result<Value> {
        call!(self, tn_frame_address())
    }
}
