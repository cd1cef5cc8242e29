/* What becomes of a script's pointers. */
#include "tests/reload/script.h"

/* clang-format off */

static void sharing_and_cycles_survive(void **state) {
    Script *s = script_start(state, ZIG(
        const Node = struct { value: u8 = 0, next: ?*Node = null, link: u8 = 0 };
        var nodes: [3]Node = @splat(.{});
        var some: []Node = &.{}; var none: []Node = &.{}; var end: [*]Node = undefined;
        var inner: *u8 = undefined; var any: *anyopaque = undefined;
        export fn play() i64 {
            for (&nodes, 0..) |*node, i| node.* = .{ .value = @intCast(i), .next = &nodes[(i + 1) % 3] };
            some = nodes[1..3]; none = nodes[3..3]; end = none.ptr; inner = &nodes[2].link; any = &nodes[1];
            return 0;
        }
        export fn holds() i64 {
            const all: [*]Node = &nodes;
            return @intFromBool(nodes[2].next.?.next == &nodes[1] and some.ptr == all + 1 and some.len == 2 and
                some[1].value == 2 and none.ptr == all + 3 and end == all + 3 and inner == &nodes[2].link and
                any == @as(*anyopaque, &nodes[1]));
        }));
    EDIT(s, "value: u8 = 0,", "wide: [5]u64 = @splat(3), value: u64 = 0,", "[3]Node", "[4]Node");
    assert_reloads(s, "done");
    assert_calls(s, "holds", 1);
    EDIT(s, ", link: u8 = 0", "", "&nodes[2].link", "undefined", "inner == undefined", "true");
    assert_reloads(s, "cannot carry over inner: it points to what is gone, or is now of another type, in nodes");
    assert_calls(s, "holds", 1);
}

static void functions_and_constants_move_to_the_new_ones(void **state) {
    const char *source = ZIG(
        extern fn strlen(text: [*:0]const u8) usize;
        const Weapon = struct { damage: i64, name: []const u8 };
        const sword: Weapon = .{ .damage = 10, .name = "sword" };
        const waves = [_]u16{ 1, 2 };
        const Table = struct { act: *const fn (i64) i64 };
        fn twice(x: i64) i64 { return 2 * x; }
        var weapon: ?*const Weapon = null; var plan: []const u16 = &.{}; var act: ?*const fn (i64) i64 = null;
        var name: []const u8 = ""; var text: [*:0]const u8 = ""; var table: ?*const Table = null;
        var measure: *const fn ([*:0]const u8) callconv(.c) usize = undefined;
        export fn play() i64 {
            weapon = &sword; plan = &waves; act = twice; name = "Ada"; text = "one\x00two"; table = &.{ .act = twice };
            measure = strlen;
            return 0;
        }
        export fn ask() i64 { return act.?(weapon.?.damage) + table.?.act(100) + @as(i64, @intCast(measure(text + 4))); });
    for (int optimises = 0; optimises <= 1 + TENON_LLVM; optimises++) {
        ((Script *)*state)->options = (const char *[]){"-O0", "-O1", "-O2"}[optimises];
        Script *s = script_start(state, source);
        EDIT(s, "10,", "11,", "2 * x", "3 * x", "{ 1, 2 }", "{ 4, 5, 6 }", "Ada", "Bob", "one\\x00two", "other");
        assert_reloads(s, "done");
        assert_calls(s, "ask", 336);
        assert_shows(s, "plan", "{ 4, 5, 6 }");
        if (optimises) continue;
        EDIT(s, "weapon = &sword;", "", "name: []const u8 }", "name: []const u8, range: u8 = 2 }");
        assert_reloads(s, "done");
        assert_shows(s, "weapon", "&game.Weapon{ .damage = 11, .name = \"sword\", .range = 2 }");
        assert_shows(s, "name", "\"Ada\"");
        assert_calls(s, "ask", 336);
        EDIT(s, "twice", "thrice", "3 * x", "4 * x");
        assert_reloads(s, "cannot carry over act: it points to a function that the new version lacks or never uses: twice");
        assert_true(tn_reloadable_rename(s->library, NULL, "twice", "thrice", NULL));
        assert_reloads(s, "done");
        assert_calls(s, "ask", 447);
        EDIT(s, "x: i64", "x: i32", "act = thrice;", "_ = @intFromPtr(&thrice);", "table = &.{ .act = thrice };", "");
        assert_reloads(s, "cannot carry over act: it points to a function whose signature it no longer has: thrice");
    }
}

