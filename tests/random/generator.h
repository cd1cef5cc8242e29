/* Builds random programs through the public API. A program's behaviour is fully defined, so that
 * every back end must give the same answer: it writes what it computes to a log, and whatever the
 * API leaves open, such as the bits of a NaN, is kept out of that. */
#pragma once

#include "base/map.h"
#include "outcome.h"
#include "tenon/tenon.h"

#include <inttypes.h>
#include <stdio.h>

enum {
    FUNCTIONS_PER_PROGRAM = 4,
    SMALL_FUNCTIONS = 3, /* besides those, for an optimiser to inline */
    PALETTE_SIZE = 5,
    MAX_PARAMS = 14,
    MAX_POOL = 4096,
    MAX_PLACES = 24,
    MAX_LANES = 16,
    BUFFER_SIZE = 640,
    ARRAY_LENGTH = 8,
    ALIAS_CLASSES = 7,
};

/* The last function of a program, which calls the others. */
#define ENTRY_NAME "entry"
/* An array of u64, with an entry for each place in the program that observes a value. */
#define LOG_NAME "observed"
/* The program imports this as its panic handler. */
#define PANIC_NAME "on_panic"
/* The format of the name that a seed's C gives its Twin. */
#define TWIN_NAME "twin_%" PRIu64

/* What the C of the function at hand has so far, by the numbers of handles. */
typedef struct TwinState {
    FILE *text; /* or NULL */
    Heap heap;
    Map values, places; /* those that are declared */
    Map parts;          /* how often each block was left unfinished */
} TwinState;

typedef struct Pooled {
    tn_value value;
    tn_type type;
    uint32_t block;
} Pooled;

/* It takes its entropy, a pointer to a record, and a value. */
typedef struct SmallFunction {
    tn_func func;
    tn_type argument;
} SmallFunction;

typedef struct Generator {
    uint64_t seed, state;
    bool has_siblings; /* in its module, so its names end in the seed */
    TwinState twin;
    tn_context *cx;
    tn_module *m;
    tn_type u64, u8;
    /* A program keeps to a few types, so that its values meet. The record has one of each. */
    tn_type palette[PALETTE_SIZE], record;
    tn_global global, thread_local, log;
    uint32_t log_count;
    tn_alias_class alias_classes[ALIAS_CLASSES]; /* shared out among the types; or all zeroed */
    tn_file file;
    uint32_t line;
    bool has_exceptions;
    tn_type thrown[2];
    SmallFunction small_functions[SMALL_FUNCTIONS];
    uint32_t small_count;

    /* The function at hand. */
    tn_builder *b;
    tn_block exit;
    tn_value entropy; /* a u64 that no optimiser knows */
    tn_place hash, buffer, array;
    tn_place places[MAX_PLACES];
    uint32_t place_count;
    Pooled pool[MAX_POOL];
    uint32_t pool_count;
    uint32_t block, dominators; /* the block at hand, and a bit for each that dominates it */
    uint32_t nesting;           /* of loops and handlers */
    bool is_in_loop;
} Generator;

/* program.c */
tn_module *generate_program(tn_context *cx, uint64_t seed);
/* The same, and writes the program as C too. That needs reference.h. */
tn_module *generate_twins(tn_context *cx, uint64_t seed, FILE *c_text);

typedef struct Sibling {
    tn_func entry;
    tn_global log;
} Sibling;

/* Several programs can share a module. */
tn_module *new_random_module(tn_context *cx);
Sibling generate_sibling(tn_module *m, uint64_t seed);

typedef struct OwnName {
    char text[32];
} OwnName;

OwnName own_name(const Generator *g, const char *stem);
tn_type entry_signature(tn_context *cx);
tn_type log_type(tn_context *cx);
tn_type passed_type(Generator *g);
/* Begins a function whose first parameter is its entropy. */
void begin_function(Generator *g, tn_func function);
/* Of an earlier function that is not small. False if there is none. */
bool add_large_call(Generator *g);

/* statements.c */
void add_statement(Generator *g);
void add_small_function(Generator *g);

/* values.c */
uint32_t below(Generator *g, uint32_t limit);
bool one_in(Generator *g, uint32_t odds);

tn_type random_integer_type(Generator *g);
tn_type random_number_type(Generator *g);
/* An f80 only where that is the long double. */
tn_type float_type(Generator *g, uint32_t bits);
/* No vector has such lanes. */
bool is_wide_float(Generator *g, tn_type type);
tn_type random_type(Generator *g);
tn_type palette_type(Generator *g);
tn_kind kind_of(Generator *g, tn_type type);
/* A scalar is its own lane, and has none. */
tn_type lane_type(Generator *g, tn_type type);
uint32_t lane_count(Generator *g, tn_type type);
tn_type with_lanes_of(Generator *g, tn_type shape, tn_type lane);

tn_value word(Generator *g, uint64_t number);
/* In every lane. */
tn_value small_number(Generator *g, tn_type type, int number);
tn_value random_constant(Generator *g, tn_type type);
/* Mostly one that exists already, and dominates the block at hand. */
tn_value pick(Generator *g, tn_type type);
tn_value pick_any(Generator *g);
/* A u64 up to `mask`. */
tn_value pick_masked(Generator *g, uint64_t mask);
tn_value keep(Generator *g, tn_value value);
tn_value without_nan(Generator *g, tn_value floats);
/* Makes it part of the outcome. */
void observe(Generator *g, tn_value value);

/* operations.c */
void add_operation(Generator *g);

/* memory.c */
void add_places(Generator *g);
tn_place initialised(Generator *g, tn_place place);
/* A new local array. */
tn_place filled(Generator *g, tn_type item, uint32_t length);
void add_memory_operation(Generator *g);
