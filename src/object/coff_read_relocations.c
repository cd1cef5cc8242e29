/* A COFF file's relocations as fixups. Code that was written for a linker is changed to suit a JIT.
 */
#include "object/coff_reader.h"

/* A copy of a section's contents, and the relocations that are still to be read. */
typedef struct Relocating {
    uint8_t *bytes;
    uint32_t size;
    SectionKind kind;
    const CoffRelocation *next, *end;
    Fixup *fixups;
    uint32_t count;
} Relocating;

static ObjectSymbol *target_of(const Reader *r, const CoffRelocation *relocation) {
    return relocation->symbol < r->file.symbol_count
               ? &r->object->symbols.items[r->first_symbol + relocation->symbol]
               : NULL;
}

/* The process has no block for the object's thread-locals, so the code must call for them. */
static bool read_thread_local(const Reader *r, Relocating *s, uint32_t offset) {
    ObjectSymbol *variable = s->next < s->end ? target_of(r, s->next) : NULL;
    bool is_variable =
        variable && (variable->kind == OBJECT_THREAD_LOCAL || variable->kind == OBJECT_UNKNOWN);
    Fixup call = {0};
    if (!is_variable || !r->object->isa->restore_thread_helper(s->bytes, s->size, offset, &call))
        return refuse(r, "has thread-locals that a JIT cannot load: on Windows they must be "
                         "Tenon's, and LLVM's have no quote, backslash or line end in their names");
    variable->kind = OBJECT_THREAD_LOCAL;
    s->fixups[s->count++] =
        (Fixup){offset, r->first_symbol + s->next++->symbol, FIXUP_THREAD_LOCAL, call.addend};
    s->fixups[s->count++] = call;
    return true;
}

/* A linker has every symbol within reach, and a JIT has not. So a call may go by a stub, and the
 * taking of an address becomes a load from the table. Any other operand follows a ModRM byte. */
static FixupKind kind_in_code(uint8_t *field, uint32_t offset) {
    enum { LEA = 0x8d, LOAD = 0x8b, REX_W = 0x48, RELATIVE = 0x05, NOT_REGISTER = 0xc7 };
    if (offset >= 1 && (field[-1] & NOT_REGISTER) != RELATIVE) return FIXUP_CALL;
    if (offset < 3 || field[-2] != LEA || (field[-3] & ~7) != REX_W) return FIXUP_DISTANCE_32;
    field[-2] = LOAD;
    return FIXUP_ADDRESS;
}

/* FIXUP_KIND_COUNT for one that cannot be loaded. */
static FixupKind fixup_kind(const Relocating *s, const CoffRelocation *relocation,
                            const ObjectSymbol *target, int64_t addend) {
    uint32_t type = relocation->type;
    if (type == COFF_ADDRESS) return FIXUP_POINTER;
    if (type == COFF_SECTION_OFFSET && s->kind == SECTION_DEBUG)
        return target->kind == OBJECT_THREAD_LOCAL ? FIXUP_THREAD_OFFSET_32 : FIXUP_SECTION_OFFSET;
    if (target->kind == OBJECT_THREAD_LOCAL) return FIXUP_KIND_COUNT;
    if (type == COFF_IMAGE_OFFSET) return FIXUP_IMAGE_OFFSET;
    if (type < COFF_DISTANCE || type > COFF_LAST_DISTANCE) return FIXUP_KIND_COUNT;
    bool may_be_far = s->kind == SECTION_CODE && target->linkage != TN_LINKAGE_INTERNAL;
    return may_be_far && type == COFF_DISTANCE && addend == 0
               ? kind_in_code(s->bytes + relocation->offset, relocation->offset)
               : FIXUP_DISTANCE_32;
}

/* The guard of a group's constructor asks for its leader's place, which is zero in a dropped copy.
 * False for any other relocation. */
static bool answer_guard(const Reader *r, const Relocating *s, const CoffRelocation *relocation) {
    if (relocation->type != COFF_IMAGE_OFFSET || s->kind != SECTION_CODE) return false;
    uint32_t section = (uint32_t)coff_symbol(&r->file, relocation->symbol).section;
    if (section > r->file.section_count || !r->placed[section].has_copies) return false;
    uint32_t has_stayed = !r->placed[section].has_yielded;
    memcpy(s->bytes + relocation->offset, &has_stayed, sizeof has_stayed);
    return true;
}

static bool read_relocation(const Reader *r, Relocating *s) {
    const CoffRelocation *relocation = s->next++;
    const ObjectSymbol *target = target_of(r, relocation);
    uint32_t offset = relocation->offset, size = relocation->type == COFF_ADDRESS ? 8 : 4;
    if (!target || offset > s->size || size > s->size - offset) return refuse(r, "is damaged");
    if (strcmp(target->name, COFF_THREAD_INDEX) == 0) return read_thread_local(r, s, offset);
    bool is_loaded = target->section
                         ? r->object->sections.items[target->section].kind != SECTION_DEBUG
                         : target->kind != OBJECT_NOTHING;
    if (!is_loaded && s->kind != SECTION_DEBUG) return refuse(r, "refers to what is not loaded");
    if (answer_guard(r, s, relocation)) return true;
    int64_t addend = 0;
    memcpy(&addend, s->bytes + offset, size);
    memset(s->bytes + offset, 0, size);
    if (size == 4) addend = (int32_t)addend;
    FixupKind kind = fixup_kind(s, relocation, target, addend);
    if (kind == FIXUP_KIND_COUNT)
        return job_fail(r->object->job, TN_ERROR_ARGUMENT,
                        "the object has a relocation of type %u, which cannot be loaded",
                        relocation->type);
    if (relocation->type >= COFF_DISTANCE && relocation->type <= COFF_LAST_DISTANCE)
        addend -= size + (relocation->type - COFF_DISTANCE);
    s->fixups[s->count++] = (Fixup){offset, r->first_symbol + relocation->symbol, kind, addend};
    return true;
}

bool coff_read_relocations(Reader *r, uint32_t index) {
    Object *object = r->object;
    Piece *piece = r->placed[index].piece;
    if (!piece) return true;
    uint32_t count;
    const CoffRelocation *first = coff_relocations(&r->file, &r->file.sections[index - 1], &count);
    if (count == 0) return true;
    if (!first) return refuse(r, "is damaged");
    Relocating s = {arena_copy(&object->arena, piece->bytes, piece->size),
                    piece->size,
                    object->sections.items[r->placed[index].number].kind,
                    first,
                    first + count,
                    ARENA_ARRAY(&object->arena, Fixup, count),
                    0};
    if (!s.bytes || !s.fixups) return false;
    while (s.next < s.end)
        if (!read_relocation(r, &s)) return false;
    piece->bytes = s.bytes, piece->fixups = s.fixups, piece->fixup_count = s.count;
    object->fixup_count += s.count;
    return true;
}
