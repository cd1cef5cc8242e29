/* What a Mach-O file has and an assembled object lacks, as more sections and symbols of it. */
#include "ir/names.h"
#include "ir/symbol.h"
#include "object/macho_writer.h"

#include <stdio.h>
#include <stdlib.h>

enum { ADDRESS_SIZE = 8 };

/* Zero when memory runs out. */
static uint32_t add_symbol(Object *object, ObjectSymbol symbol) {
    symbol.called = symbol.addressed = object->symbols.count;
    return vector_push(&object->job->heap, &object->symbols, symbol) ? symbol.called : 0;
}

uint32_t macho_import(Object *object, const char *name) {
    const tn_module *m = object->job->module;
    const Symbol *own = module_find_symbol(m, name);
    if (!own || symbol_is_internal(own) || (symbol_is_import(own) && own->use_count == 0))
        own = module_find_support(m, name);
    if (own) return own->id;
    name = arena_string(&object->arena, name, strlen(name));
    return name ? add_symbol(object, (ObjectSymbol){name, .kind = OBJECT_UNKNOWN}) : 0;
}

static const char *joined(Object *object, const char *first, const char *second) {
    size_t size = strlen(first) + strlen(second) + 1;
    char *text = arena_allocate(&object->arena, size);
    if (text) snprintf(text, size, "%s%s", first, second);
    return text;
}

/* Puts a piece at the section's end, with copies of its fixups, and gives its offset. */
static uint64_t append(Object *object, uint32_t number, uint64_t alignment, Piece piece) {
    if (piece.fixups)
        piece.fixups = arena_copy(&object->arena, piece.fixups, piece.fixup_count * sizeof(Fixup));
    if (object->job->error) return 0;
    Section *section = &object->sections.items[number];
    piece.offset = align_up(section->size, alignment);
    section->size = piece.offset + piece.size;
    section->alignment = max_u64(section->alignment, alignment);
    object_add_piece(object, number, piece);
    return piece.offset;
}

static bool is_definition(const Object *object, SymbolId id, ObjectSymbolKind kind) {
    const ObjectSymbol *symbol = &object->symbols.items[id];
    return symbol->kind == kind && symbol->section &&
           module_symbol(object->job->module, id)->state == SYMBOL_DEFINED;
}

static void add_placeholders(Object *object) {
    const tn_module *m = object->job->module;
    const Isa *isa = object->isa;
    for (SymbolId id = 1; id < m->symbols.count && !object->job->error; id++) {
        ObjectSymbol *symbol = &object->symbols.items[id];
        if (symbol->called != id || !symbol_needs_placeholder(module_symbol(m, id))) continue;
        symbol->section = object_add_section(object, ".text", SECTION_CODE, false);
        symbol->visibility = TN_VISIBILITY_HIDDEN;
        append(object, symbol->section, isa->function_alignment,
               (Piece){isa->only_return, .size = sizeof isa->only_return});
    }
}

/* ---- Thread-locals ---- */

/* The variable's name passes to its descriptor: the function that finds it, a word for that
 * function's use, and where its first value is. */
static void add_descriptor(Object *object, SymbolId id, uint32_t bootstrap) {
    ObjectSymbol value = object->symbols.items[id];
    value = (ObjectSymbol){joined(object, value.name, "$tlv$init"),
                           value.offset,
                           value.size,
                           value.section,
                           .kind = OBJECT_DATA,
                           .linkage = TN_LINKAGE_INTERNAL};
    Fixup fixups[] = {{0, bootstrap, FIXUP_POINTER, 0},
                      {2 * ADDRESS_SIZE, add_symbol(object, value), FIXUP_POINTER, 0}};
    uint32_t section = object_section(object, "__DATA,__thread_vars", SECTION_VARIABLES, false);
    object->symbols.items[id].section = section;
    object->symbols.items[id].offset =
        append(object, section, ADDRESS_SIZE, (Piece){NULL, fixups, 0, 3 * ADDRESS_SIZE, 2, NULL});
}

static void add_descriptors(Object *object) {
    const tn_module *m = object->job->module;
    uint32_t bootstrap = 0;
    for (SymbolId id = 1; id < m->symbols.count && !object->job->error; id++) {
        if (!is_definition(object, id, OBJECT_THREAD_LOCAL)) continue;
        if (!bootstrap) bootstrap = macho_import(object, "_tlv_bootstrap");
        add_descriptor(object, id, bootstrap);
    }
    ObjectSymbol *symbols = object->symbols.items;
    for (SymbolId id = 1; bootstrap && id < m->symbols.count; id++) {
        const ObjectSymbol *definition = &symbols[symbol_definition(m, module_symbol(m, id))->id];
        symbols[id].section = definition->section;
        symbols[id].offset = definition->offset;
    }
}

