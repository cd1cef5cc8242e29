/* Managed pointers in a JIT, on each back end and level; and what is refused. */
#include "collector.h"
#include "program.h"
#include "tests/support/running.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

typedef size_t Function(void);

static Program start(Fixture *f, uint32_t flags) {
    Program p = program_in(f->cx, flags);
    tn_module_release(f->m);
    f->m = p.m;
    return p;
}

static void offer(Fixture *f, const char *name, tn_function_pointer function) {
    if (!f->jit) f->jit = tn_jit_new(f->cx, f->options);
    assert_no_error(f->cx);
    tn_type signature = tn_symbol_type(f->m, tn_find_func(f->m, name).symbol);
    tn_jit_define_function(f->jit, name, signature, function);
}

#define OFFER(f, function) offer(f, #function, (tn_function_pointer)(function))

static void offer_collector(Fixture *f) {
    OFFER(f, new_cell);
    OFFER(f, collect);
    OFFER(f, expect_equal);
}

static tn_builder *begin_function(Fixture *f, Program *p) {
    return p->b = begin(f, "f", TN_SIGNATURE(f->cx, f->usize));
}

/* ---- The cases, on two threads at once ---- */

typedef struct Run {
    tn_function_pointer cases;
    size_t failures, checks;
} Run;

static void *run_cases(void *data) {
    Run *run = data;
    run->cases();
    run->failures = failure_count();
    run->checks = check_count();
    release_heap();
    return NULL;
}

static void every_root_is_found(void **state) {
    Fixture *f = *state;
    Program p = start(f, TN_POINTER_MANAGED);
    build_cases(&p);
    offer_collector(f);
    OFFER(f, call_through_c);
    Run here = {.cases = compiled(f, "run_cases")}, there = here;
    pthread_t thread;
    assert_int_equal(pthread_create(&thread, NULL, run_cases, &there), 0);
    run_cases(&here);
    pthread_join(thread, NULL);
    assert_int_equal(here.failures + there.failures, 0);
    assert_int_equal(here.checks, p.check_count);
    assert_int_equal(there.checks, p.check_count);
}

/* ---- Random functions ---- */

static Cell *lasting_cell(size_t id) {
    static Cell cells[1 << 14];
    static size_t count;
    Cell *cell = &cells[count++ % (sizeof cells / sizeof *cells)];
    *cell = (Cell){id, NULL, {id, id + 1, id + 2, id + 3}};
    return cell;
}

static size_t collect_nothing(void) {
    return 0;
}

static size_t run_random(const tn_compile_options *options, uint64_t seed, uint32_t flags) {
    Fixture f = fixture(NULL);
    f.options = options;
    Program p = start(&f, flags);
    build_random(&p, "f", seed);
    offer(&f, "new_cell", (tn_function_pointer)(flags ? new_cell : lasting_cell));
    offer(&f, "collect", (tn_function_pointer)(flags ? collect : collect_nothing));
    size_t result = ((Function *)compiled(&f, "f"))();
    release(&f);
    return result;
}

/* $SEEDS asks for more. */
static void moving_changes_no_result(void **state) {
    const tn_compile_options *options = ((Fixture *)*state)->options;
    const char *asked = getenv("SEEDS");
    uint64_t count = asked                                   ? strtoull(asked, NULL, 10)
                     : options->backend == TN_BACKEND_DIRECT ? 100
                                                             : 4;
    for (uint64_t seed = 0; seed < count; seed++)
        if (run_random(options, seed, TN_POINTER_MANAGED) != run_random(NULL, seed, 0) ||
            failure_count())
            fail_msg("seed %d", (int)seed);
    release_heap();
}

/* ---- Leaving a call in other ways ---- */

static jmp_buf target;

static void collect_and_jump(void) {
    collect();
    longjmp(target, 1);
}

/* Nothing that can be seen leads from the last call to the use of the cell. */
static void a_second_return_finds_its_roots(void **state) {
    Fixture *f = *state;
    Program p = start(f, TN_POINTER_MANAGED);
    tn_builder *b = begin_function(f, &p);
    tn_func set = tn_declare(f->m, "_setjmp", TN_SIGNATURE(f->cx, f->i32, f->usize));
    tn_func jump = tn_declare(f->m, "collect_and_jump", TN_SIGNATURE(f->cx, f->none));
    tn_value cell = make_cell(&p, 7),
             status = tn_call(b, set, TN_VALUES(number(&p, (uintptr_t)target)));
    tn_block first = tn_block_new(b), second = tn_block_new(b);
    tn_branch(b, tn_compare(b, TN_EQ, status, tn_int_value(b, f->i32, 0)), first, second);
    tn_position(b, second);
    tn_return(b, id_of(&p, cell));
    tn_position(b, first);
    tn_value other = make_cell(&p, 8);
    tn_call(b, jump, NULL, 0);
    finish(f, b, id_of(&p, other));
    offer_collector(f);
    OFFER(f, collect_and_jump);
    assert_int_equal(((Function *)compiled(f, "f"))(), 7);
    release_heap();
}

static size_t roots_at_panic;

