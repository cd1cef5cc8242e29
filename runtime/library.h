/* A library is first read, and then perhaps loaded. */
#pragma once

#include "runtime/load.h"
#include "runtime/table_copy.h"

struct tn_library {
    const tn_table *table;
    Loaded *loaded;      /* of an opened library */
    tn_table widened;    /* of an opened one of version 1, whose own table is shorter */
    Image image;         /* of one that was read */
    CopiedBlock *blocks; /* likewise */
};

/* Loads one that tn_library_read gave. After a failure it can only be closed. */
bool tn_rt_library_load(tn_library *library, const char *path, Sharing sharing,
                        tn_problem *problem);
