/* Steps through the functions of tests/windows/frames.c. */
#include "stepper.h"

#include <setjmp.h>
#include <stdio.h>

enum { FIRST = 5, AMID_VALUES = 38 * FIRST, ALL_STEPS = 1000000 };

Stepped leaf, frame_1, frame_900, frame_3900, frame_4096, frame_8192, frame_70000, frame_600000;
Stepped frame_1500000, frame_3000000, allocating, jumping, jumping_indirectly, long_call,
    returning_twice;

/* As any callee may, it overwrites its shadow space: at -O0 gcc keeps parameters there. */
uint64_t use(char *bytes, uint64_t size) {
    bytes[0] = bytes[size - 1] = 1;
    return size;
}

uint64_t sum_of_nine(uint64_t a, uint64_t b, uint64_t c, uint64_t d, uint64_t e, uint64_t f,
                     uint64_t g, uint64_t h, uint64_t i) {
    return a + b + c + d + e + f + g + h + i;
}

void jump_back(jmp_buf buffer) {
    longjmp(buffer, 7);
}

#define CHECK(function, second, wanted, steps)                     \
    if (call_stepping(function, FIRST, second, steps) != (wanted)) \
    printf("%s(%d) is wrong\n", #function, second)
#define CHECK_FRAME(size) CHECK(frame_##size, 0, AMID_VALUES + (size), ALL_STEPS)

int main(void) {
    CHECK(leaf, 2, 7, ALL_STEPS);
    CHECK_FRAME(1);
    CHECK_FRAME(900);
    CHECK_FRAME(3900);
    CHECK_FRAME(4096);
    CHECK_FRAME(8192);
    CHECK_FRAME(70000);
    CHECK_FRAME(600000);
    CHECK_FRAME(1500000);
    CHECK_FRAME(3000000);
    CHECK(allocating, 1, AMID_VALUES + 1, ALL_STEPS);
    CHECK(allocating, 50000, AMID_VALUES + 50000, ALL_STEPS);
    CHECK(jumping, 2, 12, ALL_STEPS);
    CHECK(jumping_indirectly, 2, 12, ALL_STEPS);
    CHECK(long_call, 2, 38, ALL_STEPS);
    CHECK(returning_twice, 8, AMID_VALUES + 8 + 7, 0);
    return report_steps();
}
