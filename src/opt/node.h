/* A node is an instruction of the optimiser's graph. It has an operation of ir/operation.h, or one
 * of the few below, and its fields differ from a sealed instruction's only so that its references
 * come first:
 *
 *   LOAD, STORE      the value is b, and c is a signed displacement
 *   INSERT           the value is b, and c the lane
 *   SLOT             c is the number of the variable that it is a part of, from 1
 *   CALL, TAIL_CALL  a list of the callee and the arguments; c is the plan's position
 *   CHECK            the same, after its condition
 *   RETURN           a list of the result's parts
 *   SWITCH           c cases from b on, whose `block` is a successor's position; 0 is the default
 *   TYPE_SELECTOR    a is a SymbolId, as a clause's type is
 *
 * A list is b references from position a of the graph's `lists`. Terminators name no blocks, for a
 * block has its own edges. Results that nothing uses may be missing. */
#pragma once

#include "ir/alias.h"
#include "tenon/control.h"

/* A node's number, which also stands for its value. Zero is none. */
typedef uint32_t Ref;
typedef uint32_t BlockId;

/* All that makes two pure nodes the same. */
typedef IrInstruction NodeForm;

/* clang-format off */
#define GRAPH_OPERATIONS(X)                                                                        \
    /* A list with a value for each predecessor, and room for c. */                                \
    X(PHI,           0, NODE_HAS_LIST)                                                             \
    /* A leaf: what unwritten memory holds. */                                                     \
    X(UNDEFINED,     0, 0)                                                                         \
    /* It is in no block any more, and its users mean a. */                                        \
    X(REPLACED,      1, 0)                                                                         \
    /* The upper half of a product of two i64. The flags are 1 if they are signed. */              \
    X(MULTIPLY_HIGH, 2, NODE_IS_PURE | NODE_COMMUTES)                                              \
    /* The i128 whose halves are a and b, and half b of a. */                                      \
    X(PAIR,          2, NODE_IS_PURE)                                                              \
    X(HALF,          1, NODE_IS_PURE)                                                              \
    /* The same bytes, between a vector and another type of its size. */                           \
    X(REINTERPRET,   1, NODE_IS_PURE)                                                              \
    /* The address of constant bytes: b of the graph's `wides`, from a on. Only lowering makes it. */ \
    X(TABLE,         0, NODE_IS_PURE)                                                              \
    /* From here on variable b has the value a at offset c. It is only for a debugger. */          \
    X(BIND,          1, NODE_IS_WEAK)

#define GRAPH_ENUMERATOR(name, ...) OP_##name,
enum { OP_BEFORE_FIRST = IR_OP_COUNT - 1, GRAPH_OPERATIONS(GRAPH_ENUMERATOR) OP_COUNT };
#undef GRAPH_ENUMERATOR
/* clang-format on */

typedef enum NodeProperty {
    NODE_HAS_LIST = 1,
    NODE_IS_PURE = 2, /* its value depends on its form alone, though it may trap */
    NODE_COMMUTES = 4,
    NODE_MAKES_PROMISES = 8, /* its flags are IrPromise, and hold whenever it runs */
    NODE_IS_WEAK = 16,       /* it is about a, and does not keep that alive */
} NodeProperty;

typedef struct NodeKind {
    uint8_t ref_count;  /* of a, b and c */
    uint8_t properties; /* NodeProperty */
    uint16_t traits;    /* IrTraits */
} NodeKind;

extern const NodeKind node_kinds[OP_COUNT];

/* The flags of a call: what is known of it. */
typedef enum CallFact {
    CALL_WRITES_NOTHING = 1,
    CALL_READS_NOTHING = 2,
    CALL_NEVER_UNWINDS = 4,
    CALL_ALWAYS_RETURNS = 8,
    CALL_NEVER_RETURNS = 16,
    CALL_IS_COLD = 32,
    CALL_RETURNS_TWICE = 64,
    CALL_IS_COPY = 128, /* it came with an inlined body */
} CallFact;

/* The flags of a slot or a parameter. The first two are as find_private_objects last saw them. */
typedef enum ObjectFact {
    OBJECT_IS_PRIVATE = 1, /* no pointer leads to it but those that are plainly made from it */
    SLOT_IS_READ = 2,
    SLOT_HAS_LIFETIME = 4, /* it is used only between a SLOT_BEGIN and a SLOT_END */
    SLOT_IS_RECORD = 8,    /* of the function's roots */
    PARAM_IS_NONNULL = 16,
    PARAM_IS_RESTRICTED = 32,
    PARAM_IS_BORROWED = 64,
} ObjectFact;

/* The flag of a switch whose operand is an i64 that one of its cases has, from zero up. */
enum { SWITCH_IS_TABLE = 1 };

typedef struct Node {
    union {
        NodeForm form;
        struct {
            uint8_t op, flags;
            Machine type;
            uint32_t a, b, c;
        };
    };
    Ref previous, next;
    BlockId block; /* zero for a leaf */
    union {
        AliasId alias_class;      /* of a load or a store */
        uint32_t variable_offset; /* of a slot */
    };
} Node;

