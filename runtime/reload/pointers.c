/* Carrying a pointer over. It leads into a block, to a constant that is about to be unloaded, or to
 * memory that the runtime does not know. */
#include "runtime/match.h"
#include "runtime/reload/migration.h"
#include "runtime/reload/plan.h"

#include <stdlib.h>

enum { MOST_PEEKED = 4096 };

/* A pointer or a slice that is being carried. */
typedef struct Carried {
    const Pair *pair, *pointee;
    uintptr_t address;
    size_t count; /* one, unless it is a slice */
    bool is_slice;
    bool is_endless;   /* it points to many items, and does not say how many */
    bool is_shapeless; /* or to something of any type */
} Carried;

static Block *block_at(const Migration *m, uintptr_t address) {
    Block *object = tn_rt_block_at(&m->library->objects, address);
    return object ? object : tn_rt_block_at(&m->symbols, address);
}

static size_t room_in_release(const Migration *m, uintptr_t address) {
    return tn_rt_room_in_release(&m->library->running->release, address);
}

bool tn_rt_is_moving(const Migration *m, uintptr_t address) {
    const Block *block = block_at(m, address);
    return block ? block->future != block->address : room_in_release(m, address) > 0;
}

static bool refuse(Migration *m, const char *what, const char *name) {
    tn_rt_refuse_value(m, "it points to %s%s", what, name);
    return false;
}

static Visit *reach(Migration *m, const Pair *pair, uintptr_t address, size_t count) {
    Visit *visit = tn_rt_walk_add(&m->reached, (Visit){pair->from, (const void *)address, pair,
                                                       count, .parent = (size_t)m->member});
    m->pile->has_failed |= !visit;
    return visit;
}

/* ---- Functions ---- */

static bool move_to_function(Migration *m, Carried *c, const Block *block) {
    const tn_table_function *old = block->entry;
    const tn_table_function *new =
        tn_rt_namesake(m->diff, &m->diff->from->callbacks, &m->diff->to->callbacks, old->name);
    if (!new) new = tn_rt_find_name(&m->diff->to->functions, old->name);
    if (!new) return refuse(m, "a function that the new version lacks or never uses: ", old->name);
    const tn_descriptor *had = c->pointee->from, *has = c->pointee->to;
    bool is_exact = old->signature && had->identity == old->signature->identity;
    tn_problem problem = {0};
    bool suits = is_exact ? new->signature &&new->signature->identity == has->identity
                 : had->flags &TN_TRAIT_HOST && had->kind == TN_KIND_FUNCTION &&new->signature
                     ? tn_rt_match(NULL, has, new->signature, VOID_MATCHES_ANY, &problem)
                     : c->pointee->plan.is_verbatim;
    m->pile->has_failed |= problem.status == TN_STATUS_NO_MEMORY;
    c->address = (uintptr_t)new->address;
    return suits || refuse(m, "a function whose signature it no longer has: ", old->name);
}

/* ---- Descriptors, which a program gets from @typeDescriptor ---- */

/* NULL when the type is gone. Any pairs that this makes need their plans too. */
static const Pair *planned_successor(Migration *m, const tn_descriptor *type) {
    size_t known = m->diff->pairs.count;
    const Pair *pair = tn_rt_successor(m->diff, type);
    return tn_rt_make_plans(m->diff, known, NULL) ? pair : NULL;
}

static bool move_to_descriptor(Migration *m, Carried *c) {
    const tn_descriptor *old = (const tn_descriptor *)c->address;
    const Pair *pair = tn_rt_is_nominal(old) ? planned_successor(m, old) : NULL;
    c->address =
        (uintptr_t)(pair ? pair->to : tn_rt_find_name(&m->diff->to->types_by_name, old->name));
    return c->address || refuse(m, "the descriptor of a type that is gone: ", old->name);
}

/* ---- Constants that the new version has no name for ---- */

/* A zero follows the copy, since a text's length often leaves its own out. */
static uint8_t *copy_orphan(Migration *m, const Pair *pair, uintptr_t address, size_t count) {
    Visit *visit = reach(m, pair, address, count);
    if (!visit || visit->result) return visit ? visit->result : NULL;
    void *memory;
    uint8_t *copy = tn_rt_allocate_values(pair->to, count + 1, sizeof(Orphan), &memory);
    m->pile->has_failed |= !copy;
    if (!copy) return NULL;
    Orphan *orphan = memory;
    *orphan = (Orphan){{NULL, copy, count * pair->to->size, BLOCK_CONSTANT, .type = pair->to},
                       m->orphans};
    m->orphans = orphan;
    return visit->result = copy;
}

static const tn_descriptor *item_type(const tn_descriptor *type) {
    while (type && tn_rt_is_sequence(type)) type = type->child;
    return type;
}

/* The pair by which all of the constant can be copied, so that pointers into it stay related. */
static const Pair *pair_for_whole(Migration *m, const Carried *c, const Block *block) {
    const tn_descriptor *item = item_type(block->type), *pointee = c->pointee->from;
    if (!c->is_shapeless && (item ? item->identity == pointee->identity : pointee->size == 1))
        return c->pointee;
    return c->is_shapeless ? planned_successor(m, item ? item : TN_DESCRIPTOR(uint8_t)) : NULL;
}

