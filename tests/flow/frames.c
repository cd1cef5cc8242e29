/* Calls that return twice, and the chain of frame pointers. */
#include "tests/support/running.h"

static jmp_buf point;

static void go_back(uint64_t unused) {
    (void)unused;
    longjmp(point, 1);
}

/* More values than there are registers wait for the second return, while as many others are made
 * and spilled on the way to it. */
static void values_wait_for_the_second_return(void **state) {
    enum { COUNT = 24 };
    Fixture *f = *state;
    tn_type saving = TN_SIGNATURE(f->cx, f->i32, f->usize),
            taking = TN_SIGNATURE(f->cx, f->none, f->u64);
    f->jit = tn_jit_new(f->cx, f->options);
    tn_jit_define_function(f->jit, "checkpoint", saving, (tn_function_pointer)_setjmp);
    tn_jit_define_function(f->jit, "go_back", taking, (tn_function_pointer)go_back);
    tn_func checkpoint = tn_declare(f->m, "checkpoint", saving);
    tn_add_attributes(f->m, checkpoint, TN_FUNC_RETURNS_TWICE);

    tn_builder *b = begin(f, "sum", TN_SIGNATURE(f->cx, f->u64, f->u64));
    tn_place cell = tn_volatile(b, tn_local(b, f->u64, NULL));
    tn_value values[COUNT], sum = tn_uint_value(b, f->u64, 0);
    tn_store(b, cell, tn_param(b, 0));
    for (int i = 0; i < COUNT; i++) values[i] = tn_load(b, cell);
    tn_value again =
        tn_call(b, checkpoint, TN_VALUES(tn_uint_value(b, f->usize, (uintptr_t)point)));
    tn_block first = tn_block_new(b), second = tn_block_new(b);
    tn_branch(b, tn_compare(b, TN_NE, again, tn_int_value(b, f->i32, 0)), second, first);
    tn_position(b, second);
    tn_value total = tn_load(b, cell);
    for (int i = 0; i < COUNT; i++) total = tn_add(b, total, values[i]);
    tn_return(b, total);

    tn_position(b, first);
    tn_store(b, cell, tn_uint_value(b, f->u64, 1000));
    for (int i = 0; i < COUNT; i++) values[i] = tn_load(b, cell);
    for (int i = 0; i < COUNT; i++) tn_store(b, cell, values[i]);
    tn_call(b, tn_declare(f->m, "go_back", taking), &sum, 1);
    finish(f, b, sum);
    assert_int_equal(((uint64_t (*)(uint64_t))compiled(f, "sum"))(3), 1000 + 3 * COUNT);
}

/* The frame that its own frame links to. */
static __attribute__((noinline)) uintptr_t callers_frame(void) {
    return *(uintptr_t *)__builtin_frame_address(0);
}

/* outer calls inner, which asks the host for its frame; that links to outer's. */
static void frames_form_a_chain(void **state) {
    Fixture *f = *state;
    tn_type link = tn_pointer(f->cx, f->usize, 0), asking = TN_SIGNATURE(f->cx, link);
    f->jit = tn_jit_new(f->cx, f->options);
    tn_jit_define_function(f->jit, "callers_frame", asking, (tn_function_pointer)callers_frame);
    tn_func inner = tn_declare(f->m, "inner", TN_SIGNATURE(f->cx, f->usize));
    tn_add_attributes(f->m, inner, TN_FUNC_NOINLINE);
    tn_builder *b = tn_begin(f->m, inner);
    finish(f, b,
           tn_load(b, tn_deref(b, tn_call(b, tn_declare(f->m, "callers_frame", asking), NULL, 0))));
    b = begin(f, "outer", TN_SIGNATURE(f->cx, f->boolean));
    finish(f, b, tn_compare(b, TN_EQ, tn_call(b, inner, NULL, 0), tn_frame_address(b)));
    assert_true(((bool (*)(void))compiled(f, "outer"))());
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST_EVERYWHERE(values_wait_for_the_second_return),
        TEST_UNOPTIMIZED(frames_form_a_chain),
        TEST_WITH(frames_form_a_chain, " (direct -O1)", .optimization = TN_O1,
                  .keep_frame_pointers = true),
#if TENON_LLVM
        TEST_WITH(frames_form_a_chain, " (LLVM -O2)", .optimization = TN_O2,
                  .keep_frame_pointers = true),
#endif
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
