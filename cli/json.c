/* Strings in JSON. */
#include "cli/json.h"

#include <locale.h>
#include <stdio.h>
#include <string.h>
#include <wchar.h>

enum { LAST_CODE_POINT = 0x10ffff };

/* A name may hold any bytes, and JSON only UTF-8: a stray byte becomes U+FFFD. */
static size_t print_character(const char *at, size_t left) {
    wchar_t character;
    size_t length = mbrtowc(&character, at, left, &(mbstate_t){0});
    if (length > left || character > LAST_CODE_POINT) {
        fputs("\\ufffd", stdout);
        return 1;
    }
    if (character == '"' || character == '\\') putchar('\\');
    if (character < ' ')
        printf("\\u%04x", (unsigned)character);
    else
        fwrite(at, 1, length, stdout);
    return length;
}

void json_print_string(const char *text) {
    setlocale(LC_CTYPE, "C.UTF-8");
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
