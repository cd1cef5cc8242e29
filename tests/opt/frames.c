/* Functions with each kind of frame, whose values must outlast calls that spoil every register that
 * they may. */
#include <setjmp.h>
#include <stdarg.h>
#include <stdatomic.h>
#include <stdio.h>
#include <string.h>

#define APART __attribute__((noinline))

typedef int Lanes __attribute__((vector_size(16)));
typedef struct Three {
    float x, y, z;
} Three;

static volatile int one = 1;
static _Thread_local long counter = 5;
static jmp_buf again;

/* It keeps floats across a call, so it saves and restores the lower halves of their registers. */
static APART double spoil(double x) {
    double a = x * 3, b = x + one, c = x / 7, d = x - 2, e = x * x, f = a * b, g = c * d, h = e + 1;
    if (x > 1) x = spoil(x / 4);
    return x + a + b * c + d * e + f * g + h;
}

static APART int across_calls(Lanes v, long double q, double x) {
    Lanes sum = {0, 0, 0, 0}, twice = v + v;
    for (int i = 0; i < 3 * one; i++) {
        x += spoil(i + 2);
        sum += twice * v + (Lanes){1, 2, 3, 4};
        q = q * 1.5L + x;
    }
    return sum[0] + sum[1] + sum[2] + sum[3] + (int)(q / 64);
}

static APART long on_the_stack(long a, long b, long c, long d, long e, long f, long g, __int128 h,
                               signed char i, Three j, Three k, Three l, short m) {
    long rest = (long)(h >> 64) + i + m + (long)(j.x + k.y + l.x + 2 * l.y + 4 * l.z);
    if (a == 0) return b + c + d + e + f + g + rest;
    return on_the_stack(a - 1, c, d, e, f, g, b + rest, h * 3, (signed char)(i - 9), l, j, k, m);
}

static APART double variadic(int count, ...) {
    va_list list;
    double sum = 0;
    va_start(list, count);
    for (int i = 0; i < count; i++) sum = sum * 2 + va_arg(list, int) + spoil(va_arg(list, double));
    va_end(list);
    return sum;
}

static APART long digest(const unsigned char *bytes, int count) {
    long sum = 0;
    for (int i = 0; i < count; i += 97) sum = sum % 100003 * 3 + bytes[i];
    return sum;
}

#define WITH_ROOM(name, size, alignment)                                       \
    static APART long name(int fill) {                                         \
        _Alignas(alignment) unsigned char first[size], second[size];           \
        if (fill == 0) return 7;                                               \
        memset(first, fill, sizeof first);                                     \
        memset(second, fill + 1, sizeof second);                               \
        second[size - 1] = first[fill];                                        \
        return digest(first, size) + digest(second, size) + second[size - 1] + \
               (long)((unsigned long)second % alignment);                      \
    }
WITH_ROOM(small_room, 40, 8)
WITH_ROOM(middling_room, 300, 16)
WITH_ROOM(large_room, 70000, 256)

static APART long growing(int count) {
    long sum = 0;
    for (int i = 1; i < count; i++) {
        unsigned char bytes[i * 3000];
        memset(bytes, i, sizeof bytes);
        Three three = {1, 2, (float)i};
        sum += on_the_stack(1, 2, 3, 4, 5, 6, sum, i, 8, three, three, three, 9) % 1000;
        sum += digest(bytes, i * 3000);
    }
    return sum;
}

static APART void go_back(void) {
    counter += (long)spoil(9);
    longjmp(again, 1);
}

static APART long twice(long x, double y) {
    long kept = x * one;
    double also = y * one;
    if (!setjmp(again)) go_back();
    return kept + (long)also + counter;
}

static APART long shared(void) {
    static _Atomic long wide = 3;
    static _Atomic signed char narrow = -3;
    signed char expected = -2;
    atomic_fetch_add(&narrow, 1);
    atomic_store_explicit(&wide, atomic_fetch_or(&wide, 8) + one, memory_order_release);
    atomic_thread_fence(memory_order_seq_cst);
    return atomic_compare_exchange_strong(&narrow, &expected, -9) + 10 * atomic_load(&narrow) +
           100 * atomic_exchange(&wide, 0) + atomic_load_explicit(&wide, memory_order_relaxed);
}

int main(void) {
    Three three = {1.5F, 2.5F, 3.5F};
    printf("%d\n", across_calls((Lanes){one, 20, 300, 4000}, 2.5L, 1));
    printf("%ld\n", on_the_stack(4 * one, 1, 2, 3, 4, 5, 6, (__int128)7 << 64, -8, three,
                                 (Three){4, 5, 6}, (Three){7, 8, 9}, -10));
    printf("%a\n", variadic(9, 1, 1., 2, 2., 3, 3., 4, 4., 5, 5., 6, 6., 7, 7., 8, 8., 9, 9.));
    for (int fill = 0; fill < 2 * one; fill++)
        printf("%ld %ld %ld\n", small_room(fill), middling_room(fill), large_room(fill));
    printf("%ld\n", growing(4 * one));
    printf("%ld\n", twice(11, 31));
    printf("%ld\n", shared());
    return 0;
}
