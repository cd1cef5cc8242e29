//! Errors, of a context and of the runtime alike.

use crate::ffi::{Outcome, items, string};
use crate::{Location, Type, sys};
use std::fmt;

pub type Result<T, E = Error> = std::result::Result<T, E>;

/// The first fourteen are a context's `tn_error_code`, and the rest are the runtime's `tn_status`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    Memory,
    /// A handle is another owner's, or stale.
    Handle,
    Argument,
    Type,
    /// A write to a const place.
    Const,
    /// A type depends on itself; the notes give each link.
    Cycle,
    /// A callback has failed or panicked.
    Callback,
    Limit,
    /// A missing terminator, or a use that its definition does not dominate.
    Flow,
    /// A call at the wrong time, such as a second definition.
    State,
    Symbol,
    Target,
    Backend,
    Output,
    NoFunction,
    CutShort,
    LeftOver,
    InvalidValue,
    TooLarge,
    NoEncoding,
    Mismatch,
    BadFile,
    NoTable,
    OtherVersion,
    /// A safety check of generated code has failed, or a closure that it called has panicked.
    Panic,
    CannotMigrate,
    NoVariable,
    BadModule,
}

impl ErrorKind {
    fn of_code(code: sys::tn_error_code) -> Self {
        match code {
            sys::TN_ERROR_MEMORY => Self::Memory,
            sys::TN_ERROR_HANDLE => Self::Handle,
            sys::TN_ERROR_ARGUMENT => Self::Argument,
            sys::TN_ERROR_TYPE => Self::Type,
            sys::TN_ERROR_CONST => Self::Const,
            sys::TN_ERROR_CYCLE => Self::Cycle,
            sys::TN_ERROR_CALLBACK => Self::Callback,
            sys::TN_ERROR_LIMIT => Self::Limit,
            sys::TN_ERROR_FLOW => Self::Flow,
            sys::TN_ERROR_SYMBOL => Self::Symbol,
            sys::TN_ERROR_TARGET => Self::Target,
            sys::TN_ERROR_BACKEND => Self::Backend,
            sys::TN_ERROR_OUTPUT => Self::Output,
            _ => Self::State,
        }
    }

    pub(crate) fn of_status(status: sys::tn_status) -> Self {
        match status {
            sys::TN_STATUS_NO_FUNCTION => Self::NoFunction,
            sys::TN_STATUS_CUT_SHORT => Self::CutShort,
            sys::TN_STATUS_LEFT_OVER => Self::LeftOver,
            sys::TN_STATUS_INVALID_VALUE => Self::InvalidValue,
            sys::TN_STATUS_TOO_LARGE => Self::TooLarge,
            sys::TN_STATUS_NO_MEMORY => Self::Memory,
            sys::TN_STATUS_NO_ENCODING => Self::NoEncoding,
            sys::TN_STATUS_MISMATCH => Self::Mismatch,
            sys::TN_STATUS_BAD_FILE => Self::BadFile,
            sys::TN_STATUS_NO_TABLE => Self::NoTable,
            sys::TN_STATUS_OTHER_VERSION => Self::OtherVersion,
            sys::TN_STATUS_PANIC => Self::Panic,
            sys::TN_STATUS_CANNOT_MIGRATE => Self::CannotMigrate,
            sys::TN_STATUS_NO_VARIABLE => Self::NoVariable,
            sys::TN_STATUS_BAD_MODULE => Self::BadModule,
            _ => Self::State,
        }
    }
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Note {
    pub location: Location,
    pub text: String,
}

/// It shows as `demo.src:7:12: tn_store: cannot store u64 in a place of type u8`. Taking it has
/// cleared the context, which can go on.
#[derive(Clone, PartialEq, Eq)]
pub struct Error(Box<Parts>);

#[derive(Clone, PartialEq, Eq)]
struct Parts {
    kind: ErrorKind,
    message: String,
    text: String,
    location: Location,
    expected: Option<Type>,
    actual: Option<Type>,
    notes: Vec<Note>,
}

impl Error {
    /// For a callback to fail with.
    pub fn new(message: impl Into<String>) -> Error {
        Error::of(ErrorKind::Callback, message)
    }

    #[cold]
    pub(crate) fn of(kind: ErrorKind, message: impl Into<String>) -> Error {
        let message = message.into();
        Error(Box::new(Parts {
            kind,
            text: message.clone(),
            message,
            location: Location::default(),
            expected: None,
            actual: None,
            notes: Vec::new(),
        }))
    }

    #[cold]
    pub(crate) fn earlier() -> Error {
        Error::of(ErrorKind::State, "the call has failed because an earlier one did")
    }

    /// # Safety
    /// It is what `tn_context_error` has just given.
    pub(crate) unsafe fn copy_of(raw: &sys::tn_error) -> Error {
        let note = |note: &sys::tn_note| Note {
            location: note.location.into(),
            text: unsafe { string(note.text) },
        };
        Error(Box::new(Parts {
            kind: ErrorKind::of_code(raw.code),
            message: unsafe { string(raw.message) },
            text: unsafe { string(raw.text) },
            location: raw.location.into(),
            expected: Type::from_raw(raw.expected),
            actual: Type::from_raw(raw.actual),
            notes: unsafe { items(raw.notes, raw.note_count as usize) }.iter().map(note).collect(),
        }))
    }

    pub(crate) fn with_types(mut self, expected: Type, actual: Type) -> Error {
        (self.0.expected, self.0.actual) = (Some(expected), Some(actual));
        self
    }

    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    /// The message without its location and its call.
    pub fn text(&self) -> &str {
        &self.0.text
    }

    pub fn location(&self) -> Location {
        self.0.location
    }

    /// One of the types at odds, where there are any.
    pub fn expected(&self) -> Option<Type> {
        self.0.expected
    }

    /// The other.
    pub fn actual(&self) -> Option<Type> {
        self.0.actual
    }

    pub fn notes(&self) -> &[Note] {
        &self.0.notes
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0.message)
    }
}

impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{:?}: {self}", self.0.kind)
    }
}

impl std::error::Error for Error {}

/// Makes a call of the runtime's, which reports through a `tn_problem`.
pub(crate) fn with_problem<R>(call: impl FnOnce(*mut sys::tn_problem) -> R) -> Result<R> {
    let mut problem = sys::tn_problem::default();
    let result = call(&mut problem);
    unsafe { check_problem(&problem) }.map(|()| result)
}

/// # Safety
/// The runtime has filled it in: the status, and unless all is well a message.
#[inline]
pub(crate) unsafe fn check_problem(problem: *const sys::tn_problem) -> Result<()> {
    let status = unsafe { (*problem).status };
    if status == sys::TN_STATUS_OK {
        return Ok(());
    }
    let message = unsafe { string((&raw const (*problem).message).cast()) };
    Err(Error::of(ErrorKind::of_status(status), message))
}
