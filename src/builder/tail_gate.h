/* The gates of runtime/trampoline.h. */
#pragma once

#include "builder/builder.h"

/* How a call by one plan is written down. */
typedef struct TailLayout {
    const AbiPlan *plan;
    uint64_t *lent; /* for each part, the offset of the value whose address it is, or zero */
    uint64_t size;
    uint32_t alignment;
} TailLayout;

uint64_t tail_cell_offset(uint32_t part);
bool lay_out_tail_call(Builder *b, const AbiPlan *plan, TailLayout *layout);
/* Defines it at first use. NULL once the function has failed. */
Symbol *tail_gate(Builder *b, const TailLayout *layout);
