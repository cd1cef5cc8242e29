/* What LLVM would print or die of is an error value, and nothing is printed. */
#include "fixture.h"
#include "tests/support/leaks.h"
#include "tests/support/ledger.h"

#include <malloc.h>
#include <unistd.h>

static void define_sum(Fixture *f, const char *name) {
    tn_builder *b = begin(f, name, TN_SIGNATURE(f->cx, f->f64, f->f64, f->f64));
    return_value(b, tn_add(b, tn_param(b, 0), tn_param(b, 1)));
}

static bool compiles_in_silence(Fixture *f) {
    FILE *printed = tmpfile();
    int saved = dup(STDERR_FILENO);
    if (!printed || saved < 0) abort();
    dup2(fileno(printed), STDERR_FILENO);
    char *object = try_emit(f, TN_FORMAT_OBJECT, TN_O0);
    dup2(saved, STDERR_FILENO);
    close(saved);
    bool compiled = object != NULL;
    free(object);
    assert_int_equal(lseek(fileno(printed), 0, SEEK_END), 0);
    fclose(printed);
    return compiled;
}

static void expect_refusal(Fixture *f, tn_error_code code, const char *text) {
    assert_false(compiles_in_silence(f));
    const tn_error *error = tn_context_error(f->cx);
    if (!strstr(error->text, text)) fail_msg("%s", error->text);
    assert_int_equal(error->code, code);
    release(f);
}

static Fixture sum_for(const char *target, const char *cpu, const char *features) {
    Fixture f = fixture_with(
        TN_OPTIONS(tn_context_options, .target = target, .cpu = cpu, .features = features));
    define_sum(&f, "sum");
    return f;
}

