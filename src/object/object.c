/* An object's memory and its sections. */
#include "object/object.h"

void object_free(Object *object) {
    if (!object->job) return;
    Heap *heap = &object->job->heap;
    arena_free(&object->arena);
    vector_free(heap, &object->sections);
    index_free(heap, &object->section_names);
    vector_free(heap, &object->symbols);
    for (int i = 0; i < DWARF_SECTION_COUNT; i++) stream_free(&object->described[i]);
}

bool object_start(Object *object, Job *job, const Isa *isa) {
    object->job = job;
    object->isa = isa;
    object->arena.heap = &job->heap;
    arena_rewind(&object->arena, (ArenaMark){0});
    if (object->section_names.count) index_free(&job->heap, &object->section_names);
    object->sections.count = object->symbols.count = 0;
    object->fixup_count = 0;
    for (int i = 0; i < DWARF_SECTION_COUNT; i++) {
        object->described[i].bytes.heap = &job->heap;
        stream_empty(&object->described[i]);
    }
    return vector_push(&job->heap, &object->sections, {.kind = SECTION_DEBUG});
}

uint32_t object_add_section(Object *object, const char *name, SectionKind kind, bool is_zeros) {
    Section section = {name, kind, is_zeros, .alignment = 1};
    bool is_added = vector_push(&object->job->heap, &object->sections, section);
    return is_added ? object->sections.count - 1 : 0;
}

typedef struct SectionKey {
    const Object *object;
    const char *name;
    SectionKind kind; /* or SECTION_KIND_COUNT for any */
} SectionKey;

static bool is_plain_data(SectionKind kind) {
    return kind == SECTION_CONSTANTS || kind == SECTION_RELOCATED || kind == SECTION_VARIABLES;
}

static bool section_matches(const void *opaque, uint32_t number) {
    const SectionKey *key = opaque;
    const Section *section = &key->object->sections.items[number];
    return strcmp(section->name, key->name) == 0 &&
           (key->kind == SECTION_KIND_COUNT || key->kind == section->kind ||
            (is_plain_data(key->kind) && is_plain_data(section->kind)));
}

static uint32_t hash_name(const char *name) {
    return (uint32_t)hash_bytes(name, strlen(name));
}

static uint32_t find_section(SectionKey key) {
    return index_find(&key.object->section_names, hash_name(key.name), section_matches, &key);
}

uint32_t object_section(Object *object, const char *name, SectionKind kind, bool is_zeros) {
    uint32_t number = find_section((SectionKey){object, name, kind});
    if (number) {
        Section *section = &object->sections.items[number];
        if (section->kind != SECTION_VARIABLES && kind != SECTION_CONSTANTS) section->kind = kind;
        section->is_zeros &= is_zeros;
        return number;
    }
    number = object_add_section(object, name, kind, is_zeros);
    Heap *heap = &object->job->heap;
    return number && index_add(heap, &object->section_names, hash_name(name), number) ? number : 0;
}

const Section *object_find_section(const Object *object, const char *name) {
    uint32_t number = find_section((SectionKey){object, name, SECTION_KIND_COUNT});
    return number ? &object->sections.items[number] : NULL;
}

uint32_t object_add_start(Object *object, uint32_t section) {
    uint32_t own = object->symbols.count;
    if (own >> FIXUP_TARGET_BITS)
        return job_fail(object->job, TN_ERROR_LIMIT, "the module has too many symbols");
    ObjectSymbol start = {
        .section = section, .called = own, .addressed = own, .linkage = TN_LINKAGE_INTERNAL};
    return vector_push(&object->job->heap, &object->symbols, start) ? own : 0;
}

bool object_has_yielded(const Object *object, const char *name) {
    const Symbol *symbol = module_find_symbol(object->job->module, name);
    return symbol && job_exposure(object->job, symbol->id) == EXPOSURE_REPLACED;
}

bool object_add_piece(Object *object, uint32_t section, Piece piece) {
    Piece *added = arena_allocate(&object->arena, sizeof *added);
    if (!added) return false;
    *added = piece;
    Section *owner = &object->sections.items[section];
    *(owner->last ? &owner->last->next : &owner->first) = added;
    owner->last = added;
    object->fixup_count += piece.fixup_count;
    return true;
}

bool object_settle(const Object *object, uint8_t *field, FixupKind kind, int64_t distance) {
    switch (kind) {
    case FIXUP_POINTER:
    case FIXUP_DISTANCE_64:
    case FIXUP_THREAD_OFFSET_64: memcpy(field, &distance, 8); return true;
    case FIXUP_DISTANCE_32:
    case FIXUP_THREAD_OFFSET_32:
    case FIXUP_IMAGE_OFFSET:
    case FIXUP_SECTION_OFFSET: memcpy(field, &distance, 4); return distance == (int32_t)distance;
    default: return object->isa->settle(field, kind, distance);
    }
}
