/* Puts a module's compiled functions and its globals in sections. Nothing is copied. */
#include "ir/names.h"
#include "ir/symbol.h"
#include "object/coff.h"

#include <stdio.h>

/* More than any address space holds, and so little that no sum of two wraps. */
#define LARGEST_SECTION ((uint64_t)1 << 62)

typedef struct Assembly {
    Object *object;
    const tn_module *module;
    const Code *const *code;
    bool is_macho; /* whose linkers cut sections at their symbols */
    bool is_coff;
    uint32_t usual_sections[SECTION_KIND_COUNT][2]; /* by kind, and by whether they are zeros */
    uint32_t table_count;                           /* of exception tables */
} Assembly;

/* ---- Sections ---- */

static SectionKind kind_of(const Symbol *symbol) {
    if (symbol->kind == SYMBOL_FUNCTION) return SECTION_CODE;
    if (symbol->is_thread_local) return SECTION_THREAD_LOCALS;
    if (!symbol->is_const) return SECTION_VARIABLES;
    return symbol->value->relocation_count ? SECTION_RELOCATED : SECTION_CONSTANTS;
}

/* A JIT has no use for one. A named section is left whole, unless a group may drop part of it. */
static bool needs_own_section(const Assembly *a, const Symbol *symbol) {
    const Job *job = a->object->job;
    if (job->exposures || a->is_macho) return false;
    if (a->is_coff && symbol->is_startup) return false; /* it gets a guard instead */
    if (symbol->group || startup_stands_apart(a->module, symbol)) return true;
    if (symbol->section) return false;
    /* COFF's linkers drop no other kind of section, and find a weak name only in another. */
    if (a->is_coff && (symbol->is_kept || symbol->linkage == TN_LINKAGE_WEAK)) return false;
    return symbol->is_kept || job->options.separate_sections;
}

static uint32_t add_own_section(Assembly *a, const Symbol *symbol, const char *name,
                                SectionKind kind, bool is_zeros) {
    const char *ending = symbol->section || a->is_coff ? NULL : symbol->name;
    if (ending) {
        size_t size = strlen(name) + strlen(ending) + 2;
        char *whole = arena_allocate(&a->object->arena, size);
        if (!whole) return 0;
        snprintf(whole, size, "%s.%s", name, ending);
        name = whole;
    }
    uint32_t number = object_add_section(a->object, name, kind, is_zeros);
    if (!number) return 0;
    a->object->sections.items[number].group = symbol->group;
    a->object->sections.items[number].owner = symbol->id;
    return number;
}

static uint32_t section_for(Assembly *a, const Symbol *symbol) {
    static const char *const usual_names[SECTION_KIND_COUNT][2] = {
        [SECTION_CODE] = {".text"},
        [SECTION_CONSTANTS] = {".rodata"},
        [SECTION_RELOCATED] = {".data.rel.ro"},
        [SECTION_THREAD_LOCALS] = {".tdata", ".tbss"},
        [SECTION_VARIABLES] = {".data", ".bss"},
    };
    SectionKind kind = kind_of(symbol);
    bool is_zeros = usual_names[kind][true] && constant_is_zeros(symbol->value);
    if (symbol->section) is_zeros &= section_holds_only_zeros(symbol->section);
    if (a->is_macho && linkage_yields(symbol->linkage)) is_zeros = false;
    const char *name = symbol->section ? symbol->section : usual_names[kind][is_zeros];
    if (a->is_coff && !symbol->section && (kind == SECTION_CONSTANTS || kind == SECTION_RELOCATED))
        name = ".rdata";
    if (needs_own_section(a, symbol)) return add_own_section(a, symbol, name, kind, is_zeros);
    if (symbol->section) return object_section(a->object, name, kind, is_zeros);
    uint32_t *usual = &a->usual_sections[kind][is_zeros];
    if (!*usual) *usual = object_add_section(a->object, name, kind, is_zeros);
    return *usual;
}

/* ---- Definitions ---- */

/* A helper whose name the module has taken needs a stand-in. */
static bool check_helpers(const Assembly *a, const Code *code) {
    for (const Fixup *fixup = code->fixups; fixup < code->fixups + code->fixup_count; fixup++) {
        if (fixup->kind != FIXUP_HELPER_CALL) continue;
        const StandIn *stand_in = module_stand_in(a->module, helper_name(fixup->target).text);
        if (stand_in && !stand_in->symbol)
            return job_fail(a->object->job, TN_ERROR_SYMBOL,
                            "the module has its own '%s', but on %s one of its operations needs "
                            "the library's; make that symbol internal, or rename it",
                            stand_in->helper, a->module->cx->target->facts.triple);
    }
    return true;
}

