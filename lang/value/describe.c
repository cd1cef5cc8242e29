/* Constants as text, spelled much as source code would spell them. */
#include "lang/analysis/analysis.h"
#include "lang/generic/generic.h"

#include <stdio.h>

enum { SHOWN_ITEMS = 100, SHOWN_BYTES = 256, SHOWN_DEPTH = 3 };

static const char *describe(Sema *s, Value constant, int depth);

#define FORMAT(s, ...) syntax_format(&(s)->syntax, __VA_ARGS__)

enum { LONGEST_ESCAPE = 4 };

/* Returns the end of what it wrote. */
static char *write_escaped(char *to, uint8_t byte) {
    static const char special[] = "\n\r\t\"\\", letters[] = "nrt\"\\";
    const char *found = byte ? strchr(special, byte) : NULL;
    if (found) return to + sprintf(to, "\\%c", letters[found - special]);
    if (byte < ' ' || byte > '~') return to + sprintf(to, "\\x%02x", byte);
    *to = (char)byte;
    return to + 1;
}

/* NULL unless it is an array of defined bytes. */
static const char *quoted(Sema *s, Value array) {
    if (array.type->kind != TYPE_ARRAY || array.type->child != s->types.u8) return NULL;
    char text[SHOWN_BYTES * LONGEST_ESCAPE + 1], *end = text;
    for (uint64_t i = 0; i < min_u64(array.type->length, SHOWN_BYTES); i++) {
        Value byte = value_item(s, array, i);
        if (byte.kind == VALUE_UNDEFINED) return NULL;
        end = write_escaped(end, (uint8_t)byte.integer);
    }
    *end = '\0';
    return FORMAT(s, "\"%s%s\"", text, array.type->length > SHOWN_BYTES ? "..." : "");
}

static const char *describe_items(Sema *s, Value aggregate, int depth) {
    Type *type = aggregate.type;
    uint64_t count = item_count(type);
    const char *text = quoted(s, aggregate);
    if (text) return FORMAT(s, "%s.*", text);
    if (count == 0) return ".{}";
    if (depth == 0) return ".{ ... }";
    text = ".{";
    for (uint64_t i = 0; i < min_u64(count, SHOWN_ITEMS); i++) {
        bool is_named = type->kind == TYPE_STRUCT && !type->record->is_tuple;
        const char *label =
            is_named ? FORMAT(s, ".%s = ", text_of(s, type->record->fields[i].name)) : "";
        text = FORMAT(s, "%s%s %s%s", text, i ? "," : "", label,
                      describe(s, value_item(s, aggregate, i), depth - 1));
    }
    return FORMAT(s, "%s%s }", text, count > SHOWN_ITEMS ? ", ..." : "");
}

static const char *declared_name(Sema *s, const Declaration *declaration) {
    return FORMAT(s, "&%s.%s", type_text(s, declaration->space->type),
                  text_of(s, member_name(declaration->node)));
}

static const char *describe_pointer(Sema *s, const Pointer *pointer, int depth) {
    uint64_t address;
    if (pointer_address(s, pointer, &address))
        return FORMAT(s, "@ptrFromInt(0x%llx)", (unsigned long long)address);
    switch (pointer->kind) {
    case POINTER_TO_FUNCTION: return FORMAT(s, "&%s", function_name(s, pointer->function));
    case POINTER_TO_GLOBAL: return declared_name(s, pointer->global);
    case POINTER_TO_CELL: {
        if (pointer->cell->declaration) return declared_name(s, pointer->cell->declaration);
        const char *text = quoted(s, pointer->cell->value);
        return text
                   ? text
                   : FORMAT(s, "&%s", depth ? describe(s, pointer->cell->value, depth - 1) : "...");
    }
    case POINTER_TO_PAYLOAD: return FORMAT(s, "%s.?", describe_pointer(s, pointer->parent, depth));
    default:
        if (pointer->kind == POINTER_TO_FIELD && type_has_record(pointer->parent->type))
            return FORMAT(s, "%s.%s", describe_pointer(s, pointer->parent, depth),
                          text_of(s, pointer->parent->type->record->fields[pointer->index].name));
        return FORMAT(s, "%s[%lld]", describe_pointer(s, pointer->parent, depth),
                      (long long)pointer->index);
    }
}

static const char *describe_slice(Sema *s, const Slice *slice, int depth) {
    bool is_element = slice->pointer->kind == POINTER_TO_ELEMENT;
    unsigned long long start = is_element ? slice->pointer->index : 0;
    return FORMAT(s, "%s[%llu..%llu]",
                  describe_pointer(s, is_element ? slice->pointer->parent : slice->pointer, depth),
                  start, start + slice->length);
}

static const char *describe_integer(Sema *s, Value constant) {
    switch (constant.type->kind) {
    case TYPE_VOID: return "{}";
    case TYPE_BOOL: return constant.integer ? "true" : "false";
    case TYPE_ERROR_SET:
        return FORMAT(s, "error.%s", text_of(s, s->error_names.items[constant.integer - 1]));
    case TYPE_ENUM: {
        int32_t index = enum_index(s, constant);
        if (index < 0) return FORMAT(s, "@enumFromInt(%s)", integer_text(s, constant));
        return FORMAT(s, ".%s", text_of(s, constant.type->record->fields[index].name));
    }
    default: return integer_text(s, constant);
    }
}

static const char *describe_variant(Sema *s, Value constant, int depth) {
    if (constant.type->kind != TYPE_UNION) return describe(s, constant.variant->payload, depth);
    if (depth == 0) return ".{ ... }";
    return FORMAT(s, ".{ .%s = %s }",
                  text_of(s, constant.type->record->fields[constant.variant->index].name),
                  describe(s, constant.variant->payload, depth - 1));
}

static const char *describe(Sema *s, Value constant, int depth) {
    check_stack(&s->syntax, s->at);
    switch (constant.kind) {
    case VALUE_UNDEFINED: return "undefined";
    case VALUE_NULL: return "null";
    case VALUE_INTEGER:
    case VALUE_BIG:
        return type_is_dyn_count(constant.type) ? type_text(s, constant.type)
                                                : describe_integer(s, constant);
    case VALUE_FLOAT: return real_text(s, constant);
    case VALUE_TYPE: return type_text(s, constant.as_type);
    case VALUE_NAME: return FORMAT(s, ".%s", text_of(s, constant.name));
    case VALUE_FUNCTION:
        return FORMAT(s, "(function '%s')", text_of(s, constant.function->node->binding.name));
    case VALUE_POINTER: return describe_pointer(s, constant.pointer, depth);
    case VALUE_SLICE: return describe_slice(s, constant.slice, depth);
    case VALUE_VARIANT: return describe_variant(s, constant, depth);
    case VALUE_ITEMS:
    case VALUE_BYTES:
    case VALUE_REPEATED: return describe_items(s, constant, depth);
    default: return "[runtime value]";
    }
}

const char *value_name(Sema *s, Value constant) {
    return describe(s, constant, SHOWN_DEPTH);
}
