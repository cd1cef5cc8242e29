/* Loops. One that is inline, or at compile time, has its body analysed once for each turn. */
#include "lang/analysis/flow.h"
#include "lang/analysis/safety.h"
#include "lang/generic/generic.h"

typedef struct Loop {
    Scope scope;
    Merge exit, next;
    bool is_unrolled;
} Loop;

static void loop_begin(Sema *s, Loop *loop, const Node *node, Type *want) {
    loop->exit = merge_for(s, node, want);
    loop->is_unrolled = s->now.comptime || (node->flags & NODE_IS_INLINE);
    s->now.runtime_depth += !loop->is_unrolled;
    loop->next = merge_for(s, NULL, NULL);
    scope_enter(s, &loop->scope, node, &loop->exit, &loop->next);
}

static Value loop_end(Sema *s, Loop *loop) {
    s->now.runtime_depth -= !loop->is_unrolled;
    s->now.scope = loop->scope.outer;
    return merge_finish(s, &loop->exit, value_never(s));
}

/* Whether control can reach the next turn. */
static bool analyze_turn(Sema *s, Loop *loop, const Node *body) {
    Value end = require_no_value(s, body, analyze_path(s, body, &loop->next));
    return merge_finish(s, &loop->next, end).kind != VALUE_NEVER;
}

static void analyze_else(Sema *s, Loop *loop, const Node *otherwise) {
    merge_add(s, &loop->exit, otherwise ? analyze_path(s, otherwise, &loop->exit) : value_void(s));
}

/* ---- while ---- */

typedef struct WhileRun {
    const While *node;
    Loop *loop;
} WhileRun;

static bool analyze_while_turn(Sema *s, const While *node, Loop *loop, const Test *test) {
    uint32_t outer = open_scope(s);
    bind_payload(s, test, &node->payload);
    bool goes_on =
        analyze_turn(s, loop, node->body) && (!node->step || analyze_turn(s, loop, node->step));
    close_scopes(s, outer);
    return goes_on;
}

static void analyze_while_else(Sema *s, const While *node, Loop *loop, const Test *test) {
    uint32_t outer = open_scope(s);
    bind_error(s, test, &node->error);
    analyze_else(s, loop, node->otherwise);
    close_scopes(s, outer);
}

static Value unroll_while(Sema *s, const void *data) {
    const WhileRun *run = data;
    const While *node = run->node;
    Vigil vigil = {.is_hopeless = node->is_closed};
    for (ArenaMark scratch = arena_mark(&s->scratch);; count_turn(s, &vigil, NULL)) {
        Test test = analyze_test(s, node->condition, &node->payload, &node->error);
        if (!is_constant(test.truth))
            fail_at(s, node->condition->at,
                    "unable to resolve comptime value: the condition of an inline loop must be "
                    "comptime-known");
        if (!test.truth.integer) {
            analyze_while_else(s, node, run->loop, &test);
            return value_never(s);
        }
        if (!analyze_while_turn(s, node, run->loop, &test)) return value_never(s);
        if (s->scratch.next != scratch.next) arena_rewind(&s->scratch, scratch);
    }
}

static Value build_while(Sema *s, const void *data) {
    const WhileRun *run = data;
    const While *node = run->node;
    tn_builder *b = builder(s);
    tn_block head = tn_block_new(b), done = {0};
    tn_jump(b, head);
    tn_position(b, head);
    Test test = analyze_test(s, node->condition, &node->payload, &node->error);
    bool is_known = is_constant(test.truth);
    if (!is_known) {
        tn_block body = tn_block_new(b);
        done = node->otherwise ? tn_block_new(b) : merge_shared_block(s, &run->loop->exit);
        tn_branch(b, test.truth.runtime, body, done);
        tn_position(b, body);
    }
    if ((!is_known || test.truth.integer) && analyze_while_turn(s, node, run->loop, &test))
        tn_jump(b, head);
    if (is_known ? test.truth.integer : !node->otherwise) return value_never(s);
    if (!is_known) tn_position(b, done);
    analyze_while_else(s, node, run->loop, &test);
    return value_never(s);
}

Value analyze_while(Sema *s, const While *node, Type *want) {
    Loop loop;
    loop_begin(s, &loop, &node->node, want);
    catch_divergence(s, loop.is_unrolled ? unroll_while : build_while, &(WhileRun){node, &loop});
    return loop_end(s, &loop);
}

/* ---- for ---- */

/* What one capture comes from: the start of a range, or something with elements. */
typedef struct Input {
    Value source;
    Value length; /* its type is NULL when there is no end */
    bool is_range;
} Input;

static Input analyze_range_input(Sema *s, const Binary *range) {
    Input input = {require_defined(s, analyze_as(s, range->left, s->types.usize)),
                   .is_range = true};
    if (!range->right) return input;
    input.length = require_defined(s, analyze_as(s, range->right, s->types.usize));
    if (input.source.kind != VALUE_INTEGER || input.source.integer != 0)
        input.length = arithmetic(s, OPERATOR_SUB, input.length, input.source);
    return input;
}

