/* f16, f128 and complex numbers in a JIT, against this machine's C compiler and glibc. */
#include "tenon/guard.h"
#include "tests/support/random.h"
#include "tests/support/running.h"

#include <complex.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

__extension__ typedef _Float16 Half;
__extension__ typedef __int128 Wide;
__extension__ typedef unsigned __int128 Bits;
#ifdef __aarch64__
typedef long double Quad;
enum { LONG_BITS = 128 };
#else
__extension__ typedef __float128 Quad;
enum { LONG_BITS = 80 };
#endif

/* glibc declares these only for some compilers. MinGW has them in libquadmath. */
#ifdef _WIN32
#define QUAD(name) __asm__(#name "q")
#else
#define QUAD(name) __asm__(#name "f128")
#endif
Quad quad_sqrt(Quad) QUAD(sqrt), quad_floor(Quad) QUAD(floor), quad_sin(Quad) QUAD(sin);
Quad quad_fmod(Quad, Quad) QUAD(fmod), quad_fma(Quad, Quad, Quad) QUAD(fma);

enum { SAMPLES = 20000 };

#define CALL(f, name, Result, ...) ((Result(*)(__VA_ARGS__))compiled(f, name))

/* Any NaN is as good as another. */
#define assert_same(Real, actual, wanted)                                          \
    do {                                                                           \
        Real pair[] = {actual, (Real)(wanted)};                                    \
        if (pair[0] == pair[0] || pair[1] == pair[1])                              \
            assert_memory_equal((void *)&pair[0], (void *)&pair[1], sizeof(Real)); \
    } while (0)

static Half half_of(uint64_t bits) {
    Half half;
    memcpy(&half, &(uint16_t){(uint16_t)bits}, sizeof half);
    return half;
}

/* Within a few powers of two of 1, so that the digits of two of them meet. */
static Quad random_quad(uint64_t *seed) {
    uint64_t high = (next_random(seed) & 0x800fffffffffffff) + 0x3ff8000000000000;
    Quad quad;
    memcpy(&quad, &(Bits){(Bits)high << 64 | next_random(seed)}, sizeof quad);
    return quad;
}

/* MinGW's gcc 12 passes a half as it does an integer, where clang and Tenon take it for a float. */
static tn_type as_passed(Fixture *f, tn_type type) {
#ifdef _WIN32
    if (tn_same_type(f->cx, type, tn_float(f->cx, 16))) return f->u16;
#endif
    (void)f;
    return type;
}

/* Begins a function of `count` parameters of one type, and gives their values. */
static tn_builder *begin_real(Fixture *f, const char *name, tn_type result, tn_type type,
                              uint32_t count, tn_value *values) {
    tn_type passed = as_passed(f, type), types[] = {passed, passed, passed};
    tn_builder *b = begin(f, name, tn_signature(f->cx, as_passed(f, result), types, count, 0));
    for (uint32_t i = 0; i < count; i++) values[i] = tn_bit_cast(b, type, tn_param(b, i));
    return b;
}

static void finish_real(Fixture *f, tn_builder *b, tn_value result) {
    finish(f, b, tn_bit_cast(b, as_passed(f, tn_value_type(b, result)), result));
}

static void build_binary(Fixture *f, const char *name, tn_op op, tn_type type) {
    tn_value x[2];
    tn_builder *b = begin_real(f, name, type, type, 2, x);
    finish_real(f, b, tn_binary(b, op, TN_CHECKED, x[0], x[1]));
}

static void build_unary(Fixture *f, const char *name, tn_unary_op op, tn_type type) {
    tn_value x;
    tn_builder *b = begin_real(f, name, type, type, 1, &x);
    finish_real(f, b, tn_unary(b, op, x));
}

static void build_cast(Fixture *f, const char *name, tn_type to, tn_type from) {
    tn_value x;
    tn_builder *b = begin_real(f, name, to, from, 1, &x);
    finish_real(f, b, tn_cast(b, TN_SATURATING, to, x));
}

