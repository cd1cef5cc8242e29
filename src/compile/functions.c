/* Chooses who compiles a module's functions: workers that are ahead, new ones, or the caller. */
#include "compile/compile.h"

/* NULL when the symbol needs no code. */
static const IrFunction *body_of(const Compilation *c, SymbolId id) {
    const Symbol *symbol = module_symbol(c->job.module, id);
    bool is_wanted = symbol->state == SYMBOL_DEFINED && !job_leaves_out(&c->job, id);
    return is_wanted ? symbol->body : NULL;
}

static bool is_small(const Compilation *c) {
    uint64_t weight = 0;
    for (SymbolId id = 1; id < c->job.module->symbols.count && weight < BATCH_WEIGHT; id++)
        if (body_of(c, id)) weight += body_of(c, id)->instruction_count;
    return weight < BATCH_WEIGHT;
}

static bool compile_here(Compilation *c, const Backend *backend, Report *report) {
    const tn_module *m = c->job.module;
    double start = clock_seconds();
    if (!c->compiler) {
        c->opened = backend;
        c->compiler = backend->open(&c->job);
    }
    for (SymbolId id = 1; id < m->symbols.count && !c->job.error; id++) {
        Task task = {.function = body_of(c, id)};
        if (task.function) backend->compile(c->compiler, &task);
        c->code.items[id] = task.code;
    }
    timing_add_span(&report->timings[TN_PHASE_CODE_GENERATION], start, clock_seconds());
    return job_report(&c->job);
}

/* A function that was dropped or defined again has left a task behind, which is passed over. */
static void collect_code(Compilation *c, const Workers *workers) {
    const Task *task;
    for (uint32_t i = 0; (task = workers_task(workers, i)); i++) {
        const IrFunction *body = body_of(c, task->symbol);
        if (body == task->function || body == &discarded_body)
            c->code.items[task->symbol] = task->code;
    }
}

static bool compile_missing(Compilation *c, Workers *workers, Report *report) {
    const tn_module *m = c->job.module;
    bool is_whole = true;
    for (SymbolId id = 1; id < m->symbols.count; id++) {
        if (c->code.items[id] || !body_of(c, id)) continue;
        if (!workers_add(workers, function_task(body_of(c, id)))) return false;
        is_whole = false;
    }
    if (is_whole) return true;
    const Job *failed = workers_run(workers, report);
    collect_code(c, workers);
    return !failed || job_report(failed);
}

bool compile_functions(Compilation *c, const Backend *backend, OutputState *state) {
    uint32_t count = c->job.module->symbols.count;
    if (!vector_resize(&c->job.heap, &c->code, count)) return job_report(&c->job);
    memset((void *)c->code.items, 0, count * sizeof *c->code.items);
    state->report.unit_count = 1;
    if (backend->grain == GRAIN_PROGRAM) return compile_program(c, backend, &state->report);

    if (state->ahead && workers_serve(state->ahead, &c->job.options)) {
        const Job *failed = workers_run(state->ahead, &state->report);
        if (failed && c->job.module->discards_bodies) return job_report(failed);
        /* What failed ahead may have been dropped since, so only a second failure counts. */
        if (failed) workers_forget(state->ahead);
        collect_code(c, state->ahead);
        return compile_missing(c, state->ahead, &state->report);
    }
    if (is_small(c)) return compile_here(c, backend, &state->report);
    c->workers = workers_new(backend, &c->job);
    return c->workers && compile_missing(c, c->workers, &state->report);
}
