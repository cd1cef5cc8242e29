/* Adds to a module's private copy the bodies that it borrows, and binds what they refer to. */
#include "jit/lend.h"
#include "saved/saved.h"
#include "types/processor.h"

#include <stdio.h>

/* In instructions, from one lender. The nearest callees come first. */
enum { MOST_BORROWED = 20000 };

typedef struct Borrower {
    Binder *binder;
    tn_module *m; /* the copy */
    Heap *heap;
    Map by_address; /* of its symbols that are bound */
    uint32_t first_added;
    VECTOR(void *) addresses; /* of the symbols from there on */
    VECTOR(SymbolId) adopted;

    /* Of the lender at hand. */
    const Lender *lender;
    VECTOR(Chosen) chosen;
    Map is_chosen;
    int64_t budget;
} Borrower;

/* ---- Choosing ---- */

static bool is_wanted(Borrower *b, const Symbol *symbol) {
    if (!b->lender->is_lent[symbol->id] || b->budget < 0) return false;
    if (!symbol->body) return true;
    b->budget -= symbol->body->instruction_count;
    return b->binder->job->options.backend == TN_BACKEND_LLVM ||
           !function_needs_llvm(b->lender->module, symbol->body);
}

static bool choose(void *data, SymbolId id) {
    Borrower *b = data;
    if (map_get(&b->is_chosen, id)) return true;
    const Symbol *symbol = module_symbol(b->lender->module, id);
    return map_put(b->heap, &b->is_chosen, id, true) &&
           vector_push(b->heap, &b->chosen, {id, is_wanted(b, symbol)}) &&
           (symbol->state != SYMBOL_ALIAS || choose(b, symbol->aliased));
}

static bool choose_all(Borrower *b) {
    VECTOR_EACH (loan, &b->binder->workspace->loans) {
        if (loan->lender != b->lender) continue;
        loan->lender = NULL;
        if (!choose(b, loan->symbol)) return false;
    }
    for (uint32_t i = 0; i < b->chosen.count; i++)
        if (b->chosen.items[i].is_whole &&
            !each_reference(module_symbol(b->lender->module, b->chosen.items[i].id), choose, b))
            return false;
    return true;
}

/* ---- Placing ---- */

/* To a back end it is an import, or a definition that is loaded already. */
static void make_foreign(Borrower *b, Symbol *symbol, const Symbol *guest, bool may_be_absent) {
    symbol_take_traits(symbol, guest);
    symbol->linkage = may_be_absent ? TN_LINKAGE_WEAK : TN_LINKAGE_EXTERNAL;
    symbol->visibility = TN_VISIBILITY_DEFAULT;
    symbol->is_support = symbol->is_kept = false;
    if (!symbol->source_name && guest->name)
        symbol->source_name = arena_string(&b->m->arena, guest->name, strlen(guest->name));
}

/* An optimiser takes two symbols for two objects, so one address must have one symbol. */
static SymbolId find_home(Borrower *b, const Symbol *guest, void *address) {
    SymbolId known = address ? (SymbolId)map_get(&b->by_address, (uintptr_t)address) : 0;
    if (known) {
        Symbol *symbol = module_symbol(b->m, known);
        if (symbol_is_import(symbol)) symbol->is_const &= guest->is_const;
        return known;
    }
    char name[32];
    snprintf(name, sizeof name, "tn.lent.%u", b->m->symbols.count);
    Symbol *added = module_add_symbol(b->m, guest->kind, name, guest->type);
    if (!added || !vector_push(b->heap, &b->addresses, address) ||
        (address && !map_put(b->heap, &b->by_address, (uintptr_t)address, added->id)))
        return 0;
    make_foreign(b, added, guest, !address);
    return added->id;
}

static bool can_adopt(const Symbol *home, const Symbol *guest) {
    if (guest->state != SYMBOL_DEFINED || !symbol_is_import(home) || home->is_support ||
        home->kind != guest->kind || home->attributes & TN_FUNC_NOINLINE)
        return false;
    const Type *type = home->type;
    if (guest->value) return type->stage == STAGE_LAID_OUT && type->size == guest->type->size;
    return type->plan && type->param_count == guest->type->param_count &&
           plans_are_alike(type->plan, guest->body->plan);
}

