/* Under the default back end the two halves of a module share every kind of symbol. */
#include "host/child.h"
#include "tests/machine/support.h"

#include <dlfcn.h>
#include <execinfo.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

enum { ANSWER = 1 + 2 + 4 + 8 + 16 + 'a' - 90 };

static tn_global variable(Fixture *f, const char *name, int value, uint32_t flags) {
    tn_global global = tn_declare_global(f->m, name, f->i32, flags);
    tn_define_global(f->m, global, tn_const_int(f->m, f->i32, value));
    tn_set_linkage(f->m, global.symbol, TN_LINKAGE_INTERNAL);
    return global;
}

static tn_value through_assembly(tn_builder *b, tn_value x) {
    tn_place place = local_with(b, x);
    tn_asm(b, "", OPERANDS({"+r", .place = place}), NULL, 0);
    return tn_load(b, place);
}

static tn_func discardable(Fixture *f, const char *name, tn_global member, bool has_assembly) {
    tn_func function = tn_declare(f->m, name, TN_SIGNATURE(f->cx, f->i32));
    tn_set_linkage(f->m, function.symbol, TN_LINKAGE_DISCARDABLE);
    tn_set_group(f->m, function.symbol, "group");
    tn_builder *b = tn_begin(f->m, function);
    tn_value x = tn_load(b, tn_global_place(b, member));
    finish(f, b, has_assembly ? through_assembly(b, x) : x);
    return function;
}

/* `main` is direct, calls `inner` by a table, and that calls the direct `leaf`. */
static void build(Fixture *f) {
    tn_type signature = TN_SIGNATURE(f->cx, f->i32);
    tn_global plain = variable(f, "plain", 1, 0),
              local = variable(f, "local", 0, TN_GLOBAL_THREAD_LOCAL);
    tn_global member = variable(f, NULL, 8, 0);
    tn_set_group(f->m, member.symbol, "group");
    tn_func grouped = discardable(f, "group", member, true),
            fellow = discardable(f, "fellow", member, false);
    tn_func leaf = tn_declare(f->m, NULL, signature), inner = tn_declare(f->m, "inner", signature);
    tn_set_linkage(f->m, inner.symbol, TN_LINKAGE_INTERNAL);
    tn_export(f->m, inner.symbol, "outer");
    tn_builder *b = tn_begin(f->m, leaf);
    finish(f, b, tn_int_value(b, f->i32, 4));

    b = tn_begin(f->m, inner);
    tn_value letter =
        tn_load(b, tn_index(b, tn_string_value(b, "a", 1), tn_uint_value(b, f->usize, 0)));
    tn_value sum =
        tn_add(b, tn_load(b, tn_global_place(b, plain)), tn_load(b, tn_global_place(b, local)));
    sum = tn_add(b, tn_add(b, sum, tn_call(b, leaf, NULL, 0)),
                 tn_cast(b, TN_CHECKED, f->i32, letter));
    finish(f, b, through_assembly(b, sum));

    tn_const address = tn_const_address(f->m, inner.symbol);
    tn_global table = tn_declare_global(f->m, NULL, tn_const_type(f->m, address), 0);
    tn_define_global(f->m, table, address);
    b = begin(f, "main", signature);
    tn_store(b, tn_global_place(b, local), tn_int_value(b, f->i32, 2));
    sum = tn_call_indirect(b, tn_load(b, tn_global_place(b, table)), NULL, 0);
    sum = tn_add(b, sum, tn_add(b, tn_call(b, grouped, NULL, 0), tn_call(b, fellow, NULL, 0)));
    finish(f, b, tn_add(b, sum, tn_int_value(b, f->i32, 8 - 90)));
}

static void in_a_jit_and_again(void **state) {
    Fixture *f = *state;
    tn_compile_ahead(f->m, f->options);
    build(f);
    tn_add_attributes(f->m, tn_find_func(f->m, "main"), TN_FUNC_REPLACEABLE);
    tn_add_attributes(f->m, tn_find_func(f->m, "outer"), TN_FUNC_REPLACEABLE);
    int (*run)(void) = (int (*)(void))compiled(f, "main");
    assert_int_equal(run(), ANSWER);
    assert_int_equal(tn_module_counter(f->m, TN_COUNTER_UNITS), 2);
    tn_code *again = tn_jit_add(f->jit, f->m);
    assert_no_error(f->cx);
    assert_int_equal(run(), ANSWER);
    tn_code_release(again);
}

