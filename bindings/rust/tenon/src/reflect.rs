//! What a module can tell a host about itself.

use crate::ffi::{list, text};
use crate::{Constant, Function, Global, Module, Name, Result, Symbol, Type};

/// # Tables
impl Module {
    /// The constant global that holds the descriptor of a type.
    pub fn descriptor_global(&self, ty: Type) -> Result<Global> {
        call!(self, tn_descriptor_global(ty))
    }

    /// Exports a table of the exported functions, the named variables and their types, which a
    /// [`Library`](crate::Library) needs. It sees the exports that exist now.
    pub fn add_table(&self) -> Result<Global> {
        call!(self, tn_add_table())
    }

    /// The name by which the module's next version knows a symbol. `None` leaves a variable out.
    pub fn set_table_name(&self, symbol: impl Into<Symbol>, name: impl Name) -> Result<()> {
        let symbol = symbol.into();
        call!(self, tn_set_table_name(symbol, text(name)?))
    }

    /// What a struct's field holds in data that was made before the struct had it.
    pub fn set_default(&self, record: Type, index: u32, value: Constant) -> Result<()> {
        call!(self, tn_set_default(record, index, value))
    }

    /// As [`Reloadable::rename`](crate::Reloadable::rename).
    pub fn add_rename(&self, owner: impl Name, from: &str, to: impl Name) -> Result<()> {
        call!(self, tn_add_rename(text(owner)?, text(from)?, text(to)?))
    }

    /// Exports an [`EntryPoint`](crate::EntryPoint) to these functions, or else to every export but `main`.
    pub fn add_entry_point(&self, name: &str, functions: Option<&[Function]>) -> Result<Function> {
        let (first, count) = functions.map_or((std::ptr::null(), 0), |all| (list(all), all.len()));
        call!(self, tn_add_entry_point(text(name)?, first, count))
    }

    /// The text of a header that declares the exports to C and C++.
    pub fn c_header(&self) -> Result<String> {
        call!(self, tn_c_header())
    }
}
