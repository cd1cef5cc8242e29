//! Call plans: where the arguments and the result of a signature travel.

use crate::ffi::{Outcome, items, list, string};
use crate::{Context, Extension, Passing, PieceKind, Result, Type, sys};

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Piece {
    /// With `size`, the bytes of the value, or of its address, that are here.
    pub offset: u64,
    pub size: u64,
    pub kind: PieceKind,
    /// Such as "rdi", "xmm0" or "stack+8".
    pub name: String,
    pub stack_offset: u32,
    pub extension: Extension,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Route {
    pub ty: Type,
    pub passing: Passing,
    pub pieces: Vec<Piece>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct CallRoutes {
    /// Such as "x86-64 System V".
    pub convention: String,
    pub result: Route,
    pub params: Vec<Route>,
    pub stack_size: u32,
}

// SAFETY: in all three, the answer lasts as long as the context that is being asked.

fn piece(raw: &sys::tn_piece) -> Option<Piece> {
    Some(Piece {
        offset: raw.offset,
        size: raw.size,
        kind: PieceKind::from_raw(raw.kind)?,
        name: unsafe { string(raw.name) },
        stack_offset: raw.stack_offset,
        extension: Extension::from_raw(raw.extension)?,
    })
}

fn route(raw: &sys::tn_route) -> Option<Route> {
    let pieces = unsafe { items(raw.pieces, raw.piece_count as usize) };
    Some(Route {
        ty: Type::from_raw(raw.type_)?,
        passing: Passing::from_raw(raw.passing)?,
        pieces: pieces.iter().map(piece).collect::<Option<_>>()?,
    })
}

impl Outcome<*const sys::tn_call_routes> for CallRoutes {
    fn from_raw(raw: *const sys::tn_call_routes) -> Option<CallRoutes> {
        let raw = unsafe { raw.as_ref() }?;
        let params = unsafe { items(raw.params, raw.param_count as usize) };
        Some(CallRoutes {
            convention: unsafe { string(raw.convention) },
            result: route(&raw.result)?,
            params: params.iter().map(route).collect::<Option<_>>()?,
            stack_size: raw.stack_size,
        })
    }
}

/// # Call plans
impl Context {
    /// `tail` gives the promoted types of a variadic call's further arguments.
    pub fn routes_of(&self, signature: Type, tail: &[Type]) -> Result<CallRoutes> {
        call!(self, tn_routes_of(signature, list(tail), tail.len()))
    }
}
