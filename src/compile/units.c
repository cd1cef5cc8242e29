/* Hands a module's units to threads. Each has its own output, so their order does not matter. */
#include "compile/units.h"

#include "backend/llvm/backend.h"
#include "compile/partition.h"
#include "compile/state.h"
#include "host/thread.h"

typedef struct Batch {
    const UnitRequest *request;
    Partition partition;
    Outputs *outputs;
    atomic_uint next, done;
    atomic_bool failed;
} Batch;

typedef struct Worker {
    Batch *batch;
    pthread_t thread;
    Job job;
    tn_timing lowering, emitting;
} Worker;

bool outputs_start(tn_context *cx, Outputs *outputs, uint32_t count) {
    outputs->items = heap_allocate_zeroed(&cx->heap, count, sizeof(Buffer));
    outputs->count = outputs->items ? count : 0;
    for (uint32_t i = 0; i < outputs->count; i++) outputs->items[i].heap = &cx->heap;
    return outputs->items;
}

void outputs_free(tn_context *cx, Outputs *outputs) {
    for (uint32_t i = 0; i < outputs->count; i++) buffer_free(&outputs->items[i]);
    heap_free(&cx->heap, outputs->items);
    *outputs = (Outputs){0};
}

static void compile_unit(Worker *worker, uint32_t index) {
    Batch *batch = worker->batch;
    Buffer *output = &batch->outputs->items[index];
    Heap *context_heap = output->heap;
    double start = worker->job.lowered_at = clock_seconds();

    output->heap = &worker->job.heap;
    llvm_compile(&worker->job, &batch->partition.units[index], batch->request->format,
                 batch->request->binding, output);
    output->heap = context_heap;

    timing_add_span(&worker->lowering, start, worker->job.lowered_at);
    timing_add_span(&worker->emitting, worker->job.lowered_at, clock_seconds());
    if (worker->job.error) batch->failed = true;
    batch->done++;
}

static bool compile_next_unit(Worker *worker) {
    uint32_t index = worker->batch->next++;
    if (index >= worker->batch->partition.count || worker->batch->failed) return false;
    compile_unit(worker, index);
    return true;
}

static void *work(void *worker) {
    while (compile_next_unit(worker)) continue;
    return NULL;
}

static void run_workers(Batch *batch, Worker *workers, uint32_t count) {
    const tn_compile_options *options = batch->request->options;
    uint32_t started = 1;
    while (started < count && thread_start(&workers[started].thread, work, &workers[started]))
        started++;
    do {
        if (options->progress)
            options->progress(options->progress_data, batch->done, batch->partition.count);
    } while (compile_next_unit(&workers[0]));
    while (started > 1) pthread_join(workers[--started].thread, NULL);
}

static bool compile_batch(tn_module *m, Batch *batch, Arena *arena, Report *report) {
    uint32_t count = (uint32_t)min_u64(batch->request->options->threads, batch->partition.count);
    Worker *workers = ARENA_ARRAY(arena, Worker, count);
    if (!workers) return false;
    for (uint32_t i = 0; i < count; i++) {
        workers[i].batch = batch;
        job_start(&workers[i].job, m, batch->request->options);
    }
    run_workers(batch, workers, count);

    report->unit_count = batch->partition.count;
    report->llvm_type_count = 0;
    for (uint32_t i = 0; i < count; i++) {
        if (!job_report(&workers[i].job)) return false;
        timing_add(&report->timings[TN_PHASE_CODE_GENERATION], workers[i].lowering);
        timing_add(&report->timings[TN_PHASE_EMIT], workers[i].emitting);
        report->llvm_type_count += workers[i].job.llvm_type_count;
    }
    return true;
}

bool units_compile(tn_module *m, const UnitRequest *request, Outputs *outputs) {
    OutputState *state = output_state(m);
    Arena arena = {.heap = &m->cx->heap};
    Batch batch = {.request = request, .outputs = outputs};
    bool compiled = state &&
                    partition_module(m, request->options->optimization, request->may_split, &arena,
                                     &batch.partition) &&
                    outputs_start(m->cx, outputs, batch.partition.count) &&
                    compile_batch(m, &batch, &arena, &state->report);
    arena_free(&arena);
    return compiled;
}
