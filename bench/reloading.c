/* The host of reloading.py. Each mode checks its answers, and the first two print seconds.
 *
 *     reloading edit TENON SCRIPT EDITS    from a save to the new code's answer, as a median
 *     reloading migrate OLD NEW OBJECTS    one reload, for each object of a shuffled ring
 *     reloading repeat OLD NEW RELOADS */
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/inotify.h>
#include <sys/wait.h>
#include <tenon/reload.h>
#include <time.h>
#include <unistd.h>

TN_DESCRIBE_MUTABLE_POINTER(Anything, void);
TN_DESCRIBE_FUNCTION(Edition, uint64_t, void);
TN_DESCRIBE_FUNCTION(Join, void, Anything, Anything);
TN_DESCRIBE_FUNCTION(Count, uint64_t, void);

static const char live[] = "live.so";
static tn_problem problem;

static void require(bool holds, const char *what) {
    if (holds) return;
    fprintf(stderr, "%s failed: %s\n", what, problem.message);
    exit(1);
}

static double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec * 1e-9;
}

/* ---- From a save to its code ---- */

enum { MOST_EDITS = 99, FIRST_EDITION = 101, REST_MICROSECONDS = 100000 };

enum { SECONDS_TO_WAIT = 20 };

static pid_t watcher;

static void stop_watcher(void) {
    kill(watcher, SIGTERM);
    waitpid(watcher, NULL, 0);
}

static void start_watcher(const char *tenon, const char *script) {
    unlink(live);
    require((watcher = fork()) >= 0, "fork");
    if (watcher == 0) {
        require(freopen("/dev/null", "w", stderr), "silencing");
        execl(tenon, tenon, "build", script, "--emit", "shared", "-o", live, "--watch",
              (char *)NULL);
        _exit(1);
    }
    atexit(stop_watcher);
    for (double start = now(); access(live, F_OK) != 0; usleep(REST_MICROSECONDS))
        require(now() - start < SECONDS_TO_WAIT, "the first build");
}

/* The script ends with its edition, in three digits, and a semicolon. All of it is written anew. */
static void save(const char *script, char *text, size_t size, int edition) {
    snprintf(text + size - 4, 5, "%03u;", (unsigned)edition % 1000);
    int file = open(script, O_WRONLY | O_TRUNC);
    require(file >= 0 && write(file, text, size) == (ssize_t)size && close(file) == 0, "saving");
}

/* A host that looked often would take the compiler's time, and one that looked seldom its own. */
static void await_rename(int renames) {
    char events[4096];
    require(poll(&(struct pollfd){renames, POLLIN, 0}, 1, SECONDS_TO_WAIT * 1000) == 1 &&
                read(renames, events, sizeof events) > 0,
            "building");
}

static int compare_times(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static void edit(const char *tenon, const char *script, int edits) {
    static char text[1 << 22];
    FILE *file = fopen(script, "r");
    require(file && edits <= MOST_EDITS, "reading");
    size_t size = fread(text, 1, sizeof text - 1, file);
    fclose(file);
    save(script, text, size, FIRST_EDITION - 1);
    start_watcher(tenon, script);
    tn_reloadable *library = tn_reloadable_open(live, &problem);
    Edition edition = TN_RELOADABLE_LOOKUP(library, "current", Edition, &problem);
    require(edition, "opening");
    int renames = inotify_init();
    require(inotify_add_watch(renames, ".", IN_MOVED_TO) >= 0, "watching");
    double times[MOST_EDITS];
    for (int i = 0; i < edits; i++) {
        usleep(REST_MICROSECONDS);
        tn_reload(library, &problem);
        double start = now();
        save(script, text, size, FIRST_EDITION + i);
        while (tn_reload(library, &problem) == TN_RELOAD_UNCHANGED) await_rename(renames);
        require(edition() == (uint64_t)(FIRST_EDITION + i) * 1000 + (uint64_t)i + 1,
                "the new code");
        times[i] = now() - start;
    }
    qsort(times, (size_t)edits, sizeof *times, compare_times);
    printf("%.9f\n", times[edits / 2]);
    tn_reloadable_close(library);
}

/* ---- Migration ---- */

static void put_in_place(const char *version) {
    unlink(live);
    require(link(version, live) == 0, "linking");
}

static tn_reloadable *open_ring(const char *version, size_t count) {
    put_in_place(version);
    tn_reloadable *library = tn_reloadable_open(live, &problem);
    Join join = TN_RELOADABLE_LOOKUP(library, "join", Join, &problem);
    const tn_descriptor *type = tn_lookup_type(tn_reloadable_table(library), "ring.Node");
    void **nodes = (void **)calloc(count, sizeof *nodes);
    require(join && nodes, "opening");
    for (size_t i = 0, seed = 1; i < count; i++) {
        size_t other = (seed = seed * 6364136223846793005U + 1) / 65536 % (i + 1);
        nodes[i] = nodes[other];
        nodes[other] = tn_object_address(tn_object_new(library, type, 1, &problem));
        require(nodes[other], "allocating");
    }
    for (size_t i = 0; i < count; i++) join(nodes[i], nodes[(i + 1) % count]);
    free((void *)nodes);
    return library;
}

static void close_ring(tn_reloadable *library, size_t count) {
    require(TN_RELOADABLE_LOOKUP(library, "count", Count, &problem)() == count, "counting");
    tn_reloadable_close(library);
}

static void migrate(const char *old, const char *new, size_t count) {
    tn_reloadable *library = open_ring(old, count);
    put_in_place(new);
    double start = now();
    require(tn_reload(library, &problem) == TN_RELOAD_DONE, "reloading");
    printf("%.12f\n", (now() - start) / (double)count);
    close_ring(library, count);
}

static void repeat(const char *old, const char *new, size_t reloads) {
    enum { OBJECT_COUNT = 100 };
    tn_reloadable *library = open_ring(old, OBJECT_COUNT);
    for (size_t i = 0; i < reloads; i++) {
        put_in_place(i % 2 ? old : new);
        require(tn_reload(library, &problem) == TN_RELOAD_DONE, "reloading");
    }
    close_ring(library, OBJECT_COUNT);
}

int main(int count, char **words) {
    long number = count == 5 ? strtol(words[4], NULL, 10) : 0;
    require(number > 0, "reading the arguments");
    if (strcmp(words[1], "edit") == 0)
        edit(words[2], words[3], (int)number);
    else
        (strcmp(words[1], "migrate") == 0 ? migrate : repeat)(words[2], words[3], (size_t)number);
    return 0;
}
