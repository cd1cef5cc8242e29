/* What the builder knows of an access or an operation reaches LLVM's IR. */
#include "fixture.h"

static tn_type aligned_pointer(Fixture *f, tn_type pointee, uint32_t alignment, uint32_t flags) {
    return tn_pointer_with(f->cx, pointee,
                           TN_OPTIONS(tn_pointer_options, .alignment = alignment, .flags = flags));
}

/* Copies field "b" of one struct to field "c" of another. */
static void move_field(Fixture *f, const char *name, tn_type pointer) {
    tn_builder *b = begin(f, name, TN_SIGNATURE(f->cx, f->none, pointer, pointer));
    tn_value value = tn_load(b, tn_field(b, tn_deref(b, tn_param(b, 0)), "b"));
    tn_store(b, tn_field(b, tn_deref(b, tn_param(b, 1)), "c"), value);
    return_void(b);
}

static void accesses_state_the_alignment_of_their_place(void **state) {
    (void)state;
    Fixture f = fixture(LINUX);
    tn_type triple =
        tn_struct(f.cx, "Triple", TN_LAYOUT_C, TN_FIELDS({"a", f.u64}, {"b", f.u64}, {"c", f.u64}));
    move_field(&f, "natural", tn_pointer(f.cx, triple, 0));
    move_field(&f, "lowered", aligned_pointer(&f, triple, 2, 0));
    move_field(&f, "changing", aligned_pointer(&f, triple, 1, TN_POINTER_VOLATILE));
    check_ir(&f, TN_O0,
             "CHECK-LABEL: @natural\n"
             "CHECK: load i64, ptr {{.*}}, align 8\n"
             "CHECK: store i64 {{.*}}, align 8\n"
             "CHECK-LABEL: @lowered\n"
             "CHECK: load i64, ptr {{.*}}, align 2\n"
             "CHECK: store i64 {{.*}}, align 2\n"
             "CHECK-LABEL: @changing\n"
             "CHECK: load volatile i64, ptr {{.*}}, align 1{{$}}\n"
             "CHECK: store volatile i64 {{.*}}, align 1{{$}}");
    release(&f);
}

static void a_packed_field_goes_through_its_host(void **state) {
    (void)state;
    Fixture f = fixture(LINUX);
    tn_type u13 = tn_uint(f.cx, 13);
    tn_type packed = tn_struct(f.cx, "Packed", TN_LAYOUT_PACKED,
                               TN_FIELDS({"a", tn_uint(f.cx, 6)}, {"b", u13}, {"c", u13}));
    move_field(&f, "natural", tn_pointer(f.cx, packed, 0));
    move_field(&f, "lowered", aligned_pointer(&f, packed, 1, 0));
    check_ir(&f, TN_O0,
             "CHECK-LABEL: @natural\n"
             "CHECK: load i32, ptr %0, align 4\n"
             "CHECK: store i32 {{.*}}, ptr %1, align 4\n"
             "CHECK-LABEL: @lowered\n"
             "CHECK: load i32, ptr %0, align 1{{$}}\n"
             "CHECK: store i32 {{.*}}, ptr %1, align 1{{$}}");
    release(&f);
}

static void a_large_value_moves_by_one_copy(void **state) {
    (void)state;
    Fixture f = fixture(LINUX);
    tn_type large =
        tn_struct(f.cx, "Large", TN_LAYOUT_C, TN_FIELDS({"a", tn_array(f.cx, f.u32, 1 << 18)}));
    tn_type pointer = tn_pointer(f.cx, large, 0);
    tn_builder *b = begin(&f, "copy", TN_SIGNATURE(f.cx, f.none, pointer, pointer));
    tn_store(b, tn_deref(b, tn_param(b, 0)), tn_load(b, tn_deref(b, tn_param(b, 1))));
    return_void(b);
    check_ir(&f, TN_O1,
             "CHECK: define void @copy\n"
             "CHECK-NEXT: @llvm.mem{{.*}} align 4 {{.*}} align 4 {{.*}} i64 1048576,\n"
             "CHECK-NEXT: ret void");
    release(&f);
}

