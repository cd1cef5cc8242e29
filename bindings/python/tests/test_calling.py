import array
import ctypes
import gc
import math
import mmap
import threading

import numpy as np

import tenon
from support import Case


class Values(Case):
    def test_each_kind_goes_there_and_back(self):
        cx = self.cx
        colour = cx.enum("Colour", cx.i8, {"red": -3, "green": 4})
        packed = cx.struct("Packed", {"a": cx.int(3), "b": cx.bool, "c": cx.uint(9)}, "packed")
        niche = cx.tagged_union("Niche", {"none": cx.void, "flag": cx.bool, "other": cx.void})
        for type, values in [
                (cx.bool, [True, False]), (cx.i8, [-128, 127]), (cx.u64, [0, 2**64 - 1]),
                (cx.int(5), [-16, 15]), (cx.i128, [-2**127, 2**127 - 1]), (cx.uint(0), [0]),
                (cx.f16, [.5]), (cx.f32, [-1.5, math.inf]), (cx.f64, [5e-324]),
                (cx.c("long_double"), [0.1, -0.0, 5e-324, -math.inf]), (cx.float(128), [0.1]),
                (cx.complex(cx.f64), [1 + 2j]), (colour, [-3, 4]), (packed, [(-4, True, 511)]),
                (cx.optional(cx.optional(colour)), [None, 4]), (cx.optional(cx.f64), [None, 0.0]),
                (niche, [("none", None), ("flag", True), ("other", None)]),
                (cx.array(cx.f64, 40), [[1.5] * 40]), (cx.vector(cx.f32, 3), [[1, 2, 3]]),
                (cx.tuple("auto", [cx.u8, cx.f64, cx.u8]), [(1, 2.0, 3)]),
                (cx.slice(cx.u8, const=True), [b"", b"a\0b"])]:
            same = self.identity(type)
            for value in values:
                with self.subTest(type=type, value=value):
                    self.assertEqual(same(value), value)
                    if type.kind not in (tenon.Kind.SLICE,):
                        self.assertEqual(
                            self.function(type, [], lambda b: b.value(type, value))(), value)

    def test_wide_floats_are_the_machines(self):
        cx = self.cx
        for type in (cx.f16, cx.c("long_double"), cx.float(128)):
            self.assertEqual(
                self.function(cx.f64, [type], lambda b, x: x.cast(float))(-2.75), -2.75)
            self.assertEqual(self.function(type, [cx.f64], lambda b, x: x.cast(type))(-2.75), -2.75)

    def test_many_arguments(self):
        f = self.function(float, [int, float] * 10, lambda b, *xs: sum(x.cast(float) for x in xs))
        self.assertEqual(f(*range(20)), 190)

    def test_wrong_arguments(self):
        cx = self.cx
        point = cx.struct("Point", {"x": cx.i32, "y": cx.i32})
        cases = [
            (cx.u8, 256, OverflowError, "argument 1 of f: 256 does not fit in u8"),
            (cx.u64, -1, OverflowError, "-1 does not fit"), (cx.i64, 2**63, OverflowError, "fit"),
            (cx.i32, 1.0, TypeError, "expected i32, found 1.0"), (cx.i32, None, TypeError, "None"),
            (cx.f64, "1", TypeError, "expected f64"), (cx.f32, 1e39, OverflowError, "f32"),
            (cx.bool, 2, TypeError, "expected bool"), (point, (1,), ValueError, "2 parts"),
            (point, {"x": 1, "z": 2}, ValueError, "has the fields"),
            (cx.enum("E", cx.u8, ["a"]), 1, ValueError, "no value 1"),
            (cx.pointer(cx.i32), 4096, TypeError, "expected a buffer"),
            (cx.pointer(cx.i32), None, TypeError, "expected a buffer"),
            (cx.pointer(cx.i32), ctypes.POINTER(ctypes.c_int)(), ValueError, "null")]
        for type, value, kind, text in cases:
            same = self.identity(type)
            with self.subTest(type=type), self.refused(kind, text):
                same(value)
        with self.refused(TypeError, "takes 1 argument, but is given 2"):
            same(1, 2)

    def test_a_named_tuple_goes_by_its_names(self):
        xy = self.identity(self.cx.struct("XY", {"x": int, "y": int}))
        yx = self.identity(self.cx.struct("YX", {"y": int, "x": int}))
        self.assertEqual(repr(yx(xy((1, 2)))), "YX(y=2, x=1)")

    def test_descriptors(self):
        cx = self.cx
        entry = cx.struct("Entry", {"id": cx.u16, "tags": cx.slice(cx.i8, const=True)}).descriptor
        self.assertEqual(entry.encode((1, [-1, 2])), b"\1\0" b"\2\0\0\0" b"\xff\2")
        self.assertEqual(entry.decode(b"\1\0\1\0\0\0\7"), (1, [7]))
        self.assertEqual(entry.format((1, [7])), "Entry{ .id = 1, .tags = { 7 } }")
        self.assertEqual((entry.equal((1, []), (1, [])), entry.equal((1, []), (1, [0]))),
                         (True, False))
        with self.refused(tenon.LibraryError, "."):
            entry.decode(b"\1")


