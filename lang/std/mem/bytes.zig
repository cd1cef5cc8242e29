//! Values seen as bytes, and integers in a chosen byte order.

const Endian = @import("../builtin.zig").Endian;
const Size = @import("../builtin.zig").Type.Pointer.Size;
const meta = @import("../meta.zig");

const native_endian = @import("builtin").cpu.arch.endian();

pub fn nativeTo(comptime T: type, value: T, endian: Endian) T {
    return if (endian == native_endian) value else @byteSwap(value);
}

pub fn nativeToLittle(comptime T: type, value: T) T {
    return nativeTo(T, value, .little);
}

pub fn nativeToBig(comptime T: type, value: T) T {
    return nativeTo(T, value, .big);
}

pub const toNative = nativeTo;
pub const littleToNative = nativeToLittle;
pub const bigToNative = nativeToBig;

pub fn readInt(comptime T: type, bytes: *const [@divExact(@bitSizeOf(T), 8)]u8, endian: Endian) T {
    return nativeTo(T, @bitCast(bytes.*), endian);
}

pub fn writeInt(comptime T: type, bytes: *[@divExact(@bitSizeOf(T), 8)]u8, value: T, endian: Endian) void {
    bytes.* = @bitCast(nativeTo(T, value, endian));
}

pub fn readVarInt(comptime T: type, bytes: []const u8, endian: Endian) T {
    var value: meta.Int(.unsigned, @max(@bitSizeOf(T), 16)) = 0;
    for (0..bytes.len) |i| value = value << 8 | bytes[if (endian == .big) i else bytes.len - 1 - i];
    return @bitCast(@as(meta.Int(.unsigned, @bitSizeOf(T)), @truncate(value)));
}

/// Bits count up from the least significant, which in big-endian order lies in the last byte.
fn byteHolding(bit: usize, length: usize, endian: Endian) usize {
    return if (endian == .little) bit / 8 else length - 1 - bit / 8;
}

pub fn readPackedInt(comptime T: type, bytes: []const u8, first_bit: usize, endian: Endian) T {
    const Bits = meta.Int(.unsigned, @bitSizeOf(T));
    var value: Bits = 0;
    for (0..@bitSizeOf(T), first_bit..) |i, at| {
        const bit: u1 = @truncate(bytes[byteHolding(at, bytes.len, endian)] >> @intCast(at % 8));
        value |= @as(Bits, bit) << @intCast(i);
    }
    return @bitCast(value);
}

pub fn writePackedInt(comptime T: type, bytes: []u8, first_bit: usize, value: T, endian: Endian) void {
    for (0..@bitSizeOf(T), first_bit..) |i, at| {
        const byte = &bytes[byteHolding(at, bytes.len, endian)];
        const mask = @as(u8, 1) << @intCast(at % 8);
        byte.* = if (@as(meta.Int(.unsigned, @bitSizeOf(T)), @bitCast(value)) >> @intCast(i) & 1 == 1) byte.* | mask else byte.* & ~mask;
    }
}

/// A pointer to `Child` with the constness, volatility and alignment of `Source`.
fn Like(comptime Source: type, comptime size: Size, comptime Child: type) type {
    var info = @typeInfo(Source).pointer;
    info.size = size;
    info.child = Child;
    info.sentinel_ptr = null;
    return @Type(.{ .pointer = info });
}

pub fn asBytes(pointer: anytype) Like(@TypeOf(pointer), .one, [@sizeOf(meta.Child(@TypeOf(pointer)))]u8) {
    return @ptrCast(pointer);
}

pub fn toBytes(value: anytype) [@sizeOf(@TypeOf(value))]u8 {
    return asBytes(&value).*;
}

pub fn bytesAsValue(comptime T: type, bytes: anytype) Like(@TypeOf(bytes), .one, T) {
    return @ptrCast(bytes[0..@sizeOf(T)]);
}

pub fn bytesToValue(comptime T: type, bytes: anytype) T {
    return bytesAsValue(T, bytes).*;
}

pub fn bytesAsSlice(comptime T: type, bytes: anytype) Like(@TypeOf(bytes), .slice, T) {
    const items: Like(@TypeOf(bytes), .many, T) = @ptrCast(bytes.ptr);
    return items[0..if (@sizeOf(T) == 0) 0 else @divExact(bytes.len, @sizeOf(T))];
}

pub fn sliceAsBytes(items: anytype) Like(@TypeOf(items), .slice, u8) {
    const bytes: Like(@TypeOf(items), .many, u8) = @ptrCast(items.ptr);
    return bytes[0 .. items.len * @sizeOf(meta.Elem(@TypeOf(items)))];
}

pub fn byteSwapAllFields(comptime T: type, value: *T) void {
    value.* = byteSwapped(value.*);
}

fn byteSwapped(value: anytype) @TypeOf(value) {
    const T = @TypeOf(value);
    var result = value;
    switch (@typeInfo(T)) {
        .bool => {},
        .array => for (&result) |*item| {
            item.* = byteSwapped(item.*);
        },
        .@"enum" => result = @enumFromInt(@byteSwap(@intFromEnum(value))),
        else => if (@typeInfo(T) == .@"struct" and @typeInfo(T).@"struct".layout != .@"packed") {
            inline for (meta.fields(T)) |field| @field(result, field.name) = byteSwapped(@field(value, field.name));
        } else {
            result = @bitCast(@byteSwap(@as(meta.Int(.unsigned, @bitSizeOf(T)), @bitCast(value))));
        },
    }
    return result;
}
