/* Assembly and intrinsics on AArch64. What each should give is from Arm's manual. */
#include "tests/machine/support.h"

#include <sys/syscall.h>
#include <unistd.h>

static void operands_keep_their_numbers(void **state) {
    Fixture *f = *state;
    tn_builder *b = begin(f, "f", TN_SIGNATURE(f->cx, f->i64, f->i64, f->i64));
    tn_place sum = local_with(b, tn_param(b, 0)), copy = tn_local(b, f->i64, NULL);
    tn_asm(b, "mov $2, $3; sub $1, $1, $0; add ${1:x}, $1, $1, lsl 1; add $1, $1, $2",
           OPERANDS({"r", .value = tn_param(b, 1)}, {"+r", .place = sum}, {"=&r", .place = copy},
                    {"i", .value = tn_int_value(b, f->i64, -5)}),
           NULL, 0);
    finish(f, b, tn_mul(b, tn_load(b, sum), tn_load(b, copy)));
    assert_int_equal(((int64_t (*)(int64_t, int64_t))compiled(f, "f"))(10, 3),
                     ((10 - 3) * 3 - 5) * -5);
}

static void named_registers(void **state) {
    Fixture *f = *state;
    tn_builder *b = begin(f, "pid", TN_SIGNATURE(f->cx, f->i64));
    tn_place result = tn_local(b, f->i64, NULL);
    tn_value number = tn_int_value(b, f->i64, SYS_getpid);
    tn_asm(b, "svc 0", OPERANDS({"={x0}", .place = result}, {"{x8}", .value = number}), "memory",
           TN_ASM_VOLATILE);
    finish(f, b, tn_load(b, result));
    assert_int_equal(((int64_t (*)(void))compiled(f, "pid"))(), getpid());
}

static void memory_and_float_operands(void **state) {
    Fixture *f = *state;
    tn_builder *b = begin(f, "f", TN_SIGNATURE(f->cx, f->f64, tn_pointer(f->cx, f->f64, 0)));
    tn_place root = tn_local(b, f->f64, NULL), number = tn_deref(b, tn_param(b, 0));
    tn_asm(b, "ldr ${0:d}, $1; fsqrt ${0:d}, ${0:d}; str xzr, $1",
           OPERANDS({"=&w", .place = root}, {"+Q", .place = number}), NULL, 0);
    finish(f, b, tn_load(b, root));
    double square = 81;
    assert_true(((double (*)(double *))compiled(f, "f"))(&square) == 9 && square == 0);
}

/* The check value of CRC-32C, from RFC 3720. */
static void an_intrinsic_with_a_feature(void **state) {
    Fixture *f = *state;
    tn_type signature = TN_SIGNATURE(f->cx, f->u32, f->u32, f->u32);
    tn_func step = tn_declare(f->m, NULL, signature);
    tn_builder *b = tn_begin(f->m, step);
    finish(
        f, b,
        tn_intrinsic(b, "llvm.aarch64.crc32cb", f->u32, TN_VALUES(tn_param(b, 0), tn_param(b, 1))));
    tn_set_features(f->m, step, "+crc");
    b = begin(f, "f", signature);
    finish(f, b, tn_call(b, step, TN_VALUES(tn_param(b, 0), tn_param(b, 1))));
    uint32_t (*run)(uint32_t, uint32_t) = (void *)compiled(f, "f"), crc = UINT32_MAX;
    for (const char *at = "123456789"; *at; at++) crc = run(crc, (uint8_t)*at);
    assert_int_equal(~crc, 0xe3069283);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        EVERYWHERE(operands_keep_their_numbers),
        EVERYWHERE(named_registers),
        EVERYWHERE(memory_and_float_operands),
        EVERYWHERE(an_intrinsic_with_a_feature),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
