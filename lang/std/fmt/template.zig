//! Splits a format string into literal text and placeholders, at compile time.
//! A placeholder reads `{[argument][specifier]:[fill][alignment][width].[precision]}`.

const Options = @import("options.zig").Options;
const Alignment = @import("options.zig").Alignment;

/// Arguments are named as fields of the argument tuple or struct.
pub const Hole = struct {
    argument: []const u8 = "",
    specifier: []const u8 = "",
    options: Options = .{},
    width_argument: ?[]const u8 = null,
    precision_argument: ?[]const u8 = null,
};

pub const Piece = struct { literal: []const u8, hole: ?Hole = null };

pub fn parse(comptime text: []const u8, comptime Args: type) []const Piece {
    const info = @typeInfo(Args);
    if (info != .@"struct") @compileError("expected tuple or struct argument, found " ++ @typeName(Args));
    var used: [info.@"struct".fields.len]bool = @splat(false);
    var parser: Parser = .{ .text = text, .Args = Args, .used = &used };
    var pieces: []const Piece = &.{};
    while (parser.at < text.len) pieces = pieces ++ [_]Piece{parser.piece()};
    for (used) |is_used| {
        if (!is_used) @compileError("unused argument in '" ++ text ++ "'");
    }
    return pieces;
}

const Parser = struct {
    text: []const u8,
    Args: type,
    used: []bool,
    at: usize = 0,
    next_argument: usize = 0,

    fn piece(p: *Parser) Piece {
        const start = p.at;
        const literal = p.until('{', '}');
        const brace = p.peek(0);
        if (brace == 0) return .{ .literal = literal };
        p.at += 1;
        if (p.accept(brace)) return .{ .literal = p.text[start .. p.at - 1] };
        if (brace == '}') @compileError("missing opening {");
        return .{ .literal = literal, .hole = p.hole() };
    }

    fn hole(p: *Parser) Hole {
        var result: Hole = .{};
        result.argument = p.bracketed() orelse p.argumentAt(p.number() orelse p.takeNext());
        result.specifier = p.until(':', '}');
        if (p.accept(':')) p.layout(&result);
        if (p.at == p.text.len) @compileError("missing closing }");
        if (!p.accept('}')) @compileError("extraneous trailing character '" ++ p.text[p.at .. p.at + 1] ++ "'");
        return result;
    }

    fn layout(p: *Parser, result: *Hole) void {
        if (p.peek(0) != '}' and alignmentOf(p.peek(1)) != null) {
            result.options.fill = p.peek(0);
            p.at += 1;
        }
        if (alignmentOf(p.peek(0))) |alignment| {
            result.options.alignment = alignment;
            p.at += 1;
        } else if (p.peek(0) == '0') {
            result.options.fill = '0';
        }
        result.width_argument = p.bracketed();
        result.options.width = p.number();
        if (!p.accept('.')) return;
        result.precision_argument = p.bracketed();
        result.options.precision = p.number();
    }

    /// An argument written as `[name]` or `[position]`.
    fn bracketed(p: *Parser) ?[]const u8 {
        if (!p.accept('[')) return null;
        const name = p.until(']', '}');
        if (!p.accept(']')) @compileError("expected closing ]");
        for (@typeInfo(p.Args).@"struct".fields, 0..) |field, i| {
            if (@import("../mem.zig").eql(u8, field.name, name)) return p.argumentAt(i);
        }
        @compileError("no argument with name '" ++ name ++ "'");
    }

    fn takeNext(p: *Parser) usize {
        p.next_argument += 1;
        return p.next_argument - 1;
    }

    fn argumentAt(p: *Parser, position: usize) []const u8 {
        if (position >= p.used.len) @compileError("too few arguments");
        p.used[position] = true;
        return @typeInfo(p.Args).@"struct".fields[position].name;
    }

    fn number(p: *Parser) ?usize {
        var result: ?usize = null;
        while (p.peek(0) >= '0' and p.peek(0) <= '9') : (p.at += 1) {
            result = (result orelse 0) * 10 + (p.peek(0) - '0');
        }
        return result;
    }

    fn until(p: *Parser, stop: u8, other_stop: u8) []const u8 {
        const start = p.at;
        for (p.text[start..], start..) |byte, i| {
            if (byte != stop and byte != other_stop) continue;
            p.at = i;
            return p.text[start..i];
        }
        p.at = p.text.len;
        return p.text[start..];
    }

    fn accept(p: *Parser, byte: u8) bool {
        if (p.peek(0) != byte) return false;
        p.at += 1;
        return true;
    }

    /// Zero past the end.
    fn peek(p: *const Parser, ahead: usize) u8 {
        return if (p.at + ahead < p.text.len) p.text[p.at + ahead] else 0;
    }
};

fn alignmentOf(byte: u8) ?Alignment {
    return switch (byte) {
        '<' => .left,
        '^' => .center,
        '>' => .right,
        else => null,
    };
}
