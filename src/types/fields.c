/* The list of a record's fields or an enum's enumerators, and finding one by its name. */
#include "types/internal.h"

#include <string.h>

/* Up to this many are quicker to search in turn than to hash. */
enum { FEW_FIELDS = 8, FIRST_CAPACITY = 4 };

bool fields_reserve(tn_context *cx, Type *record, uint32_t capacity) {
    if (capacity <= record->field_capacity) return true;
    Field *fields = arena_allocate(&cx->arena, capacity * sizeof *fields);
    if (!fields) return false;
    if (record->field_count) memcpy(fields, record->fields, record->field_count * sizeof *fields);
    record->fields = fields;
    record->field_capacity = capacity;
    return true;
}

Field *fields_add(tn_context *cx, Type *record, const char *name, Type *type) {
    uint32_t count = record->field_count;
    if (count == record->field_capacity &&
        !(type_check_list(cx, record, count + 1) &&
          fields_reserve(cx, record, count ? 2 * count : FIRST_CAPACITY)))
        return NULL;
    Field *field = &record->fields[record->field_count++];
    *field = (Field){.name = name, .type = type};
    return field;
}

static bool has_name(const Field *field, const char *name) {
    return field->name && field->name[0] == name[0] && strcmp(field->name, name) == 0;
}

static int32_t search(const Field *fields, uint32_t count, const char *name) {
    for (uint32_t i = 0; i < count; i++)
        if (has_name(&fields[i], name)) return (int32_t)i;
    return -1;
}

/* A power of two, of which at most half are in use. */
static uint32_t slot_count(const Type *record) {
    return 4U << floor_log2(record->field_count);
}

/* The slot that holds `name`, or the empty one where it belongs. */
static uint32_t find_slot(const Type *record, const uint32_t *slots, const char *name) {
    uint32_t mask = slot_count(record) - 1;
    uint32_t at = (uint32_t)hash_bytes(name, strlen(name)) & mask;
    while (slots[at] && !has_name(&record->fields[slots[at] - 1], name)) at = (at + 1) & mask;
    return at;
}

static bool report_duplicate(tn_context *cx, const Type *record, const Field *field) {
    return context_fail_at(cx, field->location, TN_ERROR_ARGUMENT, "%s has two fields named '%s'",
                           type_name(cx, record), field->name);
}

static bool hash_names(tn_context *cx, Type *record) {
    uint32_t *slots = ARENA_ARRAY(&cx->arena, uint32_t, slot_count(record));
    if (!slots) return false;
    for (uint32_t i = 0; i < record->field_count; i++) {
        const Field *field = &record->fields[i];
        if (!field->name) continue;
        uint32_t *slot = &slots[find_slot(record, slots, field->name)];
        if (*slot) return report_duplicate(cx, record, field);
        *slot = i + 1;
    }
    record->field_slots = slots;
    return true;
}

bool fields_index(tn_context *cx, Type *record) {
    if (record->field_count > FEW_FIELDS) return hash_names(cx, record);
    for (uint32_t i = 1; i < record->field_count; i++) {
        const Field *field = &record->fields[i];
        if (field->name && search(record->fields, i, field->name) >= 0)
            return report_duplicate(cx, record, field);
    }
    return true;
}

int32_t type_find_field(tn_context *cx, Type *record, const char *name) {
    if (record->stage < STAGE_FIELDS && !type_resolve(cx, record, STAGE_FIELDS)) return -1;
    if (!record->field_slots) return search(record->fields, record->field_count, name);
    return (int32_t)record->field_slots[find_slot(record, record->field_slots, name)] - 1;
}
