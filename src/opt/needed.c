/* Finds the symbols that the output needs: its roots, and all that they lead to. */
#include "ir/symbol.h"
#include "opt/program.h"

void visit_references(const tn_module *m, const Symbol *symbol, SymbolVisitor *visit, void *data) {
    if (symbol->state == SYMBOL_ALIAS) visit(data, symbol->aliased);
    if (symbol->state != SYMBOL_DEFINED) return;
    for (uint32_t i = 0; symbol->value && i < symbol->value->relocation_count; i++)
        visit(data, symbol_merged(m, module_symbol(m, symbol->value->relocations[i].symbol))->id);
    if (!symbol->body) return;
    uint32_t end =
        m->has_thread_locals ? symbol->body->instruction_count : symbol->body->leaf_count;
    for (const IrInstruction *in = symbol->body->instructions; end-- > 0; in++)
        if (in->op == IR_SYMBOL || in->op == IR_THREAD_LOCAL)
            visit(data, symbol_merged(m, module_symbol(m, in->a))->id);
}

/* A named section may be walked from its start. */
bool is_root(const Program *program, const Symbol *symbol) {
    const SymbolFacts *facts = &program->symbols[symbol->id];
    if (symbol_is_import(symbol) || facts->is_elsewhere) return false;
    return (symbol_is_export(symbol) && symbol->linkage != TN_LINKAGE_DISCARDABLE) ||
           symbol->is_kept || symbol->is_startup || symbol->is_stand_in || facts->is_exposed ||
           facts->is_opaque || (symbol->section && !symbol->group);
}

typedef struct Search {
    Program *program;
    SymbolId *pending;
    uint32_t pending_count;
} Search;

static void need(void *data, SymbolId symbol) {
    Search *search = data;
    bool *is_needed = &search->program->symbols[symbol].is_needed;
    if (symbol && !*is_needed) search->pending[search->pending_count++] = symbol;
    *is_needed = true;
}

static void need_those_of(Search *search, const Graph *g) {
    VECTOR_EACH (n, &g->nodes) {
        if (n->op == IR_SYMBOL || n->op == IR_THREAD_LOCAL || n->op == IR_TYPE_SELECTOR)
            need(search, n->a);
    }
    VECTOR_EACH (clause, &g->clauses) need(search, clause->type);
    if (g->clauses.count || g->personality) need(search, g->personality);
}

/* An address is taken by the exported name, and a group stays or goes whole. */
static void follow(Search *search, SymbolId id) {
    const tn_module *m = search->program->module;
    const SymbolFacts *facts = &search->program->symbols[id];
    need(search, facts->next_in_group);
    need(search, module_symbol(m, id)->public_alias);
    if (facts->prepared && !facts->is_elsewhere)
        need_those_of(search, &facts->prepared->graph);
    else
        visit_references(m, module_symbol(m, id), need, search);
}

bool program_find_needed(Program *program, Arena *arena) {
    const tn_module *m = program->module;
    Search search = {program, arena_allocate(arena, m->symbols.count * sizeof(SymbolId)), 0};
    if (!search.pending) return false;
    for (SymbolId id = 1; id < m->symbols.count; id++) program->symbols[id].is_needed = false;
    for (SymbolId id = 1; id < m->symbols.count; id++)
        if (is_root(program, module_symbol(m, id))) need(&search, id);
    while (search.pending_count) follow(&search, search.pending[--search.pending_count]);
    return true;
}
