/* The optimiser's output is the same on any number of threads. */
#include "tests/random/generator.h"
#include "tests/support/fixture.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { LEVELS = 6, WIDTH = 40, STEPS = 30 };

typedef struct Bytes {
    char *start;
    size_t size;
} Bytes;

static void collect(void *stream, const char *bytes, size_t size) {
    assert_int_equal(fwrite(bytes, 1, size, stream), size);
}

static Bytes object_of(tn_module *m, uint32_t threads, bool is_debugged) {
    Bytes bytes;
    FILE *stream = open_memstream(&bytes.start, &bytes.size);
    tn_emit_to_memory(m, TN_FORMAT_OBJECT,
                      TN_OPTIONS(tn_compile_options, .backend = TN_BACKEND_DIRECT,
                                 .optimization = TN_O1, .threads = threads,
                                 .debug_info = is_debugged),
                      collect, stream);
    assert_int_equal(fclose(stream), 0);
    assert_no_error(tn_module_context(m));
    return bytes;
}

static void assert_same_on_any_threads(tn_module *m, bool is_debugged) {
    Bytes alone = object_of(m, 1, is_debugged);
    for (uint32_t threads = 2; threads <= 8; threads *= 4) {
        Bytes shared = object_of(m, threads, is_debugged);
        assert_int_equal(shared.size, alone.size);
        assert_true(memcmp(shared.start, alone.start, alone.size) == 0);
        free(shared.start);
    }
    free(alone.start);
}

/* It calls two of the row below and, in a cycle, its neighbour. One in three is small. */
static void define_member(Fixture *f, const tn_func *functions, uint32_t index) {
    tn_builder *b = tn_begin(f->m, functions[index]);
    tn_set_location(b, (tn_location){tn_source_file(f->cx, "web"), index + 1, 1});
    tn_name_param(b, 0, "x");
    tn_value x = tn_param(b, 0);
    uint32_t row = index / WIDTH * WIDTH;
    for (uint32_t step = 0; step < (index % 3 ? STEPS : 1); step++)
        x = tn_add(b, tn_binary(b, TN_XOR, TN_WRAPPING, x, tn_uint_value(b, f->u64, index)), x);
    for (uint32_t turn = 1; row && turn <= 2; turn++)
        x = tn_call(b, functions[row - WIDTH + index * turn % WIDTH], &x, 1);
    if (index % 8 < 2) x = tn_call(b, functions[index ^ 1], &x, 1);
    tn_return(b, x);
    tn_end(b);
}

static void a_web_of_calls(void **state) {
    (void)state;
    Fixture f = fixture("x86_64-linux-gnu");
    tn_func functions[LEVELS * WIDTH];
    for (uint32_t index = 0; index < LEVELS * WIDTH; index++) {
        char name[16];
        snprintf(name, sizeof name, "f%u", index);
        functions[index] = tn_declare(f.m, name, TN_SIGNATURE(f.cx, f.u64, f.u64));
        if (index % 5) tn_set_linkage(f.m, functions[index].symbol, TN_LINKAGE_INTERNAL);
    }
    for (uint32_t index = 0; index < LEVELS * WIDTH; index++) define_member(&f, functions, index);
    assert_same_on_any_threads(f.m, false);
    assert_same_on_any_threads(f.m, true);
    release(&f);
}

#ifdef _WIN32 /* whose C library lacks the functions of f128 that they call */
#define RANDOM_TARGET "x86_64-linux-gnu"
#else
#define RANDOM_TARGET NULL
#endif

static void random_programs(void **state) {
    (void)state;
    for (uint64_t seed = 1; seed <= 6; seed++) {
        tn_context *cx = tn_context_new(TN_OPTIONS(tn_context_options, .target = RANDOM_TARGET));
        tn_module *m = generate_program(cx, seed);
        assert_same_on_any_threads(m, seed % 2);
        tn_module_release(m);
        tn_context_release(cx);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_web_of_calls),
                                       cmocka_unit_test(random_programs)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
