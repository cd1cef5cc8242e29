/* The jumps that unoptimised code can do without. Sealing leaves them in, for it cannot know
 * whether a debugger will want their lines. Hints count for nothing here, so the code must ignore
 * them. */
#pragma once

#include "ir/function.h"

/* Gives each block the one that a jump to it can go to instead, past those that only jump on. A
 * block that gets another is never reached then; one that is given gets itself. */
void ir_find_shortcuts(const IrFunction *function, bool keeps_lines, uint32_t *destinations);

/* Counts the jumps to each block that are then needed, into an array of zeros. A block that keeps
 * its place and needs none is the entry block, or can be made the rest of the one that jumps to it.
 */
void ir_count_entries(const IrFunction *function, bool keeps_lines, const uint32_t *destinations,
                      uint32_t *entries);
