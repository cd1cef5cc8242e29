//! Lets a function of one number take a vector of them.

/// Calls `function` with each lane, followed by `rest`.
pub fn each(comptime function: anytype, vector: anytype, rest: anytype) @TypeOf(vector) {
    var result = vector;
    inline for (0..@typeInfo(@TypeOf(vector)).vector.len) |i| result[i] = @call(.auto, function, .{vector[i]} ++ rest);
    return result;
}
