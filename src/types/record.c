/* Declaring structs, unions and tagged unions, and checking their fields. */
#include "types/internal.h"

#include <string.h>

/* ---- Naming a record ---- */

static bool check_record_options(tn_context *cx, tn_kind kind, const tn_record_options *options) {
    if (kind != TN_KIND_STRUCT && kind != TN_KIND_UNION && kind != TN_KIND_TAGGED_UNION)
        return context_fail(cx, TN_ERROR_ARGUMENT, "a record is a struct, union or tagged union");
    if (!type_check_layout(cx, options->layout)) return false;
    if (kind == TN_KIND_TAGGED_UNION && options->layout != TN_LAYOUT_AUTO)
        return context_fail(cx, TN_ERROR_ARGUMENT, "a tagged union has Tenon's own layout");
    if (options->layout == TN_LAYOUT_PACKED &&
        (options->alignment || options->max_alignment || options->c_packed))
        return context_fail(cx, TN_ERROR_ARGUMENT,
                            "a packed record has its backing integer's alignment");
    tn_location location = options->location;
    return (!options->alignment || type_check_alignment(cx, options->alignment, location)) &&
           (!options->max_alignment || type_check_alignment(cx, options->max_alignment, location));
}

static Type *new_record(tn_context *cx, tn_kind kind, const char *name,
                        const tn_record_options *options) {
    Type *record = check_record_options(cx, kind, options) ? type_new_named(cx, kind, name) : NULL;
    if (!record) return NULL;
    record->layout = options->layout;
    record->location = options->location;
    record->stated_alignment = options->alignment;
    record->max_alignment = options->max_alignment;
    record->c_packed = options->c_packed;
    if (options->lazy_witnesses) {
        Witnesses lazy = {.lazy = {.fields = options->lazy_witnesses, .data = options->data}};
        if (!(record->witnesses = arena_copy(&cx->arena, &lazy, sizeof lazy))) return NULL;
    }
    if (!options->lazy_fields) return record;
    record->callbacks =
        callbacks_keep(cx, (Callbacks){.fields = options->lazy_fields, .data = options->data});
    return record->callbacks ? record : NULL;
}

Type *record_from_options(tn_context *cx, tn_kind kind, const char *name,
                          const tn_record_options *options) {
    tn_record_options chosen;
    if (!context_read_options(cx, &chosen, sizeof chosen, options, "tn_record_options"))
        return NULL;
    return new_record(cx, kind, name, &chosen);
}

tn_type tn_record(tn_context *cx, tn_kind kind, const char *name,
                  const tn_record_options *options) {
    if (!context_enter(cx, "tn_record")) return (tn_type){0};
    return type_handle(cx, record_from_options(cx, kind, name, options));
}

static bool check_open(tn_context *cx, const Type *record) {
    if (!type_is_record(record))
        return context_fail_types(cx, NULL, record, "%s is not a record", type_name(cx, record));
    if (record->failure) return context_raise(cx, record->failure);
    if (record->stage >= STAGE_FIELDS || type_is_instance(record))
        return context_fail(cx, TN_ERROR_STATE, "%s is finished", type_name(cx, record));
    if (record->callbacks && !(record->busy & 1 << NEED_FIELDS))
        return context_fail(cx, TN_ERROR_STATE, "only its callback gives the fields of %s",
                            record->name);
    return true;
}

static Type *enter_open_record(tn_context *cx, const char *call, tn_type handle) {
    Type *record = type_enter(cx, call, handle);
    return record && check_open(cx, record) ? record : NULL;
}

/* ---- Fields ---- */

/* Why the record cannot have a field with these options, or NULL. */
static const char *objection(const Type *record, const char *name,
                             const tn_field_options *options) {
    bool has_alignment = options->alignment || options->lazy_alignment || options->min_alignment ||
                         options->c_packed;
    if (!name && !options->is_bit_field) return "only a bit-field may be unnamed";
    if (options->is_bit_field && record->layout != TN_LAYOUT_C)
        return "only a record with C layout has bit-fields";
    if (options->is_bit_field && name && options->bit_width == 0)
        return "a bit-field of no bits must be unnamed";
    if (options->has_offset && (record->layout != TN_LAYOUT_C || record->kind != TN_KIND_STRUCT))
        return "only a struct with C layout has fields at explicit offsets";
    if (options->has_offset && options->is_bit_field) return "a bit-field has no explicit offset";
    if (has_alignment && record->layout == TN_LAYOUT_PACKED)
        return "the fields of a packed record have no alignment";
    return NULL;
}

static bool check_bit_field(tn_context *cx, const Type *type, const tn_field_options *options) {
    if (type->kind != TN_KIND_INT && type->kind != TN_KIND_BOOL && type->kind != TN_KIND_ENUM)
        return context_fail_at(cx, options->location, TN_ERROR_TYPE,
                               "a bit-field is an integer, a bool or an enum, not %s",
                               type_name(cx, type));
    if (options->bit_width <= type->bits && type->bits > 0) return true;
    return context_fail_at(cx, options->location, TN_ERROR_ARGUMENT,
                           "%s is too narrow for a bit-field of %u bits", type_name(cx, type),
                           options->bit_width);
}

static bool check_field(tn_context *cx, const Type *record, const char *name, const Type *type,
                        const tn_field_options *options) {
    const char *reason = objection(record, name, options);
    if (reason) return context_fail_at(cx, options->location, TN_ERROR_ARGUMENT, "%s", reason);
    if (options->has_offset && options->offset > type_size_limit(cx->target))
        return context_fail_at(cx, options->location, TN_ERROR_LIMIT,
                               "the offset of '%s' is too large for the target", name);
    return type_check_sized(cx, type) &&
           (!options->is_bit_field || check_bit_field(cx, type, options)) &&
           (!options->min_alignment ||
            type_check_alignment(cx, options->min_alignment, options->location)) &&
           (!options->alignment || type_check_alignment(cx, options->alignment, options->location));
}

