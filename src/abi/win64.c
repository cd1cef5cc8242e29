/* Microsoft's x64 convention. Every argument takes one position: the first four are registers, and
 * a value that is not 1, 2, 4 or 8 bytes long is passed by address. */
#include "abi/planner.h"

enum { RAX = 0, RCX = 1, RDX = 2, R8 = 8, R9 = 9, REGISTERS = 4, HOME_AREA = 32 };

static bool fits_position(const Type *type) {
    return type->size <= 8 && is_power_of_two(type->size);
}

/* Only a bool is extended. */
static AbiPart *add_value(Planner *planner, AbiValue *value) {
    const Type *type = value->type;
    if (is_aggregate(type) || is_read_as_integer(planner, type))
        return add_part(planner, value, covering_integer(type->size), 0);
    return add_scalar(planner, value, type->machine == MACHINE_BOOL ? 4 : 0);
}

/* Clang takes a vector of one lane for that lane, but one of 128 bits for two words. */
static bool is_short_vector(const Type *type) {
    return is_vector(type) && (type->length > 1 ? type->size <= 16 : type->size <= 8);
}

static bool is_two_words(const Type *type) {
    return is_vector(type) && type->length == 1 && type->child->machine == MACHINE_I128;
}

/* A float in a variadic tail is in both of its registers, and the callee reads the integer one. */
static void place(Planner *planner, AbiPart *part) {
    static const uint8_t order[REGISTERS] = {RCX, RDX, R8, R9};
    uint32_t position = planner->integers++;
    if (position >= REGISTERS) {
        part->location = take_stack(planner, 8, 8);
    } else if (machine_is_float(machine_lane(part->type)) && !part->is_behind_address &&
               !planner->in_tail) {
        part->location = in_register(BANK_FLOAT, position);
    } else {
        part->location = in_register(BANK_INTEGER, order[position]);
    }
}

static void classify_argument(Planner *planner, AbiValue *value) {
    const Type *type = value->type;
    if (is_two_words(type) && !planner->in_tail) add_run(planner, value, MACHINE_I64, 2);
    if (value->part_count || add_scattered_lanes(planner, value)) {
        for (uint32_t index = 0; index < value->part_count; index++)
            place(planner, part_at(planner, value, index));
        return;
    }
    AbiPart *part = fits_position(type) || is_short_vector(type)
                        ? add_value(planner, value)
                        : add_address(planner, value, PASS_INDIRECT);
    part->is_behind_address = machine_lanes(part->type) && stays_x86_vector(type);
    place(planner, part);
}

/* With AVX, Microsoft's compiler and clang return a wider one in its register too. gcc does not. */
static bool is_returned_in_register(const Planner *planner, const Type *type) {
    return is_short_vector(type) ||
           (is_vector(type) && type->length > 1 && planner->target->is_msvc &&
            type->size <= target_vector_width(planner->target, planner->cpu, planner->features));
}

static bool has_scattered_result(const Type *type) {
    return is_two_words(type) ||
           (is_odd_short_vector(type) && !machine_is_float(type->child->machine));
}

/* Clang returns it piece by piece, if there are registers enough. */
static void add_scattered_result(Planner *planner, AbiValue *value) {
    static const uint8_t order[] = {RAX, RDX, RCX};
    if (value->type->length > COUNT_OF(order)) {
        place(planner, add_address(planner, value, PASS_INDIRECT));
        return;
    }
    if (!add_scattered_lanes(planner, value)) add_run(planner, value, MACHINE_I64, 2);
    for (uint32_t index = 0; index < min_u64(value->part_count, COUNT_OF(order)); index++)
        part_at(planner, value, index)->location = in_register(BANK_INTEGER, order[index]);
}

static void classify_result(Planner *planner, AbiValue *value) {
    const Type *type = value->type;
    if (has_scattered_result(type)) {
        add_scattered_result(planner, value);
        return;
    }
    AbiPart *part;
    if (type->machine == MACHINE_I128 && !is_aggregate(type)) {
        part = add_part(planner, value, machine_vector(MACHINE_I64, 2), 0);
    } else if (fits_position(type) || is_returned_in_register(planner, type)) {
        part = add_value(planner, value);
    } else {
        place(planner, add_address(planner, value, PASS_INDIRECT));
        return;
    }
    bool is_float = machine_lanes(part->type) > 1 || machine_is_float(machine_lane(part->type));
    part->location = is_float ? in_register(BANK_FLOAT, 0) : in_register(BANK_INTEGER, RAX);
}

const Classifier win64_classifier = {classify_result, classify_argument,
                                     .max_parts = MAX_SCATTERED_LANES, .stack_origin = HOME_AREA};
