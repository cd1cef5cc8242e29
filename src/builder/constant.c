/* The checked calls that make typed constants. src/types/constant.c makes their bytes. */
#include "tenon/constant.h"
#include "ir/module.h"
#include "tenon/module.h"
#include "tenon/record.h"

#include <inttypes.h>

/* ---- Starting and keeping a constant ---- */

/* Where a call fails, the draft's type is NULL. */
static ConstantDraft draft_of(tn_module *m, Type *type) {
    ConstantDraft draft = {.cx = m->cx, .arena = &m->arena};
    if (type && type_lay_out(m->cx, type) && type_check_static(m->cx, type))
        draft.result.type = type;
    return draft;
}

/* Begins a public call that makes a constant of a type for which `suits` is true. */
static ConstantDraft enter(tn_module *m, const char *call, tn_type handle,
                           bool (*suits)(const Type *), const char *wanted) {
    if (!module_enter(m, call)) return (ConstantDraft){0};
    Type *type = type_from_handle(m->cx, handle);
    if (!type || !suits || suits(type)) return draft_of(m, type);
    context_fail_types(m->cx, NULL, type, "%s is not %s", type_name(m->cx, type), wanted);
    return (ConstantDraft){0};
}

static tn_const keep(tn_module *m, const ConstantDraft *draft, bool is_made) {
    return is_made ? module_add_constant(m, &draft->result) : (tn_const){0};
}

/* A constant that can stand for a `wanted`. `field` may be NULL, for an element or a payload. */
static const Constant *part(tn_module *m, tn_const handle, Type *wanted, const Field *field) {
    tn_context *cx = m->cx;
    const Constant *constant = module_constant_from_handle(m, handle);
    if (!constant || type_accepts(cx, wanted, constant->type)) return constant;
    const char *wanted_name = type_name(cx, wanted), *given_name = type_name(cx, constant->type);
    if (field && field->name)
        context_fail_types(cx, wanted, constant->type, "field '%s' takes %s, not %s", field->name,
                           wanted_name, given_name);
    else
        context_fail_types(cx, wanted, constant->type, "expected a constant of type %s, not %s",
                           wanted_name, given_name);
    return NULL;
}

/* ---- Numbers ---- */

static bool is_float(const Type *type) {
    return type->kind == TN_KIND_FLOAT;
}

/* The top bit of `number` is a sign where `is_signed` says so, or else where the type has one. */
static tn_const integer(tn_module *m, const char *call, tn_type type, uint128 number,
                        bool is_signed) {
    ConstantDraft draft =
        enter(m, call, type, type_is_integral, "an integer, enum or packed record");
    const Type *integral = draft.result.type;
    if (!integral) return (tn_const){0};
    bool is_negative = (is_signed || integral->is_signed) && number >> 127;
    return keep(m, &draft,
                constant_check_integer(m->cx, integral, number, is_negative) &&
                    constant_scalar(&draft, number));
}

tn_const tn_const_int(tn_module *m, tn_type type, int64_t value) {
    return integer(m, "tn_const_int", type, (uint128)(int128)value, true);
}

tn_const tn_const_uint(tn_module *m, tn_type type, uint64_t value) {
    return integer(m, "tn_const_uint", type, value, false);
}

tn_const tn_const_wide(tn_module *m, tn_type type, tn_wide value) {
    return integer(m, "tn_const_wide", type, from_wide(value), false);
}

tn_const tn_const_bool(tn_module *m, bool value) {
    if (!module_enter(m, "tn_const_bool")) return (tn_const){0};
    ConstantDraft draft = draft_of(m, m->cx->bool_type);
    return keep(m, &draft, constant_scalar(&draft, value));
}

tn_const tn_const_float(tn_module *m, tn_type type, double value) {
    ConstantDraft draft = enter(m, "tn_const_float", type, is_float, "a float");
    if (!draft.result.type) return (tn_const){0};
    uint128 bits = constant_float_bits(value, draft.result.type->bits);
    return keep(m, &draft, constant_scalar(&draft, bits));
}

