/* Surveys a module's sealed functions: who calls whom, and what becomes of each symbol. */
#include "opt/program.h"

#include "ir/linkage.h"
#include "ir/returns_twice.h"
#include "ir/symbol.h"
#include "ir/visit.h"

/* ---- Each symbol by itself ---- */

/* A value that travels by address may be written, whatever the function promises. */
static bool may_write_through_parts(const Type *signature) {
    const AbiPlan *plan = signature->plan;
    if (!plan) return true;
    for (uint32_t i = 0; i < plan->param_count; i++)
        if (plan->params[i].passing == PASS_INDIRECT) return true;
    return plan->result.passing == PASS_INDIRECT || signature->child->is_dynamic;
}

static uint8_t declared_call_facts(const tn_module *m, const Symbol *function) {
    uint32_t attributes = function->attributes;
    if (function->uses_trampoline) attributes &= ~(uint32_t)(TN_FUNC_READONLY | TN_FUNC_NORETURN);
    bool only_reads = attributes & TN_FUNC_READONLY && !may_write_through_parts(function->type);
    return (uint8_t)((only_reads ? CALL_WRITES_NOTHING : 0) |
                     (attributes & TN_FUNC_NO_UNWIND ? CALL_NEVER_UNWINDS : 0) |
                     (attributes & TN_FUNC_NORETURN ? CALL_NEVER_RETURNS : 0) |
                     (attributes & TN_FUNC_COLD ? CALL_IS_COLD : 0) |
                     (symbol_returns_twice(m, function) ? CALL_RETURNS_TWICE : 0));
}

static bool is_certain(const Program *program, const Symbol *symbol) {
    return !linkage_is_uncertain(symbol->linkage) && !program->symbols[symbol->id].is_replaced;
}

static void survey_symbol(Program *program, const Symbol *symbol, SymbolId *group_members) {
    const tn_module *m = program->module;
    SymbolFacts *facts = &program->symbols[symbol->id];
    const Symbol *definition = symbol_definition(m, symbol);
    if (definition->state == SYMBOL_DEFINED && is_certain(program, symbol) &&
        is_certain(program, definition))
        facts->meant = definition->id;
    if (symbol->kind == SYMBOL_FUNCTION) facts->call_facts = declared_call_facts(m, symbol);
    if (symbol->state == SYMBOL_ALIAS) program->symbols[definition->id].is_addressed = true;
    if (symbol_is_import(symbol) || !definition->group) return;
    SymbolId *first = &group_members[definition->group];
    if (!*first) *first = facts->next_in_group = symbol->id;
    facts->next_in_group = program->symbols[*first].next_in_group;
    program->symbols[*first].next_in_group = symbol->id;
}

/* ---- Uses ---- */

typedef struct Survey {
    Program *program;
    const IrInstruction *user;
    SymbolId *object_of; /* by IrRef: the symbol that it is an address within */
} Survey;

static SymbolFacts *facts_of_object(const Survey *s, IrRef ref) {
    return &s->program->symbols[s->object_of[ref]];
}

static void note_unusual_use(const Survey *s, const uint32_t *operand) {
    const IrInstruction *user = s->user;
    SymbolFacts *facts = facts_of_object(s, *operand);
    bool is_target = operand == &user->a;
    if (ir_operations[user->op].traits & IR_ALIGNED && !(user->flags & IR_VOLATILE) &&
        (is_target || user->op == IR_COPY))
        facts->is_written |= is_target && user->op != IR_LOAD;
    else if (user->op != IR_OFFSET && user->op != IR_INDEX)
        facts->is_addressed = true;
}

IR_INLINE void note_operand(void *data, IrOperand kind, uint32_t *operand) {
    const Survey *s = data;
    if (kind == OPERAND_BLOCK || LIKELY(!s->object_of[*operand])) return;
    bool is_callee = kind == OPERAND_ADDRESS && ir_operations[s->user->op].traits & IR_LEADS_ON;
    if (is_callee)
        facts_of_object(s, *operand)->call_count++;
    else
        note_unusual_use(s, operand);
}

static void survey_body(Survey *s, const IrFunction *body) {
    const tn_module *m = s->program->module;
    s->object_of[IR_NO_REF] = 0;
    for (IrRef ref = 1; ref < body->instruction_count; ref++) {
        const IrInstruction *in = s->user = &body->instructions[ref];
        s->object_of[ref] = in->op == IR_OFFSET || in->op == IR_INDEX ? s->object_of[in->a] : 0;
        if (in->op == IR_SYMBOL) s->object_of[ref] = symbol_merged(m, module_symbol(m, in->a))->id;
        if (ref >= body->leaf_count) ir_visit_operands(body, in, note_operand, s);
    }
    for (uint32_t i = 0; body->exceptions && i < body->exceptions->type_count; i++)
        facts_of_object(s, body->exceptions->types[i])->is_addressed = true;
}

static void note_address(void *program, SymbolId symbol) {
    ((Program *)program)->symbols[symbol].is_addressed = true;
}

static bool survey_uses(Program *program, Arena *arena) {
    const tn_module *m = program->module;
    Survey s = {.program = program};
    uint32_t room = 0;
    for (SymbolId id = 1; id < m->symbols.count; id++) {
        const Symbol *symbol = module_symbol(m, id);
        if (symbol->state != SYMBOL_DEFINED || !program->symbols[id].is_needed) continue;
        if (!symbol->body || program->symbols[id].is_opaque) {
            visit_references(m, symbol, note_address, program);
            continue;
        }
        if (!s.object_of || symbol->body->instruction_count > room) {
            room = 2 * symbol->body->instruction_count;
            if (!(s.object_of = arena_allocate(arena, room * sizeof(SymbolId)))) return false;
        }
        survey_body(&s, symbol->body);
    }
    return true;
}

static void settle_symbol(Program *program, const Symbol *symbol) {
    SymbolFacts *facts = &program->symbols[symbol->id];
    bool is_seen = symbol->kind == SYMBOL_GLOBAL && !symbol_is_internal(symbol);
    facts->is_addressed |=
        is_seen || facts->is_exposed || symbol_is_import(symbol) || is_root(program, symbol);
    if (symbol->kind != SYMBOL_GLOBAL || symbol->is_thread_local) return;
    facts->is_constant = symbol->is_const || (!facts->is_addressed && !facts->is_written);
}

bool program_plan(Program *program, Arena *arena) {
    const tn_module *m = program->module;
    SymbolId *group_members = ARENA_ARRAY(arena, SymbolId, module_group_count(m) + 1);
    if (!group_members) return false;
    for (SymbolId id = 1; id < m->symbols.count; id++)
        survey_symbol(program, module_symbol(m, id), group_members);
    if (!program_find_needed(program, arena) || !survey_uses(program, arena)) return false;
    for (SymbolId id = 1; id < m->symbols.count; id++) settle_symbol(program, module_symbol(m, id));
    return program_order(program, arena);
}
