const shapes = @import("shapes.zig");

const Colour = enum(u8) { red, green = 5, blue };
const Flags = packed struct { ready: bool, level: u11, colour: Colour, delta: i12 };
const Node = struct { value: i32, next: ?*const Node };
const Point = struct { x: f64, y: f64, id: u32 };

var visits: u32 = 40;
var origin: Point = .{ .x = 1.5, .y = -2, .id = 9 };

noinline fn sum(node: *const Node, so_far: i32) i32 {
    const total = so_far + node.value;
    visits += 1;
    if (node.next) |next| {
        return sum(next, total) + 1;
    }
    return total;
}

noinline fn measure(point: Point, numbers: []const u16, shape: shapes.Shape) f64 {
    var result = point.x;
    for (numbers) |number| {
        const twice_the_number: f64 = @floatFromInt(number * 2);
        result += twice_the_number;
    }
    return result + shapes.area(shape);
}

pub fn main() void {
    var last: Node = .{ .value = 2, .next = null };
    var first: Node = .{ .value = 1, .next = &last };
    var flags: Flags = .{ .ready = true, .level = 1500, .colour = .blue, .delta = -9 };
    var numbers = [_]u16{ 10, 20, 30 };
    var maybe: ?i64 = null;
    var colour: Colour = .green;
    var name: []const u8 = "tenon";
    _ = .{ &flags, &colour, &name };
    maybe = sum(&first, 100);
    origin.y = measure(origin, &numbers, .{ .rectangle = .{ .width = 3, .height = 4 } });
    const height = 133.5;
    const expected: Node = .{ .value = start + 4, .next = null };
    if (origin.y != height or maybe.? != expected.value) @panic("wrong result");
}

const start: i32 = 100;
