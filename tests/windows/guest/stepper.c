#include "stepper.h"

#include <stdbool.h>
#include <stdio.h>
#include <string.h>
#include <windows.h>

enum { TRAP_FLAG = 0x100, PAGE_SIZE = 4096, MOST_COMPLAINTS = 10 };

/* ---- The call. Each register that a callee keeps is given a value of its own. ---- */

typedef struct Kept {
    uint64_t general[8]; /* rbx, rbp, rsi, rdi, and r12 to r15 */
    M128A vectors[10];
} Kept;

Kept given, found;
uint64_t stack_at_call;

uint64_t call_with_given(uint64_t first, uint64_t second, Stepped *function, uint64_t flags);
void after_call(void);

/* clang-format off */
#define EACH_GENERAL(line) ".set .Lat, 0\n.irp r, rbx, rbp, rsi, rdi, r12, r13, r14, r15\n" line "\n.set .Lat, .Lat + 8\n.endr\n"
#define EACH_VECTOR(line) ".irp n, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15\n.set .Lat, 16 * (\\n - 6)\n" line "\n.endr\n"

__asm__(".text\n"
        ".globl call_with_given, after_call\n"
        ".seh_proc call_with_given\n"
        "call_with_given:\n"
        "sub $264, %rsp\n"
        ".seh_stackalloc 264\n"
        EACH_GENERAL("mov %\\r, 32 + .Lat(%rsp)\n.seh_savereg %\\r, 32 + .Lat")
        EACH_VECTOR("movaps %xmm\\n, 96 + .Lat(%rsp)\n.seh_savexmm %xmm\\n, 96 + .Lat")
        ".seh_endprologue\n"
        EACH_GENERAL("mov given + .Lat(%rip), %\\r")
        EACH_VECTOR("movups given + 64 + .Lat(%rip), %xmm\\n")
        "mov %rsp, stack_at_call(%rip)\n"
        "pushf\n"
        "or %r9, (%rsp)\n"
        "popf\n"
        "call *%r8\n"
        "after_call:\n"
        EACH_GENERAL("mov %\\r, found + .Lat(%rip)\nmov 32 + .Lat(%rsp), %\\r")
        EACH_VECTOR("movups %xmm\\n, found + 64 + .Lat(%rip)\nmovaps 96 + .Lat(%rsp), %xmm\\n")
        "add $264, %rsp\n"
        "ret\n"
        ".seh_endproc");
/* clang-format on */

/* ---- Complaints ---- */

static unsigned complaint_count;

static void complain(const char *what, uint64_t address) {
    if (complaint_count++ < MOST_COMPLAINTS) printf("%s, at %p\n", what, (void *)address);
}

static bool is_tenons(uint64_t address) {
    return address > (uint64_t)before_tenons_code && address < (uint64_t)call_with_given;
}

/* ---- Unwinding ---- */

/* Wine 8 does not know the epilogues that end in a jump, so this follows "x64 prolog and epilog".
 * False if the code is at none. */
static bool unwind_tail_call(CONTEXT *context, uint64_t begin, uint64_t end) {
    CONTEXT after = *context;
    const uint8_t *code = (const uint8_t *)context->Rip;
    bool adds = code[0] == 0x48 && (code[1] | 2) == 0x83 && code[2] == 0xc4;
    if (adds || memcmp(code, "\x48\x8d\x65", 3) == 0) {
        int32_t number = (int8_t)code[3];
        if (code[1] == 0x81) memcpy(&number, code + 3, sizeof number);
        after.Rsp = (adds ? after.Rsp : after.Rbp) + number;
        code += code[1] == 0x81 ? 7 : 4;
    }
    for (int high; (code[high = *code == 0x41] & ~7) == 0x58; code += 1 + high, after.Rsp += 8)
        ((DWORD64 *)((char *)&after + offsetof(CONTEXT, Rax)))[8 * high + code[high] % 8] =
            *(uint64_t *)after.Rsp;
    int32_t distance;
    memcpy(&distance, code + 1, sizeof distance);
    uint64_t target = (uint64_t)code + 5 + distance;
    bool leaves = (*code == 0xe9 && (target <= begin || target >= end)) ||
                  ((*code & ~7) == 0x48 && code[1] == 0xff && (code[2] & 0x38) == 0x20);
    if (!leaves) return false;
    *context = after;
    return true;
}

