//! A built library, whose functions are looked up by their Rust types.

use super::values::take_bytes;
use crate::error::with_problem;
use crate::ffi::{Argument, Raw, outcome, path};
use crate::{Compiled, Constant, Descriptor, Error, ErrorKind, Module, Result, Shape, Signature};
use crate::{Table, Typed, Variable, derived, sys};
use std::fmt;
use std::mem::offset_of;
use std::path::Path;
use std::sync::Arc;

/// A shared library that has a table. A clone is the same one, and its functions keep it open.
#[derive(Clone)]
pub struct Library(Arc<Shared>);

struct Shared(Raw<sys::tn_library>);

type Opener =
    unsafe extern "C" fn(*const std::ffi::c_char, *mut sys::tn_problem) -> *mut sys::tn_library;

impl Library {
    /// Loads the library that is at that path now.
    ///
    /// # Safety
    /// Its initialisers run, and its finalisers when it is closed. Its table is trusted.
    pub unsafe fn open(file: impl AsRef<Path>) -> Result<Library> {
        Library::by(sys::tn_library_open, file.as_ref())
    }

    /// Reads the table from an ELF, Mach-O, PE or WebAssembly file for any target, and runs none of its
    /// code. Looking a function up is then an error.
    pub fn read(file: impl AsRef<Path>) -> Result<Library> {
        Library::by(sys::tn_library_read, file.as_ref())
    }

    fn by(opener: Opener, file: &Path) -> Result<Library> {
        let file = path(file)?;
        let raw = with_problem(|problem| unsafe { opener(file.raw(), problem) })?;
        Ok(Library(Arc::new(Shared(outcome(raw)?))))
    }

    pub fn table(&self) -> Table<'_> {
        unsafe { Table::from_raw(sys::tn_library_table(self.0.0.get())) }
    }

    /// If the signature differs, the error names the first parameter or field that does.
    pub fn function<F: Signature>(&self, name: &str) -> Result<Compiled<F>> {
        Ok(unsafe { self.function_of(name, Descriptor::of_signature::<F>())?.cast() })
    }

    pub fn function_of(&self, name: &str, signature: Descriptor) -> Result<Compiled> {
        Ok(Compiled::new(self.table().function(name, signature)?, self.0.clone()))
    }

    /// A variable of the table, exported or not.
    pub fn global<T: Typed>(&self, name: &str) -> Result<Variable<T>> {
        Ok(Variable::new(self.table().variable(name, Descriptor::of::<T>())?, self.0.clone()))
    }

    /// One that [`Module::add_entry_point`] has made before the table.
    pub fn entry_point(&self, name: &str) -> Result<EntryPoint> {
        self.function(name).map(EntryPoint)
    }
}

impl fmt::Debug for Library {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_tuple("Library").field(&self.0.0.get()).finish()
    }
}

impl Drop for Shared {
    fn drop(&mut self) {
        unsafe { sys::tn_library_close(self.0.get()) }
    }
}

/// One function through which a host calls the others by name, in Borsh.
#[derive(Debug, Clone)]
pub struct EntryPoint(Compiled<fn(*const u8, usize) -> sys::tn_entry_result>);

unsafe impl Typed for sys::tn_entry_result {
    fn shape() -> Shape {
        let fields = [
            ("status", offset_of!(Self, status), Shape::of::<u32>()),
            ("bytes", offset_of!(Self, bytes), Shape::of::<*mut u8>()),
            ("length", offset_of!(Self, length), Shape::of::<usize>()),
        ];
        derived::structure::<Self>(0, false, &fields)
    }

    fn to_constant(&self, m: &Module) -> Result<Constant> {
        let fields =
            [m.constant(&self.status)?, m.constant(&self.bytes)?, m.constant(&self.length)?];
        m.const_aggregate(m.context().type_of::<Self>()?, &fields)
    }
}

impl EntryPoint {
    /// Calls a function with its encoded arguments, and gives its encoded result.
    ///
    /// # Safety
    /// See [`Compiled`].
    pub unsafe fn call(&self, function: &str, arguments: &[u8]) -> Result<Vec<u8>> {
        let input =
            [&(function.len() as u64).to_le_bytes(), function.as_bytes(), arguments].concat();
        let result = unsafe { self.0.call(input.as_ptr(), input.len()) }?;
        let bytes = unsafe { take_bytes(result.bytes, result.length) };
        let kind = ErrorKind::of_status(result.status);
        match result.status {
            sys::TN_STATUS_OK => Ok(bytes),
            sys::TN_STATUS_PANIC => Err(Error::of(kind, String::from_utf8_lossy(&bytes))),
            _ => Err(Error::of(kind, format!("the entry point refused '{function}': {kind:?}"))),
        }
    }
}
