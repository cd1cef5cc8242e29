/* Windows has no forks, so the work is a program's. A job holds that to its limits, and ends it if
 * this process ends first. */
#include "host/offshoot.h"

#include "host/path.h"
#include "host/windows/system.h"

enum { PIPE_SIZE = 1 << 20, LONGEST_PATH = 1 << 15, TICKS_PER_SECOND = 10000000 };

static Heap heap;

/* ---- In the program ---- */

int offshoot_read_input(Buffer *input) {
    return handle_read(GetStdHandle(STD_INPUT_HANDLE), SIZE_MAX, input);
}

void offshoot_send(const void *bytes, size_t size) {
    if (handle_write(GetStdHandle(STD_OUTPUT_HANDLE), bytes, size) != 0)
        TerminateProcess(GetCurrentProcess(), 1);
}

/* ---- In the parent ---- */

static int add_beside_own_file(Buffer *path, const char *name) {
    wchar_t *own = heap_allocate(&heap, LONGEST_PATH * sizeof *own);
    if (!own) return ENOMEM;
    int error = GetModuleFileNameW(module_at(&heap), own, LONGEST_PATH) ? add_narrow_path(path, own)
                                                                        : last_error();
    heap_free(&heap, own);
    path->length = (size_t)path_folder_length(buffer_text(path));
    buffer_add(path, name);
    return path->failed ? ENOMEM : error;
}

static int launch_program(const OffshootWork *work, Streams streams, HANDLE job, HANDLE *process) {
    const char *words[COUNT_OF(work->words)];
    Buffer beside = {.heap = &heap};
    int error = add_beside_own_file(&beside, work->words[0]);
    memcpy((void *)words, (const void *)work->words, sizeof words);
    words[0] = buffer_text(&beside);
    if (!error) error = launch(words, streams, job, process);
    buffer_free(&beside);
    return error == ENOENT ? launch(work->words, streams, job, process) : error;
}

static HANDLE job_within(OffshootLimits limits) {
    return job_make((JOBOBJECT_EXTENDED_LIMIT_INFORMATION){
        {.PerProcessUserTimeLimit.QuadPart = (LONGLONG)limits.cpu_seconds * TICKS_PER_SECOND,
         .LimitFlags = JOB_OBJECT_LIMIT_PROCESS_TIME | JOB_OBJECT_LIMIT_PROCESS_MEMORY},
        .ProcessMemoryLimit = limits.more_bytes});
}

static void close_if_open(HANDLE handle) {
    if (handle && handle != INVALID_HANDLE_VALUE) CloseHandle(handle);
}

/* The program takes all its input before it sends anything. If it dies first, receiving tells. */
int offshoot_start(Offshoot *offshoot, OffshootLimits limits, OffshootWork work) {
    HANDLE to = NULL, from = NULL, job = NULL, process = NULL;
    Streams streams = {.errors = handle_open("NUL", GENERIC_WRITE, OPEN_EXISTING, 0)};
    bool is_ready = streams.errors != INVALID_HANDLE_VALUE &&
                    CreatePipe(&streams.input, &to, NULL, PIPE_SIZE) &&
                    CreatePipe(&from, &streams.output, NULL, PIPE_SIZE) &&
                    (job = job_within(limits));
    int error = is_ready ? launch_program(&work, streams, job, &process) : last_error();
    close_if_open(streams.input);
    close_if_open(streams.output);
    close_if_open(streams.errors);
    if (!error) handle_write(to, work.input, work.input_size);
    close_if_open(to);
    if (error) close_if_open(from), close_if_open(job);
    *offshoot = (Offshoot){HandleToLong(process), HandleToLong(from), .job = HandleToLong(job)};
    return error;
}

bool offshoot_receive(Offshoot *offshoot, void *bytes, size_t size) {
    DWORD count;
    for (size_t received = 0; received < size; received += count) {
        size_t wanted = size - received < PIPE_SIZE ? size - received : PIPE_SIZE;
        if (!ReadFile(LongToHandle(offshoot->pipe), (char *)bytes + received, (DWORD)wanted, &count,
                      NULL))
            return false;
    }
    return true;
}

Ending offshoot_finish(const Offshoot *offshoot) {
    CloseHandle(LongToHandle(offshoot->pipe));
    Ending ending = launch_finish(LongToHandle(offshoot->id));
    CloseHandle(LongToHandle(offshoot->job));
    return ending;
}
