/* inotify tells at once of a save, and whether its writer has finished. What it cannot see, such as
 * a folder that is replaced or a disk of another machine, is found by looking a few times a second.
 */
#include "cli/watched.h"

#include "base/vector.h"
#include "host/clock.h"
#include "host/path.h"

#include <limits.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <sys/inotify.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

/* In milliseconds: between looks; for an editor's next step, when it has removed or emptied a file;
 * and for a writer that has fallen silent with the file still open. */
enum { LOOK_INTERVAL = 200, STEP_PATIENCE = 300, WRITER_PATIENCE = 3000 };

/* All zeros for a file that is missing. */
typedef struct Facts {
    uint64_t device, inode, size, mode, seconds, nanoseconds;
} Facts;

/* A name in a folder, or without one the watched file itself. */
typedef struct Sighting {
    int watch;
    char name[NAME_MAX + 1];
} Sighting;

typedef struct Input {
    char *path;
    Facts at_build, latest;
    Sighting sightings[3]; /* the file, its name, and the name that a link leads to */
    bool is_wanted, is_saved;
    double settles_at; /* no build begins before then */
} Input;

struct Watched {
    Heap heap;
    int events; /* negative where inotify has no more room */
    VECTOR(Input) inputs;
    struct timespec began;
};

Watched *watched_new(void) {
    Watched *watched = calloc(1, sizeof *watched);
    if (watched) watched->events = inotify_init1(IN_NONBLOCK | IN_CLOEXEC);
    return watched;
}

size_t watched_count(const Watched *watched) {
    size_t count = 0;
    VECTOR_EACH (input, &watched->inputs) count += input->is_wanted;
    return count;
}

/* ---- Looking ---- */

static Facts facts_of(const char *path) {
    struct stat file;
    if (stat(path, &file) != 0) return (Facts){0};
    return (Facts){file.st_dev,
                   file.st_ino,
                   (uint64_t)file.st_size,
                   file.st_mode,
                   (uint64_t)file.st_mtim.tv_sec,
                   (uint64_t)file.st_mtim.tv_nsec};
}

static bool are_same(Facts a, Facts b) {
    return memcmp(&a, &b, sizeof a) == 0;
}

bool watched_are_unchanged(const Watched *watched) {
    VECTOR_EACH (input, &watched->inputs)
        if (!are_same(input->at_build, facts_of(input->path))) return false;
    return true;
}

static double after(int milliseconds) {
    return clock_seconds() + milliseconds / 1e3;
}

static void note_save(Input *input, int patience) {
    input->is_saved = true;
    input->latest = facts_of(input->path);
    input->settles_at = after(!patience && !input->latest.size ? STEP_PATIENCE : patience);
}

/* ---- Events ---- */

enum { WRITES = IN_MODIFY | IN_CLOSE_WRITE, NAMINGS = IN_CREATE | IN_DELETE | IN_MOVE };

static Sighting watch_name(const Watched *watched, const char *path) {
    Sighting sighting = {.watch = -1};
    char *folder = strndup(path, (size_t)path_folder_length(path));
    if (folder && strlen(path_name(path)) < sizeof sighting.name) {
        sighting.watch =
            inotify_add_watch(watched->events, *folder ? folder : ".", WRITES | NAMINGS);
        memcpy(sighting.name, path_name(path), strlen(path_name(path)) + 1);
    }
    free(folder);
    return sighting;
}

/* The watch on the file sees writes by its other names too. */
static void watch_input(const Watched *watched, Input *input) {
    char *real = realpath(input->path, NULL);
    input->sightings[0].watch =
        inotify_add_watch(watched->events, input->path, WRITES | IN_MASK_ADD);
    input->sightings[1] = watch_name(watched, input->path);
    input->sightings[2] = watch_name(watched, real ? real : input->path);
    free(real);
}

static bool is_about(const Input *input, const struct inotify_event *event) {
    for (const Sighting *at = input->sightings; at < input->sightings + COUNT_OF(input->sightings);
         at++)
        if (at->watch == event->wd && strcmp(at->name, event->len ? event->name : "") == 0)
            return true;
    return false;
}

