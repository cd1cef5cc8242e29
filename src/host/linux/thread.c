/* What Linux and glibc add to POSIX for threads. */
#include "host/log_file.h"
#include "host/posix/system.h"

#include <errno.h>
#include <sched.h>
#include <semaphore.h>
#include <unistd.h>

/* NOLINTBEGIN(bugprone-reserved-identifier) */
int __cxa_thread_atexit_impl(void (*run)(void *), void *data, void *library);
extern char __dso_handle;
/* NOLINTEND(bugprone-reserved-identifier) */

_Static_assert(sizeof(Semaphore) >= sizeof(sem_t), "a Semaphore holds a sem_t");

uint32_t core_count(void) {
    cpu_set_t cores;
    return sched_getaffinity(0, sizeof cores, &cores) == 0 ? (uint32_t)CPU_COUNT(&cores) : 1;
}

uint32_t thread_number(void) {
    return (uint32_t)gettid();
}

bool is_main_thread(void) {
    return gettid() == getpid();
}

uint32_t thread_kernel_name(void) {
    return thread_number();
}

bool thread_is_gone(uint32_t kernel_name) {
    return tgkill(getpid(), (pid_t)kernel_name, 0) != 0 && errno == ESRCH;
}

void add_thread_destructor(void (*run)(void *data)) {
    __cxa_thread_atexit_impl(run, NULL, &__dso_handle);
}

void find_thread_stack(void **lowest, size_t *size) {
    pthread_attr_t attributes;
    if (pthread_getattr_np(pthread_self(), &attributes) != 0) return;
    pthread_attr_getstack(&attributes, lowest, size);
    pthread_attr_destroy(&attributes);
}

void semaphore_post(Semaphore *semaphore) {
    int error = errno;
    sem_post((sem_t *)semaphore);
    errno = error;
}

void semaphore_await(Semaphore *semaphore) {
    while (sem_wait((sem_t *)semaphore) != 0 && errno == EINTR) continue;
}
