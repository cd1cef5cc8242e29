"""rounds.py tenon|llvmlite WORK LEVEL COUNT: prints the wall and CPU seconds of one round.

A round of `arithmetic` or `branches` builds a function of 200 operations, compiles it, makes it
callable, calls it once and releases it. Tenon makes a new context and JIT each time, and keeps its
safety checks. llvmlite keeps its engine and its passes, and neither verifies nor checks overflow.
A round of `numbers` or `array` is one call."""

import ctypes
import itertools
import operator
import sys
import time
from typing import Any, Callable

import numpy

Round = Callable[[], Any]
X, Y, CELLS = 123456789, 987, 8
# None of it overflows, and an optimiser can remove little of it.
STEPS = list(itertools.islice(itertools.cycle(
    [("mul", "y"), ("add", 12345), ("xor", "x"), ("rshift", 3), ("and_", 0xfffffff)]), 200))
# Each is a load, a comparison, a branch, a sum, a difference, two stores and a jump: 8 in all.
BRANCHES = [(index % CELLS, index * 3 % CELLS, 40 * index) for index in range(25)]


def arithmetic(x: Any, y: Any, apply: Callable[[str, Any, Any], Any]) -> Any:
    result = x
    for name, operand in STEPS:
        result = apply(name, result, x if operand == "x" else y if operand == "y" else operand)
    return result


def by_operator(name: str, left: Any, right: Any) -> Any:
    return getattr(operator, name)(left, right)


def expected(work: str) -> Any:
    if work != "branches":
        return {"arithmetic": arithmetic(X, Y, by_operator), "numbers": X + Y, "array": 3}[work]
    cells = list(range(CELLS))
    for source, target, limit in BRANCHES:
        cells[target] = cells[source] + Y if cells[source] < limit else cells[source] - 7
    return cells[0]


def tenon_round(work: str, level: int) -> Round:
    import tenon

    def compiled() -> Any:
        cx = tenon.Context()
        m = cx.module("round")
        first = cx.pointer(cx.i64, many=True) if work in ("branches", "array") else cx.i64
        with m.function("f", cx.i64, [first, cx.i64]) as b:
            x, y = b.params
            for source, target, limit in BRANCHES if work == "branches" else ():
                cell = x[source].load()
                with b.if_(cell < limit):
                    x[target] = cell + y
                with b.else_():
                    x[target] = cell - 7
            b.ret(arithmetic(x, y, by_operator) if work == "arithmetic" else
                  x + y if work == "numbers" else x[0 if work == "branches" else 3])
        return m.compile(level)["f"]

    cells, kept = numpy.arange(CELLS), compiled()
    rounds: dict[str, Round] = {
        "arithmetic": lambda: compiled()(X, Y), "branches": lambda: compiled()(cells.copy(), Y),
        "numbers": lambda: kept(X, Y), "array": lambda: kept(cells, Y)}
    return rounds[work]


def llvmlite_round(work: str, level: int) -> Round:
    from llvmlite import binding, ir  # type: ignore[import]
    binding.initialize()
    binding.initialize_native_target()
    binding.initialize_native_asmprinter()
    machine = binding.Target.from_default_triple().create_target_machine(opt=level)
    engine = binding.create_mcjit_compiler(binding.parse_assembly(""), machine)
    passes, chooser = binding.ModulePassManager(), binding.PassManagerBuilder()
    chooser.opt_level = level
    chooser.populate(passes)
    i64, serials, has_cells = ir.IntType(64), itertools.count(), work in ("branches", "array")
    prototype = ctypes.CFUNCTYPE(ctypes.c_int64, ctypes.c_void_p if has_cells else ctypes.c_int64,
                                 ctypes.c_int64)

    def compiled() -> tuple[Any, Any]:
        m, name = ir.Module(), f"f{next(serials)}"
        f = ir.Function(m, ir.FunctionType(i64, [i64.as_pointer() if has_cells else i64, i64]),
                        name)
        b, (x, y) = ir.IRBuilder(f.append_basic_block()), f.args

        def apply(name: str, left: Any, right: Any) -> Any:
            method = getattr(b, "ashr" if name == "rshift" else name)
            return method(left, i64(right) if isinstance(right, int) else right)

        for source, target, limit in BRANCHES if work == "branches" else ():
            cell = b.load(b.gep(x, [i64(source)]))
            with b.if_else(b.icmp_signed("<", cell, i64(limit))) as (then, otherwise):
                with then:
                    b.store(b.add(cell, y), b.gep(x, [i64(target)]))
                with otherwise:
                    b.store(b.sub(cell, i64(7)), b.gep(x, [i64(target)]))
        b.ret(arithmetic(x, y, apply) if work == "arithmetic" else b.add(x, y) if work == "numbers"
              else b.load(b.gep(x, [i64(0 if work == "branches" else 3)])))
        parsed = binding.parse_assembly(str(m))
        if level:
            passes.run(parsed)
        engine.add_module(parsed)
        engine.finalize_object()
        return prototype(engine.get_function_address(name)), parsed

    def once(*arguments: Any) -> Any:
        function, parsed = compiled()
        result = function(*arguments)
        engine.remove_module(parsed)
        return result

    def branches() -> Any:
        copy = cells.copy()
        return once(copy.ctypes.data, Y)

    cells, kept = numpy.arange(CELLS), compiled()[0]
    rounds: dict[str, Round] = {
        "arithmetic": lambda: once(X, Y), "branches": branches, "numbers":
        lambda: engine and kept(X, Y), "array": lambda: engine and kept(cells.ctypes.data, Y)}
    return rounds[work]


def main(side: str, work: str, level: str, count: str) -> str | None:
    one_round = (tenon_round if side == "tenon" else llvmlite_round)(work, int(level))
    if (result := one_round()) != expected(work):
        return f"{side} gave {result}, not {expected(work)}"
    wall, cpu = time.perf_counter(), time.process_time()
    for _ in range(int(count)):
        one_round()
    print((time.perf_counter() - wall) / int(count), (time.process_time() - cpu) / int(count))
    return None


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
