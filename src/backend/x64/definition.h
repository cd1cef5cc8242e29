/* The room that a defined function or global takes, in a file and in memory alike. */
#pragma once

#include "backend/x64/code.h"

/* Code reaches all of a module by 32-bit distances. */
enum { MAX_IMAGE_SIZE = INT32_MAX };

/* The parts of a loaded image. The first two share the pages that cannot be written. */
typedef enum Segment {
    SEGMENT_FUNCTIONS,
    SEGMENT_CONSTANTS,
    SEGMENT_VARIABLES,
    SEGMENT_COUNT
} Segment;

static inline Segment segment_of(const Symbol *symbol) {
    if (symbol->kind == SYMBOL_FUNCTION) return SEGMENT_FUNCTIONS;
    return symbol->is_const ? SEGMENT_CONSTANTS : SEGMENT_VARIABLES;
}

static inline uint64_t definition_size(const Symbol *symbol, const X64Code *const *code) {
    return symbol->kind == SYMBOL_FUNCTION ? code[symbol->id]->size : symbol->type->size;
}

static inline uint32_t definition_alignment(const Symbol *symbol) {
    if (symbol->kind == SYMBOL_FUNCTION)
        return (uint32_t)max_u64(FUNCTION_ALIGNMENT, symbol->alignment);
    return global_alignment(symbol, CONVENTION_X86_64_SYSV);
}

/* Settles the field of a Fixup, in `bytes`, on a target `distance` bytes from the function. */
static inline void settle_fixup(uint8_t *bytes, const Fixup *fixup, int64_t distance) {
    int32_t field = (int32_t)(distance - fixup->offset - 4);
    __builtin_memcpy(bytes + fixup->offset, &field, sizeof field);
}
