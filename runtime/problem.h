/* Telling the caller why a call failed. */
#pragma once

#include "tenon/runtime.h"

#include <stdarg.h>
#include <stdio.h>

/* Fills in the problem, which may be NULL, and returns the status. */
__attribute__((format(printf, 3, 4), unused)) static tn_status
tn_rt_fail(tn_problem *problem, tn_status status, const char *format, ...) {
    if (!problem) return status;
    va_list arguments;
    va_start(arguments, format);
    problem->status = status;
    vsnprintf(problem->message, sizeof problem->message, format, arguments);
    va_end(arguments);
    return status;
}

static inline tn_status tn_rt_fail_memory(tn_problem *problem) {
    return tn_rt_fail(problem, TN_STATUS_NO_MEMORY, "out of memory");
}

/* The same two, for a function that gives false. */
#define FAIL_WITH(problem, ...) (tn_rt_fail(problem, __VA_ARGS__), false)
#define FAIL_FOR_MEMORY(problem) (tn_rt_fail_memory(problem), false)

static inline tn_status tn_rt_fail_depth(tn_problem *problem, const tn_descriptor *type) {
    return tn_rt_fail(problem, TN_STATUS_TOO_LARGE, "a value of %s lies more than %d levels deep",
                      type->name, TN_MAX_VALUE_DEPTH);
}

static inline tn_status tn_rt_succeed(tn_problem *problem) {
    if (problem) problem->status = TN_STATUS_OK, problem->message[0] = '\0';
    return TN_STATUS_OK;
}
