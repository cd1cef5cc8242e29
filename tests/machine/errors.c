/* What is refused, in which words, and that nothing is lost by it. */
#include "tests/machine/support.h"
#include "tests/support/leaks.h"
#include "tests/support/ledger.h"

#include <malloc.h>

typedef struct Case {
    const char *text, *first, *second, *clobbers, *message;
} Case;

static void bad_statements_are_refused_at_once(void **state) {
    (void)state;
    /* The first operand is a place of type u32, and the second a parameter of type u64. */
    static const Case cases[] = {
        {"", "", "r", NULL, "operand 0 (\"\") has no constraint"},
        {"", "=w", "r", NULL,
         "operand 0 (\"=w\") has a constraint that x86_64-linux-gnu does not know"},
        {"", "={rax", "r", NULL,
         "operand 0 (\"={rax\") has a constraint that x86_64-linux-gnu does not know"},
        {"", "={rsp}", "r", NULL,
         "operand 0 (\"={rsp}\") names a register that the compiler keeps for itself"},
        {"", "=t", "r", NULL, "operand 0 (\"=t\") cannot hold u32"},
        {"", "=r", "=r", NULL, "operand 1 (\"=r\") is an output, and so needs a place"},
        {"", "=r", "i", NULL,
         "operand 1 (\"i\") needs a constant integer, or the address of a symbol"},
        {"", "=r", "&r", NULL, "operand 1 (\"&r\") is an input, and only an output can have '&'"},
        {"", "=r", "@ccz", NULL,
         "operand 1 (\"@ccz\") is a condition, which can only be an output"},
        {"", "+r", "0", NULL,
         "operand 1 can share only the register of an output that has no other input"},
        {"", "=r", "7", NULL,
         "operand 1 can share only the register of an output that has no other input"},
        {"", "+a", "{rax}", NULL, "operands 0 and 1 both need {ax}"},
        {"", "=a", "r", "eax", "the clobber 'eax' holds operand 0"},
        {"", "=r", "r", "x0", "the clobber 'x0' is no register of x86_64-linux-gnu"},
        {"", "=r", "r", "rbp",
         "the clobber 'rbp' is a register that the compiler keeps for itself"},
        {"mov $2, $0", "=r", "r", NULL,
         "'$2' in the template names no operand; $$ is a dollar sign"},
        {"mov $x, $0", "=r", "r", NULL,
         "'$x' in the template is none of $0, ${0:k} and $$, which is a dollar sign"},
        {"${0:k", "=r", "r", NULL,
         "'${0:k' in the template is none of $0, ${0:k} and $$, which is a dollar sign"},
        {"${0:x}", "=r", "r", NULL,
         "'${0:x}' in the template has a modifier that is not one of 'bhwkqaAPV'"},
        {"$($(", "=r", "r", NULL, "'$(' in the template is out of place"},
        {".PRINT \"x\"", "=r", "r", NULL, "the template has .print, and Tenon never prints"},
        {NULL, "=r", "r", NULL, "the template is null"},
    };
    for (const Case *c = cases; c < cases + sizeof cases / sizeof *cases; c++) {
        Fixture f = fixture("x86_64-linux-gnu");
        tn_builder *b = begin(&f, "f", TN_SIGNATURE(f.cx, f.none, f.u64));
        tn_asm(b, c->text,
               OPERANDS({c->first, .place = tn_local(b, f.u32, NULL)},
                        {c->second, .value = tn_param(b, 0)}),
               c->clobbers, 0);
        assert_non_null(tn_context_error(f.cx));
        assert_string_equal(tn_context_error(f.cx)->text, c->message);
        release(&f);
    }
}

