/* Importing beside what a front end builds, and the builder's calls that came with the importer. */
#include "tests/support/ledger.h"
#include "tests/support/running.h"

#include <string.h>

static bool import_text(tn_module *m, const char *text) {
    return tn_import_llvm(m, text, strlen(text), NULL);
}

/* ---- The builder ---- */

static void places_lie_at_any_offset(void **state) {
    Fixture *f = *state;
    tn_builder *b = begin(f, "read", TN_SIGNATURE(f->cx, f->u16, tn_pointer(f->cx, f->u8, 0)));
    tn_place before = tn_place_at(b, tn_param(b, 0), -3, f->u16, 1);
    finish(f, b, tn_freeze(b, tn_load(b, before)));
    uint8_t bytes[] = {1, 2, 3, 4, 5};
    assert_int_equal(((uint16_t (*)(uint8_t *))compiled(f, "read"))(bytes + 4), 0x0302);
}

static void a_result_is_made_in_its_place(void **state) {
    Fixture *f = *state;
    tn_type large = tn_array(f->cx, f->usize, 8);
    tn_builder *b = begin(f, "own_address", TN_SIGNATURE(f->cx, large));
    tn_value zero = tn_uint_value(b, f->usize, 0);
    tn_place result = tn_result_place(b);
    tn_store(b, tn_element(b, result, zero), tn_bit_cast(b, f->usize, tn_address(b, result)));
    finish(f, b, tn_load(b, result));

    b = begin(f, "is_in_place", TN_SIGNATURE(f->cx, f->boolean));
    tn_place local = tn_local(b, large, NULL);
    tn_begin_lifetime(b, local);
    tn_call_into(b, local, tn_func_value(b, tn_find_func(f->m, "own_address")), NULL, 0);
    tn_value seen = tn_load(b, tn_element(b, local, tn_uint_value(b, f->usize, 0)));
    tn_end_lifetime(b, local);
    finish(f, b, tn_compare(b, TN_EQ, seen, tn_bit_cast(b, f->usize, tn_address(b, local))));
    assert_true(((bool (*)(void))compiled(f, "is_in_place"))());
}

static void only_a_local_has_a_lifetime(void **state) {
    Fixture *f = *state;
    tn_builder *b = begin(f, "f", TN_SIGNATURE(f->cx, f->none, tn_pointer(f->cx, f->u8, 0)));
    tn_begin_lifetime(b, tn_deref(b, tn_param(b, 0)));
    assert_error(f->cx, TN_ERROR_ARGUMENT, "tn_begin_lifetime: the place is not a whole local");
}

#if TENON_LLVM

/* ---- Importing ---- */

static const char helpers[] = "@calls = global i32 0\n"
                              "declare i32 @built(i32)\n"
                              "define internal i32 @step() { ret i32 2 }\n"
                              "define linkonce_odr i32 @shared() { ret i32 5 }\n"
                              "define i32 @helper(ptr %point) {\n"
                              "  %at = getelementptr i32, ptr %point, i64 1\n"
                              "  %y = load i32, ptr %at\n"
                              "  %step = call i32 @step()\n"
                              "  %sum = add i32 %y, %step\n"
                              "  %result = call i32 @built(i32 %sum)\n"
                              "  ret i32 %result\n"
                              "}\n";

