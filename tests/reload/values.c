/* What becomes of a script's values when their types are edited. */
#include "tests/reload/script.h"

/* clang-format off */

static void fields_are_added_removed_reordered_and_widened(void **state) {
    Script *s = script_start(state, ZIG(
        const Player = struct { hp: u8 = 100, mana: i32 = 5, speed: f32 = 1, alive: bool = true };
        var player: Player = .{};
        var pool: [2]Player = undefined;
        threadlocal var turns: u16 = 0;
        export fn play() i64 {
            player.hp = 42; player.speed = 2.5; pool[1] = player; turns += 3;
            return 0;
        }));
    assert_reloads(s, "unchanged");
    EDIT(s, "hp: u8 = 100, mana: i32 = 5, speed: f32 = 1,", "speed: f64 = 1, armour: i32 = 7, hp: ?i64 = 100,",
         "turns: u16", "turns: u64");
    assert_reloads(s, "done");
    assert_shows(s, "player", "game.Player{ .speed = 2.5, .armour = 7, .hp = 42, .alive = true }");
    assert_shows(s, "pool", "{ game.Player{ .speed = 0, .armour = 7, .hp = 0, .alive = false }, "
                            "game.Player{ .speed = 2.5, .armour = 7, .hp = 42, .alive = true } }");
    assert_shows(s, "turns", "3");
    assert_string_equal(script_changes(s),
                        "variable turns: from u16 to u64\n"
                        "type game.Player: fields reordered\n"
                        "field game.Player.hp: from u8 to ?i64\n"
                        "field game.Player.mana: removed\n"
                        "field game.Player.speed: from f32 to f64\n"
                        "field game.Player.armour: added as i32, with its default\n");
    assert_reloads(s, "unchanged");
}

static bool point_to_first_variable(void *unused, const tn_unfit_value *value) {
    (void)unused;
    *(void **)value->to = value->table->variables.ptr[0].address;
    return !value->from;
}

static void a_field_without_a_default_starts_as_the_variable_says(void **state) {
    Script *s = script_start(state, ZIG(
        const Stats = struct { luck: u8 = 4, note: []const u8 };
        const Player = struct { hp: u8 };
        var player: Player = .{ .hp = 1 };
        var spare: ?Player = null;
        export fn play() i64 { player.hp = 2; spare = player; return 0; }));
    EDIT(s, "hp: u8 }", "hp: u8, level: u8, stats: Stats }",
         ".hp = 1 }", ".hp = 1, .level = 9, .stats = .{ .note = \"new\" } }");
    assert_reloads(s, "done");
    assert_shows(s, "player", "game.Player{ .hp = 2, .level = 9, .stats = game.Stats{ .luck = 4, .note = \"new\" } }");
    assert_shows(s, "spare", "game.Player{ .hp = 2, .level = 0, .stats = game.Stats{ .luck = 4, .note = \"\" } }");
    EDIT(s, "level: u8,", "level: u8, rival: *Player,", ".level = 9,", ".level = 9, .rival = &player,");
    assert_reloads(s, "cannot carry over spare.rival: it is new, and *game.Player needs a default or a converter");
    assert_true(tn_reloadable_convert(s->library, "Player.rival", point_to_first_variable, NULL, NULL));
    assert_reloads(s, "done");
    EDIT(s, "level: u8,", "level: u8, later: *u8 = undefined, room: [9000]?bool = undefined, bits: packed struct { a: u3 = undefined } = .{},");
    assert_reloads(s, "done");
}

