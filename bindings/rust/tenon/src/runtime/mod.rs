//! The host's side of the bridge: descriptors, tables, libraries and reloading. It needs no context.

mod descriptor;
mod library;
mod object;
mod reload;
mod table;
mod values;

pub use descriptor::{Descriptor, FieldDescriptor};
pub use library::{EntryPoint, Library};
pub use object::Object;
pub use reload::{Reloadable, UnfitValue};
pub use table::{Change, Table};
pub use values::{Storage, decode, encode, format_value};
