/* What every machine selects alike. */
#include "backend/native/allocator.h"
#include "backend/native/mir/selection.h"

static void add_plain(Selection *s, MirKind kind, uint32_t immediate) {
    add_instruction(s, (MirInstruction){.kind = (uint8_t)kind, .immediate = (int32_t)immediate});
}

/* ---- What machines look for ---- */

Ref plain_count(const Selection *s, Ref count, uint32_t size) {
    for (uint64_t read = size == 8 ? 63 : 31;; count = node_at(s->g, count)->a) {
        NodeForm f = form_at(s->g, count);
        bool is_masked =
            f.op == IR_AND && is_constant(s->g, f.b) && !(read & ~number_at(s->g, f.b));
        bool is_resized =
            (f.op == IR_ZERO_EXTEND || f.op == IR_TRUNCATE) && is_word(type_at(s->g, f.a));
        if (!(is_masked || is_resized) || is_needed(s, count)) return count;
    }
}

bool flags_reach(const Selection *s, Ref flag) {
    enum { MOST_STEPS = 8 };
    Ref ref = node_at(s->g, s->at)->previous;
    for (int step = 0; ref && ref != flag && step < MOST_STEPS;
         step++, ref = node_at(s->g, ref)->previous)
        if (makes_instructions(s, ref) && op_at(s->g, ref) != OP_BIND) return false;
    return ref == flag && is_word(type_at(s->g, node_at(s->g, flag)->a));
}

/* ---- Halves ---- */

ValueId half_of(Selection *s, Ref wide, uint32_t half) {
    NodeForm f = form_at(s->g, wide);
    if (f.op == OP_PAIR) return value_of(s, f.operands[half]);
    if (f.op == IR_WIDE) return number_value(s, (uint64_t)(s->g->wides.items[f.a] >> 64 * half));
    MirPlace home = {.address.displacement = 8 * (int32_t)half,
                     .first = value_with_home(s, wide),
                     .role = ROLE_USE_HOME};
    ValueId result = temporary_of(s, MACHINE_I64);
    s->mir->machine->load(s, result, 8, home);
    return result;
}

void add_pair(Selection *s, ValueId result, ValueId low, ValueId high) {
    add_instruction(s, (MirInstruction){.kind = MIR_PAIR});
    add_operand(s, ROLE_DEFINE_HOME, result);
    add_operand(s, ROLE_USE, low);
    add_operand(s, ROLE_USE, high);
}

static void select_halves(Selection *s, Ref ref) {
    NodeForm f = form_at(s->g, ref);
    if (f.op == OP_HALF) {
        ValueId half = half_of(s, f.a, f.b);
        add_copy(s, value_of(s, ref), half);
    } else {
        ValueId low = value_of(s, f.a), high = value_of(s, f.b);
        add_pair(s, value_of(s, ref), low, high);
    }
}

/* ---- The stack ---- */

static void select_frame_query(Selection *s, Ref ref, MirKind kind) {
    s->mir->needs_frame_pointer = true;
    add_plain(s, kind, 0);
    add_operand(s, ROLE_DEFINE, value_of(s, ref));
}

static void select_allocation(Selection *s, Ref ref) {
    NodeForm f = form_at(s->g, ref);
    s->mir->needs_frame_pointer = s->mir->moves_stack_pointer = true;
    add_instruction(s, (MirInstruction){.kind = MIR_ALLOCATE,
                                        .immediate = (int32_t)max_u64(f.b, FRAME_ALIGNMENT),
                                        .clobbers = s->mir->machine->probe_registers});
    add_operand(s, ROLE_DEFINE_EARLY, value_of(s, ref));
    add_operand(s, ROLE_USE, value_of(s, f.a));
}

static void select_root_key(Selection *s, Ref ref) {
    const Ref *record = s->g->slots.items;
    while (!(node_at(s->g, *record)->flags & SLOT_IS_RECORD)) record++;
    add_plain(s, MIR_CODE_ADDRESS, s->slot_of[*record]);
    add_operand(s, ROLE_DEFINE, value_of(s, ref));
}

/* ---- Bytes ---- */

