//! Places and memory.

use crate::ffi::{outcome, text};
use crate::typed::Key;
use crate::{
    Access, AliasClass, AtomicOp, Builder, Const, Global, Indexable, Integer, Member, Name,
};
use crate::{Operand, Ordering, Place, Pointer, Result, Scalar, Sequence, Type, Typed, Value};
use crate::{ValueType, sys};

/// # Where places come from
impl Builder {
    /// A stack slot with undefined contents. The name is for a debugger.
    pub fn local(&self, ty: Type, name: impl Name) -> Result<Place> {
        call!(self, tn_local(ty, text(name)?))
    }

    pub fn local_aligned(&self, ty: Type, name: impl Name, alignment: u32) -> Result<Place> {
        call!(self, tn_local_aligned(ty, text(name)?, alignment))
    }

    /// A local that starts as `value`, without a copy of an aggregate that the last call made. So
    /// in a loop, making it may not use the last turn's local.
    pub fn local_from<T>(&self, ty: Type, name: impl Name, value: Value<T>) -> Result<Place> {
        call!(self, tn_local_from(ty, text(name)?, value))
    }

    /// A local of the value's type, typed or not, in which that is stored.
    pub fn variable<T>(&self, name: impl Name, value: Value<T>) -> Result<Place<T>> {
        let local = self.local(self.value_type(value)?, name)?.retyped();
        self.store(local, value).map(|()| local)
    }

    /// The typed form of [`local`](Self::local).
    pub fn uninit<T: Typed>(&self, name: impl Name) -> Result<Place<T>> {
        self.local(self.context().type_of::<T>()?, name).map(Place::retyped)
    }

    pub fn global_place<T, A>(&self, global: Global<T, A>) -> Result<Place<T, A>> {
        call!(self, tn_global_place(global))
    }

    /// What a pointer points to. Nothing checks that a raw pointer of Rust's is not null.
    pub fn deref<P: Pointer>(&self, pointer: Value<P>) -> Result<Place<P::Pointee, P::Access>> {
        let pointer = if P::IS_OPTIONAL { self.unwrap(pointer)? } else { pointer.erase() };
        call!(self, tn_deref(pointer))
    }

    /// A `ty` that lies `offset` bytes from where a pointer points. An alignment of zero is its own.
    pub fn place_at(&self, pointer: Value, offset: i64, ty: Type, alignment: u32) -> Result<Place> {
        call!(self, tn_place_at(pointer, offset, ty, alignment))
    }

    pub fn value_place<T>(&self, value: Value<T>) -> Result<Place<T, Const>> {
        call!(self, tn_value_place(value))
    }

    /// Where the function's result can be built; returning a load of it then copies nothing.
    pub fn result_place(&self) -> Result<Place> {
        call!(self, tn_result_place())
    }

    /// Stack memory for `count` items, as a many-item pointer.
    pub fn stack_allocate(&self, element: Type, count: Value<impl Integer>) -> Result<Value> {
        call!(self, tn_stack_allocate(element, count))
    }

    pub fn stack_allocate_aligned(
        &self,
        element: Type,
        count: Value<impl Integer>,
        alignment: u32,
    ) -> Result<Value> {
        call!(self, tn_stack_allocate_aligned(element, count, alignment))
    }

    pub fn stack_save(&self) -> Result<Value> {
        call!(self, tn_stack_save())
    }

    pub fn stack_restore(&self, mark: Value) -> Result<()> {
        call!(self, tn_stack_restore(mark))
    }

    /// For the lifetime of a local that does not nest as scopes do.
    pub fn begin_lifetime<T>(&self, local: Place<T>) -> Result<()> {
        call!(self, tn_begin_lifetime(local))
    }

    pub fn end_lifetime<T>(&self, local: Place<T>) -> Result<()> {
        call!(self, tn_end_lifetime(local))
    }
}

/// # Places within places
impl Builder {
    /// A field by its name, by its position, or typed by [`field!`](crate::field).
    pub fn field<T, A, M: Member<T>>(
        &self,
        aggregate: Place<T, A>,
        field: M,
    ) -> Result<Place<M::Output, A>> {
        match field.key() {
            Key::Name(name) => call!(self, tn_field(aggregate, text(name)?)),
            Key::Position(index) => call!(self, tn_field_at(aggregate, index)),
            Key::Whole => Ok(aggregate.retyped()),
        }
    }

    /// The payload of an optional. Its tag is neither checked nor set.
    pub fn payload(&self, optional: Place) -> Result<Place> {
        call!(self, tn_payload(optional))
    }

    /// An element of an array or a vector. Only a constant index is checked.
    pub fn element<S: Sequence, A>(
        &self,
        array: Place<S, A>,
        index: Value<impl Integer>,
    ) -> Result<Place<S::Element, A>> {
        call!(self, tn_element(array, index))
    }

    /// An element behind a slice or a pointer to many. The index is not checked.
    pub fn index<P: Indexable>(
        &self,
        pointer: Value<P>,
        index: Value<impl Integer>,
    ) -> Result<Place<P::Element, P::Access>> {
        let pointer = P::to_many(self, pointer)?;
        call!(self, tn_index(pointer, index))
    }

