/* Starts a program with no shell between, and learns how it ended. */
#include "host/path.h"
#include "host/windows/system.h"

#include <stdio.h>
#include <wchar.h>

static Heap heap;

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

static wchar_t *command_line(const char *const *words) {
    Buffer line = {.heap = &heap};
    while (*words) add_word(&line, *words++);
    return convert_and_free(&line, wide_text);
}

/* It is always an .exe. A batch file would have a shell read its words. */
static wchar_t *program_path(const char *name) {
    const char *suffix = strrchr(name, '.');
    SetLastError(ERROR_BAD_EXE_FORMAT);
    if (suffix && (_stricmp(suffix, ".bat") == 0 || _stricmp(suffix, ".cmd") == 0)) return NULL;
    Buffer path = {.heap = &heap};
    buffer_format(&path, "%s%s", name, suffix && _stricmp(suffix, ".exe") == 0 ? "" : ".exe");
    return convert_and_free(&path, path_folder_length(name) ? wide_path : find_on_path);
}

/* ---- Starting ---- */

HANDLE job_make(JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits) {
    limits.BasicLimitInformation.LimitFlags |=
        JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE | JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION;
    HANDLE job = CreateJobObjectW(NULL, NULL);
    if (!job ||
        SetInformationJobObject(job, JobObjectExtendedLimitInformation, &limits, sizeof limits))
        return job;
    CloseHandle(job);
    return NULL;
}

static int create(const char *const *words, STARTUPINFOEXW *start, HANDLE *process) {
    enum { LONGEST_LINE = 32766 };
    DWORD how = EXTENDED_STARTUPINFO_PRESENT | (GetConsoleCP() ? 0 : CREATE_NO_WINDOW);
    wchar_t *program = program_path(words[0]), *line = program ? command_line(words) : NULL;
    PROCESS_INFORMATION made = {0};
    int error = 0;
    if (line && wcslen(line) > LONGEST_LINE)
        error = E2BIG;
    else if (!line || !CreateProcessW(program, line, NULL, NULL, true, how, NULL, NULL,
                                      &start->StartupInfo, &made))
        error = last_error();
    wide_free(line);
    wide_free(program);
    if (!error) CloseHandle(made.hThread);
    *process = made.hProcess;
    return error;
}

static bool add_handles(STARTUPINFOEXW *start, DWORD_PTR attribute, HANDLE *handles, size_t count) {
    return UpdateProcThreadAttribute(start->lpAttributeList, 0, attribute, (void *)handles,
                                     count * sizeof *handles, NULL, NULL);
}

/* Windows refuses a list that has a handle twice. */
int launch(const char *const *words, Streams streams, HANDLE job, HANDLE *process) {
    uint64_t room[16];
    STARTUPINFOEXW start = {{sizeof start, .dwFlags = STARTF_USESTDHANDLES,
                             .hStdInput = streams.input, .hStdOutput = streams.output,
                             .hStdError = streams.errors},
                            (LPPROC_THREAD_ATTRIBUTE_LIST)room};
    HANDLE inherited[] = {streams.input, streams.output, streams.errors};
    size_t count = COUNT_OF(inherited) - (streams.errors == streams.output);
    for (size_t i = 0; i < count; i++)
        if (!SetHandleInformation(inherited[i], HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT))
            return last_error();
    if (!InitializeProcThreadAttributeList(start.lpAttributeList, 2, 0, &(SIZE_T){sizeof room}))
        return last_error();
    bool is_ready = add_handles(&start, PROC_THREAD_ATTRIBUTE_HANDLE_LIST, inherited, count) &&
                    (!job || add_handles(&start, ATTRIBUTE_JOB_LIST, &job, 1));
    int error = is_ready ? create(words, &start, process) : last_error();
    DeleteProcThreadAttributeList(start.lpAttributeList);
    return error;
}

/* ---- Ending ---- */

/* An exception's code has its highest bit set. */
Ending launch_finish(HANDLE process) {
    DWORD status;
    WaitForSingleObject(process, INFINITE);
    bool is_known = GetExitCodeProcess(process, &status);
    CloseHandle(process);
    if (!is_known) return (Ending){ENDING_UNKNOWN, 0};
    return (Ending){status > INT32_MAX ? ENDING_SIGNAL : ENDING_EXIT, (int)status};
}

const char *signal_description(int number) {
    static _Thread_local char code[sizeof "exception 0xc0000000"];
    switch ((DWORD)number) {
    case STATUS_ACCESS_VIOLATION: return "access violation";
    case STATUS_STACK_OVERFLOW: return "stack overflow";
    case STATUS_ILLEGAL_INSTRUCTION: return "illegal instruction";
    case STATUS_INTEGER_DIVIDE_BY_ZERO: return "division by zero";
    case STATUS_BREAKPOINT: return "breakpoint";
    case STATUS_CONTROL_C_EXIT: return "Ctrl-C";
    case STATUS_DLL_NOT_FOUND: return "a DLL that it needs is missing";
    default: snprintf(code, sizeof code, "exception 0x%08x", (unsigned)number); return code;
    }
}