/* Of a text that only its zero ends, and that lies in `room` bytes; zero if there is none. */
static size_t text_length(const Carried *c, size_t room) {
    const char *text = (const char *)c->address;
    const char *end = c->pointee->from->size == 1 ? memchr(text, 0, room) : NULL;
    return end ? (size_t)(end - text) + 1 : 0;
}

static bool move_to_orphan(Migration *m, Carried *c, const Block *block, size_t room) {
    if (!(c->pair->to->flags & TN_POINTER_CONST) && !block)
        return refuse(m, "memory of the old version that its table does not list", "");
    const Pair *pair = block ? pair_for_whole(m, c, block) : NULL;
    size_t size = c->pointee->from->size,
           offset = block ? c->address - (uintptr_t)block->address : 0;
    size_t count = c->count + (c->is_slice && c->pair->from->flags & TN_TRAIT_SENTINEL);
    uint8_t *copy;
    if (pair && pair->from->size && offset % pair->from->size == 0) {
        copy = copy_orphan(m, pair, (uintptr_t)block->address, block->size / pair->from->size);
        if (copy) copy += offset / pair->from->size * pair->to->size;
    } else {
        if (c->is_endless) count = text_length(c, room);
        /* Only memory that was never written holds such a slice. */
        if (c->is_slice && count > room / size) return c->address = 0, true;
        if (c->is_shapeless || !count || count > room / size)
            return refuse(m, "a constant of the old version whose end or type is unknown", "");
        copy = copy_orphan(m, c->pointee, c->address, count);
    }
    c->address = (uintptr_t)copy;
    return copy;
}

/* ---- Blocks ---- */

/* What a program has laid out in bytes of its own has pointers too. */
static bool carry_view(Migration *m, const Carried *c, Block *block, uint8_t *future) {
    if (block->kind == BLOCK_OBJECT && block->future == block->address) {
        if (!block->draft) {
            if (!(block->draft = tn_rt_pile_take(m->pile, 1, block->size))) return false;
            memcpy(block->draft, block->address, block->size);
        }
        future = block->draft + (future - block->address);
    }
    Visit *visit = reach(m, c->pointee, c->address, c->count);
    if (visit) visit->result = future;
    return visit;
}

/* A slice of all of a constant array is of all of the new one. */
static Sought sought_in(const Block *block, Carried *c) {
    const Pair *array = block->pair;
    bool is_all = block->kind == BLOCK_CONSTANT && c->is_slice && array && c->count &&
                  array->relation == RELATION_ITEMS && array->child == c->pointee &&
                  c->address == (uintptr_t)block->address &&
                  c->count == tn_rt_item_count(array->from);
    if (is_all) c->count = tn_rt_item_count(array->to);
    return (Sought){c->is_shapeless ? NULL : c->pointee, is_all || !c->count ? 1 : c->count};
}

/* An end, or an empty slice, may lie just after the last item. */
static Found locate_end(const Migration *m, const Carried *c) {
    size_t size = c->pointee->from->size;
    bool may_be_end = (c->is_endless || !c->count) && size;
    const Block *block = may_be_end ? block_at(m, c->address - size) : NULL;
    if (!block || block->kind == BLOCK_FUNCTION) return (Found){0};
    Found last = tn_rt_locate(m, block, c->address - size, (Sought){c->pointee, 1});
    return last.is_exact ? (Found){last.address + c->pointee->to->size, .is_exact = true}
                         : (Found){0};
}

static const char *block_name(const Block *block) {
    return block->kind == BLOCK_VARIABLE ? ((const tn_table_variable *)block->entry)->name
                                         : block->type->name;
}

/* ---- Memory that the runtime does not know ---- */

/* It stays as it is, so it must still mean the same. An address where nothing lies was never
 * written, or is stale. */
static bool leave_alone(Migration *m, const Carried *c) {
    const Pair *pointee = c->pointee;
    if (pointee->plan.is_verbatim)
        return c->is_shapeless || !pointee->plan.has_pointers || !c->count ||
               reach(m, pointee, c->address, c->count);
    uint8_t first;
    if (!c->count || tn_rt_peek(&first, c->address, 1) == PEEK_NO_SUCH_MEMORY) return true;
    if (pointee->relation == RELATION_FUNCTION)
        return refuse(m, "a function of the host's, and its type has changed to ",
                      pointee->to->name);
    return refuse(m, "memory that is not an object, where nothing can change the layout of ",
                  pointee->from->name);
}

/* ---- Any pointer ---- */

/* To a DLL, another library's function is a jump of its own through the table of imports. */
static bool move_past_import(Migration *m, Carried *c, size_t room) {
#ifdef _WIN64
    enum { JUMP_SIZE = 6 };
    int32_t distance;
    uintptr_t target;
    if (room < JUMP_SIZE || memcmp((const void *)c->address, "\xff\x25", 2) != 0) return false;
    memcpy(&distance, (const char *)c->address + 2, sizeof distance);
    uintptr_t entry = c->address + JUMP_SIZE + (uintptr_t)(intptr_t)distance;
    if (room_in_release(m, entry) < sizeof target) return false;
    memcpy(&target, (const void *)entry, sizeof target);
    if (room_in_release(m, target)) return false;
    c->address = target;
    return true;
#else
    (void)m, (void)c, (void)room;
    return false;
#endif
}

