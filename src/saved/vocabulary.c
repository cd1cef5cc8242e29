/* A stored word is a position in one of these lists. Add to their ends, and never reorder them. */
#include "ir/exception.h"
#include "ir/statement.h"
#include "saved/format.h"

typedef struct Words {
    const uint8_t *meanings;
    uint32_t count;
} Words;

#define WORDS(...)                                          \
    {                                                       \
        (const uint8_t[]){__VA_ARGS__}, sizeof(uint8_t[]) { \
            __VA_ARGS__                                     \
        }                                                   \
    }

/* clang-format off */
static const Words operations = WORDS(
    IR_NOTHING, IR_CONSTANT, IR_WIDE, IR_SLOT, IR_SYMBOL, IR_PARAM, IR_THREAD_LOCAL, IR_OFFSET,
    IR_INDEX, IR_LOAD, IR_STORE, IR_COPY, IR_FILL, IR_SLOT_BEGIN, IR_SLOT_END, IR_ALLOCATE,
    IR_STACK_SAVE, IR_STACK_RESTORE, IR_RETURN_ADDRESS, IR_FRAME_ADDRESS, IR_CODE_ADDRESS,
    IR_ATOMIC_LOAD, IR_ATOMIC_STORE, IR_ATOMIC_UPDATE, IR_COMPARE_EXCHANGE, IR_FENCE, IR_ADD,
    IR_SUB, IR_MUL, IR_AND, IR_OR, IR_XOR, IR_SHL, IR_SHR_UNSIGNED, IR_SHR_SIGNED,
    IR_DIV_UNSIGNED, IR_DIV_SIGNED, IR_REM_UNSIGNED, IR_REM_SIGNED, IR_ROTATE_LEFT,
    IR_ROTATE_RIGHT, IR_LEADING_ZEROS, IR_TRAILING_ZEROS, IR_POPULATION, IR_BYTE_SWAP,
    IR_ADD_OVERFLOW, IR_SUB_OVERFLOW, IR_MUL_OVERFLOW, IR_OVERFLOWED, IR_MIN_UNSIGNED,
    IR_MIN_SIGNED, IR_MAX_UNSIGNED, IR_MAX_SIGNED, IR_ADD_SATURATING, IR_SUB_SATURATING, IR_ABS,
    IR_FLOAT_ADD, IR_FLOAT_SUB, IR_FLOAT_MUL, IR_FLOAT_DIV, IR_FLOAT_NEGATE, IR_FLOAT_ABS,
    IR_FLOAT_SQRT, IR_MATH, IR_COMPARE, IR_SELECT, IR_FREEZE, IR_TRUNCATE, IR_ZERO_EXTEND,
    IR_SIGN_EXTEND, IR_FLOAT_RESIZE, IR_UNSIGNED_TO_FLOAT, IR_SIGNED_TO_FLOAT,
    IR_FLOAT_TO_UNSIGNED, IR_FLOAT_TO_SIGNED, IR_BIT_CAST, IR_SPLAT, IR_EXTRACT, IR_INSERT,
    IR_SHUFFLE, IR_REDUCE, IR_FIRST_WHERE, IR_ASSUME, IR_RANGE, IR_ALIAS_CLASS, IR_CALL,
    IR_RESULT, IR_CHECK, IR_VA_START, IR_ASSEMBLY, IR_INTRINSIC, IR_LANDING, IR_SELECTOR,
    IR_TYPE_SELECTOR, IR_JUMP, IR_BRANCH, IR_SWITCH, IR_RETURN, IR_TAIL_CALL, IR_RETURNED,
    IR_RESUME, IR_UNREACHABLE, IR_TRAP);

static const Words predicates = WORDS(
    IR_EQ, IR_NE, IR_UNSIGNED_LT, IR_UNSIGNED_LE, IR_UNSIGNED_GT, IR_UNSIGNED_GE, IR_SIGNED_LT,
    IR_SIGNED_LE, IR_SIGNED_GT, IR_SIGNED_GE, IR_FLOAT_EQ, IR_FLOAT_NE, IR_FLOAT_LT, IR_FLOAT_LE,
    IR_FLOAT_GT, IR_FLOAT_GE);

