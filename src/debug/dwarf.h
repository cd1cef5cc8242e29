/* The sections that describe a module's compiled code to unwinders and debuggers, as bytes. */
#pragma once

#include "code/code.h"
#include "code/isa.h"
#include "code/job.h"
#include "debug/stream.h"

typedef enum DwarfSection {
    DWARF_FRAMES,
    DWARF_ABBREVIATIONS,
    DWARF_INFORMATION,
    DWARF_LINES,
    DWARF_RANGES,
    DWARF_LOCATIONS,
    DWARF_SECTION_COUNT,
} DwarfSection;

/* The Fixup targets of a function's exception table, and of a pointer to its personality. For
 * Mach-O, whose linkers make that pointer, the second is the personality itself. */
typedef struct PlacedTable {
    uint32_t table, personality;
} PlacedTable;

typedef struct Described {
    Job *job;
    const Isa *isa;
    const Code *const *code;   /* by SymbolId; NULL for all but a defined function */
    uint32_t first_section;    /* a Fixup's target for a section is this plus its DwarfSection */
    const PlacedTable *tables; /* one for each Code that has a table, in order */
} Described;

/* Both fill empty streams, and leave them empty if there is nothing to describe. */
void dwarf_write_frames(const Described *described, Stream *frames);
void dwarf_write_unit(const Described *described, Stream sections[DWARF_SECTION_COUNT]);
