/* What the files that write one compilation unit of DWARF 4 share. Section numbers in their
 * comments are the standard's. */
#pragma once

#include "base/intern.h"
#include "debug/dwarf.h"
#include "debug/symbol.h"
#include "debug/type.h"
#include "ir/symbol.h"

#include <setjmp.h>

/* Section 7.5.4. */
/* clang-format off */
typedef enum DwarfTag {
    TAG_ARRAY = 0x01, TAG_ENUMERATION = 0x04, TAG_PARAMETER = 0x05, TAG_BLOCK = 0x0b,
    TAG_MEMBER = 0x0d, TAG_POINTER = 0x0f, TAG_COMPILE_UNIT = 0x11, TAG_STRUCTURE = 0x13,
    TAG_SUBROUTINE_TYPE = 0x15, TAG_UNION = 0x17, TAG_UNSPECIFIED_PARAMETERS = 0x18,
    TAG_VARIANT = 0x19, TAG_INLINED = 0x1d, TAG_SUBRANGE = 0x21, TAG_BASE_TYPE = 0x24,
    TAG_CONST = 0x26, TAG_ENUMERATOR = 0x28, TAG_SUBPROGRAM = 0x2e, TAG_VARIANT_PART = 0x33,
    TAG_TYPEDEF = 0x16, TAG_VARIABLE = 0x34, TAG_VOLATILE = 0x35,
} DwarfTag;

typedef enum DwarfAttribute {
    AT_LOCATION = 0x02, AT_NAME = 0x03, AT_BYTE_SIZE = 0x0b, AT_BIT_SIZE = 0x0d,
    AT_LINE_TABLE = 0x10, AT_LOW_PC = 0x11, AT_HIGH_PC = 0x12, AT_LANGUAGE = 0x13,
    AT_DISCRIMINANT = 0x15, AT_DISCRIMINANT_VALUE = 0x16, AT_FOLDER = 0x1b, AT_VALUE = 0x1c,
    AT_INLINE = 0x20, AT_PRODUCER = 0x25, AT_PROTOTYPED = 0x27, AT_ORIGIN = 0x31, AT_COUNT = 0x37,
    AT_MEMBER_OFFSET = 0x38, AT_FILE = 0x3a, AT_LINE = 0x3b, AT_DECLARATION = 0x3c,
    AT_ENCODING = 0x3e, AT_EXTERNAL = 0x3f, AT_FRAME_BASE = 0x40, AT_TYPE = 0x49, AT_RANGES = 0x55,
    AT_CALL_FILE = 0x58, AT_CALL_LINE = 0x59, AT_BIT_OFFSET = 0x6b, AT_GNU_VECTOR = 0x2107,
} DwarfAttribute;

typedef enum DwarfForm {
    FORM_ADDRESS = 0x01, FORM_STRING = 0x08, FORM_SIGNED = 0x0d, FORM_UNSIGNED = 0x0f,
    FORM_REFERENCE = 0x13, FORM_SECTION_OFFSET = 0x17, FORM_EXPRESSION = 0x18, FORM_PRESENT = 0x19,
} DwarfForm;
/* clang-format on */

typedef struct CompiledFunction {
    const Symbol *symbol;
    const Code *code;
} CompiledFunction;

/* Within a function's code. Function zero ends a list. */
typedef struct CodeRange {
    SymbolId function;
    uint32_t begin, end;
} CodeRange;

/* A field that is to hold the offset of a type's entry. */
typedef struct TypeReference {
    size_t position;
    DebugType *type;
} TypeReference;

typedef struct DwarfUnit {
    const Described *described;
    Stream *out; /* the section at hand */
    Stream *locations;
    SureHeap heap;
    jmp_buf escape;
    Arena scratch; /* rewound after each function */

    Interner abbreviations; /* each one's code is its Name */
    Buffer abbreviation;    /* of the entry at hand */
    size_t entry_position;

    VECTOR(CompiledFunction) functions;
    VECTOR(const Symbol *) globals; /* those that are shown */
    Buffer folder;
    DebugTypes types;
    VECTOR(TypeReference) references;
    VECTOR(CodeRange) ranges;
    VECTOR(tn_file) files;
    Map file_numbers; /* from a tn_file to its position in `files`, from 1 */
} DwarfUnit;

static inline bool is_known(tn_location location) {
    return location.file && location.line;
}

static inline void put_section_offset(DwarfUnit *unit, DwarfSection section, uint64_t offset) {
    stream_put_reference(unit->out, FIXUP_SECTION_OFFSET, unit->described->first_section + section,
                         offset);
}

/* ---- dwarf_entry.c. An entry is begun, gets its attributes, and is ended. ---- */

void entry_begin(DwarfUnit *unit, DwarfTag tag);
void entry_end(DwarfUnit *unit);
/* In place of entry_end, for one whose children follow until entry_end_children. */
void entry_begin_children(DwarfUnit *unit);
void entry_end_children(DwarfUnit *unit);

/* The caller puts the value, if the form has one. */
void entry_attribute(DwarfUnit *unit, DwarfAttribute attribute, DwarfForm form);
void entry_number(DwarfUnit *unit, DwarfAttribute attribute, uint64_t number);
/* These three add nothing for an empty text, for void, and for an unknown location. */
void entry_text(DwarfUnit *unit, DwarfAttribute attribute, const char *text);
void entry_type(DwarfUnit *unit, DebugType *type);
void entry_source(DwarfUnit *unit, tn_location location);
/* Starts a list with the range that is next added to `ranges`. */
void entry_ranges(DwarfUnit *unit);

void dwarf_write_abbreviations(DwarfUnit *unit);

/* ---- dwarf_locations.c ---- */

/* Adds nothing for a variable without spans, which a debugger then shows as optimised out. */
void entry_locations(DwarfUnit *unit, SymbolId function, const VariablePlace *place, uint64_t size);

/* ---- dwarf_symbols.c ---- */

void dwarf_write_function(DwarfUnit *unit, const CompiledFunction *function);
void dwarf_write_global(DwarfUnit *unit, const Symbol *global);

/* ---- dwarf_types.c ---- */

/* Writes each that is referred to, and settles the references. */
void dwarf_write_types(DwarfUnit *unit);
/* A parameter without a name, and what follows those of a variadic function. */
void dwarf_write_parameter(DwarfUnit *unit, const DebugMember *parameter);
void dwarf_write_ellipsis(DwarfUnit *unit);

/* ---- dwarf_lines.c ---- */

uint32_t dwarf_file_number(DwarfUnit *unit, tn_file file);
/* After all else that names a file. */
void dwarf_write_lines(DwarfUnit *unit);
