/* Writes types and plans as the calls that would make them again. It resolves nothing. */
#include "saved/writer.h"
#include "types/generic.h"

/* A key is a Type's address, or one more than an Alias's. */
enum { KEY_OF_ALIAS = 1 };

static uint32_t number_of(Writer *w, const Type *type, const Alias *spelling) {
    if (spelling && spelling->type == type)
        return writer_number(w, &w->types, (uintptr_t)spelling + KEY_OF_ALIAS);
    return type ? writer_number(w, &w->types, (uintptr_t)type) : 0;
}

void put_type(Writer *w, const Type *type, const Alias *spelling) {
    put_number(w, number_of(w, type, spelling));
}

/* ---- Plans ---- */

void put_plan(Writer *w, const AbiPlan *plan) {
    put_number(w, writer_number(w, &w->plans, (uintptr_t)plan));
}

void write_plans(Writer *w) {
    put_number(w, w->plans.keys.count);
    VECTOR_EACH (key, &w->plans.keys) {
        const AbiPlan *plan = (const AbiPlan *)*key;
        put_number(w, (plan->is_variadic ? TN_SIGNATURE_VARIADIC : 0) |
                          (plan->is_tenon ? TN_SIGNATURE_TENON : 0) |
                          (plan->has_area ? TN_SIGNATURE_TAIL : 0));
        put_type(w, plan->result.type, NULL);
        put_number(w, plan->param_count);
        for (uint32_t i = 0; i < plan->param_count; i++) put_type(w, plan->params[i].type, NULL);
        put_number(w, plan->fixed_count);
        put_number(w, plan_fingerprint(plan));
    }
}

/* ---- Types without fields ---- */

/* Its parts are `first`, unless that is NULL, and then the list. */
static void begin(Writer *w, StoredForm form, const Type *type, const Type *first, TypeList list) {
    put_number(w, form);
    put_number(w, (first != NULL) + list.count);
    if (first) put_type(w, first, NULL);
    for (uint32_t i = 0; i < list.count; i++) put_type(w, list.items[i], NULL);
    put_number(w, type_fingerprint(type));
}

static void begin_plain(Writer *w, StoredForm form, const Type *type) {
    begin(w, form, type, type->child, (TypeList){type->params, type->param_count});
}

/* A pointee that came from a callback is no part, for it may lead back to the pointer. */
static void write_pointer(Writer *w, const Type *type) {
    const Type *pointer = type_pointer_within(type);
    bool is_lazy = pointer->callbacks && pointer->callbacks->pointee;
    begin(w, type == pointer ? STORED_POINTER : STORED_SLICE, type, is_lazy ? NULL : pointer->child,
          (TypeList){0});
    put_number(w, type->flags);
    put_number(w, pointer->callbacks && pointer->callbacks->number);
    put_number(w, pointer->stated_alignment);
    put_number(w, pointer->pointer_bits.host_size);
    put_number(w, pointer->pointer_bits.offset);
    put_number(w, pointer->pointer_bits.width);
    if (is_lazy) put_type(w, pointer->child, NULL);
}

static void write_array(Writer *w, const Type *array) {
    begin_plain(w, STORED_ARRAY, array);
    put_number(w, array->callbacks && array->callbacks->number);
    put_number(w, array->length);
}

static void write_signature(Writer *w, const Type *type) {
    if (type->generic) {
        begin(w, STORED_GENERIC_SIGNATURE, type, type->generic->origin, type->generic->parameters);
        return;
    }
    begin_plain(w, STORED_SIGNATURE, type);
    put_number(w, type->flags);
}

