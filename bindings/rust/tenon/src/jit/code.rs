//! A module's loaded code, and its tiers.

use crate::ffi::{Outcome, Raw, optional_string, string, text};
use crate::{Compiled, Context, Jit, Name, Optimization, Result, Signature, Type, Typed};
use crate::{GlobalFlags, Variable, sys};
use std::fmt;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

/// A loaded module. Its names are the JIT's until it is dropped, and so is every function and
/// variable that it has given. Other code that calls it keeps it loaded for longer.
#[derive(Clone)]
#[must_use = "dropping it takes its names out of the JIT; `keep` leaves them there"]
pub struct Code(Arc<Shared>);

struct Shared {
    raw: Raw<sys::tn_code>,
    is_kept: AtomicBool,
    cx: Context,
    jit: Jit,
}

/// Where a body of a function is.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Site {
    /// Its name in the source, if it has one.
    pub function: String,
    pub start: usize,
    pub size: usize,
    pub optimization: Optimization,
    /// Like the line and the column, it is known with debug information.
    pub file: Option<String>,
    pub line: u32,
    pub column: u32,
}

impl Site {
    /// # Safety
    /// Its code is still loaded.
    pub(super) unsafe fn copy_of(raw: &sys::tn_code_site) -> Site {
        Site {
            function: unsafe { string(raw.function) },
            start: raw.start.addr(),
            size: raw.size,
            optimization: Optimization::from_raw(raw.optimization).unwrap_or_default(),
            file: unsafe { optional_string(raw.file) },
            line: raw.line,
            column: raw.column,
        }
    }
}

impl Code {
    pub(super) fn adopt(raw: Raw<sys::tn_code>, jit: &Jit, cx: &Context) -> Code {
        Code(Arc::new(Shared { raw, is_kept: false.into(), cx: cx.clone(), jit: jit.clone() }))
    }

    fn run<R, T: Outcome<R>>(
        &self,
        call: impl FnOnce(*mut sys::tn_code) -> Result<R>,
    ) -> Result<T> {
        self.0.cx.run(|_| call(self.0.raw.get()))
    }

    /// An exported function, if it has that signature.
    pub fn function<F: Signature>(&self, name: &str) -> Result<Compiled<F>> {
        Ok(unsafe { self.function_of(name, self.0.cx.signature_of::<F>()?)?.cast() })
    }

    /// The dynamic form, with a signature of the module's context.
    pub fn function_of(&self, name: &str, signature: Type) -> Result<Compiled> {
        Ok(Compiled::new(call!(self, tn_code_function(text(name)?, signature))?, self.0.clone()))
    }

    /// An exported global, if it has that type.
    pub fn global<T: Typed>(&self, name: &str) -> Result<Variable<T>> {
        self.variable(name, self.0.cx.type_of::<T>()?)
    }

    pub fn global_of(&self, name: &str, ty: Type) -> Result<Variable> {
        self.variable(name, ty)
    }

    fn variable<T>(&self, name: &str, ty: Type) -> Result<Variable<T>> {
        Ok(Variable::new(call!(self, tn_code_global(text(name)?, ty))?, self.0.clone()))
    }

    /// The signature or the type of an export.
    pub fn symbol_type(&self, name: &str) -> Result<Type> {
        call!(self, tn_code_symbol_type(text(name)?))
    }

    /// Whether an exported global is constant, or thread-local.
    pub fn global_flags(&self, name: &str) -> Result<GlobalFlags> {
        call!(self, tn_code_global_flags(text(name)?))
    }

    /// Leaves the code in the JIT for as long as that lasts.
    pub fn keep(self) {
        self.0.is_kept.store(true, Relaxed);
    }

    /// Whether it came from the cache folder.
    pub fn was_cached(&self) -> bool {
        unsafe { sys::tn_code_was_cached(self.0.raw.get()) }
    }

    /// The body that an exported function has now.
    pub fn locate(&self, name: &str) -> Result<Site> {
        let _pin = self.0.jit.pin()?; // that body may be other code's, and be replaced
        let mut site = sys::tn_code_site::default();
        let () = call!(self, tn_code_locate(text(name)?, &raw mut site))?;
        Ok(unsafe { Site::copy_of(&site) })
    }

    /// In a tiered JIT, has an exported function, or every function, compiled in the background.
    pub fn request_tier(&self, name: impl Name, level: Optimization) -> Result<()> {
        call!(self, tn_code_request_tier(text(name)?, level))
    }

    /// Waits for all that was asked for or has turned out hot.
    pub fn await_tiers(&self) -> Result<()> {
        call!(self, tn_code_await_tiers())
    }

    /// From now on no function moves up, unless it is asked for again.
    pub fn cancel_tiers(&self) {
        unsafe { sys::tn_code_cancel_tiers(self.0.raw.get()) }
    }
}

impl fmt::Debug for Code {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_tuple("Code").field(&self.0.raw.get()).finish()
    }
}

impl Drop for Shared {
    fn drop(&mut self) {
        let let_go = if *self.is_kept.get_mut() { sys::tn_code_keep } else { sys::tn_code_release };
        unsafe { let_go(self.raw.get()) }
    }
}