static bool add_function(Assembly *a, const ObjectSymbol *placed, const Code *code) {
    if (a->module->stand_ins && !check_helpers(a, code)) return false;
    a->table_count += code->exceptions != NULL;
    return object_add_piece(
        a->object, placed->section,
        (Piece){code->bytes, code->fixups, placed->offset, code->size, code->fixup_count, NULL});
}

static bool add_value(Assembly *a, const ObjectSymbol *placed, const Constant *value) {
    if (a->object->sections.items[placed->section].is_zeros) return true;
    if (!value->bytes && !value->relocation_count) return true;
    if (placed->size > UINT32_MAX)
        return job_fail(a->object->job, TN_ERROR_LIMIT, "a global of 4 GiB can hold only zeros");
    Fixup *fixups = arena_allocate(&a->object->arena, value->relocation_count * sizeof *fixups);
    if (!fixups) return false;
    for (uint32_t index = 0; index < value->relocation_count; index++) {
        const Relocation *pointer = &value->relocations[index];
        fixups[index] =
            (Fixup){(uint32_t)pointer->offset, pointer->symbol, FIXUP_POINTER, pointer->addend};
    }
    return object_add_piece(a->object, placed->section,
                            (Piece){value->bytes, fixups, placed->offset, (uint32_t)placed->size,
                                    value->relocation_count, NULL});
}

static uint32_t alignment_of(const Assembly *a, const Symbol *symbol) {
    if (symbol->kind == SYMBOL_FUNCTION)
        return (uint32_t)max_u64(a->object->isa->function_alignment, symbol->alignment);
    return global_alignment(symbol, a->module->cx->target->convention);
}

static bool place(Assembly *a, const Symbol *symbol, ObjectSymbol *placed) {
    if (symbol->linkage == TN_LINKAGE_COMMON && !a->object->job->exposures) {
        placed->offset = alignment_of(a, symbol);
        placed->size = symbol->type->size;
        return true;
    }
    if (!(placed->section = section_for(a, symbol))) return false;
    Section *section = &a->object->sections.items[placed->section];
    section->is_kept |= symbol->is_kept;
    const Code *code = a->code[symbol->id];
    uint32_t alignment = alignment_of(a, symbol);
    placed->offset = align_up(section->size, alignment);
    placed->size = code ? code->size : symbol->type->size;
    section->size = placed->offset + min_u64(placed->size, LARGEST_SECTION);
    if (a->is_macho && placed->size == 0) section->size++; /* or it would go with the next */
    if (a->is_coff) section->size += coff_thread_slack(a->object->job, symbol);
    section->alignment = max_u64(section->alignment, alignment);
    if (section->size >= LARGEST_SECTION)
        return job_fail(a->object->job, TN_ERROR_LIMIT, "with %s, section %s is too large",
                        symbol_label(symbol), section->name);
    return code ? add_function(a, placed, code) : add_value(a, placed, symbol->value);
}

/* ---- Symbols ---- */

/* It leaves room for those that stand for DWARF's sections. */
static bool reserve_symbols(Object *object, uint64_t count) {
    count += DWARF_SECTION_COUNT;
    if ((object->symbols.count + count) >> FIXUP_TARGET_BITS)
        return job_fail(object->job, TN_ERROR_LIMIT, "the module has too many symbols");
    return vector_reserve(&object->job->heap, &object->symbols, count);
}

static ObjectSymbolKind listed_kind(const Symbol *symbol, const char *name) {
    if (symbol->is_thread_local) return OBJECT_THREAD_LOCAL;
    if (symbol_is_import(symbol)) return OBJECT_UNKNOWN;
    if (symbol->kind == SYMBOL_FUNCTION) return OBJECT_FUNCTION;
    return name ? OBJECT_DATA : OBJECT_NOTHING;
}

static ObjectSymbol describe_symbol(const tn_module *m, const Symbol *symbol) {
    const Symbol *meant = symbol_merged(m, symbol);
    const char *name = symbol->name ? symbol->name : symbol->source_name;
    bool is_internal = symbol_is_internal(symbol);
    return (ObjectSymbol){.name = name ? name : "unnamed",
                          .origin = symbol->id,
                          .called = meant->id,
                          .addressed = symbol_addressed(m, meant)->id,
                          .thread_model = symbol->thread_model,
                          .kind = listed_kind(symbol, name),
                          .linkage = is_internal ? TN_LINKAGE_INTERNAL : symbol->linkage,
                          .visibility = is_internal ? TN_VISIBILITY_DEFAULT : symbol->visibility};
}

