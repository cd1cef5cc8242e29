/* The word by which the scripts tell a test's builder how to compile: O0 to O3, Os or direct. */
#pragma once

#include "tenon/tenon.h"

#include <string.h>

static inline tn_compile_options options_for_mode(const char *mode) {
    const tn_optimization levels[] = {['1'] = TN_O1, ['2'] = TN_O2, ['3'] = TN_O3, ['s'] = TN_OS};
    return (tn_compile_options){
        .size = sizeof(tn_compile_options),
        .optimization = mode[0] == 'O' ? levels[(int)mode[1]] : TN_O0,
        .backend = strcmp(mode, "direct") == 0 ? TN_BACKEND_DIRECT : TN_BACKEND_LLVM,
    };
}