static void define_binary(Fixture *f, const char *name, tn_type type, tn_op op, tn_mode mode) {
    tn_builder *b = begin(f, name, TN_SIGNATURE(f->cx, type, type, type));
    return_value(b, tn_binary(b, op, mode, tn_param(b, 0), tn_param(b, 1)));
}

static void the_mode_and_the_sign_choose_the_instruction(void **state) {
    (void)state;
    Fixture f = fixture(LINUX);
    define_binary(&f, "wrapping", f.i32, TN_ADD, TN_WRAPPING);
    define_binary(&f, "signed", f.i32, TN_ADD, TN_UNCHECKED);
    define_binary(&f, "unsigned", f.u32, TN_MUL, TN_UNCHECKED);
    define_binary(&f, "exact", f.i32, TN_DIV_EXACT, TN_UNCHECKED);
    define_binary(&f, "checked", f.u32, TN_SUB, TN_CHECKED);
    tn_builder *b = begin(&f, "fast", TN_SIGNATURE(f.cx, f.f64, f.f64));
    tn_value square = tn_mul(b, tn_param(b, 0), tn_param(b, 0));
    tn_set_fast_math(b, true);
    return_value(b, tn_add(b, square, square));
    check_ir(&f, TN_O0,
             "CHECK: = add i32 %0, %1\n"
             "CHECK: = add nsw i32 %0, %1\n"
             "CHECK: = mul nuw i32 %0, %1\n"
             "CHECK: = sdiv exact i32 %0, %1\n"
             "CHECK: @llvm.usub.with.overflow.i32(i32 %0, i32 %1)\n"
             "CHECK: unreachable\n"
             "CHECK: = fmul double\n"
             "CHECK: = fadd fast double");
    release(&f);
}

static void a_wide_product_is_checked_without_a_helper_that_libgcc_lacks(void **state) {
    (void)state;
    Fixture f = fixture("aarch64-linux-gnu");
    define_binary(&f, "product", tn_int(f.cx, 128), TN_MUL, TN_CHECKED);
    check_assembly(&f, TN_O2, "CHECK-NOT: __muloti4");
    release(&f);

    f = fixture(NULL);
    tn_type wide = tn_int(f.cx, 128), signature = TN_SIGNATURE(f.cx, f.boolean, wide, wide);
    tn_builder *b = begin(&f, "overflows", signature);
    tn_value fault;
    tn_binary_flagged(b, TN_MUL, tn_param(b, 0), tn_param(b, 1), &fault);
    return_value(b, fault);
    tn_code *code = load(&f);
    bool (*overflows)(__int128, __int128) =
        (bool (*)(__int128, __int128))tn_code_function(code, "overflows", signature);
    const __int128 half = (__int128)1 << 63, most = (__int128)(~(unsigned __int128)0 >> 1);
    const __int128 samples[] = {0, 1, -1, 2, half, -half, 2 * half, -2 * half, most, -most - 1};
    for (size_t i = 0; i < COUNT_OF(samples) * COUNT_OF(samples); i++) {
        __int128 x = samples[i / COUNT_OF(samples)], y = samples[i % COUNT_OF(samples)], product;
        assert_int_equal(overflows(x, y), __builtin_mul_overflow(x, y, &product));
    }
    tn_code_release(code);
    release(&f);
}

static void a_vector_of_one_lane_is_computed_as_a_scalar(void **state) {
    (void)state;
    Fixture f = fixture(LINUX);
    tn_type single = tn_vector(f.cx, tn_uint(f.cx, 128), 1);
    tn_builder *b = begin(&f, "twice", TN_SIGNATURE(f.cx, f.none, tn_pointer(f.cx, single, 0)));
    tn_place place = tn_deref(b, tn_param(b, 0));
    tn_value x = tn_load(b, place);
    x = tn_binary(b, TN_ADD, TN_WRAPPING, x, x);
    tn_store(b, place, tn_shuffle(b, x, x, TN_LIST(uint32_t, 1)));
    return_void(b);
    check_ir(&f, TN_O0, "CHECK: add i128");
    free(emit(&f, TN_FORMAT_OBJECT, TN_O0));
    free(emit(&f, TN_FORMAT_OBJECT, TN_O2));
    release(&f);
}

