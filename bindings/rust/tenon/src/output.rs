//! Compiling a module to a file or to memory, and what that cost.

use crate::ffi::{Argument, Outcome, Texts, collect, optional_path, path};
use crate::lock::locked;
use crate::{Backend, Context, Counter, Format, Module, Optimization, Phase, Result, sys};
use std::ffi::{OsStr, c_char, c_void};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::mpsc::Sender;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Progress {
    pub units_done: u32,
    pub unit_count: u32,
}

#[derive(Debug, Clone, Default)]
pub struct CompileOptions {
    pub optimization: Optimization,
    pub backend: Backend,
    pub debug_info: bool,
    /// Zero is one a core. The output does not depend on it.
    pub threads: u32,
    /// Hears as LLVM finishes units. It is a channel because nothing may call Tenon at that moment.
    pub progress: Option<Sender<Progress>>,
    /// Where debug information says that relative source paths start.
    pub debug_folder: Option<PathBuf>,
    pub separate_sections: bool,
    pub keep_frame_pointers: bool,
    /// Names of the optimiser's passes between commas, or "all".
    pub skipped_passes: Option<String>,
    pub shown_passes: Option<String>,
}

impl From<Optimization> for CompileOptions {
    fn from(optimization: Optimization) -> CompileOptions {
        CompileOptions { optimization, ..Default::default() }
    }
}

/// Options as the library takes them, with all that they point to.
pub(crate) struct KeptOptions {
    raw: sys::tn_compile_options,
    _texts: Texts,
    _progress: Option<Arc<Sender<Progress>>>,
}

// SAFETY: its pointers are to its own fields' memory, which nothing changes.
unsafe impl Send for KeptOptions {}
unsafe impl Sync for KeptOptions {}
impl std::panic::UnwindSafe for KeptOptions {}
impl std::panic::RefUnwindSafe for KeptOptions {}

impl Argument for KeptOptions {
    type Raw = *const sys::tn_compile_options;
    fn raw(&self) -> Self::Raw {
        &self.raw
    }
}

unsafe extern "C" fn report(data: *mut c_void, units_done: u32, unit_count: u32) {
    let sender = unsafe { &*data.cast::<Sender<Progress>>() };
    _ = sender.send(Progress { units_done, unit_count }); // nobody need listen
}

impl CompileOptions {
    pub(crate) fn kept(&self) -> Result<KeptOptions> {
        let mut texts = Texts::default();
        let progress = self.progress.clone().map(Arc::new);
        let raw = sys::tn_compile_options {
            size: size_of::<sys::tn_compile_options>(),
            optimization: self.optimization.raw(),
            backend: self.backend.raw(),
            debug_info: self.debug_info,
            threads: self.threads,
            progress: progress.is_some().then_some(report),
            progress_data: progress
                .as_ref()
                .map_or(std::ptr::null(), Arc::as_ptr)
                .cast_mut()
                .cast(),
            debug_folder: texts.keep(optional_path(self.debug_folder.as_ref())?),
            separate_sections: self.separate_sections,
            keep_frame_pointers: self.keep_frame_pointers,
            skipped_passes: texts.keep(optional_path(self.skipped_passes.as_ref())?),
            shown_passes: texts.keep(optional_path(self.shown_passes.as_ref())?),
        };
        Ok(KeptOptions { raw, _texts: texts, _progress: progress })
    }
}

#[derive(Debug, Clone, Default)]
pub struct LinkOptions {
    /// C sources, objects, archives and shared libraries.
    pub inputs: Vec<PathBuf>,
    pub libraries: Vec<String>,
    pub library_folders: Vec<PathBuf>,
    pub link_statically: bool,
    /// The C compiler that links: one program, by name or path.
    pub driver: Option<PathBuf>,
    /// Further words for the driver.
    pub arguments: Vec<String>,
}

struct KeptLink {
    raw: sys::tn_link_options,
    _texts: Texts,
    _lists: [Vec<*const c_char>; 4],
}

impl Argument for KeptLink {
    type Raw = *const sys::tn_link_options;
    fn raw(&self) -> Self::Raw {
        &self.raw
    }
}

fn keep_all(texts: &mut Texts, all: &[impl AsRef<OsStr>]) -> Result<Vec<*const c_char>> {
    all.iter().map(|each| Ok(texts.keep(path(each)?))).collect()
}

impl LinkOptions {
    fn kept(&self) -> Result<KeptLink> {
        let mut texts = Texts::default();
        let inputs = keep_all(&mut texts, &self.inputs)?;
        let libraries = keep_all(&mut texts, &self.libraries)?;
        let folders = keep_all(&mut texts, &self.library_folders)?;
        let arguments = keep_all(&mut texts, &self.arguments)?;
        let raw = sys::tn_link_options {
            size: size_of::<sys::tn_link_options>(),
            inputs: inputs.as_ptr(),
            input_count: inputs.len(),
            libraries: libraries.as_ptr(),
            library_count: libraries.len(),
            library_folders: folders.as_ptr(),
            library_folder_count: folders.len(),
            link_statically: self.link_statically,
            driver: texts.keep(optional_path(self.driver.as_ref())?),
            arguments: arguments.as_ptr(),
            argument_count: arguments.len(),
        };
        Ok(KeptLink { raw, _texts: texts, _lists: [inputs, libraries, folders, arguments] })
    }
}

