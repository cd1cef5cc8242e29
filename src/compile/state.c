/* Ties the output's state to a module, and starts the work that is done ahead. */
#include "compile/state.h"

#include "backend/llvm/backend.h"
#include "compile/pipeline.h"
#include "compile/settings.h"
#include "host/thread.h"

static void release_state(void *data) {
    OutputState *state = data;
    pipeline_free(state->ahead);
    if (state->preload) pthread_join(state->preloader, NULL);
}

OutputState *output_state(tn_module *m) {
    if (m->listener.state) return m->listener.state;
    OutputState *state = ARENA_NEW(&m->arena, OutputState);
    if (state) m->listener = (Attachment){state, release_state};
    return state;
}

static void compile_sealed(void *data, const IrFunction *function) {
    OutputState *state = data;
    if (state->ahead) pipeline_add(state->ahead, function);
}

/* A failure here comes again when LLVM is needed, and is reported then. */
static void *load_llvm(void *job) {
    llvm_load_library(job);
    return NULL;
}

static void preload_llvm(tn_module *m, OutputState *state, const tn_compile_options *options) {
    Job *job = ARENA_NEW(&m->arena, Job);
    if (!job) return;
    job_start(job, m, options);
    if (thread_start(&state->preloader, load_llvm, job)) state->preload = job;
}

void tn_compile_ahead(tn_module *m, const tn_compile_options *options) {
    tn_compile_options settled;
    if (!module_enter(m, __func__) || !settle_options(m->cx, options, TN_FORMAT_OBJECT, &settled))
        return;
    OutputState *state = output_state(m);
    if (!state || settled.threads == 1) return;

    if (settled.backend == TN_BACKEND_LLVM) {
        if (!state->preload) preload_llvm(m, state, &settled);
    } else if (!state->ahead || !pipeline_serves(state->ahead, &settled)) {
        pipeline_free(state->ahead);
        state->ahead = pipeline_new(m, &settled);
        m->on_sealed = compile_sealed;
    }
}
