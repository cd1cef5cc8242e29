/* How much of the calling thread's stack is left, so that a recursion can stop before it ends. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

/* In bytes, below the caller's frame. SIZE_MAX on a stack that the system does not know of, such as
 * a coroutine's. */
size_t stack_room(void);

/* Whether a recursion should stop, to leave room for the calls that a step makes, formatting an
 * error among them. That is 32 KB, or a quarter of a stack so small that it never has as much. */
bool stack_is_low(void);

/* Calls `run` on a new stack of `size` bytes, which the calls above know of meanwhile. False when
 * the system has none to give. */
bool stack_run(size_t size, void (*run)(void *data), void *data);
