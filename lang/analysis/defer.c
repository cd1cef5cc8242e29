/* `defer` and `errdefer`, and the exits that run them.
 *
 * An exit builds its own copy of each statement that it passes, which is the best code when there
 * are few. Many exits past many statements would take quadratic space, so once a function has made
 * enough copies, exits that are alike share the code, and hand it what they carry. */
#include "lang/analysis/flow.h"
#include "lang/generic/generic.h"

enum { COPIES_BEFORE_SHARING = 64, LARGEST_CARRIED_VALUE = 64 };

/* Code that runs one deferred statement and those before it, then ends as its exit does. */
typedef struct Cleanup {
    struct Cleanup *earlier; /* from the same statement, for another kind of exit */
    tn_block block;
    Exit exit; /* its value and error, unless void, are the block's parameters */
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

static bool is_carried(Value value) {
    return value.type && value.type->kind != TYPE_VOID;
}

/* Whether nothing would be lost if what the exit carries were known only at run time. */
static bool can_share(Sema *s, const Exit *exit) {
    const Merge *merge = exit->merge;
    Type *type = exit->value.type;
    if (s->now.comptime || s->now.types_only) return false;
    if (is_carried(exit->error) && is_constant(exit->error)) return false;
    if (!merge || !is_carried(exit->value)) return true;
    /* Each block that it passes has a copy. */
    return merge->count > 0 && type == merge->want && !is_location(exit->value) &&
           !type_is_comptime_only(s, type) && !type_is_dynamic(s, type) &&
           type_size(s, type) <= LARGEST_CARRIED_VALUE;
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

static void jump_to_cleanup(Sema *s, const Cleanup *cleanup, const Exit *exit) {
    tn_value arguments[2];
    size_t count = 0;
    if (is_carried(exit->value)) arguments[count++] = emit(s, exit->value);
    if (is_carried(exit->error)) arguments[count++] = emit(s, exit->error);
    tn_jump_with(builder(s), cleanup->block, arguments, count);
}

/* Goes on in a block that later exits can join. */
static void begin_cleanup(Sema *s, Deferred *deferred, Exit *exit) {
    tn_builder *b = builder(s);
    Value *carried[2];
    tn_type types[2];
    uint32_t count = 0;
    if (is_carried(exit->value)) carried[count++] = &exit->value;
    if (is_carried(exit->error)) carried[count++] = &exit->error;
    for (uint32_t i = 0; i < count; i++) types[i] = lower_type(s, carried[i]->type);
    Cleanup *cleanup = NEW(s, Cleanup);
    *cleanup = (Cleanup){.earlier = deferred->cleanups,
                         .block = tn_block_new_with(b, types, count),
                         .exit = *exit,
                         .safety = s->now.safety,
                         .fast_math = s->now.fast_math,
                         .variable_changes = s->variable_changes};
    deferred->cleanups = cleanup;
    s->watched_variables = s->variable_count;
    jump_to_cleanup(s, cleanup, exit);
    tn_position(b, cleanup->block);
    for (uint32_t i = 0; i < count; i++)
        *carried[i] = value_runtime(carried[i]->type, tn_block_param(b, cleanup->block, i));
}

static bool run_shared(Sema *s, Exit *exit, Deferred *next) {
    for (; next; next = next_for(exit, next->earlier)) {
        const Cleanup *cleanup = find_cleanup(s, next, exit);
        if (cleanup) {
            jump_to_cleanup(s, cleanup, exit);
            return false;
        }
        begin_cleanup(s, next, exit);
        if (!run_statement(s, next, exit->error)) return false;
    }
    return true;
}

/* The function's result may be large, so it waits in its own place and is not carried. */
static bool run_shared_return(Sema *s, Exit *exit, Deferred *next) {
    Value result = value_place(exit->value.type, tn_result_place(builder(s)), (Access){0});
    store(s, result, exit->value);
    exit->value = value_void(s);
    if (!run_shared(s, exit, next)) return false;
    exit->value = load(s, result);
    return true;
}

/* ---- Exits ---- */

bool run_exit_defers(Sema *s, Exit *exit) {
    Deferred *next = next_for(exit, s->now.deferred);
    if (!next) return true;
    /* Exits whose errors nothing captures are alike, whatever those are. */
    if (exit->error.type && next->latest_capture <= number_of(exit->target->deferred))
        exit->error = value_void(s);
    if (s->now.frame->deferred_copies >= COPIES_BEFORE_SHARING && can_share(s, exit))
        return (!exit->merge && is_carried(exit->value) ? run_shared_return : run_shared)(s, exit,
                                                                                          next);
    for (; next; next = next_for(exit, next->earlier))
        if (!run_statement(s, next, exit->error)) return false;
    return true;
}
