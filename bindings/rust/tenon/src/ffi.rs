//! Arguments on their way to C, and results on their way back.

use crate::{Error, ErrorKind, Result, sys};
use std::ffi::{CStr, CString, OsStr, c_char, c_void};
use std::ptr::{self, NonNull};

/// Calls `function` on a context, a module or a builder, and gives its result or its error.
///
/// The library checks every handle and number. So it is sound if each pointer among the arguments
/// is good for the call, and that is what a use of it promises.
macro_rules! call {
    ($owner:expr, $function:ident($($argument:expr),* $(,)?)) => {
        $owner.run(|owner| {
            let call = crate::sys::$function;
            #[allow(unused_unsafe)]
            Ok(unsafe { call(owner, $(crate::ffi::Argument::raw(&$argument)),*) })
        })
    };
}

/// Expands `each!` for 0 to 12 parameters. Each has a position, a name and two names for types.
macro_rules! for_each_arity {
    ($each:ident) => {
        for_each_arity!($each [] 0 a A XA 1 b B XB 2 c C XC 3 d D XD 4 e E XE 5 f F XF 6 g G XG
                                 7 h H XH 8 i I XI 9 j J XJ 10 k K XK 11 l L XL);
    };
    ($each:ident [$($done:tt)*]) => {
        $each!($($done)*);
    };
    ($each:ident [$($done:tt)*] $index:tt $name:ident $A:ident $X:ident $($rest:tt)*) => {
        $each!($($done)*);
        for_each_arity!($each [$($done)* $index $name $A $X] $($rest)*);
    };
}

/// An object of the library's.
pub(crate) struct Raw<T>(NonNull<T>);

// SAFETY: no object belongs to a thread. Its holder has a lock for the calls that need one.
unsafe impl<T> Send for Raw<T> {}
unsafe impl<T> Sync for Raw<T> {}

impl<T> Copy for Raw<T> {}

impl<T> Clone for Raw<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Argument for Raw<T> {
    type Raw = *mut T;
    fn raw(&self) -> *mut T {
        self.get()
    }
}

impl<T> Raw<T> {
    pub(crate) fn get(&self) -> *mut T {
        self.0.as_ptr()
    }
}

// ---- Arguments ----

pub(crate) trait Argument {
    type Raw;
    fn raw(&self) -> Self::Raw;
}

macro_rules! as_they_are {
    ($($plain:ty),*) => {$(
        impl Argument for $plain {
            type Raw = Self;
            fn raw(&self) -> Self {
                *self
            }
        }
        impl Outcome<$plain> for $plain {
            fn from_raw(raw: Self) -> Option<Self> {
                Some(raw)
            }
        }
    )*};
}
as_they_are!(bool, i32, u32, i64, u64, usize, f64, sys::tn_timing);

impl Argument for i128 {
    type Raw = sys::tn_wide;
    fn raw(&self) -> sys::tn_wide {
        sys::tn_wide { low: *self as u64, high: (*self >> 64) as u64 }
    }
}

impl<T> Argument for *const T {
    type Raw = Self;
    fn raw(&self) -> Self {
        *self
    }
}

impl<T> Argument for *mut T {
    type Raw = Self;
    fn raw(&self) -> Self {
        *self
    }
}

/// Handles are laid out as C's are.
pub(crate) fn list<T: Argument>(items: &[T]) -> *const T::Raw {
    const { assert!(size_of::<T>() == size_of::<T::Raw>()) };
    items.as_ptr().cast()
}

// ---- Text ----

/// A name where Tenon can do without one: a string, or `None`.
pub trait Name {
    #[doc(hidden)]
    fn optional(&self) -> Option<&str>;
}

impl Name for str {
    fn optional(&self) -> Option<&str> {
        Some(self)
    }
}

impl Name for String {
    fn optional(&self) -> Option<&str> {
        Some(self)
    }
}

impl Name for Option<&str> {
    fn optional(&self) -> Option<&str> {
        *self
    }
}

impl<T: Name + ?Sized> Name for &T {
    fn optional(&self) -> Option<&str> {
        (**self).optional()
    }
}

