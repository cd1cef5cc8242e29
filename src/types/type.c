/* What the making of every kind of type has in common. */
#include "types/internal.h"

#include <inttypes.h>
#include <string.h>

Type *type_new(tn_context *cx, tn_kind kind) {
    Type *type = table_append(&cx->heap, &cx->types, sizeof *type);
    if (!type) return NULL;
    type->index = cx->types.count - 1;
    type->kind = kind;
    return type;
}

void type_settle(Type *type, LayoutShape shape, Machine machine) {
    type->size = shape.size;
    type->alignment = shape.alignment;
    type->niche = shape.niche;
    type->machine = shape.size ? machine : MACHINE_NONE;
    type->form = !shape.size ? FORM_EMPTY : machine ? FORM_SCALAR : FORM_MEMORY;
    TYPE_PUBLISH(type->stage, STAGE_LAID_OUT);
}

void type_settle_dynamic(Type *type, uint32_t least_alignment) {
    type_settle(type, (LayoutShape){.alignment = least_alignment}, MACHINE_NONE);
    type->form = FORM_MEMORY;
    type->is_dynamic = true;
}

Type *type_new_named(tn_context *cx, tn_kind kind, const char *name) {
    const char *kept = name ? arena_string(&cx->arena, name, strlen(name)) : "(unnamed)";
    Type *type = kept ? type_new(cx, kind) : NULL;
    if (type) type->name = kept;
    return type;
}

Callbacks *callbacks_keep(tn_context *cx, Callbacks callbacks) {
    return arena_copy(&cx->arena, &callbacks, sizeof callbacks);
}

bool type_fail_unsized(tn_context *cx, const Type *type) {
    if (type->kind == TN_KIND_COUNT)
        return context_fail_types(cx, NULL, type, "%s is a count, not a type", type_name(cx, type));
    return context_fail_types(cx, NULL, type, "%s has no size, so it must be behind a pointer",
                              type_name(cx, type));
}

bool type_check_alignment(tn_context *cx, uint64_t alignment, tn_location location) {
    if (is_power_of_two(alignment) && alignment <= TYPE_MAX_ALIGNMENT) return true;
    return context_fail_at(cx, location, TN_ERROR_ARGUMENT,
                           "the alignment %" PRIu64 " is not a power of two of at most %d",
                           alignment, TYPE_MAX_ALIGNMENT);
}

bool type_check_static(tn_context *cx, const Type *type) {
    return !type->is_dynamic ||
           context_fail_types(cx, NULL, type, "the layout of %s is known only at run time",
                              type_name(cx, type));
}

bool type_check_layout(tn_context *cx, tn_layout layout) {
    return (unsigned)layout <= TN_LAYOUT_PACKED ||
           context_fail(cx, TN_ERROR_ARGUMENT, "%d is no tn_layout", (int)layout);
}

bool type_check_list(tn_context *cx, const void *items, size_t count) {
    if (count > TYPE_MAX_FIELDS)
        return context_fail(cx, TN_ERROR_LIMIT, "a type has at most %d parts, not %zu",
                            TYPE_MAX_FIELDS, count);
    return items || count == 0 || context_fail(cx, TN_ERROR_ARGUMENT, "the list is null");
}

bool type_gather(tn_context *cx, const tn_type *handles, size_t count) {
    if (!type_check_list(cx, handles, count) || !vector_resize(&cx->heap, &cx->parts, count))
        return false;
    for (size_t i = 0; i < count; i++)
        if (!(cx->parts.items[i] = type_from_handle(cx, handles[i]))) return false;
    return true;
}
