/* An Object as a position-independent ELF file. Its sections keep their order, after the groups. */
#include "code/helper.h"
#include "ir/names.h"
#include "object/elf.h"
#include "object/elf_writer.h"

typedef struct Output {
    const Object *object;
    const ElfMachine *machine;
    ElfWriter elf;
    uint32_t *entries; /* by the object's symbol: its place in the file's table, or zero */
    uint32_t *groups;  /* by the module's group: the number of its section, or zero */
    uint32_t helper_entries[HELPER_COUNT];
} Output;

/* ---- Sections ---- */

static bool has_contents(const Section *section) {
    return !section->is_zeros && (!section->address || strcmp(section->name, ".eh_frame") == 0);
}

/* Some names mean something to a linker. */
static uint32_t section_type(const Output *o, const Section *section) {
    if (!has_contents(section)) return SHT_NOBITS;
    if (section->kind == SECTION_FRAMES) return o->machine->frames_type;
    if (section_is_in_family(section->name, ".init_array")) return SHT_INIT_ARRAY;
    if (section_is_in_family(section->name, ".fini_array")) return SHT_FINI_ARRAY;
    if (section_is_in_family(section->name, ".preinit_array")) return SHT_PREINIT_ARRAY;
    return section_is_in_family(section->name, ".note") ? SHT_NOTE : SHT_PROGBITS;
}

static uint32_t number_in_file(const Output *o, uint32_t section) {
    return section ? section + o->elf.groups.count : 0;
}

static void declare_groups(Output *o) {
    VECTOR_EACH (section, &o->object->sections) {
        if (!section->group || o->groups[section->group]) continue;
        elf_declare_group(&o->elf, GRP_COMDAT);
        o->groups[section->group] = o->elf.groups.count;
    }
}

static void declare_sections(Output *o) {
    static const uint32_t flags[SECTION_KIND_COUNT] = {
        [SECTION_CODE] = SHF_ALLOC | SHF_EXECINSTR,
        [SECTION_CONSTANTS] = SHF_ALLOC,
        [SECTION_RELOCATED] = SHF_ALLOC | SHF_WRITE,
        [SECTION_FRAMES] = SHF_ALLOC,
        [SECTION_THREAD_LOCALS] = SHF_ALLOC | SHF_WRITE | SHF_TLS,
        [SECTION_VARIABLES] = SHF_ALLOC | SHF_WRITE,
    };
    for (uint32_t number = 1; number < o->object->sections.count; number++) {
        const Section *section = &o->object->sections.items[number];
        elf_declare_section(
            &o->elf, section->name,
            (Elf64_Shdr){.sh_type = section_type(o, section),
                         .sh_flags = flags[section->kind] | (section->is_kept ? SHF_GNU_RETAIN : 0),
                         .sh_addr = (uintptr_t)section->address},
            o->groups[section->group]);
    }
    /* It says that the stack need not be executable. */
    elf_declare_section(&o->elf, ".note.GNU-stack", (Elf64_Shdr){.sh_type = SHT_PROGBITS}, 0);
}

/* ---- Symbols ---- */

static uint32_t entry_of(Output *o, const ObjectSymbol *symbol) {
    static const uint8_t bindings[] = {[TN_LINKAGE_EXTERNAL] = STB_GLOBAL,
                                       [TN_LINKAGE_INTERNAL] = STB_LOCAL,
                                       [TN_LINKAGE_WEAK] = STB_WEAK,
                                       [TN_LINKAGE_DISCARDABLE] = STB_WEAK,
                                       [TN_LINKAGE_COMMON] = STB_GLOBAL};
    static const uint8_t types[] = {
        [OBJECT_FUNCTION] = STT_FUNC, [OBJECT_DATA] = STT_OBJECT, [OBJECT_THREAD_LOCAL] = STT_TLS};
    static const uint8_t visibilities[] = {[TN_VISIBILITY_DEFAULT] = STV_DEFAULT,
                                           [TN_VISIBILITY_HIDDEN] = STV_HIDDEN,
                                           [TN_VISIBILITY_PROTECTED] = STV_PROTECTED};
    uint32_t *known = &o->entries[symbol - o->object->symbols.items];
    if (*known) return *known;
    uint8_t binding = bindings[symbol->linkage];
    if (!symbol->section && binding == STB_LOCAL) binding = STB_GLOBAL;
    Elf64_Sym entry = {.st_info = ELF64_ST_INFO(binding, types[symbol->kind]),
                       .st_other = visibilities[symbol->visibility],
                       .st_shndx = symbol->linkage == TN_LINKAGE_COMMON ? SHN_COMMON : SHN_UNDEF,
                       .st_value = symbol->offset,
                       .st_size = symbol->size};
    return *known = elf_add_symbol(&o->elf, symbol->name,
                                   (ElfSymbol){entry, number_in_file(o, symbol->section)});
}

