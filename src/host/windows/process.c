/* What log_file.h tells of the process. */
#include "host/log_file.h"
#include "host/windows/system.h"

#include <stdlib.h>

uint32_t process_number(void) {
    return GetCurrentProcessId();
}

uint32_t thread_number(void) {
    return GetCurrentThreadId();
}

const char *environment_value(const char *name) {
    const char *value = getenv(name);
    return value && *value ? value : NULL;
}
