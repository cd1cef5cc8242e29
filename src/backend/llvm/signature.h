/* A call plan as LLVM sees it. Definitions, calls and returns all go by this. */
#pragma once

#include "backend/llvm/emitter.h"

/* One of LLVM's parameters: a part of the plan, a group of them, or none. */
typedef struct Argument {
    LLVMTypeRef type;
    const AbiValue *value; /* that it belongs to; NULL for a hidden one */
    uint32_t first_part, part_count;
    bool is_group;
    bool is_widened; /* to a pointer or a double, whose low bits are the part */
} Argument;

typedef struct PlacedAttribute {
    LLVMAttributeIndex index;
    LLVMAttributeRef attribute;
} PlacedAttribute;

typedef struct Signature {
    const AbiPlan *plan;
    LLVMTypeRef type;
    Argument result;     /* its parts are in the plan's result_parts */
    Argument *arguments; /* with those of a variadic tail */
    uint32_t argument_count;
    /* Those that the convention depends on, for a function and for each call alike. */
    PlacedAttribute *attributes;
    uint32_t attribute_count;
} Signature;

const Signature *llvm_signature(Emitter *e, const AbiPlan *plan);

/* A vector of bools travels as it is stored, and a lone bool as a bit. */
static inline Machine llvm_passed(Machine type) {
    return machine_lanes(type) ? llvm_stored(type) : type;
}
