/* Two-way choices: if, orelse, catch, and, or. A condition that is known now picks its side, and
 * the other is never analysed. */
#include "lang/analysis/flow.h"
#include "lang/analysis/safety.h"
#include "lang/builtin/builtin.h"

static Value expect_wrapper(Sema *s, const Node *node, Value subject, bool is_error_union) {
    Type *type = subject.type;
    Position at = s->at;
    s->at = node->at;
    if (is_error_union && type->kind != TYPE_ERROR_UNION)
        fail_expected(s, "error union type", type);
    if (!is_error_union && type->kind != TYPE_OPTIONAL && type->kind != TYPE_NULL &&
        !type_is_pointer(type, POINTER_C))
        fail_expected(s, "optional type", type);
    Value truth =
        is_error_union ? error_union_is_payload(s, subject) : optional_has_value(s, subject);
    s->at = at;
    return truth;
}

Test analyze_test(Sema *s, const Node *condition, const Binding *payload, const Binding *error) {
    if (!payload->name && !error->name) {
        Value truth = analyze_as(s, condition, s->types.bool_type);
        if (truth.kind == VALUE_UNDEFINED) s->at = condition->at;
        return (Test){require_defined(s, truth), truth};
    }
    Value subject = analyze_location(s, condition, NULL);
    subject = payload->by_pointer ? locate(s, subject) : load(s, subject);
    Test test = {expect_wrapper(s, condition, subject, error->name != NO_NAME), subject};
    if (!payload->name && subject.type->child->kind != TYPE_VOID &&
        subject.type->child->kind != TYPE_NORETURN)
        fail_at(s, condition->at,
                "error union payload is ignored: to ignore it, capture it with '|_|'");
    return test;
}

void bind_capture(Sema *s, const Binding *capture, Value value) {
    bind_shown_local(s, capture, capture->by_pointer ? address_of(s, value) : load(s, value));
}

static Value payload_of(Sema *s, Value wrapper) {
    return wrapper.type->kind == TYPE_ERROR_UNION ? error_union_payload(s, wrapper)
                                                  : optional_payload(s, wrapper);
}

void bind_payload(Sema *s, const Test *test, const Binding *payload) {
    if (payload->name) bind_capture(s, payload, payload_of(s, test->subject));
}

void bind_error(Sema *s, const Test *test, const Binding *error) {
    if (error->name) bind_capture(s, error, error_union_error(s, test->subject));
}

/* The prongs of a switch on the error just captured are peers of the payload's path. */
static Value analyze_handler(Sema *s, const Node *body, const Binding *error, Merge *merge) {
    const Switch *node = AS(const Switch, body);
    if (!error->name || body->kind != NODE_SWITCH || node->label ||
        node->operand->kind != NODE_LOCAL || AS(const Word, node->operand)->index != error->slot)
        return analyze_path(s, body, merge);
    Position at = s->at;
    switch_into(s, node, merge);
    s->at = at;
    return value_never(s);
}

static Value analyze_error_path(Sema *s, const Test *test, const Binding *error, const Node *body,
                                Merge *merge) {
    uint32_t outer = open_scope(s);
    bind_error(s, test, error);
    Value value = analyze_handler(s, body, error, merge);
    close_scopes(s, outer);
    return value;
}

/* ---- if ---- */

/* What a `@branchHint` at the start of the body says of reaching it. */
static tn_hint hint_of(Sema *s, const Node *body) {
    if (!body || body->kind != NODE_BLOCK || AS(const Block, body)->statements.count == 0)
        return TN_HINT_NONE;
    const BuiltinCall *first = AS(const BuiltinCall, AS(const Block, body)->statements.items[0]);
    if (!is_builtin(&first->node, NAME_BRANCH_HINT) || first->arguments.count != 1)
        return TN_HINT_NONE;
    Type *type = library_value(s, "builtin.zig", "BranchHint").as_type;
    int32_t index = enum_index(s, evaluate(s, first->arguments.items[0], type));
    const char *hint = text_of(s, type->record->fields[index].name);
    if (strcmp(hint, "likely") == 0) return TN_HINT_LIKELY;
    return strcmp(hint, "unlikely") == 0 || strcmp(hint, "cold") == 0 ? TN_HINT_UNLIKELY
                                                                      : TN_HINT_NONE;
}

static tn_hint condition_hint(Sema *s, const If *node) {
    tn_hint then = hint_of(s, node->then), otherwise = hint_of(s, node->otherwise);
    if (then != TN_HINT_NONE || otherwise == TN_HINT_NONE) return then;
    return otherwise == TN_HINT_LIKELY ? TN_HINT_UNLIKELY : TN_HINT_LIKELY;
}

