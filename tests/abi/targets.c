/* The spellings of triples, and what a processor changes. */
#include "base/heap.h"
#include "target/target.h"
#include "tests/support/context.h"

#include <string.h>

static void every_row_is_found_by_both_its_names(void **state) {
    (void)state;
    uint32_t count = 0;
    for (const Target *row; (row = target_at(count)); count++) {
        assert_ptr_equal(target_find(row->facts.triple), row);
        assert_ptr_equal(target_find(row->llvm_triple), row);
    }
    assert_int_equal(count, 21);
    assert_ptr_equal(target_find("native"), target_host());
}

static void usual_spellings_work(void **state) {
    (void)state;
    static const char *const pairs[][2] = {
        {"x86_64-pc-linux-gnu", "x86_64-linux-gnu"},
        {"amd64-linux", "x86_64-linux-gnu"},
        {"x86_64-redhat-linux", "x86_64-linux-gnu"},
        {"arm64-linux-gnu", "aarch64-linux-gnu"},
        {"riscv64gc-unknown-linux-gnu", "riscv64-linux-gnu"},
        {"i386-linux-gnu", "i686-linux-gnu"},
        {"x86-linux-gnu", "i686-linux-gnu"},
        {"armv7l-unknown-linux-gnueabihf", "arm-linux-gnueabihf"},
        {"s390x-ibm-linux-gnu", "s390x-linux-gnu"},
        {"wasm32-wasip1", "wasm32-wasi"},
        {"x86_64-w64-mingw32", "x86_64-windows-gnu"},
        {"x86_64-pc-windows-gnu", "x86_64-windows-gnu"},
        {"x86_64-pc-windows-msvc19.33.0", "x86_64-windows-msvc"},
        {"arm64-apple-macosx", "aarch64-apple-macos"},
        {"aarch64-apple-darwin23.1.0", "aarch64-apple-macos"},
        {"aarch64-macos-none", "aarch64-apple-macos"},
        {"x86_64-alpine-linux-musl", "x86_64-linux-musl"},
        {"x86_64-unknown-none", "x86_64-none-elf"},
        {"aarch64-freestanding", "aarch64-none-elf"},
        {"riscv64gc-unknown-none-elf", "riscv64-none-elf"},
        {"wasm32-freestanding", "wasm32-unknown-unknown"},
        {"x86_64-apple-macos14", "x86_64-apple-macos"},
    };
    for (size_t index = 0; index < sizeof pairs / sizeof *pairs; index++) {
        const Target *found = target_find(pairs[index][0]);
        assert_string_equal(found ? found->facts.triple : pairs[index][0], pairs[index][1]);
    }
}

/* Each is near a known target, and has another ABI or none. */
static void other_targets_are_not_guessed_at(void **state) {
    (void)state;
    static const char *const triples[] = {
        "",
        "-",
        "x86_64",
        "linux",
        "x86_64-",
        "x86_64--linux-",
        "x86_64-linux-gnux32",
        "arm-linux-gnueabi",
        "arm-linux-gnu",
        "aarch64_be-linux-gnu",
        "aarch64-windows-msvc",
        "i686-w64-mingw32",
        "riscv32-linux-gnu",
        "wasm32-unknown",
        "x86_64-linux-elf",
        "arm-none-eabi",
        "thumbv7m-none-eabihf",
        "arm64-apple-ios",
        "x86_64-w64-mingw32-msvc",
        "x86_64-aarch64-linux",
    };
    for (size_t index = 0; index < sizeof triples / sizeof *triples; index++)
        if (target_find(triples[index])) fail_msg("'%s' was accepted", triples[index]);
}

static void an_unknown_target_lists_the_known(void **state) {
    (void)state;
    tn_context *cx = tn_context_new(TN_OPTIONS(tn_context_options, .target = "vax-dec-ultrix"));
    const tn_error *error = tn_context_error(cx);
    assert_int_equal(error->code, TN_ERROR_TARGET);
    assert_non_null(strstr(error->message, "vax-dec-ultrix"));
    for (uint32_t index = 0; tn_target_at(index); index++)
        assert_non_null(strstr(error->message, tn_target_at(index)->triple));
    tn_context_release(cx);
}

