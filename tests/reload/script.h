/* A script that a test builds, opens, edits and reloads, as a game's author would. */
#pragma once

#include "tenon/reload.h"
#include "tests/support/context.h"

#define ZIG(...) #__VA_ARGS__ "\n"

typedef struct Script {
    char folder[64], path[96];
    const char *options; /* for the compiler */
    tn_reloadable *library;
    tn_problem problem;
} Script;

int script_set_up(void **state);
int script_tear_down(void **state);
#define SCRIPT_TEST(name) cmocka_unit_test_setup_teardown(name, script_set_up, script_tear_down)

/* Runs a shell command in the script's folder. */
void script_shell(const Script *script, const char *command);
void script_write(const Script *script, const char *name, const char *text);
void script_build(Script *script, const char *source);
/* Builds and opens it, and calls its `play` if it has one. */
Script *script_start(void **state, const char *source);
/* The latest source, with each `from` replaced. The list is of such pairs, and ends with NULL. */
void script_edit(Script *script, const char *const *replacements);
#define EDIT(script, ...) script_edit(script, (const char *[]){__VA_ARGS__, NULL})

/* A function that takes nothing and gives an i64. */
int64_t script_call(Script *script, const char *name);
/* These texts last until the next. */
const char *script_shows(const Script *script, const char *variable);
const char *script_changes(const Script *script);
/* Reloads, and gives "done", "unchanged" or the reason for the refusal. */
const char *script_reloads(Script *script);

#define assert_shows(script, variable, text) \
    assert_string_equal(script_shows(script, variable), text)
#define assert_reloads(script, outcome) assert_string_equal(script_reloads(script), outcome)
#define assert_calls(script, name, result) assert_int_equal(script_call(script, name), result)

/* Each file's tests. */
int run_value_tests(void);
int run_pointer_tests(void);
int run_host_tests(void);
int run_step_tests(void);
int run_jit_tests(void);
int run_model_tests(void);
