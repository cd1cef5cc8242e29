//! Tenon's C API as it is. Each call's contract stands beside it in `include/tenon/`, and the
//! crate `tenon` is the safe layer over it.
//!
//! Every struct's default is all zeros. An options struct then still needs its `size`.
#![no_std]
#![allow(non_camel_case_types)]

use core::ffi::{CStr, c_char, c_void};

/// A field that a header declares with `TN_SLICE_FIELD`.
#[repr(C)]
#[derive(Debug, Clone, Copy)]
pub struct Slice<T> {
    pub ptr: *const T,
    pub len: usize,
}

macro_rules! opaque {
    ($name:ident) => {
        #[repr(C)]
        pub struct $name {
            _unknown: [u8; 0],
            _unmovable: core::marker::PhantomData<(*mut u8, core::marker::PhantomPinned)>,
        }
    };
}

macro_rules! zero_by_default {
    ($name:ident) => {
        impl Default for $name {
            fn default() -> Self {
                // SAFETY: the fields are numbers, bools, raw pointers and optional functions.
                unsafe { core::mem::zeroed() }
            }
        }
    };
}

include!("generated.rs");
