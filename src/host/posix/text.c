#include "host/text.h"

#include "host/thread.h"

#include <errno.h>
#include <iconv.h>
#include <locale.h>
#include <wchar.h>

enum { LAST_CODE_POINT = 0x10ffff };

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

static locale_t utf8;

static void find_locale(void) {
    utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", NULL);
}

Character text_first_character(const char *text, size_t length) {
    static Once once;
    run_once(&once, find_locale);
    locale_t former = uselocale(utf8);
    wchar_t code = '?';
    size_t taken = mbrtowc(&code, text, length, &(mbstate_t){0});
    int cells = wcwidth(code);
    uselocale(former);
    if (taken > length || code > LAST_CODE_POINT) return (Character){0, 1};
    return (Character){taken ? taken : 1, cells < 0 ? 1 : cells};
}
