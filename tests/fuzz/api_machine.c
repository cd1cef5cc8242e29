/* The API fuzzer's steps with inline assembly and intrinsics. */
#include "tests/fuzz/api_body.h"

#define CHOICE(list, choice) ((list)[(choice) % (sizeof(list) / sizeof *(list))])

static tn_asm_operand make_operand(Body *body, uint8_t choice, uint8_t type_choice) {
    static const char *const constraints[] = {"r",  "=r", "+r", "m", "=m",    "+m",    "i",  "=&r",
                                              "ri", "0",  "x",  "w", "{rax}", "={x0}", "=x", ""};
    const char *constraint = CHOICE(constraints, choice);
    tn_type type = PICK(body->f->types, type_choice);
    bool is_place = strchr("=+m", constraint[0]) != NULL;
    if (is_place != (choice >= 240))
        return (tn_asm_operand){constraint, .place = tn_local(body->b, type, NULL)};
    return (tn_asm_operand){constraint, .value = value_of(body, type, choice / 16)};
}

static void make_assembly(Body *body, Step s) {
    static const char *const texts[] = {"",   "nop",       "/* $0 */", "/* ${0:k} $1 $$ */",
                                        "$9", "/* ${0 */", "nonsense", "1: nop"};
    static const char *const clobbers[] = {NULL, "cc", "memory", "rcx,r11", "x9", ",", "rsp", ""};
    tn_asm_operand operands[3] = {0};
    for (int i = 0; i < s.e % 4; i++)
        operands[i] = make_operand(body, i == 1 ? s.b : s.a + i, i == 1 ? s.c / 16 : s.c);
    tn_asm(body->b, CHOICE(texts, s.d), operands, s.e % 4, CHOICE(clobbers, s.d / 8), s.e / 4 % 8);
    for (int i = 0; i < s.e % 4; i++)
        if (operands[i].place.owner) KEEP(body->places, operands[i].place);
}

static void call_intrinsic(Body *body, Step s) {
    static const char *const names[] = {"llvm.x86.sse42.crc32.32.8",
                                        "llvm.x86.rdtsc",
                                        "llvm.x86.sse2.pause",
                                        "llvm.x86.sse2.pmadd.wd",
                                        "llvm.aarch64.crc32w",
                                        "llvm.aarch64.neon.smax",
                                        "llvm.riscv.orc.b",
                                        "llvm.wasm.memory.size",
                                        "llvm.ctpop",
                                        "llvm.prefetch",
                                        "llvm.sadd.with.overflow",
                                        "llvm.unknown"};
    tn_value arguments[3] = {0};
    for (int i = 0; i < s.e % 4; i++)
        arguments[i] = value_of(body, PICK(body->f->types, i ? s.c : s.b), s.d + i);
    KEEP(body->values, tn_intrinsic(body->b, CHOICE(names, s.a),
                                    PICK(body->f->types, s.b + s.e / 4), arguments, s.e % 4));
}

void machine_step(Body *body, Step s, int form) {
    (form % 3 ? make_assembly : call_intrinsic)(body, s);
    body->f->has_machine_code |= !tn_builder_failed(body->b);
}
