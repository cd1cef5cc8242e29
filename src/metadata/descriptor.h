/* A type's descriptor. It is first made as the runtime's own C struct, so that the compiler can ask
 * the runtime's questions of it, and reaches the module as any other host value does. */
#pragma once

#include "metadata/explain.h"

/* Each of these that returns NULL or a zeroed handle has recorded an error. */

/* It resolves every type that the subject reaches, and lives as long as the module. */
const tn_descriptor *subject_descriptor(tn_module *m, Subject subject);

static inline const tn_descriptor *descriptor_of(tn_module *m, Type *type) {
    return subject_descriptor(m, (Subject){type, NULL});
}

/* What a descriptor from the calls above, or any that it reaches, is of. */
Type *described_type(const tn_descriptor *descriptor);
/* Whether the front end has asked for it. */
bool descriptor_is_published(const tn_descriptor *descriptor);

/* Of a function's parameter, or with TN_PART_CHILD of its result. */
const tn_descriptor *function_part_descriptor(tn_module *m, const Symbol *function, uint32_t index);

/* The constant global that holds the descriptor; the same one each time. */
Symbol *descriptor_symbol(tn_module *m, Subject subject);
