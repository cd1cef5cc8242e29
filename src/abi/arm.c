/* The conventions of 32-bit ARM: sections 6.5 and 7.1 of the AAPCS. In the base standard floats
 * travel as integers do, and a variadic function follows that on every target. */
#include "abi/planner.h"

enum {
    CORE_REGISTERS = 4,
    SINGLE_REGISTERS = 16, /* s0 to s15, which are also d0 to d7 and q0 to q3 */
    MAX_WORDS = MAX_PARTS, /* a longer aggregate is copied by the back end, not taken apart */
};

/* The first register of `size` bytes of core registers and then of stack. Only the first argument
 * that overflows the registers may be split; `in_registers` is how many of its bytes they hold. */
static AbiLocation take_core(Planner *planner, uint64_t size, uint32_t alignment,
                             uint32_t *in_registers) {
    uint32_t first = (uint32_t)min_u64(align_up(planner->integers, alignment / 4), CORE_REGISTERS);
    uint32_t room = (CORE_REGISTERS - first) * 4;
    *in_registers = size <= room ? (uint32_t)size : planner->stack == 0 ? room : 0;
    planner->integers = size <= room ? first + *in_registers / 4 : CORE_REGISTERS;
    if (*in_registers == 0) return take_stack(planner, size, alignment);
    planner->stack += size - *in_registers;
    return in_register(BANK_INTEGER, first);
}

static AbiLocation word_location(AbiLocation start, uint32_t in_registers, uint32_t offset) {
    if (start.bank == BANK_STACK) return moved_by(start, offset);
    return offset < in_registers ? in_register(BANK_INTEGER, start.number + offset / 4)
                                 : (AbiLocation){BANK_STACK, offset - in_registers};
}

/* `size` is that of all the value's parts. A part of more than a word goes on in `second`. */
static void place_in_core(Planner *planner, AbiValue *value, uint64_t size, uint32_t alignment) {
    uint32_t in_registers;
    AbiLocation start = take_core(planner, align_up(size, 4), alignment, &in_registers);
    for (uint32_t index = 0; index < value->part_count; index++) {
        AbiPart *part = part_at(planner, value, index);
        part->location = word_location(start, in_registers, part->offset);
        if (size / value->part_count > 4 && part->location.bank == BANK_INTEGER)
            part->second = word_location(start, in_registers, part->offset + 4);
    }
}

/* Room for `count` members of `size` bytes: the lowest run of free registers, so that a float can
 * fill the gap before a double. Once one argument goes to the stack, all later ones do. */
static AbiLocation take_floats(Planner *planner, uint32_t size, uint32_t count, bool is_wide) {
    uint32_t singles = size / 4 * count;
    for (uint32_t first = 0; first + singles <= SINGLE_REGISTERS; first += size / 4) {
        uint32_t run = ((1U << singles) - 1) << first;
        if (planner->float_mask & run) continue;
        planner->float_mask |= run;
        return in_register(BANK_FLOAT, first);
    }
    planner->float_mask = UINT32_MAX;
    return take_stack(planner, size * count, size > 4 || is_wide ? 8 : 4);
}

static bool has_half_lanes(const Type *type) {
    return is_vector(type) && type->child->machine == MACHINE_F16;
}

/* Without the extension for them, LLVM would take a vector of halves apart. */
static Machine register_type(const Type *type) {
    return has_half_lanes(type) ? machine_vector(MACHINE_I32, (uint32_t)type->size / 4)
                                : filling_type(type);
}

/* LLVM heeds a member's raised alignment only on bare metal. */
static bool is_realigned(const Planner *planner, const Type *type, const Type *member) {
    return planner->target->is_freestanding && is_aggregate(type) && !has_half_lanes(member) &&
           natural_alignment(type) >= 8 && natural_alignment(type) > member->alignment;
}

