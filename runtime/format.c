/* A value as text, in the notation of the language's own literals. */
#include "runtime/value.h"
#include "tenon/runtime.h"

#include <stdio.h>
#include <stdlib.h>

/* The references being printed, innermost first. One that is met again is a cycle. */
typedef struct Trail {
    const struct Trail *outer;
    const tn_descriptor *type;
    Span span;
} Trail;

typedef struct Printer {
    FILE *file; /* or else the text */
    char *text;
    size_t capacity, length;
    size_t depth;
    const Trail *trail;
} Printer;

static void print_value(Printer *p, const tn_descriptor *type, const uint8_t *value);

static void put(Printer *p, const char *text) {
    size_t length = strlen(text);
    if (p->file) fputs(text, p->file);
    if (p->length < p->capacity) snprintf(p->text + p->length, p->capacity - p->length, "%s", text);
    p->length += length;
}

/* ---- Scalars ---- */

/* Divides by `base` in 32-bit steps, and returns the remainder. */
static unsigned take_digit(tn_wide *number, unsigned base) {
    uint64_t upper = (number->high % base) << 32 | number->low >> 32;
    uint64_t lower = (upper % base) << 32 | (number->low & UINT32_MAX);
    *number = (tn_wide){(upper / base) << 32 | lower / base, number->high / base};
    return (unsigned)(lower % base);
}

static void print_number(Printer *p, tn_wide number, unsigned base, int least_digits) {
    char digits[40], *first = digits + sizeof digits - 1;
    *first = '\0';
    while (least_digits-- > 0 || number.low || number.high)
        *--first = "0123456789abcdef"[take_digit(&number, base)];
    put(p, first);
}

static void print_integer(Printer *p, const tn_descriptor *type, const uint8_t *value) {
    tn_wide number = tn_rt_integer(type, value);
    if (type->flags & TN_TRAIT_SIGNED && number.high >> 63) {
        put(p, "-");
        number = (tn_wide){-number.low, ~number.high + (number.low == 0)};
    }
    print_number(p, number, 10, 1);
}

/* The fewest digits that read back as the same number. A wider float is rounded to a double, since
 * not every target's C library can print one. */
static void print_float(Printer *p, const tn_descriptor *type, const uint8_t *value) {
    double number = (double)tn_rt_float(type, value);
    char text[32] = "nan";
    for (int digits = 1; number == number && digits <= 17; digits++) {
        snprintf(text, sizeof text, "%.*g", digits, number);
        if ((type->bits == 32 ? strtof(text, NULL) : strtod(text, NULL)) == number) break;
    }
    if (strstr(text, "e+") && number > -1e15 && number < 1e15)
        snprintf(text, sizeof text, "%.0f", strtod(text, NULL));
    put(p, text);
}

static void print_text(Printer *p, Span text) {
    static const char special[] = "\"\\\n\r\t", letters[] = "\"\\nrt";
    put(p, "\"");
    for (size_t i = 0; i < text.count; i++) {
        uint8_t byte = text.items[i];
        const char *escaped = memchr(special, byte, sizeof special - 1);
        if (escaped) {
            put(p, (char[]){'\\', letters[escaped - special], '\0'});
        } else if (byte >= ' ' && byte <= '~') {
            put(p, (char[]){(char)byte, '\0'});
        } else {
            put(p, "\\x");
            print_number(p, (tn_wide){byte, 0}, 16, 2);
        }
    }
    put(p, "\"");
}

static void print_enum(Printer *p, const tn_descriptor *type, const uint8_t *value) {
    size_t variant = tn_rt_variant(type, value);
    put(p, variant == NO_VARIANT ? "@enumFromInt(" : ".");
    if (variant == NO_VARIANT) print_integer(p, type, value);
    put(p, variant == NO_VARIANT ? ")" : type->fields.ptr[variant].name);
}

/* ---- Aggregates ---- */

static void print_items(Printer *p, const tn_descriptor *element, Span span) {
    if (span.count == 0 || element->size == 0) {
        put(p, span.count ? "{ ... }" : "{}");
        return;
    }
    for (size_t i = 0; i < span.count; i++) {
        put(p, i ? ", " : "{ ");
        print_value(p, element, span.items + i * element->size);
    }
    put(p, " }");
}

