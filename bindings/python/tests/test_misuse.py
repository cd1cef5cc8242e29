import copy
import gc
import inspect
import itertools
import operator
import os
import pickle
import random
import signal
import subprocess
import sys
import threading
import weakref
from concurrent.futures import ThreadPoolExecutor

import tenon
from support import Case, line


class Stopping(Case):
    def test_the_interpreter_outlives_each(self):
        cx = self.cx
        for body, text in [(lambda b, x: b.trap(), "trap"),
                           (lambda b, x: b.unreachable(), "unreachable"),
                           (lambda b, x: b.unwrap(x), "is None"),
                           (lambda b, x: b.unwrap(b.var(x.type, x)), "is None"),
                           (lambda b, x: b.var(cx.array(cx.i64, 0), [])[2**40], "length 0"),
                           (lambda b, x: b.local(cx.array(cx.i64, 0))[b.value(int, 0)], "index")]:
            for level in (0, 1):
                function = self.function(cx.i64, [cx.optional(cx.i64)], body, optimization=level)
                self.assertRaisesRegex(tenon.Panic, text, function, None)
        self.assertEqual(self.function(cx.i64, [cx.optional(cx.i64)], tenon.Builder.unwrap)(7), 7)

    def test_a_handler_and_unchecked_code_have_the_real_trap(self):
        def unchecked(m):
            with m.function("main", self.cx.i32) as b, b.arithmetic("unchecked"):
                b.trap()

        def handled(m):
            handler = m.declare("handler", self.cx.panic_signature())
            m.set_panic_handler(handler)
            with m.function(handler) as b:
                b.trap()
            with m.function("main", self.cx.i32) as b:
                b.panic("no")

        for build in (unchecked, handled):
            build(m := self.cx.module("stops"))
            m.emit("executable", program := self.folder() / "stops")
            self.assertEqual(subprocess.run(program, cwd=program.parent).returncode, -signal.SIGILL)


class Swapping(Case):
    def run_on_pair(self, statement):
        pair = self.cx.struct("Pair", {"a": self.cx.i64, "b": self.cx.i64})
        with self.cx.module("swap") as m:
            with m.function("f", self.cx.array(pair, 2), [self.cx.usize]) as b:
                xs = b.var(self.cx.array(pair, 2), [(1, 2), (3, 4)])
                exec(statement, {"xs": xs, "p": xs[0], "i": b.param(0)})
                b.ret(xs)
            return m.compile()["f"](0)

    def test_a_place_is_not_loaded_too_late(self):
        for statement in ["xs[0], xs[1] = xs[1], xs[0]", "xs[i + 1], xs[i] = xs[i], xs[i + 1]",
                          "t = xs[i]; xs[i] = xs[1]; xs[1] = t", "p.a, p.b = p.a + p.b, p.a",
                          "xs[0].a, xs[1].a = xs[1].a, xs[0].a", "t = p.a; p.a += 1; p.b = t",
                          "t = xs[0]; xs[0].a = 9; xs[1] = t"]:
            with self.subTest(statement), self.assertRaisesRegex(tenon.StateError, "load"):
                self.run_on_pair(statement)

    def test_what_is_plain_is_taken(self):
        for statement, result in [
                ("xs[i], xs[1] = xs[1].load(), xs[i].load()", [(3, 4), (1, 2)]),
                ("xs[0].a, xs[0].b = xs[1].b, xs[1].a", [(4, 3), (3, 4)]),
                ("p.a = 7; p.b = p.a; xs[1] = xs[0]", [(7, 7), (7, 7)]),
                ("t = p.a; t += 4; p.b = t", [(5, 5), (3, 4)])]:
            self.assertEqual(self.run_on_pair(statement), result)


