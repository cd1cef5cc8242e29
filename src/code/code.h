/* A compiled function, as any direct back end gives it. It serves an object file and a JIT alike,
 * and depends on nothing but the function and the options. */
#pragma once

#include "code/fixup.h"
#include "tenon/handle.h"

/* The frame's address is the caller's stack pointer at the call. Registers have DWARF's numbers. */
typedef enum UnwindKind {
    UNWIND_FRAME,  /* the frame's address is now `reg` plus `distance` */
    UNWIND_SAVE,   /* the caller's `reg` is now `distance` below the frame's address */
    UNWIND_LEAVE,  /* as UNWIND_FRAME, in an epilogue */
    UNWIND_RESUME, /* the epilogue is over, and all is as it was before it */
} UnwindKind;

/* Holds from `offset`, which is the end of the instruction that made it so. */
typedef struct UnwindStep {
    uint32_t offset;
    uint8_t kind; /* UnwindKind */
    uint8_t reg;
    uint16_t distance;
} UnwindStep;

/* Holds from `offset` until the next one's. */
typedef struct Line {
    uint32_t offset;
    uint32_t scope;
    tn_location location;
} Line;

/* Where a named variable is in the frame. */
typedef struct VariablePlace {
    int32_t offset;     /* from the frame pointer */
    bool holds_address; /* of a variable that is aligned to more than the frame is */
} VariablePlace;

/* What a function's personality reads. It is constant data, aligned as an address is. */
typedef struct ExceptionTable {
    const uint8_t *bytes;
    const Fixup *fixups;
    uint32_t size, fixup_count;
    uint32_t personality; /* a SymbolId */
} ExceptionTable;

typedef struct Code {
    const uint8_t *bytes;
    const Fixup *fixups;
    const UnwindStep *steps;
    const ExceptionTable *exceptions; /* NULL if nothing lands in it */
    /* Only with debug information. The first line is where the prologue ends, and there is a place
     * for each of the IrFunction's variables. */
    const Line *lines;
    const VariablePlace *variables;
    uint32_t size, fixup_count, step_count, line_count;
} Code;

static inline bool line_has_code(const Code *code, uint32_t index) {
    uint32_t end = index + 1 < code->line_count ? code->lines[index + 1].offset : code->size;
    return code->lines[index].offset < end;
}
