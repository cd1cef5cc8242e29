/* From a module to a file: compiles it, and links or writes what comes of that. */
#include "builder/stand_in.h"
#include "compile/settings.h"
#include "host/file.h"
#include "link/alone.h"
#include "link/link.h"
#include "link/spare.h"
#include "link/symbol_names.h"
#include "saved/saved.h"

#include <string.h>

static bool is_linked(tn_format format) {
    return format == TN_FORMAT_EXECUTABLE || format == TN_FORMAT_SHARED;
}

static bool prepare(const LinkRequest *request) {
    if (request->format == TN_FORMAT_MODULE) return true;
    return symbol_names_check(request->module, request->format, &request->link) &&
           module_prepare(request->module, (Neighbours){0});
}

static bool is_linked_alone(const LinkRequest *request) {
    const tn_link_options *link = &request->link;
    return is_linked(request->format) && !link->input_count && !link->library_count &&
           !link->argument_count;
}

static bool make_contents(LinkRequest *request) {
    tn_format format = request->format;
    if (format == TN_FORMAT_MODULE)
        return outputs_start(request->module->cx, &request->objects, 1) &&
               module_save(request->module, request->objects.items);
    return compile_to_files(request->module, format, &request->compile, is_linked_alone(request),
                            &request->objects) &&
           (format != TN_FORMAT_ASSEMBLY || symbol_names_respell_aliases(request->objects.items));
}

static bool write_output(const LinkRequest *request, const Buffer *contents,
                         const NewFile *companion) {
    NewFile output = {request->path, contents->bytes, contents->length,
                      is_linked(request->format) ? FILE_EXECUTABLE : FILE_PLAIN};
    const char *failed;
    int error = file_replace_both(companion, &output, &failed);
    return !error || context_fail(request->module->cx, TN_ERROR_OUTPUT, "cannot write '%s': %s",
                                  failed, strerror(error));
}

static bool link_output(LinkRequest *request, const NewFile *companion) {
    Buffer linked = {.heap = &request->module->cx->heap};
    bool done = alone_may_link(request) ? alone_link(request, &linked) : make_contents(request);
    if (done) {
        double start = clock_seconds();
        done = (linked.length || link_objects(request, &linked)) &&
               write_output(request, &linked, companion);
        Report *report = &output_state(request->module)->report;
        timing_add_span(&report->timings[TN_PHASE_LINK], start, clock_seconds());
    }
    buffer_free(&linked);
    return done;
}

static bool emit(tn_module *m, tn_format format, const char *path,
                 const tn_compile_options *compile_options, const tn_link_options *link_options,
                 const NewFile *companion) {
    LinkRequest request = {m, format, path, .companion = companion ? companion->path : NULL};
    if (!settle_options(m->cx, compile_options, format, &request.compile) ||
        !settle_link_options(m->cx, link_options, &request.link))
        return false;
    if (!path || !path[0]) return context_fail(m->cx, TN_ERROR_ARGUMENT, "the path is empty");

    bool done = spare_named_files(&request) && prepare(&request);
    if (done && is_linked(format))
        done = link_output(&request, companion);
    else if (done)
        done =
            make_contents(&request) && write_output(&request, &request.objects.items[0], companion);
    outputs_free(m->cx, &request.objects);
    return done;
}

bool tn_emit(tn_module *m, tn_format format, const char *path,
             const tn_compile_options *compile_options, const tn_link_options *link_options) {
    return module_enter(m, __func__) && emit(m, format, path, compile_options, link_options, NULL);
}

bool tn_emit_with_companion(tn_module *m, tn_format format, const char *path,
                            const tn_compile_options *compile_options,
                            const tn_link_options *link_options, const char *companion_path,
                            const char *bytes, size_t size) {
    if (!module_enter(m, __func__)) return false;
    if (!companion_path || !companion_path[0])
        return context_fail(m->cx, TN_ERROR_ARGUMENT, "the companion's path is empty");
    if (!bytes && size > 0)
        return context_fail(m->cx, TN_ERROR_ARGUMENT, "the companion's bytes are null");
    return emit(m, format, path, compile_options, link_options,
                &(NewFile){companion_path, bytes, size, FILE_PLAIN});
}

bool tn_emit_to_memory(tn_module *m, tn_format format, const tn_compile_options *compile_options,
                       tn_receiver receiver, void *data) {
    LinkRequest request = {.module = m, .format = format};
    if (!module_enter(m, __func__) ||
        !settle_options(m->cx, compile_options, format, &request.compile))
        return false;
    if (!receiver) return context_fail(m->cx, TN_ERROR_ARGUMENT, "the receiver is null");
    if (is_linked(format))
        return context_fail(m->cx, TN_ERROR_ARGUMENT, "a linked output needs a file: use tn_emit");

    bool done = prepare(&request) && make_contents(&request);
    /* The receiver may release the module, and with it the context whose heap holds the bytes. */
    tn_context *cx = m->cx;
    context_retain(cx);
    if (done) receiver(data, buffer_text(request.objects.items), request.objects.items->length);
    outputs_free(cx, &request.objects);
    tn_context_release(cx);
    return done;
}
