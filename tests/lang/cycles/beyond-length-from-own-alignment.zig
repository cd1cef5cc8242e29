// A record's alignment does not need the length of its array, so the length may be that alignment.
const Padded = extern struct { value: u32, padding: [@alignOf(Padded)]u8 };

pub export fn main() c_int {
    var padded: Padded = undefined;
    padded.padding = @splat(1);
    return if (padded.padding.len == 4 and @sizeOf(Padded) == 8) 0 else 1;
}