static bool add_symbols(Assembly *a) {
    Object *object = a->object;
    ObjectSymbol *symbols = object->symbols.items;
    bool has_aliases = false;
    for (SymbolId id = 1; id < a->module->symbols.count; id++) {
        const Symbol *symbol = module_symbol(a->module, id);
        symbols[id] = describe_symbol(a->module, symbol);
        has_aliases |= symbol->state == SYMBOL_ALIAS;
        if (symbol->state == SYMBOL_DEFINED && !job_leaves_out(object->job, id) &&
            !place(a, symbol, &symbols[id]))
            return false;
    }
    for (SymbolId id = 1; has_aliases && id < a->module->symbols.count; id++) {
        const ObjectSymbol *definition =
            &symbols[symbol_definition(a->module, module_symbol(a->module, id))->id];
        symbols[id].section = definition->section;
        symbols[id].offset = definition->offset;
        symbols[id].size = definition->size;
    }
    return true;
}

/* ---- Exception tables ---- */

enum { ADDRESS_SIZE = 8 };

/* Puts the piece at the end of a section, and gives a symbol that no file lists, or zero. */
static uint32_t add_unlisted(Object *object, uint32_t number, Piece piece) {
    if (!number) return 0;
    Section *section = &object->sections.items[number];
    piece.offset = align_up(section->size, ADDRESS_SIZE);
    section->size = piece.offset + piece.size;
    section->alignment = max_u64(section->alignment, ADDRESS_SIZE);
    uint32_t own = object->symbols.count;
    object->symbols.items[object->symbols.count++] = (ObjectSymbol){.offset = piece.offset,
                                                                    .section = number,
                                                                    .called = own,
                                                                    .addressed = own,
                                                                    .linkage = TN_LINKAGE_INTERNAL};
    return object_add_piece(object, number, piece) ? own : 0;
}

/* A table stays or goes with its function. */
static uint32_t add_table(Assembly *a, const Symbol *function, const ExceptionTable *table) {
    SectionKind kind = table->fixup_count ? SECTION_RELOCATED : SECTION_CONSTANTS;
    const char *name = table->fixup_count ? ".data.rel.ro.except_table" : ".gcc_except_table";
    uint32_t section = needs_own_section(a, function)
                           ? add_own_section(a, function, name, kind, false)
                           : object_section(a->object, name, kind, false);
    return add_unlisted(a->object, section,
                        (Piece){table->bytes, table->fixups, .size = table->size,
                                .fixup_count = table->fixup_count});
}

/* Unwind tables are never written, so they reach a personality through a pointer. Each has a
 * section of its own, since a linker takes two references to one section for the same personality.
 */
static uint32_t point_to_personality(Object *object, Map *pointers, SymbolId personality) {
    uint32_t known = (uint32_t)map_get(pointers, personality);
    if (known) return known;
    const Fixup *fixup =
        arena_copy(&object->arena, &(Fixup){0, personality, FIXUP_POINTER, 0}, sizeof *fixup);
    Buffer text = {.heap = &object->job->heap};
    buffer_format(&text, ".data.rel.ro.personality.%s", object->symbols.items[personality].name);
    const char *name = text.failed ? NULL : arena_copy(&object->arena, text.bytes, text.length + 1);
    buffer_free(&text);
    uint32_t section = name ? object_add_section(object, name, SECTION_RELOCATED, false) : 0;
    if (!fixup || !section) return 0;
    known = add_unlisted(object, section, (Piece){NULL, fixup, 0, ADDRESS_SIZE, 1, NULL});
    return known && map_put(&object->job->heap, pointers, personality, known) ? known : 0;
}

/* NULL if there are none, or after a failure. */
static const PlacedTable *add_tables(Assembly *a) {
    if (a->table_count == 0) return NULL;
    Object *object = a->object;
    PlacedTable *placed = ARENA_ARRAY(&object->arena, PlacedTable, a->table_count), *next = placed;
    if (!placed || !reserve_symbols(object, 2 * (uint64_t)a->table_count)) return NULL;
    Map pointers = {0};
    for (SymbolId id = 1; id < a->module->symbols.count && !object->job->error; id++) {
        const ExceptionTable *table = a->code[id] ? a->code[id]->exceptions : NULL;
        if (!table) continue;
        next->table = add_table(a, module_symbol(a->module, id), table);
        next++->personality = a->is_macho
                                  ? table->personality
                                  : point_to_personality(object, &pointers, table->personality);
    }
    map_free(&object->job->heap, &pointers);
    return placed;
}

