// A generic points to itself, and is applied to the record that points to it.
fn List(comptime T: type) type {
    return struct { item: T, rest: ?*const List(T) = null };
}

const Tree = struct { weight: u8, children: ?*const List(Tree) = null };

pub export fn main() c_int {
    const tree = Tree{ .weight = 1, .children = &.{ .item = .{ .weight = 2 }, .rest = &.{ .item = .{ .weight = 3 } } } };
    return if (tree.children.?.rest.?.item.weight == 3) 0 else 1;
}
