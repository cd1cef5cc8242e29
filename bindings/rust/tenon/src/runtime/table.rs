//! A library's table of its functions, variables and types.

use crate::error::with_problem;
use crate::ffi::{Argument, Outcome, Raw, items, optional_string, outcome, string, text};
use crate::{ChangeKind, ChangeSubject, Descriptor, Result, sys};
use std::ffi::c_void;

/// What [`Module::add_table`](crate::Module::add_table) has made.
#[derive(Debug, Clone, Copy)]
pub struct Table<'a>(pub(super) &'a sys::tn_table);

// SAFETY: nothing changes a table, or what it describes.
unsafe impl Send for Table<'_> {}
unsafe impl Sync for Table<'_> {}

/// One difference between two versions of a library.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Change {
    pub kind: ChangeKind,
    pub subject: ChangeSubject,
    /// The type of a field or a variant.
    pub owner: Option<String>,
    /// Its name in each version that has it.
    pub from: Option<String>,
    pub to: Option<String>,
    /// A rename that nobody declared.
    pub is_inferred: bool,
    /// Whether a reload can do it depends on the data, or on the host.
    pub may_refuse: bool,
    /// One line for people.
    pub text: String,
}

/// # Safety
/// The runtime has given them, and they still last.
pub(super) unsafe fn copy_changes(changes: *const sys::tn_changes) -> Vec<Change> {
    let copy = |raw: &sys::tn_change| unsafe {
        Some(Change {
            kind: ChangeKind::from_raw(raw.kind)?,
            subject: ChangeSubject::from_raw(raw.subject)?,
            owner: optional_string(raw.owner),
            from: optional_string(raw.from),
            to: optional_string(raw.to),
            is_inferred: raw.is_inferred,
            may_refuse: raw.may_refuse,
            text: string(raw.text),
        })
    };
    unsafe { items((*changes).items, (*changes).count) }.iter().filter_map(copy).collect()
}

impl<'a> Table<'a> {
    /// # Safety
    /// It is a table of the current version that lasts for `'a`, such as one that is linked in.
    pub unsafe fn from_raw(raw: *const sys::tn_table) -> Self {
        Table(unsafe { &*raw })
    }

    pub fn as_raw(self) -> &'a sys::tn_table {
        self.0
    }

    pub fn version(self) -> u32 {
        self.0.version
    }

    pub fn target(self) -> String {
        unsafe { string(self.0.target) }
    }

    /// Each with its signature, by name.
    pub fn functions(self) -> impl Iterator<Item = (String, Descriptor<'a>)> {
        let all = unsafe { items(self.0.functions.ptr, self.0.functions.len) };
        all.iter().filter_map(|raw| unsafe {
            Some((string(raw.name), Descriptor::optional(raw.signature)?))
        })
    }

    /// Each with its type, by name.
    pub fn variables(self) -> impl Iterator<Item = (String, Descriptor<'a>)> {
        let all = unsafe { items(self.0.variables.ptr, self.0.variables.len) };
        all.iter()
            .filter_map(|raw| unsafe { Some((string(raw.name), Descriptor::optional(raw.type_)?)) })
    }

    /// The named types that the table reaches.
    pub fn types(self) -> impl Iterator<Item = Descriptor<'a>> {
        let all = unsafe { items(self.0.types.ptr, self.0.types.len) };
        all.iter().filter_map(|&raw| unsafe { Descriptor::optional(raw) })
    }

    pub fn lookup_type(self, name: &str) -> Option<Descriptor<'a>> {
        unsafe { Descriptor::optional(sys::tn_lookup_type(self.0, text(name).ok()?.raw())) }
    }

    /// What a reload from this table to `next` would find.
    pub fn compare(self, next: Table) -> Result<Vec<Change>> {
        let raw: Raw<_> = outcome(with_problem(|problem| unsafe {
            sys::tn_compare_tables(self.0, next.0, problem)
        })?)?;
        let changes = unsafe { copy_changes(raw.get()) };
        unsafe { sys::tn_changes_release(raw.get()) };
        Ok(changes)
    }

    pub(super) fn function(self, name: &str, signature: Descriptor) -> Result<Raw<c_void>> {
        let name = text(name)?;
        outcome(with_problem(|problem| unsafe {
            sys::tn_lookup(self.0, name.raw(), signature.0, problem)
        })?)
    }

    /// Of a thread-local, this runs the library's code that finds it.
    pub(super) fn variable(self, name: &str, ty: Descriptor) -> Result<Raw<c_void>> {
        let name = text(name)?;
        outcome(with_problem(|problem| unsafe {
            sys::tn_lookup_variable(self.0, name.raw(), ty.0, problem)
        })?)
    }
}
