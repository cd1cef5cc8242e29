/* The life of a context, its target and its source files. */
#include "base/options.h"
#include "base/serial.h"
#include "types/internal.h"

#include <string.h>

static void report_unknown_target(tn_context *cx, const char *triple) {
    Buffer known = {.heap = &cx->heap};
    for (uint32_t i = 0; target_at(i); i++)
        buffer_format(&known, "%s%s", i ? ", " : "", target_at(i)->facts.triple);
    context_fail(cx, TN_ERROR_TARGET, "unknown target '%s'; the known ones are %s", triple,
                 buffer_text(&known));
    buffer_free(&known);
}

static const char *keep_text(tn_context *cx, const char *text) {
    return text ? arena_string(&cx->arena, text, strlen(text)) : NULL;
}

static tn_context *allocate_context(const tn_context_options *options) {
    Heap heap = {.reallocate = options->allocator, .data = options->allocator_data};
    tn_context *cx = heap_allocate_zeroed(&heap, 1, sizeof *cx);
    if (!cx) return NULL;
    cx->serial = serial_next();
    atomic_init(&cx->references, 1);
    cx->heap = heap;
    cx->heap.exhausted = context_out_of_memory;
    cx->heap.owner = cx;
    cx->arena.heap = cx->files.arena.heap = &cx->heap;
    return cx;
}

tn_context *tn_context_new(const tn_context_options *options) {
    tn_context_options chosen;
    bool is_readable = options_read(&chosen, sizeof chosen, options);
    tn_context *cx = allocate_context(&chosen);
    if (!context_enter(cx, "tn_context_new")) return NULL;

    const Target *target = chosen.target ? target_find(chosen.target) : target_host();
    cx->target = target ? target : target_host();
    cx->cpu = keep_text(cx, chosen.cpu);
    cx->features = keep_text(cx, chosen.features);
    if (!type_make_basics(cx) || cx->site->failed) {
        tn_context_release(cx);
        return NULL;
    }
    if (!is_readable)
        context_read_options(cx, &chosen, sizeof chosen, options, "tn_context_options");
    if (!target) report_unknown_target(cx, chosen.target);
    return cx;
}

void context_retain(tn_context *cx) {
    atomic_fetch_add_explicit(&cx->references, 1, memory_order_relaxed);
}

void tn_context_release(tn_context *cx) {
    if (!cx || atomic_fetch_sub_explicit(&cx->references, 1, memory_order_acq_rel) > 1) return;
    Heap heap = cx->heap;
    if (cx->spare_builder.state) cx->spare_builder.release(cx->spare_builder.state);
    VECTOR_EACH (message, &cx->messages) heap_free(&heap, *message);
    vector_free(&heap, &cx->messages);
    buffer_free(&cx->phrase);
    vector_free(&heap, &cx->members);
    vector_free(&heap, &cx->parts);
    index_free(&heap, &cx->structural_types);
    index_free(&heap, &cx->spellings);
    table_free(&heap, &cx->aliases);
    index_free(&heap, &cx->instances);
    map_free(&heap, &cx->host_types);
    table_free(&heap, &cx->types);
    interner_free(&cx->files);
    arena_free(&cx->arena);
    heap_free(&heap, cx);
}

const char *tn_version(void) {
    return TENON_VERSION;
}

const tn_target *tn_context_target(const tn_context *cx) {
    return cx ? &cx->target->facts : NULL;
}

const tn_target *tn_target_at(uint32_t index) {
    const Target *target = target_at(index);
    return target ? &target->facts : NULL;
}

tn_file tn_source_file(tn_context *cx, const char *path) {
    if (!context_enter(cx, "tn_source_file")) return 0;
    if (!path) return context_fail(cx, TN_ERROR_ARGUMENT, "the path is null");
    return intern(&cx->files, path, strlen(path));
}

const char *tn_source_path(const tn_context *cx, tn_file file) {
    return cx && file - 1 < cx->files.entries.count ? interned(&cx->files, file)->text : NULL;
}