static void collect_on_panic(const char *cause, const char *file, uint32_t line, uint32_t column) {
    roots_at_panic = collect();
    on_panic(cause, file, line, column);
}

static void a_panic_handler_may_collect(void **state) {
    Fixture *f = *state;
    Program p = start(f, TN_POINTER_MANAGED);
    tn_set_panic_handler(f->m, tn_declare(f->m, "collect_on_panic", tn_panic_signature(f->cx)));
    tn_builder *b = begin_function(f, &p);
    tn_value dead = make_cell(&p, 1), live = make_cell(&p, 2);
    tn_check(b, tn_compare(b, TN_EQ, id_of(&p, dead), number(&p, 0)), "no");
    finish(f, b, id_of(&p, live));
    offer_collector(f);
    OFFER(f, collect_on_panic);
    Function *function = (Function *)compiled(f, "f");
    if (!setjmp(last_panic()->escape)) fail_msg("it returned %zu", function());
    assert_int_equal(roots_at_panic, 1);
    assert_int_equal(failure_count(), 0);
    release_heap();
}

/* ---- What looks like a record, and is none ---- */

/* A callee leaves its caller's frame address beside an address in its code. Here it also had a word
 * that pointed to itself. */
static void leave_decoy(void **words, void *frame) {
    void *decoy[] = {words, frame, __builtin_return_address(0), NULL, NULL};
    memcpy(words, decoy, sizeof decoy);
}

static void what_a_callee_left_is_no_record(void **state) {
    Fixture *f = *state;
    Program p = start(f, TN_POINTER_MANAGED);
    tn_builder *b = begin_function(f, &p);
    tn_value cell = make_cell(&p, 7), room = tn_stack_allocate(b, f->usize, number(&p, 8));
    tn_func leave =
        tn_declare(f->m, "leave_decoy", TN_SIGNATURE(f->cx, f->none, f->usize, f->usize));
    tn_call(
        b, leave,
        TN_VALUES(tn_bit_cast(b, f->usize, room), tn_bit_cast(b, f->usize, tn_frame_address(b))));
    tn_value count = run_collector(&p);
    finish(f, b, tn_add(b, count, id_of(&p, cell)));
    offer_collector(f);
    OFFER(f, leave_decoy);
    assert_int_equal(((Function *)compiled(f, "f"))(), 1 + 7);
    release_heap();
}

static bool must_jump;

static void maybe_jump(void) {
    if (must_jump) longjmp(target, 1);
}

/* It holds a cell, never writes its buffer or its room, and gives the number of roots. In a frame
 * that it must align, an optimising LLVM puts the record below the buffer. */
static tn_code *add_version(Fixture *f, Program *p, uint64_t buffer_words) {
    tn_builder *b = begin_function(f, p);
    tn_place buffer = tn_local_aligned(b, tn_array(f->cx, f->usize, buffer_words), NULL, 64);
    tn_value size = tn_load(b, tn_volatile(b, local_with(p, number(p, 300))));
    tn_load(b, tn_volatile(b, tn_deref(b, tn_stack_allocate(b, f->usize, size))));
    tn_value cell = make_cell(p, 0);
    tn_load(b, tn_volatile(b, tn_element(b, buffer, id_of(p, cell))));
    tn_value count = run_collector(p);
    tn_call(b, tn_declare(f->m, "maybe_jump", TN_SIGNATURE(f->cx, f->none)), NULL, 0);
    finish(f, b, tn_add(b, count, id_of(p, cell)));
    if (!f->jit) offer_collector(f), OFFER(f, maybe_jump);
    return tn_jit_add(f->jit, f->m);
}

/* Far below the stack that compiling uses, so that what one call leaves is there for the next. */
static __attribute__((noinline)) size_t run_far_below(Function *function) {
    volatile char gap[1 << 21];
    gap[0] = 0;
    if (setjmp(target)) return 0;
    return function() + (size_t)gap[0];
}

/* A JIT never uses the room of its first module again. */
static void what_unloaded_code_left_is_no_record(void **state) {
    skip_if_emulated("only a twinned region is used again");
    Fixture *f = *state;
    Program p = start(f, TN_POINTER_MANAGED);
    tn_type signature = TN_SIGNATURE(f->cx, f->usize);
    Function *functions[3];
    for (size_t i = 0; i < 3; i++) {
        must_jump = i == 1;
        tn_code *code = add_version(f, &p, must_jump ? 300 : 140);
        functions[i] = (Function *)tn_jit_function(f->jit, "f", signature);
        assert_no_error(f->cx);
        assert_int_equal(run_far_below(functions[i]), must_jump ? 0 : 1);
        tn_code_release(code);
        tn_module_release(f->m);
        start_module(&p);
        f->m = p.m;
    }
    assert_ptr_equal(functions[1], functions[2]);
    assert_int_equal(failure_count(), 0);
    release_heap();
}

/* ---- What costs nothing, and what is refused ---- */

static void keep_text(void *kept, const char *bytes, size_t size) {
    *(char **)kept = strndup(bytes, size);
}

