//! From pointers that end in a sentinel to lengths and slices.

const meta = @import("../meta.zig");
const indexOfSentinel = @import("search.zig").indexOfSentinel;

/// The number of items before the sentinel of a many-item or C pointer.
pub fn len(pointer: anytype) usize {
    const info = @typeInfo(@TypeOf(pointer)).pointer;
    return indexOfSentinel(info.child, terminator(@TypeOf(pointer)).?, pointer);
}

pub fn span(pointer: anytype) Span(@TypeOf(pointer)) {
    if (@typeInfo(@TypeOf(pointer)) == .optional) return span(pointer orelse return null);
    return pointer[0..len(pointer) :terminator(@TypeOf(pointer)).?];
}

fn Span(comptime Pointer: type) type {
    if (@typeInfo(Pointer) == .optional) return ?Span(meta.Child(Pointer));
    return SliceTo(Pointer, terminator(Pointer) orelse @compileError("invalid type given to std.mem.span: " ++ @typeName(Pointer)));
}

/// The items before the first `end`, or all of them.
pub fn sliceTo(pointer: anytype, comptime end: meta.Elem(@TypeOf(pointer))) SliceTo(@TypeOf(pointer), end) {
    const Pointer = @TypeOf(pointer);
    if (@typeInfo(Pointer) == .optional) return sliceTo(pointer orelse return null, end);
    const size = @typeInfo(Pointer).pointer.size;
    const stop = terminator(Pointer) orelse end;
    var length: usize = 0;
    while ((size == .many or size == .c or length < pointer.len) and pointer[length] != end) : (length += 1) {
        if (size == .many and pointer[length] == stop) break;
    }
    return if (comptime endsIn(Pointer, end)) pointer[0..length :end] else pointer[0..length];
}

fn SliceTo(comptime Pointer: type, comptime end: meta.Elem(Pointer)) type {
    if (@typeInfo(Pointer) == .optional) return ?SliceTo(meta.Child(Pointer), end);
    var info = @typeInfo(Pointer).pointer;
    info.size = .slice;
    info.child = meta.Elem(Pointer);
    info.is_allowzero = false;
    info.sentinel_ptr = if (endsIn(Pointer, end)) @ptrCast(&end) else null;
    return @Type(.{ .pointer = info });
}

/// Whether the type promises that a search for `end` finds one.
fn endsIn(comptime Pointer: type, comptime end: meta.Elem(Pointer)) bool {
    return @typeInfo(Pointer).pointer.size == .c or (terminator(Pointer) orelse return false) == end;
}

inline fn terminator(comptime Pointer: type) ?meta.Elem(Pointer) {
    return if (@typeInfo(Pointer).pointer.size == .c) 0 else meta.sentinel(Pointer);
}
