/* Line tables: section 6.2. */
#include "debug/dwarf_lines.h"

#include "debug/dwarf_unit.h"

enum { SPECIAL_LINE_BASE = -1, SPECIAL_LINE_RANGE = 4 };

uint32_t dwarf_file_number(DwarfUnit *unit, tn_file file) {
    uint32_t number = (uint32_t)map_get(&unit->file_numbers, file);
    if (number) return number;
    vector_add(&unit->heap, &unit->files, file);
    map_set(&unit->heap, &unit->file_numbers, file, unit->files.count);
    return unit->files.count;
}

static void list_files(DwarfUnit *unit) {
    VECTOR_EACH (function, &unit->functions) {
        for (uint32_t index = 0; index < function->code->line_count; index++) {
            tn_location location = function->code->lines[index].location;
            if (is_known(location)) dwarf_file_number(unit, location.file);
        }
    }
    VECTOR_EACH (file, &unit->files) {
        const char *path = tn_source_path(unit->described->job->module->cx, *file);
        stream_put_string(unit->out,
                          path && *path ? path : "?"); /* an empty one would end the list */
        stream_put(unit->out, 0, 3);                   /* its folder, time and size */
    }
    stream_put(unit->out, 0, 1);
}

static void write_line_header(DwarfUnit *unit) {
    /* clang-format off */
    static const int8_t parameters[] = {
        1, 1, true, /* an instruction's least length, its operations, and that rows are statements */
        SPECIAL_LINE_BASE, SPECIAL_LINE_RANGE, LINE_FIRST_SPECIAL,
        0, 1, 1, 1, 1, 0, 0, 0, 1, 0, 0, 1, /* the operands of each standard opcode */
        0,                                  /* no folders */
    };
    /* clang-format on */
    stream_put(unit->out, DEBUG_DWARF_VERSION, 2);
    uint32_t begun = stream_begin_length(unit->out);
    buffer_append(&unit->out->bytes, parameters, sizeof parameters);
    list_files(unit);
    stream_end_length(unit->out, begun);
}

static void put_operation(Stream *out, uint8_t opcode, uint64_t operand) {
    stream_put(out, opcode, 1);
    put_unsigned_leb(&out->bytes, operand);
}

static void put_row(DwarfUnit *unit, Line *state, Line row) {
    Stream *out = unit->out;
    if (row.location.file != state->location.file)
        put_operation(out, LINE_SET_FILE, dwarf_file_number(unit, row.location.file));
    if (row.location.column != state->location.column)
        put_operation(out, LINE_SET_COLUMN, row.location.column);
    int64_t lines = (int64_t)row.location.line - state->location.line;
    if (lines < SPECIAL_LINE_BASE || lines >= SPECIAL_LINE_BASE + SPECIAL_LINE_RANGE) {
        stream_put(out, LINE_ADVANCE_LINE, 1);
        put_signed_leb(&out->bytes, lines);
        lines = 0;
    }
    uint64_t special = (uint64_t)(LINE_FIRST_SPECIAL + lines - SPECIAL_LINE_BASE);
    uint64_t bytes = row.offset - state->offset;
    if (special + bytes * SPECIAL_LINE_RANGE <= UINT8_MAX)
        special += bytes * SPECIAL_LINE_RANGE;
    else
        put_operation(out, LINE_ADVANCE_PC, bytes);
    stream_put(out, special, 1);
    *state = row;
}

static void write_sequence(DwarfUnit *unit, const CompiledFunction *function) {
    Stream *out = unit->out;
    const Code *code = function->code;
    Line state = {.location.line = 1},
         first = {.location = debug_symbol_location(function->symbol)};
    if (!is_known(first.location)) return;
    put_operation(out, LINE_EXTENDED, 9);
    stream_put(out, EXTENDED_SET_ADDRESS, 1);
    stream_put_reference(out, FIXUP_POINTER, function->symbol->id, 0);
    put_row(unit, &state, first);
    for (uint32_t index = 0; index < code->line_count; index++) {
        if (!is_known(code->lines[index].location) || !line_has_code(code, index)) continue;
        if (state.offset == 0) stream_put(out, LINE_PROLOGUE_END, 1);
        put_row(unit, &state, code->lines[index]);
    }
    put_operation(out, LINE_ADVANCE_PC, code->size - state.offset);
    put_operation(out, LINE_EXTENDED, 1);
    stream_put(out, EXTENDED_END_SEQUENCE, 1);
}

void dwarf_write_lines(DwarfUnit *unit) {
    uint32_t begun = stream_begin_length(unit->out);
    write_line_header(unit);
    VECTOR_EACH (function, &unit->functions) write_sequence(unit, function);
    stream_end_length(unit->out, begun);
}
