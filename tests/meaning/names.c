/* A module's own function with a library's name does what its body says, and Tenon's operations go
 * on doing what they do. C, in this program, gives the right values. */
#include "base/heap.h"
#include "tests/support/random.h"
#include "tests/support/running.h"

#include <dlfcn.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

typedef __int128 int128;
typedef unsigned __int128 uint128;

enum { IN_JIT, IN_LIBRARY, LOADER_COUNT };

static void *load_library(Fixture *f) {
    char path[] = "/tmp/tenon-names-XXXXXX";
    close(mkstemp(path));
    tn_emit(f->m, TN_FORMAT_SHARED, path, f->options, NULL);
    void *library = dlopen(path, RTLD_NOW);
    unlink(path);
    assert_no_error(f->cx);
    if (!library) fail_msg("%s", dlerror());
    return library;
}

/* `library` starts as NULL. */
static void *find(Fixture *f, int loader, void **library, const char *name) {
    if (loader == IN_JIT) return (void *)compiled(f, name);
    if (!*library) *library = load_library(f);
    return dlsym(*library, name);
}

/* It is called by nothing, so it stops the test if anything reaches it. */
static void define_impostor(Fixture *f, const char *name) {
    tn_builder *b = begin(f, name, TN_SIGNATURE(f->cx, f->none));
    tn_trap(b);
    tn_end(b);
}

static tn_type bytes_of(Fixture *f) {
    return tn_pointer(f->cx, f->u8, TN_POINTER_MANY);
}

static void define_memory_operations(Fixture *f) {
    tn_type signature = TN_SIGNATURE(f->cx, f->none, bytes_of(f), bytes_of(f), f->usize);
    static const char *const names[] = {"copy", "move", "fill", "copy_100", "copy_1000"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        tn_builder *b = begin(f, names[i], signature);
        tn_place to = tn_deref(b, tn_param(b, 0)), from = tn_deref(b, tn_param(b, 1));
        tn_value count = i < 3 ? tn_param(b, 2) : tn_uint_value(b, f->usize, i == 3 ? 100 : 1000);
        if (i == 2)
            tn_memory_fill(b, to, tn_load(b, from), count);
        else
            (i == 1 ? tn_memory_move : tn_memory_copy)(b, to, from, count);
        finish(f, b, tn_void_value(b));
    }
}

static void check_memory(void *function, size_t to, size_t from, size_t count, bool fills) {
    uint8_t got[2100], wanted[sizeof got];
    for (size_t i = 0; i < sizeof got; i++) got[i] = wanted[i] = (uint8_t)(i * 7 + i / 256);
    ((void (*)(uint8_t *, uint8_t *, size_t))function)(got + to, got + from, count);
    fills ? memset(wanted + to, wanted[from], count) : memmove(wanted + to, wanted + from, count);
    assert_memory_equal(got, wanted, sizeof got);
}

static void copies_and_fills_are_not_captured(void **state) {
    Fixture *f = *state;
    define_memory_operations(f);
    define_impostor(f, "memcpy");
    define_impostor(f, "memmove");
    tn_define_global(f->m, tn_declare_global(f->m, "memset", f->u8, 0), tn_const_zero(f->m, f->u8));
    void *library = NULL;
    for (int loader = 0; loader < LOADER_COUNT; loader++) {
        for (size_t count = 0; count < 40; count++) {
            check_memory(find(f, loader, &library, "copy"), 1, 1003, count, false);
            check_memory(find(f, loader, &library, "fill"), 3, 1003, count, true);
            for (size_t to = 0; to < 20; to++)
                check_memory(find(f, loader, &library, "move"), to, 10, count, false);
        }
        check_memory(find(f, loader, &library, "copy_100"), 1, 1003, 100, false);
        check_memory(find(f, loader, &library, "copy_1000"), 1, 1003, 1000, false);
    }
}

