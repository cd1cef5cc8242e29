/* Makes, fills and removes a temporary folder. */
#include "link/scratch.h"

#include "host/file.h"

#include <errno.h>
#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

static char *join_path(Arena *arena, const char *folder, const char *name) {
    char *path = arena_allocate(arena, strlen(folder) + strlen(name) + 2);
    if (path) stpcpy(stpcpy(stpcpy(path, folder), "/"), name);
    return path;
}

/* Those that the host handles, ignores or blocks stay its own business. */
static void hold_interrupts(sigset_t *held) {
    static const int interrupts[] = {SIGHUP, SIGINT, SIGQUIT, SIGTERM};
    sigset_t blocked;
    pthread_sigmask(SIG_BLOCK, NULL, &blocked);
    sigemptyset(held);
    for (size_t i = 0; i < COUNT_OF(interrupts); i++) {
        struct sigaction action;
        if (sigaction(interrupts[i], NULL, &action) == 0 && action.sa_handler == SIG_DFL &&
            !sigismember(&blocked, interrupts[i]))
            sigaddset(held, interrupts[i]);
    }
    pthread_sigmask(SIG_BLOCK, held, NULL);
}

static void release(Scratch *scratch) {
    arena_free(&scratch->arena);
    pthread_sigmask(SIG_UNBLOCK, &scratch->held, NULL);
}

bool scratch_open(Scratch *scratch, tn_context *cx) {
    const char *parent = secure_getenv("TMPDIR");
    if (!parent || !parent[0]) parent = "/tmp";
    *scratch = (Scratch){cx, .arena.heap = &cx->heap};
    hold_interrupts(&scratch->held);
    char *folder = join_path(&scratch->arena, parent, "tenon-XXXXXX");
    if (folder && (scratch->folder = mkdtemp(folder))) return true;
    if (folder)
        context_fail(cx, TN_ERROR_OUTPUT, "cannot make a temporary folder in '%s': %s", parent,
                     strerror(errno));
    release(scratch);
    return false;
}

/* A folder that cannot be made shows when the file is written. */
const char *scratch_path(Scratch *scratch, const char *name) {
    char *path = join_path(&scratch->arena, scratch->folder, name);
    if (!path) return NULL;
    for (char *slash = path + strlen(scratch->folder); (slash = strchr(slash + 1, '/'));) {
        *slash = '\0';
        mkdir(path, S_IRWXU);
        *slash = '/';
    }
    return path;
}

const char *scratch_write(Scratch *scratch, const char *name, const void *bytes, size_t size) {
    const char *path = scratch_path(scratch, name);
    int error = path ? file_replace(path, bytes, size, FILE_PLAIN) : 0;
    if (!error) return path;
    context_fail(scratch->cx, TN_ERROR_OUTPUT, "cannot write the temporary file '%s': %s", path,
                 strerror(error));
    return NULL;
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *walk) {
    (void)status, (void)kind, (void)walk;
    remove(path);
    return 0;
}

void scratch_close(Scratch *scratch) {
    enum { OPEN_FOLDERS = 4 };
    nftw(scratch->folder, remove_entry, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS);
    release(scratch);
}
