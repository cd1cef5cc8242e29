/* What a generic function is in machine code, and the hidden arguments that it needs.
 *
 * A function pointer always has its concrete type's convention, wherever it is stored. Generic code
 * cannot know the convention of a `fn (T) T`, so it calls one through a thunk that its own caller
 * gives it: one for each such type that its signature can reach. */
#include "types/internal.h"

/* No program means to nest dependent types this deep, and one that grows gets here quickly. */
enum { DEEPEST_REACH = 400 };

typedef struct Reach {
    tn_context *cx;
    Map seen;
    VECTOR(Type *) thunked;
    const Type *start;
} Reach;

bool signature_is_dynamic(tn_context *cx, Type *signature) {
    if (!type_lay_out(cx, signature->child)) return false;
    bool is_dynamic = signature->child->is_dynamic;
    for (uint32_t i = 0; i < signature->param_count; i++) {
        if (!type_lay_out(cx, signature->params[i])) return false;
        is_dynamic |= signature->params[i]->is_dynamic;
    }
    return is_dynamic;
}

static bool visit(Reach *reach, Type *type, uint32_t depth);

static bool visit_parts(Reach *reach, Type *type, uint32_t depth) {
    tn_context *cx = reach->cx;
    if (type_is_record(type)) {
        if (!type_resolve(cx, type, STAGE_FIELDS)) return false;
        for (uint32_t i = 0; i < type->field_count; i++)
            if (!visit(reach, type->fields[i].type, depth)) return false;
        return true;
    }
    for (uint32_t i = 0; i < type->param_count; i++)
        if (!visit(reach, type->params[i], depth)) return false;
    Type *child = type_child(cx, type);
    return child && visit(reach, child, depth);
}

static bool visit(Reach *reach, Type *type, uint32_t depth) {
    tn_context *cx = reach->cx;
    const TypeList *mentioned = type_parameters(cx, type);
    if (!mentioned) return false;
    if (!mentioned->count || type_is_parameter(type) || map_get(&reach->seen, type->index))
        return true;
    if (depth == DEEPEST_REACH)
        return context_fail_at(cx, reach->start->location, TN_ERROR_LIMIT,
                               "%s leads to ever larger instances of a generic type",
                               type_name(cx, reach->start));
    if (!map_put(&cx->heap, &reach->seen, type->index, true) || !type_descend(cx)) return false;
    bool is_visited = visit_parts(reach, type, depth + 1);
    cx->depth--;
    if (!is_visited) return false;
    if (type->kind != TN_KIND_FUNCTION) return true;
    uint64_t failures = cx->failure_count;
    if (signature_is_dynamic(cx, type)) return vector_push(&cx->heap, &reach->thunked, type);
    return cx->failure_count == failures;
}

/* Visits all that `type` leads to. `thunked` may be NULL. */
static bool explore(tn_context *cx, Type *type, TypeList *thunked) {
    Reach reach = {.cx = cx, .start = type};
    bool is_done = visit_parts(&reach, type, 0);
    if (is_done && thunked && reach.thunked.count) {
        uint32_t count = reach.thunked.count;
        *thunked =
            (TypeList){arena_copy(&cx->arena, reach.thunked.items, count * sizeof(Type *)), count};
        is_done = thunked->items;
    }
    map_free(&cx->heap, &reach.seen);
    vector_free(&cx->heap, &reach.thunked);
    return is_done;
}

bool type_check_finite(tn_context *cx, Type *record) {
    if (!record->generic->is_finite) record->generic->is_finite = explore(cx, record, NULL);
    return record->generic->is_finite;
}

static Type *erase(tn_context *cx, const Type *signature) {
    const Generic *generic = signature->generic;
    Type *result = signature->child,
         *address = type_plain_pointer(cx, cx->void_type, TN_POINTER_CONST);
    size_t most = signature->param_count + 1 + generic->parameters.count + generic->thunked.count;
    if (!vector_resize(&cx->heap, &cx->parts, most)) return NULL;
    Type **first = cx->parts.items, **next = first;
    for (uint32_t i = 0; i < signature->param_count; i++) {
        Type *param = signature->params[i];
        *next++ = param->is_dynamic ? type_plain_pointer(cx, param, TN_POINTER_CONST) : param;
    }
    if (result->is_dynamic) *next++ = type_plain_pointer(cx, result, 0);
    for (uint32_t i = 0; i < generic->parameters.count; i++)
        *next++ = generic->parameters.items[i]->kind == TN_KIND_COUNT ? cx->usize_type : address;
    for (uint32_t i = 0; i < generic->thunked.count; i++) *next++ = address;
    return type_signature(cx, result->is_dynamic ? cx->void_type : result, first,
                          (uint32_t)(next - first), signature->flags);
}

Type *type_erased(tn_context *cx, Type *signature) {
    Generic *generic = signature->generic;
    if (generic->erased) return generic->erased;
    uint64_t failures = cx->failure_count;
    if (!signature_is_dynamic(cx, signature) && cx->failure_count != failures) return NULL;
    return explore(cx, signature, &generic->thunked) ? generic->erased = erase(cx, signature)
                                                     : NULL;
}
