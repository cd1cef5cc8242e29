#include "host/library.h"

#include <dlfcn.h>

Library *library_open(const char *name) {
    return dlopen(name, RTLD_LAZY);
}

const char *library_error(void) {
    return dlerror();
}

void library_close(Library *library) {
    dlclose(library);
}
