//! Unbuffered bytes to standard error, through the C library.

const is_windows = @import("tenon_build").os == .windows;

extern fn write(descriptor: c_int, bytes: [*]const u8, count: usize) isize;
extern fn _write(descriptor: c_int, bytes: [*]const u8, count: c_uint) c_int;
extern fn _setmode(descriptor: c_int, mode: c_int) c_int;

const descriptor = 2;
const windows_binary_mode = 0x8000;

/// Gives up quietly on a closed or full stream: there is nowhere left to complain.
pub fn writeAll(bytes: []const u8) void {
    var done: usize = 0;
    while (done < bytes.len) {
        const written = writeSome(bytes[done..]);
        if (written <= 0) return;
        done += @intCast(written);
    }
}

fn writeSome(bytes: []const u8) isize {
    if (!is_windows) return write(descriptor, bytes.ptr, bytes.len);
    _ = _setmode(descriptor, windows_binary_mode);
    return _write(descriptor, bytes.ptr, @intCast(@min(bytes.len, 1 << 30)));
}
