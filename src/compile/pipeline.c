/* A queue of sealed functions, and the workers that turn them into machine code.
 *
 * A function's code depends on nothing but the function, so it does not matter who compiles it. */
#include "compile/pipeline.h"

#include "host/thread.h"

typedef struct Task {
    const IrFunction *function;
    SymbolId symbol;     /* the function's, whose own memory has long left the cache by the end */
    const X64Code *code; /* NULL until it is compiled, and if that failed */
} Task;

typedef struct Worker {
    Pipeline *pipeline;
    pthread_t thread;
    Job job;
    X64Compiler *compiler;
    tn_timing timing;
} Worker;

struct Pipeline {
    tn_module *module;
    tn_compile_options options;
    Heap heap;
    Table tasks;
    uint32_t unpublished_weight;
    uint32_t worker_count; /* the first is the context's own thread, and the others are running */

    pthread_mutex_t lock; /* guards the next three */
    uint32_t published, taken;
    bool closing;
    pthread_cond_t changed;

    Worker workers[];
};

Pipeline *pipeline_new(tn_module *m, const tn_compile_options *options) {
    size_t size = sizeof(Pipeline) + options->threads * sizeof(Worker);
    Pipeline *pipeline = heap_allocate_zeroed(&m->cx->heap, 1, size);
    if (!pipeline) return NULL;
    pipeline->module = m;
    pipeline->options = *options;
    pipeline->heap = heap_without_hook(m->cx);
    pipeline->worker_count = 1;
    pthread_mutex_init(&pipeline->lock, NULL);
    pthread_cond_init(&pipeline->changed, NULL);
    for (uint32_t i = 0; i < options->threads; i++) {
        pipeline->workers[i].pipeline = pipeline;
        job_start(&pipeline->workers[i].job, m, options);
    }
    return pipeline;
}

bool pipeline_serves(const Pipeline *pipeline, const tn_compile_options *options) {
    return pipeline->options.optimization == options->optimization &&
           pipeline->options.debug_info == options->debug_info;
}

static Task *task_at(const Pipeline *pipeline, uint32_t index) {
    return table_at(&pipeline->tasks, index, sizeof(Task));
}

/* ---- A worker's side ---- */

/* Waits for tasks and takes a batch, [*first, *end). False when no more will come. */
static bool take_batch(Pipeline *pipeline, uint32_t *first, uint32_t *end) {
    pthread_mutex_lock(&pipeline->lock);
    while (pipeline->taken == pipeline->published && !pipeline->closing)
        pthread_cond_wait(&pipeline->changed, &pipeline->lock);
    *first = pipeline->taken;
    for (uint64_t weight = 0; weight < PIPELINE_BATCH && pipeline->taken < pipeline->published;)
        weight += task_at(pipeline, pipeline->taken++)->function->instruction_count;
    *end = pipeline->taken;
    pthread_mutex_unlock(&pipeline->lock);
    return *first < *end;
}

static void compile_batch(Worker *worker, uint32_t first, uint32_t end) {
    double start = clock_seconds();
    if (!worker->compiler) worker->compiler = x64_compiler_new(&worker->job);
    for (uint32_t i = first; i < end && !worker->job.error; i++) {
        Task *task = task_at(worker->pipeline, i);
        task->code = x64_compile(worker->compiler, task->function);
    }
    timing_add_span(&worker->timing, start, clock_seconds());
}

static void *work(void *data) {
    Worker *worker = data;
    for (uint32_t first, end; take_batch(worker->pipeline, &first, &end);)
        compile_batch(worker, first, end);
    return NULL;
}

/* ---- The context's side ---- */

static void add_worker(Pipeline *pipeline) {
    if (pipeline->worker_count == pipeline->options.threads) return;
    Worker *worker = &pipeline->workers[pipeline->worker_count];
    if (thread_start(&worker->thread, work, worker)) pipeline->worker_count++;
}

/* Another thread is started only when those that run have fallen behind. */
static void publish(Pipeline *pipeline) {
    pthread_mutex_lock(&pipeline->lock);
    bool behind = pipeline->worker_count == 1 || pipeline->taken < pipeline->published;
    pipeline->published = pipeline->tasks.count;
    pthread_mutex_unlock(&pipeline->lock);
    pthread_cond_signal(&pipeline->changed);
    pipeline->unpublished_weight = 0;
    if (behind) add_worker(pipeline);
}

