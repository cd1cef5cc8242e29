/* Objects and libraries: the same bytes however they were made, and clear failures. */
#include "host/file.h"
#include "ir/module.h"
#include "support.h"

#include <dlfcn.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

enum { LENGTH = 300 };

typedef struct Bytes {
    char *bytes;
    size_t size;
} Bytes;

static void keep(void *data, const char *bytes, size_t size) {
    Bytes *kept = data;
    *kept = (Bytes){malloc(size + 1), size};
    memcpy(kept->bytes, bytes, size + 1);
}

static Bytes emit(tn_module *m, tn_format format, const tn_compile_options *options) {
    Bytes bytes = {0};
    tn_emit_to_memory(m, format, options, keep, &bytes);
    assert_no_error(tn_module_context(m));
    return bytes;
}

static void assert_same_and_free(Bytes expected, Bytes actual) {
    assert_int_equal(actual.size, expected.size);
    assert_memory_equal(actual.bytes, expected.bytes, expected.size);
    free(actual.bytes);
}

/* The module keeps its context alive. */
static tn_module *new_module(void) {
    tn_context *cx = tn_context_new(NULL);
    tn_module *m = tn_module_new(cx, "test");
    tn_context_release(cx);
    return m;
}

/* A function is dropped and defined anew, and a linkage changes, after both were sealed. */
static Bytes emit_chain(tn_compile_options options, uint32_t threads, bool ahead) {
    tn_module *m = new_module();
    options.threads = threads;
    tn_func early = define_adder(m, "early", NULL, 1);
    if (ahead) tn_compile_ahead(m, &options);
    tn_func changed = define_adder(m, "changed", "early", 1);
    define_chain(m, LENGTH);
    tn_drop(m, changed);
    define_adder(m, "changed", "early", 2);
    tn_set_linkage(m, early.symbol, TN_LINKAGE_INTERNAL);

    Bytes object = emit(m, TN_FORMAT_OBJECT, &options);
    if (ahead) assert_same_and_free(object, emit(m, TN_FORMAT_OBJECT, &options));
    tn_module_release(m);
    return object;
}

static void bytes_do_not_depend_on_threads(void **state) {
    (void)state;
    for (int way = 0; way < WAY_COUNT; way++) {
        Bytes alone = emit_chain(ways[way], 1, false);
        assert_same_and_free(alone, emit_chain(ways[way], 2, false));
        assert_same_and_free(alone, emit_chain(ways[way], 7, true));
        free(alone.bytes);
    }
}

static Bytes emit_long_chain(uint32_t threads, bool once) {
    enum { LONG_LENGTH = 5 * LENGTH };
    tn_module *m = new_module();
    tn_compile_options options = ways[0];
    options.threads = threads;
    tn_func early = define_adder(m, "early", NULL, 1);
    if (once) tn_compile_once(m, &options);
    tn_func abandoned = tn_declare(m, "abandoned", unary_type(m->cx));
    tn_begin(m, abandoned);
    tn_drop(m, abandoned);
    define_adder(m, "abandoned", "early", 2);
    define_chain(m, LONG_LENGTH);
    tn_set_linkage(m, early.symbol, TN_LINKAGE_INTERNAL);
    if (threads == 1)
        assert_int_equal(module_find_symbol(m, "abandoned")->body == &discarded_body, once);

    Bytes object = emit(m, TN_FORMAT_OBJECT, &options);
    assert_same_and_free(object, emit(m, TN_FORMAT_OBJECT, &options));
    tn_jit *jit = tn_jit_new(m->cx, &options);
    tn_context *cx = m->cx;
    tn_code *code = add_and_release(jit, m, &options);
    assert_int_equal(find_unary(cx, code, "chain")(5), expected_chain(5, LONG_LENGTH));
    tn_code_release(code);
    tn_jit_release(jit);
    return object;
}

static void compiling_once_gives_the_same_code(void **state) {
    (void)state;
    Bytes usual = emit_long_chain(1, false);
    assert_same_and_free(usual, emit_long_chain(1, true));
    assert_same_and_free(usual, emit_long_chain(3, true));
    free(usual.bytes);
}

