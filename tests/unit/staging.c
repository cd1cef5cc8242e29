/* Staged resolution through the public API: laziness, comparing, cycles and remembered failures. */
#include "tests/support/context.h"

#include <string.h>

/* What a callback answers with, and how often it was asked. */
typedef struct Probe {
    tn_type type;
    uint64_t number;
    int calls;
} Probe;

static tn_type give_type(tn_context *cx, void *data) {
    (void)cx;
    Probe *probe = data;
    probe->calls++;
    return probe->type;
}

static bool give_number(tn_context *cx, void *data, uint64_t *number) {
    (void)cx;
    Probe *probe = data;
    probe->calls++;
    *number = probe->number;
    return probe->number != 0;
}

static bool give_size(tn_context *cx, void *data, uint64_t *number) {
    Probe *probe = data;
    probe->calls++;
    *number = tn_size_of(cx, probe->type);
    return true;
}

static bool give_alignment(tn_context *cx, void *data, uint64_t *number) {
    Probe *probe = data;
    probe->calls++;
    *number = tn_align_of(cx, probe->type);
    return true;
}

static tn_type give_bytes_of(tn_context *cx, void *data) {
    Probe *probe = data;
    probe->calls++;
    return tn_array(cx, tn_uint(cx, 8), tn_size_of(cx, probe->type));
}

static bool give_one_field(tn_context *cx, void *data, tn_type record) {
    Probe *probe = data;
    probe->calls++;
    return tn_add_field(cx, record, "only", probe->type, NULL);
}

static tn_location line(tn_context *cx, uint32_t number) {
    return (tn_location){tn_source_file(cx, "a.src"), number, 5};
}

static tn_type open_struct(tn_context *cx, const char *name, uint32_t at) {
    return tn_record(cx, TN_KIND_STRUCT, name,
                     TN_OPTIONS(tn_record_options, .location = line(cx, at)));
}

/* Gives `record` a u64, then the field "last" on line `at`, and finishes it. */
static void close_with(tn_context *cx, tn_type record, tn_type last, uint32_t at) {
    tn_add_field(cx, record, "id", tn_uint(cx, 64), NULL);
    tn_add_field(cx, record, "last", last, TN_OPTIONS(tn_field_options, .location = line(cx, at)));
    assert_true(tn_finish_record(cx, record));
}

static tn_type lazy_struct(tn_context *cx, const char *name, Probe *probe) {
    return tn_record(cx, TN_KIND_STRUCT, name,
                     TN_OPTIONS(tn_record_options, .lazy_fields = give_one_field, .data = probe));
}

static tn_type lazy_pointer(tn_context *cx, tn_type_callback pointee, Probe *probe) {
    return tn_pointer_with(cx, (tn_type){0},
                           TN_OPTIONS(tn_pointer_options, .lazy_pointee = pointee, .data = probe));
}

static void assert_note(tn_context *cx, uint32_t index, uint32_t at, const char *text) {
    assert_true(index < tn_context_error(cx)->note_count);
    assert_string_equal(tn_context_error(cx)->notes[index].text, text);
    assert_int_equal(tn_context_error(cx)->notes[index].location.line, at);
}

/* ---- Laziness ---- */

static void fields_are_asked_for_once_and_at_first_need(void **state) {
    tn_context *cx = *state;
    Probe probe = {.type = tn_uint(cx, 32)};
    tn_type record = lazy_struct(cx, "Lazy", &probe);
    tn_type pointer = tn_pointer(cx, record, 0);
    tn_type array = tn_array(cx, tn_optional(cx, record), 3);
    tn_signature(cx, record, TN_TYPES(array), 0);
    assert_int_equal(tn_size_of(cx, tn_optional(cx, pointer)), 8);
    assert_int_equal(tn_size_of(cx, tn_slice(cx, record, 0)), 16);
    assert_string_equal(tn_type_name(cx, array), "[3]?Lazy");
    assert_int_equal(probe.calls, 0);
    assert_int_equal(tn_size_of(cx, array), 24);
    assert_int_equal(tn_field_count(cx, record), 1);
    assert_int_equal(probe.calls, 1);
}

static void knowing_fields_asks_nothing_of_their_types(void **state) {
    tn_context *cx = *state;
    Probe inner = {.type = tn_bool(cx)}, outer = {.type = lazy_struct(cx, "Inner", &inner)};
    assert_int_equal(tn_find_field(cx, lazy_struct(cx, "Outer", &outer), "only"), 0);
    assert_int_equal(inner.calls, 0);
}