static Input analyze_input(Sema *s, const Node *node, const Binding *capture) {
    s->at = node->at;
    if (node->kind == NODE_RANGE) return analyze_range_input(s, AS(const Binary, node));
    Value source = decay_dyn_array(s, analyze_location(s, node, NULL));
    Type *type = source.type;
    /* The loop sees an array as it was at the start, which a constant one always is. */
    if (type->kind != TYPE_ARRAY || !source.access.is_const) source = load(s, source);
    if (type->kind != TYPE_POINTER && capture->by_pointer)
        fail_at(s, capture->at, "pointer capture of non pointer type '%s'", type_text(s, type));
    Input input = {source, length_of(s, source), false};
    if (!input.length.type && !type_is_pointer(type, POINTER_MANY) &&
        !type_is_pointer(type, POINTER_C))
        fail(s, "type '%s' is not indexable and not a range", type_text(s, type));
    return input;
}

static Value common_length(Sema *s, const Input *inputs, uint32_t count) {
    Value length = {0};
    for (uint32_t i = 0; i < count; i++) {
        Value own = inputs[i].length;
        if (!own.type) continue;
        if (length.type && is_constant(length) && is_constant(own)) {
            if (integer_compare(length, own) != 0) fail(s, "non-matching for loop lengths");
        } else if (length.type && s->now.safety) {
            emit_check_of_two(s, compare(s, OPERATOR_EQ, length, own).runtime,
                              "for loop over objects with non-equal lengths", "{} and {}", length,
                              own);
        }
        if (!length.type || is_constant(own)) length = own;
    }
    if (!length.type) fail(s, "unbounded for loop");
    return length;
}

static void bind_inputs(Sema *s, const For *node, const Input *inputs, Value index) {
    for (uint32_t i = 0; i < node->inputs.count; i++) {
        Value source = inputs[i].source;
        if (node->captures[i].name == NAME_DISCARD && !node->captures[i].is_quoted) continue;
        s->at = node->inputs.items[i]->at;
        bool starts_at_zero = source.kind == VALUE_INTEGER && source.integer == 0;
        Value item = !inputs[i].is_range ? element_within(s, source, index)
                     : starts_at_zero    ? index
                                         : arithmetic(s, OPERATOR_ADD, source, index);
        bind_capture(s, &node->captures[i], item);
    }
    s->at = node->node.at;
}

static bool analyze_for_turn(Sema *s, const For *node, Loop *loop, const Input *inputs,
                             Value index) {
    uint32_t outer = open_scope(s);
    bind_inputs(s, node, inputs, index);
    bool goes_on = analyze_turn(s, loop, node->body);
    close_scopes(s, outer);
    return goes_on;
}

static void unroll_for(Sema *s, const For *node, Loop *loop, const Input *inputs, Value length) {
    if (!is_constant(length))
        fail(s, "unable to resolve comptime value: the length of an inline loop must be "
                "comptime-known");
    ArenaMark scratch = arena_mark(&s->scratch);
    uint64_t count = (uint64_t)integer_bits(length);
    Vigil vigil = {.is_hopeless = node->is_closed && count > LIMIT_BRANCH_QUOTA};
    for (Value index = value_integer(s->types.usize, 0); (uint64_t)index.integer < count;
         index.integer++, count_turn(s, &vigil, &index)) {
        if (!analyze_for_turn(s, node, loop, inputs, index)) return;
        if (s->scratch.next != scratch.next) arena_rewind(&s->scratch, scratch);
    }
    analyze_else(s, loop, node->otherwise);
}

static void build_for(Sema *s, const For *node, Loop *loop, const Input *inputs, Value length) {
    tn_builder *b = builder(s);
    tn_type usize = lower_type(s, s->types.usize);
    tn_place counter = tn_local(b, usize, NULL);
    tn_store(b, counter, tn_uint_value(b, usize, 0));
    tn_block head = tn_block_new(b), body = tn_block_new(b);
    tn_block done = node->otherwise ? tn_block_new(b) : merge_shared_block(s, &loop->exit);
    tn_jump(b, head);
    tn_position(b, head);
    tn_value index = tn_load(b, counter);
    tn_branch(b, tn_compare(b, TN_LT, index, emit(s, length)), body, done);
    tn_position(b, body);
    if (analyze_for_turn(s, node, loop, inputs, value_runtime(s->types.usize, index))) {
        tn_store(builder(s), counter,
                 tn_binary(b, TN_ADD, TN_UNCHECKED, index, tn_uint_value(b, usize, 1)));
        tn_jump(b, head);
    }
    if (!node->otherwise) return;
    tn_position(b, done);
    analyze_else(s, loop, node->otherwise);
}

Value analyze_for(Sema *s, const For *node, Type *want) {
    Input *inputs = SCRATCH_ARRAY(s, Input, node->inputs.count);
    for (uint32_t i = 0; i < node->inputs.count; i++)
        inputs[i] = analyze_input(s, node->inputs.items[i], &node->captures[i]);
    s->at = node->node.at;
    Value length = common_length(s, inputs, node->inputs.count);
    Loop loop;
    loop_begin(s, &loop, &node->node, want);
    bool never_turns = length.kind == VALUE_INTEGER && length.integer == 0;
    (loop.is_unrolled || never_turns ? unroll_for : build_for)(s, node, &loop, inputs, length);
    return loop_end(s, &loop);
}