static void bad_features_are_refused_at_once(void **state) {
    (void)state;
    Fixture f = fixture_with(
        TN_OPTIONS(tn_context_options, .target = "x86_64-linux-gnu", .features = "+avx"));
    tn_func function = tn_declare(f.m, "f", TN_SIGNATURE(f.cx, f.none));
    tn_set_features(f.m, function, "+neon");
    assert_error(f.cx, TN_ERROR_TARGET,
                 "tn_set_features: unknown feature 'neon' for x86_64-linux-gnu");
    tn_set_features(f.m, function, "+fma,-sse4.1");
    assert_error(f.cx, TN_ERROR_TARGET,
                 "tn_set_features: the feature '-sse4.1' takes away registers that pass arguments "
                 "on x86_64-linux-gnu");
    release(&f);
}

static tn_builder *begin_at_line_7(Fixture *f) {
    tn_builder *b = begin(f, "f", TN_SIGNATURE(f->cx, f->none, f->u32));
    tn_asm(b, "nop", NO_OPERANDS, NULL, 0);
    tn_set_location(b, (tn_location){tn_source_file(f->cx, "a.src"), 7, 2});
    return b;
}

static void end(tn_builder *b) {
    tn_return_void(b);
    assert_true(tn_end(b));
}

static void the_direct_back_end_says_what_needs_llvm(void **state) {
    (void)state;
    Fixture f = fixture("x86_64-linux-gnu");
    end(begin_at_line_7(&f));
    tn_emit_to_memory(f.m, TN_FORMAT_OBJECT,
                      TN_OPTIONS(tn_compile_options, .backend = TN_BACKEND_DIRECT), ignore_output,
                      NULL);
    assert_error(f.cx, TN_ERROR_BACKEND,
                 "tn_emit_to_memory: 'f' has inline assembly, and so needs LLVM, but the direct "
                 "back end was asked for");
    assert_int_equal(compile_at(f.m, TN_O0), TENON_LLVM);
    if (!TENON_LLVM)
        assert_error(f.cx, TN_ERROR_BACKEND,
                     "tn_emit_to_memory: 'f' has inline assembly, and so needs LLVM, which this "
                     "Tenon was built without");
    tn_drop(f.m, tn_find_func(f.m, "f"));
    assert_true(tn_emit_to_memory(f.m, TN_FORMAT_OBJECT,
                                  TN_OPTIONS(tn_compile_options, .backend = TN_BACKEND_DIRECT),
                                  ignore_output, NULL));
    release(&f);
}

#if TENON_LLVM
static void add_fault(Fixture *f, tn_builder *b, size_t which) {
    tn_value x = tn_param(b, 0);
    tn_type floats = tn_vector(f->cx, f->f32, 4), wide = tn_vector(f->cx, f->f32, 8);
    tn_value zeros = tn_splat(b, floats, tn_float_value(b, f->f32, 0));
    switch (which) {
    case 0: tn_asm(b, "frob %eax", NO_OPERANDS, NULL, 0); break;
    case 1: tn_asm(b, "", OPERANDS({"=x", .place = tn_local(b, wide, NULL)}), NULL, 0); break;
    case 2: tn_intrinsic(b, "llvm.x86.frob", f->none, NULL, 0); break;
    case 3: tn_intrinsic(b, "llvm.aarch64.crc32w", f->u32, TN_VALUES(x, x)); break;
    case 4: tn_intrinsic(b, "llvm.x86.bmi.pdep.32", f->u32, TN_VALUES(x, x)); break;
    case 5: tn_intrinsic(b, "llvm.x86.sse.rcp.ps", f->u32, TN_VALUES(zeros)); break;
    case 6: tn_intrinsic(b, "llvm.ctpop.i64", f->u32, TN_VALUES(x)); break;
    case 7:
        tn_intrinsic(b, "llvm.x86.int", f->none, TN_VALUES(tn_cast(b, TN_WRAPPING, f->u8, x)));
        break;
    default: {
        /* Only a 64-bit mode has the instruction, and only LLVM knows that. */
        tn_place out = tn_volatile(b, tn_local(b, f->u64, NULL));
        tn_set_features(f->m, tn_find_func(f->m, "f"), "+fsgsbase");
        tn_store(b, out,
                 tn_cast(b, TN_CHECKED, f->u64,
                         tn_intrinsic(b, "llvm.x86.rdfsbase.32", f->u32, NULL, 0)));
    }
    }
}

