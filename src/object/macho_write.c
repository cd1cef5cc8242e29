/* An Object as a Mach-O file: the commands, the sections, their relocations, and the symbols. */
#include "object/macho_writer.h"

enum { UNSIGNED = 0, FOUR_BYTES = 2, EIGHT_BYTES = 3 };

typedef struct Output {
    Object *object;
    const MachoMachine *machine;
    MachoLayout layout;
    MachoSymbols symbols;
    VECTOR(MachoRelocation) relocations;
    uint32_t helpers[HELPER_COUNT]; /* their symbols, or zero */
} Output;

/* Where a fixup is. */
typedef struct Site {
    uint8_t *bytes;
    uint32_t section; /* the object's */
    uint64_t offset;  /* within that */
} Site;

/* ---- Relocations ---- */

static void relocate(Output *o, Site site, MachoRelocation relocation) {
    relocation.offset = (uint32_t)(o->layout.places[site.section].offset + site.offset);
    vector_push(&o->object->job->heap, &o->relocations, relocation);
}

static void refer(Output *o, Site site, const ObjectSymbol *target, MachoReference reference,
                  uint32_t size_log2) {
    relocate(o, site,
             (MachoRelocation){0, macho_entry(&o->symbols, target), reference.is_relative,
                               size_log2, true, reference.type});
}

static void write_pointer(Output *o, Site site, const ObjectSymbol *target, int64_t addend) {
    memcpy(site.bytes, &addend, sizeof addend);
    refer(o, site, target, (MachoReference){.type = UNSIGNED}, EIGHT_BYTES);
}

/* x86-64 counts from the field's end. */
static void write_addend(Output *o, Site site, const ObjectSymbol *target, int64_t addend) {
    enum { LARGEST_APART = (1 << (MACHO_SYMBOL_BITS - 1)) - 1 };
    bool fits = o->machine->addend
                    ? addend >= -LARGEST_APART && addend <= LARGEST_APART
                    : object_settle(o->object, site.bytes, FIXUP_DISTANCE_32, addend + 4);
    if (!fits)
        job_fail(o->object->job, TN_ERROR_LIMIT, "an offset from '%s' is too large for Mach-O",
                 target->name);
    if (o->machine->addend && addend)
        relocate(
            o, site,
            (MachoRelocation){0, (uint32_t)addend, false, FOUR_BYTES, false, o->machine->addend});
}

static const ObjectSymbol *target_of(Output *o, const Fixup *fixup) {
    if (fixup->kind != FIXUP_HELPER_CALL) return object_target(o->object, fixup);
    uint32_t *helper = &o->helpers[fixup->target];
    if (!*helper) *helper = macho_import(o->object, helper_name(fixup->target).text);
    return &o->object->symbols.items[*helper];
}

/* An image's own definition is the one that it uses, unless that is weak. */
static void write_loaded(Output *o, Site site, Fixup fixup) {
    const ObjectSymbol *target = target_of(o, &fixup);
    if (fixup.kind == FIXUP_POINTER) {
        write_pointer(o, site, target, fixup.addend);
        return;
    }
    if (fixup.kind == FIXUP_ADDRESS && target->section && !linkage_yields(target->linkage))
        fixup.kind = o->object->isa->bypass_table(site.bytes);
    if (fixup.kind == FIXUP_THREAD_LOCAL) o->machine->call_descriptor(site.bytes);
    MachoReference reference = o->machine->references[fixup.kind];
    write_addend(o, site, target, fixup.addend);
    refer(o, site, target, reference, FOUR_BYTES);
    if (!reference.next_type) return;
    site.offset += 4;
    write_addend(o, site, target, fixup.addend);
    refer(o, site, target, (MachoReference){.type = reference.next_type}, FOUR_BYTES);
}

