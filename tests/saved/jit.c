/* Helpers that are inlined, and objects that are loaded with no linker. */
#include "object/elf_file.h"
#include "tests/saved/subject.h"
#include "tests/support/ledger.h"

#include <stdio.h>
#include <string.h>

/* The tests of helpers run with each optimiser. */
static tn_compile_options best;

static int64_t where(int64_t unused) {
    (void)unused;
    return (intptr_t)__builtin_return_address(0);
}

static tn_jit *new_jit(const tn_compile_options *options, bool tiered) {
    tn_context *cx = context_for(NULL);
    tn_jit *jit = tn_jit_new_with(cx, options, TN_OPTIONS(tn_jit_options, .tiered = tiered));
    tn_jit_define_function(jit, "where", unary_type(cx), (tn_function_pointer)where);
    assert_no_error(cx);
    tn_context_release(cx);
    return jit;
}

static tn_code *added(tn_jit *jit, tn_module *m) {
    tn_code *code = tn_jit_add(jit, m);
    assert_no_error(tn_module_context(m));
    tn_code_keep(code);
    return code;
}

/* The module goes, and its context with it. */
static tn_code *lend(tn_jit *jit, tn_module *m, const tn_compile_options *options) {
    tn_code *code = tn_jit_add_helpers(jit, m, options);
    assert_no_error(tn_module_context(m));
    tn_module_release(m);
    return code;
}

/* ---- Helpers ---- */

/* It gives an address in the code that it ran as. The addend keeps its call from being a jump. */
static tn_func define_spy(tn_module *m, const char *name) {
    return define_adder(m, name, "where", -1);
}

static bool has_inlined(tn_jit *jit, const char *spy, bool is_tiered) {
    tn_module *m = module_for(NULL);
    define_adder(m, "query", spy, -1);
    tn_code *code = tn_jit_add(jit, m);
    if (is_tiered)
        assert_true(tn_code_request_tier(code, NULL, best.optimization) &&
                    tn_code_await_tiers(code));
    const void *returned_to = (const void *)(intptr_t)call(m, code, "query", 0);
    tn_code_site site;
    assert_true(tn_jit_locate(jit, returned_to, &site));
    bool is_inlined = strcmp(site.function, "query") == 0;
    tn_code_release(code);
    tn_module_release(m);
    return is_inlined;
}

static void helpers_are_inlined_unless_they_may_not_be(void **state) {
    (void)state;
    for (int is_tiered = 0; is_tiered < 2; is_tiered++) {
        tn_jit *jit = new_jit(&best, is_tiered);
        tn_module *m = module_for(NULL), *plain = module_for(NULL), *later = module_for(NULL);
        tn_export(m, define_spy(m, "spy").symbol, "alias");
        tn_add_attributes(m, define_spy(m, "noinline"), TN_FUNC_NOINLINE);
        tn_add_attributes(m, define_spy(m, "replaceable"), TN_FUNC_REPLACEABLE);
        tn_set_linkage(m, define_spy(m, "weak").symbol, TN_LINKAGE_WEAK);
        tn_code_keep(lend(jit, m, &ways[0]));
        define_adder(later, "second_hand", "spy", -1);
        tn_code_keep(lend(jit, later, &ways[0]));
        define_spy(plain, "plain");
        added(jit, plain);
        static const char *const names[] = {"spy",      "alias",       "second_hand", "plain",
                                            "noinline", "replaceable", "weak"};
        for (size_t i = 0; i < COUNT_OF(names); i++)
            if (has_inlined(jit, names[i], is_tiered) != (i < 3)) fail_msg("%s", names[i]);
        tn_module_release(plain);
        tn_jit_release(jit);
    }
}

