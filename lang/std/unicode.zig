//! Between UTF-8 and code points.

pub const replacement_character: u21 = 0xfffd;

pub fn isSurrogateCodepoint(code: u21) bool {
    return code >= 0xd800 and code <= 0xdfff;
}

pub fn utf8ValidCodepoint(code: u21) bool {
    return code <= 0x10ffff and !isSurrogateCodepoint(code);
}

pub fn utf8CodepointSequenceLength(code: u21) error{CodepointTooLarge}!u3 {
    if (code > 0x10ffff) return error.CodepointTooLarge;
    return if (code < 0x80) 1 else if (code < 0x800) 2 else if (code < 0x10000) 3 else 4;
}

pub fn utf8ByteSequenceLength(first: u8) error{Utf8InvalidStartByte}!u3 {
    return switch (@clz(~first)) {
        0 => 1,
        2...4 => |ones| @intCast(ones),
        else => error.Utf8InvalidStartByte,
    };
}

/// Returns the number of bytes written, which `out` must have room for.
pub fn utf8Encode(code: u21, out: []u8) error{ CodepointTooLarge, Utf8CannotEncodeSurrogateHalf }!u3 {
    const length = try utf8CodepointSequenceLength(code);
    if (isSurrogateCodepoint(code)) return error.Utf8CannotEncodeSurrogateHalf;
    var rest = code;
    for (1..length) |back| {
        out[length - back] = @intCast(0x80 | (rest & 0x3f));
        rest >>= 6;
    }
    out[0] = @truncate(if (length == 1) rest else @as(u21, 0xff00) >> length | rest);
    return length;
}

const DecodeError = error{ Utf8ExpectedContinuation, Utf8OverlongEncoding, Utf8EncodesSurrogateHalf, Utf8CodepointTooLarge };

/// `bytes` is one whole sequence, as long as its first byte says.
pub fn utf8Decode(bytes: []const u8) DecodeError!u21 {
    if (bytes.len == 1) return bytes[0];
    var code: u21 = bytes[0] & @as(u8, 0x7f) >> @intCast(bytes.len);
    for (bytes[1..]) |byte| {
        if (byte >> 6 != 0b10) return error.Utf8ExpectedContinuation;
        code = code << 6 | (byte & 0x3f);
    }
    const needed = utf8CodepointSequenceLength(code) catch return error.Utf8CodepointTooLarge;
    if (needed < bytes.len) return error.Utf8OverlongEncoding;
    return if (isSurrogateCodepoint(code)) error.Utf8EncodesSurrogateHalf else code;
}

pub fn utf8CountCodepoints(text: []const u8) (DecodeError || error{ Utf8InvalidStartByte, TruncatedInput })!usize {
    var count: usize = 0;
    var rest = text;
    while (rest.len > 0) : (count += 1) {
        const length = try utf8ByteSequenceLength(rest[0]);
        if (length > rest.len) return error.TruncatedInput;
        _ = try utf8Decode(rest[0..length]);
        rest = rest[length..];
    }
    return count;
}

pub fn utf8ValidateSlice(text: []const u8) bool {
    _ = utf8CountCodepoints(text) catch return false;
    return true;
}

/// Text that is known to be valid.
pub const Utf8View = struct {
    bytes: []const u8,

    pub fn init(text: []const u8) error{InvalidUtf8}!Utf8View {
        return if (utf8ValidateSlice(text)) .{ .bytes = text } else error.InvalidUtf8;
    }

    pub fn initUnchecked(text: []const u8) Utf8View {
        return .{ .bytes = text };
    }

    pub inline fn initComptime(comptime text: []const u8) Utf8View {
        return comptime init(text) catch @compileError("invalid UTF-8");
    }

    pub fn iterator(view: Utf8View) Utf8Iterator {
        return .{ .bytes = view.bytes, .i = 0 };
    }
};

pub const Utf8Iterator = struct {
    bytes: []const u8,
    i: usize,

    pub fn nextCodepointSlice(self: *Utf8Iterator) ?[]const u8 {
        if (self.i >= self.bytes.len) return null;
        const start = self.i;
        self.i += utf8ByteSequenceLength(self.bytes[start]) catch unreachable;
        return self.bytes[start..self.i];
    }

    pub fn nextCodepoint(self: *Utf8Iterator) ?u21 {
        return utf8Decode(self.nextCodepointSlice() orelse return null) catch unreachable;
    }

    /// The next `count` code points, or as many as are left.
    pub fn peek(self: *Utf8Iterator, count: usize) []const u8 {
        var ahead = self.*;
        for (0..count) |_| _ = ahead.nextCodepointSlice() orelse break;
        return self.bytes[self.i..ahead.i];
    }
};
