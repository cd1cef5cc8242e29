import ctypes

import tenon
from support import Case


def game(fields, step=1, cx=None):
    cx = cx or tenon.Context()
    m, player = cx.module("game"), cx.struct("Player", fields)
    hero = m.variable("hero", player, [0] * len(fields))
    with m.function("turn", int) as b:
        b.global_place(hero).hp += step
        b.ret(b.global_place(hero).hp.cast(int))
    with m.function("heal", cx.void, [cx.pointer(player)]) as b:
        b.param(0).hp += 10
    return m


class Libraries(Case):
    def built(self, m, path=None):
        path = path or self.folder() / "library.so"
        m.add_table()
        m.emit("shared", path)
        return path

    def test_functions_variables_and_tables(self):
        path = self.built(game({"hp": ctypes.c_uint8}, 200))
        with tenon.Library(path) as library:
            turn, hero = library["turn"], library["hero"]
            self.assertEqual((turn(), hero.value), (200, (200,)))
            self.assertRaisesRegex(tenon.Panic, "overflow", turn)
            self.assertEqual(
                library.table.function("turn", self.cx.signature(int)).signature.name, "fn () i64")
            with self.refused(tenon.LibraryError, "expected f64, found i64"):
                library.table.function("turn", self.cx.signature(float))
        for use in (turn, lambda: hero.value, lambda: library.table):
            self.assertRaisesRegex(tenon.StateError, "closed", use)
        table = tenon.Library.read(path).table
        self.assertEqual([each.name for each in table.types["Player"].fields], ["hp"])
        with self.refused(tenon.StateError, "only read"):
            table["turn"]
        with self.refused(tenon.LibraryError, "absent"):
            tenon.Library(path.with_name("absent"))

    def test_values_travel_by_the_librarys_own_types(self):
        class Bits(ctypes.Structure):
            _fields_ = [("x", ctypes.c_float), ("a", ctypes.c_int, 3), ("b", ctypes.c_int, 20)]

        cx = self.cx
        auto = cx.struct("Auto", {"a": cx.u8, "b": cx.f64, "c": cx.bool}, "auto")
        cases = [(auto, (1, 2.5, True)), (cx.optional(auto), (1, 2.5, True)),
                 (cx.optional(auto), None), (cx.type(Bits), (1.5, -1, 9)),
                 (cx.complex(cx.c("long_double")), 1 + 2j),
                 (cx.tagged_union("U", {"a": cx.f32, "b": cx.u16}), ("b", 3)),
                 (cx.union("V", {"a": cx.f32, "b": cx.u32}), b"abcd"),
                 (cx.optional(cx.enum("E", cx.u8, ["a", "b"])), 1),
                 (cx.vector(cx.f32, 4), [1, 2, 3, 4]),
                 (cx.struct("P", {"a": cx.uint(3), "b": cx.int(9)}, "packed"), (7, -9))]
        for index, (type, _) in enumerate(cases):
            for flags in (0, tenon.SignatureFlag.TENON):
                with self.m.function(f"f{index}_{flags:d}", type, [cx.f64, type], flags=flags) as b:
                    b.ret(b.param(1))
        library = tenon.Library(self.built(self.m))
        for name in library.table.functions:
            value = cases[int(name[1:].partition("_")[0])][1]
            with self.subTest(name):
                self.assertEqual(library[name](0, value), value)

    def test_a_file_is_reloaded(self):
        path = self.built(game({"hp": ctypes.c_uint8}))
        library, old = tenon.Reloadable(path), tenon.Library.read(path).table
        turn, heal, hero = library["turn"], library["heal"], library["hero"]
        other = library.new_object("Player")
        heal(other)
        self.assertEqual((turn(), library.reload()), (1, False))
        self.built(game({"mana": float, "hp": int}, 100), path)
        self.assertEqual((library.reload(), turn()), (True, 101))
        heal(other)
        self.assertEqual(other.pointer.value, (0, 20))
        self.assertEqual({each.to for each in library.changes}, {"mana", "hp", "heal"})
        self.assertEqual(old.changes_to(library.table), library.changes)
        with self.refused(tenon.StateError, "reloaded"):
            hero.value
        other.close()
        with self.refused(tenon.StateError, "closed"):
            heal(other)

    def test_a_module_is_reloaded(self):
        library = self.cx.jit().add_reloadable(game({"hp": int}, 300))
        turn = library.function("turn", self.cx.signature(int))
        self.assertEqual(turn(), 300)
        with self.refused(tenon.LibraryError, "300 does not fit in u8"):
            library.reload(game({"hp": ctypes.c_uint8}))
        with self.refused(tenon.LibraryError, "no function named 'turn'"):
            library.reload(self.m)
        answers = [lambda: 1 // 0, turn, lambda: 99]
        library.convert("Player.hp", lambda old: answers[0]() + old // 300)
        for kind in (ZeroDivisionError, tenon.StateError):
            self.assertRaises(kind, library.reload, game({"hp": ctypes.c_uint8}))
            del answers[0]
        self.assertEqual((library.reload(game({"hp": ctypes.c_uint8})), turn()), (True, 101))

    def test_running_code_is_not_reloaded(self):
        cx, jit = self.cx, self.cx.jit()
        signature = cx.signature(cx.void)
        jit.define_function("host", signature, lambda: library.reload(game({"hp": int})))
        with self.m.function("f", signature) as b:
            b.call(self.m.declare("host", signature))
        library = jit.add_reloadable(self.m)
        self.assertRaisesRegex(tenon.StateError, "is running", library["f"])

    def test_a_jits_table_and_an_explainer(self):
        m = game({"hp": int}, cx=self.cx)
        m.set_explainer(explain=lambda own: tenon.Explanation(f"Own{own}"),
                        part=lambda own, index: 0)
        m.explain_global(m.find_global("hero"), 7)
        m.add_table()
        table = m.compile().table
        self.assertEqual((table.variables["hero"].name, table["turn"]()), ("Own7", 1))
