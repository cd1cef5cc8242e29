/* Merges: the value of an expression that several paths can give, and paths that never return. */
#include "lang/analysis/flow.h"

/* Whether the result type is one that each path's value is coerced to. */
static bool has_result_type(const Sema *s, const Merge *merge) {
    return merge->want && merge->want != s->types.discarded && !type_is_pattern(merge->want);
}

Value merge_prepare(Sema *s, const Merge *merge, Value value) {
    if (value.kind == VALUE_NEVER || (merge->keeps_locations && is_location(value))) return value;
    if (merge->want == s->types.discarded && !type_is_error(value.type)) return value_void(s);
    value = load(s, value);
    return has_result_type(s, merge) ? coerce(s, value, merge->want) : value;
}

static void add_edge(Sema *s, Merge *merge, tn_block block, Value value) {
    Edge *edge = s->spare_edges ? s->spare_edges : NEW(s, Edge);
    s->spare_edges = edge->next;
    *edge = (Edge){NULL, block, value, s->at};
    *(merge->last ? &merge->last->next : &merge->first) = edge;
    merge->last = edge;
    merge->count++;
}

tn_block merge_shared_block(Sema *s, Merge *merge) {
    if (!merge->shared.owner) {
        merge->shared = tn_block_new(s->now.builder);
        add_edge(s, merge, merge->shared, value_void(s));
    }
    return merge->shared;
}

void merge_add(Sema *s, Merge *merge, Value value) {
    if (value.kind == VALUE_NEVER) return;
    if (!merge->is_runtime)
        add_edge(s, merge, (tn_block){0}, value);
    else if (value.type->kind == TYPE_VOID &&
             (merge->shared.owner || s->now.runtime_depth > merge->runtime_depth))
        tn_jump(s->now.builder, merge_shared_block(s, merge));
    else
        add_edge(s, merge, tn_current_block(s->now.builder), value);
}

/* Replaces the value of each path, in its own block. */
static void convert_edges(Sema *s, const Merge *merge, Value (*convert)(Sema *s, Value value)) {
    for (Edge *edge = merge->first; edge; edge = edge->next) {
        tn_position(s->now.builder, edge->block);
        edge->value = convert(s, edge->value);
        edge->block = tn_current_block(s->now.builder);
    }
}

static bool are_alike_locations(const Merge *merge) {
    for (const Edge *edge = merge->first; edge; edge = edge->next)
        if (!is_location(edge->value) || edge->value.type != merge->first->value.type) return false;
    return true;
}

static Type *merged_type(Sema *s, const Merge *merge) {
    if (has_result_type(s, merge)) return merge->want;
    Value *values = SCRATCH_ARRAY(s, Value, merge->count), *next = values;
    for (const Edge *edge = merge->first; edge; edge = edge->next) *next++ = edge->value;
    return peer_type(s, values, merge->count);
}

/* To a debugger, what follows where paths meet must not seem to be part of the last of them. */
static void continue_after(Sema *s, tn_block block) {
    tn_position(s->now.builder, block);
    if (s->options.debug_information) tn_set_location(s->now.builder, (tn_location){0});
}

static Value join(Sema *s, const Merge *merge) {
    Position at = s->at;
    Type *type = merged_type(s, merge);
    Value only;
    bool is_known = type->kind != TYPE_STRUCT && type_only_value(s, type, &only);
    if (type->kind == TYPE_UNDEFINED) {
        is_known = true;
        only = value_undefined(type);
    }
    if (!is_known && type_is_comptime_only(s, type))
        fail(s, "value with comptime-only type '%s' depends on runtime control flow",
             type_text(s, type));
    tn_builder *b = builder(s);
    tn_type lowered = lower_type(s, type);
    tn_block after = tn_block_new_with(b, &lowered, !is_known);
    for (const Edge *edge = merge->first; edge; edge = edge->next) {
        tn_position(b, edge->block);
        s->at = edge->at;
        Value value = coerce(s, edge->value, type);
        tn_value argument = is_known ? (tn_value){0} : emit(s, value);
        tn_jump_with(builder(s), after, &argument, !is_known);
    }
    s->at = at;
    continue_after(s, after);
    return is_known ? only : value_runtime(type, tn_block_param(b, after, 0));
}

static Value join_any(Sema *s, Merge *merge) {
    if (!merge->keeps_locations) return join(s, merge);
    bool by_address = are_alike_locations(merge);
    convert_edges(s, merge, by_address ? address_of : load);
    if (by_address) merge->want = NULL;
    return by_address ? dereference(s, join(s, merge)) : join(s, merge);
}

Value merge_finish(Sema *s, Merge *merge, Value last) {
    if (merge->count == 0) return last;
    merge_add(s, merge, last);
    Value result = merge->first->value;
    if (merge->count > 1)
        result = join_any(s, merge);
    else if (merge->is_runtime)
        continue_after(s, merge->first->block);
    merge->last->next = s->spare_edges;
    s->spare_edges = merge->first;
    merge->first = merge->last = NULL;
    merge->count = 0;
    merge->shared = (tn_block){0};
    return result;
}

/* ---- Divergence ---- */

Value catch_divergence(Sema *s, Value (*work)(Sema *s, const void *data), const void *data) {
    jmp_buf diverged;
    const State before = s->now;
    const Position at = s->at;
    if (JUMP_MARK(diverged)) {
        restore_state(s, &before);
        s->now = before;
        s->at = at;
        return value_never(s);
    }
    s->now.diverged = &diverged;
    Value value = work(s, data);
    s->now.diverged = before.diverged;
    return value;
}

void diverge(Sema *s) {
    if (!s->now.diverged) fail(s, "unable to evaluate comptime expression: it never returns");
    JUMP_BACK(*s->now.diverged);
}

typedef struct Path {
    const Node *node;
    const Merge *merge;
} Path;

static Value follow_path(Sema *s, const void *data) {
    const Path *path = data;
    Value value = analyze_any(s, path->node, path->merge->want);
    Position at = s->at;
    s->at = path->node->at;
    value = merge_prepare(s, path->merge, value);
    s->at = at;
    return value;
}

Value analyze_path(Sema *s, const Node *node, const Merge *merge) {
    return catch_divergence(s, follow_path, &(Path){node, merge});
}
