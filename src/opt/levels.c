/* Gives each function a level above those that it refers to, by a depth-first walk. A cycle is cut
 * where it enters the function that is least likely to be inlined. */
#include "ir/symbol.h"
#include "opt/inline.h"

/* A longer cycle is cut where it is found. */
enum { LONGEST_CYCLE = 64 };

typedef struct Caller {
    IrRef next_leaf;
    uint32_t depth; /* in the walk, from 1; zero when it is not in it */
    uint32_t highest_callee;
} Caller;

typedef struct Leveller {
    Program *program;
    Caller *callers; /* by SymbolId */
    SymbolId *path;  /* from 1 */
    uint32_t depth;
} Leveller;

static bool is_to_prepare(const Program *program, SymbolId id) {
    const SymbolFacts *facts = &program->symbols[id];
    const Symbol *symbol = module_symbol(program->module, id);
    return id && facts->is_needed && !facts->is_opaque && symbol->state == SYMBOL_DEFINED &&
           symbol->body;
}

static uint32_t reluctance(const Program *program, SymbolId id) {
    const Symbol *function = module_symbol(program->module, id);
    uint32_t size = function->body->instruction_count;
    if (function->attributes & TN_FUNC_INLINE) return 0;
    if (function->attributes & (TN_FUNC_NOINLINE | TN_FUNC_COLD | TN_FUNC_NORETURN))
        return UINT32_MAX;
    return is_called_once(program, id) ? size / 8 : size;
}

/* The walk has come back to the function at depth `first`. */
static void cut_cycle(Leveller *l, uint32_t first) {
    uint32_t worst = first;
    for (uint32_t at = first + 1; at <= l->depth && l->depth - first < LONGEST_CYCLE; at++)
        if (reluctance(l->program, l->path[at]) > reluctance(l->program, l->path[worst]))
            worst = at;
    while (worst > first && l->depth >= worst) l->callers[l->path[l->depth--]].depth = 0;
    l->callers[l->path[l->depth]].next_leaf++;
}

static void enter(Leveller *l, SymbolId id) {
    l->path[++l->depth] = id;
    l->callers[id].depth = l->depth;
}

static void step(Leveller *l) {
    const tn_module *m = l->program->module;
    SymbolFacts *symbols = l->program->symbols;
    SymbolId id = l->path[l->depth];
    const IrFunction *body = module_symbol(m, id)->body;
    Caller *caller = &l->callers[id];
    for (; caller->next_leaf < body->leaf_count; caller->next_leaf++) {
        const IrInstruction *leaf = &body->instructions[caller->next_leaf];
        if (leaf->op != IR_SYMBOL) continue;
        SymbolId callee = symbols[symbol_merged(m, module_symbol(m, leaf->a))->id].meant;
        if (!is_to_prepare(l->program, callee)) continue;
        if (!symbols[callee].level) {
            l->callers[callee].depth ? cut_cycle(l, l->callers[callee].depth) : enter(l, callee);
            return;
        }
        caller->highest_callee = (uint32_t)max_u64(caller->highest_callee, symbols[callee].level);
    }
    symbols[id].level = caller->highest_callee + 1;
    caller->depth = 0;
    l->depth--;
}

/* A counting sort. No level is higher than the number of symbols. */
static bool list_functions(Program *program, Arena *arena) {
    uint32_t count = program->module->symbols.count;
    uint32_t *starts = ARENA_ARRAY(arena, uint32_t, count + 1);
    program->functions = ARENA_ARRAY(arena, SymbolId, count);
    if (!starts || !program->functions) return false;
    for (SymbolId id = 1; id < count; id++)
        if (program->symbols[id].level) starts[program->symbols[id].level + 1]++;
    for (uint32_t level = 1; level <= count; level++) starts[level] += starts[level - 1];
    program->function_count = starts[count];
    for (SymbolId id = 1; id < count; id++)
        if (program->symbols[id].level)
            program->functions[starts[program->symbols[id].level]++] = id;
    return true;
}

bool program_order(Program *program, Arena *arena) {
    uint32_t count = program->module->symbols.count;
    Leveller l = {program, ARENA_ARRAY(arena, Caller, count), ARENA_ARRAY(arena, SymbolId, count),
                  0};
    if (!l.callers || !l.path) return false;
    for (SymbolId id = 1; id < count; id++) {
        if (!is_to_prepare(program, id) || program->symbols[id].level) continue;
        for (enter(&l, id); l.depth > 0;) step(&l);
    }
    return list_functions(program, arena);
}
