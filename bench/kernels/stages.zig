// Passes a block through 256 distinct stages of mixing. They are too many for one unit, and all
// call the same small helpers in their inner loops, so the speed rests on inlining across units.
extern fn printf(format: [*:0]const u8, ...) c_int;

const stage_count = 256;

const Block = [64]u32;
const Lanes = struct { a: u32, b: u32 };

fn rotate(x: u32, by: u5) u32 {
    return x << by | x >> (0 -% by);
}

fn choose(mask: u32, x: u32, y: u32) u32 {
    return (mask & x) | (~mask & y);
}

fn stir(lanes: Lanes, word: u32, by: u5) Lanes {
    const a = lanes.a +% lanes.b +% word;
    return .{ .a = a, .b = rotate(lanes.b, by) ^ a };
}

fn Stage(comptime k: u32) type {
    return struct {
        fn apply(block: *Block, seed: u32) u32 {
            var lanes: Lanes = .{ .a = seed, .b = k *% 2654435761 };
            for (0..block.len) |i| {
                const other = block[(i + k) % block.len];
                lanes = stir(lanes, block[i], k % 31 + 1);
                lanes = stir(lanes, choose(lanes.a, other, k), k % 13 + 3);
                lanes = stir(lanes, rotate(other, k % 7 + 1), k % 17 + 5);
                block[i] = choose(other, lanes.a, lanes.b) +% k;
            }
            return lanes.a ^ lanes.b;
        }
    };
}

const stages = table: {
    var list: [stage_count]*const fn (*Block, u32) u32 = undefined;
    for (0..stage_count) |k| list[k] = &Stage(k).apply;
    break :table list;
};

pub export fn main(argc: c_int, _: [*][*:0]u8) c_int {
    var block: Block = undefined;
    for (&block, 0..) |*word, i| word.* = @intCast(i);
    var seed: u32 = @intCast(argc);
    for (0..800_000) |_| seed = stages[seed % stage_count](&block, seed);
    _ = printf("%u\n", seed);
    return 0;
}
