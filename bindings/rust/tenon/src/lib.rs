//! Tenon turns a language front end's own types and functions into machine code. This crate is the
//! safe layer over its C API, and `docs/rust.md` is the guide.
//!
//! ```
//! use tenon::{Context, Jit, Module};
//!
//! let cx = Context::new();
//! let m = Module::new(&cx, "demo")?;
//! let b = m.begin(m.function::<fn(i32) -> i32>("square")?)?;
//! let (x,) = b.params()?;
//! b.ret(b.mul(x, x)?)?;
//! b.end()?;
//! let square = Jit::new(&cx)?.add(&m)?.function::<fn(i32) -> i32>("square")?;
//! assert_eq!(unsafe { square.call(12) }?, 144);
//! # Ok::<(), tenon::Error>(())
//! ```
//!
//! A method has the name of its C call without `tn_`, and that call's contract in `include/tenon/`.

#[macro_use]
mod ffi;

mod abi;
mod builder;
mod callback;
mod choices;
mod compiled;
mod constant;
mod context;
mod error;
mod explain;
mod generic;
mod handle;
mod jit;
mod lock;
mod module;
mod output;
mod query;
mod record;
mod reflect;
mod runtime;
mod saved;
mod typed;
mod types;

pub use abi::{CallRoutes, Piece, Route};
pub use builder::{AsmOperand, Builder, Case, Clause};
pub use callback::{Lazy, LazyFields, LazyWitnesses};
pub use choices::*;
pub use compiled::{Compiled, Variable, flush_output};
pub use context::{Context, ContextOptions, Target, version};
pub use error::{Error, ErrorKind, Note, Result};
pub use explain::{Explainer, Explanation, Own};
pub use ffi::Name;
pub use generic::Witnesses;
pub use handle::*;
pub use jit::{Closure, Code, Jit, JitOptions, Pin, Site, visit_roots};
pub use module::{DEFAULT_PRIORITY, Module};
pub use output::{CompileOptions, LinkOptions, Progress, Timing, clock};
pub use record::{FieldOptions, RecordOptions, TagLayout};
pub use runtime::*;
pub use saved::ImportOptions;
pub use tenon_sys as sys;
pub use typed::*;
pub use types::{BitRange, PointerOptions};

/// Implements [`Typed`], so that a Rust type has a Tenon type, and its values become constants.
///
/// | Rust | Tenon |
/// |---|---|
/// | a `repr(C)` struct, also with `packed` or `align` | a struct in C's layout |
/// | a `repr(transparent)` struct | the type of its field |
/// | an enum without fields, with `repr(C)` or such as `repr(u8)` | an exhaustive enum |
/// | an enum with fields, with `repr(C)` or `repr(C, u8)` | a struct of `tag` and `payload`, which is a union of a struct for each variant |
/// | an enum with fields, with `repr(u8)` | a union of `tag` and a struct for each variant, which begins with `_tag` |
///
/// The fields of a tuple are "0", "1" and so on. [`Context::type_of`] checks the layout against Rust's.
pub use tenon_derive::Type;
