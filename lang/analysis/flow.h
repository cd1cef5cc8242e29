/* Control flow. The same scopes and merges serve at compile time and at run time: a path that ends
 * early is left as an open block, and its merge takes it up again once every path is known. */
#pragma once

#include "lang/analysis/analysis.h"

/* One way into a merge. */
typedef struct Edge {
    struct Edge *next;
    tn_block block;
    Value value;
    Position at;
} Edge;

/* Where paths meet, each with a value. */
typedef struct Merge {
    Type *want;
    Edge *first, *last;
    uint32_t count;
    uint32_t runtime_depth;
    bool is_runtime;      /* its paths have blocks */
    bool keeps_locations; /* the address of the result is wanted */
    tn_block shared;      /* where the run-time paths with no value go */
} Merge;

/* A `defer` or an `errdefer` that control has passed, in a block that it has not yet left. */
typedef struct Deferred {
    const Defer *node;
    struct Scope *scope;
    struct Deferred *earlier;
    struct Cleanup *cleanups; /* the shared code that begins with it */
    uint32_t number;          /* counts from 1, in its frame */
    /* Of this and those before it, so that an exit need not visit what it does not run. */
    struct Deferred *latest_plain;
    uint32_t latest_errdefer, latest_capture; /* their numbers */
} Deferred;

/* Something that a jump may go to. */
typedef struct Scope {
    struct Scope *outer;
    const Node *node;
    Merge *exit; /* for `break`, and for `return` from an inline or compile-time call */
    Merge *next; /* for `continue` */
    const Deferred *deferred; /* the latest from before it */
} Scope;

/* A `break`, a `continue` or a `return`. */
typedef struct Exit {
    const Scope *target;
    Merge *merge; /* NULL for a return from the function that is being built */
    Value value;
    Value error; /* its type is NULL unless the function is failing */
} Exit;

/* ---- merge.c ---- */

static inline Merge merge_for(const Sema *s, const Node *node, Type *want) {
    return (Merge){want, .runtime_depth = s->now.runtime_depth, .is_runtime = !s->now.comptime,
                   .keeps_locations = node && node->detail == NODE_AS_PLACE};
}

/* The value as the merge takes it: loaded, and coerced to any result type. */
Value merge_prepare(Sema *s, const Merge *merge, Value value);
/* Ends the current path at the merge. A VALUE_NEVER adds nothing. */
void merge_add(Sema *s, Merge *merge, Value value);
/* The block that a run-time branch can go to directly, as a path with no value. */
tn_block merge_shared_block(Sema *s, Merge *merge);
/* Goes on after the merge, with `last` as the value of the current path. */
Value merge_finish(Sema *s, Merge *merge, Value last);
/* As analyze_any, but it gives VALUE_NEVER also when an operand within never returns. The result is
 * prepared for `merge`. */
Value analyze_path(Sema *s, const Node *node, const Merge *merge);
/* Unwinds to the innermost path, which then gives VALUE_NEVER. */
_Noreturn void diverge(Sema *s);
/* Runs any work in the same way. */
Value catch_divergence(Sema *s, Value (*work)(Sema *s, const void *data), const void *data);

static inline void scope_enter(Sema *s, Scope *scope, const Node *node, Merge *exit, Merge *next) {
    *scope = (Scope){s->now.scope, node, exit, next, s->now.deferred};
    s->now.scope = scope;
}

/* A debugger shows what is bound from here on only until close_scopes is given the result. */
static inline uint32_t open_scope(Sema *s) {
    if (LIKELY(!s->options.debug_information) || s->now.comptime) return s->now.open_scopes;
    tn_scope_begin(builder(s));
    return s->now.open_scopes++;
}

static inline void close_scopes(Sema *s, uint32_t outer) {
    for (; UNLIKELY(s->now.open_scopes > outer); s->now.open_scopes--) tn_scope_end(s->now.builder);
}

/* ---- block.c ---- */

Value analyze_block(Sema *s, const Block *block, Type *want);
/* Fails unless the value is void or never comes. */
Value require_no_value(Sema *s, const Node *node, Value value);
/* Undoes what builtins and blocks have changed since the state was `earlier`. */
void restore_state(Sema *s, const State *earlier);

/* ---- defer.c ---- */

void defer_statement(Sema *s, const Defer *node);
bool passes_errdefer(const Sema *s, const Scope *target);
/* Runs what was deferred since `until`, at the end of a block. False if that never returns. */
bool run_defers(Sema *s, const Deferred *until);
/* Runs what the exit passes. False if that ends the path; otherwise the caller goes on to the
 * target with `exit->value`, which may have been replaced. */
bool run_exit_defers(Sema *s, Exit *exit);

/* ---- jump.c ---- */

Value analyze_jump(Sema *s, const Jump *jump);
Value analyze_return(Sema *s, const Unary *node);
Value analyze_try(Sema *s, const Unary *node, Type *want);
Value analyze_unreachable(Sema *s);
/* Analyses the current frame's function body. `exit` is NULL unless the call is inline or at
 * compile time. */
void analyze_body(Sema *s, const Node *body, Merge *exit);

/* ---- branch.c ---- */

/* The condition of an `if` or a `while`, and what its captures come from. */
typedef struct Test {
    Value truth, subject;
} Test;

Test analyze_test(Sema *s, const Node *condition, const Binding *payload, const Binding *error);
void bind_payload(Sema *s, const Test *test, const Binding *payload);
void bind_error(Sema *s, const Test *test, const Binding *error);
/* Gives the capture the value, or its address. */
void bind_capture(Sema *s, const Binding *capture, Value value);
Value analyze_if(Sema *s, const If *node, Type *want);
Value analyze_fallback(Sema *s, const Fallback *node, Type *want);
Value analyze_logical(Sema *s, const Binary *node);

/* ---- endless.c ---- */

/* Looks for proof that a loop which is laid out turn by turn will pass every quota. */
typedef struct Vigil {
    bool is_hopeless; /* its form shows that only a fault can end it in time */
    uint32_t turns;
    /* As they were at the latest turn whose number is a power of two. */
    uint64_t variable_changes;
    Value key;
    /* As they were at the first turn. */
    uint32_t steps;
    size_t heap_size;
} Vigil;

/* Counts a turn against the quota. `key` is all that the next depends on besides variables. */
void count_turn(Sema *s, Vigil *vigil, const Value *key);
/* Fails now if so many copies of a statement cannot be built under any quota. */
void expect_copies(Sema *s, Value count);

/* ---- loop.c and switch.c ---- */

Value analyze_while(Sema *s, const While *node, Type *want);
Value analyze_for(Sema *s, const For *node, Type *want);
/* The prongs' values go to a merge that the caller finishes. */
void switch_into(Sema *s, const Switch *node, Merge *exit);
Value analyze_switch(Sema *s, const Switch *node, Type *want);
