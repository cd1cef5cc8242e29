//! Compiling modules into the running process.

mod code;
mod host;

pub use code::{Code, Site};
pub use host::Closure;

use crate::callback::{contain, panicked};
use crate::ffi::{Argument, Raw, optional_path, outcome, text};
use crate::output::KeptOptions;
use crate::{CompileOptions, Compiled, Context, Error, Module, Result, Signature, Type, Typed};
use crate::{Variable, sys};
use std::ffi::c_void;
use std::fmt;
use std::path::PathBuf;
use std::sync::{Arc, Mutex};

#[derive(Debug, Clone, Default)]
pub struct JitOptions {
    pub compile: CompileOptions,
    /// Code starts at `O0`, and a thread compiles what turns out hot again: at `O1`, and then at the
    /// level of `compile` if that is higher.
    pub tiered: bool,
    /// The calls and turns of loops that make a function hot. Zero is 1000.
    pub hot_count: u32,
    /// For Linux's perf, as is the next.
    pub perf_map: bool,
    pub jitdump: bool,
    /// Where compiled code is kept for later processes.
    pub cache_folder: Option<PathBuf>,
    /// In bytes. Zero is 256 MiB.
    pub cache_limit: u64,
}

/// Loads the modules of any context for the host, from many threads at once. A clone is the same
/// JIT, and its code keeps it alive.
///
/// The types of a lookup or a definition match as C's would: records by their structure, and a
/// pointer whether or not it is optional, or to many items.
#[derive(Clone)]
pub struct Jit(Arc<Shared>);

struct Shared {
    raw: Raw<sys::tn_jit>,
    cx: Context,
    /// What the library's JIT, and its code, point to.
    _options: KeptOptions,
    closures: Mutex<Vec<Arc<dyn Send + Sync>>>,
}

/// While it lasts, no code is unloaded that was dropped or replaced after it was made.
pub struct Pin {
    raw: Raw<sys::tn_pin>,
    _jit: Jit,
}

impl Jit {
    /// It refuses code that has a constructor or a destructor, for those would run without a call.
    pub fn new(cx: &Context) -> Result<Jit> {
        Jit::with(cx, &JitOptions::default())
    }

    pub fn with(cx: &Context, options: &JitOptions) -> Result<Jit> {
        Jit::open(cx, options, true)
    }

    /// A JIT that runs constructors as it adds code, and destructors as it unloads that. A failed
    /// safety check in a constructor fails the adding.
    ///
    /// # Safety
    /// Each is such a call as [`Compiled`] describes, on any thread.
    pub unsafe fn running_constructors(cx: &Context, options: &JitOptions) -> Result<Jit> {
        Jit::open(cx, options, false)
    }

    fn open(cx: &Context, options: &JitOptions, refuses_constructors: bool) -> Result<Jit> {
        let (compile, folder) =
            (options.compile.kept()?, optional_path(options.cache_folder.as_ref())?);
        let options = sys::tn_jit_options {
            size: size_of::<sys::tn_jit_options>(),
            tiered: options.tiered,
            hot_count: options.hot_count,
            perf_map: options.perf_map,
            jitdump: options.jitdump,
            cache_folder: folder.raw(),
            cache_limit: options.cache_limit,
            refuses_constructors,
            loose_host_types: true,
            guards_constructors: true,
        };
        let raw = call!(cx, tn_jit_new_with(compile, &raw const options))?;
        Ok(Jit(Arc::new(Shared {
            raw,
            cx: cx.clone(),
            _options: compile,
            closures: Mutex::default(),
        })))
    }

    /// The context that its definitions and lookups use.
    pub fn context(&self) -> &Context {
        &self.0.cx
    }

    /// As [`Context::as_raw`].
    pub fn as_raw(&self) -> *mut sys::tn_jit {
        self.0.raw.get()
    }

    fn run<R, T: crate::ffi::Outcome<R>>(
        &self,
        call: impl FnOnce(*mut sys::tn_jit) -> Result<R>,
    ) -> Result<T> {
        self.context().run(|_| call(self.as_raw()))
    }
}

/// # Adding code
impl Jit {
    /// Compiles and loads a module, or leaves the JIT as it was. Its imports are looked for among
    /// the loaded code, then the host's definitions, and then the process's symbols and libm.
    pub fn add(&self, m: &Module) -> Result<Code> {
        self.load(m, |jit, m| unsafe { sys::tn_jit_add(jit, m) })
    }

    /// The same, with other options than the JIT's, and never in tiers.
    pub fn add_with(&self, m: &Module, options: &CompileOptions) -> Result<Code> {
        let options = options.kept()?;
        self.load(m, |jit, m| unsafe { sys::tn_jit_add_with(jit, m, options.raw()) })
    }

