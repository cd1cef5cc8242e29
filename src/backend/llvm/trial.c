/* LLVM does not say which statement it could not compile, so after a failure each is tried alone.
 */
#include "backend/llvm/deaths.h"
#include "backend/llvm/statement.h"

#include <stdio.h>

/* Of all that a trial depends on. */
static DeathKey key_of(const Job *job, const IrFunction *function, IrRef ref) {
    const IrInstruction *in = &function->instructions[ref];
    IrStatement s = ir_statement(function, in);
    const char *description = (const char *)s.pointee_sizes;
    size_t length = (size_t)(s.constraints + strlen(s.constraints) - description);
    DeathKey key =
        death_key_with_number(death_key_of_settings(job), hash_bytes(description, length));
    key = death_key_with_text(key, module_symbol(job->module, function->symbol)->features);
    for (uint32_t i = 0; i < s.input_count; i++) {
        const IrInstruction *input = &function->instructions[s.inputs[i]];
        key = death_key_with_number(key, input->type);
        if (input->op == IR_CONSTANT) key = death_key_with_number(key, ~ir_number(input));
        if (input->op == IR_SYMBOL)
            key = death_key_with_text(key, module_symbol(job->module, input->a)->name);
    }
    return death_key_with_number(key, in->flags);
}

void llvm_refuse_if_fatal(const Statement *s) {
    char reason[DEATH_REASON_SIZE];
    if (llvm_has_died() && death_recall(key_of(s->body->emitter->job, s->body->ir, s->ref), reason))
        llvm_refuse(s, TN_ERROR_TARGET, "%s", reason);
}

/* ---- A trial ---- */

void llvm_define_trial(Emitter *e, const Suspect *suspect) {
    const IrFunction *ir = suspect->function->body;
    LLVMTypeRef type =
        llvm.FunctionType(e->scalars[MACHINE_NONE], &e->scalars[MACHINE_POINTER], 1, false);
    Body body = {.emitter = e,
                 .builder = e->builder,
                 .ir = ir,
                 .function = llvm.AddFunction(e->module, "tenon.trial", type),
                 .values = ARENA_ARRAY(&e->scratch, LLVMValueRef, suspect->ref)};
    llvm_add_features(e, body.function, suspect->function);
    llvm.PositionBuilderAtEnd(e->builder,
                              llvm.AppendBasicBlockInContext(e->context, body.function, ""));
    LLVMValueRef memory = llvm.GetParam(body.function, 0);
    IrStatement s = ir_statement(ir, &ir->instructions[suspect->ref]);
    for (uint32_t i = 0; i < s.input_count; i++) {
        const IrInstruction *input = &ir->instructions[s.inputs[i]];
        if (input->op == IR_CONSTANT || input->op == IR_SYMBOL) continue;
        body.values[s.inputs[i]] =
            llvm.BuildLoad2(e->builder, llvm_type(e, input->type), memory, "");
        llvm.SetVolatile(body.values[s.inputs[i]], true);
    }
    LLVMValueRef result = llvm_emit_statement(&body, &ir->instructions[suspect->ref]);
    if (s.result_count) llvm.SetVolatile(llvm.BuildStore(e->builder, result, memory), true);
    llvm.BuildRetVoid(e->builder);
}

/* ---- Finding the culprit ---- */

typedef struct Inquiry {
    Job *job;
    Outcome outcome; /* of the whole unit */
    Trial *trial;
    Heap heap;
    Map tried;
} Inquiry;

static void explain(char reason[DEATH_REASON_SIZE], const Suspect *suspect, const Job *trial,
                    Outcome outcome) {
    const IrInstruction *in = &suspect->function->body->instructions[suspect->ref];
    const char *name = ir_statement(suspect->function->body, in).text;
    if (in->op == IR_INTRINSIC && outcome == OUTCOME_FATAL)
        snprintf(reason, DEATH_REASON_SIZE,
                 "'%.60s' is no instruction with these types, immediates and features", name);
    else
        snprintf(reason, DEATH_REASON_SIZE, "%.*s", DEATH_REASON_SIZE - 1, trial->message);
}

/* A statement may count on another's label, and so fail alone for a reason of its own. */
static bool is_culprit(Inquiry *inquiry, const Suspect *suspect) {
    Job *job = inquiry->job, alone;
    DeathKey key = key_of(job, suspect->function->body, suspect->ref);
    if (map_get(&inquiry->tried, key)) return false;
    map_put(&inquiry->heap, &inquiry->tried, key, true);
    job_start_like(&alone, job);
    alone.options.debug_info = false;
    Outcome outcome = inquiry->trial(&alone, suspect);
    if (alone.error != TN_ERROR_BACKEND || outcome != inquiry->outcome ||
        (outcome != OUTCOME_FATAL && strcmp(alone.message, job->message) != 0))
        return false;
    char reason[DEATH_REASON_SIZE];
    explain(reason, suspect, &alone, outcome);
    if (outcome == OUTCOME_FATAL) death_remember(key, reason);
    job->error = TN_OK;
    job->location = ir_location_of(suspect->function->body, suspect->ref);
    job_fail(job, TN_ERROR_TARGET, "in '%s': %s", symbol_label(suspect->function), reason);
    return true;
}

static bool holds_culprit(Inquiry *inquiry, const SymbolId *ids, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        const Symbol *symbol = module_symbol(inquiry->job->module, ids[i]);
        if (symbol->state != SYMBOL_DEFINED || !symbol->body) continue;
        for (IrRef ref = 0; (ref = ir_find_statement(symbol->body, ref + 1));)
            if (is_culprit(inquiry, &(Suspect){symbol, ref})) return true;
    }
    return false;
}

void llvm_blame(Job *job, const Unit *unit, Outcome outcome, Trial *trial) {
    Inquiry inquiry = {job, outcome, trial, .heap = heap_without_hook(job->module->cx)};
    if (!holds_culprit(&inquiry, unit->defined, unit->defined_count))
        holds_culprit(&inquiry, unit->borrowed, unit->borrowed_count);
    map_free(&inquiry.heap, &inquiry.tried);
}
