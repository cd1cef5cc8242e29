//! The rules of the game. Edit them while it runs.
const width = 24;
const height = 8;

const Spot = struct { x: i8, y: i8 };

const Player = struct {
    at: Spot = .{ .x = 1, .y = 1 },
    hp: u8 = 10,
    gold: u16 = 0,
};

const Monster = struct {
    at: Spot,
    kind: *const Kind,
    think: *const fn (*Monster) void = sleep,
};

const Kind = struct { sign: u8, bite: u8 };
const rat: Kind = .{ .sign = 'r', .bite = 1 };

var player: Player = .{};
var monsters = [_]Monster{
    .{ .at = .{ .x = 8, .y = 1 }, .kind = &rat },
    .{ .at = .{ .x = 20, .y = 6 }, .kind = &rat },
};
var coin: Spot = .{ .x = 3, .y = 1 };
var news: []const u8 = "Gather the gold.";

fn distance(a: Spot, b: Spot) u8 {
    return @abs(a.x - b.x) + @abs(a.y - b.y);
}

fn toward(from: i8, to: i8) i8 {
    return from + @intFromBool(to > from) - @intFromBool(to < from);
}

fn sleep(monster: *Monster) void {
    if (distance(monster.at, player.at) <= 4) monster.think = chase;
}

fn chase(monster: *Monster) void {
    if (distance(monster.at, player.at) <= 1) {
        player.hp -|= monster.kind.bite;
        news = "You are bitten!";
    } else if (monster.at.x != player.at.x) {
        monster.at.x = toward(monster.at.x, player.at.x);
    } else {
        monster.at.y = toward(monster.at.y, player.at.y);
    }
}

fn walk(x: i8, y: i8) void {
    player.at = .{ .x = @mod(player.at.x + x, width), .y = @mod(player.at.y + y, height) };
    if (distance(player.at, coin) > 0) return;
    player.gold += 5;
    coin = .{ .x = @mod(coin.x + 7, width), .y = @mod(coin.y + 3, height) };
    news = "Gold!";
}

export fn turn(key: u8) void {
    if (player.hp == 0) return;
    switch (key) {
        'w' => walk(0, -1),
        'a' => walk(-1, 0),
        's' => walk(0, 1),
        'd' => walk(1, 0),
        else => {},
    }
    for (&monsters) |*monster| monster.think(monster);
}

extern fn printf(format: [*:0]const u8, ...) c_int;

export fn draw() void {
    var map: [height][width:0]u8 = @splat(@splat('.'));
    map[@intCast(coin.y)][@intCast(coin.x)] = '$';
    for (monsters) |monster| map[@intCast(monster.at.y)][@intCast(monster.at.x)] = monster.kind.sign;
    map[@intCast(player.at.y)][@intCast(player.at.x)] = if (player.hp > 0) '@' else '+';
    for (&map) |*row| _ = printf("%s\n", row);
    _ = printf("hp %d, gold %d. ", @as(c_int, player.hp), @as(c_int, player.gold));
    _ = printf("%.*s\n", @as(c_int, @intCast(news.len)), news.ptr);
}
