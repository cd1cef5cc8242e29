/* Copying a table out of a file for any target, into this machine's own records. */
#pragma once

#include "runtime/image.h"

/* The blocks that a copy is made of. */
typedef struct CopiedBlock CopiedBlock;

/* The copy's strings stay in the image. NULL, with the image marked, on failure. Either way the
 * blocks must be freed. */
const tn_table *tn_rt_copy_table(Image *image, CopiedBlock **blocks);
void tn_rt_free_blocks(CopiedBlock *blocks);
