/* What AArch64 adds to the compiler of backend/native. */
#pragma once

#include "backend/a64/backend.h"
#include "backend/a64/neon.h"
#include "backend/native/compiler.h"

typedef struct A64Features {
    bool has_lse;
    bool needs_alignment; /* of every access, as a processor does until its MMU is on */
} A64Features;

typedef struct A64Compiler {
    Compiler shared;
    Condition overflow;   /* what tells that the latest *_OVERFLOW did */
    uint32_t frame_patch; /* the offset of the instruction that makes room for the frame */
    int32_t va_registers; /* where a variadic function keeps its argument registers */
    A64Features features;
} A64Compiler;

static inline A64Compiler *a64_of(Compiler *c) {
    return (A64Compiler *)c;
}

/* As NativeMachine describes them. SPARE is the assembler's, and x18 the system's. A call keeps
 * only the lower halves of v8 to v15, so the quick tier leaves those alone. */
#define SCRATCH X16
#define SCRATCH_VECTOR V31
#define GENERAL_REGISTERS (REGISTER_BIT(X16) - 1)
#define VECTOR_REGISTERS \
    ((REGISTER_BIT(V8) - REGISTER_BIT(V0)) | (REGISTER_BIT(V31) - REGISTER_BIT(V16)))

enum { ARGUMENT_REGISTERS = 8 }; /* of each kind */

static inline Register register_at(AbiLocation location) {
    return location.bank == BANK_FLOAT ? V0 + location.number : location.number;
}

/* The next instruction refers to `target`. */
static inline void add_fixup(Compiler *c, FixupKind kind, uint32_t target) {
    vector_add(&c->heap, &c->fixups, (Fixup){asm_offset(&c->code), target, kind, .addend = 0});
}

/* A call, or a jump in its stead. The kind is FIXUP_CALL or FIXUP_HELPER_CALL. */
static inline void write_call(Compiler *c, FixupKind kind, uint32_t target, bool is_jump) {
    add_fixup(c, kind, target);
    a64_word(&c->code, is_jump ? B : BL);
}

/* Whoever places the code makes the load an addition, if the symbol proves to be near. */
static inline void write_symbol_address(Compiler *c, Register to, SymbolId symbol) {
    add_fixup(c, FIXUP_ADDRESS, symbol);
    a64_word(&c->code, ADRP | to);
    a64_load(&c->code, 8, to, memory(to, 0));
}

/* Leaves the address of this thread's copy in x0. It changes only x1, the link register, the two
 * scratch ones and the flags besides, but needs a stack as a call does. */
void a64_write_thread_local(Compiler *c, SymbolId symbol);

/* What an IR_ATOMIC_UPDATE or IR_COMPARE_EXCHANGE of up to 8 bytes works on. `old` is none of the
 * others. The bits above a narrow operand may be anything. */
typedef struct AtomicOperands {
    Register old, address, operand; /* for an exchange, what it expects */
    Register desired;
} AtomicOperands;

/* Both change the scratch registers and the flags, and leave zeros above the old value. */
void a64_write_update(Compiler *c, const IrInstruction *in, AtomicOperands on);
void a64_write_exchange(Compiler *c, const IrInstruction *in, AtomicOperands on);

/* What holds of the flags after comparing two integers, or two floats. */
extern const uint8_t a64_conditions[IR_PREDICATE_COUNT];
