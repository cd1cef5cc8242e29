//! The vectors' products make over a mebibyte of code, and each kind of branch goes across it.
const Long = @Vector(2048, u64);

noinline fn turn(rounds: u64, factor: u64) u64 {
    var sum: u64 = 0;
    var round: u64 = 0;
    while (round < rounds) : (round += 1) {
        sum += round;
        switch (round) {
            1, 3, 5, 7, 9, 11 => continue,
            2, 4, 6, 8, 10 => sum += 100,
            else => {},
        }
        if (sum > 1000) break;
        const factors: Long = @splat(factor);
        var lanes = factors;
        inline for (0..24) |_| lanes = lanes *% factors;
        sum += @reduce(.Max, lanes) >> 25;
    }
    return sum;
}

export fn far(rounds: u64, factor: u64) u64 {
    return turn(rounds, factor);
}
