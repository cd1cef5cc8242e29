/* Asks the system for a thread's stack once, since for the main thread that reads /proc. */
#include "host/stack.h"

#include <pthread.h>
#include <stdint.h>

enum { RESERVE = 32 << 10 };

static _Thread_local struct {
    bool is_asked;
    void *lowest;
    size_t size;
} stack;

static void ask(void) {
    stack.is_asked = true;
    pthread_attr_t attributes;
    if (pthread_getattr_np(pthread_self(), &attributes) != 0) return;
    pthread_attr_getstack(&attributes, &stack.lowest, &stack.size);
    pthread_attr_destroy(&attributes);
}

size_t stack_room(void) {
    if (!stack.is_asked) ask();
    size_t room = (uintptr_t)__builtin_frame_address(0) - (uintptr_t)stack.lowest;
    return room < stack.size ? room : SIZE_MAX;
}

bool stack_is_low(void) {
    size_t room = stack_room();
    return room < RESERVE && room < stack.size / 4;
}
