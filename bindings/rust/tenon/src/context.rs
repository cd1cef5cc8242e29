//! A context's life, its target, its source files, and how its errors are taken.

use crate::callback::Callbacks;
use crate::ffi::{Argument, Outcome, Raw, optional_path, outcome, path, string};
use crate::lock::{Lock, Turn, locked};
use crate::{Error, ErrorKind, File, Result, Type, sys};
use std::any::TypeId;
use std::collections::BTreeMap;
use std::fmt;
use std::path::Path;
use std::sync::{Arc, Mutex, OnceLock};

/// Holds a target, and the types made for it. A clone is the same context, and whatever needs it
/// keeps it alive.
///
/// Threads that share one take turns, a call at a time. To compile in parallel, give each its own.
#[derive(Clone)]
pub struct Context(pub(crate) Arc<Shared>);

pub(crate) struct Shared {
    raw: Raw<sys::tn_context>,
    lock: Lock,
    pub(crate) callbacks: Mutex<Vec<Arc<Callbacks>>>,
    /// Why a callback has just failed, of which the library knows only that it did.
    pub(crate) cause: Mutex<Option<Error>>,
    pub(crate) rust_types: Mutex<BTreeMap<TypeId, Type>>,
}

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct ContextOptions {
    /// A triple in any usual spelling. The default is the host.
    pub target: Option<String>,
    /// Such as "znver3" or "native". The default is the target's baseline.
    pub cpu: Option<String>,
    /// Such as "+avx2,-fma".
    pub features: Option<String>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Target {
    pub triple: String,
    pub architecture: String,
    pub system: String,
    pub environment: String,
    pub pointer_size: u32,
    pub big_endian: bool,
}

/// The library's version, such as "0.1.0".
pub fn version() -> String {
    unsafe { string(sys::tn_version()) }
}

impl Outcome<*const sys::tn_target> for Target {
    fn from_raw(raw: *const sys::tn_target) -> Option<Target> {
        // SAFETY: targets are static.
        unsafe {
            raw.as_ref().map(|raw| Target {
                triple: string(raw.triple),
                architecture: string(raw.architecture),
                system: string(raw.system),
                environment: string(raw.environment),
                pointer_size: raw.pointer_size,
                big_endian: raw.big_endian,
            })
        }
    }
}

impl Target {
    /// Every target that Tenon knows.
    pub fn all() -> impl Iterator<Item = Target> {
        (0..).map_while(|index| Target::from_raw(unsafe { sys::tn_target_at(index) }))
    }
}

impl Context {
    /// A context for the host. It panics only if memory has run out.
    pub fn new() -> Context {
        Context::with(&ContextOptions::default()).expect("a context for the host")
    }

    /// The error of an unknown triple lists the known ones.
    pub fn for_target(triple: &str) -> Result<Context> {
        Context::with(&ContextOptions { target: Some(triple.into()), ..Default::default() })
    }

    pub fn with(options: &ContextOptions) -> Result<Context> {
        let target = optional_path(options.target.as_ref())?;
        let cpu = optional_path(options.cpu.as_ref())?;
        let features = optional_path(options.features.as_ref())?;
        let options = sys::tn_context_options {
            size: size_of::<sys::tn_context_options>(),
            target: target.raw(),
            cpu: cpu.raw(),
            features: features.raw(),
            ..Default::default()
        };
        let cx = Context(Arc::new(Shared {
            raw: Raw::from_raw(unsafe { sys::tn_context_new(&options) })
                .ok_or_else(|| Error::of(ErrorKind::Memory, "tn_context_new: out of memory"))?,
            lock: Lock::default(),
            callbacks: Mutex::default(),
            cause: Mutex::default(),
            rust_types: Mutex::default(),
        }));
        cx.take_error()?;
        Ok(cx)
    }

    pub fn target(&self) -> Target {
        call!(self, tn_context_target()).expect("every context has a target")
    }

    pub(crate) fn is_for_host(&self) -> bool {
        static HOST: OnceLock<Target> = OnceLock::new();
        self.target() == *HOST.get_or_init(|| Context::new().target())
    }

    /// Names a file for use in locations. The same path gives the same file.
    pub fn source_file(&self, name: impl AsRef<Path>) -> Result<File> {
        call!(self, tn_source_file(path(name.as_ref())?)).map(File)
    }

    pub fn source_path(&self, file: File) -> Option<String> {
        call!(self, tn_source_path(file.0)).ok()
    }

    /// For calls through [`sys`], which must leave no error behind and take no turns with others.
    #[inline]
    pub fn as_raw(&self) -> *mut sys::tn_context {
        self.0.raw.get()
    }

    #[inline]
    pub(crate) fn lock(&self) -> Turn<'_> {
        self.0.lock.take()
    }

    /// Each call ends with this, under the lock, so none begins with an error standing.
    #[inline]
    pub(crate) fn take_error(&self) -> Result<()> {
        match unsafe { sys::tn_context_error(self.as_raw()).as_ref() } {
            None => Ok(()),
            Some(error) => Err(self.clear(unsafe { Error::copy_of(error) })),
        }
    }

    #[cold]
    fn clear(&self, error: Error) -> Error {
        unsafe { sys::tn_clear_error(self.as_raw()) };
        let cause = locked(&self.0.cause).take();
        cause.filter(|_| error.kind() == ErrorKind::Callback).unwrap_or(error)
    }

    pub(crate) fn run<R, T: Outcome<R>>(
        &self,
        call: impl FnOnce(*mut sys::tn_context) -> Result<R>,
    ) -> Result<T> {
        let _turn = self.lock();
        let raw = call(self.as_raw())?;
        self.take_error()?;
        outcome(raw)
    }
}

impl Default for Context {
    fn default() -> Context {
        Context::new()
    }
}

impl fmt::Debug for Context {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_tuple("Context").field(&self.target().triple).finish()
    }
}

/// Loaded code may keep the library's context for longer, but no call uses it, so no callback runs.
impl Drop for Shared {
    fn drop(&mut self) {
        unsafe { sys::tn_context_release(self.raw.get()) }
    }
}
