/* `defer` and `errdefer`, and the exits that run them.
 *
 * An exit builds its own copy of each statement that it passes, which is the best code when there
 * are few. Many exits past many statements would take quadratic space, so once a function has made
 * enough copies, exits that are alike leave their value in a slot and share the code from there. */
#include "lang/analysis/flow.h"

enum { COPIES_BEFORE_SHARING = 64 };

/* Code that runs one deferred statement and those before it, then ends as its exit does. */
typedef struct Cleanup {
    struct Cleanup *earlier; /* from the same statement, for another kind of exit */
    const Deferred *start;
    tn_block block;
    Exit exit; /* its value and error are the slots that hold them */
    bool safety, fast_math;
    uint64_t variable_changes; /* a statement may read a compile-time variable */
} Cleanup;

void defer_statement(Sema *s, const Defer *node) {
    Deferred *earlier = s->now.deferred, *own = SCRATCH_ARRAY(s, Deferred, 1);
    *own = earlier ? *earlier : (Deferred){0};
    own->node = node;
    own->scope = s->now.scope;
    own->earlier = earlier;
    own->cleanups = NULL;
    own->number++;
    if (node->node.kind == NODE_DEFER)
        own->latest_plain = own;
    else
        own->latest_errdefer = own->number;
    if (node->error.name) own->latest_capture = own->number;
    s->now.deferred = own;
}

static uint32_t number_of(const Deferred *deferred) {
    return deferred ? deferred->number : 0;
}

bool passes_errdefer(const Sema *s, const Scope *target) {
    return s->now.deferred && s->now.deferred->latest_errdefer > number_of(target->deferred);
}

/* The first statement to run, from `from` back to `until`; or NULL. */
static Deferred *next_to_run(Deferred *from, const Deferred *until, bool is_failing) {
    if (from && !is_failing) from = from->latest_plain;
    return number_of(from) > number_of(until) ? from : NULL;
}

/* False when control does not come out of it. `error` has no type unless the function fails. */
static bool run_statement(Sema *s, const Deferred *deferred, Value error) {
    const Defer *node = deferred->node;
    Scope *scope = s->now.scope;
    Deferred *latest = s->now.deferred;
    count_statement(s, node->body);
    s->now.frame->deferred_copies++;
    s->now.scope = deferred->scope;
    s->now.deferred = deferred->earlier;
    uint32_t outer = open_scope(s);
    if (node->error.name) bind_capture(s, &node->error, error);
    Value value = require_no_value(s, node->body, analyze_path(s, node->body, &(Merge){0}));
    close_scopes(s, outer);
    s->now.scope = scope;
    s->now.deferred = latest;
    return value.kind != VALUE_NEVER;
}

bool run_defers(Sema *s, const Deferred *until) {
    for (Deferred *next = s->now.deferred; (next = next_to_run(next, until, false));
         next = next->earlier)
        if (!run_statement(s, next, (Value){0})) return false;
    return true;
}

/* ---- Sharing ---- */

static Deferred *next_for(const Exit *exit, Deferred *from) {
    return next_to_run(from, exit->target->deferred, exit->error.type != NULL);
}

/* Whether nothing would be lost if what the exit carries were known only at run time. */
static bool can_share(Sema *s, const Exit *exit) {
    const Merge *merge = exit->merge;
    if (s->now.comptime || s->now.types_only) return false;
    /* A slot would end with the scope that a debugger is shown, before a later exit could use it.
     */
    if (s->now.open_scopes) return false;
    if (exit->error.type && exit->error.kind != VALUE_RUNTIME &&
        exit->error.type != s->types.void_type)
        return false;
    if (is_location(exit->value) || type_is_comptime_only(s, exit->value.type)) return false;
    return !merge || exit->value.type->kind == TYPE_VOID ||
           (merge->count > 0 && exit->value.type == merge->want);
}

static const Cleanup *find_cleanup(const Sema *s, const Deferred *from, const Exit *exit) {
    for (const Cleanup *it = from->cleanups; it && it->variable_changes == s->variable_changes;
         it = it->earlier)
        if (it->exit.target == exit->target && it->exit.merge == exit->merge &&
            it->exit.error.type == exit->error.type && it->exit.value.type == exit->value.type &&
            it->safety == s->now.safety && it->fast_math == s->now.fast_math)
            return it;
    return NULL;
}

/* Gives the slot, which is a new one unless `known` is a slot. Void needs none. */
static Value put_in_slot(Sema *s, Value value, Value known) {
    if (!value.type || value.type->kind == TYPE_VOID) return value;
    Value slot = known.kind == VALUE_PLACE ? known : emit_temporary(s, value.type);
    store(s, slot, value);
    return slot;
}

/* Puts what the exit carries in slots: those of the cleanup that it will join, if there is one. */
static const Cleanup *prepare_to_share(Sema *s, Exit *exit, Deferred *next) {
    const Cleanup *joined = NULL;
    while (next && !(joined = find_cleanup(s, next, exit))) next = next_for(exit, next->earlier);
    exit->value = put_in_slot(s, exit->value, joined ? joined->exit.value : (Value){0});
    exit->error = put_in_slot(s, exit->error, joined ? joined->exit.error : (Value){0});
    return joined;
}

static void begin_cleanup(Sema *s, Deferred *deferred, const Exit *exit) {
    tn_builder *b = builder(s);
    Cleanup *cleanup = NEW(s, Cleanup);
    *cleanup = (Cleanup){.earlier = deferred->cleanups,
                         .start = deferred,
                         .block = tn_block_new(b),
                         .exit = *exit,
                         .safety = s->now.safety,
                         .fast_math = s->now.fast_math,
                         .variable_changes = s->variable_changes};
    deferred->cleanups = cleanup;
    s->watched_variables = s->variable_count;
    tn_jump(b, cleanup->block);
    tn_position(b, cleanup->block);
}

/* ---- Exits ---- */

bool run_exit_defers(Sema *s, Exit *exit) {
    Deferred *next = next_for(exit, s->now.deferred);
    if (!next) return true;
    /* Exits whose errors nothing captures are alike, whatever those are. */
    if (exit->error.type && next->latest_capture <= number_of(exit->target->deferred))
        exit->error = value_void(s);
    bool is_shared = s->now.frame->deferred_copies >= COPIES_BEFORE_SHARING && can_share(s, exit);
    const Cleanup *joined = is_shared ? prepare_to_share(s, exit, next) : NULL;
    for (; next; next = next_for(exit, next->earlier)) {
        if (joined && joined->start == next) {
            tn_jump(builder(s), joined->block);
            return false;
        }
        if (is_shared) begin_cleanup(s, next, exit);
        if (!run_statement(s, next, exit->error)) return false;
    }
    if (is_shared) exit->value = load(s, exit->value);
    return true;
}
