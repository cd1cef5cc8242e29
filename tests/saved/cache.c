/* A JIT's cache folder. */
#include "host/file.h"
#include "host/folder.h"
#include "tests/saved/subject.h"

#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

enum { PATH_SIZE = 512 };

typedef struct Scene {
    Heap heap;
    Buffer parent;
    char folder[PATH_SIZE];
    uint64_t limit;
} Scene;

static int set_up(void **state) {
    Scene *s = *state = calloc(1, sizeof *s);
    s->parent.heap = &s->heap;
    int error = folder_make_private(folder_for_temporaries(), &s->parent);
    snprintf(s->folder, PATH_SIZE, "%s/deep/cache", buffer_text(&s->parent));
    return error;
}

static int tear_down(void **state) {
    Scene *s = *state;
    folder_remove(buffer_text(&s->parent));
    buffer_free(&s->parent);
    free(s);
    return 0;
}

static const char *within(const Scene *s, const char *name) {
    static char path[2 * PATH_SIZE];
    snprintf(path, sizeof path, "%s/%s", s->folder, name);
    return path;
}

static tn_jit *new_jit(const Scene *s, tn_context *cx, const tn_compile_options *options) {
    return tn_jit_new_with(
        cx, options,
        TN_OPTIONS(tn_jit_options, .cache_folder = s->folder, .cache_limit = s->limit));
}

typedef struct Query {
    int64_t addend, helper_addend; /* with a helper only if the second is not zero */
    const tn_compile_options *options;
    const char *cpu;
} Query;

/* As a new process would: it shares nothing with the last but the folder. */
static bool finds(const Scene *s, Query query) {
    tn_context *cx = tn_context_new(TN_OPTIONS(tn_context_options, .cpu = query.cpu));
    tn_jit *jit = new_jit(s, cx, query.options);
    tn_module *helpers = tn_module_new(cx, "helpers"), *m = tn_module_new(cx, "query");
    define_adder(helpers, "helper", NULL, query.helper_addend);
    if (query.helper_addend) tn_code_keep(tn_jit_add_helpers(jit, helpers, NULL));
    define_adder(m, "query", query.helper_addend ? "helper" : NULL, query.addend);
    tn_code *code = tn_jit_add(jit, m);
    assert_int_equal(call(m, code, "query", 0), query.addend + query.helper_addend);
    bool was_cached = tn_code_was_cached(code);
    tn_code_release(code);
    tn_module_release(helpers);
    tn_module_release(m);
    tn_jit_release(jit);
    tn_context_release(cx);
    return was_cached;
}

static void cached_code_does_all_that_it_did(void **state) {
    for (int turn = 0; turn < 2 * (WAY_COUNT + 1); turn++) {
        tn_compile_options options = ways[turn / 2 % WAY_COUNT];
        if (turn / 2 == WAY_COUNT) options.optimization = TN_O1;
        options.debug_info = true;
        tn_module *m = module_for(NULL);
        build_subject(m);
        tn_jit *jit = new_jit(*state, tn_module_context(m), &options);
        tn_code *code = tn_jit_add(jit, m);
        assert_int_equal(tn_code_was_cached(code), turn % 2);
        for (const Expectation *at = expectations; at->name; at++)
            assert_int_equal(call(m, code, at->name, at->given), at->wanted);
        tn_code_site site;
        assert_true(tn_code_locate(code, "fields", &site));
        assert_non_null(strstr(site.file, "subject.src"));
        tn_code_release(code);
        tn_jit_release(jit);
        tn_module_release(m);
    }
}

static void whatever_changes_the_code_changes_the_key(void **state) {
    const tn_compile_options *optimized = TN_OPTIONS(tn_compile_options, .optimization = TN_O1);
    const Query queries[] = {
        {.addend = 1},
        {.addend = 2},
        {1, .cpu = "native"},
#ifdef __x86_64__
        {1, .cpu = "x86-64-v2"},
#else
        {1, .cpu = "cortex-a53"},
#endif
        {1, .options = TN_OPTIONS(tn_compile_options, .debug_info = true)},
        {1, .options = TN_OPTIONS(tn_compile_options, .debug_info = true, .debug_folder = "/")},
        {1, .options = TN_OPTIONS(tn_compile_options, .keep_frame_pointers = true)},
        {1, 10, .options = optimized},
        {1, 20, .options = optimized},
        {1, .options = optimized},
#if TENON_LLVM
        {1, .options = &ways[1]},
        {1, .options = &ways[2]},
#endif
    };
    for (int turn = 0; turn < 2; turn++)
        for (size_t i = 0; i < COUNT_OF(queries); i++)
            assert_int_equal(finds(*state, queries[i]), turn);
    assert_true(finds(*state, (Query){1, .options = TN_OPTIONS(tn_compile_options, .threads = 7)}));
}

/* ---- The folder ---- */

typedef struct Census {
    uint64_t size, count;
    char last[2 * PATH_SIZE];
} Census;

