/* Cuts a module into units of about equal work.
 *
 * Symbols are lined up depth first, each after those that it refers to, so that a function and its
 * private helpers mostly share a unit. Where a cut parts them, the caller's unit borrows the small
 * ones, and can still inline them. */
#include "compile/partition.h"

#include "ir/linkage.h"

/* In instructions. A unit must outweigh the setting up of an LLVM context, and be light enough that
 * the cores finish together. */
enum { UNIT_WEIGHT = 16000, OPTIMIZED_UNIT_WEIGHT = 6000 };
enum { SMALL_CONSTANT_BYTES = 4096, BYTES_PER_WEIGHT = 64 };
/* What a unit may borrow, counting the callees that would be inlined too. A function with one
 * caller has to be smaller: it is compiled twice over to save a single call. */
enum { SMALL_FUNCTION = 400, SMALL_SINGLY_CALLED = 120, MOST_BORROWED = 3 * OPTIMIZED_UNIT_WEIGHT };

enum { NEVER_INLINED = TN_FUNC_NOINLINE | TN_FUNC_REPLACEABLE | TN_FUNC_COLD };

typedef struct Node {
    const SymbolId *targets; /* the defined symbols that it refers to */
    uint32_t target_count;
    uint32_t next_target; /* during the walk */
    uint32_t referrer_count;
    uint64_t inlined_weight; /* once it is lined up */
    bool reached;
    uint32_t unit;
    uint32_t borrower; /* one more than the last unit that borrowed it */
} Node;

typedef struct Splitter {
    const tn_module *module;
    Arena *arena;
    Node *nodes;     /* by SymbolId */
    bool *is_shared; /* by SymbolId */
    SymbolId *order; /* of the defined symbols */
    uint32_t order_count;
    SymbolId *stack; /* has room for every symbol */
    Unit *units;
    uint32_t unit_count;
} Splitter;

static uint64_t weight_of(const Symbol *symbol) {
    if (symbol->state != SYMBOL_DEFINED) return 0;
    if (symbol->kind == SYMBOL_FUNCTION) return symbol->body->instruction_count;
    const Constant *value = symbol->value;
    uint64_t bytes = value->bytes ? min_u64(value->type->size, SMALL_CONSTANT_BYTES) : 0;
    return 1 + value->relocation_count + bytes / BYTES_PER_WEIGHT;
}

/* ---- Who refers to whom ---- */

static bool refers_to_symbol(const IrInstruction *instruction) {
    return instruction->op == IR_SYMBOL || instruction->op == IR_THREAD_LOCAL;
}

static uint32_t reference_count(const Symbol *symbol) {
    if (symbol->state == SYMBOL_ALIAS) return 1;
    if (symbol->kind == SYMBOL_GLOBAL) return symbol->value->relocation_count;
    uint32_t count = 0;
    for (uint32_t i = 0; i < symbol->body->instruction_count; i++)
        count += refers_to_symbol(&symbol->body->instructions[i]);
    return count;
}

static void add_target(Splitter *splitter, Node *node, SymbolId *targets, SymbolId id) {
    const Symbol *target = symbol_merged(splitter->module, module_symbol(splitter->module, id));
    if (symbol_is_import(target)) return;
    targets[node->target_count++] = target->id;
    splitter->nodes[target->id].referrer_count++;
}

static bool find_targets(Splitter *splitter, const Symbol *symbol) {
    Node *node = &splitter->nodes[symbol->id];
    SymbolId *targets = ARENA_ARRAY(splitter->arena, SymbolId, reference_count(symbol));
    if (!targets) return false;
    node->targets = targets;

    if (symbol->state == SYMBOL_ALIAS) {
        add_target(splitter, node, targets, symbol->aliased);
    } else if (symbol->kind == SYMBOL_GLOBAL) {
        for (uint32_t i = 0; i < symbol->value->relocation_count; i++)
            add_target(splitter, node, targets, symbol->value->relocations[i].symbol);
    } else {
        const IrInstruction *instructions = symbol->body->instructions;
        for (uint32_t i = 0; i < symbol->body->instruction_count; i++)
            if (refers_to_symbol(&instructions[i]))
                add_target(splitter, node, targets, instructions[i].a);
    }
    return true;
}

/* ---- Lining up and cutting ---- */

/* The optimiser inlines the small callees, and any that nothing else calls. */
static void weigh_with_callees(Splitter *splitter, SymbolId id) {
    Node *node = &splitter->nodes[id];
    uint64_t weight = weight_of(module_symbol(splitter->module, id));
    for (uint32_t i = 0; i < node->target_count; i++) {
        const Symbol *target = module_symbol(splitter->module, node->targets[i]);
        const Node *callee = &splitter->nodes[target->id];
        if (target->kind != SYMBOL_FUNCTION || target->attributes & NEVER_INLINED) continue;
        if (callee->inlined_weight <= SMALL_FUNCTION ||
            (callee->referrer_count == 1 && symbol_is_internal(target)))
            weight += callee->inlined_weight;
    }
    node->inlined_weight = weight;
}