/* A link is whole when it is made. A file that is made is open, and will be closed. */
static int patience_after(const Input *input, uint32_t happened) {
    struct stat file;
    if (happened & (IN_CLOSE_WRITE | IN_MOVED_TO)) return 0;
    if (happened & IN_MODIFY) return WRITER_PATIENCE;
    bool is_open = happened & IN_CREATE && lstat(input->path, &file) == 0 &&
                   S_ISREG(file.st_mode) && file.st_size == 0;
    return is_open ? WRITER_PATIENCE : STEP_PATIENCE;
}

/* Only those that are there now, since a busy file beside an input may never let them run out. */
static void read_events(Watched *watched) {
    _Alignas(struct inotify_event) char events[1 << 14];
    int waiting = 0;
    ioctl(watched->events, FIONREAD, &waiting);
    for (ssize_t size; waiting > 0 && (size = read(watched->events, events, sizeof events)) > 0;
         waiting -= (int)size) {
        for (const char *at = events; at < events + size;) {
            const struct inotify_event *event = (const void *)at;
            at += sizeof *event + event->len;
            VECTOR_EACH (input, &watched->inputs)
                if (event->mask & (WRITES | NAMINGS) && is_about(input, event))
                    note_save(input, patience_after(input, event->mask));
        }
    }
}

/* ---- The list ---- */

void watched_begin(Watched *watched, bool keeps_all) {
    uint32_t kept = 0;
    clock_gettime(CLOCK_REALTIME_COARSE, &watched->began);
    VECTOR_EACH (input, &watched->inputs) {
        if (!input->is_wanted && !keeps_all) {
            free(input->path);
            continue;
        }
        input->at_build = input->latest;
        input->is_wanted = input->is_saved = false;
        watched->inputs.items[kept++] = *input;
    }
    watched->inputs.count = kept;
}

static bool has_changed_since(const char *path, struct timespec time) {
    struct stat file;
    if (!time.tv_sec || stat(path, &file) != 0) return false;
    return file.st_ctim.tv_sec != time.tv_sec ? file.st_ctim.tv_sec > time.tv_sec
                                              : file.st_ctim.tv_nsec >= time.tv_nsec;
}

bool watched_add(Watched *watched, const char *path) {
    VECTOR_EACH (input, &watched->inputs) {
        if (strcmp(input->path, path) != 0) continue;
        if (!input->is_wanted) watch_input(watched, input);
        return input->is_wanted = true;
    }
    Input input = {strdup(path), .is_wanted = true};
    if (!input.path) return false;
    watch_input(watched, &input);
    input.at_build = input.latest = facts_of(path);
    if (has_changed_since(path, watched->began)) note_save(&input, STEP_PATIENCE);
    if (vector_push(&watched->heap, &watched->inputs, input)) return true;
    free(input.path);
    return false;
}

/* ---- Waiting ---- */

/* Nothing tells when such a save is over, but that the file stays as it is. */
static void look(Watched *watched) {
    VECTOR_EACH (input, &watched->inputs) {
        if (are_same(input->latest, facts_of(input->path))) continue;
        double at_least = input->settles_at;
        note_save(input, STEP_PATIENCE);
        if (input->settles_at < at_least) input->settles_at = at_least;
    }
}

/* When the saves so far are complete; negative if there are none. */
static double settling_time(const Watched *watched) {
    double time = -1;
    VECTOR_EACH (input, &watched->inputs)
        if (input->is_saved && input->settles_at > time) time = input->settles_at;
    return time;
}

/* The events come after the look, so that they tell of any writer whose work it saw. */
bool watched_wait(Watched *watched, int descriptor) {
    for (;;) {
        read_events(watched);
        look(watched);
        read_events(watched);
        double now = clock_seconds(), settles = settling_time(watched),
               until = after(LOOK_INTERVAL);
        if (settles >= 0 && settles <= now) return true;
        if (settles >= 0 && settles < until) until = settles;
        struct pollfd waits[] = {{watched->events, POLLIN, 0}, {descriptor, POLLIN, 0}};
        poll(waits, COUNT_OF(waits), until > now ? (int)((until - now) * 1e3) + 1 : 0);
        if (waits[1].revents) return false;
    }
}