static int status_of_program(const char *path) {
    Heap heap = {0};
    Buffer said = {.heap = &heap};
    Ending ending;
    assert_int_equal(
        child_run(&(Child){(const char *[]){path, NULL}, .transcript = &said}, &ending), 0);
    buffer_free(&said);
    return ending.number;
}

static void in_files(void **state) {
    Fixture *f = *state;
    char folder[] = "/tmp/tenon-mixed-XXXXXX", path[64], command[256];
    assert_non_null(mkdtemp(folder));
    snprintf(path, sizeof path, "%s/out.exe", folder);
    tn_compile_ahead(f->m, f->options);
    build(f);

    assert_true(tn_emit(f->m, TN_FORMAT_EXECUTABLE, path, f->options, NULL));
    assert_int_equal(status_of_program(path), ANSWER);

    assert_true(tn_emit(f->m, TN_FORMAT_SHARED, path, f->options, NULL));
    void *library = dlopen(path, RTLD_NOW);
    assert_non_null(library);
    assert_int_equal(((int (*)(void))dlsym(library, "main"))(), ANSWER);
    dlclose(library);

#ifndef _WIN32 /* where the object is all LLVM's */
    assert_true(tn_emit(f->m, TN_FORMAT_OBJECT, path, f->options, NULL));
    snprintf(command, sizeof command,
             "cd %s && ! nm out.exe | grep -F .tn. && nm out.exe | grep -q 't inner$' && cc "
             "out.exe -o p "
             "2>said && test ! -s said && ./p",
             folder);
    assert_int_equal(WEXITSTATUS(system(command)), ANSWER);
#endif
    snprintf(command, sizeof command, "rm -r %s", folder);
    assert_int_equal(system(command), 0);
}

static __attribute__((noinline)) int depth(void) {
    void *frames[64];
    return backtrace(frames, 64);
}

static void the_stack_unwinds_through_both(void **state) {
    Fixture *f = *state;
    tn_type signature = TN_SIGNATURE(f->cx, f->i32);
    f->jit = tn_jit_new(f->cx, f->options);
    tn_jit_define_function(f->jit, "depth", signature, (tn_function_pointer)depth);
    tn_func callee = tn_declare(f->m, "depth", signature);
    for (int i = 0; i < 5; i++) {
        tn_func caller = tn_declare(f->m, i == 4 ? "f" : NULL, signature);
        tn_builder *b = tn_begin(f->m, caller);
        tn_value result = tn_call(b, callee, NULL, 0);
        finish(f, b, i % 2 ? through_assembly(b, result) : result);
        callee = caller;
    }
    assert_int_equal(((int (*)(void))compiled(f, "f"))(), depth() + 5);
}

static void find_code(void *data, const char *bytes, size_t size) {
    const unsigned char **code = data;
    if (!memmem(bytes, size, *code, 16)) *code = NULL;
}

/* The function without assembly has the very bytes that the direct back end gives it. */
static void the_rest_stays_direct(void **state) {
    Fixture *f = *state;
    tn_builder *b = begin(f, "plain", TN_SIGNATURE(f->cx, f->u64, f->u64));
    tn_value x = tn_param(b, 0);
    for (int i = 0; i < 8; i++) x = tn_binary(b, TN_MUL, TN_WRAPPING, x, tn_param(b, 0));
    finish(f, b, x);
    const void *code = (const void *)compiled(f, "plain"), *in_llvm = code;
    b = begin(f, "special", TN_SIGNATURE(f->cx, f->u64, f->u64));
    finish(f, b, through_assembly(b, tn_param(b, 0)));
    tn_compile_options by_default = {sizeof by_default, .optimization = f->options->optimization};
    assert_true(tn_emit_to_memory(f->m, TN_FORMAT_OBJECT, &by_default, find_code, (void *)&code));
    assert_non_null(code);
    assert_true(tn_emit_to_memory(f->m, TN_FORMAT_OBJECT,
                                  TN_OPTIONS(tn_compile_options, .backend = TN_BACKEND_LLVM),
                                  find_code, (void *)&in_llvm));
    assert_null(in_llvm);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST_WITH(in_a_jit_and_again, "", .threads = 1),
        TEST_WITH(in_a_jit_and_again, " (-g, ahead)", .debug_info = true, .threads = 2),
        TEST_WITH(in_files, "", .threads = 1, .separate_sections = true),
        TEST_WITH(in_files, " (-g, ahead)", .debug_info = true, .threads = 2),
        TEST_WITH(the_stack_unwinds_through_both, "", .threads = 1),
        TEST_DIRECT(the_rest_stays_direct),
        TEST_DIRECT_OPTIMIZED(the_rest_stays_direct),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
