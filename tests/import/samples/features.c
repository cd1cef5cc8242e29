/* What C can say that lowers to something unusual. It prints the same on every target. */
#include <complex.h>
#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdatomic.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#ifndef APART
#define APART __attribute__((noinline))
#endif

typedef struct Large {
    long long items[5];
} Large;

typedef struct Floats {
    float x, y, z;
} Floats;

typedef struct Mixed {
    double real;
    int whole;
} Mixed;

typedef struct Tiny {
    char letter;
} Tiny;

typedef struct __attribute__((packed)) Bits {
    char first;
    unsigned long long a : 61, b : 59, c : 45;
    int d : 5;
} Bits;

/* ---- Calls ---- */

APART Large doubled(Large large) {
    for (int i = 0; i < 5; i++) large.items[i] *= 2;
    return large;
}

APART Floats turned(Floats floats) {
    return (Floats){floats.z, floats.x, floats.y};
}

APART Mixed crowded(long a, long b, long c, long d, long e, long f, Tiny tiny, Mixed mixed) {
    return (Mixed){mixed.real + tiny.letter, (int)(a + b + c + d + e + f) + mixed.whole};
}

APART long double complex squared(long double complex z) {
    return z * z;
}

APART signed char narrowed(unsigned short x, signed char y) {
    return (signed char)(x + y);
}

APART double summed(int count, ...) {
    va_list list, again;
    va_start(list, count);
    va_copy(again, list);
    double sum = 0;
    for (int i = 0; i < count; i++) sum += va_arg(list, double);
    sum += (double)va_arg(list, Large).items[4];
    sum += va_arg(list, Floats).y;
    sum += (double)va_arg(list, long double);
    sum += va_arg(again, double);
    va_end(again);
    va_end(list);
    return sum;
}

static void calls(void) {
    Large large = {{1, 2, 3, 4, 5}}, twice = doubled(large);
    Floats floats = turned((Floats){1, 2, 3});
    Mixed mixed = crowded(1, 2, 3, 4, 5, 6, (Tiny){7}, (Mixed){0.5, 8});
    long double complex z = squared(1 + 2 * I);
    ldiv_t parts = ldiv(47, 5);
    printf("%lld %lld %g %g %d\n", large.items[4], twice.items[4], floats.x, mixed.real,
           mixed.whole);
    printf("%Lg %Lg %ld %ld %d\n", creall(z), cimagl(z), parts.quot, parts.rem, narrowed(250, -3));
    printf("%g\n", summed(2, 1.5, 2.5, large, floats, 8.0L));
}

/* ---- Control ---- */

APART int interpreted(const unsigned char *code) {
    static void *const steps[] = {&&add, &&twice, &&stop};
    static const int distances[] = {0, (int)(&&twice - &&add), (int)(&&stop - &&add)};
    int sum = 0;
    goto *steps[*code++];
add:
    sum += 3;
    goto *(&&add + distances[*code++]);
twice:
    sum *= 2;
    goto *steps[*code++];
stop:
    return sum;
}

APART const char *named(int number) {
    switch (number) {
    case 0: return "none";
    case 1: return "one";
    case 2: return "two";
    case 3: return "three";
    case 4: return "four";
    default: return "many";
    }
}

APART int on_stack(int count) {
    int sum = 0;
    for (int round = 1; round < count; round++) {
        volatile int items[round];
        for (int i = 0; i < round; i++) items[i] = i;
        sum += items[round - 1];
    }
    return sum;
}

static jmp_buf escape;

APART void leave(int status) {
    longjmp(escape, status);
}

static void control(void) {
    volatile int rounds = 0;
    if (setjmp(escape) < 3) leave(++rounds);
    printf("%d %d %s %d\n", rounds, interpreted((const unsigned char[]){0, 1, 0, 0, 1, 2}),
           named(rounds), on_stack(2000));
}

/* ---- Data and symbols ---- */

static _Thread_local int own = 5;
static atomic_int shared = 1;
static int order, table[4] = {1, 2, 3, 4};
static int *const within = &table[2];
static uintptr_t as_number = (uintptr_t)&table[1];
Bits bits = {1, 0x123456789abcdef, 0x7edcba987654321, 0x1fffffffff, -3};
__attribute__((common)) int tentative;
extern int other_name __attribute__((alias("tentative_too")));
int tentative_too = 9;
extern int nowhere(void) __attribute__((weak));

__attribute__((constructor(200))) static void second(void) {
    order = order * 10 + 2;
}

__attribute__((constructor(101))) static int first(void) {
    return order = order * 10 + 1;
}

__attribute__((destructor)) static void last(void) {
    puts("done");
}

static void data(void) {
    int expected = 4, hidden = 6;
    atomic_fetch_add(&shared, 3);
    atomic_compare_exchange_strong(&shared, &expected, 11);
    __asm__ volatile("" : "+r"(hidden) : : "memory");
    bits.b += bits.a;
    bits.d--;
    for (int i = 0; i < 3; i++)
        if (i != hidden) own += *within;
    printf("%d %d %d %d %d\n", own, shared, order, *(int *)as_number, hidden);
    printf("%llx %llx %d %d %d %d\n", (unsigned long long)bits.b, (unsigned long long)bits.c,
           bits.d, tentative, other_name, nowhere != NULL);
    printf("%g %d\n", sqrt(hidden + 0.25), isnan(sqrt(-hidden)) != 0);
}

int main(void) {
    calls();
    control();
    data();
    return 0;
}
