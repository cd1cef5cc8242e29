//! A panic some calls deep, for the tests of traces.

var items = [_]u8{ 1, 2, 3 };

noinline fn inner(index: usize) u8 {
    return items[index];
}

noinline fn outer(index: usize) u8 {
    return inner(index + 4) ^ 1;
}

pub fn main() u8 {
    return outer(items[0]) ^ 2;
}

test "a test" {
    _ = outer(items[0]);
}
