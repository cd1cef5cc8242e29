/* Refuses the sections that LLVM would die of, for after a fatal error its memory is lost. */
#include "backend/llvm/emitter.h"
#include "base/hash.h"
#include "ir/names.h"

enum { MACHO_NAME_LIMIT = 16, MACHO_ATTRIBUTE_SHIFT = 8 };

static const char *const macho_types[] = {"regular",
                                          "zerofill",
                                          "cstring_literals",
                                          "4byte_literals",
                                          "8byte_literals",
                                          "16byte_literals",
                                          "literal_pointers",
                                          "non_lazy_symbol_pointers",
                                          "lazy_symbol_pointers",
                                          "mod_init_funcs",
                                          "mod_term_funcs",
                                          "coalesced",
                                          "interposing",
                                          "thread_local_regular",
                                          "thread_local_zerofill",
                                          "thread_local_variables",
                                          "thread_local_variable_pointers",
                                          "thread_local_init_function_pointers",
                                          NULL};
static const char *const macho_attributes[] = {"none",
                                               "pure_instructions",
                                               "no_toc",
                                               "strip_static_syms",
                                               "no_dead_strip",
                                               "live_support",
                                               "self_modifying_code",
                                               "debug",
                                               NULL};

/* Sections that LLVM has given a type before any symbol names them. */
static const char *const macho_standards[][2] = {
    {"__TEXT,__text", "regular,pure_instructions"},
    {"__TEXT,__const", "regular"},
    {"__TEXT,__cstring", "cstring_literals"},
    {"__DATA,__data", "regular"},
    {"__DATA,__const", "regular"},
    {"__DATA,__bss", "zerofill"},
    {"__DATA,__common", "zerofill"},
    {"__DATA,__mod_init_func", "mod_init_funcs"},
    {"__DATA,__mod_term_func", "mod_term_funcs"},
};

typedef struct Word {
    const char *text;
    size_t length;
} Word;

/* Up to the next of `separators`, which it steps over, and without the spaces around it. */
static Word next_word(const char **at, const char *separators) {
    *at += strspn(*at, " ");
    Word word = {*at, strcspn(*at, separators)};
    *at += word.length + ((*at)[word.length] != '\0');
    while (word.length && word.text[word.length - 1] == ' ') word.length--;
    return word;
}

static uint32_t position_of(const Symbol *symbol, const char *const *known, const char *kind,
                            Word word) {
    for (uint32_t i = 0; known[i]; i++)
        if (strlen(known[i]) == word.length && memcmp(known[i], word.text, word.length) == 0)
            return i;
    llvm_stop(TN_ERROR_TARGET, "the section '%s' of '%s' has the unknown %s '%.*s'",
              symbol->section, symbol_label(symbol), kind, (int)word.length, word.text);
}

/* A number for "type,attribute+attribute", which is not zero. */
static uint32_t read_macho_kind(const Symbol *symbol, const char *at) {
    uint32_t kind = 1 + (*at ? position_of(symbol, macho_types, "type", next_word(&at, ",")) : 0);
    while (*at) {
        uint32_t position = position_of(symbol, macho_attributes, "attribute", next_word(&at, "+"));
        if (position) kind |= 1U << (MACHO_ATTRIBUTE_SHIFT + position);
    }
    return kind;
}

static uint64_t key_of(const char *name, size_t length) {
    return hash_bytes(name, length) | 1;
}

static void check_macho_section(Emitter *e, const Symbol *symbol) {
    const char *at = symbol->section;
    Word segment = next_word(&at, ","), section = next_word(&at, ",");
    if (segment.length - 1 >= MACHO_NAME_LIMIT || section.length - 1 >= MACHO_NAME_LIMIT)
        llvm_stop(TN_ERROR_TARGET,
                  "the section '%s' of '%s' is not \"segment,section\" with at most %d characters "
                  "in each, as %s needs",
                  symbol->section, symbol_label(symbol), MACHO_NAME_LIMIT, e->target->facts.triple);
    uint64_t name = key_of(segment.text, section.text + section.length - segment.text);
    uintptr_t kind = read_macho_kind(symbol, at), first = map_get(&e->section_kinds, name);
    for (size_t i = 0; i < COUNT_OF(macho_standards); i++)
        if (name == key_of(macho_standards[i][0], strlen(macho_standards[i][0])))
            first = read_macho_kind(symbol, macho_standards[i][1]);
    if (!first) map_put(&e->heap, &e->section_kinds, name, kind);
    if (first && *at && kind != first)
        llvm_stop(TN_ERROR_TARGET,
                  "the section '%s' of '%s' has another type or other attributes "
                  "elsewhere",
                  symbol->section, symbol_label(symbol));
}

void llvm_check_section(Emitter *e, const Symbol *symbol) {
    const char *section = symbol->section;
    if (strncmp(section, "llvm.", strlen("llvm.")) == 0)
        llvm_stop(TN_ERROR_TARGET, "the section '%s' of '%s' is reserved by LLVM", section,
                  symbol_label(symbol));
    if (e->target->object_format == OBJECT_WASM && symbol->kind == SYMBOL_GLOBAL &&
        section_is_in_family(section, ".text"))
        llvm_stop(TN_ERROR_TARGET, "'%s' cannot be in '%s', for WebAssembly has no data among code",
                  symbol_label(symbol), section);
    if (e->target->object_format == OBJECT_MACHO) check_macho_section(e, symbol);
}
