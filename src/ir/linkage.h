/* Groups, common variables and the rest of tenon/linkage.h, as a module keeps them. */
#pragma once

#include "ir/module.h"
#include "tenon/linkage.h"

/* For module_check. What is wrong with the symbol, as the end of a sentence; or NULL. */
const char *linkage_complaint(const tn_module *m, const Symbol *symbol);
/* For each symbol in turn: sets its `group`. False when memory runs out. */
bool linkage_settle(tn_module *m, Symbol *symbol);

/* Groups are numbered from 1 up to this. Some may have no members. */
static inline uint32_t module_group_count(const tn_module *m) {
    return m->groups ? m->groups->entries.count : 0;
}

static inline const char *module_group_name(const tn_module *m, uint32_t group) {
    return interned(m->groups, group)->text;
}

/* In ELF the entry of a constructor or a destructor in a group has a section of its own. To keep
 * their order, so then must the others. */
static inline bool startup_stands_apart(const tn_module *m, const Symbol *symbol) {
    return symbol->is_startup && module_group_count(m) &&
           m->cx->target->object_format == OBJECT_ELF;
}

/* Whether another definition may be chosen in place of one with this linkage. */
static inline bool linkage_yields(tn_linkage linkage) {
    return linkage != TN_LINKAGE_EXTERNAL && linkage != TN_LINKAGE_INTERNAL;
}

/* Whether that other one may also mean something else. */
static inline bool linkage_is_uncertain(tn_linkage linkage) {
    return linkage == TN_LINKAGE_WEAK || linkage == TN_LINKAGE_COMMON;
}
