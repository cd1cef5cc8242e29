/* COFF objects for x86-64, as MinGW's linkers take them. A failure fails the job. */
#pragma once

#include "object/object.h"

/* For object_assemble: adds .pdata and .xdata, with the exception tables. */
bool coff_add_unwinding(Object *object, const Code *const *code);
/* Puts a .pdata whose fixups are settled in the order that an unwinder needs. */
void coff_sort_ranges(uint8_t *ranges, uint64_t size);

/* A word for the linker has no way to escape a quote or a comma. */
static inline bool coff_can_direct(const char *name) {
    return !strpbrk(name, "\",");
}

/* ---- Thread-locals ---- */

/* The idle prefix of the instructions that find one, where the code is not ready for a call. */
enum { COFF_UNREADY_PREFIX = 0x42 };

/* The bytes that must follow one whose block may not be aligned enough, or else zero. Each thread
 * moves the variable up into them at its first use. */
uint32_t coff_thread_slack(const Job *job, const Symbol *symbol);

typedef struct CoffRealigning {
    uint8_t bytes[42];
} CoffRealigning;

/* Code that takes such a variable's place in rax, and leaves its address there. It changes rcx, rdx
 * and r8. */
CoffRealigning coff_realigning(const Job *job, const Symbol *symbol);

/* ---- Files ---- */

/* As object_write. */
bool coff_write(Object *object, Buffer *file);
/* For a file that LLVM has just written for MinGW's linkers. */
void coff_mend(Heap *heap, Buffer *bytes);

/* Fills a started object for a JIT, which then points into the files: one from anywhere, or those
 * of a module's units. No symbol has an origin. */
bool coff_read(Object *object, const Buffer *files, uint32_t count);
