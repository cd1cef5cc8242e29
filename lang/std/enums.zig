//! The values of enums, and safe ways from numbers to them and from them to names.

const math = @import("math.zig");
const meta = @import("meta.zig");

pub fn values(comptime E: type) []const E {
    return meta.tags(E);
}

/// Null for a number that no value of `E` has.
pub fn fromInt(comptime E: type, number: anytype) ?E {
    const info = @typeInfo(E).@"enum";
    if (!info.is_exhaustive) return @enumFromInt(math.cast(info.tag_type, number) orelse return null);
    for (values(E)) |value| if (@intFromEnum(value) == number) return value;
    return null;
}

/// Null for an unnamed value of a non-exhaustive enum.
pub fn tagName(comptime E: type, value: E) ?[:0]const u8 {
    if (@typeInfo(E).@"enum".is_exhaustive) return @tagName(value);
    for (values(E)) |named| if (named == value) return @tagName(value);
    return null;
}
