/* Each allocation of a front end's work fails in turn: that is an error, and nothing leaks. */
#include "tests/support/context.h"
#include "tests/support/ledger.h"

static void build_round(tn_context *cx, tn_builder *b, tn_func self, tn_place record, int round) {
    tn_type wide = tn_int(cx, 100), lanes = tn_vector(cx, tn_uint(cx, 8), 4);
    tn_set_location(b, (tn_location){tn_source_file(cx, "rounds.src"), round + 1, 1});
    tn_scope_begin_inlined(b, "expanded", (tn_location){0});
    tn_place local = tn_local(b, wide, "local");
    tn_value before = tn_load(b, record), number = tn_int_value(b, wide, round);
    tn_store(b, local, tn_div(b, tn_add(b, tn_member(b, before, "count"), number), tn_param(b, 1)));
    tn_value vector = tn_splat(b, lanes, tn_cast(b, TN_CHECKED, tn_uint(cx, 8), tn_load(b, local)));
    tn_reduce(b, TN_MAX,
              tn_mul(b, vector, tn_shuffle(b, vector, vector, (uint32_t[]){7, 0, 2, 1}, 4)));
    tn_memory_fill(b, local, number, tn_uint_value(b, tn_usize(cx), 1));
    tn_value result = tn_call(b, self, TN_VALUES(before, number));

    tn_block chosen = tn_block_new(b),
             join = tn_block_new_with(b, TN_TYPES(tn_value_type(b, result)));
    tn_switch(b, tn_param(b, 1), &(tn_case){.first = number, .target = chosen}, 1, chosen);
    tn_position(b, chosen);
    tn_jump_with(b, join, TN_VALUES(result));
    tn_position(b, join);
    tn_store(b, record, tn_block_param(b, join, 0));
    tn_scope_end(b);
}

static bool build(tn_context *cx) {
    tn_module *m = tn_module_new(cx, "rounds");
    tn_type wide = tn_int(cx, 100), text = tn_slice(cx, tn_uint(cx, 8), TN_POINTER_CONST);
    tn_type record = tn_struct(cx, "Record", TN_LAYOUT_AUTO,
                               TN_FIELDS({"count", wide}, {"name", tn_optional(cx, text)}));
    tn_global start = tn_declare_global(m, "start", record, 0);
    tn_define_global(m, start, tn_const_zero(m, record));
    tn_func self = tn_declare(m, "self", TN_SIGNATURE(cx, record, record, wide));
    tn_export(m, self.symbol, "again");
    tn_builder *b = tn_begin(m, self);
    for (int round = 0; round < 40; round++)
        build_round(cx, b, self, tn_global_place(b, start), round);
    tn_return(b, tn_param(b, 0));
    bool is_built = tn_end(b) && tn_module_check(m);
    tn_module_release(m);
    return is_built;
}

/* Whether the allocation that was to fail was ever made. */
static bool try_failing(long request, bool keeps_failing) {
    Ledger ledger = {.failing_request = request, .keeps_failing = keeps_failing};
    tn_context *cx = ledger_context(&ledger);
    bool is_built = build(cx), has_failed = ledger_has_refused(&ledger);
    const tn_error *error = tn_context_error(cx);
    assert_int_equal(is_built, !has_failed);
    assert_int_equal(error ? error->code : TN_OK, has_failed ? TN_ERROR_MEMORY : TN_OK);
    tn_context_release(cx);
    assert_int_equal(ledger.live_blocks, 0);
    return has_failed;
}

static void each_allocation_may_fail(void **state) {
    (void)state;
    long request = 1;
    while (try_failing(request, false) && try_failing(request, true)) request++;
    assert_true(request > 50);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(each_allocation_may_fail)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
