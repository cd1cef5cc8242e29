/* The ways to leave early: break, continue, return, try and unreachable. */
#include "lang/analysis/flow.h"

/* NULL within a @TypeOf that the jump would leave. */
static const Scope *find_scope(const Sema *s, const Node *node) {
    const Scope *scope = s->now.scope;
    while (scope && scope->node != node) scope = scope->outer;
    return scope;
}

static Value abandon_path(Sema *s) {
    tn_unreachable(builder(s));
    return value_never(s);
}

Value analyze_jump(Sema *s, const Jump *jump) {
    const Scope *target = find_scope(s, jump->target);
    if (!target) return abandon_path(s);
    Merge *merge = jump->node.kind == NODE_BREAK ? target->exit : target->next;
    /* The turns of an inline loop are laid out now, so which comes next must be known now. */
    if (merge == target->next && (target->node->flags & NODE_IS_INLINE) &&
        s->now.runtime_depth > merge->runtime_depth)
        fail(s, "comptime control flow inside runtime block");
    Value value = jump->operand ? analyze_location(s, jump->operand, merge->want) : value_void(s);
    if (jump->operand) s->at = jump->operand->at;
    Exit exit = {target, merge, merge_prepare(s, merge, value), {0}};
    if (!run_exit_defers(s, &exit)) return value_never(s);
    if (s->options.debug_information && !s->now.comptime)
        located_builder(s); /* a line to stop at */
    merge_add(s, merge, exit.value);
    return value_never(s);
}

/* ---- Returning ---- */

/* `error` has no type unless the function is failing. */
static void leave_function(Sema *s, const Scope *body, Value result, Value error) {
    Exit exit = {body, body->exit, result, error};
    if (s->now.deferred && !run_exit_defers(s, &exit)) return;
    if (exit.merge)
        merge_add(s, exit.merge, exit.value);
    else if (exit.value.type->kind == TYPE_VOID)
        tn_return_void(builder(s));
    else if (constant_is_sparse(s, exit.value))
        tn_return(builder(s), emit_sparse(s, exit.value, true));
    else
        tn_return(builder(s), emit(s, exit.value));
}

/* Whether the errdefers run depends on what the error union `given` holds. */
static void leave_either_way(Sema *s, const Scope *body, Value result, Value given) {
    Value succeeded = error_union_is_payload(s, given);
    if (is_constant(succeeded)) {
        leave_function(s, body, result,
                       succeeded.integer ? (Value){0} : error_union_error(s, given));
        return;
    }
    tn_builder *b = builder(s);
    tn_block on_error = tn_block_new(b), on_success = tn_block_new(b);
    tn_branch(b, succeeded.runtime, on_success, on_error);
    s->now.runtime_depth++;
    tn_position(b, on_error);
    leave_function(s, body, result, error_union_error(s, given));
    tn_position(b, on_success);
    leave_function(s, body, result, (Value){0});
    s->now.runtime_depth--;
}

static Value return_value(Sema *s, Value given) {
    const Frame *frame = s->now.frame;
    const Scope *body = frame->body ? find_scope(s, frame->body->node) : NULL;
    if (!body) return abandon_path(s);
    if (frame->result->kind == TYPE_NORETURN) fail(s, "function declared 'noreturn' returns");
    if (s->now.comptime && !frame->caller)
        fail(s, "function called at runtime cannot return value at comptime");
    Value result = coerce(s, given, frame->result);
    if (given.type->kind == TYPE_ERROR_UNION && passes_errdefer(s, body))
        leave_either_way(s, body, result, given);
    else
        leave_function(s, body, result, given.type->kind == TYPE_ERROR_SET ? given : (Value){0});
    return value_never(s);
}

Value analyze_return(Sema *s, const Unary *node) {
    if (!node->operand) return return_value(s, value_void(s));
    Value value = analyze(s, node->operand, s->now.frame->result);
    s->at = node->operand->at;
    return return_value(s, value);
}

static Value run_body(Sema *s, const void *data) {
    const Block *block = data;
    if (analyze_block(s, block, NULL).kind == VALUE_NEVER) return value_never(s);
    Type *result = s->now.frame->result;
    const FunctionNode *function = s->now.frame->function->node;
    if (result_payload(result)->kind != TYPE_VOID) {
        report_error(&s->syntax, node_start(function->result),
                     result->kind == TYPE_NORETURN
                         ? "function declared '%s' implicitly returns"
                         : "function with non-void return type '%s' implicitly returns",
                     type_text(s, result));
        report_note(&s->syntax, block->end, "control flow reaches end of body here");
        fail_reported(s);
    }
    s->at = block->end;
    return return_value(s, value_void(s));
}

void analyze_body(Sema *s, const Node *body, Merge *exit) {
    Scope scope;
    scope_enter(s, &scope, body, exit, NULL);
    s->now.frame->body = &scope;
    catch_divergence(s, run_body, body);
    s->now.frame->body = NULL;
    s->now.scope = scope.outer;
}

/* ---- try and unreachable ---- */

/* A test's runner shows the `try`s that its error came through. */
static void pass_error_on(Sema *s, Value error_union) {
    Value error = error_union_error(s, error_union);
    if (s->options.kind == PROGRAM_TESTS && !s->now.comptime &&
        !source_at(&s->syntax, s->at)->is_library)
        emit_report(s, "test_runner.zig", "traceError", error);
    return_value(s, error);
}

Value analyze_try(Sema *s, const Unary *node, Type *want) {
    Value subject =
        analyze_location(s, node->operand, is_literal_call(node->operand) ? want : NULL);
    if (subject.type->kind != TYPE_ERROR_UNION) {
        s->at = node->operand->at;
        fail_expected(s, "error union type", subject.type);
    }
    Value succeeded = error_union_is_payload(s, subject);
    if (is_constant(succeeded) && !succeeded.integer) {
        pass_error_on(s, subject);
        return value_never(s);
    }
    if (!is_constant(succeeded)) {
        tn_builder *b = builder(s);
        tn_block on_error = tn_block_new(b), on_success = tn_block_new(b);
        tn_branch_hinted(b, succeeded.runtime, on_success, on_error, TN_HINT_LIKELY);
        tn_position(b, on_error);
        s->now.runtime_depth++;
        pass_error_on(s, subject);
        s->now.runtime_depth--;
        tn_position(b, on_success);
    }
    return subject.type->child->kind == TYPE_NORETURN ? abandon_path(s)
                                                      : error_union_payload(s, subject);
}

Value analyze_unreachable(Sema *s) {
    if (s->now.comptime) fail(s, "reached unreachable code");
    return emit_fault(s, "reached unreachable code");
}
