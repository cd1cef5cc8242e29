/* The sections of debug information, and the one compilation unit in them. */
#include "backend/x64/dwarf_unit.h"

enum { LANGUAGE_C99 = 0x0c };

static const char *main_path(const DwarfUnit *unit) {
    const tn_module *module = unit->elf->job->module;
    VECTOR_EACH (function, &unit->placed->functions) {
        const char *path = debug_symbol_path(module, function->symbol);
        if (path) return path;
    }
    return debug_module_path(module);
}

/* One for each function, since in a JIT constants lie between them. */
static void add_unit_ranges(DwarfUnit *unit) {
    VECTOR_EACH (function, &unit->placed->functions) {
        vector_push(&unit->heap, &unit->ranges,
                    {function->section, function->offset, function->offset + function->code->size});
    }
    vector_push(&unit->heap, &unit->ranges, {0});
}

static void write_unit_entry(DwarfUnit *unit) {
    ElfWriter *elf = unit->elf;
    char folder[PATH_MAX];
    entry_begin(unit, TAG_COMPILE_UNIT);
    entry_text(unit, AT_PRODUCER, DEBUG_PRODUCER);
    entry_number(unit, AT_LANGUAGE, LANGUAGE_C99);
    entry_text(unit, AT_NAME, main_path(unit));
    entry_text(unit, AT_FOLDER, job_debug_folder(elf->job, folder));
    entry_attribute(unit, AT_LINE_TABLE, FORM_SECTION_OFFSET);
    put_reference(elf, R_X86_64_32, unit->sections->lines, 0);
    entry_attribute(unit, AT_LOW_PC, FORM_ADDRESS); /* what ranges count from */
    elf_put(elf, 0, sizeof(uint64_t));
    entry_ranges(unit);
    entry_begin_children(unit);
    add_unit_ranges(unit);
}

static void write_information(DwarfUnit *unit) {
    ElfWriter *elf = unit->elf;
    size_t begun = elf_begin_length(elf);
    elf_put(elf, DEBUG_DWARF_VERSION, 2);
    put_reference(elf, R_X86_64_32, unit->sections->abbreviations, 0);
    elf_put(elf, sizeof(uint64_t), 1);
    write_unit_entry(unit);
    VECTOR_EACH (function, &unit->placed->functions) dwarf_write_function(unit, function);
    VECTOR_EACH (global, &unit->placed->globals) dwarf_write_global(unit, global);
    dwarf_write_types(unit);
    entry_end_children(unit);
    elf_end_length(elf, begun);
}

static void write_ranges(DwarfUnit *unit) {
    VECTOR_EACH (range, &unit->ranges) {
        if (range->section) {
            put_reference(unit->elf, R_X86_64_64, range->section, range->begin);
            put_reference(unit->elf, R_X86_64_64, range->section, range->end);
        } else {
            elf_pad_to(unit->elf, elf_offset(unit->elf) + 2 * sizeof(uint64_t));
        }
    }
}

static void write_section(DwarfUnit *unit, uint32_t section, void (*write)(DwarfUnit *)) {
    elf_open(unit->elf, section, 1);
    write(unit);
    elf_close(unit->elf);
}

static void escape(void *owner) {
    DwarfUnit *unit = owner;
    heap_refuse(&unit->elf->job->heap);
    longjmp(unit->escape, 1);
}

/* The entries come first, for they find what the other sections must hold. */
static void write_unit(DwarfUnit *unit) {
    if (setjmp(unit->escape)) return;
    write_section(unit, unit->sections->information, write_information);
    write_section(unit, unit->sections->abbreviations, dwarf_write_abbreviations);
    write_section(unit, unit->sections->ranges, write_ranges);
    write_section(unit, unit->sections->lines, dwarf_write_lines);
}

static void write_debug_sections(ElfWriter *elf, const DwarfSections *sections,
                                 const Definitions *placed) {
    const Job *job = elf->job;
    DwarfUnit unit = {elf, sections, placed,
                      .heap = {job->heap.reallocate, job->heap.data, escape, &unit}};
    Heap *heap = &unit.heap;
    unit.scratch.heap = unit.abbreviations.arena.heap = unit.abbreviation.heap = heap;
    debug_types_start(&unit.types, job->module->cx->target, heap);
    write_unit(&unit);
    arena_free(&unit.scratch);
    interner_free(&unit.abbreviations);
    buffer_free(&unit.abbreviation);
    debug_types_free(&unit.types);
    vector_free(heap, &unit.references);
    vector_free(heap, &unit.ranges);
    vector_free(heap, &unit.files);
    map_free(heap, &unit.file_numbers);
}

DwarfSections dwarf_declare_sections(ElfWriter *elf) {
    DwarfSections sections = {0};
    sections.frames = elf_declare_section(elf, ".eh_frame", SHT_X86_64_UNWIND, SHF_ALLOC);
    if (!elf->job->options.debug_info) return sections;
    sections.abbreviations = elf_declare_section(elf, ".debug_abbrev", SHT_PROGBITS, 0);
    sections.information = elf_declare_section(elf, ".debug_info", SHT_PROGBITS, 0);
    sections.lines = elf_declare_section(elf, ".debug_line", SHT_PROGBITS, 0);
    sections.ranges = elf_declare_section(elf, ".debug_ranges", SHT_PROGBITS, 0);
    return sections;
}

void dwarf_write_sections(ElfWriter *elf, DwarfSections sections, const Definitions *placed) {
    if (elf->job->error) return;
    if (placed->functions.count) {
        elf_open(elf, sections.frames, 8);
        dwarf_write_frames(elf, &placed->functions);
        elf_close(elf);
    }
    if (sections.information && (placed->functions.count || placed->globals.count))
        write_debug_sections(elf, &sections, placed);
}

void definitions_free(Heap *heap, Definitions *placed) {
    vector_free(heap, &placed->functions);
    vector_free(heap, &placed->globals);
}