/* ---- Destructors. macOS has given up its list of them, so constructors register them. ---- */

uint32_t macho_startup_rank(const Section *section) {
    if (!section_is_in_family(section->name, ".init_array") || strchr(section->name, ',')) return 0;
    const char *priority = strchr(section->name + 1, '.');
    return 1 + (priority ? (uint32_t)strtoul(priority + 1, NULL, 10) : TN_DEFAULT_PRIORITY);
}

typedef struct Registrar {
    const MachoSnippet *snippet;
    uint32_t code;       /* a section */
    uint32_t targets[3]; /* of the snippet's fixups */
} Registrar;

static void add_registration(Object *object, const Registrar *registrar, uint32_t list) {
    enum { MOST_FIXUPS = 8 };
    const MachoSnippet *snippet = registrar->snippet;
    Fixup fixups[MOST_FIXUPS];
    for (uint32_t i = 0; i < snippet->fixup_count; i++) {
        fixups[i] = snippet->fixups[i];
        fixups[i].target = registrar->targets[fixups[i].target];
    }
    uint64_t offset =
        append(object, registrar->code, object->isa->function_alignment,
               (Piece){snippet->bytes, fixups, 0, snippet->size, snippet->fixup_count, NULL});
    uint32_t function = add_symbol(object, (ObjectSymbol){.offset = offset,
                                                          .section = registrar->code,
                                                          .linkage = TN_LINKAGE_INTERNAL});
    append(object, list, ADDRESS_SIZE,
           (Piece){NULL, &(Fixup){0, function, FIXUP_POINTER, 0}, 0, ADDRESS_SIZE, 1, NULL});
}

/* Each is registered at its own priority, after the constructors that have that. */
static void register_destructors(Object *object, const MachoMachine *machine) {
    static const char family[] = ".fini_array";
    Registrar registrar = {.snippet = &machine->register_destructor};
    for (uint32_t i = 1; i < object->sections.count && !object->job->error; i++) {
        const Section destructors = object->sections.items[i];
        if (!section_is_in_family(destructors.name, family) || strchr(destructors.name, ','))
            continue;
        object->sections.items[i].size = 0;
        if (!registrar.code) {
            registrar.code = object_add_section(object, ".text", SECTION_CODE, false);
            registrar.targets[0] = macho_import(object, "__cxa_atexit");
            registrar.targets[2] = macho_import(object, "__dso_handle");
        }
        const char *name = joined(object, ".init_array", destructors.name + strlen(family));
        uint32_t list = object_add_section(object, name, SECTION_RELOCATED, false);
        for (const Piece *entry = destructors.first; entry; entry = entry->next) {
            registrar.targets[1] = entry->fixups->target;
            add_registration(object, &registrar, list);
        }
    }
}

/* ---- Unwinding ---- */

typedef struct CompactUnwindEntry {
    uint64_t start;
    uint32_t size, encoding;
    uint64_t personality, table;
} CompactUnwindEntry;

/* Without an entry that defers to the unwind tables, Apple's linker may make up a compact encoding
 * from their last row, which is an epilogue's. */
static void index_frames(Object *object, const MachoMachine *machine) {
    uint32_t section = 0;
    for (SymbolId id = 1; id < object->job->module->symbols.count && !object->job->error; id++) {
        if (!is_definition(object, id, OBJECT_FUNCTION)) continue;
        if (!section)
            section = object_add_section(object, "__LD,__compact_unwind,regular,debug",
                                         SECTION_DEBUG, false);
        CompactUnwindEntry entry = {.size = (uint32_t)object->symbols.items[id].size,
                                    .encoding = machine->defer_to_frames};
        append(object, section, ADDRESS_SIZE,
               (Piece){arena_copy(&object->arena, &entry, sizeof entry),
                       &(Fixup){0, id, FIXUP_POINTER, 0}, 0, sizeof entry, 1, NULL});
    }
}

bool macho_add_own_parts(Object *object, const MachoMachine *machine) {
    if (object->job->module->has_thread_locals) add_descriptors(object);
    add_placeholders(object);
    register_destructors(object, machine);
    index_frames(object, machine);
    return !object->job->error &&
           vector_reserve(&object->job->heap, &object->symbols, HELPER_COUNT);
}
