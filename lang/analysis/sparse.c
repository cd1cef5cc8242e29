/* Constants of which much is undefined, such as a struct with a buffer, or an error beside a large
 * payload. Code writes their other parts, so that the output holds no image of the whole. */
#include "lang/generic/generic.h"

enum {
    LEAST_WORTH_SKIPPING = 1024, /* bytes */
    MOST_SINGLE_STORES = 64,     /* for the elements of one array */
    LARGEST_TEMPORARY =
        256 << 10, /* a larger one could overflow a stack that the image would not */
    LEAST_WORTH_STARTUP = 64 << 10,
};

static bool is_stored(const Type *type, uint64_t index) {
    if (type->kind != TYPE_STRUCT) return true;
    const FieldNode *node = field_node(type, (uint32_t)index);
    return !type->record->fields[index].is_comptime && !(node->is_unnamed && node->bit_width);
}

static Value payload_of(Sema *s, Value wrapper) {
    Type *type = wrapper.type;
    const Variant *variant = wrapper.variant;
    if (type->kind == TYPE_UNION)
        return value_recast(s, variant->payload, field_type(s, type, variant->index));
    return variant->index == VARIANT_ERROR ? variant->payload
                                           : value_recast(s, variant->payload, type->child);
}

static uint64_t undefined_size(Sema *s, Value constant);

static uint64_t undefined_in_items(Sema *s, Value aggregate) {
    uint64_t size = 0, single_stores = 0;
    for (uint64_t i = 0; i < item_count(aggregate.type); i++) {
        if (!is_stored(aggregate.type, i)) continue;
        Value item = value_item(s, aggregate, i);
        uint64_t own = undefined_size(s, item);
        single_stores += item.kind != VALUE_UNDEFINED && own < LEAST_WORTH_SKIPPING;
        if (aggregate.type->kind == TYPE_ARRAY && single_stores > MOST_SINGLE_STORES) return 0;
        size += own;
    }
    return size;
}

/* How many of its bytes need not be written, counting a tag among them. */
static uint64_t undefined_size(Sema *s, Value constant) {
    Type *type = constant.type;
    check_stack(&s->syntax, s->at);
    if (constant.kind == VALUE_UNDEFINED) return type_size(s, type);
    if (type->kind == TYPE_VECTOR || type_is_packed(type) || type_is_address(type)) return 0;
    switch (constant.kind) {
    case VALUE_NULL: return type_size(s, type);
    case VALUE_ITEMS: return undefined_in_items(s, constant);
    case VALUE_REPEATED: return type->length * undefined_size(s, value_item(s, constant, 0));
    case VALUE_VARIANT: {
        Value payload = payload_of(s, constant);
        return type_size(s, type) - type_size(s, payload.type) + undefined_size(s, payload);
    }
    default: return 0;
    }
}

bool composite_is_sparse(Sema *s, Value constant) {
    Type *type = constant.type;
    if (type_is_comptime_only(s, type) || type_is_dynamic(s, type)) return false;
    type->is_small = type_size(s, type) < LEAST_WORTH_SKIPPING;
    return !type->is_small && undefined_size(s, constant) >= LEAST_WORTH_SKIPPING;
}

/* ---- Writing one in place ---- */

static void write_part(Sema *s, tn_place place, Value part) {
    if (constant_is_sparse(s, part))
        write_sparse(s, place, part);
    else
        tn_store(builder(s), place, emit(s, part));
}

static tn_value emit_count(Sema *s, uint64_t count) {
    return emit(s, integer_from_u64(s, s->types.usize, count));
}

