/* A COFF file as an Object. What its code and tables mean is its own affair, but every number that
 * the loader takes for granted is checked. */
#include "base/hash.h"
#include "object/coff_reader.h"

#include <stdlib.h>

static bool starts_with(const char *name, const char *prefix) {
    return strncmp(name, prefix, strlen(prefix)) == 0;
}

/* ---- Sections ---- */

static SectionKind kind_of(const CoffSection *header, const char *name) {
    if (starts_with(name, ".debug_")) return SECTION_DEBUG;
    if (strcmp(name, ".tls") == 0) return SECTION_THREAD_LOCALS;
    if (header->flags & COFF_HAS_ZEROS) return SECTION_VARIABLES;
    if (header->flags & COFF_IS_RUN) return SECTION_CODE;
    if (strcmp(name, ".pdata") == 0) return SECTION_FRAMES;
    return header->flags & COFF_IS_WRITTEN ? SECTION_VARIABLES : SECTION_CONSTANTS;
}

/* It follows any others of its name and kind. */
static Placed place(Object *object, const char *name, SectionKind kind, bool is_zeros,
                    uint64_t size, uint64_t alignment) {
    uint32_t number = object_section(object, name, kind, is_zeros);
    if (!number) return (Placed){0};
    Section *section = &object->sections.items[number];
    uint64_t offset = align_up(section->size, alignment);
    section->size = offset + size;
    section->alignment = max_u64(section->alignment, alignment);
    return (Placed){number, offset, .size = size};
}

/* Every common variable gets the most that any has asked for. */
static void read_directives(Reader *r, const CoffSection *header) {
    const char *at =
        arena_string(&r->object->arena, r->file.bytes + header->contents_at, header->size);
    while (at && (at = strstr(at, "-aligncomm:")) && (at = strchr(at, ','))) {
        uint64_t log2 = min_u64(strtoul(at + 1, NULL, 10), floor_log2(TYPE_MAX_ALIGNMENT));
        r->common_alignment = max_u64(r->common_alignment, (uint64_t)1 << log2);
    }
}

static bool read_section(Reader *r, uint32_t index) {
    Object *object = r->object;
    const CoffSection *header = &r->file.sections[index - 1];
    CoffShortName room;
    const char *name = coff_section_name(&r->file, header, room);
    if (!name) return refuse(r, "is damaged");
    bool is_zeros = header->flags & COFF_HAS_ZEROS;
    if (strcmp(name, ".drectve") == 0 && !is_zeros) read_directives(r, header);
    if (header->flags & (COFF_IS_FOR_LINKER | COFF_IS_DISCARDED) &&
        (is_zeros || !starts_with(name, ".debug_")))
        return true;
    if (!(name = arena_string(&object->arena, name, strcspn(name, "$")))) return false;
    uint32_t bits = header->flags >> COFF_ALIGNMENT_SHIFT & 15;
    Placed *placed = &r->placed[index];
    *placed = place(object, name, kind_of(header, name), is_zeros, header->size,
                    bits ? 1U << (bits - 1) : 16);
    if (!placed->number || is_zeros) return placed->number;
    Piece whole = {(const uint8_t *)r->file.bytes + header->contents_at, .offset = placed->offset,
                   .size = header->size};
    if (!object_add_piece(object, placed->number, whole)) return false;
    placed->piece = object->sections.items[placed->number].last;
    return true;
}

/* ---- Symbols ---- */

static bool is_in_section(const Reader *r, const CoffSymbol *entry) {
    return entry->section > 0 && (uint32_t)entry->section <= r->file.section_count;
}

/* A section has copies if it, or its parent, says so in the record after its symbol. */
static void find_copies(Reader *r) {
    for (int is_child = false; is_child <= true; is_child++) {
        CoffSymbol entry;
        for (uint32_t i = 0; i < r->file.symbol_count; i += 1 + entry.follower_count) {
            entry = coff_symbol(&r->file, i);
            if (!is_in_section(r, &entry) || !coff_is_of_section(&entry)) continue;
            CoffFollower follower = coff_follower(&r->file, i);
            uint32_t selection = follower.section.selection;
            uint32_t parent = follower.section.parent | (uint32_t)follower.section.parent_high
                                                            << 16;
            r->placed[entry.section].has_copies =
                selection == COFF_WITH_PARENT
                    ? parent <= r->file.section_count && r->placed[parent].has_copies
                    : selection >= COFF_ANY_COPY;
        }
    }
}

