// An expression tree: a union and a struct hold each other through pointers, slices and defaults.
const Expr = union(enum) { number: i32, sum: *const Pair, list: []const Expr };
const Pair = struct { left: Expr = .{ .number = 2 }, right: Expr = zero };
const zero: Expr = .{ .list = &.{} };

fn total(expr: Expr) i32 {
    return switch (expr) {
        .number => |number| number,
        .sum => |pair| total(pair.left) + total(pair.right),
        .list => |items| if (items.len == 0) 0 else total(items[0]) + total(.{ .list = items[1..] }),
    };
}

pub export fn main() c_int {
    return total(.{ .list = &.{ .{ .sum = &.{} }, .{ .number = -2 } } });
}
