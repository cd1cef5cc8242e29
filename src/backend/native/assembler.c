#include "backend/native/assembler.h"

void asm_grow(Assembler *a) {
    size_t length = (uintptr_t)a->next - (uintptr_t)a->start;
    size_t capacity = 2 * (length + ASM_HEADROOM);
    /* Offsets and displacements have 32 bits. */
    a->start = length < 1U << 30 ? heap_resize(a->heap, a->start, capacity) : heap_refuse(a->heap);
    a->next = a->start + length;
    a->end = a->start + capacity;
}
