/* Mutates source text by whole words, operators and lines. A changed byte nearly always ends in a
 * syntax error; these changes reach analysis. */
#include "base/hash.h"

#include <ctype.h>
#include <stdbool.h>
#include <string.h>

/* Only libFuzzer has the first, and only it calls the second. */
size_t LLVMFuzzerMutate(uint8_t *bytes, size_t size, size_t capacity) __attribute__((weak));
size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t size, size_t capacity, unsigned seed);

enum { LONGEST_PIECE = 200 };

typedef struct Text {
    char *bytes;
    size_t size, capacity;
    uint64_t random;
} Text;

typedef struct Piece {
    const char *start;
    size_t length;
} Piece;

static const char numbers[] = "0 1 2 3 7 8 16 64 65 128 255 -1 0.5 1e400 65536 4294967296 "
                              "0xffffffffffffffff undefined null true .{} {} \"\" &.{} error.A";
static const char types[] =
    "u0 u1 i1 u7 i8 u8 i32 u64 u65 i128 usize f32 f64 c_longdouble bool "
    "void type noreturn anyerror anyopaque comptime_int comptime_float "
    "?u8 *u8 []u8 [*c]u8 [0]u8 [2]u8 @Vector(2,u8) struct{} enum{a} anytype";
static const char operators[] =
    "+ - * / % +% -| *| << >> <<| & | ^ == < ++ ** || = += orelse catch";
static const char keywords[] = "const var comptime inline packed extern struct union enum if while "
                               "for try return break continue defer errdefer unreachable";
static const char prefixes[] = "& - ! ~ ? * [] [1] comptime\t try\t inline\t packed\t extern\t";
static const char suffixes[] = ".* .? [0] [0..] [1..0] .len .ptr ()";

static size_t below(Text *text, size_t limit) {
    text->random = hash_mix(text->random, 1);
    return (size_t)(text->random >> 32) % limit;
}

/* ---- Finding pieces ---- */

static bool is_in_word(char character) {
    return isalnum((unsigned char)character) || character == '_' || character == '@';
}

static bool is_not_space(char character) {
    return character != ' ';
}

static bool is_in_line(char character) {
    return character != '\n';
}

static bool is_in_operator(char character) {
    return character && strchr("+-*/%|<>&^=", character);
}

/* A run of `belongs`, from a random place on. It is empty when none follows that place. */
static Piece some_run(Text *text, const char *bytes, size_t size, bool (*belongs)(char)) {
    size_t start = below(text, size);
    while (start < size && !belongs(bytes[start])) start++;
    size_t end = start;
    while (end < size && belongs(bytes[end])) end++;
    while (start > 0 && end > start && belongs(bytes[start - 1])) start--;
    return (Piece){bytes + start, end - start};
}

static Piece own(Text *text, bool (*belongs)(char)) {
    return some_run(text, text->bytes, text->size, belongs);
}

static Piece one_of(Text *text, const char *choices) {
    return some_run(text, choices, strlen(choices), is_not_space);
}

static bool is_listed(Piece word, const char *choices) {
    return memmem(choices, strlen(choices), word.start, word.length);
}

/* Most often, a word of the same class. */
static Piece word_like(Text *text, Piece word) {
    if (word.length == 0 || below(text, 4) == 0) return own(text, is_in_word);
    if (isdigit((unsigned char)*word.start)) return one_of(text, numbers);
    if (word.length > 1 && is_listed(word, types)) return one_of(text, types);
    if (word.length > 1 && is_listed(word, keywords)) return one_of(text, keywords);
    return own(text, is_in_word);
}

/* ---- Changing them ---- */

static void replace(Text *text, Piece old, Piece new) {
    char copy[LONGEST_PIECE];
    if (new.length > sizeof copy || text->size - old.length + new.length > text->capacity) return;
    memcpy(copy, new.start, new.length);
    size_t at = (size_t)(old.start - text->bytes), rest = text->size - at - old.length;
    memmove(text->bytes + at + new.length, old.start + old.length, rest);
    memcpy(text->bytes + at, copy, new.length);
    text->size = at + new.length + rest;
}

static Piece before(Piece piece) {
    return (Piece){piece.start, 0};
}

static Piece after(Piece piece) {
    return (Piece){piece.start + piece.length, 0};
}

static void mutate(Text *text) {
    Piece word = own(text, is_in_word), line = own(text, is_in_line);
    switch (below(text, 10)) {
    case 0: return replace(text, line, before(line));
    case 1: return replace(text, before(line), own(text, is_in_line));
    case 2: return replace(text, own(text, is_in_operator), one_of(text, operators));
    case 3: return replace(text, before(word), one_of(text, prefixes));
    case 4: return replace(text, after(word), one_of(text, suffixes));
    case 5: return replace(text, word, one_of(text, below(text, 2) ? numbers : types));
    default: return replace(text, word, word_like(text, word));
    }
}

size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t size, size_t capacity, unsigned seed) {
    Text text = {(char *)bytes, size, capacity, hash_mix(0, seed)};
    if (size == 0 || below(&text, 8) == 0) return LLVMFuzzerMutate(bytes, size, capacity);
    mutate(&text);
    return text.size;
}
