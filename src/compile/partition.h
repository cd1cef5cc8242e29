/* Splitting a checked module into units, by nothing but the module and the optimisation level. */
#pragma once

#include "code/unit.h"
#include "tenon/output.h"

typedef struct Partition {
    const Unit *units;
    uint32_t count; /* at least one */
} Partition;

/* The units live in `arena`. False when memory runs out. */
bool partition_module(const tn_module *m, tn_optimization level, bool may_split, Arena *arena,
                      Partition *partition);
/* Unit 0 is for a direct back end, and the others have the chosen symbols and no copies. */
bool partition_chosen(const tn_module *m, const bool *is_chosen, Arena *arena,
                      Partition *partition);
