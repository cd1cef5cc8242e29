// The length is zero, though only evaluation shows it.
fn room(comptime wanted: usize) usize {
    return wanted / 8;
}
const Node = struct { weight: u8, below: [room(4)]Node = .{} };
const Grid = struct { cells: [2][1 - 1]@This() = undefined, count: u8 };

pub export fn main() c_int {
    var node: Node = .{ .weight = 3 };
    for (node.below) |child| node.weight += child.weight;
    const grid: Grid = .{ .count = 2 };
    return if (node.weight + grid.count + node.below.len == 5) 0 else 1;
}
