// Two constants and a variable point to one another, and a default points to one of them.
const Link = struct { id: u8, next: *const Link = &first };
const first: Link = .{ .id = 1, .next = &second };
const second: Link = .{ .id = 2, .next = &third };
var third: Link = .{ .id = 3 };

pub export fn main() c_int {
    third.id += 1;
    return if (first.next.next.id == 4 and third.next == &first) 0 else 1;
}
