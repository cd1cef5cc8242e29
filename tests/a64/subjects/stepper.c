/* Runs `subject` an instruction at a time, and at each asks the unwinder for its caller's
 * registers. All its other instructions are undefined meanwhile, so each step is a signal, whose
 * frame also overwrites whatever lies below the stack pointer. */
#include <signal.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <ucontext.h>
#include <unistd.h>
#include <unwind.h>

/* NOLINTBEGIN(bugprone-reserved-identifier): the linker's names */
extern uint32_t __start_stepped[], __stop_stepped[];
static uint32_t *const start = __start_stepped, *const stop = __stop_stepped;
/* NOLINTEND(bugprone-reserved-identifier) */

extern const char returned[];
long call_subject(void);

/* Each register that a call keeps gets its own number in DWARF. It never returns to C. */
__asm__("call_subject:\n"
        ".irp n,19,20,21,22,23,24,25,26,27,28,29\n mov x\\n, \\n\n .endr\n"
        ".irp n,8,9,10,11,12,13,14,15\n mov x0, 64 + \\n\n fmov d\\n, x0\n .endr\n"
        "bl subject\n"
        "returned: b finish\n");

static uint32_t instructions[4096], *defined;
static long steps, faults;

long outside(long *words, long count) {
    return words[0] * count;
}

static _Unwind_Reason_Code check_frame(struct _Unwind_Context *frame, void *is_right) {
    if (_Unwind_GetIP(frame) != (uintptr_t)returned) return _URC_NO_REASON;
    *(int *)is_right = 1;
    for (int reg = 19; reg < 80; reg = reg == 29 ? 72 : reg + 1)
        *(int *)is_right &= _Unwind_GetGR(frame, reg) == (uintptr_t)reg;
    return _URC_NORMAL_STOP;
}

static void put(uint32_t *at, uint32_t word) {
    *at = word;
    __builtin___clear_cache((char *)at, (char *)(at + 1));
}

static void step(int signal, siginfo_t *details, void *context) {
    (void)signal, (void)context;
    uint32_t *next = details->si_addr;
    int is_right = 0;
    _Unwind_Backtrace(check_frame, &is_right);
    if (!is_right) printf("wrong at %#tx\n", 4 * (next - start));
    steps++, faults += !is_right;
    if (defined) put(defined, 0);
    put(defined = next, instructions[next - start]);
}

void finish(long result) {
    printf("%ld after %s steps\n", result, steps > 200 ? "many" : "few");
    exit(faults != 0);
}

int main(void) {
    uintptr_t page = (uintptr_t)start & -(uintptr_t)getpagesize();
    if (stop - start > 4096 ||
        mprotect((void *)page, (uintptr_t)stop - page, PROT_READ | PROT_WRITE | PROT_EXEC))
        return 2;
    memcpy(instructions, start, 4 * (size_t)(stop - start));
    for (uint32_t *at = start; at < stop; at++) put(at, 0);
    sigaction(SIGILL, &(struct sigaction){.sa_sigaction = step, .sa_flags = SA_SIGINFO}, NULL);
    call_subject();
    return 2;
}
