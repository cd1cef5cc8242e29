/* Functions and globals: the order of use, export and definition, and going on after a failure. */
#include "tests/support/running.h"

#include <stdio.h>

typedef int64_t (*Getter)(void);

static tn_type getter_type(Fixture *f) {
    return TN_SIGNATURE(f->cx, f->i64);
}

static void define_getter(Fixture *f, tn_func function, int64_t value) {
    tn_builder *b = tn_begin(f->m, function);
    finish(f, b, tn_int_value(b, f->i64, value));
}

typedef struct Parts {
    tn_func inner;
    tn_global count;
} Parts;

static void define_parts(Fixture *f, Parts parts) {
    define_getter(f, parts.inner, 40);
    tn_define_global(f->m, parts.count, tn_const_int(f->m, f->i64, 2));
}

static void use_parts(Fixture *f, Parts parts) {
    tn_builder *b = begin(f, "sum", getter_type(f));
    finish(
        f, b,
        tn_add(b, tn_call(b, parts.inner, NULL, 0), tn_load(b, tn_global_place(b, parts.count))));
}

static void export_parts(Fixture *f, Parts parts) {
    tn_set_linkage(f->m, parts.inner.symbol, TN_LINKAGE_INTERNAL);
    tn_export(f->m, parts.inner.symbol, "outer");
    tn_export(f->m, parts.count.symbol, "total");
}

static void order_does_not_matter(void **state) {
    Fixture *f = *state;
    void (*const steps[])(Fixture *, Parts) = {define_parts, use_parts, export_parts};
    static const int orders[][3] = {{0, 1, 2}, {0, 2, 1}, {1, 0, 2},
                                    {1, 2, 0}, {2, 0, 1}, {2, 1, 0}};
    for (int i = 0; i < 6; i++) {
        Parts parts = {tn_declare(f->m, "inner", getter_type(f)),
                       tn_declare_global(f->m, "count", f->i64, 0)};
        for (int step = 0; step < 3; step++) steps[orders[i][step]](f, parts);
        assert_int_equal(((Getter)compiled(f, "outer"))(), 40);
        *(int64_t *)tn_code_global(f->code, "total", f->i64) += 100;
        assert_int_equal(((Getter)compiled(f, "sum"))(), 142);
        assert_null(tn_code_function(f->code, "inner", getter_type(f)));
        tn_clear_error(f->cx);
        start_new_module(f);
    }
}

static void an_export_can_satisfy_an_import(void **state) {
    Fixture *f = *state;
    tn_builder *b = begin(f, "caller", getter_type(f));
    finish(f, b, tn_call(b, tn_declare(f->m, "wanted", getter_type(f)), NULL, 0));
    tn_func provider = tn_declare(f->m, NULL, getter_type(f));
    tn_export(f->m, provider.symbol, "wanted");
    define_getter(f, provider, 7);
    assert_int_equal(((Getter)compiled(f, "caller"))(), 7);
}

static void constants_point_to_globals_and_functions(void **state) {
    Fixture *f = *state;
    tn_module *m = f->m;
    tn_type row = tn_array(f->cx, f->i64, 3), item = tn_pointer(f->cx, f->i64, TN_POINTER_CONST);
    tn_type entry = tn_struct(
        f->cx, "Entry", TN_LAYOUT_AUTO,
        TN_FIELDS({"get", tn_pointer(f->cx, getter_type(f), TN_POINTER_CONST)}, {"item", item}));
    tn_func getter = tn_declare(m, NULL, getter_type(f));
    tn_global numbers = tn_declare_global(m, NULL, row, TN_GLOBAL_CONST);
    tn_const last = tn_const_pointer_cast(m, item, tn_const_address(m, numbers.symbol), 16);
    tn_const table =
        tn_const_aggregate(m, entry, TN_CONSTS(tn_const_address(m, getter.symbol), last));

    tn_builder *b = begin(f, "look_up", getter_type(f));
    tn_value held = tn_const_value(b, table);
    tn_value from_table = tn_load(b, tn_deref(b, tn_member(b, held, "item")));
    tn_value sum = tn_add(b, from_table, tn_load(b, tn_deref(b, tn_const_value(b, last))));
    finish(f, b, tn_add(b, sum, tn_call_indirect(b, tn_member(b, held, "get"), NULL, 0)));
    tn_define_global(m, numbers, tn_const_scalars(m, row, (int64_t[]){1, 2, 300}, 3));
    define_getter(f, getter, 5);
    assert_int_equal(((Getter)compiled(f, "look_up"))(), 605);
}

