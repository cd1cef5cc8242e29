pub const Shape = union(enum) {
    dot,
    square: f64,
    rectangle: struct { width: f64, height: f64 },
};

pub fn area(shape: Shape) f64 {
    switch (shape) {
        .dot => return 0,
        .square => |side| return side * side,
        .rectangle => |sides| {
            return sides.width * sides.height;
        },
    }
}
