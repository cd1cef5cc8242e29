/* Opens LLVM, and finds its functions. */
#include "libllvm/load.h"

#include "host/thread.h"
#include "libllvm/fatal.h"

#include <stdio.h>
#include <string.h>

static Once once;
static Library *library;
static char why_not[LLVM_FAILURE_SIZE];

static void blame_loader(char failure[LLVM_FAILURE_SIZE]) {
    snprintf(failure, LLVM_FAILURE_SIZE, "cannot load LLVM %d: %s", TENON_LLVM_MAJOR,
             library_error());
}

/* LLVM's own DLL for Windows exports nothing of C++. */
static void blame_absence(const char *name, char failure[LLVM_FAILURE_SIZE]) {
    if (strncmp(name, "_Z", 2) == 0)
        snprintf(
            failure, LLVM_FAILURE_SIZE,
            "cannot load LLVM %d: the one that was found has only the C API, and this needs %s",
            TENON_LLVM_MAJOR, TENON_LLVM_SONAME);
    else
        blame_loader(failure);
}

/* The name of the library that LLVM makes for Windows says nothing of its version. */
static unsigned major_version(void) {
    void (*ask)(unsigned *, unsigned *, unsigned *) = library_find(library, "LLVMGetVersion");
    unsigned major = 0;
    if (ask) ask(&major, NULL, NULL);
    return major;
}

static void open_library(void) {
    if (!libraries_can_be_opened()) {
        snprintf(why_not, sizeof why_not, "a program that is linked with -static cannot load LLVM");
        return;
    }
    library = library_open(TENON_LLVM_SONAME);
    if (!library) library = library_open(TENON_LLVM_LIBRARY);
    if (!library)
        blame_loader(why_not);
    else if (major_version() != TENON_LLVM_MAJOR)
        snprintf(why_not, sizeof why_not, "cannot load LLVM %d: the one that was found is LLVM %u",
                 TENON_LLVM_MAJOR, major_version());
    else if (!llvm_find_fatal_handler(library))
        snprintf(why_not, sizeof why_not, "cannot find LLVM's handler of fatal errors");
}

Library *llvm_load(void *table, const LlvmFunction *functions, size_t count,
                   char failure[LLVM_FAILURE_SIZE]) {
    run_once(&once, open_library);
    if (why_not[0]) {
        memcpy(failure, why_not, sizeof why_not);
        return NULL;
    }
    for (size_t i = 0; i < count; i++) {
        void *address = library_find(library, functions[i].name);
        if (!address) {
            blame_absence(functions[i].name, failure);
            return NULL;
        }
        memcpy((char *)table + functions[i].offset, &address, sizeof address);
    }
    return library;
}
