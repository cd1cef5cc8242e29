/* Assembly and intrinsics on x86-64. What each should give is from Intel's manual. */
#include "tests/machine/support.h"
#include "tests/support/ir_text.h"

#include <cpuid.h>
#include <sys/syscall.h>
#include <unistd.h>

static void operands_keep_their_numbers(void **state) {
    Fixture *f = *state;
    tn_builder *b = begin(f, "f", TN_SIGNATURE(f->cx, f->i64, f->i64, f->i64));
    tn_place sum = local_with(b, tn_param(b, 0)), copy = tn_local(b, f->i64, NULL);
    tn_asm(b, "movq $3, $2; subq $0, $1; imulq $$3, $1, ${1:q}; addq $2, $1",
           OPERANDS({"r", .value = tn_param(b, 1)}, {"+r", .place = sum}, {"=&r", .place = copy},
                    {"ri", .value = tn_int_value(b, f->i64, -5)}),
           "cc", 0);
    finish(f, b, tn_mul(b, tn_load(b, sum), tn_load(b, copy)));
    assert_int_equal(((int64_t (*)(int64_t, int64_t))compiled(f, "f"))(10, 3),
                     ((10 - 3) * 3 - 5) * -5);
    assert_int_equal(count_in_ir(f->m, "\"=r,=&r,r,i,0,~{cc}"), 1);
}

static void named_registers_and_ties(void **state) {
    Fixture *f = *state;
    tn_builder *b = begin(f, "pid", TN_SIGNATURE(f->cx, f->i64));
    tn_place result = tn_local(b, f->i64, NULL);
    tn_asm(b, "syscall",
           OPERANDS({"=a", .place = result}, {"0", .value = tn_int_value(b, f->i32, SYS_getpid)}),
           "rcx, r11, memory", TN_ASM_VOLATILE);
    finish(f, b, tn_load(b, result));

    b = begin(f, "vendor", TN_SIGNATURE(f->cx, f->u32));
    tn_place leaf = local_with(b, tn_uint_value(b, f->u32, 0)), word = tn_local(b, f->u32, NULL);
    tn_asm(b, "cpuid", OPERANDS({"+{eax}", .place = leaf}, {"={ebx}", .place = word}), "ecx,edx",
           0);
    finish(f, b, tn_load(b, word));

    unsigned a, vendor, c, d;
    __cpuid(0, a, vendor, c, d);
    assert_int_equal(((int64_t (*)(void))compiled(f, "pid"))(), getpid());
    assert_int_equal(((uint32_t (*)(void))compiled(f, "vendor"))(), vendor);
}

static void memory_operands(void **state) {
    Fixture *f = *state;
    tn_type pair = tn_array(f->cx, f->u32, 2);
    tn_builder *b = begin(f, "f", TN_SIGNATURE(f->cx, f->u32, tn_pointer(f->cx, pair, 0), f->u32));
    tn_place whole = tn_deref(b, tn_param(b, 0)), scratch = tn_local(b, f->u32, NULL);
    tn_value before = tn_load(b, whole), zero = tn_uint_value(b, f->usize, 0);
    tn_asm(
        b, "movl $2, $1; addl $1, $0",
        OPERANDS({"+m", .place = whole}, {"=&r", .place = scratch}, {"m", .value = tn_param(b, 1)}),
        "cc", 0);
    finish(f, b, tn_sub(b, tn_load(b, tn_element(b, whole, zero)), tn_item(b, before, zero)));
    uint32_t numbers[] = {40, 7};
    assert_int_equal(((uint32_t (*)(uint32_t *, uint32_t))compiled(f, "f"))(numbers, 2), 2);
    assert_int_equal(numbers[0], 42);
    assert_int_equal(numbers[1], 7);
}

