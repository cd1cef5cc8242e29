/* From what a back end gives, at either grain, to a file or to an Object. */
#include "compile/compile.h"

#include "compile/backends.h"
#include "object/coff.h"
#include "object/elf.h"

/* After a module of more symbols than this, memory is given back rather than kept for the next. */
enum { FEW_SYMBOLS = 1024 };

bool outputs_start(tn_context *cx, Outputs *outputs, uint32_t count) {
    outputs->items = heap_allocate_zeroed(&cx->heap, count, sizeof(Buffer));
    outputs->count = outputs->items ? count : 0;
    for (uint32_t i = 0; i < outputs->count; i++) outputs->items[i].heap = &cx->heap;
    return outputs->items;
}

void outputs_free(tn_context *cx, Outputs *outputs) {
    for (uint32_t i = 0; i < outputs->count; i++) buffer_free(&outputs->items[i]);
    heap_free(&cx->heap, outputs->items);
    *outputs = (Outputs){0};
}

void compilation_end(Compilation *c, tn_context *cx) {
    workers_free(c->workers);
    c->workers = NULL;
    arena_free(&c->arena);
    outputs_free(cx, &c->files);
    if (c->compiler) c->opened->reset(c->compiler);
    if (c->object.symbols.capacity > FEW_SYMBOLS) compilation_free(c);
}

void compilation_free(Compilation *c) {
    if (c->compiler) c->opened->close(c->compiler);
    c->compiler = NULL;
    vector_free(&c->job.heap, &c->code);
    object_free(&c->object);
}

/* NULL after recording an error. */
static const Backend *begin(Compilation *c, tn_module *m) {
    OutputState *state = output_state(m);
    if (!state) return NULL;
    state->report.llvm_type_count = 0;
    if (m->discards_bodies &&
        (!workers_serve(state->ahead, &c->job.options) || first_to_need_llvm(m))) {
        module_require_bodies(m, "compiling with LLVM or with other options");
        return NULL;
    }
    const Backend *backend = backend_choose(&c->job.options, m->cx);
    if (!backend)
        context_fail(m->cx, TN_ERROR_BACKEND,
                     "this Tenon was built without LLVM, so it makes only machine code, and only "
                     "for the targets of its direct back end");
    return backend;
}

static void record_emitting(tn_module *m, double start) {
    timing_add_span(&output_state(m)->report.timings[TN_PHASE_EMIT], start, clock_seconds());
}

/* Even a lone file is merged, which leaves it one section of each name, and plain names. */
static bool merge_files(Compilation *c, tn_module *m) {
    double start = clock_seconds();
    Outputs merged;
    bool is_merged = outputs_start(m->cx, &merged, 1) &&
                     elf_merge(&c->job, c->files.items, c->files.count, &merged.items[0]);
    outputs_free(m->cx, &c->files);
    c->files = merged;
    record_emitting(m, start);
    return job_report(&c->job) && is_merged;
}

static bool goes_by_units(const tn_module *m, const Backend *backend) {
    return backend->grain == GRAIN_UNIT || first_to_need_llvm(m);
}

static bool make_units(Compilation *c, tn_module *m, const Backend *backend, bool may_split) {
    return backend->grain == GRAIN_UNIT ? compile_units(c, backend, output_state(m), may_split)
                                        : compile_mixed(c, backend, output_state(m), may_split);
}

static bool assemble(Compilation *c, const Backend *backend) {
    return object_start(&c->object, &c->job, backend->isa) &&
           object_assemble(&c->object, c->code.items);
}

/* ---- Files ---- */

/* Unmerged units leave their shared symbols to the linker, which hides them in a whole program. */
static bool may_split(const Target *target, tn_format format) {
    if (format == TN_FORMAT_EXECUTABLE) return true;
    if (format == TN_FORMAT_SHARED) return target->object_format == OBJECT_ELF;
    return format == TN_FORMAT_OBJECT && elf_can_merge(target);
}