static void a_struct_points_to_an_array_of_its_own_size(void **state) {
    tn_context *cx = *state;
    for (int pointee_first = 0; pointee_first < 2; pointee_first++) {
        Probe probe = {.type = open_struct(cx, "Record", 1)};
        tn_type pointer = lazy_pointer(cx, give_bytes_of, &probe);
        close_with(cx, probe.type, tn_optional(cx, pointer), 2);
        if (pointee_first) tn_child_type(cx, pointer);
        assert_int_equal(tn_size_of(cx, probe.type), 16);
        assert_int_equal(probe.calls, pointee_first);
        assert_int_equal(tn_length_of(cx, tn_child_type(cx, pointer)), 16);
        assert_int_equal(probe.calls, 1);
    }
}

static void a_slice_is_aligned_to_the_struct_that_holds_it(void **state) {
    tn_context *cx = *state;
    Probe probe = {.type = open_struct(cx, "Node", 1)};
    tn_type slice = tn_slice_with(
        cx, probe.type,
        TN_OPTIONS(tn_pointer_options, .lazy_alignment = give_alignment, .data = &probe));
    close_with(cx, probe.type, slice, 2);
    assert_int_equal(tn_size_of(cx, probe.type), 24);
    assert_int_equal(probe.calls, 0);
    assert_int_equal(tn_pointer_alignment(cx, slice), 8);
    assert_true(tn_same_type(cx, slice, tn_slice(cx, probe.type, 0)));
    assert_int_equal(probe.calls, 1);
}

static void an_array_is_as_long_as_its_struct_is_aligned(void **state) {
    tn_context *cx = *state;
    Probe probe = {.type = open_struct(cx, "Padded", 1)};
    close_with(cx, probe.type,
               tn_array_lazy(cx, tn_uint(cx, 16), give_alignment, &probe, line(cx, 2)), 2);
    assert_int_equal(tn_align_of(cx, probe.type), 8);
    assert_int_equal(probe.calls, 0);
    assert_int_equal(tn_size_of(cx, probe.type), 24);
}

static void a_struct_holds_a_function_pointer_that_takes_it(void **state) {
    tn_context *cx = *state;
    tn_type button = open_struct(cx, "Button", 1);
    close_with(cx, button, tn_pointer(cx, TN_SIGNATURE(cx, button, button), 0), 2);
    assert_int_equal(tn_size_of(cx, button), 16);
}

/* ---- Comparing ---- */

static void comparing_forces_only_what_it_must(void **state) {
    tn_context *cx = *state;
    tn_type u8 = tn_uint(cx, 8);
    Probe pointee = {.type = u8}, length = {.number = 4};
    tn_type pointer = lazy_pointer(cx, give_type, &pointee);
    tn_type array = tn_array_lazy(cx, pointer, give_number, &length, line(cx, 1));
    assert_string_equal(tn_type_name(cx, array), "[(unresolved)]*(unresolved)");

    assert_false(tn_same_type(cx, pointer, tn_pointer(cx, u8, TN_POINTER_CONST)));
    assert_false(tn_same_type(cx, array, tn_array(cx, u8, 4)));
    assert_int_equal(pointee.calls + length.calls, 0);

    tn_type plain = tn_array(cx, tn_pointer(cx, u8, 0), 4);
    assert_true(tn_same_type(cx, tn_optional(cx, array), tn_optional(cx, plain)));
    assert_true(tn_same_type(cx, TN_SIGNATURE(cx, plain, array), TN_SIGNATURE(cx, array, plain)));
    assert_false(tn_same_type(cx, array, tn_array(cx, pointer, 5)));
    assert_int_equal(pointee.calls + length.calls, 2);
    assert_string_equal(tn_type_name(cx, array), "[4]*u8");
}

static void a_stated_alignment_may_turn_out_to_be_the_natural_one(void **state) {
    tn_context *cx = *state;
    Probe probe = {.type = tn_uint(cx, 32)};
    tn_type record = lazy_struct(cx, "Word", &probe), plain = tn_pointer(cx, record, 0);
    tn_type four = tn_pointer_with(cx, record, TN_OPTIONS(tn_pointer_options, .alignment = 4));
    tn_type two = tn_pointer_with(cx, record, TN_OPTIONS(tn_pointer_options, .alignment = 2));
    assert_int_equal(probe.calls, 0);
    assert_true(tn_same_type(cx, four, plain));
    assert_false(tn_same_type(cx, two, plain));
}

