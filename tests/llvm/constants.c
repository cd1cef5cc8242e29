/* Constants keep their types in LLVM's IR, and only the types of emitted constants are made. */
#include "fixture.h"

static tn_const pair(Fixture *f, tn_type type, int64_t whole, double fraction) {
    return tn_const_aggregate(
        f->m, type,
        TN_CONSTS(tn_const_int(f->m, f->i32, whole), tn_const_float(f->m, f->f32, fraction)));
}

static tn_type pair_type(Fixture *f, const char *name) {
    return tn_struct(f->cx, name, TN_LAYOUT_C, TN_FIELDS({"a", f->i32}, {"b", f->f32}));
}

static void structs_are_named_and_tuples_are_not(void **state) {
    (void)state;
    Fixture f = fixture(LINUX);
    tn_type foo = pair_type(&f, "Foo");
    define_constant(&f, "named", pair(&f, foo, -7, 1.5));
    define_constant(&f, "tuple",
                    pair(&f, tn_tuple(f.cx, TN_LAYOUT_C, TN_TYPES(f.i32, f.f32)), 1, 2));
    define_constant(&f, "both", tn_const_repeat(f.m, tn_array(f.cx, foo, 2), pair(&f, foo, 3, 0)));
    check_ir(&f, TN_O0,
             "CHECK: %Foo = type { i32, float }\n"
             "CHECK: @named = constant %Foo { i32 -7, float 1.500000e+00 }, align 4\n"
             "CHECK: @tuple = constant { i32, float } { i32 1, float 2.000000e+00 }, align 4\n"
             "CHECK: @both = constant [2 x %Foo] [%Foo { i32 3, float 0.000000e+00 }, %Foo {");
    release(&f);
}

static void only_emitted_types_are_made(void **state) {
    (void)state;
    Fixture f = fixture(LINUX);
    char name[32];
    for (int i = 0; i < 10000; i++) {
        snprintf(name, sizeof name, "Record%d", i);
        tn_type type = pair_type(&f, name);
        assert_int_equal(tn_size_of(f.cx, type), 8);
        snprintf(name, sizeof name, "value%d", i);
        if (i % 1000 == 7) define_constant(&f, name, pair(&f, type, i, 0.5));
    }
    char *ir = emit(&f, TN_FORMAT_LLVM_IR, TN_O0);
    int definitions = 0;
    for (const char *at = strstr(ir, "Record"); at; at = strstr(at + 1, "Record")) {
        char *end;
        assert_int_equal(strtol(at + strlen("Record"), &end, 10) % 1000, 7);
        definitions += strncmp(end, " = type", 7) == 0;
    }
    assert_int_equal(definitions, 10);
    free(ir);
    release(&f);
}

static void padding_is_spelled_out_only_where_llvm_would_differ(void **state) {
    (void)state;
    Fixture f = fixture(LINUX);
    const char *names[] = {"Plain", "Packed", "Raised"};
    const tn_record_options *options[] = {
        TN_OPTIONS(tn_record_options, .layout = TN_LAYOUT_C),
        TN_OPTIONS(tn_record_options, .layout = TN_LAYOUT_C, .max_alignment = 2),
        TN_OPTIONS(tn_record_options, .layout = TN_LAYOUT_C, .alignment = 32)};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        tn_type type = tn_record(f.cx, TN_KIND_STRUCT, names[i], options[i]);
        tn_add_field(f.cx, type, "a", f.u8, NULL);
        tn_add_field(f.cx, type, "b", f.u64, NULL);
        tn_finish_record(f.cx, type);
        tn_const a = tn_const_uint(f.m, f.u8, 1), b = tn_const_uint(f.m, f.u64, 2);
        define_constant(&f, names[i], tn_const_aggregate(f.m, type, TN_CONSTS(a, b)));
    }
    check_ir(&f, TN_O0,
             "CHECK: %Plain = type { i8, i64 }\n"
             "CHECK: %Packed = type <{ i8, [1 x i8], i64 }>\n"
             "CHECK: %Raised = type { i8, i64, [16 x i8] }\n"
             "CHECK: @Packed = {{.*}} <{ i8 1, [1 x i8] zeroinitializer, i64 2 }>, align 2\n"
             "CHECK: @Raised = {{.*}}, align 32");
    release(&f);
}

