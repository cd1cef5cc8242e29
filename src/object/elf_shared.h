/* Writing an ELF shared library from objects, as a linker would with -Bsymbolic-functions. It
 * covers plain code and data, and declines the rest. Each byte lies in the file at its address. */
#pragma once

#include "object/elf.h"
#include "object/elf_format.h"

/* Where the loader is to find an import. Without a library it looks everywhere. */
typedef struct Provider {
    const char *library, *version;
    bool is_variable;
} Provider;

/* False for a name that only a linker could provide. */
typedef bool ProviderSearch(void *data, const char *name, Provider *provider);

/* `support` may be NULL, and exports nothing. False if the library is declined, or if the object's
 * job has failed. */
bool elf_write_shared(const Object *object, const Object *support, ProviderSearch *search,
                      void *data, Buffer *file);

/* ---- Between elf_shared.c, elf_shared_symbols.c and elf_shared_file.c ---- */

/* The library's sections, in their order. */
typedef enum Part {
    PART_NONE,
    PART_NOTES,
    PART_HASH,
    PART_DYNAMIC_SYMBOLS,
    PART_DYNAMIC_NAMES,
    PART_VERSIONS,
    PART_NEEDED_VERSIONS,
    PART_RELOCATIONS,
    PART_CALL_RELOCATIONS,
    PART_CONSTANTS,
    PART_FRAME_INDEX,
    PART_FRAMES,
    PART_CALLS,
    PART_CODE,
    PART_RELOCATED,
    PART_DYNAMIC,
    PART_ADDRESSES,
    PART_CALL_ADDRESSES,
    PART_VARIABLES,
    PART_ZEROS,
    PART_SYMBOLS,
    PART_NAMES,
    PART_PART_NAMES,
    PART_COUNT,
} Part;

enum { RESERVED_CALL_ADDRESSES = 3, SHARED_INPUT_COUNT = 2 };

typedef struct Extent {
    uint64_t start, size, alignment; /* a part with no alignment is left out */
    uint16_t number;
    uint32_t info;
} Extent;

typedef struct Placed {
    Part part;
    uint64_t offset;
} Placed;

typedef struct Input {
    const Object *object;
    Placed *sections;
    uint32_t *globals; /* by symbol: its place among the globals, once that is known */
} Input;

/* A symbol that more than one object may name, or that needs an entry in some table. */
typedef struct Global {
    const char *name;
    const Input *input; /* NULL for an import */
    const ObjectSymbol *symbol;
    Provider provider;
    bool is_weak;
    /* Each counts from 1, and is zero for none. */
    uint32_t dynamic, address_slot, call_slot;
    uint32_t name_offset;
    uint16_t version;
} Global;

typedef struct SharedLibrary {
    Job *job;
    const ElfMachine *machine;
    Arena arena;
    Input inputs[SHARED_INPUT_COUNT];
    VECTOR(Global) globals; /* from 1 */
    Index global_names;
    uint32_t dynamic_count, address_count, call_count, relative_count, symbolic_count, frame_count;
    Extent parts[PART_COUNT];
    Buffer dynamic_names, needed_versions;
    VECTOR(uint32_t) needed; /* the offsets of the libraries' names */
    uint8_t *bytes;
} SharedLibrary;

static inline void *part_bytes(const SharedLibrary *library, Part part) {
    return library->bytes + library->parts[part].start;
}

static inline void part_reserve(SharedLibrary *library, Part part, uint64_t size,
                                uint64_t alignment) {
    library->parts[part].size = size;
    library->parts[part].alignment = size ? alignment : 0;
}

static inline uint64_t symbol_address(const SharedLibrary *library, const Input *input,
                                      const ObjectSymbol *symbol) {
    Placed placed = input->sections[symbol->section];
    return library->parts[placed.part].start + placed.offset + symbol->offset;
}

static inline bool is_exported(const SharedLibrary *library, const Input *input,
                               const ObjectSymbol *symbol) {
    return input == library->inputs && symbol->linkage != TN_LINKAGE_INTERNAL &&
           symbol->visibility != TN_VISIBILITY_HIDDEN;
}

/* Once the globals are known; and once the file has its bytes. */
bool shared_reserve_symbols(SharedLibrary *library);
void shared_write_symbols(SharedLibrary *library);

/* Gives each part its address, and the file its bytes. False if it would be too large. */
bool shared_lay_out(SharedLibrary *library, Buffer *file);
/* Once the sections are filled. False if the unwind tables are in a form that it does not know. */
bool shared_finish_file(SharedLibrary *library);