static const Words math_functions = WORDS(
    IR_MATH_FLOOR, IR_MATH_CEIL, IR_MATH_TRUNC, IR_MATH_ROUND, IR_MATH_SIN, IR_MATH_COS,
    IR_MATH_TAN, IR_MATH_EXP, IR_MATH_EXP2, IR_MATH_LOG, IR_MATH_LOG2, IR_MATH_LOG10,
    IR_MATH_REMAINDER, IR_MATH_MIN, IR_MATH_MAX, IR_MATH_MULTIPLY_ADD);

static const Words lanes = WORDS(
    MACHINE_NONE, MACHINE_BOOL, MACHINE_I8, MACHINE_I16, MACHINE_I32, MACHINE_I64, MACHINE_I128,
    MACHINE_POINTER, MACHINE_F32, MACHINE_F64, MACHINE_F80, MACHINE_F128, MACHINE_F16);
/* clang-format on */

static const Words clause_kinds = WORDS(IR_CLAUSE_CATCH, IR_CLAUSE_FILTER, IR_CLAUSE_ALLOWED);

/* A word that holds a choice and something more has the choice in its remainder by this. */
enum { CHOICES = 64 };

static uint32_t word_in(const Words *words, uint32_t meaning) {
    const uint8_t *found =
        meaning <= UINT8_MAX ? memchr(words->meanings, (int)meaning, words->count) : NULL;
    return found ? (uint32_t)(found - words->meanings) : NO_WORD;
}

static uint32_t meant_in(const Words *words, uint32_t word) {
    return word < words->count ? words->meanings[word] : NO_WORD;
}

uint32_t operation_word(IrOp op) {
    return word_in(&operations, op);
}

uint32_t operation_meant(uint32_t word) {
    return meant_in(&operations, word);
}

uint32_t clause_word(uint32_t kind) {
    return word_in(&clause_kinds, kind);
}

uint32_t clause_meant(uint32_t word) {
    return meant_in(&clause_kinds, word);
}

uint32_t machine_word(Machine type) {
    uint32_t lane = word_in(&lanes, machine_lane(type));
    return lane == NO_WORD ? NO_WORD : lane + CHOICES * machine_lanes(type);
}

uint32_t machine_meant(uint32_t word) {
    uint32_t lane = meant_in(&lanes, word % CHOICES), count = word / CHOICES;
    if (lane == NO_WORD || count > (lane == MACHINE_NONE ? 0 : MACHINE_MAX_LANES)) return NO_WORD;
    return machine_vector((Machine)lane, count);
}

/* ---- Flags: a choice in their lowest bits, and some single ones ---- */

typedef struct FlagStyle {
    uint8_t choice_mask;
    uint8_t bits[4];
    const Words *choices; /* NULL for a plain number, or one of a public enum */
} FlagStyle;

static FlagStyle style_of_family(IrOp op) {
    if (ir_operations[op].traits & IR_ALIGNED)
        return (FlagStyle){IR_ALIGNMENT_LOG2, {IR_INITIALIZES, IR_MAY_OVERLAP, IR_VOLATILE}, NULL};
    switch (ir_operations[op].family) {
    case FAMILY_ATOMIC: return (FlagStyle){IR_ORDERING_MASK, {IR_VOLATILE}, NULL};
    case FAMILY_INTEGER:
        return (FlagStyle){.bits = {IR_NO_UNSIGNED_WRAP, IR_NO_SIGNED_WRAP, IR_EXACT}};
    case FAMILY_FLOAT: return (FlagStyle){.bits = {IR_FAST_MATH}};
    default: return (FlagStyle){0};
    }
}

static FlagStyle style_of(IrOp op) {
    switch (op) {
    case IR_COMPARE_EXCHANGE:
        return (FlagStyle){
            IR_ORDERING_MASK,
            {IR_VOLATILE, 1 << IR_FAILURE_SHIFT, 2 << IR_FAILURE_SHIFT, 4 << IR_FAILURE_SHIFT},
            NULL};
    case IR_ADD_OVERFLOW:
    case IR_SUB_OVERFLOW:
    case IR_MUL_OVERFLOW:
    case IR_ADD_SATURATING:
    case IR_SUB_SATURATING:
    case IR_CHECK: return (FlagStyle){.choice_mask = 1};
    case IR_BRANCH: return (FlagStyle){.choice_mask = 3};
    case IR_MATH: return (FlagStyle){UINT8_MAX ^ IR_FAST_MATH, {IR_FAST_MATH}, &math_functions};
    case IR_COMPARE: return (FlagStyle){UINT8_MAX, .choices = &predicates};
    case IR_REDUCE: return (FlagStyle){.bits = {IR_FAST_MATH}};
    case IR_LANDING: return (FlagStyle){.bits = {IR_CLEANS_UP}};
    case IR_ASSEMBLY:
        return (FlagStyle){.bits = {TN_ASM_VOLATILE, TN_ASM_INTEL, TN_ASM_ALIGN_STACK,
                                    IR_ASSEMBLY_TOUCHES_MEMORY}};
    default: return style_of_family(op);
    }
}

