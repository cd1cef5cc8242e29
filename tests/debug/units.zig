// A chain of calls that is too large for one unit.
const State = struct { depth: u32, mixed: u64 };

var calls: u32 = 0;

fn bottom(state: State) u64 {
    return state.mixed;
}

fn Level(comptime remaining: u32) type {
    return struct {
        fn descend(state: State) u64 {
            var mixed = state.mixed;
            inline for (0..600) |k| mixed = (mixed ^ k) *% 3 +% state.depth;
            calls += 1;
            const next: State = .{ .depth = state.depth + 1, .mixed = mixed };
            return if (remaining == 0) bottom(next) else Level(remaining - 1).descend(next);
        }
    };
}

pub fn main() void {
    _ = Level(15).descend(.{ .depth = 0, .mixed = 1 });
}
