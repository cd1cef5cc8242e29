/* A record is followed by what it points to. Its pointers then tell only whether they were null. */
#include "object/dump.h"

enum { ALIGNMENT = 8 };

static void put(Buffer *dump, const void *bytes, size_t size) {
    static const char zeros[ALIGNMENT];
    buffer_append(dump, bytes, size);
    buffer_append(dump, zeros, -size % ALIGNMENT);
}

static void put_number(Buffer *dump, uint64_t number) {
    put(dump, &number, sizeof number);
}

static void put_name(Buffer *dump, const char *name) {
    if (name) put(dump, name, strlen(name) + 1);
}

static void dump_section(const Object *object, const Section *section, Buffer *dump) {
    put(dump, section, sizeof *section);
    put_name(dump, section->name);
    put_number(dump, object_find_section(object, section->name) == section);
    for (const Piece *piece = section->first; piece; piece = piece->next) {
        put(dump, piece, sizeof *piece);
        if (piece->bytes) put(dump, piece->bytes, piece->size);
        put(dump, piece->fixups, piece->fixup_count * sizeof(Fixup));
    }
}

void object_dump(const Object *object, Buffer *dump) {
    put_number(dump, object->sections.count);
    for (uint32_t i = 1; i < object->sections.count; i++)
        dump_section(object, &object->sections.items[i], dump);
    put_number(dump, object->symbols.count);
    VECTOR_EACH (symbol, &object->symbols) {
        put(dump, symbol, sizeof *symbol);
        put_name(dump, symbol->name);
    }
}

static const void *take(const char **dump, size_t size) {
    *dump += align_up(size, ALIGNMENT);
    return *dump - align_up(size, ALIGNMENT);
}

static uint64_t take_number(const char **dump) {
    return *(const uint64_t *)take(dump, sizeof(uint64_t));
}

static const char *take_name(const char **dump, const char *former) {
    return former ? take(dump, strlen(*dump) + 1) : NULL;
}

static bool restore_section(Object *object, const char **dump) {
    Section section = *(const Section *)take(dump, sizeof section);
    section.name = take_name(dump, section.name);
    bool is_found_by_name = take_number(dump), has_more = section.first;
    uint32_t number = (is_found_by_name ? object_section : object_add_section)(
        object, section.name, section.kind, section.is_zeros);
    if (!number) return false;
    section.first = section.last = NULL;
    object->sections.items[number] = section;
    while (has_more) {
        Piece piece = *(const Piece *)take(dump, sizeof piece);
        has_more = piece.next;
        piece.next = NULL;
        if (piece.bytes) piece.bytes = take(dump, piece.size);
        piece.fixups = take(dump, piece.fixup_count * sizeof(Fixup));
        if (!object_add_piece(object, number, piece)) return false;
    }
    return true;
}

bool object_restore(Object *object, const char *dump) {
    for (uint64_t count = take_number(&dump); count > 1; count--)
        if (!restore_section(object, &dump)) return false;
    if (!vector_resize(&object->job->heap, &object->symbols, take_number(&dump))) return false;
    VECTOR_EACH (symbol, &object->symbols) {
        *symbol = *(const ObjectSymbol *)take(&dump, sizeof *symbol);
        symbol->name = take_name(&dump, symbol->name);
    }
    return true;
}
