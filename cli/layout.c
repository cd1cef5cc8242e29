/* `tenon layout`: each type's fields and padding in the order they lie, each drawn as a bar. */
#include "base/number.h"
#include "cli/describe.h"
#include "cli/json.h"
#include "cli/terminal.h"
#include "tenon/tenon.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

enum { MAX_BAR = 64 };

/* A field, a tag or padding. */
typedef struct Span {
    uint64_t offset, size; /* in bits */
    const char *name;
    const char *type; /* NULL unless it is a field */
    uint32_t order;
} Span;

typedef struct Drawing {
    uint64_t bits;
    uint64_t bits_per_mark;
    bool counts_bits; /* as a packed record does; any other counts bytes */
} Drawing;

static uint32_t data_field_count(tn_context *cx, tn_type type) {
    switch (tn_kind_of(cx, type)) {
    case TN_KIND_STRUCT:
    case TN_KIND_UNION:
    case TN_KIND_TAGGED_UNION:
    case TN_KIND_SLICE:
    case TN_KIND_OPTIONAL: return tn_field_count(cx, type);
    default: return 0;
    }
}

static bool is_packed(tn_context *cx, tn_type type) {
    tn_kind kind = tn_kind_of(cx, type);
    return (kind == TN_KIND_STRUCT || kind == TN_KIND_UNION) &&
           tn_layout_of(cx, type) == TN_LAYOUT_PACKED;
}

static Span field_span(tn_context *cx, tn_type type, uint32_t index) {
    const char *name = tn_field_name(cx, type, index);
    return (Span){tn_field_bit_offset(cx, type, index), tn_field_bit_size(cx, type, index),
                  name ? name : "_", tn_type_name(cx, tn_field_type(cx, type, index)), index};
}

/* ---- As JSON ---- */

static void print_json(tn_context *cx, const ProgramItem *item) {
    printf("  {\"name\": ");
    json_print_string(item->name);
    printf(", \"size\": %" PRIu64 ", \"align\": %u, \"fields\": [", tn_size_of(cx, item->type),
           tn_align_of(cx, item->type));
    uint32_t count = data_field_count(cx, item->type);
    for (uint32_t index = 0; index < count; index++) {
        Span field = field_span(cx, item->type, index);
        printf("%s\n    {\"name\": ", index ? "," : "");
        json_print_string(field.name);
        printf(", \"bit_offset\": %" PRIu64 ", \"bit_size\": %" PRIu64 "}", field.offset,
               field.size);
    }
    printf("%s]}", count ? "\n  " : "");
}

/* ---- As a drawing ---- */

static int compare_spans(const void *left, const void *right) {
    const Span *a = left, *b = right;
    if (a->offset != b->offset) return a->offset < b->offset ? -1 : 1;
    return a->order < b->order ? -1 : 1;
}

/* Fills `spans` with all but the padding, in order, and returns how many there are. */
static uint32_t collect_spans(tn_context *cx, tn_type type, uint64_t bits, Span *spans) {
    uint32_t count = data_field_count(cx, type);
    for (uint32_t index = 0; index < count; index++) spans[index] = field_span(cx, type, index);
    tn_kind kind = tn_kind_of(cx, type);
    if (kind == TN_KIND_TAGGED_UNION || kind == TN_KIND_OPTIONAL) {
        tn_tag_layout tag = tn_tag_layout_of(cx, type);
        const char *name = tag.in_niche ? "(tag, in unused values)" : "(tag)";
        if (tag.size) spans[count++] = (Span){tag.offset * 8, tag.size * 8, name, NULL, UINT32_MAX};
    } else if (count == 0 && bits > 0 && kind != TN_KIND_STRUCT && kind != TN_KIND_UNION) {
        spans[count++] = (Span){.size = bits, .name = "(value)"};
    }
    qsort(spans, count, sizeof *spans, compare_spans);
    return count;
}