static void atomics_keep_their_orderings(void **state) {
    (void)state;
    Fixture f = fixture("i686-linux-gnu");
    tn_builder *b = begin(&f, "f", TN_SIGNATURE(f.cx, f.none, aligned_pointer(&f, f.i64, 8, 0)));
    tn_place place = tn_deref(b, tn_param(b, 0));
    tn_value old = tn_atomic_load(b, place, TN_ACQUIRE);
    tn_atomic_store(b, place, old, TN_RELEASE);
    tn_atomic_update(b, TN_ATOMIC_MIN, place, old, TN_RELAXED);
    tn_atomic_compare_exchange(b, place, old, old, TN_ACQUIRE_RELEASE, TN_ACQUIRE, NULL);
    tn_atomic_fence(b, TN_SEQUENTIAL);
    return_void(b);
    check_ir(&f, TN_O0,
             "CHECK: load atomic i64, ptr %0 acquire, align 8\n"
             "CHECK: store atomic i64 {{.*}} release, align 8\n"
             "CHECK: atomicrmw min ptr %0, {{.*}} monotonic, align 8\n"
             "CHECK: cmpxchg ptr %0, {{.*}} acq_rel acquire, align 8\n"
             "CHECK: fence seq_cst");
    release(&f);
}

static void hints_and_scopes_reach_the_optimiser(void **state) {
    (void)state;
    Fixture f = fixture(LINUX);
    tn_func use = tn_declare(f.m, "use", TN_SIGNATURE(f.cx, f.none, tn_pointer(f.cx, f.u64, 0)));
    tn_builder *b = begin(&f, "f", TN_SIGNATURE(f.cx, f.none, f.boolean));
    tn_block rare = tn_block_new(b), done = tn_block_new(b);
    tn_branch_hinted(b, tn_param(b, 0), rare, done, TN_HINT_UNLIKELY);
    tn_position(b, rare);
    tn_scope_begin(b);
    tn_call(b, use, TN_VALUES(tn_address(b, tn_local_aligned(b, f.u64, NULL, 64))));
    tn_scope_end(b);
    tn_jump(b, done);
    tn_position(b, done);
    return_void(b);
    check_ir(&f, TN_O1,
             "CHECK: alloca [8 x i8], align 64\n"
             "CHECK: br i1 %0, {{.*}} !prof\n"
             "CHECK: call void @llvm.lifetime.start\n"
             "CHECK-NEXT: call void @use\n"
             "CHECK-NEXT: call void @llvm.lifetime.end\n"
             "CHECK: !\"branch_weights\", i32 1, i32 2000");
    release(&f);
}

static void a_tail_call_is_a_jump_even_unoptimised(void **state) {
    (void)state;
    Fixture f = fixture(LINUX);
    tn_type signature = TN_SIGNATURE(f.cx, f.u64, f.u64);
    tn_func next = tn_declare(f.m, "next", signature);
    tn_builder *b = begin(&f, "f", signature);
    tn_tail_call(b, next, TN_VALUES(tn_param(b, 0)));
    tn_end(b);
    check_assembly(&f, TN_O0, "CHECK-NOT: call\nCHECK: jmp next");
    release(&f);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(accesses_state_the_alignment_of_their_place),
        cmocka_unit_test(a_packed_field_goes_through_its_host),
        cmocka_unit_test(a_large_value_moves_by_one_copy),
        cmocka_unit_test(the_mode_and_the_sign_choose_the_instruction),
        cmocka_unit_test(a_wide_product_is_checked_without_a_helper_that_libgcc_lacks),
        cmocka_unit_test(a_vector_of_one_lane_is_computed_as_a_scalar),
        cmocka_unit_test(atomics_keep_their_orderings),
        cmocka_unit_test(hints_and_scopes_reach_the_optimiser),
        cmocka_unit_test(a_tail_call_is_a_jump_even_unoptimised),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
