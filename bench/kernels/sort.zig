// Sorts records by merging, then searches them: branches, slices and copies of structs.
extern fn printf(format: [*:0]const u8, ...) c_int;

const count = 600_000;

const Record = struct { key: u64, weight: u32, kind: u16 };

var records: [count]Record = undefined;
var spare: [count]Record = undefined;

fn next(state: *u64) u64 {
    state.* = state.* *% 6364136223846793005 +% 1442695040888963407;
    return state.* >> 33;
}

fn insertionSort(items: []Record) void {
    for (1..items.len) |i| {
        const item = items[i];
        var j = i;
        while (j > 0 and items[j - 1].key > item.key) : (j -= 1) items[j] = items[j - 1];
        items[j] = item;
    }
}

fn mergeSort(items: []Record) void {
    if (items.len <= 12) return insertionSort(items);
    const half = items.len / 2;
    mergeSort(items[0..half]);
    mergeSort(items[half..]);
    @memcpy(spare[0..half], items[0..half]);
    var left: usize = 0;
    var right = half;
    var out: usize = 0;
    while (left < half) : (out += 1) {
        if (right < items.len and items[right].key < spare[left].key) {
            items[out] = items[right];
            right += 1;
        } else {
            items[out] = spare[left];
            left += 1;
        }
    }
}

fn lowerBound(items: []const Record, key: u64) usize {
    var low: usize = 0;
    var high = items.len;
    while (low < high) {
        const middle = low + (high - low) / 2;
        if (items[middle].key < key) low = middle + 1 else high = middle;
    }
    return low;
}

pub export fn main(argc: c_int, _: [*][*:0]u8) c_int {
    var state: u64 = @intCast(argc);
    var total: u64 = 0;
    for (0..2) |_| {
        for (&records, 0..) |*record, i| {
            record.* = .{ .key = next(&state), .weight = @intCast(i), .kind = @truncate(i) };
        }
        mergeSort(&records);
        for (0..count / 4) |_| {
            const at = lowerBound(&records, next(&state));
            if (at < count) total = total *% 31 +% records[at].weight +% records[at].kind;
        }
    }
    _ = printf("%llu\n", @as(c_ulonglong, total));
    return 0;
}
