/* The threads that compile hot functions again, and the queues that they take them from. */
#include "compile/backends.h"
#include "compile/settings.h"
#include "host/exit.h"
#include "jit/jit.h"

/* A thread takes some tens of microseconds to wake and to optimise a small function, and LLVM some
 * hundreds of times as long. Each waits until the code has run for a fraction of that. */
enum { USUAL_HOT_COUNT = 1000, LLVM_PATIENCE = 128 };

/* In instructions. A fork, the process's exit and a JIT's release wait for a batch. */
enum { MOST_BATCH_WEIGHT = 8000 };

typedef struct Waiter {
    Semaphore woken;
    struct Waiter *next;
} Waiter;

/* ---- Gauges ---- */

/* Compiled code calls this, even in a signal's handler, so it takes no lock. Threads may lose each
 * other's counts, and so bring the gauge to zero twice. */
static void count(void *data) {
    Gauge *gauge = data;
    uint32_t left = atomic_load_explicit(&gauge->left, memory_order_acquire);
    if (left == 0) return;
    atomic_store_explicit(&gauge->left, left - 1, memory_order_release);
    if (left > 1 || atomic_exchange(&gauge->has_run_down, true)) return;
    Lane *lane = gauge->lane;
    gauge->next = lane->run_down;
    while (!atomic_compare_exchange_weak(&lane->run_down, &gauge->next, gauge)) continue;
    semaphore_post(&lane->has_work);
}

Counter gauge_start(Gauge *gauge, Tiers *tiers, int lane) {
    uint64_t turns = (uint64_t)tiers->hot_count * (lane == LANE_LLVM ? LLVM_PATIENCE : 1);
    gauge->lane = &tiers->lanes[lane];
    atomic_store_explicit(&gauge->left, min_u64(turns, UINT32_MAX), memory_order_release);
    return (Counter){gauge, count, tiers->count_plan, true};
}

static void gauge_stop(Gauge *gauge) {
    gauge->has_run_down = true;
    gauge->left = 0;
}

/* ---- Queues ---- */

void tiers_want(Tiers *tiers, Tiered *function, tn_optimization level) {
    int index = lane_of(level);
    Lane *lane = &tiers->lanes[index];
    if (!is_higher_tier(level, function->level) || function->wanted[index]) return;
    function->wanted[index] = level;
    function->next[index] = NULL;
    function->tiering->waiting_count++;
    *(lane->last ? &lane->last->next[index] : &lane->first) = function;
    if (!lane->last) semaphore_post(&lane->has_work);
    lane->last = function;
}

void tiers_collect(Tiers *tiers) {
    for (int index = 0; index < LANE_COUNT; index++) {
        Lane *lane = &tiers->lanes[index];
        tn_optimization level = index == LANE_LLVM ? tiers->given.optimization : TN_O1;
        for (const Gauge *gauge = lane->run_down ? atomic_exchange(&lane->run_down, NULL) : NULL;
             gauge; gauge = gauge->next)
            for (uint32_t i = 0; i < gauge->member_count; i++)
                if (!gauge->members[i]->tiering->cancel_count)
                    tiers_want(tiers, gauge->members[i], level);
    }
}

/* Takes out the function after `before`, or the first if that is NULL. */
static void leave_lane(Lane *lane, int index, Tiered *before, Tiered *function) {
    *(before ? &before->next[index] : &lane->first) = function->next[index];
    if (lane->last == function) lane->last = before;
    function->wanted[index] = TN_O0;
    function->tiering->waiting_count--;
}

/* A child has none of the threads, whether they worked or waited. */
static void survive_fork(Tiers *tiers) {
    uint32_t depth = fork_counts().depth;
    if (tiers->fork_depth == depth) return;
    tiers->fork_depth = depth;
    tiers->waiters = NULL;
    for (int index = 0; index < LANE_COUNT; index++) tiers->lanes[index].is_running = false;
}

void tiers_wake(Tiers *tiers) {
    survive_fork(tiers);
    for (Waiter *waiter; (waiter = tiers->waiters);) {
        tiers->waiters = waiter->next;
        semaphore_post(&waiter->woken);
    }
}

