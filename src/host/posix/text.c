#include "host/text.h"

#include "host/posix/system.h"

#include <locale.h>
#include <wchar.h>

enum { LAST_CODE_POINT = 0x10ffff };

static locale_t utf8;

static void find_locale(void) {
    utf8 = newlocale(LC_CTYPE_MASK, UTF8_LOCALE, NULL);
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
