/* Debug information in DWARF 4: one compilation unit, its functions, and their line tables. */
#include "backend/x64/dwarf.h"

#include <limits.h>

/* clang-format off */
enum {
    DWARF_VERSION = 4, LANGUAGE_C99 = 0x0c, OP_REGISTER_RBP = 0x56,
    TAG_COMPILE_UNIT = 0x11, TAG_SUBPROGRAM = 0x2e,
    AT_NAME = 0x03, AT_LINE_TABLE = 0x10, AT_LOW_PC = 0x11, AT_HIGH_PC = 0x12, AT_LANGUAGE = 0x13,
    AT_FOLDER = 0x1b, AT_PRODUCER = 0x25, AT_FILE = 0x3a, AT_LINE = 0x3b, AT_EXTERNAL = 0x3f,
    AT_FRAME_BASE = 0x40, AT_RANGES = 0x55,
    FORM_ADDRESS = 0x01, FORM_DATA_4 = 0x06, FORM_STRING = 0x08, FORM_DATA_1 = 0x0b,
    FORM_FLAG = 0x0c, FORM_LEB = 0x0f, FORM_SECTION_OFFSET = 0x17, FORM_EXPRESSION = 0x18,
};

enum {
    LINE_EXTENDED, LINE_COPY, LINE_ADVANCE_PC, LINE_ADVANCE_LINE, LINE_SET_FILE, LINE_SET_COLUMN,
    LINE_PROLOGUE_END = 10, LINE_FIRST_SPECIAL = 13,
    EXTENDED_END_SEQUENCE = 1, EXTENDED_SET_ADDRESS = 2,
    SPECIAL_LINE_BASE = -1, SPECIAL_LINE_RANGE = 4,
};

enum { ENTRY_UNIT = 1, ENTRY_FUNCTION, ENTRY_FUNCTION_WITHOUT_SOURCE };

#define FUNCTION_ATTRIBUTES                                                   \
    AT_NAME, FORM_STRING, AT_LOW_PC, FORM_ADDRESS, AT_HIGH_PC, FORM_DATA_4,   \
    AT_EXTERNAL, FORM_FLAG, AT_FRAME_BASE, FORM_EXPRESSION

static const uint8_t abbreviations[] = {
    ENTRY_UNIT, TAG_COMPILE_UNIT, true,
        AT_PRODUCER, FORM_STRING, AT_LANGUAGE, FORM_DATA_1, AT_NAME, FORM_STRING,
        AT_FOLDER, FORM_STRING, AT_LINE_TABLE, FORM_SECTION_OFFSET, AT_LOW_PC, FORM_ADDRESS,
        AT_RANGES, FORM_SECTION_OFFSET, 0, 0,
    ENTRY_FUNCTION, TAG_SUBPROGRAM, false,
        FUNCTION_ATTRIBUTES, AT_FILE, FORM_LEB, AT_LINE, FORM_LEB, 0, 0,
    ENTRY_FUNCTION_WITHOUT_SOURCE, TAG_SUBPROGRAM, false,
        FUNCTION_ATTRIBUTES, 0, 0,
    0,
};
/* clang-format on */

typedef struct Describer {
    ElfWriter *elf;
    DwarfSections sections;
    const PlacedCodes *functions;
    Map file_numbers; /* from a tn_file to its position in the line table's list, from 1 */
    const char *first_path;
} Describer;

static bool is_known(tn_location location) {
    return location.file && location.line;
}

/* Where its prologue is said to be. */
static tn_location function_location(const PlacedCode *function) {
    if (is_known(function->symbol->location)) return function->symbol->location;
    for (uint32_t index = 0; index < function->code->line_count; index++)
        if (is_known(function->code->lines[index].location))
            return function->code->lines[index].location;
    return (tn_location){0};
}

/* ---- Line tables: section 6.2 ---- */