static void both_sides_call_each_other_in_their_own_types(void **state) {
    Fixture *f = *state;
    tn_type point = tn_struct(f->cx, "Point", TN_LAYOUT_C, TN_FIELDS({"x", f->u32}, {"y", f->u32}));
    tn_type signature = TN_SIGNATURE(f->cx, f->u32, tn_pointer(f->cx, point, TN_POINTER_CONST));
    tn_func helper = tn_declare(f->m, "helper", signature);
    tn_builder *b = begin(f, "built", TN_SIGNATURE(f->cx, f->u32, f->u32));
    finish(f, b, tn_mul(b, tn_param(b, 0), tn_uint_value(b, f->u32, 10)));
    assert_false(tn_is_defined(f->m, helper.symbol));
    assert_true(import_text(f->m, helpers));
    assert_true(tn_is_defined(f->m, helper.symbol));
    assert_true(
        tn_same_type(f->cx, tn_symbol_type(f->m, tn_find_global(f->m, "calls").symbol), f->i32));

    b = begin(f, "outer", signature);
    tn_value five = tn_call(b, tn_find_func(f->m, "shared"), NULL, 0);
    finish(f, b,
           tn_add(b, tn_call(b, helper, TN_VALUES(tn_param(b, 0))), tn_bit_cast(b, f->u32, five)));
    assert_int_equal(((uint32_t (*)(const uint32_t *))compiled(f, "outer"))((uint32_t[]){1, 4}),
                     65);
}

static void two_inputs_link_as_objects_do(void **state) {
    Fixture *f = *state;
    assert_true(import_text(f->m, helpers));
    assert_true(import_text(f->m, "define internal i32 @step() { ret i32 30 }\n"
                                  "define linkonce_odr i32 @shared() { ret i32 5 }\n"
                                  "define i32 @built(i32 %n) {\n"
                                  "  %step = call i32 @step()\n"
                                  "  %sum = add i32 %n, %step\n"
                                  "  ret i32 %sum\n"
                                  "}\n"));
    assert_int_equal(((int (*)(const int *))compiled(f, "helper"))((int[]){1, 4}), 36);
    assert_false(import_text(f->m, "@calls = global i32 1"));
    assert_error(f->cx, TN_ERROR_SYMBOL,
                 "tn_import_llvm: cannot import the LLVM IR: in global 'calls': the module has "
                 "already defined it");
}

static void types_are_checked(void **state) {
    Fixture *f = *state;
    tn_declare(f->m, "one", TN_SIGNATURE(f->cx, f->f32));
    assert_false(import_text(f->m, "define i32 @one() { ret i32 1 }"));
    assert_error(f->cx, TN_ERROR_TYPE,
                 "tn_import_llvm: cannot import the LLVM IR: in function 'one': it is fn () i32, "
                 "and the module has it as fn () f32");
}

static void an_input_names_its_triple(void **state) {
    Fixture *f = *state;
    static const char text[] = "target triple = \"riscv64-unknown-linux-gnu\"";
    assert_string_equal(tn_llvm_triple(f->cx, text, strlen(text)), "riscv64-unknown-linux-gnu");
    assert_string_equal(tn_llvm_triple(f->cx, helpers, strlen(helpers)), "");
}

static void import_with(Ledger *ledger) {
    tn_context *cx = ledger_context(ledger);
    tn_module *m = tn_module_new(cx, "test");
    bool is_imported = import_text(m, helpers);
    assert_int_equal(is_imported, !ledger_has_refused(ledger));
    if (!is_imported) assert_int_equal(tn_context_error(cx)->code, TN_ERROR_MEMORY);
    tn_module_release(m);
    tn_context_release(cx);
}

static void memory_may_run_out(void **state) {
    (void)state;
    assert_true(refuse_each_request(import_with) > 10);
}

#else

static void importing_needs_llvm(void **state) {
    Fixture *f = *state;
    assert_false(import_text(f->m, "@n = global i32 0"));
    assert_error(f->cx, TN_ERROR_BACKEND,
                 "tn_import_llvm: cannot import the LLVM IR: this build of Tenon has no LLVM to "
                 "read it with");
}

#endif

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST_EVERYWHERE(places_lie_at_any_offset),
        TEST_EVERYWHERE(a_result_is_made_in_its_place),
        TEST(only_a_local_has_a_lifetime),
#if TENON_LLVM
        TEST_EVERYWHERE(both_sides_call_each_other_in_their_own_types),
        TEST(two_inputs_link_as_objects_do),
        TEST(types_are_checked),
        TEST(an_input_names_its_triple),
        TEST(memory_may_run_out),
#else
        TEST(importing_needs_llvm),
#endif
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