static void add_homogeneous(Planner *planner, AbiValue *value, Homogeneous shape) {
    uint32_t step = (uint32_t)max_u64(shape.member->size, 4);
    add_run(planner, value, register_type(shape.member), shape.count);
    if (is_aggregate(value->type)) value->grouping = GROUP_ARRAY;
    if (is_realigned(planner, value->type, shape.member)) value->stack_alignment = 8;
    AbiLocation start = take_floats(planner, step, shape.count, value->stack_alignment);
    for (uint32_t index = 0; index < shape.count; index++)
        part_at(planner, value, index)->location =
            moved_by(start, index * (start.bank == BANK_FLOAT ? step / 4 : step));
}

static void add_aggregate(Planner *planner, AbiValue *value) {
    uint64_t size = value->type->size;
    uint32_t step = natural_alignment(value->type) >= 8 ? 8 : 4;
    if (size > MAX_WORDS * 4) {
        add_address(planner, value, PASS_ON_STACK);
        value->stack_alignment = step;
    } else {
        size = align_up(size, step);
        add_run(planner, value, covering_integer(step), (uint32_t)(size / step));
        value->grouping = GROUP_ARRAY;
    }
    place_in_core(planner, value, size, step);
}

/* LLVM cuts a vector of more than 16 bytes into pieces of 16, and places each by itself. */
static void add_long_vector(Planner *planner, AbiValue *value) {
    AbiPart *part = add_part(planner, value, register_type(value->type), 0);
    part->location = take_floats(planner, 16, 1, false);
    for (uint64_t offset = 16; offset < value->type->size; offset += 16)
        take_floats(planner, 16, 1, false);
}

/* A lone half takes a single's register, but halves make no homogeneous aggregate. */
static Homogeneous without_halves(const Type *type) {
    Homogeneous shape = find_homogeneous(type);
    bool is_of_halves = shape.count > 0 && is_aggregate(type) && shape.member->size == 2;
    return is_of_halves ? (Homogeneous){0} : shape;
}

static bool has_float_registers(const Planner *planner) {
    return planner->target->convention == CONVENTION_AAPCS_VFP && !planner->is_variadic;
}

static Homogeneous find_float_shape(const Planner *planner, const Type *type) {
    return has_float_registers(planner) ? without_halves(type) : (Homogeneous){0};
}

static void classify_argument(Planner *planner, AbiValue *value) {
    const Type *type = value->type;
    if (is_empty(type)) return;
    Homogeneous shape = find_float_shape(planner, type);
    if (shape.count > 0) {
        add_homogeneous(planner, value, shape);
    } else if (is_aggregate(type) || type->machine == MACHINE_I128) {
        add_aggregate(planner, value);
    } else if (is_vector(type) && type->size > 16 &&
               (!is_power_of_two(type->length) || has_half_lanes(type))) {
        add_address(planner, value, PASS_INDIRECT);
        place_in_core(planner, value, 4, 4);
    } else if (is_vector(type) && type->size > 16 && !planner->is_variadic) {
        add_long_vector(planner, value);
    } else {
        if (is_plain_scalar(type))
            add_scalar(planner, value, 4);
        else
            add_part(planner, value, type->size <= 4 ? MACHINE_I32 : register_type(type), 0);
        place_in_core(planner, value, type->size, type->size > 4 ? 8 : 4);
    }
}

static void classify_result(Planner *planner, AbiValue *value) {
    const Type *type = value->type;
    if (is_empty(type)) return;
    uint64_t max_size = is_aggregate(type) ? 4 : is_vector(type) ? 16 : 8;
    if (type->size > max_size && find_float_shape(planner, type).count == 0) {
        add_address(planner, value, PASS_INDIRECT);
        place_in_core(planner, value, 4, 4);
    } else if (is_vector(type) && type->size < 8 && !has_half_lanes(type)) {
        add_scalar(planner, value, 0)->location =
            in_register(planner->is_variadic ? BANK_INTEGER : BANK_FLOAT, 0);
    } else {
        classify_argument(planner, value);
        planner->integers = planner->float_mask = 0;
    }
}

const Classifier arm_classifier = {classify_result, classify_argument, .max_parts = MAX_WORDS};
