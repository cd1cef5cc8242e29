/* Assembly, an intrinsic and features for one function, on each architecture. What an instruction
 * gives is from its maker's manual. */
#include "tenon/machine.h"
#include "extras.h"

#include <string.h>

typedef struct Dialect {
    const char *architecture;
    const char *subtract;           /* $0 = $1 - $2, where $0 is apart from both */
    const char *add_five;           /* $0 += $1, an immediate */
    const char *memory, *load;      /* a constraint, and $0 = the word at $1 */
    const char *real, *square_root; /* a constraint, and $0 = the root of the f64 in $1 */
    const char *named, *set_named;  /* a register, and how to put 7 in it */
    /* One of the two takes x and y, and needs the features. */
    const char *intrinsic, *features;
    uint32_t x, y, result;
    const char *instruction;
} Dialect;

/* The CRC-32C of four zero bytes, before its bits are inverted. */
#define CRC .x = 0xffffffff, .y = 0, .result = ~0x48674bc7U
#define X86                                                                                        \
    "movl $1, $0; subl $2, $0", "addl $1, $0", "m", "movl $1, $0", "x", "sqrtsd $1, $0", "={ecx}", \
        "movl $$7, %ecx", "llvm.x86.sse42.crc32.32.32", "+sse4.2", CRC

static const Dialect dialects[] = {
    {"x86_64", X86},
    {"i686", X86},
    {"aarch64", "sub ${0:w}, ${1:w}, ${2:w}", "add ${0:w}, ${0:w}, $1", "Q", "ldr ${0:w}, $1", "w",
     "fsqrt ${0:d}, ${1:d}", "={w9}", "mov w9, #7", "llvm.aarch64.crc32cw", "+crc", CRC},
    {"arm", "sub $0, $1, $2", "add $0, $0, $1", "m", "ldr $0, $1", "w", "vsqrt.f64 ${0:P}, ${1:P}",
     "={r2}", "mov r2, #7", "llvm.arm.qadd", "+dsp", .x = 0x7ffffff0, .y = 0x100,
     .result = 0x7fffffff},
    {"riscv64", "subw $0, $1, $2", "addiw $0, $0, $1", "m", "lw $0, $1", "f", "fsqrt.d $0, $1",
     "={t1}", "li t1, 7", NULL, "+zbb", 0xff, 0x0f, 0xf0, "andn $0, $1, $2"},
    {"s390x", "srk $0, $1, $2", "ahi $0, $1", "Q", "l $0, $1", "f", "sqdbr $0, $1", "={r3}",
     "lhi %r3, 7", NULL, "+miscellaneous-extensions-3", 0xff, 0x0f, 0xf0, "ncrk $0, $1, $2"},
    {"wasm32", .subtract = "local.get $1\nlocal.get $2\ni32.sub\nlocal.set $0"},
};

#define OPERANDS(...) TN_LIST(tn_asm_operand, __VA_ARGS__)

static void check_assembly(Program *p, const Dialect *d) {
    tn_builder *b = p->b;
    tn_type u32 = tn_uint(p->cx, 32), f64 = tn_float(p->cx, 64);
    tn_place word = tn_local(b, u32, NULL), other = tn_local(b, u32, NULL);
    tn_asm(b, d->subtract,
           OPERANDS({"=&r", .place = word}, {"r", .value = hidden_number(p, u32, 50)},
                    {"r", .value = hidden_number(p, u32, 13)}),
           "cc", 0);
    expect_number(p, "assembly on registers", tn_load(b, word), 37);
    if (!d->add_five) return;

    tn_asm(b, d->add_five, OPERANDS({"+r", .place = word}, {"i", .value = number(p, b, u32, 5)}),
           "cc", 0);
    tn_asm(b, d->load, OPERANDS({"=r", .place = other}, {d->memory, .place = word}), NULL, 0);
    expect_number(p, "assembly on an immediate and memory", tn_load(b, other), 42);
    tn_asm(b, d->set_named, OPERANDS({d->named, .place = word}), NULL, 0);
    expect_number(p, "assembly on a named register", tn_load(b, word), 7);

    const char output[] = {'=', d->real[0], 0};
    tn_place root = tn_local(b, f64, NULL);
    tn_value square = hidden(p, tn_float_value(b, f64, 6.25));
    tn_asm(b, d->square_root, OPERANDS({output, .place = root}, {d->real, .value = square}), NULL,
           0);
    expect(p, "assembly on floats", tn_load(b, root), tn_float_value(b, f64, 2.5));
}

static void check_own_features(Program *p, const Dialect *d) {
    tn_type u32 = tn_uint(p->cx, 32);
    tn_func function = tn_declare(p->m, NULL, TN_SIGNATURE(p->cx, u32, u32, u32));
    tn_set_features(p->m, function, d->features);
    tn_builder *b = tn_begin(p->m, function);
    if (d->intrinsic) {
        tn_return(b, tn_intrinsic(b, d->intrinsic, u32, TN_VALUES(tn_param(b, 0), tn_param(b, 1))));
    } else {
        tn_place result = tn_local(b, u32, NULL);
        tn_asm(b, d->instruction,
               OPERANDS({"=r", .place = result}, {"r", .value = tn_param(b, 0)},
                        {"r", .value = tn_param(b, 1)}),
               "cc", 0);
        tn_return(b, tn_load(b, result));
    }
    tn_end(b);
    tn_value x = hidden_number(p, u32, d->x), y = hidden_number(p, u32, d->y);
    expect_number(p, "a function's own features", tn_call(p->b, function, TN_VALUES(x, y)),
                  d->result);
}

void check_machine(Program *p) {
    const Dialect *d = dialects;
    while (strcmp(d->architecture, tn_context_target(p->cx)->architecture) != 0) d++;
    check_assembly(p, d);
    if (d->features) check_own_features(p, d);
    tn_type u32 = tn_uint(p->cx, 32);
    expect_number(p, "an intrinsic of every target",
                  tn_intrinsic(p->b, "llvm.bitreverse", u32, TN_VALUES(hidden_number(p, u32, 6))),
                  0x60000000);
}