static void assert_lacks_ir(tn_context *cx, bool has_succeeded) {
    assert_false(has_succeeded);
    assert_int_equal(tn_context_error(cx)->code, TN_ERROR_STATE);
    assert_non_null(strstr(tn_context_error(cx)->text, "tn_compile_once does not keep"));
    tn_clear_error(cx);
}

static void what_needs_the_ir_is_refused_after_compiling_once(void **state) {
    (void)state;
    tn_module *m = new_module();
    tn_context *cx = m->cx;
    tn_module *other = tn_module_new(cx, "other");
    tn_compile_once(m, &ways[0]);
    tn_func f = define_adder(m, "f", NULL, 1);

    tn_compile_options higher = ways[0], debugged = ways[0];
    higher.optimization = TN_O1;
    debugged.debug_info = true;
    assert_lacks_ir(cx, tn_emit(m, TN_FORMAT_OBJECT, "/dev/null", &higher, NULL));
    assert_lacks_ir(cx, tn_emit(m, TN_FORMAT_OBJECT, "/dev/null", &debugged, NULL));
    assert_lacks_ir(cx, tn_emit(m, TN_FORMAT_IR, "/dev/null", NULL, NULL));
    assert_lacks_ir(cx, tn_emit(m, TN_FORMAT_MODULE, "/dev/null", NULL, NULL));
    assert_lacks_ir(cx, tn_module_join(m, other));
    assert_lacks_ir(cx, tn_module_join(other, m));
    tn_drop(m, f);
    assert_lacks_ir(cx, !tn_is_defined(m, f.symbol));

    tn_jit *jit = tn_jit_new_with(cx, NULL, TN_OPTIONS(tn_jit_options, .tiered = true));
    assert_lacks_ir(cx, tn_jit_add(jit, m));
    assert_lacks_ir(cx, tn_jit_add_helpers(jit, m, &ways[0]));
    tn_add_attributes(m, f, TN_FUNC_REPLACEABLE);
    assert_lacks_ir(cx, tn_jit_add_with(jit, m, &ways[0]));
    tn_jit_release(jit);
    tn_module_release(other);
    tn_module_release(m);
}

static void a_library_of_many_units_runs_and_hides_its_internals(void **state) {
    (void)state;
    for (int way = 0; way < WAY_COUNT; way++) {
        char path[] = "/tmp/tenon-test-XXXXXX";
        close(mkstemp(path));
        tn_module *m = new_module();
        define_chain(m, LENGTH);
        tn_emit(m, TN_FORMAT_SHARED, path, &ways[way], NULL);
        assert_no_error(tn_module_context(m));
#ifndef _WIN32 /* where a DLL is one unit */
        assert_true(way == 0 || tn_module_counter(m, TN_COUNTER_UNITS) > 1);
#endif
        for (tn_phase phase = TN_PHASE_CODE_GENERATION; phase <= TN_PHASE_LINK; phase++)
            assert_true(tn_module_timing(m, phase).duration > 0);
        tn_module_release(m);

        void *library = dlopen(path, RTLD_NOW);
        unlink(path);
        assert_non_null(library);
        assert_int_equal(((Unary)dlsym(library, "chain"))(7), expected_chain(7, LENGTH));
        assert_null(dlsym(library, "link0"));
        dlclose(library);
    }
}

/* The notes that LLVM adds are alike in every unit, but a module's own are not. */
static void every_unit_keeps_its_notes(void **state) {
    (void)state;
    const int64_t notes[] = {0x1122334455667788, 0x2233445566778899};
    tn_module *m = new_module();
    tn_set_section(m, define_counter(m, "first", TN_GLOBAL_CONST, notes[0]).symbol, ".note.mine");
    define_chain(m, LENGTH);
    tn_set_section(m, define_counter(m, "last", TN_GLOBAL_CONST, notes[1]).symbol, ".note.mine");
    for (int way = 0; way < WAY_COUNT; way++) {
        Bytes object = emit(m, TN_FORMAT_OBJECT, &ways[way]);
        assert_true(way == 0 || tn_module_counter(m, TN_COUNTER_UNITS) > 1);
        assert_non_null(memmem(object.bytes, object.size, notes, sizeof notes));
        free(object.bytes);
    }
    tn_module_release(m);
}

