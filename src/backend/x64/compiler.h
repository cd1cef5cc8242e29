/* What x86-64 adds to the compiler of backend/native. */
#pragma once

#include "backend/native/compiler.h"
#include "backend/x64/assembler.h"
#include "backend/x64/backend.h"
#include "code/helper.h"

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
} X64Compiler;

static inline X64Compiler *x64_of(Compiler *c) {
    return (X64Compiler *)c;
}

/* As NativeMachine describes them. */
#define SCRATCH R11
#define SCRATCH_XMM XMM15
#define GENERAL_REGISTERS                                                            \
    (REGISTER_BIT(RAX) | REGISTER_BIT(RCX) | REGISTER_BIT(RDX) | REGISTER_BIT(RSI) | \
     REGISTER_BIT(RDI) | REGISTER_BIT(R8) | REGISTER_BIT(R9) | REGISTER_BIT(R10))
#define XMM_REGISTERS (REGISTER_BIT(SCRATCH_XMM) - REGISTER_BIT(XMM0))

/* The bits of a register above its value's are undefined, so narrow integers are mostly worked on
 * as 32-bit ones. */
static inline uint32_t working_size(Machine type) {
    return size_of(type) == 8 ? 8 : 4;
}

/* The field that the latest instruction ends in refers to `target`. */
static inline void add_fixup(Compiler *c, FixupKind kind, uint32_t target) {
    vector_add(&c->heap, &c->fixups, (Fixup){asm_offset(&c->code) - 4, target, kind, .addend = -4});
}
