/* Fuzzes the compiler with source text. It must give a diagnostic, or a module that compiles. */
#include "lang/lang.h"
#include "tests/fuzz/input_file.h"

#include <string.h>

/* The library reports a program's cycles and limits, but any misuse of it is the front end's. */
static void require_no_misuse(const tn_context *cx) {
    const tn_error *error = tn_context_error(cx);
    if (!error) return;
    tn_error_code code = error->code;
    require(code != TN_ERROR_HANDLE && code != TN_ERROR_CONST && code != TN_ERROR_FLOW &&
                code != TN_ERROR_STATE && code != TN_ERROR_TYPE,
            error->message);
}

typedef enum Outcome { REFUSED, ACCEPTED, NEEDS_SECOND_TRY } Outcome;

static Outcome try_compiling(const uint8_t *bytes, size_t size, bool skips_bodies) {
    bool has_tests = memmem(bytes, size, "test ", 5);
    bool is_debugged = size % 4 == 0;
    Program *program =
        program_new(&(ProgramOptions){.kind = has_tests ? PROGRAM_TESTS : PROGRAM_LIBRARY,
                                      .debug_information = is_debugged,
                                      .skips_bodies = skips_bodies});
    tn_context *cx = tn_context_new(TN_OPTIONS(tn_context_options, .target = "x86_64-linux-gnu"));
    tn_module *m = tn_module_new(cx, "input");
    Outcome outcome = program_compile(program, m, input_file(bytes, size)) ? ACCEPTED : REFUSED;
    if (program_needs_second_try(program)) {
        outcome = NEEDS_SECOND_TRY;
    } else if (outcome == ACCEPTED) {
        require(tn_module_check(m) || tn_context_error(cx)->code == TN_ERROR_SYMBOL,
                "the front end accepted what the library does not");
        tn_compile_options options = {.backend = TN_BACKEND_DIRECT, .debug_info = is_debugged};
        for (bool is_whole = !take_error(cx); is_whole && options.optimization <= TN_O1;
             options.optimization++)
            compile_module(m, TN_FORMAT_OBJECT, options);
    } else {
        require(strstr(program_diagnostics(program), "error: "), "a failure has no diagnostic");
        require_no_misuse(cx);
        take_error(cx);
    }
    tn_module_release(m);
    tn_context_release(cx);
    program_free(program);
    return outcome;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    Outcome skipping = try_compiling(bytes, size, true), whole = try_compiling(bytes, size, false);
    require(skipping == whole || skipping == NEEDS_SECOND_TRY,
            "skipping bodies changed the outcome");
    return 0;
}
