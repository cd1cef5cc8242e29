/* Lines, names and sizes for a twin's C. */
#include "twin_text.h"

#include <stdarg.h>
#include <stdlib.h>

void write_c(Generator *g, const char *format, ...) {
    if (!g->twin.text) return;
    va_list arguments;
    va_start(arguments, format);
    vfprintf(g->twin.text, format, arguments);
    va_end(arguments);
    fputc('\n', g->twin.text);
}

uint32_t count_up(Generator *g, Map *counts, uint32_t index) {
    uint32_t count = (uint32_t)map_get(counts, index) + 1;
    if (!map_put(&g->twin.heap, counts, index, count)) abort();
    return count;
}

/* The builder may give one handle twice. */
tn_value define(Generator *g, tn_value value) {
    if (count_up(g, &g->twin.values, value.index) == 1)
        write_c(g, "Cell v%u[%u];", value.index, size_of(g, value));
    return value;
}

tn_place define_place(Generator *g, tn_place place) {
    if (count_up(g, &g->twin.places, place.index) == 1) write_c(g, "Cell *p%u;", place.index);
    return place;
}

uint32_t cells_before(Generator *g, tn_type record, uint32_t field) {
    uint32_t count = 0;
    while (field-- > 0) count += cells_in(g, tn_field_type(g->cx, record, field));
    return count;
}

uint32_t cells_in(Generator *g, tn_type type) {
    tn_kind kind = kind_of(g, type);
    if (kind == TN_KIND_STRUCT) return cells_before(g, type, tn_field_count(g->cx, type));
    if (kind != TN_KIND_ARRAY && kind != TN_KIND_VECTOR) return 1;
    return (uint32_t)tn_length_of(g->cx, type) * cells_in(g, tn_child_type(g->cx, type));
}

uint32_t size_of(Generator *g, tn_value value) {
    return cells_in(g, tn_value_type(g->b, value));
}

Shape type_shape(Generator *g, tn_type type) {
    tn_type lane = lane_type(g, type);
    tn_kind kind = kind_of(g, lane);
    bool is_signed = kind == TN_KIND_INT && tn_is_signed(g->cx, lane);
    uint32_t class = kind == TN_KIND_FLOAT ? REAL : is_signed ? SIGNED : UNSIGNED;
    return SHAPE(class, (uint32_t)tn_bit_size_of(g->cx, lane), cells_in(g, type));
}

Shape shape_of(Generator *g, tn_value value) {
    return type_shape(g, tn_value_type(g->b, value));
}
