//! Every behaviour test, as one program.
test {
    _ = @import("arrays.zig");
    _ = @import("coercion.zig");
    _ = @import("comptime.zig");
    _ = @import("control.zig");
    _ = @import("corners.zig");
    _ = @import("errors.zig");
    _ = @import("floats.zig");
    _ = @import("functions.zig");
    _ = @import("integers.zig");
    _ = @import("pointers.zig");
    _ = @import("reflection.zig");
    _ = @import("structs.zig");
    _ = @import("unions.zig");
    _ = @import("vectors.zig");
}
