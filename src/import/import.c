/* The public calls: they start the reader, and take its batches until it is done. */
#include "import/importer.h"
#include "types/context.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

/* What the reader may use, far above what any sound input needs: so much, and more for each byte.
 */
enum { SECONDS = 20, BYTES_PER_SECOND = 100 << 10, MEMORY = 1 << 30, MEMORY_PER_BYTE = 400 };

/* ---- Failing ---- */

static _Noreturn void fail_with(Importer *im, tn_error_code code, tn_location location,
                                const char *text) {
    const ListedSymbol *subject = im->subject ? &im->listing.symbols.items[im->subject] : NULL;
    const char *name = im->options.name ? im->options.name : "the LLVM IR";
    context_enter(im->cx, im->m ? "tn_import_llvm" : "tn_llvm_triple");
    if (subject)
        context_fail_at(im->cx, location, code, "cannot import %s: in %s '%s': %s", name,
                        subject->role == ROLE_FUNCTION ? "function" : "global",
                        listed_text(&im->listing, subject->name), text);
    else
        context_fail(im->cx, code, "cannot import %s: %s", name, text);
    longjmp(im->exit, 1);
}

void import_check(Importer *im) {
    const tn_error *error = tn_context_error(im->cx);
    if (LIKELY(!error)) return;
    if (error->code == TN_ERROR_MEMORY) longjmp(im->exit, 1);
    tn_error first = *error;
    tn_clear_error(im->cx);
    fail_with(im, first.code, first.location, first.text);
}

void import_fail(Importer *im, tn_error_code code, const char *format, ...) {
    import_check(im);
    char text[1200];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    fail_with(im, code, import_location(im, im->location), text);
}

void import_refuse(Importer *im, const char *format, ...) {
    char construct[400];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(construct, sizeof construct, format, arguments);
    va_end(arguments);
    import_fail(im, TN_ERROR_TARGET, "%s is not supported", construct);
}

static void on_exhausted(void *owner) {
    Importer *im = owner;
    context_out_of_memory(im->cx);
    longjmp(im->exit, 1);
}

/* ---- The reader ---- */

#if TENON_LLVM
/* The program's name has Tenon's version in it, since a listing's layout is that version's own. */
static OffshootWork work_for(ReadRequest *request) {
    const tn_import_options *options = &request->options;
    return (OffshootWork){read_module,
                          request,
                          {TENON_READER, request->target ? request->target->facts.triple : "",
                           options->omit_lines ? "omit-lines" : "",
                           options->omit_promises ? "omit-promises" : "",
                           options->alias_classes ? "alias-classes" : ""},
                          request->bytes,
                          request->size};
}
#endif

static void start_reader(Importer *im, const void *bytes, size_t size) {
    if (!bytes && size) import_fail(im, TN_ERROR_ARGUMENT, "its bytes are null");
#if TENON_LLVM
    im->request = (ReadRequest){bytes, size, im->options, im->m ? im->target : NULL};
    OffshootLimits limits = {SECONDS + size / BYTES_PER_SECOND,
                             MEMORY + (uint64_t)size * MEMORY_PER_BYTE};
    int error = offshoot_start(&im->reader, limits, work_for(&im->request));
    if (error == ENOENT)
        import_fail(im, TN_ERROR_BACKEND,
                    "cannot start LLVM's reader: %s.exe is neither beside Tenon nor on the PATH",
                    TENON_READER);
    if (error) import_fail(im, TN_ERROR_BACKEND, "cannot start LLVM's reader: %s", strerror(error));
    im->has_reader = true;
#else
    import_fail(im, TN_ERROR_BACKEND, "this build of Tenon has no LLVM to read it with");
#endif
}

/* Whether more batches follow. */
static bool receive_batch(Importer *im) {
    BatchHeader header;
    im->subject = im->location = 0;
    if (listing_receive(&im->listing, &im->heap, &im->reader, &header)) {
        if (!header.error) return !header.is_last;
        import_fail(im, header.error, "%.*s", (int)sizeof header.message, header.message);
    }
    im->has_reader = false;
    Ending ending = offshoot_finish(&im->reader);
    import_fail(im, TN_ERROR_ARGUMENT, "it is damaged, for LLVM's reader stopped on it (%s)",
                ending.kind == ENDING_SIGNAL ? signal_description(ending.number)
                                             : "with no reason");
}

/* ---- Batches ---- */

static void import_classes(Importer *im) {
    const Listing *listing = &im->listing;
    while (im->classes.count < listing->class_parents.count) {
        uint32_t number = im->classes.count, parent = listing->class_parents.items[number];
        tn_alias_class none = {0};
        vector_push(&im->heap, &im->classes,
                    number ? tn_alias_class_new(im->m, im->classes.items[parent]) : none);
    }
}

static void import_batch(Importer *im) {
    const Listing *listing = &im->listing;
    while (im->files.count < listing->files.count) {
        Text path = listing->files.items[im->files.count];
        vector_push(&im->heap, &im->files,
                    path ? tn_source_file(im->cx, listed_text(listing, path)) : 0);
    }
    while (im->protocols.count < listing->signatures.count)
        vector_push(&im->heap, &im->protocols, (Protocol){0});
    import_types(im);
    import_classes(im);
    import_symbols(im);
    VECTOR_EACH (definition, &listing->definitions) {
        ArenaMark mark = arena_mark(&im->scratch);
        im->subject = definition->symbol;
        (definition->kind == DEFINES_FUNCTION ? import_body : import_data)(im, definition);
        import_check(im);
        arena_rewind(&im->scratch, mark);
    }
}

/* ---- The public calls ---- */

/* Whether it got to the end. */
static bool run(Importer *im, const void *bytes, size_t size) {
    im->target = im->cx->target;
    im->heap = (Heap){im->cx->heap.reallocate, im->cx->heap.data, on_exhausted, im};
    im->lasting.heap = im->scratch.heap = &im->heap;
    if (setjmp(im->exit)) return false;
    start_reader(im, bytes, size);
    for (bool has_more = true; has_more;) {
        has_more = receive_batch(im);
        if (im->m) import_batch(im);
    }
    return true;
}

static void release(Importer *im) {
    if (im->has_reader) offshoot_finish(&im->reader);
    listing_free(&im->listing, &im->heap);
    arena_free(&im->lasting);
    arena_free(&im->scratch);
    vector_free(&im->heap, &im->shapes);
    vector_free(&im->heap, &im->protocols);
    vector_free(&im->heap, &im->symbols);
    vector_free(&im->heap, &im->classes);
    vector_free(&im->heap, &im->files);
}

bool tn_import_llvm(tn_module *m, const void *bytes, size_t size,
                    const tn_import_options *options) {
    Importer im = {tn_module_context(m), .m = m};
    if (!context_enter(im.cx, __func__) || tn_context_error(im.cx) ||
        !context_read_options(im.cx, &im.options, sizeof im.options, options, "tn_import_options"))
        return false;
    bool is_imported = run(&im, bytes, size);
    release(&im);
    return is_imported;
}

const char *tn_llvm_triple(tn_context *cx, const void *bytes, size_t size) {
    if (!context_enter(cx, __func__)) return NULL;
    Importer im = {.cx = cx};
    const char *triple =
        run(&im, bytes, size) ? context_format(cx, "%s", listed_text(&im.listing, 1)) : NULL;
    release(&im);
    return triple;
}
