/* How much of the calling thread's stack is left, so that a recursion can stop before it ends. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

/* In bytes, below the caller's frame. SIZE_MAX on a stack that the system does not know of, such as
 * a coroutine's. */
size_t stack_room(void);

/* What a step of a recursion leaves for the calls that it makes, formatting an error among them. */
enum { STACK_RESERVE = 32 << 10 };

static inline bool stack_is_low(void) {
    return stack_room() < STACK_RESERVE;
}
