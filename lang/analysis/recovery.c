/* Going on after an error, so that one run finds those of all independent declarations. */
#include "lang/generic/generic.h"

/* Nothing remembers a call that failed, so each of its callers pays for it again. */
enum { MOST_WASTED_STEPS = 3 * DEFAULT_BRANCH_QUOTA };

/* The work, and what its failure would leave in disorder. */
typedef struct Attempt {
    Sema *s;
    void (*work)(Sema *s, void *subject);
    void *subject;
    Position at;
    State now;
    Task *task;
    Budget budget;
    ArenaMark scratch;
    uint32_t call_depth, body_depth;
} Attempt;

static void run_attempt(void *data) {
    const Attempt *begun = data;
    begun->work(begun->s, begun->subject);
    check_library(begun->s);
}

static void recover(Sema *s, const Attempt *begun) {
    s->wasted_steps += s->budget.steps - begun->budget.steps;
    s->at = begun->at;
    s->now = begun->now;
    s->task = begun->task;
    s->budget = begun->budget;
    s->call_depth = begun->call_depth;
    s->body_depth = begun->body_depth;
    arena_rewind(&s->scratch, begun->scratch);
    /* A builder that has failed stays so. */
    s->scratch_builder = NULL;
    if (s->dyn) s->dyn->scratch = NULL;
    tn_clear_error(s->cx);
}

bool attempt(Sema *s, void (*work)(Sema *s, void *subject), void *subject) {
    check_library(s);
    Attempt begun = {s,
                     work,
                     subject,
                     s->at,
                     s->now,
                     s->task,
                     s->budget,
                     arena_mark(&s->scratch),
                     s->call_depth,
                     s->body_depth};
    if (LIKELY(syntax_attempt(&s->syntax, run_attempt, &begun))) return true;
    recover(s, &begun);
    if (s->wasted_steps <= MOST_WASTED_STEPS) return false;
    s->syntax.is_exhausted = true;
    give_up(&s->syntax);
}

bool attempt_quietly(Sema *s, void (*work)(Sema *s, void *subject), void *subject) {
    Syntax *syntax = &s->syntax;
    uint32_t errors = syntax->error_count, reports = syntax->report_count;
    size_t length = syntax->diagnostics.length;
    if (attempt(s, work, subject)) return true;
    syntax->error_count = errors;
    syntax->report_count = reports;
    syntax->diagnostics.length = length;
    return false;
}
