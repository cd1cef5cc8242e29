/* Writes a relocatable, little-endian ELF64 file, one section after another, into its buffer.
 *
 * A failed allocation fails the job, and the writer carries on harmlessly: its user asks once, at
 * elf_finish. */
#pragma once

#include "base/vector.h"
#include "code/job.h"
#include "object/elf_format.h"

typedef struct ElfGroup {
    uint32_t flags;
    uint32_t member_count;
} ElfGroup;

/* Sections are numbered from 1. The symbol of section N is symbol N. */
typedef struct ElfWriter {
    Job *job;
    Buffer *file;
    size_t origin; /* where the file begins in the buffer */
    Elf64_Ehdr header;
    VECTOR(Elf64_Shdr) sections;
    VECTOR(uint32_t) section_groups; /* by section: the number of its group's, or zero */
    VECTOR(ElfGroup) groups;         /* by that number less one */
    VECTOR(Elf64_Sym) symbols;
    VECTOR(uint32_t) symbol_sections;
    VECTOR(Elf64_Rela) relocations; /* of the open section */
    uint32_t open_section;
    Buffer symbol_names, section_names;
} ElfWriter;

void elf_start(ElfWriter *elf, Job *job, Buffer *file, uint16_t machine);
/* Adds the symbol table and the headers, and frees the writer. */
bool elf_finish(ElfWriter *elf);

/* All sections are declared before any symbol is added. The header needs its type and flags. */
void elf_declare_section(ElfWriter *elf, const char *name, Elf64_Shdr header, uint32_t group);
/* A group is a section too, and they come before all the others. A symbol gives it its name. */
void elf_declare_group(ElfWriter *elf, uint32_t flags);
void elf_name_group(ElfWriter *elf, uint32_t group, uint32_t symbol);
/* The local ones come first. `name` may be NULL. */
uint32_t elf_add_symbol(ElfWriter *elf, const char *name, ElfSymbol symbol);

/* What is added to `file` between these two calls is the section's contents. */
void elf_open(ElfWriter *elf, uint32_t section, uint64_t alignment);
void elf_close(ElfWriter *elf);
/* In place of both, for a section that takes no room in the file. */
void elf_reserve(ElfWriter *elf, uint32_t section, uint64_t alignment, uint64_t size);

/* Within the open section. */
static inline uint64_t elf_offset(const ElfWriter *elf) {
    return elf->file->length - elf->origin - elf->sections.items[elf->open_section].sh_offset;
}

static inline void elf_relocate(ElfWriter *elf, uint64_t offset, uint32_t type, uint32_t symbol,
                                int64_t addend) {
    vector_push(&elf->job->heap, &elf->relocations,
                (Elf64_Rela){offset, ELF64_R_INFO(symbol, type), addend});
}

/* Zeros up to that offset of the open section. */
void elf_pad_to(ElfWriter *elf, uint64_t offset);
