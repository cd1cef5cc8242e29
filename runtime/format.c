/* A value as text, in the notation of the language's own literals. */
#include "runtime/float_text.h"
#include "runtime/nest.h"

#include <stdio.h>

typedef struct Printer {
    FILE *file; /* or else the text */
    char *text;
    size_t capacity, length;
    Nest *nest;
} Printer;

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

static void print_float(Printer *p, const tn_descriptor *type, const uint8_t *value) {
    char text[FLOAT_TEXT_SIZE];
    tn_rt_float_text(tn_rt_integer(type, value), type->bits, text);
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
    if (tn_rt_is_error_set(type))
        put(p, variant == NO_VARIANT ? "@errorFromInt(" : "error.");
    else
        put(p, variant == NO_VARIANT ? "@enumFromInt(" : ".");
    if (variant == NO_VARIANT) print_integer(p, type, value);
    put(p, variant == NO_VARIANT ? ")" : type->fields.ptr[variant].name);
}

/* ---- Values with parts. Each function prints what comes before them. ---- */

static void await_printing(Printer *p, const tn_descriptor *type, const uint8_t *start,
                           size_t first, size_t end) {
    if (!nest_push(p->nest, type, start, first, end, p->length)) put(p, "...");
}

static void print_items(Printer *p, const tn_descriptor *type, Span span) {
    if (span.count == 0 || type->child->size == 0)
        put(p, span.count ? "{ ... }" : "{}");
    else
        await_printing(p, type, span.items, 0, span.count);
}

static void print_fields(Printer *p, const tn_descriptor *type, const uint8_t *value, size_t first,
                         size_t count) {
    put(p, type->flags & TN_TRAIT_TUPLE ? "." : type->name);
    await_printing(p, type, value, first, first + count);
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
        await_printing(p, type, value, 1, 2);
}

static void print_struct(Printer *p, const tn_descriptor *type, const uint8_t *value) {
    if (tn_rt_is_error_union(type)) {
        size_t held = tn_rt_holds_error(type, value) ? FIELD_ERROR : FIELD_PAYLOAD;
        await_printing(p, type, value, held, held + 1);
    } else {
        print_fields(p, type, value, 0, type->fields.len);
    }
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

static bool is_being_printed(Printer *p, const tn_descriptor *item, Span span) {
    for (size_t depth = 0; depth < p->nest->depth; depth++) {
        const Level *level = nest_level(p->nest, depth);
        if (tn_rt_is_pointer(level->type) && level->type->child == item &&
            level->start == span.items && level->end == span.count)
            return true;
    }
    return false;
}

static void print_target(Printer *p, const tn_descriptor *type, Span span) {
    if (is_being_printed(p, type->child, span)) {
        put(p, "(cycle)");
        return;
    }
    if (type->kind == TN_KIND_POINTER) put(p, "&");
    print_items(p, type, span);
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

/* ---- Any value ---- */

static void begin_printing(Printer *p, const tn_descriptor *type, const uint8_t *value) {
    if (nest_is_full(p->nest)) {
        put(p, "...");
        return;
    }
    switch (tn_rt_is_float(type) ? TN_KIND_FLOAT : type->kind) {
    case TN_KIND_VOID: put(p, "{}"); break;
    case TN_KIND_BOOL: put(p, *value ? "true" : "false"); break;
    case TN_KIND_INT: print_integer(p, type, value); break;
    case TN_KIND_FLOAT: print_float(p, type, value); break;
    case TN_KIND_ENUM: print_enum(p, type, value); break;
    case TN_KIND_POINTER:
    case TN_KIND_SLICE: print_pointer(p, type, value); break;
    case TN_KIND_ARRAY:
    case TN_KIND_VECTOR: print_items(p, type, (Span){value, tn_rt_item_count(type)}); break;
    case TN_KIND_STRUCT: print_struct(p, type, value); break;
    case TN_KIND_OPTIONAL:
    case TN_KIND_TAGGED_UNION: print_variant(p, type, value); break;
    default: print_bytes(p, type, value); break;
    }
}

static bool has_braces(const tn_descriptor *type) {
    return type->kind != TN_KIND_POINTER && type->kind != TN_KIND_OPTIONAL &&
           !tn_rt_is_error_union(type);
}

static void print_next(Printer *p, Level *level) {
    const tn_descriptor *type = level->type;
    if (has_braces(type)) put(p, p->length == level->mark ? "{ " : ", ");
    if (has_braces(type) && !level_has_items(level) && !(type->flags & TN_TRAIT_TUPLE))
        put(p, "."), put(p, type->fields.ptr[level->next].name), put(p, " = ");
    Part part = level_take(level);
    begin_printing(p, part.type, part.value);
}

static size_t print_value(Printer p, const tn_descriptor *type, const uint8_t *value) {
    Nest nest;
    nest_begin(p.nest = &nest);
    for (begin_printing(&p, type, value); nest.depth > 0;) {
        Level *level = nest_top(&nest);
        if (level_has_next(level, p.length)) {
            print_next(&p, level);
            continue;
        }
        if (has_braces(level->type)) put(&p, p.length == level->mark ? "{}" : " }");
        nest.depth--;
    }
    nest_end(&nest);
    return p.length;
}

size_t tn_format_value(const tn_descriptor *type, const void *value, char *text, size_t capacity) {
    return print_value((Printer){.text = text, .capacity = capacity}, type, value);
}

void tn_print_value(const tn_descriptor *type, const void *value) {
    print_value((Printer){.file = stdout}, type, value);
}

void tn_rt_print_line(const tn_descriptor *type, const void *value) {
    tn_print_value(type, value);
    fputc('\n', stdout);
}
