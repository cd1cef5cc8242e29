/* Fills a placed image: its sections' bytes, their references, and its table. */
#include "code/helper.h"
#include "jit/image.h"
#include "object/coff.h"

typedef struct Relocator {
    Image *image;
    Loader *loader;
    Object *object;
    const Binding *binding;
    /* By the object's symbol, and after those by Helper; made at first need. Symbol 0's is for
     * FIXUP_THREAD_LOCALS. */
    const TableEntry **entries;
    const TableEntry *next_entry;
} Relocator;

/* ---- Where a symbol is ---- */

/* What a back end calls by itself is the system's, whatever the JIT's modules define. */
static void *find_helper(Relocator *r, const char *name) {
    if (strcmp(name, helper_name(HELPER_THREAD_LOCAL).text) == 0)
        return (void *)thread_local_address;
    if (strcmp(name, helper_name(HELPER_THREAD_DESCRIPTOR).text) == 0)
        return (void *)thread_descriptor().enter;
    void *address = system_find(&r->loader->system, name);
    if (!address)
        job_fail(r->object->job, TN_ERROR_SYMBOL,
                 "the code needs %s, which this process does not have", name);
    return address;
}

/* Whether the reference is to the image's own definition. A call need not go the way that an
 * address does, if both lead to the same. */
static bool is_own(const Relocator *r, const ObjectSymbol *symbol, FixupKind kind) {
    if (!symbol->section) return false;
    return !r->binding->bound[symbol->origin] || fixup_is_direct(kind) ||
           (kind == FIXUP_CALL && r->binding->exposures[symbol->origin] == EXPOSURE_OPEN);
}

static const uint8_t *own_address(const Relocator *r, const ObjectSymbol *symbol) {
    return r->object->sections.items[symbol->section].address + symbol->offset;
}

static const void *address_of(Relocator *r, const ObjectSymbol *symbol, FixupKind kind) {
    if (symbol->kind == OBJECT_THREAD_LOCAL && is_own(r, symbol, kind))
        return r->binding->defined[symbol->origin];
    if (is_own(r, symbol, kind)) return own_address(r, symbol);
    return symbol->origin ? r->binding->bound[symbol->origin] : find_helper(r, symbol->name);
}

static uint64_t thread_offset(const Relocator *r, const ObjectSymbol *symbol) {
    return (uint64_t)(own_address(r, symbol) - r->image->locals.initial);
}

/* ---- The table ---- */

/* NULL when memory runs out. */
static const TableEntry **entry_slot(Relocator *r, size_t index) {
    size_t count = r->object->symbols.count + HELPER_COUNT;
    if (!r->entries) r->entries = ARENA_ARRAY(&r->object->arena, const TableEntry *, count);
    return r->entries ? &r->entries[index] : NULL;
}

static TableEntry jump_to(const Relocator *r, const void *address) {
    TableEntry entry = {.address = address};
    r->object->isa->write_jump(entry.jump, offsetof(TableEntry, address));
    return entry;
}

static TableEntry make_entry(Relocator *r, const Fixup *fixup, const ObjectSymbol *symbol) {
    ThreadLocal own = {&r->image->locals, .offset = 0};
    switch (fixup->kind) {
    case FIXUP_HELPER_CALL: return jump_to(r, find_helper(r, helper_name(fixup->target).text));
    case FIXUP_THREAD_LOCALS: return (TableEntry){.local = own};
    case FIXUP_THREAD_LOCAL:
        if (!is_own(r, symbol, fixup->kind))
            return (TableEntry){.local = *(const ThreadLocal *)r->binding->bound[symbol->origin]};
        own.offset = thread_offset(r, symbol);
        return (TableEntry){.local = own};
    default: return jump_to(r, address_of(r, symbol, FIXUP_ADDRESS));
    }
}

static void add_entry(Relocator *r, TableEntry entry) {
    *(TableEntry *)image_writable(r->image, (const uint8_t *)r->next_entry++) = entry;
}

/* Apple's code for arm64 loads a descriptor's address, and other code is given it. */
static void add_entries(Relocator *r, Fixup fixup, const ObjectSymbol *symbol) {
    bool has_descriptor =
        r->object->isa->has_thread_descriptors && symbol && symbol->kind == OBJECT_THREAD_LOCAL;
    if (has_descriptor) {
        if (fixup_needs_entry(fixup.kind)) add_entry(r, jump_to(r, r->next_entry + 1));
        add_entry(r, (TableEntry){.descriptor = thread_descriptor()});
        fixup.kind = FIXUP_THREAD_LOCAL;
    }
    add_entry(r, make_entry(r, &fixup, symbol));
}

/* What the field must lead to. */
static const void *through_table(Relocator *r, const Fixup *fixup, const ObjectSymbol *symbol) {
    size_t index = fixup->kind == FIXUP_HELPER_CALL ? r->object->symbols.count + fixup->target
                   : fixup->kind == FIXUP_THREAD_LOCALS
                       ? 0
                       : (size_t)(symbol - r->object->symbols.items);
    const TableEntry **slot = entry_slot(r, index);
    if (!slot) return r->next_entry;
    if (!*slot) {
        *slot = r->next_entry;
        add_entries(r, *fixup, symbol);
    }
    bool loads = fixup->kind == FIXUP_ADDRESS || fixup_needs_entry(fixup->kind);
    return loads ? (const void *)&(*slot)->address : *slot;
}

/* ---- Fixups. `field` is where one is written, and `place` where it is when the code runs. ---- */

static bool is_near(const uint8_t *target, const uint8_t *place) {
    return (uintptr_t)target - (uintptr_t)place + INT32_MAX / 2 < INT32_MAX;
}