static void build_arithmetic(Fixture *f, tn_type type) {
    build_binary(f, "add", TN_ADD, type);
    build_binary(f, "sub", TN_SUB, type);
    build_binary(f, "mul", TN_MUL, type);
    build_binary(f, "div", TN_DIV, type);
    tn_value x[2];
    tn_builder *b = begin_real(f, "chain", type, type, 2, x);
    tn_value product = tn_mul(b, tn_unary(b, TN_ABS, x[0]), x[1]);
    finish_real(f, b, tn_negate(b, TN_CHECKED, tn_add(b, product, tn_float_value(b, type, 0.1))));
    b = begin_real(f, "order", f->u32, type, 2, x);
    tn_value answers = tn_uint_value(b, f->u32, 0);
    for (tn_comparison test = TN_EQ; test <= TN_GE; test++) {
        tn_value holds = tn_compare(b, test, x[0], x[1]);
        answers = tn_add(b, tn_add(b, answers, answers), tn_cast(b, TN_CHECKED, f->u32, holds));
    }
    finish(f, b, answers);
}

static void build_functions(Fixture *f, tn_type type) {
    build_binary(f, "rem", TN_REM, type);
    build_unary(f, "root", TN_SQRT, type);
    build_unary(f, "down", TN_FLOOR, type);
    build_unary(f, "sine", TN_SIN, type);
    tn_value x[3];
    tn_builder *b = begin_real(f, "fused", type, type, 3, x);
    finish_real(f, b, tn_multiply_add(b, x[0], x[1], x[2]));
}

#define ORDER(x, y)                                                                 \
    (((x) == (y)) << 5 | ((x) != (y)) << 4 | ((x) < (y)) << 3 | ((x) <= (y)) << 2 | \
     ((x) > (y)) << 1 | ((x) >= (y)))

/* An f128 holds the sums and products of halves exactly, so each expected value is rounded once. */
static void halves_round_each_operation(void **state) {
    Fixture *f = *state;
    build_arithmetic(f, tn_float(f->cx, 16));
    build_functions(f, tn_float(f->cx, 16));
    uint64_t seed = 16;
    for (int i = 0; i < SAMPLES / 4; i++) {
        Half x = half_of(next_random(&seed)), y = i % 50 ? half_of(next_random(&seed)) : x;
        Half z = half_of(next_random(&seed));
        Quad a = x, b = y, size = signbit((float)x) ? -a : a;
        assert_same(Half, CALL(f, "add", Half, Half, Half)(x, y), a + b);
        assert_same(Half, CALL(f, "sub", Half, Half, Half)(x, y), a - b);
        assert_same(Half, CALL(f, "mul", Half, Half, Half)(x, y), a * b);
        assert_same(Half, CALL(f, "div", Half, Half, Half)(x, y), a / b);
        assert_same(Half, CALL(f, "rem", Half, Half, Half)(x, y), quad_fmod(a, b));
        assert_same(Half, CALL(f, "root", Half, Half)(x), quad_sqrt(a));
        assert_same(Half, CALL(f, "down", Half, Half)(x), quad_floor(a));
        assert_same(Half, CALL(f, "sine", Half, Half)(x), sinf(x));
        assert_same(Half, CALL(f, "fused", Half, Half, Half, Half)(x, y, z), a * b + (Quad)z);
        assert_same(Half, CALL(f, "chain", Half, Half, Half)(x, y),
                    -((Quad)(Half)(size * b) + (Quad)(Half)0.1));
        assert_int_equal(CALL(f, "order", uint32_t, Half, Half)(x, y), ORDER(a, b));
    }
}

static void quads_agree_with_c(void **state) {
    Fixture *f = *state;
    build_arithmetic(f, tn_float(f->cx, 128));
    uint64_t seed = 128;
    for (int i = 0; i < SAMPLES / 20; i++) {
        Quad x = random_quad(&seed);
        Quad y = i % 50 == 0 ? x : i % 50 == 1 ? (Quad)NAN : random_quad(&seed);
        assert_same(Quad, CALL(f, "add", Quad, Quad, Quad)(x, y), x + y);
        assert_same(Quad, CALL(f, "sub", Quad, Quad, Quad)(x, y), x - y);
        assert_same(Quad, CALL(f, "mul", Quad, Quad, Quad)(x, y), x * y);
        assert_same(Quad, CALL(f, "div", Quad, Quad, Quad)(x, y), x / y);
        assert_same(Quad, CALL(f, "chain", Quad, Quad, Quad)(x, y), -((x < 0 ? -x : x) * y + 0.1));
        assert_int_equal(CALL(f, "order", uint32_t, Quad, Quad)(x, y), ORDER(x, y));
    }
}