static const char *const faults[] = {
    "LLVM: <inline asm>:1:2: invalid instruction mnemonic 'frob'",
    "an operand of the assembly needs the feature +avx",
    "has no intrinsic 'llvm.x86.frob'",
    "'llvm.aarch64.crc32w' is not among the intrinsics that Tenon offers for i686-linux-gnu",
    "'llvm.x86.bmi.pdep.32' needs the feature +bmi2",
    "'llvm.x86.sse.rcp.ps' has the type <4 x float> (<4 x float>), not i32 (<4 x float>)",
    "with these types 'llvm.ctpop.i64' would be 'llvm.ctpop.i32'",
    "argument 0 of 'llvm.x86.int' must be a constant",
    "'llvm.x86.rdfsbase.32' is no instruction with these types, immediates and features",
};

static void fail_in_every_way(void) {
    for (size_t which = 0; which < sizeof faults / sizeof *faults; which++) {
        Fixture f = fixture("i686-linux-gnu");
        tn_builder *b = begin_at_line_7(&f);
        add_fault(&f, b, which);
        end(b);
        assert_false(compile_at(f.m, TN_O0));
        const char *message = tn_context_error(f.cx)->message;
        const char *start = "a.src:7:2: tn_emit_to_memory: in 'f': ";
        if (strncmp(message, start, strlen(start)) != 0 || !strstr(message, faults[which]))
            fail_msg("\"%s\" is not about \"%s\"", message, faults[which]);
        release(&f);
    }
}

/* LLVM's death would cost some 500 KB each time, so it may happen only the first time. */
static void failures_name_their_statement_and_keep_no_memory(void **state) {
    (void)state;
    excuse_leaks();
    fail_in_every_way();
    check_leaks_again();
    size_t before = mallinfo2().uordblks;
    for (int round = 0; round < 10; round++) fail_in_every_way();
    assert_in_range(mallinfo2().uordblks, 0, before + 200000);
}

#ifdef __x86_64__
#define FEATURE "+popcnt"
#define INCREMENT "incl $0"
#else
#define FEATURE "+crc"
#define INCREMENT "add ${0:w}, ${0:w}, 1"
#endif

static void build_both_kinds(Ledger *ledger) {
    Fixture f = fixture_in(ledger_context(ledger));
    tn_func helper = tn_declare(f.m, NULL, TN_SIGNATURE(f.cx, f.none));
    tn_builder *b = tn_begin(f.m, helper);
    tn_return_void(b);
    tn_end(b);
    b = begin(&f, "f", TN_SIGNATURE(f.cx, f.u32, f.u32));
    tn_set_features(f.m, tn_find_func(f.m, "f"), FEATURE);
    tn_place x = local_with(b, tn_intrinsic(b, "llvm.ctpop", f.u32, TN_VALUES(tn_param(b, 0))));
    tn_asm(b, INCREMENT, OPERANDS({"+r", .place = x}), "cc", 0);
    tn_call(b, helper, NULL, 0);
    tn_return(b, tn_load(b, x));
    tn_end(b);
    if (!compile_at(f.m, TN_O0)) assert_int_equal(tn_context_error(f.cx)->code, TN_ERROR_MEMORY);
    release(&f);
}

static void any_allocation_may_fail(void **state) {
    (void)state;
    assert_true(refuse_each_request(build_both_kinds) > 20);
}
#endif

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bad_statements_are_refused_at_once),
        cmocka_unit_test(bad_features_are_refused_at_once),
        cmocka_unit_test(the_direct_back_end_says_what_needs_llvm),
#if TENON_LLVM
        cmocka_unit_test(failures_name_their_statement_and_keep_no_memory),
        cmocka_unit_test(any_allocation_may_fail),
#endif
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