class Buffers(Case):
    def doubler(self, element):
        def body(b, xs):
            with b.range(xs.len) as i:
                xs[i] *= 2
            return xs.len
        return self.function(self.cx.usize, [self.cx.slice(element)], body)

    def test_they_are_not_copied(self):
        double = self.doubler(np.int32)
        for _ in range(2):  # the second time goes the quick way
            for numbers in (np.array([1, 2], "i4"), array.array("i", [1, 2]), (ctypes.c_int * 2)(1,
                                                                                                 2),
                            memoryview(bytearray(b"\1\0\0\0\2\0\0\0")).cast("i")):
                self.assertEqual((double(numbers), double(numbers), list(numbers)), (2, 2, [4, 8]))
        self.assertEqual((double(np.ones((2, 3), "i4")), double(np.ones(0, "i4"))), (6, 0))
        with mmap.mmap(-1, 5) as pages:
            self.assertEqual(self.doubler(self.cx.u8)(pages), 5)

    def test_they_are_checked_every_time(self):
        double, good = self.doubler(float), np.ones(4)
        frozen = np.ones(4)
        frozen.flags.writeable = False
        for bad, kind, text in [(np.ones(4,
                                         "i8"), TypeError, "a buffer of f64, found one of int64"),
                                (np.ones(4, "f4"), TypeError, "float32"),
                                (np.ones(4, ">f8"), TypeError, ">f8"),
                                (np.ones(4, object), TypeError, "object"),
                                (np.ones(4, "M8[s]"), TypeError, "buffer"),
                                (frozen, TypeError, "read-only"),
                                (good[::2], ValueError, "contiguous"),
                                (good[::-1], ValueError, "contiguous"),
                                (np.ones((2, 2)).T, ValueError, "contiguous"),
                                (np.zeros(33, "u1")[1:].view("f8"), ValueError, "aligned"),
                                (np.float64(1), TypeError, "read-only"),
                                (bytes(32), TypeError, "format 'B'"),
                                ((ctypes.c_double.__ctype_be__ * 2)(), TypeError, "c_double_be"),
                                ([1.0], TypeError, "found list")]:
            double(good)
            with self.subTest(text), self.refused(kind, text):
                double(bad)
        with self.refused(TypeError, "read-only"):
            self.doubler(self.cx.u8)(b"abc")
        length = self.function(self.cx.usize, [self.cx.slice(float, const=True)],
                               lambda b, xs: xs.len)
        self.assertEqual(length(frozen), 4)

    def test_rows_are_arrays(self):
        cx = self.cx
        corner = self.function(float, [cx.slice(cx.array(float, 3))],
                               lambda b, rows: rows[rows.len - 1, 2])
        self.assertEqual(corner(np.arange(6.0).reshape(2, 3)), 5)
        with self.refused(TypeError, r"shape \(3, 2\)"):
            corner(np.ones((3, 2)))
        whole = self.function(float, [cx.pointer(cx.array(float, 3))], lambda b, row: row[2])
        self.assertEqual(whole(np.arange(3.0)), 2)
        with self.refused(TypeError, "shape"):
            whole(np.ones(2))

    def test_structured_dtypes(self):
        fields = [("id", "u1"), ("at", [("x", "f8"), ("y", "c8")]), ("tag", "S3"),
                  ("grid", "i2", (2, 2))]
        spaced = np.dtype({"names": ["id", "at", "grid"], "offsets": [3, 8, 32], "itemsize": 64,
                           "formats": ["u1", [("x", "f8")], ("i2", (2, 2))]})

        def body(b, rows):
            rows[1].at.x = rows[1].id.cast(float) + rows[0].grid[1, 0].cast(float)
            return rows[1]
        for dtype in (np.dtype(fields), np.dtype(fields, align=True), spaced):
            type, rows = self.cx.type(dtype), np.zeros(2, dtype)
            self.assertEqual((type.size, type), (dtype.itemsize, self.cx.type(dtype)))
            rows["id"], rows["grid"][0, 1, 0] = 3, 4
            f = self.function(type, [self.cx.slice(dtype)], body)
            self.assertEqual((f(rows).at.x, f(rows).id, rows["at"]["x"].tolist()), (7, 3, [0, 7]))
            self.assertEqual(self.identity(type)(rows[1]).at.x, 7)
            with self.refused(TypeError, "expected a buffer of"):
                f(np.zeros(2, [("id", "u1"), ("rest", "u1", dtype.itemsize - 1)]))
        first = self.function(float, [self.cx.slice(np.dtype([("x", "f8"), ("y", "f8")]))],
                              lambda b, rows: rows[0].x)
        with self.refused(TypeError, "expected a buffer of"):
            first(np.zeros(1, [("y", "f8"), ("x", "f8")]))
        with self.refused(TypeError, "no type for"):
            self.cx.type(np.dtype([("x", object)]))

    def test_ctypes_bit_fields_stay_where_ctypes_has_them(self):
        for before in (ctypes.c_char, ctypes.c_char * 3, ctypes.c_short, ctypes.c_double):
            for unit, width in ((ctypes.c_uint, 3), (ctypes.c_uint, 30), (ctypes.c_uint64, 9)):
                class Flags(ctypes.Structure):
                    _fields_ = [("first", before), ("bits", unit, width), ("more", unit, 5),
                                ("last", ctypes.c_uint8)]

                read = self.function(Flags, [self.cx.pointer(Flags)], lambda b, p: p[0])
                self.assertEqual(read(Flags(bits=5, more=17, last=9))[1:], (5, 17, 9))

    def test_ctypes_numbers_and_references(self):
        add = self.function(self.cx.i32, [self.cx.pointer(self.cx.i32), self.cx.i32],
                            lambda b, p, x: p[0] + x)
        self.assertEqual(add(ctypes.byref(ctypes.c_int(2)), ctypes.c_int(3)), 5)
        self.assertRaisesRegex(TypeError, "c_double", add, ctypes.byref(ctypes.c_double()), 1)
        self.assertRaisesRegex(ValueError, "offset", add, ctypes.byref((ctypes.c_int * 2)(), 4), 1)

    def test_a_ctypes_function_of_other_types_is_refused(self):
        signature = self.cx.signature(self.cx.i32, [self.cx.i64])
        call = self.function(self.cx.i32, [self.cx.pointer(signature, const=True)],
                             lambda b, f: b.call_indirect(f, [-4]))
        self.assertEqual(call(ctypes.CFUNCTYPE(ctypes.c_int, ctypes.c_int64)(abs)), 4)
        for types in [(ctypes.c_int, ctypes.c_double), (ctypes.c_int, ctypes.c_int),
                      (ctypes.c_int,), (ctypes.c_float, ctypes.c_int64), (None, ctypes.c_int64)]:
            other = ctypes.CFUNCTYPE(*types)(abs)
            self.assertRaisesRegex(TypeError, "other types", call, other)
            self.assertRaisesRegex(TypeError, "other types", self.cx.jit().define_function, "f",
                                   signature, other)

    def test_ctypes_structures(self):
        class Node(ctypes.Structure):
            pass

        Node._fields_ = [("low", ctypes.c_int, 3), ("high", ctypes.c_int, 9),
                         ("next", ctypes.POINTER(Node))]

        class Packed(ctypes.Structure):
            _pack_ = 1
            _fields_ = [("a", ctypes.c_char), ("b", ctypes.c_double)]

        class More(Packed):
            _fields_ = [("c", ctypes.c_short)]

        last = Node(-2, 100)
        second = self.function(ctypes.c_int, [self.cx.pointer(Node)],
                               lambda b, n: n.next.high + n.next.low)
        self.assertEqual(second(Node(0, 0, ctypes.pointer(last))), 98)
        self.assertRaisesRegex(tenon.Panic, "null pointer", second, ctypes.pointer(last))
        self.assertEqual(self.identity(Node)(last), (-2, 100, None))
        self.assertEqual(self.identity(Packed)(Packed(b"a", 1.5)), (97, 1.5))
        self.assertEqual(self.identity(More)(More(b"a", 1.5, 3)), (97, 1.5, 3))
        with self.refused(TypeError, "found one of Packed"):
            second(Packed())

    def test_a_pointer_keeps_what_it_may_point_into(self):
        numbers = self.identity(self.cx.slice(self.cx.u8))(held := bytearray(b"abc"))
        self.assertRaises(BufferError, held.clear)
        del held
        gc.collect()
        numbers[-1] = 1
        self.assertEqual(list(numbers), [97, 98, 1])
        self.assertEqual(self.doubler(self.cx.u8)(numbers), 3)
        with self.refused(IndexError, "length 3"):
            numbers[3]
        with self.refused(TypeError, "a pointer to u8"):
            self.doubler(self.cx.i64)(numbers)


