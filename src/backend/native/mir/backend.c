/* Takes a function through the optimiser, and then from its graph to its code. */
#include "backend/native/mir/backend.h"

#include "backend/native/allocator.h"
#include "backend/native/mir/emission.h"
#include "opt/optimizer.h"

/* The quick tier's compiler lends its heap, its way out of a failure, and its arena for code. */
typedef struct Tier {
    Compiler *quick;
    Optimizer optimizer;
    Mir mir;
    SymbolId function;
} Tier;

static void fail(void *owner, const char *message) {
    Tier *tier = owner;
    Job *job = tier->quick->job;
    job_fail(job, TN_ERROR_BACKEND, "in '%s', %s",
             symbol_label(module_symbol(job->module, tier->function)), message);
    longjmp(tier->quick->escape, 1);
}

void *tier_open(Job *job, const MirMachine *machine) {
    Tier *tier = heap_allocate_zeroed(&job->heap, 1, sizeof *tier);
    Compiler *quick = tier ? machine->open_quick(job) : NULL;
    if (!quick) {
        heap_free(&job->heap, tier);
        return NULL;
    }
    tier->quick = quick;
    tier->optimizer = (Optimizer){.lacks = quick->machine.lacks,
                                  .lane_cost = machine->lane_cost,
                                  .machine = quick,
                                  .indexes_or_displaces = machine->indexes_or_displaces,
                                  .fail = fail,
                                  .owner = tier};
    optimizer_open(&tier->optimizer, &quick->heap);
    tier->mir = (Mir){.machine = machine, .heap = &quick->heap};
    return tier;
}

void tier_reset(void *compiler) {
    Tier *tier = compiler;
    optimizer_reset(&tier->optimizer);
    native_reset(tier->quick);
}

void tier_close(void *compiler) {
    Tier *tier = compiler;
    Compiler *quick = tier->quick;
    optimizer_close(&tier->optimizer);
    mir_free(&tier->mir);
    heap_free(&quick->heap.plain, tier);
    native_close(quick);
}

/* An unwind step can tell only so great a distance from the stack pointer. */
static bool may_have_large_frame(const Mir *mir) {
    uint64_t size = mir->outgoing_size + 32 * (uint64_t)mir->values.count;
    VECTOR_EACH (slot, &mir->slots)
        size +=
            (slot->keeps_homes ? 32 * (uint64_t)mir->values.count : slot->size) + FRAME_ALIGNMENT;
    return size >= LONGEST_UNWIND_DISTANCE / 2;
}

static const Code *generate(Tier *tier, Graph *g) {
    Mir *mir = &tier->mir;
    Compiler *quick = tier->quick;
    mir_start(mir, g);
    mir_select(mir, quick);
    mir->needs_frame_pointer |=
        quick->job->options.keep_frame_pointers || may_have_large_frame(mir);
    mir_find_lives(mir);
    mir_form_webs(mir);
    mir_allocate(mir);
    mir_join_edges(mir);
    mir_lay_out_frame(mir);
    quick->function = module_symbol(quick->job->module, g->symbol)->body;
    frame_check_size(quick, (uint64_t)mir->locals_size + mir->outgoing_size);
#ifdef TENON_VERIFY
    const char *fault = mir_check(mir);
    if (fault) fail(tier, fault);
#endif
    return mir_emit(mir, quick, &quick->finished);
}

static __attribute__((noinline)) void run_task(Tier *tier, Task *task) {
    Optimizer *optimizer = &tier->optimizer;
    SymbolFacts *facts = &task->program->symbols[tier->function = task->symbol];
    if (!facts->prepared)
        facts->prepared = optimizer_prepare(optimizer, task->program, task->symbol);
    else
        task->code = generate(tier, optimizer_finish(optimizer, task->program, task->symbol));
    if (optimizer->transcript.length)
        task->transcript = arena_string(&optimizer->kept, optimizer->transcript.bytes,
                                        optimizer->transcript.length);
}

void tier_compile(void *compiler, Task *task) {
    Tier *tier = compiler;
    if (!setjmp(tier->quick->escape)) run_task(tier, task);
}
