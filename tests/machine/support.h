#pragma once

#include "tenon/machine.h"
#include "tests/support/running.h"

#include <string.h>

#define OPERANDS(...) TN_LIST(tn_asm_operand, __VA_ARGS__)
#define NO_OPERANDS NULL, 0

#define EVERYWHERE(function)                                            \
    TEST_WITH(function, " (default)", .debug_info = true),              \
        TEST_WITH(function, " (LLVM -O0)", .backend = TN_BACKEND_LLVM), \
        TEST_WITH(function, " (LLVM -O2)", .optimization = TN_O2)

static inline tn_place local_with(tn_builder *b, tn_value value) {
    tn_place place = tn_local(b, tn_value_type(b, value), NULL);
    tn_store(b, place, value);
    return place;
}

static inline void ignore_output(void *data, const char *bytes, size_t size) {
    (void)data, (void)bytes, (void)size;
}

static inline bool compile_at(tn_module *m, tn_optimization level) {
    return tn_emit_to_memory(m, TN_FORMAT_OBJECT,
                             TN_OPTIONS(tn_compile_options, .optimization = level, .threads = 1),
                             ignore_output, NULL);
}
