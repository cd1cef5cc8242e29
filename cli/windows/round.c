/* A round is the same command again, whose environment names the two pipes that it has inherited.
 * It and its linker are in a job that ends when the watcher lets go of it. */
#include "cli/round.h"

#include "cli/arguments.h"
#include "cli/terminal.h"
#include "host/windows/system.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char variable[] = "TENON_ROUND";

static HANDLE job; /* of the latest round */

bool round_join(Round *round) {
    char *pipes = getenv(variable);
    if (!pipes) return false;
    *round = (Round){.is_self = true, .from = strtol(pipes, &pipes, 10)};
    round->to = strtol(pipes, NULL, 10);
    SetHandleInformation((HANDLE)round->from, HANDLE_FLAG_INHERIT, 0);
    SetHandleInformation((HANDLE)round->to, HANDLE_FLAG_INHERIT, 0);
    _putenv_s(variable, "");
    return true;
}

static bool hand_down(HANDLE from, HANDLE to) {
    char pipes[32];
    snprintf(pipes, sizeof pipes, "%ld %ld", HandleToLong(from), HandleToLong(to));
    return SetHandleInformation(from, HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT) &&
           SetHandleInformation(to, HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT) &&
           SetEnvironmentVariableA(variable, pipes);
}

/* It is in the job from its first moment, at any of which the watcher may be ended. */
static bool start_again(Round *round) {
    static wchar_t program[1 << 15], line[1 << 15];
    uint64_t room[16];
    STARTUPINFOEXW start = {{sizeof start, .dwFlags = STARTF_USESTDHANDLES,
                             .hStdInput = GetStdHandle(STD_INPUT_HANDLE),
                             .hStdOutput = GetStdHandle(STD_OUTPUT_HANDLE),
                             .hStdError = GetStdHandle(STD_ERROR_HANDLE)},
                            (LPPROC_THREAD_ATTRIBUTE_LIST)room};
    PROCESS_INFORMATION made;
    lstrcpynW(line, GetCommandLineW(), COUNT_OF(line));
    if (!GetModuleFileNameW(NULL, program, COUNT_OF(program)) ||
        !InitializeProcThreadAttributeList(start.lpAttributeList, 1, 0, &(SIZE_T){sizeof room}) ||
        !UpdateProcThreadAttribute(start.lpAttributeList, 0, ATTRIBUTE_JOB_LIST, (void *)&job,
                                   sizeof job, NULL, NULL) ||
        !CreateProcessW(program, line, NULL, NULL, true, EXTENDED_STARTUPINFO_PRESENT, NULL, NULL,
                        &start.StartupInfo, &made))
        return false;
    DeleteProcThreadAttributeList(start.lpAttributeList);
    CloseHandle(made.hThread);
    round->process = (intptr_t)made.hProcess;
    return true;
}

bool round_start(Round *round) {
    HANDLE from, to, its_from, its_to;
    if (!CreatePipe(&from, &its_to, NULL, 0) || !CreatePipe(&its_from, &to, NULL, 0) ||
        !hand_down(its_from, its_to) ||
        !(job = job_make((JOBOBJECT_EXTENDED_LIMIT_INFORMATION){0})) || !start_again(round))
        return complain("cannot start a process: %s", strerror(last_error()));
    CloseHandle(its_from);
    CloseHandle(its_to);
    round->from = (intptr_t)from;
    round->to = (intptr_t)to;
    return true;
}

void round_send(const Round *round, const char *bytes, size_t size) {
    handle_write((HANDLE)round->to, bytes, size);
}

size_t round_receive(const Round *round, char *bytes, size_t capacity) {
    DWORD size;
    return ReadFile((HANDLE)round->from, bytes, (DWORD)capacity, &size, NULL) ? size : 0;
}

/* Nothing can wait for such a pipe. */
bool round_has_news(const Round *round, int milliseconds) {
    ULONGLONG end = GetTickCount64() + (ULONGLONG)milliseconds;
    for (DWORD waiting; PeekNamedPipe((HANDLE)round->from, NULL, 0, NULL, &waiting, NULL); Sleep(1))
        if (waiting || GetTickCount64() >= end) return waiting;
    return true;
}

void round_hang_up(Round *round) {
    if (round->to) CloseHandle((HANDLE)round->to);
    round->to = 0;
}

void round_leave(Round *round) {
    round_hang_up(round);
}

static Ending await_end(Round *round) {
    Ending ending = launch_finish((HANDLE)round->process);
    round_hang_up(round);
    CloseHandle((HANDLE)round->from);
    CloseHandle(job);
    return ending;
}

int round_finish(Round *round) {
    Ending ending = await_end(round);
    if (ending.kind == ENDING_SIGNAL)
        complain("ended by an exception (%s)", signal_description(ending.number));
    return ending.kind == ENDING_EXIT ? ending.number : EXIT_ERRORS;
}

void round_cut(Round *round) {
    TerminateJobObject(job, EXIT_ERRORS);
    await_end(round);
}