class Callbacks(Case):
    def caller(self, function):
        cx, m, jit = self.cx, self.cx.module("caller"), self.cx.jit()
        signature = cx.signature(int, [int])
        jit.define_function("host", signature, function)
        with m.function("f", signature) as b:
            b.ret(b.call(m.declare("host", signature), b.params) + 1)
        return jit.add(m)["f"]

    def test_python_and_ctypes_functions(self):
        self.assertEqual(self.caller(lambda x: 2 * x)(4), 9)
        self.assertEqual(self.caller(ctypes.CDLL(None).labs)(-4), 5)
        recursive = self.caller(lambda x: x and recursive(x - 1))
        self.assertEqual(recursive(3), 4)

    def test_exceptions_come_out_of_the_call(self):
        f = self.caller(lambda x: 1 // x)
        self.assertRaises(ZeroDivisionError, f, 0)
        self.assertEqual(f(1), 2)
        self.assertRaisesRegex(TypeError, "expected i64, found 'x'", self.caller(lambda x: "x"), 0)
        inner = self.function(int, [int], lambda b, x: 1 // x)
        self.assertRaisesRegex(tenon.Panic, "division by zero", self.caller(inner), 0)
        endless = self.caller(lambda x: endless(x))
        self.assertRaises(RecursionError, endless, 0)

    def test_functions_as_values(self):
        cx = self.cx
        pair = cx.struct("Pair", {"a": cx.f32, "b": cx.i64})
        pointer = cx.pointer(cx.signature(pair, [pair]), const=True)
        apply = self.function(pair, [pointer], lambda b, f: b.call_indirect(f, [(1.5, 2)]))
        self.assertEqual(apply(lambda p: (p.b, 7)), (2, 7))
        self.assertEqual(apply(self.identity(pair)), (1.5, 2))
        self.assertEqual(self.identity(pointer)(self.identity(pair))((3, 4)), (3, 4))
        with self.refused(TypeError, r"found fn \(i64\) i64"):
            apply(self.identity(int))

    def test_the_gil_is_released(self):
        """The call ends only once Python has run on another thread."""
        def body(b, flags):
            b.atomic_store(flags[0], 1, "release")
            with b.while_(lambda: b.atomic_load(flags[1], "acquire") == 0):
                pass
        flags = array.array("i", [0, 0])
        thread = threading.Thread(
            target=self.function(self.cx.void, [self.cx.slice(self.cx.i32)], body), args=[flags])
        thread.start()
        while not flags[0]:
            thread.join(.001)
        self.assertRaises(BufferError, flags.append, 0)
        flags[1] = 1
        thread.join()


class Jits(Case):
    def constant(self, name, number, attributes=0, cx=None):
        m = (cx or self.cx).module(name)
        with m.function(name, int, attributes=attributes) as b:
            b.ret(number)
        return m

    def test_code_stays_until_it_is_closed(self):
        jit, signature = self.cx.jit(), self.cx.signature(int)
        jit.add(self.constant("forgotten", 1, cx=tenon.Context()))
        gc.collect()
        self.assertEqual(jit.function("forgotten", signature)(), 1)
        with jit.add(self.constant("closed", 2)):
            found = jit.function("closed", signature)
        self.assertEqual(found(), 2)
        with self.refused(KeyError, "no export named 'closed'"):
            jit.function("closed", signature)

    def test_replacing(self):
        jit = self.cx.jit()
        f = jit.add(self.constant("f", 1, tenon.FuncAttribute.REPLACEABLE))["f"]
        jit.add(self.constant("f", 2)).close()
        self.assertEqual(f(), 2)

    def test_a_constructor_may_panic(self):
        with self.m.function(None, self.cx.void) as b:
            b.panic("too early")
        self.m.add_constructor(b.function, 200)
        self.assertRaisesRegex(tenon.Panic, "too early", self.m.compile)

    def test_tiers(self):
        jit = self.cx.jit(tiered=True, hot_count=10)
        code = jit.add(self.constant("f", 1))
        self.assertEqual(code.locate("f").optimization, tenon.Optimization.O0)
        self.assertEqual(sum(code["f"]() for _ in range(20)), 20)
        code.await_tiers()
        site = code.locate("f")
        self.assertEqual((site.optimization, jit.locate(site.start), jit.locate(8)),
                         (1, site, None))

    def test_the_hosts_globals_and_thread_locals(self):
        jit, shared = self.cx.jit(), np.array([5])
        jit.define_global("shared", int, shared)
        with self.m.function("f", self.cx.void) as b:
            own = self.m.variable("own", int, 7, thread_local=True)
            b.store(own, b.global_place(self.m.declare_global("shared", int)) * own)
        code = jit.add(self.m)
        code["f"]()
        own, seen = code["own"], []
        thread = threading.Thread(target=lambda: seen.append(own.value))
        thread.start()
        thread.join()
        self.assertEqual((own.value, seen, jit.variable("shared", self.cx.i64).value), (35, [7], 5))
