/* dyld knows a loaded library by its path, and the system ends a process whose signed code is
 * rewritten on the disk. So what is loaded is a copy, which has a name only while dlopen runs. */
#include "runtime/loader.h"

#ifdef __APPLE__
#include "runtime/per_thread.h"
#include "runtime/problem.h"

#include <dlfcn.h>
#include <errno.h>
#include <limits.h>
#include <mach-o/loader.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

#define COPY_PREFIX "/.tenon-"

/* Without the second, even a look at a library would show its names to all the others. */
enum { OPENING = RTLD_NOW | RTLD_LOCAL | RTLD_FIRST };

struct Copy {
    char name[PATH_MAX]; /* or empty */
};

const size_t tn_rt_copy_size = sizeof(Copy);

/* The host's runtime must make the key, or the first library that needs one could never go. */
__attribute__((used)) static void *const brings_key = (void *)tn_rt_per_thread;

/* dyld also knows a library by its install name, so a handle may be of another file than was asked
 * for. Gives the path of the one that it is of, or NULL if that holds anything but the image, whose
 * commands have the linker's hash of it. */
static const char *path_if_same(void *handle, const Image *image) {
    Dl_info found;
    if (!dladdr(dlsym(handle, TN_TABLE_SYMBOL), &found)) return NULL;
    const struct mach_header_64 *header = found.dli_fbase;
    size_t size = sizeof *header + header->sizeofcmds;
    return size <= image->size && memcmp(header, image->bytes, size) == 0 ? found.dli_fname : NULL;
}

static bool is_copy(const char *path) {
    const char *name = strrchr(path, '/');
    return name && strncmp(name, COPY_PREFIX, strlen(COPY_PREFIX)) == 0;
}

/* The program's own image of this very file. */
static void *find_loaded_file(const Image *image, const char *name) {
    void *handle = dlopen(name, OPENING | RTLD_NOLOAD);
    if (!handle) return NULL;
    const char *path = path_if_same(handle, image);
    if (path && !is_copy(path)) return handle;
    dlclose(handle);
    return NULL;
}

/* A write past the process's limit would raise a signal. A failure sets errno. */
static bool write_copy(Copy *copy, const Image *image, const char *folder) {
    struct rlimit limit;
    errno = EFBIG;
    if (getrlimit(RLIMIT_FSIZE, &limit) == 0 && limit.rlim_cur < image->size) return false;
    errno = ENAMETOOLONG;
    if (snprintf(copy->name, PATH_MAX, "%s" COPY_PREFIX "XXXXXX", folder) >= PATH_MAX) return false;
    int descriptor = mkstemp(copy->name);
    if (descriptor < 0) return false;
    FILE *file = fdopen(descriptor, "wb");
    bool is_written = file && fwrite(image->bytes, 1, image->size, file) == image->size;
    is_written &= (file ? fclose(file) : close(descriptor)) == 0;
    if (!is_written) unlink(copy->name);
    return is_written;
}

/* Beside the file, if it can be, so that @loader_path means what it did. */
static bool make_copy(Copy *copy, const Image *image, char *name) {
    *strrchr(name, '/') = '\0';
    return write_copy(copy, image, name) ||
           (confstr(_CS_DARWIN_USER_TEMP_DIR, name, PATH_MAX) && write_copy(copy, image, name));
}

/* Afterwards the copy's name is spelt as dyld has it. */
static void *open_copy(Copy *copy, const Image *image, tn_problem *problem) {
    void *handle = dlopen(copy->name, OPENING);
    unlink(copy->name);
    if (!handle) return tn_rt_fail(problem, TN_STATUS_BAD_FILE, "%s", dlerror()), NULL;
    if (!dlsym(handle, TN_TABLE_SYMBOL)) return handle; /* which the caller refuses */
    const char *path = path_if_same(handle, image);
    if (path && strstr(path, strrchr(copy->name, '/'))) {
        snprintf(copy->name, PATH_MAX, "%s", path);
        return handle;
    }
    dlclose(handle);
    tn_rt_fail(problem, TN_STATUS_BAD_FILE,
               "macOS 11 loads no two libraries with one absolute install name");
    return NULL;
}

/* Its bytes are signed, so it learns of its owner only once it is loaded. */
void *tn_rt_loader_open(Loaded *library, Image *image, const char *path, tn_problem *problem) {
    char name[PATH_MAX];
    bool is_found = realpath(path, name);
    void *handle =
        is_found && library->sharing == LOAD_SHARED ? find_loaded_file(image, name) : NULL;
    if (handle) return handle;
    if (!is_found || !make_copy(library->copy, image, name)) {
        tn_rt_fail(problem, TN_STATUS_BAD_FILE, "it cannot be copied: %s", strerror(errno));
        return NULL;
    }
    handle = open_copy(library->copy, image, problem);
    uintptr_t *owner = handle ? dlsym(handle, TN_RT_OWNER_SYMBOL) : NULL;
    if (owner) *owner = (uintptr_t)library->owner;
    return handle;
}

void *tn_rt_library_symbol(const Loaded *library, const char *name) {
    return dlsym(library->handle, name);
}

void *tn_rt_loader_close(Loaded *library) {
    dlclose(library->handle);
    return *library->copy->name ? dlopen(library->copy->name, OPENING | RTLD_NOLOAD) : NULL;
}

void tn_rt_loader_remove_copy(Copy *copy) {
    (void)copy;
}
#endif
