/* Runs a scenario in a fresh JIT on each back end and level, with and without debug information. */
#pragma once

#include "tests/output/support.h"
#include "tests/support/ledger.h"

#include <sys/wait.h>
#include <unistd.h>

typedef struct Scene {
    tn_context *cx;
    tn_jit *jit;
    tn_module *m;
    tn_type i64;
    const tn_compile_options *options;
    Ledger *ledger;
} Scene;

typedef void (*Scenario)(Scene *s);

static inline void play_once(Scenario scenario, const tn_compile_options *options,
                             const tn_jit_options *jit_options) {
    Ledger ledger = {0};
    tn_context *cx = ledger_context(&ledger);
    Scene scene = {cx,
                   tn_jit_new_with(cx, options, jit_options),
                   tn_module_new(cx, "test"),
                   i64_type(cx),
                   options,
                   &ledger};
    scenario(&scene);
    assert_no_error(cx);
    tn_module_release(scene.m);
    tn_jit_release(scene.jit);
    tn_context_release(cx);
    assert_int_equal(ledger.live_blocks, 0);
}

static inline void play_every_way(void **scenario) {
    for (int way = 0; way < 2 * (WAY_COUNT + 1); way++) {
        tn_compile_options options = ways[way / 2 % WAY_COUNT];
        if (way / 2 == WAY_COUNT) options.optimization = TN_O1;
        options.debug_info = way % 2;
        play_once((Scenario)*scenario, &options, NULL);
    }
}

#define SCENARIO(function) {#function, play_every_way, NULL, NULL, (void *)(function)}

/* The module stays the scene's. */
static inline tn_code *add(Scene *s) {
    tn_code *code = tn_jit_add(s->jit, s->m);
    assert_no_error(s->cx);
    return code;
}

static inline void start_module(Scene *s) {
    tn_module_release(s->m);
    s->m = tn_module_new(s->cx, "next");
}

static inline tn_builder *begin_unary(Scene *s, const char *name) {
    return tn_begin(s->m, tn_declare(s->m, name, unary_type(s->cx)));
}

static inline void end_with(tn_builder *b, tn_value result) {
    tn_return(b, result);
    tn_end(b);
}

/* Defines name(x), which gives the symbol's address. */
static inline tn_func define_locator(Scene *s, const char *name, tn_symbol symbol) {
    tn_builder *b = begin_unary(s, name);
    end_with(b, tn_bit_cast(b, s->i64, tn_const_value(b, tn_const_address(s->m, symbol))));
    return tn_find_func(s->m, name);
}

/* ---- Functions that note their number in a log of the host's, a digit each ---- */

static int64_t noted;

static inline int64_t note(int64_t digit) {
    return noted = 10 * noted + digit;
}

static inline void start_noting(Scene *s) {
    noted = 0;
    tn_jit_define_function(s->jit, "note", unary_type(s->cx), (tn_function_pointer)note);
}

static inline tn_func define_noter(Scene *s, int64_t digit) {
    tn_func noter = tn_declare(s->m, NULL, TN_SIGNATURE(s->cx, tn_void(s->cx)));
    tn_builder *b = tn_begin(s->m, noter);
    tn_call(b, tn_find_or_declare(s->m, "note", unary_type(s->cx)),
            TN_VALUES(tn_int_value(b, s->i64, digit)));
    tn_return_void(b);
    tn_end(b);
    return noter;
}

static inline tn_global place_in(Scene *s, const char *section, tn_const value, uint32_t flags) {
    tn_global global = tn_declare_global(s->m, NULL, tn_const_type(s->m, value), flags);
    tn_define_global(s->m, global, value);
    tn_set_section(s->m, global.symbol, section);
    return global;
}

static inline void list_noter(Scene *s, const char *section, int64_t digit) {
    place_in(s, section, tn_const_address(s->m, define_noter(s, digit).symbol), TN_GLOBAL_CONST);
}

/* The exit status, or 128 plus the fatal signal. */
static inline int status_of(pid_t child) {
    int status;
    assert_int_equal(waitpid(child, &status, 0), child);
    return WIFSIGNALED(status) ? 128 + WTERMSIG(status) : WEXITSTATUS(status);
}
