/* What the files of this folder need and POSIX does not give. linux/ and macos/ each define it. */
#pragma once

#include "host/thread.h"

#include <pthread.h>
#include <signal.h>
#include <sys/types.h>

/* These define, where a call would cost too much:
 *   is_lone_thread()    whether the process has never had another
 *   as_mutex(lock), as_condition(wakeup), as_once(once), which make a zeroed one ready
 *   WRITER_FIRST_LOCK   the initialiser of a pthread_rwlock_t whose writers do not starve
 *   HAS_CONTEXTS        whether makecontext may be used
 *   RESETS_THREAD_LOCALS whether an ending thread's are reset before its keys' destructors run
 *   FILE_CLOCK          the clock that stamps files
 *   UTF8_LOCALE, SHARED_SUFFIX, and st_mtim and st_ctim */
#ifdef __APPLE__
#include "host/macos/inline.h"
#else
#include "host/linux/inline.h"
#endif

char **current_environment(void);
/* As getenv, but NULL in a process that has more rights than its user. */
const char *trusted_environment_value(const char *name);

bool is_main_thread(void);
/* Never zero. A later thread may get the same, which only makes this one seem to be there still. */
uint32_t thread_kernel_name(void);
bool thread_is_gone(uint32_t kernel_name);
/* As for a C++ thread_local: when the thread ends, or calls exit. */
void add_thread_destructor(void (*run)(void *data));
/* It leaves both alone if the system does not say. */
void find_thread_stack(void **lowest, size_t *size);

/* As pipe, with both ends closed by an exec. `capacity` is a wish, or zero. */
int open_pipe(int ends[2], int capacity);
/* A descriptor that can be read once one of these blocked signals has come, or -1. */
int watch_signals(const sigset_t *signals);

/* In a unit of the system's own, or zero if it does not say. */
uint64_t cpu_time_of(pid_t id);

/* For a fork that is this library's alone. */
void close_descriptors_from(int first);
/* It is to leave no core dump, and to use much memory for a short time. */
void prepare_for_short_life(void);
/* In bytes, or zero if the system does not say. */
uint64_t address_space_size(void);

/* file.c's loop, which may raise a signal. */
int descriptor_write_plainly(int descriptor, const char *bytes, size_t size);