static void write_alias(Writer *w, const Alias *alias) {
    const Type *type = alias->type;
    put_number(w, alias->name ? STORED_TYPEDEF : STORED_SPELLING);
    uint32_t param_count = type->kind == TN_KIND_FUNCTION ? type->param_count : 0;
    put_number(w, alias->name ? 1 : 2 + param_count);
    put_type(w, type, alias->name ? alias->child : NULL);
    if (!alias->name) put_type(w, type->child, alias->child);
    for (uint32_t i = 0; !alias->name && i < param_count; i++)
        put_type(w, type->params[i], alias->params[i]);
    put_number(w, 0);
    if (!alias->name) return;
    put_text(w, alias->name);
    put_number(w, alias->alignment);
    put_location(w, alias->location);
}

/* ---- Enums and records ---- */

static void write_enum(Writer *w, const Type *type) {
    begin_plain(w, STORED_ENUM, type);
    put_text(w, type->name);
    put_location(w, type->location);
    put_number(w, type->is_exhaustive);
    put_number(w, type->field_count);
    for (uint32_t i = 0; i < type->field_count; i++) {
        put_text(w, type->fields[i].name);
        put_wide(w, type->fields[i].value);
    }
    for (const ValueName *late = type->value_names; late; late = late->next) {
        put_text(w, late->name);
        put_number(w, late->value);
    }
    put_text(w, NULL);
}

static void write_field(Writer *w, const Field *field) {
    put_text(w, field->name);
    put_type(w, field->type, field->alias);
    put_number(
        w, (field->is_bit_field ? STORED_BIT_FIELD : 0) |
               (field->has_offset ? STORED_HAS_OFFSET : 0) | (field->c_packed ? STORED_PACKED : 0) |
               (field->callbacks && field->callbacks->number ? STORED_UNKNOWN_ALIGNMENT : 0));
    put_number(w, field->stated_alignment);
    put_number(w, field->min_alignment);
    if (field->is_bit_field) put_number(w, field->bits.width);
    if (field->has_offset) put_number(w, field->offset);
    put_location(w, field->location);
}

static void write_declared_record(Writer *w, const Type *record) {
    begin(w, STORED_RECORD, record, NULL,
          record->generic ? record->generic->parameters : (TypeList){0});
    put_number(w, record->kind);
    put_text(w, record->name);
    put_location(w, record->location);
    put_number(w, record->layout);
    put_number(w, record->stated_alignment);
    put_number(w, record->max_alignment);
    put_number(w, record->c_packed);
    put_number(w, record->witnesses && record->witnesses->lazy.fields);
    put_number(w, record->stage >= STAGE_FIELDS);
    if (record->stage < STAGE_FIELDS) return;
    put_type(w, record->child, NULL);
    put_number(w, record->field_count);
    for (uint32_t i = 0; i < record->field_count; i++) write_field(w, &record->fields[i]);
}

/* Its fields follow from its origin's. Their types are met so that they keep their layouts. */
static void write_instance(Writer *w, const Type *instance) {
    const Generic *generic = instance->generic;
    begin(w, STORED_INSTANCE, instance, generic->origin,
          (TypeList){generic->arguments, generic->parameters.count});
    put_text(w, instance->name);
    for (uint32_t i = 0; i < instance->field_count; i++)
        number_of(w, instance->fields[i].type, NULL);
}

static void write_record(Writer *w, const Type *record) {
    TypeList parts = {record->params, record->param_count};
    if (record->is_complex) {
        begin(w, STORED_COMPLEX, record, record->fields->type, (TypeList){0});
    } else if (record == w->m->cx->va_list_type) {
        begin_plain(w, STORED_VA_LIST, record);
    } else if (type_is_raw(record)) {
        begin(w, STORED_RAW, record, NULL, parts);
        put_number(w, !!(record->flags & RAW_MOVES_AS_LIKE));
        put_number(w, record->stated_alignment);
    } else if (!record->name) {
        begin(w, STORED_TUPLE, record, NULL, parts);
        put_number(w, record->layout);
    } else {
        (type_is_instance(record) ? write_instance : write_declared_record)(w, record);
    }
}

