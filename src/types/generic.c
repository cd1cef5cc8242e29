/* Declaring parameters, generic records and signatures, and raw layouts. */
#include "runtime/type_name.h"
#include "types/internal.h"

#include <inttypes.h>

/* ---- Parameters and counts ---- */

static tn_type new_parameter(tn_context *cx, const char *call, tn_kind kind, const char *name) {
    Type *parameter = context_enter(cx, call) ? type_new_named(cx, kind, name) : NULL;
    if (!parameter) return (tn_type){0};
    cx->has_parameters = true;
    if (kind == TN_KIND_PARAMETER) type_settle_dynamic(parameter, 1);
    parameter->has_dynamic_alignment = true;
    return type_handle(cx, parameter);
}

tn_type tn_type_parameter(tn_context *cx, const char *name) {
    return new_parameter(cx, "tn_type_parameter", TN_KIND_PARAMETER, name);
}

tn_type tn_count_parameter(tn_context *cx, const char *name) {
    return new_parameter(cx, "tn_count_parameter", TN_KIND_COUNT, name);
}

tn_type tn_count(tn_context *cx, uint64_t count) {
    if (!context_enter(cx, "tn_count")) return (tn_type){0};
    if (count <= low_bits(cx->usize_type->bits)) return type_handle(cx, type_count(cx, count));
    context_fail(cx, TN_ERROR_LIMIT, "the count %" PRIu64 " does not fit in a usize", count);
    return (tn_type){0};
}

Type *type_count_of(tn_context *cx, Type *sequence) {
    if (sequence->param_count) return sequence->params[0];
    return type_resolve_length(cx, sequence) ? type_count(cx, sequence->length) : NULL;
}

static Type *array_from_handles(tn_context *cx, const char *call, tn_type element, tn_type count) {
    Type *child = type_enter(cx, call, element);
    return child ? type_array_of(cx, child, type_from_handle(cx, count)) : NULL;
}

tn_type tn_array_counted(tn_context *cx, tn_type element, tn_type count) {
    return type_handle(cx, array_from_handles(cx, "tn_array_counted", element, count));
}

tn_type tn_count_of(tn_context *cx, tn_type array) {
    Type *asked = type_enter(cx, "tn_count_of", array);
    if (asked && asked->kind == TN_KIND_ARRAY) return type_handle(cx, type_count_of(cx, asked));
    if (asked) context_fail_types(cx, NULL, asked, "%s is not an array", type_name(cx, asked));
    return (tn_type){0};
}

bool tn_is_dynamic(tn_context *cx, tn_type type) {
    Type *asked = type_enter(cx, "tn_is_dynamic", type);
    return asked && type_has_size(asked) && type_lay_out(cx, asked) && asked->is_dynamic;
}

/* ---- Generic records and signatures ---- */

static bool check_parameters(tn_context *cx, TypeList list) {
    if (list.count == 0 || list.count > TN_MAX_PARAMETERS)
        return context_fail(cx, TN_ERROR_LIMIT, "a generic has 1 to %d parameters, not %u",
                            TN_MAX_PARAMETERS, list.count);
    for (uint32_t i = 0; i < list.count; i++) {
        const Type *item = list.items[i];
        if (!type_is_parameter(item))
            return context_fail_types(cx, NULL, item, "%s is not a parameter", type_name(cx, item));
        if (type_list_find(list, item) != (int32_t)i)
            return context_fail(cx, TN_ERROR_ARGUMENT, "%s is listed twice", item->name);
    }
    return true;
}

static Generic *new_generic(tn_context *cx, const tn_type *parameters, size_t count) {
    if (!type_gather(cx, parameters, count) ||
        !check_parameters(cx, (TypeList){cx->parts.items, (uint32_t)count}))
        return NULL;
    Type **items = arena_copy(&cx->arena, cx->parts.items, count * sizeof *items);
    Generic *generic = items ? ARENA_NEW(&cx->arena, Generic) : NULL;
    if (generic) *generic = (Generic){{items, (uint32_t)count}, .arguments = items};
    return generic;
}

static bool names_a_parameter(const char *name, TypeList parameters) {
    for (uint32_t i = 0; i < parameters.count; i++)
        for (const char *at = name; *at; at++)
            if (renaming_at(name, at, &(Renaming){.parameter = parameters.items[i]->name}, 1))
                return true;
    return false;
}

static bool add_parameters_to_name(tn_context *cx, Type *record) {
    TypeList parameters = record->generic->parameters;
    if (names_a_parameter(record->name, parameters)) return true;
    const char *name = record->name;
    for (uint32_t i = 0; name && i < parameters.count; i++)
        name = context_format(cx, "%s%s%s%s", name, i ? ", " : "(", parameters.items[i]->name,
                              i + 1 == parameters.count ? ")" : "");
    if (name) record->name = name;
    return name;
}

