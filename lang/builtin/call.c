/* Calls, frames, ways of not returning, and the arguments of a variadic function. */
#include "lang/analysis/safety.h"
#include "lang/builtin/invocation.h"

/* A list that is written out never becomes a tuple, which would be a copy of each item in the
 * caller's frame: a tail call could not pass that on. */
static Value *analyze_arguments(Sema *s, const Node *node, uint32_t *count) {
    if (is_untyped_list(node)) {
        NodeList items = AS(const Literal, node)->items;
        Value *arguments = SCRATCH_ARRAY(s, Value, *count = items.count);
        for (uint32_t i = 0; i < items.count; i++) arguments[i] = analyze(s, items.items[i], NULL);
        return arguments;
    }
    Value tuple = analyze(s, node, NULL);
    if (!type_is_tuple(tuple.type))
        fail_at(s, node->at, "expected a tuple, found '%s'", type_text(s, tuple.type));
    Value *arguments = SCRATCH_ARRAY(s, Value, *count = tuple.type->record->field_count);
    for (uint32_t i = 0; i < *count; i++) arguments[i] = load(s, field_of(s, tuple, i));
    return arguments;
}

Value builtin_call(Sema *s, const Invocation *call) {
    /* In the order of std.builtin.CallModifier. */
    static const CallMode modes[] = {CALL_AUTO, CALL_AUTO,   CALL_NEVER_INLINE, CALL_AUTO,
                                     CALL_TAIL, CALL_INLINE, CALL_COMPTIME};
    CallMode mode = modes[evaluate_choice(s, call->arguments[0], "CallModifier")];
    Value callee = analyze(s, call->arguments[1], NULL);
    uint32_t count;
    const Value *arguments = analyze_arguments(s, call->arguments[2], &count);
    return call_with_values(s, callee, arguments, count, mode);
}

Value builtin_stack_address(Sema *s, const Invocation *call) {
    bool is_return_address = call->variant;
    if (s->now.comptime && is_return_address) return value_integer(s->types.usize, 0);
    return value_runtime(s->types.usize,
                         (is_return_address ? tn_return_address : tn_frame_address)(builder(s)));
}

Value builtin_panic(Sema *s, const Invocation *call) {
    Value message = analyze_as(s, call->arguments[0], s->types.string);
    if (s->now.comptime)
        fail(s, "encountered @panic at comptime: %s", text_of(s, value_text(s, message)));
    return emit_panic_with_text(s, NULL, message);
}

Value builtin_trap(Sema *s, const Invocation *call) {
    (void)call;
    if (s->now.comptime) fail(s, "encountered @trap at comptime");
    tn_trap(builder(s));
    return value_never(s);
}

Value builtin_breakpoint(Sema *s, const Invocation *call) {
    (void)call;
    return call_with_values(s, library_value(s, "breakpoint.zig", "breakpoint"), NULL, 0,
                            CALL_AUTO);
}

/* To the language it is an extern struct of words; to the library it is C's own type. */
static Type *va_list_type(Sema *s) {
    const Value *known = generated_find(s, NULL, GENERATED_VA_LIST);
    if (known) return known->as_type;
    tn_type lowered = tn_c(s->cx, TN_C_VA_LIST);
    Field words = {
        .name = name_of(s, "words"),
        .type = make_array_type(s, s->types.usize,
                                tn_size_of(s->cx, lowered) / type_size(s, s->types.usize), NULL)};
    Record record = {
        .name = "builtin.VaList", .fields = &words, .field_count = 1, .layout = LAYOUT_EXTERN};
    Type *type = make_reified_type(s, TYPE_STRUCT, &record);
    type->lowered = lowered;
    return generated_keep(s, NULL, GENERATED_VA_LIST, value_type(s, type)).as_type;
}

Value builtin_va_list_type(Sema *s, const Invocation *call) {
    (void)call;
    return value_type(s, va_list_type(s));
}

static Value list_argument(Sema *s, const Invocation *call) {
    return dereference(
        s, analyze_as(s, call->arguments[0],
                      make_pointer_type(s, POINTER_ONE, va_list_type(s), (Access){0}, NULL)));
}

Value builtin_va_start(Sema *s, const Invocation *call) {
    (void)call;
    if (!s->now.function || !s->now.function->type->signature->is_variadic)
        fail(s, "'@cVaStart' in a non-variadic function");
    Value list = emit_temporary(s, va_list_type(s));
    tn_va_start(builder(s), list.place);
    return load(s, list);
}

Value builtin_va_arg(Sema *s, const Invocation *call) {
    tn_place list = emit_place(s, list_argument(s, call));
    Type *type = evaluate_type(s, call->arguments[1]);
    if (!type_is_extern(s, type))
        fail(s, "cannot get '%s' from variadic argument", type_text(s, type));
    return value_runtime(type, tn_va_arg(builder(s), list, lower_type(s, type)));
}

Value builtin_va_copy(Sema *s, const Invocation *call) {
    return load(s, list_argument(s, call));
}

/* No target has anything to undo. */
Value builtin_va_end(Sema *s, const Invocation *call) {
    list_argument(s, call);
    return value_void(s);
}