/* Each is a function of this module, or else one that is imported by its name. */
static void write_witnesses(Writer *w, const Type *record) {
    const Witnesses *witnesses = record->witnesses;
    bool is_own = witnesses->module == w->m->serial;
    put_type(w, record, NULL);
    put_number(w, witnesses->is_non_copyable);
    put_number(w, is_own);
    for (const OwnWitness *own = witnesses->own; own <= &witnesses->own[OPERATION_DESTROY]; own++) {
        if (is_own) {
            put_symbol(w, own->symbol);
        } else {
            put_type(w, own->signature, NULL);
            put_text(w, own->name);
        }
    }
}

/* ---- Any type ---- */

static void write_type(Writer *w, const Type *type) {
    switch ((tn_kind)type->kind) {
    case TN_KIND_NONE:
    case TN_KIND_VOID: begin_plain(w, STORED_VOID, type); break;
    case TN_KIND_BOOL: begin_plain(w, STORED_BOOL, type); break;
    case TN_KIND_INT:
    case TN_KIND_FLOAT:
        begin_plain(w, type->kind == TN_KIND_INT ? STORED_INT : STORED_FLOAT, type);
        put_number(w, type->bits);
        if (type->kind == TN_KIND_INT) put_number(w, type->is_signed);
        break;
    case TN_KIND_POINTER:
    case TN_KIND_SLICE: write_pointer(w, type); break;
    case TN_KIND_ARRAY: write_array(w, type); break;
    case TN_KIND_VECTOR:
        begin_plain(w, STORED_VECTOR, type);
        put_number(w, type->length);
        break;
    case TN_KIND_ENUM: write_enum(w, type); break;
    case TN_KIND_STRUCT:
    case TN_KIND_UNION:
    case TN_KIND_TAGGED_UNION: write_record(w, type); break;
    case TN_KIND_OPTIONAL: begin_plain(w, STORED_OPTIONAL, type); break;
    case TN_KIND_FUNCTION: write_signature(w, type); break;
    case TN_KIND_OPAQUE:
    case TN_KIND_PARAMETER:
        begin_plain(w, type->kind == TN_KIND_OPAQUE ? STORED_OPAQUE : STORED_PARAMETER, type);
        put_text(w, type->name);
        break;
    case TN_KIND_COUNT:
        begin_plain(w, STORED_COUNT, type);
        put_text(w, type->name);
        put_number(w, type->length);
        break;
    }
}

static void write_shared(Writer *w, uint32_t handle_index) {
    put_number(w, STORED_SHARED);
    put_number(w, 0);
    put_number(w, 0);
    put_number(w, handle_index);
}

static void write_entry(Writer *w, uintptr_t key, Buffer *witnesses) {
    const Alias *alias = key & KEY_OF_ALIAS ? (const Alias *)(key - KEY_OF_ALIAS) : NULL;
    const Type *type = alias ? alias->type : (const Type *)key;
    if (w->encoding.shares_types) {
        write_shared(w, alias ? alias->index | TYPE_HANDLE_OF_ALIAS : type->index);
    } else if (alias) {
        write_alias(w, alias);
    } else {
        write_type(w, type);
        w->out = witnesses;
        if (type->witnesses && !type->witnesses->lazy.fields && !w->encoding.chosen)
            write_witnesses(w, type);
    }
}

/* Each has its size before it, so that they can be read in any order. */
void write_types(Writer *w, Buffer *witnesses) {
    Buffer *all = w->out, entry = {.heap = w->heap};
    for (uint32_t i = 0; i < w->types.keys.count && !w->failure; i++) {
        entry.length = 0;
        w->out = &entry;
        write_entry(w, w->types.keys.items[i], witnesses);
        w->out = all;
        if (entry.failed) writer_run_out(w);
        put_number(w, entry.length);
        if (entry.length) buffer_append(all, entry.bytes, entry.length);
    }
    buffer_free(&entry);
}