/* What describes a definition means that very one. A thread-local is known by its descriptor. */
static void write_describing(Output *o, Site site, const Fixup *fixup) {
    const ObjectSymbol *target = &o->object->symbols.items[fixup->target];
    uint64_t offset = target->offset + (uint64_t)fixup->addend;
    if (fixup->kind == FIXUP_SECTION_OFFSET) {
        object_settle(o->object, site.bytes, fixup->kind, (int64_t)offset);
    } else if (!target->section) {
        write_pointer(o, site, target, fixup->addend);
    } else {
        uint64_t address = macho_address(&o->layout, target->section, offset);
        memcpy(site.bytes, &address, sizeof address);
        relocate(o, site,
                 (MachoRelocation){0, o->layout.places[target->section].number, false, EIGHT_BYTES,
                                   false, UNSIGNED});
    }
}

static const ObjectSymbol *start_of_frames(const Object *object) {
    return &object->symbols.items[object->first_described + DWARF_FRAMES];
}

/* A linker reads unwind tables for itself, and expects of them just what clang writes. */
static void write_in_frames(Output *o, Site site, const Fixup *fixup) {
    const ObjectSymbol *target = object_target(o->object, fixup);
    if (fixup->kind == FIXUP_TABLE_ENTRY) {
        if (!o->machine->addend) write_addend(o, site, target, 0);
        refer(o, site, target, (MachoReference){o->machine->table_distance, .is_relative = true},
              FOUR_BYTES);
    } else if (o->machine->frames_subtractor) {
        refer(o, site, start_of_frames(o->object),
              (MachoReference){.type = o->machine->frames_subtractor}, EIGHT_BYTES);
        write_pointer(o, site, target, -(int64_t)site.offset);
    } else {
        uint64_t distance = macho_address(&o->layout, target->section, target->offset) -
                            macho_address(&o->layout, site.section, site.offset);
        memcpy(site.bytes, &distance, sizeof distance);
    }
}

/* ---- Contents ---- */

static Site site_of(Site start, const Fixup *fixup) {
    return (Site){start.bytes + fixup->offset, start.section, start.offset + fixup->offset};
}

static void write_piece(Output *o, const Piece *piece, Site start) {
    SectionKind kind = o->object->sections.items[start.section].kind;
    piece_copy(piece, start.bytes);
    for (const Fixup *fixup = piece->fixups; fixup < piece->fixups + piece->fixup_count; fixup++) {
        if (kind == SECTION_DEBUG)
            write_describing(o, site_of(start, fixup), fixup);
        else if (kind == SECTION_FRAMES)
            write_in_frames(o, site_of(start, fixup), fixup);
        else
            write_loaded(o, site_of(start, fixup), object_fixup(o->object, fixup));
        fixup += fixup->kind == FIXUP_THREAD_LOCAL;
    }
}

/* `contents` are at address zero. */
static void write_sections(Output *o, uint8_t *contents) {
    for (uint32_t i = 0; i < o->object->sections.count && !o->object->job->error; i++) {
        const MachoPlace *place = &o->layout.in_turn[i];
        MachoSection *whole = place->number ? &o->layout.sections[place->number - 1] : NULL;
        if (!whole || macho_is_zeros(whole)) continue;
        uint8_t *bytes = contents + whole->address + place->offset;
        uint32_t before = o->relocations.count;
        const Piece *piece = o->object->sections.items[place->section].first;
        for (; piece; piece = piece->next)
            write_piece(o, piece, (Site){bytes + piece->offset, place->section, piece->offset});
        whole->relocation_count += o->relocations.count - before;
    }
}

/* ---- The file ---- */

typedef struct LastCommands {
    MachoVersionCommand version;
    MachoSymbolsCommand symbols;
    MachoSymbolRunsCommand runs;
} LastCommands;

static uint32_t segment_command_size(const MachoLayout *layout) {
    return sizeof(MachoSegmentCommand) + layout->section_count * sizeof(MachoSection);
}

static char *put(char *at, const void *bytes, size_t size) {
    return (char *)memcpy(at, bytes, size) + size;
}

/* Gives where the relocations end. */
static uint32_t give_file_offsets(MachoLayout *layout, uint32_t contents, uint32_t relocations) {
    for (MachoSection *section = layout->sections;
         section < layout->sections + layout->section_count; section++) {
        if (!macho_is_zeros(section)) section->offset = contents + (uint32_t)section->address;
        if (section->relocation_count) section->relocations_offset = relocations;
        relocations += section->relocation_count * sizeof(MachoRelocation);
    }
    return relocations;
}

