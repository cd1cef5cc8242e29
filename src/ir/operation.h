/* The one table of operations. It drives sealing, verifying and printing.
 *
 * An instruction's type is that of its result; a store's is that of the stored value. Integers are
 * 8, 16, 32, 64 or 128 bits wide and have no sign: the builder has already dealt with other widths.
 * Only leaves named PARAM, and the operations marked VECTOR, loads, stores and calls see vectors.
 */
#pragma once

#include <stdint.h>

/* What a, b and c of an instruction hold. */
typedef enum IrOperand {
    OPERAND_NONE,
    OPERAND_REF,    /* an IrRef */
    OPERAND_MAYBE,  /* an IrRef, or IR_NO_REF */
    OPERAND_NUMBER, /* described beside the operation */
    OPERAND_BLOCK,
    OPERAND_CALL, /* an index into `calls` */
    OPERAND_LIST, /* an index into `operands`, where the function's result parts begin */
} IrOperand;

enum {
    IR_LEAF = 1,       /* belongs to no block, and is available everywhere */
    IR_EFFECT = 2,     /* must be kept, and kept in order, even if its result is unused */
    IR_TERMINATOR = 4, /* ends a block */
    IR_VECTOR = 8,     /* also works lane by lane */
    IR_UNIFORM = 16,   /* its references all have the instruction's own type */
    IR_ARITHMETIC = IR_VECTOR | IR_UNIFORM,
};