static void functions_of_quads_agree_with_c(void **state) {
    Fixture *f = *state;
    build_functions(f, tn_float(f->cx, 128));
    uint64_t seed = 128;
    for (int i = 0; i < SAMPLES / 20; i++) {
        Quad x = random_quad(&seed), z = random_quad(&seed);
        Quad y = i % 50 == 0 ? x : i % 50 == 1 ? (Quad)NAN : random_quad(&seed);
        assert_same(Quad, CALL(f, "rem", Quad, Quad, Quad)(x, y), quad_fmod(x, y));
        assert_same(Quad, CALL(f, "root", Quad, Quad)(x), quad_sqrt(x));
        assert_same(Quad, CALL(f, "down", Quad, Quad)(x), quad_floor(x));
        assert_same(Quad, CALL(f, "sine", Quad, Quad)(x), quad_sin(x));
        assert_same(Quad, CALL(f, "fused", Quad, Quad, Quad, Quad)(x, y, z), quad_fma(x, y, z));
    }
}

/* Every half, and the numbers at and beside the tie between it and the next. */
static void every_half_converts(void **state) {
    Fixture *f = *state;
    tn_type f16 = tn_float(f->cx, 16);
    build_cast(f, "to f64", f->f64, f16);
    build_cast(f, "to i16", f->i16, f16);
    build_cast(f, "from i32", f16, f->i32);
    build_cast(f, "from f32", f16, f->f32);
    build_cast(f, "from f64", f16, f->f64);
    build_cast(f, "from f80", f16, tn_float(f->cx, LONG_BITS));
    build_cast(f, "from f128", f16, tn_float(f->cx, 128));
    double (*to_f64)(Half) = CALL(f, "to f64", double, Half);
    int16_t (*to_i16)(Half) = CALL(f, "to i16", int16_t, Half);
    Half (*from_i32)(int32_t) = CALL(f, "from i32", Half, int32_t);
    Half (*from_f32)(float) = CALL(f, "from f32", Half, float);
    Half (*from_f64)(double) = CALL(f, "from f64", Half, double);
    Half (*from_f80)(long double) = CALL(f, "from f80", Half, long double);
    Half (*from_f128)(Quad) = CALL(f, "from f128", Half, Quad);
    for (int32_t bits = 0; bits <= UINT16_MAX; bits++) {
        double x = half_of(bits), next = half_of(bits + 1);
        double tie = (x + (isinf(next) ? copysign(65536, x) : next)) / 2;
        assert_same(double, to_f64(half_of(bits)), x);
        assert_int_equal(to_i16(half_of(bits)),
                         isnan(x) ? 0 : (int16_t)fmax(fmin(x, INT16_MAX), INT16_MIN));
        assert_same(Half, from_i32(3 * (bits - 32768)), 3 * (bits - 32768));
        int side = bits / 2 % 3 - 1;
        assert_same(Half, from_f32((float)(tie + side * tie * 0x1p-22)),
                    tie + side * tie * 0x1p-22);
        assert_same(Half, from_f64(tie + side * tie * 0x1p-50), tie + side * tie * 0x1p-50);
        assert_same(Half, from_f80(tie + side * tie * 0x1p-60L), tie + side * tie * 0x1p-60L);
        Quad near = tie + side * tie * (Quad)0x1p-110;
        assert_same(Half, from_f128(near), near);
    }
    assert_same(Half, from_f64(1e300), INFINITY);
    assert_same(Half, from_f64(-1e-300), -0.0);
}

