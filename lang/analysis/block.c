/* Blocks, their statements, and the statements that they defer. */
#include "lang/analysis/flow.h"
#include "lang/analysis/forms.h"

void restore_state(Sema *s, const State *earlier) {
    if (s->now.builder == earlier->builder && s->now.builder) {
        close_scopes(s, earlier->open_scopes);
        if (s->now.fast_math != earlier->fast_math)
            tn_set_fast_math(s->now.builder, earlier->fast_math);
    }
    s->now.scope = earlier->scope;
    s->now.deferred = earlier->deferred;
    s->now.safety = earlier->safety;
    s->now.fast_math = earlier->fast_math;
}

Value require_no_value(Sema *s, const Node *node, Value value) {
    TypeKind kind = value.type->kind;
    if (LIKELY(kind == TYPE_VOID || kind == TYPE_NORETURN)) return value;
    if (kind == TYPE_ERROR_UNION || kind == TYPE_ERROR_SET) {
        report_error(&s->syntax, node->at, "error %s is ignored",
                     kind == TYPE_ERROR_SET ? "set" : "union");
        report_note(&s->syntax, node->at, "consider using 'try', 'catch', or 'if'");
    } else {
        report_error(&s->syntax, node->at, "value of type '%s' ignored", type_text(s, value.type));
        report_note(&s->syntax, node->at, "to discard the value, assign it to '_'");
    }
    fail_reported(s);
}

/* False when control does not come out of it. */
static bool analyze_statement(Sema *s, const Node *statement) {
    count_statement(s, statement);
    Value value = require_no_value(s, statement, analyze_any(s, statement, NULL));
    if (UNLIKELY(s->now.builder && tn_builder_failed(s->now.builder))) {
        s->at = statement->at;
        check_library(s);
    }
    return value.kind != VALUE_NEVER;
}

/* False when control does not reach the end. `exit` is NULL unless the block has a label. */
static bool analyze_statements(Sema *s, NodeList statements, const Merge *exit) {
    for (uint32_t i = 0; i < statements.count; i++) {
        const Node *statement = statements.items[i];
        if (statement->kind == NODE_DEFER || statement->kind == NODE_ERRDEFER)
            defer_statement(s, AS(const Defer, statement));
        else if (!analyze_statement(s, statement))
            return false;
        /* What follows a run-time `break` depends on its condition. */
        if (exit && exit->count > 0) s->now.runtime_depth = exit->runtime_depth + 1;
    }
    return true;
}

/* A function's body is in the function's own scope, where a debugger lists variables in order. */
static bool is_outermost(const Sema *s, const Block *block) {
    const Frame *frame = s->now.frame;
    return !frame->caller && frame->function && frame->function->node->body == &block->node;
}

static Value analyze_contents(Sema *s, const void *data) {
    const Block *block = data;
    State before = s->now;
    ArenaMark scratch = arena_mark(&s->scratch);
    if (s->options.debug_information && !is_outermost(s, block)) open_scope(s);
    bool ends =
        analyze_statements(s, block->statements, block->label ? s->now.scope->exit : NULL) &&
        (s->now.deferred == before.deferred || run_defers(s, before.deferred));
    restore_state(s, &before);
    if (s->scratch.next != scratch.next) arena_rewind(&s->scratch, scratch);
    return ends ? value_void(s) : value_never(s);
}

Value analyze_block(Sema *s, const Block *block, Type *want) {
    if (!block->label) return analyze_contents(s, block);
    Merge exit = merge_for(s, &block->node, want);
    Scope scope;
    scope_enter(s, &scope, &block->node, &exit, NULL);
    Value end = catch_divergence(s, analyze_contents, block);
    s->now.scope = scope.outer;
    s->now.runtime_depth = exit.runtime_depth;
    return merge_finish(s, &exit, end);
}
