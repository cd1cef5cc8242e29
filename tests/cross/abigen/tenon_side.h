/* Tenon's side of the ABI generator, on the public API alone. */
#pragma once

#include "harness.h"
#include "tenon/tenon.h"

typedef struct Call {
    tn_type signature;
    tn_type types[MAX_SLOTS]; /* of the slots */
    uint32_t fixed_count, argument_count;
    bool has_result;
} Call;

/* What a probe must know of a field. */
typedef struct Member {
    uint32_t c_index; /* fields that state their offsets come in another order than in C */
    bool is_bit_field;
} Member;

typedef struct Side {
    tn_context *cx;
    tn_module *m;
    tn_global sent, got;
} Side;

Side side_new(tn_context *cx);

void build_callee(const Side *side, const Call *call, uint32_t number);
void build_caller(const Side *side, const Call *call, uint32_t number);
void build_probe(const Side *side, tn_type record, const Member *members, uint32_t number);
