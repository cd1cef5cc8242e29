/* What a JIT does in its own way on a Mac. It is linked with the library that was built for one. */
#undef NDEBUG
#include "tenon/guard.h"
#include "tests/roots/collector.h"
#include "tests/roots/program.h"

#include <assert.h>
#include <pthread.h>
#include <stdio.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

typedef int32_t (*Adder)(int32_t amount);

static tn_context *cx;
static tn_type i32, none;

static tn_code *add_module(tn_jit *jit, tn_module *m) {
    tn_code *code = tn_jit_add(jit, m);
    if (!code) puts(tn_context_error(cx)->message);
    tn_module_release(m);
    return code;
}

/* It keeps its sum at the end of that many zeros. */
static Adder make_adder(tn_jit *jit, uint64_t count, uint32_t flags) {
    tn_module *m = tn_module_new(cx, "adder");
    tn_type signature = TN_SIGNATURE(cx, i32, i32), array = tn_array(cx, i32, count);
    tn_global zeros = tn_declare_global(m, NULL, array, flags);
    tn_define_global(m, zeros, tn_const_zero(m, array));
    tn_builder *b = tn_begin(m, tn_declare(m, "add", signature));
    tn_place sum =
        tn_element(b, tn_global_place(b, zeros), tn_uint_value(b, tn_usize(cx), count - 1));
    tn_store(b, sum, tn_binary(b, TN_ADD, TN_CHECKED, tn_load(b, sum), tn_param(b, 0)));
    tn_return(b, tn_load(b, sum));
    tn_end(b);
    tn_code_keep(add_module(jit, m));
    return (Adder)tn_jit_function(jit, "add", signature);
}

/* The stand-in gives a process one mapping for code. The second round reuses the first's pages. */
static void share_one_mapping(void) {
    enum { COUNT = 12 };
    for (int round = 0; round < 2; round++) {
        tn_jit *jits[COUNT];
        Adder adders[COUNT];
        for (int i = 0; i < COUNT; i++) {
            adders[i] = make_adder(jits[i] = tn_jit_new(cx, NULL), 1 << 2 * i, 0);
            assert(adders[i](i) == i);
        }
        for (int i = 0; i < COUNT; i++) {
            assert(adders[i](100) == 100 + i);
            tn_jit_release(jits[i]);
        }
    }
}

static void catch_a_panic(void) {
    tn_jit *jit = tn_jit_new(cx, NULL);
    Adder add = make_adder(jit, 1, TN_GLOBAL_THREAD_LOCAL);
    tn_guard guard;
    assert(TN_GUARDED(&guard, add)(1) == 1 && TN_GUARDED(&guard, add)(INT32_MAX) == 0);
    assert(strstr(guard.problem.message, "integer overflow: 1 + 2147483647"));
    tn_jit_release(jit);
}

/* ---- Forks ---- */

static char heard[16];

static void hear(int32_t letter) {
    heard[strlen(heard)] = (char)letter;
}

/* Its three handlers each say one of the letters. */
static tn_code *add_listener(tn_jit *jit, const char *letters) {
    tn_module *m = tn_module_new(cx, "listener");
    tn_type plain = TN_SIGNATURE(cx, none), pointer = tn_pointer(cx, plain, TN_POINTER_CONST);
    tn_func say = tn_declare(m, "hear", TN_SIGNATURE(cx, none, i32)), handlers[3];
    for (int i = 0; i < 3; i++) {
        tn_builder *b = tn_begin(m, handlers[i] = tn_declare(m, NULL, plain));
        tn_call(b, say, TN_VALUES(tn_int_value(b, i32, letters[i])));
        tn_return_void(b);
        tn_end(b);
    }
    tn_builder *b = tn_begin(m, tn_declare(m, letters, plain));
    tn_call(b, tn_declare(m, "pthread_atfork", TN_SIGNATURE(cx, i32, pointer, pointer, pointer)),
            TN_VALUES(tn_func_value(b, handlers[0]), tn_func_value(b, handlers[1]),
                      tn_func_value(b, handlers[2])));
    tn_return_void(b);
    tn_end(b);
    tn_code *code = add_module(jit, m);
    tn_code_function(code, letters, plain)();
    return code;
}

/* The child has the code that there was, and can make more. */
static void expect_fork(const char *in_parent, const char *in_child) {
    memset(heard, 0, sizeof heard);
    pid_t child = fork();
    assert(strcmp(heard, child ? in_parent : in_child) == 0);
    if (!child) _exit(make_adder(tn_jit_new(cx, NULL), 1, 0)(5) != 5);
    int status;
    assert(waitpid(child, &status, 0) == child && status == 0);
}

/* The order is that of POSIX. */
static void end_handlers_with_their_code(void) {
    tn_jit *jit = tn_jit_new(cx, NULL);
    tn_jit_define_function(jit, "hear", TN_SIGNATURE(cx, none, i32), (tn_function_pointer)hear);
    tn_code *first = add_listener(jit, "abc");
    tn_code_keep(add_listener(jit, "xyz"));
    expect_fork("xaby", "xacz");
    tn_code_release(first);
    expect_fork("xy", "xz");
    tn_jit_release(jit);
    expect_fork("", "");
}

/* ---- The unwinder. The cases throw too. ---- */

static void find_roots(void) {
    tn_jit *jit = tn_jit_new(cx, NULL);
    Program p = program_in(cx, TN_POINTER_MANAGED);
    build_cases(&p);
    tn_code_keep(add_module(jit, p.m));
    tn_jit_function(jit, "run_cases", TN_SIGNATURE(cx, none))();
    assert(failure_count() == 0 && check_count() == p.check_count);
    tn_jit_release(jit);
}

/* ---- The end of a thread, where dyld resets its own thread-locals in each of four rounds ---- */

static pthread_key_t lingering;
static int32_t last_sum;

static void *linger(void *adder) {
    last_sum = ((Adder)adder)(1);
    pthread_setspecific(lingering, adder);
    return NULL;
}

static void keep_thread_locals_for_destructors(void) {
    tn_jit *jit = tn_jit_new(cx, NULL);
    Adder add = make_adder(jit, 1, TN_GLOBAL_THREAD_LOCAL);
    pthread_key_create(&lingering, (void (*)(void *))(tn_function_pointer)linger);
    for (int i = 0; i < 3; i++) {
        pthread_t thread;
        assert(pthread_create(&thread, NULL, linger, (void *)add) == 0);
        assert(pthread_join(thread, NULL) == 0 && last_sum == 1 + 4);
    }
    tn_jit_release(jit);
}

int main(void) {
    cx = tn_context_new(NULL);
    i32 = tn_int(cx, 32), none = tn_void(cx);
    share_one_mapping();
    catch_a_panic();
    end_handlers_with_their_code();
    find_roots();
    keep_thread_locals_for_destructors();
    puts("done");
    return 0;
}
