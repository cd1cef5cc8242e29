/* LLVM's objects cannot be freed after its fatal error, so a leak checker is told to look away. */
#pragma once

void __lsan_disable(void) __attribute__((weak)); /* NOLINT(bugprone-reserved-identifier) */
void __lsan_enable(void) __attribute__((weak));  /* NOLINT(bugprone-reserved-identifier) */

/* Of this thread's allocations, until the next call. */
static inline void excuse_leaks(void) {
    if (__lsan_disable) __lsan_disable();
}

static inline void check_leaks_again(void) {
    if (__lsan_enable) __lsan_enable();
}
