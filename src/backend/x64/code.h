/* A compiled function. Its references to anything outside itself are still open, in forms that an
 * object file and a JIT can each settle without moving a byte. */
#pragma once

#include "backend/x64/backend.h"
#include "backend/x64/helper.h"

typedef enum FixupKind {
    FIXUP_CALL,        /* `call` or `jmp` to a symbol */
    FIXUP_HELPER_CALL, /* `call` to a Helper */
    /* `mov reg, [rip + d]` from a word that holds a symbol's address. For a symbol that turns out
     * to be near, the opcode becomes that of `lea`. */
    FIXUP_ADDRESS,
    /* The `lea rdi, [rip + d]` of the psABI's general dynamic sequence for a thread-local. The
     * call of HELPER_THREAD_LOCAL follows, with a fixup of its own. */
    FIXUP_THREAD_LOCAL,
} FixupKind;

enum { OPCODE_MOV = 0x8b, OPCODE_LEA = 0x8d, OPCODE_BEFORE_FIELD = 2 };

/* A 32-bit field at `offset`, which holds a distance from its own end. */
typedef struct Fixup {
    uint32_t offset;
    uint32_t target; /* a SymbolId or a Helper */
    uint8_t kind;    /* FixupKind */
} Fixup;

/* Holds from `offset` until the next one's. */
typedef struct Line {
    uint32_t offset;
    uint32_t scope;
    tn_location location;
} Line;

/* Where a named variable is in the frame. */
typedef struct VariableHome {
    int32_t offset;     /* from rbp */
    bool holds_address; /* of a variable that is aligned to more than the frame is */
} VariableHome;

/* The registers that a frame may save, in the order it pushes them after rbp. */
enum { SAVED_REGISTER_COUNT = 5 };
extern const uint8_t saved_registers[SAVED_REGISTER_COUNT];

struct X64Code {
    const uint8_t *bytes;
    const Fixup *fixups;
    /* Where each epilogue has just left the frame, and where its last instruction ends. */
    const uint32_t *exits;
    /* Only with debug information. The first line is where the prologue ends, and there is a home
     * for each of the IrFunction's variables. */
    const Line *lines;
    const VariableHome *variables;
    uint32_t size, fixup_count, exit_count, line_count;
    uint32_t saved_count;
};

enum { FUNCTION_ALIGNMENT = 16 };

static inline bool line_has_code(const X64Code *code, uint32_t index) {
    uint32_t end = index + 1 < code->line_count ? code->lines[index + 1].offset : code->size;
    return code->lines[index].offset < end;
}
