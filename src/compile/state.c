/* Ties that state to a module, and starts the work that is done ahead. */
#include "compile/state.h"

#include "compile/backends.h"
#include "compile/compile.h"
#include "compile/settings.h"

static void release_state(void *state) {
    workers_free(((OutputState *)state)->ahead);
}

OutputState *output_state(tn_module *m) {
    if (m->listener.state) return m->listener.state;
    OutputState *state = ARENA_NEW(&m->arena, OutputState);
    if (!state) return NULL;
    state->module = m;
    m->listener = (Attachment){state, release_state};
    return state;
}

static void discard_compiled(OutputState *state) {
    uint32_t finished = workers_finished_count(state->ahead);
    for (; state->discarded_count < finished; state->discarded_count++) {
        const Task *task = workers_task(state->ahead, state->discarded_count);
        if (task->code)
            module_discard_body(state->module, module_symbol(state->module, task->symbol));
    }
}

static void compile_sealed(void *state, const IrFunction *function) {
    OutputState *output = state;
    if (function_needs_llvm(output->module, function)) return;
    bool ends_batch = workers_offer(output->ahead, function_task(function), &output->report);
    if (ends_batch && output->module->discards_bodies) discard_compiled(output);
}

static void forget_sealed(void *state) {
    Workers *ahead = ((OutputState *)state)->ahead;
    workers_run(ahead, &(Report){0});
    workers_forget(ahead);
}

/* A back end that needs the whole module can only be opened. If that fails, it fails again when it
 * is needed, and is reported then. */
static void start_ahead(tn_module *m, const tn_compile_options *options, bool is_once) {
    tn_compile_options settled;
    if (!settle_options(m->cx, options, TN_FORMAT_OBJECT, &settled) || m->discards_bodies) return;
    const Backend *backend = backend_choose(&settled, m->cx);
    OutputState *state = output_state(m);
    if (!backend || backend->grain == GRAIN_PROGRAM || !state) return;
    bool discards = is_once && backend->grain == GRAIN_FUNCTION && !settled.debug_info;
    if (!discards &&
        (settled.threads == 1 || (state->ahead && workers_serve(state->ahead, &settled))))
        return;

    Job model;
    job_start(&model, m, &settled);
    workers_free(state->ahead);
    state->ahead = workers_new(backend, &model);
    m->discards_bodies = state->ahead && discards;
    m->forget_sealed = forget_sealed;
    m->on_sealed = state->ahead && backend->grain == GRAIN_FUNCTION ? compile_sealed : NULL;
    if (state->ahead && backend->grain == GRAIN_UNIT) workers_warm_up(state->ahead);
}

void tn_compile_ahead(tn_module *m, const tn_compile_options *options) {
    if (module_enter(m, __func__)) start_ahead(m, options, false);
}

void tn_compile_once(tn_module *m, const tn_compile_options *options) {
    if (module_enter(m, __func__)) start_ahead(m, options, true);
}
