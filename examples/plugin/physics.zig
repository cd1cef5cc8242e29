//! A plug-in: tenon build physics.zig --emit shared

const Vec2 = extern struct { x: f32, y: f32 };
const Motion = enum(u8) { fixed, free };
const Body = extern struct { position: Vec2, velocity: Vec2, mass: f32, motion: Motion };

export fn dot(a: Vec2, b: Vec2) f32 {
    return a.x * b.x + a.y * b.y;
}

export fn step(body: Body, seconds: f32) Body {
    if (body.motion == .fixed) return body;
    var moved = body;
    moved.position.x += body.velocity.x * seconds;
    moved.position.y += body.velocity.y * seconds;
    return moved;
}
