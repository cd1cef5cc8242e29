/* What the command itself says on standard error: its complaints, and a long build's progress. */
#pragma once

#include "base/buffer.h"

bool terminal_has_colour(void);

/* To standard output, for text that comes from a file and must not steer the terminal. */
void print_escaped(const char *text);

/* Prints "tenon: error: ..." as a line, and returns false. */
bool complain(const char *format, ...) PRINTF_LIKE(1, 2);

/* One line that shows what is going on, once a build on a terminal has run for half a second. */
typedef struct Progress Progress;

/* NULL when there is no terminal; the other calls then do nothing. */
Progress *progress_start(const char *stage);
void progress_set_stage(Progress *progress, const char *stage);
/* A tn_progress. */
void progress_count_units(void *data, uint32_t done, uint32_t count);
/* Wipes the line, and frees the progress. */
void progress_end(Progress *progress);
