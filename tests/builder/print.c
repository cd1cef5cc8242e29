/* Printing values from generated code. */
#include "tests/support/running.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static void assert_prints(Fixture *f, const char *name, const char *wanted) {
    tn_function_pointer function = compiled(f, name);
    FILE *capture = tmpfile();
    int saved = dup(STDOUT_FILENO);
    if (!capture || saved < 0) abort();
    fflush(stdout);
    dup2(fileno(capture), STDOUT_FILENO);
    function();
    fflush(stdout);
    dup2(saved, STDOUT_FILENO);
    close(saved);

    char text[256] = "";
    assert_true(pread(fileno(capture), text, sizeof text - 1, 0) >= 0);
    fclose(capture);
    assert_string_equal(text, wanted);
}

static void values_of_each_form_are_printed(void **state) {
    Fixture *f = *state;
    tn_context *cx = f->cx;
    tn_type point = tn_struct(cx, "Point", TN_LAYOUT_C, TN_FIELDS({"x", f->f32}, {"y", f->i64}));
    tn_builder *b = begin(f, "show", TN_SIGNATURE(cx, f->none));
    tn_print_line(b, tn_int_value(b, tn_int(cx, 5), -3));
    tn_print_line(b, tn_bool_value(b, true));
    tn_print_line(b, tn_make_null(b, tn_optional(cx, f->u8)));
    tn_print_line(b, tn_make_aggregate(
                         b, tn_slice(cx, f->u8, TN_POINTER_CONST),
                         TN_VALUES(tn_string_value(b, "tenon", 5), tn_uint_value(b, f->usize, 3))));

    tn_place local = tn_local(b, point, NULL);
    tn_store(b, tn_field(b, local, "x"), tn_float_value(b, f->f32, 1.5));
    tn_store(b, tn_field(b, local, "y"), tn_int_value(b, f->i64, 2));
    tn_value before = tn_load(b, local);
    tn_store(b, tn_field(b, local, "y"), tn_int_value(b, f->i64, 9));
    tn_print_line(b, before);
    finish(f, b, tn_void_value(b));
    assert_prints(f, "show", "-3\ntrue\nnull\n\"ten\"\nPoint{ .x = 1.5, .y = 2 }\n");
}

static void a_generic_function_prints_what_it_is_given(void **state) {
    Fixture *f = *state;
    tn_type t = tn_type_parameter(f->cx, "T");
    tn_func generic = tn_declare(
        f->m, "generic", tn_generic_signature(f->cx, &t, 1, TN_SIGNATURE(f->cx, f->none, t)));
    tn_builder *b = tn_begin(f->m, generic);
    tn_print_line(b, tn_make_some(b, tn_optional(f->cx, t), tn_param(b, 0)));
    finish(f, b, tn_void_value(b));

    b = begin(f, "show", TN_SIGNATURE(f->cx, f->none));
    tn_call(b, generic, TN_VALUES(tn_int_value(b, f->i8, -7)));
    tn_call(b, generic, TN_VALUES(tn_float_value(b, f->f64, 0.25)));
    finish(f, b, tn_void_value(b));
    assert_prints(f, "show", "-7\n0.25\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST_EVERYWHERE(values_of_each_form_are_printed),
        TEST_EVERYWHERE(a_generic_function_prints_what_it_is_given),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