static void bad_processors_and_features_are_named(void **state) {
    (void)state;
    static const char *const cases[][4] = {
        {LINUX, "pentium9", NULL, "unknown CPU 'pentium9' for x86_64-linux-gnu"},
        {LINUX, "cortex-a72", NULL, "unknown CPU 'cortex-a72'"},
        {LINUX, "help", NULL, "unknown CPU 'help'"},
        {LINUX, NULL, "+avx2,+warp", "unknown feature 'warp' for x86_64-linux-gnu"},
        {LINUX, NULL, "+", "unknown feature ''"},
        {LINUX, NULL, "avx2", "the feature 'avx2' needs a + or a - before it"},
        {LINUX, NULL, "-sse2", "the feature '-sse2' contradicts the target x86_64-linux-gnu"},
        {LINUX, "i386", NULL, "the CPU 'i386' contradicts the target x86_64-linux-gnu"},
        {"riscv64-linux-gnu", "generic-rv32", NULL, "the CPU 'generic-rv32' contradicts"},
        {"riscv64-linux-gnu", NULL, "+zcf", "the feature '+zcf' contradicts"},
        {"riscv64-linux-gnu", NULL, "+zhinx", "the feature '+zhinx' contradicts"},
        {"riscv64-linux-gnu", NULL, "-d", "the feature '-d' contradicts"},
        {"wasm32-wasi", "native", NULL, "this machine's CPU cannot run wasm32-wasi"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Fixture f = sum_for(cases[i][0], cases[i][1], cases[i][2]);
        expect_refusal(&f, TN_ERROR_TARGET, cases[i][3]);
    }
}

static void good_processors_and_features_are_used(void **state) {
    (void)state;
    Fixture f = sum_for(LINUX, "haswell", NULL);
    check_assembly(&f, TN_O2, "CHECK: vaddsd");
    release(&f);
    f = sum_for(LINUX, "haswell", "+bmi,-avx");
    check_assembly(&f, TN_O2, "CHECK: {{[^v]}}addsd");
    release(&f);
    f = sum_for(NULL, "native", NULL);
    assert_true(compiles_in_silence(&f));
    release(&f);
    for (uint32_t i = 0; tn_target_at(i); i++) {
        f = sum_for(tn_target_at(i)->triple, NULL, NULL);
        assert_true(compiles_in_silence(&f));
        release(&f);
    }
}

static void bad_sections_are_named(void **state) {
    (void)state;
    Fixture f = fixture(LINUX);
    define_sum(&f, "sum");
    tn_set_section(f.m, tn_find_func(f.m, "sum").symbol, "llvm.metadata");
    expect_refusal(&f, TN_ERROR_TARGET, "the section 'llvm.metadata' of 'sum' is reserved by LLVM");
    f = fixture("wasm32-wasi");
    tn_set_section(f.m, define_constant(&f, "one", tn_const_int(f.m, f.i32, 1)).symbol, ".text");
    expect_refusal(&f, TN_ERROR_TARGET, "'one' cannot be in '.text'");
    const char *sections[] = {".text.mine", "__TEXT,", "__TEXT,__seventeen_chars"};
    for (size_t i = 0; i < COUNT_OF(sections); i++) {
        f = sum_for("aarch64-apple-macos", NULL, NULL);
        tn_set_section(f.m, tn_find_func(f.m, "sum").symbol, sections[i]);
        expect_refusal(&f, TN_ERROR_TARGET, "of 'sum' is not \"segment,section\"");
    }
}

static void mach_o_sections_are_read_whole(void **state) {
    (void)state;
    static const char *const cases[][3] = {
        {"__DATA,__a", "__DATA,__b,no_such", "has the unknown type 'no_such'"},
        {"__DATA,__a", "__DATA,__b,regular,debug+odd", "has the unknown attribute 'odd'"},
        {"__DATA,__a", "__DATA,__a,regular,no_dead_strip", "has another type or other attributes"},
        {"__DATA,__a, regular, no_toc+no_dead_strip", "__DATA,__a", NULL},
        {"__DATA,__a", "__DATA,__a,regular,none", NULL},
        {"__DATA,__a", "__TEXT,__text,regular", "has another type or other attributes"},
        {"__DATA,__data,regular", "__TEXT,__text,regular,pure_instructions", NULL},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Fixture f = fixture("x86_64-apple-macos");
        for (int k = 0; k < 2; k++)
            tn_set_section(f.m,
                           define_constant(&f, k ? "b" : "a", tn_const_int(f.m, f.i32, 1)).symbol,
                           cases[i][k]);
        if (cases[i][2]) {
            expect_refusal(&f, TN_ERROR_TARGET, cases[i][2]);
        } else {
            assert_true(compiles_in_silence(&f));
            release(&f);
        }
    }
}

static Fixture tail_call_for_wasm(const char *features) {
    Fixture f =
        fixture_with(TN_OPTIONS(tn_context_options, .target = "wasm32-wasi", .features = features));
    tn_func spin = tn_declare(f.m, "spin", TN_SIGNATURE(f.cx, f.none));
    tn_builder *b = tn_begin(f.m, spin);
    tn_tail_call(b, spin, NULL, 0);
    tn_end(b);
    return f;
}

static void a_tail_call_needs_its_feature_on_wasm(void **state) {
    (void)state;
    Fixture f = tail_call_for_wasm("+tail-call,-tail-call");
    expect_refusal(&f, TN_ERROR_TARGET, "the tail call in 'spin' needs the feature +tail-call");
    f = tail_call_for_wasm("+tail-call");
    check_assembly(&f, TN_O0, "CHECK: return_call spin");
    release(&f);
}

static void llvms_own_diagnostics_are_captured(void **state) {
    (void)state;
    Fixture f = fixture(LINUX);
    tn_set_section(f.m, define_constant(&f, "one", tn_const_int(f.m, f.i32, 1)).symbol, ".sbss");
    expect_refusal(&f, TN_ERROR_BACKEND, "non-zero");
}

static void the_process_outlives_a_fatal_error(void **state) {
    (void)state;
    Fixture f = sum_for("riscv64-linux-gnu", NULL, "+zvl128b");
    excuse_leaks();
    expect_refusal(&f, TN_ERROR_BACKEND, "requires 'v'");
    check_leaks_again();
    f = sum_for(LINUX, NULL, NULL);
    assert_true(compiles_in_silence(&f));
    release(&f);
}

/* ---- Memory ---- */

static void refuse_atomic_without_its_feature(void) {
    Fixture f = fixture_with(
        TN_OPTIONS(tn_context_options, .target = "riscv64-linux-gnu", .features = "-a"));
    tn_builder *b = begin(&f, "bump", TN_SIGNATURE(f.cx, f.i32, tn_pointer(f.cx, f.i32, 0)));
    return_value(b, tn_atomic_update(b, TN_ATOMIC_ADD, tn_deref(b, tn_param(b, 0)),
                                     tn_int_value(b, f.i32, 1), TN_SEQUENTIAL));
    expect_refusal(&f, TN_ERROR_BACKEND, "LLVM: ");
}

static void refuse_vector_length_without_vectors(void) {
    Fixture f = sum_for("riscv64-linux-gnu", NULL, "+zvl256b");
    expect_refusal(&f, TN_ERROR_BACKEND, "requires 'v'");
}

static void a_fatal_error_that_repeats_loses_no_more(void **state) {
    (void)state;
    void (*const refusals[])(void) = {refuse_vector_length_without_vectors,
                                      refuse_atomic_without_its_feature};
    /* An older LLVM calls a helper for the atomic. */
    for (size_t i = 0; i < (LLVM_MAJOR >= 22 ? 2 : 1); i++) {
        excuse_leaks();
        for (int round = 0; round < 2; round++) refusals[i]();
        check_leaks_again();
        size_t before = mallinfo2().uordblks;
        for (int round = 0; round < 50; round++) refusals[i]();
        assert_in_range(mallinfo2().uordblks, 0, before + 50000);
    }
}

static void ignore(void *data, const char *bytes, size_t size) {
    (void)data, (void)bytes, (void)size;
}

/* False if the allocation that was to fail never came. */
static bool compile_with_failure(long position, bool in_jit) {
    Ledger ledger = {0};
    Fixture f = fixture_in(ledger_context(&ledger));
    define_sum(&f, "sum");
    tn_type pair = tn_tuple(f.cx, TN_LAYOUT_C, TN_TYPES(f.u8, tn_optional(f.cx, f.f64)));
    define_constant(&f, "pair", tn_const_zero(f.m, pair));
    const tn_compile_options *options = TN_OPTIONS(tn_compile_options, .debug_info = true);
    ledger.failing_request = ledger.requests + 1 + position;
    if (in_jit) {
        tn_jit *jit = tn_jit_new(f.cx, options);
        tn_code_release(tn_jit_add(jit, f.m));
        tn_jit_release(jit);
    } else {
        tn_emit_to_memory(f.m, TN_FORMAT_OBJECT, options, ignore, NULL);
    }
    const tn_error *error = tn_context_error(f.cx);
    bool failed = ledger_has_refused(&ledger);
    assert_int_equal(error ? error->code : TN_OK, failed ? TN_ERROR_MEMORY : TN_OK);
    release(&f);
    assert_int_equal(ledger.live_blocks, 0);
    return failed;
}

static void each_allocation_may_fail(void **state) {
    (void)state;
    for (int in_jit = 0; in_jit < 2; in_jit++) {
        long position = 0;
        while (compile_with_failure(position, in_jit)) position++;
        assert_true(position > 5);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bad_processors_and_features_are_named),
        cmocka_unit_test(mach_o_sections_are_read_whole),
        cmocka_unit_test(good_processors_and_features_are_used),
        cmocka_unit_test(bad_sections_are_named),
        cmocka_unit_test(a_tail_call_needs_its_feature_on_wasm),
        cmocka_unit_test(llvms_own_diagnostics_are_captured),
        cmocka_unit_test(the_process_outlives_a_fatal_error),
        cmocka_unit_test(a_fatal_error_that_repeats_loses_no_more),
        cmocka_unit_test(each_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
