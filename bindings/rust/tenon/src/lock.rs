//! Keeps the library's rule that one thread at a time uses a context, and what belongs to it.

use crate::{Error, ErrorKind, Result};
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, PoisonError};

/// No panic leaves the data behind these mutexes half changed.
pub(crate) fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Its holder may take it again, as a callback does.
#[derive(Default)]
pub(crate) struct Lock {
    mutex: Mutex<()>,
    /// Only the holder writes its own number here, so no other thread can read that number.
    holder: AtomicUsize,
}

pub(crate) struct Turn<'a>(Option<(&'a Lock, MutexGuard<'a, ()>)>);

/// Never zero, and no two living threads have the same.
#[inline]
fn this_thread() -> usize {
    thread_local!(static MARK: u8 = const { 0 });
    MARK.with(|mark| std::ptr::from_ref(mark).addr())
}

impl Lock {
    #[inline]
    pub(crate) fn take(&self) -> Turn<'_> {
        let thread = this_thread();
        if self.holder.load(Relaxed) == thread {
            return Turn(None);
        }
        let guard = locked(&self.mutex);
        self.holder.store(thread, Relaxed);
        Turn(Some((self, guard)))
    }
}

impl Drop for Turn<'_> {
    #[inline]
    fn drop(&mut self) {
        if let Some((lock, _)) = &self.0 {
            lock.holder.store(0, Relaxed);
        }
    }
}

/// Marks a module or a builder that a waiting call relies on, and so a callback must leave alone.
/// It is used under the context's lock.
#[derive(Default)]
pub(crate) struct Busy(AtomicBool);

pub(crate) struct Claim<'a>(&'a Busy);

impl Busy {
    #[inline]
    pub(crate) fn check(&self, what: &str) -> Result<()> {
        if !self.0.load(Relaxed) {
            return Ok(());
        }
        let text = format!("a call that uses the {what} is waiting for this callback");
        Err(Error::of(ErrorKind::State, text))
    }

    #[inline]
    pub(crate) fn claim(&self, what: &str) -> Result<Claim<'_>> {
        self.check(what)?;
        self.0.store(true, Relaxed);
        Ok(Claim(self))
    }
}

impl Drop for Claim<'_> {
    #[inline]
    fn drop(&mut self) {
        self.0.0.store(false, Relaxed);
    }
}