tn_const tn_const_float_bits(tn_module *m, tn_type type, tn_wide bits) {
    ConstantDraft draft = enter(m, "tn_const_float_bits", type, is_float, "a float");
    return keep(m, &draft,
                draft.result.type &&
                    constant_check_integer(m->cx, draft.result.type, from_wide(bits), false) &&
                    constant_scalar(&draft, from_wide(bits)));
}

tn_const tn_const_zero(tn_module *m, tn_type type) {
    ConstantDraft draft = enter(m, "tn_const_zero", type, NULL, NULL);
    return keep(m, &draft, draft.result.type);
}

tn_const tn_const_undefined(tn_module *m, tn_type type) {
    ConstantDraft draft = enter(m, "tn_const_undefined", type, NULL, NULL);
    return keep(m, &draft, draft.result.type && constant_undefined(&draft));
}

/* ---- Aggregates ---- */

static bool is_aggregate(const Type *type) {
    return type_is_sequence(type) || type->kind == TN_KIND_STRUCT || type->kind == TN_KIND_SLICE;
}

static bool is_scalar_sequence(const Type *type) {
    return type_is_sequence(type) && (type->child->kind == TN_KIND_INT ||
                                      type->child->kind == TN_KIND_BOOL || is_float(type->child));
}

static bool check_count(const ConstantDraft *draft, const void *items, size_t count) {
    const Type *type = draft->result.type;
    if (!type) return false;
    uint64_t wanted = type_is_sequence(type) ? type->length : type->field_count;
    if (count != wanted)
        return context_fail(draft->cx, TN_ERROR_ARGUMENT, "%s takes %" PRIu64 " items, not %zu",
                            type_name(draft->cx, type), wanted, count);
    return items || count == 0 || context_fail(draft->cx, TN_ERROR_ARGUMENT, "the list is null");
}

static bool gather(tn_module *m, const Type *type, const tn_const *items, size_t count,
                   const Constant **parts) {
    for (size_t i = 0; i < count; i++) {
        const Field *field = type_is_sequence(type) ? NULL : &type->fields[i];
        bool is_ignored = field && !field->name;
        parts[i] = is_ignored ? module_constant_from_handle(m, items[i])
                              : part(m, items[i], field ? field->type : type->child, field);
        if (!parts[i]) return false;
    }
    return true;
}

tn_const tn_const_aggregate(tn_module *m, tn_type type, const tn_const *items, size_t count) {
    ConstantDraft draft =
        enter(m, "tn_const_aggregate", type, is_aggregate, "a struct, array, vector or slice");
    if (!check_count(&draft, items, count)) return (tn_const){0};
    const Constant *few[16], **parts = few;
    if (count > COUNT_OF(few)) parts = heap_allocate_zeroed(&m->cx->heap, count, sizeof *parts);
    bool is_made = parts && gather(m, draft.result.type, items, count, parts) &&
                   constant_aggregate(&draft, parts);
    if (parts != few) heap_free(&m->cx->heap, parts);
    return keep(m, &draft, is_made);
}

tn_const tn_const_tuple(tn_module *m, const tn_const *items, size_t count) {
    if (!module_enter(m, __func__)) return (tn_const){0};
    if (!items && count) {
        context_fail(m->cx, TN_ERROR_ARGUMENT, "the list of items is null");
        return (tn_const){0};
    }
    tn_type *types = heap_allocate_zeroed(&m->cx->heap, count ? count : 1, sizeof *types);
    if (!types) return (tn_const){0};
    for (size_t i = 0; i < count; i++) types[i] = tn_const_type(m, items[i]);
    tn_type tuple = tn_tuple(m->cx, TN_LAYOUT_C, types, count);
    heap_free(&m->cx->heap, types);
    return tn_const_aggregate(m, tuple, items, count);
}

tn_const tn_const_repeat(tn_module *m, tn_type type, tn_const element) {
    ConstantDraft draft =
        enter(m, "tn_const_repeat", type, type_is_sequence, "an array or a vector");
    if (!draft.result.type) return (tn_const){0};
    const Constant *item = part(m, element, draft.result.type->child, NULL);
    return keep(m, &draft, item && constant_repeat(&draft, item));
}

tn_const tn_const_scalars(tn_module *m, tn_type type, const void *elements, size_t count) {
    ConstantDraft draft = enter(m, "tn_const_scalars", type, is_scalar_sequence,
                                "an array or a vector of integers, bools or floats");
    return keep(m, &draft,
                check_count(&draft, elements, count) && constant_scalars(&draft, elements));
}

