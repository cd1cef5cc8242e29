/* What the classifiers share. A classifier is pure: it reads laid-out types and fills a Planner. */
#pragma once

#include "abi/plan.h"
#include "abi/shape.h"

enum { MAX_PARTS = 16 }; /* of one value, in any convention */

/* The state of one call while its result, and then each argument in turn, is classified. */
typedef struct Planner {
    const Target *target;
    const char *cpu, *features; /* as chosen, or NULL */
    bool is_variadic;
    bool in_tail; /* the argument is one of a variadic call's further ones */

    AbiPart *parts;
    uint32_t part_count;

    uint32_t integers, floats; /* the argument registers taken so far */
    uint32_t float_mask;       /* in place of `floats`, where gaps are filled later */
    uint64_t stack;            /* the first free offset */
    uint32_t stack_alignment;
    uint64_t area; /* the first free offset there, or zero while it is empty */
} Planner;

/* Both functions get a value with only its type set. Void never reaches them. */
typedef struct Classifier {
    void (*result)(Planner *planner, AbiValue *value);
    void (*argument)(Planner *planner, AbiValue *value);
    uint32_t max_parts;    /* of one value, and at least 2 */
    uint32_t stack_origin; /* where the arguments on the stack begin */
} Classifier;

extern const Classifier x86_64_sysv_classifier, win64_classifier, i386_sysv_classifier,
    aarch64_classifier, arm_classifier, riscv64_classifier, s390x_classifier, wasm_classifier;

/* Tenon's own convention, in terms of the target's C one. */
void tenon_result(const Classifier *c, Planner *planner, AbiValue *value);
void tenon_argument(const Classifier *c, Planner *planner, AbiValue *value);
/* The same under TN_SIGNATURE_TAIL, where the area's address comes before the arguments. */
void tail_begin(const Classifier *c, Planner *planner);
void tail_argument(const Classifier *c, Planner *planner, AbiValue *value);
void tail_end(const Classifier *c, Planner *planner);

/* ---- The machine types of parts ---- */

/* The integer that 1 to 16 bytes fit in. */
static inline Machine covering_integer(uint64_t size) {
    return machine_integer((uint32_t)size * 8);
}

/* Of a scalar or a vector inside an aggregate, where a bool is its byte. */
static inline Machine stored_type(const Type *type) {
    bool is_bool = machine_lane(type->machine) == MACHINE_BOOL;
    return is_bool ? machine_vector(MACHINE_I8, machine_lanes(type->machine)) : type->machine;
}

/* Of a scalar or a vector on its own. */
static inline Machine travelling_type(const Type *type) {
    return is_vector(type) ? stored_type(type) : type->machine;
}

/* The same, for a vector that must fill a register: its padding is lanes too, and lanes that the
 * register cannot hold as they are become words. */
static inline Machine filling_type(const Type *type) {
    if (!is_vector(type)) return type->machine;
    bool fills = is_power_of_two(type->length) && type->child->size <= 8;
    return fills ? stored_type(type) : machine_vector(MACHINE_I32, (uint32_t)type->size / 4);
}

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

/* Adds `count` pieces of one type, from the value's start. */
static inline void add_run(Planner *planner, AbiValue *value, Machine type, uint32_t count) {
    for (uint32_t index = 0; index < count; index++)
        add_part(planner, value, type,
                 index * machine_size(type, planner->target->facts.pointer_size));
}

/* On i686 and Windows va_arg reads a vector of up to 8 bytes as an integer, wherever clang's caller
 * puts it. */
static inline bool is_read_as_integer(const Planner *planner, const Type *type) {
    return planner->in_tail && stays_x86_vector(type) && type->size <= 8;
}

/* Before the tail, clang passes an odd short vector there lane by lane. */
enum { MAX_SCATTERED_LANES = 7 };

static inline bool add_scattered_lanes(Planner *planner, AbiValue *value) {
    const Type *type = value->type;
    if (!is_odd_short_vector(type) || planner->in_tail) return false;
    add_run(planner, value, stored_type(type->child), (uint32_t)type->length);
    return true;
}

static inline AbiPart *part_at(Planner *planner, const AbiValue *value, uint32_t index) {
    return &planner->parts[value->first_part + index];
}

/* Adds a whole scalar, which the sender extends if it is an integer of fewer than `bytes` bytes. */
static inline AbiPart *add_scalar(Planner *planner, AbiValue *value, uint32_t bytes) {
    const Type *type = value->type;
    AbiPart *part = add_part(planner, value, travelling_type(type), 0);
    if ((!type->machine || machine_is_integer_or_bool(type->machine)) && type->size < bytes)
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

/* `location` moved on by some registers, or some bytes of stack. */
static inline AbiLocation moved_by(AbiLocation location, uint32_t distance) {
    return (AbiLocation){location.bank, location.number + distance};
}
