/* Memory that was never written, copied or wrapped: what was written must come out as it went in.
 */
#include "tests/support/running.h"

#include <string.h>

typedef int64_t Function(int64_t);
typedef tn_type (*TypeMaker)(Fixture *f);

static tn_type pointer(Fixture *f) {
    return tn_pointer(f->cx, f->u8, 0);
}

static tn_type boolean(Fixture *f) {
    return f->boolean;
}

static tn_type slice(Fixture *f) {
    return tn_slice(f->cx, f->u8, 0);
}

static tn_type colour(Fixture *f) {
    const tn_enumerator members[] = {{"red", {0, 0}}, {"green", {1, 0}}, {"blue", {2, 0}}};
    return tn_enum(f->cx, "Colour", tn_uint(f->cx, 2), members, 3, true);
}

static tn_type record(Fixture *f) {
    return tn_struct(f->cx, "S", TN_LAYOUT_AUTO, TN_FIELDS({"p", pointer(f)}, {"x", f->i64}));
}

static tn_type flags(Fixture *f) {
    return tn_array(f->cx, f->boolean, 3);
}

static tn_type optional_bool(Fixture *f) {
    return tn_optional(f->cx, f->boolean);
}

static tn_type optional_number(Fixture *f) {
    return tn_optional(f->cx, f->u32);
}

static const TypeMaker payloads[] = {pointer, boolean,       slice,           colour,
                                     record,  optional_bool, optional_number, flags};

typedef enum Wrapping { AS_VALUE, BY_STORE, BY_COPY, WRAPPING_COUNT } Wrapping;

static tn_value is_present(Fixture *f, tn_builder *b, tn_place payload, Wrapping wrapping) {
    tn_type optional = tn_optional(f->cx, tn_place_type(b, payload));
    if (wrapping == AS_VALUE) return tn_tag(b, tn_make_some(b, optional, tn_load(b, payload)));
    tn_place whole = tn_local(b, optional, NULL);
    tn_set_tag(b, whole, 1);
    if (wrapping == BY_STORE)
        tn_store(b, tn_payload(b, whole), tn_load(b, payload));
    else
        tn_memory_copy(b, tn_payload(b, whole), payload, tn_int_value(b, f->i32, 1));
    return tn_load_tag(b, whole);
}

/* An optimiser sees that a local was never written. A machine finds leftovers, which every byte in
 * turn stands for. */
static void wrapping_never_gives_null(void **state) {
    Fixture *f = *state;
    for (size_t i = 0; i < sizeof payloads / sizeof *payloads; i++) {
        tn_type type = payloads[i](f);
        tn_builder *b =
            begin(f, "wrap", TN_SIGNATURE(f->cx, f->boolean, tn_pointer(f->cx, type, 0)));
        tn_value all = tn_bool_value(b, true);
        for (Wrapping wrapping = 0; wrapping < WRAPPING_COUNT; wrapping++) {
            all = tn_binary(b, TN_AND, TN_CHECKED, all,
                            is_present(f, b, tn_local(b, type, NULL), wrapping));
            all = tn_binary(b, TN_AND, TN_CHECKED, all,
                            is_present(f, b, tn_deref(b, tn_param(b, 0)), wrapping));
        }
        finish(f, b, all);
        bool (*wrap)(void *) = (bool (*)(void *))compiled(f, "wrap");
        uint64_t leftovers[2];
        for (int byte = 0; byte < 256; byte++)
            assert_true(wrap(memset(leftovers, byte, sizeof leftovers)));
        start_new_module(f);
    }
}

static void a_variant_in_a_niche_keeps_its_tag(void **state) {
    Fixture *f = *state;
    tn_type payload = record(f);
    tn_type either =
        tn_tagged_union(f->cx, "U", TN_FIELDS({"none", f->none}, {"s", payload}, {"n", f->i64}));
    tn_builder *b = begin(f, "tag", TN_SIGNATURE(f->cx, f->i64, f->i64));
    tn_place local = tn_local(b, payload, NULL);
    tn_store(b, tn_field(b, local, "x"), tn_param(b, 0));
    tn_value made = tn_make_variant(b, either, 1, tn_load(b, local));
    tn_value tag = tn_cast(b, TN_CHECKED, f->i64, tn_tag(b, made));
    finish(f, b, tn_add(b, tag, tn_member(b, tn_member(b, made, "s"), "x")));
    assert_int_equal(((Function *)compiled(f, "tag"))(40), 41);
}

