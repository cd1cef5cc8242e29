/* Prints complaints, and keeps a progress line up to date from a thread of its own. */
#include "cli/terminal.h"

#include "tenon/report.h"

#include <pthread.h>
#include <semaphore.h>
#include <signal.h>
#include <stdarg.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#define WIPE_LINE "\r\033[K"

enum { SECOND = 1000000000, TICK = SECOND / 10, SILENT_TICKS = 5 }; /* times are nanoseconds */

struct Progress {
    pthread_t thread;
    sem_t ended;
    _Atomic(const char *) stage;
    atomic_uint units_done, unit_count;
};

static bool has_terminal(void) {
    const char *kind = getenv("TERM");
    return isatty(STDERR_FILENO) && !(kind && strcmp(kind, "dumb") == 0);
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
    struct timespec then;
    clock_gettime(CLOCK_REALTIME, &then);
    then.tv_nsec += TICK;
    then.tv_sec += then.tv_nsec / SECOND;
    then.tv_nsec %= SECOND;
    return sem_timedwait(&progress->ended, &then) != 0;
}

static void show(Progress *progress, double seconds) {
    char units[32] = "";
    unsigned done = progress->units_done, count = progress->unit_count;
    if (count > 1) snprintf(units, sizeof units, " [%u/%u]", done, count);
    fprintf(stderr, WIPE_LINE "%s%s %.1f s", (const char *)progress->stage, units, seconds);
}

static void *keep_showing(void *progress) {
    sigset_t all; /* are for the main thread, which may have tidying to do first */
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, NULL);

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
    sem_init(&progress->ended, 0, 0);
    if (pthread_create(&progress->thread, NULL, keep_showing, progress) == 0) return progress;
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
    sem_post(&progress->ended);
    pthread_join(progress->thread, NULL);
    sem_destroy(&progress->ended);
    free(progress);
}
