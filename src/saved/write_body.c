/* Writes a sealed function. Each instruction has its lists right after it, and blocks end at their
 * terminators, so a file cannot hold a wrong position or count for either. */
#include "ir/exception.h"
#include "ir/statement.h"
#include "saved/writer.h"

/* ---- Leaving out the alias classes ---- */

static bool is_omitted(const Writer *w, const IrInstruction *in) {
    return in->op == IR_ALIAS_CLASS && w->encoding.omits_alias_classes;
}

static void renumber(Writer *w, const IrFunction *function) {
    w->renumbered.count = 0;
    if (!w->encoding.omits_alias_classes || w->m->alias_classes.count == 0) return;
    if (!vector_resize(w->heap, &w->renumbered, function->instruction_count + 1)) {
        writer_run_out(w);
        return;
    }
    IrRef *numbers = w->renumbered.items;
    numbers[0] = 0;
    for (IrRef ref = 0; ref < function->instruction_count; ref++)
        numbers[ref + 1] = numbers[ref] + !is_omitted(w, &function->instructions[ref]);
}

static IrRef stored_ref(const Writer *w, IrRef ref) {
    return w->renumbered.count ? w->renumbered.items[ref] : ref;
}

/* ---- Instructions ---- */

static void put_refs(Writer *w, const IrFunction *function, uint32_t first, uint32_t count) {
    for (uint32_t i = 0; i < count; i++)
        put_number(w, stored_ref(w, function->operands[first + i]));
}

static void write_call(Writer *w, const IrFunction *function, const IrCall *call) {
    put_plan(w, call->plan);
    put_number(w, stored_ref(w, call->callee));
    put_refs(w, function, call->first_argument, call->plan->part_count);
}

static void write_cases(Writer *w, const IrCase *cases, uint32_t count) {
    put_number(w, count);
    put_number(w, cases[0].block);
    for (const IrCase *at = cases + 1; at <= cases + count; at++) {
        put_wide(w, at->first);
        put_wide(w, at->last - at->first);
        put_number(w, at->block);
    }
}

static void write_statement(Writer *w, const IrFunction *function, const IrInstruction *in) {
    IrStatement statement = ir_statement(function, in);
    put_number(w, statement.input_count);
    put_number(w, statement.result_count);
    put_refs(w, function, in->a, statement.input_count);
    for (uint32_t i = 0; i < statement.input_count; i++) put_number(w, statement.pointee_sizes[i]);
    for (uint32_t i = 0; i < statement.result_count; i++)
        put_word(w, machine_word((Machine)statement.results[i]));
    put_text(w, statement.text);
    put_text(w, statement.constraints);
}

static void write_field(Writer *w, const IrFunction *function, const IrInstruction *in, int field) {
    uint32_t operand = in->operands[field];
    switch ((IrOperand)ir_operations[in->op].operands[field]) {
    case OPERAND_NUMBER: put_number(w, number_word(in->op, field, operand)); break;
    case OPERAND_LONG: put_signed(w, (int64_t)ir_number(in)); break;
    case OPERAND_SYMBOL: put_symbol(w, operand); break;
    case OPERAND_CAUGHT:
    case OPERAND_CLAUSE:
    case OPERAND_BLOCK: put_number(w, operand); break;
    case OPERAND_LANES:
        for (uint32_t i = 0; i < machine_lanes(in->type); i++)
            put_number(w, function->operands[operand + i]);
        break;
    case OPERAND_REF:
    case OPERAND_ADDRESS:
    case OPERAND_MAYBE: put_number(w, stored_ref(w, operand)); break;
    case OPERAND_CASES: write_cases(w, &function->cases[operand], in->c); break;
    case OPERAND_CALL: write_call(w, function, &function->calls[operand]); break;
    case OPERAND_RESULTS: put_refs(w, function, operand, ir_result_count(function->plan)); break;
    case OPERAND_LIST: /* only statements have one */
    case OPERAND_NONE:
    case OPERAND_IS_REF:
    case OPERAND_LEADS_ON: break;
    }
}

static void write_instruction(Writer *w, const IrFunction *function, const IrInstruction *in) {
    put_word(w, operation_word(in->op));
    put_word(w, machine_word(in->type));
    put_word(w, flags_word(in->op, in->flags));
    if (in->op == IR_WIDE)
        put_wide(w, function->wides[in->a]);
    else if (ir_is_statement(in))
        write_statement(w, function, in);
    else
        for (int field = 0; field < 3; field++) write_field(w, function, in, field);
}

/* ---- What lies beside them. It refers only to leaves, which keep their numbers. ---- */

static void write_exceptions(Writer *w, const IrExceptions *exceptions) {
    put_number(w, exceptions ? exceptions->personality : IR_NO_REF);
    if (!exceptions) return;
    put_number(w, exceptions->type_count);
    for (uint32_t i = 0; i < exceptions->type_count; i++) put_number(w, exceptions->types[i]);
    put_number(w, exceptions->clause_count);
    for (uint32_t i = 0; i < exceptions->clause_count; i++) {
        put_word(w, clause_word(exceptions->clauses[i].kind));
        put_number(w, exceptions->clauses[i].type);
    }
}

static void write_scope(Writer *w, const IrScope *scope) {
    put_number(w, scope->parent);
    put_location(w, scope->location);
    put_text(w, scope->inlined ? scope->inlined->name : NULL);
    if (scope->inlined) put_location(w, scope->inlined->source);
}

static void write_variable(Writer *w, const IrVariable *variable) {
    put_text(w, variable->name);
    put_type(w, variable->type, variable->spelling);
    put_number(w, variable->slot);
    put_number(w, variable->scope);
    put_number(w, variable->parameter);
    put_location(w, variable->location);
}

/* In instructions; zero if they are all left out. */
static uint32_t length_of_run(const Writer *w, const IrFunction *function, uint32_t run) {
    IrRef end = run + 1 < function->location_count ? function->locations[run + 1].first
                                                   : function->instruction_count;
    return stored_ref(w, end) - stored_ref(w, function->locations[run].first);
}

static void write_locations(Writer *w, const IrFunction *function) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < function->location_count; i++)
        count += length_of_run(w, function, i) > 0;
    put_number(w, count);
    for (uint32_t i = 0; i < function->location_count; i++) {
        if (length_of_run(w, function, i) == 0) continue;
        put_number(w, stored_ref(w, function->locations[i].first));
        put_number(w, function->locations[i].scope);
        put_location(w, function->locations[i].location);
    }
}

void write_body(Writer *w, const IrFunction *function) {
    renumber(w, function);
    put_number(w, plan_fingerprint(function->plan));
    put_number(w, stored_ref(w, function->instruction_count));
    put_number(w, function->leaf_count);
    put_number(w, function->block_count);
    for (IrRef ref = 0; ref < function->instruction_count; ref++)
        if (!is_omitted(w, &function->instructions[ref]))
            write_instruction(w, function, &function->instructions[ref]);
    put_number(w, function->root_record);
    write_exceptions(w, function->exceptions);
    put_number(w, function->scope_count);
    for (uint32_t i = 0; i < function->scope_count; i++) write_scope(w, &function->scopes[i]);
    put_number(w, function->variable_count);
    for (uint32_t i = 0; i < function->variable_count; i++)
        write_variable(w, &function->variables[i]);
    write_locations(w, function);
}
