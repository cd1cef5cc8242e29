/* A C program that uses the module of subject.c, and exits with 0 if all is as it should be. */
#include <pthread.h>
#include <signal.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>
#include <unwind.h>

typedef uint64_t Unary(uint64_t);

extern Unary outer, wrapped, bump_data, bump_unnamed, bump_imported, bump_local, bump_unnamed_local,
    bump_imported_local, alias, call_weak, call_hidden, address_of_absent, remainder_of_ten;
extern Unary *const pointer_to_secret;
extern uint64_t data, constructed, large_zeros[1 << 20];
extern _Thread_local uint64_t local;
extern const uint64_t aligned;
extern const char *const greeting;

uint64_t imported = 300;
_Thread_local uint64_t imported_local = 400;

uint64_t host(uint64_t x) {
    return 10 * x;
}

/* It takes the place of the module's weak one. */
uint64_t weak(uint64_t x) {
    return x;
}

static int failures;

static void check(int holds, int line) {
    if (!holds) failures += printf("user.c:%d: does not hold\n", line);
}
#define CHECK(condition) check(condition, __LINE__)

/* ---- Unwinding from every instruction, by single steps ---- */

enum { TRAP_FLAG = 0x100, MARK = 0x1234567 };

static volatile int steps, lost_steps;
extern const char after_outer[];

static _Unwind_Reason_Code visit_frame(struct _Unwind_Context *frame, void *found) {
    if (_Unwind_GetIP(frame) != (uintptr_t)after_outer) return _URC_NO_REASON;
    static const int saved[] = {3, 6, 12, 13, 14, 15}; /* as DWARF numbers them */
    *(int *)found = 1;
    for (int i = 0; i < 6; i++) *(int *)found &= _Unwind_GetGR(frame, saved[i]) == MARK;
    return _URC_END_OF_STACK;
}

/* NOLINTBEGIN(bugprone-signal-handler): the signal comes only from the steps of step_through */
static void on_step(int signal_number, siginfo_t *info, void *context) {
    (void)signal_number, (void)info;
    greg_t *registers = ((ucontext_t *)context)->uc_mcontext.gregs;
    if (registers[REG_RIP] == (greg_t)after_outer) registers[REG_EFL] &= ~TRAP_FLAG;
    /* A jump through the linker's own stub, for which lld makes no unwind table. */
    if (memcmp((const void *)registers[REG_RIP], "\xff\x25", 2) == 0) return;
    int found = 0;
    _Unwind_Backtrace(visit_frame, &found);
    steps++;
    lost_steps += !found;
}
/* NOLINTEND(bugprone-signal-handler) */

/* Calls function(2) with the trap flag set, and with a mark in each register that it must save. */
void step_through(Unary *function, uint64_t mark);
__asm__(".pushsection .text\n"
        "step_through: .cfi_startproc\n"
        "    .irp saved, rbx, rbp, r12, r13, r14, r15\n"
        "    push %\\saved; mov %rsi, %\\saved\n"
        "    .endr\n"
        "    push %rax; .cfi_def_cfa_offset 64\n"
        "    mov %rdi, %rax; mov $2, %edi\n"
        "    pushf; orl $0x100, (%rsp); popf\n"
        "    call *%rax\n"
        "after_outer:\n"
        "    .irp saved, rax, r15, r14, r13, r12, rbp, rbx\n"
        "    pop %\\saved\n"
        "    .endr\n"
        "    ret; .cfi_endproc\n"
        ".popsection");

static void check_unwinding(void) {
    sigaction(SIGTRAP, &(struct sigaction){.sa_sigaction = on_step, .sa_flags = SA_SIGINFO}, NULL);
    step_through(outer, MARK);
    step_through(wrapped, MARK);
    CHECK(steps > 100);
    CHECK(lost_steps == 0);
}

/* ---- Symbols ---- */

static void *check_thread_locals(void *unused) {
    CHECK(bump_local(1) == 201 && local == 201);
    CHECK(bump_unnamed_local(2) == 2 && bump_unnamed_local(3) == 5);
    CHECK(bump_imported_local(3) == 403 && imported_local == 403);
    return unused;
}

int main(void) {
    CHECK(outer(3) == 60 && wrapped(2) == 420);
    CHECK(bump_data(1) == 101 && data == 101);
    CHECK(bump_unnamed(2) == 2 && bump_unnamed(3) == 5);
    CHECK(bump_imported(3) == 303 && imported == 303);
    CHECK(aligned == 9 && large_zeros[(1 << 20) - 1] == 0);
    CHECK(strcmp(greeting, "hello") == 0);
    CHECK(alias(0) == 1 && pointer_to_secret(0) == 1);
    CHECK(call_weak(77) == 77 && call_hidden(0) == 3 && address_of_absent(0) == 0);
    CHECK(constructed == 1);
    CHECK(remainder_of_ten(37) == 7);

    pthread_t thread;
    check_thread_locals(NULL);
    CHECK(!pthread_create(&thread, NULL, check_thread_locals, NULL) && !pthread_join(thread, NULL));
    check_unwinding();
    return failures != 0;
}
