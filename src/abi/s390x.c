/* The convention of s390x, without the vector facility: section 1.2.3 of its ELF ABI supplement.
 * Every argument takes one register or one slot of 8 bytes, in which it lies last. */
#include "abi/planner.h"

enum { R2 = 2, INTEGER_REGISTERS = 5, FLOAT_REGISTERS = 4, REGISTER_SAVE_AREA = 160 };

/* Structs of one member count as that member, however deep. Arrays and unions do not. */
static bool is_like_float(const Type *type) {
    while (type->kind == TN_KIND_STRUCT && is_aggregate(type) && type->field_count == 1)
        type = type->fields[0].type;
    return type->kind == TN_KIND_FLOAT;
}

static void place(Planner *planner, AbiPart *part) {
    bool is_float = machine_is_float(part->type);
    if (is_float && planner->floats < FLOAT_REGISTERS)
        part->location = in_register(BANK_FLOAT, 2 * planner->floats++);
    else if (!is_float && planner->integers < INTEGER_REGISTERS)
        part->location = in_register(BANK_INTEGER, R2 + planner->integers++);
    else
        part->location = moved_by(take_stack(planner, 8, 8), 8 - machine_size(part->type, 8));
}

static void classify_argument(Planner *planner, AbiValue *value) {
    const Type *type = value->type;
    AbiPart *part;
    if (is_vector(type) || type->is_complex || type->size > 8 || !is_power_of_two(type->size))
        part = add_address(planner, value, PASS_INDIRECT);
    else if (is_plain_scalar(type))
        part = add_scalar(planner, value, 8);
    else if (is_like_float(type))
        part = add_part(planner, value, type->size == 4 ? MACHINE_F32 : MACHINE_F64, 0);
    else
        part = add_part(planner, value, covering_integer(type->size), 0);
    place(planner, part);
}

static void classify_result(Planner *planner, AbiValue *value) {
    const Type *type = value->type;
    if (!is_plain_scalar(type) || type->size > 8)
        place(planner, add_address(planner, value, PASS_INDIRECT));
    else
        add_scalar(planner, value, 8)->location = machine_is_float(type->machine)
                                                      ? in_register(BANK_FLOAT, 0)
                                                      : in_register(BANK_INTEGER, R2);
}

const Classifier s390x_classifier = {classify_result, classify_argument, .max_parts = 2,
                                     .stack_origin = REGISTER_SAVE_AREA};
