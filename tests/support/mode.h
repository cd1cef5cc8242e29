/* The word by which the scripts tell a test's builder how to compile: O0, O2 or direct. */
#pragma once

#include "tenon/tenon.h"

#include <string.h>

static inline tn_compile_options options_for_mode(const char *mode) {
    return (tn_compile_options){
        .size = sizeof(tn_compile_options),
        .optimization = strcmp(mode, "O2") == 0 ? TN_O2 : TN_O0,
        .backend = strcmp(mode, "direct") == 0 ? TN_BACKEND_DIRECT : TN_BACKEND_LLVM,
    };
}
