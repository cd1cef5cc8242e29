//! Functions and variables of loaded code, which they keep loaded.

use crate::error::check_problem;
use crate::ffi::Raw;
use crate::{Dyn, Result, Signature, Typed, sys};
use std::ffi::c_void;
use std::fmt;
use std::marker::PhantomData;
use std::mem::{MaybeUninit, transmute};
use std::panic::RefUnwindSafe;
use std::sync::Arc;

/// Whatever must last for an address to stay good.
pub(crate) type Keeper = Arc<dyn Send + Sync + RefUnwindSafe>;

macro_rules! address {
    ($(#[$about:meta])* $name:ident) => {
        $(#[$about])*
        pub struct $name<T = Dyn> {
            address: Raw<c_void>,
            keeper: Keeper,
            ty: PhantomData<fn(T) -> T>,
        }

        impl<T> $name<T> {
            pub(crate) fn new(address: Raw<c_void>, keeper: Keeper) -> Self {
                $name { address, keeper, ty: PhantomData }
            }
        }

        impl<T> Clone for $name<T> {
            fn clone(&self) -> Self {
                $name::new(self.address, self.keeper.clone())
            }
        }

        impl<T> fmt::Debug for $name<T> {
            fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
                f.debug_tuple(stringify!($name)).field(&self.address.get()).finish()
            }
        }
    };
}

address! {
    /// A function that can be called. Its code stays loaded for as long as it or a clone lives.
    ///
    /// # Safety of a call
    /// Generated code can do whatever C can. The caller vouches that, for these arguments, it reads
    /// and writes only what it may, breaks none of its promises, gives Rust only valid values, and
    /// throws nothing through Rust. While another thread may replace a function that it reaches,
    /// the caller holds a [`Pin`](crate::Pin).
    Compiled
}

address! {
    /// A global of loaded code, which stays loaded for as long as it or a clone lives. Of a
    /// thread-local it is the copy of the thread that looked it up, and goes with that thread.
    Variable
}

impl<F> Compiled<F> {
    /// It is good for as long as `self` lives.
    pub fn as_ptr(&self) -> *const c_void {
        self.address.get()
    }
}

impl Compiled {
    /// # Safety
    /// Nothing checks that the function takes its arguments, and gives its result, as an `F` does.
    pub unsafe fn cast<F: Signature>(self) -> Compiled<F> {
        Compiled::new(self.address, self.keeper)
    }
}

impl<T> Variable<T> {
    /// It is good for as long as `self` lives.
    pub fn as_ptr(&self) -> *mut T {
        self.address.get().cast()
    }
}

impl<T: Typed> Variable<T> {
    /// # Safety
    /// It holds a valid `T`, and no other thread is writing it.
    pub unsafe fn read(&self) -> T
    where
        T: Copy,
    {
        unsafe { self.as_ptr().read() }
    }

    /// # Safety
    /// It is not a constant, and no other thread is using it.
    pub unsafe fn write(&self, value: T) {
        unsafe { self.as_ptr().write(value) }
    }
}

/// Gives `call` the address to call. After a panic its result means nothing.
#[cfg(any(
    all(target_os = "linux", any(target_arch = "x86_64", target_arch = "aarch64")),
    all(windows, target_arch = "x86_64")
))]
unsafe fn guarded<R>(
    function: *const c_void,
    call: impl FnOnce(*const c_void) -> MaybeUninit<R>,
) -> Result<R> {
    let mut guard = MaybeUninit::<sys::tn_guard>::uninit();
    let guard = guard.as_mut_ptr();
    unsafe {
        let function = transmute::<*const c_void, sys::tn_function_pointer>(function);
        let result = call(transmute::<sys::tn_function_pointer, *const c_void>(
            sys::tn_guard_next(guard, function),
        ));
        check_problem(&raw const (*guard).problem).map(|()| result.assume_init())
    }
}

/// Without a stand-in a panic leaves the frames between, so they must have nothing to drop.
#[cfg(not(any(
    all(target_os = "linux", any(target_arch = "x86_64", target_arch = "aarch64")),
    all(windows, target_arch = "x86_64")
)))]
unsafe fn guarded<R, C>(function: *const c_void, call: C) -> Result<R>
where
    C: FnOnce(*const c_void) -> MaybeUninit<R>,
{
    type Frame<R, C> = (*const c_void, MaybeUninit<C>, MaybeUninit<R>);
    unsafe extern "C-unwind" fn enter<R, C: FnOnce(*const c_void) -> MaybeUninit<R>>(
        frame: *mut c_void,
    ) {
        let (function, call, result) = unsafe { &mut *frame.cast::<Frame<R, C>>() };
        *result = unsafe { call.assume_init_read() }(*function);
    }
    let mut frame: Frame<R, C> = (function, MaybeUninit::new(call), MaybeUninit::uninit());
    let mut problem = sys::tn_problem::default();
    unsafe {
        let enter = transmute::<
            unsafe extern "C-unwind" fn(*mut c_void),
            unsafe extern "C" fn(*mut c_void),
        >(enter::<R, C>);
        sys::tn_call_guarded(Some(enter), (&raw mut frame).cast(), &mut problem);
        check_problem(&problem).map(|()| frame.2.assume_init())
    }
}

macro_rules! callable {
    ($($index:tt $name:ident $A:ident $X:ident)*) => {
        #[allow(clippy::too_many_arguments)]
        impl<R: Typed, $($A: Typed),*> Compiled<fn($($A),*) -> R> {
            /// A failed safety check, such as an overflow, is an [`ErrorKind::Panic`](crate::ErrorKind::Panic).
            ///
            /// # Safety
            /// See [`Compiled`].
            #[inline]
            pub unsafe fn call(&self, $($name: $A),*) -> Result<R> {
                type Entry<R, $($A),*> = unsafe extern "C-unwind" fn($($A),*) -> MaybeUninit<R>;
                let call = move |entry| unsafe { transmute::<*const c_void, Entry<R, $($A),*>>(entry)($($name),*) };
                unsafe { guarded(self.as_ptr(), call) }
            }

            /// A plain indirect call, in which a failed safety check aborts the process.
            ///
            /// # Safety
            /// See [`Compiled`]. In a function that generated code has called, it must not fail.
            #[inline]
            pub unsafe fn call_unguarded(&self, $($name: $A),*) -> R {
                unsafe { transmute::<*const c_void, unsafe extern "C" fn($($A),*) -> R>(self.as_ptr())($($name),*) }
            }
        }
    };
}
for_each_arity!(callable);

/// Generated code prints through C's streams, whose buffers are not Rust's. This empties them.
pub fn flush_output() {
    unsafe extern "C" {
        fn fflush(stream: *mut c_void) -> std::ffi::c_int;
    }
    unsafe { fflush(std::ptr::null_mut()) };
}
