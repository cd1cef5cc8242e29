/* The System V convention of i386, as Linux has it: section 2.2 of its psABI. All but vectors go on
 * the stack, and every aggregate is returned through memory. */
#include "abi/planner.h"

enum { EAX = 0, EDX = 2, VECTOR_ARGUMENTS = 3, VECTOR_RESULTS = 4 };

/* C has no 128-bit integer here, so one is passed as a struct would be. */
static bool is_in_memory(const Type *type) {
    return is_aggregate(type) || type->machine == MACHINE_I128 || type->machine == MACHINE_F128;
}

/* The one scalar whose alignment the stack keeps, and that of whatever holds it. */
static bool holds_aligned_quad(const Type *type) {
    if (type->alignment < 16) return false;
    if (type->kind == TN_KIND_ARRAY) return holds_aligned_quad(type->child);
    for (uint32_t index = 0; is_aggregate(type) && index < member_count(type); index++)
        if (holds_aligned_quad(type->fields[index].type)) return true;
    return type->machine == MACHINE_F128;
}

static void add_short_complex_result(Planner *planner, AbiValue *value) {
    if (value->type->size == 4) {
        add_part(planner, value, machine_vector(MACHINE_F16, 2), 0)->location =
            in_register(BANK_FLOAT, 0);
        return;
    }
    AbiPart *part = add_part(planner, value, MACHINE_I64, 0);
    part->location = in_register(BANK_INTEGER, EAX);
    part->second = in_register(BANK_INTEGER, EDX);
}

/* AVX and AVX-512 widen the registers, and with them a vector's place on the stack. */
static uint32_t register_size(const Planner *planner, const Type *type) {
    uint32_t widest = target_vector_width(planner->target, planner->cpu, planner->features);
    return (uint32_t)max_u64(min_u64(type->size, widest), 16);
}

static void classify_result(Planner *planner, AbiValue *value) {
    const Type *type = value->type;
    if (type->is_complex && type->size <= 8) {
        add_short_complex_result(planner, value);
        return;
    }
    if (is_in_memory(type) || type->size > VECTOR_RESULTS * register_size(planner, type)) {
        add_address(planner, value, PASS_INDIRECT)->location = take_stack(planner, 4, 4);
        return;
    }
    AbiPart *part = add_scalar(planner, value, 4);
    if (stays_x86_vector(type) || machine_lane(type->machine) == MACHINE_F16) {
        part->location = in_register(BANK_FLOAT, 0);
    } else if (machine_is_float(machine_lane(type->machine))) {
        part->location = in_register(BANK_X87, 0);
    } else {
        part->location = in_register(BANK_INTEGER, EAX);
        if (type->size > 4) part->second = in_register(BANK_INTEGER, EDX);
    }
}

static AbiLocation take_vector(Planner *planner, uint32_t size) {
    if (planner->is_variadic || planner->floats >= VECTOR_ARGUMENTS)
        return take_stack(planner, size, size);
    return in_register(BANK_FLOAT, planner->floats++);
}

/* What the psABI gives to the MMX registers, clang passes as a long long. */
static bool is_mmx_vector(const Type *type) {
    return type->size == 8 && is_vector(type) && !machine_is_float(machine_lane(type->machine));
}

/* In a tail LLVM would take a long vector of odd length apart, where no va_arg finds it. */
static AbiPart *add_vector(Planner *planner, AbiValue *value) {
    const Type *type = value->type;
    return add_part(planner, value, planner->in_tail ? filling_type(type) : stored_type(type), 0);
}

static void classify_argument(Planner *planner, AbiValue *value) {
    const Type *type = value->type;
    if (is_empty(type)) return;
    if (add_scattered_lanes(planner, value)) {
        for (uint32_t lane = 0; lane < value->part_count; lane++)
            part_at(planner, value, lane)->location = take_stack(planner, 4, 4);
        return;
    }
    bool is_integer = is_mmx_vector(type) || is_read_as_integer(planner, type);
    if (stays_x86_vector(type) && !is_integer) {
        uint32_t size = register_size(planner, type);
        add_vector(planner, value)->location = take_vector(planner, size);
        for (uint64_t offset = size; offset < type->size; offset += size)
            take_vector(planner, size);
        return;
    }
    uint32_t alignment = holds_aligned_quad(type) ? type->alignment : 4;
    AbiPart *part;
    if (is_in_memory(type)) {
        part = add_address(planner, value, PASS_ON_STACK);
        value->stack_alignment = alignment;
    } else {
        part = is_integer ? add_part(planner, value, covering_integer(type->size), 0)
                          : add_scalar(planner, value, 4);
    }
    part->location = take_stack(planner, align_up(type->size, 4), alignment);
}

const Classifier i386_sysv_classifier = {classify_result, classify_argument,
                                         .max_parts = MAX_SCATTERED_LANES};
