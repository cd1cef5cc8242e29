//! Needs nothing but `write` and `scaled`. It never divides, which the smallest processors cannot.

extern fn write(descriptor: c_int, bytes: [*]const u8, count: usize) isize;
extern fn scaled(tag: u8, reading: Reading, factor: i32) Reading;

const Reading = extern struct { unit: u8, value: i32, level: f32, history: [5]u16 };

const Table = struct { words: [256]u32 };

var table: Table = undefined;
var room: u8 = 250;

fn print(number: u32) void {
    var text: [9]u8 = @splat('\n');
    for (text[0..8], 0..) |*digit, index|
        digit.* = "0123456789abcdef"[number >> @intCast(28 - 4 * index) & 15];
    _ = write(1, &text, text.len);
}

fn makeTable() Table {
    var made: Table = .{ .words = @splat(0) };
    for (&made.words, 0..) |*word, index| {
        word.* += @intCast(index);
        for (0..8) |_| word.* = if (word.* & 1 == 1) word.* >> 1 ^ 0xedb88320 else word.* >> 1;
    }
    return made;
}

fn checksum(bytes: []const u8) u32 {
    var sum: u32 = 0xffffffff;
    for (bytes) |byte| sum = table.words[(sum ^ byte) & 255] ^ sum >> 8;
    return ~sum;
}

export fn fill(amount: u8) void {
    room += amount;
}

pub fn main() void {
    table = makeTable();
    var text = "The quick brown fox jumps over the lazy dog".*;
    print(checksum(&text));
    @memmove(text[4..], text[0 .. text.len - 4]);
    print(checksum(&text));

    const reading = scaled(3, .{ .unit = 4, .value = -7, .level = 1.5, .history = .{ 1, 2, 3, 4, 5 } }, 6);
    print(reading.unit);
    print(@bitCast(reading.value));
    print(@bitCast(reading.level));
    print(reading.history[4]);

    fill(5);
    print(room);
    fill(1); // overflows
    print(room);
}
