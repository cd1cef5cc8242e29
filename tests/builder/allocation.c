/* Each allocation of a front end's work fails in turn. The result is an error, and nothing leaks.
 */
#include "fixture.h"

#include <stdlib.h>

typedef struct Budget {
    long until_failure, live;
    bool fails_once;
} Budget;

static void *allocate(void *data, void *block, size_t size) {
    Budget *budget = data;
    if (size == 0) {
        budget->live--;
        free(block);
        return NULL;
    }
    long left = budget->until_failure--;
    if (budget->fails_once ? left == 0 : left <= 0) return NULL;
    budget->live += !block;
    return realloc(block, size);
}

static void build_round(tn_context *cx, tn_builder *b, tn_func self, tn_place record, int round) {
    tn_type wide = tn_int(cx, 100), lanes = tn_vector(cx, tn_uint(cx, 8), 4);
    tn_set_location(b, (tn_location){tn_source_file(cx, "rounds.src"), round + 1, 1});
    tn_scope_begin(b);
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
static bool try_failing(long allocation, bool fails_once) {
    Budget budget = {.until_failure = allocation, .fails_once = fails_once};
    tn_context *cx = tn_context_new(
        TN_OPTIONS(tn_context_options, .allocator = allocate, .allocator_data = &budget));
    bool is_built = build(cx), has_failed = budget.until_failure < 0;
    const tn_error *error = tn_context_error(cx);
    assert_int_equal(is_built, !has_failed);
    assert_int_equal(error ? error->code : TN_OK, has_failed ? TN_ERROR_MEMORY : TN_OK);
    tn_context_release(cx);
    assert_int_equal(budget.live, 0);
    return has_failed;
}

static void each_allocation_may_fail(void **state) {
    (void)state;
    long allocation = 0;
    while (try_failing(allocation, true) && try_failing(allocation, false)) allocation++;
    assert_true(allocation > 50);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(each_allocation_may_fail)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
