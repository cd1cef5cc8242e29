/* Chooses who runs the direct back end on a module: threads that are ahead, new ones, or none. */
#include "compile/direct.h"

static const IrFunction *body_of(const tn_module *m, SymbolId id) {
    const Symbol *symbol = module_symbol(m, id);
    return symbol->state == SYMBOL_DEFINED && symbol->kind == SYMBOL_FUNCTION ? symbol->body : NULL;
}

static bool is_small(const tn_module *m) {
    uint64_t weight = 0;
    for (SymbolId id = 1; id < m->symbols.count && weight < PIPELINE_BATCH; id++)
        if (body_of(m, id)) weight += body_of(m, id)->instruction_count;
    return weight < PIPELINE_BATCH;
}

static bool compile_here(const tn_module *m, Job *job, X64Compiler *compiler, const X64Code **code,
                         Report *report) {
    double start = clock_seconds();
    for (SymbolId id = 1; id < m->symbols.count && !job->error; id++)
        if (body_of(m, id)) code[id] = x64_compile(compiler, body_of(m, id));
    timing_add_span(&report->timings[TN_PHASE_CODE_GENERATION], start, clock_seconds());
    return job_report(job);
}

bool direct_compile(tn_module *m, Job *job, X64Compiler *spare, DirectCode *code) {
    *code = (DirectCode){0};
    code->by_symbol = heap_allocate_zeroed(&m->cx->heap, m->symbols.count, sizeof(X64Code *));
    OutputState *state = output_state(m);
    if (!code->by_symbol || !state) return false;
    state->report.llvm_type_count = 0;
    state->report.unit_count = 1;

    if (state->ahead && pipeline_serves(state->ahead, &job->options))
        return pipeline_finish(state->ahead, code->by_symbol, &state->report);
    if (spare && is_small(m)) return compile_here(m, job, spare, code->by_symbol, &state->report);
    code->own_pipeline = pipeline_new(m, &job->options);
    return code->own_pipeline &&
           pipeline_finish(code->own_pipeline, code->by_symbol, &state->report);
}

void direct_free(tn_module *m, DirectCode *code) {
    pipeline_free(code->own_pipeline);
    heap_free(&m->cx->heap, (void *)code->by_symbol);
}

bool direct_write_object(tn_module *m, const tn_compile_options *options, Buffer *object) {
    Job job;
    job_start(&job, m, options);
    DirectCode code;
    bool written = direct_compile(m, &job, NULL, &code);
    if (written) {
        double start = clock_seconds();
        written = x64_write_object(&job, code.by_symbol, object);
        timing_add_span(&output_state(m)->report.timings[TN_PHASE_EMIT], start, clock_seconds());
    }
    direct_free(m, &code);
    return job_report(&job) && written;
}
