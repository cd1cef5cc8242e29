/* A host's value as a constant. Each scalar is read from the host and written anew for the target.
 * What a pointer reaches is declared at once and defined later, so a long list needs no stack and a
 * cycle ends. */
#include "metadata/host.h"

#include "runtime/value.h"
#include "types/kind.h"

typedef struct Converter {
    OuterCall outer;
    tn_module *m;
    tn_context *cx;
    const Map *bindings;
    HostCopies *copies;
    const tn_field_descriptor *field; /* the innermost being converted, for messages */
} Converter;

static tn_const convert(Converter *c, const tn_descriptor *from, Type *to, const uint8_t *value);

static tn_type handle(const Converter *c, const Type *type) {
    return (tn_type){c->cx->serial, type->index};
}

static tn_const refuse(Converter *c, const Type *type, const char *reason) {
    tn_context *cx = outer_call_resume(&c->outer, true);
    if (c->field && c->field->name)
        context_fail(cx, TN_ERROR_ARGUMENT, "the %s in field '%s' %s", type_name(cx, type),
                     c->field->name, reason);
    else
        context_fail(cx, TN_ERROR_ARGUMENT, "the %s %s", type_name(cx, type), reason);
    return (tn_const){0};
}

/* ---- Scalars ---- */

static tn_const convert_integer(Converter *c, const tn_descriptor *from, Type *to,
                                const uint8_t *value) {
    tn_wide number = tn_rt_integer(from, value);
    uint128 kept = extend_bits(from_wide(number), to->bits, to->is_signed);
    if (kept != from_wide(number))
        return refuse(c, to, "is too narrow on the target for the value");
    return tn_const_wide(c->m, handle(c, to), number);
}

/* The two wide formats share their sign and exponent; the 80-bit one spells out its leading bit. */
static uint128 widen_extended(uint128 bits) {
    return (bits >> 64 & 0xffff) << 112 | (bits & low_bits(63)) << 49;
}

static tn_const convert_float(Converter *c, const tn_descriptor *from, Type *to,
                              const uint8_t *value) {
    uint128 bits = from_wide(tn_rt_integer(from, value));
    if (from->bits == to->bits) return tn_const_float_bits(c->m, handle(c, to), to_wide(bits));
    if (from->bits == 80 && to->bits == 128)
        return tn_const_float_bits(c->m, handle(c, to), to_wide(widen_extended(bits)));
    return tn_const_float(c->m, handle(c, to), (double)tn_rt_float(from, value));
}

/* ---- Aggregates ---- */

static bool is_plain_scalar(const tn_descriptor *from, const Type *to) {
    return !from->conversion && kind_is_in(from->kind, NUMBER_KINDS) && from->kind == to->kind &&
           from->size == to->size && from->size <= 8;
}

/* The fields of a struct, or with no `fields` the elements of an array. */
static tn_const convert_parts(Converter *c, const tn_field_descriptor *fields,
                              const tn_descriptor *element, Type *to, Span span) {
    tn_const *parts = heap_allocate_zeroed(&c->cx->heap, span.count + 1, sizeof *parts);
    if (!parts) return (tn_const){0};
    const tn_field_descriptor *outer = c->field;
    for (size_t i = 0; i < span.count; i++) {
        c->field = fields ? &fields[i] : outer;
        parts[i] =
            fields ? convert(c, fields[i].type, to->fields[i].type, span.items + fields[i].offset)
                   : convert(c, element, to->child, span.items + i * element->size);
        if (!parts[i].owner) break;
    }
    c->field = outer;
    tn_const whole = tn_const_aggregate(c->m, handle(c, to), parts, span.count);
    heap_free(&c->cx->heap, parts);
    return whole;
}

static tn_const convert_array(Converter *c, const tn_descriptor *element, Type *to, Span span) {
    if (!type_lay_out(c->cx, to)) return (tn_const){0};
    if (span.count && is_plain_scalar(element, to->child))
        return tn_const_scalars(c->m, handle(c, to), span.items, span.count);
    return convert_parts(c, NULL, element, to, span);
}

static tn_const convert_optional(Converter *c, const tn_descriptor *from, Type *to,
                                 const uint8_t *value) {
    if (tn_rt_variant(from, value) != 1) return tn_const_null(c->m, handle(c, to));
    tn_const payload = convert(c, from->child, to->child, value + from->fields.ptr[1].offset);
    return tn_const_some(c->m, handle(c, to), payload);
}

/* ---- Pointers ---- */

typedef struct CopyKey {
    const HostCopies *copies;
    HostCopy copy;
} CopyKey;

static bool is_same_copy(const void *opaque, uint32_t id) {
    const CopyKey *key = opaque;
    const HostCopy *copy = &key->copies->list.items[id - 1];
    return copy->address == key->copy.address && copy->count == key->copy.count &&
           copy->pointer->child == key->copy.pointer->child;
}

