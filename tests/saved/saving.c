/* Saving and loading. */
#include "saved/format.h"
#include "tests/saved/subject.h"
#include "tests/support/ledger.h"

#include <stdio.h>

static void assert_same(Buffer a, Buffer b) {
    assert_int_equal(a.length, b.length);
    assert_memory_equal(a.bytes, b.bytes, a.length);
    buffer_free(&a);
    buffer_free(&b);
}

static tn_module *subject_for(const char *target) {
    tn_module *m = module_for(target);
    build_subject(m);
    return m;
}

static tn_module *through_a_file(tn_module *m) {
    Buffer file = saved(m);
    tn_module *copy = loaded(&file);
    buffer_free(&file);
    return copy;
}

/* From `b2sum -l 256`, of that many bytes which count from zero. */
static void digests_agree_with_coreutils(void **state) {
    (void)state;
    static const struct {
        size_t size;
        const char *digest;
    } known[] = {{0, "0e5751c026e543b2e8ab2eb06099daa1d1e5df47778f7787faab45cdf12fe3a8"},
                 {128, "c3582f71ebb2be66fa5dd750f80baae97554f3b015663c8be377cfcb2488c1d1"},
                 {129, "f7f3c46ba2564ff4c4c162da1f5b605f9f1c4aa6a20652a9f9a337c1a2f5b9c9"},
                 {1000, "c636324d47d89f2b2434dc2c994100663fbbaea880ff020fc5de89dd0f77a1ec"}};
    uint8_t bytes[1000];
    for (size_t i = 0; i < sizeof bytes; i++) bytes[i] = (uint8_t)i;
    for (size_t i = 0; i < COUNT_OF(known); i++) {
        Digest digest = digest_of(bytes, known[i].size);
        char text[2 * DIGEST_SIZE + 1];
        for (int at = 0; at < DIGEST_SIZE; at++)
            snprintf(text + 2 * at, 3, "%02x", digest.bytes[at]);
        assert_string_equal(text, known[i].digest);
    }
}

static void a_loaded_module_compiles_to_the_same_bytes(void **state) {
    (void)state;
    tn_module *m = subject_for(NULL), *copy = through_a_file(m);
    assert_same(saved(m), saved(copy));
    assert_same(emitted(m, TN_FORMAT_IR, NULL), emitted(copy, TN_FORMAT_IR, NULL));
    for (int way = 0; way < WAY_COUNT; way++) {
        tn_compile_options options = ways[way];
        options.debug_info = way == 0; /* LLVM's has hashes of the types' places in their context */
        assert_same(emitted(m, TN_FORMAT_OBJECT, &options),
                    emitted(copy, TN_FORMAT_OBJECT, &options));
    }
    tn_module_release(m);
    tn_module_release(copy);
}

static void other_targets_keep_theirs(void **state) {
    (void)state;
    tn_module *m = subject_for("s390x-linux-gnu"), *copy = through_a_file(m);
    assert_same(emitted(m, TN_FORMAT_IR, NULL), emitted(copy, TN_FORMAT_IR, NULL));
    Buffer file = saved(m);
    tn_context *cx = context_for("i686-linux-gnu");
    assert_null(tn_module_load(cx, file.bytes, file.length));
    assert_error(cx, TN_ERROR_TARGET,
                 "tn_module_load: the module is for s390x-linux-gnu, not i686-linux-gnu");
    tn_context_release(cx);
    buffer_free(&file);
    tn_module_release(m);
    tn_module_release(copy);
}

static void a_processor_that_passes_vectors_otherwise_is_refused(void **state) {
    tn_context *cx = *state,
               *wide = tn_context_new(TN_OPTIONS(tn_context_options, .target = "x86_64-linux-gnu",
                                                 .features = "+avx"));
    tn_module *m = tn_module_new(wide, "wide");
    tn_type vector = tn_vector(wide, tn_float(wide, 32), 8);
    tn_builder *b = tn_begin(m, tn_declare(m, "same", TN_SIGNATURE(wide, vector, vector)));
    tn_return(b, tn_param(b, 0));
    tn_end(b);
    Buffer file = saved(m);
    tn_module_release(loaded(&file));
    assert_null(tn_module_load(cx, file.bytes, file.length));
    assert_int_equal(tn_context_error(cx)->code, TN_ERROR_TARGET);
    assert_non_null(strstr(tn_context_error(cx)->text, "was called in another way"));
    tn_clear_error(cx);
    buffer_free(&file);
    tn_module_release(m);
    tn_context_release(wide);
}