static void shared_parts_are_compared_once(void **state) {
    tn_context *cx = *state;
    Probe probe = {.type = tn_bool(cx)};
    tn_type a = lazy_pointer(cx, give_type, &probe), b = tn_pointer(cx, probe.type, 0);
    for (int i = 0; i < 200; i++) {
        a = tn_tuple(cx, TN_LAYOUT_AUTO, TN_TYPES(a, a));
        b = tn_tuple(cx, TN_LAYOUT_AUTO, TN_TYPES(b, b));
    }
    assert_true(tn_same_type(cx, a, b));
    assert_in_range(strlen(tn_type_name(cx, a)), 1000, 2000);
}

/* ---- Cycles ---- */

static void a_cycle_shows_each_link(void **state) {
    tn_context *cx = *state;
    tn_type a = open_struct(cx, "A", 1), b = open_struct(cx, "B", 4);
    close_with(cx, a, tn_array(cx, b, 2), 2);
    close_with(cx, b, tn_optional(cx, a), 5);
    for (int again = 0; again < 2; again++) {
        assert_int_equal(tn_size_of(cx, tn_optional(cx, a)), 0);
        assert_int_equal(tn_context_error(cx)->note_count, 2);
        assert_note(cx, 0, 2, "A contains [2]B in its field 'last'");
        assert_note(cx, 1, 5, "B contains ?A in its field 'last'");
        assert_error(cx, TN_ERROR_CYCLE, "a.src:1:5: tn_size_of: A depends on itself");
    }
    assert_int_equal(tn_size_of(cx, tn_pointer(cx, a, 0)), 8);
}

static void a_cycle_through_a_callback_is_remembered(void **state) {
    tn_context *cx = *state;
    Probe probe = {.type = open_struct(cx, "S", 1)};
    close_with(cx, probe.type, tn_array_lazy(cx, tn_bool(cx), give_size, &probe, line(cx, 3)), 2);
    assert_int_equal(tn_size_of(cx, probe.type), 0);
    assert_error(cx, TN_ERROR_CYCLE, "a.src:1:5: tn_size_of: S depends on itself");

    assert_int_equal(tn_offset_of(cx, probe.type, 1), 0);
    assert_note(cx, 0, 2, "S contains [(unresolved)]bool in its field 'last'");
    assert_note(cx, 1, 3, "finding the length of [(unresolved)]bool needs the size of S");
    assert_error(cx, TN_ERROR_CYCLE, "a.src:1:5: tn_offset_of: S depends on itself");
    assert_int_equal(probe.calls, 1);
}

static bool give_own_size_as_field(tn_context *cx, void *data, tn_type record) {
    Probe probe = {.type = record};
    (void)data;
    return tn_add_field(cx, record, "bytes", give_bytes_of(cx, &probe), NULL);
}

static void fields_cannot_need_their_own_size(void **state) {
    tn_context *cx = *state;
    tn_type record = tn_record(cx, TN_KIND_STRUCT, "S",
                               TN_OPTIONS(tn_record_options, .location = line(cx, 7),
                                          .lazy_fields = give_own_size_as_field));
    assert_int_equal(tn_field_count(cx, record), 0);
    assert_note(cx, 0, 7, "finding the fields of S needs the size of S");
    assert_error(cx, TN_ERROR_CYCLE, "a.src:7:5: tn_size_of: S depends on itself");
}

static void a_field_cannot_be_aligned_as_its_struct_is(void **state) {
    tn_context *cx = *state;
    Probe probe = {.type = open_struct(cx, "S", 1)};
    tn_add_field(cx, probe.type, "x", tn_bool(cx),
                 TN_OPTIONS(tn_field_options, .location = line(cx, 2),
                            .lazy_alignment = give_alignment, .data = &probe));
    tn_finish_record(cx, probe.type);
    assert_int_equal(tn_align_of(cx, probe.type), 0);
    assert_note(cx, 0, 2, "finding the alignment of field 'x' of S needs the alignment of S");
    assert_error(cx, TN_ERROR_CYCLE, "a.src:1:5: tn_align_of: S depends on itself");
}

