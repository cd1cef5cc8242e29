/* A type's descriptor. It is first made as the runtime's own C struct, so that the compiler can ask
 * the runtime's questions of it, and reaches the module as any other host value does. */
#pragma once

#include "metadata/host.h"

/* Each of these that returns NULL or a zeroed handle has recorded an error. */

/* It resolves every type that `type` reaches, and lives as long as the module. */
const tn_descriptor *descriptor_of(tn_module *m, Type *type);

/* The constant global that holds the descriptor; the same one each time. */
Symbol *descriptor_symbol(tn_module *m, Type *type);
/* The descriptor itself, for a larger record that begins with one. */
tn_const descriptor_value(tn_module *m, Type *type);
