/* A gate's functions, written as a front end would write them. To them each part is a number. */
#include "builder/tail_gate.h"

#include "runtime/trampoline.h"
#include "tenon/tenon.h"

#include <inttypes.h>

uint64_t tail_cell_offset(uint32_t part) {
    return TAIL_FIRST_CELL + (uint64_t)part * TAIL_CELL_SIZE;
}

/* No frame can hold a call past the limit, so there the numbers need only stay small. */
bool lay_out_tail_call(Builder *b, const AbiPlan *plan, TailLayout *layout) {
    size_t bytes = (plan->part_count + 1) * sizeof(uint64_t);
    uint64_t *lent = arena_allocate(&b->draft.scratch, bytes);
    if (!lent) return false;
    memset(lent, 0, bytes);
    *layout = (TailLayout){plan, lent, tail_cell_offset(plan->part_count), TAIL_CELL_SIZE};
    for (const AbiValue *abi = plan->params; abi < plan->params + plan->param_count; abi++) {
        if (abi->passing != PASS_BORROWED) continue;
        lent[abi->first_part] = align_up(layout->size, abi->type->alignment);
        layout->size = min_u64(lent[abi->first_part] + abi->type->size, FRAME_SIZE_LIMIT + 1);
        layout->alignment = (uint32_t)max_u64(layout->alignment, abi->type->alignment);
    }
    return true;
}

/* ---- The name ---- */

static void spell_part(const Builder *b, Buffer *name, const AbiPart *part) {
    int letter = machine_is_float(part->type) ? 'f' : part->extension == EXTEND_SIGN ? 'i' : 'u';
    buffer_format(name, "%c%u", letter,
                  machine_size(part->type, b->cx->target->facts.pointer_size));
}

/* It says all that the gate depends on. */
static void spell_gate(const Builder *b, const TailLayout *layout, Buffer *name) {
    const AbiPlan *plan = layout->plan;
    buffer_add(name, TAIL_GATE_PREFIX);
    if (ir_result_count(plan)) spell_part(b, name, plan->result_parts);
    buffer_add(name, "_");
    for (uint32_t i = 0; i < plan->part_count; i++) {
        if (layout->lent[i])
            buffer_format(name, "m%" PRIu64, layout->lent[i]);
        else
            spell_part(b, name, &plan->parts[i]);
    }
    buffer_format(name, "_%" PRIu64 "_%u", layout->size, layout->alignment);
}

/* ---- The functions ---- */

static tn_type bytes_type(tn_context *cx) {
    return tn_pointer(cx, tn_uint(cx, 8), TN_POINTER_MANY);
}

static tn_type part_type(tn_context *cx, const AbiPart *part) {
    uint32_t bits = 8 * machine_size(part->type, cx->target->facts.pointer_size);
    if (machine_is_float(part->type)) return tn_float(cx, bits);
    return part->extension == EXTEND_SIGN ? tn_int(cx, bits) : tn_uint(cx, bits);
}

/* The outcome's address follows the parts. Only the probe knows of it, and callers pop arguments.
 */
static tn_type called_signature(tn_context *cx, const AbiPlan *plan, tn_type *params) {
    for (uint32_t i = 0; i < plan->part_count; i++) params[i] = part_type(cx, &plan->parts[i]);
    params[plan->part_count] = bytes_type(cx);
    tn_type result = ir_result_count(plan) ? part_type(cx, plan->result_parts) : tn_void(cx);
    return tn_signature(cx, result, params, plan->part_count + 1, TN_SIGNATURE_TENON);
}

static tn_value bytes_at(tn_builder *b, tn_value start, uint64_t offset) {
    return tn_advance(b, start, tn_uint_value(b, tn_usize(b->m->cx), offset));
}

static tn_place cell_at(tn_builder *b, tn_value start, uint64_t offset, tn_type type) {
    return tn_deref(b, tn_bit_cast(b, tn_pointer(b->m->cx, type, 0), bytes_at(b, start, offset)));
}

static tn_func declare_part(tn_module *m, const char *name, tn_type signature) {
    tn_func function = tn_declare(m, NULL, signature);
    tn_set_source(m, function.symbol, name, (tn_location){0});
    return function;
}

static tn_const finish_part(tn_module *m, tn_builder *b, tn_func function) {
    if (tn_end(b)) return tn_const_address(m, function.symbol);
    tn_drop(m, function);
    return (tn_const){0};
}