static inline bool op_is(uint32_t op, NodeProperty property) {
    return node_kinds[op].properties & property;
}

static inline bool op_has(uint32_t op, IrTraits traits) {
    return node_kinds[op].traits & traits;
}

static inline bool is_volatile(const Node *n) {
    return n->flags & IR_VOLATILE && op_has(n->op, IR_MAY_BE_VOLATILE);
}

/* Its operation's, as its flags qualify them. */
static inline uint32_t node_traits(const Node *n) {
    uint32_t traits = node_kinds[n->op].traits;
    if (n->op != IR_CALL) return is_volatile(n) ? traits | IR_ORDERED : traits;
    if (n->flags & CALL_WRITES_NOTHING) traits &= ~(uint32_t)IR_WRITES;
    if (n->flags & CALL_READS_NOTHING) traits &= ~(uint32_t)IR_READS;
    if (n->flags & CALL_ALWAYS_RETURNS) traits &= ~(uint32_t)IR_MAY_UNWIND;
    return traits;
}

/* Whether it stays though nothing uses its value. */
static inline bool has_effect(const Node *n) {
    return node_traits(n) &
           (IR_WRITES | IR_MAY_UNWIND | IR_ORDERED | IR_STACK | IR_TERMINATOR | IR_HINT);
}

static inline bool is_overflow_op(uint32_t op) {
    return op == IR_ADD_OVERFLOW || op == IR_SUB_OVERFLOW || op == IR_MUL_OVERFLOW;
}

/* ---- Forms and types ---- */

static inline NodeForm form_of(uint32_t op, Machine type, uint32_t a, uint32_t b) {
    return (NodeForm){.op = (uint8_t)op, .type = type, .a = a, .b = b};
}

static inline NodeForm flagged(NodeForm form, uint32_t flags) {
    form.flags = (uint8_t)flags;
    return form;
}

static inline NodeForm with_c(NodeForm form, uint32_t c) {
    form.c = c;
    return form;
}

static inline NodeForm offset_form(Ref base, uint64_t offset) {
    return with_c(form_of(IR_OFFSET, MACHINE_POINTER, base, (uint32_t)offset),
                  (uint32_t)(offset >> 32));
}

static inline NodeForm compare_form(IrPredicate predicate, Ref a, Ref b) {
    return flagged(form_of(IR_COMPARE, MACHINE_BOOL, a, b), predicate);
}

/* The optimiser serves little-endian machines with pointers of this size. */
enum { POINTER_SIZE = 8 };

static inline uint32_t type_size(Machine type) {
    return machine_size(type, POINTER_SIZE);
}

/* Of a scalar, or of a lane. */
static inline uint32_t type_bits(Machine type) {
    return machine_lane(type) == MACHINE_POINTER ? 8 * POINTER_SIZE : machine_bits(type);
}

/* Bools, pointers and integers of up to 64 bits. */
static inline bool is_word(Machine type) {
    return machine_is_in(type, MACHINE_SMALL_INTEGERS | MACHINE_BIT(BOOL) | MACHINE_BIT(POINTER));
}

/* Whether an IR_CONSTANT can have it. */
static inline bool is_short_scalar(Machine type) {
    return is_word(type) || machine_is_in(type, MACHINE_SMALL_FLOATS | MACHINE_BIT(F16));
}

/* These three are for short scalars. */
static inline uint64_t type_mask(Machine type) {
    return UINT64_MAX >> (-type_bits(type) & 63);
}

static inline uint64_t sign_bit(Machine type) {
    return (type_mask(type) >> 1) + 1;
}

static inline int64_t signed_value(Machine type, uint64_t bits) {
    uint32_t unused = -type_bits(type) & 63;
    return (int64_t)(bits << unused) >> unused;
}

/* 16 bytes with those bits in each lane of that many bytes. */
static inline uint128 in_each_lane(uint64_t bits, uint32_t lane_size) {
    for (uint32_t width = 8 * lane_size; width && width < 64; width *= 2) bits |= bits << width;
    return (uint128)bits << 64 | bits;
}

/* What a load or a store may add to its address. Any two such add up within 32 bits. */
static inline bool is_displacement(int64_t offset) {
    return offset >= -(1 << 29) && offset < 1 << 29;
}

/* ---- A comparison of integers asks whether its outcome is in a set. ---- */

typedef enum Outcome { BELOW = 1, EQUAL = 2, ABOVE = 4, ANY_OUTCOME = 7 } Outcome;

typedef struct Relation {
    uint8_t outcomes;
    bool is_signed;
} Relation;

Relation predicate_relation(IrPredicate predicate);
/* The set is neither empty nor full. */
IrPredicate relation_predicate(Relation relation);

static inline uint8_t mirrored(uint32_t outcomes) {
    return (uint8_t)((outcomes & EQUAL) | (outcomes & BELOW) << 2 | (outcomes & ABOVE) >> 2);
}

/* Whether the set means the same with signs and without. */
static inline bool is_about_equality(uint32_t outcomes) {
    return mirrored(outcomes) == outcomes;
}

const char *op_name(uint32_t op);
