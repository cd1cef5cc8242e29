/* Where places come from, the places within them, and their addresses. */
#include "tenon/place.h"
#include "types/alias.h"

#include "builder/generic.h"
#include "builder/scalar.h"

#include <inttypes.h>

enum { INHERITED_FLAGS = ~PLACE_OVERALIGNED };

static const tn_place no_place;

/* ---- Sources ---- */

/* A place whose type has no size is aligned to a byte. */
static bool natural_alignment(Builder *b, Type *type, uint32_t *alignment) {
    bool is_sized = type_has_size(type);
    if (is_sized && !type_lay_out(b->cx, type)) return false;
    *alignment = is_sized ? type->alignment : 1;
    return true;
}

tn_place tn_global_place(tn_builder *builder, tn_global global) {
    Builder *b = ENTER(builder);
    Symbol *symbol = b ? module_global_from_handle(b->m, global) : NULL;
    if (!symbol) return no_place;
    Place place = {symbol->type, .flags = symbol->is_const ? PLACE_CONST | PLACE_FROZEN : 0};
    if (!natural_alignment(b, symbol->type, &place.address.alignment)) return no_place;
    if (alias_alignment(symbol->spelling))
        place.address.alignment =
            (uint32_t)min_u64(place.address.alignment, symbol->spelling->alignment);
    if (symbol->alignment > place.address.alignment) {
        place.address.alignment = symbol->alignment;
        place.flags |= PLACE_OVERALIGNED;
    }
    if (symbol->is_thread_local) {
        place.address.base = emit_unary(b, IR_THREAD_LOCAL, MACHINE_POINTER, symbol->id);
        return publish_place(b, place);
    }
    place.address.base = emit_symbol(b, symbol);
    return publish_place_in(b, place, 0);
}

static bool pointee_place(Builder *b, const Value *pointer, Place *place) {
    Type *type = pointer->type;
    *place = (Place){
        .type = type->child ? type->child : type_child(b->cx, type),
        .address = {pointer->ref, 0, 1},
        .bits = type->pointer_bits,
        .flags = PLACE_OVERALIGNED | (type->flags & (PLACE_CONST | PLACE_VOLATILE)),
    };
    if (!place->type || !(place->address.alignment = type_pointer_alignment(b->cx, type)))
        return false;
    if (type_pointer_within(type)->stated_alignment) place->flags |= PLACE_ALIGNED_AS_STATED;
    return true;
}

tn_place tn_deref(tn_builder *builder, tn_value pointer) {
    Builder *b = ENTER(builder);
    Value value;
    Place place;
    if (!b || !use_value(b, pointer, &value)) return no_place;
    if (value.type->kind != TN_KIND_POINTER) {
        builder_fail_kind(b, "a pointer", value.type);
        return no_place;
    }
    return pointee_place(b, &value, &place) ? publish_place(b, place) : no_place;
}

/* An optional pointer's own type; any other as it is. */
static Type *without_null(Type *type) {
    return type->kind == TN_KIND_OPTIONAL && type_is_address(type) ? type->child : type;
}

tn_place tn_place_at(tn_builder *builder, tn_value pointer, int64_t offset, tn_type type,
                     uint32_t alignment) {
    Builder *b = ENTER(builder);
    Type *held = b ? use_type(b, type) : NULL;
    Value value;
    if (!held || !use_value(b, pointer, &value)) return no_place;
    const Type *plain = without_null(value.type);
    if (plain->kind != TN_KIND_POINTER || plain->pointer_bits.host_size) {
        builder_fail_kind(b, "a pointer to whole bytes", value.type);
        return no_place;
    }
    if (alignment && !type_check_alignment(b->cx, alignment, b->site.location)) return no_place;
    Place place = {held, address_at(b, (Address){value.ref, 0, 1}, (uint64_t)offset),
                   .flags = plain->flags & (PLACE_CONST | PLACE_VOLATILE)};
    place.address.alignment = alignment ? alignment : held->alignment;
    if (alignment) place.flags |= PLACE_OVERALIGNED | PLACE_ALIGNED_AS_STATED;
    return publish_place(b, place);
}

