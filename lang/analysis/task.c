/* Work that is done at first need, and the limits on how much of it there may be. */
#include "lang/analysis/sema.h"

void task_begin(Sema *s, Task *task, uint32_t slot_count) {
    check_stack(&s->syntax, s->at);
    task->outer = s->task;
    task->needed_at = s->at;
    task->interrupted = s->now;
    task->interrupted_budget = s->budget;
    task->scratch = arena_mark(&s->scratch);
    task->frame = (Frame){.slots = SCRATCH_ARRAY(s, Value, slot_count), .space = task->space};
    s->task = task;
    s->now = (State){.frame = &task->frame, .comptime = true, .safety = !s->options.no_safety};
    s->budget = (Budget){.steps = s->budget.steps, .quota = DEFAULT_BRANCH_QUOTA};
}

void task_end(Sema *s, Task *task) {
    arena_rewind(&s->scratch, task->scratch);
    s->task = task->outer;
    s->at = task->needed_at;
    s->now = task->interrupted;
    s->budget = task->interrupted_budget;
}

static _Noreturn void fail_for_steps(Sema *s, Position at) {
    fail_for_good(s, at, "evaluation exceeded the limit of %d steps at compile time", LIMIT_STEPS);
}

void count_branch(Sema *s) {
    if (UNLIKELY(++s->budget.steps > LIMIT_STEPS)) fail_for_steps(s, s->at);
    uint32_t quota = s->budget.quota;
    if (LIKELY(++s->budget.branches <= quota)) return;
    report_error(&s->syntax, s->at, "evaluation exceeded %u backwards branches", quota);
    if (quota < LIMIT_BRANCH_QUOTA)
        report_note(&s->syntax, s->at, "use @setEvalBranchQuota() to raise the limit, up to %d",
                    LIMIT_BRANCH_QUOTA);
    else
        report_note(&s->syntax, s->at, "@setEvalBranchQuota() cannot raise the limit further");
    fail_reported(s);
}

void fail_for_statements(Sema *s, const Node *statement) {
    if (s->now.comptime) fail_for_steps(s, statement->at);
    fail_for_good(s, statement->at,
                  "the program is too large: the limit is %d statements, counting each copy that "
                  "inlining and 'defer' make",
                  LIMIT_STATEMENTS);
}