static tn_const build_probe(tn_module *m, const AbiPlan *plan, tn_type called) {
    tn_func probe = declare_part(m, "tenon_tail_probe", called);
    tn_builder *b = tn_begin(m, probe);
    if (!b) return finish_part(m, b, probe);
    tn_place site = cell_at(b, tn_param(b, plan->part_count), TAIL_CELL_SIZE, tn_usize(m->cx));
    tn_store(b, site, tn_return_address(b));
    if (ir_result_count(plan))
        tn_return(b, tn_const_value(b, tn_const_zero(m, tn_child_type(m->cx, called))));
    else
        tn_return_void(b);
    return finish_part(m, b, probe);
}

static tn_const build_invoke(tn_module *m, const TailLayout *layout, tn_type called,
                             tn_value *arguments) {
    tn_context *cx = m->cx;
    tn_type bytes = bytes_type(cx);
    tn_func invoke =
        declare_part(m, "tenon_tail_call",
                     TN_SIGNATURE(cx, tn_void(cx), bytes, tn_pointer(cx, called, 0), bytes));
    tn_builder *b = tn_begin(m, invoke);
    if (!b) return finish_part(m, b, invoke);
    tn_value call = tn_param(b, 0), outcome = tn_param(b, 2);
    uint32_t count = layout->plan->part_count;
    for (uint32_t i = 0; i < count; i++) {
        tn_type type = tn_param_type(cx, called, i);
        arguments[i] = layout->lent[i] ? tn_bit_cast(b, type, bytes_at(b, call, layout->lent[i]))
                                       : tn_load(b, cell_at(b, call, tail_cell_offset(i), type));
    }
    arguments[count] = outcome;
    tn_value result = tn_call_indirect(b, tn_param(b, 1), arguments, count + 1);
    /* With nothing after it, the call could become a jump. */
    if (!ir_result_count(layout->plan)) result = tn_bool_value(b, false);
    tn_store(b, cell_at(b, outcome, 0, tn_value_type(b, result)), result);
    tn_return_void(b);
    return finish_part(m, b, invoke);
}

static tn_const parking_function(tn_module *m) {
    Type *type = type_from_handle(m->cx, TN_SIGNATURE(m->cx, bytes_type(m->cx)));
    Symbol *symbol = type ? module_support(m, SYMBOL_FUNCTION, "tn_rt_tail_parking", type) : NULL;
    return tn_const_address(m, symbol_handle(m, symbol));
}

/* ---- The constant ---- */

static tn_const gate_value(Builder *b, const TailLayout *layout) {
    tn_module *m = b->m;
    size_t count = layout->plan->part_count + 1;
    tn_type *params = arena_allocate(&b->draft.scratch, count * sizeof *params);
    tn_value *arguments = arena_allocate(&b->draft.scratch, count * sizeof *arguments);
    if (!params || !arguments) return (tn_const){0};
    tn_type called = called_signature(m->cx, layout->plan, params), usize = tn_usize(m->cx);
    tn_const invoke = build_invoke(m, layout, called, arguments);
    tn_const probe = build_probe(m, layout->plan, called), parking = parking_function(m);
    const tn_const members[] = {invoke, probe, parking, tn_const_uint(m, usize, layout->size),
                                tn_const_uint(m, usize, layout->alignment)};
    tn_type types[COUNT_OF(members)];
    for (size_t i = 0; i < COUNT_OF(members); i++) types[i] = tn_const_type(m, members[i]);
    return tn_const_aggregate(m, tn_tuple(m->cx, TN_LAYOUT_C, types, COUNT_OF(types)), members,
                              COUNT_OF(members));
}

static Symbol *define_gate(Builder *b, const TailLayout *layout, const char *name) {
    tn_module *m = b->m;
    tn_const value = gate_value(b, layout);
    tn_global gate = tn_declare_global(m, name, tn_const_type(m, value), TN_GLOBAL_CONST);
    tn_define_global(m, gate, value);
    tn_set_linkage(m, gate.symbol, TN_LINKAGE_DISCARDABLE);
    b->cx->site = &b->site;
    b->site.failed |= !gate.symbol.owner;
    return module_find_symbol(m, name);
}

Symbol *tail_gate(Builder *b, const TailLayout *layout) {
    Buffer name = {.heap = b->heap};
    spell_gate(b, layout, &name);
    Symbol *gate = b->site.failed ? NULL : module_find_symbol(b->m, name.bytes);
    if (!gate && !b->site.failed) gate = define_gate(b, layout, name.bytes);
    buffer_free(&name);
    return b->site.failed ? NULL : gate;
}