static void a_host_that_ignores_its_children_learns_why_a_link_failed(void **state) {
    (void)state;
    tn_module *m = new_module();
    tn_context *cx = tn_module_context(m);
    define_adder(m, "f", "absent", 1);
    const char *no_undefined[] = {"-Wl,-z,defs"};
    signal(SIGCHLD, SIG_IGN);
    bool lenient = tn_emit(m, TN_FORMAT_SHARED, "/dev/null", NULL, NULL);
    bool strict =
        tn_emit(m, TN_FORMAT_SHARED, "/dev/null", NULL,
                TN_OPTIONS(tn_link_options, .arguments = no_undefined, .argument_count = 1));
    signal(SIGCHLD, SIG_DFL);
    assert_true(lenient && !strict);
    assert_non_null(strstr(tn_context_error(cx)->text, "linking with 'cc' failed:\n"));
    assert_non_null(strstr(tn_context_error(cx)->text, "absent"));
    tn_module_release(m);
}

static void assert_signal_is_as_it_was(int number) {
    sigset_t pending, blocked;
    sigpending(&pending);
    pthread_sigmask(SIG_BLOCK, NULL, &blocked);
    assert_false(sigismember(&pending, number) || sigismember(&blocked, number));
    assert_true(signal(number, SIG_DFL) == SIG_DFL);
}

/* The last limit lets the object through, and stops the linker. */
static void a_limit_on_file_size_is_an_error(void **state) {
    (void)state;
    char folder[] = "/tmp/tenon-test-XXXXXX", path[64];
    snprintf(path, sizeof path, "%s/out", mkdtemp(folder));
    tn_module *m = new_module();
    tn_context *cx = tn_module_context(m);
    define_adder(m, "f", NULL, 1);
    const struct {
        tn_format format;
        rlim_t limit;
    } cases[] = {{TN_FORMAT_OBJECT, 64}, {TN_FORMAT_SHARED, 64}, {TN_FORMAT_SHARED, 4000}};
    signal(SIGXFSZ, SIG_DFL);
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        struct rlimit former;
        getrlimit(RLIMIT_FSIZE, &former);
        setrlimit(RLIMIT_FSIZE, &(struct rlimit){cases[i].limit, former.rlim_max});
        bool emitted = tn_emit(m, cases[i].format, path, NULL, NULL);
        setrlimit(RLIMIT_FSIZE, &former);
        assert_false(emitted);
        assert_int_equal(tn_context_error(cx)->code, TN_ERROR_OUTPUT);
        tn_clear_error(cx);
        assert_signal_is_as_it_was(SIGXFSZ);
    }
    assert_int_equal(rmdir(folder), 0);
    tn_module_release(m);
}

static void a_closed_pipe_is_an_error(void **state) {
    (void)state;
    int ends[2];
    assert_int_equal(pipe(ends), 0);
    close(ends[0]);
    char path[32];
    snprintf(path, sizeof path, "/dev/fd/%d", ends[1]);
    tn_module *m = new_module();
    signal(SIGPIPE, SIG_DFL);
    assert_false(tn_emit(m, TN_FORMAT_OBJECT, path, NULL, NULL));
    assert_non_null(strstr(tn_context_error(tn_module_context(m))->text, "Broken pipe"));
    assert_signal_is_as_it_was(SIGPIPE);
    close(ends[1]);
    tn_module_release(m);
}

static const char *const sample_files[][2] = {
    {"a.c", "#include \"a.h\"\n#include \"b.h\"\n"},
    {"a.h", "int a;\n"},
    {"b.h", "int b;\n"},
    {"forced.h", "int forced;\n"},
    {"versions", "V1 { global: *; };\n"},
    {"options", "-DUNUSED\n"},
    {"program.peg", "a source of the front end's\n"},
};
enum { SAMPLE_FILE_COUNT = sizeof sample_files / sizeof *sample_files };

