/* The value that something new starts with. */
#include "runtime/reload/catalog.h"

void tn_rt_write_default(const tn_table_default *preset, const tn_descriptor *type, uint8_t *to) {
    if (preset->value.len)
        memcpy(to, preset->value.ptr, type->size);
    else
        memset(to, 0, type->size);
}

static const uint8_t *room_for_sentinel(const tn_descriptor *slice) {
    static const _Alignas(64) uint8_t zeros[64];
    bool fits = slice->length <= sizeof zeros && slice->child->size <= sizeof zeros;
    return fits && slice->fields.len == 0 ? zeros : NULL;
}

/* Its address is aligned and not null, and shows its sentinel if it has one. */
void tn_rt_write_empty_slice(const tn_descriptor *type, uint8_t *to) {
    const uint8_t *zeros = room_for_sentinel(type);
    Span empty = {zeros ? zeros : (const uint8_t *)type->length, 0};
    memcpy(to, &empty, type->size);
}

/* With a null `to`, each of these only asks. */
static bool write_value(const Catalog *catalog, const tn_descriptor *type, uint8_t *to,
                        size_t depth);

static bool write_field(const Catalog *catalog, const tn_descriptor *owner,
                        const tn_field_descriptor *field, uint8_t *record, size_t depth) {
    const tn_table_default *preset = tn_rt_default(catalog, owner, field);
    Unpacked room = {{0}};
    uint8_t *to = !record ? NULL : field->host_size ? room.bytes : record + field->offset;
    if (preset && to) tn_rt_write_default(preset, field->type, to);
    bool is_whole = preset || !field->type || write_value(catalog, field->type, to, depth + 1);
    if (to && field->host_size) tn_rt_pack(field, record, &room);
    return is_whole;
}

static bool write_items(const Catalog *catalog, const tn_descriptor *type, uint8_t *to,
                        size_t depth) {
    size_t count = tn_rt_item_count(type), size = type->child->size;
    bool is_whole = count == 0 || write_value(catalog, type->child, to, depth + 1);
    for (size_t i = 1; to && size && i < count; i++) memcpy(to + i * size, to, size);
    if (to && tn_rt_holds_sentinel(type)) tn_rt_store_sentinel(type, to + count * size);
    return is_whole;
}

static bool write_first_variant(const Catalog *catalog, const tn_descriptor *type, uint8_t *to,
                                size_t depth) {
    if (tn_rt_is_error_set(type)) return false;
    if (type->fields.len == 0) return true;
    bool is_whole = write_field(catalog, type, type->fields.ptr, to, depth);
    if (to) tn_rt_set_variant(type, to, 0);
    return is_whole;
}

static bool write_value(const Catalog *catalog, const tn_descriptor *type, uint8_t *to,
                        size_t depth) {
    if (depth > TN_MAX_VALUE_DEPTH) return false;
    switch (type->kind) {
    case TN_KIND_POINTER: return type->flags & TN_POINTER_ALLOW_ZERO;
    case TN_KIND_SLICE:
        if (to) tn_rt_write_empty_slice(type, to);
        return !(type->flags & TN_TRAIT_SENTINEL) || room_for_sentinel(type);
    case TN_KIND_ARRAY:
    case TN_KIND_VECTOR: return write_items(catalog, type, to, depth);
    case TN_KIND_ENUM:
    case TN_KIND_OPTIONAL:
    case TN_KIND_TAGGED_UNION: return write_first_variant(catalog, type, to, depth);
    case TN_KIND_STRUCT: break;
    default: return true;
    }
    bool is_whole = true;
    size_t count = tn_rt_is_error_union(type) ? FIELD_ERROR : type->fields.len;
    for (size_t i = 0; i < count && (to || is_whole); i++)
        is_whole &= write_field(catalog, type, &type->fields.ptr[i], to, depth);
    return is_whole;
}

bool tn_rt_write_first_value(const Catalog *catalog, const tn_descriptor *type, uint8_t *to) {
    memset(to, 0, type->size);
    return write_value(catalog, type, to, 0);
}

bool tn_rt_has_first_value(const Catalog *catalog, const tn_descriptor *type) {
    return write_value(catalog, type, NULL, 0);
}
