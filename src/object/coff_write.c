/* An Object as a COFF file: the headers, each section's contents and relocations, and then the
 * symbols and strings. */
#include "object/coff_writer.h"

#include <stdio.h>

typedef struct Output {
    CoffWriter coff;
    Buffer *file;
    size_t origin; /* where the file begins in the buffer */
    uint32_t open_section;
    VECTOR(CoffRelocation) relocations; /* of that */
} Output;

static uint32_t file_offset(const Output *o) {
    return (uint32_t)(o->file->length - o->origin);
}

/* ---- Fixups ---- */

/* Where one is: in the buffer, and within the open section. */
typedef struct FixupPlace {
    uint8_t *field;
    uint32_t offset;
} FixupPlace;

static CoffRelocationType relocation_type(FixupKind kind) {
    switch (kind) {
    case FIXUP_POINTER: return COFF_ADDRESS;
    case FIXUP_IMAGE_OFFSET: return COFF_IMAGE_OFFSET;
    case FIXUP_THREAD_OFFSET_32:
    case FIXUP_THREAD_OFFSET_64:
    case FIXUP_SECTION_OFFSET: return COFF_SECTION_OFFSET;
    default: return COFF_DISTANCE;
    }
}

static void relocate(Output *o, FixupPlace at, FixupKind kind, uint32_t entry, uint64_t addend) {
    CoffRelocationType type = relocation_type(kind);
    if (type == COFF_DISTANCE) addend += sizeof(uint32_t);
    if (type == COFF_ADDRESS)
        memcpy(at.field, &addend, sizeof addend);
    else
        memcpy(at.field, &(uint32_t){(uint32_t)addend}, sizeof(uint32_t));
    vector_push(&o->coff.job->heap, &o->relocations, {at.offset, entry, (uint16_t)type});
}

/* Windows takes no name from an image's own definition, so only a linker's choice or a JIT can. */
static void refer(Output *o, FixupPlace at, Fixup fixup, const ObjectSymbol *target) {
    CoffWriter *w = &o->coff;
    uint64_t within = target->offset + (uint64_t)fixup.addend;
    bool describes = w->object->sections.items[o->open_section].kind == SECTION_DEBUG;
    if (target->section == o->open_section && !linkage_yields(target->linkage) &&
        !w->job->exposures && relocation_type(fixup.kind) == COFF_DISTANCE)
        object_settle(w->object, at.field, fixup.kind, (int64_t)(within - at.offset));
    else if (target->section && (describes || (target->linkage == TN_LINKAGE_INTERNAL &&
                                               target->kind != OBJECT_THREAD_LOCAL)))
        relocate(o, at, fixup.kind, w->section_entries[target->section], within);
    else
        relocate(o, at, fixup.kind, coff_entry(w, target), (uint64_t)fixup.addend);
}

static void write_fixup(Output *o, FixupPlace at, Fixup fixup) {
    CoffWriter *w = &o->coff;
    if (fixup.kind == FIXUP_HELPER_CALL) {
        relocate(o, at, fixup.kind, coff_helper_entry(w, fixup.target), (uint64_t)fixup.addend);
        return;
    }
    const ObjectSymbol *symbols = w->object->symbols.items;
    const ObjectSymbol *target = object_target(w->object, &fixup);
    if (fixup.kind == FIXUP_ADDRESS && target->section)
        fixup.kind = w->object->isa->bypass_table(at.field);
    else if (fixup.kind == FIXUP_ADDRESS)
        target = &symbols[w->pointers[target - symbols]];
    refer(o, at, fixup, target);
}

static FixupPlace further(FixupPlace at, uint32_t distance) {
    return (FixupPlace){at.field + distance, at.offset + distance};
}

/* The helper's call is the next fixup. A locator takes the helper's place, or else the index takes
 * that of its argument. */
static void write_thread_local(Output *o, FixupPlace at, const Fixup *fixup) {
    const Object *object = o->coff.object;
    const ObjectSymbol *variable = object_target(object, fixup);
    uint32_t locator = o->coff.locators[variable - object->symbols.items];
    if (locator) {
        refer(o, further(at, fixup[1].offset - fixup->offset), fixup[1],
              &object->symbols.items[locator]);
        return;
    }
    Fixup within = object->isa->bypass_thread_helper(at.field, FIXUP_THREAD_OFFSET_32);
    write_fixup(o, at, (Fixup){0, HELPER_THREAD_LOCAL, FIXUP_HELPER_CALL, fixup->addend});
    refer(o, further(at, within.offset), within, variable);
}