static int enter_sample_folder(void **state) {
    char folder[] = "/tmp/tenon-test-XXXXXX";
    if (!mkdtemp(folder) || chdir(folder) != 0) return -1;
    for (int i = 0; i < SAMPLE_FILE_COUNT; i++)
        if (file_replace(sample_files[i][0], sample_files[i][1], strlen(sample_files[i][1]),
                         FILE_PLAIN))
            return -1;
    *state = strdup(folder);
    return 0;
}

static int leave_sample_folder(void **state) {
    for (int i = 0; i < SAMPLE_FILE_COUNT; i++) unlink(sample_files[i][0]);
    int failed = chdir("/") || rmdir(*state);
    free(*state);
    return -failed;
}

static void nothing_that_is_read_or_named_is_replaced(void **state) {
    (void)state;
    tn_module *m = new_module();
    tn_context *cx = tn_module_context(m);
    tn_source_file(cx, "program.peg");
    const char *inputs[] = {"a.c"};
    const char *arguments[] = {"-include", "forced.h", "-Wl,--version-script=versions", "@options",
                               "-Wl,-soname,out"};
    const tn_link_options *link = TN_OPTIONS(tn_link_options, .inputs = inputs, .input_count = 1,
                                             .arguments = arguments, .argument_count = 5);
    for (int i = 0; i < SAMPLE_FILE_COUNT; i++) {
        const char *path = sample_files[i][0];
        assert_false(tn_emit(m, TN_FORMAT_SHARED, path, NULL, link));
        assert_non_null(strstr(tn_context_error(cx)->text, "it is one of the inputs"));
        tn_clear_error(cx);
    }
    assert_false(tn_emit_with_companion(m, TN_FORMAT_SHARED, "out", NULL, link, "versions", "", 0));
    assert_error(cx, TN_ERROR_OUTPUT,
                 "tn_emit_with_companion: cannot write 'versions': it is one of the inputs");
    assert_false(tn_emit_with_companion(m, TN_FORMAT_IR, "out", NULL, NULL, "./out", "", 0));
    assert_error(cx, TN_ERROR_OUTPUT,
                 "tn_emit_with_companion: cannot write './out': it is the output");
    for (int round = 0; round < 2; round++)
        assert_true(tn_emit(m, TN_FORMAT_SHARED, "out", NULL, link));
    unlink("out");
    tn_module_release(m);
}

typedef struct Releaser {
    tn_module *m;
    int calls;
} Releaser;

static void release_and_read(void *data, const char *bytes, size_t size) {
    Releaser *releaser = data;
    tn_module_release(releaser->m);
    releaser->m = NULL;
    releaser->calls++;
    assert_true(size > 0 && bytes[size] == '\0');
}

static void a_receiver_may_release_the_module_and_the_context(void **state) {
    (void)state;
    for (int way = 0; way < WAY_COUNT; way++) {
        Releaser releaser = {new_module(), 0};
        define_adder(releaser.m, "f", NULL, 1);
        assert_true(tn_emit_to_memory(releaser.m, TN_FORMAT_OBJECT, &ways[way], release_and_read,
                                      &releaser));
        assert_int_equal(releaser.calls, 1);
    }
    Releaser releaser = {new_module(), 0};
    const char *inputs[] = {"a.c", "a.c"};
    assert_true(tn_list_headers(releaser.m, NULL,
                                TN_OPTIONS(tn_link_options, .inputs = inputs, .input_count = 2),
                                release_and_read, &releaser));
    assert_int_equal(releaser.calls, 4);
}

