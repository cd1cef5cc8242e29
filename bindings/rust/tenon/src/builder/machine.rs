//! Inline assembly and intrinsics, which need LLVM. `docs/machine.md` has the tables.

use crate::ffi::{Argument, Texts, list, text};
use crate::{AsmFlags, Builder, Name, Place, Result, Type, Value, sys};

/// With its constraint, as in GNU C. An output needs a place.
#[derive(Debug, Clone, Copy)]
pub enum AsmOperand<'a> {
    Value(&'a str, Value),
    Place(&'a str, Place),
}

impl AsmOperand<'_> {
    fn raw(&self, texts: &mut Texts) -> Result<sys::tn_asm_operand> {
        let (constraint, value, place) = match *self {
            AsmOperand::Value(constraint, value) => (constraint, Some(value), None),
            AsmOperand::Place(constraint, place) => (constraint, None, Some(place)),
        };
        let constraint = texts.keep(text(constraint)?);
        Ok(sys::tn_asm_operand { constraint, value: value.raw(), place: place.raw() })
    }
}

/// # The machine
impl Builder {
    /// In `code`, `$0` stands for the first operand. `clobbers` is such as "rcx,cc,memory".
    pub fn asm(
        &self,
        code: &str,
        operands: &[AsmOperand],
        clobbers: impl Name,
        flags: AsmFlags,
    ) -> Result<()> {
        let mut texts = Texts::default();
        let operands: Vec<_> =
            operands.iter().map(|each| each.raw(&mut texts)).collect::<Result<_>>()?;
        call!(self, tn_asm(text(code)?, operands.as_ptr(), operands.len(), text(clobbers)?, flags))
    }

    /// Calls the intrinsic that LLVM knows by `name`.
    pub fn intrinsic(&self, name: &str, result: Type, args: &[Value]) -> Result<Value> {
        call!(self, tn_intrinsic(text(name)?, result, list(args), args.len()))
    }
}