static uint64_t distance(const Relocator *r, FixupKind kind, const uint8_t *place,
                         const void *target) {
    return (uint64_t)isa_distance(r->object->isa, kind, (uintptr_t)place, (uintptr_t)target);
}

/* What is bound elsewhere needs no table either, if it happens to be within reach. */
static bool settle_nearby(const Relocator *r, const Fixup *fixup, const ObjectSymbol *symbol,
                          uint8_t *field, const uint8_t *place) {
    FixupKind kind = fixup->kind;
    if (kind != FIXUP_CALL && kind != FIXUP_ADDRESS) return false;
    const uint8_t *target = r->binding->bound[symbol->origin];
    if (!target || is_own(r, symbol, kind) || !is_near(target, place)) return false;
    if (kind == FIXUP_ADDRESS && (kind = r->object->isa->bypass_table(field)) == FIXUP_TABLE_ENTRY)
        return false;
    uint64_t value = distance(r, kind, place, target) + (uint64_t)fixup->addend;
    return object_settle(r->object, field, kind, (int64_t)value);
}

static uint64_t image_offset(Relocator *r, const Fixup *fixup, const ObjectSymbol *symbol) {
    const void *target =
        is_own(r, symbol, fixup->kind) ? own_address(r, symbol) : through_table(r, fixup, symbol);
    return (uintptr_t)target - (uintptr_t)r->image->room.code;
}

static bool settle(Relocator *r, const Fixup *fixup, uint8_t *field, const uint8_t *place) {
    FixupKind kind = fixup->kind;
    const ObjectSymbol *symbol = kind == FIXUP_HELPER_CALL ? NULL : object_target(r->object, fixup);
    if (settle_nearby(r, fixup, symbol, field, place)) return true;
    if (kind == FIXUP_ADDRESS && is_own(r, symbol, kind) && is_near(own_address(r, symbol), place))
        kind = r->object->isa->bypass_table(field);
    uint64_t value;
    if (kind == FIXUP_POINTER)
        value = (uintptr_t)address_of(r, symbol, kind);
    else if (kind == FIXUP_IMAGE_OFFSET)
        value = image_offset(r, fixup, symbol);
    else if (kind == FIXUP_THREAD_OFFSET_32 || kind == FIXUP_THREAD_OFFSET_64)
        value = thread_offset(r, symbol);
    else if (fixup_is_direct(kind) || (kind == FIXUP_CALL && is_own(r, symbol, kind)))
        value = distance(r, kind, place, address_of(r, symbol, kind));
    else
        value = distance(r, kind, place, through_table(r, fixup, symbol));
    return object_settle(r->object, field, kind, (int64_t)(value + (uint64_t)fixup->addend));
}

static bool refuse_distance(const Relocator *r, FixupKind kind) {
    bool is_branch = (kind == FIXUP_CALL || kind == FIXUP_HELPER_CALL) &&
                     r->object->job->module->cx->target->architecture == ARCH_AARCH64;
    return job_fail(r->object->job, TN_ERROR_LIMIT, "the module's %s",
                    is_branch ? "code reaches 128 MiB" : "code and data reach 2 GiB");
}

static bool must_move_aside(const Relocator *r, FixupKind kind, const uint8_t *place) {
    return (kind == FIXUP_PAGE || kind == FIXUP_ENTRY_PAGE) && r->object->isa->move_aside &&
           (uintptr_t)place % ISA_PAGE_SIZE >= ISA_PAGE_SIZE - ISA_RISKY_END;
}

/* The instruction runs from an entry of the table instead. */
static bool settle_aside(Relocator *r, const Fixup *fixup, uint8_t *field, const uint8_t *place) {
    const uint8_t *detour = (const uint8_t *)r->next_entry++;
    uint8_t *moved = image_writable(r->image, detour);
    return r->object->isa->move_aside(field, moved, detour - place) &&
           settle(r, fixup, moved, detour);
}

static bool fill_piece(Relocator *r, const Piece *piece, uint8_t *bytes, const uint8_t *place) {
    piece_copy(piece, bytes);
    for (const Fixup *fixup = piece->fixups; fixup < piece->fixups + piece->fixup_count; fixup++) {
        Fixup meant = object_fixup(r->object, fixup);
        uint8_t *field = bytes + fixup->offset;
        const uint8_t *own = place + fixup->offset;
        if (must_move_aside(r, meant.kind, own)) {
            if (!settle_aside(r, &meant, field, own)) return refuse_distance(r, FIXUP_CALL);
        } else if (!settle(r, &meant, field, own)) {
            return refuse_distance(r, meant.kind);
        }
    }
    return true;
}

static bool fill_section(Relocator *r, const Section *section) {
    bool is_data = section->kind == SECTION_VARIABLES;
    if (section->is_zeros && (is_data || section->kind == SECTION_THREAD_LOCALS)) return true;
    uint8_t *bytes = is_data ? section->address : image_writable(r->image, section->address);
    if (!is_data && section->kind != SECTION_CODE && !r->image->room.is_code_zeros)
        memset(bytes, 0, section->size + (section->kind == SECTION_FRAMES ? FRAMES_END_SIZE : 0));
    for (const Piece *piece = section->first; piece; piece = piece->next)
        if (!fill_piece(r, piece, bytes + piece->offset, section->address + piece->offset))
            return false;
    if (section->kind == SECTION_FRAMES && job_file_format(r->object->job) == OBJECT_COFF)
        coff_sort_ranges(bytes, section->size);
    return true;
}

bool image_relocate(Image *image, Loader *loader, Object *object, const Binding *binding) {
    Relocator r = {image, loader, object, binding, NULL, (const TableEntry *)image->table};
    VECTOR_EACH (section, &object->sections) {
        if (section->kind != SECTION_DEBUG && !fill_section(&r, section)) return false;
    }
    return !object->job->error;
}
