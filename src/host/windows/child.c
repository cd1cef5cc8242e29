/* Starts a child, reads what it prints, and waits for it. */
#include "host/child.h"

#include "host/path.h"
#include "host/thread.h"
#include "host/windows/system.h"

#include <stdatomic.h>
#include <wchar.h>

/* ---- Interrupts ---- */

static Lock lock; /* guards the changes to the count */
static atomic_uint holder_count;

/* It runs on a thread of its own, and passes the event on. The children have had it too. */
static BOOL WINAPI await_holders(DWORD event) {
    enum { NAP_MILLISECONDS = 10, MOST_NAPS = 400 };
    (void)event;
    for (int naps = 0; holder_count > 0 && naps < MOST_NAPS; naps++) Sleep(NAP_MILLISECONDS);
    return false;
}

Interrupts interrupts_hold(void) {
    lock_take(&lock);
    if (holder_count == 0) SetConsoleCtrlHandler(await_holders, true);
    holder_count++;
    lock_drop(&lock);
    return 1;
}

void interrupts_release(Interrupts held) {
    (void)held;
    lock_take(&lock);
    if (--holder_count == 0) SetConsoleCtrlHandler(await_holders, false);
    lock_drop(&lock);
}

/* ---- The command ---- */

/* As Microsoft's C library reads it back: backslashes are doubled only before a quote. */
static void add_word(Buffer *line, const char *word) {
    size_t backslashes = 0;
    buffer_add(line, line->length ? " \"" : "\"");
    for (const char *at = word;; at++) {
        if (*at == '"' || !*at)
            for (size_t more = backslashes + (*at == '"'); more > 0; more--) buffer_add(line, "\\");
        if (!*at) break;
        backslashes = *at == '\\' ? backslashes + 1 : 0;
        buffer_add_char(line, *at);
    }
    buffer_add_char(line, '"');
}

static wchar_t *convert_and_free(Buffer *text, wchar_t *(*convert)(const char *)) {
    SetLastError(ERROR_NOT_ENOUGH_MEMORY);
    wchar_t *wide = text->failed ? NULL : convert(buffer_text(text));
    DWORD error = GetLastError();
    buffer_free(text);
    SetLastError(error);
    return wide;
}

static wchar_t *command_line(const Child *child) {
    Buffer line = {.heap = child->transcript->heap};
    for (const char *const *word = child->words; *word; word++) add_word(&line, *word);
    return convert_and_free(&line, wide_text);
}

/* It is always an .exe. A batch file would have a shell read its words. */
static wchar_t *program_path(const Child *child) {
    const char *name = child->words[0], *suffix = strrchr(name, '.');
    Buffer path = {.heap = child->transcript->heap};
    buffer_format(&path, "%s%s", name, suffix && _stricmp(suffix, ".exe") == 0 ? "" : ".exe");
    return convert_and_free(&path, path_folder_length(name) ? wide_path : find_on_path);
}

/* ---- Children ---- */

enum { INPUT_STREAM, ERROR_STREAM, OUTPUT_STREAM, STREAM_COUNT };

/* It inherits the streams alone, whatever other threads have open. */
static bool start_with(const Child *child, STARTUPINFOEXW *start, HANDLE *process) {
    DWORD how = EXTENDED_STARTUPINFO_PRESENT | (GetConsoleCP() ? 0 : CREATE_NO_WINDOW);
    wchar_t *program = program_path(child), *line = program ? command_line(child) : NULL;
    PROCESS_INFORMATION made;
    bool has_started = line && CreateProcessW(program, line, NULL, NULL, true, how, NULL, NULL,
                                              &start->StartupInfo, &made);
    wide_free(line);
    wide_free(program);
    if (!has_started) return false;
    CloseHandle(made.hThread);
    *process = made.hProcess;
    return true;
}

static int start_on(const Child *child, HANDLE *streams, size_t count, HANDLE *process) {
    uint64_t room[16];
    STARTUPINFOEXW start = {{sizeof start, .dwFlags = STARTF_USESTDHANDLES,
                             .hStdInput = streams[INPUT_STREAM], .hStdError = streams[ERROR_STREAM],
                             .hStdOutput = streams[count - 1]},
                            (LPPROC_THREAD_ATTRIBUTE_LIST)room};
    for (size_t i = 0; i < count; i++)
        if (!SetHandleInformation(streams[i], HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT))
            return last_error();
    if (!InitializeProcThreadAttributeList(start.lpAttributeList, 1, 0, &(SIZE_T){sizeof room}))
        return last_error();
    bool has_started =
        UpdateProcThreadAttribute(start.lpAttributeList, 0, PROC_THREAD_ATTRIBUTE_HANDLE_LIST,
                                  (void *)streams, count * sizeof *streams, NULL, NULL) &&
        start_with(child, &start, process);
    int error = has_started ? 0 : last_error();
    DeleteProcThreadAttributeList(start.lpAttributeList);
    return error;
}

static int spawn(const Child *child, HANDLE pipe_end, HANDLE *process) {
    HANDLE input = handle_open("NUL", GENERIC_READ, OPEN_EXISTING, 0);
    if (input == INVALID_HANDLE_VALUE) return last_error();
    HANDLE output = child->output ? handle_open(child->output, GENERIC_WRITE, CREATE_ALWAYS, 0) : 0;
    HANDLE streams[STREAM_COUNT] = {input, pipe_end, output};
    int error = output == INVALID_HANDLE_VALUE
                    ? last_error()
                    : start_on(child, streams, output ? STREAM_COUNT : OUTPUT_STREAM, process);
    if (output && output != INVALID_HANDLE_VALUE) CloseHandle(output);
    CloseHandle(input);
    return error;
}

/* Lines end as Tenon's own do. */
static void capture(const Child *child, HANDLE input) {
    char block[4096];
    for (DWORD size; ReadFile(input, block, sizeof block, &size, NULL);)
        for (DWORD i = 0; i < size && child->transcript->length < child->transcript_limit; i++)
            if (block[i] != '\r') buffer_add_char(child->transcript, block[i]);
}

int child_run(const Child *child, Ending *ending) {
    HANDLE from, to, process = NULL;
    if (!CreatePipe(&from, &to, NULL, 0)) return last_error();
    int error = spawn(child, to, &process);
    CloseHandle(to);
    if (!error) capture(child, from);
    CloseHandle(from);
    if (error) return error;
    DWORD status;
    WaitForSingleObject(process, INFINITE);
    *ending = GetExitCodeProcess(process, &status) ? (Ending){ENDING_EXIT, (int)status}
                                                   : (Ending){ENDING_UNKNOWN, 0};
    CloseHandle(process);
    return 0;
}
