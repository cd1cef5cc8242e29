/* What a generated entry point calls, and the records that it passes. */
#pragma once

#include "tenon/runtime.h"

/* Calls one function with the fields of `arguments`, and stores what it returns. */
TN_DESCRIBE_MUTABLE_POINTER(tn_rt_memory, void);
TN_DESCRIBE_FUNCTION(tn_rt_thunk, void, tn_rt_memory, tn_rt_memory);

/* clang-format off */
#define TN_RT_CALLEE_FIELDS \
    TN_STRING_FIELD(name), \
    TN_POINTER_FIELD(tn_descriptor, arguments), /* a tuple */ \
    TN_POINTER_FIELD(tn_descriptor, result), \
    TN_FIELD(tn_rt_thunk, call)
/* clang-format on */
TN_STRUCT(tn_rt_callee, TN_RT_CALLEE_FIELDS);

/* The callees are sorted by name, and their types have encodings. */
TN_API tn_entry_result tn_rt_dispatch(const tn_rt_callee *callees, size_t count,
                                      const uint8_t *bytes, size_t length);
