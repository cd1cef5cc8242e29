/* The table has a head, the ranges of code, chains of actions, the types in falling order, and the
 * filters' lists. Types are given by whole addresses, so that a table needs nothing beside it. */
#include "debug/exception_table.h"

#include <string.h>

enum { OMITTED = 0xff, WHOLE_ADDRESS = 0x00, UNSIGNED_LEB = 0x01 };
enum { LONGEST_LEB = 5, ADDRESS_SIZE = 8, LONGEST_HEAD = 3 + 2 * LONGEST_LEB };

/* A part of the table, in room that suffices for any. */
typedef struct Part {
    uint8_t *bytes;
    uint32_t size;
} Part;

typedef struct Writer {
    const Landings *landings;
    Part ranges, actions, filters;
    uint32_t *first_actions; /* by landing, as a range gives them; zero until they are written */
} Writer;

static void put_unsigned(Part *part, uint32_t number) {
    for (; number >= 0x80; number >>= 7) part->bytes[part->size++] = (uint8_t)(number | 0x80);
    part->bytes[part->size++] = (uint8_t)number;
}

static void put_signed(Part *part, int32_t number) {
    for (; number >= 0x40 || number < -0x40; number >>= 7)
        part->bytes[part->size++] = (uint8_t)(number | 0x80);
    part->bytes[part->size++] = (uint8_t)(number & 0x7f);
}

static void put_part(Part *whole, Part part) {
    memcpy(whole->bytes + whole->size, part.bytes, part.size);
    whole->size += part.size;
}

/* ---- Actions ---- */

/* An action ends in the distance to the next, which is 1 for the one right after it. */
static void put_action(Writer *w, int32_t selector, bool is_last) {
    put_signed(&w->actions, selector);
    put_signed(&w->actions, !is_last);
}

/* Gives its selector. */
static int32_t put_filter(Writer *w, const IrClause *allowed, uint32_t count) {
    int32_t selector = -1 - (int32_t)w->filters.size;
    for (uint32_t i = 0; i < count; i++)
        put_unsigned(&w->filters, exception_selector(allowed[i].type));
    put_unsigned(&w->filters, 0);
    return selector;
}

/* A landing that only cleans up needs no action. */
static uint32_t first_action(Writer *w, uint32_t number) {
    const IrInstruction *landing = &w->landings->landings[number];
    if (landing->b == 0 || w->first_actions[number]) return w->first_actions[number];
    w->first_actions[number] = w->actions.size + 1;
    bool cleans_up = landing->flags & IR_CLEANS_UP;
    const IrClause *next = w->landings->clauses + landing->a, *end = next + landing->b;
    while (next < end) {
        const IrClause *clause = next;
        uint32_t allowed = ir_allowed_count(clause, end);
        next += 1 + allowed;
        int32_t selector = clause->kind == IR_CLAUSE_FILTER
                               ? put_filter(w, clause + 1, allowed)
                               : (int32_t)exception_selector(clause->type);
        put_action(w, selector, next == end && !cleans_up);
    }
    if (cleans_up) put_action(w, 0, true);
    return w->first_actions[number];
}

static size_t most_actions(const Landings *all) {
    size_t count = 0;
    for (const IrInstruction *landing = all->landings; landing < all->landings + all->landing_count;
         landing++)
        if (landing->op == IR_LANDING) count += landing->b + 1;
    return count;
}

/* ---- Ranges ---- */

static void put_range(Writer *w, uint32_t start, uint32_t end, uint32_t lands_at, uint32_t action) {
    if (start == end) return;
    put_unsigned(&w->ranges, start);
    put_unsigned(&w->ranges, end - start);
    put_unsigned(&w->ranges, lands_at);
    put_unsigned(&w->ranges, action);
}

/* A personality looks up a call's last byte. To C++'s, code that is in no range must not throw. */
static void put_ranges(Writer *w, const CallSiteEntry *sites, uint32_t count, uint32_t code_size) {
    uint32_t reached = 0;
    for (const CallSiteEntry *site = sites; site < sites + count; site++) {
        uint32_t start = site->adjoins ? reached : site->returns_at - 1;
        put_range(w, reached, start, 0, 0);
        while (site + 1 < sites + count && site[1].adjoins && site[1].lands_at == site->lands_at &&
               site[1].landing == site->landing)
            site++;
        reached = site->returns_at;
        put_range(w, start, reached, site->lands_at, first_action(w, site->landing));
    }
    put_range(w, reached, code_size, 0, 0);
}

/* ---- The whole ---- */

static void put_head(const Writer *w, Part *whole, uint32_t types_size) {
    Part ranges_head = {(uint8_t[1 + LONGEST_LEB]){UNSIGNED_LEB}, 1};
    put_unsigned(&ranges_head, w->ranges.size);
    bool has_types = types_size > 0 || w->filters.size > 0;
    whole->bytes[whole->size++] = OMITTED; /* so landings count from the function's start */
    whole->bytes[whole->size++] = has_types ? WHOLE_ADDRESS : OMITTED;
    if (has_types)
        put_unsigned(whole, ranges_head.size + w->ranges.size + w->actions.size + types_size);
    put_part(whole, ranges_head);
}

/* Gives the number of fixups. */
static uint32_t put_types(const Landings *landings, Part *whole, Fixup *fixups) {
    uint32_t count = 0;
    for (uint32_t type = landings->type_count; type-- > 0;) {
        SymbolId symbol = landings->types[type];
        if (symbol) fixups[count++] = (Fixup){whole->size, symbol, FIXUP_POINTER, 0};
        put_part(whole, (Part){(uint8_t[ADDRESS_SIZE]){0}, ADDRESS_SIZE});
    }
    return count;
}

static Part new_part(Arena *arena, size_t room) {
    return (Part){arena_allocate(arena, room), 0};
}

const ExceptionTable *exception_table_write(Arena *arena, Arena *scratch, const Landings *landings,
                                            const CallSiteEntry *sites, uint32_t site_count,
                                            uint32_t code_size) {
    size_t action_count = most_actions(landings);
    Writer w = {landings, new_part(scratch, (2 * (size_t)site_count + 1) * 4 * LONGEST_LEB),
                new_part(scratch, action_count * (LONGEST_LEB + 1)),
                new_part(scratch, action_count * LONGEST_LEB),
                ARENA_ARRAY(scratch, uint32_t, landings->landing_count)};
    put_ranges(&w, sites, site_count, code_size);

    /* Padding after the actions aligns the addresses, as some loaders need. */
    uint32_t types_size = landings->type_count * ADDRESS_SIZE, padding = 0;
    Part whole = new_part(arena, (size_t)LONGEST_HEAD + w.ranges.size + w.actions.size +
                                     2 * ADDRESS_SIZE + types_size + w.filters.size);
    for (;; padding++) {
        whole.size = 0;
        put_head(&w, &whole, types_size + padding);
        uint32_t types_at = whole.size + w.ranges.size + w.actions.size + padding;
        if (types_size == 0 || types_at % ADDRESS_SIZE == 0) break;
    }
    put_part(&whole, w.ranges);
    put_part(&whole, w.actions);
    put_part(&whole, (Part){(uint8_t[2 * ADDRESS_SIZE]){0}, padding});
    Fixup *fixups = ARENA_ARRAY(arena, Fixup, landings->type_count);
    uint32_t fixup_count = put_types(landings, &whole, fixups);
    put_part(&whole, w.filters);
    ExceptionTable table = {whole.bytes, fixups, whole.size, fixup_count, landings->personality};
    return arena_copy(arena, &table, sizeof table);
}
