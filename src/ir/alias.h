/* A module's alias classes, as tenon/promise.h describes them. */
#pragma once

#include "ir/module.h"

/* A class's position in its module, from 1. Zero is none, which is related to all. */
typedef uint32_t AliasId;

typedef struct AliasClass {
    AliasId parent;
    uint32_t depth; /* 1 without a parent */
} AliasClass;

enum { DEEPEST_ALIAS_CLASS = 255 };

static inline const AliasClass *module_alias_class(const tn_module *m, AliasId id) {
    return table_at(&m->alias_classes, id - 1, sizeof(AliasClass));
}
