/* The few instructions that are written or changed after a function is compiled. */
#include "backend/x64/windows.h"
#include "object/coff.h"

#include <string.h>

enum { OPCODE_MOV = 0x8b, OPCODE_LEA = 0x8d, OPCODE_BEFORE_FIELD = 2, OPCODE_INT3 = 0xcc };

/* Every kind has a 32-bit field. Its addend allows for the distance from there to the next
 * instruction. */
static bool settle(uint8_t *field, FixupKind kind, int64_t distance) {
    (void)kind;
    int32_t narrow = (int32_t)distance;
    memcpy(field, &narrow, sizeof narrow);
    return narrow == distance;
}

static FixupKind bypass_table(uint8_t *field) {
    if (field[-OPCODE_BEFORE_FIELD] != OPCODE_MOV) return FIXUP_TABLE_ENTRY;
    field[-OPCODE_BEFORE_FIELD] = OPCODE_LEA;
    return FIXUP_DISTANCE_32;
}

/* "ELF Handling For Thread-Local Storage", section 5.5. */
static Fixup bypass_thread_helper(uint8_t *field, FixupKind kind) {
    enum { SEQUENCE_BEFORE_FIELD = 4, NEW_FIELD = 8 };
    static const uint8_t thread_pointer[] = {0x64, 0x48, OPCODE_MOV, 0x04, 0x25, 0, 0, 0, 0};
    static const uint8_t add_distance[] = {0x48, OPCODE_LEA, 0x80},
                         add_entry[] = {0x48, 0x03, 0x05};
    bool is_known = kind == FIXUP_THREAD_DISTANCE;
    uint8_t *start = memcpy(field - SEQUENCE_BEFORE_FIELD, thread_pointer, sizeof thread_pointer);
    memcpy(start + sizeof thread_pointer, is_known ? add_distance : add_entry, sizeof add_entry);
    memset(field + NEW_FIELD, 0, 4);
    return (Fixup){.offset = NEW_FIELD, .kind = kind, .addend = is_known ? 0 : -4};
}

static void write_jump(uint8_t *bytes, int32_t distance) {
    static const uint8_t jump[ISA_NEAR_JUMP_SIZE] = {0xff, 0x25, 0,           0,
                                                     0,    0,    OPCODE_INT3, OPCODE_INT3};
    memcpy(bytes, jump, sizeof jump); /* jmp [rip + field] */
    settle(bytes + 2, FIXUP_DISTANCE_32, distance - 6);
}

/* `load` has the first two bytes of an instruction that ends in `added`. */
static void write_any_adapter(uint8_t *bytes, const uint8_t *load, void (*function)(void),
                              void *added) {
    enum { JUMP_AT = 10, POINTER_AT = 24 };
    memcpy(bytes, load, 2);
    memcpy(bytes + 2, (const void *)&added, sizeof added);
    write_jump(bytes + JUMP_AT, POINTER_AT - JUMP_AT);
    memcpy(bytes + POINTER_AT, (const void *)&function, sizeof function);
}

static void write_adapter(uint8_t *bytes, void (*function)(void), uint32_t count, void *added) {
    static const uint8_t loads[] = {0xbf, 0xbe, 0xba, 0xb9}; /* of rdi, rsi, rdx and rcx */
    write_any_adapter(bytes, (uint8_t[]){0x48, loads[count]}, function, added);
}

/* ---- Windows ---- */

enum { WINDOWS_FIELD_AT = 3, WINDOWS_OFFSET_AT = 23 };

/* No other compiler writes the idle prefix that it begins with. The same bytes may have
 * COFF_UNREADY_PREFIX instead. */
static const uint8_t read_thread_block[WINDOWS_THREAD_LOCAL_SIZE] = {
    0x40, 0x8b, 0x05, 0,    0,    0,    0,       /* mov eax, [_tls_index] */
    0x65, 0x48, 0x8b, 0x0c, 0x25, 0x58, 0, 0, 0, /* mov rcx, gs:[0x58] */
    0x48, 0x8b, 0x04, 0xc1,                      /* mov rax, [rcx + 8 * rax] */
    0x48, 0x8d, 0x80,                            /* lea rax, [rax + offset] */
};

const uint8_t windows_thread_local_call[WINDOWS_THREAD_LOCAL_SIZE] = {
    0x48, 0x8d, 0x0d, 0, 0, 0, 0,    /* lea rcx, [record] */
    0xe8, 0,    0,    0, 0,          /* call helper */
    0x0f, 0x1f, 0x84, 0, 0, 0, 0, 0, /* nop */
    0x0f, 0x1f, 0x80,                /* nop */
};

static Fixup bypass_windows_thread_helper(uint8_t *field, FixupKind kind) {
    memcpy(field - WINDOWS_FIELD_AT, read_thread_block, sizeof read_thread_block);
    return (Fixup){.offset = WINDOWS_OFFSET_AT - WINDOWS_FIELD_AT, .kind = kind};
}

static bool restore_windows_thread_helper(uint8_t *code, uint32_t size, uint32_t offset,
                                          Fixup *call) {
    enum { CALL_FIELD_AT = 8 };
    if (offset < WINDOWS_FIELD_AT || size - offset < WINDOWS_THREAD_LOCAL_SIZE - WINDOWS_FIELD_AT)
        return false;
    uint8_t *start = code + offset - WINDOWS_FIELD_AT;
    if ((*start != *read_thread_block && *start != COFF_UNREADY_PREFIX) ||
        memcmp(start + 1, read_thread_block + 1, sizeof read_thread_block - 1) != 0)
        return false;
    Helper helper = *start == COFF_UNREADY_PREFIX ? HELPER_THREAD_DESCRIPTOR : HELPER_THREAD_LOCAL;
    *call = (Fixup){offset + CALL_FIELD_AT - WINDOWS_FIELD_AT, helper, FIXUP_HELPER_CALL, -4};
    memcpy(start, windows_thread_local_call, sizeof windows_thread_local_call);
    return true;
}

static void write_windows_adapter(uint8_t *bytes, void (*function)(void), uint32_t count,
                                  void *added) {
    /* Of rcx, rdx, r8 and r9. */
    static const uint8_t loads[][2] = {{0x48, 0xb9}, {0x48, 0xba}, {0x49, 0xb8}, {0x49, 0xb9}};
    write_any_adapter(bytes, loads[count], function, added);
}

/* ---- The descriptions ---- */

#define UNDER_ANY_CONVENTION                                                                  \
    .function_alignment = 16, .trap = OPCODE_INT3, .only_return = {0xc3}, .stack_pointer = 7, \
    .frame_pointer = 6, .return_address = 16, .pushed_by_call = 8, .settle = settle,          \
    .bypass_table = bypass_table, .write_jump = write_jump

const Isa x64_isa = {
    UNDER_ANY_CONVENTION,
    .bypass_thread_helper = bypass_thread_helper,
    .write_adapter = write_adapter,
};

const Isa x64_windows_isa = {
    UNDER_ANY_CONVENTION,
    .bypass_thread_helper = bypass_windows_thread_helper,
    .restore_thread_helper = restore_windows_thread_helper,
    .write_adapter = write_windows_adapter,
};
