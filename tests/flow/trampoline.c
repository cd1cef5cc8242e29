/* What could mislead a function about whether a dispatcher called it. */
#include "tests/support/running.h"

/* A wide value is too large for the runtime's parking space. */
enum { NARROW = 3, WIDE = 100, ALIGNMENT = 256, ROUNDS = 300 };

static tn_value number(Fixture *f, tn_builder *b, int64_t value) {
    return tn_int_value(b, f->i64, value);
}

static tn_type box_type(Fixture *f, uint32_t length) {
    tn_type box = tn_record(f->cx, TN_KIND_STRUCT, "Box",
                            TN_OPTIONS(tn_record_options, .layout = TN_LAYOUT_C,
                                       .alignment = length == WIDE ? ALIGNMENT : 8));
    tn_add_field(f->cx, box, "room", tn_array(f->cx, f->i64, length), NULL);
    tn_add_field(f->cx, box, "number", f->i64, NULL);
    tn_finish_record(f->cx, box);
    return box;
}

static tn_value boxed(tn_builder *b, tn_type box, tn_value value) {
    tn_place local = tn_local(b, box, NULL);
    tn_store(b, tn_field(b, local, "number"), value);
    return tn_load(b, local);
}

static tn_value unboxed(tn_builder *b, uint32_t param) {
    return tn_member(b, tn_param(b, param), "number");
}

static tn_func declare(Fixture *f, const tn_type *params, size_t count, uint32_t attributes) {
    tn_func function =
        tn_declare(f->m, NULL, tn_signature(f->cx, f->i64, params, count, TN_SIGNATURE_TENON));
    tn_add_attributes(f->m, function, attributes);
    return function;
}

static void end_with_tail_call(tn_builder *b, tn_func callee, const tn_value *args, size_t count) {
    tn_tail_call(b, callee, args, count);
    tn_end(b);
}

/* Calls it from a dispatcher. */
static int64_t run_dispatched(Fixture *f, tn_func callee, tn_value (*make)(tn_builder *, tn_type)) {
    tn_func first = declare(f, NULL, 0, 0);
    tn_type signature = tn_symbol_type(f->m, callee.symbol);
    tn_builder *b = tn_begin(f->m, first);
    end_with_tail_call(
        b, callee, TN_VALUES(number(f, b, ROUNDS), make(b, tn_param_type(f->cx, signature, 1))));
    b = begin(f, "start", TN_SIGNATURE(f->cx, f->i64));
    finish(f, b, tn_call(b, first, NULL, 0));
    return ((int64_t (*)(void))compiled(f, "start"))();
}

static tn_value box_of_five(tn_builder *b, tn_type box) {
    tn_context *cx = tn_module_context(tn_builder_module(b));
    return boxed(b, box, tn_int_value(b, tn_int(cx, 64), 5));
}

/* ---- Inlining, and calls that could become jumps ---- */

static void a_callee_of_the_same_signature_does_not_take_its_callers_dispatcher(void **state) {
    Fixture *f = *state;
    tn_type box = box_type(f, NARROW);
    tn_func last = declare(f, &box, 1, 0), outer = declare(f, TN_TYPES(f->i64, box), 0);
    tn_func inner = declare(f, TN_TYPES(f->i64, box), TN_FUNC_INLINE | TN_FUNC_READONLY);
    tn_builder *b = tn_begin(f->m, last);
    finish(f, b, unboxed(b, 0));
    b = tn_begin(f->m, inner);
    end_with_tail_call(b, last, TN_VALUES(boxed(b, box, tn_add(b, tn_param(b, 0), unboxed(b, 1)))));
    b = tn_begin(f->m, outer);
    tn_value sum = tn_call(b, inner, TN_VALUES(tn_param(b, 0), tn_param(b, 1)));
    finish(f, b, tn_mul(b, sum, number(f, b, 2)));
    assert_int_equal(run_dispatched(f, outer, box_of_five), (ROUNDS + 5) * 2);
}

/* `outer` ends in an ordinary call, and gives it the address of its own parameter. */
static void a_parameter_lasts_as_long_as_its_function(void **state) {
    Fixture *f = *state;
    tn_type box = box_type(f, NARROW), pointer = tn_pointer(f->cx, box, TN_POINTER_CONST);
    tn_func last = declare(f, TN_TYPES(f->i64, box), 0),
            inner = declare(f, TN_TYPES(f->i64, box), 0);
    tn_func outer = declare(f, TN_TYPES(f->i64, box), 0);
    tn_builder *b = tn_begin(f->m, last);
    finish(f, b,
           tn_load(b, tn_field(b, tn_deref(b, tn_bit_cast(b, pointer, tn_param(b, 0))), "number")));
    b = tn_begin(f->m, inner);
    end_with_tail_call(b, last, TN_VALUES(tn_param(b, 0), boxed(b, box, number(f, b, 6))));
    b = tn_begin(f->m, outer);
    tn_value address = tn_bit_cast(b, f->i64, tn_address(b, tn_value_place(b, tn_param(b, 1))));
    finish(f, b, tn_call(b, inner, TN_VALUES(address, tn_param(b, 1))));
    assert_int_equal(run_dispatched(f, outer, box_of_five), 5);
}

/* ---- Chains that are abandoned ---- */

static jmp_buf way_out;
static uintptr_t deepest_frames[2]; /* in the first ten rounds, and in the rest */
static int misaligned_count;