/* ---- Other failures ---- */

static void a_failed_callback_is_not_run_again(void **state) {
    tn_context *cx = *state;
    Probe probe = {.number = 0};
    tn_type array = tn_array_lazy(cx, tn_bool(cx), give_number, &probe, line(cx, 9));
    for (int again = 0; again < 2; again++) {
        assert_int_equal(tn_size_of(cx, array), 0);
        assert_error(cx, TN_ERROR_CALLBACK,
                     "a.src:9:5: tn_size_of: the callback for the length of [(unresolved)]bool "
                     "failed");
    }
    assert_int_equal(probe.calls, 1);
}

static void an_error_after_a_callback_names_the_outer_call(void **state) {
    tn_context *cx = *state;
    Probe probe = {.type = tn_bool(cx)};
    tn_field_type(cx, lazy_struct(cx, "One", &probe), 1);
    assert_error(cx, TN_ERROR_ARGUMENT, "tn_field_type: One has no field 1");
}

static void an_unfinished_record_can_still_be_finished(void **state) {
    tn_context *cx = *state;
    tn_type record = open_struct(cx, "Later", 1);
    tn_size_of(cx, record);
    assert_error(cx, TN_ERROR_STATE, "tn_size_of: Later is needed before its fields are finished");
    close_with(cx, record, tn_bool(cx), 2);
    assert_int_equal(tn_size_of(cx, record), 16);
    tn_add_field(cx, record, "more", tn_bool(cx), NULL);
    assert_error(cx, TN_ERROR_STATE, "tn_add_field: Later is finished");
}

static void long_chains_end_at_the_limit(void **state) {
    tn_context *cx = *state;
    const char *message = "tn_size_of: types depend on one another more than 4096 deep";
    tn_type chain = tn_bool(cx), at_limit = chain;
    for (int depth = 1; depth <= 100000; depth++) {
        chain = tn_struct(cx, "Link", TN_LAYOUT_AUTO, TN_FIELDS({"inner", chain}));
        if (depth == 4096) at_limit = chain;
    }
    tn_size_of(cx, chain);
    assert_error(cx, TN_ERROR_LIMIT, message);
    assert_int_equal(tn_size_of(cx, at_limit), 1);
    tn_size_of(cx, tn_array(cx, at_limit, 1));
    assert_error(cx, TN_ERROR_LIMIT, message);
}

static void pointers_to_themselves_compare_and_print_in_bounded_time(void **state) {
    tn_context *cx = *state;
    Probe a = {0}, b = {0};
    a.type = lazy_pointer(cx, give_type, &a);
    b.type = lazy_pointer(cx, give_type, &b);
    assert_false(tn_same_type(cx, a.type, b.type));
    assert_error(cx, TN_ERROR_LIMIT,
                 "tn_same_type: types depend on one another more than 4096 deep");
    assert_in_range(strlen(tn_type_name(cx, a.type)), 1000, 1100);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CONTEXT_TEST(fields_are_asked_for_once_and_at_first_need),
        CONTEXT_TEST(knowing_fields_asks_nothing_of_their_types),
        CONTEXT_TEST(a_struct_points_to_an_array_of_its_own_size),
        CONTEXT_TEST(a_slice_is_aligned_to_the_struct_that_holds_it),
        CONTEXT_TEST(an_array_is_as_long_as_its_struct_is_aligned),
        CONTEXT_TEST(a_struct_holds_a_function_pointer_that_takes_it),
        CONTEXT_TEST(comparing_forces_only_what_it_must),
        CONTEXT_TEST(a_stated_alignment_may_turn_out_to_be_the_natural_one),
        CONTEXT_TEST(shared_parts_are_compared_once),
        CONTEXT_TEST(a_cycle_shows_each_link),
        CONTEXT_TEST(a_cycle_through_a_callback_is_remembered),
        CONTEXT_TEST(fields_cannot_need_their_own_size),
        CONTEXT_TEST(a_field_cannot_be_aligned_as_its_struct_is),
        CONTEXT_TEST(a_failed_callback_is_not_run_again),
        CONTEXT_TEST(an_error_after_a_callback_names_the_outer_call),
        CONTEXT_TEST(an_unfinished_record_can_still_be_finished),
        CONTEXT_TEST(long_chains_end_at_the_limit),
        CONTEXT_TEST(pointers_to_themselves_compare_and_print_in_bounded_time),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