/* `while (text[n] != 0) n++`, or with `sets`, `while (n != count) text[n++] = byte`. */
static tn_func define_loop(Fixture *f, bool sets) {
    tn_func function =
        tn_declare(f->m, NULL, TN_SIGNATURE(f->cx, f->usize, bytes_of(f), f->i32, f->usize));
    tn_builder *b = tn_begin(f->m, function);
    tn_block test = tn_block_new_with(b, TN_TYPES(f->usize));
    tn_block body = tn_block_new(b), after = tn_block_new(b);
    tn_jump_with(b, test, TN_VALUES(tn_uint_value(b, f->usize, 0)));
    tn_position(b, test);
    tn_value n = tn_block_param(b, test, 0);
    tn_place byte = tn_index(b, tn_param(b, 0), n);
    tn_branch(b,
              sets ? tn_compare(b, TN_NE, n, tn_param(b, 2))
                   : tn_compare(b, TN_NE, tn_load(b, byte), tn_uint_value(b, f->u8, 0)),
              body, after);
    tn_position(b, body);
    if (sets) tn_store(b, byte, tn_cast(b, TN_WRAPPING, f->u8, tn_param(b, 1)));
    tn_value next = tn_binary(b, TN_ADD, TN_UNCHECKED, n, tn_uint_value(b, f->usize, 1));
    tn_jump_with(b, test, TN_VALUES(next));
    tn_position(b, after);
    finish(f, b, n);
    return function;
}

static void a_loop_does_not_become_a_call_to_itself(void **state) {
    Fixture *f = *state;
    tn_export(f->m, define_loop(f, false).symbol, "strlen");
    tn_export(f->m, define_loop(f, true).symbol, "memset");
    typedef size_t (*Loop)(char *, int, size_t);
    void *library = NULL;
    for (int loader = 0; loader < LOADER_COUNT; loader++) {
        char text[64] = {0};
        assert_int_equal(((Loop)find(f, loader, &library, "memset"))(text, 'a', 50), 50);
        assert_int_equal(((Loop)find(f, loader, &library, "strlen"))(text, 0, 0), 50);
    }
}

static void a_math_function_may_use_its_own_operation(void **state) {
    Fixture *f = *state;
    static const struct {
        const char *name;
        tn_unary_op op;
        double (*right)(double);
    } cases[] = {{"log", TN_LOG, log}, {"floor", TN_FLOOR, floor}, {"sin", TN_SIN, sin}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        tn_builder *b = begin(f, cases[i].name, TN_SIGNATURE(f->cx, f->f64, f->f64));
        finish(f, b, tn_negate(b, TN_CHECKED, tn_unary(b, cases[i].op, tn_param(b, 0))));
    }
    tn_builder *b = begin(f, "mix", TN_SIGNATURE(f->cx, f->f64, f->f32));
    tn_value x = tn_cast(b, TN_CHECKED, f->f64, tn_param(b, 0));
    tn_value rest = tn_rem(b, tn_unary(b, TN_CEIL, x), tn_float_value(b, f->f64, 2));
    finish(f, b, tn_add(b, rest, tn_add(b, tn_unary(b, TN_SIN, x), tn_unary(b, TN_COS, x))));
    define_impostor(f, "fmod");
    define_impostor(f, "ceilf");
    define_impostor(f, "sincos");
    void *library = NULL;
    for (int loader = 0; loader < LOADER_COUNT; loader++) {
        for (size_t i = 0; i < COUNT_OF(cases); i++)
            assert_true(((double (*)(double))find(f, loader, &library, cases[i].name))(2.5) ==
                        -cases[i].right(2.5));
        assert_true(((double (*)(float))find(f, loader, &library, "mix"))(2.5F) ==
                    1 + (sin(2.5) + cos(2.5)));
    }
}

static void define_wide_operations(Fixture *f, const char *sign, tn_type wide) {
    tn_type reals[] = {f->f32, f->f64, tn_c(f->cx, TN_C_LONG_DOUBLE)};
    char name[16];
    for (int i = 0; i < 3; i++) {
        snprintf(name, sizeof name, "%s_to_%d", sign, i);
        tn_builder *b = begin(f, name, TN_SIGNATURE(f->cx, reals[i], wide));
        finish(f, b, tn_cast(b, TN_UNCHECKED, reals[i], tn_param(b, 0)));
        snprintf(name, sizeof name, "%s_from_%d", sign, i);
        b = begin(f, name, TN_SIGNATURE(f->cx, wide, reals[i]));
        finish(f, b, tn_cast(b, TN_UNCHECKED, wide, tn_param(b, 0)));
    }
    for (int i = 0; i < 2; i++) {
        snprintf(name, sizeof name, "%s_%s", sign, i ? "rem" : "div");
        tn_builder *b = begin(f, name, TN_SIGNATURE(f->cx, wide, wide, wide));
        finish(f, b,
               tn_binary(b, i ? TN_REM : TN_DIV, TN_UNCHECKED, tn_param(b, 0), tn_param(b, 1)));
    }
}

