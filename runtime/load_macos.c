/* dyld knows a loaded library by its path, and the system ends a process whose signed code is
 * rewritten on the disk. So what is loaded is a copy, which has a name only while dlopen runs. */
#include "runtime/load.h"

#ifdef __APPLE__
#include "runtime/life.h"
#include "runtime/open_list.h"
#include "runtime/problem.h"

#include <dlfcn.h>
#include <errno.h>
#include <limits.h>
#include <mach-o/loader.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

struct Loaded {
    Listing listing;
    void *handle;
    Life *owner;
    char name[PATH_MAX]; /* of the copy, or empty */
};

/* The program's own image of this very file. Its commands hold the linker's hash of it. */
static void *find_loaded_file(const Image *image, const char *name) {
    void *handle = dlopen(name, RTLD_NOW | RTLD_NOLOAD);
    if (!handle) return NULL;
    Dl_info found;
    if (dladdr(dlsym(handle, TN_TABLE_SYMBOL), &found)) {
        const struct mach_header_64 *header = found.dli_fbase;
        size_t size = sizeof *header + header->sizeofcmds;
        if (size <= image->size && memcmp(header, image->bytes, size) == 0) return handle;
    }
    dlclose(handle);
    return NULL;
}

/* A write past the process's limit would raise a signal. A failure sets errno. */
static bool write_copy(Loaded *library, const Image *image, const char *folder) {
    struct rlimit limit;
    errno = EFBIG;
    if (getrlimit(RLIMIT_FSIZE, &limit) == 0 && limit.rlim_cur < image->size) return false;
    snprintf(library->name, sizeof library->name, "%s/.tenon-XXXXXXXX", folder);
    int descriptor = mkstemp(library->name);
    if (descriptor < 0) return false;
    FILE *file = fdopen(descriptor, "wb");
    bool is_written = file && fwrite(image->bytes, 1, image->size, file) == image->size;
    is_written &= (file ? fclose(file) : close(descriptor)) == 0;
    if (!is_written) unlink(library->name);
    return is_written;
}

/* Beside the file, if it can be, so that @loader_path means what it did. */
static bool make_copy(Loaded *library, const Image *image, char *name) {
    *strrchr(name, '/') = '\0';
    return write_copy(library, image, name) ||
           (confstr(_CS_DARWIN_USER_TEMP_DIR, name, PATH_MAX) && write_copy(library, image, name));
}

/* Its bytes are signed, so it learns of its owner only once it is loaded. */
static bool open_library(Loaded *library, const Image *image, const char *path,
                         tn_problem *problem) {
    char name[PATH_MAX];
    bool is_found = realpath(path, name);
    if (is_found && library->listing.sharing == LOAD_SHARED &&
        (library->handle = find_loaded_file(image, name)))
        return true;
    if (!is_found || !make_copy(library, image, name)) {
        tn_rt_fail(problem, TN_STATUS_BAD_FILE, "it cannot be copied: %s", strerror(errno));
        return false;
    }
    library->handle = dlopen(library->name, RTLD_NOW | RTLD_LOCAL | RTLD_FIRST);
    unlink(library->name);
    if (!library->handle) {
        tn_rt_fail(problem, TN_STATUS_BAD_FILE, "%s", dlerror());
        return false;
    }
    uintptr_t *owner = dlsym(library->handle, TN_RT_OWNER_SYMBOL);
    if (owner) *owner = (uintptr_t)library->owner;
    return true;
}

static void free_library(Loaded *library) {
    tn_rt_owner_end(library->owner);
    free(library);
}

Loaded *tn_rt_load_library(Image *image, const char *path, Sharing sharing, tn_problem *problem) {
    Version version = sharing == LOAD_SHARED ? tn_rt_version_of(image) : (Version){0};
    Loaded *library = sharing == LOAD_SHARED ? tn_rt_share_library(&version) : NULL;
    if (library) return library;
    library = calloc(1, sizeof *library);
    if (!library || !(library->owner = tn_rt_owner_new())) {
        free(library);
        tn_rt_fail_memory(problem);
        return NULL;
    }
    library->listing = (Listing){NULL, version, 1, sharing};
    if (!open_library(library, image, path, problem)) {
        free_library(library);
        return NULL;
    }
    tn_rt_list_library(&library->listing);
    return library;
}

void *tn_rt_library_symbol(const Loaded *library, const char *name) {
    return dlsym(library->handle, name);
}

/* dyld keeps any library that has thread-locals. So does this. */
void tn_rt_unload_library(Loaded *library) {
    if (!tn_rt_leave_library(&library->listing)) return;
    dlclose(library->handle);
    if (*library->name &&
        (library->handle = dlopen(library->name, RTLD_NOW | RTLD_NOLOAD | RTLD_FIRST)))
        tn_rt_list_library(&library->listing);
    else
        free_library(library);
}
#endif
