/* Keeps a back end's first error until the context's thread can take it. */
#include "code/job.h"

#include <stdio.h>
#include <unistd.h>

static void run_out_of_memory(void *job) {
    job_fail(job, TN_ERROR_MEMORY, "out of memory");
}

void job_start(Job *job, const tn_module *module, const tn_compile_options *options) {
    job->module = module;
    job->options = *options;
    job->heap = heap_without_hook(module->cx);
    job->heap.exhausted = run_out_of_memory;
    job->heap.owner = job;
    job->llvm_type_count = 0;
    job->error = TN_OK;
}

bool job_fail(Job *job, tn_error_code code, const char *format, ...) {
    if (job->error) return false;
    job->error = code;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(job->message, sizeof job->message, format, arguments);
    va_end(arguments);
    return false;
}

bool job_report(const Job *job) {
    return !job->error || context_fail(job->module->cx, job->error, "%s", job->message);
}

const char *job_debug_folder(const Job *job, char space[PATH_MAX]) {
    if (job->options.debug_folder) return job->options.debug_folder;
    return getcwd(space, PATH_MAX) ? space : ".";
}
