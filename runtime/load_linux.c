/* dlopen gives an object that it has loaded already if the name or the inode is the same, expands
 * $ORIGIN in a name, and maps the file, whose rewriting then changes the running code. So what it
 * is given is a copy in memory, by a name under /proc that a debugger can read too. */
#include "runtime/loader.h"

#ifdef __linux__
#include "runtime/patch_elf.h"
#include "runtime/problem.h"

#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/auxv.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

enum { NO_FILE = -1, DESCRIPTOR_NAME_SIZE = 48 };

/* An open library that another needs, and is a user of. */
typedef struct Needed {
    struct Needed *next;
    Loaded *library;
} Needed;

struct Copy {
    Needed *needs;
    int file, folder; /* these stay open, so that their names stay theirs */
    char name[DESCRIPTOR_NAME_SIZE];
};

const size_t tn_rt_copy_size = sizeof(Copy);

/* ---- Libraries that are loaded already ---- */

/* A program that was linked with this very file, or that loaded it itself, must not get a second
 * set of its variables. dlopen remembers a name that it has matched to an inode, so the name here
 * spells the inode, in dots. */
static void *find_loaded_file(const Version *version, const char *path) {
    int file = open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    if (file == NO_FILE) return NULL;
    char name[DESCRIPTOR_NAME_SIZE + 2 * 64] = "/proc/self/fd/", *end = name + strlen(name);
    for (uint64_t bits = version->inode ^ version->device << 44; bits; bits >>= 1)
        end = stpcpy(end, bits & 1 ? "./" : "/");
    snprintf(end, (size_t)(name + sizeof name - end), "%d", file);
    struct stat facts;
    bool is_same = fstat(file, &facts) == 0 && facts.st_ino == version->inode;
    void *handle = is_same ? dlopen(name, RTLD_NOW | RTLD_NOLOAD) : NULL;
    close(file);
    return handle;
}

static bool is_loaded(const char *name) {
    void *handle = dlopen(name, RTLD_LAZY | RTLD_NOLOAD);
    if (handle) dlclose(handle);
    return handle;
}

/* ---- The copy. Each step that fails sets errno. ---- */

/* To a debugger, /proc/self is the debugger. */
static bool name_descriptor(int file, char name[DESCRIPTOR_NAME_SIZE]) {
    char process[16] = "";
    if (file == NO_FILE || readlink("/proc/self", process, sizeof process - 1) < 0) return false;
    snprintf(name, DESCRIPTOR_NAME_SIZE, "/proc/%s/fd/%d", process, file);
    return true;
}

/* So that most files need not be read. */
static bool may_be_open(const char *path) {
    struct stat facts;
    return stat(path, &facts) == 0 && tn_rt_lists_inode(facts.st_ino);
}

static const char *copy_of(void *user, const char *path) {
    Needed *need = may_be_open(path) ? calloc(1, sizeof *need) : NULL;
    if (!need) return NULL;
    Image image;
    if (tn_rt_image_open(&image, path, NULL) == TN_STATUS_OK) {
        Version version = tn_rt_version_of(&image);
        need->library = tn_rt_share_library(&version);
    }
    tn_rt_image_close(&image);
    need->next = ((Copy *)user)->needs;
    ((Copy *)user)->needs = need;
    return need->library && *need->library->copy->name ? need->library->copy->name : NULL;
}

/* A search path cannot quote a colon or a dollar sign. A privileged program trusts no origin. */
static bool keep_surroundings(Copy *copy, Image *image, const char *path) {
    if (getauxval(AT_SECURE)) return true;
    char *parent = strdup(path), *folder = parent ? realpath(dirname(parent), NULL) : NULL;
    char name[DESCRIPTOR_NAME_SIZE];
    bool is_plain = folder && !strpbrk(folder, ":$");
    if (folder && !is_plain) copy->folder = open(folder, O_RDONLY | O_CLOEXEC);
    bool is_kept = (is_plain || name_descriptor(copy->folder, name)) &&
                   tn_rt_elf_keep_surroundings(
                       image, &(Surroundings){is_plain ? folder : name, copy_of, copy});
    free(folder);
    free(parent);
    return is_kept;
}

