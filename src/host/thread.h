/* Starting the threads that back ends run on. */
#pragma once

#include <pthread.h>
#include <stdbool.h>
#include <stdint.h>

enum { MOST_THREADS = 256 };

/* The cores that this process may use. */
uint32_t core_count(void);

/* False when the system has no thread to give; the caller then does the work itself. */
bool thread_start(pthread_t *thread, void *(*run)(void *), void *data);
