/* The entries of .debug_info: section 7.5. An entry's abbreviation is collected as its attributes
 * are written, so the two cannot disagree. */
#include "debug/dwarf_unit.h"

/* There are only a few dozen abbreviations, so a code takes one byte. */
void entry_begin(DwarfUnit *unit, DwarfTag tag) {
    unit->entry_position = stream_offset(unit->out);
    stream_put(unit->out, 0, 1);
    unit->abbreviation.length = 0;
    buffer_append(&unit->abbreviation, (uint8_t[]){(uint8_t)tag, false}, 2);
}

void entry_end(DwarfUnit *unit) {
    Name code = intern(&unit->abbreviations, unit->abbreviation.bytes, unit->abbreviation.length);
    stream_patch(unit->out, unit->entry_position, code, 1);
}

void entry_begin_children(DwarfUnit *unit) {
    unit->abbreviation.bytes[1] = true;
    entry_end(unit);
}

/* If none came, the entry is still the one at hand, and is made one that has none. */
void entry_end_children(DwarfUnit *unit) {
    if (unit->abbreviation.bytes[1]) {
        unit->abbreviation.bytes[1] = false;
        entry_end(unit);
    } else {
        stream_put(unit->out, 0, 1);
    }
}

void dwarf_write_abbreviations(DwarfUnit *unit) {
    for (Name code = 1; code <= unit->abbreviations.entries.count; code++) {
        const Interned *shape = interned(&unit->abbreviations, code);
        stream_put(unit->out, code, 1);
        buffer_append(&unit->out->bytes, shape->text, shape->length);
        stream_put(unit->out, 0, 2);
    }
    stream_put(unit->out, 0, 1);
}

/* ---- Attributes ---- */

void entry_attribute(DwarfUnit *unit, DwarfAttribute attribute, DwarfForm form) {
    put_unsigned_leb(&unit->abbreviation, attribute);
    put_unsigned_leb(&unit->abbreviation, form);
}

void entry_number(DwarfUnit *unit, DwarfAttribute attribute, uint64_t number) {
    entry_attribute(unit, attribute, FORM_UNSIGNED);
    put_unsigned_leb(&unit->out->bytes, number);
}

void entry_text(DwarfUnit *unit, DwarfAttribute attribute, const char *text) {
    if (!*text) return;
    entry_attribute(unit, attribute, FORM_STRING);
    stream_put_string(unit->out, text);
}

void entry_type(DwarfUnit *unit, DebugType *type) {
    if (!type) return;
    entry_attribute(unit, AT_TYPE, FORM_REFERENCE);
    vector_add(&unit->heap, &unit->references, {stream_offset(unit->out), type});
    stream_put(unit->out, 0, 4);
}

void entry_source(DwarfUnit *unit, tn_location location) {
    if (!is_known(location)) return;
    entry_number(unit, AT_FILE, dwarf_file_number(unit, location.file));
    entry_number(unit, AT_LINE, location.line);
}

void entry_ranges(DwarfUnit *unit) {
    entry_attribute(unit, AT_RANGES, FORM_SECTION_OFFSET);
    put_section_offset(unit, DWARF_RANGES, 2 * sizeof(uint64_t) * unit->ranges.count);
}