static void select_transfer(Selection *s, Ref ref) {
    NodeForm f = form_at(s->g, ref);
    Helper helper = f.op == IR_FILL            ? HELPER_FILL
                    : f.flags & IR_MAY_OVERLAP ? HELPER_MOVE
                                               : HELPER_COPY;
    ValueId to = value_of(s, f.a),
            from = f.op == IR_FILL ? s->mir->machine->extended(s, f.b, false, 4) : value_of(s, f.b);
    add_helper_call(s, helper, 0, (ValueId[]){to, from, value_of(s, f.c)}, 3);
}

/* One within a class of registers has made no node of its own. */
static void select_cast(Selection *s, Ref ref) {
    NodeForm f = form_at(s->g, ref);
    ValueId from = value_of(s, f.a);
    const MirValue *source = mir_value(s->mir, from);
    Role use = source->recipe && source->class != CLASS_MEMORY ? ROLE_USE : ROLE_USE_ANYWHERE;
    add_plain(s, MIR_COPY, 0);
    add_operand(s, class_of(f.type) == CLASS_MEMORY ? ROLE_DEFINE_HOME : ROLE_DEFINE,
                value_of(s, ref));
    add_operand(s, use, from);
}

/* ---- Control ---- */

static void select_landing(Selection *s, Ref ref) {
    Ref selector = node_at(s->g, ref)->next;
    add_plain(s, MIR_LANDING, ref);
    if (is_needed(s, ref))
        add_fixed(s, ROLE_DEFINE_FIXED, value_of(s, ref), s->mir->machine->exception_registers[0]);
    if (op_at(s->g, selector) == IR_SELECTOR && is_needed(s, selector))
        add_fixed(s, ROLE_DEFINE_FIXED, value_of(s, selector),
                  s->mir->machine->exception_registers[1]);
}

static void select_table_jump(Selection *s, Ref ref) {
    add_plain(s, MIR_TABLE_JUMP, ref);
    add_operand(s, ROLE_DEFINE_EARLY, temporary_of(s, MACHINE_I64));
    add_operand(s, ROLE_DEFINE, temporary_of(s, MACHINE_I64));
    add_operand(s, ROLE_USE, value_of(s, node_at(s->g, ref)->a));
}

bool select_common(Selection *s, Ref ref) {
    const Node *n = node_at(s->g, ref);
    switch (n->op) {
    case IR_JUMP:
    case IR_RETURNED: add_plain(s, MIR_JUMP, 0); break;
    case IR_RESUME:
        add_helper_call(s, HELPER_RESUME, 0, (ValueId[]){value_of(s, n->a)}, 1);
        /* fall through */
    case IR_UNREACHABLE: add_plain(s, MIR_DEAD_END, 0); break;
    case IR_TRAP: add_plain(s, MIR_TRAP, 0); break;
    case IR_SWITCH: select_table_jump(s, ref); break;
    case IR_LANDING: select_landing(s, ref); break;
    case IR_CALL:
    case IR_TAIL_CALL: pass_call(s, ref); break;
    case IR_RETURN: pass_results(s, ref); break;
    case IR_CHECK: pass_to_failure(s, ref); break;
    case IR_COPY:
    case IR_FILL: select_transfer(s, ref); break;
    case IR_ALLOCATE: select_allocation(s, ref); break;
    case IR_STACK_SAVE: select_frame_query(s, ref, MIR_STACK_POINTER); break;
    case IR_FRAME_ADDRESS: select_frame_query(s, ref, MIR_FRAME_POINTER); break;
    case IR_CODE_ADDRESS: select_root_key(s, ref); break;
    case IR_STACK_RESTORE:
        add_plain(s, MIR_SET_STACK, 0);
        add_operand(s, ROLE_USE, value_of(s, n->a));
        break;
    case IR_BIT_CAST:
        if (machine_lanes(n->type)) return false;
        /* fall through */
    case OP_REINTERPRET: select_cast(s, ref); break;
    case OP_HALF:
    case OP_PAIR: select_halves(s, ref); break;
    case OP_BIND: add_plain(s, MIR_BIND, ref); break;
    default: return false;
    }
    return true;
}