static Value branch_at_runtime(Sema *s, const If *node, const Test *test, Type *want) {
    tn_builder *b = builder(s);
    Merge merge = merge_for(s, &node->node, want);
    tn_block then = tn_block_new(b);
    tn_block otherwise = node->otherwise ? tn_block_new(b) : merge_shared_block(s, &merge);
    tn_branch_hinted(b, test->truth.runtime, then, otherwise, condition_hint(s, node));
    s->now.runtime_depth++;
    tn_position(b, then);
    uint32_t outer = open_scope(s);
    bind_payload(s, test, &node->payload);
    merge_add(s, &merge, analyze_path(s, node->then, &merge));
    close_scopes(s, outer);
    if (node->otherwise) {
        tn_position(b, otherwise);
        merge_add(s, &merge, analyze_error_path(s, test, &node->error, node->otherwise, &merge));
    }
    s->now.runtime_depth--;
    return merge_finish(s, &merge, value_never(s));
}

Value analyze_if(Sema *s, const If *node, Type *want) {
    Test test = analyze_test(s, node->condition, &node->payload, &node->error);
    if (!is_constant(test.truth)) return branch_at_runtime(s, node, &test, want);
    uint32_t outer = open_scope(s);
    if (test.truth.integer)
        bind_payload(s, &test, &node->payload);
    else
        bind_error(s, &test, &node->error);
    const Node *chosen = test.truth.integer ? node->then : node->otherwise;
    Value value = chosen ? analyze_any(s, chosen, want) : value_void(s);
    close_scopes(s, outer);
    return value;
}

/* ---- orelse and catch ---- */

static Value analyze_alternative(Sema *s, const Fallback *node, const Test *test, Merge *merge) {
    bool asserts_success = node->node.kind == NODE_CATCH && node->right->kind == NODE_UNREACHABLE;
    if (asserts_success && (s->now.safety || s->now.comptime)) {
        Value name = error_name(s, error_union_error(s, test->subject));
        s->at = node->right->at;
        if (s->now.comptime)
            fail(s, "caught unexpected error '%s'", text_of(s, value_text(s, name)));
        return emit_panic_with_text(s, "attempt to unwrap error", name);
    }
    return analyze_error_path(s, test, &node->error, node->right, merge);
}

/* The left side of `orelse` has the optional of the result type, as in `@ptrCast(p) orelse`. */
static Type *fallback_operand_type(Sema *s, const Fallback *node, Type *want) {
    const Node *left = node->left;
    if (is_literal_call(left) || !want) return want;
    return node->node.kind == NODE_ORELSE && left->kind == NODE_BUILTIN &&
                   want->kind == TYPE_POINTER
               ? make_optional_type(s, want)
               : NULL;
}

Value analyze_fallback(Sema *s, const Fallback *node, Type *want) {
    Merge merge = merge_for(s, &node->node, want);
    Test test = {.subject = analyze_location(s, node->left, fallback_operand_type(s, node, want))};
    if (!merge.keeps_locations) test.subject = load(s, test.subject);
    test.truth = expect_wrapper(s, node->left, test.subject, node->node.kind == NODE_CATCH);
    if (is_constant(test.truth))
        return test.truth.integer
                   ? payload_of(s, test.subject)
                   : merge_finish(s, &merge, analyze_alternative(s, node, &test, &merge));
    tn_builder *b = builder(s);
    tn_block absent = tn_block_new(b), present = tn_block_new(b);
    tn_branch(b, test.truth.runtime, present, absent);
    tn_position(b, absent);
    s->now.runtime_depth++;
    merge_add(s, &merge, analyze_alternative(s, node, &test, &merge));
    s->now.runtime_depth--;
    tn_position(b, present);
    s->at = node->node.at;
    return merge_finish(s, &merge, merge_prepare(s, &merge, payload_of(s, test.subject)));
}

/* ---- and, or ---- */

Value analyze_logical(Sema *s, const Binary *node) {
    Type *bool_type = s->types.bool_type;
    bool deciding = node->node.kind == NODE_OR;
    Value left = require_defined(s, analyze_as(s, node->left, bool_type));
    if (is_constant(left))
        return left.integer == deciding ? left : analyze_as(s, node->right, bool_type);
    tn_builder *b = builder(s);
    Merge merge = merge_for(s, NULL, bool_type);
    tn_block undecided = tn_block_new(b), decided = tn_block_new(b);
    tn_branch(b, left.runtime, deciding ? decided : undecided, deciding ? undecided : decided);
    tn_position(b, undecided);
    s->now.runtime_depth++;
    Value right = analyze_path(s, node->right, &merge);
    s->now.runtime_depth--;
    merge_add(s, &merge, right);
    tn_position(b, decided);
    Value result = merge_finish(s, &merge, value_bool(s, deciding));
    return right.kind == VALUE_INTEGER && right.integer == deciding ? right : result;
}