static ObjectSymbolKind defined_kind(const Reader *r, const CoffSymbol *entry, uint32_t section) {
    SectionKind kind = r->object->sections.items[section].kind;
    if (coff_is_of_section(entry) || kind == SECTION_DEBUG) return OBJECT_NOTHING;
    if (kind == SECTION_THREAD_LOCALS) return OBJECT_THREAD_LOCAL;
    return kind == SECTION_CODE && entry->type == COFF_FUNCTION_TYPE ? OBJECT_FUNCTION
                                                                     : OBJECT_DATA;
}

/* For now its size reaches to the end of the file's section. */
static bool define(const Reader *r, ObjectSymbol *symbol, const CoffSymbol *entry) {
    Placed *placed = &r->placed[entry->section];
    if (!placed->number) return true;
    if (entry->value > placed->size) return refuse(r, "is damaged");
    symbol->section = placed->number;
    symbol->offset = placed->offset + entry->value;
    symbol->size = placed->size - entry->value;
    symbol->kind = defined_kind(r, entry, placed->number);
    if (!placed->has_copies || symbol->linkage != TN_LINKAGE_EXTERNAL) return true;
    symbol->linkage = TN_LINKAGE_WEAK;
    placed->has_yielded |= object_has_yielded(r->object, symbol->name);
    return true;
}

static void define_common(Reader *r, ObjectSymbol *symbol, uint32_t size) {
    Placed placed = place(r->object, ".bss", SECTION_VARIABLES, true, size, r->common_alignment);
    symbol->section = placed.number;
    symbol->offset = placed.offset;
    symbol->kind = OBJECT_DATA;
    symbol->linkage = TN_LINKAGE_COMMON;
}

/* An alias falls back on what it names, which may be weak too. */
static bool find_fallback(const Reader *r, uint32_t index, CoffSymbol *entry) {
    enum { LONGEST_CHAIN = 8 };
    for (int step = 0; step < LONGEST_CHAIN; step++) {
        index = coff_follower(&r->file, index).weak.fallback;
        if (index >= r->file.symbol_count) return false;
        *entry = coff_symbol(&r->file, index);
        if (entry->storage != COFF_WEAK) return true;
    }
    return false;
}

/* The names that begin with a dot are a linker's business alone. */
static bool read_symbol(Reader *r, uint32_t index, CoffSymbol entry) {
    ObjectSymbol *symbol = &r->object->symbols.items[r->first_symbol + index];
    CoffShortName room;
    const char *name = coff_symbol_name(&r->file, &entry, room);
    if (!name) return refuse(r, "is damaged");
    if (name == room && !(name = arena_string(&r->object->arena, room, strlen(room)))) return false;
    symbol->name = name;
    bool is_weak = entry.storage == COFF_WEAK, is_own = *name == '.' || *name == '\0';
    if (!is_own && (is_weak || entry.storage == COFF_EXTERNAL))
        symbol->linkage = is_weak ? TN_LINKAGE_WEAK : TN_LINKAGE_EXTERNAL;
    if (is_weak && !find_fallback(r, index, &entry)) return refuse(r, "is damaged");
    if (is_in_section(r, &entry)) {
        if (!define(r, symbol, &entry)) return false;
        if (is_own) symbol->kind = OBJECT_NOTHING;
    } else if (symbol->linkage == TN_LINKAGE_EXTERNAL && !entry.section && entry.value) {
        define_common(r, symbol, entry.value);
    } else if (symbol->linkage != TN_LINKAGE_INTERNAL && (is_weak || !entry.section) &&
               strcmp(name, COFF_THREAD_INDEX) != 0) {
        symbol->kind = OBJECT_UNKNOWN;
    }
    return true;
}

