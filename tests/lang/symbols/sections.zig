//! Sections and alignments on each kind of declaration. The system's linker gives the bounds.
const assert = @import("std").debug.assert;

fn address(pointer: anytype) usize {
    var number = @intFromPtr(pointer);
    return @as(*volatile usize, &number).*;
}

fn bound(comptime name: []const u8) usize {
    return address(@extern([*]const u8, .{ .name = name }));
}

fn liesIn(comptime section: []const u8, pointer: anytype) bool {
    const at = address(pointer);
    return at >= bound("__start_" ++ section) and at < bound("__stop_" ++ section);
}

const plain: u32 linksection("constants") = 1;
const equal: u32 linksection("constants") = 1;
const aligned: [3]u8 align(64) linksection("constants") = .{ 0, 0, 0 };
export const exported: u32 align(32) linksection("constants") = 2;
const pointing: *const u32 linksection("pointers") = &plain;
var variable: u32 align(16) linksection("variables") = 0;
export var exported_variable: u32 linksection("variables") = 3;
const moved: u32 linksection("constants") = 4;
var moved_variable: u32 linksection("variables") = 5;

fn Entry(comptime number: u32) type {
    return struct {
        const value: u32 linksection("table") = number;
    };
}

fn code() align(64) linksection("code") u32 {
    return 6;
}

fn movedCode() linksection("code") callconv(.c) u32 {
    return 7;
}

noinline fn returnAddress() usize {
    return @returnAddress();
}

noinline fn generic(comptime step: usize) align(4096) linksection("instance") usize {
    return returnAddress() + step;
}

var started: u32 = 0;

fn start() callconv(.c) void {
    started += 1;
}

export const first_start: *const fn () callconv(.c) void linksection(".init_array") = &start;
const second_start: *const fn () callconv(.c) void linksection(".init_array") = &start;

comptime {
    @export(&moved, .{ .name = "moved", .section = "moved_constants" });
    @export(&moved_variable, .{ .name = "moved_variable", .section = "moved_variables" });
    @export(&movedCode, .{ .name = "movedCode", .section = "moved_code" });
    _ = &second_start;
    for (.{ 10, 20, 30 }) |number| _ = &Entry(number).value;
}

pub fn main() void {
    assert(liesIn("constants", &plain) and liesIn("constants", &equal));
    assert(address(&plain) != address(&equal));
    assert(liesIn("constants", &aligned[1]) and address(&aligned) % 64 == 0);
    assert(liesIn("constants", &exported) and address(&exported) % 32 == 0);
    assert(liesIn("pointers", &pointing) and pointing.* == 1);
    assert(liesIn("variables", &variable) and address(&variable) % 16 == 0);
    assert(liesIn("variables", &exported_variable));
    assert(liesIn("code", &code) and address(&code) % 64 == 0);
    assert(liesIn("moved_constants", &moved) and liesIn("moved_variables", &moved_variable));
    assert(liesIn("moved_code", &movedCode));
    assert(generic(1) - bound("__start_instance") < 4096);
    assert(bound("__start_instance") % 4096 == 0);
    assert(@as(*volatile u32, &started).* == 2);

    const table: [*]const u32 = @ptrFromInt(bound("__start_table"));
    assert(bound("__stop_table") - bound("__start_table") == 12);
    assert(table[0] + table[1] + table[2] == 60);
}
