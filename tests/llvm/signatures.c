/* Plans and attributes as LLVM's signatures. Each pattern has the shape that clang gives the same C
 * function. */
#include "fixture.h"

typedef tn_type (*MakeType)(Fixture *f);

static tn_type narrow(Fixture *f) {
    return f->i8;
}

static tn_type mixed(Fixture *f) {
    return tn_struct(f->cx, "Mixed", TN_LAYOUT_C, TN_FIELDS({"a", f->i64}, {"b", f->f64}));
}

static tn_type three_floats(Fixture *f) {
    return tn_struct(f->cx, "Three", TN_LAYOUT_C, TN_FIELDS({"a", tn_array(f->cx, f->f32, 3)}));
}

static tn_type large(Fixture *f) {
    return tn_struct(f->cx, "Large", TN_LAYOUT_C, TN_FIELDS({"a", tn_array(f->cx, f->i64, 5)}));
}

/* `T relay(T x) { return other(x); }` */
static void check_relay(const char *target, MakeType make, const char *patterns) {
    Fixture f = fixture(target);
    tn_type type = make(&f), signature = TN_SIGNATURE(f.cx, type, type);
    tn_builder *b = begin(&f, "relay", signature);
    return_value(b, tn_call(b, tn_declare(f.m, "other", signature), TN_VALUES(tn_param(b, 0))));
    check_ir(&f, TN_O0, patterns);
    release(&f);
}

static void definitions_and_calls_follow_the_plan(void **state) {
    (void)state;
    check_relay(LINUX, narrow,
                "CHECK: define signext i8 @relay(i8 signext %0)\n"
                "CHECK: call signext i8 @other(i8 signext %0)");
    check_relay(LINUX, mixed,
                "CHECK: define { i64, double } @relay(i64 %0, double %1)\n"
                "CHECK: call { i64, double } @other(i64 %{{.*}}, double %");
    check_relay(LINUX, large,
                "CHECK: @relay(ptr sret([40 x i8]) %0, ptr byval([40 x i8]) align 8 %1)\n"
                "CHECK: @other(ptr sret([40 x i8]) %{{.*}}, ptr byval([40 x i8]) align 8 %");
    check_relay("aarch64-linux-gnu", three_floats,
                "CHECK: @relay([3 x float] alignstack(8) %0)\n"
                "CHECK: @other([3 x float] alignstack(8) %");
    check_relay("aarch64-linux-gnu", large, "CHECK: @relay(ptr sret([40 x i8]) %0, ptr %1)");
}

static void a_variadic_call_has_only_the_fixed_parameters_in_its_type(void **state) {
    (void)state;
    Fixture f = fixture("aarch64-apple-macos");
    tn_func log =
        tn_declare(f.m, "note", tn_signature(f.cx, f.none, TN_TYPES(f.i32), TN_SIGNATURE_VARIADIC));
    tn_builder *b = begin(&f, "f", TN_SIGNATURE(f.cx, f.none, f.i32, f.f32));
    tn_call(b, log, TN_VALUES(tn_param(b, 0), tn_param(b, 1)));
    return_void(b);
    check_ir(&f, TN_O0,
             "CHECK: call void (i32, ...) @note(i32 %0, double %\n"
             "CHECK: declare void @note(i32, ...)");
    release(&f);
}

static void a_variadic_function_with_a_large_frame_saves_its_registers(void **state) {
    (void)state;
    Fixture f = fixture(LINUX);
    tn_builder *b =
        begin(&f, "f", tn_signature(f.cx, f.f64, TN_TYPES(f.u64), TN_SIGNATURE_VARIADIC));
    tn_place list = tn_local(b, tn_c(f.cx, TN_C_VA_LIST), NULL);
    tn_place large = tn_local(b, tn_array(f.cx, f.f64, 10000), NULL);
    tn_va_start(b, list);
    tn_place item = tn_element(b, large, tn_param(b, 0));
    tn_store(b, item, tn_va_arg(b, list, f.f64));
    return_value(b, tn_load(b, item));
    check_assembly(&f, TN_O0, "CHECK: movaps %xmm7, {{.*}}(%r");
    release(&f);
}

static tn_func define_with(Fixture *f, const char *name, tn_type signature, uint32_t attributes) {
    tn_func function = tn_declare(f->m, name, signature);
    tn_builder *b = tn_begin(f->m, function);
    tn_trap(b);
    tn_end(b);
    tn_add_attributes(f->m, function, attributes);
    return function;
}

static void function_attributes_are_passed_on(void **state) {
    (void)state;
    Fixture f = fixture(LINUX);
    tn_type plain = TN_SIGNATURE(f.cx, f.none);
    define_with(&f, "a", plain, TN_FUNC_NORETURN | TN_FUNC_COLD | TN_FUNC_NOINLINE);
    define_with(&f, "b", plain, TN_FUNC_INLINE);
    define_with(&f, "c", plain, TN_FUNC_READONLY);
    define_with(&f, "d", TN_SIGNATURE(f.cx, large(&f)), TN_FUNC_READONLY);
    check_ir(
        &f, TN_O0,
        "CHECK: Attrs: cold nobuiltin noinline noreturn null_pointer_is_valid uwtable\n"
        "CHECK-NEXT: @a(\n"
        "CHECK: Attrs: alwaysinline nobuiltin null_pointer_is_valid uwtable\n"
        "CHECK-NEXT: @b(\n"
        "CHECK: Attrs: nobuiltin null_pointer_is_valid memory(read) uwtable\n"
        "CHECK-NEXT: @c(\n"
        "CHECK: Attrs: nobuiltin null_pointer_is_valid memory(read, argmem: readwrite) uwtable\n"
        "CHECK-NEXT: @d(");
    release(&f);
}

static void parameter_attributes_find_their_part(void **state) {
    (void)state;
    Fixture f = fixture(LINUX);
    tn_type pointer = tn_pointer(f.cx, f.u8, 0);
    tn_func function =
        define_with(&f, "f", TN_SIGNATURE(f.cx, large(&f), mixed(&f), pointer, pointer), 0);
    tn_add_param_attributes(f.m, function, 1, TN_PARAM_NOALIAS | TN_PARAM_NONNULL);
    tn_add_param_attributes(f.m, function, 2, TN_PARAM_READONLY);
    check_ir(&f, TN_O0, "CHECK: %0, i64 %1, double %2, ptr noalias nonnull %3, ptr readonly %4)");
    release(&f);
}

static void setjmp_is_known_to_return_twice(void **state) {
    (void)state;
    Fixture f = fixture(LINUX);
    tn_type signature = TN_SIGNATURE(f.cx, f.i32, tn_pointer(f.cx, f.u8, 0));
    tn_builder *b = begin(&f, "f", signature);
    return_value(b, tn_call(b, tn_declare(f.m, "_setjmp", signature), TN_VALUES(tn_param(b, 0))));
    check_ir(&f, TN_O0,
             "CHECK: call i32 @_setjmp(ptr %0) #[[SET:[0-9]+]]\n"
             "CHECK: attributes #[[SET]] = { returns_twice }");
    release(&f);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(definitions_and_calls_follow_the_plan),
        cmocka_unit_test(a_variadic_call_has_only_the_fixed_parameters_in_its_type),
        cmocka_unit_test(a_variadic_function_with_a_large_frame_saves_its_registers),
        cmocka_unit_test(function_attributes_are_passed_on),
        cmocka_unit_test(parameter_attributes_find_their_part),
        cmocka_unit_test(setjmp_is_known_to_return_twice),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
