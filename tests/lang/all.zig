//! Every test that Zig 0.15.2 passes too, as one program.
test {
    _ = @import("behaviour/agreement.zig");
    _ = @import("behaviour/arrays.zig");
    _ = @import("behaviour/coercion.zig");
    _ = @import("behaviour/comptime.zig");
    _ = @import("behaviour/control.zig");
    _ = @import("behaviour/corners.zig");
    _ = @import("behaviour/defers.zig");
    _ = @import("behaviour/errors.zig");
    _ = @import("behaviour/floats.zig");
    _ = @import("behaviour/functions.zig");
    _ = @import("behaviour/integers.zig");
    _ = @import("behaviour/names.zig");
    _ = @import("behaviour/pointers.zig");
    _ = @import("behaviour/reflection.zig");
    _ = @import("behaviour/structs.zig");
    _ = @import("behaviour/unions.zig");
    _ = @import("behaviour/vectors.zig");
    _ = @import("library/fmt.zig");
    _ = @import("library/math.zig");
    _ = @import("library/mem.zig");
    _ = @import("library/meta.zig");
    _ = @import("library/text.zig");
}
