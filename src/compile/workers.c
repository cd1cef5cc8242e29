/* Threads are started as the work calls for them, and end when it has run out. */
#include "compile/workers.h"

#include "host/fork.h"
#include "host/stack.h"
#include "host/thread.h"

typedef struct Worker {
    Workers *all;
    Thread thread;
    Job job;
    void *compiler;
    tn_timing generating, emitting;
    uint32_t first, end; /* the batch in hand; the lock guards changes to it */
} Worker;

struct Workers {
    const Backend *backend;
    Heap heap;
    Table tasks;
    uint64_t unpublished_weight;
    uint32_t fork_depth;
    uint32_t most_threads, thread_count;
    atomic_uint done_count;

    Lock lock; /* guards the next four */
    uint32_t published, taken;
    bool is_closing, has_failed;
    Wakeup changed;

    Worker each[]; /* the context's own thread, and then one for each that may be started */
};

Workers *workers_new(const Backend *backend, const Job *model) {
    tn_context *cx = model->module->cx;
    uint32_t count = 1 + model->options.threads;
    Workers *workers = heap_allocate_zeroed(&cx->heap, 1, sizeof *workers + count * sizeof(Worker));
    if (!workers) return NULL;
    workers->backend = backend;
    workers->heap = heap_without_hook(cx);
    workers->fork_depth = fork_counts().depth;
    workers->most_threads = model->options.threads;
    for (uint32_t i = 0; i < count; i++) {
        workers->each[i].all = workers;
        job_start_like(&workers->each[i].job, model);
    }
    return workers;
}

bool workers_serve(const Workers *workers, const tn_compile_options *options) {
    const tn_compile_options *own = &workers->each[0].job.options;
    bool is_llvm = own->backend == TN_BACKEND_LLVM;
    return is_llvm == (options->backend == TN_BACKEND_LLVM) &&
           own->optimization == options->optimization && own->debug_info == options->debug_info;
}

static Task *task_at(const Workers *workers, uint32_t index) {
    return table_at(&workers->tasks, index, sizeof(Task));
}

const Task *workers_task(const Workers *workers, uint32_t index) {
    return index < workers->tasks.count ? task_at(workers, index) : NULL;
}

/* ---- A worker's side ---- */

/* Waits for tasks and takes a batch. False when no more will come. */
static bool take_batch(Worker *worker) {
    Workers *all = worker->all;
    lock_take(&all->lock);
    worker->first = worker->end;
    all->has_failed |= worker->job.error != TN_OK;
    while (all->taken == all->published && !all->is_closing)
        wakeup_await(&all->changed, &all->lock);
    if (all->has_failed) all->taken = all->published;
    worker->first = all->taken;
    for (uint64_t weight = 0; weight < BATCH_WEIGHT && all->taken < all->published;)
        weight += task_at(all, all->taken++)->weight;
    worker->end = all->taken;
    lock_drop(&all->lock);
    return worker->first < worker->end;
}

static void open_compiler(Worker *worker) {
    if (worker->compiler || worker->job.error) return;
    fork_hold();
    worker->compiler = worker->all->backend->open(&worker->job);
    fork_allow();
}

/* The context's thread may fork while functions are being compiled, but not while units are. */
static void run_batch(Worker *worker) {
    const Backend *backend = worker->all->backend;
    double start = clock_seconds();
    worker->job.lowered_at = 0;
    open_compiler(worker);
    if (backend->grain == GRAIN_FUNCTION) fork_hold();
    for (uint32_t i = worker->first; i < worker->end && !worker->job.error; i++)
        backend->compile(worker->compiler, task_at(worker->all, i));
    if (backend->grain == GRAIN_FUNCTION) fork_allow();
    worker->all->done_count += worker->end - worker->first;

    double now = clock_seconds(), lowered_at = worker->job.lowered_at;
    timing_add_span(&worker->generating, start, lowered_at ? lowered_at : now);
    if (lowered_at) timing_add_span(&worker->emitting, lowered_at, now);
}

static void *work(void *data) {
    Worker *worker = data;
    open_compiler(worker);
    while (take_batch(worker)) run_batch(worker);
    return NULL;
}

/* ---- The context's side ---- */

/* A child has none of the threads, and the lock may have been one's. What they had taken and not
 * begun has no code, as if it had failed. */
static void survive_fork(Workers *workers) {
    uint32_t depth = fork_counts().depth;
    if (workers->fork_depth == depth) return;
    workers->fork_depth = depth;
    workers->thread_count = 0;
    workers->lock = (Lock){0};
    workers->changed = (Wakeup){0};
}

static bool add_thread(Workers *workers) {
    Worker *worker = &workers->each[1 + workers->thread_count];
    bool has_started = thread_start(&worker->thread, work, worker);
    workers->thread_count += has_started;
    return has_started;
}

