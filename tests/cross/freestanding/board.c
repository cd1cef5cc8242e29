/* Starts a program, and gives it `write`. On ARM it has the machine to itself, and speaks to QEMU
 * by semihosting. On x86-64 and RISC-V it is run as a process, and makes two of Linux's calls. */
#include <stddef.h>

enum { TRAPPED = 70 };

int main(int count, char **words);

#if defined(__arm__) || defined(__aarch64__)

enum { WRITE_CHARACTER = 0x03, EXIT = 0x20, APPLICATION_EXIT = 0x20026 };

static void ask_host(size_t request, const void *argument) {
#ifdef __arm__
    register size_t first __asm__("r0") = request;
    register const void *second __asm__("r1") = argument;
    __asm__ volatile("bkpt 0xab" : "+r"(first) : "r"(second) : "memory");
#else
    register size_t first __asm__("x0") = request;
    register const void *second __asm__("x1") = argument;
    __asm__ volatile("hlt 0xf000" : "+r"(first) : "r"(second) : "memory");
#endif
}

long write(int descriptor, const char *bytes, size_t count) {
    (void)descriptor;
    for (size_t i = 0; i < count; i++) ask_host(WRITE_CHARACTER, bytes + i);
    return (long)count;
}

static void finish(int status) {
    ask_host(EXIT, (size_t[]){APPLICATION_EXIT, status});
}

void on_trap(void) {
    finish(TRAPPED);
}

#else

static long ask_linux(long number, long a, long b, long c) {
#ifdef __x86_64__
    __asm__ volatile("syscall" : "+a"(number) : "D"(a), "S"(b), "d"(c) : "rcx", "r11", "memory");
    return number;
#else
    register long a0 __asm__("a0") = a, a1 __asm__("a1") = b, a2 __asm__("a2") = c;
    register long a7 __asm__("a7") = number;
    __asm__ volatile("ecall" : "+r"(a0) : "r"(a1), "r"(a2), "r"(a7) : "memory");
    return a0;
#endif
}

#ifdef __x86_64__
enum { WRITE = 1, EXIT = 60 };
#else
enum { WRITE = 64, EXIT = 93 };
#endif

long write(int descriptor, const char *bytes, size_t count) {
    return ask_linux(WRITE, descriptor, (long)bytes, (long)count);
}

static void finish(int status) {
    ask_linux(EXIT, status, 0, 0);
}

#endif

void run(void) {
    finish(main(0, NULL));
}

#if defined(__arm__)

extern char stack_top[];

/* QEMU has loaded the data, and its memory begins as zeros. */
void _start(void) {
#ifdef __ARM_FP
    *(volatile unsigned *)0xe000ed88 |= 0xf << 20; /* turns the floating-point unit on */
#endif
    run();
}

__attribute__((section(".vectors"), used)) static const struct {
    void *stack;
    void (*reset)(void), (*interrupt)(void), (*fault)(void);
} vectors = {stack_top, _start, on_trap, on_trap};

#elif defined(__aarch64__)

/* Sets the stack and the table of exceptions, and turns the floating-point unit on. */
__asm__(".global _start\n"
        "_start: ldr x0, =stack_top; mov sp, x0\n"
        "adr x0, exceptions; msr vbar_el1, x0\n"
        "mov x0, 3 << 20; msr cpacr_el1, x0; isb\n"
        "b run\n"
        ".balign 2048\n"
        "exceptions: .skip 0x200\n"
        "b on_trap");

#else
__asm__(".global _start\n_start: call run");
#endif
