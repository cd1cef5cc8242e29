//! One program for all the topics, since each would take a while to link.

mod building;
mod callbacks;
mod derive;
mod files;
mod jit;
mod libraries;
mod misuse;
mod surface;
mod typed;
mod types;

use std::fmt::Debug;
use std::path::PathBuf;
use tenon::*;

fn module() -> Module {
    Module::new(&Context::new(), "test").unwrap()
}

/// Builds a typed function whose result `body` gives.
fn define<F: Signature<Builder = TypedBuilder<F>>>(
    m: &Module,
    name: &str,
    body: impl FnOnce(&Builder, F::Params) -> Result<Value<F::Output>>,
) -> Result<Function<F>> {
    let function = m.function::<F>(name)?;
    let b = m.begin(function)?;
    b.ret(body(&b, b.params()?)?)?;
    b.end().map(|()| function)
}

/// Nothing but the function is left of its context, module and JIT.
fn compile<F: Signature<Builder = TypedBuilder<F>>>(
    body: impl FnOnce(&Builder, F::Params) -> Result<Value<F::Output>>,
) -> Result<Compiled<F>> {
    let m = module();
    define::<F>(&m, "f", body)?;
    load(&m)?.function("f")
}

fn load(m: &Module) -> Result<Code> {
    Jit::new(m.context())?.add(m)
}

type Unary = fn(i64) -> i64;

fn adder(cx: &Context, name: &str, addend: i64) -> Result<Module> {
    let m = Module::new(cx, name)?;
    define::<Unary>(&m, name, |b, (x,)| b.add(x, addend))?;
    Ok(m)
}

#[track_caller]
fn refused<T: Debug>(result: Result<T>, kind: ErrorKind, words: &str) -> Error {
    let error = result.unwrap_err();
    assert!(error.kind() == kind && error.to_string().contains(words), "{error:?}");
    error
}

fn scratch(name: &str) -> PathBuf {
    let folder = PathBuf::from(env!("CARGO_TARGET_TMPDIR")).join(name);
    _ = std::fs::remove_dir_all(&folder);
    std::fs::create_dir_all(&folder).unwrap();
    folder
}
