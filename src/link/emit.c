/* From a module to a file: picks the back end, joins its objects, and links or writes them. */
#include "compile/direct.h"
#include "compile/settings.h"
#include "host/file.h"
#include "link/link.h"
#include "link/merge.h"

#include <string.h>

static bool is_linked(tn_format format) {
    return format == TN_FORMAT_EXECUTABLE || format == TN_FORMAT_SHARED;
}

/* Unmerged units leave their shared symbols to the linker, which hides them in a whole program. */
static bool may_split(const Target *target, tn_format format) {
    if (format == TN_FORMAT_EXECUTABLE) return true;
    if (format == TN_FORMAT_SHARED) return target->object_format == OBJECT_ELF;
    return format == TN_FORMAT_OBJECT && merge_supports(target);
}

static bool merge_in_place(tn_module *m, Outputs *objects) {
    double start = clock_seconds();
    Outputs merged;
    bool done = outputs_start(m->cx, &merged, 1) && merge_objects(m, objects, &merged.items[0]);
    outputs_free(m->cx, objects);
    *objects = merged;
    timing_add_span(&output_state(m)->report.timings[TN_PHASE_EMIT], start, clock_seconds());
    return done;
}

static bool compile_with_llvm(tn_module *m, tn_format format, const tn_compile_options *options,
                              Outputs *outputs) {
    const Target *target = m->cx->target;
    UnitRequest request = {.options = options,
                           .format = is_linked(format) ? TN_FORMAT_OBJECT : format,
                           .may_split = may_split(target, format)};
    if (!units_compile(m, &request, outputs)) return false;
    /* Even a lone object is merged, which gives its internal symbols their plain names. */
    return request.format != TN_FORMAT_OBJECT || !merge_supports(target) ||
           merge_in_place(m, outputs);
}

/* Only a format that is linked may have more than one output. */
static bool compile(tn_module *m, tn_format format, const tn_compile_options *options,
                    Outputs *outputs) {
    if (!module_check(m)) return false;
    if (format != TN_FORMAT_IR && options->backend == TN_BACKEND_LLVM)
        return compile_with_llvm(m, format, options, outputs);
    if (!outputs_start(m->cx, outputs, 1)) return false;
    if (format == TN_FORMAT_IR)
        module_print(m, &outputs->items[0]);
    else if (!direct_write_object(m, options, &outputs->items[0]))
        return false;
    return !m->cx->error.code;
}

static bool write_output(tn_context *cx, const char *path, const Buffer *contents, mode_t mode) {
    int error = file_replace(path, contents->bytes, contents->length, mode);
    return !error ||
           context_fail(cx, TN_ERROR_OUTPUT, "cannot write '%s': %s", path, strerror(error));
}

static bool link_output(const LinkRequest *request) {
    tn_context *cx = request->module->cx;
    double start = clock_seconds();
    Buffer linked = {.heap = &cx->heap};
    bool done =
        link_objects(request, &linked) && write_output(cx, request->path, &linked, FILE_EXECUTABLE);
    buffer_free(&linked);
    Report *report = &output_state(request->module)->report;
    timing_add_span(&report->timings[TN_PHASE_LINK], start, clock_seconds());
    return done;
}

bool tn_emit(tn_module *m, tn_format format, const char *path,
             const tn_compile_options *compile_options, const tn_link_options *link_options) {
    LinkRequest request = {.module = m, .format = format, .path = path};
    if (!module_enter(m, __func__) ||
        !settle_options(m->cx, compile_options, format, &request.compile) ||
        !settle_link_options(m->cx, link_options, &request.link))
        return false;
    if (!path || !path[0]) return context_fail(m->cx, TN_ERROR_ARGUMENT, "the path is empty");

    bool done = compile(m, format, &request.compile, &request.objects);
    if (done && is_linked(format))
        done = link_output(&request);
    else if (done)
        done = write_output(m->cx, path, &request.objects.items[0], FILE_PLAIN);
    outputs_free(m->cx, &request.objects);
    return done;
}

bool tn_emit_to_memory(tn_module *m, tn_format format, const tn_compile_options *compile_options,
                       tn_receiver receiver, void *data) {
    tn_compile_options options;
    if (!module_enter(m, __func__) || !settle_options(m->cx, compile_options, format, &options))
        return false;
    if (!receiver) return context_fail(m->cx, TN_ERROR_ARGUMENT, "the receiver is null");
    if (is_linked(format))
        return context_fail(m->cx, TN_ERROR_ARGUMENT, "a linked output needs a file: use tn_emit");

    Outputs outputs = {0};
    bool done = compile(m, format, &options, &outputs);
    if (done) receiver(data, buffer_text(&outputs.items[0]), outputs.items[0].length);
    outputs_free(m->cx, &outputs);
    return done;
}
