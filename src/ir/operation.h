/* The one table of operations: what each one's operands are, and what it may do. No rule rests on
 * the order of its rows.
 *
 * An instruction's type is that of its result; a store's is that of the stored value. Integers are
 * 8, 16, 32, 64 or 128 bits wide and have no sign: the builder has already dealt with other widths.
 * Only leaves named PARAM, and the operations marked VECTOR, loads, stores and calls see vectors.
 */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/* What a, b and c of an instruction hold. */
typedef enum IrOperand {
    OPERAND_NONE,
    OPERAND_NUMBER, /* described beside the operation */
    OPERAND_LONG,   /* in b and c together, which ir_number reads */
    OPERAND_SYMBOL, /* a SymbolId */
    OPERAND_CAUGHT, /* a position in the `types` of the function's IrExceptions */
    OPERAND_CLAUSE, /* one in its `clauses` */
    OPERAND_LANES,  /* an index into `operands`: a lane's number for each lane of the result */

    OPERAND_IS_REF = 16, /* a bit of the next three, which are IrRefs */
    OPERAND_REF,
    OPERAND_ADDRESS, /* of a pointer */
    OPERAND_MAYBE,   /* or IR_NO_REF */

    OPERAND_LEADS_ON = 32, /* a bit of the rest, which lead to blocks or further references */
    OPERAND_BLOCK,
    OPERAND_CASES,   /* an index into `cases`: the default target, and then c cases */
    OPERAND_CALL,    /* an index into `calls` */
    OPERAND_LIST,    /* an index into `operands`: b references */
    OPERAND_RESULTS, /* an index into `operands`: the parts of the function's direct result */
} IrOperand;

typedef enum IrFamily {
    FAMILY_LEAF, /* belongs to no block, and is available everywhere */
    FAMILY_MEMORY,
    FAMILY_ATOMIC,
    FAMILY_INTEGER,
    FAMILY_FLOAT,
    FAMILY_CHOICE,
    FAMILY_CONVERSION,
    FAMILY_LANES,
    FAMILY_PROMISE,
    FAMILY_CALL,
    FAMILY_EXCEPTION,
    FAMILY_MACHINE,
    FAMILY_TERMINATOR, /* ends a block */
} IrFamily;

typedef enum IrTraits {
    IR_READS = 1 << 0,      /* its outcome depends on memory */
    IR_WRITES = 1 << 1,     /* memory may differ after it */
    IR_MAY_TRAP = 1 << 2,   /* so it cannot be run on a path that would not have run it */
    IR_MAY_UNWIND = 1 << 3, /* or in any other way never reach the next instruction */
    IR_ORDERED = 1 << 4,    /* another thread or a device may change memory across it */
    IR_STACK = 1 << 5,      /* reads or moves the stack pointer */
    IR_TERMINATOR = 1 << 6, /* as all of its family are */
    IR_HINT = 1 << 7,       /* makes no code, and may be ignored along with all other hints */

    IR_VECTOR = 1 << 8,           /* also works lane by lane */
    IR_UNIFORM = 1 << 9,          /* its references all have the instruction's own type */
    IR_MAY_BE_VOLATILE = 1 << 10, /* IR_VOLATILE in its flags makes it IR_ORDERED */
    IR_ALIGNED = 1 << 11,         /* its flags are IrAccess */
    IR_LOWERS = 1 << 12,          /* lower.h can put simpler operations in its place */
    IR_LEADS_ON = 1 << 13,        /* as one of its operands does */

    IR_ARITHMETIC = IR_VECTOR | IR_UNIFORM,
    IR_UPDATES = IR_READS | IR_WRITES,
    IR_ACCESS = IR_MAY_TRAP | IR_MAY_BE_VOLATILE | IR_ALIGNED,
    IR_ATOMIC = IR_MAY_TRAP | IR_MAY_BE_VOLATILE | IR_ORDERED,
    IR_OPAQUE = IR_UPDATES | IR_MAY_TRAP | IR_ORDERED,
    IR_CALLS = IR_READS | IR_MAY_TRAP | IR_MAY_UNWIND,
} IrTraits;

