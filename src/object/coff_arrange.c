/* What MinGW does by convention, where ELF has a mark or a relocation for it. */
#include "ir/names.h"
#include "object/coff_writer.h"

#include <stdio.h>
#include <stdlib.h>

enum { ADDRESS_SIZE = 8 };

const char *coff_join(CoffWriter *w, const char *first, const char *second) {
    size_t size = strlen(first) + strlen(second) + 1;
    char *whole = arena_allocate(&w->object->arena, size);
    if (whole) snprintf(whole, size, "%s%s", first, second);
    return whole ? whole : "";
}

static uint32_t add_whole_section(Object *object, const char *name, SectionKind kind, Piece piece) {
    uint32_t number = object_add_section(object, name, kind, false);
    if (!number || !object_add_piece(object, number, piece)) return 0;
    object->sections.items[number].size = piece.size;
    return number;
}

/* Zero after a failure. */
static SymbolId leader_of(CoffWriter *w, uint32_t group) {
    const tn_module *m = w->job->module;
    const char *name = module_group_name(m, group);
    const Symbol *leader = module_find_symbol(m, name);
    if (leader && leader->group == group && leader->linkage != TN_LINKAGE_INTERNAL)
        return leader->id;
    job_fail(w->job, TN_ERROR_TARGET,
             "the group '%s' has no exported member of that name, as %s needs", name,
             m->cx->target->facts.triple);
    return 0;
}

/* ---- Constructors and destructors. Their lists run the other way from ELF's. ---- */

/* GNU's linker would keep an entry that went with a dropped leader, and lld may drop one whose
 * leader is only unused. So the entry is in no group, and leads to code that goes on to its
 * function only if this object's leader has stayed. Both linkers leave a zero for one that has not.
 */
static void guard_entry(CoffWriter *w, uint32_t group, Piece *entry) {
    enum { LEADER_AT = 1, FUNCTION_AT = 9 };
    /* mov eax, leader; test eax, eax; jnz function; ret */
    static const uint8_t code[] = {0xb8, 0, 0, 0, 0, 0x85, 0xc0, 0x0f, 0x85, 0, 0, 0, 0, 0xc3};
    Object *object = w->object;
    SymbolId leader = leader_of(w, group);
    uint32_t start = leader ? object_add_start(object, object->symbols.items[leader].section) : 0;
    Fixup *fixups = ARENA_ARRAY(&object->arena, Fixup, 3);
    if (!start || !fixups) return;
    fixups[0] = (Fixup){LEADER_AT, start, FIXUP_IMAGE_OFFSET, 0};
    fixups[1] = (Fixup){FUNCTION_AT, entry->fixups->target, FIXUP_CALL, -4};
    uint32_t guard = add_whole_section(object, ".text", SECTION_CODE,
                                       (Piece){code, fixups, 0, sizeof code, 2, NULL});
    if (!guard) return;
    fixups[2] = (Fixup){0, object_add_start(object, guard), FIXUP_POINTER, 0};
    entry->fixups = &fixups[2];
}

static void reverse_pieces(Section *section) {
    Piece *reversed = NULL;
    section->last = section->first;
    for (Piece *piece = section->first, *next; piece; piece = next) {
        next = piece->next;
        piece->offset = section->size - piece->offset - piece->size;
        piece->next = reversed;
        reversed = piece;
    }
    section->first = reversed;
}

static void turn_list(CoffWriter *w, Section *section) {
    const char *priority = strchr(section->name + 1, '.');
    char ending[16] = "";
    if (priority)
        snprintf(ending, sizeof ending, ".%05u",
                 (uint16_t)(TN_DEFAULT_PRIORITY - strtoul(priority + 1, NULL, 10)));
    bool constructs = section_is_in_family(section->name, ".init_array");
    section->name = coff_join(w, constructs ? ".ctors" : ".dtors", ending);
    section->kind = SECTION_VARIABLES; /* as the rest of the list is, or lld would part them */
    reverse_pieces(section);
}

