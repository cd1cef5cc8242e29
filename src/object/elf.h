/* Relocatable ELF files, which are 64-bit and little-endian. A failure fails the job. */
#pragma once

#include "object/object.h"

enum { ELF_CALL_ENTRY_SIZE = 16 };

/* What a shared library needs of a machine. Without it a linker makes them all. */
typedef struct ElfLoading {
    uint32_t relative, address, call; /* the loader's relocations */
    uint32_t page_size;               /* the largest that a system may have */
    uint32_t first_entry_size;
    /* Writes, at those offsets of the file, an entry that calls the loader and then `count` that
     * call through their slots; and the slots as they are until the loader binds them. */
    void (*write_calls)(uint8_t *file, uint64_t entries, uint64_t slots, uint32_t count);
} ElfLoading;

enum { ELF_MOST_FOLLOWERS = 3, ELF_FOLLOWER_STEP = 4 };

/* A relocation that reads as that kind, whichever is written for it. */
typedef struct ElfReading {
    uint16_t type;
    uint8_t kind; /* FixupKind */
} ElfReading;

/* How a machine's supplement to the ABI numbers things. */
typedef struct ElfMachine {
    uint16_t number;
    uint32_t frames_type;
    uint32_t relocations[FIXUP_KIND_COUNT];
    /* For a kind that stands for a run of instructions: those of the rest, up to a zero. */
    uint16_t followers[FIXUP_KIND_COUNT][ELF_MOST_FOLLOWERS + 1];
    /* If a call's is not that of a jump in its stead: the latter, or zero for a real call. */
    uint32_t (*jump_relocation)(const uint8_t *field);
    const ElfReading *readings; /* up to a zero */
    ElfLoading loading;
} ElfMachine;

/* NULL for a machine that only LLVM writes for. */
const ElfMachine *elf_machine(const Target *target);

/* Appends the object. Of a loaded one it writes what a debugger needs: each section's address, and
 * the contents of only those that describe the code. */
bool elf_write(const Object *object, Buffer *file);

/* Applies the relocations of the debug information in such a file, for a reader that does not. */
void elf_settle_debug_sections(char *loaded, const ElfMachine *machine);

/* FIXUP_KIND_COUNT for one that a JIT cannot settle. */
FixupKind elf_fixup_kind(const ElfMachine *machine, uint32_t type);

/* Why elf_read cannot be given a file from outside, as the end of a sentence; or NULL. */
const char *elf_complaint(const Buffer *file, const ElfMachine *machine);

/* Otherwise the next two take only what LLVM or Tenon has written. */

/* Fills a started object, which then points into the file. No symbol has an origin. */
bool elf_read(Object *object, const Buffer *file);

/* Joins the files of a module's units, as `ld -r` would. What they shared among themselves becomes
 * local, and unless the job is for a JIT, internal symbols lose their marks. */
bool elf_can_merge(const Target *target);
bool elf_merge(Job *job, const Buffer *files, uint32_t count, Buffer *merged);
