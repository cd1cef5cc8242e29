/* An Object as a position-independent ELF file. Its sections keep their numbers. */
#include "code/helper.h"
#include "ir/names.h"
#include "object/elf.h"
#include "object/elf_writer.h"

typedef struct Output {
    const Object *object;
    const ElfMachine *machine;
    ElfWriter elf;
    uint32_t *entries; /* by the object's symbol: its place in the file's table, or zero */
    uint32_t helper_entries[HELPER_COUNT];
} Output;

/* ---- Sections ---- */

static bool has_contents(const Section *section) {
    return !section->is_zeros && (!section->address || section->kind == SECTION_FRAMES);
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
        elf_declare_section(&o->elf, section->name,
                            (Elf64_Shdr){.sh_type = section_type(o, section),
                                         .sh_flags = flags[section->kind],
                                         .sh_addr = (uintptr_t)section->address});
    }
    /* It says that the stack need not be executable. */
    elf_declare_section(&o->elf, ".note.GNU-stack", (Elf64_Shdr){.sh_type = SHT_PROGBITS});
}

/* ---- Symbols ---- */

static uint32_t entry_of(Output *o, const ObjectSymbol *symbol) {
    static const uint8_t bindings[] = {[TN_LINKAGE_EXTERNAL] = STB_GLOBAL,
                                       [TN_LINKAGE_INTERNAL] = STB_LOCAL,
                                       [TN_LINKAGE_WEAK] = STB_WEAK};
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
                       .st_value = symbol->offset,
                       .st_size = symbol->size};
    return *known = elf_add_symbol(&o->elf, symbol->name, (ElfSymbol){entry, symbol->section});
}

/* An import is added at its first use. */
static void add_definitions(Output *o, bool locals) {
    VECTOR_EACH (symbol, &o->object->symbols) {
        bool is_listed = symbol->section && symbol->kind != OBJECT_NOTHING;
        if (is_listed && (symbol->linkage == TN_LINKAGE_INTERNAL) == locals) entry_of(o, symbol);
    }
}

static uint32_t helper_entry(Output *o, Helper helper) {
    uint32_t *entry = &o->helper_entries[helper];
    if (*entry) return *entry;
    ElfSymbol import = {.entry.st_info = ELF64_ST_INFO(STB_GLOBAL, STT_NOTYPE)};
    return *entry = elf_add_symbol(&o->elf, helper_name(helper), import);
}

/* ---- Contents ---- */

/* Whether the reference is to this very definition, whatever else a linker finds. */
static bool is_fixed(const ObjectSymbol *target, FixupKind kind, bool describes) {
    return target->section && !fixup_is_thread_local(kind) && kind != FIXUP_TABLE_ENTRY &&
           (target->linkage == TN_LINKAGE_INTERNAL || fixup_is_distance(kind) || describes);
}

/* `offset` is the field's within the open section. */
static void write_fixed(Output *o, const ObjectSymbol *target, Fixup fixup, uint8_t *field,
                        uint64_t offset) {
    int64_t within = (int64_t)(target->offset + (uint64_t)fixup.addend);
    bool is_relative = fixup.kind == FIXUP_CALL || fixup_is_distance(fixup.kind);
    if (!is_relative || target->section != o->elf.open_section ||
        !object_settle(o->object, field, fixup.kind, within - (int64_t)offset))
        elf_relocate(&o->elf, offset, o->machine->relocations[fixup.kind], target->section, within);
}

static void write_fixup(Output *o, Fixup fixup, uint8_t *field, uint64_t offset) {
    const uint32_t *types = o->machine->relocations;
    if (fixup.kind == FIXUP_HELPER_CALL) {
        elf_relocate(&o->elf, offset, types[fixup.kind], helper_entry(o, fixup.target),
                     fixup.addend);
        return;
    }
    bool describes = o->object->sections.items[o->elf.open_section].kind == SECTION_DEBUG;
    const ObjectSymbol *target =
        describes ? &o->object->symbols.items[fixup.target] : object_target(o->object, &fixup);
    if (fixup.kind == FIXUP_ADDRESS && is_fixed(target, fixup.kind, describes))
        fixup.kind = o->object->isa->bypass_table(field);
    if (is_fixed(target, fixup.kind, describes))
        write_fixed(o, target, fixup, field, offset);
    else
        elf_relocate(&o->elf, offset, types[fixup.kind], entry_of(o, target), fixup.addend);
}

static void write_piece(Output *o, const Piece *piece) {
    elf_pad_to(&o->elf, piece->offset);
    uint8_t *bytes = (uint8_t *)buffer_extend(o->elf.file, piece->size);
    if (!bytes) return;
    piece_copy(piece, bytes);
    for (const Fixup *fixup = piece->fixups; fixup < piece->fixups + piece->fixup_count; fixup++)
        write_fixup(o, object_fixup(o->object, fixup), bytes + fixup->offset,
                    piece->offset + fixup->offset);
}

static void write_section(Output *o, uint32_t number) {
    const Section *section = &o->object->sections.items[number];
    if (!has_contents(section)) {
        elf_reserve(&o->elf, number, section->alignment, section->size);
        return;
    }
    elf_open(&o->elf, number, section->alignment);
    for (const Piece *piece = section->first; piece; piece = piece->next) write_piece(o, piece);
    elf_pad_to(&o->elf, section->size);
    elf_close(&o->elf);
}

/* Makes room for about the whole file, which then need not be copied as it grows. */
static bool expect_size(const Output *o) {
    enum { TABLES_PER_SYMBOL = 120 };
    uint64_t size = (uint64_t)o->object->symbols.count * TABLES_PER_SYMBOL;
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
    declare_sections(o);
    if (o->elf.job->error || !expect_size(o)) return;
    add_definitions(o, true);
    add_definitions(o, false);
    for (uint32_t number = 1; number < o->object->sections.count; number++)
        write_section(o, number);
}

bool elf_write(const Object *object, Buffer *file) {
    Job *job = object->job;
    Output o = {.object = object, .machine = elf_machine(job->module->cx->target)};
    elf_start(&o.elf, job, file, o.machine->number);
    o.entries = heap_allocate_zeroed(&job->heap, object->symbols.count, sizeof *o.entries);
    if (o.entries) write_object(&o);
    heap_free(&job->heap, o.entries);
    return elf_finish(&o.elf);
}
