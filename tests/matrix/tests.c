/* tests FILE exe|shared OUTPUT: links the test blocks of FILE, which the tenon command only runs.
 */
#include "lang/lang.h"
#include "way.h"

#include <stdio.h>
#include <string.h>

int main(int count, char **words) {
    if (count != 4) return 2;
    tn_compile_options way = way_options();
    tn_context *cx = tn_context_new(NULL);
    tn_module *m = tn_module_new(cx, "tests");
    Program *program = program_new(&(ProgramOptions){
        .kind = PROGRAM_TESTS,
        .debug_information = way.debug_info,
        .optimize = way.optimization != TN_O0,
        .optimize_for_size = way.optimization == TN_OS,
        .direct_backend = way.backend == TN_BACKEND_DIRECT,
    });
    tn_format format = strcmp(words[2], "shared") == 0 ? TN_FORMAT_SHARED : TN_FORMAT_EXECUTABLE;
    bool is_built = program && program_compile(program, m, words[1]) &&
                    tn_emit(m, format, words[3], &way, NULL);
    if (program) fputs(program_diagnostics(program), stderr);
    if (tn_context_error(cx)) fprintf(stderr, "%s\n", tn_context_error(cx)->message);
    tn_module_release(m);
    tn_context_release(cx);
    program_free(program);
    return !is_built;
}
