/* Releases that come from a file, and noticing that it holds another. */
#include "runtime/library.h"
#include "runtime/problem.h"
#include "runtime/reload/reloadable.h"

#include <stdlib.h>

/* A file that has been read, and none of whose code has run. */
typedef struct Candidate {
    tn_library *library;
    Stamp stamp;
    uint64_t hash;
} Candidate;

static bool is_same_stamp(Stamp a, Stamp b) {
    return a.file == b.file && memcmp(a.facts, b.facts, sizeof a.facts) == 0;
}

static Candidate read_candidate(const char *path, tn_problem *problem) {
    Candidate found = {.stamp = tn_rt_stamp(path)};
    if (!(found.library = tn_library_read(path, problem))) return found;
    found.hash = tn_rt_hash_bytes(found.library->image.bytes, found.library->image.size);
    return found;
}

/* Another file that has taken its name since does no harm. */
static bool was_written_meanwhile(const Candidate *found, const char *path, tn_problem *problem) {
    Stamp now = tn_rt_stamp(path);
    return !is_same_stamp(now, found->stamp) && now.file == found->stamp.file &&
           tn_rt_fail(problem, TN_STATUS_BAD_FILE, "cannot read '%s': it is being written", path);
}

static void unload(void *library) {
    tn_library_close(library);
}

static bool load(const Candidate *found, const char *path, Release *release, tn_problem *problem) {
    if (was_written_meanwhile(found, path, problem) ||
        !tn_rt_library_load(found->library, path, LOAD_PRIVATE, problem))
        return false;
    AddressRange range =
        tn_rt_library_range(tn_rt_library_symbol(found->library->loaded, TN_TABLE_SYMBOL));
    *release =
        (Release){found->library->table, {{range.start, range.size}}, found->library, unload};
    return true;
}

tn_reloadable *tn_reloadable_open(const char *path, tn_problem *problem) {
    Candidate found = read_candidate(path, problem);
    if (!found.library) return NULL;
    char *whole = tn_rt_whole_path(path);
    Release release;
    tn_reloadable *library = NULL;
    if (!whole) tn_rt_fail_memory(problem);
    if (whole && load(&found, path, &release, problem))
        library = tn_rt_reloadable_new(release, problem);
    else
        tn_library_close(found.library);
    if (!library) {
        free(whole);
        return NULL;
    }
    library->path = whole;
    library->stamp = found.stamp;
    library->hash = found.hash;
    return library;
}

/* The host's lookups are checked first, so that the code of a file that fails them never runs. */
static tn_reload_outcome take_up(tn_reloadable *library, const Candidate *found,
                                 tn_problem *problem) {
    Release release;
    bool is_running = found->hash == library->hash;
    if (is_running || !tn_rt_meets_lookups(library, found->library->table, problem) ||
        !load(found, library->path, &release, problem)) {
        tn_library_close(found->library);
        return is_running ? TN_RELOAD_UNCHANGED : TN_RELOAD_REFUSED;
    }
    return tn_rt_reloadable_switch(library, release, problem) ? TN_RELOAD_DONE : TN_RELOAD_REFUSED;
}

tn_reload_outcome tn_reload(tn_reloadable *library, tn_problem *problem) {
    if (!tn_rt_is_idle(library, problem)) return TN_RELOAD_REFUSED;
    tn_rt_succeed(problem);
    if (!library->path ||
        (library->stamp.is_settled && is_same_stamp(library->stamp, tn_rt_stamp(library->path))))
        return TN_RELOAD_UNCHANGED;
    Candidate found = read_candidate(library->path, problem);
    tn_reload_outcome outcome =
        found.library ? take_up(library, &found, problem) : TN_RELOAD_REFUSED;
    if (outcome != TN_RELOAD_REFUSED) library->stamp = found.stamp, library->hash = found.hash;
    return outcome;
}
