//! Handles. Each is an index and its owner's serial number, so it is `Copy` and borrows nothing,
//! and one that is foreign or stale gives an error.

use crate::ffi::{Argument, Outcome};
use crate::sys;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::marker::PhantomData;
use std::mem::transmute;

/// In place of a Rust type: the handle's type is known only at run time, where Tenon checks it.
#[derive(Debug, Clone, Copy)]
pub enum Dyn {}

/// A place that Rust lets be stored to. A dynamic one may still turn out const.
#[derive(Debug, Clone, Copy)]
pub enum Mutable {}

/// A place that can only be read.
#[derive(Debug, Clone, Copy)]
pub enum Const {}

macro_rules! handle {
    ($(#[$doc:meta])* $name:ident $(<$($parameter:ident = $default:ty),*>)?, $raw:ident) => {
        $(#[$doc])*
        #[repr(transparent)]
        pub struct $name$(<$($parameter = $default),*>)?(
            [u32; 2],
            PhantomData<fn() -> ($($($parameter,)*)?)>,
        );

        impl$(<$($parameter),*>)? Copy for $name$(<$($parameter),*>)? {}

        impl$(<$($parameter),*>)? Clone for $name$(<$($parameter),*>)? {
            fn clone(&self) -> Self {
                *self
            }
        }

        impl$(<$($parameter),*>)? Eq for $name$(<$($parameter),*>)? {}

        impl$(<$($parameter),*>)? PartialEq for $name$(<$($parameter),*>)? {
            fn eq(&self, other: &Self) -> bool {
                self.0 == other.0
            }
        }

        impl$(<$($parameter),*>)? Hash for $name$(<$($parameter),*>)? {
            fn hash<H: Hasher>(&self, state: &mut H) {
                self.0.hash(state)
            }
        }

        impl$(<$($parameter),*>)? fmt::Debug for $name$(<$($parameter),*>)? {
            fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
                write!(f, "{}({} of {})", stringify!($name), self.0[1], self.0[0])
            }
        }

        impl$(<$($parameter),*>)? Argument for $name$(<$($parameter),*>)? {
            type Raw = sys::$raw;
            fn raw(&self) -> sys::$raw {
                // SAFETY: both are an owner and an index.
                unsafe { transmute::<[u32; 2], sys::$raw>(self.0) }
            }
        }

        impl$(<$($parameter),*>)? Argument for Option<$name$(<$($parameter),*>)?> {
            type Raw = sys::$raw;
            fn raw(&self) -> sys::$raw {
                self.as_ref().map(Argument::raw).unwrap_or_default()
            }
        }

        impl$(<$($parameter),*>)? Outcome<sys::$raw> for $name$(<$($parameter),*>)? {
            fn from_raw(raw: sys::$raw) -> Option<Self> {
                // SAFETY: as above.
                let words = unsafe { transmute::<sys::$raw, [u32; 2]>(raw) };
                (words[0] != 0).then_some(Self(words, PhantomData))
            }
        }

        $(impl<$($parameter),*> $name<$($parameter),*> {
            /// The dynamic handle of the same thing.
            pub fn erase(self) -> $name {
                $name(self.0, PhantomData)
            }
        })?
    };
}

handle! {
    /// A type of a context. Two handles of one type may differ: ask [`Context::same_type`](crate::Context::same_type).
    Type, tn_type
}
handle! {
    /// A constant of a module.
    Constant, tn_const
}
handle! {
    /// A function or a global. Either converts to it.
    Symbol, tn_symbol
}
handle! {
    /// A function of a module, whose signature is such as `fn(i32) -> i32`.
    Function<F = Dyn>, tn_func
}
handle! {
    /// A variable or a constant of a module, which holds a `T`.
    Global<T = Dyn, A = Mutable>, tn_global
}
handle! {
    /// A value in the function that is being built. It never changes.
    Value<T = Dyn>, tn_value
}
handle! {
    /// Memory that holds a `T`, in the function that is being built.
    Place<T = Dyn, A = Mutable>, tn_place
}
handle! {
    /// A block of the function that is being built.
    Block, tn_block
}
handle! {
    /// A class of a module's accesses, which touch nothing that an unrelated class does.
    AliasClass, tn_alias_class
}

/// These say what the library will check anyway, so a wrong one is an error and nothing worse.
impl<T> Value<T> {
    pub(crate) fn retyped<U>(self) -> Value<U> {
        Value(self.0, PhantomData)
    }
}

impl<T, A> Place<T, A> {
    pub(crate) fn retyped<U, B>(self) -> Place<U, B> {
        Place(self.0, PhantomData)
    }

    /// The same place, which Rust then refuses to store to.
    pub fn read_only(self) -> Place<T, Const> {
        self.retyped()
    }
}

impl<T, A> Global<T, A> {
    pub(crate) fn retyped<U, B>(self) -> Global<U, B> {
        Global(self.0, PhantomData)
    }
}

impl<F> Function<F> {
    pub(crate) fn retyped<G>(self) -> Function<G> {
        Function(self.0, PhantomData)
    }
}

impl<F> From<Function<F>> for Symbol {
    fn from(function: Function<F>) -> Symbol {
        Symbol(function.0, PhantomData)
    }
}

impl<T, A> From<Global<T, A>> for Symbol {
    fn from(global: Global<T, A>) -> Symbol {
        Symbol(global.0, PhantomData)
    }
}

/// A source file's name, from [`Context::source_file`](crate::Context::source_file). The default is none.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct File(pub(crate) sys::tn_file);

/// A position in a front end's source. Lines and columns count from 1; zero is unknown.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Location {
    pub file: File,
    pub line: u32,
    pub column: u32,
}

impl Argument for Location {
    type Raw = sys::tn_location;
    fn raw(&self) -> sys::tn_location {
        sys::tn_location { file: self.file.0, line: self.line, column: self.column }
    }
}

impl From<sys::tn_location> for Location {
    fn from(raw: sys::tn_location) -> Location {
        Location { file: File(raw.file), line: raw.line, column: raw.column }
    }
}
