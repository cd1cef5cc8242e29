/* Inline assembly and intrinsics, which only LLVM compiles.
 *
 * An instruction's b references are followed in `operands` by a description in plain words: the
 * size of what each points to, the Machine of each of its c results, and two texts that end in
 * zeros. The flags of an IR_ASSEMBLY are IrAssemblyFlags. */
#pragma once

#include "ir/module.h"
#include "tenon/machine.h"

#include <string.h>

typedef enum IrAssemblyFlags {
    IR_ASSEMBLY_GIVEN = TN_ASM_VOLATILE | TN_ASM_INTEL | TN_ASM_ALIGN_STACK,
    IR_ASSEMBLY_TOUCHES_MEMORY = 8,
} IrAssemblyFlags;

typedef struct IrStatement {
    const IrRef *inputs;
    const uint32_t *pointee_sizes; /* zero for an input that is not about memory */
    const uint32_t *results;
    uint32_t input_count, result_count;
    const char *text;        /* a template, or an intrinsic's name */
    const char *constraints; /* both in LLVM's spelling; an intrinsic's are empty */
} IrStatement;

static inline bool ir_is_statement(const IrInstruction *in) {
    return ir_operations[in->op].family == FAMILY_MACHINE;
}

static inline IrStatement ir_statement(const IrFunction *function, const IrInstruction *in) {
    const uint32_t *inputs = function->operands + in->a, *sizes = inputs + in->b;
    const char *text = (const char *)(sizes + in->b + in->c);
    return (IrStatement){inputs, sizes, sizes + in->b, in->b, in->c, text, text + strlen(text) + 1};
}

/* The first from `from` on, or IR_NO_REF. */
static inline IrRef ir_find_statement(const IrFunction *function, IrRef from) {
    for (IrRef ref = from; ref < function->instruction_count; ref++)
        if (ir_is_statement(&function->instructions[ref])) return ref;
    return IR_NO_REF;
}

static inline tn_location ir_location_of(const IrFunction *function, IrRef ref) {
    uint32_t count = 0;
    while (count < function->location_count && function->locations[count].first <= ref) count++;
    return count ? function->locations[count - 1].location : (tn_location){0};
}
