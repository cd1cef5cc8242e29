//! Replacing a library's code while the program runs. `docs/reloading.md` is the guide.

use super::table::copy_changes;
use crate::callback::{contain, panicked};
use crate::error::with_problem;
use crate::ffi::{Argument, Raw, outcome, path, text};
use crate::lock::{Lock, locked};
use crate::{Change, Compiled, Descriptor, Error, Jit, Module, Name, Result, Signature, Table};
use crate::{Typed, sys};
use std::ffi::c_void;
use std::fmt;
use std::path::Path;
use std::sync::{Arc, Mutex};

/// A library whose code can change while its data stays. Its functions and objects keep it open.
///
/// What lasts only until the next reload, such as its table, borrows it.
pub struct Reloadable(pub(super) Arc<Shared>);

pub(super) struct Shared {
    pub raw: Raw<sys::tn_reloadable>,
    pub lock: Lock,
    converters: Mutex<Vec<Arc<Converter>>>,
    _jit: Option<Jit>,
}

/// A value that cannot be carried over. Neither address need be aligned.
#[derive(Debug)]
pub struct UnfitValue<'a> {
    /// For a new field that has no first value there is none, and `from` is null.
    pub from_type: Option<Descriptor<'a>>,
    pub from: *const c_void,
    pub to_type: Descriptor<'a>,
    /// It holds the parts that could be carried.
    pub to: *mut c_void,
    /// Of the new version.
    pub table: Table<'a>,
}

type Conversion = dyn FnMut(&UnfitValue) -> bool + Send;

struct Converter {
    convert: Mutex<Box<Conversion>>,
    failure: Mutex<Option<Error>>,
}

unsafe extern "C" fn convert(data: *mut c_void, raw: *const sys::tn_unfit_value) -> bool {
    let (converter, raw) = unsafe { (&*data.cast::<Converter>(), &*raw) };
    let value = UnfitValue {
        from_type: unsafe { Descriptor::optional(raw.from_type) },
        from: raw.from,
        to_type: unsafe { Descriptor::from_raw(raw.to_type) },
        to: raw.to,
        table: unsafe { Table::from_raw(raw.table) },
    };
    contain(|| locked(&converter.convert)(&value)).unwrap_or_else(|message| {
        *locked(&converter.failure) = Some(panicked(message));
        false
    })
}

impl Jit {
    /// Makes a reloadable library of a module, which gets a table unless it has one. Its exports
    /// are not among the JIT's names.
    ///
    /// # Safety
    /// As [`Reloadable::open`].
    pub unsafe fn add_reloadable(&self, m: &Module) -> Result<Reloadable> {
        let add = |m, problem| unsafe { sys::tn_jit_add_reloadable(self.as_raw(), m, problem) };
        Reloadable::adopt(with_module(m, add)?, Some(self.clone()))
    }
}

/// The context's error, where there is one, says more than the problem. The table comes first,
/// since making it may ask the module for witnesses.
fn with_module<R>(
    m: &Module,
    call: impl FnOnce(*mut sys::tn_module, *mut sys::tn_problem) -> R,
) -> Result<R> {
    if m.find_global(&sys::TN_TABLE_SYMBOL.to_string_lossy())?.is_none() {
        m.add_table()?;
    }
    let mut result = Err(Error::earlier());
    let () = m.whole().run(|m| {
        result = with_problem(|problem| call(m, problem));
        Ok(())
    })?;
    result
}

impl Reloadable {
    /// # Safety
    /// The library's initialisers, finalisers and witnesses run, and its table is trusted.
    pub unsafe fn open(file: impl AsRef<Path>) -> Result<Reloadable> {
        let file = path(file.as_ref())?;
        Reloadable::adopt(
            with_problem(|problem| unsafe { sys::tn_reloadable_open(file.raw(), problem) })?,
            None,
        )
    }

    fn adopt(raw: *mut sys::tn_reloadable, jit: Option<Jit>) -> Result<Reloadable> {
        let (raw, lock) = (outcome(raw)?, Lock::default());
        Ok(Reloadable(Arc::new(Shared { raw, lock, converters: Mutex::default(), _jit: jit })))
    }

    pub(super) fn run<R>(
        &self,
        call: impl FnOnce(*mut sys::tn_reloadable, *mut sys::tn_problem) -> R,
    ) -> Result<R> {
        let _turn = self.0.lock.take();
        with_problem(|problem| call(self.0.raw.get(), problem))
    }

