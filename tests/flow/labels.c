/* Addresses of blocks, and jumps through them. */
#include "tests/flow/labels.h"
#include "tests/support/running.h"

typedef uint32_t Interpreter(const char *, uint32_t);

static void a_table_dispatches(void **state) {
    Fixture *f = *state;
    labels_interpreter(f->m, "listed", true);
    labels_interpreter(f->m, "unlisted", false);
    for (int i = 0; i < 2; i++) {
        Interpreter *run = (Interpreter *)compiled(f, i ? "listed" : "unlisted");
        assert_int_equal(run(labels_program, LABELS_START), LABELS_RESULT);
    }
}

/* Enough callers for several units, each with two inlined copies of the interpreter. */
static void copies_of_a_function_share_its_table(void **state) {
    enum { CALLERS = 4, PADDING = 4000 };
    Fixture *f = *state;
    tn_func inlined = labels_interpreter(f->m, NULL, false);
    tn_add_attributes(f->m, inlined, TN_FUNC_INLINE);
    for (int i = 0; i < CALLERS; i++) {
        tn_builder *b =
            begin(f, (char[]){(char)('a' + i), 0}, tn_symbol_type(f->m, inlined.symbol));
        tn_value x = tn_param(b, 1);
        for (int step = 0; step < PADDING; step++) tn_binary(b, TN_XOR, TN_WRAPPING, x, x);
        x = tn_call(b, inlined, TN_VALUES(tn_param(b, 0), x));
        finish(f, b, tn_call(b, inlined, TN_VALUES(tn_param(b, 0), x)));
    }
    for (int i = 0; i < CALLERS; i++) {
        Interpreter *twice = (Interpreter *)compiled(f, (char[]){(char)('a' + i), 0});
        assert_int_equal(twice(labels_program, LABELS_START), 292 * 292 + 1);
    }
}

/* It gives 10, 20, 10 and so on, and keeps in a global where to go on. */
static tn_func add_generator(Fixture *f) {
    tn_func function = tn_declare(f->m, "next", TN_SIGNATURE(f->cx, f->u32));
    tn_global resume = tn_declare_global(f->m, NULL, labels_text(f->cx), 0);
    tn_builder *b = tn_begin(f->m, function);
    tn_block steps[] = {tn_block_new(b), tn_block_new(b)};
    tn_define_global(f->m, resume, tn_block_address(b, steps[0]));
    tn_jump_indirect(b, tn_load(b, tn_global_place(b, resume)), NULL, 0);
    for (int i = 0; i < 2; i++) {
        tn_position(b, steps[i]);
        tn_store(b, tn_global_place(b, resume), tn_const_value(b, tn_block_address(b, steps[!i])));
        tn_return(b, tn_uint_value(b, f->u32, i ? 20 : 10));
    }
    tn_end(b);
    return function;
}

static void an_address_outlives_the_version_that_stored_it(void **state) {
    Fixture *f = *state;
    tn_add_attributes(f->m, add_generator(f), TN_FUNC_REPLACEABLE);
    tn_add_attributes(f->m, labels_interpreter(f->m, "run", false), TN_FUNC_REPLACEABLE);
    uint32_t (*next)(void) = (uint32_t (*)(void))compiled(f, "next");
    Interpreter *run = (Interpreter *)compiled(f, "run");
    assert_int_equal(next(), 10);
    tn_code *first = f->code;
    f->code = tn_jit_add_with(
        f->jit, f->m, TN_OPTIONS(tn_compile_options, .optimization = TENON_LLVM ? TN_O2 : TN_O1));
    assert_non_null(f->code);
    tn_code_release(first);
    assert_int_equal(next(), 20);
    assert_int_equal(next(), 10);
    assert_int_equal(run(labels_program, LABELS_START), LABELS_RESULT);
}

/* GNU C's table of `&&label - &&base`. */
static void addresses_can_be_subtracted_and_moved(void **state) {
    Fixture *f = *state;
    tn_builder *b = begin(f, "choose", TN_SIGNATURE(f->cx, f->u32, f->boolean));
    tn_block base = tn_block_new(b), other = tn_block_new(b);
    tn_value start = tn_const_value(b, tn_block_address(b, base));
    tn_value far = tn_pointer_difference(b, tn_const_value(b, tn_block_address(b, other)), start);
    tn_value offset = tn_select(b, tn_param(b, 0), far, tn_pointer_difference(b, start, start));
    tn_jump_indirect(b, tn_advance(b, start, offset), NULL, 0);
    tn_position(b, base);
    tn_return(b, tn_uint_value(b, f->u32, 3));
    tn_position(b, other);
    finish(f, b, tn_uint_value(b, f->u32, 4));
    uint32_t (*choose)(bool) = (uint32_t (*)(bool))compiled(f, "choose");
    assert_int_equal(choose(false), 3);
    assert_int_equal(choose(true), 4);
}

static void misuse_is_refused(void **state) {
    Fixture *f = *state;
    tn_type plain = TN_SIGNATURE(f->cx, f->none);
    tn_builder *b = begin(f, NULL, plain);
    tn_block_address(b, tn_current_block(b));
    assert_error(f->cx, TN_ERROR_FLOW, "tn_block_address: cannot jump to the entry block");
    b = begin(f, NULL, plain);
    tn_block_address(b, tn_block_new_with(b, &f->u8, 1));
    assert_error(f->cx, TN_ERROR_ARGUMENT,
                 "tn_block_address: block 1 takes 1 argument, but 0 were given");
    b = begin(f, NULL, plain);
    tn_jump_indirect(b, tn_uint_value(b, f->usize, 1), NULL, 0);
    assert_error(f->cx, TN_ERROR_TYPE, "tn_jump_indirect: expected a pointer, found u64");
    b = begin(f, "open", plain);
    tn_jump_indirect(b, tn_const_value(b, tn_block_address(b, tn_block_new(b))), NULL, 0);
    tn_end(b);
    assert_error(f->cx, TN_ERROR_FLOW, "tn_end: block 1 of 'open' has no terminator");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST_EVERYWHERE(a_table_dispatches),
        TEST_EVERYWHERE(copies_of_a_function_share_its_table),
        TEST_EVERYWHERE(an_address_outlives_the_version_that_stored_it),
        TEST_EVERYWHERE(addresses_can_be_subtracted_and_moved),
        TEST(misuse_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
