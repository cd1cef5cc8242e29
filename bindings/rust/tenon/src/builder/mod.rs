//! A function's body: its start and end, locations and scopes.

mod call;
mod control;
mod exception;
mod machine;
mod operation;
mod place;
mod value;

pub use control::Case;
pub use exception::Clause;
pub use machine::AsmOperand;

use crate::ffi::{Outcome, Raw, outcome, text};
use crate::lock::Busy;
use crate::{
    Context, Error, ErrorKind, Function, FunctionType, Location, Module, Result, Value, sys,
};
use std::fmt;
use std::sync::OnceLock;
use std::sync::atomic::Ordering::Relaxed;

/// Builds one function, and keeps its module alive. Any number may be open at once.
///
/// Once the library has refused a call, the function has failed, and each later call gives that
/// error again. A function that has failed, or whose builder was dropped before [`end`](Self::end),
/// keeps its module from compiling until [`Module::drop_function`].
pub struct Builder {
    raw: Raw<sys::tn_builder>,
    m: Module,
    busy: Busy,
    first_error: OnceLock<Error>,
    /// The library lends the builder of a dropped function to a later one. These two tell.
    serial: u32,
    dropped_count: usize,
}

impl Module {
    /// Starts the body, in its entry block. A typed function gets a [`TypedBuilder`](crate::TypedBuilder).
    pub fn begin<F: FunctionType>(&self, function: Function<F>) -> Result<F::Builder> {
        let _turn = self.context().lock();
        let raw: Raw<_> = call!(self, tn_begin(function))?;
        Ok(F::builder(Builder {
            serial: unsafe { sys::tn_current_block(raw.get()) }.owner,
            raw,
            m: self.clone(),
            busy: Busy::default(),
            first_error: OnceLock::new(),
            dropped_count: self.0.dropped_count.load(Relaxed),
        }))
    }
}

impl Builder {
    /// Checks the body as a whole and seals it.
    pub fn end(self) -> Result<()> {
        call!(self, tn_end())
    }

    #[inline]
    pub fn module(&self) -> &Module {
        &self.m
    }

    #[inline]
    pub fn context(&self) -> &Context {
        self.m.context()
    }

    /// As [`Context::as_raw`].
    pub fn as_raw(&self) -> *mut sys::tn_builder {
        self.raw.get()
    }

    /// The location of what is built from now on: for errors, panics and debuggers.
    pub fn set_location(&self, location: Location) -> Result<()> {
        call!(self, tn_set_location(location))
    }

    /// The locals made before `scope_end` live only until then.
    pub fn scope_begin(&self) -> Result<()> {
        call!(self, tn_scope_begin())
    }

    /// The same for a function that is expanded in place, which a debugger shows as a frame.
    pub fn scope_begin_inlined(&self, name: &str, source: Location) -> Result<()> {
        call!(self, tn_scope_begin_inlined(text(name)?, source))
    }

    pub fn scope_end(&self) -> Result<()> {
        call!(self, tn_scope_end())
    }

    /// For a debugger, as is the next.
    pub fn name_value<T>(&self, value: Value<T>, name: &str) -> Result<()> {
        call!(self, tn_name_value(value, text(name)?))
    }

    pub fn name_param(&self, index: u32, name: &str) -> Result<()> {
        call!(self, tn_name_param(index, text(name)?))
    }

    #[inline]
    pub(crate) fn run<R, T: Outcome<R>>(
        &self,
        call: impl FnOnce(*mut sys::tn_builder) -> Result<R>,
    ) -> Result<T> {
        let _turn = self.context().lock();
        let _claim = self.busy.claim("builder")?;
        self.m.0.busy.check("module")?;
        if self.m.0.dropped_count.load(Relaxed) != self.dropped_count {
            self.check_not_dropped()?;
        }
        let raw = call(self.raw.get())?;
        self.check_not_failed()?;
        outcome(raw)
    }

    #[inline]
    fn check_not_failed(&self) -> Result<()> {
        match self.context().take_error() {
            Ok(()) if !unsafe { sys::tn_builder_failed(self.raw.get()) } => Ok(()),
            result => Err(self.remember(result.err().unwrap_or_else(Error::earlier))),
        }
    }

    #[cold]
    fn remember(&self, error: Error) -> Error {
        self.first_error.get_or_init(|| error).clone()
    }

    /// A builder that has failed, or serves nothing, has no current block.
    fn check_not_dropped(&self) -> Result<()> {
        if unsafe { sys::tn_current_block(self.raw.get()) }.owner == self.serial {
            return Ok(());
        }
        _ = self.context().take_error();
        Err(self.remember(Error::of(ErrorKind::State, "the function has been dropped")))
    }
}

impl fmt::Debug for Builder {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_tuple("Builder").field(&self.as_raw()).finish()
    }
}
