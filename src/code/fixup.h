/* A reference that is still open, in terms that suit any machine and any format of object. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef enum FixupKind {
    /* In instructions, whose fields only their Isa knows. Each can reach a symbol at any distance,
     * through a stub or a table of addresses, without moving a byte. */
    FIXUP_CALL,          /* or a jump */
    FIXUP_HELPER_CALL,   /* its target is a Helper */
    FIXUP_ADDRESS,       /* a load from the table, which may become the address itself */
    FIXUP_TABLE_ENTRY,   /* any other use of the table */
    FIXUP_THREAD_LOCAL,  /* the argument of HELPER_THREAD_LOCAL that gives the variable */
    FIXUP_THREAD_LOCALS, /* the one that gives the start of all the object's own */
    /* For a thread-local at a fixed distance from the thread's pointer, which only a file has. */
    FIXUP_THREAD_DISTANCE,
    FIXUP_THREAD_DISTANCE_ENTRY, /* where the table holds that */

    /* AArch64 reaches an address in two steps: to its page of 4 KiB, and then within that. Each
     * kind above but the calls is at the first of a fixed run of instructions there, and so is this
     * one, which a FIXUP_ADDRESS becomes when it needs no table. */
    FIXUP_PAGED_ADDRESS,
    /* One step each, as other compilers write them: to the symbol, or to its entry in the table. */
    FIXUP_PAGE,
    FIXUP_WITHIN_PAGE,
    FIXUP_ENTRY_PAGE,
    FIXUP_ENTRY_WITHIN_PAGE,

    /* In whole little-endian fields. */
    FIXUP_POINTER,     /* 64 bits */
    FIXUP_DISTANCE_32, /* from the field, to the object's own definition */
    FIXUP_DISTANCE_64,
    FIXUP_THREAD_OFFSET_32, /* among the object's own thread-locals */
    FIXUP_THREAD_OFFSET_64,
    FIXUP_SECTION_OFFSET, /* 32 bits, within a section of debug information */
    FIXUP_IMAGE_OFFSET,   /* 32 bits, from the image's start; to an import, that of its stub */
    FIXUP_KIND_COUNT,
} FixupKind;

enum { FIXUP_TARGET_BITS = 27 };

typedef struct Fixup {
    uint32_t offset;
    uint32_t target : FIXUP_TARGET_BITS; /* a SymbolId; in an Object, any of its symbols */
    uint32_t kind : 32 - FIXUP_TARGET_BITS;
    int64_t addend;
} Fixup;

static inline bool fixup_is_thread_local(FixupKind kind) {
    return kind == FIXUP_THREAD_LOCAL || kind == FIXUP_THREAD_LOCALS ||
           kind == FIXUP_THREAD_DISTANCE || kind == FIXUP_THREAD_DISTANCE_ENTRY ||
           kind == FIXUP_THREAD_OFFSET_32 || kind == FIXUP_THREAD_OFFSET_64;
}

static inline bool fixup_is_distance(FixupKind kind) {
    return kind == FIXUP_DISTANCE_32 || kind == FIXUP_DISTANCE_64;
}

/* Whether it leads to the symbol itself, with no table or stub that could lead elsewhere. */
static inline bool fixup_is_direct(FixupKind kind) {
    return fixup_is_distance(kind) || kind == FIXUP_PAGED_ADDRESS || kind == FIXUP_PAGE ||
           kind == FIXUP_WITHIN_PAGE;
}

/* Whether it leads to where the table holds the symbol's address, and cannot do without. */
static inline bool fixup_needs_entry(FixupKind kind) {
    return kind == FIXUP_TABLE_ENTRY || kind == FIXUP_ENTRY_PAGE || kind == FIXUP_ENTRY_WITHIN_PAGE;
}