static void list_file(Describer *d, tn_location location) {
    if (!is_known(location) || map_get(&d->file_numbers, location.file)) return;
    const char *path = tn_source_path(d->elf->job->module->cx, location.file);
    if (!path || !*path) path = "?"; /* an empty one would end the list */
    if (!d->first_path) d->first_path = path;
    map_put(&d->elf->job->heap, &d->file_numbers, location.file, d->file_numbers.count + 1);
    elf_put_string(d->elf, path);
    elf_put(d->elf, 0, 3); /* its folder, time and size */
}

static void write_line_header(Describer *d) {
    /* clang-format off */
    static const int8_t parameters[] = {
        1, 1, true, /* an instruction's least length, its operations, and that rows are statements */
        SPECIAL_LINE_BASE, SPECIAL_LINE_RANGE, LINE_FIRST_SPECIAL,
        0, 1, 1, 1, 1, 0, 0, 0, 1, 0, 0, 1, /* the operands of each standard opcode */
        0,                                  /* no folders */
    };
    /* clang-format on */
    elf_put(d->elf, DWARF_VERSION, 2);
    size_t begun = elf_begin_length(d->elf);
    buffer_append(d->elf->file, parameters, sizeof parameters);
    VECTOR_EACH (function, d->functions) {
        list_file(d, function->symbol->location);
        for (uint32_t index = 0; index < function->code->line_count; index++)
            list_file(d, function->code->lines[index].location);
    }
    elf_put(d->elf, 0, 1);
    elf_end_length(d->elf, begun);
}

static void put_operation(ElfWriter *elf, uint8_t opcode, uint64_t operand) {
    elf_put(elf, opcode, 1);
    elf_put_unsigned_leb(elf, operand);
}

static void put_row(Describer *d, Line *state, Line row) {
    ElfWriter *elf = d->elf;
    if (row.location.file != state->location.file)
        put_operation(elf, LINE_SET_FILE, map_get(&d->file_numbers, row.location.file));
    if (row.location.column != state->location.column)
        put_operation(elf, LINE_SET_COLUMN, row.location.column);
    int64_t lines = (int64_t)row.location.line - state->location.line;
    if (lines < SPECIAL_LINE_BASE || lines >= SPECIAL_LINE_BASE + SPECIAL_LINE_RANGE) {
        elf_put(elf, LINE_ADVANCE_LINE, 1);
        elf_put_signed_leb(elf, lines);
        lines = 0;
    }
    uint64_t special = (uint64_t)(LINE_FIRST_SPECIAL + lines - SPECIAL_LINE_BASE);
    uint64_t bytes = row.offset - state->offset;
    if (special + bytes * SPECIAL_LINE_RANGE <= UINT8_MAX)
        special += bytes * SPECIAL_LINE_RANGE;
    else
        put_operation(elf, LINE_ADVANCE_PC, bytes);
    elf_put(elf, special, 1);
    *state = row;
}

/* A location that made no code gives way to the next. */
static bool makes_row(const X64Code *code, uint32_t index) {
    uint32_t end = index + 1 < code->line_count ? code->lines[index + 1].offset : code->size;
    return is_known(code->lines[index].location) && code->lines[index].offset < end;
}

static void write_sequence(Describer *d, const PlacedCode *function) {
    ElfWriter *elf = d->elf;
    const X64Code *code = function->code;
    Line state = {.location.line = 1}, first = {0, function_location(function)};
    if (!is_known(first.location)) return;
    put_operation(elf, LINE_EXTENDED, 9);
    elf_put(elf, EXTENDED_SET_ADDRESS, 1);
    elf_put_reference(elf, R_X86_64_64, function->section, function->offset);
    put_row(d, &state, first);
    for (uint32_t index = 0; index < code->line_count; index++) {
        if (!makes_row(code, index)) continue;
        if (state.offset == 0) elf_put(elf, LINE_PROLOGUE_END, 1);
        put_row(d, &state, code->lines[index]);
    }
    put_operation(elf, LINE_ADVANCE_PC, code->size - state.offset);
    put_operation(elf, LINE_EXTENDED, 1);
    elf_put(elf, EXTENDED_END_SEQUENCE, 1);
}

