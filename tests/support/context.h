/* A fresh context for each test, and assertions about its error. */
#pragma once

#include "tenon/tenon.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>

#include <cmocka.h>

/* For a case that QEMU, as tests/hosts/as-aarch64 runs it, cannot serve. */
#define skip_if_emulated(reason)        \
    do {                                \
        if (getenv("TENON_EMULATED")) { \
            print_message(reason "\n"); \
            skip();                     \
        }                               \
    } while (0)

static inline tn_context *context_for(const char *target) {
    tn_context *cx = tn_context_new(TN_OPTIONS(tn_context_options, .target = target));
    assert_null(tn_context_error(cx));
    return cx;
}

/* The module alone keeps its context alive. */
static inline tn_module *module_for(const char *target) {
    tn_context *cx = context_for(target);
    tn_module *m = tn_module_new(cx, "test");
    tn_context_release(cx);
    return m;
}

/* Asserts the pending error, and clears it. A macro, so that a failure names the test's line. */
#define assert_error(cx, wanted_code, wanted_message)                                   \
    do {                                                                                \
        const tn_error *pending = tn_context_error(cx);                                 \
        assert_string_equal(pending ? pending->message : "(no error)", wanted_message); \
        assert_int_equal(pending ? pending->code : TN_OK, wanted_code);                 \
        tn_clear_error(cx);                                                             \
    } while (0)

static inline void assert_no_error(tn_context *cx) {
    if (tn_context_error(cx)) fail_msg("%s", tn_context_error(cx)->message);
}

static inline int open_context(void **state) {
    *state = context_for("x86_64-linux-gnu");
    return 0;
}

static inline int open_host_context(void **state) {
    *state = context_for(NULL);
    return 0;
}

/* A test leaves no error that it has not asserted. */
static inline int close_context(void **state) {
    assert_no_error(*state);
    tn_context_release(*state);
    return 0;
}

#define CONTEXT_TEST(name) cmocka_unit_test_setup_teardown(name, open_context, close_context)
/* For one that runs what it builds. */
#define HOST_TEST(name) cmocka_unit_test_setup_teardown(name, open_host_context, close_context)
