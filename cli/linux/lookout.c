/* inotify tells at once of a save, and whether its writer has finished. It cannot see a folder that
 * is replaced, or a disk of another machine. */
#include "cli/lookout.h"

#include "base/heap.h"
#include "host/path.h"

#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <sys/inotify.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <unistd.h>

enum { WRITES = IN_MODIFY | IN_CLOSE_WRITE, NAMINGS = IN_CREATE | IN_DELETE | IN_MOVE };

struct Lookout {
    int events; /* negative where inotify has no more room */
};

Lookout *lookout_new(void) {
    Lookout *lookout = malloc(sizeof *lookout);
    if (lookout) lookout->events = inotify_init1(IN_NONBLOCK | IN_CLOEXEC);
    return lookout;
}

static Sighting watch_name(const Lookout *lookout, const char *path) {
    Sighting sighting = {.watch = -1};
    char *folder = strndup(path, (size_t)path_folder_length(path));
    if (folder && strlen(path_name(path)) < sizeof sighting.name) {
        sighting.watch =
            inotify_add_watch(lookout->events, *folder ? folder : ".", WRITES | NAMINGS);
        memcpy(sighting.name, path_name(path), strlen(path_name(path)) + 1);
    }
    free(folder);
    return sighting;
}

/* The watch on the file sees writes by its other names too. */
void lookout_cover(Lookout *lookout, Input *input) {
    char *real = realpath(input->path, NULL);
    input->sightings[0].watch =
        inotify_add_watch(lookout->events, input->path, WRITES | IN_MASK_ADD);
    input->sightings[1] = watch_name(lookout, input->path);
    input->sightings[2] = watch_name(lookout, real ? real : input->path);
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
void lookout_report(Lookout *lookout, Input *inputs, size_t count) {
    _Alignas(struct inotify_event) char events[1 << 14];
    int waiting = 0;
    ioctl(lookout->events, FIONREAD, &waiting);
    for (ssize_t size; waiting > 0 && (size = read(lookout->events, events, sizeof events)) > 0;
         waiting -= (int)size) {
        for (const char *at = events; at < events + size;) {
            const struct inotify_event *event = (const void *)at;
            at += sizeof *event + event->len;
            for (Input *input = inputs; input < inputs + count; input++)
                if (event->mask & (WRITES | NAMINGS) && is_about(input, event))
                    input_note_save(input, patience_after(input, event->mask));
        }
    }
}

bool lookout_wait(Lookout *lookout, const Round *round, int milliseconds) {
    struct pollfd waits[] = {{lookout->events, POLLIN, 0},
                             {round ? (int)round->from : -1, POLLIN, 0}};
    poll(waits, COUNT_OF(waits), milliseconds);
    return !waits[1].revents;
}