static void narrow_outputs_are_made_valid(void **state) {
    Fixture *f = *state;
    tn_builder *b = begin(f, "f", TN_SIGNATURE(f->cx, f->i32, f->u32, f->u32));
    tn_place carry = tn_local(b, f->boolean, NULL), small = tn_local(b, tn_int(f->cx, 3), NULL);
    tn_place sum = local_with(b, tn_param(b, 0));
    tn_asm(b, "add $1, $3\n mov $2, 0x7e",
           OPERANDS({"=@ccc", .place = carry}, {"+r", .place = sum}, {"=q", .place = small},
                    {"r", .value = tn_param(b, 1)}),
           NULL, TN_ASM_INTEL);
    finish(f, b,
           tn_select(b, tn_load(b, carry), tn_cast(b, TN_CHECKED, f->i32, tn_load(b, small)),
                     tn_int_value(b, f->i32, 9)));
    int32_t (*run)(uint32_t, uint32_t) = (void *)compiled(f, "f");
    assert_int_equal(run(1, 2), 9);
    assert_int_equal(run(UINT32_MAX, 2), -2);
}

static void floats_in_both_units(void **state) {
    Fixture *f = *state;
    tn_builder *b = begin(f, "f", TN_SIGNATURE(f->cx, f->f64, f->f64));
    tn_place x = tn_local(b, f->f64, NULL);
    tn_asm(b, "sqrtsd $1, $0", OPERANDS({"=x", .place = x}, {"xm", .value = tn_param(b, 0)}), NULL,
           0);
    tn_asm(b, "fsqrt", OPERANDS({"+t", .place = x}), NULL, 0);
    finish(f, b, tn_load(b, x));
    assert_true(((double (*)(double))compiled(f, "f"))(81) == 3);
}

static void a_call_from_assembly(void **state) {
    Fixture *f = *state;
    tn_func callee = tn_declare(f->m, NULL, TN_SIGNATURE(f->cx, f->i32));
    tn_builder *b = tn_begin(f->m, callee);
    finish(f, b, tn_int_value(b, f->i32, 77));
    b = begin(f, "f", TN_SIGNATURE(f->cx, f->i32));
    tn_place result = tn_local(b, f->i32, NULL);
    tn_asm(b, "jmp .L${:uid}; ud2; .L${:uid}: call ${1:P}",
           OPERANDS({"=a", .place = result}, {"s", .value = tn_func_value(b, callee)}),
           "rcx,rdx,rsi,rdi,r8,r9,r10,r11,memory", TN_ASM_ALIGN_STACK);
    finish(f, b, tn_load(b, result));
    assert_int_equal(((int32_t (*)(void))compiled(f, "f"))(), 77);
}

static void only_volatile_statements_stay_when_unused(void **state) {
    Fixture *f = *state;
    static uint32_t count;
    count = 0;
    tn_builder *b = begin(f, "f", TN_SIGNATURE(f->cx, f->none, f->usize));
    tn_place unused = tn_local(b, f->u32, NULL);
    for (int i = 0; i < 2; i++) {
        tn_asm(b, "incl ($1)", OPERANDS({"=r", .place = unused}, {"r", .value = tn_param(b, 0)}),
               NULL, TN_ASM_VOLATILE);
        tn_asm(b, "addl $$10, ($0)", OPERANDS({"r", .value = tn_param(b, 0)}), NULL, 0);
    }
    tn_asm(b, "addl $$100, ($1)", OPERANDS({"=r", .place = unused}, {"r", .value = tn_param(b, 0)}),
           NULL, 0);
    finish(f, b, tn_void_value(b));
    ((void (*)(uint32_t *))compiled(f, "f"))(&count);
    assert_int_equal(f->options->optimization == TN_O0 ? count % 100 : count, 22);
}

