/* Builds modules for the tests, and runs LLVM's tools on their output. */
#include "fixture.h"

#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

void return_value(tn_builder *b, tn_value value) {
    tn_return(b, value);
    tn_end(b);
}

void return_void(tn_builder *b) {
    tn_return_void(b);
    tn_end(b);
}

tn_global define_constant(Fixture *f, const char *name, tn_const value) {
    tn_global global = tn_declare_global(f->m, name, tn_const_type(f->m, value), TN_GLOBAL_CONST);
    tn_define_global(f->m, global, value);
    return global;
}

static void keep(void *copy, const char *bytes, size_t size) {
    *(char **)copy = memcpy(malloc(size + 1), bytes, size + 1);
}

char *try_emit(Fixture *f, tn_format format, tn_optimization level) {
    char *output = NULL;
    tn_emit_to_memory(
        f->m, format,
        TN_OPTIONS(tn_compile_options, .optimization = level, .backend = TN_BACKEND_LLVM), keep,
        (void *)&output);
    return output;
}

char *emit(Fixture *f, tn_format format, tn_optimization level) {
    char *output = try_emit(f, format, level);
    if (!output) fail_msg("%s", tn_context_error(f->cx)->message);
    return output;
}

tn_code *load(Fixture *f) {
    tn_jit *jit = tn_jit_new(f->cx, TN_OPTIONS(tn_compile_options, .backend = TN_BACKEND_LLVM));
    tn_code *code = tn_jit_add(jit, f->m);
    tn_jit_release(jit);
    if (!code) fail_msg("%s", tn_context_error(f->cx)->message);
    return code;
}

static FILE *file_holding(const char *text) {
    FILE *file = tmpfile();
    if (!file) abort();
    fputs(text, file);
    assert_int_equal(fseek(file, 0, SEEK_SET), 0);
    return file;
}

char *run_tool(const char *const *arguments, const char *input, int *status) {
    FILE *in = file_holding(input), *out = file_holding("");
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, fileno(in), STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&actions, fileno(out), STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&actions, fileno(out), STDERR_FILENO);
    pid_t child;
    if (posix_spawn(&child, arguments[0], &actions, NULL, (char *const *)arguments, environ))
        fail_msg("cannot run %s", arguments[0]);
    posix_spawn_file_actions_destroy(&actions);
    waitpid(child, status, 0);

    size_t size = (size_t)lseek(fileno(out), 0, SEEK_END);
    char *printed = calloc(size + 1, 1);
    assert_int_equal(pread(fileno(out), printed, size, 0), size);
    fclose(in);
    fclose(out);
    return printed;
}

static void check(Fixture *f, tn_format format, tn_optimization level, const char *patterns) {
    char *output = emit(f, format, level), path[32];
    FILE *file = file_holding(patterns);
    snprintf(path, sizeof path, "/dev/fd/%d", fileno(file));
    int status;
    char *complaint = run_tool((const char *[]){FILECHECK, path, NULL}, output, &status);
    fputs(complaint, stderr);
    free(complaint);
    free(output);
    fclose(file);
    assert_int_equal(status, 0);
}

void check_ir(Fixture *f, tn_optimization level, const char *patterns) {
    check(f, TN_FORMAT_LLVM_IR, level, patterns);
}

void check_assembly(Fixture *f, tn_optimization level, const char *patterns) {
    check(f, TN_FORMAT_ASSEMBLY, level, patterns);
}
