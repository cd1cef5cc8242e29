//! Iterators over the parts of a slice. Splitting keeps empty parts; tokenizing skips them.

const search = @import("search.zig");

pub const DelimiterType = enum { sequence, any, scalar };

fn Delimiter(comptime T: type, comptime kind: DelimiterType) type {
    return if (kind == .scalar) T else []const T;
}

fn widthOf(comptime kind: DelimiterType, delimiter: anytype) usize {
    return if (kind == .sequence) delimiter.len else 1;
}

fn find(comptime T: type, comptime kind: DelimiterType, items: []const T, start: usize, delimiter: Delimiter(T, kind)) ?usize {
    return switch (kind) {
        .sequence => search.indexOfPos(T, items, start, delimiter),
        .any => search.indexOfAnyPos(T, items, start, delimiter),
        .scalar => search.indexOfScalarPos(T, items, start, delimiter),
    };
}

pub fn SplitIterator(comptime T: type, comptime kind: DelimiterType) type {
    return struct {
        buffer: []const T,
        delimiter: Delimiter(T, kind),
        /// Null once the last part has been given.
        index: ?usize = 0,

        pub fn next(self: *@This()) ?[]const T {
            const start = self.index orelse return null;
            const end = find(T, kind, self.buffer, start, self.delimiter);
            self.index = if (end) |at| at + widthOf(kind, self.delimiter) else null;
            return self.buffer[start .. end orelse self.buffer.len];
        }

        pub fn first(self: *@This()) []const T {
            return self.next().?;
        }

        pub fn peek(self: @This()) ?[]const T {
            var ahead = self;
            return ahead.next();
        }

        pub fn rest(self: @This()) []const T {
            return self.buffer[self.index orelse self.buffer.len ..];
        }

        pub fn reset(self: *@This()) void {
            self.index = 0;
        }
    };
}

pub fn SplitBackwardsIterator(comptime T: type, comptime kind: DelimiterType) type {
    return struct {
        buffer: []const T,
        delimiter: Delimiter(T, kind),
        index: ?usize,

        pub fn next(self: *@This()) ?[]const T {
            const left = self.buffer[0 .. self.index orelse return null];
            self.index = switch (kind) {
                .sequence => search.lastIndexOf(T, left, self.delimiter),
                .any => search.lastIndexOfAny(T, left, self.delimiter),
                .scalar => search.lastIndexOfScalar(T, left, self.delimiter),
            };
            return left[(self.index orelse return left) + widthOf(kind, self.delimiter) ..];
        }

        pub fn first(self: *@This()) []const T {
            return self.next().?;
        }

        pub fn rest(self: @This()) []const T {
            return self.buffer[0 .. self.index orelse 0];
        }

        pub fn reset(self: *@This()) void {
            self.index = self.buffer.len;
        }
    };
}

pub fn TokenIterator(comptime T: type, comptime kind: DelimiterType) type {
    return struct {
        buffer: []const T,
        delimiter: Delimiter(T, kind),
        index: usize = 0,

        pub fn next(self: *@This()) ?[]const T {
            const token = self.peek() orelse return null;
            self.index += token.len;
            return token;
        }

        pub fn peek(self: *@This()) ?[]const T {
            while (self.index < self.buffer.len) : (self.index += widthOf(kind, self.delimiter)) {
                const end = find(T, kind, self.buffer, self.index, self.delimiter) orelse self.buffer.len;
                if (end > self.index) return self.buffer[self.index..end];
            }
            return null;
        }

        pub fn rest(self: @This()) []const T {
            var ahead = self;
            _ = ahead.peek();
            return self.buffer[ahead.index..];
        }

        pub fn reset(self: *@This()) void {
            self.index = 0;
        }
    };
}

pub fn WindowIterator(comptime T: type) type {
    return struct {
        buffer: []const T,
        size: usize,
        advance: usize,
        index: ?usize = 0,

        pub fn next(self: *@This()) ?[]const T {
            const start = self.index orelse return null;
            const has_more = start + self.size < self.buffer.len and start + self.advance < self.buffer.len;
            self.index = if (has_more) start + self.advance else null;
            return self.buffer[start..if (has_more) start + self.size else self.buffer.len];
        }

        pub fn first(self: *@This()) []const T {
            return self.next().?;
        }

        pub fn reset(self: *@This()) void {
            self.index = 0;
        }
    };
}

pub fn window(comptime T: type, items: []const T, size: usize, advance: usize) WindowIterator(T) {
    return .{ .buffer = items, .size = size, .advance = advance };
}

pub fn splitScalar(comptime T: type, items: []const T, delimiter: T) SplitIterator(T, .scalar) {
    return .{ .buffer = items, .delimiter = delimiter };
}

pub fn splitAny(comptime T: type, items: []const T, delimiter: []const T) SplitIterator(T, .any) {
    return .{ .buffer = items, .delimiter = delimiter };
}

pub fn splitSequence(comptime T: type, items: []const T, delimiter: []const T) SplitIterator(T, .sequence) {
    return .{ .buffer = items, .delimiter = delimiter };
}

pub fn tokenizeScalar(comptime T: type, items: []const T, delimiter: T) TokenIterator(T, .scalar) {
    return .{ .buffer = items, .delimiter = delimiter };
}

pub fn tokenizeAny(comptime T: type, items: []const T, delimiter: []const T) TokenIterator(T, .any) {
    return .{ .buffer = items, .delimiter = delimiter };
}

pub fn tokenizeSequence(comptime T: type, items: []const T, delimiter: []const T) TokenIterator(T, .sequence) {
    return .{ .buffer = items, .delimiter = delimiter };
}

pub fn splitBackwardsScalar(comptime T: type, items: []const T, delimiter: T) SplitBackwardsIterator(T, .scalar) {
    return .{ .buffer = items, .delimiter = delimiter, .index = items.len };
}

pub fn splitBackwardsAny(comptime T: type, items: []const T, delimiter: []const T) SplitBackwardsIterator(T, .any) {
    return .{ .buffer = items, .delimiter = delimiter, .index = items.len };
}

pub fn splitBackwardsSequence(comptime T: type, items: []const T, delimiter: []const T) SplitBackwardsIterator(T, .sequence) {
    return .{ .buffer = items, .delimiter = delimiter, .index = items.len };
}
