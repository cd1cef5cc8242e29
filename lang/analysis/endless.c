/* Refuses compile-time loops that are sure to pass the quota, without running them that far. */
#include "lang/analysis/flow.h"

/* A hopeless loop still runs for a while, since an error in its body would say more. One that
 * builds code runs longer: a call that never returns may yet end it. */
enum {
    FEW_TURNS = 1 << 10,
    FEW_TURNS_OF_CODE = 1 << 17,
    FEW_STEPS = 1 << 20,
    LITTLE_MEMORY = 32 << 20,
};

static _Noreturn void fail_endless(Sema *s, const char *reason) {
    report_error(&s->syntax, s->at, "evaluation exceeded %u backwards branches", s->budget.quota);
    report_note(&s->syntax, s->at, "%s, so no quota within the limit of %d would be enough", reason,
                LIMIT_BRANCH_QUOTA);
    fail_reported(s);
}

static bool has_had_its_chance(const Sema *s, const Vigil *vigil) {
    if (!s->now.comptime) return vigil->turns >= FEW_TURNS_OF_CODE;
    return vigil->turns >= FEW_TURNS || s->budget.steps - vigil->steps > FEW_STEPS ||
           s->syntax.heap_size > vigil->heap_size + LITTLE_MEMORY;
}

/* Evaluation is deterministic, so a loop that comes back to a state never leaves it. */
static void look_for_repeat(Sema *s, Vigil *vigil, const Value *key) {
    if (is_power_of_two(vigil->turns)) {
        s->watched_variables = s->variable_count;
        vigil->variable_changes = s->variable_changes;
        if (key) vigil->key = *key;
    } else if (vigil->variable_changes == s->variable_changes &&
               (!key || value_same(s, *key, vigil->key))) {
        fail_endless(s, "this loop has stopped changing anything");
    }
}

void count_turn(Sema *s, Vigil *vigil, const Value *key) {
    count_branch(s);
    if (vigil->turns++ == 0) {
        vigil->steps = s->budget.steps;
        vigil->heap_size = s->syntax.heap_size;
    }
    if (vigil->is_hopeless && has_had_its_chance(s, vigil))
        fail_endless(s, "nothing in this loop can end it in time");
    if (vigil->turns >= FEW_TURNS) look_for_repeat(s, vigil, key);
}

void expect_copies(Sema *s, Value count) {
    if (integer_compare(count, value_integer(NULL, LIMIT_STATEMENTS)) <= 0) return;
    report_error(&s->syntax, s->at, "evaluation exceeded %u backwards branches", s->budget.quota);
    report_note(&s->syntax, s->at, "this would make %s copies of a prong, and the limit is %d",
                integer_text(s, count), LIMIT_STATEMENTS);
    fail_reported(s);
}
