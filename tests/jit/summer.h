/* A function with a loop, for the tests of tiers. */
#pragma once

#include "scenario.h"

/* Defines name(n) as the sum of term(i) for each i below n. */
static inline tn_func define_summer(tn_module *m, const char *name, tn_func term) {
    tn_context *cx = tn_module_context(m);
    tn_type i64 = i64_type(cx);
    tn_func summer = tn_declare(m, name, unary_type(cx));
    tn_builder *b = tn_begin(m, summer);
    tn_value zero = tn_int_value(b, i64, 0);
    tn_place sum = tn_local_from(b, i64, "sum", zero), i = tn_local_from(b, i64, "i", zero);
    tn_block test = tn_block_new(b), turn = tn_block_new(b), done = tn_block_new(b);
    tn_jump(b, test);
    tn_position(b, test);
    tn_branch(b, tn_compare(b, TN_LT, tn_load(b, i), tn_param(b, 0)), turn, done);
    tn_position(b, turn);
    tn_value next = term.symbol.owner ? tn_call(b, term, TN_VALUES(tn_load(b, i))) : tn_load(b, i);
    tn_store(b, sum, tn_add(b, tn_load(b, sum), next));
    tn_store(b, i, tn_add(b, tn_load(b, i), tn_int_value(b, i64, 1)));
    tn_jump(b, test);
    tn_position(b, done);
    end_with(b, tn_load(b, sum));
    return summer;
}

/* With the term i + addend. */
static inline int64_t expected_sum(int64_t n, int64_t addend) {
    return n * (n - 1) / 2 + n * addend;
}
