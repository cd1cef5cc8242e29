//! Blocks, and the terminators that end them.

use crate::ffi::{Argument, list, text};
use crate::{Block, Boolean, Builder, Constant, Dyn, Hint, Name, Result, Scalar, Type, Value, sys};

/// The values from `first` to `last`, which are constants and both included.
#[derive(Debug, Clone, Copy)]
pub struct Case<T = Dyn> {
    pub first: Value<T>,
    pub last: Value<T>,
    pub target: Block,
}

impl<T> Case<T> {
    pub fn one(value: Value<T>, target: Block) -> Case<T> {
        Case { first: value, last: value, target }
    }

    fn raw(&self) -> sys::tn_case {
        sys::tn_case { first: self.first.raw(), last: self.last.raw(), target: self.target.raw() }
    }
}

/// # Blocks
impl Builder {
    pub fn block_new(&self) -> Result<Block> {
        call!(self, tn_block_new())
    }

    /// A block whose parameters are given by each `jump_with` to it.
    pub fn block_new_with(&self, params: &[Type]) -> Result<Block> {
        call!(self, tn_block_new_with(list(params), params.len()))
    }

    /// Available once the builder has been positioned in the block.
    pub fn block_param(&self, block: Block, index: u32) -> Result<Value> {
        call!(self, tn_block_param(block, index))
    }

    /// Goes on at the end of `block`.
    pub fn position(&self, block: Block) -> Result<()> {
        call!(self, tn_position(block))
    }

    pub fn current_block(&self) -> Result<Block> {
        call!(self, tn_current_block())
    }

    pub fn is_terminated(&self) -> Result<bool> {
        call!(self, tn_is_terminated())
    }

    /// C's `&&label`, for [`jump_indirect`](Self::jump_indirect).
    pub fn block_address(&self, block: Block) -> Result<Constant> {
        call!(self, tn_block_address(block))
    }
}

/// # Terminators and checks
impl Builder {
    pub fn jump(&self, target: Block) -> Result<()> {
        call!(self, tn_jump(target))
    }

    pub fn jump_with(&self, target: Block, args: &[Value]) -> Result<()> {
        call!(self, tn_jump_with(target, list(args), args.len()))
    }

    /// With no targets, it may go to any block whose address the function takes.
    pub fn jump_indirect(&self, address: Value, targets: &[Block]) -> Result<()> {
        call!(self, tn_jump_indirect(address, list(targets), targets.len()))
    }

    pub fn branch(
        &self,
        condition: Value<impl Boolean>,
        if_true: Block,
        if_false: Block,
    ) -> Result<()> {
        call!(self, tn_branch(condition, if_true, if_false))
    }

    /// The hint is about the condition being true.
    pub fn branch_hinted(
        &self,
        condition: Value<impl Boolean>,
        if_true: Block,
        if_false: Block,
        hint: Hint,
    ) -> Result<()> {
        call!(self, tn_branch_hinted(condition, if_true, if_false, hint))
    }

    /// On an integer, an enum or a bool. Cases may not overlap.
    pub fn switch<T: Scalar>(
        &self,
        value: Value<T>,
        cases: &[Case<T>],
        otherwise: Block,
    ) -> Result<()> {
        let cases: Vec<_> = cases.iter().map(Case::raw).collect();
        call!(self, tn_switch(value, cases.as_ptr(), cases.len(), otherwise))
    }

    #[doc(alias = "return")]
    pub fn ret<T>(&self, value: Value<T>) -> Result<()> {
        call!(self, tn_return(value))
    }

    pub fn ret_void(&self) -> Result<()> {
        call!(self, tn_return_void())
    }

    /// Promises that control never gets here.
    pub fn unreachable(&self) -> Result<()> {
        call!(self, tn_unreachable())
    }

    /// Stops the program with the machine's illegal instruction.
    pub fn trap(&self) -> Result<()> {
        call!(self, tn_trap())
    }

    pub fn panic(&self, cause: &str) -> Result<()> {
        call!(self, tn_panic(text(cause)?))
    }

    /// Each `{}` in the detail shows the next of up to four values.
    pub fn panic_with(&self, cause: impl Name, detail: &str, values: &[Value]) -> Result<()> {
        call!(self, tn_panic_with(text(cause)?, text(detail)?, list(values), values.len()))
    }

    /// Panics unless `condition` holds. It is no terminator, and cheaper to compile than a branch.
    pub fn check(&self, condition: Value<impl Boolean>, cause: &str) -> Result<()> {
        call!(self, tn_check(condition, text(cause)?))
    }

    pub fn check_with(
        &self,
        condition: Value<impl Boolean>,
        cause: impl Name,
        detail: &str,
        values: &[Value],
    ) -> Result<()> {
        let (cause, detail) = (text(cause)?, text(detail)?);
        call!(self, tn_check_with(condition, cause, detail, list(values), values.len()))
    }
}

/// # Structured control
/// Each closure builds one part, which may end in a terminator of its own.
impl Builder {
    pub fn if_then(
        &self,
        condition: Value<impl Boolean>,
        then: impl FnOnce() -> Result<()>,
    ) -> Result<()> {
        self.if_else(condition, then, || Ok(()))
    }

    pub fn if_else(
        &self,
        condition: Value<impl Boolean>,
        then: impl FnOnce() -> Result<()>,
        otherwise: impl FnOnce() -> Result<()>,
    ) -> Result<()> {
        let (if_true, if_false, after) = (self.block_new()?, self.block_new()?, self.block_new()?);
        self.branch(condition, if_true, if_false)?;
        self.fill(if_true, then, after)?;
        self.fill(if_false, otherwise, after)?;
        self.position(after)
    }

    pub fn while_loop<B: Boolean>(
        &self,
        condition: impl FnOnce() -> Result<Value<B>>,
        body: impl FnOnce() -> Result<()>,
    ) -> Result<()> {
        let (test, turn, after) = (self.block_new()?, self.block_new()?, self.block_new()?);
        self.jump(test)?;
        self.position(test)?;
        self.branch(condition()?, turn, after)?;
        self.fill(turn, body, test)?;
        self.position(after)
    }

    fn fill(&self, block: Block, build: impl FnOnce() -> Result<()>, next: Block) -> Result<()> {
        self.position(block)?;
        build()?;
        if self.is_terminated()? { Ok(()) } else { self.jump(next) }
    }
}
