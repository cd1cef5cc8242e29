// Counts Collatz steps on a register machine: a switch on a tagged union, in a tight loop.
extern fn printf(format: [*:0]const u8, ...) c_int;

const Pair = struct { to: u8, from: u8 };
const Immediate = struct { to: u8, value: u32 };

const Instruction = union(enum) {
    set: Immediate,
    move: Pair,
    add: Pair,
    multiply: Pair,
    mask: Pair,
    halve: u8,
    jump: u32,
    jump_if_zero: Immediate,
    decrement: u8,
    stop: u8,
};

var program = [_]Instruction{
    .{ .set = .{ .to = 1, .value = 1 } },
    .{ .set = .{ .to = 2, .value = 3 } },
    .{ .move = .{ .to = 3, .from = 0 } },
    .{ .decrement = 3 },
    .{ .jump_if_zero = .{ .to = 3, .value = 13 } },
    .{ .add = .{ .to = 4, .from = 1 } },
    .{ .move = .{ .to = 3, .from = 0 } },
    .{ .mask = .{ .to = 3, .from = 1 } },
    .{ .jump_if_zero = .{ .to = 3, .value = 11 } },
    .{ .multiply = .{ .to = 0, .from = 2 } },
    .{ .add = .{ .to = 0, .from = 1 } },
    .{ .halve = 0 },
    .{ .jump = 2 },
    .{ .stop = 4 },
};

fn run(code: []const Instruction, input: u64) u64 {
    var registers = [_]u64{ input, 0, 0, 0, 0 };
    var at: usize = 0;
    while (true) {
        const instruction = code[at];
        at += 1;
        switch (instruction) {
            .set => |i| registers[i.to] = i.value,
            .move => |p| registers[p.to] = registers[p.from],
            .add => |p| registers[p.to] +%= registers[p.from],
            .multiply => |p| registers[p.to] *%= registers[p.from],
            .mask => |p| registers[p.to] &= registers[p.from],
            .halve => |r| registers[r] >>= 1,
            .jump => |target| at = target,
            .jump_if_zero => |i| if (registers[i.to] == 0) {
                at = i.value;
            },
            .decrement => |r| registers[r] -%= 1,
            .stop => |r| return registers[r],
        }
    }
}

pub export fn main(argc: c_int, _: [*][*:0]u8) c_int {
    program[0].set.value = @intCast(argc);
    var total: u64 = 0;
    for (1..120_000) |input| total = total *% 31 +% run(&program, input);
    _ = printf("%llu\n", @as(c_ulonglong, total));
    return 0;
}
