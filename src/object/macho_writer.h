/* What the files that write Mach-O share.
 *
 * Apple's linkers cut each section at its symbols, and move or drop the parts one by one. So all
 * that is in a section has a symbol, and each reference is a relocation, however near it leads. */
#pragma once

#include "object/macho.h"
#include "object/macho_format.h"

/* ---- macho_machine.c ---- */

typedef struct MachoReference {
    uint8_t type;
    bool is_relative;
    uint8_t next_type; /* for the next instruction, if the fixup is of two; or zero */
} MachoReference;

/* A few instructions. Their fixups' targets count from zero, in an order that their user gives. */
typedef struct MachoSnippet {
    const void *bytes;
    const Fixup *fixups;
    uint32_t size, fixup_count;
} MachoSnippet;

typedef struct MachoMachine {
    uint32_t cpu_type, cpu_subtype;
    MachoReference references[FIXUP_KIND_COUNT]; /* of those in instructions */
    uint8_t table_distance;                      /* the type for one in data */
    /* The type of a relocation that holds the next one's addend. Without it the field does. */
    uint8_t addend;
    /* The type that pairs with a pointer's to make a difference, if unwind tables need that. */
    uint8_t frames_subtractor;
    uint32_t defer_to_frames; /* the compact unwind encoding that says so */

    /* Calls __cxa_atexit (0) with a function (1), a null argument and the image's handle (2). */
    MachoSnippet register_destructor;
    /* Changes the instructions of a FIXUP_THREAD_LOCAL, and the call of the helper whose fixup
     * comes next, to call through the variable's descriptor. */
    void (*call_descriptor)(uint8_t *field);
} MachoMachine;

const MachoMachine *macho_machine(const Target *target);

/* ---- macho_additions.c ---- */

/* Descriptors of thread-locals, placeholders, constructors that register the destructors, and an
 * index of the unwind tables. It leaves room for an import of each helper. */
bool macho_add_own_parts(Object *object, const MachoMachine *machine);

/* Of a constructor's or a destructor's section; zero for any other. */
uint32_t macho_startup_rank(const Section *section);

/* The symbol that a linker will know by that name, which is added if there is none. */
uint32_t macho_import(Object *object, const char *name);

/* ---- macho_section.c ---- */

/* The names and the flags of the file's section that takes it. */
MachoSection macho_section_for(const Section *section);

static inline bool macho_is_same_section(const MachoSection *one, const MachoSection *other) {
    return memcmp(one, other, offsetof(MachoSection, address)) == 0;
}

static inline bool macho_is_zeros(const MachoSection *section) {
    uint32_t type = section->flags & SECTION_TYPE;
    return type == S_ZEROFILL || type == S_THREAD_LOCAL_ZEROFILL;
}

/* ---- macho_layout.c ---- */

typedef struct MachoPlace {
    uint32_t section; /* of the object */
    uint32_t number;  /* of the file's section, from 1; or zero for one that is left out */
    uint32_t rank;    /* among those of the same number */
    uint64_t offset;
} MachoPlace;

/* It is in the object's arena. */
typedef struct MachoLayout {
    MachoSection *sections; /* by their number less one */
    uint32_t section_count;
    MachoPlace *places;  /* by the object's section */
    MachoPlace *in_turn; /* the same, by their numbers and offsets */
    uint64_t file_size, memory_size;
} MachoLayout;

bool macho_lay_out(Object *object, MachoLayout *layout);

static inline uint64_t macho_address(const MachoLayout *layout, uint32_t section, uint64_t offset) {
    const MachoPlace *place = &layout->places[section];
    return layout->sections[place->number - 1].address + place->offset + offset;
}

/* ---- macho_symbols.c ---- */

typedef struct MachoSymbols {
    const Object *object;
    const MachoLayout *layout;
    VECTOR(MachoSymbol) table;
    Buffer names;
    uint32_t *entries; /* by the object's symbol: one more than its place in the table, or zero */
    uint32_t local_count, export_count;
} MachoSymbols;

/* Lists the definitions. */
bool macho_symbols_start(MachoSymbols *symbols, Object *object, const MachoLayout *layout);
/* Its place in the table. An import is added at its first use. */
uint32_t macho_entry(MachoSymbols *symbols, const ObjectSymbol *symbol);
void macho_symbols_free(MachoSymbols *symbols);