static bool enqueue(Pipeline *pipeline, Heap *heap, const IrFunction *function) {
    Task *task = table_append(heap, &pipeline->tasks, sizeof(Task));
    if (!task) return false;
    *task = (Task){.function = function, .symbol = function->symbol};
    pipeline->unpublished_weight += function->instruction_count;
    if (pipeline->unpublished_weight >= PIPELINE_BATCH) publish(pipeline);
    return true;
}

void pipeline_add(Pipeline *pipeline, const IrFunction *function) {
    enqueue(pipeline, &pipeline->heap, function);
}

/* Joins in, or else abandons the tasks that nobody has taken, until all threads have ended. */
static void close_queue(Pipeline *pipeline, bool abandon) {
    pthread_mutex_lock(&pipeline->lock);
    pipeline->published = abandon ? pipeline->taken : pipeline->tasks.count;
    pipeline->closing = true;
    pthread_mutex_unlock(&pipeline->lock);
    pthread_cond_broadcast(&pipeline->changed);

    work(&pipeline->workers[0]);
    while (pipeline->worker_count > 1)
        pthread_join(pipeline->workers[--pipeline->worker_count].thread, NULL);
    pipeline->closing = false;
    pipeline->unpublished_weight = 0;
}

/* A function that was dropped or defined again has left a task behind, which is passed over. */
static void collect_code(Pipeline *pipeline, const X64Code **code) {
    close_queue(pipeline, false);
    for (uint32_t i = 0; i < pipeline->tasks.count; i++) {
        const Task *task = task_at(pipeline, i);
        const Symbol *symbol = module_symbol(pipeline->module, task->symbol);
        if (symbol->state == SYMBOL_DEFINED && symbol->body == task->function)
            code[symbol->id] = task->code;
    }
}

static const Job *failed_job(const Pipeline *pipeline) {
    for (uint32_t i = 0; i < pipeline->options.threads; i++)
        if (pipeline->workers[i].job.error) return &pipeline->workers[i].job;
    return NULL;
}

static void forget_everything(Pipeline *pipeline) {
    for (uint32_t i = 0; i < pipeline->options.threads; i++) {
        Worker *worker = &pipeline->workers[i];
        if (worker->compiler) x64_compiler_free(worker->compiler);
        worker->compiler = NULL;
        job_start(&worker->job, pipeline->module, &pipeline->options);
    }
    table_free(&pipeline->heap, &pipeline->tasks);
    pipeline->published = pipeline->taken = 0;
}

static bool enqueue_missing(Pipeline *pipeline, const X64Code *const *code) {
    tn_module *m = pipeline->module;
    for (SymbolId id = 1; id < m->symbols.count; id++) {
        const Symbol *symbol = module_symbol(m, id);
        bool missing =
            symbol->state == SYMBOL_DEFINED && symbol->kind == SYMBOL_FUNCTION && !code[id];
        if (missing && !enqueue(pipeline, &m->cx->heap, symbol->body)) return false;
    }
    return true;
}

bool pipeline_finish(Pipeline *pipeline, const X64Code **code, Report *report) {
    close_queue(pipeline, false);
    /* What failed ahead may have been dropped since, so only a second failure counts. */
    if (failed_job(pipeline)) forget_everything(pipeline);
    collect_code(pipeline, code);
    bool enqueued = enqueue_missing(pipeline, code);
    collect_code(pipeline, code);

    for (uint32_t i = 0; i < pipeline->options.threads; i++) {
        timing_add(&report->timings[TN_PHASE_CODE_GENERATION], pipeline->workers[i].timing);
        pipeline->workers[i].timing = (tn_timing){0};
    }
    const Job *failed = failed_job(pipeline);
    return failed ? job_report(failed) : enqueued;
}

void pipeline_free(Pipeline *pipeline) {
    if (!pipeline) return;
    close_queue(pipeline, true);
    forget_everything(pipeline);
    pthread_cond_destroy(&pipeline->changed);
    pthread_mutex_destroy(&pipeline->lock);
    heap_free(&pipeline->module->cx->heap, pipeline);
}
