/* An entry holds its key, the dumped object, and the digest of those two. */
#include "jit/cache.h"

#include "base/digest.h"
#include "compile/backends.h"
#include "host/folder.h"
#include "host/image.h"
#include "host/path.h"
#include "host/processor.h"
#include "object/dump.h"
#include "saved/saved.h"

#include <errno.h>
#include <stdio.h>

#define DEFAULT_LIMIT ((uint64_t)256 << 20)

bool cache_open(tn_context *cx, const tn_jit_options *options, Arena *arena, Store *store) {
    const char *folder = options->cache_folder;
    if (!folder) return true;
    Buffer path = {.heap = &cx->heap};
    int error = !*folder ? ENOENT : path_is_absolute(folder) ? 0 : folder_current(&path);
    buffer_format(&path, "%s%s", path.length ? "/" : "", folder);
    Store opened = {path.failed ? NULL : arena_string(arena, path.bytes, path.length),
                    options->cache_limit ? options->cache_limit : DEFAULT_LIMIT};
    buffer_free(&path);
    if (!opened.folder) return false;
    if (!error) error = store_prepare(&opened);
    if (!error) *store = opened;
    return !error || context_fail(cx, TN_ERROR_OUTPUT, "cannot keep code in '%s': %s", folder,
                                  error == STORE_NOT_PRIVATE ? "another user could write there"
                                                             : strerror(error));
}

/* ---- The key ---- */

static void add_text(Buffer *key, const char *text) {
    buffer_append(key, text, strlen(text) + 1);
}

/* Two builds of one version may differ in their code, and in how an Object lies in memory. */
static void add_compiler(Buffer *key, const tn_context *cx) {
    add_text(key, tn_version());
    BuildId build = image_build_id((const void *)cache_open);
    buffer_append(key, &build.size, sizeof build.size);
    buffer_append(key, build.bytes, build.size);
    if (!cx->cpu || strcmp(cx->cpu, "native") != 0) return;
    ProcessorIdentity identity = processor_identity();
    buffer_append(key, &identity, sizeof identity);
}

/* The number of threads, and who hears of progress, change nothing. */
static void add_options(Buffer *key, const Job *job) {
    const tn_compile_options *options = &job->options;
    uint8_t choices[] = {options->optimization, options->backend, options->debug_info,
                         options->separate_sections, options->keep_frame_pointers};
    buffer_append(key, choices, sizeof choices);
    add_text(key, options->skipped_passes ? options->skipped_passes : "");
    Buffer space = {.heap = key->heap};
    if (options->debug_info) add_text(key, job_debug_folder(job, &space));
    key->failed |= space.failed;
    buffer_free(&space);
}

/* The module has the CPU's name and features, and the bodies that it has borrowed. */
static bool find_key(const Job *job, const tn_module *m, Heap *heap, Digest *digest) {
    Buffer key = {.heap = heap};
    add_compiler(&key, m->cx);
    add_options(&key, job);
    bool is_whole = !module_encode(m, (Encoding){0}, &key);
    buffer_append(&key, job->exposures, m->symbols.count);
    for (const StandIn *stand_in = m->stand_ins; stand_in; stand_in = stand_in->next) {
        add_text(&key, stand_in->helper);
        buffer_append(&key, &stand_in->symbol, sizeof stand_in->symbol);
    }
    is_whole &= !key.failed;
    if (is_whole) *digest = digest_of(key.bytes, key.length);
    buffer_free(&key);
    return is_whole;
}

/* ---- Entries ---- */

static bool is_sound(const Buffer *entry, const Digest *key) {
    if (entry->length < 2 * sizeof *key || memcmp(entry->bytes, key, sizeof *key) != 0)
        return false;
    Digest digest = digest_of(entry->bytes, entry->length - sizeof digest);
    return memcmp(entry->bytes + entry->length - sizeof digest, &digest, sizeof digest) == 0;
}

/* The object points into the entry, which is one of the compilation's files from then on. */
static bool restore(Compilation *c, tn_module *m, Buffer *entry) {
    if (!output_state(m) || !outputs_start(m->cx, &c->files, 1)) {
        buffer_free(entry);
        return false;
    }
    entry->heap = c->files.items->heap;
    *c->files.items = *entry;
    bool is_restored = object_start(&c->object, &c->job, backend_isa(m->cx->target)) &&
                       object_restore(&c->object, entry->bytes + sizeof(Digest));
    return job_report(&c->job) && is_restored;
}

static void keep(const Store *store, const Object *object, const Digest *key, Heap *heap) {
    Buffer entry = {.heap = heap};
    buffer_append(&entry, key, sizeof *key);
    object_dump(object, &entry);
    Digest digest = digest_of(entry.bytes, entry.length);
    buffer_append(&entry, &digest, sizeof digest);
    if (!entry.failed) store_put(store, key, &entry);
    buffer_free(&entry);
}

bool cache_compile(const Store *store, Compilation *c, tn_module *m, bool *was_there) {
    Heap heap = heap_without_hook(m->cx);
    Digest key;
    if (!find_key(&c->job, m, &heap, &key)) return compile_to_object(c, m);
    Buffer entry = {.heap = &heap};
    if ((*was_there = store_get(store, &key, &entry) && is_sound(&entry, &key)))
        return restore(c, m, &entry);
    buffer_free(&entry);
    if (!compile_to_object(c, m)) return false;
    keep(store, &c->object, &key, &heap);
    return true;
}
