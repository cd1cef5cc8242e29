#include "posix.h"

#include "host/windows/system.h"
#include "unix.h"

#include <fcntl.h>
#include <malloc.h>
#include <psapi.h>
#include <setjmp.h>

#undef fclose
#undef fopen
#undef pthread_create
#undef _cmocka_run_group_tests
#include <cmocka.h>

int absent(const char *name, ...) {
    fprintf(stderr, "Windows has no %s: add this case to tests/hosts/wine/left_out.txt\n", name);
    exit(EXIT_FAILURE);
}

int run_chosen_tests(const char *group, const struct CMUnitTest *tests, size_t count,
                     CMFixtureFunction set_up, CMFixtureFunction tear_down) {
    const char *left_out = getenv("LEFT_OUT");
    struct CMUnitTest chosen[count];
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        char word[256];
        snprintf(word, sizeof word, " %.*s ", (int)strcspn(tests[i].name, " "), tests[i].name);
        if (left_out && strstr(left_out, word))
            printf("LEFT OUT%s\n", word);
        else
            chosen[kept++] = tests[i];
    }
    return _cmocka_run_group_tests(group, chosen, kept, set_up, tear_down);
}

/* ---- Text and memory ---- */

char *strndup(const char *text, size_t limit) {
    size_t length = strnlen(text, limit);
    char *copy = calloc(length + 1, 1);
    return copy ? memcpy(copy, text, length) : NULL;
}

char *stpcpy(char *to, const char *from) {
    while ((*to = *from++)) to++;
    return to;
}

void *memmem(const void *bytes, size_t size, const void *wanted, size_t wanted_size) {
    for (size_t at = 0; at + wanted_size <= size; at++)
        if (memcmp((const char *)bytes + at, wanted, wanted_size) == 0) return (char *)bytes + at;
    return NULL;
}

struct mallinfo2 mallinfo2(void) {
    struct mallinfo2 heap = {0};
    for (_HEAPINFO block = {0}; _heapwalk(&block) == _HEAPOK;)
        if (block._useflag == _USEDENTRY) heap.uordblks += block._size;
    assert_true(heap.uordblks > 0);
    return heap;
}

/* ---- Files ---- */

__attribute__((constructor)) static void leave_line_ends_alone(void) {
    _fmode = _O_BINARY;
}

char *mkdtemp(char *pattern) {
    int file = mkstemp(pattern);
    if (file < 0 || close(file) != 0) return NULL;
    unlink(pattern);
    return mkdir(pattern) == 0 ? pattern : NULL;
}

char *realpath(const char *path, char *unused) {
    return _fullpath(unused, path, 0);
}

ssize_t pread(int file, void *bytes, size_t size, off_t offset) {
    return lseek(file, offset, SEEK_SET) < 0 ? -1 : read(file, bytes, (unsigned)size);
}

/* One at a time. Its bytes arrive when it is closed. */
static struct {
    FILE *stream;
    char *fixed, **made;
    size_t room, *size;
} in_memory;

FILE *fmemopen(void *bytes, size_t size, const char *mode) {
    assert_string_equal(mode, "w");
    in_memory = (__typeof__(in_memory)){tmpfile(), .fixed = bytes, .room = size};
    return in_memory.stream;
}

FILE *open_memstream(char **bytes, size_t *size) {
    in_memory = (__typeof__(in_memory)){tmpfile(), .made = bytes, .size = size};
    return in_memory.stream;
}

int close_stream(FILE *stream) {
    if (stream != in_memory.stream) return fclose(stream);
    size_t size = (size_t)ftell(stream);
    assert_true(in_memory.made || size < in_memory.room);
    char *bytes = in_memory.made ? *in_memory.made = malloc(size + 1) : in_memory.fixed;
    if (in_memory.made) *in_memory.size = size;
    assert_int_equal(fseek(stream, 0, SEEK_SET), 0);
    bytes[fread(bytes, 1, size, stream)] = '\0';
    in_memory.stream = NULL;
    return fclose(stream);
}

