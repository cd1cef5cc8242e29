/* The few instructions that are written or changed after a function is compiled. */
#include "backend/a64/assembler.h"
#include "backend/a64/backend.h"

/* Enough of an assembler for a few instructions. */
static Assembler writing_at(uint8_t *bytes) {
    return (Assembler){.next = bytes, .start = bytes};
}

static bool aim(uint8_t *instruction, int64_t distance) {
    uint32_t word = a64_aimed(word_at(instruction), distance);
    if (word) put_word(instruction, word);
    return word;
}

/* An addition holds the offset as it is, and a load or a store in units of its size. */
static bool settle_within_page(uint8_t *instruction, int64_t distance) {
    enum { IS_ACCESS = 1 << 27, WHOLE_VECTOR = 1 << 26 | 1 << 23, OFFSET = ISA_PAGE_SIZE - 1 };
    uint32_t word = word_at(instruction), offset = distance & OFFSET;
    uint32_t unit_log2 = !(word & IS_ACCESS)                     ? 0
                         : (word & WHOLE_VECTOR) == WHOLE_VECTOR ? 4
                                                                 : word >> 30;
    put_word(instruction, (word & ~(uint32_t)(OFFSET << 10)) | offset >> unit_log2 << 10);
    return offset % (1U << unit_log2) == 0;
}

static bool settle(uint8_t *field, FixupKind kind, int64_t distance) {
    uint8_t *second = field + INSTRUCTION_SIZE;
    switch (kind) {
    case FIXUP_WITHIN_PAGE:
    case FIXUP_ENTRY_WITHIN_PAGE: return settle_within_page(field, distance);
    case FIXUP_THREAD_LOCAL:
        settle_within_page(second + INSTRUCTION_SIZE, distance); /* fall through */
    case FIXUP_ADDRESS:
    case FIXUP_TABLE_ENTRY:
    case FIXUP_PAGED_ADDRESS: return settle_within_page(second, distance) && aim(field, distance);
    default: return aim(field, distance);
    }
}

static FixupKind bypass_table(uint8_t *field) {
    Register reg = word_at(field) & 31;
    put_word(field + INSTRUCTION_SIZE, a64_with_immediate(ADD, 8, 0) | operands(reg, reg, 0));
    return FIXUP_PAGED_ADDRESS;
}

/* The four instructions that call a descriptor leave in x0 what these two do. */
static Fixup bypass_thread_helper(uint8_t *field, FixupKind kind) {
    Assembler a = writing_at(field);
    if (kind == FIXUP_THREAD_DISTANCE) {
        a64_wide_move(&a, MOVZ, 8, X0, 0, 16);
        a64_wide_move(&a, MOVK, 8, X0, 0, 0);
    } else {
        a64_word(&a, ADRP | X0);
        a64_load(&a, 8, X0, memory(X0, 0));
    }
    a64_word(&a, NOP);
    a64_word(&a, NOP);
    return (Fixup){.kind = kind};
}

/* Erratum 843419 of the Cortex-A53: after an ADRP at a page's end, a second access through its
 * register may go astray. The direct back end's own are always followed by what overwrites it. */
static bool move_aside(uint8_t *field, uint8_t *detour, int64_t distance) {
    put_word(detour, word_at(field));
    put_word(detour + INSTRUCTION_SIZE, B);
    put_word(field, B);
    return aim(field, distance) && aim(detour + INSTRUCTION_SIZE, -distance);
}

/* It does not know its own page, so a far pointer is found by the two halves of the distance. */
static void write_jump(uint8_t *bytes, int32_t distance) {
    Assembler a = writing_at(bytes);
    uint32_t near = a64_aimed(load_literal(8, X16), distance);
    if (near) {
        a64_word(&a, near);
    } else {
        a64_word(&a, a64_aimed(ADR | X16, (uint16_t)distance));
        a64_wide_move(&a, MOVZ, 4, X17, (uint32_t)distance >> 16, 16);
        a64_access_extended(&a, LOAD, 8, X16, X16, X17, SXTW, 0);
    }
    a64_call_indirect(&a, true, X16);
}

static void write_adapter(uint8_t *bytes, void (*function)(void), uint32_t count, void *added) {
    enum { ADDED_AT = 16, POINTER_AT = 24 };
    put_word(bytes, a64_aimed(load_literal(8, X0 + count), ADDED_AT));
    write_jump(bytes + INSTRUCTION_SIZE, POINTER_AT - INSTRUCTION_SIZE);
    memcpy(bytes + ADDED_AT, (const void *)&added, sizeof added);
    memcpy(bytes + POINTER_AT, (const void *)&function, sizeof function);
}

#define KIND(name) (1U << FIXUP_##name)

const Isa a64_isa = {
    .function_alignment = 16,
    .trap = 0,
    .only_return = {RET & 0xff, RET >> 8 & 0xff, RET >> 16 & 0xff, RET >> 24},
    .stack_pointer = SP,
    .frame_pointer = FP,
    .return_address = LR,
    .has_thread_descriptors = true,
    .has_mapping_symbols = true,
    .paged_kinds = KIND(ADDRESS) | KIND(TABLE_ENTRY) | KIND(THREAD_LOCAL) | KIND(PAGED_ADDRESS) |
                   KIND(PAGE) | KIND(WITHIN_PAGE) | KIND(ENTRY_PAGE) | KIND(ENTRY_WITHIN_PAGE),
    .settle = settle,
    .bypass_table = bypass_table,
    .bypass_thread_helper = bypass_thread_helper,
    .move_aside = move_aside,
    .write_jump = write_jump,
    .write_adapter = write_adapter,
};