static void fields_and_variables_nest_and_come_out_again(void **state) {
    Script *s = script_start(state, ZIG(
        const Body = struct { x: f32 = 0, y: f32 = 0, alive: bool = false, hp: u8 = 1, mass: u8 = 1, stats: struct { luck: u8 = 0 } = .{} };
        var body: Body = .{}; var score: u32 = 0; var lives: u8 = 3;
        var seen: *f32 = undefined;
        export fn keep() i64 { body.x += 0; score += 0; lives += 0; return @intFromFloat(seen.*); }
        export fn play() i64 {
            body = .{ .x = 1, .y = 2, .alive = true, .hp = 3, .mass = 4, .stats = .{ .luck = 5 } };
            score = 6; lives = 7; seen = &body.y;
            return 0;
        }));
    const char *flat = ZIG(
        const Body = struct { y: f32, x: f32, alive: bool, hp: u8, mass: u8, luck: u8 };
        var body: Body = undefined; var score: u32 = 0; var lives: u8 = 3;
        var seen: *f32 = undefined;
        export fn keep() i64 { body.x += 0; score += 0; lives += 0; return @intFromFloat(seen.*); });
    script_build(s, ZIG(
        const Vec = struct { z: f32 = 9, y: f32, x: f32 };
        const Stats = struct { mass: u16 = 0, luck: u8 = 0 };
        const Body = struct { at: Vec, flags: packed struct { hurt: bool = false, alive: bool = false } = .{},
                              hp: struct { points: u32 }, stats: Stats };
        var body: Body = undefined;
        var game: struct { lives: u8 = 3, level: u8 = 1, score: u64 = 0 } = .{};
        var seen: *f32 = undefined;
        export fn keep() i64 { body.at.x += 0; game.score += 0; return @intFromFloat(seen.*); }));
    assert_reloads(s, "done");
    assert_shows(s, "body", "game.Body{ .at = game.Vec{ .z = 9, .y = 2, .x = 1 }, "
                            ".flags = game.Body__struct_1{ .hurt = false, .alive = true }, "
                            ".hp = game.Body__struct_1{ .points = 3 }, .stats = game.Stats{ .mass = 4, .luck = 5 } }");
    assert_shows(s, "game", "game__struct_1{ .lives = 7, .level = 1, .score = 6 }");
    assert_calls(s, "keep", 2);
    script_build(s, flat);
    assert_reloads(s, "done");
    assert_shows(s, "body", "game.Body{ .y = 2, .x = 1, .alive = true, .hp = 3, .mass = 4, .luck = 5 }");
    assert_shows(s, "score", "6");
    assert_calls(s, "keep", 2);
}

static void variants_match_by_name(void **state) {
    Script *s = script_start(state, ZIG(
        const Mood = enum { calm, angry, asleep };
        const Order = union(enum) { wait, hit: u8, say: []const u8 };
        const Fault = error{ Lost, Stuck };
        var mood: ?Mood = null; var none: ?Mood = .calm; var order: Order = .wait;
        var fault: Fault!u8 = 0; var fine: Fault!u8 = error.Lost;
        export fn play() i64 {
            mood = .angry; none = null; order = .{ .hit = 9 }; fault = error.Stuck; fine = 4;
            return 0;
        }));
    EDIT(s, "enum { calm, angry, asleep }", "union(enum) { afraid: u32, bored, calm, happy, angry }",
         "wait, hit: u8,", "hit: struct { damage: u8, critical: bool = true }, wait,",
         ".hit = 9", ".hit = .{ .damage = 0 }", "Lost, Stuck", "Early, Stuck, Lost", "Fault!u8", "Fault!u32");
    assert_reloads(s, "done");
    assert_shows(s, "mood", "game.Mood{ .angry = {} }");
    assert_shows(s, "none", "null");
    assert_shows(s, "order", "game.Order{ .hit = game.Order__struct_1{ .damage = 9, .critical = true } }");
    assert_shows(s, "fault", "error.Stuck");
    assert_shows(s, "fine", "4");
    EDIT(s, ", angry }", " }", "mood = .angry", "mood = .calm");
    assert_reloads(s, "cannot carry over mood: it is 'angry', which game.Mood no longer has");
    assert_int_equal(s->problem.status, TN_STATUS_CANNOT_MIGRATE);
    assert_shows(s, "mood", "game.Mood{ .angry = {} }");
}

static void arrays_grow_and_shrink(void **state) {
    Script *s = script_start(state, ZIG(
        const Bag = struct { slots: [2]u8 = @splat(1), name: [3:0]u8 = "abc".* };
        var bag: ?Bag = null; var marks: [4]u8 = @splat(0); var lanes: @Vector(2, i16) = .{ 1, 2 };
        export fn play() i64 { bag = .{}; bag.?.slots[1] = 5; marks[1] = 8; lanes[0] = -3; return 0; }));
    EDIT(s, "[2]u8 = @splat(1)", "[3]u16 = @splat(2)", "[3:0]u8 = \"abc\"", "[4:0]u8 = \"wxyz\"",
         "[4]u8", "[2]u8", "@Vector(2, i16)", "[2]i32");
    assert_reloads(s, "done");
    assert_shows(s, "bag", "game.Bag{ .slots = { 1, 5, 2 }, .name = { 97, 98, 99, 122 } }");
    assert_shows(s, "lanes", "{ -3, 2 }");
    EDIT(s, "marks: [2]u8", "marks: [1]u8", "marks[1]", "marks[0]");
    assert_reloads(s, "cannot carry over marks: element 1 is in use, and [1]u8 has no room for it");
}

