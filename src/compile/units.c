/* Hands a module's units to workers. Each has its own file, so their order does not matter. */
#include "compile/compile.h"

bool run_units(Compilation *c, const Backend *backend, const Partition *partition, uint32_t first,
               Report *report) {
    if (!(c->workers = workers_new(backend, &c->job))) return false;
    for (uint32_t i = first; i < partition->count; i++) {
        Task task = {
            .unit = &partition->units[i], .file = &c->files.items[i], .weight = BATCH_WEIGHT};
        if (!workers_add(c->workers, task)) return false;
    }
    report->unit_count = partition->count;
    const Job *failed = workers_run(c->workers, report);
    return !failed || job_report(failed);
}

bool compile_units(Compilation *c, const Backend *backend, OutputState *state, bool may_split) {
    const tn_module *m = c->job.module;
    Arena arena = {.heap = &m->cx->heap};
    Partition partition;
    bool is_compiled =
        partition_module(m, c->job.options.optimization, may_split, &arena, &partition) &&
        outputs_start(m->cx, &c->files, partition.count) &&
        run_units(c, backend, &partition, 0, &state->report);
    arena_free(&arena);
    /* The thread that opened the back end ahead would otherwise wait for as long as the module. */
    if (state->ahead && !m->on_sealed) workers_run(state->ahead, &(Report){0});
    return is_compiled;
}
