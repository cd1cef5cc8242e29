import ctypes
import math
import operator
import random
import subprocess

import tenon
from support import Case, line
from tenon import Kind, Mode


class Types(Case):
    def test_layouts_are_those_of_c(self):
        cx = self.cx
        record = cx.struct("S", {"a": cx.u8, "b": cx.f64, "c": cx.array(cx.i16, 3)})
        self.assertEqual([(each.name, each.offset) for each in record.fields],
                         [("a", 0), ("b", 8), ("c", 16)])
        self.assertEqual((record.size, record.alignment, record.kind), (24, 8, Kind.STRUCT))
        self.assertEqual(cx.optional(cx.pointer(record, const=True)).name, "?*const S")
        self.assertEqual({cx.i32, cx.int(32), cx.c("int"), cx.type(ctypes.c_int)}, {cx.i32})
        self.assertNotEqual(cx.i32, tenon.Context().i32)

    def test_call_plans_of_other_targets(self):
        for target, names in [("x86_64-linux-gnu", ["xmm0", "rdi"]),
                              ("aarch64-linux-gnu", ["x0", "x1"])]:
            cx = tenon.Context(target=target)
            pair = cx.struct("Pair", [("x", cx.f64), ("n", cx.i64)])
            [route] = cx.signature(cx.void, [pair]).routes.params
            self.assertEqual([piece.name for piece in route.pieces], names)
            self.assertEqual((route.type, route.passing), (pair, tenon.Passing.DIRECT))
            self.assertIn(cx.target, tenon.targets())

    def test_a_lazy_type_is_asked_once(self):
        cx, asked = self.cx, []

        def fields(record):
            asked.append(record)
            cx.add_field(record, "next", cx.optional(cx.pointer(record)))
            cx.add_field(record, "items", cx.array_lazy(cx.u8, lambda: 9))

        node = cx.record("struct", "Node", layout="c", lazy_fields=fields)
        self.assertEqual(asked, [])
        self.assertEqual((node.size, node.size, asked), (24, 24, [node]))
        self.assertEqual(cx.pointer_with(None, lazy_pointee=lambda: node).child, node)

    def test_enumerators_keep_their_sign(self):
        cx = self.cx
        self.assertEqual(cx.enumerator_value(cx.enum("E", cx.i8, {"low": -128}), 0), -128)
        self.assertEqual(cx.enumerator_value(cx.enum("F", cx.u128, {"top": 2**128 - 1}), 0),
                         2**128 - 1)