tn_place tn_value_place(tn_builder *builder, tn_value value) {
    Builder *b = ENTER(builder);
    Value held;
    if (!b || !peek_value(b, value, &held)) return no_place;
    Address address = value_frozen(b, &held, held.type->alignment);
    return publish_place(b, (Place){held.type, address, .flags = PLACE_CONST | PLACE_FROZEN});
}

tn_place tn_volatile(tn_builder *builder, tn_place place) {
    Builder *b = ENTER(builder);
    Place view;
    if (!b || !use_place(b, place, &view)) return no_place;
    view.flags |= PLACE_VOLATILE;
    return publish_place_in(b, view, view.block);
}

/* ---- Fields ---- */

static bool check_has_fields(Builder *b, Type *type) {
    bool has_fields = type_is_record(type) || type->kind == TN_KIND_SLICE;
    return has_fields ? type_lay_out(b->cx, type)
                      : builder_fail_kind(b, "a struct, a union or a slice", type);
}

const Field *field_named(Builder *b, Type *type, const char *name) {
    if (!check_has_fields(b, type)) return NULL;
    int32_t index = name ? type_find_field(b->cx, type, name) : -1;
    if (index >= 0) return &type->fields[index];
    builder_fail(b, TN_ERROR_ARGUMENT, "%s has no field named '%s'", name_of(b, type),
                 name ? name : "");
    return NULL;
}

const Field *field_numbered(Builder *b, Type *type, uint32_t index) {
    if (!check_has_fields(b, type)) return NULL;
    if (index < type->field_count && type->fields[index].name) return &type->fields[index];
    builder_fail(b, TN_ERROR_ARGUMENT, "%s has no %sfield %u", name_of(b, type),
                 index < type->field_count ? "name for " : "", index);
    return NULL;
}

static bool may_hold_dynamic_tag(const Type *type) {
    return UNLIKELY(type->is_dynamic) &&
           (type->kind == TN_KIND_OPTIONAL || type->kind == TN_KIND_TAGGED_UNION);
}

Place place_field(Builder *b, const Place *place, const Field *field) {
    Place inner = {field->type, place->address, .flags = place->flags & INHERITED_FLAGS};
    if (UNLIKELY(place->bits.host_size)) {
        inner.bits = (tn_bit_range){place->bits.host_size, place->bits.offset + field->bits.offset,
                                    field->bits.width};
        return inner;
    }
    inner.address = UNLIKELY(place->type->is_dynamic)
                        ? dynamic_field(b, place, field)
                        : address_at(b, place->address, field->offset);
    inner.bits = field->bits;
    if (UNLIKELY(field->alignment > field->type->alignment)) inner.flags |= PLACE_OVERALIGNED;
    const Tag *tag = &place->type->tag;
    if (UNLIKELY(tag->in_niche) ? field == &place->type->fields[tag->untagged]
                                : may_hold_dynamic_tag(place->type))
        inner.flags |= PLACE_HOLDS_TAG;
    return inner;
}

tn_place tn_field(tn_builder *builder, tn_place aggregate, const char *name) {
    Builder *b = ENTER(builder);
    Place place;
    if (!b || !use_place(b, aggregate, &place)) return no_place;
    const Field *field = field_named(b, place.type, name);
    return field ? publish_place(b, place_field(b, &place, field)) : no_place;
}

tn_place tn_field_at(tn_builder *builder, tn_place aggregate, uint32_t index) {
    Builder *b = ENTER(builder);
    Place place;
    if (!b || !use_place(b, aggregate, &place)) return no_place;
    const Field *field = field_numbered(b, place.type, index);
    return field ? publish_place(b, place_field(b, &place, field)) : no_place;
}

tn_place tn_payload(tn_builder *builder, tn_place optional) {
    Builder *b = ENTER(builder);
    Place place;
    if (!b || !use_sized_place(b, optional, &place)) return no_place;
    if (place.type->kind != TN_KIND_OPTIONAL) {
        builder_fail_kind(b, "an optional", place.type);
        return no_place;
    }
    if (place.type->form != FORM_SCALAR)
        return publish_place(b, place_field(b, &place, &place.type->fields[1]));
    place.type = place.type->child;
    place.flags |= PLACE_HOLDS_TAG;
    return publish_place(b, place);
}

/* ---- Elements ---- */

