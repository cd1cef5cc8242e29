/* Unoptimised code for x86-64 stays on LLVM's fast instruction selector, and the forms that keep it
 * there compute what C does. */
#include "fixture.h"

#include <math.h>

static const uint32_t widths[] = {1, 7, 8, 16, 24, 32, 53, 64};

static char *fallbacks(Fixture *f) {
    const char *llc = TOOLS "/llc";
    const char *arguments[] = {
        llc, "-O0", "-relocation-model=pic", "-o=/dev/null", "-pass-remarks-missed=sdagisel", NULL};
    char *ir = emit(f, TN_FORMAT_LLVM_IR, TN_O0);
    int status;
    char *remarks = run_tool(arguments, ir, &status);
    assert_int_equal(status, 0);
    free(ir);
    return remarks;
}

static void expect_no_fallback(Fixture *f) {
    char *remarks = fallbacks(f);
    assert_string_equal(remarks, "");
    free(remarks);
    release(f);
}

static tn_type own_signature(Fixture *f, tn_type result, const tn_type *params, size_t count) {
    return tn_signature(f->cx, result, params, count, TN_SIGNATURE_TENON);
}

static tn_builder *begin_pair(Fixture *f, tn_type a, tn_type b) {
    return begin(f, NULL, own_signature(f, f->none, TN_TYPES(a, b)));
}

static void keep(tn_builder *b, tn_value value) {
    tn_store(b, tn_local(b, tn_value_type(b, value), NULL), value);
}

static void use_casts(Fixture *f, tn_builder *b) {
    const tn_type types[] = {f->i8,  f->u8,  f->i16, f->u16, f->i32,
                             f->u32, f->i64, f->u64, f->f32, f->f64};
    for (size_t i = 0; i < COUNT_OF(types); i++) {
        keep(b, tn_cast(b, TN_CHECKED, types[i], tn_param(b, 0)));
        keep(b, tn_cast(b, TN_SATURATING, types[i], tn_param(b, 0)));
    }
}

static void use_integer(Fixture *f, uint32_t bits, bool is_signed) {
    tn_type type = is_signed ? tn_int(f->cx, bits) : tn_uint(f->cx, bits);
    tn_builder *b = begin_pair(f, type, f->u8);
    tn_value x = tn_param(b, 0);
    for (tn_op op = TN_ADD; op <= TN_ROTATE_RIGHT; op++)
        keep(b, tn_binary(b, op, TN_CHECKED, x, op >= TN_SHL ? tn_param(b, 1) : x));
    for (tn_op op = TN_ADD; op <= TN_MUL; op++) keep(b, tn_binary(b, op, TN_SATURATING, x, x));
    for (tn_unary_op op = TN_NOT; op <= TN_BIT_REVERSE; op++)
        if (op != TN_BYTE_SWAP || bits % 8 == 0) keep(b, tn_unary(b, op, x));
    keep(b, tn_select(b, tn_compare(b, TN_LT, x, x), x, tn_negate(b, TN_WRAPPING, x)));
    use_casts(f, b);
    return_void(b);
}

static void use_float(Fixture *f, tn_type type) {
    tn_builder *b = begin_pair(f, type, type);
    tn_value x = tn_param(b, 0), y = tn_param(b, 1);
    for (tn_op op = TN_ADD; op <= TN_MAX; op++) keep(b, tn_binary(b, op, TN_CHECKED, x, y));
    for (tn_unary_op op = TN_SQRT; op <= TN_LOG10; op++) keep(b, tn_unary(b, op, x));
    keep(b, tn_multiply_add(b, tn_unary(b, TN_ABS, x), tn_negate(b, TN_CHECKED, x), y));
    use_casts(f, b);
    return_void(b);
}