class Operators(Case):
    def test_they_mean_what_pythons_do(self):
        chance, cx = random.Random(1), self.cx
        for name in "add sub mul floordiv mod and_ or_ xor lt le gt ge eq ne".split():
            op = getattr(operator, name)
            result = cx.bool if isinstance(op(1, 1), bool) else cx.i64
            both = self.function(result, [cx.i64, cx.i64], lambda b, x, y: op(x, y))
            left = self.function(result, [cx.i64], lambda b, y: op(-77, y))
            right = self.function(result, [cx.i64], lambda b, x: op(b.var(cx.i64, x), -7))
            for _ in range(20):
                x, y = chance.randint(-99, 99), chance.choice([-7, -77, 3, 50])
                self.assertEqual((both(x, y), left(y), right(x)), (op(x, y), op(-77, y), op(x, -7)))

    def test_the_rest(self):
        cx = self.cx
        self.assertEqual(self.function(cx.i32, [cx.i32], lambda b, x: ~(-x << 2 >> 1))(5), 9)
        self.assertEqual(self.function(cx.i32, [cx.i32], lambda b, x: x / 2)(-7), -3)
        self.assertEqual(self.function(cx.u8, [cx.u8], lambda b, x: 1 << x)(7), 128)
        self.assertEqual(
            self.function(cx.f64, [cx.i8], lambda b, x: abs(x.cast(float) / 4))(-1), .25)
        self.assertEqual(
            self.function(cx.f64, [cx.f64], lambda b, x: b.unary("sqrt", x))(2), math.sqrt(2))
        self.assertEqual(self.function(cx.u128, [cx.u128], lambda b, x: x + 2**127)(1), 2**127 + 1)
        lanes = cx.vector(cx.i32, 4)
        self.assertEqual(self.function(lanes, [lanes], lambda b, x: (x << 1) + 1)([1, 2, 3, -4]),
                         [3, 5, 7, -7])
        self.assertEqual(
            self.function(cx.u8, [cx.bool], lambda b, x: b.select(x, 9, b.value(cx.u8, 4)))(True),
            9)

    def test_signed_shifts_and_none(self):
        shift = self.function(int, [int, int], lambda b, x, n: (x >> n) + (1 << n))
        self.assertEqual(shift(-64, 3), 0)
        self.assertRaises(tenon.Panic, shift, 1, -1)
        for compare in (operator.eq, operator.ne):
            f = self.function(bool, [self.cx.optional(int)], lambda b, x: compare(x, None))
            self.assertEqual((f(None), f(0)), (compare(None, None), compare(0, None)))

    def test_modes(self):
        def twice(mode):
            def body(b, x):
                with b.arithmetic(mode):
                    doubled = (x * 2 | 0) // 1
                self.assertEqual(b.mode, Mode.CHECKED)
                return doubled
            return self.function(self.cx.u8, [self.cx.u8], body)

        self.assertEqual((twice("wrapping")(200), twice(Mode.SATURATING)(200)), (144, 255))
        self.assertRaisesRegex(tenon.Panic, r"overflow: 200 \* 2", twice("checked"), 200)

    def test_a_panic_names_the_line_that_built_the_check(self):
        for level in (0, 1):
            at = line() + 2
            divide = self.function(self.cx.i32, [self.cx.i32],
                                   lambda b, x: 7 // x, optimization=level)
            with self.assertRaises(tenon.Panic) as caught:
                divide(0)
            self.assertEqual(str(caught.exception),
                             f"{__file__}:{at}: panic: division by zero: 7 / 0")
            self.assertEqual(divide(2), 3)

    def test_a_front_end_has_locations_of_its_own(self):
        with self.assertRaisesRegex(TypeError, "^demo.src:7:12: tn_binary: "):
            with self.m.function("f", self.cx.void, [self.cx.i8, self.cx.u8]) as b:
                b.set_location(tenon.Location("demo.src", 7, 12))
                b.param(0) + b.param(1)


class Places(Case):
    def test_fields_and_items(self):
        cx = self.cx
        point = cx.struct("Point",
                          {"x": cx.i32, "type": cx.i32, "grid": cx.array(cx.array(cx.u8, 2), 2)})

        def body(b, i):
            p = b.var(point, {"x": i, "type": 2, "grid": [[1, 2], [3, 4]]})
            p.x += 10
            p["type"] *= p.x
            p.grid[i, 1] += 5
            p.address().grid[0][0] = 9
            return p
        f = self.function(point, [cx.i32], body)
        self.assertEqual(f(1), (11, 22, [[9, 2], [3, 9]]))
        for index in (2, -1):
            self.assertRaisesRegex(tenon.Panic, f"index {index}, length 2", f, index)

    def test_an_update_stores_once(self):
        cx = self.cx
        with self.m.function("f", cx.void, [cx.pointer(cx.i32, tenon.PointerFlag.VOLATILE)]) as b:
            pointer, = b.params
            b.mode = Mode.WRAPPING
            pointer[0] += 1
        self.assertEqual(self.m.emit_to_memory("ir").decode().count("store"), 1)

    def test_null_and_variants_are_checked(self):
        cx = self.cx
        shape = cx.tagged_union("Shape", {"square": cx.i32, "circle": cx.f64})
        side = self.function(cx.i32, [shape], lambda b, s: s.square)
        self.assertEqual(side(("square", 3)), 3)
        self.assertRaisesRegex(tenon.Panic, "not 'square'", side, {"circle": 1.0})

        def change(b, s):
            place = b.var(shape, s)
            place.circle = 2.5
            return place
        self.assertEqual(self.function(shape, [shape], change)(("square", 1)), ("circle", 2.5))
        first = self.function(cx.i32, [cx.optional(cx.pointer(cx.i32))], lambda b, p: p[0])
        self.assertEqual(first(ctypes.c_int(4)), 4)
        self.assertRaisesRegex(tenon.Panic, "null pointer", first, None)

    def test_constants_and_globals(self):
        cx, m = self.cx, self.m
        colour = cx.enum("Colour", cx.u8, ["red", "green"])
        entry = cx.struct(
            "Entry", {
                "name": cx.slice(cx.u8, const=True), "colour": cx.optional(colour), "weights":
                cx.slice(cx.f32, const=True)})
        m.variable("entries", cx.array(entry, 2), [("é", "green", [1, 2.5]), ("", None, [])],
                   const=True)
        count = m.variable("count", cx.i64, 40)
        with m.function("bump", cx.i64) as b:
            place = b.global_place(count)
            place += 1
            b.ret(count)
        code = m.compile()
        self.assertEqual(code["entries"].value, [("é".encode(), 1, [1, 2.5]), (b"", None, [])])
        code["count"].value += 1
        self.assertEqual(code["bump"](), 42)
        with self.refused(tenon.ConstError, "const"):
            code["entries"].value = []
        self.assertEqual(("bump" in code, "other" in code), (True, False))


class Control(Case):
    def test_branches_and_loops(self):
        def collatz(b, start):
            n, steps = b.var(int, start), b.var(int, 0)
            with b.while_(lambda: n != 1):
                with b.if_(n % 2 == 0):
                    n //= 2
                with b.else_():
                    n.store(3 * n + 1)
                steps += 1
            return steps
        self.assertEqual(self.function(int, [int], collatz)(27), 111)

    def test_else_goes_with_its_own_if(self):
        with self.m.function("f", int, [int]) as b:
            x, = b.params
            with b.if_(x > 0):
                with b.if_(x > 10):
                    b.ret(2)
                b.ret(1)
            with b.else_():
                with b.if_(x == 0):
                    b.ret(0)
                with b.else_():
                    b.ret(-1)
        self.assertEqual([*map(self.m.compile()["f"], [11, 5, 0, -5])], [2, 1, 0, -1])

    def test_range_counts_as_pythons_does_to_the_ends_of_a_type(self):
        for type, low, high in [(self.cx.i8, -128, 127), (self.cx.u8, 0, 255)]:
            for step in (1, -1, 7, -100):
                def body(b, start, stop):
                    total = b.var(int, 0)
                    with b.range(start, stop, step) as i:
                        total += i.cast(int) + 1000
                    return total
                f = self.function(int, [type, type], body)
                for bounds in [(low, high), (high, low), (5, 5), (3, 9)]:
                    self.assertEqual(f(*bounds), sum(i + 1000 for i in range(*bounds, step)))

    def test_break_continue_and_match(self):
        def body(b):
            total = b.var(int, 0)
            with b.range(100) as i:
                with b.match(i):
                    with b.case(1, range(3, 6)):
                        b.continue_()
                    with b.case(8):
                        b.break_()
                    with b.default():
                        total += 100
                total += i
            with b.loop():
                b.break_()
            return total
        self.assertEqual(self.function(int, [], body)(), 400 + 2 + 6 + 7)

    def test_blocks_by_hand(self):
        def body(b, x):
            join = b.block_new_with([self.cx.u8])
            wrapped, fault = b.binary_flagged("add", x, 200)
            with b.if_(fault):
                b.jump_with(join, [0])
            b.jump_with(join, [wrapped])
            b.position(join)
            return b.block_param(join, 0)
        self.assertEqual([*map(self.function(self.cx.u8, [self.cx.u8], body), [5, 99])], [205, 0])

    def test_recursion_and_the_c_library(self):
        cx, m = self.cx, self.m
        strlen = m.declare("strlen",
                           cx.signature(cx.usize, [cx.pointer(cx.u8, const=True, many=True)]))
        with m.function("factorial", cx.usize, [cx.usize]) as b:
            n, = b.params
            with b.if_(n == 0):
                b.ret(b.call(strlen, ["x"]))
            b.ret(n * b.call(b.function, [n - 1]))
        self.assertEqual(m.compile(1)["factorial"](20), math.factorial(20))

    def test_exceptions_and_generics(self):
        cx, m = self.cx, self.m
        t = cx.type_parameter("T")
        with m.function(None, cx.generic_signature([t], cx.signature(cx.void,
                                                                     [cx.pointer(t)]))) as b:
            b.throw(b.size_value(t))
        thrower = b.function
        with m.function("f", cx.usize) as b:
            caught = b.catch_new(cx.usize)
            with b.handler(caught):
                b.call(thrower, [b.local(cx.array(cx.i16, 5)).address()])
            b.ret(0)
            b.position(caught)
            b.ret(b.block_param(caught, 0))
        self.assertEqual(m.compile()["f"](), 10)


class Files(Case):
    def setUp(self):
        super().setUp()
        with self.m.function("main", self.cx.i32) as b:
            b.print_line(b.value(self.cx.struct("P", {"x": float}), (1.5,)))
            b.ret(3)

    def test_an_executable(self):
        path = self.folder() / "é"
        self.m.emit("executable", path, debug_info=True, libraries=["m"])
        done = subprocess.run([path], capture_output=True)
        self.assertEqual((done.returncode, done.stdout), (3, b"P{ .x = 1.5 }\n"))
        with self.refused(OSError, "no such|No such"):
            self.m.emit("object", path.parent / "absent/x.o")

    def test_saving_joining_and_objects(self):
        with self.m.function("seven", int) as b:
            b.ret(7)
        saved = self.m.save()
        cx = tenon.saved_context(saved)
        joined = cx.module("joined")
        joined.join(cx.load_module(saved))
        self.assertEqual(joined.compile()["seven"](), 7)
        code = cx.jit().add_object(cx, joined.emit_to_memory("object"))
        self.assertEqual(code.function("seven", cx.signature(int))(), 7)
        with self.refused(TypeError, "has no types"):
            code["seven"]
        self.assertIn("seven(void)", self.m.c_header())

    def test_llvm(self):
        m, seen = self.cx.module("imported"), []
        m.import_llvm(b"define i32 @next(i32 %x) { %y = add i32 %x, 1\n ret i32 %y }")
        self.assertEqual(m.compile(2)["next"](4), 5)
        text = m.emit_to_memory("assembly", backend="llvm",
                                progress=lambda *done: seen.append(done))
        self.assertIn(b"next:", text)
        self.assertEqual(seen[0], (0, 1))
        with self.assertRaisesRegex(tenon.StateError, "progress callback"):
            m.emit_to_memory("object", optimization=2, progress=lambda *_: m.check())
