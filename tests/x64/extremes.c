/* Frames, functions and distances that are larger than the random programs make. */
#include "support.h"

#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <ucontext.h>

/* ---- Stack probes ---- */

enum { PAGE = 4096, SMALL_STACK = 16 * PAGE, LARGE = 64 * PAGE, BELOW_GUARD = 4 * LARGE };

static Unary overflowing;

static void call_overflowing(void) {
    overflowing(LARGE);
}

/* The stack has a guard page and writable memory below that, so only a probe can fault. */
static int run_on_small_stack(void *data) {
    (void)data;
    char *pages = mmap(NULL, BELOW_GUARD + PAGE + SMALL_STACK, PROT_READ | PROT_WRITE,
                       MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    ucontext_t caller, callee;
    if (pages == MAP_FAILED || mprotect(pages + BELOW_GUARD, PAGE, PROT_NONE) ||
        getcontext(&callee))
        return 1;
    callee.uc_stack = (stack_t){.ss_sp = pages + BELOW_GUARD + PAGE, .ss_size = SMALL_STACK};
    callee.uc_link = &caller;
    makecontext(&callee, call_overflowing, 0);
    return swapcontext(&caller, &callee);
}

/* The function writes x to `lowest` alone. */
static void assert_guard_is_hit(Bench *bench, tn_place lowest) {
    tn_store(bench->b, lowest, tn_param(bench->b, 0));
    Loaded loaded = load_unary(bench, tn_load(bench->b, lowest));
    overflowing = loaded.function;
    assert_int_equal(overflowing(LARGE), LARGE);
    assert_int_equal(status_of_child(run_on_small_stack, NULL), 128 + SIGSEGV);
    tn_code_release(loaded.code);
}

static void a_large_frame_cannot_jump_the_guard_page(void **state) {
    Bench *bench = *state;
    begin_unary(bench);
    tn_place words = tn_local(bench->b, tn_array(bench->cx, bench->u64, LARGE / 8), NULL);
    assert_guard_is_hit(bench, tn_element(bench->b, words, number(bench, 0)));
}

static void nor_can_a_run_time_allocation(void **state) {
    Bench *bench = *state;
    tn_value bytes = begin_unary(bench), count = tn_div(bench->b, bytes, number(bench, 8));
    assert_guard_is_hit(bench, tn_deref(bench->b, tn_stack_allocate(bench->b, bench->u64, count)));
}

/* The builder counts the locals, and only the back end adds its own values to them. */
static void a_frame_of_a_gibibyte_is_refused(void **state) {
    Bench *bench = *state;
    tn_value x = begin_unary(bench);
    tn_place words = tn_local(bench->b, tn_array(bench->cx, bench->u64, (1 << 27) - 64), NULL);
    tn_value word = tn_load(bench->b, tn_element(bench->b, words, x));
    tn_value lanes = tn_splat(bench->b, tn_vector(bench->cx, bench->u64, 128), word);
    tn_return(bench->b, tn_reduce(bench->b, TN_XOR, lanes));
    assert_true(tn_end(bench->b));
    assert_null(tn_jit_add(bench->jit, bench->m));
    assert_int_equal(tn_context_error(bench->cx)->code, TN_ERROR_LIMIT);
    assert_non_null(strstr(tn_context_error(bench->cx)->text, "needs a stack frame of 1 GiB"));
    tn_module_release(bench->m);
}

/* ---- The frame itself ---- */

static uint64_t own_return_address(uint64_t unused) {
    (void)unused;
    return (uintptr_t)__builtin_return_address(0);
}

/* One call instruction serves every function that is given to it. */
static __attribute__((noinline)) void call_from_one_place(Unary function, uint64_t *result) {
    Unary volatile opaque = function;
    *result = opaque(0);
}

static void the_return_address_is_found_both_ways(void **state) {
    Bench *bench = *state;
    begin_unary(bench);
    Loaded asked = load_unary(bench, tn_return_address(bench->b));
    begin_unary(bench);
    tn_value frame = tn_bit_cast(bench->b, tn_pointer(bench->cx, bench->u64, TN_POINTER_MANY),
                                 tn_frame_address(bench->b));
    Loaded read = load_unary(bench, tn_load(bench->b, tn_index(bench->b, frame, number(bench, 1))));

    void (*volatile call)(Unary, uint64_t *) = call_from_one_place;
    uint64_t addresses[3];
    call(own_return_address, &addresses[0]);
    call(asked.function, &addresses[1]);
    call(read.function, &addresses[2]);
    assert_int_equal(addresses[1], addresses[0]);
    assert_int_equal(addresses[2], addresses[0]);
    tn_code_release(asked.code);
    tn_code_release(read.code);
}

static jmp_buf landing;

static uint64_t leap(uint64_t x) {
    if (x == 0) longjmp(landing, 1);
    return x;
}

/* kept = 3 * x; if (_setjmp(landing)) return kept; other = 5 * x; leap(0); return other; */
static void a_value_survives_a_second_return_from_setjmp(void **state) {
    Bench *bench = *state;
    tn_jit_define_function(bench->jit, "leap", bench->unary, (tn_function_pointer)leap);
    tn_value x = begin_unary(bench), kept = wrapping(bench, TN_MUL, x, number(bench, 3));
    tn_builder *b = bench->b;
    tn_type i32 = tn_int(bench->cx, 32);
    tn_func set =
        tn_declare(bench->m, "_setjmp", TN_SIGNATURE(bench->cx, i32, bench->u64, bench->u64));
    /* Only Windows reads the second: the frame to unwind to, or none. */
    tn_value status =
        tn_call(b, set, TN_VALUES(number(bench, (uintptr_t)landing), number(bench, 0)));
    tn_block second = tn_block_new(b), first = tn_block_new(b);
    tn_branch(b, tn_compare(b, TN_NE, status, tn_int_value(b, i32, 0)), second, first);
    tn_position(b, second);
    tn_return(b, kept);
    tn_position(b, first);
    tn_value other = wrapping(bench, TN_MUL, x, number(bench, 5));
    tn_call(b, tn_declare(bench->m, "leap", bench->unary), TN_VALUES(number(bench, 0)));
    Loaded loaded = load_unary(bench, other);
    assert_int_equal(loaded.function(7), 21);
    tn_code_release(loaded.code);
}

/* ---- Large arguments ---- */

enum { WORDS = 1001 };

typedef struct Aligned {
    _Alignas(64) uint64_t words[WORDS];
} Aligned;

static uint64_t inspect(uint64_t before, Aligned aligned, uint64_t after) {
    const Aligned *volatile address = &aligned;
    uint64_t sum = (uintptr_t)address % 64;
    for (int index = 0; index < WORDS; index++) sum += aligned.words[index];
    return sum + before * after;
}

static void a_large_aligned_argument_is_copied_whole(void **state) {
    Bench *bench = *state;
    tn_context *cx = bench->cx;
    tn_type record =
        tn_record(cx, TN_KIND_STRUCT, "Aligned",
                  TN_OPTIONS(tn_record_options, .layout = TN_LAYOUT_C, .alignment = 64));
    tn_add_field(cx, record, "words", tn_array(cx, bench->u64, WORDS), NULL);
    tn_finish_record(cx, record);
    tn_type signature = TN_SIGNATURE(cx, bench->u64, bench->u64, record, bench->u64);
    tn_jit_define_function(bench->jit, "inspect", signature, (tn_function_pointer)inspect);

    tn_value x = begin_unary(bench);
    tn_builder *b = bench->b;
    tn_place local = tn_local(b, record, NULL);
    tn_memory_fill(b, tn_element(b, tn_field(b, local, "words"), number(bench, 0)), x,
                   number(bench, WORDS));
    Loaded loaded = load_unary(bench, tn_call(b, tn_declare(bench->m, "inspect", signature),
                                              TN_VALUES(x, tn_load(b, local), number(bench, 3))));
    assert_int_equal(loaded.function(7), 7 * WORDS + 21);
    tn_code_release(loaded.code);
}

/* Each call turns its ten arguments by one place, so those on the stack replace each other. */
static void a_million_tail_calls_take_no_stack(void **state) {
    enum { COUNT = 10 };
    Bench *bench = *state;
    tn_value x = begin_unary(bench), first[COUNT] = {x}, next[COUNT];
    tn_type types[COUNT];
    for (int index = 0; index < COUNT; index++) types[index] = bench->u64;
    tn_func turn = tn_declare(bench->m, NULL, tn_signature(bench->cx, bench->u64, types, COUNT, 0));
    tn_builder *b = tn_begin(bench->m, turn);
    tn_block done = tn_block_new(b), again = tn_block_new(b);
    tn_value left = tn_param(b, 0);
    tn_branch(b, tn_compare(b, TN_EQ, left, tn_uint_value(b, bench->u64, 0)), done, again);
    tn_position(b, done);
    tn_return(b, tn_param(b, COUNT - 1));
    tn_position(b, again);
    next[0] = tn_sub(b, left, tn_uint_value(b, bench->u64, 1));
    for (uint32_t index = 1; index < COUNT; index++) {
        next[index] = tn_param(b, index % (COUNT - 1) + 1);
        first[index] = number(bench, index);
    }
    tn_tail_call(b, turn, next, COUNT);
    tn_end(b);
    Loaded loaded = load_unary(bench, tn_call(bench->b, turn, first, COUNT));
    assert_int_equal(loaded.function(1000004), 1000004 % (COUNT - 1));
    tn_code_release(loaded.code);
}

/* ---- Large functions ---- */

/* Every value stays alive to the end, across many blocks. */
static void thousands_of_values_can_be_alive_at_once(void **state) {
    enum { COUNT = 20000 };
    static tn_value values[COUNT];
    Bench *bench = *state;
    tn_value x = begin_unary(bench), sum = x;
    uint64_t expected = 3;
    for (uint64_t index = 0; index < COUNT; index++) {
        values[index] = wrapping(bench, TN_MUL, x, number(bench, index));
        if (index % 100) continue;
        tn_block detour = tn_block_new(bench->b), joined = tn_block_new(bench->b);
        tn_branch(bench->b, tn_compare(bench->b, TN_LT, x, values[index]), detour, joined);
        tn_position(bench->b, detour);
        tn_jump(bench->b, joined);
        tn_position(bench->b, joined);
    }
    for (uint64_t index = 0; index < COUNT; index++) {
        sum = wrapping(bench, TN_ADD, wrapping(bench, TN_MUL, sum, x), values[index]);
        expected = expected * 3 + 3 * index;
    }
    Loaded loaded = load_unary(bench, sum);
    assert_int_equal(loaded.function(3), expected);
    tn_code_release(loaded.code);
}

/* Runs of neighbours, which become tables, with wide gaps between the runs. */
static uint64_t case_value(uint64_t index) {
    return (index / 500 << 40) + index % 500 * 2;
}

static void a_switch_of_thousands_of_cases_finds_each(void **state) {
    enum { COUNT = 5000 };
    static tn_case cases[COUNT];
    Bench *bench = *state;
    tn_value x = begin_unary(bench);
    tn_block otherwise = tn_block_new(bench->b);
    for (uint64_t index = 0; index < COUNT; index++)
        cases[index] =
            (tn_case){.first = number(bench, case_value(index)), .target = tn_block_new(bench->b)};
    tn_switch(bench->b, x, cases, COUNT, otherwise);
    for (uint64_t index = 0; index < COUNT; index++) {
        tn_position(bench->b, cases[index].target);
        tn_return(bench->b, number(bench, index));
    }
    tn_position(bench->b, otherwise);
    Loaded loaded = load_unary(bench, number(bench, COUNT));
    for (uint64_t index = 0; index < COUNT; index++) {
        assert_int_equal(loaded.function(case_value(index)), index);
        assert_int_equal(loaded.function(case_value(index) + 1), COUNT);
        assert_int_equal(loaded.function(case_value(index) - 1), COUNT);
    }
    tn_code_release(loaded.code);
}

static void the_longest_vectors_work(void **state) {
    enum { LANES = 2048 };
    Bench *bench = *state;
    tn_value x = begin_unary(bench);
    tn_value lanes = tn_splat(bench->b, tn_vector(bench->cx, bench->u64, LANES), x);
    lanes = tn_replace_lane(bench->b, lanes, number(bench, LANES - 1), number(bench, 10));
    lanes = tn_add(bench->b, wrapping(bench, TN_MUL, lanes, lanes),
                   wrapping(bench, TN_ADD, lanes, lanes));
    Loaded loaded = load_unary(bench, tn_reduce(bench->b, TN_ADD, lanes));
    assert_int_equal(loaded.function(3), (LANES - 1) * 15 + 120);
    tn_code_release(loaded.code);
}

/* ---- Large distances ---- */

/* The address of `((uint8_t (*)[row_size])4096)[x][column]`. */
static void assert_element_address(Bench *bench, uint64_t row_size, uint64_t column) {
    tn_value x = begin_unary(bench);
    tn_builder *b = bench->b;
    tn_type row = tn_array(bench->cx, tn_uint(bench->cx, 8), row_size);
    tn_value rows =
        tn_bit_cast(b, tn_pointer(bench->cx, row, TN_POINTER_MANY), number(bench, 4096));
    tn_place element = tn_element(b, tn_index(b, rows, x), number(bench, column));
    Loaded loaded = load_unary(bench, tn_bit_cast(b, bench->u64, tn_address(b, element)));
    assert_int_equal(loaded.function(5), 4096 + 5 * row_size + column);
    tn_code_release(loaded.code);
}

static void strides_and_offsets_may_pass_32_bits(void **state) {
    for (uint64_t size = 1 << 28; size <= (uint64_t)1 << 34; size *= 2) {
        assert_element_address(*state, size + 1, size);
        assert_element_address(*state, size, size - 1);
    }
}

/* Copying it takes a loop, whose counter is a second index. */
static void a_long_vector_is_read_at_an_indexed_address(void **state) {
    enum { LANES = 64, START = 8 };
    static uint64_t words[START + LANES];
    for (uint64_t index = 0; index < START + LANES; index++) words[index] = index;
    Bench *bench = *state;
    tn_value x = begin_unary(bench);
    tn_builder *b = bench->b;
    tn_type vector = tn_vector(bench->cx, bench->u64, LANES);
    tn_type loose =
        tn_pointer_with(bench->cx, vector, TN_OPTIONS(tn_pointer_options, .alignment = 8));
    tn_value first = tn_bit_cast(b, tn_pointer(bench->cx, bench->u64, TN_POINTER_MANY),
                                 number(bench, (uintptr_t)words));
    tn_value lanes = tn_load(b, tn_deref(b, tn_bit_cast(b, loose, tn_advance(b, first, x))));
    Loaded loaded = load_unary(bench, tn_reduce(b, TN_ADD, lanes));
    assert_int_equal(loaded.function(START), LANES * START + LANES * (LANES - 1) / 2);
    tn_code_release(loaded.code);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        BENCH_TEST(a_large_frame_cannot_jump_the_guard_page),
        BENCH_TEST(nor_can_a_run_time_allocation),
        BENCH_TEST(a_frame_of_a_gibibyte_is_refused),
        BENCH_TEST(the_return_address_is_found_both_ways),
        BENCH_TEST(a_value_survives_a_second_return_from_setjmp),
        BENCH_TEST(a_large_aligned_argument_is_copied_whole),
        BENCH_TEST(a_million_tail_calls_take_no_stack),
        BENCH_TEST(thousands_of_values_can_be_alive_at_once),
        BENCH_TEST(a_switch_of_thousands_of_cases_finds_each),
        BENCH_TEST(the_longest_vectors_work),
        BENCH_TEST(strides_and_offsets_may_pass_32_bits),
        BENCH_TEST(a_long_vector_is_read_at_an_indexed_address),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