/* A constant of a wider type must not pass for its low bits. */
static bool check_fits_usize(Builder *b, tn_value handle) {
    const Type *usize = b->cx->usize_type;
    Value index;
    uint128 number;
    if (!use_value(b, handle, &index)) return false;
    const Type *type = index.type;
    if (type->bits <= usize->bits || !constant_bits(b, index.ref, &number)) return true;
    number = extend_bits(number, type->bits, type->is_signed);
    return constant_check_integer(b->cx, usize, number, type->is_signed && number >> 127);
}

bool use_index(Builder *b, Type *array, tn_value handle, IrRef *index) {
    if (!type_is_sequence(array)) {
        builder_fail_kind(b, "an array or a vector", array);
        return false;
    }
    if (!type_lay_out(b->cx, array) || !use_count(b, handle, index)) return false;
    uint128 known;
    if (!constant_bits(b, *index, &known)) return true;
    if (known < array->length || array->param_count) return check_fits_usize(b, handle);
    return builder_fail(b, TN_ERROR_ARGUMENT, "index %" PRIu64 " is outside %s", (uint64_t)known,
                        name_of(b, array));
}

static Place item_place(Builder *b, const Place *first, Type *element, IrRef index) {
    Place item = {element, address_of_item(b, first->address, element, index),
                  .flags = first->flags & INHERITED_FLAGS};
    if (UNLIKELY(first->bits.host_size))
        builder_fail(b, TN_ERROR_TYPE, "cannot index a place that has a bit range");
    return item;
}

Place place_element(Builder *b, const Place *array, IrRef index) {
    return item_place(b, array, array->type->child, index);
}

/* As the last member of a C struct, whose elements lie beyond it. */
static bool is_flexible(const Type *type) {
    return type->kind == TN_KIND_ARRAY && type->length == 0 && !type->param_count;
}

static tn_place element_of(Builder *b, const Place *array, tn_value index) {
    IrRef ref;
    bool is_usable = is_flexible(array->type)
                         ? type_lay_out(b->cx, array->type) && use_count(b, index, &ref)
                         : use_index(b, array->type, index, &ref);
    if (!is_usable) return no_place;
    return publish_place(b, place_element(b, array, ref));
}

tn_place tn_element(tn_builder *builder, tn_place array, tn_value index) {
    Builder *b = ENTER(builder);
    Place place;
    return b && use_place(b, array, &place) ? element_of(b, &place, index) : no_place;
}

static bool points_to_many(const Type *type) {
    return type->kind == TN_KIND_POINTER && type->flags & TN_POINTER_MANY;
}

static bool find_item(Builder *b, const Value *pointer, tn_value index, Place *item) {
    Place first;
    IrRef ref;
    if (!pointee_place(b, pointer, &first) || !type_lay_out(b->cx, first.type) ||
        !use_count(b, index, &ref))
        return false;
    *item = item_place(b, &first, first.type, ref);
    return true;
}

tn_place tn_index(tn_builder *builder, tn_value pointer, tn_value index) {
    Builder *b = ENTER(builder);
    Value value;
    Place place;
    if (!b || !use_value(b, pointer, &value)) return no_place;
    if (value.type->kind == TN_KIND_SLICE || points_to_many(value.type))
        return find_item(b, &value, index, &place) ? publish_place(b, place) : no_place;
    if (value.type->kind == TN_KIND_POINTER && pointee_place(b, &value, &place) &&
        type_is_sequence(place.type))
        return element_of(b, &place, index);
    builder_fail_kind(b, "a slice, a many-item pointer or a pointer to an array", value.type);
    return no_place;
}

/* ---- Addresses ---- */

tn_type tn_place_type(tn_builder *builder, tn_place place) {
    Builder *b = ENTER(builder);
    if (!b) return (tn_type){0};
    if (place.owner == b->serial && ~place.index < b->places.count)
        return type_handle(b->cx, b->places.items[~place.index].type);
    context_fail_handle(b->cx, "place", place.owner);
    return (tn_type){0};
}

