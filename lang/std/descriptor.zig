//! What `@typeDescriptor(T)` points to, and Tenon's runtime as the language sees it. Zig has
//! neither. The records follow include/tenon/descriptor.h, and the functions tenon/runtime.h.

pub const Kind = enum(u16) {
    void = 1,
    bool,
    int,
    float,
    pointer,
    slice,
    array,
    vector,
    @"enum",
    @"struct",
    @"union",
    tagged_union,
    optional,
    function,
    @"opaque",
    _,
};

/// A field, a variant, an enumerator or a parameter.
pub const Field = extern struct {
    value_low: u64,
    value_high: u64,
    name: ?[*:0]const u8,
    type: ?*const Descriptor,
    offset: usize,
    host_size: u32,
    bit_offset: u16,
    bit_width: u16,
};

pub const Error = error{ CutShort, LeftOver, InvalidValue, TooLarge, OutOfMemory, NoEncoding };

/// The start of a tn_descriptor; the rest is for the runtime.
pub const Descriptor = extern struct {
    identity: u64,
    flags: u32,
    kind: Kind,
    bits: u16,
    name: [*:0]const u8,
    size: usize,
    alignment: usize,
    length: usize,
    child: ?*const Descriptor,
    first_field: [*]const Field,
    field_count: usize,

    pub fn fields(self: *const Descriptor) []const Field {
        return self.first_field[0..self.field_count];
    }

    /// Writes the value to standard output, through C's buffer.
    pub fn print(self: *const Descriptor, value: *const anyopaque) void {
        tn_print_value(self, value);
    }

    /// The value as text. The buffer needs one byte more than the text.
    pub fn render(self: *const Descriptor, value: *const anyopaque, buffer: []u8) error{NoSpaceLeft}![]u8 {
        const length = tn_format_value(self, value, buffer.ptr, buffer.len);
        return if (length < buffer.len) buffer[0..length] else error.NoSpaceLeft;
    }

    pub fn equal(self: *const Descriptor, a: *const anyopaque, b: *const anyopaque) bool {
        return tn_values_equal(self, a, b);
    }

    /// The value in Borsh, at the start of the buffer.
    pub fn encode(self: *const Descriptor, value: *const anyopaque, buffer: []u8) (Error || error{NoSpaceLeft})![]u8 {
        var encoded: Bytes = undefined;
        try check(tn_encode(self, value, &encoded, null));
        const bytes = encoded.bytes orelse return buffer[0..0];
        defer free(bytes);
        if (encoded.length > buffer.len) return error.NoSpaceLeft;
        @memcpy(buffer[0..encoded.length], bytes);
        return buffer[0..encoded.length];
    }

    /// The value's slices and pointers last until the result is released.
    pub fn decode(self: *const Descriptor, bytes: []const u8, value: *anyopaque) Error!Storage {
        var storage: Storage = undefined;
        try check(tn_decode(self, bytes.ptr, bytes.len, value, &storage.block, null));
        return storage;
    }
};

pub const Storage = struct {
    block: ?*anyopaque,

    pub fn release(self: Storage) void {
        tn_storage_release(self.block);
    }
};

const Bytes = extern struct { bytes: ?[*]u8, length: usize };

fn check(status: c_int) Error!void {
    return switch (status) {
        0 => {},
        2 => error.CutShort,
        3 => error.LeftOver,
        4 => error.InvalidValue,
        5 => error.TooLarge,
        6 => error.OutOfMemory,
        else => error.NoEncoding,
    };
}

extern fn free(block: ?*anyopaque) void;
extern fn tn_print_value(descriptor: *const Descriptor, value: *const anyopaque) void;
extern fn tn_format_value(descriptor: *const Descriptor, value: *const anyopaque, text: [*]u8, capacity: usize) usize;
extern fn tn_values_equal(descriptor: *const Descriptor, a: *const anyopaque, b: *const anyopaque) bool;
extern fn tn_encode(descriptor: *const Descriptor, value: *const anyopaque, encoded: *Bytes, problem: ?*anyopaque) c_int;
extern fn tn_decode(descriptor: *const Descriptor, bytes: [*]const u8, length: usize, value: *anyopaque, storage: *?*anyopaque, problem: ?*anyopaque) c_int;
extern fn tn_storage_release(storage: ?*anyopaque) void;