static void write_items(Sema *s, tn_place place, Value aggregate) {
    tn_builder *b = builder(s);
    Type *type = aggregate.type;
    uint64_t done = 0;
    tn_store(b, place, emit(s, value_undefined(type)));
    if (aggregate.kind == VALUE_REPEATED) {
        Value item = value_item(s, aggregate, 0);
        done = type->length;
        if (item.kind != VALUE_UNDEFINED)
            tn_memory_fill(b, tn_element(b, place, emit_count(s, 0)), emit(s, item),
                           emit_count(s, done));
    }
    for (uint64_t i = done; i < item_count(type) + (type->sentinel != NULL); i++) {
        Value item = value_item(s, aggregate, i);
        if (item.kind == VALUE_UNDEFINED || !is_stored(type, i)) continue;
        write_part(s,
                   type->kind == TYPE_STRUCT ? tn_field_at(b, place, (uint32_t)i)
                                             : tn_element(b, place, emit_count(s, i)),
                   item);
    }
}

static void write_variant(Sema *s, tn_place place, Value wrapper) {
    tn_builder *b = builder(s);
    Type *type = wrapper.type;
    uint32_t index = wrapper.variant->index;
    if (type->kind == TYPE_OPTIONAL) {
        tn_set_tag(b, place, 1);
        write_part(s, tn_payload(b, place), payload_of(s, wrapper));
        return;
    }
    if (type->kind == TYPE_ERROR_UNION) {
        tn_store(b, place, emit(s, value_undefined(type)));
        tn_store(b, tn_field_at(b, place, VARIANT_ERROR),
                 emit(s, value_integer(s->types.anyerror, 0)));
    } else if (union_stores_tag(s, type)) {
        tn_set_tag(b, place, index);
    }
    write_part(s, tn_field_at(b, place, index), payload_of(s, wrapper));
}

void write_sparse(Sema *s, tn_place place, Value constant) {
    if (constant.kind == VALUE_NULL)
        tn_set_tag(builder(s), place, 0);
    else
        (constant.kind == VALUE_VARIANT ? write_variant : write_items)(s, place, constant);
}

/* ---- As a value ---- */

/* Whether the library can put it together in one slot, which it then shares with a result. */
static bool is_flat(Sema *s, Value constant) {
    if (constant.kind == VALUE_NULL) return true;
    if (constant.kind == VALUE_VARIANT) return !constant_is_sparse(s, payload_of(s, constant));
    if (constant.type->kind != TYPE_STRUCT) return false;
    for (uint64_t i = 0; i < item_count(constant.type); i++)
        if (constant_is_sparse(s, value_item(s, constant, i))) return false;
    return true;
}

tn_value emit_sparse(Sema *s, Value constant, bool is_returned) {
    tn_builder *b = builder(s);
    if (!is_returned && type_size(s, constant.type) > LARGEST_TEMPORARY) return (tn_value){0};
    if (constant.kind == VALUE_NULL) return tn_make_null(b, lower_type(s, constant.type));
    if (is_flat(s, constant)) return emit_by_parts(s, constant);
    tn_place place = is_returned ? tn_result_place(b) : emit_temporary(s, constant.type).place;
    write_sparse(s, place, constant);
    return tn_load(b, place);
}

/* ---- As a variable's first value ---- */

/* False also where only the library knows, as for a null. */
static bool has_nonzero_part(Value constant) {
    switch (constant.kind) {
    case VALUE_UNDEFINED:
    case VALUE_NULL: return false;
    case VALUE_INTEGER: return constant.integer != 0;
    case VALUE_FLOAT: return *constant.real != 0;
    case VALUE_REPEATED: return has_nonzero_part(constant.items[0]);
    case VALUE_VARIANT:
        return constant.variant->index || has_nonzero_part(constant.variant->payload);
    case VALUE_ITEMS:
        for (uint64_t i = 0; i < item_count(constant.type); i++)
            if (has_nonzero_part(constant.items[i])) return true;
        return false;
    default: return true;
    }
}

bool is_worth_writing_at_startup(Sema *s, Value constant) {
    return constant_is_sparse(s, constant) && undefined_size(s, constant) >= LEAST_WORTH_STARTUP &&
           has_nonzero_part(constant);
}
