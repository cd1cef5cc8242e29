/* A compiled function, as any direct back end gives it. It serves an object file and a JIT alike,
 * and the quick tier's depends on nothing but the function and the options. */
#pragma once

#include "code/fixup.h"
#include "tenon/handle.h"

/* The frame's address is the caller's stack pointer at the call. Registers have DWARF's numbers. */
typedef enum UnwindKind {
    UNWIND_FRAME,  /* the frame's address is now `reg` plus `distance` */
    UNWIND_SAVE,   /* the caller's `reg` is now `distance` below the frame's address */
    UNWIND_FORGET, /* the caller's `reg` is in that register again */
    UNWIND_LEAVE,  /* as UNWIND_FRAME, in an epilogue */
    UNWIND_RESUME, /* the epilogue is over, and all is as it was before it */
} UnwindKind;

enum { UNWIND_DISTANCE_BITS = 22, LONGEST_UNWIND_DISTANCE = (1 << UNWIND_DISTANCE_BITS) - 1 };

/* Holds from `offset`, which is the end of the instruction that made it so. */
typedef struct UnwindStep {
    uint32_t offset;
    uint32_t kind : 3; /* UnwindKind */
    uint32_t reg : 7;
    uint32_t distance : UNWIND_DISTANCE_BITS;
} UnwindStep;

/* Holds from `offset` until the next one's. */
typedef struct Line {
    uint32_t offset;
    uint32_t scope;
    tn_location location;
} Line;

typedef enum SpanKind { SPAN_IN_REGISTER, SPAN_IN_FRAME, SPAN_CONSTANT } SpanKind;

/* Where `size` bytes at `offset` of a variable are, while the code from `begin` to `end` runs. */
typedef struct VariableSpan {
    uint32_t begin, end;
    uint32_t variable, offset, size;
    SpanKind kind;
    int64_t number; /* DWARF's for the register, the offset from the frame's base, or the bits */
} VariableSpan;

/* Where a named variable is: in the frame, unless it has `spans`. */
typedef struct VariablePlace {
    int32_t offset;      /* from the frame's base */
    bool holds_address;  /* of a variable that is aligned to more than the frame is */
    VariableSpan *spans; /* by their rising beginnings */
    uint32_t span_count;
} VariablePlace;

/* The scopes and variables of a function with others inlined. */
typedef struct Outline {
    const struct IrScope *scopes;
    const struct IrVariable *variables;
    uint32_t scope_count, variable_count;
} Outline;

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
     * for each variable. Without an outline those are the IrFunction's, and the frame's base is the
     * frame pointer; with one it is the frame's address. */
    const Line *lines;
    const VariablePlace *variables;
    const Outline *outline;
    uint32_t size, fixup_count, step_count, line_count;
    uint32_t data_size; /* of the literals and tables that end the bytes */
} Code;

static inline bool line_has_code(const Code *code, uint32_t index) {
    uint32_t end = index + 1 < code->line_count ? code->lines[index + 1].offset : code->size;
    return code->lines[index].offset < end;
}