/* The bytes are those of clang's `struct { unsigned a : 3, b : 9; int c; } = {5, 258, 1}`. */
static void check_bit_fields(const char *target, const char *patterns) {
    Fixture f = fixture(target);
    tn_type type = tn_record(f.cx, TN_KIND_STRUCT, "Bits",
                             TN_OPTIONS(tn_record_options, .layout = TN_LAYOUT_C));
    tn_add_field(f.cx, type, "a", f.u32,
                 TN_OPTIONS(tn_field_options, .is_bit_field = true, .bit_width = 3));
    tn_add_field(f.cx, type, "b", f.u32,
                 TN_OPTIONS(tn_field_options, .is_bit_field = true, .bit_width = 9));
    tn_add_field(f.cx, type, "c", f.i32, NULL);
    tn_finish_record(f.cx, type);
    define_constant(
        &f, "bits",
        tn_const_aggregate(f.m, type,
                           TN_CONSTS(tn_const_uint(f.m, f.u32, 5), tn_const_uint(f.m, f.u32, 258),
                                     tn_const_int(f.m, f.i32, 1))));
    check_ir(&f, TN_O0, patterns);
    release(&f);
}

static void bit_fields_are_bytes_in_the_targets_order(void **state) {
    (void)state;
    check_bit_fields(LINUX, "CHECK: %Bits { [4 x i8] c\"\\15\\08\\00\\00\", i32 1 }");
    check_bit_fields("s390x-linux-gnu", "CHECK: %Bits { [4 x i8] c\"\\B0 \\00\\00\", i32 1 }");
}

static void addresses_may_refer_back_and_lie_within_unions(void **state) {
    (void)state;
    Fixture f = fixture("i686-linux-gnu");
    tn_type text = tn_pointer(f.cx, f.u8, TN_POINTER_CONST);
    tn_type either = tn_union(f.cx, "Either", TN_LAYOUT_C, TN_FIELDS({"p", text}, {"n", f.u64}));
    tn_type holder = tn_struct(f.cx, "Holder", TN_LAYOUT_C, TN_FIELDS({"k", f.u16}, {"e", either}));
    tn_global self = tn_declare_global(f.m, "self", holder, 0);
    tn_const inside = tn_const_pointer_cast(f.m, text, tn_const_address(f.m, self.symbol), 3);
    tn_const variant = tn_const_variant(f.m, either, 0, inside);
    tn_define_global(
        f.m, self,
        tn_const_aggregate(f.m, holder, TN_CONSTS(tn_const_uint(f.m, f.u16, 9), variant)));
    check_assembly(&f, TN_O0,
                   "CHECK: self:\n"
                   "CHECK-NEXT: .short 9\n"
                   "CHECK-NEXT: .zero 2\n"
                   "CHECK-NEXT: .long self+3\n"
                   "CHECK-NEXT: .zero 4\n"
                   "CHECK-NEXT: .size self, 12");
    release(&f);
}

static void large_arrays_are_data(void **state) {
    (void)state;
    Fixture f = fixture(LINUX);
    tn_const letters = tn_const_uint(f.m, f.u32, 0x64636261);
    define_constant(&f, "table", tn_const_repeat(f.m, tn_array(f.cx, f.u32, 100000), letters));
    tn_type huge = tn_array(f.cx, f.u64, 1 << 27);
    tn_define_global(f.m, tn_declare_global(f.m, "empty", huge, 0), tn_const_zero(f.m, huge));
    check_ir(&f, TN_O0,
             "CHECK: @table = constant [400000 x i8] c\"abcdabcd\n"
             "CHECK: @empty = global [1073741824 x i8] zeroinitializer, align 16");
    release(&f);
}

static void wide_scalars_keep_every_bit(void **state) {
    (void)state;
    Fixture f = fixture(LINUX);
    define_constant(&f, "wide", tn_const_wide(f.m, tn_uint(f.cx, 128), (tn_wide){1, 1}));
    define_constant(&f, "extended",
                    tn_const_float_bits(f.m, tn_float(f.cx, 80), (tn_wide){~0ULL, 0x3fff}));
    define_constant(&f, "nan", tn_const_float_bits(f.m, f.f64, (tn_wide){0x7ff0000000000123, 0}));
    check_ir(&f, TN_O0,
             "CHECK: @wide = constant i128 18446744073709551617, align 16\n"
             "CHECK: @extended = constant x86_fp80 0xK3FFFFFFFFFFFFFFFFFFF, align 16\n"
             "CHECK: @nan = constant double 0x7FF0000000000123");
    release(&f);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(structs_are_named_and_tuples_are_not),
        cmocka_unit_test(only_emitted_types_are_made),
        cmocka_unit_test(padding_is_spelled_out_only_where_llvm_would_differ),
        cmocka_unit_test(bit_fields_are_bytes_in_the_targets_order),
        cmocka_unit_test(addresses_may_refer_back_and_lie_within_unions),
        cmocka_unit_test(large_arrays_are_data),
        cmocka_unit_test(wide_scalars_keep_every_bit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
