/* The envelope of a saved module, and the calls that save, load and copy one. */
#include "ir/stand_in.h"
#include "saved/reader.h"
#include "tenon/saved.h"
#include "tenon/sugar.h"

#include <inttypes.h>

static void write_fixed(char *bytes, uint64_t number, int size) {
    for (int i = 0; i < size; i++) bytes[i] = (char)(number >> 8 * i);
}

static uint64_t read_fixed(const uint8_t *bytes, int size) {
    uint64_t number = 0;
    while (size-- > 0) number = number << 8 | bytes[size];
    return number;
}

/* A buffer on the context's heap has reported running out of memory by itself. */
static bool encode(tn_context *cx, const tn_module *m, Encoding encoding, Buffer *bytes) {
    const char *failure = module_encode(m, encoding, bytes);
    return !failure || context_fail(cx, m->discards_bodies ? TN_ERROR_STATE : TN_ERROR_LIMIT,
                                    "cannot save the module: %s", failure);
}

/* ---- Saving ---- */

bool module_save(tn_module *m, Buffer *file) {
    if (!module_check(m) || !buffer_extend(file, SAVED_HEADER_SIZE) ||
        !encode(m->cx, m, (Encoding){0}, file))
        return false;
    memcpy(file->bytes, SAVED_MAGIC, SAVED_VERSION_AT);
    write_fixed(file->bytes + SAVED_VERSION_AT, SAVED_VERSION, 4);
    write_fixed(file->bytes + SAVED_SIZE_AT, file->length + DIGEST_SIZE, 8);
    Digest digest = digest_of(file->bytes, file->length);
    buffer_append(file, &digest, sizeof digest);
    return !file->failed;
}

bool tn_module_save(tn_module *m, tn_receiver receiver, void *data) {
    if (!module_enter(m, __func__)) return false;
    if (!receiver) return context_fail(m->cx, TN_ERROR_ARGUMENT, "the receiver is null");
    /* The receiver may release the module, and with it the context whose heap holds the bytes. */
    tn_context *cx = m->cx;
    context_retain(cx);
    Buffer file = {.heap = &cx->heap};
    bool is_saved = module_save(m, &file);
    if (is_saved) receiver(data, buffer_text(&file), file.length);
    buffer_free(&file);
    tn_context_release(cx);
    return is_saved;
}

/* ---- Loading ---- */

static bool begins_with_magic(const uint8_t *bytes, size_t size) {
    return bytes && size >= SAVED_VERSION_AT && memcmp(bytes, SAVED_MAGIC, SAVED_VERSION_AT) == 0;
}

static bool check_envelope(tn_context *cx, const uint8_t *bytes, size_t size) {
    if (!begins_with_magic(bytes, size))
        return context_fail(cx, TN_ERROR_ARGUMENT, "this is not a saved module");
    if (size < SAVED_HEADER_SIZE + DIGEST_SIZE)
        return context_fail(cx, TN_ERROR_ARGUMENT, "the saved module is truncated");
    uint64_t version = read_fixed(bytes + SAVED_VERSION_AT, 4);
    uint64_t stated = read_fixed(bytes + SAVED_SIZE_AT, 8);
    if (version != SAVED_VERSION)
        return context_fail(cx, TN_ERROR_ARGUMENT,
                            "the saved module has version %" PRIu64 ", and this Tenon reads %d",
                            version, SAVED_VERSION);
    if (stated != size)
        return context_fail(cx, TN_ERROR_ARGUMENT,
                            "the saved module %s: it has %zu bytes, not %" PRIu64,
                            size < stated ? "is truncated" : "has been altered", size, stated);
    Digest digest = digest_of(bytes, size - DIGEST_SIZE);
    return memcmp(&digest, bytes + size - DIGEST_SIZE, DIGEST_SIZE) == 0 ||
           context_fail(cx, TN_ERROR_ARGUMENT,
                        "the saved module has been altered: its checksum is wrong");
}

tn_module *tn_module_load(tn_context *cx, const void *bytes, size_t size) {
    if (!context_enter(cx, __func__) || !check_envelope(cx, bytes, size)) return NULL;
    return module_decode(cx, (const uint8_t *)bytes + SAVED_HEADER_SIZE,
                         size - SAVED_HEADER_SIZE - DIGEST_SIZE, (Decoding){0});
}

/* A reader needs a context for its faults. */
bool tn_saved_options(const void *bytes, size_t size, tn_context_options *options) {
    const uint8_t *start = bytes;
    if (!options || !begins_with_magic(start, size) || size < SAVED_HEADER_SIZE ||
        read_fixed(start + SAVED_VERSION_AT, 4) != SAVED_VERSION)
        return false;
    Reader r = {tn_context_new(TN_OPTIONS(tn_context_options, .allocator = options->allocator,
                                          .allocator_data = options->allocator_data)),
                .in = {start + SAVED_HEADER_SIZE, start + size}};
    if (!r.cx) return false;
    const char *target = take_text(&r), *cpu = take_text(&r), *features = take_text(&r);
    bool is_read = target && !has_failed(&r);
    tn_context_release(r.cx);
    if (!is_read) return false;
    options->target = target;
    options->cpu = cpu;
    options->features = features;
    return true;
}

/* ---- Copying ---- */

tn_module *module_transcribe(tn_context *cx, const tn_module *m, Encoding encoding, Arena *kept) {
    Buffer bytes = {.heap = &cx->heap};
    tn_module *copy = encode(cx, m, encoding, &bytes)
                          ? module_decode(cx, bytes.bytes, bytes.length, (Decoding){true, kept})
                          : NULL;
    buffer_free(&bytes);
    return copy;
}

/* A file has none of these, for each output finds its own. */
static bool copy_stand_ins(tn_module *copy, const tn_module *m) {
    const StandIn **end = &copy->stand_ins;
    for (const StandIn *known = m->stand_ins; known; known = known->next) {
        StandIn *kept = ARENA_NEW(&copy->arena, StandIn);
        const char *helper = arena_string(&copy->arena, known->helper, strlen(known->helper));
        if (!kept || !helper) return false;
        *kept = (StandIn){helper, known->symbol, NULL};
        *end = kept;
        end = &kept->next;
        if (!known->symbol) continue;
        module_symbol(copy, known->symbol)->use_count++;
        module_symbol(copy, known->symbol)->is_stand_in = true;
    }
    return true;
}

tn_module *module_copy(const tn_module *m) {
    tn_context *own = m->cx;
    tn_context *cx = tn_context_new(
        TN_OPTIONS(tn_context_options, .target = own->target->facts.triple, .cpu = own->cpu,
                   .features = own->features, .allocator = own->heap.reallocate,
                   .allocator_data = own->heap.data));
    if (!cx) return heap_refuse(&own->heap);
    tn_module *copy = module_transcribe(cx, m, (Encoding){0}, NULL);
    if (!copy || !copy_stand_ins(copy, m) || !module_check(copy)) {
        context_fail(own, cx->error.code, "%s", cx->error.text);
        tn_module_release(copy);
        copy = NULL;
    }
    tn_context_release(cx);
    return copy;
}
