/* What the system knows of UTF-8, whatever the locale is. */
#pragma once

#include <stddef.h>

/* How many of the bytes come before the first that is invalid. */
size_t text_valid_length(const char *text, size_t length);

typedef struct Character {
    size_t length; /* zero if the bytes are none */
    int cells;     /* that it takes on a terminal: 0, 1 or 2 */
} Character;

/* Of a text that is not empty. */
Character text_first_character(const char *text, size_t length);
