/* Encodes the descriptions of types as entries: chapter 5. */
#include "debug/dwarf_unit.h"

static void write_member(DwarfUnit *unit, const DebugMember *member) {
    entry_begin(unit, TAG_MEMBER);
    entry_text(unit, AT_NAME, member->name);
    entry_type(unit, member->type);
    if (member->bit_width) {
        entry_number(unit, AT_BIT_SIZE, member->bit_width);
        entry_number(unit, AT_BIT_OFFSET, 8 * member->offset + member->bit_offset);
    } else {
        entry_number(unit, AT_MEMBER_OFFSET, member->offset);
    }
    entry_end(unit);
}

static void write_variant(DwarfUnit *unit, const DebugMember *variant) {
    entry_begin(unit, TAG_VARIANT);
    if (!variant->is_default) entry_number(unit, AT_DISCRIMINANT_VALUE, variant->value);
    entry_begin_children(unit);
    write_member(unit, variant);
    entry_end_children(unit);
}

static void write_variant_part(DwarfUnit *unit, const DebugType *type) {
    entry_begin(unit, TAG_VARIANT_PART);
    entry_attribute(unit, AT_DISCRIMINANT, FORM_REFERENCE);
    stream_put(unit->out, stream_offset(unit->out) + 4, 4); /* its first child */
    entry_begin_children(unit);
    write_member(unit, &type->discriminant);
    for (uint32_t i = 0; i < type->member_count; i++) write_variant(unit, &type->members[i]);
    entry_end_children(unit);
}

static void write_enumerator(DwarfUnit *unit, const DebugMember *enumerator, bool is_signed) {
    entry_begin(unit, TAG_ENUMERATOR);
    entry_text(unit, AT_NAME, enumerator->name);
    if (is_signed) {
        entry_attribute(unit, AT_VALUE, FORM_SIGNED);
        put_signed_leb(&unit->out->bytes, (int64_t)enumerator->value);
    } else {
        entry_number(unit, AT_VALUE, enumerator->value);
    }
    entry_end(unit);
}

void dwarf_write_parameter(DwarfUnit *unit, const DebugMember *parameter) {
    entry_begin(unit, TAG_PARAMETER);
    entry_type(unit, parameter->type);
    entry_end(unit);
}

void dwarf_write_ellipsis(DwarfUnit *unit) {
    entry_begin(unit, TAG_UNSPECIFIED_PARAMETERS);
    entry_end(unit);
}

static void write_length(DwarfUnit *unit, uint64_t length) {
    entry_begin(unit, TAG_SUBRANGE);
    entry_number(unit, AT_COUNT, length);
    entry_end(unit);
}

static void write_children(DwarfUnit *unit, const DebugType *type) {
    if (type->kind == DEBUG_VARIANTS) {
        write_variant_part(unit, type);
        return;
    }
    for (uint32_t i = 0; i < type->member_count; i++) {
        if (type->kind == DEBUG_ENUM)
            write_enumerator(unit, &type->members[i], type->encoding == DEBUG_SIGNED);
        else if (type->kind == DEBUG_FUNCTION)
            dwarf_write_parameter(unit, &type->members[i]);
        else
            write_member(unit, &type->members[i]);
    }
    if (type->is_variadic) dwarf_write_ellipsis(unit);
    if (type->kind == DEBUG_ARRAY || type->kind == DEBUG_VECTOR) write_length(unit, type->length);
}

static void write_attributes(DwarfUnit *unit, const DebugType *type) {
    entry_text(unit, AT_NAME, type->name);
    entry_source(unit, type->location);
    entry_type(unit, type->child);
    if (type->kind == DEBUG_NUMBER) entry_number(unit, AT_ENCODING, type->encoding);
    if (type->kind == DEBUG_VECTOR) entry_attribute(unit, AT_GNU_VECTOR, FORM_PRESENT);
    switch (type->kind) {
    case DEBUG_CONST:
    case DEBUG_VOLATILE:
    case DEBUG_TYPEDEF:
    case DEBUG_ARRAY: break;
    case DEBUG_FUNCTION: entry_attribute(unit, AT_PROTOTYPED, FORM_PRESENT); break;
    case DEBUG_INCOMPLETE: entry_attribute(unit, AT_DECLARATION, FORM_PRESENT); break;
    default: entry_number(unit, AT_BYTE_SIZE, type->size);
    }
}

static void write_type(DwarfUnit *unit, DebugType *type) {
    static const uint8_t tags[] = {
        [DEBUG_NUMBER] = TAG_BASE_TYPE,   [DEBUG_ENUM] = TAG_ENUMERATION,
        [DEBUG_POINTER] = TAG_POINTER,    [DEBUG_CONST] = TAG_CONST,
        [DEBUG_VOLATILE] = TAG_VOLATILE,  [DEBUG_ARRAY] = TAG_ARRAY,
        [DEBUG_VECTOR] = TAG_ARRAY,       [DEBUG_FUNCTION] = TAG_SUBROUTINE_TYPE,
        [DEBUG_STRUCT] = TAG_STRUCTURE,   [DEBUG_UNION] = TAG_UNION,
        [DEBUG_VARIANTS] = TAG_STRUCTURE, [DEBUG_INCOMPLETE] = TAG_STRUCTURE,
        [DEBUG_TYPEDEF] = TAG_TYPEDEF,
    };
    type->encoded = stream_offset(unit->out);
    entry_begin(unit, tags[type->kind]);
    write_attributes(unit, type);
    entry_begin_children(unit);
    write_children(unit, type);
    entry_end_children(unit);
}

/* Writing a type adds references, which are met in their turn. */
void dwarf_write_types(DwarfUnit *unit) {
    for (uint32_t i = 0; i < unit->references.count; i++) {
        TypeReference reference = unit->references.items[i];
        if (!reference.type->encoded) write_type(unit, reference.type);
        stream_patch(unit->out, reference.position, reference.type->encoded, 4);
    }
}
