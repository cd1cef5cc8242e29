/* build TRIPLE MODE SUBJECT FORMAT PATH [INPUT...]: writes a subject as an obj, an exe or a lib. An
 *     input that begins with a dash is a word for the linker.
 * build jit MODE HOST: runs the catchers in a JIT, with the host's library. */
#include "subjects.h"
#include "tests/support/mode.h"

#include <dlfcn.h>
#include <stdio.h>

enum { MOST_INPUTS = 16 };

static int report(tn_context *cx, int status) {
    const tn_error *error = tn_context_error(cx);
    if (error) fprintf(stderr, "%s\n", error->message);
    status |= error != NULL;
    tn_context_release(cx);
    return status;
}

static void add_to_jit(tn_context *cx, tn_jit *jit, void (*build)(tn_module *m)) {
    tn_module *m = tn_module_new(cx, "subject");
    build(m);
    tn_code_keep(tn_jit_add(jit, m));
    tn_module_release(m);
}

static int run_in_jit(const tn_compile_options *options, const char *host) {
    if (!dlopen(host, RTLD_NOW | RTLD_GLOBAL)) return fputs(dlerror(), stderr), 1;
    tn_context *cx = tn_context_new(NULL);
    tn_jit *jit = tn_jit_new(cx, options);
    add_to_jit(cx, jit, build_throwers);
    add_to_jit(cx, jit, build_catchers);
    tn_function_pointer entry = tn_jit_function(jit, "main", TN_SIGNATURE(cx, tn_int(cx, 32)));
    int status = entry ? ((int (*)(void))entry)() : 1;
    tn_jit_release(jit);
    return report(cx, status);
}

int main(int count, char **words) {
    tn_compile_options options = options_for_mode(words[2]);
    if (strcmp(words[1], "jit") == 0) return run_in_jit(&options, words[3]);
    tn_context *cx = tn_context_new(TN_OPTIONS(tn_context_options, .target = words[1]));
    tn_module *m = tn_module_new(cx, "subject");
    (words[3][0] == 't' ? build_throwers : words[3][0] == 'c' ? build_catchers : build_alone)(m);

    const char *inputs[MOST_INPUTS], *arguments[MOST_INPUTS];
    tn_link_options link = {sizeof link, .inputs = inputs, .arguments = arguments};
    for (int i = 6; i < count && i < MOST_INPUTS; i++)
        *(words[i][0] == '-' ? &arguments[link.argument_count++] : &inputs[link.input_count++]) =
            words[i];
    tn_format format = words[4][0] == 'o'   ? TN_FORMAT_OBJECT
                       : words[4][0] == 'e' ? TN_FORMAT_EXECUTABLE
                                            : TN_FORMAT_SHARED;
    tn_emit(m, format, words[5], &options, &link);
    tn_module_release(m);
    return report(cx, 0);
}
