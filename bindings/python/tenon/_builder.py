"""Building a function's body, and its control flow as `with` blocks."""

from __future__ import annotations

import builtins
import itertools
import numbers
from collections import deque
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Any, Callable, Generator, Iterable

from . import _constants, _literals, raw
from ._definitions import Comparison, Hint, Kind, Mode, Op
from ._errors import ArgumentError, StateError, TypeMismatch, blames_caller, described, public
from ._hints import Operand, TypeLike
from ._lifetime import managed
from ._module import Const, Func, Global
from ._values import Block, Expression, Origin, Place, Value, loaded

if TYPE_CHECKING:
    from . import Context, Module, Type
    from .raw import HintLike, ModeLike

Steps = Generator[None, None, None]


@dataclass
class Match:
    after: Block
    cases: list[tuple[Operand, Operand, Block]] = field(default_factory=list)
    default: Block | None = None


@dataclass
class Flow:
    """The blocks that the `with` statements have yet to finish."""

    loops: list[tuple[Block, Block]] = field(default_factory=list)  # for break_ and continue_
    matches: list[Match] = field(default_factory=list)
    unused_elses: list[tuple[Block, Block]] = field(default_factory=list)  # and where each goes
    else_is_due_at: int = -1  # the count of calls when the latest if_ ended
    block_params: dict[Block, list[Type]] = field(default_factory=dict)
    assigned: deque[Origin] = field(default_factory=lambda: deque(maxlen=32))  # the latest parts