/* Each query has the names of the helpers' private parts for things of its own. */
static void variables_stay_single_and_names_capture_nothing(void **state) {
    (void)state;
    for (int way = 0; way < WAY_COUNT; way++) {
        tn_jit *jit = new_jit(&best, false);
        tn_module *m = module_for(NULL);
        tn_global count = define_counter(m, "count", 0, 0);
        tn_set_linkage(m, count.symbol, TN_LINKAGE_INTERNAL);
        tn_set_linkage(m, define_bumper(m, "step", count).symbol, TN_LINKAGE_INTERNAL);
        define_adder(m, "bump", "step", 0);
        tn_code *helpers = lend(jit, m, &ways[way]);
        for (int64_t turn = 1; turn <= 3; turn++) {
            m = module_for(NULL);
            define_bumper(m, "step", define_counter(m, "count", 0, 1000));
            define_adder(m, "query", "bump", 0);
            tn_code *code = tn_jit_add(jit, m);
            if (turn == 3) tn_code_release(helpers);
            assert_int_equal(call(m, code, "query", 5), 5 * turn);
            tn_code_release(code);
            tn_module_release(m);
        }
        tn_jit_release(jit);
    }
}

/* Were it two symbols, the optimiser would keep the first load's value across the helper's store.
 */
static void a_variable_that_both_import_is_one(void **state) {
    (void)state;
    static int64_t shared;
    tn_context *cx = context_for(NULL);
    tn_jit *jit = tn_jit_new(cx, &best);
    tn_jit_define_global(jit, "shared", i64_type(cx), &shared);
    tn_module *helpers = tn_module_new(cx, "helpers"), *m = tn_module_new(cx, "query");
    define_bumper(helpers, "bump", tn_declare_global(helpers, "shared", i64_type(cx), 0));
    tn_code_keep(lend(jit, helpers, NULL));
    tn_builder *b = tn_begin(m, tn_declare(m, "query", unary_type(cx)));
    tn_place place = tn_global_place(b, tn_declare_global(m, "shared", i64_type(cx), 0));
    tn_store(b, place, tn_param(b, 0));
    tn_call(b, tn_declare(m, "bump", unary_type(cx)), TN_VALUES(tn_param(b, 0)));
    tn_return(b, tn_load(b, place));
    tn_end(b);
    assert_int_equal(call(m, added(jit, m), "query", 21), 42);
    tn_module_release(m);
    tn_jit_release(jit);
    tn_context_release(cx);
}

/* Each of the subject's exports, under its own name, from a function with "via_" before that. */
static tn_module *callers(void) {
    tn_module *m = module_for(NULL);
    for (const Expectation *at = expectations; at->name; at++) {
        char name[32];
        snprintf(name, sizeof name, "via_%s", at->name);
        define_adder(m, name, at->name, 0);
    }
    return m;
}

static void check_callers(tn_jit *jit) {
    tn_module *m = callers();
    tn_code *code = added(jit, m);
    for (const Expectation *at = expectations; at->name; at++) {
        char name[32];
        snprintf(name, sizeof name, "via_%s", at->name);
        assert_int_equal(call(m, code, name, at->given), at->wanted);
    }
    tn_module_release(m);
}

static void a_saved_module_lends_anything(void **state) {
    (void)state;
#ifndef __x86_64__
    skip(); /* the sample is for that machine */
#endif
    Buffer file = contents_of("version-1/subject.tnm");
    tn_compile_options debugged = best;
    debugged.debug_info = true;
    for (int way = 0; way < WAY_COUNT; way += 2) {
        tn_jit *jit = new_jit(&debugged, false);
        tn_code_keep(lend(jit, loaded(&file), &ways[way]));
        check_callers(jit);
        tn_jit_release(jit);
    }
    buffer_free(&file);
}

