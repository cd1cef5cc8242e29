//! The host's functions and variables, for modules to import.
//!
//! A closure has no address, so the JIT compiles a small function that stands for it. That passes
//! the addresses of its arguments to Rust. If the closure panics, Rust returns the message, and the
//! small function then panics as generated code does. So neither kind crosses the other's frames.

use crate::callback::contain;
use crate::ffi::{Argument, text};
use crate::lock::locked;
use crate::{Builder, CompileOptions, Const, FunctionPointer, Jit, Location, Module, Place};
use crate::{Result, Signature, Slice, Type, Typed, Value, sys};
use std::cell::Cell;
use std::ffi::c_void;
use std::sync::Arc;

/// A closure or a function that generated code can call as an `F`, from any thread.
#[diagnostic::on_unimplemented(
    message = "generated code cannot call `{Self}`",
    note = "it must be `Fn + Send + Sync + 'static`, and its parameters and result need Tenon types"
)]
pub trait Closure<F: Signature>: Send + Sync + 'static {
    /// # Safety
    /// These are the addresses of the result, and then of each argument.
    #[doc(hidden)]
    unsafe fn call_at(&self, addresses: *const *mut c_void);
}

macro_rules! closure {
    ($($index:tt $name:ident $A:ident $X:ident)*) => {
        impl<T, R: Typed, $($A: Typed),*> Closure<fn($($A),*) -> R> for T
        where
            T: Fn($($A),*) -> R + Send + Sync + 'static,
        {
            unsafe fn call_at(&self, addresses: *const *mut c_void) {
                unsafe {
                    let result = self($(addresses.add(1 + $index).read().cast::<$A>().read()),*);
                    addresses.read().cast::<R>().write(result);
                }
            }
        }
    };
}
for_each_arity!(closure);

/// It takes the closure and the addresses. It returns false, with a message, after a panic.
type Entry = unsafe extern "C" fn(usize, *const usize, *mut Slice<u8>) -> bool;

unsafe extern "C" fn enter<F: Signature, C: Closure<F>>(
    closure: usize,
    addresses: *const usize,
    message: *mut Slice<u8>,
) -> bool {
    thread_local!(static LATEST: Cell<String> = const { Cell::new(String::new()) });
    let closure = unsafe { &*std::ptr::with_exposed_provenance::<C>(closure) };
    let Err(text) = contain(|| unsafe { closure.call_at(addresses.cast()) }) else { return true };
    let lent = Slice::from(&text);
    let is_kept = LATEST.try_with(|latest| latest.set(text)).is_ok();
    unsafe { message.write(if is_kept { lent } else { Slice::from("") }) };
    false
}

/// Builds the body that stands for the closure.
fn forward(b: &Builder, signature: Type, entry: Entry, closure: usize, name: &str) -> Result<()> {
    let (cx, m) = (b.context(), b.module());
    let result = b.local(cx.child_type(signature)?, None)?;
    let mut places = vec![result];
    for index in 0..cx.param_count(signature)? {
        places.push(b.variable(None, b.param(index)?)?);
    }
    let addresses = b.local(cx.array(cx.usize()?, places.len() as u64)?, None)?;
    let slot = |index: usize| b.typed_place::<usize>(b.element(addresses, b.value(index)?)?);
    for (index, place) in places.into_iter().enumerate() {
        b.store(slot(index)?, b.reinterpret::<usize>(b.address(place)?)?)?;
    }
    let first: Place<usize, Const> = slot(0)?.read_only();
    let message = b.uninit::<Slice<u8>>(None)?;
    let entry = m.const_pointer(cx.type_of::<Entry>()?, entry as usize as u64)?;
    let entry: Value<Entry> = b.typed(b.const_value(entry)?)?;
    let has_returned = b.call_indirect(entry, (closure, b.address(first)?, b.address(message)?))?;
    b.if_else(
        has_returned,
        || b.ret(b.load(result)?),
        || b.panic_with(format!("'{name}' panicked"), "{}", &[b.load(message)?.erase()]),
    )
}

/// # The host's definitions
/// Each is for the modules that are added later, which import it by its name.
impl Jit {
    /// Offers a closure, which the JIT keeps. If it panics, the generated code that called it goes
    /// no further, and [`Compiled::call`](crate::Compiled) gives an error.
    #[track_caller]
    pub fn define<F: Signature, C: Closure<F>>(&self, name: &str, closure: C) -> Result<()> {
        let closure = Arc::new(closure);
        let address = Arc::as_ptr(&closure).expose_provenance();
        locked(&self.0.closures).push(closure);
        self.define_closure(name, self.context().signature_of::<F>()?, enter::<F, C>, address)
    }

    #[track_caller]
    fn define_closure(
        &self,
        name: &str,
        signature: Type,
        entry: Entry,
        closure: usize,
    ) -> Result<()> {
        let (cx, caller) = (self.context(), std::panic::Location::caller());
        let (m, symbol) = (Module::new(cx, "closure")?, format!("{name} (closure)"));
        let b = m.begin(m.declare(&symbol, signature)?)?;
        let file = cx.source_file(caller.file())?;
        b.set_location(Location { file, line: caller.line(), column: caller.column() })?;
        forward(&b, signature, entry, closure, name)?;
        b.end()?;
        let code = self.add_with(&m, &CompileOptions { threads: 1, ..Default::default() })?;
        self.define_function_at(name, signature, code.function_of(&symbol, signature)?.as_ptr())?;
        code.keep();
        Ok(())
    }

    /// Offers an `extern "C"` function, which is called directly. Rust aborts if that panics.
    pub fn define_function<P: FunctionPointer>(&self, name: &str, function: P) -> Result<()> {
        let signature = self.context().signature_of::<P::Function>()?;
        self.define_function_at(name, signature, function.address())
    }

    /// The dynamic form. Whoever calls code that imports it vouches for the address.
    #[expect(clippy::not_unsafe_ptr_arg_deref, reason = "only generated code follows it")]
    pub fn define_function_at(
        &self,
        name: &str,
        signature: Type,
        address: *const c_void,
    ) -> Result<()> {
        let function =
            unsafe { std::mem::transmute::<*const c_void, sys::tn_function_pointer>(address) };
        let name = text(name)?;
        self.run(|jit| {
            Ok(unsafe { sys::tn_jit_define_function(jit, name.raw(), signature.raw(), function) })
        })
    }

    /// Offers a variable. Whoever calls code that imports it vouches for the address.
    pub fn define_global<T: Typed>(&self, name: &str, address: *mut T) -> Result<()> {
        self.define_global_at(name, self.context().type_of::<T>()?, address.cast())
    }

    pub fn define_global_at(&self, name: &str, ty: Type, address: *mut c_void) -> Result<()> {
        call!(self, tn_jit_define_global(text(name)?, ty, address))
    }
}
