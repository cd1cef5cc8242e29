/* Chooses what a module of helpers lends, and records where it all is. */
#include "jit/lend.h"

#include "ir/returns_twice.h"

/* The optimiser decides what to inline. These only bound what is copied for it to look at. */
enum { LARGEST_LENT_BODY = 2000, LARGEST_LENT_CONSTANT = 4096 };

enum {
    NEVER_LENT = TN_FUNC_NOINLINE | TN_FUNC_REPLACEABLE | TN_FUNC_COLD | TN_FUNC_RETURNS_TWICE,
};

bool each_reference(const Symbol *symbol, bool (*visit)(void *data, SymbolId id), void *data) {
    for (uint32_t i = 0; symbol->value && i < symbol->value->relocation_count; i++)
        if (!visit(data, symbol->value->relocations[i].symbol)) return false;
    for (IrRef ref = 0; symbol->body && ref < symbol->body->instruction_count; ref++) {
        const IrInstruction *in = &symbol->body->instructions[ref];
        if (ir_operations[in->op].operands[0] == OPERAND_SYMBOL && !visit(data, in->a))
            return false;
    }
    return true;
}

/* The process's thread-locals, and the likes of setjmp, are known only by their names. */
static bool goes_by_address(void *module, SymbolId id) {
    const Symbol *symbol = module_symbol(module, id);
    return !(symbol->is_thread_local && symbol_is_import(symbol)) &&
           !symbol_returns_twice(module, symbol);
}

static bool is_worth_lending(const Symbol *symbol) {
    if (symbol->value)
        return symbol->is_const && !symbol->is_thread_local && symbol->type->size > 0 &&
               symbol->type->size <= LARGEST_LENT_CONSTANT;
    const IrFunction *body = symbol->body;
    return !(symbol->attributes & NEVER_LENT) && !symbol->uses_trampoline && !body->root_record &&
           !body->plan->is_variadic &&
           (body->instruction_count <= LARGEST_LENT_BODY || symbol->attributes & TN_FUNC_INLINE);
}

static bool can_lend(const Binder *binder, const Symbol *symbol) {
    bool is_what_runs = !binder->binding.bound[symbol->id] ||
                        binder->binding.exposures[symbol->id] == EXPOSURE_LOADED;
    return symbol->state == SYMBOL_DEFINED && is_what_runs &&
           !linkage_is_uncertain(symbol->linkage) && is_worth_lending(symbol) &&
           each_reference(symbol, goes_by_address, binder->copy);
}

typedef struct Survey {
    const Binder *binder;
    bool *is_reached;
    SymbolId *waiting;
    uint32_t waiting_count;
} Survey;

static bool reach(void *data, SymbolId id) {
    Survey *survey = data;
    const tn_module *m = survey->binder->copy;
    const Symbol *symbol = symbol_merged(m, module_symbol(m, id));
    uint8_t *exposure = &survey->binder->binding.exposures[symbol->id];
    if (symbol_is_internal(symbol) && *exposure == EXPOSURE_USUAL) *exposure = EXPOSURE_OPEN;
    id = symbol_definition(m, symbol)->id;
    if (!survey->is_reached[id]) survey->waiting[survey->waiting_count++] = id;
    return survey->is_reached[id] = true;
}

bool lend_begin(Binder *binder) {
    const tn_module *m = binder->copy;
    uint32_t count = m->symbols.count;
    Arena *arena = &binder->code->arena, scratch = {.heap = &binder->cx->heap};
    Lender lender = {NULL, ARENA_ARRAY(arena, bool, count), ARENA_ARRAY(arena, void *, count)};
    Survey survey = {binder, ARENA_ARRAY(&scratch, bool, count),
                     ARENA_ARRAY(&scratch, SymbolId, count), 0};
    bool is_ready = lender.is_lent && lender.addresses && survey.is_reached && survey.waiting &&
                    (binder->code->lender = arena_copy(arena, &lender, sizeof lender));
    for (uint32_t i = 0; is_ready && i < binder->code->export_count; i++)
        reach(&survey, binder->code->exports[i].symbol);
    while (survey.waiting_count > 0) {
        const Symbol *symbol = module_symbol(m, survey.waiting[--survey.waiting_count]);
        if ((lender.is_lent[symbol->id] = can_lend(binder, symbol)))
            each_reference(symbol, reach, &survey);
    }
    arena_free(&scratch);
    return is_ready;
}

void lend_record(Binder *binder) {
    Lender *lender = binder->code->lender;
    const Binding *binding = &binder->binding;
    const tn_module *m = lender->module = binder->copy;
    for (SymbolId id = 1; id < m->symbols.count; id++) {
        SymbolId meant = symbol_merged(m, module_symbol(m, id))->id;
        lender->addresses[id] =
            binding->bound[meant] ? binding->bound[meant] : binding->defined[meant];
    }
}