static void quads_convert(void **state) {
    Fixture *f = *state;
    tn_type f128 = tn_float(f->cx, 128), i128 = tn_int(f->cx, 128);
    build_cast(f, "to f32", f->f32, f128);
    build_cast(f, "to f80", tn_float(f->cx, LONG_BITS), f128);
    build_cast(f, "to i8", f->i8, f128);
    build_cast(f, "to u64", f->u64, f128);
    build_cast(f, "to i128", i128, f128);
    build_cast(f, "from f64", f128, f->f64);
    build_cast(f, "from i8", f128, f->i8);
    build_cast(f, "from u64", f128, f->u64);
    build_cast(f, "from i128", f128, i128);
    uint64_t seed = 1;
    for (int i = 0; i < SAMPLES / 20; i++) {
        Quad x = random_quad(&seed), large = x * 0x1p100, middling = x * 0x1p54;
        uint64_t word = next_random(&seed);
        Wide wide = (Wide)((Bits)word << 64 | next_random(&seed));
        assert_same(float, CALL(f, "to f32", float, Quad)(x), x);
        assert_true(CALL(f, "to f80", long double, Quad)(x) == (long double)x);
        assert_int_equal(CALL(f, "to i8", int8_t, Quad)(x), x > 127    ? 127
                                                            : x < -128 ? -128
                                                                       : (int8_t)x);
        assert_int_equal(CALL(f, "to u64", uint64_t, Quad)(middling),
                         x < 0 ? 0 : (uint64_t)middling);
        assert_true(CALL(f, "to i128", Wide, Quad)(large) == (Wide)large);
        assert_same(Quad, CALL(f, "from f64", Quad, double)((double)x), (double)x);
        assert_same(Quad, CALL(f, "from i8", Quad, int8_t)((int8_t)word), (int8_t)word);
        assert_same(Quad, CALL(f, "from u64", Quad, uint64_t)(word), word);
        assert_same(Quad, CALL(f, "from i128", Quad, Wide)(wide), wide);
    }
}

static void constants_round_to_halves(void **state) {
    static const double samples[] = {0.1,       -65519.99, 65520,     0x1p-25,     0x1.0000001p-25,
                                     0x1.8p-24, 0x1.002p0, 0x1.006p0, 0x1.ffep-15, 1e-320,
                                     -0.0,      1e9,       INFINITY,  NAN};
    enum { COUNT = sizeof samples / sizeof *samples };
    Fixture *f = *state;
    tn_type f16 = tn_float(f->cx, 16), array = tn_array(f->cx, f16, COUNT);
    tn_const items[COUNT];
    for (int i = 0; i < COUNT; i++) items[i] = tn_const_float(f->m, f16, samples[i]);
    tn_builder *b = begin(f, "sample", TN_SIGNATURE(f->cx, as_passed(f, f16), f->usize));
    tn_value all = tn_const_value(b, tn_const_aggregate(f->m, array, items, COUNT));
    finish_real(f, b, tn_item(b, all, tn_param(b, 0)));
    for (size_t i = 0; i < COUNT; i++)
        assert_same(Half, CALL(f, "sample", Half, size_t)(i), samples[i]);
}

static void a_failed_cast_shows_its_float(void **state) {
    Fixture *f = *state;
    for (uint32_t bits = 16; bits <= 128; bits *= 8) {
        tn_builder *b = begin(f, bits == 16 ? "half" : "quad", TN_SIGNATURE(f->cx, f->u8, f->f64));
        tn_value x = tn_cast(b, TN_CHECKED, tn_float(f->cx, bits), tn_param(b, 0));
        finish(f, b, tn_cast(b, TN_CHECKED, f->u8, x));
    }
    tn_guard guard;
    uint8_t (*half)(double) = CALL(f, "half", uint8_t, double);
    uint8_t (*quad)(double) = CALL(f, "quad", uint8_t, double);
    assert_int_equal(half(255.9), 255);
    TN_GUARDED(&guard, half)(-1.25);
    assert_non_null(strstr(guard.problem.message, "out of bounds: -1.25"));
    TN_GUARDED(&guard, half)(65504);
    assert_non_null(strstr(guard.problem.message, "out of bounds: 65504"));
    TN_GUARDED(&guard, half)(-1e9);
    assert_non_null(strstr(guard.problem.message, "out of bounds: -inf"));
    TN_GUARDED(&guard, quad)(256.5);
    assert_non_null(strstr(guard.problem.message, "out of bounds: 256.5"));
}