static void write_piece(Output *o, const Piece *piece, uint8_t *bytes) {
    piece_copy(piece, bytes);
    for (const Fixup *fixup = piece->fixups; fixup < piece->fixups + piece->fixup_count; fixup++) {
        FixupPlace at = {bytes + fixup->offset, (uint32_t)piece->offset + fixup->offset};
        if (fixup->kind == FIXUP_THREAD_LOCAL)
            write_thread_local(o, at, fixup++);
        else
            write_fixup(o, at, object_fixup(o->coff.object, fixup));
    }
}

/* ---- Sections ---- */

/* A thread's block is a copy of the image's bytes, zeros too. */
static bool has_contents(const Section *section) {
    return !section->is_zeros || section->kind == SECTION_THREAD_LOCALS;
}

static uint32_t flags_of(const CoffWriter *w, uint32_t number) {
    static const uint32_t uses[SECTION_KIND_COUNT] = {
        [SECTION_CODE] = COFF_IS_RUN,
        [SECTION_THREAD_LOCALS] = COFF_IS_WRITTEN,
        [SECTION_VARIABLES] = COFF_IS_WRITTEN,
        [SECTION_DEBUG] = COFF_IS_DISCARDED,
    };
    const Section *section = &w->object->sections.items[number];
    uint32_t alignment = (floor_log2(section->alignment) + 1) << COFF_ALIGNMENT_SHIFT;
    if (number == w->directives) return COFF_IS_FOR_LINKER | alignment;
    uint32_t contents = section->kind == SECTION_CODE ? COFF_HAS_CODE
                        : has_contents(section)       ? COFF_HAS_DATA
                                                      : COFF_HAS_ZEROS;
    return contents | COFF_IS_READ | uses[section->kind] | alignment |
           (w->comdats[number].selection ? COFF_IS_COMDAT : 0);
}

/* Gives the offset of a long one. Past seven decimal digits, that is written in base 64. */
static uint32_t write_name(CoffWriter *w, const char *name, char field[COFF_SHORT_NAME]) {
    enum { LARGEST_DECIMAL = 9999999 };
    char text[2 * COFF_SHORT_NAME] = "/";
    bool is_long = strlen(name) > COFF_SHORT_NAME || *name == '/';
    uint32_t offset = is_long ? coff_add_string(w, name) : 0;
    if (offset <= LARGEST_DECIMAL) {
        is_long ? snprintf(text, sizeof text, "/%u", offset)
                : snprintf(text, sizeof text, "%s", name);
    } else {
        text[1] = '/';
        for (uint32_t at = COFF_SHORT_NAME, rest = offset; at-- > 2; rest /= 64)
            text[at] = COFF_BASE_64[rest % 64];
    }
    memcpy(field, text, COFF_SHORT_NAME);
    return offset;
}

static void write_contents(Output *o, const Section *section) {
    uint8_t *bytes = (uint8_t *)buffer_extend(o->file, section->size);
    if (!bytes) return;
    uint64_t done = 0;
    for (const Piece *piece = section->first; piece; piece = piece->next) {
        memset(bytes + done, 0, piece->offset - done);
        write_piece(o, piece, bytes + piece->offset);
        done = piece->offset + piece->size;
    }
    memset(bytes + done, 0, section->size - done);
}

static void write_relocations(Output *o, CoffSection *header) {
    uint32_t count = o->relocations.count;
    if (count == 0) return;
    header->relocations_at = file_offset(o);
    header->relocation_count = (uint16_t)min_u64(count, UINT16_MAX);
    if (count >= UINT16_MAX) {
        header->flags |= COFF_HAS_MANY_RELOCATIONS;
        buffer_append(o->file, &(CoffRelocation){.offset = count + 1}, sizeof(CoffRelocation));
    }
    buffer_append(o->file, o->relocations.items, count * sizeof(CoffRelocation));
}

static void write_section(Output *o, uint32_t number, CoffSection *header) {
    const Section *section = &o->coff.object->sections.items[o->open_section = number];
    header->size = (uint32_t)section->size;
    header->flags = flags_of(&o->coff, number);
    if (has_contents(section) && section->size) {
        header->contents_at = file_offset(o);
        o->relocations.count = 0;
        write_contents(o, section);
        write_relocations(o, header);
    }
    coff_complete_section_entry(&o->coff, number, header);
}

