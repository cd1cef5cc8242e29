// Each test is a program on which a plausible rule gives a wrong result.
const expect = @import("std").testing.expect;

const Setting = extern struct { is_number: bool, as: extern union { number: u8, is_on: bool } };
var setting: Setting = undefined;

noinline fn set_number(number: u8) void {
    setting = .{ .is_number = true, .as = .{ .number = number } };
}

noinline fn is_set() u8 {
    return @intFromBool(if (setting.is_number) true else setting.as.is_on);
}

noinline fn is_clear() u8 {
    return @intFromBool(if (!setting.is_number) !setting.as.is_on else false);
}

test "a byte that is no bool is not chosen, and so does not count" {
    set_number(0xaa);
    try expect(is_set() == 1);
    try expect(is_clear() == 0);
}

noinline fn shift_up(bytes: *[200]u8, is_far: bool, trace: *volatile u8) u8 {
    var own = bytes.*;
    var is_taken = false;
    if (is_far) {
        trace.* = 1;
        is_taken = true;
    }
    const to = own[trace.*..].ptr;
    if (is_taken) trace.* = 2;
    @memmove(to[0..150], own[0..150]);
    return own[150];
}

test "a local overlaps itself after its address has been copied onto two paths" {
    var bytes: [200]u8 = undefined;
    for (&bytes, 0..) |*byte, i| byte.* = @intCast(i);
    var trace: u8 = 0;
    try expect(shift_up(&bytes, true, &trace) == 149);
}

noinline fn low_byte_after_branch(words: *align(8) [4]u32, is_taken: bool, bit: u8) u8 {
    words[0] = 0xff498abf;
    const lanes: *@Vector(4, u16) = @ptrCast(words);
    const copy: *@Vector(4, u16) = @ptrCast(&words[2]);
    copy.* = lanes.*;
    const whole = words[0];
    if (is_taken) words[1] = whole / bit;
    const low: *u8 = @ptrCast(words);
    return (low.* & 0xfb | (bit & 1) << 2) >> 2;
}

test "what memory holds after a branch is known, though the phi for it has gone" {
    var words: [4]u32 align(8) = .{ 0, 0, 0, 0 };
    try expect(low_byte_after_branch(&words, true, 1) == 0x2f);
    try expect(low_byte_after_branch(&words, false, 2) == 0x2e);
}