    /// The same, and optimised modules that come later may inline its functions.
    pub fn add_helpers(&self, m: &Module, options: Option<&CompileOptions>) -> Result<Code> {
        let kept = options.map(CompileOptions::kept).transpose()?;
        let options = kept.as_ref().map_or(std::ptr::null(), Argument::raw);
        self.load(m, |jit, m| unsafe { sys::tn_jit_add_helpers(jit, m, options) })
    }

    fn load(
        &self,
        m: &Module,
        add: impl FnOnce(*mut sys::tn_jit, *mut sys::tn_module) -> *mut sys::tn_code,
    ) -> Result<Code> {
        m.whole().run(|m| Ok(add(self.as_raw(), m))).map(|raw| Code::adopt(raw, self, m.context()))
    }

    /// Loads what was emitted as [`Format::Object`](crate::Format::Object). It has no types, so a
    /// lookup checks none.
    ///
    /// # Safety
    /// The bytes are as Tenon wrote them: the process's unwinder will trust their tables.
    pub unsafe fn add_object(&self, cx: &Context, bytes: &[u8]) -> Result<Code> {
        let (jit, start) = (self.as_raw(), bytes.as_ptr().cast());
        let raw =
            cx.run(|cx| Ok(unsafe { sys::tn_jit_add_object(jit, cx, start, bytes.len()) }))?;
        Ok(Code::adopt(raw, self, cx))
    }
}

/// # Lookups among all the code
/// The result holds a [`Pin`], so the lookups of a [`Code`] are better for one that is kept long.
impl Jit {
    pub fn function<F: Signature>(&self, name: &str) -> Result<Compiled<F>> {
        let function =
            self.function_in(self.context(), name, self.context().signature_of::<F>()?)?;
        Ok(unsafe { function.cast() })
    }

    pub fn global<T: Typed>(&self, name: &str) -> Result<Variable<T>> {
        self.variable(self.context(), name, self.context().type_of::<T>()?)
    }

    /// The dynamic form, with a signature of any context.
    pub fn function_in(&self, cx: &Context, name: &str, signature: Type) -> Result<Compiled> {
        let (pin, name) = (self.pin()?, text(name)?);
        let find =
            |cx| unsafe { sys::tn_jit_function_in(self.as_raw(), cx, name.raw(), signature.raw()) };
        Ok(Compiled::new(cx.run(|cx| Ok(find(cx)))?, Arc::new(pin)))
    }

    pub fn global_in(&self, cx: &Context, name: &str, ty: Type) -> Result<Variable> {
        self.variable(cx, name, ty)
    }

    fn variable<T>(&self, cx: &Context, name: &str, ty: Type) -> Result<Variable<T>> {
        let (pin, name) = (self.pin()?, text(name)?);
        let find = |cx| unsafe { sys::tn_jit_global_in(self.as_raw(), cx, name.raw(), ty.raw()) };
        Ok(Variable::new(cx.run(|cx| Ok(find(cx)))?, Arc::new(pin)))
    }

    pub fn pin(&self) -> Result<Pin> {
        Ok(Pin { raw: outcome(unsafe { sys::tn_jit_pin(self.as_raw()) })?, _jit: self.clone() })
    }

    /// The function that holds an address. For a return address, ask about the byte before it.
    ///
    /// # Safety
    /// No other thread unloads that function's code meanwhile.
    pub unsafe fn locate(&self, address: *const c_void) -> Option<Site> {
        let mut site = sys::tn_code_site::default();
        unsafe {
            sys::tn_jit_locate(self.as_raw(), address, &mut site).then(|| Site::copy_of(&site))
        }
    }
}

impl fmt::Debug for Jit {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_tuple("Jit").field(&self.as_raw()).finish()
    }
}

impl fmt::Debug for Pin {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_tuple("Pin").field(&self.raw.get()).finish()
    }
}

/// Only kept code is left, and that goes now, before the closures that it calls.
impl Drop for Shared {
    fn drop(&mut self) {
        unsafe { sys::tn_jit_release(self.raw.get()) }
    }
}

impl Drop for Pin {
    fn drop(&mut self) {
        unsafe { sys::tn_pin_release(self.raw.get()) }
    }
}

/// For a collector: visits each managed pointer that generated code holds on this thread's stack,
/// and gives their number. After a panic of `visit` the rest are left, and the result is an error.
///
/// # Safety
/// The program goes on with whatever is left in each root.
pub unsafe fn visit_roots<V: FnMut(&mut *mut c_void)>(visit: V) -> Result<usize> {
    unsafe extern "C" fn forward<V: FnMut(&mut *mut c_void)>(
        root: *mut *mut c_void,
        data: *mut c_void,
    ) {
        let (visit, failure) = unsafe { &mut *data.cast::<(V, Option<Error>)>() };
        if failure.is_none() {
            *failure = contain(|| visit(unsafe { &mut *root })).err().map(panicked);
        }
    }
    let mut state = (visit, None::<Error>);
    let count = unsafe { sys::tn_visit_roots(Some(forward::<V>), (&raw mut state).cast()) };
    state.1.map_or(Ok(count), Err)
}