@public
class Builder(raw.BuilderMethods):
    """One function while it is built. Each instruction has the location of the line of Python that
    made it, unless `set_location` has given one. After an error it cannot go on."""

    _parent: Module
    _context: Context
    _has_ended = False

    @cached_property
    def _flow(self) -> Flow:
        return Flow()

    @property
    def function(self) -> Func:
        """The one that is being built, for calls of it."""
        function: Func = self._function
        return function

    @property
    def params(self) -> tuple[Value, ...]:
        """Its parameters."""
        count = self._context.param_count(self._parent.symbol_type(self._function))
        return tuple([self.param(index) for index in builtins.range(count)])

    @property
    def mode(self) -> Mode:
        """What operators and casts do about a fault; at first they panic. Only UNCHECKED also
        leaves out the checks of indices, nulls and variants, and `trap`'s panic."""
        return Mode(self._mode)

    @mode.setter
    def mode(self, mode: Mode) -> None:
        self._set_mode(mode)

    def _set_mode(self, mode: object) -> None:
        if not isinstance(mode, (Mode, str)):
            raise TypeMismatch(f"expected a Mode, found {described(mode)}")
        self._mode = mode if isinstance(mode, Mode) else Mode.named(mode)

    def _interrupt(self, error: BaseException) -> None:
        self._failure = self._failure or f"was left half built by {type(error).__name__}: {error}"

    def _returns_void(self) -> bool:
        cx = self._context
        return cx.child_type(self._parent.symbol_type(self._function)) == cx.void

    def ret(self, value: Operand = None) -> None:
        """Returns from the function."""
        if value is None and self._returns_void():
            self.return_void()
        else:
            raw.tn_return(self, value)

    def end(self) -> Func:
        """Checks the body as a whole and seals it. One that fails is dropped. A function without a
        result returns at its end."""
        m = self._parent
        try:
            if not self.is_terminated and self._returns_void():
                self.return_void()
            for unused, after in self._flow.unused_elses:
                self.position(unused)
                self.jump(after)
            raw.tn_end(self)
        except Exception:
            if m._open_builders.get(self._function) is self:
                m.drop(self._function)
            raise
        finally:
            self._flow = Flow()  # whose blocks would keep this alive
        m._open_builders.pop(self._function, None)
        self._failure, self._has_ended = "has ended", True
        return self.function

    # ---- Panics, where C's calls would take the interpreter with them ----

    def _stop(self, cause: str, instruction: Callable[[Builder], None]) -> None:
        if self._mode == Mode.UNCHECKED or self._parent._has_panic_handler:
            instruction(self)  # a handler may itself end this way
        else:
            self.panic(cause)

    def trap(self) -> None:
        """Panics. It is the machine's illegal instruction only in the mode UNCHECKED, or once the
        module has a panic handler of its own."""
        self._stop("trap", raw.tn_trap)

    def unreachable(self) -> None:
        """Says that control never gets here. That is checked wherever `trap` panics."""
        self._stop("reached unreachable code", raw.tn_unreachable)

    def unwrap(self, optional: Operand) -> Value:
        """The payload of an optional. None is a panic, unless the mode is UNCHECKED."""
        optional = self.load(optional) if isinstance(optional, (Place, Global)) else optional
        payload = raw.tn_unwrap(self, optional)
        if self._mode != Mode.UNCHECKED:
            self.check(self.tag(optional), "the optional is None")
        return payload

    # ---- Values from Python ----

    def value(self, type: TypeLike, value: Operand) -> Value:
        """A value of that type, from what Module.constant takes. Values may be among its parts."""
        type = self._context.type(type)
        made = loaded(value) if isinstance(value, Expression) else self._literal(type, value)
        if self.value_type(made) != type and not self._context.same_type(made.type, type):
            raise TypeMismatch(f"expected {type}, found {made.type}")
        return made

    def var(self, type: TypeLike, value: Operand, name: str | None = None) -> Place:
        """A local variable, which starts as `value`. The name is for a debugger."""
        place = self.local(type, name)
        self.store(place, value)
        return place

    def _natural_type(self, value: object) -> Type:
        cx = self._context
        if isinstance(value, (str, bytes)):
            return cx.pointer(cx.u8, const=True, many=True)
        if isinstance(value, numbers.Real) or hasattr(value, "dtype"):
            kind = bool if isinstance(value, bool) else int if isinstance(value, int) else float
            return cx.type(getattr(value, "dtype", kind))
        raise TypeMismatch(f"expected a value, found {described(value)}")

    def _literal(self, type: Type | None, value: Any) -> Value:
        """The extension calls this for whatever stands for a value, and is no plain number."""
        if isinstance(value, Const):
            return self.const_value(value)
        if isinstance(value, Global):
            return self.load(value)
        if type is None:
            is_function = isinstance(value, Func)
            return self.func_value(value) if is_function else self._literal(
                self._natural_type(value), value)
        kind = type.kind
        if kind == Kind.OPTIONAL and value is not None:
            return self.make_some(type, value)
        if isinstance(value, (tuple, list, dict)):
            if kind == Kind.STRUCT:
                names = _constants.field_names(type)
                return self.make_aggregate(type, _literals.field_values(value, names, type))
            if kind in (Kind.UNION, Kind.TAGGED_UNION):
                return self.make_variant(
                    type, *_literals.variant(value, _constants.field_names(type), type))
            if kind in (Kind.ARRAY, Kind.VECTOR) and any(map(holds_values, value)):
                return self.make_aggregate(type, value)
        return self.const_value(_constants.constant(self._parent, type, value))

    @blames_caller
    def _shift(self, op: Op, mode: Mode, x: Operand, count: Expression) -> Value:
        """For the operators, whose count may be signed. A negative one is too large."""
        count = self.load(count) if isinstance(count, Place) else count
        type = self.value_type(count)
        if not isinstance(x, Expression):
            x = self.value(type, x)
        if type.kind == Kind.INT and type.is_signed:
            count = self.bit_cast(self._context.uint(type.bit_size), count)
        return self.binary(op, mode, x, count)

    @blames_caller
    def _is_null(self, optional: Expression, is_wanted: bool) -> Value:
        """For `== None` and `!= None`."""
        if optional.type.kind != Kind.OPTIONAL:
            raise TypeMismatch(f"{optional.type} is no optional, and so is never None")
        return ~self.tag(optional) if is_wanted else self.tag(optional)

    # ---- Blocks ----

    def block_new_with(self, params: Iterable[TypeLike]) -> Block:
        """A block whose parameters are given by each `jump_with` to it."""
        types = [self._context.type(each) for each in _literals.listed(params)]
        block = raw.tn_block_new_with(self, types)
        self._flow.block_params[block] = types
        return block

    def jump_with(self, target: Block, args: Iterable[Operand]) -> None:
        """Jumps to a block that has parameters."""
        types = iter(self._flow.block_params.get(target, ()) if isinstance(target, Block) else ())
        raw.tn_jump_with(self, target, [
            each if isinstance(each, Expression) else self._literal(type, each)
            for each, type in zip(_literals.listed(args),
                                  itertools.chain(types, itertools.repeat(None)))])

    def _go_on_to(self, block: Block) -> None:
        if not self.is_terminated:
            self.jump(block)

    @managed
    def if_(self, condition: Operand, hint: HintLike = Hint.NONE) -> Steps:
        """What the `with` block builds runs if the condition holds."""
        then, otherwise, after = self.block_new(), self.block_new(), self.block_new()
        self.branch_hinted(condition, then, otherwise, hint)
        self.position(then)
        yield
        self._go_on_to(after)
        self.position(after)
        self._flow.unused_elses.append((otherwise, after))
        self._flow.else_is_due_at = self._call_count

    @managed
    def else_(self) -> Steps:
        """It comes right after an `if_` block. For `elif`, put another `if_` within it."""
        if self._flow.else_is_due_at != self._call_count:
            raise StateError("else_ must come right after an if_ block")
        otherwise, after = self._flow.unused_elses.pop()
        self.position(otherwise)
        yield
        self._go_on_to(after)
        self.position(after)

    def _turns(self, test: Callable[[], Operand] | None,
               step: Callable[[], None] | None = None) -> Steps:
        top, body, again, after = (self.block_new() for _ in builtins.range(4))
        self.jump(top)
        self.position(top)
        if test:
            self.branch(test(), body, after)
            self.position(body)
        self._flow.loops.append((after, again if step else top))
        yield
        self._go_on_to(self._flow.loops.pop()[1])
        if step:
            self.position(again)
            step()
            self.jump(top)
        self.position(after)

    @managed
    def loop(self) -> Steps:
        """Repeats until `break_` or `ret`."""
        yield from self._turns(None)

    @managed
    def while_(self, condition: Callable[[], Operand]) -> Steps:
        """Repeats while a condition holds. It is built once, at the loop's top, so it is given as
        a function: `with b.while_(lambda: n > 1)`."""
        if not callable(condition):
            raise TypeMismatch("while_ takes a function, as in `b.while_(lambda: n > 1)`: "
                               "a value would be worked out only once, before the loop")
        yield from self._turns(condition)

    @managed
    def range(self, start: Operand, stop: Operand = None,
              step: int = 1) -> Generator[Value, None, None]:
        """Counts as Python's range does, and gives the counter. That has the type of a bound that
        is no Python number, or else is an i64."""
        start, stop = (0, start) if stop is None else (start, stop)
        type = next((each.type for each in (start, stop) if isinstance(each, Expression)),
                    self._context.i64)
        if type.kind != Kind.INT or not isinstance(step, int):
            raise TypeMismatch("range takes integers, and its step is a Python int")
        if step == 0:
            raise ArgumentError("range cannot have a step of zero")
        last, counter = self.value(type, stop), self.var(type, start)
        # The counter stops at its type's end, which is at or past the bound.
        mode = Mode.UNCHECKED if abs(step) == 1 else Mode.SATURATING
        op, order = (Op.ADD, Comparison.LT) if step > 0 else (Op.SUB, Comparison.GT)
        for _ in self._turns(
                lambda: self.compare(order, counter, last),
                lambda: self.store(counter, self.binary(op, mode, counter, abs(step)))):
            yield self.load(counter)

    def _innermost_loop(self) -> tuple[Block, Block]:
        if not self._flow.loops:
            raise StateError("there is no loop here")
        return self._flow.loops[-1]

    def break_(self) -> None:
        """Leaves the innermost loop."""
        self.jump(self._innermost_loop()[0])

    def continue_(self) -> None:
        """Goes on to the innermost loop's next turn."""
        self.jump(self._innermost_loop()[1])

    @managed
    def match(self, value: Operand) -> Steps:
        """A switch on an integer, an enum or a bool. It holds only `case` and `default` blocks."""
        chosen = self.freeze(value) if not isinstance(value, Expression) else loaded(value)
        origin, match = self.current_block, Match(self.block_new())
        self.position(self.block_new())
        raw.tn_unreachable(self)  # so that what is built between the cases is an error
        self._flow.matches.append(match)
        yield
        self._flow.matches.pop()
        self.position(origin)
        self.switch(chosen, match.cases, match.default or match.after)
        self.position(match.after)

    def _arm(self, note: Callable[[Match, Block], None]) -> Steps:
        if not self._flow.matches or not self.is_terminated:
            raise StateError("case and default belong directly in a match block")
        match, block = self._flow.matches[-1], self.block_new()
        note(match, block)
        self.position(block)
        yield
        self._go_on_to(match.after)

    @managed
    def case(self, *values: Operand) -> Steps:
        """For these constants, and those in any Python range among them."""
        spans: list[tuple[Operand, Operand]] = []
        for each in values:
            if not isinstance(each, builtins.range):
                spans.append((each, None))
            elif each:
                spans += [(each[0], each[-1])] if each.step == 1 else [(one, None) for one in each]
        yield from self._arm(lambda match, block: match.cases.extend(
            (first, last, block) for first, last in spans))

    @managed
    def default(self) -> Steps:
        """For the values that no case has."""
        if self._flow.matches and self._flow.matches[-1].default:
            raise StateError("the match already has a default")
        yield from self._arm(lambda match, block: setattr(match, "default", block))

    # ---- Settings that last for a `with` block ----

    @managed
    def arithmetic(self, mode: ModeLike) -> Steps:
        """Sets `mode`."""
        outer = self._mode
        self._set_mode(mode)
        yield
        self._mode = outer

    @managed
    def handler(self, block: Block | None) -> Steps:
        """Sends the exceptions of compiled code to a block from `catch_new` or its like."""
        outer = self.current_handler
        self.set_handler(block)
        yield
        self.set_handler(outer)

    @managed
    def scope(self) -> Steps:
        """The locals that are made in it live only until its end."""
        self.scope_begin()
        yield
        self.scope_end()


def holds_values(given: object) -> bool:
    if isinstance(given, (tuple, list, dict)):
        return any(map(holds_values, given.values() if isinstance(given, dict) else given))
    return isinstance(given, (Expression, Global))