    pub fn volatile<T, A>(&self, place: Place<T, A>) -> Result<Place<T, A>> {
        call!(self, tn_volatile(place))
    }

    pub fn place_type<T, A>(&self, place: Place<T, A>) -> Result<Type> {
        call!(self, tn_place_type(place))
    }

    /// Of a typed place it is a `*mut T` or a `*const T`.
    pub fn address<T: ValueType, A: Access>(
        &self,
        place: Place<T, A>,
    ) -> Result<Value<T::Address<A>>> {
        T::to_address::<A>(self, call!(self, tn_address(place))?)
    }

    /// A many-item pointer moved by `count` items.
    pub fn advance(&self, pointer: Value, count: Value<impl Integer>) -> Result<Value> {
        call!(self, tn_advance(pointer, count))
    }

    /// How many items `x` lies after `y`, as an `isize`.
    pub fn pointer_difference<P: Pointer>(&self, x: Value<P>, y: Value<P>) -> Result<Value> {
        call!(self, tn_pointer_difference(x, y))
    }
}

/// # Reading and writing
impl Builder {
    pub fn load<T, A>(&self, place: Place<T, A>) -> Result<Value<T>> {
        call!(self, tn_load(place))
    }

    pub fn store<T>(&self, place: Place<T>, value: impl Operand<T>) -> Result<()> {
        let value = value.into_value(self)?;
        call!(self, tn_store(place, value))
    }

    pub fn load_in_class<T, A>(&self, place: Place<T, A>, class: AliasClass) -> Result<Value<T>> {
        call!(self, tn_load_in_class(place, class))
    }

    pub fn store_in_class<T>(
        &self,
        place: Place<T>,
        value: impl Operand<T>,
        class: AliasClass,
    ) -> Result<()> {
        let value = value.into_value(self)?;
        call!(self, tn_store_in_class(place, value, class))
    }

    pub fn load_tag<T, A>(&self, place: Place<T, A>) -> Result<Value> {
        call!(self, tn_load_tag(place))
    }

    /// Makes a field of a tagged union the active one; for an optional, 0 is null. Write the payload afterwards.
    pub fn set_tag<T>(&self, place: Place<T>, index: u32) -> Result<()> {
        call!(self, tn_set_tag(place, index))
    }

    /// The two ranges of `count` items are the same or apart.
    pub fn memory_copy<T, A>(
        &self,
        to: Place<T>,
        from: Place<T, A>,
        count: Value<impl Integer>,
    ) -> Result<()> {
        call!(self, tn_memory_copy(to, from, count))
    }

    /// They may overlap.
    pub fn memory_move<T, A>(
        &self,
        to: Place<T>,
        from: Place<T, A>,
        count: Value<impl Integer>,
    ) -> Result<()> {
        call!(self, tn_memory_move(to, from, count))
    }

    pub fn memory_fill<T>(
        &self,
        to: Place<T>,
        item: impl Operand<T>,
        count: Value<impl Integer>,
    ) -> Result<()> {
        let item = item.into_value(self)?;
        call!(self, tn_memory_fill(to, item, count))
    }
}

/// # Atomics
impl Builder {
    pub fn atomic_load<T: Scalar, A>(
        &self,
        place: Place<T, A>,
        ordering: Ordering,
    ) -> Result<Value<T>> {
        call!(self, tn_atomic_load(place, ordering))
    }

    pub fn atomic_store<T: Scalar>(
        &self,
        place: Place<T>,
        value: impl Operand<T>,
        ordering: Ordering,
    ) -> Result<()> {
        let value = value.into_value(self)?;
        call!(self, tn_atomic_store(place, value, ordering))
    }

    /// Gives what the place held before.
    pub fn atomic_update<T: Scalar>(
        &self,
        op: AtomicOp,
        place: Place<T>,
        operand: impl Operand<T>,
        ordering: Ordering,
    ) -> Result<Value<T>> {
        let operand = operand.into_value(self)?;
        call!(self, tn_atomic_update(op, place, operand, ordering))
    }

    /// Gives what the place held before, and whether that was exchanged.
    pub fn atomic_compare_exchange<T: Scalar>(
        &self,
        place: Place<T>,
        expected: impl Operand<T>,
        desired: impl Operand<T>,
        on_success: Ordering,
        on_failure: Ordering,
    ) -> Result<(Value<T>, Value<T::Bool>)> {
        let (old, new) = (expected.into_value(self)?, desired.into_value(self)?);
        let mut exchanged = sys::tn_value::default();
        let flag = &raw mut exchanged;
        let held =
            call!(self, tn_atomic_compare_exchange(place, old, new, on_success, on_failure, flag))?;
        Ok((held, outcome(exchanged)?))
    }

    pub fn atomic_fence(&self, ordering: Ordering) -> Result<()> {
        call!(self, tn_atomic_fence(ordering))
    }
}