tn_type tn_generic_record(tn_context *cx, tn_kind kind, const char *name, const tn_type *parameters,
                          size_t count, const tn_record_options *options) {
    if (!context_enter(cx, "tn_generic_record")) return (tn_type){0};
    Generic *generic = new_generic(cx, parameters, count);
    Type *record = generic ? record_from_options(cx, kind, name, options) : NULL;
    if (!record) return (tn_type){0};
    record->generic = generic;
    generic->origin = record;
    return type_handle(cx, add_parameters_to_name(cx, record) ? record : NULL);
}

static bool check_plain_signature(tn_context *cx, const Type *type) {
    if (type->kind == TN_KIND_FUNCTION && !type->generic && !(type->flags & TN_SIGNATURE_VARIADIC))
        return true;
    return context_fail_types(cx, NULL, type, "%s cannot be made a generic signature",
                              type_name(cx, type));
}

tn_type tn_generic_signature(tn_context *cx, const tn_type *parameters, size_t count,
                             tn_type signature) {
    Type *plain = type_enter(cx, "tn_generic_signature", signature);
    if (!plain || !check_plain_signature(cx, plain)) return (tn_type){0};
    Generic *generic = new_generic(cx, parameters, count);
    Type *type = generic ? type_new(cx, TN_KIND_FUNCTION) : NULL;
    if (!type) return (tn_type){0};
    type->flags = plain->flags;
    type->child = plain->child;
    type->params = plain->params;
    type->param_count = plain->param_count;
    type->is_provisional = true; /* it is not interned */
    type->generic = generic;
    generic->origin = plain;
    return type_handle(cx, type_check_mentions(cx, plain, type) ? type : NULL);
}

/* ---- Arguments ---- */

bool type_check_argument(tn_context *cx, const Type *parameter, const Type *argument) {
    bool is_count = parameter->kind == TN_KIND_COUNT;
    if (is_count ? argument->kind == TN_KIND_COUNT : type_has_size(argument)) return true;
    return context_fail_types(cx, parameter, argument, "the argument for %s must be %s, not %s",
                              parameter->name, is_count ? "a count" : "a type with a size",
                              type_name(cx, argument));
}

bool type_read_arguments(tn_context *cx, const Type *generic, const tn_type *handles, size_t count,
                         Type *arguments[TN_MAX_PARAMETERS]) {
    if (!generic->generic || type_is_instance(generic))
        return context_fail_types(cx, NULL, generic, "%s is not generic", type_name(cx, generic));
    TypeList parameters = generic->generic->parameters;
    if (count != parameters.count)
        return context_fail(cx, TN_ERROR_ARGUMENT, "%s takes %u generic arguments, not %zu",
                            type_name(cx, generic), parameters.count, count);
    if (!type_check_list(cx, handles, count)) return false;
    for (size_t i = 0; i < count; i++) {
        arguments[i] = type_from_handle(cx, handles[i]);
        if (!arguments[i] || !type_check_argument(cx, parameters.items[i], arguments[i]))
            return false;
    }
    return true;
}

tn_type tn_instantiate(tn_context *cx, tn_type generic, const tn_type *arguments, size_t count) {
    Type *type = type_enter(cx, "tn_instantiate", generic), *given[TN_MAX_PARAMETERS];
    if (!type || !type_read_arguments(cx, type, arguments, count, given)) return (tn_type){0};
    return type_handle(
        cx, type_substitute(cx, type->generic->origin, type->generic->parameters, given));
}

/* ---- Raw layouts ---- */

tn_type tn_raw_bytes(tn_context *cx, uint64_t size, uint32_t alignment) {
    if (!context_enter(cx, "tn_raw_bytes") ||
        !type_check_alignment(cx, alignment, (tn_location){0}))
        return (tn_type){0};
    return type_handle(cx, type_raw(cx, type_array(cx, cx->byte_type, size), 0, alignment));
}

tn_type tn_raw_like(tn_context *cx, tn_type like, bool moves_as_like) {
    Type *contents = type_enter(cx, "tn_raw_like", like);
    return type_handle(cx, type_raw(cx, contents, moves_as_like ? RAW_MOVES_AS_LIKE : 0, 0));
}

tn_type tn_raw_like_array(tn_context *cx, tn_type like, tn_type count, bool moves_as_like) {
    Type *contents = array_from_handles(cx, "tn_raw_like_array", like, count);
    return type_handle(cx, type_raw(cx, contents, moves_as_like ? RAW_MOVES_AS_LIKE : 0, 0));
}
