/* Writes a relocatable, little-endian ELF64 file, one section after another, into its buffer.
 *
 * A failed allocation fails the job, and the writer carries on harmlessly: its user asks once, at
 * elf_finish. */
#pragma once

#include "base/vector.h"
#include "code/job.h"

#include <elf.h>

/* Sections are numbered from 1. The symbol of section N is symbol N. */
typedef struct ElfWriter {
    Job *job;
    Buffer *file;
    size_t origin; /* where the file begins in the buffer */
    Elf64_Ehdr header;
    VECTOR(Elf64_Shdr) sections;
    VECTOR(Elf64_Sym) symbols;
    VECTOR(Elf64_Rela) relocations; /* of the open section */
    uint32_t open_section;
    Buffer symbol_names, section_names;
} ElfWriter;

void elf_start(ElfWriter *elf, Job *job, Buffer *file, uint16_t machine);
/* Adds the symbol table and the headers, and frees the writer. */
bool elf_finish(ElfWriter *elf);

/* All sections are declared before any symbol is added. Zero on failure. */
uint32_t elf_declare_section(ElfWriter *elf, const char *name, uint32_t type, uint64_t flags);
/* The local ones come first. `name` may be NULL. */
uint32_t elf_add_symbol(ElfWriter *elf, const char *name, Elf64_Sym symbol);

/* What is added to `file` between these two calls is the section's contents. */
void elf_open(ElfWriter *elf, uint32_t section, uint64_t alignment);
void elf_close(ElfWriter *elf);
/* In place of both, for a section that takes no room in the file. */
void elf_reserve(ElfWriter *elf, uint32_t section, uint64_t alignment, uint64_t size,
                 uint64_t address);

/* Within the open section. */
static inline uint64_t elf_offset(const ElfWriter *elf) {
    return elf->file->length - elf->origin - elf->sections.items[elf->open_section].sh_offset;
}

static inline void elf_relocate(ElfWriter *elf, uint64_t offset, uint32_t type, uint32_t symbol,
                                int64_t addend) {
    vector_push(&elf->job->heap, &elf->relocations,
                (Elf64_Rela){offset, ELF64_R_INFO(symbol, type), addend});
}

/* ---- Adding to the open section ---- */

/* The lowest `size` bytes. */
static inline void elf_put(ElfWriter *elf, uint64_t number, size_t size) {
    buffer_append(elf->file, &number, size);
}

/* Writes over what was put at that position of the buffer. */
void elf_patch(ElfWriter *elf, size_t position, uint64_t number, size_t size);
void elf_put_string(ElfWriter *elf, const char *text);
/* Zeros up to that offset. */
void elf_pad_to(ElfWriter *elf, uint64_t offset);

/* A 32-bit count of the bytes that are added between these two calls. */
size_t elf_begin_length(ElfWriter *elf);
void elf_end_length(ElfWriter *elf, size_t begun);