static void version_1_still_loads_and_runs(void **state) {
    (void)state;
    Buffer subject = contents_of("version-1/subject.tnm");
    Buffer statements = contents_of("version-1/statements.tnm");
    tn_module *m = loaded(&subject), *machine = loaded(&statements);
#if defined(__x86_64__) && defined(__linux__) /* which the samples are for */
    for (int way = 0; way < WAY_COUNT; way++) check_subject(m, &ways[way]);
    if (TENON_LLVM) check_statements(machine);
#endif
    tn_module_release(m);
    tn_module_release(machine);
    buffer_free(&subject);
    buffer_free(&statements);
}

/* If this fails, add the new one at the end of its list in src/saved/vocabulary.c. */
static void everything_has_a_word(void **state) {
    (void)state;
    for (IrOp op = 0; op < IR_OP_COUNT; op++)
        if (operation_meant(operation_word(op)) != op) fail_msg("%s", ir_operation_name(op));
    for (uint32_t i = 0; i < IR_PREDICATE_COUNT; i++)
        assert_int_equal(flags_meant(IR_COMPARE, flags_word(IR_COMPARE, i)), i);
    for (uint32_t i = 0; i < IR_MATH_COUNT; i++)
        assert_int_equal(flags_meant(IR_MATH, flags_word(IR_MATH, i)), i);
    for (int lane = 0; lane < MACHINE_SCALAR_COUNT; lane++)
        assert_int_equal(machine_meant(machine_word((Machine)lane)), lane);
}

/* The kept list may only have its names changed along with the table's. */
static void no_word_has_changed_its_meaning(void **state) {
    (void)state;
    Buffer kept = contents_of("version-1/words.txt"), now = {.heap = kept.heap};
    enum { OPERATIONS = 103, PREDICATES = 16, MATH_FUNCTIONS = 16, LANES = 13 };
    for (uint32_t word = 0; word < OPERATIONS; word++)
        buffer_format(&now, "%s\n", ir_operation_name(operation_meant(word)));
    for (uint32_t word = 0; word < PREDICATES; word++)
        buffer_format(&now, "%s\n", ir_predicates[flags_meant(IR_COMPARE, word)].name);
    for (uint32_t word = 0; word < MATH_FUNCTIONS; word++)
        buffer_format(&now, "%s\n", ir_math_name(flags_meant(IR_MATH, word)));
    for (uint32_t word = 0; word < LANES; word++) {
        Machine lane = (Machine)machine_meant(word);
        buffer_format(&now, "%c%u\n", machine_is_float(lane) ? 'f' : 'i', machine_bits(lane));
    }
    assert_string_equal(buffer_text(&now), buffer_text(&kept));
    buffer_free(&kept);
    buffer_free(&now);
}

static void a_loaded_module_can_be_added_to(void **state) {
    (void)state;
    tn_module *m = subject_for(NULL), *copy = through_a_file(m);
    tn_module_release(m);
    tn_context *cx = tn_module_context(copy);
    tn_type destroy = tn_symbol_type(copy, tn_find_func(copy, "destroy_box").symbol);
    tn_type box = tn_child_type(cx, tn_param_type(cx, destroy, 0));
    tn_type small = tn_instantiate(cx, box, TN_TYPES(tn_uint(cx, 8), tn_count(cx, 5)));
    tn_builder *b = tn_begin(copy, tn_declare(copy, "later", unary_type(cx)));
    tn_destroy(b, tn_local(b, small, NULL));
    tn_return(b, tn_load(b, tn_global_place(b, tn_find_global(copy, "destroyed"))));
    tn_end(b);
    tn_jit *jit = tn_jit_new(cx, NULL);
    tn_code *code = tn_jit_add(jit, copy);
    assert_int_equal(call(copy, code, "later", 0), 5);
    tn_code_release(code);
    tn_jit_release(jit);
    tn_module_release(copy);
}

static tn_type never_given(tn_context *cx, void *data) {
    (void)cx, (void)data;
    abort();
}

