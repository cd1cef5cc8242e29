/* One JIT, and the modules of many contexts. */
#include "scenario.h"

#include <stdio.h>
#include <string.h>

typedef struct Shape {
    const char *record, *second_name;
    uint32_t second_bits;
    tn_layout layout;
} Shape;

static const Shape usual = {"Node", "weight", 64, TN_LAYOUT_C};

/* fn (*Node) i64, where a Node points to the next. */
static tn_type weigher_type(tn_context *cx, Shape shape) {
    tn_type node = tn_record(cx, TN_KIND_STRUCT, shape.record,
                             TN_OPTIONS(tn_record_options, .layout = shape.layout));
    tn_add_field(cx, node, "next", tn_optional(cx, tn_pointer(cx, node, 0)), NULL);
    tn_add_field(cx, node, shape.second_name, tn_int(cx, shape.second_bits), NULL);
    tn_finish_record(cx, node);
    return TN_SIGNATURE(cx, i64_type(cx), tn_pointer(cx, node, 0));
}

static void define_weigher(tn_module *m) {
    tn_builder *b = tn_begin(m, tn_declare(m, "weigh", weigher_type(tn_module_context(m), usual)));
    end_with(b, tn_load(b, tn_field(b, tn_deref(b, tn_param(b, 0)), "weight")));
}

/* Adds a caller of weigh. */
static tn_code *add_caller(Scene *s, tn_context *cx, tn_type signature) {
    tn_module *m = tn_module_new(cx, "caller");
    tn_builder *b = tn_begin(m, tn_declare(m, "call", signature));
    end_with(b, tn_call(b, tn_declare(m, "weigh", signature), TN_VALUES(tn_param(b, 0))));
    tn_code *code = tn_jit_add(s->jit, m);
    tn_module_release(m);
    return code;
}

static void types_agree_by_their_structure(Scene *s) {
    define_weigher(s->m);
    tn_code_keep(add(s));
    Ledger ledger = {0};
    tn_context *cx = ledger_context(&ledger);
    tn_type signature = weigher_type(cx, (Shape){"Link", "weight", 64, TN_LAYOUT_C});
    tn_code *code = add_caller(s, cx, signature);
    assert_no_error(cx);
    int64_t (*call)(void *) = (int64_t (*)(void *))tn_code_function(code, "call", signature);
    assert_ptr_equal(tn_jit_function(s->jit, "call", weigher_type(s->cx, usual)), call);
    tn_context_release(cx);
    assert_int_equal(call((int64_t[]){0, 42}), 42);
    tn_code_release(code);
    assert_int_equal(ledger.live_blocks, 0);
}

static void a_difference_is_named(Scene *s) {
    static const struct {
        Shape shape;
        const char *difference;
    } cases[] = {
        {{"Node", "mass", 64, TN_LAYOUT_C}, "Node has 'mass' in place of 'weight'"},
        {{"Node", "weight", 63, TN_LAYOUT_C}, "in the field 'weight' of Node, i63 stands for i64"},
        {{"Node", "weight", 128, TN_LAYOUT_C}, "'weight' of Node lies elsewhere"},
        {{"Other", "weight", 64, TN_LAYOUT_AUTO}, "Other stands for Node"},
    };
    define_weigher(s->m);
    tn_code_keep(add(s));
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        tn_context *cx = tn_context_new(NULL);
        tn_type signature = weigher_type(cx, cases[i].shape);
        char message[200];
        assert_null(add_caller(s, cx, signature));
        snprintf(message, sizeof message,
                 "tn_jit_add: 'weigh' is imported as fn (*%s) i64, but has another type: %s",
                 cases[i].shape.record, cases[i].difference);
        assert_error(cx, TN_ERROR_TYPE, message);
        assert_null(tn_jit_function_in(s->jit, cx, "weigh", signature));
        assert_non_null(strstr(tn_context_error(cx)->text, cases[i].difference));
        tn_context_release(cx);
    }
}

