#include "host/text.h"

#include "host/windows/system.h"

enum { LONGEST_CHARACTER = 4 };

/* No beginning of a character is a character, so the shortest that converts is the one. */
static size_t convert_first(const char *text, size_t length, wchar_t units[2]) {
    for (size_t size = 1; size <= length && size <= LONGEST_CHARACTER; size++)
        if (MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, text, (int)size, units, 2))
            return size;
    return 0;
}

size_t text_valid_length(const char *text, size_t length) {
    size_t valid = 0;
    for (size_t size = 1; valid < length && size; valid += size)
        size = (uint8_t)text[valid] < 0x80
                   ? 1
                   : convert_first(text + valid, length - valid, (wchar_t[2]){0});
    return valid;
}

/* Windows has no wcwidth. What takes two units is mostly ideographs and emoji. */
static int cells_of(const wchar_t units[2]) {
    enum { WIDE = C3_FULLWIDTH | C3_IDEOGRAPH | C3_HIRAGANA | C3_KATAKANA };
    WORD traits = 0;
    GetStringTypeW(CT_CTYPE3, units, 1, &traits);
    if (traits & C3_NONSPACING && traits & C3_DIACRITIC && !(traits & C3_ALPHA)) return 0;
    return units[1] || (traits & WIDE && !(traits & C3_HALFWIDTH)) ? 2 : 1;
}

Character text_first_character(const char *text, size_t length) {
    wchar_t units[2] = {0};
    size_t size = convert_first(text, length, units);
    return (Character){size, size > 1 ? cells_of(units) : 1};
}