static void a_module_goes_on_after_a_failed_function_is_dropped(void **state) {
    Fixture *f = *state;
    tn_func broken = tn_declare(f->m, "answer", TN_SIGNATURE(f->cx, f->u8));
    tn_builder *b = tn_begin(f->m, broken);
    tn_call(b, tn_declare(f->m, "nowhere_to_be_found", getter_type(f)), NULL, 0);
    tn_return_void(b);
    assert_false(tn_end(b));
    tn_clear_error(f->cx);
    assert_false(tn_module_check(f->m));
    assert_error(f->cx, TN_ERROR_STATE,
                 "tn_module_check: function 'answer' failed to build, and was not dropped");

    tn_drop(f->m, broken);
    tn_func unfinished = tn_declare(f->m, "answer", getter_type(f));
    tn_begin(f->m, unfinished);
    tn_drop(f->m, unfinished);
    define_getter(f, unfinished, 41);
    tn_drop(f->m, unfinished);
    define_getter(f, unfinished, 42);
    assert_int_equal(((Getter)compiled(f, "answer"))(), 42);
}

/* The panic handler and large copies call the C library's functions of these names. */
static void internal_names_do_not_capture_library_calls(void **state) {
    Fixture *f = *state;
    const char *names[] = {"memcpy", "memmove", "abort"};
    for (int i = 0; i < 3; i++) {
        tn_func function = tn_declare(f->m, names[i], getter_type(f));
        tn_set_linkage(f->m, function.symbol, TN_LINKAGE_INTERNAL);
        define_getter(f, function, i + 1);
    }
    tn_type many = tn_pointer(f->cx, f->u8, TN_POINTER_MANY);
    tn_builder *b = begin(f, "copy", TN_SIGNATURE(f->cx, f->i64, many, many, f->usize));
    tn_memory_copy(b, tn_deref(b, tn_param(b, 0)), tn_deref(b, tn_param(b, 1)), tn_param(b, 2));
    finish(f, b,
           tn_add(b, tn_call(b, tn_find_func(f->m, "memcpy"), NULL, 0),
                  tn_call(b, tn_find_func(f->m, "abort"), NULL, 0)));
    char text[6] = "";
    assert_int_equal(
        ((int64_t (*)(char *, const char *, size_t))compiled(f, "copy"))(text, "tenon", 5), 4);
    assert_string_equal(text, "tenon");
}

static void a_function_is_found_or_declared(void **state) {
    Fixture *f = *state;
    tn_func first = tn_find_or_declare(f->m, "get", getter_type(f));
    tn_builder *b = begin(f, "relay", getter_type(f));
    finish(f, b, tn_call(b, tn_find_or_declare(f->m, "get", getter_type(f)), NULL, 0));
    define_getter(f, first, 7);

    tn_find_or_declare(f->m, "get", TN_SIGNATURE(f->cx, f->u8));
    assert_error(f->cx, TN_ERROR_TYPE,
                 "tn_find_or_declare: 'get' was declared as fn () i64, not fn () u8");
    tn_const_global(f->m, "count", tn_const_int(f->m, f->i64, 1), 0);
    tn_find_or_declare(f->m, "count", getter_type(f));
    assert_error(f->cx, TN_ERROR_SYMBOL, "tn_find_or_declare: duplicate symbol 'count'");
    assert_int_equal(((Getter)compiled(f, "relay"))(), 7);
}

static void reserved_names_must_be_internal(void **state) {
    Fixture *f = *state;
    const char *names[] = {".L0", ".text", "\1x", "llvm.trap"};
    for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
        tn_func function = tn_declare(f->m, names[i], getter_type(f));
        define_getter(f, function, 5);
        assert_false(tn_module_check(f->m));
        char message[128];
        snprintf(message, sizeof message,
                 "tn_module_check: function '%s' has a name that assemblers reserve, so it must be "
                 "internal",
                 names[i]);
        assert_error(f->cx, TN_ERROR_SYMBOL, message);
        tn_set_linkage(f->m, function.symbol, TN_LINKAGE_INTERNAL);
    }
    tn_export(f->m, tn_find_func(f->m, ".L0").symbol, "five");
    assert_int_equal(((Getter)compiled(f, "five"))(), 5);
}

static void a_section_of_zeros_takes_nothing_else(void **state) {
    Fixture *f = *state;
    tn_const_global(f->m, "zero", tn_const_int(f->m, f->i32, 0), 0);
    tn_set_section(f->m, tn_find_global(f->m, "zero").symbol, ".bss.mine");
    assert_true(tn_module_check(f->m));
    tn_const_global(f->m, "one", tn_const_int(f->m, f->i32, 1), 0);
    tn_set_section(f->m, tn_find_global(f->m, "one").symbol, ".bss.mine");
    assert_false(tn_module_check(f->m));
    assert_error(f->cx, TN_ERROR_SYMBOL,
                 "tn_module_check: global 'one' is in a section that holds only zeros");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST_EVERYWHERE(order_does_not_matter),
        TEST(a_function_is_found_or_declared),
        TEST_EVERYWHERE(reserved_names_must_be_internal),
        TEST(a_section_of_zeros_takes_nothing_else),
        TEST_EVERYWHERE(an_export_can_satisfy_an_import),
        TEST_EVERYWHERE(constants_point_to_globals_and_functions),
        TEST_EVERYWHERE(a_module_goes_on_after_a_failed_function_is_dropped),
        TEST_EVERYWHERE(internal_names_do_not_capture_library_calls),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
