/* A call plan says how each argument and the result of a signature travel, as a flat list of
 * machine values. The builder takes values apart and puts them together by it, so a back end only
 * moves parts: to their locations, or to the LLVM parameters that lead there. */
#pragma once

#include "types/type.h"

typedef enum Passing {
    PASS_NOTHING,
    PASS_DIRECT,  /* its parts are pieces of its bytes */
    PASS_IN_AREA, /* it has no parts: see tail.h */
    /* For the others, the one part is an address. */
    PASS_INDIRECT, /* of a copy that the callee may change; for a result, of the caller's space */
    PASS_BORROWED, /* of memory that nobody changes during the call */
    /* Of the value, which the back end copies to the stack at the part's location. The callee's
     * part is the address of that copy. This is LLVM's `byval`. */
    PASS_ON_STACK,
} Passing;

/* How LLVM must be shown several direct parts so as to put them where they belong. Several parts of
 * a result that are not an array are always a struct. */
typedef enum Grouping { GROUP_SEPARATE, GROUP_ARRAY } Grouping;

/* What the sender does to the rest of a narrow integer's register; to 32 bits on x86-64. */
typedef enum Extension { EXTEND_NONE, EXTEND_ZERO, EXTEND_SIGN } Extension;

typedef enum Bank { BANK_NONE, BANK_INTEGER, BANK_FLOAT, BANK_X87, BANK_STACK } Bank;

typedef struct AbiLocation {
    uint8_t bank; /* Bank */
    /* The register's number in instruction encodings (on x86-64: rax 0, rdi 7, xmm0 0), or the
     * offset from the stack pointer at the call. */
    uint32_t number;
} AbiLocation;

typedef struct AbiPart {
    /* It may reach past the value's end, where its bytes mean nothing. The one part of an integer
     * or bool may be a wider integer, which holds the value extended by its type's sign. So may
     * the lanes of a vector's one part. */
    Machine type;
    uint8_t extension; /* Extension */
    /* The back end puts it in memory, and the location holds its address. Never on x86-64 Linux. */
    bool is_behind_address;
    uint32_t offset; /* within the value */
    /* A part too wide for one register, such as an i128, goes on in the second location. */
    AbiLocation location, second;
} AbiPart;

typedef struct AbiValue {
    Type *type;               /* laid out */
    uint8_t passing;          /* Passing */
    uint8_t grouping;         /* Grouping */
    uint32_t stack_alignment; /* of a PASS_ON_STACK copy; of a group, where LLVM must be told */
    uint32_t first_part, part_count;
    uint32_t area_offset; /* of a PASS_IN_AREA value */
} AbiValue;

typedef struct AbiPlan {
    /* A direct result's parts are in `result_parts`; an indirect one's address is parts[0]. */
    AbiValue result;
    const AbiPart *result_parts;
    const AbiValue *params;
    uint32_t param_count;
    const AbiPart *parts; /* those of all arguments, in order */
    uint32_t part_count;

    /* Tenon's own convention is the C one on plain scalars: its result address is an ordinary first
     * argument, which the callee does not return. */
    bool is_tenon;
    bool has_area; /* it is TN_SIGNATURE_TAIL's */
    bool is_variadic;
    uint32_t area_size;                         /* zero if no value is there */
    uint32_t fixed_count;                       /* the params before the variadic tail */
    uint32_t stack_size, stack_alignment;       /* of the arguments on the stack */
    uint8_t integer_registers, float_registers; /* how many the arguments take */
} AbiPlan;

/* Both lay out the types they need, keep the plan for the context's life, and return NULL after
 * recording an error. `tail` has the promoted types of a variadic call's further arguments. */
const AbiPlan *abi_plan(tn_context *cx, Type *signature);
const AbiPlan *abi_plan_variadic(tn_context *cx, Type *signature, Type *const *tail,
                                 uint32_t count);

/* Whether a call by one reaches a function of the other as it should. */
bool plans_are_alike(const AbiPlan *a, const AbiPlan *b);

enum { ABI_MAX_REGISTER_PARTS = 4 };

/* Where a variadic function finds its next further argument, when that has a given type. */
typedef struct AbiNextArgument {
    bool by_address; /* what is found is a pointer to the value */
    /* The registers it takes if enough are left: none when it is always on the stack. */
    uint32_t integers, floats;
    AbiPart parts[ABI_MAX_REGISTER_PARTS];
    uint32_t part_count; /* zero when nothing is passed */
    /* Its slot on the stack, and its place in that. The slot of an empty value has no size. */
    uint32_t slot_size, slot_alignment, slot_offset;
} AbiNextArgument;

bool abi_next_argument(tn_context *cx, Type *type, AbiNextArgument *next);

/* Whether a call by this plan can take the place of a caller's frame that has the same plan. */
bool abi_allows_tail_call(const Target *target, const AbiPlan *plan);