/* An alignment that a place has only by luck stays out of the pointer's type. */
static Type *pointer_type_for(Builder *b, const Place *place, uint32_t flags) {
    uint32_t natural, alignment = place->address.alignment;
    if (!natural_alignment(b, place->type, &natural)) return NULL;
    bool is_stated =
        (place->flags & PLACE_OVERALIGNED && !place->type->is_dynamic) || place->bits.host_size;
    if (!may_be_misaligned(place) && (alignment == natural || !is_stated)) alignment = 0;
    flags |= place->flags & (PLACE_CONST | PLACE_VOLATILE);
    return type_pointer(b->cx, place->type, flags, alignment, place->bits);
}

static tn_value publish_address(Builder *b, Type *type, const Place *place) {
    if (!type || !type_lay_out(b->cx, type)) return (tn_value){0};
    return publish_scalar(b, type, address_ref(b, place->address));
}

tn_value tn_address(tn_builder *builder, tn_place place) {
    Builder *b = ENTER(builder);
    Place found;
    if (!b || !use_place(b, place, &found)) return (tn_value){0};
    return publish_address(b, pointer_type_for(b, &found, 0), &found);
}

/* ---- Arithmetic on pointers ---- */

tn_value tn_advance(tn_builder *builder, tn_value pointer, tn_value count) {
    Builder *b = ENTER(builder);
    Value value;
    Place item;
    if (!b || !use_value(b, pointer, &value)) return (tn_value){0};
    Type *given = value.type, *plain = value.type = without_null(given);
    if (!points_to_many(plain)) {
        builder_fail_kind(b, "a many-item pointer", given);
        return (tn_value){0};
    }
    if (!find_item(b, &value, count, &item)) return (tn_value){0};
    if (item.address.alignment == type_pointer_alignment(b->cx, plain))
        return publish_scalar(b, given, address_ref(b, item.address));
    item.flags |= PLACE_OVERALIGNED;
    Type *type = pointer_type_for(b, &item, plain->flags);
    if (type && given != plain) type = type_optional(b->cx, type);
    return publish_address(b, type, &item);
}

static Type *use_pointee(Builder *b, tn_value handle, IrRef *address) {
    Value value;
    if (!use_value(b, handle, &value)) return NULL;
    Type *pointer = without_null(value.type);
    if (pointer->kind != TN_KIND_POINTER || pointer->pointer_bits.host_size) {
        builder_fail_kind(b, "a pointer to whole items", value.type);
        return NULL;
    }
    *address = scalar_to_bits(b, value.ref);
    Type *pointee = type_child(b->cx, pointer);
    return pointee && type_lay_out(b->cx, pointee) ? pointee : NULL;
}

/* A type parameter may turn out to have no size, and its items are then all in one place. */
static IrRef items_in(Builder *b, IrRef bytes, Type *item) {
    if (!item->is_dynamic && is_power_of_two(item->size)) {
        IrRef shift = emit_constant(b, b->usize, floor_log2(item->size));
        return item->size == 1 ? bytes
                               : emit_with(b, IR_SHR_SIGNED, IR_EXACT, b->usize, bytes, shift, 0);
    }
    IrRef size = emit_size(b, item);
    if (item->is_dynamic)
        size = emit_select(b, emit_compare_immediate(b, IR_EQ, size, 0),
                           emit_constant(b, b->usize, 1), size);
    return emit_with(b, IR_DIV_SIGNED, IR_EXACT, b->usize, bytes, size, 0);
}

tn_value tn_pointer_difference(tn_builder *builder, tn_value x, tn_value y) {
    Builder *b = ENTER(builder);
    IrRef left, right;
    Type *item = b ? use_pointee(b, x, &left) : NULL;
    Type *other = item ? use_pointee(b, y, &right) : NULL;
    if (!other) return (tn_value){0};
    if (!same_type(b, item, other))
        context_fail_types(b->cx, item, other, "cannot subtract a pointer to %s from one to %s",
                           name_of(b, other), name_of(b, item));
    else if (item->size == 0 && !item->is_dynamic)
        builder_fail_kind(b, "items that have a size", item);
    Type *isize = b->site.failed ? NULL : type_integer(b->cx, b->cx->usize_type->bits, true);
    if (!isize || !type_lay_out(b->cx, isize)) return (tn_value){0};
    return publish_scalar(b, isize,
                          items_in(b, emit_binary(b, IR_SUB, b->usize, left, right), item));
}
