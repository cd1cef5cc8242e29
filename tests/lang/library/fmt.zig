//! Formatting and parsing. Zig 0.15.2's own library passes these tests too.
const std = @import("std");
const expectFmt = std.testing.expectFmt;
const expectEqual = std.testing.expectEqual;
const expectError = std.testing.expectError;
const expectEqualStrings = std.testing.expectEqualStrings;

const Open = enum(u8) { first, second, _ };
const Colour = enum { red, @"sky blue" };
const Item = struct { count: u8, name: []const u8, weight: ?f32, colour: Colour };
const Choice = union(enum) { count: u8, nothing, item: Item };
const Link = struct { next: ?*const Link, value: u8 };

test "literal text and argument selection" {
    try expectFmt("", "", .{});
    try expectFmt("a {b} c", "a {{b}} c", .{});
    try expectFmt("4 1    1", "{1} {0} {0d:[1]}", .{ 1, 4 });
    try expectFmt("1.23 2", "{[x]d:.[places]} {[places]}", .{ .x = 1.2345, .places = 2 });
}

test "integers" {
    try expectFmt("FF 101 10 -11 ff", "{X} {b} {o} {x} {x}", .{ 255, @as(u3, 5), @as(u64, 8), @as(i8, -17), @as(u8, 255) });
    try expectFmt("-128 0", "{} {d}", .{ @as(i8, -128), @as(u0, 0) });
    try expectFmt("-170141183460469231731687303715884105728", "{}", .{@as(i128, std.math.minInt(i128))});
    try expectFmt("100000000000000000000000000000000000000000000000000", "{x}", .{1 << 200});
}

test "width, fill and alignment" {
    try expectFmt("   +5|-5   |  5  |000-5|    5", "{d:5}|{d:<5}|{d:^5}|{d:05}|{:5}", .{ @as(i32, 5), @as(i32, -5), @as(u8, 5), @as(i32, -5), 5 });
    try expectFmt("00ff|**ab**|  true|   ab|  a", "{x:0>4}|{s:*^6}|{:6}|{s:5}|{c:3}", .{ 255, "ab", true, "ab", 'a' });
    try expectFmt("   -1.50|1.50    |  null", "{d:8.2}|{d:<8.2}|{?d:6}", .{ @as(f64, -1.5), 1.5, @as(?u8, null) });
}

test "floats print their shortest digits" {
    try expectFmt("0.1 0.1 0.30000000000000004", "{} {d} {d}", .{ @as(f32, 0.1), @as(f64, 0.1), @as(f64, 0.1) + @as(f64, 0.2) });
    try expectFmt("1000000000000000000000 0.0000001 -0", "{} {d} {}", .{ @as(f64, 1e21), @as(f64, 1e-7), @as(f64, -0.0) });
    try expectFmt("1.2345e3 0e0 5e-324 1.7976931348623157e308", "{e} {e} {e} {e}", .{ @as(f64, 1234.5), @as(f32, 0), std.math.floatTrueMin(f64), std.math.floatMax(f64) });
    try expectFmt("0.3333333333333333333333333333333333 3.14", "{} {d}", .{ 1.0 / 3.0, 3.14 });
    try expectFmt("inf -inf nan", "{} {d} {e}", .{ std.math.inf(f32), -std.math.inf(f64), std.math.nan(f32) });
}

test "a precision rounds the shortest digits half up" {
    try expectFmt("1.01 3 0 2.000 0.01", "{d:.2} {d:.0} {d:.0} {:.3} {d:.2}", .{ @as(f64, 1.005), @as(f64, 2.5), @as(f64, 0.4), @as(f32, 2), @as(f64, 0.005) });
    try expectFmt("1.00e1 2e1 100.0", "{e:.2} {e:.0} {d:.1}", .{ @as(f64, 9.999), @as(f64, 15), @as(f64, 99.96) });
}

test "hexadecimal floats" {
    try expectFmt("0x1.8p0 -0x1.433334p3 0x1.00p1 0x0.0p0 0x1p0", "{x} {x} {x:.2} {x} {x}", .{ @as(f64, 1.5), @as(f32, -10.1), @as(f64, 1.999), @as(f64, 0), @as(f64, 1) });
}

test "strings and characters" {
    const c_string: [*:0]const u8 = "zero";
    try expectFmt("zero ab 6162 AB01", "{s} {s} {x} {X}", .{ c_string, [_]u8{ 'a', 'b' }, "ab", [_]u8{ 0xab, 1 } });
    try expectFmt("A é € 😀", "{u} {u} {u} {u}", .{ 'A', 'é', '€', '😀' });
}

test "enums, errors and optionals" {
    try expectFmt(".first @enumFromInt(7) .sky blue red 1 .free", "{} {} {} {t} {d} {}", .{ Open.first, @as(Open, @enumFromInt(7)), Colour.@"sky blue", Colour.red, Open.second, .free });
    try expectFmt("error.Lost Lost error.Lost 2", "{} {t} {!} {!d}", .{ error.Lost, error.Lost, @as(anyerror!u8, error.Lost), @as(anyerror!u8, 2) });
    try expectFmt("3 a null void u8", "{?} {?s} {} {} {}", .{ @as(?u8, 3), @as(?[]const u8, "a"), null, {}, u8 });
}

