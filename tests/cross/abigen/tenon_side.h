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

typedef struct Side {
    tn_context *cx;
    tn_module *m;
    tn_global sent, got;
} Side;

Side side_new(tn_context *cx);
tn_type promoted(tn_context *cx, tn_type type);

void build_callee(const Side *side, const Call *call, uint32_t number);
void build_caller(const Side *side, const Call *call, uint32_t number);
/* `bit_fields` has a bit for each field that is one. */
void build_probe(const Side *side, tn_type record, uint32_t bit_fields, uint32_t number);
