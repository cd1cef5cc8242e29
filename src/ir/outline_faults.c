#include "ir/exception.h"
#include "ir/faults.h"
#include "target/numbers.h"

/* The builder's limit, and room for a record of roots. */
#define LARGEST_FRAME (3U << 29)

bool ir_type_exists(const Target *target, Machine type) {
    return !machine_is_float(machine_lane(type)) || target_has_float(target, machine_lane(type));
}

/* ---- Leaves ---- */

static bool is_leaf(const IrFunction *function, IrRef ref, IrOp op) {
    return ref < function->leaf_count && function->instructions[ref].op == op;
}

static bool is_sound_leaf(const tn_module *m, const IrFunction *function, const IrInstruction *in) {
    uint32_t size = machine_size(in->type, m->cx->target->facts.pointer_size);
    uint32_t bits = in->type == MACHINE_BOOL ? 1 : 8 * size;
    bool is_scalar = size && !machine_lanes(in->type) && ir_type_exists(m->cx->target, in->type);
    switch (in->op) {
    case IR_CONSTANT: return is_scalar && size <= 8 && ir_number(in) <= low_bits(bits);
    case IR_WIDE: return is_scalar && size > 8 && function->wides[in->a] <= low_bits(bits);
    case IR_SLOT:
        return in->type == MACHINE_POINTER && is_power_of_two(in->a) && in->a <= TYPE_MAX_ALIGNMENT;
    case IR_SYMBOL:
        return in->type == MACHINE_POINTER && in->a - 1 < m->symbols.count - 1 &&
               !module_symbol(m, in->a)->is_thread_local;
    default: return false;
    }
}

static const char *leaves_fault(const tn_module *m, const IrFunction *function) {
    const AbiPlan *plan = function->plan;
    const IrInstruction *all = function->instructions;
    if (function->leaf_count <= plan->part_count || all->op != IR_NOTHING || all->type)
        return "the first leaf is nothing, and the parameters follow it";
    for (uint32_t part = 0; part < plan->part_count; part++) {
        const IrInstruction *in = &all[1 + part];
        if (in->op != IR_PARAM || in->a != part || in->type != plan->parts[part].type)
            return "each part of the plan has its parameter";
    }
    uint64_t frame_size = 0;
    for (IrRef ref = 1 + plan->part_count; ref < function->leaf_count; ref++) {
        if (!is_sound_leaf(m, function, &all[ref])) return "a leaf has a value of its type";
        if (all[ref].op == IR_SLOT) frame_size += (uint64_t)all[ref].a + all[ref].b;
    }
    if (function->root_record && !is_leaf(function, function->root_record, IR_SLOT))
        return "the record of roots is a slot";
    return frame_size <= LARGEST_FRAME ? NULL : "the slots fit in a frame";
}

/* ---- Blocks ---- */

static const char *order_fault(const IrFunction *function, bool *is_reached) {
    for (uint32_t block = 0; block < function->block_count; block++) {
        if (block > 0 && !is_reached[block]) return "a block comes after one of its predecessors";
        const IrInstruction *terminator = &function->instructions[function->blocks[block].end - 1];
        for (uint32_t i = ir_successor_count(terminator); i-- > 0;)
            is_reached[ir_successor(function->cases, terminator, i)] = true;
    }
    return NULL;
}

/* ---- Tables ---- */

static bool is_caught_type(const IrFunction *function, IrRef ref) {
    if (!is_leaf(function, ref, IR_CONSTANT)) return is_leaf(function, ref, IR_SYMBOL);
    const IrInstruction *null = &function->instructions[ref];
    return null->type == MACHINE_POINTER && ir_number(null) == 0;
}

static const char *exceptions_fault(const tn_module *m, const IrFunction *function) {
    const IrExceptions *exceptions = function->exceptions;
    if (!is_leaf(function, exceptions->personality, IR_SYMBOL) ||
        module_symbol(m, function->instructions[exceptions->personality].a)->kind !=
            SYMBOL_FUNCTION)
        return "a personality is a function";
    for (uint32_t i = 0; i < exceptions->type_count; i++)
        if (!is_caught_type(function, exceptions->types[i]))
            return "what is caught is a symbol, or null";
    for (uint32_t i = 0; i < exceptions->clause_count; i++) {
        const IrClause *clause = &exceptions->clauses[i];
        if (clause->kind != IR_CLAUSE_FILTER && clause->type >= exceptions->type_count)
            return "a clause has a listed type";
        if (clause->kind == IR_CLAUSE_ALLOWED && (i == 0 || clause[-1].kind == IR_CLAUSE_CATCH))
            return "what is allowed follows its filter";
    }
    return NULL;
}

static bool is_sound_variable(const tn_module *m, const IrFunction *function,
                              const IrVariable *variable) {
    const Type *type = variable->type;
    return variable->name && type->stage == STAGE_LAID_OUT && !type->is_dynamic &&
           is_leaf(function, variable->slot, IR_SLOT) && variable->scope < function->scope_count &&
           variable->parameter <= module_symbol(m, function->symbol)->type->param_count &&
           (!variable->parameter || variable->scope == 0);
}

static const char *debugging_fault(const tn_module *m, const IrFunction *function) {
    const IrScope *scopes = function->scopes;
    if (function->scope_count == 0 || scopes->parent || scopes->inlined)
        return "the first scope is the function's own";
    for (uint32_t i = 1; i < function->scope_count; i++)
        if (scopes[i].parent >= i) return "a scope comes after its parent";
    for (uint32_t i = 0; i < function->variable_count; i++)
        if (!is_sound_variable(m, function, &function->variables[i]))
            return "a variable has a name, a layout, a slot and a scope";
    if (function->location_count == 0 || function->locations->first != function->leaf_count)
        return "the first instruction has a location";
    for (uint32_t i = 0; i < function->location_count; i++) {
        const IrLocation *at = &function->locations[i];
        if (at->first >= function->instruction_count || (i > 0 && at->first <= at[-1].first) ||
            at->scope >= function->scope_count)
            return "locations rise through the code, and each has a scope";
    }
    return NULL;
}

const char *ir_outline_fault(const tn_module *m, const IrFunction *function, bool *is_reached) {
    const char *fault = leaves_fault(m, function);
    if (!fault) fault = order_fault(function, is_reached);
    if (!fault && function->exceptions) fault = exceptions_fault(m, function);
    return fault ? fault : debugging_fault(m, function);
}