static void print_fields(Printer *p, const tn_descriptor *type, const uint8_t *value, size_t first,
                         size_t count) {
    bool is_tuple = type->flags & TN_TRAIT_TUPLE, any = false;
    put(p, is_tuple ? "." : type->name);
    for (size_t i = first; i < first + count; i++) {
        const tn_field_descriptor *field = &type->fields.ptr[i];
        if (!field->name) continue;
        put(p, any ? ", " : "{ ");
        any = true;
        if (!is_tuple) put(p, "."), put(p, field->name), put(p, " = ");
        print_value(p, field->type, tn_rt_field(field, value, &(Unpacked){{0}}));
    }
    put(p, any ? " }" : "{}");
}

static void print_variant(Printer *p, const tn_descriptor *type, const uint8_t *value) {
    size_t variant = tn_rt_variant(type, value);
    if (variant == NO_VARIANT)
        put(p, "(invalid tag)");
    else if (type->kind == TN_KIND_TAGGED_UNION)
        print_fields(p, type, value, variant, 1);
    else if (variant == 0)
        put(p, "null");
    else
        print_value(p, type->child, value + type->fields.ptr[1].offset);
}

/* For a union, where nothing says which field is meant. */
static void print_bytes(Printer *p, const tn_descriptor *type, const uint8_t *value) {
    put(p, type->name);
    put(p, "{");
    for (size_t i = 0; i < type->size; i++) {
        put(p, " ");
        print_number(p, (tn_wide){value[i], 0}, 16, 2);
    }
    put(p, type->size ? " }" : "}");
}

/* ---- Pointers ---- */

static bool is_on_trail(const Trail *step) {
    for (const Trail *at = step->outer; at; at = at->outer)
        if (at->type == step->type && at->span.items == step->span.items &&
            at->span.count == step->span.count)
            return true;
    return false;
}

static void print_target(Printer *p, const tn_descriptor *type, Span span) {
    Trail step = {p->trail, type->child, span};
    if (is_on_trail(&step)) {
        put(p, "(cycle)");
        return;
    }
    p->trail = &step;
    if (type->kind == TN_KIND_SLICE) {
        print_items(p, type->child, span);
    } else {
        put(p, "&");
        print_value(p, type->child, span.items);
    }
    p->trail = step.outer;
}

static void print_pointer(Printer *p, const tn_descriptor *type, const uint8_t *value) {
    Span span = tn_rt_span(type, value);
    if (type->flags & TN_TRAIT_STRING) {
        print_text(p, (Span){span.items, strlen((const char *)span.items)});
    } else if (type->kind == TN_KIND_SLICE && tn_rt_is_byte(type->child)) {
        print_text(p, span);
    } else if (type->kind == TN_KIND_SLICE || tn_rt_is_reference(type)) {
        print_target(p, type, span);
    } else {
        put(p, "0x");
        print_number(p, (tn_wide){(uintptr_t)span.items, 0}, 16, 1);
    }
}

static void print_value(Printer *p, const tn_descriptor *type, const uint8_t *value) {
    if (p->depth == TN_MAX_VALUE_DEPTH) {
        put(p, "...");
        return;
    }
    p->depth++;
    switch (type->kind) {
    case TN_KIND_VOID: put(p, "{}"); break;
    case TN_KIND_BOOL: put(p, *value ? "true" : "false"); break;
    case TN_KIND_INT: print_integer(p, type, value); break;
    case TN_KIND_FLOAT: print_float(p, type, value); break;
    case TN_KIND_ENUM: print_enum(p, type, value); break;
    case TN_KIND_POINTER:
    case TN_KIND_SLICE: print_pointer(p, type, value); break;
    case TN_KIND_ARRAY:
    case TN_KIND_VECTOR: print_items(p, type->child, tn_rt_span(type, value)); break;
    case TN_KIND_STRUCT: print_fields(p, type, value, 0, type->fields.len); break;
    case TN_KIND_OPTIONAL:
    case TN_KIND_TAGGED_UNION: print_variant(p, type, value); break;
    default: print_bytes(p, type, value); break;
    }
    p->depth--;
}

size_t tn_format_value(const tn_descriptor *type, const void *value, char *text, size_t capacity) {
    Printer printer = {.text = text, .capacity = capacity};
    print_value(&printer, type, value);
    return printer.length;
}

void tn_print_value(const tn_descriptor *type, const void *value) {
    print_value(&(Printer){.file = stdout}, type, value);
}

void tn_rt_print_line(const tn_descriptor *type, const void *value) {
    tn_print_value(type, value);
    fputc('\n', stdout);
}