/* A section's pieces are in the order of their symbols. */
static void arrange_lists(CoffWriter *w) {
    Object *object = w->object;
    uint32_t count = object->sections.count;
    Piece **reached = ARENA_ARRAY(&object->arena, Piece *, count); /* by section */
    for (SymbolId id = 1; id < w->job->module->symbols.count && !w->job->error; id++) {
        const Symbol *symbol = module_symbol(w->job->module, id);
        ObjectSymbol placed = object->symbols.items[id];
        if (!symbol->is_startup || !placed.section) continue;
        Piece **piece = &reached[placed.section];
        if (!*piece) *piece = object->sections.items[placed.section].first;
        while ((*piece)->offset < placed.offset || !(*piece)->size) *piece = (*piece)->next;
        if (symbol->group && !w->job->exposures) guard_entry(w, symbol->group, *piece);
    }
    for (uint32_t number = 1; number < count && !w->job->error; number++)
        if (reached[number]) turn_list(w, &object->sections.items[number]);
}

/* ---- The addresses of imports. A linker can fill in a pointer from a DLL, or with null. ---- */

static void add_pointer(CoffWriter *w, uint32_t import) {
    Object *object = w->object;
    const Fixup *fixup =
        arena_copy(&object->arena, &(Fixup){0, import, FIXUP_POINTER, 0}, sizeof *fixup);
    Piece piece = {NULL, fixup, 0, ADDRESS_SIZE, 1, NULL};
    uint32_t number = fixup ? add_whole_section(object, ".rdata", SECTION_RELOCATED, piece) : 0;
    uint32_t own = number ? object_add_start(object, number) : 0;
    if (!own) return;
    ObjectSymbol *symbol = &object->symbols.items[own];
    symbol->name = coff_join(w, COFF_POINTER_PREFIX, object->symbols.items[import].name);
    symbol->linkage = TN_LINKAGE_DISCARDABLE;
    object->sections.items[number].owner = w->pointers[import] = own;
    object->sections.items[number].alignment = ADDRESS_SIZE;
}

/* ---- Thread-locals that are realigned ---- */

/* The function that code calls for one. It has no frame. */
static void add_locator(CoffWriter *w, SymbolId variable) {
    enum { INDEX_AT = 3, RETURN = 0xc3, ROOM = 32 + sizeof(CoffRealigning) };
    Object *object = w->object;
    CoffRealigning realigning = coff_realigning(w->job, module_symbol(w->job->module, variable));
    uint8_t *code = arena_allocate(&object->arena, ROOM);
    Fixup *fixups = ARENA_ARRAY(&object->arena, Fixup, 2);
    if (!code || !fixups) return;
    Fixup within = object->isa->bypass_thread_helper(code + INDEX_AT, FIXUP_THREAD_OFFSET_32);
    fixups[0] = (Fixup){INDEX_AT, HELPER_THREAD_LOCAL, FIXUP_HELPER_CALL, -4};
    fixups[1] = (Fixup){INDEX_AT + within.offset, variable, within.kind, 0};
    uint32_t size = fixups[1].offset + sizeof(uint32_t);
    code[0] = COFF_UNREADY_PREFIX;
    memcpy(code + size, &realigning, sizeof realigning);
    size += sizeof realigning;
    code[size++] = RETURN;
    uint32_t number =
        add_whole_section(object, ".text", SECTION_CODE, (Piece){code, fixups, 0, size, 2, NULL});
    if (number) w->locators[variable] = object_add_start(object, number);
}

/* ---- Both, for what code refers to ---- */

static void serve_piece(CoffWriter *w, const Piece *piece) {
    for (const Fixup *fixup = piece->fixups; fixup < piece->fixups + piece->fixup_count; fixup++) {
        if (fixup->kind != FIXUP_ADDRESS && fixup->kind != FIXUP_THREAD_LOCAL) continue;
        const ObjectSymbol *target = object_target(w->object, fixup);
        uint32_t id = (uint32_t)(target - w->object->symbols.items);
        if (fixup->kind == FIXUP_ADDRESS) {
            if (!target->section && !w->pointers[id]) add_pointer(w, id);
        } else if (!w->locators[id] &&
                   coff_thread_slack(w->job, module_symbol(w->job->module, id))) {
            add_locator(w, id);
        }
    }
}

static void serve_code(CoffWriter *w) {
    for (uint32_t number = 1, count = w->object->sections.count; number < count; number++) {
        const Section *section = &w->object->sections.items[number];
        if (section->kind != SECTION_CODE) continue;
        for (const Piece *piece = section->first; piece; piece = piece->next) serve_piece(w, piece);
    }
}

/* ---- Words for the linker ---- */

