//! Modules as bytes: saving, loading and joining them, and importing LLVM IR.

use crate::ffi::{Argument, optional_path, optional_string};
use crate::{Context, ContextOptions, Module, Result, sys};
use std::ffi::c_void;

#[derive(Debug, Clone, Default)]
pub struct ImportOptions {
    /// Of the input, for messages.
    pub name: Option<String>,
    pub omit_lines: bool,
    pub omit_promises: bool,
    /// Makes alias classes of the type-based alias metadata.
    pub alias_classes: bool,
}

fn start(bytes: &[u8]) -> *const c_void {
    bytes.as_ptr().cast()
}

impl ContextOptions {
    /// Those of the context that saved a module, if the bytes begin as a saved module does.
    pub fn of_saved(bytes: &[u8]) -> Option<ContextOptions> {
        let size = size_of::<sys::tn_context_options>();
        let mut raw = sys::tn_context_options { size, ..Default::default() };
        // SAFETY: the texts are in `bytes`.
        unsafe {
            sys::tn_saved_options(start(bytes), bytes.len(), &mut raw).then(|| ContextOptions {
                target: optional_string(raw.target),
                cpu: optional_string(raw.cpu),
                features: optional_string(raw.features),
            })
        }
    }
}

/// # Saved modules
impl Module {
    /// In a form that every later release loads.
    pub fn save(&self) -> Result<Vec<u8>> {
        let mut outputs =
            self.receive(|m, receiver, data| unsafe { sys::tn_module_save(m, receiver, data) })?;
        Ok(outputs.pop().unwrap_or_default())
    }

    /// Bytes that are truncated, altered or anything but a saved module are an error.
    pub fn load(cx: &Context, bytes: &[u8]) -> Result<Module> {
        call!(cx, tn_module_load(start(bytes), bytes.len())).map(|raw| Module::adopt(cx, raw))
    }

    /// Copies all of `other`, which may be of any context with the same target, and joins their
    /// names as a linker would.
    pub fn join(&self, other: &Module) -> Result<()> {
        // Two threads that join in opposite directions take the locks in one order.
        let mut contexts = [self.context(), other.context()];
        contexts.sort_by_key(|cx| cx.as_raw());
        let _turns = contexts.map(Context::lock);
        let is_itself = self.as_raw() == other.as_raw(); // which the library refuses
        let _claim = (!is_itself).then(|| other.0.busy.claim("module")).transpose()?;
        let joined = call!(self.whole(), tn_module_join(other.as_raw()));
        other.context().take_error().and(joined)
    }

    /// Reads LLVM's bitcode or text. After a failure the module has a part of it, and should go.
    pub fn import_llvm(&self, bytes: &[u8], options: &ImportOptions) -> Result<()> {
        let name = optional_path(options.name.as_ref())?;
        let options = sys::tn_import_options {
            size: size_of::<sys::tn_import_options>(),
            name: name.raw(),
            omit_lines: options.omit_lines,
            omit_promises: options.omit_promises,
            alias_classes: options.alias_classes,
        };
        call!(self.whole(), tn_import_llvm(start(bytes), bytes.len(), &raw const options))
    }
}

/// # LLVM IR
impl Context {
    /// The triple that LLVM's bitcode or text names, which is empty if it names none.
    pub fn llvm_triple(&self, bytes: &[u8]) -> Result<String> {
        call!(self, tn_llvm_triple(start(bytes), bytes.len()))
    }
}