static bool move(Migration *m, Carried *c) {
    Block *block = block_at(m, c->address);
    if (block && block->kind == BLOCK_FUNCTION) return move_to_function(m, c, block);
    size_t count = c->count;
    Found found = block ? tn_rt_locate(m, block, c->address, sought_in(block, c)) : (Found){0};
    Found end = found.is_exact ? (Found){0} : locate_end(m, c);
    if (end.address) found = end;
    if (found.address) {
        bool is_view = found.is_in_plain_bytes && !c->is_shapeless && c->count &&
                       c->pointee->plan.has_pointers && block && block->kind != BLOCK_CONSTANT;
        if (is_view && !carry_view(m, c, block, found.address)) return false;
        c->address = (uintptr_t)found.address;
        return true;
    }
    c->count = count;
    size_t room = room_in_release(m, c->address);
    if (!block && !room) return leave_alone(m, c);
    if (!count || (!c->is_shapeless && !c->pointee->from->size)) return c->address = 0, true;
    if (block && block->kind != BLOCK_CONSTANT)
        return refuse(m, "what is gone, or is now of another type, in ", block_name(block));
    if (tn_rt_catalog_has(m->diff->from, (const tn_descriptor *)c->address))
        return move_to_descriptor(m, c);
    if (c->pointee->relation == RELATION_FUNCTION)
        return move_past_import(m, c, room) ||
               refuse(m, "a function that the old version's table does not list", "");
    return move_to_orphan(m, c, block,
                          block ? (uintptr_t)block->address + block->size - c->address : room);
}

void tn_rt_carry_pointer(Migration *m, const Pair *pair, const uint8_t *from, uint8_t *to) {
    Span span = tn_rt_span(pair->from, from);
    const tn_descriptor *type = pair->from, *pointee = type->child;
    bool is_slice = type->kind == TN_KIND_SLICE;
    Carried c = {pair,
                 pair->child,
                 (uintptr_t)span.items,
                 span.count,
                 is_slice,
                 !is_slice && type->flags & TN_POINTER_MANY,
                 type->bits || pointee->kind == TN_KIND_VOID || pointee->kind == TN_KIND_FUNCTION ||
                     (pointee->kind == TN_KIND_OPAQUE && !pointee->size)};
    if (span.items && !move(m, &c)) return;
    if (m->is_foreign && (c.address != (uintptr_t)span.items) && c.count)
        return tn_rt_refuse_value(m, "it points to what will move");
    if (span.items && !c.address) return tn_rt_write_empty_slice(pair->to, to);
    size_t alignment = pair->to->length;
    if (alignment > 1 && c.address != (uintptr_t)span.items && !c.is_shapeless &&
        (uintptr_t)span.items % alignment == 0 && c.address % alignment != 0)
        return tn_rt_refuse_value(m, "what it points to would no longer be aligned");
    memcpy(to, &(Span){(const uint8_t *)c.address, c.count}, pair->to->size);
}

/* ---- What pointers have led to ---- */

/* Its copy is carried to nowhere, for the sake of the pointers in it. */
static void look_through(Migration *m, const Pair *pair, uintptr_t address, size_t count) {
    size_t size = pair->from->size, most = size < MOST_PEEKED ? MOST_PEEKED / size : 1;
    uint8_t room[2 * MOST_PEEKED], *copy = size <= MOST_PEEKED ? room : malloc(2 * size);
    m->pile->has_failed |= !copy;
    m->is_foreign = true;
    for (size_t done = 0; copy && done < count && !m->failures; done += most) {
        size_t now = count - done < most ? count - done : most;
        if (tn_rt_peek(copy, address + done * size, now * size) != PEEK_DONE) break;
        tn_rt_carry_items(m, pair, copy, copy + now * size, now, GROUND_ZEROS);
    }
    m->is_foreign = false;
    if (copy != room) free(copy);
}

void tn_rt_follow_pointers(Migration *m) {
    m->block = NULL;
    for (size_t i = 0; i < m->reached.count && (m->is_repeated || !m->failures); i++) {
        Visit visit = m->reached.visits[i];
        m->member = (const Member *)visit.parent;
        if (visit.result)
            tn_rt_carry_items(m, visit.b, visit.a, visit.result, visit.count,
                              m->is_repeated ? GROUND_VALUE : GROUND_ZEROS);
        else if (!m->is_repeated && !m->pile->has_failed)
            look_through(m, visit.b, (uintptr_t)visit.a, visit.count);
        if (!m->failures) continue;
        tn_rt_failed_within(m, "%s%s", visit.type->name, *m->path_start ? ", at " : "");
        tn_rt_failed_within(m, "what '%s' points to, %s ",
                            m->member ? m->member->path : "an object",
                            visit.result ? "a" : "which is no registered object but a");
    }
}
