/* Stops a recursion over types at the stated limit, or before the thread's stack ends. */
#include "host/stack.h"
#include "types/internal.h"

enum {
    /* No stack is asked about for so few levels, which nearly all types stay within. */
    SHALLOW = 4,
    /* On a stack of unknown size, such as a coroutine's. */
    DEEPEST_UNSEEN = 128,
    /* The most that a level of any walk takes, with a sanitizer's padding. */
    BYTES_PER_LEVEL = 512,
    BYTES_AT_THE_LEAVES = 8 << 10,
};

static bool fail_for_stack(tn_context *cx) {
    return context_fail(cx, TN_ERROR_LIMIT, "types nest too deeply for this thread's stack");
}

bool type_descend(tn_context *cx) {
    if (cx->depth == TYPE_MAX_DEPTH)
        return context_fail(cx, TN_ERROR_LIMIT, "types depend on one another more than %d deep",
                            TYPE_MAX_DEPTH);
    if (cx->depth >= SHALLOW &&
        (stack_is_low() || (cx->depth >= DEEPEST_UNSEEN && stack_room() == SIZE_MAX)))
        return fail_for_stack(cx);
    cx->depth++;
    return true;
}

bool type_check_walk(tn_context *cx, const Type *type) {
    if (type->depth <= SHALLOW) return true;
    size_t room = stack_room();
    bool fits = room == SIZE_MAX
                    ? type->depth <= DEEPEST_UNSEEN
                    : room >= BYTES_AT_THE_LEAVES + type->depth * (size_t)BYTES_PER_LEVEL;
    return fits || fail_for_stack(cx);
}
