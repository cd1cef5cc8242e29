/* The errors of run-time generics: each misuse, and each failed allocation. */
#include "subjects.h"
#include "tests/support/ledger.h"

static tn_builder *begin_plain(Fixture *f) {
    tn_drop(f->m, tn_find_func(f->m, "plain"));
    tn_clear_error(f->cx);
    return begin(f, "plain", TN_SIGNATURE(f->cx, f->none));
}

static void misused_types_are_named(void **state) {
    Fixture *f = *state;
    tn_context *cx = f->cx;
    tn_type t = tn_type_parameter(cx, "T"), n = tn_count_parameter(cx, "n"), node = node_of(f, t);
    tn_size_of(cx, node);
    assert_error(f->cx, TN_ERROR_TYPE,
                 "tn_size_of: the layout of Node(T) is known only at run time");
    tn_tag_layout_of(cx, tn_optional(cx, t));
    assert_error(f->cx, TN_ERROR_TYPE,
                 "tn_tag_layout_of: the layout of ?T is known only at run time");
    tn_const_variant(f->m, tn_raw_like(cx, f->u8, false), 1, tn_const_zero(f->m, f->u8));
    assert_error(f->cx, TN_ERROR_ARGUMENT, "tn_const_variant: @RawLayout(u8) has no field 1");
    tn_const_null(f->m, tn_optional(cx, t));
    assert_error(f->cx, TN_ERROR_TYPE, "tn_const_null: the layout of ?T is known only at run time");
    tn_begin(f->m, tn_declare(f->m, NULL, TN_SIGNATURE(cx, t)));
    assert_error(f->cx, TN_ERROR_TYPE, "tn_begin: the layout of T is known only at run time");
    tn_instantiate(cx, node, &n, 1);
    assert_error(f->cx, TN_ERROR_TYPE,
                 "tn_instantiate: the argument for T must be a type with a size, not n");
    tn_optional(cx, n);
    assert_error(f->cx, TN_ERROR_TYPE, "tn_optional: n is a count, not a type");
    tn_generic_signature(cx, &t, 1,
                         TN_SIGNATURE(cx, pointer_to(f, tn_raw_like_array(cx, t, n, false))));
    assert_error(f->cx, TN_ERROR_TYPE,
                 "tn_generic_signature: fn (dyn T) *@RawLayout([n]T) mentions n, which is not one "
                 "of its parameters");
    tn_is_dynamic(cx, tn_struct(cx, "Box", TN_LAYOUT_AUTO, TN_FIELDS({"value", t})));
    assert_error(f->cx, TN_ERROR_TYPE,
                 "tn_is_dynamic: Box mentions T, which is not one of its parameters");
    tn_witness_flags(cx, tn_instantiate(cx, node, &f->u8, 1));
    tn_set_witnesses(f->m, node, NULL);
    assert_error(f->cx, TN_ERROR_STATE,
                 "tn_set_witnesses: the witnesses of Node(T) are already in use");
}

static void misused_calls_are_named(void **state) {
    Fixture *f = *state;
    tn_context *cx = f->cx;
    tn_type t = tn_type_parameter(cx, "T");
    tn_builder *b = begin_plain(f);
    tn_local(b, tn_optional(cx, t), NULL);
    assert_error(f->cx, TN_ERROR_TYPE,
                 "tn_local: ?T is needed at run time, but 'plain' is not generic over T");
    b = begin_plain(f);
    tn_place locked = tn_local(b, tn_optional(cx, tn_raw_bytes(cx, 40, 8)), NULL);
    tn_copy(b, locked, locked);
    assert_error(f->cx, TN_ERROR_TYPE, "tn_copy: ?@RawLayout([40]u8, align(8)) cannot be copied");
    b = begin_plain(f);
    tn_call(b, declare_over(f, "make", t, TN_SIGNATURE(cx, t)), NULL, 0);
    assert_error(f->cx, TN_ERROR_TYPE,
                 "tn_call: no argument shows what T is in this call of fn (dyn T) T; give it with "
                 "tn_call_generic");
    b = begin_plain(f);
    tn_call(b, declare_over(f, "both", t, TN_SIGNATURE(cx, f->none, t, t)),
            TN_VALUES(tn_bool_value(b, true), tn_uint_value(b, f->u8, 1)));
    assert_error(f->cx, TN_ERROR_TYPE, "tn_call: argument 1 must be bool, not u8");

    tn_type nest = tn_generic_record(cx, TN_KIND_STRUCT, "Nest", &t, 1, NULL);
    tn_add_field(cx, nest, "deeper",
                 pointer_to(f, tn_instantiate(cx, nest, TN_TYPES(tn_optional(cx, t)))), NULL);
    tn_finish_record(cx, nest);
    tn_metadata_value(begin_plain(f), tn_instantiate(cx, nest, &f->u8, 1));
    assert_error(f->cx, TN_ERROR_LIMIT,
                 "tn_metadata_value: Nest(T) leads to ever larger instances of a generic type");
}

/* ---- Each allocation fails in turn ---- */

static void build_everything(Fixture *f) {
    tn_context *cx = f->cx;
    tn_type t = tn_type_parameter(cx, "T"), node = node_of(f, t), handle = marking_handle(f, 1);
    tn_func drop = declare_over(f, "drop", t, TN_SIGNATURE(cx, f->none, pointer_to(f, node)));
    tn_builder *b = tn_begin(f->m, drop);
    tn_place maybe = tn_local(b, tn_optional(cx, node), NULL);
    tn_set_tag(b, maybe, 1);
    tn_take(b, tn_payload(b, maybe), tn_deref(b, tn_param(b, 0)));
    tn_load_tag(b, maybe);
    tn_destroy(b, maybe);
    tn_return_void(b);
    tn_end(b);

    tn_type held = tn_array(cx, tn_optional(cx, handle), 2);
    b = begin(f, "run",
              TN_SIGNATURE(cx, handle, pointer_to(f, TN_SIGNATURE(cx, handle, handle)), handle));
    tn_place local = tn_local(b, tn_instantiate(cx, node, &held, 1), NULL);
    tn_assign_copy(b, local, local);
    tn_call(b, drop, TN_VALUES(tn_address(b, local)));
    tn_return(b, tn_call(b, define_twice(f), TN_VALUES(tn_param(b, 0), tn_param(b, 1))));
    tn_end(b);
}

static void build_and_check(Ledger *ledger) {
    Fixture f = fixture_in(ledger_context(ledger));
    build_everything(&f);
    bool is_whole = tn_module_check(f.m), has_failed = ledger_has_refused(ledger);
    assert_true(is_whole != has_failed);
    if (has_failed) assert_int_equal(tn_context_error(f.cx)->code, TN_ERROR_MEMORY);
    release(&f);
}

static void every_allocation_may_fail(void **state) {
    (void)state;
    assert_true(refuse_each_request(build_and_check) > 20);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(misused_types_are_named),
        TEST(misused_calls_are_named),
        cmocka_unit_test(every_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
