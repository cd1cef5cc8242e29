/* Prints complaints, and keeps a progress line up to date from a thread of its own. */
#include "cli/terminal.h"

#include "cli/process.h"
#include "host/thread.h"
#include "tenon/report.h"

#include <stdarg.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define WIPE_LINE "\r\033[K"

enum { TICK_MILLISECONDS = 100, SILENT_TICKS = 5 };

struct Progress {
    Thread thread;
    Lock lock; /* guards the next two */
    Wakeup ending;
    bool has_ended;
    _Atomic(const char *) stage;
    atomic_uint units_done, unit_count;
};

static bool has_terminal(void) {
    const char *kind = getenv("TERM");
    return process_has_terminal() && !(kind && strcmp(kind, "dumb") == 0);
}

bool terminal_has_colour(void) {
    const char *refusal = getenv("NO_COLOR");
    return has_terminal() && !(refusal && refusal[0]);
}

void print_escaped(const char *text) {
    for (const unsigned char *at = (const unsigned char *)text; *at; at++)
        printf(*at < ' ' || *at == 0x7f ? "\\x%02x" : "%c", *at);
}

bool complain(const char *format, ...) {
    fputs(terminal_has_colour() ? "tenon: \033[1;31merror:\033[0m " : "tenon: error: ", stderr);
    va_list arguments;
    va_start(arguments, format);
    vfprintf(stderr, format, arguments);
    va_end(arguments);
    fputc('\n', stderr);
    return false;
}

/* False when the progress has ended. */
static bool wait_for_tick(Progress *progress) {
    lock_take(&progress->lock);
    if (!progress->has_ended)
        wakeup_await_for(&progress->ending, &progress->lock, TICK_MILLISECONDS);
    bool goes_on = !progress->has_ended;
    lock_drop(&progress->lock);
    return goes_on;
}

static void show(Progress *progress, double seconds) {
    char units[32] = "";
    unsigned done = progress->units_done, count = progress->unit_count;
    if (count > 1) snprintf(units, sizeof units, " [%u/%u]", done, count);
    fprintf(stderr, WIPE_LINE "%s%s %.1f s", (const char *)progress->stage, units, seconds);
}

static void *keep_showing(void *progress) {
    double start = tn_clock();
    int ticks = 0;
    while (wait_for_tick(progress))
        if (++ticks >= SILENT_TICKS) show(progress, tn_clock() - start);
    if (ticks >= SILENT_TICKS) fputs(WIPE_LINE, stderr);
    return NULL;
}

Progress *progress_start(const char *stage) {
    Progress *progress = has_terminal() ? calloc(1, sizeof *progress) : NULL;
    if (!progress) return NULL;
    progress->stage = stage;
    if (thread_start(&progress->thread, keep_showing, progress)) return progress;
    free(progress);
    return NULL;
}

void progress_set_stage(Progress *progress, const char *stage) {
    if (progress) progress->stage = stage;
}

void progress_count_units(void *data, uint32_t done, uint32_t count) {
    Progress *progress = data;
    if (!progress) return;
    progress->units_done = done;
    progress->unit_count = count;
}

void progress_end(Progress *progress) {
    if (!progress) return;
    lock_take(&progress->lock);
    progress->has_ended = true;
    wakeup_one(&progress->ending);
    lock_drop(&progress->lock);
    thread_join(progress->thread);
    free(progress);
}
