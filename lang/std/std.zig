//! The part of Zig's standard library that Tenon has. A file is parsed when it is first named.

pub const ascii = @import("ascii.zig");
pub const builtin = @import("builtin.zig");
pub const debug = @import("debug.zig");
pub const descriptor = @import("descriptor.zig");
pub const enums = @import("enums.zig");
pub const fmt = @import("fmt.zig");
pub const math = @import("math.zig");
pub const mem = @import("mem.zig");
pub const meta = @import("meta.zig");
pub const sort = @import("sort.zig");
pub const static_string_map = @import("static_string_map.zig");
pub const testing = @import("testing.zig");
pub const unicode = @import("unicode.zig");

pub const StaticStringMap = static_string_map.StaticStringMap;
pub const StaticStringMapWithEql = static_string_map.StaticStringMapWithEql;
pub const Target = @import("Target.zig");

pub const Io = struct {
    pub const Writer = @import("Io/Writer.zig");
};
pub const io = Io;
