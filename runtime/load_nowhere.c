/* The systems on which a library can be read, and not loaded. */
#include "runtime/loader.h"

#if !defined(__linux__) && !defined(_WIN32) && !defined(__APPLE__)
#include "runtime/problem.h"

const size_t tn_rt_copy_size = 0;

void *tn_rt_loader_open(Loaded *library, Image *image, const char *path, tn_problem *problem) {
    (void)library, (void)image, (void)path;
    tn_rt_fail(problem, TN_STATUS_BAD_FILE, "this system has no loader for it");
    return NULL;
}

void *tn_rt_library_symbol(const Loaded *library, const char *name) {
    (void)library, (void)name;
    return NULL;
}

void *tn_rt_loader_close(Loaded *library) {
    (void)library;
    return NULL;
}

void tn_rt_loader_remove_copy(Copy *copy) {
    (void)copy;
}
#endif