/* ---- What describes the code ---- */

static void add_mapping_symbol(Object *object, const char *name, uint32_t section,
                               uint64_t offset) {
    if (!reserve_symbols(object, 1)) return;
    object->symbols.items[object->symbols.count++] = (ObjectSymbol){.name = name,
                                                                    .offset = offset,
                                                                    .section = section,
                                                                    .kind = OBJECT_UNKNOWN,
                                                                    .linkage = TN_LINKAGE_INTERNAL};
}

/* "Mapping symbols" in ELF for the Arm 64-bit Architecture. Disassemblers go by them, and so does a
 * linker that looks for a processor's errata. A section's functions lie in the order of their ids.
 */
static bool add_mapping_symbols(const Assembly *a) {
    Object *object = a->object;
    bool *is_in_code = ARENA_ARRAY(&object->arena, bool, object->sections.count);
    for (SymbolId id = 1; is_in_code && id < a->module->symbols.count; id++) {
        const Code *code = a->code[id];
        ObjectSymbol function = object->symbols.items[id];
        if (!code || !function.section) continue;
        if (!is_in_code[function.section])
            add_mapping_symbol(object, "$x", function.section, function.offset);
        if (code->data_size)
            add_mapping_symbol(object, "$d", function.section,
                               function.offset + code->size - code->data_size);
        is_in_code[function.section] = !code->data_size;
    }
    return !object->job->error;
}

static bool add_described(Object *object, DwarfSection which) {
    static const char *const names[] = {
        [DWARF_FRAMES] = ".eh_frame",        [DWARF_ABBREVIATIONS] = ".debug_abbrev",
        [DWARF_INFORMATION] = ".debug_info", [DWARF_LINES] = ".debug_line",
        [DWARF_RANGES] = ".debug_ranges",    [DWARF_LOCATIONS] = ".debug_loc"};
    const Stream *stream = &object->described[which];
    uint32_t own = object->symbols.count++, size = stream_offset(stream);
    object->symbols.items[own] =
        (ObjectSymbol){.called = own, .addressed = own, .linkage = TN_LINKAGE_INTERNAL};
    if (size == 0) return true;
    SectionKind kind = which != DWARF_FRAMES                         ? SECTION_DEBUG
                       : job_file_format(object->job) == OBJECT_COFF ? SECTION_CONSTANTS
                                                                     : SECTION_FRAMES;
    uint32_t number = object_add_section(object, names[which], kind, false);
    if (!number) return false;
    object->symbols.items[own].section = number;
    object->sections.items[number].size = size;
    object->sections.items[number].alignment = which == DWARF_FRAMES ? 8 : 1;
    return object_add_piece(object, number,
                            (Piece){(const uint8_t *)stream->bytes.bytes, stream->fixups.items, 0,
                                    size, stream->fixups.count, NULL});
}

static bool describe(Object *object, const Code *const *code, const PlacedTable *tables) {
    Job *job = object->job;
    object->first_described = object->symbols.count;
    Described described = {job, object->isa, code, object->first_described, tables};
    /* A debugger is given a JIT's code as ELF, in which it reads no tables of Windows'. */
    if (job_file_format(job) != OBJECT_COFF || (job->exposures && job->options.debug_info))
        dwarf_write_frames(&described, &object->described[DWARF_FRAMES]);
    if (job->options.debug_info) dwarf_write_unit(&described, object->described);
    DwarfSection end = job->options.debug_info ? DWARF_SECTION_COUNT : DWARF_FRAMES + 1;
    for (DwarfSection which = 0; which < end && !job->error; which++) add_described(object, which);
    return !job->error;
}

bool object_assemble(Object *object, const Code *const *code) {
    Job *job = object->job;
    uint32_t count = job->module->symbols.count;
    if (!reserve_symbols(object, count)) return false;
    object->symbols.items[0] = (ObjectSymbol){0};
    object->symbols.count = count;
    Assembly assembly = {object, job->module, code,
                         .is_macho = job_file_format(job) == OBJECT_MACHO,
                         .is_coff = job_file_format(job) == OBJECT_COFF};
    if (!add_symbols(&assembly)) return false;
    if (assembly.is_coff)
        return coff_add_unwinding(object, code) && reserve_symbols(object, 0) &&
               describe(object, code, NULL);
    bool is_elf_file = !assembly.is_macho && !job->exposures;
    if (is_elf_file && object->isa->has_mapping_symbols && !add_mapping_symbols(&assembly))
        return false;
    const PlacedTable *tables = add_tables(&assembly);
    return !job->error && describe(object, code, tables);
}
