/* LLVM makes use of each promise: with it a function folds to a constant, and without it not. */
#include "tests/llvm/fixture.h"

static const tn_alias_class no_class;

typedef tn_value Subject(Fixture *f, tn_builder *b, bool is_promised);

/* The subject takes two pointers to an i32 and an i32, and its result is 1 if it is promised. */
static void check_folding(Subject *subject) {
    Fixture f = fixture(LINUX);
    tn_type pointer = tn_pointer(f.cx, f.i32, 0);
    for (int is_promised = 0; is_promised < 2; is_promised++) {
        tn_builder *b = begin(&f, is_promised ? "promised" : "plain",
                              TN_SIGNATURE(f.cx, f.i32, pointer, pointer, f.i32));
        return_value(b, tn_cast(b, TN_WRAPPING, f.i32, subject(&f, b, is_promised)));
    }
    check_ir(&f, TN_O2,
             "CHECK: @plain(\n"
             "CHECK: ret i32 %\n"
             "CHECK: @promised(\n"
             "CHECK: ret i32 1\n");
    release(&f);
}

static tn_value is_below(Fixture *f, tn_builder *b, tn_value x, int limit) {
    return tn_compare(b, TN_LT, x, tn_int_value(b, f->i32, limit));
}

static tn_value assumed(Fixture *f, tn_builder *b, bool is_promised) {
    if (is_promised) tn_assume(b, is_below(f, b, tn_param(b, 2), 10));
    return is_below(f, b, tn_param(b, 2), 20);
}

static tn_value within_range(Fixture *f, tn_builder *b, tn_value x, bool is_promised) {
    if (is_promised) tn_assume_range(b, x, tn_int_value(b, f->i32, -5), tn_int_value(b, f->i32, 9));
    return is_below(f, b, x, 10);
}

static tn_value ranged_parameter(Fixture *f, tn_builder *b, bool is_promised) {
    return within_range(f, b, tn_param(b, 2), is_promised);
}

static tn_value ranged_load(Fixture *f, tn_builder *b, bool is_promised) {
    tn_alias_class any = tn_alias_class_new(f->m, no_class);
    return within_range(f, b, tn_load_in_class(b, tn_deref(b, tn_param(b, 0)), any), is_promised);
}

static tn_value reloaded(Fixture *f, tn_builder *b, tn_alias_class own, tn_alias_class other) {
    tn_place place = tn_deref(b, tn_param(b, 0));
    tn_store_in_class(b, place, tn_int_value(b, f->i32, 1), own);
    tn_store_in_class(b, tn_deref(b, tn_param(b, 1)), tn_param(b, 2), other);
    return tn_load_in_class(b, place, own);
}

static tn_value in_two_trees(Fixture *f, tn_builder *b, bool is_promised) {
    tn_alias_class own = tn_alias_class_new(f->m, no_class);
    return reloaded(f, b, own, is_promised ? tn_alias_class_new(f->m, no_class) : own);
}

/* As two structs' members of one type are. */
static tn_value in_sibling_classes(Fixture *f, tn_builder *b, bool is_promised) {
    tn_alias_class parent = tn_alias_class_new(f->m, no_class);
    tn_alias_class own = tn_alias_class_new(f->m, parent);
    return reloaded(f, b, own, is_promised ? tn_alias_class_new(f->m, parent) : parent);
}

static void assumptions_are_used(void **state) {
    (void)state;
    check_folding(assumed);
}

static void ranges_are_used(void **state) {
    (void)state;
    check_folding(ranged_parameter);
    check_folding(ranged_load);
}

static void alias_classes_are_used(void **state) {
    (void)state;
    check_folding(in_two_trees);
    check_folding(in_sibling_classes);
}

static void a_call_returns_twice_by_attribute_or_name(void **state) {
    (void)state;
    Fixture f = fixture(LINUX);
    tn_type signature = TN_SIGNATURE(f.cx, f.none);
    tn_func marked = tn_declare(f.m, "checkpoint", signature);
    tn_builder *b = begin(&f, "caller", signature);
    tn_call(b, marked, NULL, 0);
    tn_call(b, tn_declare(f.m, "__sigsetjmp", signature), NULL, 0);
    tn_call(b, tn_declare(f.m, "once", signature), NULL, 0);
    return_void(b);
    tn_add_attributes(f.m, marked, TN_FUNC_RETURNS_TWICE);
    check_ir(&f, TN_O2,
             "CHECK: call void @checkpoint() #[[TWICE:[0-9]+]]\n"
             "CHECK: call void @__sigsetjmp() #[[TWICE]]\n"
             "CHECK: call void @once(){{$}}\n"
             "CHECK: attributes #[[TWICE]] = { returns_twice }\n");
    release(&f);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(assumptions_are_used),
        cmocka_unit_test(ranges_are_used),
        cmocka_unit_test(alias_classes_are_used),
        cmocka_unit_test(a_call_returns_twice_by_attribute_or_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