static void what_was_never_asked_stays_unknown(void **state) {
    tn_context *cx = *state;
    tn_module *m = tn_module_new(cx, "lazy");
    tn_type pointer = tn_pointer_with(cx, (tn_type){0},
                                      TN_OPTIONS(tn_pointer_options, .lazy_pointee = never_given));
    tn_define_global(m, tn_declare_global(m, "p", pointer, 0), tn_const_undefined(m, pointer));
    Buffer file = saved(m);
    tn_module *copy = tn_module_load(cx, file.bytes, file.length);
    tn_child_type(cx, tn_symbol_type(copy, tn_find_global(copy, "p").symbol));
    assert_error(
        cx, TN_ERROR_CALLBACK,
        "tn_child_type: a type is needed further than it was known when its module was saved");
    buffer_free(&file);
    tn_module_release(copy);
    tn_module_release(m);
}

static void types_may_nest_to_any_depth(void **state) {
    tn_context *cx = *state;
    tn_module *m = tn_module_new(cx, "deep");
    tn_type type = tn_bool(cx);
    for (int i = 0; i < 20000; i++) type = tn_pointer(cx, type, 0);
    tn_declare_global(m, "deep", type, 0);
    tn_module *copy = through_a_file(m);
    assert_same(saved(m), saved(copy));
    tn_module_release(copy);
    tn_module_release(m);
}

static void expect_refusal(tn_context *cx, const void *bytes, size_t size, const char *words) {
    assert_null(tn_module_load(cx, bytes, size));
    assert_int_equal(tn_context_error(cx)->code, TN_ERROR_ARGUMENT);
    if (!strstr(tn_context_error(cx)->text, words)) fail_msg("%s", tn_context_error(cx)->text);
    tn_clear_error(cx);
}

static void damage_is_an_error(void **state) {
    tn_context *cx = *state;
    Buffer file = contents_of("version-1/statements.tnm");
    for (size_t size = 0; size < file.length; size++)
        expect_refusal(cx, file.bytes, size, size < SAVED_VERSION_AT ? "not a saved" : "truncated");
    for (size_t at = 0; at < file.length; at++) {
        file.bytes[at] ^= 2;
        expect_refusal(cx, file.bytes, file.length,
                       at < SAVED_VERSION_AT    ? "not a saved module"
                       : at < SAVED_SIZE_AT     ? "has version"
                       : at < SAVED_HEADER_SIZE ? "bytes, not"
                                                : "its checksum is wrong");
        file.bytes[at] ^= 2;
    }
    buffer_add_char(&file, '\n');
    expect_refusal(cx, file.bytes, file.length, "has been altered");
    expect_refusal(cx, NULL, 100, "not a saved module");
    assert_false(tn_saved_options("\177ELF", 4, &(tn_context_options){0}));
    buffer_free(&file);
}

#ifdef __x86_64__ /* which the sample is for */
static void discard(void *data, const char *bytes, size_t size) {
    (void)data, (void)bytes, (void)size;
}

static void load_save_and_join(Ledger *ledger) {
    Buffer file = contents_of("version-1/subject.tnm");
    tn_context *cx =
        tn_context_new(TN_OPTIONS(tn_context_options, .target = "x86_64-linux-gnu",
                                  .allocator = ledger_allocate, .allocator_data = ledger));
    tn_module *m = tn_module_load(cx, file.bytes, file.length), *whole = tn_module_new(cx, "whole");
    bool is_done = tn_module_save(m, discard, NULL) && tn_module_join(whole, m);
    assert_int_equal(is_done, !ledger_has_refused(ledger));
    if (!is_done) assert_int_equal(tn_context_error(cx)->code, TN_ERROR_MEMORY);
    tn_module_release(whole);
    tn_module_release(m);
    tn_context_release(cx);
    buffer_free(&file);
}

static void any_allocation_may_fail(void **state) {
    (void)state;
    assert_true(refuse_each_request(load_save_and_join) > 50);
}
#endif

int run_saving_tests(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(digests_agree_with_coreutils),
        cmocka_unit_test(a_loaded_module_compiles_to_the_same_bytes),
        cmocka_unit_test(other_targets_keep_theirs),
        CONTEXT_TEST(a_processor_that_passes_vectors_otherwise_is_refused),
        cmocka_unit_test(version_1_still_loads_and_runs),
        cmocka_unit_test(everything_has_a_word),
        cmocka_unit_test(no_word_has_changed_its_meaning),
        cmocka_unit_test(a_loaded_module_can_be_added_to),
        CONTEXT_TEST(what_was_never_asked_stays_unknown),
        CONTEXT_TEST(types_may_nest_to_any_depth),
        CONTEXT_TEST(damage_is_an_error),
#ifdef __x86_64__
        cmocka_unit_test(any_allocation_may_fail),
#endif
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