static bool add_field(tn_context *cx, Type *record, const char *name, tn_type handle,
                      const tn_field_options *options) {
    Type *type = type_from_handle(cx, handle);
    if (!type || !check_field(cx, record, name, type, options)) return false;
    if (name && !(name = arena_string(&cx->arena, name, strlen(name)))) return false;
    Callbacks lazy = {.number = options->lazy_alignment, .data = options->data}, *callbacks = NULL;
    if (lazy.number && !(callbacks = callbacks_keep(cx, lazy))) return false;

    Field *field = fields_add(cx, record, name, type);
    if (!field) return false;
    field->location = options->location.line ? options->location : record->location;
    field->stated_alignment = options->alignment;
    field->min_alignment = options->min_alignment;
    field->c_packed = options->c_packed;
    field->alias = alias_from_handle(cx, handle);
    field->callbacks = callbacks;
    field->is_bit_field = options->is_bit_field;
    field->has_offset = options->has_offset;
    if (field->is_bit_field) field->bits.width = (uint16_t)options->bit_width;
    if (field->has_offset) field->offset = options->offset;
    return true;
}

bool tn_add_field(tn_context *cx, tn_type record, const char *name, tn_type type,
                  const tn_field_options *options) {
    Type *open = enter_open_record(cx, "tn_add_field", record);
    tn_field_options chosen;
    return open && context_read_options(cx, &chosen, sizeof chosen, options, "tn_field_options") &&
           add_field(cx, open, name, type, &chosen);
}

bool tn_set_backing(tn_context *cx, tn_type record, tn_type backing) {
    Type *open = enter_open_record(cx, "tn_set_backing", record);
    Type *type = open ? type_from_handle(cx, backing) : NULL;
    if (!type) return false;
    bool is_tagged = open->kind == TN_KIND_TAGGED_UNION;
    if (!is_tagged && open->layout != TN_LAYOUT_PACKED)
        return context_fail_types(cx, NULL, open, "%s is neither packed nor tagged", open->name);
    if (type->kind != (is_tagged ? TN_KIND_ENUM : TN_KIND_INT))
        return context_fail_types(cx, NULL, type, "%s must be backed by %s, not %s", open->name,
                                  is_tagged ? "an enum" : "an integer", type_name(cx, type));
    open->child = type;
    return true;
}

/* ---- Finishing ---- */

/* Gives each variant the value of its enumerator. */
static bool bind_variants(tn_context *cx, Type *record) {
    if (!record->child && !(record->child = enum_for_variants(cx, record))) return false;
    const Type *tag = record->child;
    if (tag->field_count != record->field_count)
        return context_fail_at(cx, record->location, TN_ERROR_TYPE,
                               "%s has %u fields, but its tag %s has %u", record->name,
                               record->field_count, tag->name, tag->field_count);
    for (uint32_t i = 0; i < record->field_count; i++) {
        Field *field = &record->fields[i];
        if (strcmp(field->name, tag->fields[i].name) != 0)
            return context_fail_at(cx, field->location, TN_ERROR_TYPE,
                                   "%s has the field '%s' where its tag %s has '%s'", record->name,
                                   field->name, tag->name, tag->fields[i].name);
        field->value = tag->fields[i].value;
    }
    return true;
}

bool record_finish(tn_context *cx, Type *record) {
    uint64_t failures = cx->failure_count;
    if (!fields_index(cx, record) ||
        (record->kind == TN_KIND_TAGGED_UNION && !bind_variants(cx, record)))
        return type_keep_failure(cx, record, failures);
    TYPE_PUBLISH(record->stage, STAGE_FIELDS);
    return true;
}

bool tn_finish_record(tn_context *cx, tn_type record) {
    Type *open = enter_open_record(cx, "tn_finish_record", record);
    /* One with a callback is finished when that returns. */
    return open && (open->callbacks || record_finish(cx, open));
}

/* ---- In one call ---- */

static tn_type whole_record(tn_context *cx, tn_kind kind, const char *name, tn_layout layout,
                            const tn_field_spec *fields, size_t count) {
    if (!type_check_list(cx, fields, count)) return (tn_type){0};
    Type *record = new_record(cx, kind, name, &(tn_record_options){.layout = layout});
    if (!record || !fields_reserve(cx, record, (uint32_t)count)) return (tn_type){0};
    for (size_t i = 0; i < count; i++)
        if (!add_field(cx, record, fields[i].name, fields[i].type, &(tn_field_options){0}))
            return (tn_type){0};
    return type_handle(cx, record_finish(cx, record) ? record : NULL);
}

tn_type tn_struct(tn_context *cx, const char *name, tn_layout layout, const tn_field_spec *fields,
                  size_t count) {
    if (!context_enter(cx, "tn_struct")) return (tn_type){0};
    return whole_record(cx, TN_KIND_STRUCT, name, layout, fields, count);
}

tn_type tn_union(tn_context *cx, const char *name, tn_layout layout, const tn_field_spec *fields,
                 size_t count) {
    if (!context_enter(cx, "tn_union")) return (tn_type){0};
    return whole_record(cx, TN_KIND_UNION, name, layout, fields, count);
}

tn_type tn_tagged_union(tn_context *cx, const char *name, const tn_field_spec *fields,
                        size_t count) {
    if (!context_enter(cx, "tn_tagged_union")) return (tn_type){0};
    return whole_record(cx, TN_KIND_TAGGED_UNION, name, TN_LAYOUT_AUTO, fields, count);
}
