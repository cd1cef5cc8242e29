// A first program for `tenon run`: a generic type, a tagged union and formatted output.
const std = @import("std");

fn Stack(comptime T: type, comptime capacity: usize) type {
    return struct {
        items: [capacity]T = undefined,
        len: usize = 0,

        fn push(self: *@This(), item: T) void {
            self.items[self.len] = item;
            self.len += 1;
        }

        fn pop(self: *@This()) ?T {
            if (self.len == 0) return null;
            self.len -= 1;
            return self.items[self.len];
        }
    };
}

const Token = union(enum) { number: i32, add, multiply };

fn evaluate(tokens: []const Token) error{MissingOperand}!i32 {
    var stack: Stack(i32, 8) = .{};
    for (tokens) |token| switch (token) {
        .number => |n| stack.push(n),
        .add, .multiply => {
            const right = stack.pop() orelse return error.MissingOperand;
            const left = stack.pop() orelse return error.MissingOperand;
            stack.push(if (token == .add) left + right else left * right);
        },
    };
    return stack.pop() orelse error.MissingOperand;
}

pub fn main() !void {
    const tokens = [_]Token{ .{ .number = 3 }, .{ .number = 4 }, .add, .{ .number = 6 }, .multiply };
    std.debug.print("(3 + 4) * 6 = {d}\n", .{try evaluate(&tokens)});
}
