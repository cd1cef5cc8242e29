/* Finds a builtin by its name, and runs it. */
#include "lang/builtin/invocation.h"

typedef struct Builtin {
    const char *name;
    Value (*analyze)(Sema *s, const Invocation *call);
    uint16_t fewest, most;
    int variant;
} Builtin;

static const Builtin builtins[] = {
#define X(name, fewest, most, function, variant) {#name, builtin_##function, fewest, most, variant},
    BUILTINS(X)
#undef X
};

static const Builtin *find_builtin(Sema *s, const BuiltinCall *call) {
    const Builtin *found = (const Builtin *)map_get(&s->builtins, call->name);
    if (LIKELY(found)) return found;
    for (found = builtins; found < builtins + COUNT_OF(builtins); found++) {
        if (strcmp(found->name, text_of(s, call->name)) != 0) continue;
        map_set(&s->syntax.heap, &s->builtins, call->name, (uintptr_t)found);
        return found;
    }
    fail_at(s, call->node.at, "invalid builtin function: '@%s'", text_of(s, call->name));
}

static Invocation prepare(Sema *s, const Builtin *builtin, const BuiltinCall *call, Type *want) {
    uint32_t count = call->arguments.count;
    if (UNLIKELY(count < builtin->fewest || count > builtin->most))
        fail_at(s, call->node.at, "expected %s%u argument%s, found %u",
                builtin->most == MANY ? "at least " : "", builtin->fewest,
                builtin->fewest == 1 ? "" : "s", count);
    return (Invocation){builtin->name, call->arguments.items, count, builtin->variant,
                        want,          call->node.at};
}

Invocation invocation_of(Sema *s, const BuiltinCall *call, Type *want) {
    return prepare(s, find_builtin(s, call), call, want);
}

void check_builtin_call(Sema *s, const BuiltinCall *call) {
    invocation_of(s, call, NULL);
}

int pointer_cast_of(Sema *s, const Node *node) {
    if (node->kind != NODE_BUILTIN) return 0;
    const Builtin *builtin = find_builtin(s, AS(const BuiltinCall, node));
    return builtin->analyze == builtin_pointer_cast ? builtin->variant : 0;
}

Value analyze_builtin(Sema *s, const BuiltinCall *call, Type *want) {
    const Builtin *builtin = find_builtin(s, call);
    Invocation invocation = prepare(s, builtin, call, want);
    return builtin->analyze(s, &invocation);
}

Value builtin_unsupported(Sema *s, const Invocation *call) {
    fail_unsupported(s, syntax_format(&s->syntax, "@%s", call->name));
}
