/* Compiles a function: analysis, then one pass over its blocks in order. */
#include "backend/native/allocator.h"
#include "backend/native/control.h"
#include "backend/native/landing.h"
#include "debug/symbol.h"

/* ---- The compiler's own life ---- */

static void escape(void *owner) {
    Compiler *c = owner;
    heap_refuse(&c->job->heap);
    longjmp(c->escape, 1);
}

Compiler *native_open(Job *job, const NativeMachine *machine, size_t size) {
    Compiler *c = heap_allocate_zeroed(&job->heap, 1, size);
    if (!c) return NULL;
    c->job = job;
    c->machine = *machine;
    c->heap.plain = (Heap){job->heap.reallocate, job->heap.data, escape, c};
    c->code.heap = c->lowered.heap = c->finished.heap = &c->heap.plain;
    return c;
}

void native_reset(void *compiler) {
    arena_rewind(&((Compiler *)compiler)->finished, (ArenaMark){0});
}

void native_close(void *opened) {
    Compiler *compiler = opened;
    Heap heap = compiler->heap.plain;
    heap_free(&heap, compiler->code.start);
    vector_free(&heap, &compiler->dying_homes);
    for (int index = 0; index < HOME_CLASSES; index++)
        vector_free(&heap, &compiler->free_homes[index]);
    vector_free(&heap, &compiler->value_storage);
    vector_free(&heap, &compiler->blocks);
    vector_free(&heap, &compiler->destinations);
    vector_free(&heap, &compiler->failures);
    vector_free(&heap, &compiler->covered_calls);
    vector_free(&heap, &compiler->failure_arguments);
    vector_free(&heap, &compiler->fixups);
    vector_free(&heap, &compiler->steps);
    vector_free(&heap, &compiler->lines);
    arena_free(&compiler->lowered);
    arena_free(&compiler->finished);
    heap_free(&heap, compiler);
}

/* ---- What a debugger needs ---- */

static void await_location(Compiler *c, uint32_t index) {
    bool is_left = index < c->function->location_count;
    c->next_location = index;
    c->next_location_at = is_left ? c->function->locations[index].first : UINT32_MAX;
}

/* What comes next is from the last of the locations that have begun. */
static void note_location(Compiler *c) {
    while (c->next_location_at <= c->position) await_location(c, c->next_location + 1);
    const IrLocation *begun = &c->function->locations[c->next_location - 1];
    vector_add(&c->heap, &c->lines, {asm_offset(&c->code), begun->scope, begun->location});
}

/* One that no instruction uses gets its home here. */
static const VariablePlace *locate_variables(Compiler *c) {
    VariablePlace *homes = ARENA_ARRAY(&c->finished, VariablePlace, c->function->variable_count);
    for (uint32_t index = 0; index < c->function->variable_count; index++) {
        IrRef slot = c->function->variables[index].slot;
        homes[index] = (VariablePlace){.offset = slot_in_frame(c, slot),
                                       .holds_address = c->values[slot].kind == VALUE_COMPUTED};
    }
    return homes;
}

/* ---- One function ---- */

static void begin_function(Compiler *c, const IrFunction *function) {
    if (UNLIKELY(function->lowerable.end)) {
        arena_rewind(&c->lowered, (ArenaMark){0});
        function = ir_lower(function, &c->lowered, c->machine.lacks, c);
    }
    c->function = function;
    c->instructions = function->instructions;
    c->code.next = c->code.start;
    c->occupied = c->locked = c->dying = 0;
    c->dying_homes.count = c->failures.count = c->failure_arguments.count = c->fixups.count = 0;
    c->steps.count = c->lines.count = c->covered_calls.count = 0;
    forget_free_homes(c);
    c->position = c->latest_call = IR_NO_REF;
    c->next_location = 0;
    c->next_location_at =
        c->job->options.debug_info ? debug_prologue_end(function, &c->heap.plain) : UINT32_MAX;
}

static void compile_block(Compiler *c, uint32_t index) {
    IrBlock range = c->function->blocks[index];
    Block *block = &c->blocks.items[index];
    if (block->starts_trace) {
        forget_registers(c);
        c->trace_first = range.first;
    }
    c->next_block = block_after(c, index);
    c->machine.place_label(&c->code, &block->label);
    for (IrRef ref = range.first; ref < range.end; ref++) {
        if (!c->values[ref].last_use) continue;
        c->position = ref;
        if (UNLIKELY(ref >= c->next_location_at)) note_location(c);
        asm_reserve(&c->code);
        select_instruction(c, &c->instructions[ref], ref);
        finish_instruction(c);
    }
}

#define KEEP(c, vector) \
    arena_copy(&(c)->finished, (c)->vector.items, (c)->vector.count * sizeof *(c)->vector.items)

static const Code *keep_code(Compiler *c, const VariablePlace *variables) {
    Code *code = arena_allocate(&c->finished, sizeof *code);
    *code = (Code){.bytes = arena_copy(&c->finished, c->code.start, asm_offset(&c->code)),
                   .fixups = KEEP(c, fixups),
                   .steps = KEEP(c, steps),
                   .exceptions = c->covered_calls.count ? keep_exception_table(c) : NULL,
                   .lines = KEEP(c, lines),
                   .variables = variables,
                   .size = asm_offset(&c->code),
                   .fixup_count = c->fixups.count,
                   .step_count = c->steps.count,
                   .line_count = c->lines.count};
    return code;
}

/* Whether its branches may have fallen short. */
static bool has_outgrown_branches(Compiler *c) {
    uint32_t size = asm_offset(&c->code);
    if (LIKELY(!c->machine.branch_reach || size < c->machine.branch_reach)) return false;
    if (size < c->machine.jump_reach) return !c->code.is_large;
    const Symbol *symbol = module_symbol(c->job->module, c->function->symbol);
    job_fail(c->job, TN_ERROR_LIMIT, "%s needs %u MiB of code or more",
             symbol->name ? symbol->name : "a function", c->machine.jump_reach >> 20);
    longjmp(c->escape, 1);
}

static __attribute__((noinline)) const Code *compile_function(Compiler *c,
                                                              const IrFunction *function) {
    begin_function(c, function);
    native_analyze(c);
    asm_reserve(&c->code);
    c->machine.enter(c);
    for (uint32_t index = 0; index < function->block_count; index = c->next_block)
        compile_block(c, index);
    emit_failures(c);
    if (UNLIKELY(c->covered_calls.count)) emit_landing_detours(c);
    const VariablePlace *variables = c->job->options.debug_info ? locate_variables(c) : NULL;
    c->machine.finish(c);
    if (!has_outgrown_branches(c)) return keep_code(c, variables);
    c->code.is_large = true;
    return compile_function(c, function);
}

void native_compile(void *compiler, Task *task) {
    Compiler *c = compiler;
    c->code.is_large = false;
    if (!setjmp(c->escape)) task->code = compile_function(c, task->function);
}
