/* On a small stack a deep type gives an answer or an error. On a large one it gives the answer. */
#include "base/heap.h"
#include "tests/support/fixture.h"

#include <pthread.h>
#include <stdlib.h>
#include <ucontext.h>

enum { SMALL_STACK = 128 << 10, LARGE_STACK = 8 << 20 };

typedef enum Nest {
    STRUCTS,
    TUPLES,
    ARRAYS,
    OPTIONALS,
    POINTERS,
    FUNCTIONS,
    LAZY,
    NEST_COUNT
} Nest;

typedef struct Trial {
    Fixture f;
    Nest nest;
    uint32_t depth;
    bool is_laid_out; /* level by level, so that only later walks go deep */
    void (*use)(struct Trial *trial);
} Trial;

static bool give_field(tn_context *cx, void *inner, tn_type record) {
    tn_type type = {record.owner, (uint32_t)(uintptr_t)inner};
    return tn_size_of(cx, type) && tn_add_field(cx, record, "a", type, NULL);
}

static tn_type wrap(tn_context *cx, Nest nest, tn_type type) {
    switch (nest) {
    case STRUCTS: return tn_struct(cx, "S", TN_LAYOUT_C, TN_FIELDS({"a", type}));
    case TUPLES: return tn_tuple(cx, TN_LAYOUT_AUTO, &type, 1);
    case ARRAYS: return tn_array(cx, type, 1);
    case OPTIONALS: return tn_optional(cx, type);
    case POINTERS: return tn_pointer(cx, type, 0);
    case FUNCTIONS: return tn_pointer(cx, TN_SIGNATURE(cx, tn_void(cx), type), 0);
    default:
        return tn_record(cx, TN_KIND_STRUCT, "L",
                         TN_OPTIONS(tn_record_options, .lazy_fields = give_field,
                                    .data = (void *)(uintptr_t)type.index));
    }
}

static tn_type deep(Trial *trial, tn_type type) {
    for (uint32_t i = 0; i < trial->depth; i++) {
        type = wrap(trial->f.cx, trial->nest, type);
        if (trial->is_laid_out) tn_size_of(trial->f.cx, type);
    }
    return type;
}

static void measure(Trial *trial) {
    tn_size_of(trial->f.cx, deep(trial, trial->f.f32));
}

static void name(Trial *trial) {
    tn_type_name(trial->f.cx, deep(trial, trial->f.f32));
}

static bool one(tn_context *cx, void *data, uint64_t *length) {
    (void)cx, (void)data;
    *length = 1;
    return true;
}

static void compare(Trial *trial) {
    Fixture *f = &trial->f;
    tn_type lazy = tn_array_lazy(f->cx, f->u8, one, NULL, (tn_location){0});
    tn_same_type(f->cx, deep(trial, lazy), deep(trial, tn_array(f->cx, f->u8, 1)));
}

static void classify(Trial *trial) {
    tn_type type = deep(trial, trial->f.f32);
    tn_routes_of(trial->f.cx, TN_SIGNATURE(trial->f.cx, type, type), NULL, 0);
}

static void ignore(void *data, const char *bytes, size_t size) {
    (void)data, (void)bytes, (void)size;
}

static void emit_for_a_debugger(Trial *trial) {
    Fixture *f = &trial->f;
    tn_type type = deep(trial, f->f32);
    tn_global global = tn_declare_global(f->m, "deep", type, 0);
    tn_set_source(f->m, global.symbol, "deep", (tn_location){tn_source_file(f->cx, "a"), 1, 1});
    tn_define_global(f->m, global, tn_const_undefined(f->m, type));
    for (int llvm = 0; llvm <= TENON_LLVM; llvm++)
        tn_emit_to_memory(f->m, TN_FORMAT_OBJECT,
                          TN_OPTIONS(tn_compile_options, .debug_info = true,
                                     .backend = llvm ? TN_BACKEND_LLVM : TN_BACKEND_DIRECT),
                          ignore, NULL);
}

static void describe(Trial *trial) {
    tn_descriptor_global(trial->f.m, deep(trial, trial->f.f32));
}

static void write_header(Trial *trial) {
    Fixture *f = &trial->f;
    tn_type type = deep(trial, f->f32);
    tn_define_global(f->m, tn_declare_global(f->m, "deep", type, 0), tn_const_zero(f->m, type));
    tn_c_header(f->m);
}

