/* Keeps a back end's first error until the context's thread can take it. */
#include "code/job.h"

#include "host/folder.h"

#include <stdio.h>

static void run_out_of_memory(void *job) {
    job_fail(job, TN_ERROR_MEMORY, "out of memory");
}

void job_start(Job *job, const tn_module *module, const tn_compile_options *options) {
    job->module = module;
    job->options = *options;
    job->format = TN_FORMAT_OBJECT;
    job->may_be_loaded = job->is_linked_alone = false;
    job->exposures = NULL;
    job->left_out = NULL;
    job->heap = heap_without_hook(module->cx);
    job->heap.exhausted = run_out_of_memory;
    job->heap.owner = job;
    job->llvm_type_count = 0;
    job->error = TN_OK;
    job->location = (tn_location){0};
}

void job_start_like(Job *job, const Job *model) {
    job_start(job, model->module, &model->options);
    job->format = model->format;
    job->may_be_loaded = model->may_be_loaded;
    job->is_linked_alone = model->is_linked_alone;
    job->exposures = model->exposures;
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
    return !job->error ||
           context_fail_at(job->module->cx, job->location, job->error, "%s", job->message);
}

const char *job_debug_folder(const Job *job, Buffer *space) {
    if (job->options.debug_folder) return job->options.debug_folder;
    return folder_current(space) == 0 ? buffer_text(space) : ".";
}
