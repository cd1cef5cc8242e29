/* Fuzzes the compiler with source text. It must give a diagnostic, or a module that compiles. */
#include "lang/lang.h"
#include "tests/fuzz/input_file.h"

#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    bool has_tests = memmem(bytes, size, "test ", 5);
    bool is_debugged = size % 4 == 0;
    Program *program = program_new(&(ProgramOptions){
        .kind = has_tests ? PROGRAM_TESTS : PROGRAM_LIBRARY, .debug_information = is_debugged});
    tn_context *cx = tn_context_new(TN_OPTIONS(tn_context_options, .target = "x86_64-linux-gnu"));
    tn_module *m = tn_module_new(cx, "input");
    if (program_compile(program, m, input_file(bytes, size))) {
        require(tn_module_check(m) || tn_context_error(cx)->code == TN_ERROR_SYMBOL,
                "the front end accepted what the library does not");
        if (!take_error(cx))
            compile_module(
                m, TN_FORMAT_OBJECT,
                (tn_compile_options){.backend = TN_BACKEND_DIRECT, .debug_info = is_debugged});
    } else {
        require(strstr(program_diagnostics(program), "error: "), "a failure has no diagnostic");
        take_error(cx);
    }
    tn_module_release(m);
    tn_context_release(cx);
    program_free(program);
    return 0;
}