#if TENON_LLVM
static void helpers_may_come_from_llvm(void **state) {
    (void)state;
    static const char text[] = "@count = internal global i64 40\n"
                               "define i64 @bump(i64 %by) {\n"
                               "  %old = load i64, ptr @count\n"
                               "  %new = add i64 %old, %by\n"
                               "  store i64 %new, ptr @count\n"
                               "  ret i64 %new\n"
                               "}\n";
    tn_jit *jit = new_jit(&best, false);
    tn_module *helpers = module_for(NULL), *m = module_for(NULL);
    tn_import_llvm(helpers, text, strlen(text), NULL);
    tn_code_keep(lend(jit, helpers, NULL));
    define_adder(m, "query", "bump", 0);
    assert_int_equal(call(m, added(jit, m), "query", 1), 41);
    tn_context *cx = tn_module_context(m);
    assert_int_equal(((Unary)tn_jit_function_in(jit, cx, "bump", unary_type(cx)))(1), 42);
    tn_module_release(m);
    tn_jit_release(jit);
}
#endif

static tn_type takes_a_point(tn_context *cx) {
    tn_type point = tn_struct(cx, "Point", TN_LAYOUT_C, TN_FIELDS({"x", i64_type(cx)}));
    return TN_SIGNATURE(cx, i64_type(cx), point);
}

static void loaded_types_match_the_context_s_own(void **state) {
    tn_context *cx = *state;
    tn_module *m = tn_module_new(cx, "first");
    tn_type signature = takes_a_point(cx);
    tn_builder *b = tn_begin(m, tn_declare(m, "x_of", signature));
    tn_return(b, tn_member(b, tn_param(b, 0), "x"));
    tn_end(b);
    Buffer file = saved(m);
    tn_jit *jit = tn_jit_new(cx, NULL);
    tn_code *code = lend(jit, tn_module_load(cx, file.bytes, file.length), NULL);
    assert_non_null(tn_code_function(code, "x_of", signature));
    assert_null(tn_code_function(code, "x_of", unary_type(cx)));
    tn_clear_error(cx);
    tn_code_release(code);
    tn_jit_release(jit);
    buffer_free(&file);
    tn_module_release(m);
}

static void lend_and_borrow(Ledger *ledger) {
    tn_context *cx = ledger_context(ledger);
    tn_jit *jit = tn_jit_new(cx, NULL);
    tn_module *first = tn_module_new(cx, "first"), *second = tn_module_new(cx, "second");
    define_bumper(first, "bump", define_counter(first, NULL, 0, 1));
    define_adder(second, "query", "bump", 1);
    tn_code_keep(tn_jit_add_helpers(jit, first, NULL));
    tn_code *code = tn_jit_add_helpers(jit, second, NULL);
    if (tn_context_error(cx))
        assert_int_equal(tn_context_error(cx)->code, TN_ERROR_MEMORY);
    else
        assert_int_equal(call(second, code, "query", 1), 3);
    tn_code_release(code);
    tn_module_release(first);
    tn_module_release(second);
    tn_jit_release(jit);
    tn_context_release(cx);
}

static void any_allocation_may_fail(void **state) {
    (void)state;
    assert_true(refuse_each_request(lend_and_borrow) > 50);
}

/* ---- Objects ---- */

static void an_object_is_loaded_as_its_module_would_be(void **state) {
    tn_context *cx = *state;
    tn_module *m = module_for(NULL);
    build_subject(m);
    for (int way = 0; way < 2 * (WAY_COUNT + 1); way++) {
        tn_compile_options options = ways[way / 2 % WAY_COUNT];
        if (way / 2 == WAY_COUNT) options.optimization = TN_O1;
        options.debug_info = options.separate_sections = way % 2;
        Buffer object = emitted(m, TN_FORMAT_OBJECT, &options);
        tn_jit *jit = tn_jit_new(cx, NULL);
        tn_code *code = tn_jit_add_object(jit, cx, object.bytes, object.length);
        assert_no_error(cx);
        buffer_free(&object);
        check_callers(jit);
        assert_int_equal(*(int64_t *)tn_code_global(code, "destroyed", i64_type(cx)), 24);
        assert_null(tn_code_global(code, "adder", i64_type(cx)));
        assert_error(cx, TN_ERROR_TYPE, "tn_code_global: 'adder' is a function, not a global");
        tn_code_release(code);
        tn_jit_release(jit);
    }
    tn_module_release(m);
}