static void complex_numbers_meet_libm(void **state) {
    Fixture *f = *state;
    tn_type part = tn_float(f->cx, LONG_BITS), type = tn_complex(f->cx, part);
    tn_type signature = TN_SIGNATURE(f->cx, type, type);
    tn_builder *b = begin(f, "swapped_root", signature);
    tn_value root = tn_call(b, tn_declare(f->m, "csqrtl", signature), TN_VALUES(tn_param(b, 0)));
    finish(
        f, b,
        tn_make_aggregate(b, type, TN_VALUES(tn_member(b, root, "im"), tn_member(b, root, "re"))));
    assert_true(CALL(f, "swapped_root", long double complex, long double complex)(-5 + 12 * I) ==
                3 + 2 * I);
    assert_true(tn_is_complex(f->cx, tn_complex(f->cx, part)) && !tn_is_complex(f->cx, part));
    assert_true(tn_same_type(f->cx, type, tn_complex(f->cx, part)));
    tn_complex(f->cx, f->i32);
    assert_error(f->cx, TN_ERROR_TYPE,
                 "tn_complex: the parts of a complex number are floats, not i32");
}

static void targets_say_what_they_lack(void **state) {
    (void)state;
    tn_context *cx = context_for("s390x-linux-gnu");
    tn_float(cx, 16);
    assert_error(cx, TN_ERROR_TARGET, "tn_float: s390x-linux-gnu has no float of 16 bits");
    tn_context_release(cx);
    cx = context_for("x86_64-windows-msvc");
    tn_float(cx, 128);
    assert_error(cx, TN_ERROR_TARGET, "tn_float: x86_64-windows-msvc has no float of 128 bits");
    tn_context_release(cx);
    Fixture f = fixture("x86_64-windows-gnu");
    tn_builder *b = begin(&f, "root", TN_SIGNATURE(f.cx, f.none, tn_float(f.cx, 128)));
    tn_unary(b, TN_SQRT, tn_param(b, 0));
    assert_error(f.cx, TN_ERROR_TARGET,
                 "tn_unary: the C library of x86_64-windows-gnu has no sqrtf128, which this needs "
                 "for an f128");
    release(&f);
}

/* The library's functions are called for each lane, with each of their operands. */
static void lanes_are_fused_and_divided(void **state) {
    Fixture *f = *state;
    tn_type pair = tn_vector(f->cx, f->f64, 2), pointer = tn_pointer(f->cx, pair, TN_POINTER_MANY);
    tn_builder *b = begin(f, "work", TN_SIGNATURE(f->cx, f->none, pointer));
    tn_place cells[3];
    tn_value x[3];
    for (int i = 0; i < 3; i++) {
        cells[i] = tn_index(b, tn_param(b, 0), tn_int_value(b, f->i32, i));
        x[i] = tn_load(b, cells[i]);
    }
    tn_store(b, cells[0], tn_multiply_add(b, x[0], x[1], x[2]));
    tn_store(b, cells[1], tn_rem(b, x[0], x[1]));
    finish(f, b, tn_void_value(b));
    _Alignas(16) double lanes[] = {7, 9, 2, 5, 0.5, 100};
    ((void (*)(double *))compiled(f, "work"))(lanes);
    assert_memory_equal(lanes, ((double[]){14.5, 145, 1, 4}), 4 * sizeof(double));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST_EVERYWHERE(halves_round_each_operation),
        TEST_EVERYWHERE(quads_agree_with_c),
        TEST_EVERYWHERE(functions_of_quads_agree_with_c),
        TEST_EVERYWHERE(every_half_converts),
        TEST_EVERYWHERE(quads_convert),
        TEST_UNOPTIMIZED(constants_round_to_halves),
        TEST_EVERYWHERE(a_failed_cast_shows_its_float),
        TEST_EVERYWHERE(complex_numbers_meet_libm),
        TEST_EVERYWHERE(lanes_are_fused_and_divided),
        cmocka_unit_test(targets_say_what_they_lack),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