void tiers_cancel(Tiers *tiers, Tiering *tiering) {
    tiering->cancel_count++;
    for (SymbolId id = 1; tiering->code->is_held && id < tiering->view.symbols.count; id++)
        gauge_stop(&tiering->symbols[id].gauge);
    for (Batch *batch = tiering->batches; batch; batch = batch->next) gauge_stop(&batch->gauge);
    tiers_collect(tiers);
    for (int index = 0; index < LANE_COUNT; index++) {
        Lane *lane = &tiers->lanes[index];
        for (Tiered *before = NULL, *function = lane->first; function && tiering->waiting_count;
             function = function->next[index]) {
            if (function->tiering == tiering)
                leave_lane(lane, index, before, function);
            else
                before = function;
        }
    }
}

/* A waiter holds back no fork, or the thread that it waits for might wait for that. */
void tiers_await(tn_jit *jit) {
    Waiter waiter = {.next = jit->tiers->waiters};
    jit->tiers->waiters = &waiter;
    jit_unlock(jit);
    semaphore_await(&waiter.woken);
    jit_lock(jit);
} /* NOLINT(clang-analyzer-core.StackAddressEscape): whoever woke it has taken it off the list */

/* ---- A lane's thread ---- */

static bool is_due(const Tiered *function, tn_optimization level) {
    bool is_replaced = function->stub && function->stub->owner != function->tiering->code;
    return !is_replaced && is_higher_tier(level, function->level);
}

/* The first that is waiting, and others like it. False when memory runs out. */
static bool take_functions(Lane *lane, int index, Promotion *p) {
    uint64_t weight = 0;
    for (Tiered *before = NULL, *function = lane->first;
         function && weight < MOST_BATCH_WEIGHT && p->tiering->waiting_count;
         function = function->next[index]) {
        if (function->tiering != p->tiering || function->wanted[index] != p->level) {
            before = function;
            continue;
        }
        leave_lane(lane, index, before, function);
        if (!is_due(function, p->level)) continue;
        if (!vector_push(&p->jit->heap, &p->functions, function)) return false;
        SymbolId id = (SymbolId)(function - p->tiering->symbols);
        weight += module_symbol(&p->tiering->view, id)->body->instruction_count;
    }
    return true;
}

static void note_failure(const Promotion *p) {
    Tiering *tiering = p->tiering;
    const tn_error *error = tn_context_error(p->cx);
    if (tiering->failure) return;
    tiering->failure = error ? error->code : TN_ERROR_MEMORY;
    size_t size = error ? strlen(error->text) + 1 : 0;
    tiering->message = size ? heap_allocate(&p->jit->heap, size) : NULL;
    if (tiering->message) memcpy(tiering->message, error->text, size);
}

/* It is called and returns with the lock, and drops that while it compiles. */
static void promote_first(Lane *lane, int index) {
    tn_jit *jit = lane->jit;
    Tiering *tiering = lane->first->tiering;
    uint32_t cancel_count = tiering->cancel_count;
    Promotion p = {jit, tiering, lane->first->wanted[index],
                   .counts = index == LANE_OPTIMIZER && jit->tiers->reaches_llvm && !cancel_count};
    bool is_well = take_functions(lane, index, &p), has_work = is_well && p.functions.count > 0;
    tiering->busy_count++;
    jit_unlock(jit);
    if (has_work) is_well = promotion_compile(&p);
    jit_lock(jit);
    if (cancel_count == tiering->cancel_count && !(is_well && (!has_work || promotion_install(&p))))
        note_failure(&p);
    jit_unlock(jit);
    promotion_end(&p);

    jit_lock(jit);
    if (--tiering->busy_count == 0 && !tiering->code) tiering_free(tiering);
    tiers_wake(jit->tiers);
}

/* LLVM's destructors run at the process's exit, before any handler that is older than they are. */
static void outlast_llvm(const tn_jit *jit) {
    const Backend *llvm = backend_find(TN_BACKEND_LLVM, jit->cx->target);
    Job job;
    jit_start_job(jit, &job, &(tn_module){.cx = jit->cx}, &jit->options);
    void *compiler = llvm ? llvm->open(&job) : NULL;
    if (compiler) llvm->close(compiler);
    exit_watch();
}

