/* The sections of debug information, and the one compilation unit in them. */
#include "debug/dwarf_unit.h"

enum { LANGUAGE_C99 = 0x0c };

static void list_definitions(DwarfUnit *unit) {
    const Job *job = unit->described->job;
    for (SymbolId id = 1; id < job->module->symbols.count; id++) {
        const Symbol *symbol = module_symbol(job->module, id);
        if (unit->described->code[id])
            vector_add(&unit->heap, &unit->functions, {symbol, unit->described->code[id]});
        else if (symbol->state == SYMBOL_DEFINED && debug_symbol_name(symbol) &&
                 !job_leaves_out(job, id))
            vector_add(&unit->heap, &unit->globals, symbol);
    }
}

static const char *main_path(const DwarfUnit *unit) {
    const tn_module *module = unit->described->job->module;
    VECTOR_EACH (function, &unit->functions) {
        const char *path = debug_symbol_path(module, function->symbol);
        if (path) return path;
    }
    return debug_module_path(module);
}

/* One for each function, since they may be in many sections. */
static void add_unit_ranges(DwarfUnit *unit) {
    VECTOR_EACH (function, &unit->functions) {
        vector_add(&unit->heap, &unit->ranges, {function->symbol->id, 0, function->code->size});
    }
    vector_add(&unit->heap, &unit->ranges, {0});
}

static void write_unit_entry(DwarfUnit *unit) {
    entry_begin(unit, TAG_COMPILE_UNIT);
    entry_text(unit, AT_PRODUCER, DEBUG_PRODUCER);
    entry_number(unit, AT_LANGUAGE, LANGUAGE_C99);
    entry_text(unit, AT_NAME, main_path(unit));
    entry_text(unit, AT_FOLDER, job_debug_folder(unit->described->job, &unit->folder));
    entry_attribute(unit, AT_LINE_TABLE, FORM_SECTION_OFFSET);
    put_section_offset(unit, DWARF_LINES, 0);
    entry_attribute(unit, AT_LOW_PC, FORM_ADDRESS); /* what ranges count from */
    stream_put(unit->out, 0, sizeof(uint64_t));
    entry_ranges(unit);
    entry_begin_children(unit);
    add_unit_ranges(unit);
}

static void write_information(DwarfUnit *unit) {
    uint32_t begun = stream_begin_length(unit->out);
    stream_put(unit->out, DEBUG_DWARF_VERSION, 2);
    put_section_offset(unit, DWARF_ABBREVIATIONS, 0);
    stream_put(unit->out, sizeof(uint64_t), 1);
    write_unit_entry(unit);
    VECTOR_EACH (function, &unit->functions) dwarf_write_function(unit, function);
    VECTOR_EACH (global, &unit->globals) dwarf_write_global(unit, *global);
    dwarf_write_types(unit);
    entry_end_children(unit);
    stream_end_length(unit->out, begun);
}

static void put_range_end(Stream *out, SymbolId function, uint32_t offset) {
    if (function)
        stream_put_reference(out, FIXUP_POINTER, function, offset);
    else
        stream_put(out, 0, sizeof(uint64_t));
}

static void write_ranges(DwarfUnit *unit) {
    VECTOR_EACH (range, &unit->ranges) {
        put_range_end(unit->out, range->function, range->begin);
        put_range_end(unit->out, range->function, range->end);
    }
}

static void write_section(DwarfUnit *unit, Stream *section, void (*write)(DwarfUnit *)) {
    unit->out = section;
    write(unit);
}

static void escape(void *owner) {
    DwarfUnit *unit = owner;
    heap_refuse(&unit->described->job->heap);
    longjmp(unit->escape, 1);
}

/* The entries come first, for they find what the other sections must hold. */
static void write_sections(DwarfUnit *unit, Stream *sections) {
    if (setjmp(unit->escape)) return;
    unit->locations = &sections[DWARF_LOCATIONS];
    list_definitions(unit);
    if (unit->functions.count == 0 && unit->globals.count == 0) return;
    write_section(unit, &sections[DWARF_INFORMATION], write_information);
    write_section(unit, &sections[DWARF_ABBREVIATIONS], dwarf_write_abbreviations);
    write_section(unit, &sections[DWARF_RANGES], write_ranges);
    write_section(unit, &sections[DWARF_LINES], dwarf_write_lines);
}

void dwarf_write_unit(const Described *described, Stream sections[DWARF_SECTION_COUNT]) {
    const Job *job = described->job;
    DwarfUnit unit = {described,
                      .heap.plain = {job->heap.reallocate, job->heap.data, escape, &unit}};
    Heap *heap = &unit.heap.plain;
    unit.scratch.heap = unit.abbreviations.arena.heap = unit.abbreviation.heap = unit.folder.heap =
        heap;
    debug_types_start(&unit.types, job->module->cx->target, heap);
    write_sections(&unit, sections);
    arena_free(&unit.scratch);
    interner_free(&unit.abbreviations);
    buffer_free(&unit.abbreviation);
    buffer_free(&unit.folder);
    debug_types_free(&unit.types);
    vector_free(heap, &unit.functions);
    vector_free(heap, &unit.globals);
    vector_free(heap, &unit.references);
    vector_free(heap, &unit.ranges);
    vector_free(heap, &unit.files);
    map_free(heap, &unit.file_numbers);
}