/* A global is writable as soon as one pointer to it is. */
static tn_global find_copy(Converter *c, HostCopy copy) {
    HostCopies *copies = c->copies;
    uint32_t hash = (uint32_t)hash_mix(hash_mix(copy.count, (uintptr_t)copy.address), 0);
    uint32_t id = index_find(&copies->index, hash, is_same_copy, &(CopyKey){copies, copy});
    bool is_const = copy.pointer->flags & TN_POINTER_CONST;
    if (id) {
        tn_global known = copies->list.items[id - 1].global;
        if (!is_const) module_symbol(c->m, known.symbol.index)->is_const = false;
        return known;
    }
    tn_type held = handle(c, copy.pointer->child);
    if (copy.count != HOST_ONE_VALUE) held = tn_array(c->cx, held, copy.count);
    copy.global = tn_declare_global(c->m, NULL, held, is_const ? TN_GLOBAL_CONST : 0);
    bool is_kept = copy.global.symbol.owner && vector_push(&c->cx->heap, &copies->list, copy) &&
                   index_add(&c->cx->heap, &copies->index, hash, copies->list.count);
    return is_kept ? copy.global : (tn_global){0};
}

/* A bound pointer has the type it must have, except that any will do for a pointer to void. */
static tn_const use_binding(Converter *c, Type *to, tn_const bound) {
    Type *given = module_constant_from_handle(c->m, bound)->type;
    if (given->kind == TN_KIND_OPTIONAL) given = given->child;
    tn_context *cx = outer_call_resume(&c->outer, false);
    if (to->child->kind == TN_KIND_VOID || type_accepts(cx, to, given))
        return tn_const_pointer_cast(c->m, handle(c, to), bound, 0);
    context_fail_types(cx, to, given, "a %s holds an address that is bound to a %s",
                       type_name(cx, to), type_name(cx, given));
    return (tn_const){0};
}

static tn_const convert_pointer(Converter *c, const tn_descriptor *from, Type *to, Span span) {
    uint32_t bound = (uint32_t)map_get(c->bindings, (uintptr_t)span.items);
    if (bound) return use_binding(c, to, (tn_const){c->m->serial, bound});
    if (!span.items) return refuse(c, to, "is null");
    const char *text = (const char *)span.items;
    if (from->flags & TN_TRAIT_STRING) return tn_const_string(c->m, text, strlen(text));
    if (from->child->size == 0)
        return refuse(c, to, "points to nothing that can be copied; bind its address");
    tn_global global = find_copy(c, (HostCopy){span.items, HOST_ONE_VALUE, from->child, to, {{0}}});
    return tn_const_pointer_cast(c->m, handle(c, to), tn_const_address(c->m, global.symbol), 0);
}

/* An empty slice still has an address that is aligned and not null. */
static tn_const convert_slice(Converter *c, const tn_descriptor *from, Type *to, Span span) {
    tn_type pointer = handle(c, to->fields[0].type);
    tn_const parts[2];
    uint32_t bound = (uint32_t)map_get(c->bindings, BOUND_ITEMS((uintptr_t)span.items));
    if (bound) {
        parts[0] = tn_const_pointer_cast(c->m, pointer, (tn_const){c->m->serial, bound}, 0);
    } else if (span.count == 0) {
        parts[0] = tn_const_pointer(c->m, pointer, type_pointer_alignment(c->cx, to));
    } else if (!span.items || span.count > PTRDIFF_MAX) {
        return refuse(c, to, "has a length but no such items");
    } else {
        HostCopy copy = {span.items, span.count, from->child, to->fields[0].type, {{0}}};
        tn_const address = tn_const_address(c->m, find_copy(c, copy).symbol);
        parts[0] = tn_const_pointer_cast(c->m, pointer, address, 0);
    }
    parts[1] = tn_const_uint(c->m, handle(c, c->cx->usize_type), span.count);
    return tn_const_aggregate(c->m, handle(c, to), parts, 2);
}

/* ---- Any value ---- */

static tn_const convert_by_hand(Converter *c, const tn_descriptor *from, Type *to,
                                const uint8_t *value) {
    const tn_conversion *conversion = from->conversion;
    tn_const made = conversion->convert(c->m, handle(c, to), value);
    outer_call_resume(&c->outer, false);
    return host_coerce(c->m, to, made);
}

static tn_const convert(Converter *c, const tn_descriptor *from, Type *to, const uint8_t *value) {
    if (!type_lay_out(c->cx, to)) return (tn_const){0};
    if (stack_is_low()) return refuse(c, to, "lies too deep for this thread's stack");
    if (from->conversion) return convert_by_hand(c, from, to, value);
    if (from->kind != to->kind ||
        (to->kind == TN_KIND_STRUCT && from->fields.len != to->field_count))
        return refuse(c, to, "was derived earlier from another description of that name");
    switch (to->kind) {
    case TN_KIND_BOOL: return tn_const_bool(c->m, *value);
    case TN_KIND_INT: return convert_integer(c, from, to, value);
    case TN_KIND_FLOAT: return convert_float(c, from, to, value);
    case TN_KIND_POINTER: return convert_pointer(c, from, to, tn_rt_span(from, value));
    case TN_KIND_SLICE: return convert_slice(c, from, to, tn_rt_span(from, value));
    case TN_KIND_ARRAY: return convert_array(c, from->child, to, tn_rt_span(from, value));
    case TN_KIND_OPTIONAL: return convert_optional(c, from, to, value);
    case TN_KIND_STRUCT:
        return convert_parts(c, from->fields.ptr, NULL, to, (Span){value, from->fields.len});
    default: return tn_const_zero(c->m, handle(c, to));
    }
}

