/* Harmless names for a C header. */
#include "reflect/c_name.h"

/* The keywords of C23, C++23 and their GNU dialects, what the header's own includes define, and the
 * lower-case macros that compilers and usual C libraries have. Each has a space on both sides. */
static const char reserved[] =
    " alignas alignof and and_eq asm assert auto bitand bitor bool break case catch cdecl char"
    " class co_await co_return co_yield compl complex concept const const_cast consteval"
    " constexpr constinit continue decltype default delete do double dynamic_cast else enum"
    " errno explicit export extern false float for friend goto i386 if imaginary inline int"
    " linux long main mutable namespace new noexcept noreturn not not_eq nullptr offsetof"
    " operator or or_eq private protected public register reinterpret_cast requires restrict"
    " return short signed sizeof static static_assert static_cast std stderr stdin stdout struct"
    " switch template this thread_local throw true try typedef typeid typename typeof"
    " typeof_unqual union unix unreachable unsigned using va_list virtual void volatile while"
    " xor xor_eq _cdecl _fastcall _pascal _stdcall _thiscall EOF NULL UNALIGNED WIN32 WIN64"
    " WINNT ";

static bool is_letter(char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
}

static bool is_word_character(char c) {
    return is_letter(c) || (c >= '0' && c <= '9') || c == '_';
}

static bool starts_with(const char *text, const char *start) {
    return strncmp(text, start, strlen(start)) == 0;
}

static bool ends_with(const char *text, const char *end) {
    size_t length = strlen(text), end_length = strlen(end);
    return length >= end_length && strcmp(text + length - end_length, end) == 0;
}

static bool is_listed(const char *word) {
    size_t length = strlen(word);
    for (const char *at = reserved; (at = strstr(at + 1, word));)
        if (at[-1] == ' ' && at[length] == ' ') return true;
    return false;
}

/* An underscore at the end takes a word out of all of these. */
static bool is_claimed(const char *word) {
    static const char *const limits[] = {"INT",   "UINT", "SIZE_", "PTRDIFF_",
                                         "WCHAR", "WINT", "SIG_"};
    if (ends_with(word, "_")) return false;
    bool is_limit = ends_with(word, "_MAX") || ends_with(word, "_MIN") || ends_with(word, "_C") ||
                    ends_with(word, "_WIDTH");
    for (size_t i = 0; is_limit && i < COUNT_OF(limits); i++)
        if (starts_with(word, limits[i])) return true;
    return ends_with(word, "_t") || starts_with(word, "TENON_") || starts_with(word, "tn_") ||
           is_listed(word);
}

/* Names that begin with two underscores, or with one and a capital, are the compiler's. */
static bool has_harmless_start(const char *text) {
    if (text[0] != '_') return is_letter(text[0]);
    return text[1] != '_' && !(text[1] >= 'A' && text[1] <= 'Z');
}

bool c_name_is_identifier(const char *text) {
    for (const char *at = text; *at; at++)
        if (!is_word_character(*at)) return false;
    return is_letter(text[0]) || text[0] == '_';
}

bool c_name_is_harmless(const char *text) {
    return c_name_is_identifier(text) && has_harmless_start(text) && !is_claimed(text);
}

/* Each run of other characters within the text becomes one underscore. */
static void add_harmless(Buffer *name, const char *text) {
    while (*text && !is_word_character(*text)) text++;
    if (!has_harmless_start(text)) buffer_add_char(name, 'n');
    for (const char *at = text; *at; at++) {
        if (!is_word_character(*at)) continue;
        if (at > text && !is_word_character(at[-1])) buffer_add_char(name, '_');
        buffer_add_char(name, *at);
    }
    if (!name->failed && is_claimed(buffer_text(name))) buffer_add_char(name, '_');
    if (!name->failed && !has_harmless_start(buffer_text(name))) name->bytes[0] = 'n';
}

static bool is_taken(const CScope *scope, const Buffer *name) {
    return scope && intern_find(&scope->names, name->bytes, name->length);
}

const char *c_name_claim(CScope *scope, const CScope *avoided, const char *wanted) {
    Heap *heap = scope->names.arena.heap;
    Buffer name = {.heap = heap};
    add_harmless(&name, wanted);
    size_t stem = name.length;
    uint64_t key = hash_bytes(buffer_text(&name), name.failed ? 0 : stem);
    uintptr_t suffix = map_get(&scope->next_suffix, key);
    while (!name.failed && (is_taken(scope, &name) || is_taken(avoided, &name))) {
        name.length = stem;
        buffer_format(&name, "_%zu", (size_t)++suffix + 1);
    }
    bool is_kept = !name.failed && (!suffix || map_put(heap, &scope->next_suffix, key, suffix));
    Name claimed = is_kept ? intern(&scope->names, name.bytes, name.length) : 0;
    buffer_free(&name);
    return claimed ? interned(&scope->names, claimed)->text : "?";
}

void c_scope_free(CScope *scope) {
    map_free(scope->names.arena.heap, &scope->next_suffix);
    interner_free(&scope->names);
}

/* In octal, nothing can end the literal, form a trigraph, or close a comment around it. */
void c_add_escaped(Buffer *output, const char *text) {
    for (; *text; text++) {
        if (is_word_character(*text) || strchr(" .,()[]-", *text))
            buffer_add_char(output, *text);
        else
            buffer_format(output, "\\%03o", (unsigned char)*text);
    }
}