static void count_file(void *data, const char *path) {
    Census *census = data;
    struct stat status;
    assert_int_equal(stat(path, &status), 0);
#ifndef _WIN32 /* which has no modes */
    assert_int_equal(status.st_mode & 077, 0);
#endif
    census->size += (uint64_t)status.st_size;
    census->count++;
    if (!strstr(path, "tally")) snprintf(census->last, sizeof census->last, "%s", path);
}

static Census census_of(const Scene *s) {
    Census census = {0};
    folder_search(within(s, "*.tnc"), count_file, &census);
    return census;
}

static void overwrite(const char *path, const void *bytes, size_t size) {
    int file = open(path, O_WRONLY | O_CREAT | O_TRUNC, 0600);
    assert_int_equal(write(file, bytes, size), size);
    close(file);
}

static void damage_costs_one_compilation(void **state) {
    const Scene *s = *state;
    assert_false(finds(s, (Query){.addend = 1}));
    Census first = census_of(s);
    Buffer entry = contents_of(first.last);
    for (size_t at = 0; at < entry.length; at += 37) {
        entry.bytes[at] ^= 1;
        overwrite(first.last, entry.bytes, at % 2 ? at : entry.length);
        entry.bytes[at] ^= 1;
        overwrite(within(s, "tally.tnc"), entry.bytes, at % 20);
        overwrite(within(s, "incoming.tnc"), entry.bytes, at);
        assert_false(finds(s, (Query){.addend = 1}));
        assert_true(finds(s, (Query){.addend = 1}));
    }
    assert_int_equal(census_of(s).count, 2);

    /* A sound entry under another's name. */
    folder_remove(s->folder);
    assert_false(finds(s, (Query){.addend = 2}));
    overwrite(census_of(s).last, entry.bytes, entry.length);
    assert_false(finds(s, (Query){.addend = 2}));
    buffer_free(&entry);
}

static void the_folder_keeps_within_its_limit(void **state) {
    Scene *s = *state;
    s->limit = 64 << 10;
    finds(s, (Query){.addend = 0});
    overwrite(within(s, "notes"), "mine", 4);
    for (int64_t i = 1; i < 60; i++) {
        assert_false(finds(s, (Query){.addend = i}));
        assert_true(4096 * census_of(s).count <= s->limit);
        usleep(5000); /* file times are coarse */
        assert_true(finds(s, (Query){.addend = 0}));
    }
    assert_false(finds(s, (Query){.addend = 1}));
    assert_true(file_is_regular(within(s, "notes")));
    s->limit = 100;
    assert_false(finds(s, (Query){.addend = 99}) || finds(s, (Query){.addend = 99}));
}

static void a_folder_that_others_can_write_is_refused(void **state) {
    const Scene *s = *state;
    finds(s, (Query){.addend = 1});
    struct stat status;
    assert_int_equal(stat(s->folder, &status), 0);
    assert_int_equal(status.st_mode & 0777, 0700);
    chmod(census_of(s).last, 0666);
    assert_false(finds(s, (Query){.addend = 1}));
    chmod(s->folder, 0770);
    tn_context *cx = context_for(NULL);
    assert_null(new_jit(s, cx, NULL));
    assert_non_null(strstr(tn_context_error(cx)->text, "another user could write there"));
    tn_context_release(cx);
}

static void a_writer_that_is_stuck_stops_nobody(void **state) {
    const Scene *s = *state;
    finds(s, (Query){.addend = 1});
    int tally = open(within(s, "tally.tnc"), O_RDWR);
    assert_int_equal(flock(tally, LOCK_EX), 0);
    assert_true(finds(s, (Query){.addend = 1}));
    assert_false(finds(s, (Query){.addend = 2}));
    close(tally);
}

/* The first is killed as it works, and so never ends by itself. */
static void processes_share_it_and_may_be_killed(void **state) {
    Scene *s = *state;
    s->limit = 64 << 10;
    pid_t children[3];
    for (int child = 0; child < 3; child++) {
        if ((children[child] = fork()) != 0) continue;
        setenv("CMOCKA_TEST_ABORT", "1", 1);
        alarm(60);
        for (int64_t i = 0; i < 100 || child == 0; i++) finds(s, (Query){.addend = i % 23});
        _exit(0);
    }
    for (int child = 2, status; child >= 0; child--) {
        if (child == 0) kill(children[0], SIGKILL);
        assert_int_equal(waitpid(children[child], &status, 0), children[child]);
        assert_int_equal(status, child == 0 ? SIGKILL : 0);
    }
    assert_false(finds(s, (Query){.addend = 100}));
    assert_true(finds(s, (Query){.addend = 100}));
    assert_true(4096 * census_of(s).count <= s->limit);
}

#define TEST(function) cmocka_unit_test_setup_teardown(function, set_up, tear_down)

int run_cache_tests(void) {
    const struct CMUnitTest tests[] = {
        TEST(cached_code_does_all_that_it_did),
        TEST(whatever_changes_the_code_changes_the_key),
        TEST(damage_costs_one_compilation),
        TEST(the_folder_keeps_within_its_limit),
        TEST(a_folder_that_others_can_write_is_refused),
        TEST(a_writer_that_is_stuck_stops_nobody),
        TEST(processes_share_it_and_may_be_killed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