static void ask_witnesses(Trial *trial) {
    tn_witness_flags(trial->f.cx, deep(trial, trial->f.f32));
}

static void call_generic(Trial *trial) {
    Fixture *f = &trial->f;
    tn_type parameter = tn_type_parameter(f->cx, "T");
    tn_type plain =
        tn_signature(f->cx, f->none, TN_TYPES(deep(trial, parameter)), TN_SIGNATURE_TENON);
    tn_func callee = tn_declare(f->m, "callee", tn_generic_signature(f->cx, &parameter, 1, plain));
    tn_builder *b = begin(f, "caller", TN_SIGNATURE(f->cx, f->none));
    tn_call(b, callee, TN_VALUES(tn_undefined_value(b, deep(trial, f->f32))));
}

static void *run(void *state) {
    Trial *trial = state;
    trial->use(trial);
    return NULL;
}

static tn_error_code outcome_on(size_t stack_size, Trial trial, const char *target) {
    trial.f = fixture(target);
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, stack_size);
    pthread_t thread;
    assert_int_equal(pthread_create(&thread, &attributes, run, &trial), 0);
    pthread_join(thread, NULL);
    pthread_attr_destroy(&attributes);
    const tn_error *error = tn_context_error(trial.f.cx);
    tn_error_code code = error ? error->code : TN_OK;
    release(&trial.f);
    return code;
}

/* Whatever a large stack says, a small one says too, or else that it is too small. */
static void try_each_nest(void (*use)(Trial *), const char *target) {
    static const uint32_t depths[] = {10, 190, 990};
    for (Nest nest = 0; nest < NEST_COUNT; nest++)
        for (size_t i = 0; i < 2 * COUNT_OF(depths); i++) {
            Trial trial = {.nest = nest, .depth = depths[i / 2], .is_laid_out = i % 2, .use = use};
            tn_error_code small = outcome_on(SMALL_STACK, trial, target);
            if (small != TN_ERROR_LIMIT || trial.depth == 10)
                assert_int_equal(small, outcome_on(LARGE_STACK, trial, target));
        }
}

static void every_walk_stops_in_time(void **state) {
    (void)state;
    void (*const uses[])(Trial *) = {measure,  name,         compare,       emit_for_a_debugger,
                                     describe, write_header, ask_witnesses, call_generic};
    for (size_t i = 0; i < COUNT_OF(uses); i++) try_each_nest(uses[i], "x86_64-linux-gnu");
    for (uint32_t i = 0; tn_target_at(i); i++) try_each_nest(classify, tn_target_at(i)->triple);
}

static void a_large_stack_reaches_the_stated_limits(void **state) {
    (void)state;
    Trial layout = {.nest = STRUCTS, .depth = 4000, .use = measure};
    assert_int_equal(outcome_on(LARGE_STACK, layout, NULL), TN_OK);
    assert_int_equal(outcome_on(SMALL_STACK, layout, NULL), TN_ERROR_LIMIT);
    Trial call = {.nest = STRUCTS, .depth = 990, .use = classify};
    assert_int_equal(outcome_on(LARGE_STACK, call, NULL), TN_OK);
}

static Trial on_coroutine = {.nest = STRUCTS, .depth = 4000, .use = measure};

static void run_coroutine(void) {
    run(&on_coroutine);
}

static void a_coroutine_is_not_overrun(void **state) {
    (void)state;
    on_coroutine.f = fixture(NULL);
    ucontext_t caller, coroutine;
    getcontext(&coroutine);
    coroutine.uc_stack = (stack_t){.ss_sp = malloc(SMALL_STACK), .ss_size = SMALL_STACK};
    coroutine.uc_link = &caller;
    makecontext(&coroutine, run_coroutine, 0);
    swapcontext(&caller, &coroutine);
    free(coroutine.uc_stack.ss_sp);
    assert_error(on_coroutine.f.cx, TN_ERROR_LIMIT,
                 "tn_size_of: types nest too deeply for this thread's stack");
    release(&on_coroutine.f);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_walk_stops_in_time),
        cmocka_unit_test(a_large_stack_reaches_the_stated_limits),
        cmocka_unit_test(a_coroutine_is_not_overrun),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