/* clang-format off */
#define IR_OPERATIONS(X)                                                                           \
    X(NOTHING,           LEAF,       NONE,    NONE,    NONE,   0)                                  \
    /* The bits of a scalar of up to 8 bytes, zero-extended, in ir_number. */                      \
    X(CONSTANT,          LEAF,       NONE,    LONG,    NONE,   0)                                  \
    /* The bits of an i128, f80 or f128 are wides[a]. */                                           \
    X(WIDE,              LEAF,       NUMBER,  NONE,    NONE,   0)                                  \
    /* The address of b bytes of the frame, aligned to a. */                                       \
    X(SLOT,              LEAF,       NUMBER,  NUMBER,  NONE,   0)                                  \
    /* The address of symbol a, which is not thread-local. */                                      \
    X(SYMBOL,            LEAF,       SYMBOL,  NONE,    NONE,   0)                                  \
    /* Part a of the function's own plan. Each part has one, in order, from IrRef 1. */            \
    X(PARAM,             LEAF,       NUMBER,  NONE,    NONE,   0)                                  \
                                                                                                   \
    /* Addresses: this thread's copy of symbol a; a + ir_number, signed; a + b * c. */             \
    X(THREAD_LOCAL,      MEMORY,     SYMBOL,  NONE,    NONE,   0)                                  \
    X(OFFSET,            MEMORY,     ADDRESS, LONG,    NONE,   0)                                  \
    X(INDEX,             MEMORY,     ADDRESS, REF,     NUMBER, 0)                                  \
                                                                                                   \
    /* Memory at a + b, where b < 2^30. */                                                         \
    X(LOAD,              MEMORY,     ADDRESS, NUMBER,  NONE,   IR_ACCESS | IR_READS)               \
    X(STORE,             MEMORY,     ADDRESS, NUMBER,  REF,    IR_ACCESS | IR_WRITES)              \
    /* c bytes at a get those at b, or each the byte b. A copy's ranges are the same or apart,     \
     * unless it has IR_MAY_OVERLAP. */                                                            \
    X(COPY,              MEMORY,     ADDRESS, ADDRESS, REF,    IR_ACCESS | IR_UPDATES)             \
    X(FILL,              MEMORY,     ADDRESS, REF,     REF,    IR_ACCESS | IR_WRITES)              \
    /* Slot a comes into use, with undefined contents, or goes out of it. */                       \
    X(SLOT_BEGIN,        MEMORY,     ADDRESS, NONE,    NONE,   IR_HINT)                            \
    X(SLOT_END,          MEMORY,     ADDRESS, NONE,    NONE,   IR_HINT | IR_WRITES)                \
    /* a more bytes of stack, aligned to b. */                                                     \
    X(ALLOCATE,          MEMORY,     REF,     NUMBER,  NONE,   IR_STACK | IR_MAY_TRAP)             \
    X(STACK_SAVE,        MEMORY,     NONE,    NONE,    NONE,   IR_STACK)                           \
    X(STACK_RESTORE,     MEMORY,     ADDRESS, NONE,    NONE,   IR_STACK | IR_WRITES)               \
    X(RETURN_ADDRESS,    MEMORY,     NONE,    NONE,    NONE,   0)                                  \
    X(FRAME_ADDRESS,     MEMORY,     NONE,    NONE,    NONE,   0)                                  \
    /* Of a word in this instruction's own code: the key of runtime/root_table.h. */               \
    X(CODE_ADDRESS,      MEMORY,     NONE,    NONE,    NONE,   0)                                  \
                                                                                                   \
    /* On a pointer or an integer at a; an i128 is only loaded and exchanged. The flags hold an    \
     * ir_ordering, and may have IR_VOLATILE. An update applies tn_atomic_op c with b; c has       \
     * IR_ATOMIC_SIGNED for a signed minimum or maximum. An exchange puts c where b was, never     \
     * fails spuriously, and has an ir_failure_ordering too. Both give the old value. */           \
    X(ATOMIC_LOAD,       ATOMIC,     ADDRESS, NONE,    NONE,   IR_ATOMIC | IR_READS)               \
    X(ATOMIC_STORE,      ATOMIC,     ADDRESS, REF,     NONE,   IR_ATOMIC | IR_WRITES)              \
    X(ATOMIC_UPDATE,     ATOMIC,     ADDRESS, REF,     NUMBER, IR_ATOMIC | IR_UPDATES)             \
    X(COMPARE_EXCHANGE,  ATOMIC,     ADDRESS, REF,     REF,    IR_ATOMIC | IR_UPDATES)             \
    X(FENCE,             ATOMIC,     NONE,    NONE,    NONE,   IR_ORDERED)                         \
                                                                                                   \
    /* The flags are IrPromise. AND, OR and XOR take bools too. A shift's count is below the width,\
     * a rotation's is taken modulo the width, and a division does not overflow. */                \
    X(ADD,               INTEGER,    REF,     REF,     NONE,   IR_ARITHMETIC)                      \
    X(SUB,               INTEGER,    REF,     REF,     NONE,   IR_ARITHMETIC)                      \
    X(MUL,               INTEGER,    REF,     REF,     NONE,   IR_ARITHMETIC)                      \
    X(AND,               INTEGER,    REF,     REF,     NONE,   IR_ARITHMETIC)                      \
    X(OR,                INTEGER,    REF,     REF,     NONE,   IR_ARITHMETIC)                      \
    X(XOR,               INTEGER,    REF,     REF,     NONE,   IR_ARITHMETIC)                      \
    X(SHL,               INTEGER,    REF,     REF,     NONE,   IR_ARITHMETIC)                      \
    X(SHR_UNSIGNED,      INTEGER,    REF,     REF,     NONE,   IR_ARITHMETIC)                      \
    X(SHR_SIGNED,        INTEGER,    REF,     REF,     NONE,   IR_ARITHMETIC)                      \
    X(DIV_UNSIGNED,      INTEGER,    REF,     REF,     NONE,   IR_ARITHMETIC | IR_MAY_TRAP)        \
    X(DIV_SIGNED,        INTEGER,    REF,     REF,     NONE,   IR_ARITHMETIC | IR_MAY_TRAP)        \
    X(REM_UNSIGNED,      INTEGER,    REF,     REF,     NONE,   IR_ARITHMETIC | IR_MAY_TRAP)        \
    X(REM_SIGNED,        INTEGER,    REF,     REF,     NONE,   IR_ARITHMETIC | IR_MAY_TRAP)        \
    X(ROTATE_LEFT,       INTEGER,    REF,     REF,     NONE,   IR_ARITHMETIC | IR_LOWERS)          \
    X(ROTATE_RIGHT,      INTEGER,    REF,     REF,     NONE,   IR_ARITHMETIC | IR_LOWERS)          \
    /* Zero has as many leading and trailing zeros as it has bits. No i8 is byte-swapped. */       \
    X(LEADING_ZEROS,     INTEGER,    REF,     NONE,    NONE,   IR_ARITHMETIC | IR_LOWERS)          \
    X(TRAILING_ZEROS,    INTEGER,    REF,     NONE,    NONE,   IR_ARITHMETIC | IR_LOWERS)          \
    X(POPULATION,        INTEGER,    REF,     NONE,    NONE,   IR_ARITHMETIC | IR_LOWERS)          \
    X(BYTE_SWAP,         INTEGER,    REF,     NONE,    NONE,   IR_ARITHMETIC | IR_LOWERS)          \
    /* These wrap, and the very next instruction is an OVERFLOWED of them, which tells whether     \
     * they did. Their flags are 1 for signed operands and 0 for unsigned. */                      \
    X(ADD_OVERFLOW,      INTEGER,    REF,     REF,     NONE,   IR_UNIFORM)                         \
    X(SUB_OVERFLOW,      INTEGER,    REF,     REF,     NONE,   IR_UNIFORM)                         \
    X(MUL_OVERFLOW,      INTEGER,    REF,     REF,     NONE,   IR_UNIFORM)                         \
    X(OVERFLOWED,        INTEGER,    REF,     NONE,    NONE,   0)                                  \
    /* The builder uses these only on vectors. The saturating ones have the flags of those above,  \
     * and the lowest number is its own absolute value. */                                         \
    X(MIN_UNSIGNED,      INTEGER,    REF,     REF,     NONE,   IR_ARITHMETIC)                      \
    X(MIN_SIGNED,        INTEGER,    REF,     REF,     NONE,   IR_ARITHMETIC)                      \
    X(MAX_UNSIGNED,      INTEGER,    REF,     REF,     NONE,   IR_ARITHMETIC)                      \
    X(MAX_SIGNED,        INTEGER,    REF,     REF,     NONE,   IR_ARITHMETIC)                      \
    X(ADD_SATURATING,    INTEGER,    REF,     REF,     NONE,   IR_ARITHMETIC)                      \
    X(SUB_SATURATING,    INTEGER,    REF,     REF,     NONE,   IR_ARITHMETIC)                      \
    X(ABS,               INTEGER,    REF,     NONE,    NONE,   IR_ARITHMETIC)                      \
                                                                                                   \
    /* The flags may be IR_FAST_MATH. Those of MATH also hold an ir_math_function. */              \
    X(FLOAT_ADD,         FLOAT,      REF,     REF,     NONE,   IR_ARITHMETIC)                      \
    X(FLOAT_SUB,         FLOAT,      REF,     REF,     NONE,   IR_ARITHMETIC)                      \
    X(FLOAT_MUL,         FLOAT,      REF,     REF,     NONE,   IR_ARITHMETIC)                      \
    X(FLOAT_DIV,         FLOAT,      REF,     REF,     NONE,   IR_ARITHMETIC)                      \
    X(FLOAT_NEGATE,      FLOAT,      REF,     NONE,    NONE,   IR_ARITHMETIC)                      \
    X(FLOAT_ABS,         FLOAT,      REF,     NONE,    NONE,   IR_ARITHMETIC | IR_LOWERS)          \
    X(FLOAT_SQRT,        FLOAT,      REF,     NONE,    NONE,   IR_ARITHMETIC)                      \
    X(MATH,              FLOAT,      REF,     MAYBE,   MAYBE,  IR_ARITHMETIC | IR_LOWERS)          \
                                                                                                   \
    /* The flags are an IrPredicate. The condition a of a select has as many lanes as b and c. */  \
    X(COMPARE,           CHOICE,     REF,     REF,     NONE,   IR_VECTOR)                          \
    X(SELECT,            CHOICE,     REF,     REF,     REF,    IR_VECTOR)                          \
    /* The integer or pointer a. If it came from memory that was never written, any value, but the \
     * same one at every use. */                                                                   \
    X(FREEZE,            CHOICE,     REF,     NONE,    NONE,   IR_UNIFORM)                         \
                                                                                                   \
    /* A bool can be zero-extended. A float out of an integer's range gives a value that must not  \
     * be used, but no trap. A bit cast is between an integer and a pointer, f16, f32 or f64. */   \
    X(TRUNCATE,          CONVERSION, REF,     NONE,    NONE,   IR_VECTOR)                          \
    X(ZERO_EXTEND,       CONVERSION, REF,     NONE,    NONE,   IR_VECTOR)                          \
    X(SIGN_EXTEND,       CONVERSION, REF,     NONE,    NONE,   IR_VECTOR)                          \
    X(FLOAT_RESIZE,      CONVERSION, REF,     NONE,    NONE,   IR_VECTOR)                          \
    X(UNSIGNED_TO_FLOAT, CONVERSION, REF,     NONE,    NONE,   IR_VECTOR | IR_LOWERS)              \
    X(SIGNED_TO_FLOAT,   CONVERSION, REF,     NONE,    NONE,   IR_VECTOR | IR_LOWERS)              \
    X(FLOAT_TO_UNSIGNED, CONVERSION, REF,     NONE,    NONE,   IR_VECTOR | IR_LOWERS)              \
    X(FLOAT_TO_SIGNED,   CONVERSION, REF,     NONE,    NONE,   IR_VECTOR | IR_LOWERS)              \
    X(BIT_CAST,          CONVERSION, REF,     NONE,    NONE,   IR_VECTOR)                          \
                                                                                                   \
    /* Every lane a; lane b of a; a with c in lane b; the lanes of a and b that c numbers. */      \
    X(SPLAT,             LANES,      REF,     NONE,    NONE,   IR_VECTOR)                          \
    X(EXTRACT,           LANES,      REF,     NUMBER,  NONE,   IR_VECTOR)                          \
    X(INSERT,            LANES,      REF,     NUMBER,  REF,    IR_VECTOR)                          \
    X(SHUFFLE,           LANES,      REF,     REF,     LANES,  IR_VECTOR)                          \
    /* On two or more lanes of up to 8 bytes. The lanes of a, combined from first to last by the   \
     * operation b, which has these flags; the first lane of b where a is true, or else any. */    \
    X(REDUCE,            LANES,      REF,     NUMBER,  NONE,   0)                                  \
    X(FIRST_WHERE,       LANES,      REF,     REF,     NONE,   0)                                  \
                                                                                                   \
    /* From here on the bool a is true; the integer a is in the range from the constant b up to the\
     * constant c, which may wrap. */                                                              \
    X(ASSUME,            PROMISE,    REF,     NONE,    NONE,   IR_HINT | IR_MAY_TRAP)              \
    X(RANGE,             PROMISE,    REF,     REF,     REF,    IR_HINT | IR_MAY_TRAP)              \
    /* The load or store a, which is in the same block, is in alias class b. */                    \
    X(ALIAS_CLASS,       PROMISE,    REF,     NUMBER,  NONE,   IR_HINT)                            \
                                                                                                   \
    /* A call has no type. Right after it comes one RESULT for each part b of a direct result. */  \
    X(CALL,              CALL,       CALL,    NONE,    NONE,   IR_CALLS | IR_WRITES)               \
    X(RESULT,            CALL,       REF,     NUMBER,  NONE,   0)                                  \
    /* If the bool a equals the flags, makes call b, of a symbol. That never returns. */           \
    X(CHECK,             CALL,       REF,     CALL,    NONE,   IR_CALLS)                           \
    /* Sets up the va_list at a. */                                                                \
    X(VA_START,          CALL,       ADDRESS, NONE,    NONE,   IR_WRITES)                          \
                                                                                                   \
    /* The statements of statement.h. Neither has a type, and c RESULTs follow it. */              \
    X(ASSEMBLY,          MACHINE,    LIST,    NUMBER,  NUMBER, IR_OPAQUE)                          \
    X(INTRINSIC,         MACHINE,    LIST,    NUMBER,  NUMBER, IR_OPAQUE)                          \
                                                                                                   \
    /* The exception that arrives by b clauses from a on; the flags may be IR_CLEANS_UP. Right     \
     * after it comes its selector, an i32 that tells which matched. See exception.h. */           \
    X(LANDING,           EXCEPTION,  CLAUSE,  NUMBER,  NONE,   IR_UPDATES | IR_ORDERED)            \
    X(SELECTOR,          EXCEPTION,  REF,     NONE,    NONE,   0)                                  \
    /* The selector of a clause that catches type a. */                                            \
    X(TYPE_SELECTOR,     EXCEPTION,  CAUGHT,  NONE,    NONE,   0)                                  \
                                                                                                   \
    X(JUMP,              TERMINATOR, BLOCK,   NONE,    NONE,   0)                                  \
    /* To b if a, else to c. The flags are a tn_hint. */                                           \
    X(BRANCH,            TERMINATOR, REF,     BLOCK,   BLOCK,  0)                                  \
    /* On the integer a. */                                                                        \
    X(SWITCH,            TERMINATOR, REF,     CASES,   NONE,   0)                                  \
    /* An indirect result has been written already. */                                             \
    X(RETURN,            TERMINATOR, RESULTS, NONE,    NONE,   0)                                  \
    /* Its plan is the function's own. */                                                          \
    X(TAIL_CALL,         TERMINATOR, CALL,    NONE,    NONE,   IR_CALLS | IR_WRITES)               \
    /* Right after the call or check a and its results: to b, or with an exception to c. */        \
    X(RETURNED,          TERMINATOR, REF,     BLOCK,   BLOCK,  0)                                  \
    /* Exception a, whose selector is b, goes on to the caller. */                                 \
    X(RESUME,            TERMINATOR, ADDRESS, REF,     NONE,   IR_CALLS | IR_WRITES)               \
    X(UNREACHABLE,       TERMINATOR, NONE,    NONE,    NONE,   0)                                  \
    X(TRAP,              TERMINATOR, NONE,    NONE,    NONE,   IR_MAY_TRAP)

