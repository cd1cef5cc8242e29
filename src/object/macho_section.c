/* Sections' names as Apple's assembler spells them, and the one that each of Tenon's own gets. */
#include "ir/names.h"
#include "object/macho_writer.h"

/* ---- Reading a name ---- */

typedef struct Flag {
    const char *name;
    uint32_t bits;
} Flag;

static const Flag types[] = {{"regular", 0x0},
                             {"zerofill", S_ZEROFILL},
                             {"cstring_literals", 0x2},
                             {"4byte_literals", 0x3},
                             {"8byte_literals", 0x4},
                             {"literal_pointers", 0x5},
                             {"non_lazy_symbol_pointers", 0x6},
                             {"lazy_symbol_pointers", 0x7},
                             {"mod_init_funcs", 0x9},
                             {"mod_term_funcs", 0xa},
                             {"coalesced", 0xb},
                             {"interposing", 0xd},
                             {"16byte_literals", 0xe},
                             {"thread_local_regular", 0x11},
                             {"thread_local_zerofill", S_THREAD_LOCAL_ZEROFILL},
                             {"thread_local_variables", 0x13},
                             {"thread_local_variable_pointers", 0x14},
                             {"thread_local_init_function_pointers", 0x15},
                             {0}};
static const Flag attributes[] = {{"none", 0},
                                  {"pure_instructions", S_ATTR_PURE_INSTRUCTIONS},
                                  {"no_toc", S_ATTR_NO_TOC},
                                  {"strip_static_syms", S_ATTR_STRIP_STATIC_SYMS},
                                  {"no_dead_strip", S_ATTR_NO_DEAD_STRIP},
                                  {"live_support", S_ATTR_LIVE_SUPPORT},
                                  {"self_modifying_code", S_ATTR_SELF_MODIFYING_CODE},
                                  {"debug", S_ATTR_DEBUG},
                                  {0}};

/* These have their flags before any symbol names them. */
static const char *const standards[] = {
    "__TEXT,__text,regular,pure_instructions",
    "__TEXT,__const,regular",
    "__TEXT,__cstring,cstring_literals",
    "__TEXT,__eh_frame,coalesced,no_toc+strip_static_syms+live_support",
    "__DATA,__data,regular",
    "__DATA,__const,regular",
    "__DATA,__bss,zerofill",
    "__DATA,__common,zerofill",
    "__DATA,__mod_init_func,mod_init_funcs",
    "__DATA,__mod_term_func,mod_term_funcs",
    "__DATA,__thread_vars,thread_local_variables",
    "__DATA,__thread_data,thread_local_regular",
    "__DATA,__thread_bss,thread_local_zerofill",
};

typedef struct Word {
    const char *text;
    size_t length;
} Word;

typedef struct Reading {
    MachoSection section;
    bool has_names, has_flags;
    const char *unknown_kind; /* "type" or "attribute", if there is an `unknown` */
    Word unknown;
} Reading;

/* Up to the next of `separators`, which it steps over, and without the spaces around it. */
static Word next_word(const char **at, const char *separators) {
    *at += strspn(*at, " ");
    Word word = {*at, strcspn(*at, separators)};
    *at += word.length + ((*at)[word.length] != '\0');
    while (word.length && word.text[word.length - 1] == ' ') word.length--;
    return word;
}

static bool copy_name(char name[MACHO_NAME_SIZE], Word word) {
    memcpy(name, word.text, min_u64(word.length, MACHO_NAME_SIZE));
    return word.length > 0 && word.length <= MACHO_NAME_SIZE;
}

static void read_flag(Reading *reading, const Flag *known, const char *kind, Word word) {
    for (; known->name; known++)
        if (strlen(known->name) == word.length && memcmp(known->name, word.text, word.length) == 0)
            break;
    reading->section.flags |= known->bits;
    if (known->name || reading->unknown_kind) return;
    reading->unknown_kind = kind;
    reading->unknown = word;
}

static Reading read_name(const char *at) {
    Reading reading = {0};
    reading.has_names = copy_name(reading.section.segment, next_word(&at, ",")) &&
                        copy_name(reading.section.name, next_word(&at, ","));
    reading.has_flags = *at;
    if (*at) read_flag(&reading, types, "type", next_word(&at, ","));
    while (*at) read_flag(&reading, attributes, "attribute", next_word(&at, "+"));
    return reading;
}

