/* Strings in JSON. */
#include "cli/json.h"

#include "host/text.h"

#include <stdio.h>
#include <string.h>

/* A name may hold any bytes, and JSON only UTF-8: a stray byte becomes U+FFFD. */
static size_t print_character(const char *at, size_t left) {
    size_t length = text_first_character(at, left).length;
    if (length == 0) {
        fputs("\\ufffd", stdout);
        return 1;
    }
    if (*at == '"' || *at == '\\') putchar('\\');
    if ((unsigned char)*at < ' ')
        printf("\\u%04x", (unsigned)*at);
    else
        fwrite(at, 1, length, stdout);
    return length;
}

void json_print_string(const char *text) {
    putchar('"');
    for (const char *end = text + strlen(text); text < end;)
        text += print_character(text, end - text);
    putchar('"');
}

void json_text(const char *before, const char *text) {
    fputs(before, stdout);
    if (text)
        json_print_string(text);
    else
        fputs("null", stdout);
}
