/* Linkage, visibility, sections and aliases, and names that could be taken for others. */
#include "fixture.h"

static tn_global define_variable(Fixture *f, const char *name, uint32_t flags) {
    tn_global global = tn_declare_global(f->m, name, f->i32, flags);
    tn_define_global(f->m, global, tn_const_int(f->m, f->i32, 1));
    return global;
}

static tn_func define_identity(Fixture *f, const char *name) {
    tn_func function = tn_declare(f->m, name, TN_SIGNATURE(f->cx, f->f64, f->f64));
    tn_builder *b = tn_begin(f->m, function);
    return_value(b, tn_param(b, 0));
    return function;
}

static void define_one_of_each(Fixture *f, const char *section) {
    tn_set_linkage(f->m, define_variable(f, "yielding", 0).symbol, TN_LINKAGE_WEAK);
    tn_set_visibility(f->m, define_variable(f, "unseen", 0).symbol, TN_VISIBILITY_HIDDEN);
    tn_set_visibility(f->m, define_variable(f, "fixed", 0).symbol, TN_VISIBILITY_PROTECTED);
    define_variable(f, "each", TN_GLOBAL_THREAD_LOCAL);
    tn_symbol placed = define_variable(f, "placed", 0).symbol;
    tn_set_linkage(f->m, placed, TN_LINKAGE_INTERNAL);
    tn_set_section(f->m, placed, section);
    tn_set_alignment(f->m, placed, 128);
    tn_symbol optional = tn_declare_global(f->m, "optional", f->i32, 0).symbol;
    tn_set_linkage(f->m, optional, TN_LINKAGE_WEAK);
    define_constant(f, "address", tn_const_address(f->m, optional));
    tn_export(f->m, define_identity(f, "first").symbol, "second");
}

static void symbols_keep_their_properties_through_the_optimiser(void **state) {
    (void)state;
    Fixture f = fixture(LINUX);
    define_one_of_each(&f, "my section");
    check_ir(&f, TN_O2,
             "CHECK-DAG: @yielding = weak {{.*}}global i32 1\n"
             "CHECK-DAG: @unseen = hidden {{.*}}global i32 1\n"
             "CHECK-DAG: @fixed = protected {{.*}}global i32 1\n"
             "CHECK-DAG: @each = thread_local {{.*}}global i32 1\n"
             "CHECK-DAG: @placed{{.*}} = internal global i32 1, section \"my section\", align 128\n"
             "CHECK-DAG: @optional = extern_weak global\n"
             "CHECK-DAG: @second = alias double (double), ptr @first");
    release(&f);
}

static void every_target_takes_every_kind_of_symbol(void **state) {
    (void)state;
    for (uint32_t i = 0; tn_target_at(i); i++) {
        const tn_target *target = tn_target_at(i);
        Fixture f = fixture(target->triple);
        define_one_of_each(&f, strcmp(target->system, "macos") ? "mine" : "__DATA,__mine");
        check_assembly(&f, TN_O0, "CHECK-DAG: second\nCHECK-DAG: mine\nCHECK-DAG: yielding");
        free(emit(&f, TN_FORMAT_OBJECT, TN_O2));
        release(&f);
    }
}

static void an_internal_function_captures_no_call_to_the_c_library(void **state) {
    (void)state;
    Fixture f = fixture(LINUX);
    tn_func own = define_identity(&f, "sin");
    tn_set_linkage(f.m, own.symbol, TN_LINKAGE_INTERNAL);
    tn_builder *b = begin(&f, "f", TN_SIGNATURE(f.cx, f.f64, f.f64));
    return_value(b, tn_unary(b, TN_SIN, tn_call(b, own, TN_VALUES(tn_param(b, 0)))));
    check_assembly(&f, TN_O0, "CHECK: callq sin.{{.*}}\nCHECK: callq sin@PLT");
    release(&f);
}

static void an_exported_function_is_not_taken_for_the_c_librarys(void **state) {
    (void)state;
    Fixture f = fixture(LINUX);
    tn_func own = define_identity(&f, "sqrt");
    tn_builder *b = begin(&f, "f", TN_SIGNATURE(f.cx, f.f64));
    return_value(b, tn_call(b, own, TN_VALUES(tn_float_value(b, f.f64, 16))));
    check_ir(&f, TN_O2, "CHECK: @f(\nCHECK-NEXT: ret double 1.600000e+01");
    release(&f);
}

static void an_internal_name_may_begin_as_llvms_own_do(void **state) {
    (void)state;
    Fixture f = fixture(LINUX);
    tn_set_linkage(f.m, define_identity(&f, "llvm.trap").symbol, TN_LINKAGE_INTERNAL);
    check_assembly(&f, TN_O0, "CHECK: _llvm.trap{{.*}}:");
    release(&f);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(symbols_keep_their_properties_through_the_optimiser),
        cmocka_unit_test(every_target_takes_every_kind_of_symbol),
        cmocka_unit_test(an_internal_function_captures_no_call_to_the_c_library),
        cmocka_unit_test(an_exported_function_is_not_taken_for_the_c_librarys),
        cmocka_unit_test(an_internal_name_may_begin_as_llvms_own_do),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
