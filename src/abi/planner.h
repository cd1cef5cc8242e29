/* What the classifiers share. A classifier is pure: it reads laid-out types and fills a Planner. */
#pragma once

#include "abi/plan.h"

/* The state of one call while its result, and then each argument in turn, is classified. */
typedef struct Planner {
    const Target *target;
    bool is_variadic;
    bool in_tail; /* the argument is one of a variadic call's further ones */

    AbiPart *parts;
    uint32_t part_count;

    uint32_t integers, floats; /* the argument registers taken so far */
    uint32_t float_mask;       /* in place of `floats`, where gaps are filled later */
    uint64_t stack;            /* the first free offset */
    uint32_t stack_alignment;
} Planner;

/* Both functions get a value with only its type set. Void never reaches them. */
typedef struct Classifier {
    void (*result)(Planner *planner, AbiValue *value);
    void (*argument)(Planner *planner, AbiValue *value);
    uint32_t max_parts;    /* of one value, and at least 2 */
    uint32_t stack_origin; /* where the arguments on the stack begin */
} Classifier;

extern const Classifier x86_64_sysv_classifier;

const Classifier *abi_classifier(const Target *target);

/* Tenon's own convention, in terms of the target's C one. */
void tenon_result(const Classifier *c, Planner *planner, AbiValue *value);
void tenon_argument(const Classifier *c, Planner *planner, AbiValue *value);

/* ---- Filling a plan ---- */

/* Adds a piece of the value's bytes, which makes it PASS_DIRECT. */
static inline AbiPart *add_part(Planner *planner, AbiValue *value, Machine type, uint64_t offset) {
    if (value->part_count++ == 0) value->first_part = planner->part_count;
    value->passing = PASS_DIRECT;
    AbiPart *part = &planner->parts[planner->part_count++];
    *part = (AbiPart){.type = type, .offset = (uint32_t)offset};
    return part;
}

static inline AbiPart *add_address(Planner *planner, AbiValue *value, Passing passing) {
    AbiPart *part = add_part(planner, value, MACHINE_POINTER, 0);
    value->passing = passing;
    return part;
}

/* The machine type in which a scalar or a vector travels: lanes that are bools go as bytes. */
static inline Machine travelling_type(const Type *type) {
    uint32_t lanes = machine_lanes(type->machine);
    bool has_bool_lanes = lanes && machine_lane(type->machine) == MACHINE_BOOL;
    return has_bool_lanes ? machine_vector(MACHINE_I8, lanes) : type->machine;
}

/* Adds a whole scalar, which the sender extends if it is an integer of fewer than `bytes` bytes. */
static inline AbiPart *add_scalar(Planner *planner, AbiValue *value, uint32_t bytes) {
    const Type *type = value->type;
    AbiPart *part = add_part(planner, value, travelling_type(type), 0);
    if (type->machine <= MACHINE_I128 && type->size < bytes)
        part->extension = type->is_signed ? EXTEND_SIGN : EXTEND_ZERO;
    return part;
}

static inline AbiLocation in_register(Bank bank, uint32_t number) {
    return (AbiLocation){bank, number};
}

static inline AbiLocation take_stack(Planner *planner, uint64_t size, uint32_t alignment) {
    uint64_t offset = align_up(planner->stack, alignment);
    planner->stack = offset + size;
    if (alignment > planner->stack_alignment) planner->stack_alignment = alignment;
    return (AbiLocation){BANK_STACK, (uint32_t)offset};
}

/* ---- Questions about types ---- */

static inline bool is_vector(const Type *type) {
    return type->kind == TN_KIND_VECTOR;
}

/* Anything but a scalar or a vector. A type that C lacks is classified as the struct of its fields
 * and its tag. */
static inline bool is_aggregate(const Type *type) {
    return type->form != FORM_SCALAR;
}

/* The fields that hold data, which an enum's do not. */
static inline uint32_t member_count(const Type *type) {
    return type->kind == TN_KIND_ENUM ? 0 : type->field_count;
}

/* The integer that an aggregate of 1 to 16 bytes fits in. */
static inline Machine covering_integer(uint64_t size) {
    return machine_integer((uint32_t)size * 8);
}

/* Whether an optional or a tagged union has a tag beside its payload. */
static inline bool has_separate_tag(const Type *type) {
    return type->tag.size > 0 && !type->tag.in_niche;
}