static void renames_are_inferred_or_declared(void **state) {
    Script *s = script_start(state, ZIG(
        const Kind = enum { orc, elf };
        const Unit = struct { hp: i32 = 9, px: u8 = 0, py: u8 = 0, kind: Kind = .orc };
        var unit: Unit = .{}; var gold: u64 = 0;
        export fn play() i64 { unit = .{ .hp = 1, .px = 2, .py = 3, .kind = .elf }; gold = 4; return 0; }));
    EDIT(s, "hp", "health", "kind: Kind", "armour: i32 = 7, kind: Kind", "elf", "sprite", "gold", "coins", "Unit", "Actor");
    assert_reloads(s, "done");
    assert_shows(s, "unit", "game.Actor{ .health = 1, .px = 2, .py = 3, .armour = 7, .kind = .sprite }");
    assert_shows(s, "coins", "4");
    assert_string_equal(script_changes(s),
                        "variable gold: renamed to coins (inferred)\n"
                        "variable unit: from game.Unit to game.Actor\n"
                        "type game.Unit: renamed to game.Actor (inferred)\n"
                        "field game.Actor.hp: renamed to health (inferred)\n"
                        "field game.Actor.armour: added as i32, with its default\n"
                        "variant game.Kind.elf: renamed to sprite (inferred)\n");
    EDIT(s, "px", "row", "py", "column");
    assert_reloads(s, "cannot carry over unit: 'px' may have been renamed to 'column', but that is not "
                      "the only reading; declare the renames, or make one at a time");
    assert_true(tn_reloadable_rename(s->library, "Actor", "px", "column", NULL));
    assert_reloads(s, "done");
    assert_shows(s, "unit", "game.Actor{ .health = 1, .row = 3, .column = 2, .armour = 7, .kind = .sprite }");
    EDIT(s, "health", "life", "life: i32 = 9", "life: i64 = 1", "coins", "money", "money: u64 = 0", "money: u8 = 1",
         "= .orc }", "= .orc, const tenon_renamed = .{ .health = \"life\", .armour = null }; }",
         "armour: i32", "shield: i32", "var unit", "const tenon_renamed = .{ .coins = \"money\" }; var unit");
    assert_reloads(s, "done");
    assert_shows(s, "unit", "game.Actor{ .life = 1, .row = 3, .column = 2, .shield = 7, .kind = .sprite }");
    assert_shows(s, "money", "4");
    assert_false(tn_reloadable_changes(s->library)->items[0].is_inferred);
}

static void another_struct_takes_the_fields_that_it_shares(void **state) {
    Script *s = script_start(state, ZIG(
        const Flat = struct { x: u8 = 0, y: u8 = 0 }; const Deep = struct { x: u8 = 0, y: u8 = 0, z: u8 = 0 };
        const Tint = struct { shade: f32 = 0 };
        var world: struct { at: Deep = .{}, flat: Flat = .{}, deep: Deep = .{} } = .{};
        export fn play() i64 { world.at.x = 1; return 0; }));
    EDIT(s, "at: Deep", "at: Flat");
    assert_reloads(s, "done");
    assert_string_equal(script_changes(s), "field game__struct_1.at: from game.Deep to game.Flat\n"
                                           "field (game.Deep to game.Flat).z: removed\n");
    EDIT(s, " at: Flat", " at: Tint", "at.x", "at.shade");
    assert_reloads(s, "cannot carry over world.at: game.Flat has no field in common with game.Tint");
}

static bool clamp(void *calls, const tn_unfit_value *value) {
    ++*(int *)calls;
    *(uint8_t *)value->to = UINT8_MAX;
    return value->to_type->size == 1;
}