/* The functions of MATH, each with its name in C's library for a double. MIN and MAX come only with
 * IR_FAST_MATH, so what they give for a NaN, or for zeros of both signs, is left open. */
#define IR_MATH_FUNCTIONS(X)                                                                       \
    X(FLOOR, "floor") X(CEIL, "ceil") X(TRUNC, "trunc") X(ROUND, "round")                          \
    X(SIN, "sin") X(COS, "cos") X(TAN, "tan") X(EXP, "exp") X(EXP2, "exp2")                        \
    X(LOG, "log") X(LOG2, "log2") X(LOG10, "log10")                                                \
    X(REMAINDER, "fmod") X(MIN, "fmin") X(MAX, "fmax") X(MULTIPLY_ADD, "fma")

#define IR_ENUMERATOR(name, ...) IR_##name,
typedef enum IrOp { IR_OPERATIONS(IR_ENUMERATOR) IR_OP_COUNT } IrOp;
#undef IR_ENUMERATOR

#define IR_ENUMERATOR(name, text) IR_MATH_##name,
typedef enum IrMath { IR_MATH_FUNCTIONS(IR_ENUMERATOR) IR_MATH_COUNT } IrMath;
#undef IR_ENUMERATOR

/* Of floats, only "not equal" is true of a NaN. Bools are only equal or not. */
typedef enum IrPredicate {
    IR_EQ, IR_NE,
    IR_UNSIGNED_LT, IR_UNSIGNED_LE, IR_UNSIGNED_GT, IR_UNSIGNED_GE,
    IR_SIGNED_LT, IR_SIGNED_LE, IR_SIGNED_GT, IR_SIGNED_GE,
    IR_FLOAT_EQ, IR_FLOAT_NE, IR_FLOAT_LT, IR_FLOAT_LE, IR_FLOAT_GT, IR_FLOAT_GE,
    IR_PREDICATE_COUNT,
} IrPredicate;
/* clang-format on */

