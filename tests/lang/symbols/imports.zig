//! Weak imports, and names that are declared more than once. The values are those of the same
//! declarations in C, which Zig 0.15.2 does not all give.
const assert = @import("std").debug.assert;

const Hook = *const fn () callconv(.c) c_int;

const present = @extern(Hook, .{ .name = "getpid", .linkage = .weak });
const absent = @extern(Hook, .{ .name = "no_such_function", .linkage = .weak });
const also_absent = @extern(?Hook, .{ .name = "no_such_function_either", .linkage = .weak });
const absent_data = @extern(*u32, .{ .name = "no_such_variable", .linkage = .weak });
const absent_text = @extern([*c]const u8, .{ .name = "no_such_text", .linkage = .weak });
const hooks = [_]?Hook{ present, absent };
const Library = struct { open: ?Hook = absent, close: ?Hook = present };
const unwrapped = present.?;
var chosen: ?Hook = absent;

extern fn getpid() c_int;

export var own: u32 = 0x01010101;
const own_weakly = @extern(*u32, .{ .name = "own", .linkage = .weak });

const as_constant = struct {
    extern const environ: usize;
};
const as_variable = struct {
    extern var environ: ?[*]?[*:0]u8;
    extern var own: u8;
};

fn exists(comptime hook: ?Hook) bool {
    return hook != null;
}

pub fn main() void {
    assert(present.?() > 0 and unwrapped() > 0);
    if (absent) |_| unreachable;
    assert(absent == null and absent == also_absent and absent != present);
    assert((absent orelse unwrapped)() > 0);
    assert(absent_data == null and @intFromPtr(absent_data) == 0 and absent_text == null);
    assert(@as(?*u8, @ptrCast(absent_data)) == null);
    assert(@as(?*const anyopaque, absent_data) == null);
    inline for (hooks, .{ true, false }) |hook, is_there| assert(exists(hook) == is_there);
    for (hooks, [_]bool{ true, false }) |hook, is_there| assert((hook != null) == is_there);
    const library: Library = .{};
    assert(library.open == null and library.close != null and chosen == null);
    assert(@extern(Hook, .{ .name = "nor_this", .linkage = .weak }) == null);

    own_weakly.?.* += 0x01010101;
    assert(as_variable.own == 2 and @extern(*u16, .{ .name = "own" }).* == 0x0202);
    assert(own_weakly == &own and &own == @extern(*u32, .{ .name = "own" }) and &getpid == unwrapped);
    assert(as_constant.environ == @intFromPtr(as_variable.environ));
    as_variable.environ = null;
    assert(@as(*const volatile usize, &as_constant.environ).* == 0);
}
