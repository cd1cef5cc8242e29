/* Asks the system for a thread's stack once, since for the main thread that reads /proc. */
#include "host/stack.h"

#include <pthread.h>
#include <stdint.h>

typedef struct Stack {
    bool is_asked;
    void *lowest;
    size_t size;
} Stack;

static void ask(Stack *stack) {
    stack->is_asked = true;
    pthread_attr_t attributes;
    if (pthread_getattr_np(pthread_self(), &attributes) != 0) return;
    pthread_attr_getstack(&attributes, &stack->lowest, &stack->size);
    pthread_attr_destroy(&attributes);
}

size_t stack_room(void) {
    static _Thread_local Stack stack;
    if (!stack.is_asked) ask(&stack);
    size_t room = (uintptr_t)__builtin_frame_address(0) - (uintptr_t)stack.lowest;
    return room < stack.size ? room : SIZE_MAX;
}
