/* Reads COFF objects as a JIT does: whole ones, and ones that have been damaged. Writes them
 * while memory runs out. */
#include "object/coff.h"
#include "compile/backends.h"
#include "tests/random/generator.h"
#include "tests/support/ledger.h"
#include "tests/support/random.h"

#include <stdlib.h>

enum { SEED = 2, DAMAGED_COPIES = 3000 };

typedef struct Subject {
    tn_module *m;
    Heap heap;
    Buffer file;
    Job job;
    Object object;
} Subject;

static void append(void *file, const char *bytes, size_t size) {
    buffer_append(file, bytes, size);
}

static int write_subject(void **state) {
    Subject *s = *state = calloc(1, sizeof *s);
    tn_context *cx = context_for("x86_64-windows-gnu");
    s->m = generate_program(cx, SEED);
    tn_global own = tn_declare_global(s->m, "imported", tn_int(cx, 32), TN_GLOBAL_THREAD_LOCAL);
    tn_builder *b = tn_begin(s->m, tn_declare(s->m, "read", TN_SIGNATURE(cx, tn_int(cx, 32))));
    tn_return(b, tn_load(b, tn_global_place(b, own)));
    tn_end(b);
    s->file.heap = &s->heap;
    bool is_written = tn_emit_to_memory(
        s->m, TN_FORMAT_OBJECT,
        TN_OPTIONS(tn_compile_options, .backend = TN_BACKEND_DIRECT, .debug_info = true), append,
        &s->file);
    tn_context_release(cx);
    return !is_written;
}

static int free_subject(void **state) {
    Subject *s = *state;
    object_free(&s->object);
    buffer_free(&s->file);
    tn_module_release(s->m);
    free(s);
    return 0;
}

static bool read_file(Subject *s, const Buffer *file) {
    job_start(&s->job, s->m, &(tn_compile_options){0});
    return object_start(&s->object, &s->job, backend_isa(s->m->cx->target)) &&
           coff_read(&s->object, file, 1);
}

/* The copy ends where its memory does. */
static bool read_copy(Subject *s, size_t size, size_t changed, uint8_t byte) {
    Buffer copy = {.bytes = memcpy(malloc(size + !size), s->file.bytes, size), .length = size};
    if (changed < size) copy.bytes[changed] = (char)byte;
    bool is_read = read_file(s, &copy);
    free(copy.bytes);
    return is_read;
}

static uint32_t count_fixups(const Object *object, FixupKind kind) {
    uint32_t count = 0;
    VECTOR_EACH (section, &object->sections)
        for (const Piece *piece = section->first; piece; piece = piece->next)
            for (uint32_t i = 0; i < piece->fixup_count; i++)
                count += piece->fixups[i].kind == kind;
    return count;
}

static void a_whole_file_has_what_a_loader_needs(void **state) {
    Subject *s = *state;
    assert_true(read_file(s, &s->file));
    uint64_t functions_size = 0;
    VECTOR_EACH (symbol, &s->object.symbols)
        if (symbol->kind == OBJECT_FUNCTION) functions_size += symbol->size;
    assert_int_equal(functions_size, object_find_section(&s->object, ".text")->size);
    const Section *ranges = object_find_section(&s->object, ".pdata");
    assert_int_equal(ranges->kind, SECTION_FRAMES);
    assert_int_equal(ranges->first->fixup_count, ranges->size / 4);
    assert_int_not_equal(count_fixups(&s->object, FIXUP_THREAD_LOCAL), 0);
    assert_int_equal(count_fixups(&s->object, FIXUP_HELPER_CALL),
                     count_fixups(&s->object, FIXUP_THREAD_LOCAL));
}

static const ObjectSymbol *find_symbol(const Object *object, const char *name) {
    VECTOR_EACH (symbol, &object->symbols)
        if (strcmp(symbol->name, name) == 0) return symbol;
    return object->symbols.items;
}

