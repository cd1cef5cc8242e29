/* What x86-64 adds to the compiler of backend/native. */
#pragma once

#include "backend/native/compiler.h"
#include "backend/x64/assembler.h"
#include "backend/x64/backend.h"

/* What the context's processor has beyond SSE2. */
typedef struct X64Features {
    bool has_sse4; /* 4.2, and all before it */
    bool has_popcnt, has_lzcnt, has_bmi, has_bmi2;
} X64Features;

typedef struct X64Compiler {
    Compiler shared;
    Condition overflow;   /* what tells that the latest *_OVERFLOW did */
    uint32_t frame_patch; /* the offset of the instruction that makes room for the frame */
    int32_t va_registers; /* where a variadic function keeps its argument registers */
    X64Features features;
    bool is_windows;
} X64Compiler;

static inline X64Compiler *x64_of(Compiler *c) {
    return (X64Compiler *)c;
}

/* Whether the convention is Microsoft's, and not System V's. */
static inline bool is_windows(const Compiler *c) {
    return UNLIKELY(((const X64Compiler *)c)->is_windows);
}

/* As NativeMachine describes them. */
#define SCRATCH R11

static inline Register scratch_xmm(const Compiler *c) {
    return c->machine.float_scratch;
}

/* The XMM registers below the scratch one, which under either convention a call may change. */
#define XMM_BELOW(scratch) (REGISTER_BIT(scratch) - REGISTER_BIT(XMM0))
enum { WINDOWS_SCRATCH_XMM = XMM0 + 5 };

/* The field that the latest instruction ends in refers to `target`. */
static inline void add_fixup(Compiler *c, FixupKind kind, uint32_t target) {
    vector_add(&c->heap, &c->fixups, (Fixup){asm_offset(&c->code) - 4, target, kind, .addend = -4});
}