static void line_up_from(Splitter *splitter, SymbolId root) {
    if (splitter->nodes[root].reached) return;
    splitter->nodes[root].reached = true;
    uint32_t depth = 0;
    splitter->stack[depth++] = root;
    while (depth > 0) {
        Node *node = &splitter->nodes[splitter->stack[depth - 1]];
        if (node->next_target == node->target_count) {
            weigh_with_callees(splitter, splitter->stack[depth - 1]);
            splitter->order[splitter->order_count++] = splitter->stack[--depth];
            continue;
        }
        SymbolId target = node->targets[node->next_target++];
        if (!splitter->nodes[target].reached) splitter->stack[depth++] = target;
        splitter->nodes[target].reached = true;
    }
}

static bool line_up(Splitter *splitter) {
    const tn_module *m = splitter->module;
    for (SymbolId id = 1; id < m->symbols.count; id++) {
        const Symbol *symbol = module_symbol(m, id);
        if (!symbol_is_import(symbol) && !find_targets(splitter, symbol)) return false;
    }
    for (SymbolId id = 1; id < m->symbols.count; id++)
        if (symbol_is_export(module_symbol(m, id))) line_up_from(splitter, id);
    for (SymbolId id = 1; id < m->symbols.count; id++)
        if (!symbol_is_import(module_symbol(m, id))) line_up_from(splitter, id);
    return true;
}

/* The globals of a named section stay in the first unit, and so in the module's order. */
static bool is_listed(const Symbol *symbol) {
    return symbol->value && symbol->section;
}

/* A group's members all go where the first of them does. */
static bool cut(Splitter *splitter, uint64_t unit_weight) {
    const tn_module *m = splitter->module;
    uint32_t *groups = ARENA_ARRAY(splitter->arena, uint32_t, module_group_count(m) + 1);
    if (!groups) return false;
    for (SymbolId id = 1; id < m->symbols.count; id++)
        if (is_listed(module_symbol(m, id))) groups[module_symbol(m, id)->group] = 1;
    uint64_t weight = 0;
    for (uint32_t i = 0; i < splitter->order_count; i++) {
        const Symbol *symbol = module_symbol(m, splitter->order[i]);
        if (symbol->state == SYMBOL_ALIAS || is_listed(symbol)) continue;
        if (!symbol->group || !groups[symbol->group]) {
            if (weight >= unit_weight) {
                splitter->unit_count++;
                weight = 0;
            }
            groups[symbol->group] = splitter->unit_count;
        }
        splitter->nodes[symbol->id].unit = groups[symbol->group] - 1;
        weight += weight_of(symbol);
    }
    return true;
}

static uint32_t home_of(const Splitter *splitter, SymbolId id) {
    const tn_module *m = splitter->module;
    return splitter->nodes[symbol_definition(m, module_symbol(m, id))->id].unit;
}

/* The units' lists share one array, which a counting sort fills. */
static bool list_definitions(Splitter *splitter) {
    const tn_module *m = splitter->module;
    Unit *units = splitter->units = ARENA_ARRAY(splitter->arena, Unit, splitter->unit_count);
    SymbolId *list = ARENA_ARRAY(splitter->arena, SymbolId, m->symbols.count);
    if (!units || !list) return false;
    for (SymbolId id = 1; id < m->symbols.count; id++)
        if (!symbol_is_import(module_symbol(m, id))) units[home_of(splitter, id)].defined_count++;

    const bool *is_shared = splitter->unit_count > 1 ? splitter->is_shared : NULL;
    for (uint32_t i = 0, start = 0; i < splitter->unit_count; i++) {
        uint32_t count = units[i].defined_count;
        units[i] = (Unit){.index = i, .defined = list + start, .is_shared = is_shared};
        start += count;
    }
    for (SymbolId id = 1; id < m->symbols.count; id++) {
        if (symbol_is_import(module_symbol(m, id))) continue;
        Unit *unit = &units[home_of(splitter, id)];
        list[unit->defined - list + unit->defined_count++] = id;
    }
    return true;
}

/* ---- Crossing between units ---- */

static bool is_private_to_group(const Symbol *symbol) {
    return symbol->group && symbol_is_internal(symbol);
}

static bool refers_within_group(const Splitter *splitter, const Symbol *symbol) {
    const Node *node = &splitter->nodes[symbol->id];
    for (uint32_t i = 0; i < node->target_count; i++)
        if (is_private_to_group(module_symbol(splitter->module, node->targets[i]))) return true;
    return false;
}

