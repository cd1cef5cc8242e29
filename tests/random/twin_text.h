/* Writing a twin's C. A handle's number N names the cells vN of a value, the pointer pN of a place,
 * the labels bN_0, bN_1... of a block's parts, or the symbol sSEED_N. */
#pragma once

#include "reference.h"
#include "twin.h"

/* One line, if the program has a twin. */
void write_c(Generator *g, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* Adds one to the count for a handle in a map of the TwinState, and returns the sum. */
uint32_t count_up(Generator *g, Map *counts, uint32_t index);

/* These declare the handle's name, and return the handle. */
tn_value define(Generator *g, tn_value value);
tn_place define_place(Generator *g, tn_place place);

uint32_t cells_in(Generator *g, tn_type type);
uint32_t cells_before(Generator *g, tn_type record, uint32_t field);
uint32_t size_of(Generator *g, tn_value value);
Shape type_shape(Generator *g, tn_type type);
Shape shape_of(Generator *g, tn_value value);
