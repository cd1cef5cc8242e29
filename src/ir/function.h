/* A sealed function: flat arrays that never change again.
 *
 * The leaves come first, then each block's instructions in turn. Every block can be reached, and
 * comes after one of its predecessors, so a definition comes before all its uses. Otherwise blocks
 * keep the order they were built in. Nothing jumps to the entry block. There are no phis: what
 * merges goes through a slot. A leaf may be unused, so a back end makes each at its first use. */
#pragma once

#include "abi/plan.h"
#include "ir/operation.h"

/* An instruction's position, which also stands for its result. */
typedef uint32_t IrRef;
enum { IR_NO_REF = 0 };

/* A symbol's position in its module, from 1. */
typedef uint32_t SymbolId;

typedef struct IrInstruction {
    uint8_t op; /* IrOp */
    uint8_t flags;
    Machine type;
    union {
        struct {
            uint32_t a, b, c;
        };
        uint32_t operands[3];
    };
} IrInstruction;

/* Its instructions are [first, end), and the last is the terminator. */
typedef struct IrBlock {
    IrRef first, end;
} IrBlock;

/* Its arguments are operands[first_argument...], one for each part of the plan. */
typedef struct IrCall {
    const AbiPlan *plan;
    IrRef callee;
    uint32_t first_argument;
} IrCall;

/* A switch's cases do not overlap, and rise as unsigned numbers of its operand's width. */
typedef struct IrCase {
    uint128 first, last;
    uint32_t block;
} IrCase;

/* Holds from instruction `first` until the next entry's. */
typedef struct IrLocation {
    IrRef first;
    uint32_t scope;
    tn_location location;
} IrLocation;

/* A function whose body the front end expanded in place. */
typedef struct IrInlined {
    const char *name;
    tn_location source;
} IrInlined;

/* Scope 0 is the function's own, and a parent comes before its children. */
typedef struct IrScope {
    uint32_t parent;
    tn_location location;     /* where it begins, or where its function is called */
    const IrInlined *inlined; /* or NULL */
} IrScope;

typedef struct IrVariable {
    const char *name;
    Type *type;
    IrRef slot;
    uint32_t scope;
    uint32_t parameter; /* its position from 1, or 0 for a local */
    tn_location location;
    const struct Alias *spelling; /* of its type, or NULL */
} IrVariable;

typedef struct IrFunction {
    SymbolId symbol;
    const AbiPlan *plan;
    const IrInstruction *instructions;
    const IrBlock *blocks;
    const IrCall *calls;
    const uint32_t *operands;
    const IrCase *cases;
    const uint128 *wides;
    const struct IrExceptions *exceptions; /* NULL unless it has handlers */
    uint32_t instruction_count, leaf_count, block_count, call_count, operand_count;
    IrBlock lowerable; /* a range that holds each instruction with IR_LOWERS; zeros if none has */
    IrRef root_record; /* the slot that ir/roots.h gave it, or none */

    const IrLocation *locations;
    const IrScope *scopes;
    const IrVariable *variables;
    uint32_t location_count, scope_count, variable_count;
} IrFunction;

/* The 64 bits in b and c. */
static inline uint64_t ir_number(const IrInstruction *instruction) {
    return instruction->b | (uint64_t)instruction->c << 32;
}

static inline uint32_t ir_alignment(const IrInstruction *access) {
    return 1U << (access->flags & IR_ALIGNMENT_LOG2);
}

static inline IrMath ir_math_function(const IrInstruction *math) {
    return (IrMath)(math->flags & ~IR_FAST_MATH);
}

/* Each is a tn_ordering. */
static inline uint32_t ir_ordering(const IrInstruction *atomic) {
    return atomic->flags & IR_ORDERING_MASK;
}

static inline uint32_t ir_failure_ordering(const IrInstruction *exchange) {
    return exchange->flags >> IR_FAILURE_SHIFT & IR_ORDERING_MASK;
}

/* The number of references in a RETURN's list. */
static inline uint32_t ir_result_count(const AbiPlan *plan) {
    return plan->result.passing == PASS_DIRECT ? plan->result.part_count : 0;
}

/* A block may be a successor more than once. */
static inline uint32_t ir_successor_count(const IrInstruction *terminator) {
    switch (terminator->op) {
    case IR_JUMP: return 1;
    case IR_BRANCH:
    case IR_RETURNED: return 2;
    case IR_SWITCH: return terminator->c + 1;
    default: return 0;
    }
}

static inline uint32_t ir_successor(const IrCase *cases, const IrInstruction *terminator,
                                    uint32_t index) {
    if (terminator->op == IR_SWITCH) return cases[terminator->b + index].block;
    return terminator->op == IR_JUMP ? terminator->a : terminator->operands[1 + index];
}