static void unwind_frame(CONTEXT *context) {
    DWORD64 image, base;
    void *data;
    RUNTIME_FUNCTION *entry = RtlLookupFunctionEntry(context->Rip, &image, NULL);
    if (entry &&
        !unwind_tail_call(context, image + entry->BeginAddress, image + entry->EndAddress)) {
        RtlVirtualUnwind(UNW_FLAG_NHANDLER, image, context->Rip, entry, context, &data, &base,
                         NULL);
        return;
    }
    context->Rip = *(uint64_t *)context->Rsp;
    context->Rsp += 8;
}

static bool unwinds_to_the_call(CONTEXT c) {
    while (c.Rsp < stack_at_call && c.Rip != (uint64_t)after_call) unwind_frame(&c);
    Kept kept = {{c.Rbx, c.Rbp, c.Rsi, c.Rdi, c.R12, c.R13, c.R14, c.R15}, {{0}}};
    memcpy(kept.vectors, &c.FltSave.XmmRegisters[6], sizeof kept.vectors);
    return c.Rip == (uint64_t)after_call && c.Rsp == stack_at_call &&
           memcmp(&kept, &given, sizeof kept) == 0;
}

/* ---- The guard page, which Wine's stacks do without ---- */

static uint64_t lowest_page, former_stack;

static void touch(uint64_t address, uint64_t by) {
    uint64_t page = address & -PAGE_SIZE;
    if (page + PAGE_SIZE < lowest_page) complain("the guard page is passed", by);
    if (page < lowest_page) lowest_page = page;
}

/* What counts is a push, a call, and the probes: test byte [rsp] and test byte [rsp + r11]. */
static void watch_stack(const CONTEXT *c) {
    if (c->Rsp + 8 == former_stack) touch(c->Rsp, c->Rip);
    if (memcmp((void *)c->Rip, "\xf6\x04\x24", 3) == 0) touch(c->Rsp, c->Rip);
    if (memcmp((void *)c->Rip, "\x42\xf6\x04\x1c", 4) == 0) touch(c->Rsp + c->R11, c->Rip);
    former_stack = c->Rsp;
}

/* ---- Stepping ---- */

static volatile unsigned steps_left;
static unsigned step_count;

void raise_exception(void) __asm__("_Unwind_RaiseException");

static LONG CALLBACK on_exception(EXCEPTION_POINTERS *pointers) {
    CONTEXT *context = pointers->ContextRecord;
    if (pointers->ExceptionRecord->ExceptionCode != EXCEPTION_SINGLE_STEP)
        return EXCEPTION_CONTINUE_SEARCH;
    if (context->Rip == (uint64_t)after_call || context->Rip == (uint64_t)raise_exception)
        steps_left = 0;
    if (steps_left) watch_stack(context);
    if (steps_left && is_tenons(context->Rip)) {
        steps_left--, step_count++;
        if (!unwinds_to_the_call(*context)) complain("the unwinder goes wrong", context->Rip);
    }
    context->EFlags = steps_left ? context->EFlags | TRAP_FLAG : context->EFlags & ~TRAP_FLAG;
    return EXCEPTION_CONTINUE_EXECUTION;
}

uint64_t call_stepping(Stepped *function, uint64_t first, uint64_t second, unsigned most_steps) {
    static void *handler;
    if (!handler) handler = AddVectoredExceptionHandler(true, on_exception);
    for (size_t i = 0; i < sizeof given; i++) ((uint8_t *)&given)[i] = (uint8_t)(i + 1);
    former_stack = lowest_page = (uint64_t)&first & -PAGE_SIZE;
    steps_left = most_steps;
    uint64_t result = call_with_given(first, second, function, most_steps ? TRAP_FLAG : 0);
    if (memcmp(&found, &given, sizeof found) != 0)
        complain("a register is not kept", (uint64_t)function);
    return result;
}

void stop_stepping(void) {
    steps_left = 0;
}

int report_steps(void) {
    printf("%u instructions unwind\n", step_count);
    return complaint_count > 0;
}
