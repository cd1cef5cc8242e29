//! What a constant's `&'static` references reach becomes unnamed globals, each address once. One is
//! declared at once and defined later, so a long list needs no stack and a cycle ends.

use crate::lock::locked;
use crate::{Constant, Global, GlobalFlags, Module, Result, Typed};
use std::any::TypeId;
use std::collections::BTreeMap;

/// It is empty between calls.
#[derive(Default)]
pub(crate) struct Copies {
    declared: BTreeMap<(usize, usize, TypeId), Global>,
    undefined: Vec<Original>,
}

struct Original {
    global: Global,
    items: *const (),
    count: usize,
    convert: unsafe fn(&Module, *const (), usize) -> Result<Constant>,
}

// SAFETY: only the thread that adds one reads it, before it lets go of the context.
unsafe impl Send for Original {}

unsafe fn convert<T: Typed>(m: &Module, items: *const (), count: usize) -> Result<Constant> {
    m.constant_array(unsafe { std::slice::from_raw_parts(items.cast::<T>(), count) })
}

/// Empties it, even when a `to_constant` panics.
struct Emptier<'a>(&'a Module);

impl Drop for Emptier<'_> {
    fn drop(&mut self) {
        *locked(&self.0.0.copies) = Copies::default();
    }
}

impl Module {
    /// The address of an array that holds the items.
    pub(super) fn copy_of<T: Typed>(&self, items: &'static [T]) -> Result<Constant> {
        let cx = self.context();
        let _turn = cx.lock();
        let (first, count) = (items.as_ptr(), items.len());
        let key = (first.addr(), count, TypeId::of::<T>());
        let known = locked(&self.0.copies).declared.get(&key).copied();
        if let Some(global) = known {
            return self.const_address(global);
        }
        let array = cx.array(cx.type_of::<T>()?, count as u64)?;
        let global = self.declare_global(None, array, GlobalFlags::CONST)?;
        let is_first = {
            let mut copies = locked(&self.0.copies);
            copies.declared.insert(key, global);
            copies.undefined.push(Original {
                global,
                items: first.cast(),
                count,
                convert: convert::<T>,
            });
            copies.declared.len() == 1
        };
        if is_first {
            self.define_copies()?;
        }
        self.const_address(global)
    }

    /// After a failure the copies made so far may point to the rest, which must not stay undefined.
    fn define_copies(&self) -> Result<()> {
        let _emptier = Emptier(self);
        let mut outcome = Ok(());
        let next = || locked(&self.0.copies).undefined.pop();
        while let Some(Original { global, items, count, convert }) = next() {
            outcome = outcome
                .and_then(|()| self.define_global(global, unsafe { convert(self, items, count) }?));
            if outcome.is_err() {
                self.define_global(global, self.const_undefined(self.symbol_type(global)?)?)?;
            }
        }
        outcome
    }
}