/* An import is added at its first use. */
static void add_definitions(Output *o, bool locals) {
    VECTOR_EACH (symbol, &o->object->symbols) {
        bool is_listed = (symbol->section || symbol->linkage == TN_LINKAGE_COMMON) &&
                         symbol->kind != OBJECT_NOTHING;
        if (is_listed && (symbol->linkage == TN_LINKAGE_INTERNAL) == locals) entry_of(o, symbol);
    }
}

/* A group takes its name from the exported member that has it, or else from a symbol of its own. */
static void name_groups(Output *o, bool locals) {
    const tn_module *m = o->object->job->module;
    for (uint32_t group = 1; group <= module_group_count(m); group++) {
        if (!o->groups[group]) continue;
        const char *name = module_group_name(m, group);
        const Symbol *member = module_find_symbol(m, name);
        bool has_member =
            member && member->group == group && member->linkage != TN_LINKAGE_INTERNAL;
        if (has_member == locals) continue;
        uint32_t entry =
            has_member ? entry_of(o, &o->object->symbols.items[member->id])
                       : elf_add_symbol(&o->elf, name, (ElfSymbol){.section = o->groups[group]});
        elf_name_group(&o->elf, o->groups[group], entry);
    }
}

static uint32_t helper_entry(Output *o, Helper helper) {
    uint32_t *entry = &o->helper_entries[helper];
    if (*entry) return *entry;
    ElfSymbol import = {.entry.st_info = ELF64_ST_INFO(STB_GLOBAL, STT_NOTYPE)};
    return *entry = elf_add_symbol(&o->elf, helper_name(helper).text, import);
}

/* ---- Contents ---- */

/* Whether the reference is to this very definition, whatever else a linker finds. */
static bool is_fixed(const ObjectSymbol *target, FixupKind kind, bool describes) {
    return target->section && !fixup_is_thread_local(kind) && kind != FIXUP_TABLE_ENTRY &&
           (target->linkage == TN_LINKAGE_INTERNAL || fixup_is_distance(kind) || describes);
}

/* `offset` is the field's within the open section, and `entry` is the symbol's in the file. */
static inline void relocate(Output *o, FixupKind kind, const uint8_t *field, uint64_t offset,
                            uint32_t entry, int64_t addend) {
    const ElfMachine *machine = o->machine;
    bool may_jump = machine->jump_relocation && kind == FIXUP_CALL;
    uint32_t jump = may_jump ? machine->jump_relocation(field) : 0;
    elf_relocate(&o->elf, offset, jump ? jump : machine->relocations[kind], entry, addend);
    for (const uint16_t *type = machine->followers[kind]; *type; type++)
        elf_relocate(&o->elf, offset += ELF_FOLLOWER_STEP, *type, entry, addend);
}

static void write_fixed(Output *o, const ObjectSymbol *target, Fixup fixup, uint8_t *field,
                        uint64_t offset) {
    int64_t within = (int64_t)(target->offset + (uint64_t)fixup.addend);
    bool is_relative = fixup.kind == FIXUP_CALL || fixup_is_distance(fixup.kind);
    uint32_t section = number_in_file(o, target->section);
    if (!is_relative || section != o->elf.open_section ||
        !object_settle(o->object, field, fixup.kind, within - (int64_t)offset))
        relocate(o, fixup.kind, field, offset, section, within);
}

