/* What the files that write COFF share. A failed allocation fails the job, and they carry on
 * harmlessly. */
#pragma once

#include "object/coff.h"
#include "object/coff_format.h"

/* How a linker chooses among the copies of a section. */
typedef struct Comdat {
    CoffSelection selection;
    uint32_t key;    /* the symbol that tells copies, or zero where the section's name does */
    uint32_t parent; /* the section that it stays or goes with */
} Comdat;

/* The file's sections have the object's numbers. */
typedef struct CoffWriter {
    Object *object;
    Job *job;

    /* From coff_arrange. */
    Comdat *comdats;     /* by section */
    uint32_t *pointers;  /* by the module's symbol: the one that holds its address, or zero */
    uint32_t *locators;  /* likewise: the function that gives a realigned thread-local's */
    uint32_t directives; /* the section of words for the linker, or zero */

    bool is_big;
    Buffer symbols, strings;
    uint32_t symbol_count;
    uint32_t *section_entries; /* by section: its place among the file's symbols */
    uint32_t *entries;         /* likewise by the object's symbol, or zero */
    uint32_t helper_entries[HELPER_COUNT];
    const char *unique_ending; /* of the names that stand behind weak ones */
} CoffWriter;

/* ---- coff_arrange.c ---- */

/* Gives the object the sections that MinGW's linkers and start-up code expect. */
bool coff_arrange(CoffWriter *w);
/* In the object's arena; empty when memory runs out. */
const char *coff_join(CoffWriter *w, const char *first, const char *second);

/* ---- coff_symbols.c ---- */

/* Whether the file has it as a weak external. It reads `comdats`. */
bool coff_is_weak(const CoffWriter *w, const ObjectSymbol *symbol);
/* Its offset in the table of strings. */
uint32_t coff_add_string(CoffWriter *w, const char *text);
/* Those of the sections, some of whose names are among the strings, and each that is defined. */
void coff_add_definitions(CoffWriter *w, const uint32_t *name_offsets);
/* An import is added at its first use. */
uint32_t coff_entry(CoffWriter *w, const ObjectSymbol *symbol);
uint32_t coff_helper_entry(CoffWriter *w, Helper helper);
/* Once the section is written. */
void coff_complete_section_entry(CoffWriter *w, uint32_t number, const CoffSection *header);
