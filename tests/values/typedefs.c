/* Typedefs as types. tests/cross checks their layouts against C's, and tests/debug their names. */
#include "tests/support/running.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static tn_type aligned(tn_context *cx, tn_type type, uint32_t alignment) {
    return tn_typedef(cx, "aligned", type, TN_OPTIONS(tn_typedef_options, .alignment = alignment));
}

static void a_typedef_is_its_type(void **state) {
    Fixture *f = *state;
    tn_context *cx = f->cx;
    tn_type node = tn_record(cx, TN_KIND_STRUCT, "node", NULL),
            name = tn_typedef(cx, "Node", node, NULL);
    tn_type count = tn_typedef(cx, "Count", f->u32, NULL), link = tn_pointer(cx, name, 0);
    tn_add_field(cx, name, "next", tn_optional(cx, link), NULL);
    tn_add_field(cx, node, "count", count, NULL);
    tn_finish_record(cx, name);
    assert_true(tn_same_type(cx, link, tn_pointer(cx, node, 0)));
    assert_int_equal(link.index, tn_pointer(cx, name, 0).index);
    assert_string_equal(tn_type_name(cx, tn_array(cx, count, 2)), "[2]u32");

    tn_builder *b = begin(f, "count_of", TN_SIGNATURE(cx, count, link));
    tn_value held = tn_load(b, tn_field(b, tn_deref(b, tn_param(b, 0)), "count"));
    finish(f, b, tn_add(b, held, tn_uint_value(b, count, 1)));
    struct {
        void *next;
        uint32_t count;
    } subject = {NULL, 41};
    assert_int_equal(((uint32_t (*)(void *))compiled(f, "count_of"))(&subject), 42);
}

static void an_alignment_reaches_storage_and_pointers(void **state) {
    Fixture *f = *state;
    tn_context *cx = f->cx;
    tn_type high = tn_typedef(cx, "Again", aligned(cx, f->u8, 256), NULL);
    tn_type vector = tn_vector(cx, f->u32, 4), low = aligned(cx, vector, 1);
    assert_int_equal(tn_align_of(cx, high), 256);
    assert_int_equal(tn_size_of(cx, high), 1);
    assert_int_equal(tn_align_of(cx, tn_array(cx, low, 3)), 1);

    tn_global global = tn_declare_global(f->m, "global", high, 0);
    tn_define_global(f->m, global, tn_const_zero(f->m, high));
    tn_builder *b = begin(f, "addresses", TN_SIGNATURE(cx, f->usize));
    tn_value of_local = tn_bit_cast(b, f->usize, tn_address(b, tn_local(b, high, NULL)));
    tn_value of_global = tn_bit_cast(b, f->usize, tn_address(b, tn_global_place(b, global)));
    finish(f, b, tn_binary(b, TN_OR, TN_WRAPPING, of_local, of_global));
    b = begin(f, "twice", TN_SIGNATURE(cx, f->none, tn_pointer(cx, low, 0)));
    tn_place place = tn_deref(b, tn_param(b, 0));
    tn_store(b, place, tn_binary(b, TN_ADD, TN_WRAPPING, tn_load(b, place), tn_load(b, place)));
    finish(f, b, tn_void_value(b));

    assert_int_equal(((size_t (*)(void))compiled(f, "addresses"))() % 256, 0);
    _Alignas(16) uint8_t bytes[17] = {[1] = 21};
    ((void (*)(void *))compiled(f, "twice"))(bytes + 1);
    assert_int_equal(bytes[1], 42);
}

static void misuse_is_refused(void **state) {
    tn_context *cx = *state;
    tn_type i32 = tn_int(cx, 32);
    tn_typedef(cx, NULL, i32, NULL);
    assert_error(cx, TN_ERROR_ARGUMENT, "tn_typedef: a typedef needs a name");
    aligned(cx, i32, 3);
    assert_error(cx, TN_ERROR_ARGUMENT,
                 "tn_typedef: the alignment 3 is not a power of two of at most 268435456");
    tn_type raised = aligned(cx, i32, 8);
    tn_array(cx, raised, 2);
    assert_error(cx, TN_ERROR_TYPE,
                 "tn_array: an array's elements cannot be aligned to 8, being 4 bytes");
    raised.index++;
    tn_size_of(cx, raised);
    assert_error(cx, TN_ERROR_HANDLE, "tn_size_of: the type handle is foreign or stale");
}

/* The figures are those of MinGW's gcc 12. clang ignores such a typedef there. */
static void mingw_lets_a_typedef_lower_a_number(void **state) {
    (void)state;
    tn_context *cx = context_for("x86_64-windows-gnu");
    tn_type low = aligned(cx, tn_float(cx, 64), 2);
    tn_type record = tn_struct(cx, "S", TN_LAYOUT_C, TN_FIELDS({"c", tn_int(cx, 8)}, {"d", low}));
    assert_int_equal(tn_size_of(cx, record), 10);
    assert_int_equal(tn_align_of(cx, record), 2);
    tn_context_release(cx);
}

static tn_type record_of_everything(tn_context *cx) {
    tn_type i32 = tn_int(cx, 32), f16 = tn_float(cx, 16), f128 = tn_float(cx, 128);
    tn_type record =
        tn_record(cx, TN_KIND_STRUCT, "All", TN_OPTIONS(tn_record_options, .layout = TN_LAYOUT_C));
    tn_add_field(cx, record, "half", f16, NULL);
    tn_add_field(
        cx, record, "packed", i32,
        TN_OPTIONS(tn_field_options, .is_bit_field = true, .bit_width = 31, .c_packed = true));
    tn_add_field(cx, record, "low", aligned(cx, tn_array(cx, tn_int(cx, 64), 2), 2), NULL);
    tn_add_field(
        cx, record, "raised", i32,
        TN_OPTIONS(tn_field_options, .is_bit_field = true, .bit_width = 3, .min_alignment = 8));
    tn_add_field(cx, record, "halves", tn_complex(cx, f16), NULL);
    tn_add_field(cx, record, "high", aligned(cx, i32, 32), NULL);
    tn_add_field(cx, record, "quad", f128, NULL);
    tn_add_field(cx, record, "quads", tn_complex(cx, f128), NULL);
    tn_add_field(cx, record, "lanes", tn_vector(cx, f16, 8), NULL);
    tn_finish_record(cx, record);
    return record;
}

/* The header asserts each size and offset, so compiling it is the check. */
static void c_agrees_with_the_header(void **state) {
    Fixture *f = *state;
    tn_type complex = tn_complex(f->cx, f->f32);
    tn_builder *b =
        begin(f, "same", TN_SIGNATURE(f->cx, complex, complex, record_of_everything(f->cx)));
    finish(f, b, tn_param(b, 0));
    const char *header = tn_c_header(f->m);
    assert_non_null(strstr(header, "float _Complex same(float _Complex, All)"));
    FILE *compiler = popen("cc -xc -fsyntax-only -Wall -Werror -", "w"); /* NOLINT(cert-env33-c) */
    if (compiler) fputs(header, compiler);
    assert_int_equal(compiler ? pclose(compiler) : -1, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST_DIRECT(a_typedef_is_its_type),
        TEST_EVERYWHERE(an_alignment_reaches_storage_and_pointers),
        CONTEXT_TEST(misuse_is_refused),
        cmocka_unit_test(mingw_lets_a_typedef_lower_a_number),
        TEST_DIRECT(c_agrees_with_the_header),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