/* Of any width. Some have so few bits set that rounding them is a tie, or nearly. */
static uint128 random_wide(uint64_t *seed) {
    uint128 bits = (uint128)next_random(seed) << 64 | next_random(seed);
    if (bits % 3 == 0)
        bits = (uint128)1 << 127 | (uint128)1 << (bits >> 8 & 1 ? 103 : 74) | (bits >> 9 & 1) << 30;
    return bits >> next_random(seed) % 128;
}

#define CALL(Result, name, Parameter) ((Result(*)(Parameter))find(f, loader, &library, name))
#define CHECK_REAL(sign, Wide, Real, index, x)                                     \
    do {                                                                           \
        assert_true(CALL(Real, sign "_to_" #index, Wide)(x) == (Real)(x));         \
        Real third = (Real)(x) / 3;                                                \
        assert_true(CALL(Wide, sign "_from_" #index, Real)(third) == (Wide)third); \
    } while (0)
#define CHECK_WIDE(sign, Wide, x, y)                                                      \
    do {                                                                                  \
        typedef Wide (*Binary)(Wide, Wide);                                               \
        assert_true(((Binary)find(f, loader, &library, sign "_div"))(x, y) == (x) / (y)); \
        assert_true(((Binary)find(f, loader, &library, sign "_rem"))(x, y) == (x) % (y)); \
        CHECK_REAL(sign, Wide, float, 0, x);                                              \
        CHECK_REAL(sign, Wide, double, 1, x);                                             \
        CHECK_REAL(sign, Wide, long double, 2, x);                                        \
    } while (0)

static void wide_arithmetic_is_not_captured(void **state) {
    Fixture *f = *state;
    define_wide_operations(f, "u", tn_uint(f->cx, 128));
    define_wide_operations(f, "i", tn_int(f->cx, 128));
    static const char *const taken[] = {"__divti3",  "__umodti3",     "__floattisf",
                                        "__fixdfti", "__floatuntixf", "__fixunstfti"};
    for (size_t i = 0; i < COUNT_OF(taken); i++) define_impostor(f, taken[i]);
    void *library = NULL;
    uint64_t seed = 1;
    for (int round = 0; round < 4000; round++) {
        int loader = round % LOADER_COUNT;
        uint128 x = random_wide(&seed), y = random_wide(&seed) | 2;
        CHECK_WIDE("u", uint128, x, y);
        int128 left = (int128)(round & 2 ? -x : x), right = (int128)(round & 4 ? -y : y);
        CHECK_WIDE("i", int128, left, right);
    }
}

static double not_a_root(double x) {
    return x + 1;
}

/* The import is the host's, and the operations are neither that nor other code's. */
static void a_jit_keeps_its_names_from_operations(void **state) {
    Fixture *f = *state;
    tn_type unary = TN_SIGNATURE(f->cx, f->f64, f->f64);
    f->jit = tn_jit_new(f->cx, f->options);
    tn_jit_define_function(f->jit, "sqrt", unary, (tn_function_pointer)not_a_root);
    tn_jit_define_function(f->jit, "log", unary, (tn_function_pointer)not_a_root);
    define_impostor(f, "memmove");
    define_impostor(f, "exp");
    tn_code_keep(tn_jit_add(f->jit, f->m));
    start_new_module(f);

    define_memory_operations(f);
    tn_builder *b = begin(f, "mix", unary);
    tn_value four = tn_float_value(b, f->f64, 4), x = tn_param(b, 0);
    tn_value imported = tn_add(b, tn_call(b, tn_declare(f->m, "sqrt", unary), &four, 1),
                               tn_call(b, tn_declare(f->m, "log", unary), &four, 1));
    finish(f, b, tn_add(b, imported, tn_add(b, tn_unary(b, TN_LOG, x), tn_unary(b, TN_EXP, x))));
    assert_true(((double (*)(double))compiled(f, "mix"))(3) == 10 + (log(3) + exp(3)));
    check_memory((void *)compiled(f, "move"), 3, 10, 500, false);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST_EVERYWHERE(copies_and_fills_are_not_captured),
        TEST_EVERYWHERE(a_loop_does_not_become_a_call_to_itself),
        TEST_EVERYWHERE(a_math_function_may_use_its_own_operation),
        TEST_EVERYWHERE(wide_arithmetic_is_not_captured),
        TEST_EVERYWHERE(a_jit_keeps_its_names_from_operations),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
