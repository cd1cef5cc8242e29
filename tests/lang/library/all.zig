//! Every test of the standard library, as one program.
test {
    _ = @import("fmt.zig");
    _ = @import("math.zig");
    _ = @import("mem.zig");
    _ = @import("meta.zig");
}
