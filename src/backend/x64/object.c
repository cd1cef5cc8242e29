/* A module as a position-independent ELF object: sections, symbols, and what fixups become. */
#include "backend/x64/definition.h"
#include "backend/x64/dwarf.h"
#include "ir/names.h"

#include <string.h>

typedef struct Section {
    const char *name;
    uint32_t type;
    uint64_t flags, size, alignment;
    SymbolId first, last; /* its members are chained by `next` */
} Section;

typedef struct Placement {
    uint32_t section; /* its number in the file; zero for an import */
    uint32_t entry;   /* in the symbol table, or zero */
    uint32_t offset;
    SymbolId next;
} Placement;

typedef enum UsualSection {
    SECTION_CODE,
    SECTION_CONSTANT,
    SECTION_RELOCATED_CONSTANT,
    SECTION_DATA,
    SECTION_ZEROS,
    SECTION_THREAD_DATA,
    SECTION_THREAD_ZEROS,
    USUAL_SECTION_COUNT,
} UsualSection;

typedef struct Object {
    Job *job;
    const tn_module *module;
    const X64Code *const *code;
    ElfWriter elf;
    VECTOR(Section) sections; /* section N is at N - 1 */
    Index section_names;
    uint32_t usual_sections[USUAL_SECTION_COUNT];
    Placement *placements; /* by SymbolId */
    Definitions placed;
    uint32_t helper_entries[HELPER_COUNT];
} Object;

/* ---- Sections ---- */

static Section usual_section(UsualSection usual) {
    static const struct {
        char name[16];
        uint32_t type, flags;
    } rows[] = {
        {".text", SHT_PROGBITS, SHF_EXECINSTR},
        {".rodata", SHT_PROGBITS, 0},
        {".data.rel.ro", SHT_PROGBITS, SHF_WRITE},
        {".data", SHT_PROGBITS, SHF_WRITE},
        {".bss", SHT_NOBITS, SHF_WRITE},
        {".tdata", SHT_PROGBITS, SHF_WRITE | SHF_TLS},
        {".tbss", SHT_NOBITS, SHF_WRITE | SHF_TLS},
    };
    return (Section){.name = rows[usual].name,
                     .type = rows[usual].type,
                     .flags = SHF_ALLOC | rows[usual].flags,
                     .alignment = 1};
}

static UsualSection usual_section_of(const Symbol *symbol) {
    if (symbol->kind == SYMBOL_FUNCTION) return SECTION_CODE;
    if (symbol->is_thread_local)
        return constant_is_zeros(symbol->value) ? SECTION_THREAD_ZEROS : SECTION_THREAD_DATA;
    if (symbol->is_const)
        return symbol->value->relocation_count ? SECTION_RELOCATED_CONSTANT : SECTION_CONSTANT;
    return constant_is_zeros(symbol->value) ? SECTION_ZEROS : SECTION_DATA;
}

/* The names that mean something to a linker. */
static uint32_t type_by_name(const char *name, uint32_t usual_type) {
    if (section_is_in_family(name, ".init_array")) return SHT_INIT_ARRAY;
    if (section_is_in_family(name, ".fini_array")) return SHT_FINI_ARRAY;
    if (section_is_in_family(name, ".preinit_array")) return SHT_PREINIT_ARRAY;
    if (section_is_in_family(name, ".note")) return SHT_NOTE;
    return section_holds_only_zeros(name) ? usual_type : SHT_PROGBITS;
}

typedef struct SectionKey {
    const Object *object;
    const Section *wanted;
} SectionKey;

/* Constant and variable data may share a section, which is then writable. */
static bool section_matches(const void *key_pointer, uint32_t number) {
    const SectionKey *key = key_pointer;
    const Section *section = &key->object->sections.items[number - 1];
    return section->type == key->wanted->type &&
           (section->flags | SHF_WRITE) == (key->wanted->flags | SHF_WRITE) &&
           strcmp(section->name, key->wanted->name) == 0;
}

/* Zero on failure. */
static uint32_t find_section(Object *o, Section wanted) {
    uint32_t hash = (uint32_t)hash_bytes(wanted.name, strlen(wanted.name));
    uint32_t number =
        index_find(&o->section_names, hash, section_matches, &(SectionKey){o, &wanted});
    if (number) {
        o->sections.items[number - 1].flags |= wanted.flags;
        return number;
    }
    bool is_added = vector_push(&o->job->heap, &o->sections, wanted) &&
                    index_add(&o->job->heap, &o->section_names, hash, o->sections.count);
    return is_added ? o->sections.count : 0;
}

static uint32_t section_for(Object *o, const Symbol *symbol) {
    UsualSection usual = usual_section_of(symbol);
    if (symbol->section) {
        Section wanted = usual_section(usual);
        wanted.name = symbol->section;
        wanted.type = type_by_name(wanted.name, wanted.type);
        return find_section(o, wanted);
    }
    if (!o->usual_sections[usual]) o->usual_sections[usual] = find_section(o, usual_section(usual));
    return o->usual_sections[usual];
}

