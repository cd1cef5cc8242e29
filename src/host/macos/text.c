/* iconv is a library of its own here. */
#include "host/text.h"

size_t text_valid_length(const char *text, size_t length) {
    size_t valid = 0;
    for (size_t step = 1; step && valid < length; valid += step)
        step = text[valid] & 0x80 ? text_first_character(text + valid, length - valid).length : 1;
    return valid;
}