static void a_field_survives_its_unwritten_neighbours(void **state) {
    Fixture *f = *state;
    tn_type narrow = tn_int(f->cx, 13);
    tn_type packed = tn_struct(f->cx, "P", TN_LAYOUT_PACKED,
                               TN_FIELDS({"before", tn_uint(f->cx, 5)}, {"x", narrow},
                                         {"flag", f->boolean}, {"after", tn_uint(f->cx, 50)}));
    tn_builder *b = begin(f, "field", TN_SIGNATURE(f->cx, f->i64, f->i64));
    tn_place local = tn_local(b, packed, NULL), copy = tn_local(b, packed, NULL);
    tn_store(b, tn_field(b, local, "x"), tn_cast(b, TN_CHECKED, narrow, tn_param(b, 0)));
    tn_store(b, tn_field(b, local, "before"), tn_load(b, tn_field(b, copy, "before")));
    tn_store(b, tn_field(b, local, "flag"), tn_load(b, tn_local(b, f->boolean, NULL)));
    tn_store(b, copy, tn_load(b, local));
    finish(f, b, tn_cast(b, TN_CHECKED, f->i64, tn_member(b, tn_load(b, copy), "x")));
    assert_int_equal(((Function *)compiled(f, "field"))(-4000), -4000);
}

/* A bool's leftover byte has more bits than its field. */
static void an_unwritten_bool_spoils_no_neighbour(void **state) {
    Fixture *f = *state;
    tn_type seven = tn_uint(f->cx, 7);
    tn_type packed =
        tn_struct(f->cx, "P", TN_LAYOUT_PACKED, TN_FIELDS({"flag", f->boolean}, {"x", seven}));
    tn_builder *b = begin(f, "x", TN_SIGNATURE(f->cx, f->u8, tn_pointer(f->cx, f->boolean, 0)));
    tn_value made = tn_make_aggregate(
        b, packed, TN_VALUES(tn_load(b, tn_deref(b, tn_param(b, 0))), tn_int_value(b, seven, 5)));
    finish(f, b, tn_cast(b, TN_CHECKED, f->u8, tn_member(b, made, "x")));
    assert_int_equal(((uint8_t (*)(const uint8_t *))compiled(f, "x"))(&(uint8_t){0xff}), 5);
}

static void generic_code_wraps_in_the_same_way(void **state) {
    Fixture *f = *state;
    tn_type t = tn_type_parameter(f->cx, "T");
    tn_type signature = TN_SIGNATURE(f->cx, f->boolean, tn_pointer(f->cx, t, 0));
    tn_func generic = tn_declare(f->m, "generic", tn_generic_signature(f->cx, &t, 1, signature));
    tn_builder *b = tn_begin(f->m, generic);
    tn_place payload = tn_deref(b, tn_param(b, 0));
    finish(f, b,
           tn_binary(b, TN_AND, TN_CHECKED, is_present(f, b, payload, AS_VALUE),
                     is_present(f, b, payload, BY_STORE)));

    tn_type pointer_to_bool = tn_pointer(f->cx, f->boolean, 0);
    b = begin(f, "wrap", TN_SIGNATURE(f->cx, f->boolean, pointer_to_bool));
    finish(f, b, tn_call(b, generic, TN_VALUES(tn_param(b, 0))));
    bool (*wrap)(void *) = (bool (*)(void *))compiled(f, "wrap");
    for (int byte = 0; byte < 256; byte++) assert_true(wrap(&(uint8_t){(uint8_t)byte}));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST_EVERYWHERE(wrapping_never_gives_null),
        TEST_EVERYWHERE(generic_code_wraps_in_the_same_way),
        TEST_EVERYWHERE(a_variant_in_a_niche_keeps_its_tag),
        TEST_EVERYWHERE(a_field_survives_its_unwritten_neighbours),
        TEST_EVERYWHERE(an_unwritten_bool_spoils_no_neighbour),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
