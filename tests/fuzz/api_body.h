/* The API fuzzer's state within a function. */
#pragma once

#include "tests/fuzz/api.h"

typedef struct Body {
    Fuzzer *f;
    tn_builder *b;
    tn_type signature;
    POOL(tn_value) values;
    POOL(tn_place) places;
    POOL(tn_block) blocks;
    POOL(tn_block) handlers;
} Body;

/* api_body.c */
tn_value first_value(Body *body, Step s);
tn_value value_of(Body *body, tn_type type, uint8_t choice);

/* api_exception.c and api_machine.c */
void exception_step(Body *body, Step s, int form);
void machine_step(Body *body, Step s, int form);
