/* build_roots TARGET MODE OUTPUT [COLLECTOR]: builds the cases, and prints what they should print.
 *
 * An executable has the collector in it, unless COLLECTOR ends in .dll. An OUTPUT that ends in .so
 * has only the cases. Both of those throw with another copy of the runtime than the one that walks.
 */
#include "program.h"
#include "tests/support/mode.h"

#include <stdio.h>

static void define_main(Program *p) {
    tn_type c_int = tn_c(p->cx, TN_C_INT), signature = TN_SIGNATURE(p->cx, c_int);
    tn_builder *b = tn_begin(p->m, tn_declare(p->m, "main", signature));
    tn_call(b, tn_find_func(p->m, "run_cases"), NULL, 0);
    tn_return(b, tn_call(b, tn_declare(p->m, "report", signature), NULL, 0));
    tn_end(b);
}

static bool has_suffix(const char *path, const char *suffix) {
    return path && strrchr(path, '.') && strcmp(strrchr(path, '.'), suffix) == 0;
}

int main(int count, char **words) {
    if (count < 4) return 2;
    tn_context *cx = tn_context_new(TN_OPTIONS(tn_context_options, .target = words[1]));
    Program p = program_in(cx, TN_POINTER_MANAGED);
    build_cases(&p);
    tn_compile_options options = options_for_mode(words[2]);
    options.separate_sections = true;
    if (has_suffix(words[3], ".so")) {
        tn_emit(p.m, TN_FORMAT_SHARED, words[3], &options, NULL);
    } else {
        const char *collector =
            has_suffix(words[4], ".dll") ? words[4] : SOURCE "/tests/roots/collector.c";
        define_main(&p);
        tn_emit(p.m, TN_FORMAT_EXECUTABLE, words[3], &options,
                TN_OPTIONS(tn_link_options, .inputs = &collector, .input_count = 1,
                           .arguments = (const char *[]){"-I" SOURCE "/include"},
                           .argument_count = 1));
    }
    const tn_error *error = tn_context_error(cx);
    if (error)
        fprintf(stderr, "%s\n", error->message);
    else
        printf("%u checks\n", p.check_count);
    tn_module_release(p.m);
    tn_context_release(cx);
    return error != NULL;
}
