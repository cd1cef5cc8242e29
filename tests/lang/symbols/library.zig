//! Exports that host.c takes over, compares or replaces.
const Function = *const fn () callconv(.c) i32;

export var counter: i32 = 0;
export var pair: [2]i32 align(32) = .{ 1, 2 };
export const limit: i32 = 7;
export threadlocal var own_to_thread: i32 align(16) = 0;
var renamed: i32 = 0;
var replaced: i32 = 1;
var second: *i32 = &pair[1];
var callback: Function = &answer;

comptime {
    @export(&renamed, .{ .name = "other_name" });
    @export(&replaced, .{ .name = "replaced", .linkage = .weak });
    @export(&unnamedAnswer, .{ .name = "other_answer" });
}

export fn answer() i32 {
    return 42;
}

fn unnamedAnswer() callconv(.c) i32 {
    return 43;
}

export fn bump() void {
    counter += 1;
    renamed += 1;
    replaced += 1;
    own_to_thread += 1;
    second.* += 1;
}

export fn address_of(which: i32) ?*const anyopaque {
    return switch (which) {
        0 => &counter,
        1 => &limit,
        2 => &answer,
        3 => callback,
        4 => &unnamedAnswer,
        else => null,
    };
}
