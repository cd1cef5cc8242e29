/* Traces rays among mirrored spheres: float arithmetic on small structs passed by value. */
#include <math.h>
#include <stdint.h>
#include <stdio.h>

enum { SIDE = 900, BOUNCES = 4, SPHERES = 48 };

typedef struct Vec {
    double x, y, z;
} Vec;

static Vec add(Vec a, Vec b) {
    return (Vec){a.x + b.x, a.y + b.y, a.z + b.z};
}

static Vec sub(Vec a, Vec b) {
    return (Vec){a.x - b.x, a.y - b.y, a.z - b.z};
}

static Vec scale(Vec a, double k) {
    return (Vec){a.x * k, a.y * k, a.z * k};
}

static double dot(Vec a, Vec b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static Vec unit(Vec a) {
    return scale(a, 1.0 / sqrt(dot(a, a)));
}

typedef struct Ray {
    Vec from, along;
} Ray;

typedef struct Sphere {
    Vec centre;
    double radius;
} Sphere;

static Sphere spheres[SPHERES];

static double distance(Ray ray, Sphere sphere) {
    Vec gap = sub(sphere.centre, ray.from);
    double middle = dot(gap, ray.along);
    double square = sphere.radius * sphere.radius - dot(gap, gap) + middle * middle;
    return square < 0 ? -1 : middle - sqrt(square);
}

static double trace(Ray ray, uint32_t depth) {
    const Sphere *nearest = NULL;
    double least = 1e9;
    for (size_t i = 0; i < SPHERES; i++) {
        double d = distance(ray, spheres[i]);
        if (d > 1e-6 && d < least) {
            least = d;
            nearest = &spheres[i];
        }
    }
    if (!nearest) return 0.5 + 0.5 * ray.along.y;
    if (depth == 0) return 0;
    Vec point = add(ray.from, scale(ray.along, least));
    Vec normal = unit(sub(point, nearest->centre));
    Vec along = sub(ray.along, scale(normal, 2 * dot(ray.along, normal)));
    return 0.1 + 0.8 * trace((Ray){point, along}, depth - 1);
}

int main(int argc, char **argv) {
    (void)argv;
    for (size_t i = 0; i < SPHERES; i++) {
        size_t x = i % 8, y = i / 8, z = (i + (size_t)argc) % 3;
        spheres[i] = (Sphere){{(double)x - 3.5, (double)y - 2.5, (double)z + 7}, 0.45};
    }
    uint64_t total = 0;
    for (size_t row = 0; row < SIDE; row++) {
        for (size_t column = 0; column < SIDE; column++) {
            Vec toward = {(double)column / SIDE - 0.5, (double)row / SIDE - 0.5, 1};
            total += (uint64_t)(255 * trace((Ray){{0, 0, 0}, unit(toward)}, BOUNCES));
        }
    }
    printf("%llu\n", (unsigned long long)total);
    return 0;
}
