/* One version's table, indexed; and the first value of each of its types. */
#pragma once

#include "runtime/reload/pile.h"
#include "runtime/value.h"
#include "runtime/walk.h"
#include "tenon/metadata.h"
#include "tenon/reload.h"

/* It must not move. */
typedef struct Catalog {
    const tn_table *table;
    Pile pile;
    Walk types; /* all that the table reaches; a result is the type's tn_table_detail, or NULL */
    NameIndex types_by_name, functions, callbacks, constants;
    /* The variables as the fields of a struct, so that they are matched as fields are. */
    tn_descriptor variables;
    tn_table_detail first_values;
} Catalog;

/* False when memory runs out. Close it either way. */
bool tn_rt_catalog_open(Catalog *catalog, const tn_table *table);
void tn_rt_catalog_close(Catalog *catalog);

bool tn_rt_catalog_has(const Catalog *catalog, const tn_descriptor *type);
/* It is empty for a type that has none. */
const tn_table_detail *tn_rt_detail(const Catalog *catalog, const tn_descriptor *type);
/* NULL when the field has none. */
const tn_table_default *tn_rt_default(const Catalog *catalog, const tn_descriptor *owner,
                                      const tn_field_descriptor *field);

static inline void *tn_rt_variable_address(const tn_table_variable *variable) {
    return variable->locate ? ((void *(*)(void))variable->locate)() : variable->address;
}

static inline bool tn_rt_is_record(const tn_descriptor *type) {
    return type->kind == TN_KIND_STRUCT && !tn_rt_is_error_union(type);
}

/* Whether a declaration gives it its name. */
static inline bool tn_rt_is_nominal(const tn_descriptor *type) {
    return (tn_rt_is_record(type) && !(type->flags & TN_TRAIT_TUPLE)) ||
           (type->kind == TN_KIND_ENUM && !tn_rt_is_error_set(type)) ||
           type->kind == TN_KIND_UNION || type->kind == TN_KIND_TAGGED_UNION ||
           type->kind == TN_KIND_OPAQUE;
}

static inline bool tn_rt_is_sequence(const tn_descriptor *type) {
    return type->kind == TN_KIND_ARRAY || type->kind == TN_KIND_VECTOR;
}

/* ---- first_value.c ---- */

/* Writes a field's default as it lies alone. */
void tn_rt_write_default(const tn_table_default *preset, const tn_descriptor *type, uint8_t *to);
/* Writes declared defaults, and elsewhere zeros, nulls, empty slices and first variants. False if
 * some part, such as a pointer, can be none of those; that is left as zeros. */
bool tn_rt_write_first_value(const Catalog *catalog, const tn_descriptor *type, uint8_t *to);
bool tn_rt_has_first_value(const Catalog *catalog, const tn_descriptor *type);
void tn_rt_write_empty_slice(const tn_descriptor *type, uint8_t *to);
