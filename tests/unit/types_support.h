/* What the tests of types share: a fresh context for each, and assertions about its error. */
#pragma once

#include "tenon/context.h"
#include "tenon/sugar.h"

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

static inline tn_context *context_for(const char *target) {
    tn_context *cx = tn_context_new(TN_OPTIONS(tn_context_options, .target = target));
    assert_null(tn_context_error(cx));
    return cx;
}

static inline void assert_no_error(tn_context *cx) {
    if (tn_context_error(cx)) fail_msg("%s", tn_context_error(cx)->message);
}

static inline int open_context(void **state) {
    *state = context_for("x86_64-linux-gnu");
    return 0;
}

/* A test leaves no error that it has not asserted. */
static inline int close_context(void **state) {
    assert_no_error(*state);
    tn_context_release(*state);
    return 0;
}

#define CONTEXT_TEST(name) cmocka_unit_test_setup_teardown(name, open_context, close_context)

/* Clears the error too. */
static inline void assert_error(tn_context *cx, tn_error_code code, const char *message) {
    const tn_error *error = tn_context_error(cx);
    assert_non_null(error);
    assert_string_equal(error->message, message);
    assert_int_equal(error->code, code);
    tn_clear_error(cx);
}
