/* The part of writing JSON that printf cannot do. */
#pragma once

/* Prints `text` to standard output, quoted and escaped. */
void json_print_string(const char *text);
/* `before` as it is, and then the string or null. */
void json_text(const char *before, const char *text);
