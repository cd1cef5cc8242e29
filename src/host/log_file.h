/* Files that a profiler reads afterwards, in a folder that other users can write to. A function
 * that returns an int gives zero, or the errno value of its failure. */
#pragma once

#include <stddef.h>
#include <stdint.h>

typedef enum LogMode {
    LOG_APPEND,
    /* Empties it first, and maps it as code, which is how `perf record` comes to hear of it. */
    LOG_START_MAPPED,
} LogMode;

/* Makes a private file if there is none, and refuses a link or another user's. It keeps nothing
 * open, so the host may close any descriptor. */
int log_write(const char *path, const void *bytes, size_t size, LogMode mode);

uint32_t process_number(void);
uint32_t thread_number(void);
/* NULL if it is unset or empty, or the process has more rights than its user. */
const char *environment_value(const char *name);
