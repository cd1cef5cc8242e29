// Pointers in an array, a slice and a function's parameter all mention the size of their record.
const Port = struct {
    buffers: [2]?*[@sizeOf(Port)]u8 = .{ null, null },
    history: []const [@sizeOf(Port)]u8 = &.{},
    send: *const fn ([@sizeOf(Port)]u8) usize,
};

fn measure(bytes: [@sizeOf(Port)]u8) usize {
    return bytes.len;
}

pub export fn main() c_int {
    var port = Port{ .send = measure };
    var bytes: [@sizeOf(Port)]u8 = @splat(0);
    port.buffers[1] = &bytes;
    return if (port.send(port.buffers[1].?.*) == 5 * @sizeOf(usize) and port.history.len == 0) 0 else 1;
}