static tn_const convert_values(Converter *c, const tn_descriptor *from, Type *to, Span values) {
    if (values.count == HOST_ONE_VALUE) return convert(c, from, to, values.items);
    Type *array = type_array(c->cx, to, values.count);
    return array ? convert_array(c, from, array, values) : (tn_const){0};
}

static bool define_copies(Converter *c) {
    for (HostCopies *copies = c->copies; copies->defined < copies->list.count; copies->defined++) {
        HostCopy copy = copies->list.items[copies->defined];
        Span values = {copy.address, copy.count};
        tn_const value = convert_values(c, copy.element, copy.pointer->child, values);
        if (!value.owner) return false;
        module_define_global(c->m, module_symbol(c->m, copy.global.symbol.index),
                             module_constant_from_handle(c->m, value));
    }
    return true;
}

static void free_copies(Heap *heap, HostCopies *copies) {
    vector_free(heap, &copies->list);
    index_free(heap, &copies->index);
}

/* After a failure the copies made so far may point to the rest, which must not stay undefined. */
static void abandon_copies(tn_module *m, HostCopies *copies) {
    for (; copies->defined < copies->list.count; copies->defined++) {
        tn_global global = copies->list.items[copies->defined].global;
        tn_define_global(m, global, tn_const_undefined(m, tn_symbol_type(m, global.symbol)));
    }
}

tn_const host_constant(tn_module *m, const tn_descriptor *type, const void *values, size_t count,
                       bool is_lasting) {
    HostState *state = host_state(m);
    Type *to = state ? host_type(m->cx, type) : NULL;
    if (!to) return (tn_const){0};
    HostCopies own = {0};
    Converter c = {
        outer_call(m->cx), m, m->cx, &state->bindings, is_lasting ? &state->copies : &own, NULL};
    tn_const constant = values || count == 0 ? convert_values(&c, type, to, (Span){values, count})
                                             : refuse(&c, to, "is at a null address");
    if (constant.owner && !define_copies(&c)) constant = (tn_const){0};
    abandon_copies(m, &own);
    free_copies(state->heap, &own);
    outer_call_resume(&c.outer, !constant.owner);
    return constant;
}

/* ---- The module's state ---- */

static void release_state(void *opaque) {
    HostState *state = opaque;
    map_free(state->heap, &state->bindings);
    map_free(state->heap, &state->descriptors);
    map_free(state->heap, &state->generated);
    map_free(state->heap, &state->own_types);
    map_free(state->heap, &state->own_symbols);
    map_free(state->heap, &state->own_numbers);
    vector_free(state->heap, &state->error_sets);
    vector_free(state->heap, &state->published);
    map_free(state->heap, &state->table_names);
    map_free(state->heap, &state->defaults);
    vector_free(state->heap, &state->renames);
    free_copies(state->heap, &state->copies);
}

HostState *host_state(tn_module *m) {
    if (m->host.state) return m->host.state;
    HostState *state = ARENA_NEW(&m->arena, HostState);
    if (!state) return NULL;
    state->heap = &m->cx->heap;
    m->host = (Attachment){state, release_state};
    return state;
}

bool host_bind(tn_module *m, uintptr_t address, tn_const pointer) {
    HostState *state = host_state(m);
    const Constant *constant = module_constant_from_handle(m, pointer);
    if (!state || !constant) return false;
    if (constant->type->machine != MACHINE_POINTER)
        return context_fail_types(m->cx, NULL, constant->type, "%s is not a pointer",
                                  type_name(m->cx, constant->type));
    return map_put(state->heap, &state->bindings, address, pointer.index);
}

tn_const host_coerce(tn_module *m, Type *type, tn_const constant) {
    tn_context *cx = m->cx;
    const Constant *given = module_constant_from_handle(m, constant);
    if (!given) return (tn_const){0};
    if (type_accepts(cx, type, given->type)) return constant;
    bool can_wrap = type->kind == TN_KIND_OPTIONAL && given->type->kind == TN_KIND_POINTER;
    if (can_wrap && type_accepts(cx, type->child, given->type))
        return tn_const_some(m, type_handle(cx, type), constant);
    context_fail_types(cx, type, given->type, "expected a constant of type %s, not %s",
                       type_name(cx, type), type_name(cx, given->type));
    return (tn_const){0};
}