/* Returns whether tasks were waiting already. */
static bool publish(Workers *workers, bool is_closing) {
    survive_fork(workers);
    lock_take(&workers->lock);
    bool was_behind = workers->taken < workers->published;
    workers->published = workers->tasks.count;
    workers->is_closing = is_closing;
    lock_drop(&workers->lock);
    (is_closing ? wakeup_all : wakeup_one)(&workers->changed);
    workers->unpublished_weight = 0;
    return was_behind;
}

static bool enqueue(Workers *workers, Heap *heap, Task task) {
    Task *added = table_append(heap, &workers->tasks, sizeof task);
    if (!added) return false;
    *added = task;
    workers->unpublished_weight += task.weight;
    return true;
}

bool workers_add(Workers *workers, Task task) {
    return enqueue(workers, &workers->each[0].job.module->cx->heap, task);
}

void workers_warm_up(Workers *workers) {
    survive_fork(workers);
    if (workers->thread_count == 0) add_thread(workers);
}

/* Another thread is started only when those that run have fallen behind. */
bool workers_offer(Workers *workers, Task task, Report *report) {
    enqueue(workers, &workers->heap, task);
    if (workers->unpublished_weight < BATCH_WEIGHT) return false;
    if (workers->most_threads == 1) {
        workers_run(workers, report);
        return true;
    }
    bool is_behind = publish(workers, false) || workers->thread_count == 0;
    if (is_behind && 1 + workers->thread_count < workers->most_threads) add_thread(workers);
    return true;
}

uint32_t workers_finished_count(Workers *workers) {
    survive_fork(workers);
    lock_take(&workers->lock);
    uint32_t count = workers->taken;
    for (Worker *each = workers->each + 1; each <= workers->each + workers->thread_count; each++)
        if (each->first < each->end && each->first < count) count = each->first;
    lock_drop(&workers->lock);
    return count;
}

static void report_progress(const Workers *workers) {
    const tn_compile_options *options = &workers->each[0].job.options;
    if (options->progress && workers->backend->grain == GRAIN_UNIT)
        options->progress(options->progress_data, workers->done_count, workers->tasks.count);
}

static void join_in(Workers *workers) {
    while (take_batch(&workers->each[0])) {
        run_batch(&workers->each[0]);
        if (workers->done_count < workers->tasks.count) report_progress(workers);
    }
}

static void join_threads(Workers *workers) {
    for (; workers->thread_count > 0; workers->thread_count--)
        thread_join(workers->each[workers->thread_count].thread);
    workers->is_closing = false;
}

/* A stack that the system does not know of, such as a coroutine's, may be small. */
static bool has_stack_for(const Backend *backend) {
    if (backend->stack_need == 0) return true;
    size_t room = stack_room();
    return room >= backend->stack_need && room != SIZE_MAX;
}

static const Job *collect_reports(Workers *workers, Report *report) {
    const Job *failed = NULL;
    for (Worker *worker = workers->each; worker <= workers->each + workers->most_threads;
         worker++) {
        timing_add(&report->timings[TN_PHASE_CODE_GENERATION], worker->generating);
        timing_add(&report->timings[TN_PHASE_EMIT], worker->emitting);
        worker->generating = worker->emitting = (tn_timing){0};
        report->llvm_type_count += worker->job.llvm_type_count;
        if (!failed && worker->job.error) failed = &worker->job;
    }
    return failed;
}

const Job *workers_run(Workers *workers, Report *report) {
    uint64_t batches = (workers->unpublished_weight + BATCH_WEIGHT - 1) / BATCH_WEIGHT;
    publish(workers, true);
    bool helps = has_stack_for(workers->backend);
    uint64_t wanted = min_u64(batches, workers->most_threads);
    while (workers->thread_count + helps < wanted && add_thread(workers)) continue;
    report_progress(workers);
    if (helps || workers->thread_count == 0) join_in(workers);
    join_threads(workers);
    return collect_reports(workers, report);
}

void workers_forget(Workers *workers) {
    for (Worker *worker = workers->each; worker <= workers->each + workers->most_threads;
         worker++) {
        if (worker->compiler) workers->backend->close(worker->compiler);
        worker->compiler = NULL;
        worker->job.error = TN_OK;
    }
    table_free(&workers->heap, &workers->tasks);
    workers->published = workers->taken = workers->done_count = 0;
    workers->has_failed = false;
}

void workers_free(Workers *workers) {
    if (!workers) return;
    survive_fork(workers);
    lock_take(&workers->lock);
    workers->published = workers->taken;
    workers->is_closing = true;
    lock_drop(&workers->lock);
    wakeup_all(&workers->changed);
    join_threads(workers);
    workers_forget(workers);
    Heap heap = workers->heap;
    heap_free(&heap, workers);
}