static void note_round(int64_t round, uintptr_t box) {
    uintptr_t *deepest = &deepest_frames[round < ROUNDS - 10];
    uintptr_t frame = (uintptr_t)__builtin_frame_address(0);
    if (frame < *deepest) *deepest = frame;
    misaligned_count += box % ALIGNMENT != 0;
}

static void jump_out(void) {
    longjmp(way_out, 1);
}

static void call_until_jump(void (*function)(void)) {
    if (!setjmp(way_out)) function();
}

static tn_func offer(Fixture *f, const char *name, tn_type signature, tn_function_pointer address) {
    if (!f->jit) f->jit = tn_jit_new(f->cx, f->options);
    tn_jit_define_function(f->jit, name, signature, address);
    return tn_declare(f->m, name, signature);
}

/* A function whose chain of tail calls, of the signature of the main one, never returns. */
static tn_func define_doomed(Fixture *f, tn_type box, bool throws) {
    tn_type plain = TN_SIGNATURE(f->cx, f->none);
    tn_func stages[3], doomed = tn_declare(f->m, NULL, plain);
    for (int i = 0; i < 3; i++) stages[i] = declare(f, TN_TYPES(f->i64, box), TN_FUNC_NORETURN);
    for (int i = 0; i < 2; i++) {
        tn_builder *b = tn_begin(f->m, stages[i]);
        end_with_tail_call(b, stages[i + 1], TN_VALUES(tn_param(b, 0), box_of_five(b, box)));
    }
    tn_builder *b = tn_begin(f->m, stages[2]);
    if (!throws) tn_call(b, offer(f, "jump_out", plain, jump_out), NULL, 0);
    tn_throw(b, unboxed(b, 1));
    tn_end(b);
    b = tn_begin(f->m, doomed);
    tn_call(b, stages[0], TN_VALUES(number(f, b, 0), box_of_five(b, box)));
    finish(f, b, tn_void_value(b));
    return doomed;
}

/* Adds what it catches to `total`. */
static void survive(Fixture *f, tn_builder *b, tn_func doomed, bool throws, tn_place total) {
    tn_block caught = tn_catch_new(b, f->i64), after = tn_block_new(b);
    tn_set_handler(b, caught);
    tn_value function = tn_func_value(b, doomed);
    tn_type guard = TN_SIGNATURE(f->cx, f->none, tn_value_type(b, function));
    if (throws)
        tn_call(b, doomed, NULL, 0);
    else
        tn_call(b, offer(f, "guard", guard, (tn_function_pointer)call_until_jump), &function, 1);
    tn_set_handler(b, (tn_block){0});
    tn_jump(b, after);
    tn_position(b, caught);
    tn_store(b, total, tn_add(b, tn_load(b, total), tn_block_param(b, caught, 0)));
    tn_jump(b, after);
    tn_position(b, after);
}

/* In each round `jumper` sees another chain abandoned and jumps to `counter`, which goes back with
 * a new box. */
static void abandon_chains(Fixture *f, bool throws) {
    tn_type box = box_type(f, WIDE);
    tn_func doomed = define_doomed(f, box, throws);
    tn_func note = offer(f, "note", TN_SIGNATURE(f->cx, f->none, f->i64, f->usize),
                         (tn_function_pointer)note_round);
    tn_func jumper = declare(f, TN_TYPES(f->i64, box), 0);
    tn_func counter = declare(f, TN_TYPES(f->i64, box), 0);
    tn_global total = tn_declare_global(f->m, NULL, f->i64, 0);
    tn_define_global(f->m, total, tn_const_zero(f->m, f->i64));
    tn_builder *b = tn_begin(f->m, jumper);
    survive(f, b, doomed, throws, tn_global_place(b, total));
    end_with_tail_call(b, counter, TN_VALUES(tn_param(b, 0), tn_param(b, 1)));

    b = tn_begin(f->m, counter);
    tn_value round = tn_param(b, 0), one = number(f, b, 1), sum = tn_add(b, unboxed(b, 1), one);
    tn_value address = tn_address(b, tn_value_place(b, tn_param(b, 1)));
    tn_call(b, note, TN_VALUES(round, tn_bit_cast(b, f->usize, address)));
    tn_block done = tn_block_new(b), again = tn_block_new(b);
    tn_branch(b, tn_compare(b, TN_EQ, round, one), done, again);
    tn_position(b, again);
    tn_tail_call(b, jumper, TN_VALUES(tn_sub(b, round, one), boxed(b, box, sum)));
    tn_position(b, done);
    finish(f, b, tn_add(b, sum, tn_load(b, tn_global_place(b, total))));

    deepest_frames[0] = deepest_frames[1] = UINTPTR_MAX;
    assert_int_equal(run_dispatched(f, jumper, box_of_five), 5 + ROUNDS + throws * 5 * ROUNDS);
    assert_int_equal(deepest_frames[1], deepest_frames[0]);
    assert_int_equal(misaligned_count, 0);
}

static void an_exception_leaves_nothing_stale(void **state) {
    abandon_chains(*state, true);
}

static void a_longjmp_leaves_nothing_stale(void **state) {
    abandon_chains(*state, false);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST_EVERYWHERE(a_callee_of_the_same_signature_does_not_take_its_callers_dispatcher),
        TEST_EVERYWHERE(a_parameter_lasts_as_long_as_its_function),
        TEST_EVERYWHERE(an_exception_leaves_nothing_stale),
        TEST_EVERYWHERE(a_longjmp_leaves_nothing_stale),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
