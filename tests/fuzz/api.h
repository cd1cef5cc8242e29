/* The state of the API fuzzer. Its input is a list of steps, each one call whose arguments pick
 * from the handles that earlier calls gave. */
#pragma once

#include "tenon/generic.h"
#include "tests/fuzz/fuzz.h"

typedef struct Step {
    uint8_t call, a, b, c, d, e;
} Step;

enum { POOL_SIZE = 128, MOST_PARTS = 8 };

#define POOL(Item)             \
    struct {                   \
        Item items[POOL_SIZE]; \
        uint32_t count;        \
    }

#define KEEP(pool, handle) \
    ((pool).count < POOL_SIZE ? (void)((pool).items[(pool).count++] = (handle)) : (void)0)
/* Choice 0 is the newest. An empty pool gives a zeroed handle. */
#define PICK(pool, choice) \
    ((pool).items[(pool).count ? (pool).count - 1 - (choice) % (pool).count : 0])

typedef struct Fuzzer {
    tn_context *cx;
    tn_module *m;
    tn_file file;
    tn_type parameters[2]; /* a type and a count, which every generic is over */
    POOL(tn_type) types;
    POOL(tn_const) constants;
    POOL(tn_global) globals;
    POOL(tn_func) functions;
    POOL(tn_alias_class) alias_classes;
    bool has_machine_code; /* of which only LLVM can tell whether it is right */
} Fuzzer;

/* A call below this number works on the module; any other within the latest function's body. */
enum { MODULE_CALLS = 64 };

void module_start(Fuzzer *f);
/* Returns the function, if the step declared one that is to be defined. */
tn_func module_step(Fuzzer *f, Step step);
/* Defines it from those of the steps that the builder accepts, or else drops it. */
void define_function(Fuzzer *f, tn_func function, const Step *steps, size_t count);

/* Small numbers, and those at the edges of each width. */
static inline int64_t edge_number(uint8_t choice) {
    uint64_t power = (uint64_t)1 << choice % 64;
    return (int64_t)(choice < 64    ? choice % 16
                     : choice < 128 ? power
                     : choice < 192 ? power - 1
                                    : -power);
}
