/* The target machine itself: inline assembly, intrinsics, and features for one function.
 *
 * A function that uses any of these needs LLVM. Under the default back end only such functions go
 * to it. What only LLVM can tell, such as an unknown instruction, is an error when the module is
 * compiled, and has the location of the call. docs/machine.md has the tables. */
#ifndef TENON_MACHINE_H
#define TENON_MACHINE_H

#include "tenon/handle.h"

/* It has a value or a place, and the other is zeroed. An output needs a place. */
typedef struct tn_asm_operand {
    /* As in GNU C: "r", "m" or "i" for an input, "=r" or "=m" for an output, "+r" for both. "=&r"
     * is written before the last input is read, "0" shares operand 0's register, and "{rax}" names
     * a register. */
    const char *constraint;
    tn_value value;
    tn_place place;
} tn_asm_operand;

typedef enum tn_asm_flag {
    /* It runs each time that it is reached, even if its outputs are unused. One without outputs
     * always does. */
    TN_ASM_VOLATILE = 1,
    TN_ASM_INTEL = 2,       /* x86: Intel's syntax rather than AT&T's */
    TN_ASM_ALIGN_STACK = 4, /* the stack is fit for a call */
} tn_asm_flag;

/* Runs `text`, in which `$0` or `${0:k}` stands for the first operand and `$$` for a dollar sign.
 * `clobbers` lists what else it changes, as in "rcx,r11,cc,memory", and may be NULL.
 *
 *     tn_asm_operand operands[] = {{"+r", .place = sum}, {"ri", .value = step}};
 *     tn_asm(b, "addl $1, $0", operands, 2, "cc", 0);
 */
TN_API void tn_asm(tn_builder *b, const char *text, const tn_asm_operand *operands, size_t count,
                   const char *clobbers, uint32_t flags);

/* Calls the intrinsic that LLVM knows by `name`, such as "llvm.x86.sse42.crc32.32.8". The ending
 * that spells an overloaded one's types may be left out. `result` is void, a scalar, a vector, or
 * a struct with a field for each of several results. An immediate argument must be a constant. */
TN_API tn_value tn_intrinsic(tn_builder *b, const char *name, tn_type result, const tn_value *args,
                             size_t count);

/* Compiles one function with these features, such as "+avx2,+fma", after the context's own; NULL
 * takes them back. It is then inlined only where they hold. Its arguments and result, and those of
 * its calls, travel as they do without them. */
TN_API void tn_set_features(tn_module *m, tn_func function, const char *features);

#endif