/* ---- Unions and optionals ---- */

static bool is_union(const Type *type) {
    return type->kind == TN_KIND_UNION || type->kind == TN_KIND_TAGGED_UNION;
}

static bool is_optional(const Type *type) {
    return type->kind == TN_KIND_OPTIONAL;
}

tn_const tn_const_variant(tn_module *m, tn_type type, uint32_t index, tn_const payload) {
    ConstantDraft draft = enter(m, "tn_const_variant", type, is_union, "a union");
    const Type *record = draft.result.type;
    if (!record) return (tn_const){0};
    if (index >= record->field_count) {
        context_fail(m->cx, TN_ERROR_ARGUMENT, "%s has no field %u", type_name(m->cx, record),
                     index);
        return (tn_const){0};
    }
    const Constant *item = part(m, payload, record->fields[index].type, &record->fields[index]);
    return keep(m, &draft, item && constant_variant(&draft, index, item));
}

tn_const tn_const_null(tn_module *m, tn_type optional) {
    ConstantDraft draft = enter(m, "tn_const_null", optional, is_optional, "an optional");
    return keep(m, &draft, draft.result.type && constant_variant(&draft, 0, NULL));
}

tn_const tn_const_some(tn_module *m, tn_type optional, tn_const payload) {
    ConstantDraft draft = enter(m, "tn_const_some", optional, is_optional, "an optional");
    if (!draft.result.type) return (tn_const){0};
    const Constant *item = part(m, payload, draft.result.type->child, NULL);
    return keep(m, &draft, item && constant_variant(&draft, 1, item));
}

/* ---- Pointers ---- */

static tn_const address_of(tn_module *m, const Symbol *symbol, Type *pointee, uint32_t flags) {
    ConstantDraft draft = draft_of(m, type_plain_pointer(m->cx, pointee, flags));
    return keep(m, &draft, draft.result.type && constant_address(&draft, symbol->id, 0));
}

tn_const tn_const_address(tn_module *m, tn_symbol symbol) {
    if (!module_enter(m, "tn_const_address")) return (tn_const){0};
    const Symbol *named = module_symbol_from_handle(m, symbol);
    if (!named) return (tn_const){0};
    if (named->is_thread_local) {
        context_fail(m->cx, TN_ERROR_ARGUMENT,
                     "'%s' is thread-local, so its address is no constant", symbol_label(named));
        return (tn_const){0};
    }
    bool is_const = named->is_const || named->kind == SYMBOL_FUNCTION;
    return address_of(m, named, named->type, is_const ? TN_POINTER_CONST : 0);
}

tn_const tn_const_global(tn_module *m, const char *name, tn_const value, uint32_t flags) {
    if (!module_enter(m, __func__) || !module_constant_from_handle(m, value)) return (tn_const){0};
    tn_global global = tn_declare_global(m, name, tn_const_type(m, value), flags);
    tn_define_global(m, global, value);
    return tn_const_address(m, global.symbol);
}

tn_const tn_const_string(tn_module *m, const char *bytes, size_t length) {
    if (!module_enter(m, "tn_const_string")) return (tn_const){0};
    if (!bytes && length) {
        context_fail(m->cx, TN_ERROR_ARGUMENT, "the text is null");
        return (tn_const){0};
    }
    const Symbol *literal = module_string(m, bytes ? bytes : "", length);
    if (!literal) return (tn_const){0};
    return address_of(m, literal, m->cx->byte_type, TN_POINTER_CONST | TN_POINTER_MANY);
}

static tn_const fixed_address(tn_module *m, ConstantDraft *draft, uint64_t address) {
    const Type *type = draft->result.type;
    if (address == 0 && type->niche.count) {
        context_fail(m->cx, TN_ERROR_ARGUMENT, "%s cannot be null", type_name(m->cx, type));
        return (tn_const){0};
    }
    return keep(m, draft,
                constant_check_integer(m->cx, type, address, false) &&
                    constant_scalar(draft, address));
}