/* GNU's linker would try to export a weak definition from a DLL, and fail. */
static bool is_excluded(const CoffWriter *w, const ObjectSymbol *symbol) {
    if (!symbol->section && symbol->linkage != TN_LINKAGE_COMMON) return false;
    return symbol->visibility == TN_VISIBILITY_HIDDEN || coff_is_weak(w, symbol);
}

static void add_directives(CoffWriter *w) {
    Buffer text = {.heap = &w->job->heap};
    VECTOR_EACH (symbol, &w->object->symbols) {
        bool is_common = symbol->linkage == TN_LINKAGE_COMMON, is_hidden = is_excluded(w, symbol);
        if ((!is_common && !is_hidden) || !coff_can_direct(symbol->name)) continue;
        if (is_hidden) buffer_format(&text, " -exclude-symbols:\"%s\"", symbol->name);
        if (is_common)
            buffer_format(&text, " -aligncomm:\"%s\",%u", symbol->name,
                          floor_log2(max_u64(symbol->offset, 1)));
    }
    Piece piece = {.size = (uint32_t)text.length};
    if (piece.size && (piece.bytes = arena_copy(&w->object->arena, text.bytes, piece.size)))
        w->directives = add_whole_section(w->object, ".drectve", SECTION_DEBUG, piece);
    buffer_free(&text);
}

/* ---- Groups, and sections that a linker may drop ---- */

/* A section's key is the first exported name in it. */
static void find_keys(CoffWriter *w) {
    const Object *object = w->object;
    for (uint32_t id = object->symbols.count; id-- > 1;) {
        const ObjectSymbol *symbol = &object->symbols.items[id];
        if (symbol->section && symbol->linkage != TN_LINKAGE_INTERNAL)
            w->comdats[symbol->section].key = id;
    }
}

/* GNU's linker keeps every section that has a parent. So, as gcc's are, each exported member of a
 * group is a copy by itself, and so are its unwind data, whose names end as that of its code does.
 * The first object that has the group still gives all of them. */
static Comdat comdat_of(CoffWriter *w, uint32_t number) {
    const Section *section = &w->object->sections.items[number];
    if (!section->owner) return (Comdat){0};
    const ObjectSymbol *symbols = w->object->symbols.items, *owner = &symbols[section->owner];
    if (owner->section != number) {
        bool has_copies = w->comdats[owner->section].selection == COFF_ANY_COPY;
        return (Comdat){has_copies ? COFF_ANY_COPY : COFF_WITH_PARENT, 0, owner->section};
    }
    if (!section->group)
        return (Comdat){owner->linkage == TN_LINKAGE_DISCARDABLE ? COFF_ANY_COPY : COFF_UNIQUE,
                        section->owner, 0};
    uint32_t parent = symbols[leader_of(w, section->group)].section, key = w->comdats[number].key;
    return key ? (Comdat){COFF_ANY_COPY, key, 0} : (Comdat){COFF_WITH_PARENT, 0, parent};
}

/* A linker drops what follows a dollar sign. A parent comes before its unwind data. */
static void name_section(CoffWriter *w, Section *section, Comdat comdat) {
    if (section->kind == SECTION_THREAD_LOCALS) section->name = ".tls$";
    if (comdat.selection != COFF_ANY_COPY) return;
    const char *ending = comdat.key ? coff_join(w, "$", w->object->symbols.items[comdat.key].name)
                                    : strchr(w->object->sections.items[comdat.parent].name, '$');
    if (!w->job->error) section->name = coff_join(w, section->name, ending);
}

bool coff_arrange(CoffWriter *w) {
    Object *object = w->object;
    w->pointers = ARENA_ARRAY(&object->arena, uint32_t, object->symbols.count);
    w->locators = ARENA_ARRAY(&object->arena, uint32_t, object->symbols.count);
    if (!w->pointers || !w->locators) return false;
    arrange_lists(w);
    serve_code(w);
    /* The last is for the directives. */
    if (!(w->comdats = ARENA_ARRAY(&object->arena, Comdat, object->sections.count + 1)))
        return false;
    find_keys(w);
    for (uint32_t number = 1; number < object->sections.count && !w->job->error; number++)
        name_section(w, &object->sections.items[number], w->comdats[number] = comdat_of(w, number));
    add_directives(w);
    return !w->job->error;
}
