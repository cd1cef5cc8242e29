//! Exceptions. `docs/exceptions.md` is the guide.

use crate::ffi::{Argument, list};
use crate::{Block, Builder, Function, Global, Result, Type, Value, sys};

/// A clause of a landing pad, as the Itanium C++ ABI has them.
#[derive(Debug, Clone, Copy)]
pub enum Clause<'a> {
    Cleanup,
    /// Matches that type information, or anything.
    Catch(Option<Global>),
    /// Matches what is none of these.
    Filter(&'a [Global]),
}

impl Clause<'_> {
    fn raw(&self) -> sys::tn_clause {
        let (kind, type_info, allowed) = match *self {
            Clause::Cleanup => (sys::TN_CLAUSE_CLEANUP, None, &[][..]),
            Clause::Catch(type_info) => (sys::TN_CLAUSE_CATCH, type_info, &[][..]),
            Clause::Filter(allowed) => (sys::TN_CLAUSE_FILTER, None, allowed),
        };
        let type_info = type_info.raw();
        sys::tn_clause { kind, type_info, allowed: list(allowed), allowed_count: allowed.len() }
    }
}

/// # Exceptions
impl Builder {
    /// A handler for a thrown value of this type, which is its parameter.
    pub fn catch_new(&self, ty: Type) -> Result<Block> {
        call!(self, tn_catch_new(ty))
    }

    /// A handler for the exceptions of every language.
    pub fn catch_all_new(&self) -> Result<Block> {
        call!(self, tn_catch_all_new())
    }

    /// A handler that runs for every exception that passes, and ends in `resume`.
    pub fn cleanup_new(&self) -> Result<Block> {
        call!(self, tn_cleanup_new())
    }

    /// For the calls, throws and checks that are built from now on.
    pub fn set_handler(&self, handler: Option<Block>) -> Result<()> {
        call!(self, tn_set_handler(handler))
    }

    pub fn current_handler(&self) -> Result<Option<Block>> {
        call!(self, tn_current_handler())
    }

    /// If no handler would catch it, it panics.
    pub fn throw<T>(&self, value: Value<T>) -> Result<()> {
        call!(self, tn_throw(value))
    }

    pub fn rethrow(&self, exception: Value) -> Result<()> {
        call!(self, tn_rethrow(exception))
    }

    pub fn resume(&self, cleanup: Block) -> Result<()> {
        call!(self, tn_resume(cleanup))
    }

    pub fn release_exception(&self, exception: Value) -> Result<()> {
        call!(self, tn_release_exception(exception))
    }

    /// Names the routine that reads this function's tables, before its first handler is made.
    pub fn set_personality<F>(&self, personality: Function<F>) -> Result<()> {
        call!(self, tn_set_personality(personality))
    }

    pub fn catch_foreign_new(&self, type_info: Global) -> Result<Block> {
        call!(self, tn_catch_foreign_new(type_info))
    }

    pub fn landing_new(&self, clauses: &[Clause]) -> Result<Block> {
        let clauses: Vec<_> = clauses.iter().map(Clause::raw).collect();
        call!(self, tn_landing_new(clauses.as_ptr(), clauses.len()))
    }

    pub fn selector_value(&self, type_info: Global) -> Result<Value> {
        call!(self, tn_selector_value(type_info))
    }

    pub fn resume_with(&self, exception: Value, selector: Value) -> Result<()> {
        call!(self, tn_resume_with(exception, selector))
    }
}
