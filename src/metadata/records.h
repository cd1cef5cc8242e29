/* The runtime's own C types that libtenon writes into modules. They refer to one another, so one
 * file describes them all: each copy would be more to relocate when a program starts. */
#pragma once

#include "tenon/descriptor.h"

typedef struct RuntimeRecords {
    const tn_descriptor *table, *descriptor, *descriptor_pointer, *function_pointer;
    const tn_descriptor *metadata, *pattern_pointer;
    const tn_descriptor *callee, *callees;
    /* Pointers to functions. */
    const tn_descriptor *thunk, *dispatch, *entry_point, *allocate, *free;
} RuntimeRecords;

extern const RuntimeRecords runtime_records;
