/* Enums: which values they hold, and which they can lend to a tag. */
#include "types/internal.h"

#include <stdlib.h>
#include <string.h>

static int compare_values(const void *left, const void *right) {
    uint128 a = *(const uint128 *)left, b = *(const uint128 *)right;
    return (a > b) - (a < b);
}

static bool counts_from_zero(const Type *enumeration) {
    for (uint32_t i = 0; i < enumeration->field_count; i++)
        if (enumeration->fields[i].value != i) return false;
    return true;
}

static bool report_shared_value(tn_context *cx, const Type *enumeration, uint128 value) {
    const Field *first = enumeration->fields;
    while (first->value != value) first++;
    const Field *second = first + 1;
    while (second->value != value) second++;
    return context_fail(cx, TN_ERROR_ARGUMENT, "'%s' and '%s' of %s have the same value",
                        first->name, second->name, enumeration->name);
}

/* Unsigned order, in which negative values come last, as they do in memory. */
static bool sort_values(tn_context *cx, Type *enumeration) {
    uint32_t count = enumeration->field_count;
    uint128 *values = arena_allocate(&cx->arena, count * sizeof *values);
    if (!values) return false;
    for (uint32_t i = 0; i < count; i++) values[i] = enumeration->fields[i].value;
    qsort(values, count, sizeof *values, compare_values);
    for (uint32_t i = 1; i < count; i++)
        if (values[i] == values[i - 1]) return report_shared_value(cx, enumeration, values[i]);
    enumeration->sorted_values = values;
    return true;
}

/* The bytes in memory of the value that is at `rank` in unsigned order. */
static uint64_t stored_value(const Type *enumeration, uint32_t rank, uint64_t mask) {
    return (enumeration->sorted_values ? (uint64_t)enumeration->sorted_values[rank] : rank) & mask;
}

/* The longest run of values that the enum's bytes never hold. */
static Niche widest_gap(const Type *enumeration, uint32_t size) {
    uint32_t count = enumeration->field_count;
    if (!enumeration->is_exhaustive || count == 0 || size == 0 || size > 8) return (Niche){0};
    uint64_t mask = (uint64_t)low_bits(8 * size), lowest = stored_value(enumeration, 0, mask);
    Niche niche = {.size = size, .first = 0, .count = lowest, .valid = lowest};
    for (uint32_t i = 0; i < count; i++) {
        uint64_t value = stored_value(enumeration, i, mask);
        uint64_t last_free = i + 1 < count ? stored_value(enumeration, i + 1, mask) - 1 : mask;
        if (last_free - value <= niche.count) continue;
        niche.first = value + 1;
        niche.count = last_free - value;
    }
    return niche;
}

static bool finish_enum(tn_context *cx, Type *enumeration, Type *integer) {
    if (!counts_from_zero(enumeration) && !sort_values(cx, enumeration)) return false;
    enumeration->child = integer;
    enumeration->bits = integer->bits;
    enumeration->is_signed = integer->is_signed;
    Niche niche = widest_gap(enumeration, (uint32_t)integer->size);
    type_settle(enumeration, layout_shape(integer->size, integer->alignment, niche),
                integer->machine);
    return true;
}

bool type_holds(const Type *type, uint128 number, bool is_negative) {
    bool reads_as_negative = type->is_signed && number >> 127;
    if (extend_bits(number, type->bits, type->is_signed) != number ||
        reads_as_negative != is_negative)
        return false;
    if (!type->is_exhaustive) return true;
    if (!type->sorted_values) return number < type->field_count;
    return bsearch(&number, type->sorted_values, type->field_count, sizeof number, compare_values);
}

Type *enum_for_variants(tn_context *cx, const Type *tagged_union) {
    uint32_t count = tagged_union->field_count;
    Type *integer = type_integer(cx, count > 1 ? floor_log2(count - 1) + 1 : 0, false);
    const char *name = context_format(cx, "%s.Tag", tagged_union->name);
    Type *tag = integer && name ? type_new(cx, TN_KIND_ENUM) : NULL;
    if (!tag || !fields_reserve(cx, tag, count)) return NULL;
    tag->name = name;
    tag->location = tagged_union->location;
    tag->is_exhaustive = true;
    tag->field_slots = tagged_union->field_slots;
    for (uint32_t i = 0; i < count; i++)
        fields_add(cx, tag, tagged_union->fields[i].name, NULL)->value = i;
    return finish_enum(cx, tag, integer) ? tag : NULL;
}

static bool check_fits(tn_context *cx, const Type *integer, uint128 value, const char *name) {
    return extend_bits(value, integer->bits, integer->is_signed) == value ||
           context_fail(cx, TN_ERROR_ARGUMENT, "the value of '%s' does not fit in %s", name,
                        type_name(cx, integer));
}

static bool add_enumerator(tn_context *cx, Type *enumeration, const Type *integer,
                           const tn_enumerator *enumerator) {
    if (!enumerator->name) return context_fail(cx, TN_ERROR_ARGUMENT, "an enumerator needs a name");
    uint128 value = from_wide(enumerator->value);
    if (!check_fits(cx, integer, value, enumerator->name)) return false;
    const char *name = arena_string(&cx->arena, enumerator->name, strlen(enumerator->name));
    if (name) fields_add(cx, enumeration, name, NULL)->value = value;
    return name;
}

tn_type tn_enum(tn_context *cx, const char *name, tn_type integer, const tn_enumerator *enumerators,
                size_t count, bool exhaustive) {
    Type *backing = type_enter(cx, "tn_enum", integer);
    if (!backing || !type_check_list(cx, enumerators, count)) return (tn_type){0};
    if (backing->kind != TN_KIND_INT) {
        context_fail_types(cx, NULL, backing, "an enum needs an integer type, not %s",
                           type_name(cx, backing));
        return (tn_type){0};
    }
    Type *enumeration = type_new_named(cx, TN_KIND_ENUM, name);
    if (!enumeration || !fields_reserve(cx, enumeration, (uint32_t)count)) return (tn_type){0};
    enumeration->is_exhaustive = exhaustive;
    for (size_t i = 0; i < count; i++)
        if (!add_enumerator(cx, enumeration, backing, &enumerators[i])) return (tn_type){0};
    bool is_whole = fields_index(cx, enumeration) && finish_enum(cx, enumeration, backing);
    return type_handle(cx, is_whole ? enumeration : NULL);
}

void tn_name_enum_value(tn_context *cx, tn_type enumeration, tn_wide value, const char *name) {
    Type *type = type_enter(cx, "tn_name_enum_value", enumeration);
    if (!type || !name) return;
    if (type->kind != TN_KIND_ENUM || type->is_exhaustive) {
        context_fail_types(cx, NULL, type, "expected an enum that is not exhaustive, found %s",
                           type_name(cx, type));
        return;
    }
    if (!check_fits(cx, type->child, from_wide(value), name)) return;
    ValueName named = {arena_string(&cx->arena, name, strlen(name)), (uint64_t)from_wide(value),
                       type->value_names};
    const ValueName *kept = named.name ? arena_copy(&cx->arena, &named, sizeof named) : NULL;
    if (kept) type->value_names = kept;
}
