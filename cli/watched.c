/* Keeps the list of inputs, and decides when their saves are complete. What the system's lookout
 * cannot see is found by looking a few times a second. */
#include "cli/watched.h"

#include "base/vector.h"
#include "cli/lookout.h"
#include "host/clock.h"

#include <stdlib.h>
#include <string.h>

enum { LOOK_INTERVAL = 200 }; /* in milliseconds */

struct Watched {
    Heap heap;
    Lookout *lookout;
    VECTOR(Input) inputs;
    uint64_t began; /* by file_clock; zero before the first build */
};

Watched *watched_new(void) {
    Watched *watched = calloc(1, sizeof *watched);
    if (!watched || (watched->lookout = lookout_new())) return watched;
    free(watched);
    return NULL;
}

size_t watched_count(const Watched *watched) {
    size_t count = 0;
    VECTOR_EACH (input, &watched->inputs) count += input->is_wanted;
    return count;
}

/* ---- Looking ---- */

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

bool input_has_changed(const Input *input) {
    return !are_same(input->latest, facts_of(input->path));
}

void input_note_save(Input *input, int patience) {
    input->is_saved = true;
    input->latest = facts_of(input->path);
    input->settles_at = after(!patience && !input->latest.size ? STEP_PATIENCE : patience);
}

/* ---- The list ---- */

void watched_begin(Watched *watched, bool keeps_all) {
    uint32_t kept = 0;
    watched->began = file_clock();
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

bool watched_add(Watched *watched, const char *path) {
    VECTOR_EACH (input, &watched->inputs) {
        if (strcmp(input->path, path) != 0) continue;
        if (!input->is_wanted) lookout_cover(watched->lookout, input);
        return input->is_wanted = true;
    }
    Input input = {strdup(path), .is_wanted = true};
    if (!input.path) return false;
    lookout_cover(watched->lookout, &input);
    input.at_build = input.latest = facts_of(path);
    if (watched->began && file_change_time(path) >= watched->began)
        input_note_save(&input, STEP_PATIENCE);
    if (vector_push(&watched->heap, &watched->inputs, input)) return true;
    free(input.path);
    return false;
}

/* ---- Waiting ---- */

/* Nothing tells when such a save is over, but that the file stays as it is. */
static void look(Watched *watched) {
    VECTOR_EACH (input, &watched->inputs) {
        if (!input_has_changed(input)) continue;
        double at_least = input->settles_at;
        input_note_save(input, STEP_PATIENCE);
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

/* A report comes after the look, so that it tells of any writer whose work it saw. */
bool watched_wait(Watched *watched, const Round *round) {
    for (;;) {
        lookout_report(watched->lookout, watched->inputs.items, watched->inputs.count);
        look(watched);
        lookout_report(watched->lookout, watched->inputs.items, watched->inputs.count);
        double now = clock_seconds(), settles = settling_time(watched),
               until = after(LOOK_INTERVAL);
        if (settles >= 0 && settles <= now) return true;
        if (settles >= 0 && settles < until) until = settles;
        int milliseconds = until > now ? (int)((until - now) * 1e3) + 1 : 0;
        if (!lookout_wait(watched->lookout, round, milliseconds)) return false;
    }
}