static void list_mappings(FILE *out) {
    MEMORY_BASIC_INFORMATION part;
    for (char *at = NULL; VirtualQuery(at, &part, sizeof part); at += part.RegionSize) {
        char name[MAX_PATH] = "";
        if (part.State != MEM_COMMIT) continue;
        if (part.Type == MEM_IMAGE) GetModuleFileNameA(part.AllocationBase, name, sizeof name);
        bool runs = part.Protect & 0xf0, writes = part.Protect & 0xcc; /* of the PAGE_ constants */
        fprintf(out, "%p-%p r%c%cp %s\n", (void *)at, (void *)(at + part.RegionSize),
                writes ? 'w' : '-', runs ? 'x' : '-',
                part.Type == MEM_MAPPED && runs ? "tenon-jit" : name);
    }
}

FILE *open_stream(const char *path, const char *mode) {
    if (strncmp(path, "/proc/self/", strlen("/proc/self/")) != 0) return fopen(path, mode);
    FILE *made = tmpfile();
    PROCESS_MEMORY_COUNTERS memory = {0};
    K32GetProcessMemoryInfo(GetCurrentProcess(), &memory, sizeof memory);
    assert_true(memory.WorkingSetSize > 0);
    if (strcmp(path, "/proc/self/statm") == 0)
        fprintf(made, "0 %zu", (size_t)memory.WorkingSetSize / 4096);
    else if (strcmp(path, "/proc/self/maps") == 0)
        list_mappings(made);
    else
        absent(path);
    assert_int_equal(fseek(made, 0, SEEK_SET), 0);
    return made;
}

/* ---- Small stacks ---- */

typedef struct Task {
    void *(*run)(void *data), *data;
    size_t stack_size;
} Task;

static void *run_within(Task task) {
    ULONG_PTR lowest, highest;
    GetCurrentThreadStackLimits(&lowest, &highest);
    size_t room = (uintptr_t)&task - lowest;
    char unwanted[task.stack_size && room > task.stack_size ? room - task.stack_size : 1];
    __asm__ volatile("" : : "r"(unwanted));
    return task.run(task.data);
}

static void *begin_thread(void *given) {
    Task task = *(Task *)given;
    free(given);
    return run_within(task);
}

int start_thread(pthread_t *thread, const pthread_attr_t *attributes, void *(*run)(void *),
                 void *data) {
    Task *task = malloc(sizeof *task);
    *task = (Task){run, data, attributes ? attributes->s_size : 0};
    return pthread_create(thread, attributes, begin_thread, task);
}

int getcontext(ucontext_t *context) {
    *context = (ucontext_t){0};
    return 0;
}

void makecontext(ucontext_t *context, void (*run)(void), int argument_count) {
    assert_int_equal(argument_count, 0);
    context->run = run;
}

static void *run_coroutine(void *context) {
    ((const ucontext_t *)context)->run();
    return NULL;
}

static void *first_fiber;

static void WINAPI begin_fiber(void *context) {
    run_within((Task){run_coroutine, context, ((const ucontext_t *)context)->uc_stack.ss_size});
    SwitchToFiber(first_fiber);
}

int swapcontext(ucontext_t *caller, const ucontext_t *callee) {
    assert_ptr_equal(callee->uc_link, caller);
    first_fiber = ConvertThreadToFiber(NULL);
    void *fiber = CreateFiber(0, begin_fiber, (void *)callee);
    SwitchToFiber(fiber);
    DeleteFiber(fiber);
    return !ConvertFiberToThread();
}

/* ---- Code ---- */

void *dlopen(const char *path, int flags) {
    (void)flags;
    char whole[MAX_PATH];
    snprintf(whole, sizeof whole, "%s.", path); /* or a name without a suffix would be given one */
    return LoadLibraryA(strchr(path, '.') ? path : whole);
}

void *dlsym(void *library, const char *name) {
    return (void *)GetProcAddress(library, name);
}

int dlclose(void *library) {
    return !FreeLibrary(library);
}

int backtrace(void **frames, int room) {
    return RtlCaptureStackBackTrace(0, (DWORD)room, frames, NULL);
}

int run_in_shell(const char *command) {
    return run_on_unix((const char *[]){"/bin/sh", "-c", command, NULL});
}