/* LLVM has the alias fall back on the function, and that on its body. */
static void a_weak_alias_of_a_weak_function_is_defined(void **state) {
    Subject *s = *state;
    tn_context *cx = s->m->cx;
    tn_module *m = tn_module_new(cx, "aliases");
    tn_func function = tn_declare(m, "function", TN_SIGNATURE(cx, tn_void(cx)));
    tn_builder *b = tn_begin(m, function);
    tn_return_void(b);
    tn_end(b);
    tn_set_linkage(m, function.symbol, TN_LINKAGE_WEAK);
    tn_set_linkage(m, tn_export(m, function.symbol, "alias"), TN_LINKAGE_WEAK);
    Buffer file = {.heap = &s->heap};
    assert_true(tn_emit_to_memory(
        m, TN_FORMAT_OBJECT, TN_OPTIONS(tn_compile_options, .optimization = TN_O2), append, &file));
    assert_true(read_file(s, &file));
    assert_int_equal(find_symbol(&s->object, "alias")->kind, OBJECT_FUNCTION);
    assert_int_equal(find_symbol(&s->object, "alias")->linkage, TN_LINKAGE_WEAK);
    buffer_free(&file);
    tn_module_release(m);
}

static void a_file_that_is_cut_short_is_refused(void **state) {
    Subject *s = *state;
    for (size_t size = 0; size < s->file.length; size += 1 + size / 50) {
        assert_false(read_copy(s, size, size, 0));
        assert_int_equal(s->job.error, TN_ERROR_ARGUMENT);
    }
}

/* The tables are at its two ends. */
static void a_changed_byte_is_refused_or_harmless(void **state) {
    Subject *s = *state;
    uint64_t seed = 1, refusals = 0;
    for (int i = 0; i < DAMAGED_COPIES; i++) {
        size_t length = s->file.length, at = next_random(&seed) % (i % 3 == 2 ? length : 1000);
        if (read_copy(s, length, i % 3 ? length - 1 - at : at, (uint8_t)next_random(&seed)))
            continue;
        assert_int_equal(s->job.error, TN_ERROR_ARGUMENT);
        refusals++;
    }
    assert_in_range(refusals, 1, DAMAGED_COPIES - 1);
}

/* Only the requests of emitting are refused. */
static void write_with(Ledger *ledger) {
    long request = ledger->failing_request;
    ledger->failing_request = 0;
    tn_context *cx =
        tn_context_new(TN_OPTIONS(tn_context_options, .target = "x86_64-windows-gnu",
                                  .allocator = ledger_allocate, .allocator_data = ledger));
    tn_module *m = generate_program(cx, SEED);
    tn_set_linkage(m, tn_find_func(m, ENTRY_NAME).symbol, TN_LINKAGE_DISCARDABLE);
    tn_set_linkage(m, tn_find_global(m, LOG_NAME).symbol, TN_LINKAGE_WEAK);
    tn_set_visibility(m, tn_find_global(m, LOG_NAME).symbol, TN_VISIBILITY_HIDDEN);
    ledger->failing_request = ledger->requests + request;
    Buffer file = {.heap = &(Heap){0}};
    const tn_compile_options *options = TN_OPTIONS(tn_compile_options, .backend = TN_BACKEND_DIRECT,
                                                   .separate_sections = true, .threads = 1);
    if (!tn_emit_to_memory(m, TN_FORMAT_OBJECT, options, append, &file))
        assert_int_equal(tn_context_error(cx)->code, TN_ERROR_MEMORY);
    buffer_free(&file);
    tn_module_release(m);
    tn_context_release(cx);
}

static void writing_survives_each_refused_request(void **state) {
    (void)state;
    assert_true(refuse_each_request(write_with) > 20);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_whole_file_has_what_a_loader_needs),
        cmocka_unit_test(a_weak_alias_of_a_weak_function_is_defined),
        cmocka_unit_test(a_file_that_is_cut_short_is_refused),
        cmocka_unit_test(a_changed_byte_is_refused_or_harmless),
        cmocka_unit_test(writing_survives_each_refused_request),
    };
    return cmocka_run_group_tests(tests, write_subject, free_subject);
}