static char *text_of_accessor(uint32_t flags) {
    Fixture f = fixture(NULL);
    Program p = start(&f, flags);
    tn_builder *b = p.b = begin(&f, "f", TN_SIGNATURE(f.cx, f.usize, p.pointer));
    tn_value id = id_of(&p, tn_load(b, local_with(&p, tn_param(b, 0))));
    finish(&f, b, tn_add(b, id_of(&p, make_cell(&p, 1)), id));
    char *text = NULL;
    tn_emit_to_memory(f.m, TN_FORMAT_IR, NULL, keep_text, &text);
    release(&f);
    return text;
}

static void no_root_at_a_call_costs_nothing(void **state) {
    (void)state;
    char *managed = text_of_accessor(TN_POINTER_MANAGED), *plain = text_of_accessor(0);
    assert_non_null(strstr(managed, "*managed Cell"));
    assert_string_equal(strstr(managed, "block0"), strstr(plain, "block0"));
    free(managed);
    free(plain);
}

static void assert_refused(tn_context *cx, tn_error_code code, const char *words) {
    const tn_error *error = tn_context_error(cx);
    assert_non_null(error);
    if (!strstr(error->message, words)) fail_msg("%s", error->message);
    assert_int_equal(error->code, code);
    tn_clear_error(cx);
}

static void what_cannot_be_followed_is_refused(void **state) {
    Fixture *f = *state;
    Program p = start(f, TN_POINTER_MANAGED);
    tn_vector(f->cx, p.maybe, 2);
    assert_refused(f->cx, TN_ERROR_TYPE, "lanes cannot be managed pointers");
    tn_size_of(f->cx, tn_struct(f->cx, "Bits", TN_LAYOUT_PACKED, TN_FIELDS({"cell", p.pointer})));
    assert_refused(f->cx, TN_ERROR_TYPE, "cannot be of type *managed Cell");

    tn_type either =
        tn_union(f->cx, "Either", TN_LAYOUT_C, TN_FIELDS({"n", p.usize}, {"cell", p.pointer}));
    tn_builder *b = begin_function(f, &p);
    tn_value held = tn_make_variant(b, either, 1, make_cell(&p, 1));
    run_collector(&p);
    tn_return(b, tn_member(b, held, "n"));
    assert_false(tn_end(b));
    assert_refused(f->cx, TN_ERROR_TYPE,
                   "'f' keeps managed pointers across a call in Either, which has no tag");

    b = p.b = begin(f, "g", TN_SIGNATURE(f->cx, f->none));
    tn_stack_allocate(b, p.maybe, number(&p, 2));
    assert_refused(f->cx, TN_ERROR_TYPE, "managed pointers of ?*managed Cell on the stack");

    b = begin(f, "h", tn_signature(f->cx, f->none, &f->i32, 1, TN_SIGNATURE_VARIADIC));
    tn_va_arg(b, tn_local(b, tn_c(f->cx, TN_C_VA_LIST), NULL), p.pointer);
    assert_refused(f->cx, TN_ERROR_TYPE, "among variadic arguments");

    tn_type any = tn_type_parameter(f->cx, "T");
    tn_func generic = tn_declare(
        f->m, "generic", tn_generic_signature(f->cx, &any, 1, TN_SIGNATURE(f->cx, f->none, any)));
    b = p.b = begin(f, "j", TN_SIGNATURE(f->cx, f->none));
    tn_call(b, generic, TN_VALUES(make_cell(&p, 1)));
    assert_refused(f->cx, TN_ERROR_TYPE, "in generic code");
}

static void some_targets_have_none(void **state) {
    (void)state;
    static const char *const reasons[][2] = {{"wasm32-wasi", "cannot walk its stack"},
                                             {"arm-linux-gnueabihf", "merges the unwind tables"}};
    for (size_t i = 0; i < sizeof reasons / sizeof *reasons; i++) {
        Fixture f = fixture(reasons[i][0]);
        tn_slice(f.cx, f.u8, TN_POINTER_MANAGED);
        assert_refused(f.cx, TN_ERROR_TARGET, reasons[i][1]);
        release(&f);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST_EVERYWHERE(every_root_is_found),
#if TENON_LLVM
        TEST_WITH(every_root_is_found, " (LLVM -O1 -g)", .optimization = TN_O1,
                  .backend = TN_BACKEND_LLVM, .debug_info = true),
        TEST_WITH(every_root_is_found, " (LLVM -O3)", .optimization = TN_O3),
#endif
        TEST_WITH(every_root_is_found, " (direct -g)", .debug_info = true),
        TEST_EVERYWHERE(moving_changes_no_result),
        TEST_EVERYWHERE(a_second_return_finds_its_roots),
        TEST_EVERYWHERE(a_panic_handler_may_collect),
        TEST_EVERYWHERE(what_a_callee_left_is_no_record),
        TEST_EVERYWHERE(what_unloaded_code_left_is_no_record),
        TEST(no_root_at_a_call_costs_nothing),
        TEST(what_cannot_be_followed_is_refused),
        TEST(some_targets_have_none),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