static bool is_worth_borrowing(const Splitter *splitter, const Symbol *referrer,
                               const Symbol *symbol, uint64_t budget) {
    if (symbol->state != SYMBOL_DEFINED || linkage_is_uncertain(symbol->linkage)) return false;
    /* Another module's copy of its group may be the one that is kept, with its own private parts.
     */
    if (symbol->group && refers_within_group(splitter, symbol)) return false;
    if (symbol->kind == SYMBOL_GLOBAL)
        return symbol->is_const && !symbol->is_thread_local &&
               symbol->type->size <= SMALL_CONSTANT_BYTES && weight_of(symbol) <= budget;
    /* A table holds a function's address, and has no call to inline. */
    if (referrer->kind == SYMBOL_GLOBAL || symbol->attributes & NEVER_INLINED) return false;
    if (symbol->attributes & TN_FUNC_INLINE) return true;
    const Node *node = &splitter->nodes[symbol->id];
    uint64_t limit = node->referrer_count > 1 ? SMALL_FUNCTION : SMALL_SINGLY_CALLED;
    return node->inlined_weight <= min_u64(budget, limit);
}

/* Shares what `id` refers to in other units, and adds some of that to the unit's borrowings, which
 * are gathered on the stack. */
static void reach_across(Splitter *splitter, Unit *unit, SymbolId id, bool optimized,
                         uint64_t *budget) {
    const Node *node = &splitter->nodes[id];
    for (uint32_t i = 0; i < node->target_count; i++) {
        const Symbol *target = module_symbol(splitter->module, node->targets[i]);
        if (home_of(splitter, target->id) == unit->index) continue;
        splitter->is_shared[target->id] = true;

        uint32_t *borrower = &splitter->nodes[target->id].borrower;
        if (!optimized || *borrower == unit->index + 1 ||
            !is_worth_borrowing(splitter, module_symbol(splitter->module, id), target, *budget))
            continue;
        *borrower = unit->index + 1;
        *budget -= min_u64(*budget, weight_of(target));
        splitter->stack[unit->borrowed_count++] = target->id;
    }
}

/* Breadth first, so that the budget goes to the nearest callees. */
static bool connect(Splitter *splitter, Unit *unit, bool optimized) {
    uint64_t budget = MOST_BORROWED;
    for (uint32_t i = 0; i < unit->defined_count; i++)
        reach_across(splitter, unit, unit->defined[i], optimized, &budget);
    for (uint32_t i = 0; i < unit->borrowed_count; i++)
        reach_across(splitter, unit, splitter->stack[i], optimized, &budget);
    unit->borrowed =
        arena_copy(splitter->arena, splitter->stack, unit->borrowed_count * sizeof(SymbolId));
    return unit->borrowed;
}

/* The weight of each unit, or zero when the module is best left whole. */
static uint64_t even_share(const tn_module *m, bool optimized) {
    uint64_t total = 0;
    for (SymbolId id = 1; id < m->symbols.count; id++) total += weight_of(module_symbol(m, id));
    uint64_t count = total / (optimized ? OPTIMIZED_UNIT_WEIGHT : UNIT_WEIGHT);
    return count < 2 ? 0 : total / (count + count % 2) + 1;
}

static bool start(Splitter *splitter, const tn_module *m, Arena *arena) {
    *splitter = (Splitter){
        .module = m,
        .arena = arena,
        .nodes = ARENA_ARRAY(arena, Node, m->symbols.count),
        .is_shared = ARENA_ARRAY(arena, bool, m->symbols.count),
        .order = ARENA_ARRAY(arena, SymbolId, m->symbols.count),
        .stack = ARENA_ARRAY(arena, SymbolId, m->symbols.count),
        .unit_count = 1,
    };
    return splitter->nodes && splitter->is_shared && splitter->order && splitter->stack;
}

static bool finish(Splitter *splitter, bool optimized, Partition *partition) {
    if (!list_definitions(splitter)) return false;
    for (uint32_t i = 0; i < splitter->unit_count; i++)
        if (!connect(splitter, &splitter->units[i], optimized)) return false;
    *partition = (Partition){splitter->units, splitter->unit_count};
    return true;
}

bool partition_module(const tn_module *m, tn_optimization level, bool may_split, Arena *arena,
                      Partition *partition) {
    Splitter splitter;
    uint64_t share = may_split ? even_share(m, level != TN_O0) : 0;
    return start(&splitter, m, arena) &&
           (!share || (line_up(&splitter) && cut(&splitter, share))) &&
           finish(&splitter, level != TN_O0, partition);
}

/* The members of groups all go to the first of LLVM's units, and so stay together. */
bool partition_chosen(const tn_module *m, const bool *is_chosen, Arena *arena,
                      Partition *partition) {
    Splitter splitter;
    if (!start(&splitter, m, arena)) return false;
    uint64_t weight = 0;
    splitter.unit_count = 2;
    for (SymbolId id = 1; id < m->symbols.count; id++) {
        const Symbol *symbol = module_symbol(m, id);
        if (!symbol_is_import(symbol) && !find_targets(&splitter, symbol)) return false;
        if (!is_chosen[id] || symbol->state == SYMBOL_ALIAS) continue;
        if (weight >= UNIT_WEIGHT && !symbol->group) {
            splitter.unit_count++;
            weight = 0;
        }
        splitter.nodes[id].unit = symbol->group ? 1 : splitter.unit_count - 1;
        weight += weight_of(symbol);
    }
    return finish(&splitter, false, partition);
}