static void features_come_after_the_cpu_and_in_order(void **state) {
    (void)state;
    const Target *x86 = target_find("x86_64-linux-gnu");
    assert_int_equal(target_vector_width(x86, NULL, NULL), 16);
    assert_int_equal(target_vector_width(x86, "nehalem", "+sse4.2,,+"), 16);
    assert_int_equal(target_vector_width(x86, "znver3", NULL), 32);
    assert_int_equal(target_vector_width(x86, "skylake", "+avx512vl"), 64);
    assert_int_equal(target_vector_width(x86, "x86-64-v4", "-avx512f"), 32);
    assert_int_equal(target_vector_width(x86, NULL, "+avx2,-avx"), 16);
    assert_int_equal(target_vector_width(x86, NULL, "-avx,+avx2"), 32);
}

/* As the macros __AVX__ and __AVX512F__ of `clang -mFEATURE -mno-FEATURE` have it. */
static void features_bring_and_take_what_they_imply(void **state) {
    (void)state;
    static const struct {
        const char *cpu, *features;
        uint32_t width;
    } cases[] = {
        {NULL, "+vaes", 32},          {NULL, "+xop", 32},
        {NULL, "+fma4", 32},          {NULL, "+sha512", 32},
        {NULL, "+gfni,+sha", 16},     {NULL, "+avx512fp16", 64},
        {NULL, "+avx512vbmi2", 64},   {NULL, "+avx512bw,-avx512bw", 64},
        {"haswell", "-sse4.2", 16},   {"x86-64-v4", "-ssse3", 16},
        {"x86-64-v4", "-f16c", 32},   {"haswell", "-sse3,+vpclmulqdq", 32},
        {"skylake_avx512", NULL, 64}, {"core_4th_gen_avx", NULL, 32},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        for (int is_64_bit = 0; is_64_bit < 2; is_64_bit++)
            assert_int_equal(
                target_vector_width(target_find(is_64_bit ? "x86_64-linux" : "i686-linux"),
                                    cases[i].cpu, cases[i].features),
                cases[i].width);
}

static void ignore(void *data, const char *bytes, size_t size) {
    (void)data, (void)bytes, (void)size;
}

static void every_build_refuses_unknown_names(void **state) {
    (void)state;
    static const char *const cases[][3] = {
        {"pentium9", NULL, "unknown CPU 'pentium9' for x86_64-linux-gnu"},
        {"k8 k8-sse3", NULL, "unknown CPU 'k8 k8-sse3' for x86_64-linux-gnu"},
        {NULL, "+avx,-warp", "unknown feature 'warp' for x86_64-linux-gnu"},
        {NULL, "-sse", "the feature '-sse' contradicts the target x86_64-linux-gnu"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        tn_context *cx = tn_context_new(TN_OPTIONS(tn_context_options, .target = "x86_64-linux",
                                                   .cpu = cases[i][0], .features = cases[i][1]));
        tn_module *m = tn_module_new(cx, "empty");
        assert_false(tn_emit_to_memory(m, TN_FORMAT_OBJECT, NULL, ignore, NULL));
        assert_string_equal(tn_context_error(cx)->text, cases[i][2]);
        tn_clear_error(cx);
        assert_null(tn_routes_of(cx, TN_SIGNATURE(cx, tn_void(cx)), NULL, 0));
        assert_string_equal(tn_context_error(cx)->text, cases[i][2]);
        tn_module_release(m);
        tn_context_release(cx);
    }
}

/* Where clang returns a vector of `size` bytes with AVX. */
static void avx_widens_the_results_of_each_x86_target(void **state) {
    (void)state;
    static const struct {
        const char *target;
        uint32_t size;
    } cases[] = {{"x86_64-linux", 32},
                 {"x86_64-windows-msvc", 32},
                 {"x86_64-macos", 128},
                 {"i686-linux", 128}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        tn_context *cx = tn_context_new(
            TN_OPTIONS(tn_context_options, .target = cases[i].target, .features = "+vaes"));
        tn_type vector = tn_vector(cx, tn_float(cx, 32), cases[i].size / 4);
        const tn_call_routes *routes = tn_routes_of(cx, TN_SIGNATURE(cx, vector), NULL, 0);
        assert_string_equal(routes->result.pieces[0].name, "ymm0");
        tn_context_release(cx);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_row_is_found_by_both_its_names),
        cmocka_unit_test(usual_spellings_work),
        cmocka_unit_test(other_targets_are_not_guessed_at),
        cmocka_unit_test(an_unknown_target_lists_the_known),
        cmocka_unit_test(features_come_after_the_cpu_and_in_order),
        cmocka_unit_test(features_bring_and_take_what_they_imply),
        cmocka_unit_test(every_build_refuses_unknown_names),
        cmocka_unit_test(avx_widens_the_results_of_each_x86_target),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
