/* build_tests TARGET LEVEL FILE OUTPUT: the test blocks of FILE, as an executable for any target.
 */
#include "lang/lang.h"
#include "tests/support/mode.h"

#include <stdio.h>

int main(int count, char **words) {
    if (count != 5) return 2;
    tn_optimization level = options_for_mode(words[2]).optimization;
    bool optimize = level != TN_O0;
    tn_context *cx = tn_context_new(TN_OPTIONS(tn_context_options, .target = words[1]));
    tn_module *module = tn_module_new(cx, "tests");
    Program *program = program_new(&(ProgramOptions){.kind = PROGRAM_TESTS, .optimize = optimize});
    bool is_compiled = program && program_compile(program, module, words[3]);
    bool is_built =
        is_compiled && tn_emit(module, TN_FORMAT_EXECUTABLE, words[4],
                               TN_OPTIONS(tn_compile_options, .optimization = level), NULL);
    if (program && !is_compiled)
        fputs(program_diagnostics(program), stderr);
    else if (tn_context_error(cx))
        fprintf(stderr, "%s\n", tn_context_error(cx)->message);
    tn_module_release(module);
    tn_context_release(cx);
    program_free(program);
    return !is_built;
}
