/* Gives the writer of shared libraries the module, the code that reports a panic, and the system's
 * symbols. */
#include "link/alone.h"

#include "base/embedded.h"
#include "host/system_symbol.h"
#include "link/runtime.h"
#include "object/elf_shared.h"

extern const EmbeddedFile embedded_panic[];

static bool has_plain_symbols(const tn_module *m) {
    for (SymbolId id = 1; id < m->symbols.count; id++)
        if (module_symbol(m, id)->section) return false;
    return !m->has_thread_locals;
}

/* Under -g a trace gets its lines from an archive. */
bool alone_may_link(const LinkRequest *request) {
    const tn_module *m = request->module;
    const tn_link_options *link = &request->link;
    const tn_compile_options *options = &request->compile;
    const ElfMachine *machine = elf_machine(m->cx->target);
    return request->format == TN_FORMAT_SHARED && m->cx->target == target_host() && machine &&
           machine->loading.write_calls && options->backend != TN_BACKEND_LLVM &&
           !options->debug_info && !options->separate_sections && !link->input_count &&
           !link->library_count && !link->argument_count && !link->driver && has_plain_symbols(m) &&
           !first_to_need_llvm(m) && runtime_need(request->module) != NEEDS_SOURCES &&
           system_symbols_are_known();
}

static bool find_provider(void *system, const char *name, Provider *provider) {
    SystemSymbol found = system_symbol(system, name);
    *provider = (Provider){found.library, found.version, found.kind == ADDRESS_VARIABLE};
    return found.library ? found.version && found.kind != ADDRESS_THREAD_LOCAL
                         : !system_is_linked_in(name);
}

/* The C compiler that made the panic code may have used what no Object can hold, so reading it has
 * a job of its own, whose failure is none of the build's. */
static bool write_library(const LinkRequest *request, const Object *object, Buffer *linked) {
    Job reading;
    job_start_like(&reading, object->job);
    Object panic = {0};
    Buffer file = {.heap = &object->job->heap};
    SystemLibraries system = {0};
    bool panics = runtime_need(request->module) == NEEDS_PANIC;
    if (panics) buffer_append(&file, embedded_panic->bytes, embedded_panic->size);
    bool is_ready = !panics || (!file.failed && object_start(&panic, &reading, object->isa) &&
                                elf_read(&panic, &file));
    if (reading.error == TN_ERROR_MEMORY) heap_refuse(&object->job->heap);
    bool is_written = is_ready && elf_write_shared(object, panics ? &panic : NULL, find_provider,
                                                   &system, linked);
    system_close(&system);
    object_free(&panic);
    buffer_free(&file);
    return is_written;
}

bool alone_link(LinkRequest *request, Buffer *linked) {
    tn_module *m = request->module;
    Compilation c = {0};
    job_start(&c.job, m, &request->compile);
    bool is_done = compile_to_object(&c, m);
    double start = clock_seconds();
    if (is_done && !write_library(request, &c.object, linked))
        is_done = !c.job.error && !linked->failed && outputs_start(m->cx, &request->objects, 1) &&
                  elf_write(&c.object, request->objects.items);
    if (is_done)
        timing_add_span(&output_state(m)->report.timings[TN_PHASE_EMIT], start, clock_seconds());
    is_done &= job_report(&c.job);
    compilation_end(&c, m->cx);
    compilation_free(&c);
    return is_done;
}
