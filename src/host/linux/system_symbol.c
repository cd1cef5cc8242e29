/* Reads the dynamic symbols of the libraries as they are loaded. dlsym would not give a version. */
#include "host/system_symbol.h"

#include "base/heap.h"

#include <string.h>

/* The first three are in libc_nonshared.a. */
bool system_is_linked_in(const char *name) {
    static const char *const names[] = {"atexit", "at_quick_exit", "pthread_atfork",
                                        "etext",  "edata",         "end"};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        if (strcmp(name, names[i]) == 0) return true;
    return name[0] == '_';
}

#ifdef __GLIBC__
#include <dlfcn.h>
#include <link.h>

enum { VERSION_IS_HIDDEN = 0x8000 };

/* Before 2.34, glibc was several libraries more. */
bool system_symbols_are_known(void) {
    return __GLIBC_PREREQ(2, 34) && libraries_can_be_opened();
}

/* The loader has made some entries absolute, and not others. */
static const void *dynamic_table(const struct link_map *map, ElfW(Sxword) tag) {
    for (const ElfW(Dyn) *entry = map->l_ld; entry->d_tag != DT_NULL; entry++)
        if (entry->d_tag == tag)
            return (void *)(entry->d_un.d_ptr +
                            (entry->d_un.d_ptr < map->l_addr ? map->l_addr : 0));
    return NULL;
}

static const char *version_name(const struct link_map *map, uint32_t number) {
    const char *names = dynamic_table(map, DT_STRTAB), *at = dynamic_table(map, DT_VERDEF);
    for (const ElfW(Verdef) * version; (version = (const void *)at);) {
        if (version->vd_ndx == number && !(version->vd_flags & VER_FLG_BASE))
            return names + ((const ElfW(Verdaux) *)(at + version->vd_aux))->vda_name;
        at = version->vd_next ? at + version->vd_next : NULL;
    }
    return NULL;
}

/* The number of the symbol's default version, or zero. A GNU hash table is four counts, a filter,
 * buckets, and a word for each symbol whose lowest bit ends its bucket. */
static uint32_t find_default(const struct link_map *map, const char *name) {
    const uint32_t *table = dynamic_table(map, DT_GNU_HASH);
    const ElfW(Sym) *symbols = dynamic_table(map, DT_SYMTAB);
    const ElfW(Half) *versions = dynamic_table(map, DT_VERSYM);
    const char *names = dynamic_table(map, DT_STRTAB);
    if (!table || !symbols || !versions || !names) return 0;
    uint32_t hash = 5381;
    for (const char *at = name; *at; at++) hash = 33 * hash + (uint8_t)*at;
    const uint32_t *buckets = table + 4 + table[2] * (sizeof(void *) / sizeof *table);
    for (uint32_t number = buckets[hash % table[0]]; number >= table[1]; number++) {
        if (symbols[number].st_shndx != SHN_UNDEF && !(versions[number] & VERSION_IS_HIDDEN) &&
            strcmp(names + symbols[number].st_name, name) == 0)
            return number;
        if (buckets[table[0] + number - table[1]] & 1) break;
    }
    return 0;
}

static SystemSymbol find_in(Library **library, const char *file, const char *name) {
    const struct link_map *map;
    if (!*library) *library = library_open(file);
    if (!*library || dlinfo(*library, RTLD_DI_LINKMAP, (void *)&map) != 0) return (SystemSymbol){0};
    uint32_t number = find_default(map, name);
    if (!number) return (SystemSymbol){0};
    int type = ELF64_ST_TYPE(((const ElfW(Sym) *)dynamic_table(map, DT_SYMTAB))[number].st_info);
    uint32_t version = ((const ElfW(Half) *)dynamic_table(map, DT_VERSYM))[number];
    return (SystemSymbol){file, version_name(map, version),
                          type == STT_TLS      ? ADDRESS_THREAD_LOCAL
                          : type == STT_OBJECT ? ADDRESS_VARIABLE
                                               : ADDRESS_FUNCTION};
}

SystemSymbol system_symbol(SystemLibraries *system, const char *name) {
    SystemSymbol found = find_in(&system->opened[0], "libm.so.6", name);
    if (!found.library) found = find_in(&system->opened[1], "libc.so.6", name);
    if (!found.library && name[0] == '_')
        found = find_in(&system->opened[2], "libgcc_s.so.1", name);
    return found;
}
#else
bool system_symbols_are_known(void) {
    return false;
}

SystemSymbol system_symbol(SystemLibraries *system, const char *name) {
    (void)system, (void)name;
    return (SystemSymbol){0};
}
#endif