static bool place(Object *o, const Symbol *symbol) {
    uint32_t number = section_for(o, symbol), alignment = definition_alignment(symbol);
    if (!number) return false;
    Section *section = &o->sections.items[number - 1];
    uint64_t offset = align_up(section->size, alignment);
    section->size = offset + definition_size(symbol, o->code);
    if (section->size > MAX_IMAGE_SIZE)
        return job_fail(o->job, TN_ERROR_LIMIT, "with %s, section %s reaches 2 GiB",
                        symbol_label(symbol), section->name);
    section->alignment = max_u64(section->alignment, alignment);
    o->placements[symbol->id] = (Placement){.section = number, .offset = (uint32_t)offset};
    *(section->last ? &o->placements[section->last].next : &section->first) = symbol->id;
    section->last = symbol->id;
    return true;
}

/* ---- Symbols ---- */

static uint8_t entry_type(const Symbol *symbol) {
    if (symbol->is_thread_local) return STT_TLS;
    if (symbol_is_import(symbol)) return STT_NOTYPE;
    return symbol->kind == SYMBOL_FUNCTION ? STT_FUNC : STT_OBJECT;
}

static void add_entry(Object *o, const Symbol *symbol) {
    static const uint8_t visibilities[] = {STV_DEFAULT, STV_HIDDEN, STV_PROTECTED};
    const Symbol *definition = symbol_definition(o->module, symbol);
    const Placement *placement = &o->placements[definition->id];
    bool is_local = symbol_is_internal(symbol);
    uint8_t binding = symbol->linkage == TN_LINKAGE_WEAK ? STB_WEAK : STB_GLOBAL;
    Elf64_Sym entry = {.st_info =
                           ELF64_ST_INFO(is_local ? STB_LOCAL : binding, entry_type(definition)),
                       .st_other = is_local ? STV_DEFAULT : visibilities[symbol->visibility],
                       .st_shndx = (uint16_t)placement->section,
                       .st_value = placement->offset,
                       .st_size = placement->section ? definition_size(definition, o->code) : 0};
    const char *name = symbol_file_name(symbol);
    o->placements[symbol->id].entry = elf_add_symbol(&o->elf, name ? name : "unnamed", entry);
}

/* Data without a name is reached through its section. An import is added at its first use. */
static void add_definitions(Object *o, bool locals) {
    for (SymbolId id = 1; id < o->module->symbols.count; id++) {
        const Symbol *symbol = module_symbol(o->module, id);
        if (symbol_is_import(symbol) || symbol_is_internal(symbol) != locals) continue;
        if (!symbol_file_name(symbol) && symbol->kind != SYMBOL_FUNCTION &&
            !symbol->is_thread_local)
            continue;
        add_entry(o, symbol);
        if (o->job->options.debug_info && symbol->kind == SYMBOL_GLOBAL &&
            symbol->state == SYMBOL_DEFINED)
            vector_push(&o->job->heap, &o->placed.globals, {symbol, o->placements[id].entry});
    }
}

static uint32_t entry_of(Object *o, const Symbol *symbol) {
    if (!o->placements[symbol->id].entry) add_entry(o, symbol);
    return o->placements[symbol->id].entry;
}

static uint32_t helper_entry(Object *o, Helper helper) {
    uint32_t *entry = &o->helper_entries[helper];
    if (*entry) return *entry;
    const Symbol *own = module_find_symbol(o->module, helper_name(helper));
    if (own && symbol_is_export(own)) return *entry = entry_of(o, own);
    return *entry = elf_add_symbol(&o->elf, helper_name(helper),
                                   (Elf64_Sym){.st_info = ELF64_ST_INFO(STB_GLOBAL, STT_NOTYPE)});
}

/* ---- Contents ---- */

static const Symbol *referenced(const Object *o, SymbolId id) {
    return symbol_merged(o->module, module_symbol(o->module, id));
}

/* NULL for a symbol that a linker may find elsewhere. */
static const Placement *fixed_placement(const Object *o, const Symbol *symbol) {
    if (!symbol_is_internal(symbol)) return NULL;
    return &o->placements[symbol_definition(o->module, symbol)->id];
}

static void settle_reference(Object *o, const Placement *own, uint8_t *bytes, const Fixup *fixup) {
    const Symbol *symbol = referenced(o, fixup->target);
    const Placement *target = fixed_placement(o, symbol);
    uint64_t offset = own->offset + fixup->offset;
    if (!target) {
        uint32_t type = fixup->kind == FIXUP_CALL ? R_X86_64_PLT32 : R_X86_64_REX_GOTPCRELX;
        elf_relocate(&o->elf, offset, type, entry_of(o, symbol), -4);
        return;
    }
    if (fixup->kind == FIXUP_ADDRESS) bytes[fixup->offset - OPCODE_BEFORE_FIELD] = OPCODE_LEA;
    if (target->section == own->section)
        settle_fixup(bytes, fixup, (int64_t)target->offset - own->offset);
    else
        elf_relocate(&o->elf, offset, R_X86_64_PC32, target->section, (int64_t)target->offset - 4);
}

