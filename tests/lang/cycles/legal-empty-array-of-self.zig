// An array of no elements needs no size from them.
fn Few(comptime T: type, comptime room: usize) type {
    return struct { items: [room]T = undefined, used: u8 = 0 };
}
const Leaf = struct { weight: u8, below: Few(Leaf, 0) = .{} };
const Header = extern struct { length: usize, following: [0]Header };
const spare: Few(Leaf, 0) = .{ .items = @splat(undefined), .used = 2 };

pub export fn main() c_int {
    var few = spare;
    var leaf: Leaf = .{ .weight = 3, .below = few };
    for (&few.items) |*item| item.weight += 1;
    for (leaf.below.items) |item| leaf.weight += item.weight;
    const rest: []Leaf = leaf.below.items[0..];
    return if (leaf.weight + leaf.below.used + rest.len == 5 and @sizeOf(Header) == @sizeOf(usize)) 0 else 1;
}
