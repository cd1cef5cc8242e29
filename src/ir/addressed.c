/* Finds the functions whose addresses may be about. */
#include "ir/addressed.h"

#include "ir/symbol.h"
#include "ir/visit.h"

static void note_address(const tn_module *m, SymbolId id, bool *is_addressed) {
    is_addressed[symbol_definition(m, module_symbol(m, id))->id] = true;
}

typedef struct Search {
    const tn_module *module;
    const IrFunction *function;
    const uint32_t *callee; /* of the instruction at hand, or NULL */
    bool *is_addressed;
} Search;

static void note_operand(void *data, IrOperand kind, uint32_t *operand) {
    const Search *search = data;
    if (!(kind & OPERAND_IS_REF) || operand == search->callee) return;
    const IrInstruction *used = &search->function->instructions[*operand];
    if (used->op == IR_SYMBOL) note_address(search->module, used->a, search->is_addressed);
}

static void note_addresses_in(const tn_module *m, const IrFunction *function, bool *is_addressed) {
    Search search = {m, function, NULL, is_addressed};
    for (IrRef ref = function->leaf_count; ref < function->instruction_count; ref++) {
        const IrInstruction *in = &function->instructions[ref];
        for (int field = 0; field < 3; field++) {
            bool is_call = ir_operations[in->op].operands[field] == OPERAND_CALL;
            search.callee = is_call ? &function->calls[in->operands[field]].callee : NULL;
            ir_visit_field(function, in, field, note_operand, &search);
        }
    }
}

bool *module_find_addressed(const tn_module *m, Heap *heap) {
    if (!module_require_bodies(m, "replacing or reloading")) return NULL;
    bool *is_addressed = heap_allocate_zeroed(heap, m->symbols.count, sizeof(bool));
    for (SymbolId id = 1; is_addressed && id < m->symbols.count; id++) {
        const Symbol *symbol = module_symbol(m, id);
        if (symbol->state != SYMBOL_DEFINED) continue;
        if (symbol->body) note_addresses_in(m, symbol->body, is_addressed);
        for (uint32_t i = 0; symbol->value && i < symbol->value->relocation_count; i++)
            note_address(m, symbol->value->relocations[i].symbol, is_addressed);
    }
    return is_addressed;
}
