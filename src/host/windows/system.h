/* For the files that serve Windows: Windows' own calls, and the way between them and the rest of
 * Tenon, whose text is UTF-8 and whose errors are errno's. */
#pragma once

#include "base/buffer.h"
#include "host/child.h"
#include "runtime/path_windows.h"

#define WIN32_LEAN_AND_MEAN
#include <errno.h>
#include <windows.h>

/* The nearest errno value to this thread's latest error; never zero. */
int last_error(void);

/* These two give NULL on failure, and set the latest error. */
static inline wchar_t *wide_text(const char *text) {
    return tn_rt_wide_text(text);
}

static inline wchar_t *wide_path(const char *path) {
    return tn_rt_wide_path(path);
}

/* It keeps the latest error. */
void wide_free(wchar_t *text);

/* These append, and give zero or an errno value. */
int add_narrow_text(Buffer *buffer, const wchar_t *text);
/* Without the prefix that only long paths need, and few programs understand. */
int add_narrow_path(Buffer *buffer, const wchar_t *path);
int add_whole_path(Buffer *buffer, const char *path);

/* The file of that name on the PATH, which unlike Windows' own search never tries the current
 * folder. Free it with wide_free. */
wchar_t *find_on_path(const char *name);

/* ---- Open files ---- */

/* It keeps nobody else from reading, writing or removing the file, and no child inherits it. */
HANDLE handle_open(const char *path, DWORD access, DWORD disposition, DWORD flags);
/* These give zero or an errno value. More than `limit` bytes are EFBIG. */
int handle_read(HANDLE file, size_t limit, Buffer *contents);
int handle_write(HANDLE file, const void *bytes, size_t size);
/* Over whatever has the name `to`, unless some other program has that open. */
bool path_move(const char *from, const char *to);
bool path_remove(const char *path);

/* ---- Folders ---- */

typedef void (*EntryVisitor)(void *data, const char *path, const WIN32_FIND_DATAW *entry);

/* Each entry that matches `pattern`, whose last part may have wildcards, but for "." and "..".
 * False unless all were visited. */
bool folder_visit(const char *pattern, EntryVisitor visit, void *data);

/* ---- Processes ---- */

typedef struct Streams {
    HANDLE input, output, errors;
} Streams;

enum { ATTRIBUTE_JOB_LIST = 0x2000d }; /* which MinGW's headers lack */

/* Its processes end when it is closed, and crash without a window. NULL on failure. */
HANDLE job_make(JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits);
/* The words are as a Child has them, and `job` may be NULL. The program inherits the streams alone,
 * whatever other threads have open. Gives zero or an errno value. */
int launch(const char *const *words, Streams streams, HANDLE job, HANDLE *process);
/* Waits for it, and closes the handle. */
Ending launch_finish(HANDLE process);

/* ---- Who may change a file ---- */

/* Gives zero or an errno value. Only this user and the system can enter it. */
int private_folder_make(const char *path);
/* Whether only this user, the system and its administrators can change it. */
bool handle_is_private(HANDLE file);

/* ---- Loaded libraries ---- */

/* NULL if the address is in none. */
HMODULE module_at(const void *address);
/* What MinGW's linker would take from an archive for that name, or NULL. */
void *linked_in_find(const char *name);
