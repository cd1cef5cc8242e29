/* Reads $WAY, such as "--backend llvm -O2 -g". */
#include "way.h"

#include <stdlib.h>
#include <string.h>

tn_compile_options way_options(void) {
    static const char *const levels[] = {
        [TN_O0] = "-O0", [TN_O1] = "-O1", [TN_O2] = "-O2", [TN_O3] = "-O3", [TN_OS] = "-Os"};
    const char *way = getenv("WAY");
    if (!way) abort();
    tn_compile_options options = {.size = sizeof options,
                                  .backend =
                                      strstr(way, "llvm") ? TN_BACKEND_LLVM : TN_BACKEND_DIRECT,
                                  .debug_info = strstr(way, "-g") != NULL};
    for (tn_optimization level = TN_O0; level <= TN_OS; level++)
        if (strstr(way, levels[level])) options.optimization = level;
    return options;
}

tn_jit *way_jit_new(tn_context *cx, const tn_compile_options *ignored) {
    (void)ignored;
    tn_compile_options options = way_options();
    return tn_jit_new(cx, &options);
}

bool way_emit(tn_module *m, tn_format format, const char *path, const tn_compile_options *ignored,
              const tn_link_options *link) {
    (void)ignored;
    tn_compile_options options = way_options();
    return tn_emit(m, format, path, &options, link);
}