static void scalar_operations_stay_fast(void **state) {
    (void)state;
    Fixture f = fixture(LINUX);
    for (size_t i = 0; i < 2 * COUNT_OF(widths); i++) use_integer(&f, widths[i / 2], i % 2);
    use_float(&f, f.f32);
    use_float(&f, f.f64);
    tn_builder *b = begin_pair(&f, f.boolean, f.boolean);
    tn_value x = tn_param(b, 0), y = tn_param(b, 1);
    keep(b, tn_select(b, tn_compare(b, TN_EQ, x, y), tn_compare(b, TN_NE, x, y), y));
    return_void(b);
    expect_no_fallback(&f);
}

static void relay(Fixture *f, tn_type type) {
    tn_func function = tn_declare(f->m, NULL, own_signature(f, type, TN_TYPES(type, type)));
    tn_builder *b = tn_begin(f->m, function);
    keep(b, tn_param(b, 1));
    return_value(b, tn_call(b, function, TN_VALUES(tn_param(b, 1), tn_param(b, 0))));
}

static void aggregates_calls_and_switches_stay_fast(void **state) {
    (void)state;
    Fixture f = fixture(LINUX);
    const tn_type types[] = {f.boolean,
                             f.i8,
                             tn_slice(f.cx, f.u8, 0),
                             tn_optional(f.cx, f.u16),
                             tn_array(f.cx, f.u8, 3),
                             tn_array(f.cx, f.f64, 1000),
                             tn_tuple(f.cx, TN_LAYOUT_AUTO, TN_TYPES(f.f64, f.u8))};
    for (size_t i = 0; i < COUNT_OF(types); i++) relay(&f, types[i]);

    tn_builder *b = begin_pair(&f, f.u64, tn_pointer(f.cx, f.u8, TN_POINTER_MANY));
    tn_place bytes = tn_deref(b, tn_param(b, 1));
    tn_memory_move(b, bytes, bytes, tn_param(b, 0));
    tn_memory_fill(b, bytes, tn_uint_value(b, f.u8, 1), tn_param(b, 0));
    tn_block done = tn_block_new(b);
    tn_case cases[20];
    for (uint64_t i = 0; i < COUNT_OF(cases); i++)
        cases[i] =
            (tn_case){tn_uint_value(b, f.u64, 3 * i), tn_uint_value(b, f.u64, 3 * i + i % 2), done};
    tn_switch(b, tn_param(b, 0), cases, COUNT_OF(cases), done);
    tn_position(b, done);
    return_void(b);
    expect_no_fallback(&f);
}

static void a_fallback_would_be_seen(void **state) {
    (void)state;
    Fixture f = fixture(LINUX);
    tn_type wide = tn_uint(f.cx, 128);
    tn_builder *b = begin(&f, "f", TN_SIGNATURE(f.cx, wide, wide));
    return_value(b, tn_mul(b, tn_param(b, 0), tn_param(b, 0)));
    char *remarks = fallbacks(&f);
    assert_non_null(strstr(remarks, "FastISel missed"));
    free(remarks);
    release(&f);
}

/* ---- The values ---- */

static const uint64_t samples[] = {
    0, 1, 0x80, 0xff00, 0x12345678, 0x80000000, 0x0123456789abcdef, INT64_MAX,
    /* Rounding these two to a float needs their lowest bit. */
    0x8000000000000401, 0x8000008000000001, 0x8000000000000000, UINT64_MAX};

static void store_item(Fixture *f, tn_builder *b, uint64_t index, tn_value value) {
    tn_place place = tn_index(b, tn_param(b, 1), tn_uint_value(b, f->u64, index));
    tn_store(b, place, tn_cast(b, TN_WRAPPING, tn_place_type(b, place), value));
}

