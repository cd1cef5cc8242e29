const Box = struct { width: u32, height: u32 };

var total: u64 = 0;

noinline fn note(cell: *const [3]u64) void {
    total += cell[0];
}

fn area(box: Box, scale: u64) u64 {
    const plain = box.width * box.height;
    note(&.{ plain, scale, 0 });
    return plain * scale + box.width + box.height;
}

fn volume(box: Box, depth: u64) u64 {
    return area(box, depth + 1) - depth;
}

noinline fn pack(sides: [5]u64, which: usize) u64 {
    const depth = sides[which];
    return volume(.{ .width = @intCast(sides[which - 2]), .height = 4 }, depth);
}

pub fn main() u8 {
    return @intFromBool(pack(.{ 3, 5, 7, 9, 11 }, 2) != 96);
}
