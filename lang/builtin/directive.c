/* Builtins that speak to the compiler: files, diagnostics and modes. */
#include "host/path.h"
#include "lang/builtin/invocation.h"

static const char *path_argument(Sema *s, const Node *node) {
    Name path = evaluate_text(s, node);
    if (strlen(text_of(s, path)) != name_length(&s->syntax, path))
        fail_at(s, node->at, "a path cannot contain null bytes");
    return text_of(s, path);
}

Value builtin_import(Sema *s, const Invocation *call) {
    if (call->arguments[0]->kind != NODE_STRING)
        fail_at(s, call->arguments[0]->at, "@import operand must be a string literal");
    return value_type(s, import_file(s, path_argument(s, call->arguments[0])));
}

Value builtin_embed_file(Sema *s, const Invocation *call) {
    return value_string(s, embed_file(s, path_argument(s, call->arguments[0])));
}

/* ---- Diagnostics ---- */

Value builtin_compile_error(Sema *s, const Invocation *call) {
    fail(s, "%s", text_of(s, evaluate_text(s, call->arguments[0])));
}

Value builtin_compile_log(Sema *s, const Invocation *call) {
    const char *line = "";
    for (uint32_t i = 0; i < call->count; i++) {
        Value value = analyze(s, call->arguments[i], NULL);
        line = syntax_format(&s->syntax, "%s%s@as(%s, %s)", line, i ? ", " : "",
                             type_text(s, value.type), value_name(s, value));
    }
    report_error(&s->syntax, s->at, "found compile log statement: %s", line);
    return value_void(s);
}

Value builtin_source_location(Sema *s, const Invocation *call) {
    const Function *function = s->now.frame->function;
    if (!function) fail(s, "'@src' outside function scope");
    Coordinates where = source_coordinates(&s->syntax, call->at);
    const char *name = function->node->binding.name ? text_of(s, function->node->binding.name) : "";
    if (function->node->node.kind == NODE_TEST) name = syntax_format(&s->syntax, "test.%s", name);
    Value fields[] = {
        name_slice(s, name_of(s, where.source->is_library ? "std" : "root")),
        name_slice(s, name_of(s, path_name(where.source->path))),
        name_slice(s, name_of(s, name)),
        value_integer(s->types.comptime_int, where.line),
        value_integer(s->types.comptime_int, where.column),
    };
    return constant_of(s, builtin_type(s, "SourceLocation"), fields);
}

/* ---- Modes ---- */

Value builtin_set_quota(Sema *s, const Invocation *call) {
    uint64_t quota = evaluate_unsigned(s, call->arguments[0], make_int_type(s, false, 32));
    s->budget.quota = (uint32_t)max_u64(s->budget.quota, min_u64(quota, LIMIT_BRANCH_QUOTA));
    return value_void(s);
}

Value builtin_set_safety(Sema *s, const Invocation *call) {
    s->now.safety = require_known(s, evaluate(s, call->arguments[0], s->types.bool_type)).integer;
    return value_void(s);
}

Value builtin_set_float_mode(Sema *s, const Invocation *call) {
    s->now.fast_math = evaluate_choice(s, call->arguments[0], "FloatMode") != 0;
    if (!s->now.comptime) tn_set_fast_math(builder(s), s->now.fast_math);
    return value_void(s);
}

/* The branch that leads here has read the hint already. */
Value builtin_branch_hint(Sema *s, const Invocation *call) {
    enum { HINT_COLD = 3 };
    bool is_cold = evaluate_choice(s, call->arguments[0], "BranchHint") == HINT_COLD;
    Function *function = s->now.function;
    if (!is_cold || s->now.comptime || s->now.types_only || !function) return value_void(s);
    NodeList statements = AS(const Block, function->node->body)->statements;
    if (statements.count && statements.items[0]->at == call->at)
        tn_add_attributes(s->module, function_handle(s, function), TN_FUNC_COLD);
    return value_void(s);
}

Value builtin_in_comptime(Sema *s, const Invocation *call) {
    (void)call;
    return value_bool(s, s->now.comptime);
}

Value builtin_test_functions(Sema *s, const Invocation *call) {
    (void)call;
    return test_functions(s);
}

/* Tenon adds neither instrumentation nor calls of its own that these could turn off. */
Value builtin_disable(Sema *s, const Invocation *call) {
    (void)call;
    return value_void(s);
}