/* ---- The whole ---- */

/* Makes room for about the whole file, which then need not be copied as it grows. */
static bool check_sections(const Output *o) {
    enum { TABLES_PER_SYMBOL = sizeof(CoffSymbol) + 40 };
    const Object *object = o->coff.object;
    uint64_t size = (uint64_t)object->symbols.count * TABLES_PER_SYMBOL +
                    object->fixup_count * sizeof(CoffRelocation);
    VECTOR_EACH (section, &object->sections) {
        if (section->size > INT32_MAX)
            return job_fail(object->job, TN_ERROR_LIMIT, "section %s reaches 2 GiB", section->name);
        if (section->alignment > COFF_LARGEST_ALIGNMENT)
            return job_fail(object->job, TN_ERROR_TARGET,
                            "section %s needs more alignment than the %d bytes that COFF has",
                            section->name, COFF_LARGEST_ALIGNMENT);
        size += sizeof(CoffSection) + (has_contents(section) ? section->size : 0);
    }
    if (buffer_extend(o->file, size)) o->file->length -= size;
    return true;
}

static void write_header(const Output *o, uint32_t section_count, uint32_t symbols_at) {
    char *start = o->file->bytes + o->origin;
    uint32_t symbol_count = o->coff.symbol_count;
    CoffHeader usual = {COFF_MACHINE, (uint16_t)section_count, 0, symbols_at, symbol_count, 0, 0};
    CoffBigHeader big = {0,   UINT16_MAX,    2,          COFF_MACHINE, 0, {0},
                         {0}, section_count, symbols_at, symbol_count};
    memcpy(big.class_id, COFF_BIG_CLASS, sizeof big.class_id);
    if (o->coff.is_big)
        memcpy(start, &big, sizeof big);
    else
        memcpy(start, &usual, sizeof usual);
}

static void write_file(Output *o, CoffSection *headers, uint32_t *name_offsets) {
    CoffWriter *w = &o->coff;
    uint32_t count = w->object->sections.count - 1;
    w->is_big = count > INT16_MAX; /* GNU's tools take a section's number to have a sign */
    size_t head_size = w->is_big ? sizeof(CoffBigHeader) : sizeof(CoffHeader);
    buffer_extend(o->file, head_size + count * sizeof *headers);
    for (uint32_t number = 1; number <= count; number++)
        name_offsets[number] =
            write_name(w, w->object->sections.items[number].name, headers[number].name);
    coff_add_definitions(w, name_offsets);
    for (uint32_t number = 1; number <= count; number++) write_section(o, number, &headers[number]);

    uint32_t symbols_at = file_offset(o), strings_size = (uint32_t)w->strings.length + 4;
    buffer_append(o->file, w->symbols.bytes, w->symbols.length);
    buffer_append(o->file, &strings_size, sizeof strings_size);
    buffer_append(o->file, w->strings.bytes, w->strings.length);
    if (o->file->length - o->origin > UINT32_MAX)
        job_fail(w->job, TN_ERROR_LIMIT, "the object reaches 4 GiB");
    if (o->file->failed) return;
    write_header(o, count, symbols_at);
    memcpy(o->file->bytes + o->origin + head_size, headers + 1, count * sizeof *headers);
}

bool coff_write(Object *object, Buffer *file) {
    Job *job = object->job;
    Output o = {{object, job, .symbols.heap = &job->heap, .strings.heap = &job->heap},
                file,
                .origin = file->length};
    if (!coff_arrange(&o.coff) || !check_sections(&o)) return false;
    uint32_t count = object->sections.count;
    CoffSection *headers = ARENA_ARRAY(&object->arena, CoffSection, count);
    uint32_t *name_offsets = ARENA_ARRAY(&object->arena, uint32_t, count);
    o.coff.section_entries = ARENA_ARRAY(&object->arena, uint32_t, count);
    o.coff.entries = ARENA_ARRAY(&object->arena, uint32_t, object->symbols.count);
    if (!job->error) write_file(&o, headers, name_offsets);
    buffer_free(&o.coff.symbols);
    buffer_free(&o.coff.strings);
    vector_free(&job->heap, &o.relocations);
    return !job->error && !file->failed;
}
