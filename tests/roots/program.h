/* A module that uses collector.h, and shorthand for building its functions. */
#pragma once

#include "tenon/tenon.h"

typedef struct Program {
    tn_context *cx;
    tn_module *m;
    tn_builder *b;
    tn_type none, usize, cell, pointer, maybe;
    tn_func new_cell, collect, expect_equal;
    const char *name; /* of the case at hand */
    unsigned check_count;
} Program;

/* `flags` are those of a pointer to a cell. */
Program program_in(tn_context *cx, uint32_t flags);
/* Goes on in a new module, with the same types. */
void start_module(Program *p);

/* Defines `void run_cases(void)`, which makes `check_count` checks. */
void build_cases(Program *p);
/* Defines `size_t name(void)`, whose result depends on all the cells that it makes. */
void build_random(Program *p, const char *name, uint64_t seed);

static inline tn_value number(Program *p, uint64_t value) {
    return tn_uint_value(p->b, p->usize, value);
}

static inline tn_value make_cell(Program *p, uint64_t id) {
    return tn_call(p->b, p->new_cell, TN_VALUES(number(p, id)));
}

static inline tn_value run_collector(Program *p) {
    return tn_call(p->b, p->collect, NULL, 0);
}

static inline tn_place cell_field(Program *p, tn_value cell, const char *name) {
    return tn_field(p->b, tn_deref(p->b, cell), name);
}

static inline tn_value id_of(Program *p, tn_value cell) {
    return tn_load(p->b, cell_field(p, cell, "id"));
}

static inline tn_place local_with(Program *p, tn_value value) {
    tn_place local = tn_local(p->b, tn_value_type(p->b, value), NULL);
    tn_store(p->b, local, value);
    return local;
}
