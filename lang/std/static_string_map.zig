//! A table from strings to values that is made at compile time, as for a language's keywords.

const mem = @import("mem.zig");

pub const eqlAsciiIgnoreCase = @import("ascii.zig").eqlIgnoreCase;

pub fn defaultEql(a: []const u8, b: []const u8) bool {
    return mem.eql(u8, a, b);
}

pub fn StaticStringMap(comptime V: type) type {
    return StaticStringMapWithEql(V, defaultEql);
}

/// `eql` is given only strings of one length.
pub fn StaticStringMapWithEql(comptime V: type, comptime eql: fn ([]const u8, []const u8) bool) type {
    return struct {
        /// The shortest first.
        all_keys: []const []const u8 = &.{},
        all_values: []const V = &.{},

        const Map = @This();
        pub const KV = struct { key: []const u8, value: V };

        /// Each entry is a tuple of a key and, unless `V` is void, a value.
        pub inline fn initComptime(comptime entries: anytype) Map {
            return comptime map: {
                var pairs: [entries.len]KV = undefined;
                for (&pairs, entries) |*pair, entry| pair.* = .{ .key = entry[0], .value = if (V == void) {} else entry[1] };
                mem.sort(KV, &pairs, {}, isShorter);
                var columns: struct { [pairs.len][]const u8, [pairs.len]V } = undefined;
                for (pairs, &columns[0], &columns[1]) |pair, *key, *value| key.*, value.* = .{ pair.key, pair.value };
                const frozen = columns;
                break :map .{ .all_keys = &frozen[0], .all_values = &frozen[1] };
            };
        }

        fn isShorter(_: void, a: KV, b: KV) bool {
            return a.key.len < b.key.len;
        }

        fn isTooShort(length: usize, key: []const u8) bool {
            return key.len < length;
        }

        pub fn getIndex(map: Map, key: []const u8) ?usize {
            const first = @import("sort.zig").partitionPoint([]const u8, map.all_keys, key.len, isTooShort);
            for (map.all_keys[first..], first..) |each, i| {
                if (each.len > key.len) break;
                if (eql(each, key)) return i;
            }
            return null;
        }

        pub fn get(map: Map, key: []const u8) ?V {
            return map.all_values[map.getIndex(key) orelse return null];
        }

        pub fn has(map: Map, key: []const u8) bool {
            return map.getIndex(key) != null;
        }

        /// The entry with the longest key that `text` starts with.
        pub fn getLongestPrefix(map: Map, text: []const u8) ?KV {
            for (1..map.all_keys.len + 1) |back| {
                const i = map.all_keys.len - back;
                const key = map.all_keys[i];
                if (key.len <= text.len and eql(key, text[0..key.len])) return .{ .key = key, .value = map.all_values[i] };
            }
            return null;
        }

        pub fn keys(map: Map) []const []const u8 {
            return map.all_keys;
        }

        pub fn values(map: Map) []const V {
            return map.all_values;
        }
    };
}