    /// Switches to what the file holds now, and tells whether that is another version. After an
    /// error nothing has changed, unless it is an [`ErrorKind::Panic`](crate::ErrorKind::Panic) of a witness.
    ///
    /// # Safety
    /// As [`open`](Self::open). No thread is in the library's code, and none uses its data meanwhile.
    pub unsafe fn reload(&mut self) -> Result<bool> {
        let outcome = self.run(|library, problem| unsafe { sys::tn_reload(library, problem) });
        self.blame_converters(outcome).map(|outcome| outcome == sys::TN_RELOAD_DONE)
    }

    /// The same for a library of [`Jit::add_reloadable`]. The module may be of any context.
    ///
    /// # Safety
    /// As [`reload`](Self::reload).
    pub unsafe fn reload_module(&mut self, m: &Module) -> Result<()> {
        let _turn = self.0.lock.take();
        let library = self.0.raw.get();
        self.blame_converters(with_module(m, |m, problem| {
            _ = unsafe { sys::tn_jit_reload(library, m, problem) }
        }))
    }

    /// A converter that has panicked has declined, and is the cause if the reload was then refused.
    fn blame_converters<T>(&self, outcome: Result<T>) -> Result<T> {
        let converters = locked(&self.0.converters);
        let failures: Vec<_> =
            converters.iter().filter_map(|each| locked(&each.failure).take()).collect();
        outcome.map_err(|refusal| failures.into_iter().next().unwrap_or(refusal))
    }

    pub fn table(&self) -> Table<'_> {
        unsafe { Table::from_raw(sys::tn_reloadable_table(self.0.raw.get())) }
    }

    /// It always reaches the newest code, and a version that lacks it or differs is refused. A
    /// pointer to `c_void` matches one to anything.
    pub fn function<F: Signature>(&self, name: &str) -> Result<Compiled<F>> {
        Ok(unsafe { self.look_up(name, Descriptor::of_signature::<F>())?.cast() })
    }

    /// The dynamic form, with the signature that the function has now.
    pub fn function_of(&self, name: &str) -> Result<Compiled> {
        let own = self.table().functions().find(|(each, _)| each == name);
        self.look_up(
            name,
            own.map_or(Descriptor::of_signature::<fn()>(), |(_, signature)| signature),
        )
    }

    fn look_up(&self, name: &str, signature: Descriptor) -> Result<Compiled> {
        let name = text(name)?;
        let address = self.run(|library, problem| unsafe {
            sys::tn_reloadable_lookup(library, name.raw(), signature.0, problem)
        })?;
        Ok(Compiled::new(outcome(address)?, self.0.clone()))
    }

    /// The address of a variable, until the next reload.
    pub fn global<T: Typed>(&self, name: &str) -> Result<*mut T> {
        Ok(self.table().variable(name, Descriptor::of::<T>())?.get().cast())
    }

    /// The field or variant `from` of the type `owner` is now `to`. Without an owner it is a
    /// variable, a constant, a function or a type. Without `to` it is gone.
    pub fn rename(&mut self, owner: impl Name, from: &str, to: impl Name) -> Result<()> {
        let (owner, from, to) = (text(owner)?, text(from)?, text(to)?);
        self.run(|library, problem| {
            _ = unsafe {
                sys::tn_reloadable_rename(library, owner.raw(), from.raw(), to.raw(), problem)
            }
        })
    }

    /// `name` is a variable's, a type's, or a field's as in "Player.hp". The converter completes
    /// `to`, or declines by returning false. It may be asked twice, so it should change nothing else.
    pub fn convert(
        &mut self,
        name: &str,
        converter: impl FnMut(&UnfitValue) -> bool + Send + 'static,
    ) -> Result<()> {
        let name = text(name)?;
        let converter = Arc::new(Converter {
            convert: Mutex::new(Box::new(converter)),
            failure: Mutex::default(),
        });
        let data = Arc::as_ptr(&converter).cast_mut().cast();
        locked(&self.0.converters).push(converter);
        self.run(|library, problem| {
            _ = unsafe {
                sys::tn_reloadable_convert(library, name.raw(), Some(convert), data, problem)
            }
        })
    }

    /// Those of the latest reload that was done.
    pub fn changes(&self) -> Vec<Change> {
        unsafe { copy_changes(sys::tn_reloadable_changes(self.0.raw.get())) }
    }
}

impl fmt::Debug for Reloadable {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_tuple("Reloadable").field(&self.0.raw.get()).finish()
    }
}

impl Drop for Shared {
    fn drop(&mut self) {
        unsafe { sys::tn_reloadable_close(self.raw.get()) }
    }
}
