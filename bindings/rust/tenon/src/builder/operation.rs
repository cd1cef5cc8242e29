//! Arithmetic, comparisons and casts. Both operands have one type, and the second may be a Rust value.

use crate::ffi::{list, outcome};
use crate::{Bits, Block, Boolean, Builder, Comparison, Float, Integer, Mode, Number, Op, Operand};
use crate::{Ordered, Result, Scalar, Type, Typed, UnaryOp, Unsigned, Value, sys};

macro_rules! checked {
    ($($(#[$about:meta])* $name:ident: $bound:ident = $op:ident;)*) => {$(
        $(#[$about])*
        pub fn $name<T: $bound>(&self, x: Value<T>, y: impl Operand<T>) -> Result<Value<T>> {
            let y = y.into_value(self)?;
            call!(self, tn_binary(Op::$op, Mode::Checked, x, y))
        }
    )*};
}

macro_rules! comparing {
    ($($name:ident: $bound:ident = $comparison:ident;)*) => {$(
        pub fn $name<T: $bound>(&self, x: Value<T>, y: impl Operand<T>) -> Result<Value<T::Bool>> {
            self.compare(Comparison::$comparison, x, y)
        }
    )*};
}

/// # Arithmetic
impl Builder {
    checked! {
        /// Like the next four, it is [`binary`](Self::binary) with [`Mode::Checked`].
        add: Number = Add;
        sub: Number = Sub;
        mul: Number = Mul;
        div: Number = Div;
        rem: Number = Rem;
        and: Bits = And;
        or: Bits = Or;
        xor: Bits = Xor;
    }

    /// Whether the operation suits the type is checked when it is built.
    pub fn binary<T: Number>(
        &self,
        op: Op,
        mode: Mode,
        x: Value<T>,
        y: impl Operand<T>,
    ) -> Result<Value<T>> {
        let y = y.into_value(self)?;
        call!(self, tn_binary(op, mode, x, y))
    }

    /// A shift or a rotation, whose count has a type of its own.
    pub fn shift<T: Integer>(
        &self,
        op: Op,
        mode: Mode,
        x: Value<T>,
        count: Value<impl Unsigned>,
    ) -> Result<Value<T>> {
        call!(self, tn_binary(op, mode, x, count))
    }

    /// The wrapped result, and whether there was a fault.
    pub fn binary_flagged<T: Number>(
        &self,
        op: Op,
        x: Value<T>,
        y: impl Operand<T>,
    ) -> Result<(Value<T>, Value<T::Bool>)> {
        let (y, mut fault) = (y.into_value(self)?, sys::tn_value::default());
        Ok((call!(self, tn_binary_flagged(op, x, y, &raw mut fault))?, outcome(fault)?))
    }

    /// Jumps to `on_fault` if there is one, and otherwise goes on in a new block.
    pub fn binary_or_jump<T: Number>(
        &self,
        op: Op,
        x: Value<T>,
        y: impl Operand<T>,
        on_fault: Block,
    ) -> Result<Value<T>> {
        let y = y.into_value(self)?;
        call!(self, tn_binary_or_jump(op, x, y, on_fault))
    }

    pub fn negate<T: Number>(&self, mode: Mode, x: Value<T>) -> Result<Value<T>> {
        call!(self, tn_negate(mode, x))
    }

    pub fn not<T: Bits>(&self, x: Value<T>) -> Result<Value<T>> {
        call!(self, tn_unary(UnaryOp::Not, x))
    }

    /// `Abs` and the counts of bits give an unsigned integer, so erase a signed one first.
    pub fn unary<T: Number>(&self, op: UnaryOp, x: Value<T>) -> Result<Value<T>> {
        T::confirm(self, call!(self, tn_unary(op, x))?)
    }

    /// `x * y + z`, rounded once.
    pub fn multiply_add<T: Float>(
        &self,
        x: Value<T>,
        y: impl Operand<T>,
        z: impl Operand<T>,
    ) -> Result<Value<T>> {
        let (y, z) = (y.into_value(self)?, z.into_value(self)?);
        call!(self, tn_multiply_add(x, y, z))
    }

    /// Lets the optimiser treat the float operations built from now on as exact, finite algebra.
    pub fn set_fast_math(&self, is_fast: bool) -> Result<()> {
        call!(self, tn_set_fast_math(is_fast))
    }
}

/// # Comparing and choosing
impl Builder {
    pub fn compare<T: Scalar>(
        &self,
        comparison: Comparison,
        x: Value<T>,
        y: impl Operand<T>,
    ) -> Result<Value<T::Bool>> {
        let y = y.into_value(self)?;
        call!(self, tn_compare(comparison, x, y))
    }

    comparing! {
        eq: Scalar = Eq;
        ne: Scalar = Ne;
        lt: Ordered = Lt;
        le: Ordered = Le;
        gt: Ordered = Gt;
        ge: Ordered = Ge;
    }

    pub fn select<T>(
        &self,
        condition: Value<impl Boolean>,
        if_true: Value<T>,
        if_false: impl Operand<T>,
    ) -> Result<Value<T>> {
        let if_false = if_false.into_value(self)?;
        call!(self, tn_select(condition, if_true, if_false))
    }
}

/// # Casts
impl Builder {
    /// Keeps the meaning. It is a fault when the type cannot hold the value.
    pub fn cast<T>(&self, mode: Mode, ty: Type, x: Value<T>) -> Result<Value> {
        call!(self, tn_cast(mode, ty, x))
    }

    /// The typed form of [`cast`](Self::cast).
    pub fn convert<U: Typed + Scalar>(
        &self,
        mode: Mode,
        x: Value<impl Scalar>,
    ) -> Result<Value<U>> {
        self.cast(mode, self.context().type_of::<U>()?, x).map(Value::retyped)
    }

    /// The wrapped result, and whether there was a fault.
    pub fn cast_flagged<T>(&self, ty: Type, x: Value<T>) -> Result<(Value, Value)> {
        let mut fault = sys::tn_value::default();
        Ok((call!(self, tn_cast_flagged(ty, x, &raw mut fault))?, outcome(fault)?))
    }

    /// Keeps the bits, between types of one size. It is also the cast between pointers and `usize`.
    pub fn bit_cast<T>(&self, ty: Type, x: Value<T>) -> Result<Value> {
        call!(self, tn_bit_cast(ty, x))
    }

    /// The typed form of [`bit_cast`](Self::bit_cast).
    pub fn reinterpret<U: Typed>(&self, x: Value<impl Sized>) -> Result<Value<U>> {
        self.bit_cast(self.context().type_of::<U>()?, x).map(Value::retyped)
    }

    /// An undefined scalar becomes some value of its type, the same at every use.
    pub fn freeze<T: Scalar>(&self, x: Value<T>) -> Result<Value<T>> {
        call!(self, tn_freeze(x))
    }
}

/// # Vectors
impl Builder {
    pub fn splat<T>(&self, vector: Type, lane: Value<T>) -> Result<Value> {
        call!(self, tn_splat(vector, lane))
    }

    pub fn replace_lane<T>(
        &self,
        vector: Value,
        index: Value<impl Integer>,
        lane: Value<T>,
    ) -> Result<Value> {
        call!(self, tn_replace_lane(vector, index, lane))
    }

    /// The lanes of `y` are numbered after those of `x`.
    pub fn shuffle(&self, x: Value, y: Value, lanes: &[u32]) -> Result<Value> {
        call!(self, tn_shuffle(x, y, list(lanes), lanes.len()))
    }

    pub fn reduce(&self, op: Op, vector: Value) -> Result<Value> {
        call!(self, tn_reduce(op, vector))
    }
}

/// # Promises
/// They make no code, and a run that breaks one is undefined.
impl Builder {
    pub fn assume(&self, condition: Value<impl Boolean>) -> Result<()> {
        call!(self, tn_assume(condition))
    }

    /// The ends are constants, and both are included.
    pub fn assume_range<T: Scalar>(
        &self,
        value: Value<T>,
        first: impl Operand<T>,
        last: impl Operand<T>,
    ) -> Result<()> {
        let (first, last) = (first.into_value(self)?, last.into_value(self)?);
        call!(self, tn_assume_range(value, first, last))
    }
}
