/* The managed pointers in exceptions. A thrown value is in no frame, so each copy of the runtime
 * lists, for each thread, those that it has thrown and that have not ended. Libraries that users
 * have built read one another's lists, so this never changes. */
#pragma once

#include "tenon/handle.h"

typedef struct ThrownRoots {
    struct ThrownRoots *next, **link; /* `link` points to this; it is NULL if nothing does */
    void *value;
    const unsigned char *table; /* as root_table.h has it for a thrown value */
} ThrownRoots;

/* The start of this copy's list for the calling thread. */
TN_API ThrownRoots **tn_rt_thrown_roots(void);

static inline void tn_rt_list_roots(ThrownRoots *roots, ThrownRoots **list) {
    roots->next = *list;
    roots->link = list;
    if (roots->next) roots->next->link = &roots->next;
    *list = roots;
}

static inline void tn_rt_unlist_roots(const ThrownRoots *roots) {
    if (!roots->link) return;
    *roots->link = roots->next;
    if (roots->next) roots->next->link = roots->link;
}