/// In seconds; `start` and `end` are readings of [`clock`], and `duration` is the sum over threads.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Timing {
    pub start: f64,
    pub end: f64,
    pub duration: f64,
}

impl Outcome<sys::tn_timing> for Timing {
    fn from_raw(sys::tn_timing { start, end, duration }: sys::tn_timing) -> Option<Timing> {
        Some(Timing { start, end, duration })
    }
}

/// A steady clock, in seconds from an arbitrary moment.
pub fn clock() -> f64 {
    unsafe { sys::tn_clock() }
}

/// # Output
impl Context {
    /// The back end that makes machine code under these options.
    pub fn chosen_backend(&self, options: &CompileOptions) -> Result<Backend> {
        call!(self, tn_chosen_backend(options.kept()?))
    }
}

/// # Output
impl Module {
    /// Writes a file, and does not consume the module. On failure the file is left as it was.
    pub fn emit(
        &self,
        format: Format,
        file: impl AsRef<Path>,
        options: &CompileOptions,
    ) -> Result<()> {
        self.emit_with(format, file, options, &LinkOptions::default())
    }

    pub fn emit_with(
        &self,
        format: Format,
        file: impl AsRef<Path>,
        options: &CompileOptions,
        link: &LinkOptions,
    ) -> Result<()> {
        call!(self.whole(), tn_emit(format, path(file.as_ref())?, options.kept()?, link.kept()?))
    }

    /// Also writes `bytes`, such as a depfile's. Neither file is replaced until both are ready.
    pub fn emit_with_companion(
        &self,
        format: Format,
        file: impl AsRef<Path>,
        options: &CompileOptions,
        link: &LinkOptions,
        companion: impl AsRef<Path>,
        bytes: &[u8],
    ) -> Result<()> {
        let (file, companion) = (path(file.as_ref())?, path(companion.as_ref())?);
        let (options, link, start) =
            (options.kept()?, link.kept()?, bytes.as_ptr().cast::<c_char>());
        call!(
            self.whole(),
            tn_emit_with_companion(format, file, options, link, companion, start, bytes.len())
        )
    }

    /// For the formats that need no linker.
    pub fn emit_to_memory(&self, format: Format, options: &CompileOptions) -> Result<Vec<u8>> {
        let options = options.kept()?;
        let mut outputs = self.receive(|m, receiver, data| unsafe {
            sys::tn_emit_to_memory(m, format.raw(), options.raw(), receiver, data)
        })?;
        Ok(outputs.pop().unwrap_or_default())
    }

    /// For a depfile: the headers that the C sources among the inputs include.
    pub fn list_headers(
        &self,
        options: &CompileOptions,
        link: &LinkOptions,
    ) -> Result<Vec<PathBuf>> {
        let (options, link) = (options.kept()?, link.kept()?);
        let paths = self.receive(|m, receiver, data| unsafe {
            sys::tn_list_headers(m, options.raw(), link.raw(), receiver, data)
        })?;
        Ok(paths.into_iter().map(path_from).collect())
    }

    pub(crate) fn receive(
        &self,
        call: impl FnOnce(*mut sys::tn_module, sys::tn_receiver, *mut c_void) -> bool,
    ) -> Result<Vec<Vec<u8>>> {
        let mut outputs = Vec::<Vec<u8>>::new();
        let () = self.whole().run(|m| Ok(call(m, Some(collect), (&raw mut outputs).cast())))?;
        Ok(outputs)
    }

    /// Lets other threads compile each function as it ends, for a later call with the same options.
    pub fn compile_ahead(&self, options: &CompileOptions) -> Result<()> {
        let options = self.lend(options)?;
        call!(self, tn_compile_ahead(&raw const options))
    }

    /// The same, with a promise that the module will only become machine code, with these options.
    pub fn compile_once(&self, options: &CompileOptions) -> Result<()> {
        let options = self.lend(options)?;
        call!(self, tn_compile_once(&raw const options))
    }

    /// What they point to lasts as long as the module, and so as its workers.
    fn lend(&self, options: &CompileOptions) -> Result<sys::tn_compile_options> {
        let kept = options.kept()?;
        let raw = kept.raw;
        locked(&self.0.options).push(kept);
        Ok(raw)
    }

    /// Covers every compilation of the module so far.
    pub fn timing(&self, phase: Phase) -> Result<Timing> {
        call!(self, tn_module_timing(phase))
    }

    pub fn add_timing(&self, phase: Phase, timing: Timing) -> Result<()> {
        let Timing { start, end, duration } = timing;
        call!(self, tn_module_add_timing(phase, sys::tn_timing { start, end, duration }))
    }

    pub fn counter(&self, counter: Counter) -> Result<u64> {
        call!(self, tn_module_counter(counter))
    }
}

fn path_from(bytes: Vec<u8>) -> PathBuf {
    #[cfg(unix)]
    return <std::ffi::OsString as std::os::unix::ffi::OsStringExt>::from_vec(bytes).into();
    #[cfg(not(unix))]
    return String::from_utf8_lossy(&bytes).into_owned().into();
}
