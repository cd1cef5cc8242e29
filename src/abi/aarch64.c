/* The conventions of 64-bit ARM: section 6.8 of the AAPCS64, and Apple's variant of it. Apple's
 * extends narrow integers, packs the stack, and keeps a variadic tail out of registers. */
#include "abi/planner.h"

enum { REGISTERS = 8, RESULT_ADDRESS_REGISTER = 8 };

static bool is_apple(const Planner *planner) {
    return planner->target->convention == CONVENTION_APPLE_ARM64;
}

static bool is_stack_only(const Planner *planner) {
    return is_apple(planner) && planner->in_tail;
}

/* The value's parts, each `step` bytes long, go on the stack one after another. */
static void place_on_stack(Planner *planner, AbiValue *value, uint32_t step, uint32_t alignment) {
    bool is_packed = is_apple(planner) && !planner->in_tail;
    uint32_t size = step * value->part_count;
    AbiLocation start = is_packed ? take_stack(planner, size, alignment)
                                  : take_stack(planner, align_up(size, 8), max_u64(alignment, 8));
    for (uint32_t index = 0; index < value->part_count; index++)
        part_at(planner, value, index)->location = moved_by(start, index * step);
}

/* The parts get consecutive registers, or none does, and then no later argument gets one either. */
static bool place_in_registers(Planner *planner, AbiValue *value, Bank bank, uint32_t count) {
    uint32_t *next = bank == BANK_FLOAT ? &planner->floats : &planner->integers;
    if (is_stack_only(planner)) return false;
    if (*next + count > REGISTERS) {
        *next = REGISTERS;
        return false;
    }
    for (uint32_t index = 0; index < value->part_count; index++)
        part_at(planner, value, index)->location = in_register(bank, *next + index);
    if (count > value->part_count)
        part_at(planner, value, 0)->second = in_register(bank, *next + 1);
    *next += count;
    return true;
}

static void place_integers(Planner *planner, AbiValue *value) {
    uint32_t step = machine_size(part_at(planner, value, 0)->type, 8);
    if (step == 16 && !is_apple(planner)) planner->integers = align_up(planner->integers, 2);
    if (!place_in_registers(planner, value, BANK_INTEGER, step == 16 ? 2 : value->part_count))
        place_on_stack(planner, value, step, step);
}

static void add_homogeneous(Planner *planner, AbiValue *value, Homogeneous shape) {
    uint32_t step = (uint32_t)shape.member->size, alignment = step;
    add_run(planner, value, filling_type(shape.member), shape.count);
    /* In Apple's tail LLVM aligns an array to 8, though va_arg wants a vector's 16. */
    if (is_aggregate(value->type) && !(is_stack_only(planner) && step == 16))
        value->grouping = GROUP_ARRAY;
    if (is_aggregate(value->type) && !is_apple(planner))
        value->stack_alignment = alignment = natural_alignment(value->type) >= 16 ? 16 : 8;
    if (!place_in_registers(planner, value, BANK_FLOAT, shape.count))
        place_on_stack(planner, value, step, alignment);
}

/* Of a value of at most 16 bytes that belongs in integer registers. */
static void add_integers(Planner *planner, AbiValue *value) {
    const Type *type = value->type;
    uint32_t alignment = is_apple(planner) ? type->alignment : natural_alignment(type);
    if (is_plain_scalar(type)) {
        add_scalar(planner, value, is_apple(planner) ? 4 : 0);
    } else if (is_vector(type)) {
        add_part(planner, value, MACHINE_I32, 0);
    } else if (alignment >= 16) {
        add_part(planner, value, MACHINE_I128, 0);
    } else {
        add_run(planner, value, MACHINE_I64, type->size > 8 ? 2 : 1);
        if (type->size > 8) value->grouping = GROUP_ARRAY;
    }
}

static void classify_argument(Planner *planner, AbiValue *value) {
    if (is_empty(value->type)) return;
    Homogeneous shape = find_homogeneous(value->type);
    if (shape.count > 0) {
        add_homogeneous(planner, value, shape);
        return;
    }
    if (value->type->size > 16)
        add_address(planner, value, PASS_INDIRECT);
    else
        add_integers(planner, value);
    place_integers(planner, value);
}

/* The standard has no vector of under 8 bytes. Clang returns three lanes as three scalars, and
 * widens two or four integers until they fill those 8. */
static void return_tiny_vector(Planner *planner, AbiValue *value) {
    uint32_t lanes = (uint32_t)value->type->length;
    if (add_scattered_lanes(planner, value)) {
        for (uint32_t lane = 0; lane < lanes; lane++)
            part_at(planner, value, lane)->location = in_register(BANK_INTEGER, lane);
        return;
    }
    AbiPart *part = add_scalar(planner, value, 0);
    part->location = in_register(BANK_FLOAT, 0);
    if (lanes > 1 && machine_is_integer(machine_lane(part->type)))
        part->type = machine_vector(machine_integer(64 / lanes), lanes);
}

/* A result is where it would be as the first argument. */
static void classify_result(Planner *planner, AbiValue *value) {
    const Type *type = value->type;
    if (is_empty(type)) return;
    if (type->size > 16 && find_homogeneous(type).count == 0) {
        add_address(planner, value, PASS_INDIRECT)->location =
            in_register(BANK_INTEGER, RESULT_ADDRESS_REGISTER);
    } else if (is_vector(type) && type->size < 8) {
        return_tiny_vector(planner, value);
    } else {
        classify_argument(planner, value);
        value->stack_alignment = planner->integers = planner->floats = 0;
    }
}

const Classifier aarch64_classifier = {classify_result, classify_argument, .max_parts = 4};