/* False if there was nothing to do. A fork or an exit finds no batch half done. */
static bool work_once(Lane *lane, bool *has_begun, bool *is_stopped) {
    tn_jit *jit = lane->jit;
    Tiers *tiers = jit->tiers;
    int index = (int)(lane - tiers->lanes);
    fork_hold();
    bool may_work = exit_hold();
    jit_lock(jit);
    tiers_collect(tiers);
    *is_stopped = tiers->is_stopped |= !may_work;
    bool has_work = !*is_stopped && lane->first, is_first = has_work && !*has_begun;
    if (*is_stopped) tiers_wake(tiers);
    if (has_work && !is_first) promote_first(lane, index);
    jit_unlock(jit);
    if (is_first && index == LANE_LLVM) outlast_llvm(jit);
    *has_begun |= is_first;
    if (may_work) exit_allow();
    fork_allow();
    return has_work;
}

static void *work(void *data) {
    Lane *lane = data;
    for (bool has_begun = false, is_stopped = false; !is_stopped;)
        if (!work_once(lane, &has_begun, &is_stopped) && !is_stopped)
            semaphore_await(&lane->has_work);
    return NULL;
}

/* ---- Starting and stopping ---- */

bool tiers_run(tn_jit *jit, bool needs_llvm) {
    Tiers *tiers = jit->tiers;
    survive_fork(tiers);
    if (tiers->is_stopped) return false;
    int last = needs_llvm || tiers->reaches_llvm ? LANE_LLVM : LANE_OPTIMIZER;
    for (Lane *lane = tiers->lanes; lane <= &tiers->lanes[last]; lane++)
        if (!lane->is_running && !(lane->is_running = thread_start(&lane->thread, work, lane)))
            return false;
    return true;
}

static bool choose_levels(Tiers *tiers, const tn_jit *jit, const tn_compile_options *given) {
    tn_context *cx = jit->cx;
    if (!context_read_options(cx, &tiers->given, sizeof tiers->given, given, "tn_compile_options"))
        return false;
    tiers->given.size = sizeof tiers->given;
    tiers->given.debug_info = jit->options.debug_info;
    tiers->given.debug_folder = jit->options.debug_folder;
    tiers->given.skipped_passes = jit->options.skipped_passes;
    tiers->reaches_llvm =
        is_higher_tier(tiers->given.optimization, TN_O1) && jit->options.backend == TN_BACKEND_LLVM;
    tn_compile_options quick = tiers->given;
    quick.optimization = TN_O0;
    return settle_options(cx, &quick, TN_FORMAT_OBJECT, &tiers->quick);
}

bool tiers_open(tn_jit *jit, const tn_compile_options *given, uint32_t hot_count) {
    tn_context *cx = jit->cx;
    Type *gauge = type_plain_pointer(cx, cx->byte_type, 0);
    Type *signature = gauge ? type_signature(cx, cx->void_type, &gauge, 1, 0) : NULL;
    Tiers *tiers = jit->tiers = signature ? ARENA_NEW(&jit->arena, Tiers) : NULL;
    if (!tiers || !(tiers->count_plan = abi_plan(cx, signature)) ||
        !choose_levels(tiers, jit, given))
        return false;
    tiers->hot_count = hot_count ? hot_count : USUAL_HOT_COUNT;
    for (int index = 0; index < LANE_COUNT; index++) tiers->lanes[index].jit = jit;
    exit_watch_from_main();
    jit_lock(jit);
    bool is_running = tiers_run(jit, false);
    jit_unlock(jit);
    return is_running ||
           context_fail(cx, TN_ERROR_LIMIT, "the system has no thread to give for the tiers");
}

void tiers_close(tn_jit *jit) {
    Tiers *tiers = jit->tiers;
    jit_lock(jit);
    tiers->is_stopped = true;
    tiers_wake(tiers);
    jit_unlock(jit);
    for (Lane *lane = tiers->lanes; lane < tiers->lanes + LANE_COUNT; lane++) {
        if (!lane->is_running) continue;
        semaphore_post(&lane->has_work);
        thread_join(lane->thread);
    }
}