uint32_t flags_word(IrOp op, uint32_t flags) {
    FlagStyle style = style_of(op);
    uint32_t word = flags & style.choice_mask, rest = flags ^ word;
    if (style.choices && (word = word_in(style.choices, word)) == NO_WORD) return NO_WORD;
    for (uint32_t i = 0; rest && i < COUNT_OF(style.bits); i++) {
        if (rest & style.bits[i]) word |= CHOICES << i;
        rest &= ~style.bits[i];
    }
    return rest ? NO_WORD : word;
}

uint32_t flags_meant(IrOp op, uint32_t word) {
    FlagStyle style = style_of(op);
    uint32_t flags = style.choices ? meant_in(style.choices, word % CHOICES) : word % CHOICES;
    if (flags > style.choice_mask) return NO_WORD;
    for (uint32_t i = 0, rest = word / CHOICES; rest; i++, rest >>= 1) {
        if (i == COUNT_OF(style.bits) || !style.bits[i]) return NO_WORD;
        if (rest & 1) flags |= style.bits[i];
    }
    return flags;
}

/* ---- The two numbers that are more than numbers ---- */

uint32_t number_word(IrOp op, int field, uint32_t number) {
    if (op == IR_REDUCE && field == 1) return word_in(&operations, number);
    if (op != IR_ATOMIC_UPDATE || field != 2) return number;
    return (number & ~IR_ATOMIC_SIGNED) + (number & IR_ATOMIC_SIGNED ? CHOICES : 0);
}

uint32_t number_meant(IrOp op, int field, uint32_t word) {
    if (op == IR_REDUCE && field == 1) return meant_in(&operations, word);
    if (op != IR_ATOMIC_UPDATE || field != 2) return word;
    if (word / CHOICES > 1 || word % CHOICES >= IR_ATOMIC_SIGNED) return NO_WORD;
    return word % CHOICES | (word / CHOICES ? IR_ATOMIC_SIGNED : 0);
}

/* ---- Fingerprints, by FNV-1a's step on whole numbers ---- */

#define FIRST_SUM 0xcbf29ce484222325U

static uint64_t mix(uint64_t sum, uint64_t number) {
    return (sum ^ number) * 0x100000001b3U;
}

static uint32_t fold(uint64_t sum) {
    return (uint32_t)(sum % INT32_MAX) + 1;
}

uint32_t type_fingerprint(const Type *type) {
    if (type->kind == TN_KIND_FUNCTION) return type->plan != NULL;
    if (type->stage != STAGE_LAID_OUT) return 0;
    uint64_t sum = mix(mix(FIRST_SUM, type->size), type->alignment);
    if (type->is_dynamic || type->kind == TN_KIND_ENUM) return fold(sum);
    sum = mix(mix(sum, type->tag.offset), type->tag.size);
    for (uint32_t i = 0; i < type->field_count; i++) {
        sum = mix(mix(sum, type->fields[i].offset), type->fields[i].bits.offset);
        if (type->tag.size) sum = mix(sum, (uint64_t)type_tag_value(type, i));
    }
    return fold(sum);
}

static uint64_t mix_parts(uint64_t sum, const AbiPart *parts, uint32_t count) {
    for (uint32_t i = 0; i < count; i++)
        sum = mix(mix(sum, machine_word(parts[i].type)), parts[i].offset);
    return mix(sum, count);
}

uint32_t plan_fingerprint(const AbiPlan *plan) {
    uint64_t sum = mix_parts(FIRST_SUM, plan->result_parts, ir_result_count(plan));
    for (const AbiValue *param = plan->params; param < plan->params + plan->param_count; param++)
        sum = mix(mix(sum, param->part_count), param->area_offset);
    return fold(mix_parts(sum, plan->parts, plan->part_count));
}
