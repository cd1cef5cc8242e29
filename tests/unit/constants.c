/* The bytes of typed constants. Where the target is the host, C gives the expected ones. */
#include "tests/support/constant.h"

#include <float.h>
#include <math.h>

static void assert_bytes(tn_module *m, tn_const handle, const void *expected, size_t size) {
    const Constant *constant = inside(m, handle);
    assert_true(size <= constant->type->size);
    for (size_t i = 0; i < size; i++)
        assert_int_equal(constant->bytes ? constant->bytes[i] : 0, ((const uint8_t *)expected)[i]);
}

/* struct { unsigned char phase : 3, code : 5; short depth : 10; unsigned word; } */
static tn_const status(tn_module *m) {
    tn_context *cx = m->cx;
    tn_type u8 = tn_uint(cx, 8), i16 = tn_int(cx, 16), u32 = tn_uint(cx, 32);
    tn_type record =
        tn_record(cx, TN_KIND_STRUCT, "S", TN_OPTIONS(tn_record_options, .layout = TN_LAYOUT_C));
    tn_field_options bits = {.size = sizeof bits, .is_bit_field = true, .bit_width = 3};
    tn_add_field(cx, record, "phase", u8, &bits);
    bits.bit_width = 5;
    tn_add_field(cx, record, "code", u8, &bits);
    bits.bit_width = 10;
    tn_add_field(cx, record, "depth", i16, &bits);
    tn_add_field(cx, record, "word", u32, NULL);
    tn_finish_record(cx, record);
    return tn_const_aggregate(m, record,
                              TN_CONSTS(tn_const_int(m, u8, 5), tn_const_int(m, u8, 9),
                                        tn_const_int(m, i16, -3),
                                        tn_const_int(m, u32, 0x01020304)));
}

/* The bytes are those that clang emits for { 5, 9, -3, 0x01020304 }. */
static void bit_fields_follow_the_byte_order(void **state) {
    (void)state;
    tn_module *little = module_for("x86_64-linux-gnu"), *big = module_for("s390x-linux-gnu");
    assert_bytes(little, status(little), "\x4d\x00\xfd\x03\x04\x03\x02\x01", 8);
    assert_bytes(big, status(big), "\xa9\x00\xff\x40\x01\x02\x03\x04", 8);
    tn_type pair = tn_array(big->cx, tn_uint(big->cx, 16), 2);
    assert_bytes(big, tn_const_scalars(big, pair, (const uint16_t[]){1, 0x203}, 2), "\0\1\2\3", 4);
    tn_module_release(little);
    tn_module_release(big);
}

static void doubles_widen_exactly(void **state) {
    (void)state;
    const double values[] = {0.0, -0.0, 0.1, -3e300, DBL_MIN, DBL_TRUE_MIN, 3e-310, INFINITY, NAN};
    tn_module *m = module_for(NULL);
    tn_type type = tn_c(m->cx, TN_C_LONG_DOUBLE);
    for (size_t i = 0; i < COUNT_OF(values); i++) {
        long double wide = values[i];
        assert_bytes(m, tn_const_float(m, type, values[i]), &wide, tn_bit_size_of(m->cx, type) / 8);
#ifdef __SIZEOF_FLOAT128__
        __extension__ __float128 quad = values[i];
        uint128 bits = constant_float_bits(values[i], 128);
        assert_memory_equal(&bits, &quad, sizeof bits);
#endif
    }
    tn_module_release(m);
}

static void an_undefined_payload_is_not_null(void **state) {
    (void)state;
    tn_module *m = module_for("x86_64-linux-gnu");
    tn_context *cx = m->cx;
    tn_type slice = tn_slice(cx, tn_bool(cx), 0), optional = tn_optional(cx, slice);
    const Constant *some = inside(m, tn_const_some(m, optional, tn_const_undefined(m, slice)));
    assert_true(constant_read(cx->target, some, 0, 8) != 0);
    assert_null(inside(m, tn_const_null(m, optional))->bytes);
    assert_bytes(m, tn_const_null(m, tn_optional(cx, tn_bool(cx))), "\2", 1);
    assert_null(inside(m, tn_const_undefined(m, tn_array(cx, slice, (uint64_t)1 << 40)))->bytes);
    tn_module_release(m);
}

static void addresses_rise_with_their_offsets(void **state) {
    (void)state;
    tn_module *m = module_for("x86_64-linux-gnu");
    tn_context *cx = m->cx;
    tn_const text = tn_const_string(m, "text", 4);
    tn_type pointer = tn_const_type(m, text), pair = tn_record(cx, TN_KIND_STRUCT, "Pair", NULL);
    tn_add_field(cx, pair, "second", pointer, NULL);
    tn_add_field(cx, pair, "first", pointer, TN_OPTIONS(tn_field_options, .alignment = 16));
    tn_finish_record(cx, pair);
    tn_const one =
        tn_const_aggregate(m, pair, TN_CONSTS(tn_const_pointer_cast(m, pointer, text, 2), text));
    const Constant *many = inside(m, tn_const_repeat(m, tn_array(cx, pair, 3), one));
    assert_int_equal(many->relocation_count, 6);
    for (uint32_t i = 0; i < 6; i++) {
        assert_int_equal(many->relocations[i].offset, 8 * i);
        assert_int_equal(many->relocations[i].addend, 2 * (i % 2));
    }
    tn_module_release(m);
}

static void misuse_is_named(void **state) {
    (void)state;
    tn_module *m = module_for("wasm32-wasi");
    tn_context *cx = m->cx;
    tn_type u8 = tn_uint(cx, 8), pointer = tn_pointer(cx, u8, 0);
    tn_const_int(m, tn_uint(cx, 128), -1);
    assert_error(cx, TN_ERROR_ARGUMENT, "tn_const_int: u128 cannot hold -1");
    tn_const_uint(m, tn_int(cx, 64), (uint64_t)1 << 63);
    assert_error(cx, TN_ERROR_ARGUMENT, "tn_const_uint: i64 cannot hold 9223372036854775808");
    tn_const_int(m, tn_enum(cx, "E", u8, &(tn_enumerator){"a", {4, 0}}, 1, true), 3);
    assert_error(cx, TN_ERROR_ARGUMENT, "tn_const_int: E cannot hold 3");
    tn_const_pointer(m, pointer, 0);
    assert_error(cx, TN_ERROR_ARGUMENT, "tn_const_pointer: *u8 cannot be null");
    tn_const_pointer(m, pointer, (uint64_t)1 << 32);
    assert_error(cx, TN_ERROR_ARGUMENT, "tn_const_pointer: *u8 cannot hold 4294967296");
    tn_type record = tn_struct(cx, "S", TN_LAYOUT_C, TN_FIELDS({"x", u8}));
    tn_const_aggregate(m, record, TN_CONSTS(tn_const_bool(m, true)));
    assert_error(cx, TN_ERROR_TYPE, "tn_const_aggregate: field 'x' takes u8, not bool");
    tn_const_aggregate(m, record, NULL, 0);
    assert_error(cx, TN_ERROR_ARGUMENT, "tn_const_aggregate: S takes 1 items, not 0");
    tn_const_scalars(m, tn_array(cx, tn_bool(cx), 2), "\1\2", 2);
    assert_error(cx, TN_ERROR_ARGUMENT, "tn_const_scalars: element 1 does not fit in bool");
    tn_module_release(m);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bit_fields_follow_the_byte_order),
        cmocka_unit_test(doubles_widen_exactly),
        cmocka_unit_test(an_undefined_payload_is_not_null),
        cmocka_unit_test(addresses_rise_with_their_offsets),
        cmocka_unit_test(misuse_is_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
