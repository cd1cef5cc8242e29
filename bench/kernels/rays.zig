// Traces rays among mirrored spheres: float arithmetic on small structs passed by value.
extern fn printf(format: [*:0]const u8, ...) c_int;

const side = 900;
const bounces = 4;

const Vec = struct {
    x: f64,
    y: f64,
    z: f64,

    fn add(a: Vec, b: Vec) Vec {
        return .{ .x = a.x + b.x, .y = a.y + b.y, .z = a.z + b.z };
    }

    fn sub(a: Vec, b: Vec) Vec {
        return .{ .x = a.x - b.x, .y = a.y - b.y, .z = a.z - b.z };
    }

    fn scale(a: Vec, k: f64) Vec {
        return .{ .x = a.x * k, .y = a.y * k, .z = a.z * k };
    }

    fn dot(a: Vec, b: Vec) f64 {
        return a.x * b.x + a.y * b.y + a.z * b.z;
    }

    fn unit(a: Vec) Vec {
        return a.scale(1.0 / @sqrt(a.dot(a)));
    }
};

const Ray = struct { from: Vec, along: Vec };
const Sphere = struct { centre: Vec, radius: f64 };

var spheres: [48]Sphere = undefined;

fn distance(ray: Ray, sphere: Sphere) f64 {
    const gap = sphere.centre.sub(ray.from);
    const middle = gap.dot(ray.along);
    const square = sphere.radius * sphere.radius - gap.dot(gap) + middle * middle;
    return if (square < 0) -1 else middle - @sqrt(square);
}

fn trace(ray: Ray, depth: u32) f64 {
    var nearest: ?*const Sphere = null;
    var least: f64 = 1e9;
    for (&spheres) |*sphere| {
        const d = distance(ray, sphere.*);
        if (d > 1e-6 and d < least) {
            least = d;
            nearest = sphere;
        }
    }
    const hit = nearest orelse return 0.5 + 0.5 * ray.along.y;
    if (depth == 0) return 0;
    const point = ray.from.add(ray.along.scale(least));
    const normal = point.sub(hit.centre).unit();
    const along = ray.along.sub(normal.scale(2 * ray.along.dot(normal)));
    return 0.1 + 0.8 * trace(.{ .from = point, .along = along }, depth - 1);
}

pub export fn main(argc: c_int, _: [*][*:0]u8) c_int {
    const seed: usize = @intCast(argc);
    for (&spheres, 0..) |*sphere, i| {
        const x: f64 = @floatFromInt(i % 8);
        const y: f64 = @floatFromInt(i / 8);
        const z: f64 = @floatFromInt((i + seed) % 3);
        sphere.* = .{ .centre = .{ .x = x - 3.5, .y = y - 2.5, .z = z + 7 }, .radius = 0.45 };
    }
    var total: u64 = 0;
    for (0..side) |row| {
        for (0..side) |column| {
            const x: f64 = @floatFromInt(column);
            const y: f64 = @floatFromInt(row);
            const toward: Vec = .{ .x = x / side - 0.5, .y = y / side - 0.5, .z = 1 };
            const ray: Ray = .{ .from = .{ .x = 0, .y = 0, .z = 0 }, .along = toward.unit() };
            total += @intFromFloat(255 * trace(ray, bounces));
        }
    }
    _ = printf("%llu\n", @as(c_ulonglong, total));
    return 0;
}
