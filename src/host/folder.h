/* Folders. A function that returns an int gives zero, or the errno value of its failure. */
#pragma once

#include "base/buffer.h"

/* Appends the current folder's path. */
int folder_current(Buffer *path);

/* Where the user wants temporary files, and where the system has them when nothing is said. */
const char *folder_for_temporaries(void);
const char *folder_for_temporaries_by_default(void);

/* Makes a new folder in `parent` that only this user can enter, and appends its absolute path. */
int folder_make_private(const char *parent, Buffer *path);
/* Only this user can enter a private one. A plain one has the rights of any new folder. */
typedef enum FolderMode { FOLDER_PRIVATE, FOLDER_PLAIN } FolderMode;
int folder_make(const char *path, FolderMode mode);
bool folders_can_be_linked(void);
/* Makes `path` a second name for the folder at the absolute path `target`. */
int folder_link(const char *path, const char *target);
/* With all that is in it; of a link, only the link goes. */
void folder_remove(const char *path);

/* Gives `visit` each path that a shell would find for `pattern`, in order. */
void folder_search(const char *pattern, void (*visit)(void *data, const char *path), void *data);