static LastCommands last_commands(const MachoSymbols *symbols, uint32_t offset) {
    enum { MACOS_11 = 11 << 16 };
    uint32_t count = symbols->table.count, defined = symbols->local_count + symbols->export_count;
    return (LastCommands){
        {LC_BUILD_VERSION, sizeof(MachoVersionCommand), PLATFORM_MACOS, .least_version = MACOS_11},
        {LC_SYMTAB, sizeof(MachoSymbolsCommand), offset, count,
         offset + count * (uint32_t)sizeof(MachoSymbol), (uint32_t)symbols->names.length},
        {LC_DYSYMTAB, sizeof(MachoSymbolRunsCommand), .locals = {0, symbols->local_count},
         .exports = {symbols->local_count, symbols->export_count},
         .imports = {defined, count - defined}}};
}

static void write_commands(Output *o, char *at, uint32_t contents, uint32_t relocations) {
    MachoLayout *layout = &o->layout;
    MachoHeader header = {MH_MAGIC_64,
                          o->machine->cpu_type,
                          o->machine->cpu_subtype,
                          MH_OBJECT,
                          .command_count = 4,
                          .commands_size = contents - (uint32_t)sizeof header,
                          .flags = MH_SUBSECTIONS_VIA_SYMBOLS};
    MachoSegmentCommand segment = {LC_SEGMENT_64,
                                   segment_command_size(layout),
                                   .memory_size = layout->memory_size,
                                   .offset = contents,
                                   .file_size = layout->file_size,
                                   .most_protection = VM_PROT_ALL,
                                   .first_protection = VM_PROT_ALL,
                                   .section_count = layout->section_count};
    LastCommands last =
        last_commands(&o->symbols, give_file_offsets(layout, contents, relocations));
    at = put(at, &header, sizeof header);
    at = put(at, &segment, sizeof segment);
    at = put(at, layout->sections, layout->section_count * sizeof(MachoSection));
    put(at, &last, sizeof last);
}

static void write_file(Output *o, Buffer *file) {
    size_t origin = file->length;
    uint32_t contents =
        sizeof(MachoHeader) + segment_command_size(&o->layout) + sizeof(LastCommands);
    uint32_t relocations = (uint32_t)align_up(contents + o->layout.file_size, 8);
    uint8_t *bytes = (uint8_t *)buffer_extend(file, relocations);
    if (!bytes) return;
    write_sections(o, (uint8_t *)memset(bytes, 0, relocations) + contents);

    Buffer *names = &o->symbols.names;
    buffer_append(names, (char[8]){0}, -names->length % 8);
    buffer_append(file, o->relocations.items, o->relocations.count * sizeof(MachoRelocation));
    buffer_append(file, o->symbols.table.items, o->symbols.table.count * sizeof(MachoSymbol));
    buffer_append(file, names->bytes, names->length);
    if (file->length - origin > UINT32_MAX)
        job_fail(o->object->job, TN_ERROR_LIMIT, "the object reaches 4 GiB");
    if (!file->failed) write_commands(o, file->bytes + origin, contents, relocations);
}

static bool check_sections(Job *job) {
    Map earlier = {0};
    for (SymbolId id = 1; id < job->module->symbols.count && !job->error; id++) {
        const Symbol *symbol = module_symbol(job->module, id);
        if (symbol->section && !symbol->is_startup && symbol->state == SYMBOL_DEFINED)
            macho_check_section(job, symbol, &earlier);
    }
    map_free(&job->heap, &earlier);
    return !job->error;
}

bool macho_write(Object *object, Buffer *file) {
    Job *job = object->job;
    Output o = {.object = object, .machine = macho_machine(job->module->cx->target)};
    if (!check_sections(job) || !macho_add_own_parts(object, o.machine) ||
        !macho_lay_out(object, &o.layout))
        return false;
    if (macho_symbols_start(&o.symbols, object, &o.layout)) write_file(&o, file);
    macho_symbols_free(&o.symbols);
    vector_free(&job->heap, &o.relocations);
    return !job->error && !file->failed;
}