typedef enum IrAccess {
    IR_ALIGNMENT_LOG2 = 31, /* a mask; for a copy, of both addresses */
    IR_INITIALIZES = 32,    /* it writes a value that is being made, which nothing else can see */
    IR_MAY_OVERLAP = 64,
    IR_VOLATILE = 128,
} IrAccess;

typedef enum IrPromise { IR_NO_UNSIGNED_WRAP = 1, IR_NO_SIGNED_WRAP = 2, IR_EXACT = 4 } IrPromise;

enum { IR_FAST_MATH = 128, IR_ATOMIC_SIGNED = 16, IR_ORDERING_MASK = 7, IR_FAILURE_SHIFT = 4 };

typedef struct IrOperation {
    uint8_t operands[3]; /* IrOperand */
    uint8_t family;      /* IrFamily */
    uint16_t traits;     /* IrTraits */
} IrOperation;

extern const IrOperation ir_operations[IR_OP_COUNT];

typedef struct IrPredicateFacts {
    char name[4];
    uint8_t swapped; /* what gives the same answer with the operands exchanged */
    bool is_float;
} IrPredicateFacts;

extern const IrPredicateFacts ir_predicates[IR_PREDICATE_COUNT];

/* The operation's traits, as an instruction's flags qualify them. */
static inline uint32_t ir_traits(IrOp op, uint32_t flags) {
    uint32_t traits = ir_operations[op].traits;
    return flags & IR_VOLATILE && traits & IR_MAY_BE_VOLATILE ? traits | IR_ORDERED : traits;
}

/* Whether it must be kept, and kept in order, even if its result is unused. */
static inline bool ir_has_effect(IrOp op, uint32_t flags) {
    uint32_t traits = ir_traits(op, flags);
    return traits & (IR_WRITES | IR_MAY_UNWIND | IR_ORDERED | IR_STACK | IR_TERMINATOR) &&
           !(traits & IR_HINT);
}

/* Whether a load from before it might give something else after it. */
static inline bool ir_disturbs_loads(IrOp op, uint32_t flags) {
    uint32_t traits = ir_traits(op, flags);
    bool is_unseen = traits & IR_ALIGNED && flags & IR_INITIALIZES;
    return traits & (is_unseen ? IR_ORDERED : IR_ORDERED | IR_WRITES);
}

/* In capitals, as in the table. */
const char *ir_operation_name(IrOp op);
const char *ir_math_name(IrMath function);