static bool find_standard_flags(const MachoSection *section, uint32_t *flags) {
    for (size_t i = 0; i < COUNT_OF(standards); i++) {
        MachoSection standard = read_name(standards[i]).section;
        if (!macho_is_same_section(&standard, section)) continue;
        *flags = standard.flags;
        return true;
    }
    return false;
}

/* ---- Checking a name ---- */

static bool refuse(Job *job, const Symbol *symbol, const char *complaint) {
    return job_fail(job, TN_ERROR_TARGET, "the section '%s' of '%s' %s", symbol->section,
                    symbol_label(symbol), complaint);
}

/* The first to name a section gives it its flags. The map holds one more than those. */
static bool check_flags(Job *job, const Symbol *symbol, Reading *reading, Map *earlier) {
    MachoSection *section = &reading->section;
    uint64_t key = hash_bytes(section, offsetof(MachoSection, address));
    uint32_t given = section->flags;
    if (map_get(earlier, key))
        section->flags = (uint32_t)(map_get(earlier, key) - 1);
    else
        find_standard_flags(section, &section->flags);
    if (reading->has_flags && given != section->flags)
        return refuse(job, symbol, "has another type or other attributes elsewhere");
    if (macho_is_zeros(section) && !(symbol->value && constant_is_zeros(symbol->value)))
        return refuse(job, symbol, "can hold only zeros");
    return map_put(&job->heap, earlier, key, (uintptr_t)section->flags + 1);
}

bool macho_check_section(Job *job, const Symbol *symbol, Map *earlier) {
    Reading reading = read_name(symbol->section);
    if (!reading.has_names)
        return job_fail(job, TN_ERROR_TARGET,
                        "the section '%s' of '%s' is not \"segment,section\" with at most %d "
                        "characters in each, as %s needs",
                        symbol->section, symbol_label(symbol), MACHO_NAME_SIZE,
                        job->module->cx->target->facts.triple);
    if (reading.unknown_kind)
        return job_fail(job, TN_ERROR_TARGET, "the section '%s' of '%s' has the unknown %s '%.*s'",
                        symbol->section, symbol_label(symbol), reading.unknown_kind,
                        (int)reading.unknown.length, reading.unknown.text);
    return check_flags(job, symbol, &reading, earlier);
}

/* ---- An object's sections. Only those that were named for Mach-O have a comma. ---- */

static const char *name_for(const Section *section) {
    static const char *const usual[SECTION_KIND_COUNT][2] = {
        [SECTION_CODE] = {"__TEXT,__text"},
        [SECTION_CONSTANTS] = {"__TEXT,__const"},
        [SECTION_RELOCATED] = {"__DATA,__const"},
        [SECTION_FRAMES] = {"__TEXT,__eh_frame"},
        [SECTION_THREAD_LOCALS] = {"__DATA,__thread_data", "__DATA,__thread_bss"},
        [SECTION_VARIABLES] = {"__DATA,__data", "__DATA,__bss"},
        [SECTION_DEBUG] = {"__DWARF,__,regular,debug"},
    };
    /* The system copies thread-locals from its own two sections alone. */
    if (strchr(section->name, ',') && section->kind != SECTION_THREAD_LOCALS) return section->name;
    if (section_is_in_family(section->name, ".init_array")) return "__DATA,__mod_init_func";
    if (strcmp(section->name, ".gcc_except_table") == 0) return "__TEXT,__gcc_except_tab";
    return usual[section->kind][section->is_zeros];
}

MachoSection macho_section_for(const Section *section) {
    MachoSection found = read_name(name_for(section)).section;
    if (section->kind == SECTION_DEBUG && section->name[0] == '.')
        strncpy(found.name + strlen("__"), section->name + 1, MACHO_NAME_SIZE - sizeof "__");
    find_standard_flags(&found, &found.flags);
    if (section->kind == SECTION_CODE) found.flags |= S_ATTR_SOME_INSTRUCTIONS;
    return found;
}