static void write_function(Object *o, const Symbol *symbol) {
    const Placement *own = &o->placements[symbol->id];
    const X64Code *code = o->code[symbol->id];
    uint8_t *bytes = (uint8_t *)buffer_extend(o->elf.file, code->size);
    if (!bytes) return;
    memcpy(bytes, code->bytes, code->size);
    for (uint32_t index = 0; index < code->fixup_count; index++) {
        const Fixup *fixup = &code->fixups[index];
        uint64_t offset = own->offset + fixup->offset;
        if (fixup->kind == FIXUP_HELPER_CALL)
            elf_relocate(&o->elf, offset, R_X86_64_PLT32, helper_entry(o, fixup->target), -4);
        else if (fixup->kind == FIXUP_THREAD_LOCAL)
            elf_relocate(&o->elf, offset, R_X86_64_TLSGD, entry_of(o, referenced(o, fixup->target)),
                         -4);
        else
            settle_reference(o, own, bytes, fixup);
    }
    vector_push(&o->job->heap, &o->placed.functions,
                (PlacedCode){symbol, code, own->section, own->offset});
}

static void write_global(Object *o, const Symbol *global) {
    const Constant *value = global->value;
    if (value->bytes) buffer_append(o->elf.file, value->bytes, global->type->size);
    for (uint32_t index = 0; index < value->relocation_count; index++) {
        const Relocation *pointer = &value->relocations[index];
        const Symbol *symbol = referenced(o, pointer->symbol);
        const Placement *target = fixed_placement(o, symbol);
        elf_relocate(&o->elf, o->placements[global->id].offset + pointer->offset, R_X86_64_64,
                     target ? target->section : entry_of(o, symbol),
                     (int64_t)((uint64_t)pointer->addend + (target ? target->offset : 0)));
    }
}

static void write_section(Object *o, uint32_t number) {
    const Section *section = &o->sections.items[number - 1];
    if (section->type == SHT_NOBITS) {
        elf_reserve(&o->elf, number, section->alignment, section->size, 0);
        return;
    }
    elf_open(&o->elf, number, section->alignment);
    for (SymbolId id = section->first; id; id = o->placements[id].next) {
        const Symbol *symbol = module_symbol(o->module, id);
        elf_pad_to(&o->elf, o->placements[id].offset);
        (symbol->kind == SYMBOL_FUNCTION ? write_function : write_global)(o, symbol);
    }
    elf_pad_to(&o->elf, section->size);
    elf_close(&o->elf);
}

/* Makes room for about the whole file, which then need not be copied as it grows. */
static void expect_size(const Object *o) {
    enum { TABLES_PER_SYMBOL = 160 };
    uint64_t size = (uint64_t)o->module->symbols.count * TABLES_PER_SYMBOL;
    VECTOR_EACH (section, &o->sections) size += section->type == SHT_NOBITS ? 0 : section->size;
    if (buffer_extend(o->elf.file, size)) o->elf.file->length -= size;
}

static void write_module(Object *o) {
    for (SymbolId id = 1; id < o->module->symbols.count; id++) {
        const Symbol *symbol = module_symbol(o->module, id);
        if (symbol->state == SYMBOL_DEFINED && !place(o, symbol)) return;
    }
    VECTOR_EACH (section, &o->sections) {
        elf_declare_section(&o->elf, section->name, section->type, section->flags);
    }
    DwarfSections dwarf = dwarf_declare_sections(&o->elf);
    elf_declare_section(&o->elf, ".note.GNU-stack", SHT_PROGBITS, 0); /* it is not executable */
    if (o->job->error) return;
    expect_size(o);
    add_definitions(o, true);
    add_definitions(o, false);
    for (uint32_t number = 1; number <= o->sections.count; number++) write_section(o, number);
    dwarf_write_sections(&o->elf, dwarf, &o->placed);
}

bool x64_write_object(Job *job, const X64Code *const *code, Buffer *object) {
    Object o = {.job = job, .module = job->module, .code = code};
    elf_start(&o.elf, job, object, EM_X86_64);
    o.placements = heap_allocate_zeroed(&job->heap, o.module->symbols.count, sizeof(Placement));
    if (o.placements) write_module(&o);
    heap_free(&job->heap, o.placements);
    vector_free(&job->heap, &o.sections);
    definitions_free(&job->heap, &o.placed);
    index_free(&job->heap, &o.section_names);
    return elf_finish(&o.elf);
}
