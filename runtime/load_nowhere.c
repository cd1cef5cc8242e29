/* The systems on which a library can be read, and not loaded. */
#include "runtime/load.h"

#if !defined(__linux__) && !defined(_WIN32) && !defined(__APPLE__)
#include "runtime/problem.h"

Loaded *tn_rt_load_library(Image *image, const char *path, Sharing sharing, tn_problem *problem) {
    (void)image, (void)path, (void)sharing;
    tn_rt_fail(problem, TN_STATUS_BAD_FILE, "this system has no loader for it");
    return NULL;
}

void *tn_rt_library_symbol(const Loaded *library, const char *name) {
    (void)library, (void)name;
    return NULL;
}

void tn_rt_unload_library(Loaded *library) {
    (void)library;
}
#endif