static bool place(Borrower *b, const tn_module *guest, SymbolId *homes) {
    for (SymbolId id = 1; id < guest->symbols.count; id++) {
        void *address = b->lender->addresses[b->chosen.items[id - 1].id];
        if (!(homes[id] = find_home(b, module_symbol(guest, id), address))) return false;
    }
    for (SymbolId id = 1; id < guest->symbols.count; id++) {
        const Symbol *symbol = module_symbol(guest, id);
        Symbol *home = module_symbol(b->m, homes[id]);
        if (!can_adopt(home, symbol)) continue;
        make_foreign(b, home, symbol, false);
        module_adopt(b->m, home, guest, symbol, homes);
        if (!vector_push(b->heap, &b->adopted, home->id)) return false;
    }
    return true;
}

static bool borrow_from(Borrower *b, const Lender *lender) {
    b->lender = lender;
    b->budget = MOST_BORROWED;
    b->chosen.count = 0;
    map_free(b->heap, &b->is_chosen);
    if (!choose_all(b)) return false;
    Encoding encoding = {b->chosen.items, b->chosen.count, .omits_alias_classes = true};
    tn_module *guest = module_transcribe(b->m->cx, lender->module, encoding, &b->m->arena);
    SymbolId *homes = guest ? ARENA_ARRAY(&guest->arena, SymbolId, guest->symbols.count) : NULL;
    bool is_placed = homes && place(b, guest, homes);
    tn_module_release(guest);
    return is_placed;
}

/* ---- The whole ---- */

static bool note_bound(Borrower *b) {
    void *const *bound = b->binder->binding.bound;
    for (SymbolId id = 1; id < b->first_added; id++)
        if (bound[id] && !map_get(&b->by_address, (uintptr_t)bound[id]) &&
            !map_put(b->heap, &b->by_address, (uintptr_t)bound[id], id))
            return false;
    return true;
}

/* Nothing is defined yet, so only two of the three lists have anything to keep. */
static bool extend_binding(const Borrower *b) {
    Binder *binder = b->binder;
    Arena *arena = &b->m->arena;
    uint32_t count = b->m->symbols.count;
    Binding wider = {ARENA_ARRAY(arena, void *, count), ARENA_ARRAY(arena, void *, count),
                     ARENA_ARRAY(arena, uint8_t, count)};
    if (!wider.bound || !wider.defined || !wider.exposures) return false;
    memcpy((void *)wider.bound, (void *)binder->binding.bound, b->first_added * sizeof(void *));
    memcpy(wider.exposures, binder->binding.exposures, b->first_added);
    void **next = wider.bound + b->first_added;
    VECTOR_EACH (address, &b->addresses) *next++ = *address;
    VECTOR_EACH (id, &b->adopted) wider.exposures[*id] = EXPOSURE_LOADED;
    binder->binding = wider;
    binder->job->exposures = wider.exposures;
    return true;
}

/* The processor's features may change how a vector is passed. */
static bool is_for_same_processor(const tn_context *a, const tn_context *b) {
    return target_vector_width(a->target, a->cpu, a->features) ==
           target_vector_width(b->target, b->cpu, b->features);
}

/* Nor may a statement count on features that only the lender's context has. */
static bool suits(const Borrower *b, const Lender *lender) {
    const tn_context *own = b->m->cx, *other = lender->module->cx;
    return lender->module->has_machine_code ? context_has_same_processor(own, other)
                                            : is_for_same_processor(own, other);
}

bool borrow_bodies(Binder *binder) {
    tn_module *m = binder->copy = module_copy(binder->module);
    if (!m) return false;
    binder->job->module = m;
    context_enter(m->cx, binder->cx->site->name);
    Borrower b = {binder, m, &m->cx->heap, .first_added = m->symbols.count};
    bool is_well = note_bound(&b);
    VECTOR_EACH (loan, &binder->workspace->loans)
        if (is_well && loan->lender && suits(&b, loan->lender))
            is_well = borrow_from(&b, loan->lender);
    is_well = is_well && module_check(m) && extend_binding(&b);
    map_free(b.heap, &b.by_address);
    map_free(b.heap, &b.is_chosen);
    vector_free(b.heap, &b.addresses);
    vector_free(b.heap, &b.adopted);
    vector_free(b.heap, &b.chosen);
    return is_well;
}
