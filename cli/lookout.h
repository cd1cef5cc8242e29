/* What watched.c asks of the system: how a file stands, and word of a save as soon as there is one.
 * A lookout may miss any save, for the files are also looked at a few times a second. */
#pragma once

#include "cli/round.h"

/* In milliseconds: for an editor's next step, when it has removed or emptied a file; and for a
 * writer that has fallen silent with the file still open. */
enum { STEP_PATIENCE = 300, WRITER_PATIENCE = 3000 };

/* All zeros for a file that is missing. */
typedef struct Facts {
    uint64_t device, inode, size, mode, written;
} Facts;

Facts facts_of(const char *path);

/* Now, by the clock that stamps files. */
uint64_t file_clock(void);
/* When the file's contents or name last changed. Zero if it is missing. */
uint64_t file_change_time(const char *path);

/* The lookout's own note of a name in a folder, or without one of the watched file itself. */
typedef struct Sighting {
    int watch;
    char name[256];
} Sighting;

typedef struct Input {
    char *path;
    Facts at_build, latest;
    Sighting sightings[3]; /* the file, its name, and the name that a link leads to */
    bool is_wanted, is_saved;
    double settles_at; /* no build begins before then */
} Input;

bool input_has_changed(const Input *input);
/* The save is complete if nothing more happens for that many milliseconds. */
void input_note_save(Input *input, int patience);

typedef struct Lookout Lookout;

/* NULL when memory runs out. */
Lookout *lookout_new(void);
/* Called again after each build, since the file or its folder may have been replaced. */
void lookout_cover(Lookout *lookout, Input *input);
/* Notes the saves that it knows of, and does not wait. */
void lookout_report(Lookout *lookout, Input *inputs, size_t count);
/* Until it may have more to report, or the time is up. False if the round, which may be NULL, has
 * news first. */
bool lookout_wait(Lookout *lookout, const Round *round, int milliseconds);
