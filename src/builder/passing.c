/* A direct value's parts: the builder's own registers where it can be, and otherwise its bytes. */
#include "builder/passing.h"

#include "builder/roots.h"
#include "builder/scalar.h"

static bool has_wider_lanes(Machine part, Machine value) {
    return machine_lanes(value) && machine_lanes(part) == machine_lanes(value) &&
           machine_bits(part) > max_u64(machine_bits(value), 8);
}

/* Whether the parts are the very registers that the builder holds the value in, or wider ones. */
static bool travels_as_held(const Builder *b, const AbiValue *abi, const AbiPart *parts) {
    const Type *type = abi->type;
    if (type->form == FORM_PAIR)
        return abi->part_count == 2 && parts[0].type == MACHINE_POINTER &&
               parts[1].type == b->usize;
    if (type->form != FORM_SCALAR || abi->part_count != 1) return false;
    return parts[0].type == type->machine || has_wider_lanes(parts[0].type, type->machine) ||
           (machine_is_integer_or_bool(type->machine) && machine_is_integer(parts[0].type));
}

/* Where the last part ends, which may be past the value's own end. */
static uint64_t extent_of(const Builder *b, const AbiValue *abi, const AbiPart *parts) {
    uint64_t extent = abi->type->size;
    uint32_t pointer_size = b->cx->target->facts.pointer_size;
    for (uint32_t i = 0; i < abi->part_count; i++)
        extent = max_u64(extent, parts[i].offset + machine_size(parts[i].type, pointer_size));
    return extent;
}

static Place padded_place(Builder *b, const AbiValue *abi, const AbiPart *parts) {
    Address slot = new_slot(b, extent_of(b, abi, parts), abi->type->alignment);
    if (abi->type->has_roots) note_root_slot(b, slot, abi->type);
    return (Place){abi->type, slot, .flags = PLACE_FRESH};
}

/* A value whose parts overhang it is read from a padded copy, never past its own end. */
void push_direct(Builder *b, const AbiValue *abi, const AbiPart *parts, const Value *value) {
    if (travels_as_held(b, abi, parts)) {
        push_operand(b, scalar_resize(b, value->ref, parts[0].type, value->type->is_signed));
        if (abi->part_count == 2) push_operand(b, value->length);
        return;
    }
    bool overhangs = extent_of(b, abi, parts) > abi->type->size;
    Place source = overhangs ? padded_place(b, abi, parts) : value_source(b, value);
    if (overhangs) store_value(b, &source, value);
    for (uint32_t i = 0; i < abi->part_count; i++)
        push_operand(
            b, emit_load(b, parts[i].type, address_at(b, source.address, parts[i].offset), 0));
}

static IrRef narrow_part(Builder *b, const AbiPlan *plan, const Type *type, IrRef part) {
    Scalar scalar = {type->machine, type->bits, type->is_signed};
    if (machine_of(b, part) != type->machine) {
        if (type->machine == MACHINE_BOOL) return scalar_from_bits(b, scalar, part);
        if (machine_lane(type->machine) == MACHINE_BOOL)
            return emit_compare_immediate(b, IR_NE, emit_immediate(b, IR_AND, part, 1), 0);
        part = scalar_resize(b, part, type->machine, false);
    }
    return plan->is_tenon ? part : scalar_normalize(b, scalar, part);
}

Value receive_direct(Builder *b, const AbiPlan *plan, const AbiValue *abi, const AbiPart *parts,
                     IrRef first) {
    Type *type = abi->type;
    if (b->site.failed) return scalar_value(type, IR_NO_REF);
    if (travels_as_held(b, abi, parts))
        return type->form == FORM_PAIR ? (Value){type, .ref = first, .length = first + 1}
                                       : scalar_value(type, narrow_part(b, plan, type, first));
    Place place = padded_place(b, abi, parts);
    for (uint32_t i = 0; i < abi->part_count; i++)
        emit_store(b, address_at(b, place.address, parts[i].offset), first + i, place.flags);
    return finish_fresh(b, &place);
}

Value receive_nothing(Builder *b, Type *type) {
    return type->form == FORM_EMPTY ? empty_value(b, type)
                                    : (Value){type, .holding = HELD_AS_UNDEFINED};
}