static void write_lines(Describer *d) {
    size_t begun = elf_begin_length(d->elf);
    write_line_header(d);
    VECTOR_EACH (function, d->functions) write_sequence(d, function);
    elf_end_length(d->elf, begun);
}

/* ---- The unit ---- */

static void write_function(Describer *d, const PlacedCode *function) {
    ElfWriter *elf = d->elf;
    const Symbol *symbol = function->symbol;
    const char *name = symbol->source_name ? symbol->source_name : symbol->name;
    tn_location location = function_location(function);
    elf_put(elf, is_known(location) ? ENTRY_FUNCTION : ENTRY_FUNCTION_WITHOUT_SOURCE, 1);
    elf_put_string(elf, name ? name : "unnamed");
    elf_put_reference(elf, R_X86_64_64, function->section, function->offset);
    elf_put(elf, function->code->size, 4);
    elf_put(elf, !symbol_is_internal(symbol), 1);
    put_operation(elf, 1, OP_REGISTER_RBP); /* an expression of one byte */
    if (!is_known(location)) return;
    elf_put_unsigned_leb(elf, map_get(&d->file_numbers, location.file));
    elf_put_unsigned_leb(elf, location.line);
}

static void write_unit(Describer *d) {
    ElfWriter *elf = d->elf;
    char folder[PATH_MAX];
    size_t begun = elf_begin_length(elf);
    elf_put(elf, DWARF_VERSION, 2);
    elf_put_reference(elf, R_X86_64_32, d->sections.abbreviations, 0);
    elf_put(elf, sizeof(uint64_t), 1);
    elf_put(elf, ENTRY_UNIT, 1);
    elf_put_string(elf, "Tenon");
    elf_put(elf, LANGUAGE_C99, 1);
    elf_put_string(elf, d->first_path ? d->first_path : elf->job->module->name);
    elf_put_string(elf, job_debug_folder(elf->job, folder));
    elf_put_reference(elf, R_X86_64_32, d->sections.lines, 0);
    elf_put(elf, 0, 8);
    elf_put_reference(elf, R_X86_64_32, d->sections.ranges, 0);
    VECTOR_EACH (function, d->functions) write_function(d, function);
    elf_put(elf, 0, 1);
    elf_end_length(elf, begun);
}

/* One for each section of code. */
static void write_ranges(Describer *d) {
    const PlacedCode *all = d->functions->items;
    for (uint32_t index = 0, count = d->functions->count; index < count; index++) {
        const PlacedCode *function = &all[index];
        if (index == 0 || all[index - 1].section != function->section)
            elf_put_reference(d->elf, R_X86_64_64, function->section, function->offset);
        if (index + 1 == count || all[index + 1].section != function->section)
            elf_put_reference(d->elf, R_X86_64_64, function->section,
                              function->offset + function->code->size);
    }
    elf_pad_to(d->elf, elf_offset(d->elf) + 16);
}

static void write_abbreviations(Describer *d) {
    buffer_append(d->elf->file, abbreviations, sizeof abbreviations);
}

/* ---- All the sections ---- */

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

static void write_section(Describer *d, uint32_t section, void (*write)(Describer *)) {
    elf_open(d->elf, section, 1);
    write(d);
    elf_close(d->elf);
}

void dwarf_write_sections(ElfWriter *elf, DwarfSections sections, const PlacedCodes *functions) {
    if (functions->count == 0) return;
    elf_open(elf, sections.frames, 8);
    dwarf_write_frames(elf, functions);
    elf_close(elf);
    if (!sections.information) return;
    Describer d = {.elf = elf, .sections = sections, .functions = functions};
    write_section(&d, sections.lines, write_lines); /* first, since it numbers the files */
    write_section(&d, sections.abbreviations, write_abbreviations);
    write_section(&d, sections.information, write_unit);
    write_section(&d, sections.ranges, write_ranges);
    map_free(&elf->job->heap, &d.file_numbers);
}