/* clang-format off */
#define IR_OPERATIONS(X)                                                                           \
    X(NOTHING,           NONE,   NONE,   NONE,   IR_LEAF) /* only at IR_NO_REF */                  \
    /* The bits of a scalar of up to 8 bytes, zero-extended, in ir_number. */                      \
    X(CONSTANT,          NONE,   NUMBER, NUMBER, IR_LEAF)                                          \
    /* The bits of an i128, f80 or f128 are wides[a]. */                                           \
    X(WIDE,              NUMBER, NONE,   NONE,   IR_LEAF)                                          \
    /* The address of b bytes of the frame, aligned to a. */                                       \
    X(SLOT,              NUMBER, NUMBER, NONE,   IR_LEAF)                                          \
    /* The address of symbol a, which is not thread-local. */                                      \
    X(SYMBOL,            NUMBER, NONE,   NONE,   IR_LEAF)                                          \
    /* Part a of the function's own plan. Each part has one, in order, from IrRef 1. */            \
    X(PARAM,             NUMBER, NONE,   NONE,   IR_LEAF)                                          \
                                                                                                   \
    /* Addresses: this thread's copy of symbol a; a + ir_number, signed; a + b * c. */             \
    X(THREAD_LOCAL,      NUMBER, NONE,   NONE,   0)                                                \
    X(OFFSET,            REF,    NUMBER, NUMBER, 0)                                                \
    X(INDEX,             REF,    REF,    NUMBER, 0)                                                \
                                                                                                   \
    /* Memory at a + b, where b < 2^30. The flags of these four are IrAccess. */                   \
    X(LOAD,              REF,    NUMBER, NONE,   0)                                                \
    X(STORE,             REF,    NUMBER, REF,    IR_EFFECT)                                        \
    /* c bytes at a get those at b, or each the byte b. A copy's ranges are the same or apart,     \
     * unless it has IR_MAY_OVERLAP. */                                                            \
    X(COPY,              REF,    REF,    REF,    IR_EFFECT)                                        \
    X(FILL,              REF,    REF,    REF,    IR_EFFECT)                                        \
    /* Slot a comes into use, with undefined contents, or goes out of it. Mere hints. */           \
    X(SLOT_BEGIN,        REF,    NONE,   NONE,   IR_EFFECT)                                        \
    X(SLOT_END,          REF,    NONE,   NONE,   IR_EFFECT)                                        \
    /* a more bytes of stack, aligned to b. */                                                     \
    X(ALLOCATE,          REF,    NUMBER, NONE,   IR_EFFECT)                                        \
    X(STACK_SAVE,        NONE,   NONE,   NONE,   IR_EFFECT)                                        \
    X(STACK_RESTORE,     REF,    NONE,   NONE,   IR_EFFECT)                                        \
    X(RETURN_ADDRESS,    NONE,   NONE,   NONE,   0)                                                \
    X(FRAME_ADDRESS,     NONE,   NONE,   NONE,   0)                                                \
                                                                                                   \
    /* On a pointer or an integer of up to 8 bytes at a. The flags are a tn_ordering. An update    \
     * applies tn_atomic_op c with b; c has IR_ATOMIC_SIGNED for a signed minimum or maximum. An   \
     * exchange puts c where b was, never fails spuriously, and has its failure ordering above     \
     * IR_FAILURE_SHIFT. Both give the old value. */                                               \
    X(ATOMIC_LOAD,       REF,    NONE,   NONE,   IR_EFFECT)                                        \
    X(ATOMIC_STORE,      REF,    REF,    NONE,   IR_EFFECT)                                        \
    X(ATOMIC_UPDATE,     REF,    REF,    NUMBER, IR_EFFECT)                                        \
    X(COMPARE_EXCHANGE,  REF,    REF,    REF,    IR_EFFECT)                                        \
    X(FENCE,             NONE,   NONE,   NONE,   IR_EFFECT)                                        \
                                                                                                   \
    /* Integers; the flags are IrPromise. AND, OR and XOR take bools too. A shift's count is below \
     * the width, a rotation's is taken modulo the width, and a division does not overflow. */     \
    X(ADD,               REF,    REF,    NONE,   IR_ARITHMETIC)                                    \
    X(SUB,               REF,    REF,    NONE,   IR_ARITHMETIC)                                    \
    X(MUL,               REF,    REF,    NONE,   IR_ARITHMETIC)                                    \
    X(AND,               REF,    REF,    NONE,   IR_ARITHMETIC)                                    \
    X(OR,                REF,    REF,    NONE,   IR_ARITHMETIC)                                    \
    X(XOR,               REF,    REF,    NONE,   IR_ARITHMETIC)                                    \
    X(SHL,               REF,    REF,    NONE,   IR_ARITHMETIC)                                    \
    X(SHR_UNSIGNED,      REF,    REF,    NONE,   IR_ARITHMETIC)                                    \
    X(SHR_SIGNED,        REF,    REF,    NONE,   IR_ARITHMETIC)                                    \
    X(DIV_UNSIGNED,      REF,    REF,    NONE,   IR_UNIFORM)                                       \
    X(DIV_SIGNED,        REF,    REF,    NONE,   IR_UNIFORM)                                       \
    X(REM_UNSIGNED,      REF,    REF,    NONE,   IR_UNIFORM)                                       \
    X(REM_SIGNED,        REF,    REF,    NONE,   IR_UNIFORM)                                       \
    X(ROTATE_LEFT,       REF,    REF,    NONE,   IR_UNIFORM)                                       \
    X(ROTATE_RIGHT,      REF,    REF,    NONE,   IR_UNIFORM)                                       \
    /* Zero has as many leading and trailing zeros as it has bits. No i8 is byte-swapped. */       \
    X(LEADING_ZEROS,     REF,    NONE,   NONE,   IR_UNIFORM)                                       \
    X(TRAILING_ZEROS,    REF,    NONE,   NONE,   IR_UNIFORM)                                       \
    X(POPULATION,        REF,    NONE,   NONE,   IR_UNIFORM)                                       \
    X(BYTE_SWAP,         REF,    NONE,   NONE,   IR_UNIFORM)                                       \
    /* These wrap, and the very next instruction is an OVERFLOWED of them, which tells whether     \
     * they did. Their flags are 1 for signed operands and 0 for unsigned. */                      \
    X(ADD_OVERFLOW,      REF,    REF,    NONE,   IR_UNIFORM)                                       \
    X(SUB_OVERFLOW,      REF,    REF,    NONE,   IR_UNIFORM)                                       \
    X(MUL_OVERFLOW,      REF,    REF,    NONE,   IR_UNIFORM)                                       \
    X(OVERFLOWED,        REF,    NONE,   NONE,   0)                                                \
                                                                                                   \
    /* Floats; the flags may be IR_FAST_MATH. Those of MATH also hold an IrMath. */                \
    X(FLOAT_ADD,         REF,    REF,    NONE,   IR_ARITHMETIC)                                    \
    X(FLOAT_SUB,         REF,    REF,    NONE,   IR_ARITHMETIC)                                    \
    X(FLOAT_MUL,         REF,    REF,    NONE,   IR_ARITHMETIC)                                    \
    X(FLOAT_DIV,         REF,    REF,    NONE,   IR_ARITHMETIC)                                    \
    X(FLOAT_NEGATE,      REF,    NONE,   NONE,   IR_ARITHMETIC)                                    \
    X(FLOAT_ABS,         REF,    NONE,   NONE,   IR_UNIFORM)                                       \
    X(FLOAT_SQRT,        REF,    NONE,   NONE,   IR_UNIFORM)                                       \
    X(MATH,              REF,    MAYBE,  MAYBE,  IR_UNIFORM)                                       \
                                                                                                   \
    /* The flags are an IrPredicate. The condition a of a select has as many lanes as b and c. */  \
    X(COMPARE,           REF,    REF,    NONE,   IR_VECTOR)                                        \
    X(SELECT,            REF,    REF,    REF,    IR_VECTOR)                                        \
                                                                                                   \
    /* A bool can be zero-extended. A float out of an integer's range gives a value that must not  \
     * be used, but no trap. A bit cast is between an integer and an f32, f64 or pointer. */       \
    X(TRUNCATE,          REF,    NONE,   NONE,   0)                                                \
    X(ZERO_EXTEND,       REF,    NONE,   NONE,   0)                                                \
    X(SIGN_EXTEND,       REF,    NONE,   NONE,   0)                                                \
    X(FLOAT_RESIZE,      REF,    NONE,   NONE,   0)                                                \
    X(UNSIGNED_TO_FLOAT, REF,    NONE,   NONE,   0)                                                \
    X(SIGNED_TO_FLOAT,   REF,    NONE,   NONE,   0)                                                \
    X(FLOAT_TO_UNSIGNED, REF,    NONE,   NONE,   0)                                                \
    X(FLOAT_TO_SIGNED,   REF,    NONE,   NONE,   0)                                                \
    X(BIT_CAST,          REF,    NONE,   NONE,   0)                                                \
                                                                                                   \
    /* Every lane a; lane b of a; a with c in lane b; the lanes of a and b that operands[c...]     \
     * number, one for each lane of the result. */                                                 \
    X(SPLAT,             REF,    NONE,   NONE,   IR_VECTOR)                                        \
    X(EXTRACT,           REF,    NUMBER, NONE,   IR_VECTOR)                                        \
    X(INSERT,            REF,    NUMBER, REF,    IR_VECTOR)                                        \
    X(SHUFFLE,           REF,    REF,    NUMBER, IR_VECTOR)                                        \
                                                                                                   \
    /* A call has no type. Right after it comes one RESULT for each part b of a direct result. */  \
    X(CALL,              CALL,   NONE,   NONE,   IR_EFFECT)                                        \
    X(RESULT,            REF,    NUMBER, NONE,   0)                                                \
    /* Makes call b if the bool a equals the flags. Its operands are leaves; it never returns. */  \
    X(CHECK,             REF,    CALL,   NONE,   IR_EFFECT)                                        \
    /* Sets up the va_list at a. */                                                                \
    X(VA_START,          REF,    NONE,   NONE,   IR_EFFECT)                                        \
                                                                                                   \
    X(JUMP,              BLOCK,  NONE,   NONE,   IR_EFFECT | IR_TERMINATOR)                        \
    /* To b if a, else to c. The flags are a tn_hint. */                                           \
    X(BRANCH,            REF,    BLOCK,  BLOCK,  IR_EFFECT | IR_TERMINATOR)                        \
    /* On the integer a. cases[b] has the default target, and c cases follow it. */                \
    X(SWITCH,            REF,    NUMBER, NUMBER, IR_EFFECT | IR_TERMINATOR)                        \
    /* The parts of a direct result. An indirect one has been written already. */                  \
    X(RETURN,            LIST,   NONE,   NONE,   IR_EFFECT | IR_TERMINATOR)                        \
    /* Its plan is the function's own, and passes nothing PASS_ON_STACK. */                        \
    X(TAIL_CALL,         CALL,   NONE,   NONE,   IR_EFFECT | IR_TERMINATOR)                        \
    X(UNREACHABLE,       NONE,   NONE,   NONE,   IR_EFFECT | IR_TERMINATOR)                        \
    X(TRAP,              NONE,   NONE,   NONE,   IR_EFFECT | IR_TERMINATOR)

/* The functions of MATH, each with its name in C's library for a double. */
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
} IrPredicate;
/* clang-format on */

typedef enum IrAccess {
    IR_ALIGNMENT_LOG2 = 31, /* a mask; for a copy, of both addresses */
    IR_VOLATILE = 32,       /* a volatile load is an effect */
    IR_MAY_OVERLAP = 64,
} IrAccess;

typedef enum IrPromise { IR_NO_UNSIGNED_WRAP = 1, IR_NO_SIGNED_WRAP = 2, IR_EXACT = 4 } IrPromise;

enum { IR_FAST_MATH = 128, IR_ATOMIC_SIGNED = 16, IR_FAILURE_SHIFT = 4 };

typedef struct IrOperation {
    uint8_t operands[3]; /* IrOperand */
    uint8_t traits;
} IrOperation;

extern const IrOperation ir_operations[IR_OP_COUNT];

/* In capitals, as in the table. */
const char *ir_operation_name(IrOp op);
const char *ir_math_name(IrMath function);
