//! The front end's closures, as the library calls them. No panic leaves one.

use crate::context::Shared;
use crate::ffi::{Argument, Outcome};
use crate::lock::locked;
use crate::{Context, Error, Module, Result, Type, sys};
use std::ffi::c_void;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, Mutex, Weak};

/// A part of a type that is asked for once, at first need. Its error, or its panic, becomes the
/// error of the call that needed it. It should use the context that it is given: one that it
/// captures is never freed unless it runs.
pub type Lazy<T> = Box<dyn FnOnce(&Context) -> Result<T> + Send>;
/// The same, to add the fields of the record that it is given.
pub type LazyFields = Box<dyn FnOnce(&Context, Type) -> Result<()> + Send>;
/// The same, to call [`Module::set_witnesses`] for the record.
pub type LazyWitnesses = Box<dyn FnOnce(&Module, Type) -> Result<()> + Send>;

/// A panic becomes its message.
pub(crate) fn contain<T>(work: impl FnOnce() -> T) -> Result<T, String> {
    catch_unwind(AssertUnwindSafe(work)).map_err(|payload| {
        let text = payload.downcast_ref::<String>().map(String::as_str);
        let text = text.or(payload.downcast_ref::<&str>().copied());
        let message = text.unwrap_or("(no message)").to_owned();
        // A payload's own drop may panic.
        std::mem::forget(catch_unwind(AssertUnwindSafe(|| drop(payload))));
        message
    })
}

pub(crate) fn panicked(message: String) -> Error {
    Error::new(format!("a callback panicked: {message}"))
}

impl Context {
    /// Runs a callback. If it fails, the waiting call will report why.
    pub(crate) fn answer<T>(&self, work: impl FnOnce() -> Result<T>) -> Option<T> {
        let answer = contain(work).map_err(panicked).and_then(|answer| answer);
        answer.map_err(|cause| *locked(&self.0.cause) = Some(cause)).ok()
    }

    /// Gives the `data` of a call that takes callbacks. It lasts as long as the context.
    pub(crate) fn keep_closures(&self, closures: Closures) -> *mut c_void {
        if closures.are_none() {
            return std::ptr::null_mut();
        }
        let kept = Arc::new(Callbacks { cx: Arc::downgrade(&self.0), closures: closures.into() });
        let data = Arc::as_ptr(&kept).cast_mut().cast();
        locked(&self.0.callbacks).push(kept);
        data
    }
}

#[derive(Default)]
pub(crate) struct Closures {
    pub(crate) pointee: Option<Lazy<Type>>,
    pub(crate) number: Option<Lazy<u64>>,
    pub(crate) fields: Option<LazyFields>,
    pub(crate) witnesses: Option<LazyFields>,
}

impl Closures {
    fn are_none(&self) -> bool {
        self.pointee.is_none()
            && self.number.is_none()
            && self.fields.is_none()
            && self.witnesses.is_none()
    }
}

pub(crate) struct Callbacks {
    cx: Weak<Shared>,
    closures: Mutex<Closures>,
}

/// # Safety
/// `data` is from [`Context::keep_closures`], as it is for the four below.
unsafe fn ask<C, T>(
    data: *mut c_void,
    choose: impl FnOnce(&mut Closures) -> &mut Option<C>,
    run: impl FnOnce(C, &Context) -> Result<T>,
) -> Option<T> {
    let callbacks = unsafe { &*data.cast::<Callbacks>() };
    let cx = Context(callbacks.cx.upgrade()?);
    let closure = choose(&mut locked(&callbacks.closures)).take()?;
    cx.answer(|| run(closure, &cx))
}

pub(crate) unsafe extern "C" fn ask_pointee(
    _: *mut sys::tn_context,
    data: *mut c_void,
) -> sys::tn_type {
    unsafe { ask(data, |all| &mut all.pointee, |closure, cx| closure(cx)) }.raw()
}

pub(crate) unsafe extern "C" fn ask_number(
    _: *mut sys::tn_context,
    data: *mut c_void,
    number: *mut u64,
) -> bool {
    let answer = unsafe { ask(data, |all| &mut all.number, |closure, cx| closure(cx)) };
    answer.map(|answer| unsafe { number.write(answer) }).is_some()
}

fn about(record: sys::tn_type) -> impl FnOnce(LazyFields, &Context) -> Result<()> {
    move |closure, cx| closure(cx, Type::from_raw(record).ok_or_else(Error::earlier)?)
}

pub(crate) unsafe extern "C" fn ask_fields(
    _: *mut sys::tn_context,
    data: *mut c_void,
    record: sys::tn_type,
) -> bool {
    unsafe { ask(data, |all| &mut all.fields, about(record)) }.is_some()
}

pub(crate) unsafe extern "C" fn ask_witnesses(
    _: *mut sys::tn_context,
    data: *mut c_void,
    record: sys::tn_type,
) -> bool {
    unsafe { ask(data, |all| &mut all.witnesses, about(record)) }.is_some()
}
