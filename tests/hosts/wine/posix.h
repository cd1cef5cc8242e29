/* What the tests use of POSIX and glibc that MinGW lacks. Each test's source is compiled with this
 * before it, and the headers that it asks for are empty. */
#pragma once

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/time.h>
#include <sys/types.h>
#include <unistd.h>

/* ---- These work ---- */

char *strndup(const char *text, size_t limit);
char *stpcpy(char *to, const char *from);
void *memmem(const void *bytes, size_t size, const void *wanted, size_t wanted_size);
char *mkdtemp(char *pattern);
char *realpath(const char *path, char *unused);
ssize_t pread(int file, void *bytes, size_t size, off_t offset);
int backtrace(void **frames, int room);

enum { RTLD_NOW, RTLD_LAZY = 0, RTLD_LOCAL = 0, RTLD_GLOBAL = 0 };
void *dlopen(const char *path, int flags);
void *dlsym(void *library, const char *name);
int dlclose(void *library);
#define dlerror() "Windows cannot load it"

struct mallinfo2 {
    size_t uordblks;
};
struct mallinfo2 mallinfo2(void);
#define malloc_usable_size(block) ((block) ? _msize(block) : 0)
#define sysconf(page_size) 4096

FILE *fmemopen(void *bytes, size_t size, const char *mode);
FILE *open_memstream(char **bytes, size_t *size);
#define fclose close_stream
int close_stream(FILE *stream);
/* It knows /proc/self/statm and /proc/self/maps, which under Wine would be its server's. */
#define fopen open_stream
FILE *open_stream(const char *path, const char *mode);

/* Wine gives every stack a mebibyte at least, so these use up what was not asked for. A coroutine
 * is a fiber, which runs to its end. */
#define pthread_create start_thread
int start_thread(pthread_t *thread, const pthread_attr_t *attributes, void *(*run)(void *),
                 void *data);

typedef struct Stack {
    void *ss_sp;
    size_t ss_size;
} stack_t;

typedef struct Coroutine {
    stack_t uc_stack;
    struct Coroutine *uc_link;
    void (*run)(void);
} ucontext_t;

int getcontext(ucontext_t *context);
void makecontext(ucontext_t *context, void (*run)(void), int argument_count);
int swapcontext(ucontext_t *caller, const ucontext_t *callee);

/* With the shell of the machine that Wine runs on. */
#define system run_in_shell
int run_in_shell(const char *command);
#define WEXITSTATUS(status) (status)

/* It leaves out, and names, the cases in the environment's LEFT_OUT. */
/* NOLINTNEXTLINE(bugprone-reserved-identifier) */
#define _cmocka_run_group_tests run_chosen_tests

/* ---- These end the program. They are here so that a case which is left out compiles. ---- */

int absent(const char *name, ...);

#define fork() absent("fork")
#define waitpid(...) absent("waitpid", __VA_ARGS__)
#define kill(...) absent("kill", __VA_ARGS__)
#define symlink(...) absent("symlink", __VA_ARGS__)
#define pipe(...) absent("pipe", __VA_ARGS__)
#define flock(...) absent("flock", __VA_ARGS__)
#define chown(...) absent("chown", __VA_ARGS__)
#define getrlimit(...) absent("getrlimit", __VA_ARGS__)
#define setrlimit(...) absent("setrlimit", __VA_ARGS__)
#define sigaction(...) absent("sigaction", __VA_ARGS__)
#define setitimer(...) absent("setitimer", __VA_ARGS__)
#define mmap(...) (absent("mmap", __VA_ARGS__), MAP_FAILED)
#define mprotect(...) absent("mprotect", __VA_ARGS__)
#define setenv(...) absent("setenv", __VA_ARGS__)
#define sigpending(...) absent("sigpending", __VA_ARGS__)
#define sigismember(...) absent("sigismember", __VA_ARGS__)
#define WIFSIGNALED(status) absent("WIFSIGNALED", status)
#define WTERMSIG(status) absent("WTERMSIG", status)
#define WIFEXITED(status) absent("WIFEXITED", status)
#define alarm(seconds) absent("alarm", seconds)

enum {
    RLIMIT_CORE,
    RLIMIT_FSIZE,
    ITIMER_REAL,
    SIGALRM,
    SIGKILL,
    SIGUSR2,
    SIGCHLD,
    SIGPIPE,
    SIGXFSZ
};
enum { SIGTRAP = 16, SYS_getpid = 39 };
enum { LOCK_EX, PROT_NONE, PROT_READ, PROT_WRITE, MAP_PRIVATE, MAP_ANONYMOUS };
#define MAP_FAILED NULL

typedef size_t rlim_t, sigset_t;

struct rlimit {
    size_t rlim_cur, rlim_max;
};

struct sigaction {
    void (*sa_handler)(int number);
};

struct itimerval {
    struct timeval interval, value;
};