/* A write past the process's limit would raise a signal. */
static bool write_copy(int file, const Image *image) {
    struct rlimit limit;
    errno = EFBIG;
    if (getrlimit(RLIMIT_FSIZE, &limit) == 0 && limit.rlim_cur < image->size) return false;
    for (size_t done = 0; done < image->size;) {
        ssize_t written = write(file, image->bytes + done, image->size - done);
        if (written < 0 && errno != EINTR) return false;
        if (written > 0) done += (size_t)written;
    }
    return true;
}

/* A name is in use again if the host has closed the file that it stood for. */
static bool name_copy(Copy *copy) {
    while (name_descriptor(copy->file, copy->name)) {
        if (!is_loaded(copy->name)) return true;
        int taken = copy->file;
        copy->file = fcntl(taken, F_DUPFD_CLOEXEC, taken + 1);
        close(taken);
    }
    return false;
}

static bool make_copy(Copy *copy, Image *image, const char *path) {
    const char *slash = strrchr(path, '/');
    char label[NAME_MAX - sizeof "memfd:"];
    snprintf(label, sizeof label, "%s", slash ? slash + 1 : path);
    enum { CLOSE_ON_EXEC = 1 }; /* musl comes without the kernel's headers */
    copy->file = (int)syscall(SYS_memfd_create, label, CLOSE_ON_EXEC);
    return copy->file != NO_FILE && keep_surroundings(copy, image, path) &&
           write_copy(copy->file, image) && name_copy(copy);
}

/* ---- Loading ---- */

static void *open_by_name(const char *name, int flags, tn_problem *problem) {
    void *handle = dlopen(name, RTLD_NOW | RTLD_LOCAL | flags);
    if (handle) return handle;
    const char *reason = dlerror();
    size_t length = strlen(name);
    bool repeats_name = strncmp(reason, name, length) == 0 && reason[length] == ':';
    tn_rt_fail(problem, TN_STATUS_BAD_FILE, "%s", repeats_name ? reason + length + 2 : reason);
    return NULL;
}

/* Where there is no /proc, say. The file itself will do if its name can mean nothing else. */
static void *open_without_copy(const char *path, int flags, tn_problem *problem) {
    tn_rt_fail(problem, TN_STATUS_BAD_FILE, "it cannot be copied to memory: %s", strerror(errno));
    char *name = realpath(path, NULL);
    bool is_certain = name && !strchr(name, '$') && !is_loaded(name);
    void *handle = is_certain ? open_by_name(name, flags, problem) : NULL;
    free(name);
    return handle;
}

void *tn_rt_loader_open(Loaded *library, Image *image, const char *path, tn_problem *problem) {
    Copy *copy = library->copy;
    copy->file = copy->folder = NO_FILE;
    void *handle =
        library->sharing == LOAD_SHARED ? find_loaded_file(&library->version, path) : NULL;
    if (handle) return handle;
    int flags = tn_rt_elf_give_owner(image, library->owner) ? 0 : RTLD_NODELETE;
    if (make_copy(copy, image, path)) return open_by_name(copy->name, flags, problem);
    copy->name[0] = '\0';
    return open_without_copy(path, flags, problem);
}

void *tn_rt_library_symbol(const Loaded *library, const char *name) {
    return dlsym(library->handle, name);
}

void *tn_rt_loader_close(Loaded *library) {
    dlclose(library->handle);
    return *library->copy->name ? dlopen(library->copy->name, RTLD_NOW | RTLD_NOLOAD) : NULL;
}

void tn_rt_loader_remove_copy(Copy *copy) {
    for (Needed *need = copy->needs, *next; need; need = next) {
        next = need->next;
        if (need->library) tn_rt_unload_library(need->library);
        free(need);
    }
    if (copy->file != NO_FILE) close(copy->file);
    if (copy->folder != NO_FILE) close(copy->folder);
}
#endif