/* The object's own first symbol is none. */
static bool read_symbols(Reader *r) {
    Object *object = r->object;
    uint32_t known = object->symbols.count;
    uint64_t end = (uint64_t)(r->first_symbol = known ? known : 1) + r->file.symbol_count;
    if (end >> FIXUP_TARGET_BITS) return refuse(r, "has too many symbols");
    if (!vector_resize(&object->job->heap, &object->symbols, end)) return false;
    for (uint32_t i = known; i < end; i++)
        object->symbols.items[i] =
            (ObjectSymbol){.name = "", .called = i, .addressed = i, .linkage = TN_LINKAGE_INTERNAL};
    find_copies(r);
    CoffSymbol entry;
    for (uint32_t i = 0; i < r->file.symbol_count; i += 1 + entry.follower_count)
        if (!read_symbol(r, i, entry = coff_symbol(&r->file, i))) return false;
    return true;
}

static bool read_file(Object *object, const Buffer *file) {
    enum { LEAST_COMMON_ALIGNMENT = 32 };
    Reader r = {object, .common_alignment = LEAST_COMMON_ALIGNMENT};
    const char *complaint = coff_open(&r.file, file);
    if (complaint) return refuse(&r, complaint);
    if (!(r.placed = ARENA_ARRAY(&object->arena, Placed, r.file.section_count + 1))) return false;
    for (uint32_t i = 1; i <= r.file.section_count; i++)
        if (!read_section(&r, i)) return false;
    if (!read_symbols(&r)) return false;
    for (uint32_t i = 1; i <= r.file.section_count; i++)
        if (!coff_read_relocations(&r, i)) return false;
    return !object->job->error;
}

/* ---- The files together ---- */

static int compare_places(const void *left, const void *right) {
    const ObjectSymbol *a = *(ObjectSymbol *const *)left, *b = *(ObjectSymbol *const *)right;
    if (a->section != b->section) return a->section < b->section ? -1 : 1;
    return (a->offset > b->offset) - (a->offset < b->offset);
}

/* The file has no sizes, so a function ends where the next begins. */
static bool size_functions(Object *object) {
    ObjectSymbol **functions = ARENA_ARRAY(&object->arena, ObjectSymbol *, object->symbols.count);
    if (!functions) return false;
    size_t count = 0;
    VECTOR_EACH (symbol, &object->symbols)
        if (symbol->kind == OBJECT_FUNCTION) functions[count++] = symbol;
    qsort((void *)functions, count, sizeof *functions, compare_places);
    for (size_t i = count; i-- > 1;) {
        ObjectSymbol *function = functions[i - 1], *next = functions[i];
        if (function->section != next->section) continue;
        uint64_t distance = next->offset - function->offset;
        function->size = min_u64(function->size, distance ? distance : next->size);
    }
    return true;
}

typedef struct Sought {
    const Object *object;
    const char *name;
} Sought;

static bool is_sought(const void *key, uint32_t number) {
    const Sought *sought = key;
    return strcmp(sought->object->symbols.items[number].name, sought->name) == 0;
}

static uint32_t hash_name(const ObjectSymbol *symbol) {
    return (uint32_t)hash_bytes(symbol->name, strlen(symbol->name));
}

/* What one file imports from another becomes an unlisted name for the definition. */
static void join_files(Object *object) {
    Index defined = {0};
    VECTOR_EACH (symbol, &object->symbols)
        if (symbol->section && symbol->linkage != TN_LINKAGE_INTERNAL)
            index_add(&object->job->heap, &defined, hash_name(symbol), symbol->called);
    VECTOR_EACH (symbol, &object->symbols) {
        if (symbol->section || symbol->kind == OBJECT_NOTHING) continue;
        uint32_t found =
            index_find(&defined, hash_name(symbol), is_sought, &(Sought){object, symbol->name});
        if (!found) continue;
        *symbol = object->symbols.items[found];
        symbol->kind = OBJECT_NOTHING;
    }
    index_free(&object->job->heap, &defined);
}

bool coff_read(Object *object, const Buffer *files, uint32_t count) {
    for (uint32_t i = 0; i < count; i++)
        if (!read_file(object, &files[i])) return false;
    if (count > 1) join_files(object);
    return size_functions(object) && !object->job->error;
}