/* The check value of CRC-32C, from RFC 3720. */
static void an_intrinsic_with_a_feature(void **state) {
    Fixture *f = *state;
    tn_type signature = TN_SIGNATURE(f->cx, f->u32, f->u32, f->u8);
    tn_func step = tn_declare(f->m, NULL, signature);
    tn_add_attributes(f->m, step, TN_FUNC_INLINE);
    tn_builder *b = tn_begin(f->m, step);
    finish(f, b,
           tn_intrinsic(b, "llvm.x86.sse42.crc32.32.8", f->u32,
                        TN_VALUES(tn_param(b, 0), tn_param(b, 1))));
    tn_set_features(f->m, step, "+sse4.2");
    b = begin(f, "f", signature);
    finish(f, b, tn_call(b, step, TN_VALUES(tn_param(b, 0), tn_param(b, 1))));
    uint32_t (*run)(uint32_t, uint8_t) = (void *)compiled(f, "f"), crc = UINT32_MAX;
    for (const char *at = "123456789"; *at; at++) crc = run(crc, (uint8_t)*at);
    assert_int_equal(~crc, 0xe3069283);
}

static void several_results_and_overloads(void **state) {
    Fixture *f = *state;
    tn_builder *b = begin(f, "f", TN_SIGNATURE(f->cx, f->u64, f->u64, f->u64));
    tn_value both = tn_intrinsic(
        b, "llvm.x86.addcarry.64", tn_tuple(f->cx, TN_LAYOUT_C, TN_TYPES(f->u8, f->u64)),
        TN_VALUES(tn_uint_value(b, f->u8, 1), tn_param(b, 0), tn_param(b, 1)));
    tn_value carry = tn_intrinsic(b, "llvm.bitreverse", f->u8, TN_VALUES(tn_member_at(b, both, 0)));
    tn_value ones = tn_intrinsic(b, "llvm.ctpop.i64", f->u64, TN_VALUES(tn_member_at(b, both, 1)));
    tn_intrinsic(b, "llvm.x86.sse2.pause", f->none, NULL, 0);
    finish(f, b, tn_add(b, ones, tn_cast(b, TN_CHECKED, f->u64, carry)));
    assert_int_equal(((uint64_t (*)(uint64_t, uint64_t))compiled(f, "f"))(UINT64_MAX, 7), 128 + 3);
}

/* The caller has no AVX, so the vector travels in memory. */
static void wide_vectors_cross_into_a_function_with_avx(void **state) {
    Fixture *f = *state;
    if (!__builtin_cpu_supports("avx2")) skip();
    tn_type vector = tn_vector(f->cx, f->i32, 8);
    tn_func shift = tn_declare(f->m, "shift", TN_SIGNATURE(f->cx, vector, vector));
    tn_set_features(f->m, shift, "+avx2");
    tn_builder *b = tn_begin(f->m, shift);
    tn_place x = local_with(b, tn_intrinsic(b, "llvm.x86.avx2.psllv.d.256", vector,
                                            TN_VALUES(tn_param(b, 0), tn_param(b, 0))));
    tn_asm(b, "vpaddd $0, $0, $0", OPERANDS({"+x", .place = x}), NULL, 0);
    finish(f, b, tn_load(b, x));
    b = begin(f, "f", TN_SIGNATURE(f->cx, f->i32, f->i32));
    tn_value shifted = tn_call(b, shift, TN_VALUES(tn_splat(b, vector, tn_param(b, 0))));
    finish(f, b, tn_reduce(b, TN_ADD, shifted));
    assert_int_equal(((int32_t (*)(int32_t))compiled(f, "f"))(3), 8 * 2 * (3 << 3));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        EVERYWHERE(operands_keep_their_numbers),
        EVERYWHERE(named_registers_and_ties),
        EVERYWHERE(memory_operands),
        EVERYWHERE(narrow_outputs_are_made_valid),
        EVERYWHERE(floats_in_both_units),
        EVERYWHERE(a_call_from_assembly),
        EVERYWHERE(only_volatile_statements_stay_when_unused),
        EVERYWHERE(an_intrinsic_with_a_feature),
        EVERYWHERE(several_results_and_overloads),
        EVERYWHERE(wide_vectors_cross_into_a_function_with_avx),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