/// A C string or null. Its bytes stay where they are when it moves.
pub(crate) struct Text(Option<Vec<u8>>);

impl Argument for Text {
    type Raw = *const c_char;
    fn raw(&self) -> *const c_char {
        self.0.as_ref().map_or(ptr::null(), |bytes| bytes.as_ptr().cast())
    }
}

pub(crate) fn text(name: impl Name) -> Result<Text> {
    optional_path(name.optional())
}

pub(crate) fn path(path: impl AsRef<OsStr>) -> Result<Text> {
    let path = path.as_ref();
    let bytes = CString::new(path.as_encoded_bytes())
        .map_err(|_| Error::of(ErrorKind::Argument, format!("{path:?} has a NUL in it")))?;
    Ok(Text(Some(bytes.into_bytes_with_nul())))
}

pub(crate) fn optional_path(given: Option<impl AsRef<OsStr>>) -> Result<Text> {
    given.map_or(Ok(Text(None)), path)
}

/// Keeps the strings that a struct of C's points to.
#[derive(Default)]
pub(crate) struct Texts(Vec<Text>);

impl Texts {
    pub(crate) fn keep(&mut self, text: Text) -> *const c_char {
        let raw = text.raw();
        self.0.push(text);
        raw
    }
}

/// # Safety
/// `raw` is null or a C string.
pub(crate) unsafe fn optional_string(raw: *const c_char) -> Option<String> {
    (!raw.is_null()).then(|| unsafe { CStr::from_ptr(raw) }.to_string_lossy().into_owned())
}

/// # Safety
/// As [`optional_string`].
pub(crate) unsafe fn string(raw: *const c_char) -> String {
    unsafe { optional_string(raw) }.unwrap_or_default()
}

/// # Safety
/// Unless there are none, the items last for `'a`.
pub(crate) unsafe fn items<'a, T>(first: *const T, count: usize) -> &'a [T] {
    if count == 0 { &[] } else { unsafe { std::slice::from_raw_parts(first, count) } }
}

/// A `tn_receiver` whose data is a `Vec<Vec<u8>>`.
pub(crate) unsafe extern "C" fn collect(data: *mut c_void, bytes: *const c_char, size: usize) {
    unsafe { (*data.cast::<Vec<Vec<u8>>>()).push(items(bytes.cast(), size).to_vec()) }
}

// ---- Results ----

/// What a call's result becomes once the call is known to have recorded no error.
pub(crate) trait Outcome<Raw>: Sized {
    fn from_raw(raw: Raw) -> Option<Self>;
}

impl Outcome<()> for () {
    fn from_raw((): ()) -> Option<()> {
        Some(())
    }
}

impl Outcome<bool> for () {
    fn from_raw(has_succeeded: bool) -> Option<()> {
        has_succeeded.then_some(())
    }
}

impl Outcome<sys::tn_wide> for i128 {
    fn from_raw(raw: sys::tn_wide) -> Option<i128> {
        Some(i128::from(raw.high) << 64 | i128::from(raw.low))
    }
}

impl<T> Outcome<*mut T> for Raw<T> {
    fn from_raw(raw: *mut T) -> Option<Self> {
        NonNull::new(raw).map(Raw)
    }
}

impl Outcome<sys::tn_function_pointer> for Raw<c_void> {
    fn from_raw(raw: sys::tn_function_pointer) -> Option<Self> {
        Self::from_raw(raw? as *mut c_void)
    }
}

impl Outcome<*const c_char> for String {
    fn from_raw(raw: *const c_char) -> Option<String> {
        // SAFETY: a call's text lasts as long as the context or the module that gave it.
        unsafe { optional_string(raw) }
    }
}

/// For the calls whose zero is an answer.
impl<Raw, T: Outcome<Raw>> Outcome<Raw> for Option<T> {
    fn from_raw(raw: Raw) -> Option<Self> {
        Some(T::from_raw(raw))
    }
}

pub(crate) fn outcome<Raw, T: Outcome<Raw>>(raw: Raw) -> Result<T> {
    T::from_raw(raw).ok_or_else(Error::earlier)
}
