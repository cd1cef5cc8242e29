/* The shared set-up of these tests. */
#include "support.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

int open_bench(void **state) {
    Bench *bench = *state = calloc(1, sizeof *bench);
    if (!bench) return 1;
    bench->cx = tn_context_new(NULL);
    bench->jit =
        tn_jit_new(bench->cx, TN_OPTIONS(tn_compile_options, .backend = TN_BACKEND_DIRECT));
    bench->u64 = tn_uint(bench->cx, 64);
    bench->unary = TN_SIGNATURE(bench->cx, bench->u64, bench->u64);
    return !bench->jit;
}

int close_bench(void **state) {
    Bench *bench = *state;
    tn_jit_release(bench->jit);
    tn_context_release(bench->cx);
    free(bench);
    return 0;
}

/* Each has its own name, since many are loaded at once. */
static char name[32];

tn_value begin_unary(Bench *bench) {
    static unsigned count;
    snprintf(name, sizeof name, "function%u", count++);
    bench->m = tn_module_new(bench->cx, "test");
    bench->function = tn_declare(bench->m, name, bench->unary);
    bench->b = tn_begin(bench->m, bench->function);
    return tn_param(bench->b, 0);
}

Loaded load_unary(Bench *bench, tn_value result) {
    tn_return(bench->b, result);
    tn_end(bench->b);
    tn_code *code = tn_jit_add(bench->jit, bench->m);
    tn_module_release(bench->m);
    if (!code) fail_msg("%s", tn_context_error(bench->cx)->message);
    return (Loaded){code, (Unary)tn_code_function(code, name, bench->unary)};
}

tn_value number(Bench *bench, uint64_t value) {
    return tn_uint_value(bench->b, bench->u64, value);
}

tn_value wrapping(Bench *bench, tn_op op, tn_value x, tn_value y) {
    return tn_binary(bench->b, op, TN_WRAPPING, x, y);
}

int status_of_child(int (*action)(void *), void *data) {
    pid_t child = fork();
    assert_true(child >= 0);
    if (child == 0) {
        signal(SIGSEGV, SIG_DFL); /* cmocka's handlers would go on to the next test */
        signal(SIGILL, SIG_DFL);
        setrlimit(RLIMIT_CORE, &(struct rlimit){0});
        _exit(action(data));
    }
    int status;
    assert_int_equal(waitpid(child, &status, 0), child);
    return WIFSIGNALED(status) ? 128 + WTERMSIG(status) : WEXITSTATUS(status);
}
