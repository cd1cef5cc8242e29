/* A host that uses LLVM itself finds its handler of fatal errors as it left it. */
#include "fixture.h"

#include <dlfcn.h>
#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

enum { HANDLED = 42 };

static void *llvm_function(const char *name) {
    return dlsym(dlopen(LLVM_LIBRARY, RTLD_LAZY), name);
}

static void on_fatal(const char *reason) {
    _exit(strstr(reason, "specif") ? HANDLED : 0);
}

static void install(void) {
    ((void (*)(void (*)(const char *)))llvm_function("LLVMInstallFatalErrorHandler"))(on_fatal);
}

/* One unit that compiles, and one that LLVM dies of. */
static void use_tenon(void) {
    for (int dies = 0; dies < 2; dies++) {
        Fixture f = fixture_with(TN_OPTIONS(tn_context_options, .target = "riscv64-linux-gnu",
                                            .features = dies ? "+zvl128b" : NULL));
        return_void(begin(&f, "f", TN_SIGNATURE(f.cx, f.none)));
        if ((try_emit(&f, TN_FORMAT_OBJECT, TN_O0) == NULL) != dies) _exit(0);
    }
}

#define FUNCTION(name) ((__typeof__(name) *)dlsym(library, #name))

static void ignore(void *data, const char *bytes, size_t size) {
    (void)data, (void)bytes, (void)size;
}

static void use_tenon_and_unload_it(void) {
    void *library = dlopen(TENON_LIBRARY, RTLD_NOW);
    tn_context *cx = FUNCTION(tn_context_new)(NULL);
    tn_module *m = FUNCTION(tn_module_new)(cx, "m");
    if (!FUNCTION(tn_emit_to_memory)(m, TN_FORMAT_LLVM_IR, NULL, ignore, NULL)) _exit(0);
    FUNCTION(tn_module_release)(m);
    FUNCTION(tn_context_release)(cx);
    dlclose(library);
}

/* The status of a child that takes the steps, and then makes a fatal error of its own. */
static int status_after(void (*const *steps)(void)) {
    pid_t child = fork();
    if (child == 0) {
        signal(SIGSEGV, SIG_DFL);
        close(STDERR_FILENO);
        for (; *steps; steps++) (*steps)();
        ((void *(*)(const char *))llvm_function("LLVMCreateTargetData"))("bogus");
        _exit(0);
    }
    int status;
    waitpid(child, &status, 0);
    return status;
}

#define STATUS_AFTER(...) status_after((void (*const[])(void)){__VA_ARGS__})

static void the_hosts_handler_stays(void **state) {
    (void)state;
    int alone = STATUS_AFTER(install, NULL);
    assert_int_equal(WEXITSTATUS(alone), HANDLED);
    assert_int_equal(STATUS_AFTER(install, use_tenon, NULL), alone);
    assert_int_equal(STATUS_AFTER(use_tenon, install, use_tenon, NULL), alone);
    assert_int_equal(STATUS_AFTER(install, use_tenon_and_unload_it, NULL), alone);
}

static void no_handler_is_left_behind(void **state) {
    (void)state;
    int alone = STATUS_AFTER(NULL);
    assert_int_not_equal(alone, 0);
    assert_int_equal(STATUS_AFTER(use_tenon, NULL), alone);
    assert_int_equal(STATUS_AFTER(use_tenon_and_unload_it, NULL), alone);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_hosts_handler_stays),
        cmocka_unit_test(no_handler_is_left_behind),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
