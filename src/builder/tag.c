/* Reading and writing the tags of optionals and tagged unions, plain or in a niche. */
#include "builder/generic.h"
#include "builder/roots.h"
#include "builder/scalar.h"
#include "tenon/place.h"

bool check_has_tag(Builder *b, const Type *type) {
    return type->kind == TN_KIND_OPTIONAL || type->kind == TN_KIND_TAGGED_UNION ||
           builder_fail_kind(b, "an optional or a tagged union", type);
}

/* The variant's number, as an integer that can hold every one. */
static IrRef decode_niche(Builder *b, const Type *type, IrRef stored) {
    const Tag *tag = &type->tag;
    IrRef rank = emit_immediate(b, IR_SUB, stored, tag->first);
    IrRef is_tagged = emit_compare_immediate(b, IR_UNSIGNED_LT, rank, type->field_count - 1);
    rank = scalar_resize(b, rank, MACHINE_I32, false);
    IrRef is_after = emit_compare_immediate(b, IR_UNSIGNED_GE, rank, tag->untagged);
    IrRef variant =
        emit_binary(b, IR_ADD, MACHINE_I32, rank, scalar_resize(b, is_after, MACHINE_I32, false));
    return emit_select(b, is_tagged, variant, emit_constant(b, MACHINE_I32, tag->untagged));
}

static IrRef load_stored_tag(Builder *b, const Place *place) {
    const Tag *tag = &place->type->tag;
    return load_bytes(b, address_at(b, place->address, tag->offset), tag->size, place->flags);
}

static IrRef load_presence(Builder *b, const Place *place) {
    const Tag *tag = &place->type->tag;
    if (place->type->form == FORM_SCALAR)
        return emit_compare_immediate(b, IR_NE, load_value(b, place).ref, 0);
    return emit_compare_immediate(b, IR_NE, load_stored_tag(b, place),
                                  tag->in_niche ? tag->first : 0);
}

static Value load_dynamic_tag(Builder *b, const Place *place) {
    Type *type = place->type;
    IrRef tag = dynamic_load_tag(b, place);
    if (b->site.failed || type->kind == TN_KIND_OPTIONAL)
        return scalar_value(b->cx->bool_type, emit_compare_immediate(b, IR_NE, tag, 0));
    return scalar_value(type->child, scalar_resize(b, tag, scalar_of(type->child).machine, false));
}

Value load_tag(Builder *b, const Place *place) {
    Type *type = place->type;
    if (UNLIKELY(type->is_dynamic)) return load_dynamic_tag(b, place);
    if (type->kind == TN_KIND_OPTIONAL)
        return scalar_value(b->cx->bool_type, load_presence(b, place));
    Scalar scalar = scalar_of(type->child);
    if (type->tag.size == 0) {
        uint128 only = type->field_count > 0 ? type->fields[0].value : 0;
        return scalar_value(type->child, emit_constant(b, scalar.machine, only));
    }
    IrRef stored = load_stored_tag(b, place);
    if (type->tag.in_niche) stored = decode_niche(b, type, stored);
    return scalar_value(type->child, scalar_resize(b, stored, scalar.machine, scalar.is_signed));
}

void store_tag(Builder *b, const Place *place, uint32_t variant, bool is_final) {
    const Type *type = place->type;
    const Tag *tag = &type->tag;
    if (UNLIKELY(type->is_dynamic)) dynamic_store_tag(b, place, variant, is_final);
    bool is_untagged = tag->in_niche && variant == tag->untagged;
    if (tag->size == 0 || (is_untagged && is_final)) return;
    if (place->bits.host_size) {
        Value pointer = scalar_value(place->type, emit_constant(b, MACHINE_POINTER, variant));
        store_value(b, place, &pointer);
        return;
    }
    uint128 stored = type_tag_value(type, variant);
    Machine machine = type->form == FORM_SCALAR ? type->machine : machine_integer(8 * tag->size);
    emit_store(b, address_at(b, place->address, tag->offset), emit_constant(b, machine, stored),
               place->flags);
}

/* ---- Payloads that were never written ---- */

static IrRef without_spare_value(Builder *b, const Niche *niche, IrRef x) {
    Machine type = machine_of(b, x);
    x = emit_unary(b, IR_FREEZE, type, x);
    IrRef is_spare =
        niche->count == 1
            ? emit_compare_immediate(b, IR_EQ, x, niche->first)
            : emit_compare_immediate(b, IR_UNSIGNED_LT, emit_immediate(b, IR_SUB, x, niche->first),
                                     niche->count);
    return emit_select(b, is_spare, emit_constant(b, type, niche->valid), x);
}

void mend_niche(Builder *b, const Place *place) {
    const Niche *niche = &place->type->niche;
    if (UNLIKELY(place->type->is_dynamic)) dynamic_mend_niche(b, place);
    if (niche->size == 0) return;
    Address address = address_at(b, place->address, niche->offset);
    IrRef stored = emit_load(b, machine_integer(8 * niche->size), address, place->flags);
    emit_store(b, address, without_spare_value(b, niche, stored), place->flags);
}

/* An unwritten scalar may be copied and passed, but nothing may be computed from it. */
static bool may_be_unwritten(const Builder *b, IrRef x) {
    IrOp op = instruction_of(b, x)->op;
    if (ir_operations[op].family == FAMILY_LEAF) return op == IR_PARAM;
    return op != IR_COMPARE && op != IR_OFFSET && op != IR_INDEX;
}

IrRef mended_scalar(Builder *b, const Type *type, IrRef x) {
    if (type->niche.size == 0 || !may_be_unwritten(b, x)) return x;
    if (type->machine != MACHINE_BOOL) return without_spare_value(b, &type->niche, x);
    return scalar_from_bits(b, scalar_of(type),
                            emit_unary(b, IR_FREEZE, MACHINE_I8, scalar_to_bits(b, x)));
}

/* ---- The public calls ---- */

tn_value tn_load_tag(tn_builder *builder, tn_place place) {
    Builder *b = ENTER(builder);
    Place from;
    if (!b || !use_sized_place(b, place, &from) || !check_has_tag(b, from.type))
        return (tn_value){0};
    return publish(b, load_tag(b, &from));
}

void tn_set_tag(tn_builder *builder, tn_place place, uint32_t index) {
    Builder *b = ENTER(builder);
    Place to;
    if (!b || !use_writable_place(b, place, &to) || !check_has_tag(b, to.type)) return;
    if (to.type->has_roots && to.type->form == FORM_MEMORY) clear_roots(b, &to);
    if (index < to.type->field_count)
        store_tag(b, &to, index, false);
    else
        builder_fail(b, TN_ERROR_ARGUMENT, "%s has no field %u", name_of(b, to.type), index);
}

tn_value tn_tag(tn_builder *builder, tn_value value) {
    Builder *b = ENTER(builder);
    Value held;
    if (!b || !use_value(b, value, &held) || !check_has_tag(b, held.type)) return (tn_value){0};
    if (held.type->form == FORM_SCALAR)
        return publish_scalar(b, b->cx->bool_type, emit_compare_immediate(b, IR_NE, held.ref, 0));
    Place source = value_source(b, &held);
    return publish(b, load_tag(b, &source));
}