static void an_object_s_imports_are_found_or_named(void **state) {
    tn_context *cx = *state;
    tn_module *m = tn_module_new(cx, "object"), *other = tn_module_new(cx, "other");
    define_adder(m, "outer", "inner", 1);
    define_adder(other, "inner", "labs", 1);
    Buffer object = emitted(m, TN_FORMAT_OBJECT, NULL);
    tn_jit *jit = tn_jit_new(cx, NULL);
    assert_null(tn_jit_add_object(jit, cx, object.bytes, object.length));
    assert_error(cx, TN_ERROR_SYMBOL, "tn_jit_add_object: unresolved symbol 'inner'");
    added(jit, other);
    for (size_t size = 0; size < object.length; size++) {
        assert_null(tn_jit_add_object(jit, cx, object.bytes, size));
        assert_int_equal(tn_context_error(cx)->code, TN_ERROR_ARGUMENT);
        tn_clear_error(cx);
    }
    tn_code *code = tn_jit_add_object(jit, cx, object.bytes, object.length);
    assert_int_equal(find_unary(cx, code, "outer")(-40), 42);
    tn_code_release(code);
    tn_jit_release(jit);
    buffer_free(&object);
    tn_module_release(m);
    tn_module_release(other);
}

static void a_damaged_table_is_refused(void **state) {
    tn_context *cx = *state;
    tn_module *m = tn_module_new(cx, "object");
    tn_global own = define_counter(m, NULL, TN_GLOBAL_THREAD_LOCAL, 1);
    define_bumper(m, "bump", own);
    Buffer object = emitted(m, TN_FORMAT_OBJECT, NULL);
    ElfFile file = elf_file(object.bytes);
    tn_jit *jit = tn_jit_new(cx, NULL);
    for (uint32_t i = 1; i < 2 * file.section_count; i++) {
        Elf64_Shdr *section = (Elf64_Shdr *)&file.sections[i / 2], sound = *section;
        if (i % 2 && sound.sh_flags & SHF_TLS)
            section->sh_flags &= ~SHF_ALLOC;
        else if (i % 2 == 0)
            section->sh_size = UINT64_MAX - 7;
        else
            continue;
        assert_null(tn_jit_add_object(jit, cx, object.bytes, object.length));
        assert_error(cx, TN_ERROR_ARGUMENT,
                     "tn_jit_add_object: the object is truncated or damaged");
        *section = sound;
    }
    tn_jit_release(jit);
    buffer_free(&object);
    tn_module_release(m);
}

int run_jit_tests(void) {
    const struct CMUnitTest of_helpers[] = {
        cmocka_unit_test(helpers_are_inlined_unless_they_may_not_be),
        cmocka_unit_test(variables_stay_single_and_names_capture_nothing),
        cmocka_unit_test(a_variable_that_both_import_is_one),
        cmocka_unit_test(a_saved_module_lends_anything),
#if TENON_LLVM
        cmocka_unit_test(helpers_may_come_from_llvm),
#endif
    };
    const struct CMUnitTest others[] = {
        HOST_TEST(loaded_types_match_the_context_s_own),
        cmocka_unit_test(any_allocation_may_fail),
        HOST_TEST(an_object_is_loaded_as_its_module_would_be),
        HOST_TEST(an_object_s_imports_are_found_or_named),
        HOST_TEST(a_damaged_table_is_refused),
    };
    int failed = cmocka_run_group_tests(others, NULL, NULL);
    for (tn_optimization level = TN_O1; level <= (TENON_LLVM ? TN_O2 : TN_O1); level++) {
        best = (tn_compile_options){.size = sizeof best, .optimization = level};
        failed += cmocka_run_group_tests(of_helpers, NULL, NULL);
    }
    return failed;
}
