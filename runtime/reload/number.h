/* Turning a number of one type into the very same number of another. Either may be a bool, an
 * integer, a float of any width, or an enum as its integer. */
#pragma once

#include "runtime/value.h"

/* False, with nothing written, if the new type has no such number. */
bool tn_rt_convert_number(const tn_descriptor *from_type, const uint8_t *from,
                          const tn_descriptor *to_type, uint8_t *to);
bool tn_rt_holds_every_number(const tn_descriptor *to, const tn_descriptor *from);
