#include "host/text.h"

#include <errno.h>
#include <iconv.h>
#include <wchar.h>

size_t text_valid_length(const char *text, size_t length) {
    iconv_t converter = iconv_open("WCHAR_T", "UTF-8");
    if (converter == (iconv_t)-1) return length;
    char *next = (char *)text;
    size_t left = length;
    do {
        wchar_t characters[1024];
        char *out = (char *)characters;
        size_t room = sizeof characters;
        errno = 0;
        iconv(converter, &next, &left, &out, &room);
    } while (errno == E2BIG);
    iconv_close(converter);
    return length - left;
}