static tn_type taker_of(tn_context *cx, tn_type pointee) {
    return TN_SIGNATURE(cx, i64_type(cx), tn_pointer(cx, pointee, 0));
}

static bool refuse_fields(tn_context *cx, void *data, tn_type record) {
    (void)cx, (void)data, (void)record;
    fail_msg("a callback of the exporter's ran");
    return false;
}

static void a_type_without_fields_is_known_by_its_name(Scene *s) {
    tn_type lazy = tn_record(s->cx, TN_KIND_STRUCT, "Node",
                             TN_OPTIONS(tn_record_options, .lazy_fields = refuse_fields));
    tn_jit_define_function(s->jit, "take", taker_of(s->cx, lazy), (tn_function_pointer)note);
    tn_context *cx = tn_context_new(NULL);
    assert_non_null(tn_jit_function_in(s->jit, cx, "take", weigher_type(cx, usual)));
    assert_non_null(tn_jit_function_in(s->jit, cx, "take", taker_of(cx, tn_opaque(cx, "Node"))));
    assert_null(tn_jit_function_in(s->jit, cx, "take", taker_of(cx, tn_opaque(cx, "File"))));
    tn_context_release(cx);
}

static tn_code *add_version(Scene *s, int64_t addend) {
    start_module(s);
    tn_add_attributes(s->m, define_adder(s->m, "step", NULL, addend), TN_FUNC_REPLACEABLE);
    tn_add_destructor(s->m, define_noter(s, addend), TN_DEFAULT_PRIORITY);
    return add(s);
}

static void a_pin_keeps_what_is_released_or_replaced_after_it(Scene *s) {
    start_noting(s);
    tn_code *first = add_version(s, 1), *second = add_version(s, 2);
    tn_code_release(second); /* it still has the body */
    tn_pin *early = tn_jit_pin(s->jit);
    tn_code *third = add_version(s, 3);
    tn_code_release(first);
    tn_pin *late = tn_jit_pin(s->jit);
    assert_int_equal(noted, 0);
    tn_pin_release(early);
    assert_int_equal(noted, 21);
    Unary step = find_unary(s->cx, third, "step");
    tn_code_release(third);
    assert_int_equal(step(1), 4);
    tn_pin_release(late);
    assert_int_equal(noted, 213);
}

static void queries_with_new_types_leave_nothing(Scene *s) {
    if (s->options->backend == TN_BACKEND_LLVM || s->options->optimization) return;
    define_weigher(s->m);
    tn_code_keep(add(s));
    long settled = 0;
    for (int round = 0; round < 300; round++) {
        tn_context *cx = ledger_context(s->ledger);
        tn_code_release(add_caller(s, cx, weigher_type(cx, usual)));
        assert_no_error(cx);
        tn_context_release(cx);
        if (round == 10) settled = s->ledger->live_blocks;
    }
    assert_in_range(s->ledger->live_blocks, 1, settled + 4); /* which a second region takes */
}

static void add_across_contexts(Ledger *ledger) {
    tn_context *own = ledger_context(ledger), *cx = ledger_context(ledger);
    Scene s = {own, tn_jit_new(own, NULL), .m = tn_module_new(own, "weigher")};
    define_weigher(s.m);
    tn_code_keep(tn_jit_add(s.jit, s.m));
    tn_code *code = add_caller(&s, cx, weigher_type(cx, usual));
    assert_true(code || (ledger_has_refused(ledger) && (!s.jit || tn_context_error(cx))));
    tn_code_release(code);
    tn_module_release(s.m);
    tn_jit_release(s.jit);
    tn_context_release(cx);
    tn_context_release(own);
}

static void any_allocation_may_fail(void **state) {
    (void)state;
    assert_true(refuse_each_request(add_across_contexts) > 20);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCENARIO(types_agree_by_their_structure),
        SCENARIO(a_difference_is_named),
        SCENARIO(a_type_without_fields_is_known_by_its_name),
        SCENARIO(a_pin_keeps_what_is_released_or_replaced_after_it),
        SCENARIO(queries_with_new_types_leave_nothing),
        cmocka_unit_test(any_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