/* Bytes, and after a colon any further bits. */
static void print_amount(const Drawing *drawing, uint64_t bits) {
    char text[32];
    if (drawing->counts_bits)
        snprintf(text, sizeof text, "%" PRIu64, bits);
    else if (bits % 8)
        snprintf(text, sizeof text, "%" PRIu64 ":%" PRIu64, bits / 8, bits % 8);
    else
        snprintf(text, sizeof text, "%" PRIu64, bits / 8);
    printf("%8s", text);
}

static void print_span(const Drawing *drawing, Span span, char mark) {
    print_amount(drawing, span.offset);
    print_amount(drawing, span.size);
    printf("  |");
    uint64_t step = drawing->bits_per_mark;
    for (uint64_t at = 0; at < drawing->bits; at += step)
        putchar(span.size && at < span.offset + span.size && span.offset < at + step ? mark : ' ');
    printf("|  %s%s%s\n", span.name, span.type ? ": " : "", span.type ? span.type : "");
}

/* Returns the bits of padding. */
static uint64_t print_spans(const Drawing *drawing, const Span *spans, uint32_t count) {
    uint64_t end = 0, padding = 0;
    for (uint32_t index = 0; index <= count; index++) {
        uint64_t next = index < count ? spans[index].offset : drawing->bits;
        if (next > end) {
            print_span(drawing, (Span){.offset = end, .size = next - end, .name = "(padding)"},
                       '.');
            padding += next - end;
        }
        if (index == count) break;
        print_span(drawing, spans[index], '#');
        end = max_u64(end, next + spans[index].size);
    }
    return padding;
}

/* A mark is a bit where fields share bytes and that fits, else the fewest bytes that do. */
static uint64_t choose_scale(uint64_t bits, const Span *spans, uint32_t count) {
    uint64_t scale = 8;
    for (uint32_t index = 0; index < count; index++)
        if ((spans[index].offset | spans[index].size) % 8) scale = 1;
    while (bits > scale * MAX_BAR) scale *= scale == 1 ? 8 : 2;
    return scale;
}

static void print_count(uint64_t count, const char *unit) {
    printf("%" PRIu64 " %s%s", count, unit, count == 1 ? "" : "s");
}

static void print_bits(uint64_t bits) {
    if (bits % 8)
        print_count(bits, "bit");
    else
        print_count(bits / 8, "byte");
}

static bool print_drawing(tn_context *cx, const ProgramItem *item) {
    Span *spans = calloc(data_field_count(cx, item->type) + 1, sizeof *spans);
    if (!spans) return complain("out of memory");
    Drawing drawing = {.bits = tn_size_of(cx, item->type) * 8,
                       .counts_bits = is_packed(cx, item->type)};
    uint32_t count = collect_spans(cx, item->type, drawing.bits, spans);
    drawing.bits_per_mark = choose_scale(drawing.bits, spans, count);

    printf("%s: ", item->name);
    print_bits(drawing.bits);
    printf(", aligned to %u\n", tn_align_of(cx, item->type));
    if (count > 0 || drawing.bits > 0) {
        printf("%8s%8s  each mark is ", drawing.counts_bits ? "bit" : "offset",
               drawing.counts_bits ? "bits" : "size");
        print_bits(drawing.bits_per_mark);
        putchar('\n');
    }
    uint64_t padding = print_spans(&drawing, spans, count);
    if (padding > 0) {
        printf("%18s", "");
        print_bits(padding);
        printf(" of padding\n");
    }
    free(spans);
    return true;
}

bool describe_layouts(tn_context *cx, const Program *program, bool json) {
    const ProgramItem *item;
    size_t index = 0;
    if (json) putchar('[');
    for (; (item = program_item(program, index)); index++) {
        if (json) {
            printf("%s\n", index ? "," : "");
            print_json(cx, item);
            continue;
        }
        if (index) putchar('\n');
        if (!print_drawing(cx, item)) return false;
    }
    if (json) printf("%s]\n", index ? "\n" : "");
    return !tn_context_error(cx);
}