static void check_bit_operations(uint32_t bits) {
    Fixture f = fixture(NULL);
    tn_type signature = TN_SIGNATURE(f.cx, f.none, f.u64, tn_pointer(f.cx, f.u64, TN_POINTER_MANY));
    tn_builder *b = begin(&f, "f", signature);
    tn_value x = tn_cast(b, TN_WRAPPING, tn_uint(f.cx, bits), tn_param(b, 0));
    for (tn_unary_op op = TN_LEADING_ZEROS; op <= TN_BYTE_SWAP; op++)
        store_item(&f, b, op - TN_LEADING_ZEROS, tn_unary(b, op, x));
    store_item(&f, b, 4, tn_binary(b, TN_ROTATE_LEFT, TN_WRAPPING, x, x));
    store_item(&f, b, 5, tn_binary(b, TN_ROTATE_RIGHT, TN_WRAPPING, x, x));
    return_void(b);
    tn_code *code = load(&f);
    for (size_t i = 0; i < COUNT_OF(samples); i++) {
        uint64_t mask = UINT64_MAX >> (64 - bits), n = samples[i] & mask, got[6];
        uint64_t forward = n % bits, back = (bits - forward) % bits;
        ((void (*)(uint64_t, uint64_t *))tn_code_function(code, "f", signature))(n, got);
        assert_int_equal(got[0], n ? __builtin_clzll(n) - (64 - bits) : bits);
        assert_int_equal(got[1], n ? (uint32_t)__builtin_ctzll(n) : bits);
        assert_int_equal(got[2], __builtin_popcountll(n));
        assert_int_equal(got[3], __builtin_bswap64(n) >> (64 - bits));
        assert_int_equal(got[4], (n << forward | n >> back) & mask);
        assert_int_equal(got[5], (n >> forward | n << back) & mask);
    }
    tn_code_release(code);
    release(&f);
}

static void bit_operations_are_right(void **state) {
    (void)state;
    for (uint32_t bits = 8; bits <= 64; bits *= 2) check_bit_operations(bits);
}

static void conversions_and_extremes_are_right(void **state) {
    (void)state;
    Fixture f = fixture(NULL);
    tn_type signature = TN_SIGNATURE(f.cx, f.u64, f.u64, tn_pointer(f.cx, f.f64, TN_POINTER_MANY));
    tn_builder *b = begin(&f, "f", signature);
    tn_value x = tn_param(b, 0), real = tn_cast(b, TN_UNCHECKED, f.f64, x);
    tn_value nan = tn_float_value(b, f.f64, NAN), middle = tn_float_value(b, f.f64, 1e6);
    store_item(&f, b, 0, real);
    store_item(&f, b, 1, tn_cast(b, TN_UNCHECKED, f.f32, x));
    store_item(&f, b, 2, tn_cast(b, TN_WRAPPING, f.u32, x));
    store_item(&f, b, 3,
               tn_unary(b, TN_ABS, tn_cast(b, TN_UNCHECKED, f.f32, tn_bit_cast(b, f.i64, x))));
    store_item(&f, b, 4, tn_binary(b, TN_MIN, TN_CHECKED, nan, real));
    store_item(&f, b, 5, tn_binary(b, TN_MAX, TN_CHECKED, real, nan));
    store_item(&f, b, 6, tn_binary(b, TN_MIN, TN_CHECKED, real, middle));
    store_item(&f, b, 7, tn_binary(b, TN_MAX, TN_CHECKED, real, middle));
    return_value(b,
                 tn_cast(b, TN_UNCHECKED, f.u64, tn_mul(b, real, tn_float_value(b, f.f64, .75))));
    tn_code *code = load(&f);
    for (size_t i = 0; i < COUNT_OF(samples); i++) {
        uint64_t n = samples[i];
        double got[8], d = (double)n;
        double expected[] = {d, (float)n, (uint32_t)n,  fabsf((float)(int64_t)n),
                             d, d,        fmin(d, 1e6), fmax(d, 1e6)};
        assert_int_equal(
            ((uint64_t (*)(uint64_t, double *))tn_code_function(code, "f", signature))(n, got),
            (uint64_t)(d * .75));
        assert_memory_equal(got, expected, sizeof expected);
    }
    tn_code_release(code);
    release(&f);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(scalar_operations_stay_fast),
        cmocka_unit_test(aggregates_calls_and_switches_stay_fast),
        cmocka_unit_test(a_fallback_would_be_seen),
        cmocka_unit_test(bit_operations_are_right),
        cmocka_unit_test(conversions_and_extremes_are_right),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