static bool write_units(Compilation *c, tn_module *m, const Backend *backend, tn_format format) {
    if (format == TN_FORMAT_ASSEMBLY || format == TN_FORMAT_LLVM_IR) c->job.format = format;
    c->job.may_be_loaded = format == TN_FORMAT_OBJECT;
    if (!make_units(c, m, backend, may_split(m->cx->target, format))) return false;
    return c->job.format != TN_FORMAT_OBJECT || !elf_can_merge(m->cx->target) || merge_files(c, m);
}

static bool write_functions(Compilation *c, tn_module *m, const Backend *backend) {
    if (!compile_functions(c, backend, output_state(m)) || !outputs_start(m->cx, &c->files, 1))
        return false;
    double start = clock_seconds();
    bool is_written = assemble(c, backend) && object_write(&c->object, &c->files.items[0]);
    record_emitting(m, start);
    return job_report(&c->job) && is_written;
}

static bool write_transcript(Compilation *c, tn_module *m, const Backend *backend) {
    if (!outputs_start(m->cx, &c->files, 1)) return false;
    c->transcript = &c->files.items[0];
    return compile_functions(c, backend, output_state(m)) && !m->cx->error.code;
}

static bool write_files(Compilation *c, tn_module *m, const Backend *backend, tn_format format) {
    if (format == TN_FORMAT_IR) return write_transcript(c, m, backend);
    return goes_by_units(m, backend) ? write_units(c, m, backend, format)
                                     : write_functions(c, m, backend);
}

bool compile_to_files(tn_module *m, tn_format format, const tn_compile_options *options,
                      bool is_linked_alone, Outputs *outputs) {
    if (format == TN_FORMAT_IR && !options->shown_passes) {
        if (module_require_bodies(m, "printing") && outputs_start(m->cx, outputs, 1))
            module_print(m, &outputs->items[0]);
        return !m->cx->error.code;
    }
    Compilation c = {0};
    job_start(&c.job, m, options);
    c.job.is_linked_alone = is_linked_alone;
    const Backend *backend = begin(&c, m);
    bool is_written = backend && write_files(&c, m, backend, format);
    *outputs = c.files;
    c.files = (Outputs){0};
    compilation_end(&c, m->cx);
    compilation_free(&c);
    return is_written;
}

/* ---- Objects ---- */

/* A file knows the module's symbols only by name. Internal ones get their plain names here. */
static bool find_origin(Object *object, ObjectSymbol *symbol) {
    const tn_module *m = object->job->module;
    size_t length;
    const Symbol *origin = marked_symbol(m, symbol->name, &length);
    if (origin) {
        symbol->name = arena_string(&object->arena, symbol->name, length);
    } else if (symbol->linkage != TN_LINKAGE_INTERNAL) {
        origin = module_find_symbol(m, symbol->name);
        bool is_unrelated = !origin || symbol_is_internal(origin) ||
                            (symbol_is_import(origin) && origin->use_count == 0);
        if (is_unrelated) origin = module_find_support(m, symbol->name);
    }
    symbol->origin = origin ? origin->id : 0;
    return symbol->name;
}

static bool read_files(Compilation *c, tn_module *m) {
    if (!object_start(&c->object, &c->job, backend_isa(m->cx->target))) return false;
    if (job_file_format(&c->job) == OBJECT_COFF)
        return coff_read(&c->object, c->files.items, c->files.count);
    return merge_files(c, m) && elf_read(&c->object, &c->files.items[0]);
}

static bool read_units(Compilation *c, tn_module *m, const Backend *backend) {
    if (!make_units(c, m, backend, true) || !read_files(c, m)) return false;
    VECTOR_EACH (symbol, &c->object.symbols) {
        if (symbol->kind != OBJECT_NOTHING && !find_origin(&c->object, symbol)) return false;
    }
    return true;
}

bool compile_to_object(Compilation *c, tn_module *m) {
    const Backend *backend = begin(c, m);
    if (!backend) return false;
    bool is_compiled = goes_by_units(m, backend)
                           ? read_units(c, m, backend)
                           : compile_functions(c, backend, output_state(m)) && assemble(c, backend);
    return job_report(&c->job) && is_compiled;
}