static void write_fixup(Output *o, Fixup fixup, uint8_t *field, uint64_t offset) {
    if (fixup.kind == FIXUP_HELPER_CALL) {
        relocate(o, fixup.kind, field, offset, helper_entry(o, fixup.target), fixup.addend);
        return;
    }
    bool describes = !(o->elf.sections.items[o->elf.open_section].sh_flags & SHF_ALLOC);
    const ObjectSymbol *target =
        describes ? &o->object->symbols.items[fixup.target] : object_target(o->object, &fixup);
    if (fixup.kind == FIXUP_ADDRESS && is_fixed(target, fixup.kind, describes))
        fixup.kind = o->object->isa->bypass_table(field);
    if (is_fixed(target, fixup.kind, describes))
        write_fixed(o, target, fixup, field, offset);
    else
        relocate(o, fixup.kind, field, offset, entry_of(o, target), fixup.addend);
}

/* False when the variable's model needs the helper after all. */
static bool bypass_thread_helper(Output *o, const Fixup *fixup, uint8_t *field, uint64_t offset) {
    const ObjectSymbol *target = object_target(o->object, fixup);
    if (target->thread_model != TN_THREAD_INITIAL_EXEC &&
        target->thread_model != TN_THREAD_LOCAL_EXEC)
        return false;
    bool is_known = target->thread_model == TN_THREAD_LOCAL_EXEC;
    Fixup direct = o->object->isa->bypass_thread_helper(
        field, is_known ? FIXUP_THREAD_DISTANCE : FIXUP_THREAD_DISTANCE_ENTRY);
    relocate(o, direct.kind, field, offset + direct.offset, entry_of(o, target), direct.addend);
    return true;
}

static void write_piece(Output *o, const Piece *piece) {
    elf_pad_to(&o->elf, piece->offset);
    uint8_t *bytes = (uint8_t *)buffer_extend(o->elf.file, piece->size);
    if (!bytes) return;
    piece_copy(piece, bytes);
    for (const Fixup *fixup = piece->fixups; fixup < piece->fixups + piece->fixup_count; fixup++) {
        uint8_t *field = bytes + fixup->offset;
        uint64_t offset = piece->offset + fixup->offset;
        if (fixup->kind == FIXUP_THREAD_LOCAL && bypass_thread_helper(o, fixup, field, offset))
            fixup += !o->object->isa->has_thread_descriptors;
        else
            write_fixup(o, object_fixup(o->object, fixup), field, offset);
    }
}

static void write_section(Output *o, uint32_t number) {
    const Section *section = &o->object->sections.items[number];
    if (!has_contents(section)) {
        elf_reserve(&o->elf, number_in_file(o, number), section->alignment, section->size);
        return;
    }
    elf_open(&o->elf, number_in_file(o, number), section->alignment);
    for (const Piece *piece = section->first; piece; piece = piece->next) write_piece(o, piece);
    elf_pad_to(&o->elf, section->size);
    elf_close(&o->elf);
}

/* Makes room for about the whole file, which then need not be copied as it grows. */
static bool expect_size(const Output *o) {
    enum { TABLES_PER_SYMBOL = sizeof(Elf64_Sym) + 40 };
    uint64_t size = (uint64_t)o->object->symbols.count * TABLES_PER_SYMBOL +
                    o->object->fixup_count * sizeof(Elf64_Rela);
    VECTOR_EACH (section, &o->object->sections) {
        if (!has_contents(section)) continue;
        if (section->size > INT32_MAX)
            return job_fail(o->elf.job, TN_ERROR_LIMIT, "section %s reaches 2 GiB", section->name);
        size += section->size;
    }
    if (buffer_extend(o->elf.file, size)) o->elf.file->length -= size;
    return true;
}

static void write_object(Output *o) {
    declare_groups(o);
    declare_sections(o);
    if (o->elf.job->error || !expect_size(o)) return;
    add_definitions(o, true);
    name_groups(o, true);
    add_definitions(o, false);
    name_groups(o, false);
    for (uint32_t number = 1; number < o->object->sections.count; number++)
        write_section(o, number);
}

bool elf_write(const Object *object, Buffer *file) {
    Job *job = object->job;
    Output o = {.object = object, .machine = elf_machine(job->module->cx->target)};
    elf_start(&o.elf, job, file, o.machine->number);
    size_t count = (size_t)object->symbols.count + module_group_count(job->module) + 1;
    if ((o.entries = heap_allocate_zeroed(&job->heap, count, sizeof *o.entries))) {
        o.groups = o.entries + object->symbols.count;
        write_object(&o);
    }
    heap_free(&job->heap, o.entries);
    return elf_finish(&o.elf);
}