static void what_does_not_fit_needs_a_converter(void **state) {
    Script *s = script_start(state, ZIG(
        const Item = struct { count: u32 = 0, weight: f64 = 0 };
        var items: [3]Item = @splat(.{});
        export fn play() i64 { items[0].count = 255; items[2] = .{ .count = 255, .weight = 0.5 }; items[2].count += 45; return 0; }));
    EDIT(s, "u32", "u8", "f64", "f16");
    assert_reloads(s, "cannot carry over items[2].count: 300 does not fit in u8");
    int calls = 0;
    assert_true(tn_reloadable_convert(s->library, "Item.count", clamp, &calls, NULL));
    assert_reloads(s, "done");
    assert_int_equal(calls, 1);
    assert_shows(s, "items", "{ game.Item{ .count = 255, .weight = 0 }, game.Item{ .count = 0, .weight = 0 }, "
                             "game.Item{ .count = 255, .weight = 0.5 } }");
    EDIT(s, "f16", "i64", "0.5", "0");
    assert_reloads(s, "cannot carry over items[2].weight: 0.5 does not fit in i64");
    EDIT(s, "i64 = 0", "[]const u8 = \"\"", ".weight = 0", ".weight = \"\"");
    assert_reloads(s, "cannot carry over items[0].weight: f16 cannot become []const u8 without a converter");
}

static void names_outlast_edits_elsewhere(void **state) {
    script_shell(*state, "mkdir a b && echo 'pub var count: u8 = 0;' | tee a/util.zig > b/util.zig");
    Script *s = script_start(state, ZIG(
        const Unused = struct { never: u8 = @compileError("no default"), used: u8, inner: struct { n: u8 = 0 } = .{} };
        var unused: Unused = .{ .never = 0, .used = 0 };
        var act: *const fn () i64 = undefined;
        fn tick() u8 { const Own = struct { var calls: u8 = 0; }; Own.calls += 1; return Own.calls; }
        export fn ask() i64 { return act() + tick() + unused.used; }
        export fn play() i64 {
            @import("a/util.zig").count = 1; @import("b/util.zig").count = 2;
            act = struct { fn call() i64 { return 100; } }.call;
            return tick();
        }));
    EDIT(s, "const Unused", "\n\nconst Unused", "100", "200");
    assert_reloads(s, "done");
    assert_calls(s, "ask", 202);
    assert_string_equal(script_changes(s), "");
    assert_shows(s, "a/util.count", "1");
    assert_shows(s, "b/util.count", "2");
}

static void witnesses_move_and_destroy(void **state) {
    Script *s = script_start(state, ZIG(
        var takes: u8 = 0; var destroyed: u32 = 0;
        const Pinned = struct {
            home: *Pinned = undefined, id: u32 = 0,
            fn onTake(to: *Pinned, from: *Pinned) void {
                if (from.home != from) @panic("taken from elsewhere");
                to.* = from.*; to.home = to; takes += 1;
            }
            fn onDestroy(self: *Pinned) void { destroyed += self.id; }
        };
        var world: struct { kept: Pinned = .{}, lost: ?Pinned = null, spare: ?Pinned = null } = .{};
        export fn at_home() i64 { return @intFromBool(world.kept.home == &world.kept); }
        export fn play() i64 { world.kept = .{ .home = &world.kept, .id = 1 }; world.lost = .{ .id = 20 }; return 0; }));
    EDIT(s, "lost: ?Pinned = null,", "", "world.lost = .{ .id = 20 };", "", "id: u32 = 0,", "id: u32 = 0, more: [4]u64 = @splat(1),");
    assert_reloads(s, "done");
    assert_shows(s, "takes", "1");
    assert_shows(s, "destroyed", "20");
    assert_calls(s, "at_home", 1);

    const tn_descriptor *type = tn_lookup_type(tn_reloadable_table(s->library), "game.Pinned");
    tn_object *object = tn_object_new(s->library, type, 1, NULL);
    *(uint32_t *)((char *)tn_object_address(object) + type->fields.ptr[1].offset) = 300;
    EDIT(s, "takes += 1", "takes += 2");
    assert_reloads(s, "done");
    assert_shows(s, "takes", "3");
    tn_object_release(object);
    assert_shows(s, "destroyed", "320");
}

/* clang-format on */

int run_value_tests(void) {
    const struct CMUnitTest tests[] = {
        SCRIPT_TEST(fields_are_added_removed_reordered_and_widened),
        SCRIPT_TEST(a_field_without_a_default_starts_as_the_variable_says),
        SCRIPT_TEST(fields_and_variables_nest_and_come_out_again),
        SCRIPT_TEST(variants_match_by_name),
        SCRIPT_TEST(arrays_grow_and_shrink),
        SCRIPT_TEST(renames_are_inferred_or_declared),
        SCRIPT_TEST(another_struct_takes_the_fields_that_it_shares),
        SCRIPT_TEST(what_does_not_fit_needs_a_converter),
        SCRIPT_TEST(names_outlast_edits_elsewhere),
        SCRIPT_TEST(witnesses_move_and_destroy),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
