/* What those who place, describe and load finished code must know of its instruction set. */
#pragma once

#include "code/fixup.h"

/* For a JIT, and so on the host's machine: the room for a jump through a pointer that follows it,
 * for one through any pointer, and for one with a call that adds an argument. */
#ifdef __aarch64__
enum { ISA_NEAR_JUMP_SIZE = 8, ISA_JUMP_SIZE = 16, ISA_ADAPTER_SIZE = 32 };
#else
enum { ISA_NEAR_JUMP_SIZE = 8, ISA_JUMP_SIZE = 8, ISA_ADAPTER_SIZE = 32 };
#endif

/* What a paged address counts in, whatever the size of the system's pages. */
enum { ISA_PAGE_SIZE = 4096 };
/* The last bytes of such a page, and how many instructions they hold. See `move_aside`. */
enum { ISA_RISKY_END = 8, ISA_RISKY_COUNT = 2 };

typedef struct Isa {
    uint32_t function_alignment;
    uint8_t trap;           /* a byte that, repeated, stops whatever runs into it */
    uint8_t only_return[4]; /* a whole function */

    /* As DWARF numbers them. */
    uint8_t stack_pointer, frame_pointer, return_address;
    uint8_t pushed_by_call; /* in bytes */

    /* A FIXUP_THREAD_LOCAL is the call of a descriptor, which the helper has no part in. Nor can a
     * linker then tell a debugger where the variable is. */
    bool has_thread_descriptors;
    /* ELF must say with symbols where a section has instructions, and where data. */
    bool has_mapping_symbols;
    /* A bit for each FixupKind whose distance counts from the start of its field's page. */
    uint32_t paged_kinds;

    /* Fills in an instruction's field, given its isa_distance. False if that is too far. */
    bool (*settle)(uint8_t *field, FixupKind kind, int64_t distance);
    /* Changes the instruction of a FIXUP_ADDRESS to need no table, and gives the field's new kind.
     * If it cannot, that is FIXUP_TABLE_ENTRY. */
    FixupKind (*bypass_table)(uint8_t *field);

    /* Changes the instructions of a FIXUP_THREAD_LOCAL, and the call of the helper whose fixup
     * comes next, to use one of `kind` instead. Gives that, with its offset from the former field.
     */
    Fixup (*bypass_thread_helper)(uint8_t *field, FixupKind kind);
    /* For COFF: undoes that, if a back end wrote the field at `offset` of the code in that way. It
     * then gives the call's fixup. */
    bool (*restore_thread_helper)(uint8_t *code, uint32_t size, uint32_t offset, Fixup *call);

    /* For a machine on which the instruction of a FIXUP_PAGE or a FIXUP_ENTRY_PAGE must not be at a
     * page's end: moves it `distance` on, to `detour`, with a jump there and one back. False
     * if that is too far. */
    bool (*move_aside)(uint8_t *field, uint8_t *detour, int64_t distance);

    /* A jump through the pointer that lies `distance` after the jump's first byte. */
    void (*write_jump)(uint8_t *bytes, int32_t distance);
    /* Goes on to `function` with `added` after the first `count` integer arguments. */
    void (*write_adapter)(uint8_t *bytes, void (*function)(void), uint32_t count, void *added);
} Isa;

/* From a field at `place` to what it refers to. */
static inline int64_t isa_distance(const Isa *isa, FixupKind kind, uint64_t place,
                                   uint64_t target) {
    return (int64_t)(target -
                     (isa->paged_kinds >> kind & 1 ? place & -(uint64_t)ISA_PAGE_SIZE : place));
}
