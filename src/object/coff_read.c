/* A COFF file as an Object. What its code and tables mean is its own affair, but every number that
 * the loader takes for granted is checked. */
#include "object/coff.h"
#include "object/coff_file.h"

#include <stdlib.h>

/* Where one of the file's sections has gone. */
typedef struct Placed {
    uint32_t number; /* the object's section, or zero */
    uint64_t offset, size;
    Piece *piece; /* NULL for zeros */
    bool has_copies;
} Placed;

typedef struct Reader {
    Object *object;
    CoffFile file;
    Placed *placed; /* by the file's section */
    uint64_t common_alignment;
} Reader;

static bool refuse(const Reader *r, const char *complaint) {
    return job_fail(r->object->job, TN_ERROR_ARGUMENT, "the object %s", complaint);
}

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
    return (Placed){number, offset, size, NULL, false};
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

static bool is_of_section(const CoffSymbol *entry) {
    return entry->storage == COFF_STATIC && entry->follower_count && entry->type == 0;
}

/* A section has copies if it, or its parent, says so in the record after its symbol. */
static void find_copies(Reader *r) {
    for (int is_child = false; is_child <= true; is_child++) {
        CoffSymbol entry;
        for (uint32_t i = 0; i < r->file.symbol_count; i += 1 + entry.follower_count) {
            entry = coff_symbol(&r->file, i);
            if (!is_in_section(r, &entry) || !is_of_section(&entry)) continue;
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
    if (is_of_section(entry) || kind == SECTION_DEBUG) return OBJECT_NOTHING;
    if (kind == SECTION_THREAD_LOCALS) return OBJECT_THREAD_LOCAL;
    return kind == SECTION_CODE && entry->type == COFF_FUNCTION_TYPE ? OBJECT_FUNCTION
                                                                     : OBJECT_DATA;
}

/* For now its size reaches to the end of the file's section. */
static bool define(const Reader *r, ObjectSymbol *symbol, const CoffSymbol *entry) {
    const Placed *placed = &r->placed[entry->section];
    if (!placed->number) return true;
    if (entry->value > placed->size) return refuse(r, "is damaged");
    symbol->section = placed->number;
    symbol->offset = placed->offset + entry->value;
    symbol->size = placed->size - entry->value;
    symbol->kind = defined_kind(r, entry, placed->number);
    if (placed->has_copies && symbol->linkage == TN_LINKAGE_EXTERNAL)
        symbol->linkage = TN_LINKAGE_WEAK;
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
    ObjectSymbol *symbol = &r->object->symbols.items[index + 1];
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

/* Each has the number after its own, for the object's first is none. */
static bool read_symbols(Reader *r) {
    Object *object = r->object;
    if ((r->file.symbol_count + 1ULL) >> FIXUP_TARGET_BITS)
        return refuse(r, "has too many symbols");
    if (!vector_resize(&object->job->heap, &object->symbols, r->file.symbol_count + 1))
        return false;
    for (uint32_t i = 0; i < object->symbols.count; i++)
        object->symbols.items[i] =
            (ObjectSymbol){.name = "", .called = i, .addressed = i, .linkage = TN_LINKAGE_INTERNAL};
    find_copies(r);
    CoffSymbol entry;
    for (uint32_t i = 0; i < r->file.symbol_count; i += 1 + entry.follower_count)
        if (!read_symbol(r, i, entry = coff_symbol(&r->file, i))) return false;
    return size_functions(object);
}

/* ---- Relocations ---- */

/* A copy of a section's contents, and the relocations that are still to be read. */
typedef struct Relocating {
    uint8_t *bytes;
    uint32_t size;
    SectionKind kind;
    const CoffRelocation *next, *end;
    Fixup *fixups;
    uint32_t count;
} Relocating;

static ObjectSymbol *target_of(const Reader *r, const CoffRelocation *relocation) {
    return relocation->symbol < r->file.symbol_count
               ? &r->object->symbols.items[relocation->symbol + 1]
               : NULL;
}

/* The process has no block for the object's thread-locals, so the code must call for them. */
static bool read_thread_local(const Reader *r, Relocating *s, uint32_t offset) {
    enum { FROM_THE_END = -4 };
    ObjectSymbol *variable = s->next < s->end ? target_of(r, s->next) : NULL;
    bool is_variable =
        variable && (variable->kind == OBJECT_THREAD_LOCAL || variable->kind == OBJECT_UNKNOWN);
    uint32_t call =
        is_variable ? r->object->isa->restore_thread_helper(s->bytes, s->size, offset) : 0;
    if (!call)
        return refuse(r, "has thread-locals that a JIT cannot load: on Windows only the direct "
                         "back end's can be");
    variable->kind = OBJECT_THREAD_LOCAL;
    s->fixups[s->count++] =
        (Fixup){offset, s->next++->symbol + 1, FIXUP_THREAD_LOCAL, FROM_THE_END};
    s->fixups[s->count++] =
        (Fixup){offset + call, HELPER_THREAD_LOCAL, FIXUP_HELPER_CALL, FROM_THE_END};
    return true;
}

/* A linker has every symbol within reach, and a JIT has not. So a call may go by a stub, and the
 * taking of an address becomes a load from the table. Any other operand follows a ModRM byte. */
static FixupKind kind_in_code(uint8_t *field, uint32_t offset) {
    enum { LEA = 0x8d, LOAD = 0x8b, REX_W = 0x48, RELATIVE = 0x05, NOT_REGISTER = 0xc7 };
    if (offset >= 1 && (field[-1] & NOT_REGISTER) != RELATIVE) return FIXUP_CALL;
    if (offset < 3 || field[-2] != LEA || (field[-3] & ~7) != REX_W) return FIXUP_DISTANCE_32;
    field[-2] = LOAD;
    return FIXUP_ADDRESS;
}

/* FIXUP_KIND_COUNT for one that cannot be loaded. */
static FixupKind fixup_kind(const Relocating *s, const CoffRelocation *relocation,
                            const ObjectSymbol *target, int64_t addend) {
    uint32_t type = relocation->type;
    if (type == COFF_ADDRESS) return FIXUP_POINTER;
    if (type == COFF_SECTION_OFFSET && s->kind == SECTION_DEBUG)
        return target->kind == OBJECT_THREAD_LOCAL ? FIXUP_THREAD_OFFSET_32 : FIXUP_SECTION_OFFSET;
    if (target->kind == OBJECT_THREAD_LOCAL) return FIXUP_KIND_COUNT;
    if (type == COFF_IMAGE_OFFSET) return FIXUP_IMAGE_OFFSET;
    if (type < COFF_DISTANCE || type > COFF_LAST_DISTANCE) return FIXUP_KIND_COUNT;
    bool may_be_far = s->kind == SECTION_CODE && target->linkage != TN_LINKAGE_INTERNAL;
    return may_be_far && type == COFF_DISTANCE && addend == 0
               ? kind_in_code(s->bytes + relocation->offset, relocation->offset)
               : FIXUP_DISTANCE_32;
}

static bool read_relocation(const Reader *r, Relocating *s) {
    const CoffRelocation *relocation = s->next++;
    const ObjectSymbol *target = target_of(r, relocation);
    uint32_t offset = relocation->offset, size = relocation->type == COFF_ADDRESS ? 8 : 4;
    if (!target || offset > s->size || size > s->size - offset) return refuse(r, "is damaged");
    if (strcmp(target->name, COFF_THREAD_INDEX) == 0) return read_thread_local(r, s, offset);
    bool is_loaded = target->section
                         ? r->object->sections.items[target->section].kind != SECTION_DEBUG
                         : target->kind != OBJECT_NOTHING;
    if (!is_loaded && s->kind != SECTION_DEBUG) return refuse(r, "refers to what is not loaded");
    int64_t addend = 0;
    memcpy(&addend, s->bytes + offset, size);
    memset(s->bytes + offset, 0, size);
    if (size == 4) addend = (int32_t)addend;
    FixupKind kind = fixup_kind(s, relocation, target, addend);
    if (kind == FIXUP_KIND_COUNT)
        return job_fail(r->object->job, TN_ERROR_ARGUMENT,
                        "the object has a relocation of type %u, which cannot be loaded",
                        relocation->type);
    if (relocation->type >= COFF_DISTANCE && relocation->type <= COFF_LAST_DISTANCE)
        addend -= size + (relocation->type - COFF_DISTANCE);
    s->fixups[s->count++] = (Fixup){offset, relocation->symbol + 1, kind, addend};
    return true;
}

static bool read_relocations(Reader *r, uint32_t index) {
    Object *object = r->object;
    Piece *piece = r->placed[index].piece;
    if (!piece) return true;
    uint32_t count;
    const CoffRelocation *first = coff_relocations(&r->file, &r->file.sections[index - 1], &count);
    if (count == 0) return true;
    if (!first) return refuse(r, "is damaged");
    Relocating s = {arena_copy(&object->arena, piece->bytes, piece->size),
                    piece->size,
                    object->sections.items[r->placed[index].number].kind,
                    first,
                    first + count,
                    ARENA_ARRAY(&object->arena, Fixup, count),
                    0};
    if (!s.bytes || !s.fixups) return false;
    while (s.next < s.end)
        if (!read_relocation(r, &s)) return false;
    piece->bytes = s.bytes, piece->fixups = s.fixups, piece->fixup_count = s.count;
    object->fixup_count += s.count;
    return true;
}

bool coff_read(Object *object, const Buffer *file) {
    enum { LEAST_COMMON_ALIGNMENT = 32 };
    Reader r = {object, .common_alignment = LEAST_COMMON_ALIGNMENT};
    const char *complaint = coff_open(&r.file, file);
    if (complaint) return refuse(&r, complaint);
    if (!(r.placed = ARENA_ARRAY(&object->arena, Placed, r.file.section_count + 1))) return false;
    for (uint32_t i = 1; i <= r.file.section_count; i++)
        if (!read_section(&r, i)) return false;
    if (!read_symbols(&r)) return false;
    for (uint32_t i = 1; i <= r.file.section_count; i++)
        if (!read_relocations(&r, i)) return false;
    return !object->job->error;
}