tn_const tn_const_pointer(tn_module *m, tn_type type, uint64_t address) {
    ConstantDraft draft = enter(m, "tn_const_pointer", type, type_is_address, "a pointer");
    return draft.result.type ? fixed_address(m, &draft, address) : (tn_const){0};
}

tn_const tn_const_pointer_cast(tn_module *m, tn_type type, tn_const pointer, int64_t offset) {
    ConstantDraft draft = enter(m, "tn_const_pointer_cast", type, type_is_address, "a pointer");
    const Constant *base = draft.result.type ? module_constant_from_handle(m, pointer) : NULL;
    if (!base) return (tn_const){0};
    if (!type_is_address(base->type)) {
        context_fail_types(m->cx, draft.result.type, base->type, "%s is not a pointer",
                           type_name(m->cx, base->type));
        return (tn_const){0};
    }
    if (base->relocation_count) {
        int64_t addend = (int64_t)((uint64_t)base->relocations->addend + (uint64_t)offset);
        return keep(m, &draft, constant_address(&draft, base->relocations->symbol, addend));
    }
    uint128 address = constant_read(m->cx->target, base, 0, (uint32_t)base->type->size);
    return fixed_address(m, &draft, (uint64_t)address + (uint64_t)offset);
}

/* ---- Bytes ---- */

/* `*end` is where the one before it ended. */
static bool add_relocation(tn_module *m, ConstantDraft *draft, tn_relocation relocation,
                           uint64_t *end) {
    const Constant *item = module_constant_from_handle(m, relocation.value);
    if (!item) return false;
    uint64_t word = m->cx->target->facts.pointer_size, size = draft->result.type->size;
    if (item->type->size != word || item->type->form != FORM_SCALAR)
        return context_fail_types(m->cx, NULL, item->type, "%s is not as wide as a pointer",
                                  type_name(m->cx, item->type));
    if (relocation.offset < *end || size < word || relocation.offset > size - word)
        return context_fail(m->cx, TN_ERROR_ARGUMENT, "the relocation at %" PRIu64 " %s",
                            relocation.offset,
                            relocation.offset < *end ? "begins before the end of the one before it"
                                                     : "ends outside the value");
    *end = relocation.offset + word;
    return constant_overlay(draft, relocation.offset, item);
}

tn_const tn_const_bytes(tn_module *m, tn_type type, const void *bytes, size_t size,
                        const tn_relocation *relocations, size_t relocation_count) {
    ConstantDraft draft = enter(m, __func__, type, NULL, NULL);
    const Type *made = draft.result.type;
    if (!made) return (tn_const){0};
    if ((size && !bytes) || (relocation_count && !relocations))
        return keep(m, &draft, context_fail(m->cx, TN_ERROR_ARGUMENT, "the list is null"));
    if (size > made->size || relocation_count > made->size)
        return keep(m, &draft,
                    context_fail(m->cx, TN_ERROR_ARGUMENT, "%s has only %" PRIu64 " bytes",
                                 type_name(m->cx, made), made->size));
    bool is_made = constant_bytes(&draft, bytes, size, relocation_count);
    uint64_t end = 0;
    for (size_t i = 0; is_made && i < relocation_count; i++)
        is_made = add_relocation(m, &draft, relocations[i], &end);
    return keep(m, &draft, is_made);
}

tn_const tn_const_bit_cast(tn_module *m, tn_type type, tn_const value) {
    ConstantDraft draft = enter(m, __func__, type, NULL, NULL);
    Type *made = draft.result.type;
    const Constant *given = made ? module_constant_from_handle(m, value) : NULL;
    if (!given) return (tn_const){0};
    if (given->type->size != made->size)
        return keep(m, &draft,
                    context_fail_types(m->cx, made, given->type, "%s and %s differ in size",
                                       type_name(m->cx, given->type), type_name(m->cx, made)));
    draft.result = (Constant){made, given->bytes, given->relocations, given->relocation_count,
                              .is_raw = made->form != FORM_SCALAR ||
                                        made->size != m->cx->target->facts.pointer_size};
    return keep(m, &draft, true);
}

tn_type tn_const_type(tn_module *m, tn_const constant) {
    if (!module_enter(m, "tn_const_type")) return (tn_type){0};
    const Constant *known = module_constant_from_handle(m, constant);
    return type_handle(m->cx, known ? known->type : NULL);
}
