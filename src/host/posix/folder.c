/* Makes, searches and removes folders. */
#include "host/folder.h"

#include "host/posix/system.h"

#include <errno.h>
#include <ftw.h>
#include <glob.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

int folder_current(Buffer *path) {
    char current[PATH_MAX];
    if (!getcwd(current, sizeof current)) return errno;
    buffer_add(path, current);
    return path->failed ? ENOMEM : 0;
}

const char *folder_for_temporaries_by_default(void) {
    return "/tmp";
}

const char *folder_for_temporaries(void) {
    const char *chosen = trusted_environment_value("TMPDIR");
    return chosen && chosen[0] ? chosen : folder_for_temporaries_by_default();
}

int folder_make_private(const char *parent, Buffer *path) {
    char resolved[PATH_MAX];
    if (!realpath(parent, resolved)) return errno;
    size_t start = path->length;
    buffer_format(path, "%s/tenon-XXXXXX", resolved);
    if (path->failed) return ENOMEM;
    return mkdtemp((char *)buffer_text(path) + start) ? 0 : errno;
}

int folder_make(const char *path, FolderMode mode) {
    return mkdir(path, mode == FOLDER_PLAIN ? ACCESSPERMS : S_IRWXU) == 0 ? 0 : errno;
}

bool folders_can_be_linked(void) {
    return true;
}

int folder_link(const char *path, const char *target) {
    return symlink(target, path) == 0 ? 0 : errno;
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *walk) {
    (void)status, (void)kind, (void)walk;
    remove(path);
    return 0;
}

void folder_remove(const char *path) {
    enum { OPEN_FOLDERS = 4 };
    nftw(path, remove_entry, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS);
}

void folder_search(const char *pattern, void (*visit)(void *data, const char *path), void *data) {
    glob_t found;
    if (glob(pattern, 0, NULL, &found) == 0)
        for (size_t i = 0; i < found.gl_pathc; i++) visit(data, found.gl_pathv[i]);
    globfree(&found);
}