class Building(Case):
    def test_each_is_refused_at_its_own_line(self):
        cx = self.cx
        point = cx.struct("Point", {"x": cx.i32})
        with self.m.function("other", cx.void, [cx.i32]) as other:
            foreign = other.param(0)
        cases = [
            (lambda b, x, p: x + b.value(cx.u8, 1), TypeError, "i32 and u8"),
            (lambda b, x, p: x + 1.5, TypeError, "expected i32, found 1.5"),
            (lambda b, x, p: x + "a", TypeError, "expected i32, found 'a'"),
            (lambda b, x, p: x + 2**40, ValueError, "does not fit"),
            (lambda b, x, p: x + 2**400, OverflowError, "does not fit"),
            (lambda b, x, p: x + foreign, tenon.HandleError, "another function"),
            (lambda b, x, p: foreign + 1, tenon.StateError, "has ended"),
            (lambda b, x, p: b.local(tenon.Context().i32), tenon.HandleError, "another context"),
            (lambda b, x, p: b.local("i32"), TypeError, "'type' must be Type, not str"),
            (lambda b, x, p: b.load(x), TypeError, "must be Place, not Value"),
            (lambda b, x, p: b.load(), TypeError, "lacks its argument 'place'"),
            (lambda b, x, p: b.call(other.function, x), TypeError, "must be a list"),
            (lambda b, x, p: b.param(-1), OverflowError, "cannot be -1"),
            (lambda b, x, p: b.unary(tenon.Op.ADD, x), TypeError, "must be UnaryOp"),
            (lambda b, x, p: b.unary("root", x), ValueError, "the choices are not, abs"),
            (lambda b, x, p: b.panic("a\0b"), ValueError, "zero byte"),
            (lambda b, x, p: p.z, AttributeError, "Point has no field named 'z'"),
            (lambda b, x, p: setattr(p, "x", 1), tenon.ConstError, "const"),
            (lambda b, x, p: x[0], TypeError, "cannot be indexed"),
            (lambda b, x, p: p[1], TypeError, "points to one item"),
            (lambda b, x, p: 1 if x > 0 else 2, TypeError, "b.if_"),
            (lambda b, x, p: list(x), TypeError, "b.range"),
            (lambda b, x, p: b.while_(x > 0).__enter__(), TypeError, "lambda"),
            (lambda b, x, p: b.else_().__enter__(), tenon.StateError, "right after"),
            (lambda b, x, p: operator.eq(x, None), TypeError, "never None"),
            (lambda b, x, p: x << foreign, tenon.HandleError, "another function"),
            (lambda b, x, p: b.ret(x) or x + 1, tenon.Error, "nothing can follow `ret`"),
            (lambda b, x, p: None, tenon.Error, "some path ends without `ret`"),
            (lambda b, x, p: list(b.range(3)), TypeError, "needs `with`"),
            (lambda b, x, p: b.if_(x > 0) and b.ret(x), tenon.StateError, "if_ does nothing"),
            (lambda b, x, p: b.break_(), tenon.StateError, "no loop"),
            (lambda b, x, p: b.ret(), TypeError, "expected i32, found None")]
        for misuse, kind, text in cases:
            with self.subTest(text), self.refused(kind, text):
                with self.m.function("f", cx.i32, [cx.i32, cx.pointer(point, const=True)]) as b:
                    misuse(b, *b.params)
        with self.m.function("f", cx.f64) as b:
            b.ret(1)
        self.assertEqual(self.m.compile()["f"](), 1)

    def test_what_shows_at_the_end_names_the_line_at_fault(self):
        with self.assertRaises(tenon.Error) as caught:
            with self.m.function("f", int, [int]) as b:
                with b.if_(b.param(0) > 0):
                    inner = b.param(0) + 1
                b.ret(inner)
                at = line() - 1
        error = caught.exception
        self.assertEqual((error.code, error.location), (tenon.ErrorCode.FLOW, (__file__, at, 0)))
        self.assertEqual(str(pickle.loads(pickle.dumps(error))), str(error))

    def test_a_function_does_not_go_on_from_an_error(self):
        for misuse in (lambda b: b.param(9), self.interrupt):
            with self.assertRaisesRegex(tenon.StateError, "has failed|half built by KeyError"):
                with self.m.function("f", self.cx.void) as b:
                    self.assertRaises(Exception, misuse, b)
            self.assertNotIn("f", self.m.compile())

    @staticmethod
    def interrupt(b):
        with b.loop():
            raise KeyError

    def test_a_dropped_builder_never_serves_another_function(self):
        function = self.m.declare("f", self.cx.signature(self.cx.void))
        first = self.m.begin(function)
        for _ in range(300):
            self.m.drop(function)
            self.m.begin(function)
            self.assertRaisesRegex(tenon.StateError, "dropped", first.return_void)

    def test_a_callbacks_exception_comes_out_of_the_call(self):
        record = self.cx.record("struct", "R", lazy_fields=lambda _: 1 // 0)
        self.assertRaises(ZeroDivisionError, lambda: record.size)
        self.assertRaises(tenon.Error, lambda: record.size)
        array = self.cx.array_lazy(int, lambda: "many")
        self.assertRaisesRegex(TypeError, "must be int, not str", lambda: array.size)
        closing = self.cx.array_lazy(int, lambda: self.cx.close() or 2)
        self.assertEqual(closing.size, 16)

    def test_only_tenon_makes_its_objects(self):
        for kind in (tenon.Value, tenon.Type, tenon.Builder, tenon.Code, tenon.Compiled):
            self.assertRaises(TypeError, kind)
            self.assertRaises(TypeError, object.__new__, kind)
        for each in (self.cx, self.cx.i32, self.m):
            self.assertRaises(TypeError, copy.copy, each)
        with self.refused(tenon.Error, "unknown target 'vax'"):
            tenon.Context(target="vax")
        with self.refused(TypeError, "no parameter 'optimisation'"):
            self.cx.jit(optimisation=1)


def everything():
    cx = tenon.Context()
    m, jit = cx.module("m"), cx.jit()
    pair = cx.struct("Pair", {"a": int, "b": int})
    jit.define_function("host", cx.signature(int), lambda: 7)
    with m.function("f", pair) as b:
        b.ret((b.call(m.declare("host", cx.signature(int))), 1))
    return {"context": cx, "module": m, "jit": jit, "code": jit.add(m)}


class Lifetimes(Case):
    def test_any_order_of_collection(self):
        for order in itertools.permutations(["context", "module", "jit", "code"]):
            objects = everything()
            f, references = objects["code"]["f"], [*map(weakref.ref, objects.values())]
            for name in order:
                del objects[name]
                gc.collect(1)
                self.assertEqual(f(), (7, 1))
        del f
        gc.collect()
        self.assertEqual([each() for each in references], [None] * 4)

    def test_any_order_of_closing(self):
        for order in itertools.permutations(["context", "module", "jit", "code"]):
            objects = everything()
            code, f = objects["code"], objects["code"]["f"]
            for name in order:
                objects[name].close()
                objects[name].close()
                if code.closed:
                    self.assertRaisesRegex(tenon.StateError, "the Code is closed", f)
                else:
                    self.assertEqual((f(), code["f"]()), ((7, 1), (7, 1)))

    def test_a_cycle_is_finalised_in_any_order(self):
        class Holder:
            def __del__(self):
                seen.append(self.f(1))
        seen, f, holder = [], self.identity(int), Holder()
        holder.f, holder.cycle = f, holder

        cycle = [jit := self.cx.jit()]
        signature = self.cx.signature(self.cx.void)
        jit.define_function("host", signature, lambda cycle=cycle: seen.append(len(cycle)))
        with self.m.function(None, signature) as b:
            b.call(self.m.declare("host", signature))
        self.m.add_destructor(b.function, 200)
        cycle.append(jit.add(self.m))
        del f, holder, jit, cycle
        gc.collect()
        self.assertEqual(sorted(seen), [1, 2])

    def test_use_after_close(self):
        i32, b = self.cx.i32, self.m.begin(self.m.declare("f", self.cx.signature(int, [int])))
        x = b.param(0)
        self.m.close()
        with self.refused(tenon.StateError, "the Module is closed"):
            x + 1
        self.cx.close()
        with self.refused(tenon.StateError, "the Context is closed"):
            i32.size
        self.assertEqual(repr([i32, x]), "[<tenon.Type of a closed context>, <tenon.Value>]")

    def test_code_that_is_closed_while_it_runs_finishes(self):
        jit, signature = self.cx.jit(), self.cx.signature(int)
        jit.define_function("host", signature, lambda: code.close() or jit.close() or 1)
        with self.m.function("f", signature) as b:
            b.ret(b.call(self.m.declare("host", signature)) + 1)
        code = jit.add(self.m)
        self.assertEqual(code["f"](), 2)


class Threads(Case):
    def test_they_share_a_context_and_a_jit(self):
        self.addCleanup(sys.setswitchinterval, sys.getswitchinterval())
        sys.setswitchinterval(1e-5)
        jit = self.cx.jit(optimization=1)

        def work(number):
            cx = self.cx if number % 3 else tenon.Context()
            m, box = cx.module("m"), cx.struct("Box", {"items": cx.array_lazy(int, lambda: 1)})
            with m.function(f"f{number}", int, [box]) as b:
                b.ret(b.param(0).items[0] + number)
            self.assertRaisesRegex(tenon.Error, str(number + 200), cx.int, number + 200)
            with jit.add(m) as code:
                return code[f"f{number}"](([1],))
        with ThreadPoolExecutor(6) as pool:
            self.assertEqual(list(pool.map(work, range(150))), list(range(1, 151)))

    def test_one_waits_for_anothers_callback(self):
        entered, events = threading.Event(), []

        def length():
            entered.set()
            waiter.join(.05)
            events.append("callback")
            return 1
        waiter = threading.Thread(target=lambda: entered.wait() and events.append(self.cx.i8.size))
        waiter.start()
        self.assertEqual(self.cx.array_lazy(int, length).size, 8)
        waiter.join()
        self.assertEqual(events, ["callback", 1])


class Monkey(Case):
    """Calls every public method with whatever is at hand. None may crash, or fail but clearly."""

    # These write files, or run code that the monkey has built.
    UNSAFE = {"emit", "emit_with_companion", "list_headers", "add_constructor", "add_destructor",
              "import_llvm", "llvm_triple", "set_section", "close"}
    PLAIN = [None, 0, 1, 2, -1, 2**32, 2**70, 1.5, True, "", "x", "f", "add", b"", b"bytes", [], {},
             (), object(), lambda *_: None, ("file", 1, 2), {"x": int}]

    def objects(self):
        cx = tenon.Context()
        m, point = cx.module("m"), cx.struct("Point", {"x": cx.i32, "y": cx.slice(cx.u8)})
        signature = cx.signature(cx.i32, [cx.i32, cx.pointer(point), cx.f64])
        function, done = m.declare("f", signature), everything()
        b = m.begin(function)
        return [cx, m, b, point, signature, function, cx.i32, cx.u8, *b.params, b.local(point),
                b.local(cx.i32), b.block_new(), m.variable("g", cx.i32, 1), m.const_bool(True),
                done["jit"], done["code"], done["module"], point.descriptor]

    def call(self, chance, method, objects):
        """An argument whose class is refused is drawn again, so that calls reach the library."""
        names = [name for name, each in inspect.signature(method).parameters.items()
                 if each.kind == each.POSITIONAL_OR_KEYWORD]
        choices = objects + self.PLAIN
        choices += [
            chance.sample(choices, 2), [chance.choice(objects)], (chance.choice(objects),) * 2]
        arguments = dict(zip(names, chance.choices(choices, k=len(names))))
        for _ in range(40):
            try:
                return method(*arguments.values())
            except tenon.Error as error:
                refused = [name for name in names if f"'{name}' must be" in error.text]
                if not refused:
                    return None
                arguments[refused[0]] = chance.choice(choices)
            except Exception as error:
                self.fail(f"{method.__name__}({arguments}): {error!r}")

    def test_it(self):
        chance = random.Random(int(os.environ.get("SEED", 1)))
        for _ in range(int(os.environ.get("ROUNDS", 200))):
            objects = self.objects()
            for _ in range(20):
                owner = chance.choice(objects[:3] * 8 + objects)
                name = chance.choice([each for each in dir(type(owner)) if each[0] != "_"] or ["-"])
                if name not in self.UNSAFE and callable(getattr(type(owner), name, None)):
                    made = self.call(chance, getattr(owner, name), objects)
                    objects += [made] * (type(made).__module__ == "tenon")
