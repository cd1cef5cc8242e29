/* Growable arrays of any type. A zeroed one is empty. The macros evaluate `vector` many times. */
#pragma once

#include "base/heap.h"

#define VECTOR(Item)                                                                   \
    struct {                                                                           \
        Item *items; /* NOLINT(bugprone-macro-parentheses): a type cannot take them */ \
        uint32_t count, capacity;                                                      \
    }

/* `items` is the address of the vector's pointer. */
bool vector_grow(Heap *heap, void *items, uint32_t *capacity, size_t needed, size_t item_size);

/* Makes room for `extra` more items. Like the next two, it is false when memory runs out. */
#define vector_reserve(heap, vector, extra)                                                      \
    (LIKELY((size_t)(vector)->count + (extra) <= (vector)->capacity) ||                          \
     vector_grow(heap, &(vector)->items, &(vector)->capacity, (size_t)(vector)->count + (extra), \
                 sizeof *(vector)->items))

/* The item is evaluated first, so computing it may itself use the vector. */
#define vector_push(heap, vector, ...)                             \
    __extension__({                                                \
        __typeof__(*(vector)->items) pushed_ = __VA_ARGS__;        \
        bool has_room_ = vector_reserve(heap, vector, 1);          \
        if (has_room_) (vector)->items[(vector)->count] = pushed_; \
        (vector)->count += has_room_;                              \
        has_room_;                                                 \
    })

/* Sets the count; any new items are uninitialised. */
#define vector_resize(heap, vector, new_count)                                            \
    __extension__({                                                                       \
        size_t wanted_ = (new_count);                                                     \
        bool resized_ = wanted_ <= (vector)->capacity ||                                  \
                        vector_grow(heap, &(vector)->items, &(vector)->capacity, wanted_, \
                                    sizeof *(vector)->items);                             \
        if (resized_) (vector)->count = (uint32_t)wanted_;                                \
        resized_;                                                                         \
    })

/* The same three on a SureHeap, where they cannot fail. */
#define vector_make_room(sure, vector, extra) ((void)vector_reserve(&(sure)->plain, vector, extra))
#define vector_add(sure, vector, ...) ((void)vector_push(&(sure)->plain, vector, __VA_ARGS__))
#define vector_set_count(sure, vector, count) ((void)vector_resize(&(sure)->plain, vector, count))

#define vector_last(vector) ((vector)->items[(vector)->count - 1])
#define vector_pop(vector) ((vector)->items[--(vector)->count])

#define vector_free(heap, vector)                                      \
    (heap_free(heap, (void *)(vector)->items), (vector)->items = NULL, \
     (void)((vector)->count = (vector)->capacity = 0))

/* Points `item` at each item in turn. The loop's body may not grow the vector. */
/* NOLINTBEGIN(bugprone-macro-parentheses): `item` is being declared */
#define VECTOR_EACH(item, vector)                              \
    for (__typeof__(&*(vector)->items) item = (vector)->items; \
         item && item < (vector)->items + (vector)->count; item++)
/* NOLINTEND(bugprone-macro-parentheses) */
