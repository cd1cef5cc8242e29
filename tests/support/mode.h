/* The word by which the scripts tell a test's builder how to compile: O0 to O3 or Os for LLVM,
 * and otherwise direct or direct-O1. */
#pragma once

#include "tenon/tenon.h"

#include <string.h>

static inline tn_compile_options options_for_mode(const char *mode) {
    const tn_optimization levels[] = {['1'] = TN_O1, ['2'] = TN_O2, ['3'] = TN_O3, ['s'] = TN_OS};
    const char *level = strchr(mode, 'O');
    return (tn_compile_options){
        .size = sizeof(tn_compile_options),
        .optimization = level ? levels[(int)level[1]] : TN_O0,
        .backend = mode[0] == 'd' ? TN_BACKEND_DIRECT : TN_BACKEND_LLVM,
    };
}
