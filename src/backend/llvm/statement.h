/* Inline assembly and intrinsics, and what is done when LLVM cannot compile one. */
#pragma once

#include "backend/llvm/body.h"
#include "ir/statement.h"
#include "target/processor.h"

typedef struct Statement {
    Body *body;
    IrRef ref;
    IrStatement ir;
    Processor processor; /* the function's, with nothing left to a default */
} Statement;

/* ---- statement.c ---- */

/* As llvm_stop, at the statement's location. */
_Noreturn void llvm_refuse(const Statement *s, tn_error_code code, const char *format, ...)
    PRINTF_LIKE(3, 4);
void llvm_mark_pointee(Emitter *e, LLVMValueRef call, uint32_t index, LLVMTypeRef type);

/* ---- intrinsic.c ---- */

LLVMValueRef llvm_call_intrinsic(const Statement *s, LLVMTypeRef type, LLVMValueRef *arguments);
/* For one that some intrinsic needs. */
bool llvm_has_feature(const Target *target, Processor processor, const char *name);

/* ---- trial.c ---- */

typedef struct Suspect {
    const Symbol *function;
    IrRef ref;
} Suspect;

/* Compiles what llvm_define_trial makes. */
typedef Outcome Trial(Job *job, const Suspect *suspect);

/* A function that holds nothing but the statement. */
void llvm_define_trial(Emitter *e, const Suspect *suspect);
/* After LLVM has failed the job: if a statement of the unit fails alone too, the error becomes
 * that statement's. */
void llvm_blame(Job *job, const Unit *unit, Outcome outcome, Trial *trial);
/* Stops at a statement that LLVM has died of before. */
void llvm_refuse_if_fatal(const Statement *s);
