/* The LP64D convention of RISC-V: the integer and the hardware floating-point chapters of its
 * psABI. */
#include "abi/planner.h"

enum { A0 = 10, REGISTERS = 8 }; /* a0 and fa0 are both number 10 */

typedef struct FlatScalar {
    Machine type;
    uint64_t offset;
} FlatScalar;

/* A struct taken apart into at most two scalars. They are in the order of their offsets, as C would
 * declare them, which need not be the order of the fields. */
typedef struct Flattened {
    FlatScalar scalars[2];
    uint32_t count, floats;
} Flattened;

static bool add_flat_scalar(Flattened *flat, Machine type, uint64_t offset) {
    if (flat->count == 2) return false;
    bool is_first = flat->count++ == 0 || offset < flat->scalars[0].offset;
    if (is_first) flat->scalars[1] = flat->scalars[0];
    flat->scalars[is_first ? 0 : 1] = (FlatScalar){type, offset};
    flat->floats += machine_is_float(type);
    return true;
}

/* The bytes that its bits lie in travel as one integer. */
static bool flatten_bit_field(Flattened *flat, const Field *field, uint64_t offset) {
    if (is_zero_width(field)) return true;
    uint32_t bits = field->bits.offset % 8 + field->bits.width;
    return bits <= 64 &&
           add_flat_scalar(flat, machine_integer(bits), offset + field->bits.offset / 8);
}

static bool flatten(Flattened *flat, const Type *type, uint64_t offset) {
    if (is_empty(type)) return true;
    if (is_plain_scalar(type))
        return type->size <= 8 && type->machine != MACHINE_POINTER &&
               add_flat_scalar(flat, stored_type(type), offset);
    if (type->kind == TN_KIND_ARRAY) {
        for (uint64_t at = 0; at < type->size; at += type->child->size)
            if (!flatten(flat, type->child, offset + at)) return false;
        return true;
    }
    if (type->kind != TN_KIND_STRUCT) return false;
    for (uint32_t index = 0; index < type->field_count; index++) {
        const Field *field = &type->fields[index];
        if (field->is_bit_field ? !flatten_bit_field(flat, field, offset + field->offset)
                                : !flatten(flat, field->type, offset + field->offset))
            return false;
    }
    return true;
}

/* One or two floats, or a float and an integer, get a register each if there are enough. */
static bool add_flattened(Planner *planner, AbiValue *value) {
    Flattened flat = {0};
    if (planner->in_tail || !flatten(&flat, value->type, 0) || flat.floats == 0) return false;
    if (planner->floats + flat.floats > REGISTERS ||
        planner->integers + (flat.count - flat.floats) > REGISTERS)
        return false;
    for (uint32_t index = 0; index < flat.count; index++) {
        AbiPart *part =
            add_part(planner, value, flat.scalars[index].type, flat.scalars[index].offset);
        part->location = machine_is_float(part->type)
                             ? in_register(BANK_FLOAT, A0 + planner->floats++)
                             : in_register(BANK_INTEGER, A0 + planner->integers++);
    }
    return true;
}

static AbiLocation take_word(Planner *planner, uint32_t alignment) {
    if (planner->integers >= REGISTERS) return take_stack(planner, 8, alignment);
    return in_register(BANK_INTEGER, A0 + planner->integers++);
}

/* A pair may be split between the last register and the stack. In a tail an aligned one starts in
 * an even register. */
static void place_words(Planner *planner, AbiValue *value) {
    for (uint32_t index = 0; index < value->part_count; index++) {
        AbiPart *part = part_at(planner, value, index);
        bool is_pair = machine_size(part->type, 8) == 16;
        if (is_pair && planner->in_tail) planner->integers = align_up(planner->integers, 2);
        part->location = take_word(planner, is_pair ? 16 : 8);
        AbiLocation second = is_pair ? take_word(planner, 8) : (AbiLocation){0};
        if (part->location.bank != BANK_STACK) part->second = second;
    }
}

static void classify_argument(Planner *planner, AbiValue *value) {
    const Type *type = value->type;
    if (type->size == 0 || add_flattened(planner, value)) return;
    if (type->size > 16) {
        add_address(planner, value, PASS_INDIRECT);
    } else if (is_plain_scalar(type)) {
        /* Whatever its own sign, a 32-bit integer is kept sign-extended. */
        AbiPart *part = add_scalar(planner, value, 8);
        if (part->type == MACHINE_I32) part->extension = EXTEND_SIGN;
    } else if (type->alignment == 16) {
        add_part(planner, value, MACHINE_I128, 0);
    } else {
        add_run(planner, value, MACHINE_I64, type->size > 8 ? 2 : 1);
    }
    place_words(planner, value);
}

/* A result is where it would be as the first argument. */
static void classify_result(Planner *planner, AbiValue *value) {
    classify_argument(planner, value);
    if (value->passing == PASS_DIRECT) planner->integers = planner->floats = 0;
}

const Classifier riscv64_classifier = {classify_result, classify_argument, .max_parts = 2};
