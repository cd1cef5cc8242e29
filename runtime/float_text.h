/* A float as the fewest digits that read back as the same number. C libraries follow the locale,
 * and none has every width on every target, so this is done in integers. */
#pragma once

#include "tenon/handle.h"

enum { FLOAT_TEXT_SIZE = 64 };

/* `bits` are those of an IEEE 754 float of that width, or of the x87's 80 bits. */
void tn_rt_float_text(tn_wide bits, size_t width, char text[FLOAT_TEXT_SIZE]);
