/* Each kind of prologue and epilogue, in a section for stepper.c. It has no data among its code. */
#include <stdarg.h>

#define STEPPED __attribute__((section("stepped"), noinline))

long outside(long *words, long count);

STEPPED long leaf(long x) {
    return x + 1;
}

STEPPED long with_saved_registers(long count, double real) {
    long a = 1, b = 2, c = 3, d = 4, e = 5;
    for (long i = 0; i < count; i++) a += leaf(b), b ^= c, c += d, d -= e, e += a, real += real;
    if (count == 1) return a;
    return a + b + c + d + e + (long)real;
}

STEPPED long with_a_large_frame(long x) {
    long words[1500];
    words[0] = x;
    return outside(words, 1);
}

STEPPED long with_an_allocation(long count) {
    long words[count];
    words[0] = count;
    return outside(words, 1);
}

STEPPED long variadic(int count, ...) {
    va_list list;
    long sum = 0;
    va_start(list, count);
    while (count-- > 0) sum += va_arg(list, long);
    va_end(list);
    return sum;
}

STEPPED long with_a_tail_call(long x) {
    __attribute__((musttail)) return with_a_large_frame(leaf(x));
}

STEPPED long subject(void) {
    return with_saved_registers(1, 1) + with_saved_registers(2, 1) + with_an_allocation(700) +
           variadic(9, 1L, 2L, 3L, 4L, 5L, 6L, 7L, 8L, 9L) + with_a_tail_call(5);
}
