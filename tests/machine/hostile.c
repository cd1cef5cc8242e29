/* Random constraints, types and modifiers on every architecture. Each statement is refused or
 * compiles; LLVM neither crashes nor dies. `test_machine_hostile FIRST COUNT` runs other seeds. */
#include "tests/machine/support.h"
#include "tests/support/random.h"

#include <stdio.h>
#include <stdlib.h>

typedef struct Subject {
    const char *target, *features, *comment;
    const char *words; /* constraints, of which those in braces are clobbers too */
} Subject;

#define X86_WORDS                                                                                \
    "r r q Q R l a b c d S D A x x v Yz k Yk f t u I N e o @ccz {ah} {sil} {r9} {xmm1} {zmm20} " \
    "{k0} {k1} {st(2)} {mm0} "

static const Subject subjects[] = {
    {"x86_64-linux-gnu", NULL, "#", X86_WORDS},
    {"x86_64-linux-gnu", "+avx512bw,+avx512vl", "#", X86_WORDS},
    {"i686-linux-gnu", NULL, "#", X86_WORDS},
    {"aarch64-linux-gnu", NULL, "//",
     "r r w w x I K S Q @cceq {x0} {w1} {lr} {x18} {v0} {s1} {z0} {p1} "},
    {"arm-linux-gnueabihf", NULL, "@",
     "r r l w w t x I j Q Uv {r0} {r7} {lr} {s0} {d1} {d20} {q1} "},
    {"riscv64-linux-gnu", NULL, "#", "r r f f I J S A {a0} {x5} {ra} {fa0} {f3} {v0} "},
    {"s390x-linux-gnu", NULL, "#", "r r d a f f I K Q T {r0} {r2} {r14} {f0} {v1} "},
    {"wasm32-wasi", NULL, "#", "r r r "},
};

static uint64_t first_seed, seed_count = 2000;

static uint64_t random_below(uint64_t *random, uint64_t limit) {
    return next_random(random) % limit;
}

static void pick_word(uint64_t *random, const char *words, char word[16]) {
    const char *at = words + random_below(random, strlen(words) - 1);
    while (at > words && at[-1] != ' ') at--;
    snprintf(word, 16, "%.*s", (int)strcspn(at, " "), at);
}

static tn_type pick_type(uint64_t *random, Fixture *f) {
    tn_type scalars[] = {f->boolean,
                         f->u8,
                         f->i16,
                         f->u32,
                         f->u32,
                         f->u64,
                         f->usize,
                         f->f32,
                         f->f64,
                         tn_pointer(f->cx, f->u8, TN_POINTER_ALLOW_ZERO),
                         tn_uint(f->cx, 128),
                         tn_c(f->cx, TN_C_LONG_DOUBLE)};
    if (random_below(random, 4)) return scalars[random_below(random, 12)];
    return tn_vector(f->cx, scalars[random_below(random, 9)], 1U << random_below(random, 6));
}

static tn_asm_operand pick_operand(uint64_t *random, const Subject *s, Fixture *f, tn_builder *b,
                                   char text[24]) {
    static const char *const roles[] = {"", "", "=", "+", "=&"};
    char word[16];
    pick_word(random, random_below(random, 4) ? s->words : "m i n s 0 1 g ", word);
    const char *role = roles[random_below(random, 5)];
    snprintf(text, 24, "%s%s", role, word);
    if (!*role && random_below(random, 3) == 0) {
        tn_value number = tn_int_value(b, f->i32, (int64_t)random_below(random, 300) - 20);
        return (tn_asm_operand){text, .value = random_below(random, 4)
                                                   ? number
                                                   : tn_func_value(b, tn_find_func(f->m, "f"))};
    }
    tn_global global = tn_declare_global(f->m, NULL, pick_type(random, f), 0);
    tn_define_global(f->m, global, tn_const_zero(f->m, tn_symbol_type(f->m, global.symbol)));
    return (tn_asm_operand){text, .place = tn_volatile(b, tn_global_place(b, global))};
}

/* Gives whether it compiled. */
static bool try_seed(uint64_t seed) {
    uint64_t random = seed;
    const Subject *s = &subjects[random_below(&random, sizeof subjects / sizeof *subjects)];
    Fixture f =
        fixture_with(TN_OPTIONS(tn_context_options, .target = s->target, .features = s->features));
    tn_builder *b = begin(&f, "f", TN_SIGNATURE(f.cx, f.none));
    tn_asm_operand operands[3];
    char constraints[3][24], text[64], clobber[16];
    uint32_t count = 1 + (uint32_t)random_below(&random, 3);
    for (uint32_t i = 0; i < count; i++)
        operands[i] = pick_operand(&random, s, &f, b, constraints[i]);
    snprintf(text, sizeof text, random_below(&random, 3) ? "%s $0" : "%s ${0:%c}", s->comment,
             "bhwkqaAPVxtgcnHsdQRefyBLmzi"[random_below(&random, 27)]);
    pick_word(&random, s->words, clobber);
    tn_asm(b, text, operands, count, *clobber == '{' ? clobber : NULL, 0);
    tn_return_void(b);
    tn_end(b);
    bool is_compiled = compile_at(f.m, seed % 2 ? TN_O0 : TN_O1);
    if (!is_compiled && tn_context_error(f.cx)->code == TN_ERROR_BACKEND)
        fail_msg("seed %llu: %s", (unsigned long long)seed, tn_context_error(f.cx)->message);
    release(&f);
    return is_compiled;
}

static void no_statement_harms_llvm(void **state) {
    (void)state;
    uint64_t compiled_count = 0;
    for (uint64_t seed = first_seed; seed < first_seed + seed_count; seed++)
        compiled_count += try_seed(seed);
    assert_true(compiled_count >= seed_count / 20);
}

int main(int argc, char **argv) {
    if (argc == 3)
        first_seed = strtoull(argv[1], NULL, 10), seed_count = strtoull(argv[2], NULL, 10);
    const struct CMUnitTest tests[] = {cmocka_unit_test(no_statement_harms_llvm)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
