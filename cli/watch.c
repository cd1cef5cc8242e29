/* The watcher only waits, and starts rounds. So its memory stays flat, and no round can harm the
 * next.
 *
 * A round is started early, and waits for a byte that lets it begin. It then sends the
 * names of its inputs and an empty one, and waits for a byte that says they were read whole. */
#include "cli/watch.h"

#include "base/library_names.h"
#include "cli/commands.h"
#include "cli/huge_pages.h"
#include "cli/process.h"
#include "cli/watched.h"
#include "host/file.h"
#include "host/stack.h"
#include "lang/named_files.h"
#include "tenon/context.h"
#include "tenon/report.h"

#include <stdio.h>
#include <string.h>

enum { EXIT_OVERTAKEN = 75, QUIET_MILLISECONDS = 20 };

typedef struct Watcher {
    const Arguments *arguments;
    Watched *watched;
    Heap heap;
    Round round;
    Buffer names; /* from the round, each with a zero after it */
} Watcher;

/* A round's copy of it. */
static Watcher watcher;

/* ---- In a round ---- */

static void send_name(void *unused, const char *path, size_t length) {
    (void)unused;
    round_send(&watcher.round, path, length);
    round_send(&watcher.round, "", 1);
}

static bool may_go_on(void) {
    char word;
    return round_receive(&watcher.round, &word, 1) == 1;
}

/* Page faults are a fifth of a quick build. They are taken once the host has had time to reload. */
static bool await_beginning(void) {
    const Arguments *arguments = watcher.arguments;
    bool is_quick = arguments->action != ACTION_TEST && arguments->input == INPUT_SOURCE &&
                    arguments->compile.optimization == TN_O0 && !arguments->target &&
                    arguments->compile.backend != TN_BACKEND_LLVM &&
                    !emit_needs_llvm(arguments->emit);
    if (is_quick && !round_has_news(&watcher.round, QUIET_MILLISECONDS)) {
        prepare_pages();
        (void)stack_is_low(); /* its first call is slow */
    }
    if (!may_go_on()) process_end(EXIT_ERRORS);
    return true;
}

static void send_libraries(const Arguments *arguments, const char *system) {
    Buffer path = {.heap = &watcher.heap};
    for (size_t i = 0; i < arguments->library_folders.count * arguments->libraries.count; i++) {
        const char *folder = arguments->library_folders.items[i / arguments->libraries.count];
        const char *name = arguments->libraries.items[i % arguments->libraries.count];
        for (const char *const *affix = library_affixes(system, &name); *affix; affix += 2) {
            path.length = 0;
            buffer_format(&path, "%s/%s%s%s", folder, affix[0], name, affix[1]);
            if (!path.failed) send_name(NULL, path.bytes, path.length);
        }
    }
    buffer_free(&path);
}

void watch_note_inputs(Session *session) {
    if (!watcher.round.is_self) return;
    const char *path;
    for (size_t i = 0; (path = program_file(session->program, i)); i++)
        send_name(NULL, path, strlen(path));
    send_libraries(session->arguments, tn_context_target(session->cx)->system);
    if (session->arguments->operands.count && !tn_context_error(session->cx)) {
        tn_link_options link = link_options(session->arguments);
        tn_list_headers(session->module, &session->compile, &link, send_name, NULL);
    }
    send_name(NULL, "", 0);
    if (may_go_on()) return;
    session_end_progress(session);
    process_end(EXIT_OVERTAKEN);
}

void watch_end_round(void) {
    if (watcher.round.is_self) round_leave(&watcher.round);
}

/* ---- The inputs that can be known without a round ---- */

static void add_words(const Words *words, Paths *paths) {
    for (size_t i = 0; i < words->count; i++)
        paths_add(paths, words->items[i], strlen(words->items[i]));
}

/* The output is no input, though a source may name it. */
static bool watch_inputs(void) {
    const Arguments *arguments = watcher.arguments;
    Paths paths = {.arena.heap = &watcher.heap};
    find_named_files(arguments->file, &paths);
    add_words(&arguments->operands, &paths);
    add_words(&arguments->modules, &paths);
    const char *names = buffer_text(&watcher.names);
    for (size_t at = 0; at < watcher.names.length && names[at]; at += strlen(names + at) + 1)
        paths_add(&paths, names + at, strlen(names + at));
    bool is_watching = !paths.failed && !watcher.names.failed;
    VECTOR_EACH (path, &paths.list)
        if (!arguments->output || !file_is_same_place(*path, arguments->output))
            is_watching = is_watching && watched_add(watcher.watched, *path);
    paths_free(&paths);
    return is_watching || complain("out of memory");
}

/* ---- Rounds ---- */

static void let_round_go_on(void) {
    round_send(&watcher.round, "", 1);
}

/* False once the round has ended. */
static bool hear_round(void) {
    char bytes[4096];
    size_t size = round_receive(&watcher.round, bytes, sizeof bytes);
    if (size == 0) return false;
    Buffer *names = &watcher.names;
    buffer_append(names, bytes, size);
    const char *end = buffer_text(names) + names->length;
    if (!names->failed && (end[-1] || (names->length > 1 && end[-2]))) return true;
    if (watched_are_unchanged(watcher.watched))
        let_round_go_on();
    else
        round_hang_up(&watcher.round);
    return true;
}

/* A test may never end, so a save cuts tests short. A build is left to finish its files. */
static int run_round(double *seconds) {
    double start = tn_clock();
    watcher.names.length = 0;
    let_round_go_on();
    bool can_be_cut = watcher.arguments->action == ACTION_TEST, is_cut = false;
    do {
        is_cut = can_be_cut && watched_wait(watcher.watched, &watcher.round);
    } while (!is_cut && hear_round());
    *seconds = tn_clock() - start;
    if (!is_cut) return round_finish(&watcher.round);
    round_cut(&watcher.round);
    return EXIT_OVERTAKEN;
}

static void report_round(int status, double seconds) {
    static const char *const verbs[][2] = {
        [ACTION_BUILD] = {"built", "the build failed, and the output is as it was"},
        [ACTION_TEST] = {"the tests passed", "the tests failed"},
        [ACTION_CHECK] = {"no errors", "the check failed"}};
    const char *const *said = verbs[watcher.arguments->action];
    size_t count = watched_count(watcher.watched);
    char time[32] = "";
    if (status == 0) snprintf(time, sizeof time, " in %.0f ms", seconds * 1e3);
    fprintf(stderr, "tenon: %s%s; watching %zu file%s\n", said[status != 0], time, count,
            count == 1 ? "" : "s");
}

/* A round that failed may not have come to all the inputs of the one before. */
bool watch_for_rounds(const Arguments *arguments) {
    watcher = (Watcher){arguments, .names.heap = &watcher.heap};
    if (round_join(&watcher.round)) return await_beginning();
    if (!(watcher.watched = watched_new())) return complain("out of memory");
    if (!watch_inputs()) return false;
    for (int status = -1;;) {
        if (!round_start(&watcher.round)) return false;
        if (watcher.round.is_self) return await_beginning();
        if (status >= 0) watched_wait(watcher.watched, NULL);
        watched_begin(watcher.watched, status != 0);
        double seconds;
        status = run_round(&seconds);
        if (status == EXIT_USAGE) process_end(status);
        if (!watch_inputs()) return false;
        if (status != EXIT_OVERTAKEN) report_round(status, seconds);
    }
}