static void a_descriptor_becomes_the_new_types(void **state) {
    Script *s = script_start(state, ZIG(
        const Item = struct { count: u8 };
        var kind: ?*const @import("std").descriptor.Descriptor = null;
        export fn play() i64 { kind = @typeDescriptor(Item); return 0; }
        export fn ask() i64 { return @intCast(kind.?.size); }));
    EDIT(s, "count: u8", "count: u64");
    assert_reloads(s, "done");
    assert_calls(s, "ask", 8);
}

static void an_arena_of_bytes_keeps_its_pointers(void **state) {
    Script *s = script_start(state, ZIG(
        const Node = struct { next: ?*Node, name: []const u8 };
        var arena: [256]u8 align(16) = undefined; var head: ?*Node = null;
        export fn play() i64 {
            for (0..3) |i| {
                const node: *Node = @ptrCast(@alignCast(&arena[64 * i]));
                node.* = .{ .next = head, .name = "abc" };
                head = node;
            }
            return 0;
        }
        export fn ask() i64 { return head.?.next.?.next.?.name[0] + @as(i64, @intCast(@intFromPtr(head.?.next) - @intFromPtr(&arena))); }));
    EDIT(s, "[256]", "[512]", "abc", "xyz");
    assert_reloads(s, "done");
    assert_calls(s, "ask", 'a' + 64);
    EDIT(s, "next: ?*Node,", "next: ?*Node, more: u64 = 0,");
    assert_reloads(s, "cannot carry over head: it points to what is gone, or is now of another type, in arena");
}

static void memory_that_is_no_object_must_stay_as_it_is(void **state) {
    Script *s = script_start(state, ZIG(
        extern fn malloc(size: usize) *anyopaque; extern fn free(block: ?*anyopaque) void;
        const Node = struct { next: ?*Node = null, name: []const u8 = &.{}, value: u8 = 5 };
        var head: *Node = undefined; var stale: *Node = undefined;
        export fn play() i64 {
            head = @ptrCast(@alignCast(malloc(@sizeOf(Node)))); head.* = .{ .next = head };
            stale = @ptrFromInt(0xaaaaaaaaaaaaaaa8);
            return 0;
        }
        export fn name() i64 { head.name = "old"; return head.value; }
        export fn end() i64 { free(head); return 0; }));
    EDIT(s, "= 5", "= 6");
    assert_reloads(s, "done");
    EDIT(s, "value: u8", "more: u64 = 0, value: u8");
    assert_reloads(s, "cannot carry over head: it points to memory that is not an object, where nothing can change the layout of game.Node");
    assert_calls(s, "name", 5);
    EDIT(s, "more: u64 = 0,", "", "= 6", "= 7");
    assert_reloads(s, "cannot carry over what 'head' points to, which is no registered object but a game.Node, at .name: it points to what will move");
    script_call(s, "end");
}

/* clang-format on */

int run_pointer_tests(void) {
    const struct CMUnitTest tests[] = {
        SCRIPT_TEST(sharing_and_cycles_survive),
        SCRIPT_TEST(functions_and_constants_move_to_the_new_ones),
        SCRIPT_TEST(a_descriptor_becomes_the_new_types),
        SCRIPT_TEST(an_arena_of_bytes_keeps_its_pointers),
        SCRIPT_TEST(memory_that_is_no_object_must_stay_as_it_is),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