test "composite values" {
    const item: Item = .{ .count = 1, .name = "hi", .weight = 1.5, .colour = .red };
    try expectFmt(".{ .count = 1, .name = { 104, 105 }, .weight = 1.5, .colour = .red }", "{}", .{&item});
    try expectFmt(".{ .count = 1 } .{ .nothing = void }", "{} {any}", .{ Choice{ .count = 1 }, @as(Choice, .nothing) });
    try expectFmt("{   1,   2 } {  } .{ 1, true } .{ }", "{any:3} {any} {} {}", .{ [_]u32{ 1, 2 }, [_]u8{}, .{ 1, true }, .{} });
    try expectFmt("{ 11, 2 }", "{x}", .{@Vector(2, u8){ 17, 2 }});
    try expectFmt("u32@1000", "{*}", .{@as(*u32, @ptrFromInt(0x1000))});
}

test "nesting stops at three levels" {
    var loop: Link = .{ .next = null, .value = 1 };
    loop.next = &loop;
    try expectFmt(".{ .next = .{ .next = .{ .next = .{ ... }, .value = 1 }, .value = 1 }, .value = 1 }", "{any}", .{loop});
}

test "a format method" {
    const Point = struct {
        x: i32,
        pub fn format(self: @This(), writer: *std.Io.Writer) std.Io.Writer.Error!void {
            try writer.print("<{d}>", .{self.x});
        }
    };
    try expectFmt("<3> .{ .x = 3 }", "{f} {any}", .{ Point{ .x = 3 }, Point{ .x = 3 } });
}

test "printing into memory" {
    var buffer: [4]u8 = undefined;
    try expectEqualStrings("1234", try std.fmt.bufPrint(&buffer, "{d}", .{1234}));
    try expectError(error.NoSpaceLeft, std.fmt.bufPrint(&buffer, "{d}", .{12345}));
    try expectEqual(0, (try std.fmt.bufPrintZ(&buffer, "{s}", .{"abc"}))[3]);
    try expectEqual(100, std.fmt.count("{d:100}", .{1}));
    try expectEqualStrings("7 u8 2.5 a", std.fmt.comptimePrint("{} {} {d} {s}", .{ 7, u8, 2.5, "a" }));
    try expectEqualStrings("00ff", &std.fmt.bytesToHex([_]u8{ 0, 255 }, .lower));
    try expectEqualStrings("AB", try std.fmt.hexToBytes(&buffer, "4142"));
}

test "parsing integers" {
    try expectEqual(-128, try std.fmt.parseInt(i8, "-128", 10));
    try expectEqual(0xbeef, try std.fmt.parseInt(u16, "+0xbe_ef", 0));
    try expectEqual(0, try std.fmt.parseInt(u8, "-0", 10));
    try expectEqual(35, comptime try std.fmt.parseUnsigned(u8, "z", 36));
    try expectError(error.Overflow, std.fmt.parseInt(i8, "128", 10));
    try expectError(error.Overflow, std.fmt.parseInt(u8, "-1", 10));
    for ([_][]const u8{ "", "-", "_1", "1_", "12a", " 1" }) |text| try expectError(error.InvalidCharacter, std.fmt.parseInt(u8, text, 10));
}

fn parsingFloats() !void {
    const parseFloat = std.fmt.parseFloat;
    try expectEqual(-1250.0, try parseFloat(f64, "-1.2_5e3"));
    try expectEqual(0.1, try parseFloat(f128, ".1"));
    try expectEqual(24, try parseFloat(f16, "0x1.8p4"));
    try expectEqual(0x1p53, try parseFloat(f64, "9007199254740993"));
    try expectEqual(0x1p53 + 2, try parseFloat(f64, "9007199254740993.00000000000000000001"));
    try expectEqual(0, try parseFloat(f64, "2.4703282292062327e-324"));
    try expectEqual(0x1p-1074, try parseFloat(f64, "2.4703282292062328e-324"));
    try expectEqual(std.math.inf(f32), try parseFloat(f32, "1e99999999999"));
    try expectEqual(-std.math.inf(f32), try parseFloat(f32, "-Infinity"));
    for ([_][]const u8{ "", ".", "1.5x", "1e", "1_e3", "1__0", "nan(1)", "+-1" }) |text| try expectError(error.InvalidCharacter, parseFloat(f32, text));
}

test "parsing floats" {
    try parsingFloats();
    @setEvalBranchQuota(1_000_000);
    try comptime parsingFloats();
}

test "sizes, durations and base 64" {
    try expectFmt("0B 1.5MB 2KiB   1.43MiB", "{B} {B} {Bi} {Bi:9.2}", .{ 0, 1_500_000, 2048, 1_500_000 });
    try expectFmt("0ns -1.5us 2m 1d1h1m1.25s", "{D} {D} {D} {D}", .{ 0, -1500, 120_000_000_000, 90_061_250_000_000 });
    try expectFmt("b2Fr b2Frcw== ", "{b64} {b64} {b64}", .{ "oak", "oaks", "" });
}

const Length = struct {
    inches: u8,

    pub fn formatNumber(self: Length, writer: *std.Io.Writer, number: std.fmt.Number) std.Io.Writer.Error!void {
        try writer.printInt(self.inches, number.mode.base().?, number.case, .{ .width = number.width });
    }

    pub fn inFeet(self: Length, writer: *std.Io.Writer) std.Io.Writer.Error!void {
        try writer.writeInt(u16, 0x3e20, .big);
        try writer.alignBuffer(&.{'0' + self.inches / 12}, 3, .left, '.');
    }
};

test "other ways for a type to print itself" {
    const length: Length = .{ .inches = 26 };
    try expectFmt(" 1A > 2..", "{X:3} {f}", .{ length, std.fmt.alt(length, .inFeet) });
}

test "expectFmt takes text of any length" {
    try expectFmt("-" ** 4999 ++ "x", "{s:->5000}", .{"x"});
}