static void wrong_requests_are_refused(void **state) {
    (void)state;
    tn_module *m = new_module();
    tn_context *cx = tn_module_context(m);
    define_adder(m, "f", NULL, 1);

    assert_false(tn_emit(m, TN_FORMAT_OBJECT, "/dev/full", NULL, NULL));
    assert_error(cx, TN_ERROR_OUTPUT, "tn_emit: cannot write '/dev/full': No space left on device");
    assert_false(tn_emit(m, TN_FORMAT_OBJECT, NULL, NULL, NULL));
    assert_error(cx, TN_ERROR_ARGUMENT, "tn_emit: the path is empty");
    assert_false(tn_emit(m, (tn_format)99, "/dev/null", NULL, NULL));
    assert_error(cx, TN_ERROR_ARGUMENT, "tn_emit: 99 is not a format");
    assert_false(tn_emit(m, TN_FORMAT_ASSEMBLY, "/dev/null", &ways[0], NULL));
    assert_error(cx, TN_ERROR_BACKEND,
                 "tn_emit: the direct back end writes machine code, not assembly");
    assert_false(tn_emit(m, TN_FORMAT_SHARED, "/dev/null", NULL,
                         TN_OPTIONS(tn_link_options, .driver = "no-such-driver")));
    assert_error(cx, TN_ERROR_OUTPUT,
                 "tn_emit: cannot run the linker 'no-such-driver': it is not installed, or not on "
                 "the PATH");
    assert_false(tn_emit(m, TN_FORMAT_SHARED, "/dev/null", NULL,
                         TN_OPTIONS(tn_link_options, .input_count = 1)));
    assert_error(cx, TN_ERROR_ARGUMENT, "tn_emit: input 0 has no name");
    assert_false(tn_emit_to_memory(m, TN_FORMAT_EXECUTABLE, NULL, keep, NULL));
    assert_error(cx, TN_ERROR_ARGUMENT,
                 "tn_emit_to_memory: a linked output needs a file: use tn_emit");
    assert_false(tn_emit(NULL, TN_FORMAT_OBJECT, "/dev/null", NULL, NULL));

    /* None of that has harmed the module. */
    assert_true(tn_emit(m, TN_FORMAT_OBJECT, "/dev/null", NULL, NULL));
    tn_module_release(m);
}

static void the_default_back_end_follows_the_options(void **state) {
    (void)state;
    tn_context *cx = tn_context_new(NULL);
    tn_context *riscv =
        tn_context_new(TN_OPTIONS(tn_context_options, .target = "riscv64-linux-gnu"));
    assert_int_equal(tn_chosen_backend(cx, NULL), TN_BACKEND_DIRECT);
    assert_int_equal(tn_chosen_backend(cx, TN_OPTIONS(tn_compile_options, .optimization = TN_O1)),
                     TN_BACKEND_DIRECT);
    assert_int_equal(tn_chosen_backend(cx, TN_OPTIONS(tn_compile_options, .optimization = TN_O2)),
                     TENON_LLVM ? TN_BACKEND_LLVM : TN_BACKEND_DIRECT);
    assert_int_equal(tn_chosen_backend(cx, TN_OPTIONS(tn_compile_options, .debug_info = true)),
                     TN_BACKEND_DIRECT);
    assert_int_equal(tn_chosen_backend(riscv, NULL), TN_BACKEND_LLVM);
    tn_chosen_backend(riscv, &ways[0]);
    assert_error(riscv, TN_ERROR_TARGET,
                 "tn_chosen_backend: this Tenon has no direct back end for riscv64-linux-gnu");
    tn_context_release(riscv);
    tn_context_release(cx);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bytes_do_not_depend_on_threads),
        cmocka_unit_test(compiling_once_gives_the_same_code),
        cmocka_unit_test(what_needs_the_ir_is_refused_after_compiling_once),
        cmocka_unit_test(a_library_of_many_units_runs_and_hides_its_internals),
        cmocka_unit_test(every_unit_keeps_its_notes),
        cmocka_unit_test(a_host_that_ignores_its_children_learns_why_a_link_failed),
        cmocka_unit_test(a_limit_on_file_size_is_an_error),
        cmocka_unit_test(a_closed_pipe_is_an_error),
        cmocka_unit_test_setup_teardown(nothing_that_is_read_or_named_is_replaced,
                                        enter_sample_folder, leave_sample_folder),
        cmocka_unit_test_setup_teardown(a_receiver_may_release_the_module_and_the_context,
                                        enter_sample_folder, leave_sample_folder),
        cmocka_unit_test(wrong_requests_are_refused),
        cmocka_unit_test(the_default_back_end_follows_the_options),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
