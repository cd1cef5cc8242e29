/* Addresses, loads, stores and atomics. */
#include "backend/a64/mir/select.h"
#include "tenon/place.h"

/* ---- Addresses ---- */

MirPlace a64_place_of(Selection *s, Ref pointer, int32_t displacement) {
    if (op_at(s->g, pointer) == IR_SLOT)
        return (MirPlace){
            .address = {ADDRESS_SLOT, .displacement = displacement, .target = s->slot_of[pointer]}};
    return (MirPlace){
        {ADDRESS_REGISTER, .displacement = displacement}, value_of(s, pointer), 0, ROLE_USE};
}

/* An access has an index or a displacement. Its base can have the other, if that is a recipe. */
static ValueId displaced_base(Selection *s, Ref element, int32_t displacement) {
    Ref base = node_at(s->g, element)->a;
    if (displacement == 0) return value_of(s, base);
    return has_one_use(s->g, element) ? address_value(s, base, displacement) : 0;
}

static MirPlace place_for(Selection *s, NodeForm access) {
    enum { MOST_USES = 6 };
    NodeForm f = form_at(s->g, access.a);
    bool can_index = f.op == IR_INDEX && (f.c == 1 || f.c == type_size(access.type)) &&
                     is_spare(s, access.a) && s->g->uses.items[access.a] <= MOST_USES;
    ValueId base = can_index ? displaced_base(s, access.a, (int32_t)access.c) : 0;
    if (!base) return a64_place_of(s, access.a, (int32_t)access.c);
    uint32_t count = floor_log2(f.c), more;
    if (f.c == 1 && is_constant_shift(s->g, form_at(s->g, f.b), IR_SHL, &more) &&
        (uint64_t)1 << more == type_size(access.type) && is_spare(s, f.b))
        count = more, f.b = node_at(s->g, f.b)->a;
    Widening w = a64_widening(s, f.b);
    bool extends = w.size == 4 && is_spare(s, f.b);
    MirAddress address = {ADDRESS_REGISTER, true, (uint8_t)count,
                          .extension = extends ? extension(4, w.is_signed) : UXTX};
    return (MirPlace){address, base, value_of(s, extends ? w.source : f.b), ROLE_USE};
}

ValueId a64_add_address(Selection *s, MirPlace place) {
    ValueId result = new_word(s);
    add_instruction(s, (MirInstruction){.kind = A64_ADDRESS});
    add_operand(s, ROLE_DEFINE, result);
    add_place(s, place);
    return result;
}

/* ---- Loads and stores ---- */

static void add_access(Selection *s, Access access, uint32_t size, ValueId value, MirPlace place) {
    add_instruction(s,
                    (MirInstruction){.kind = A64_ACCESS, .opcode = access, .size = (uint8_t)size});
    access == STORE ? a64_add_source(s, value, FIELD_D) : add_operand(s, ROLE_DEFINE, value);
    add_place(s, place);
}

void a64_add_load(Selection *s, ValueId result, uint32_t size, MirPlace from) {
    add_access(s, LOAD, size, result, from);
}

void a64_add_store(Selection *s, MirPlace to, uint32_t size, ValueId value) {
    add_access(s, STORE, size, value, to);
}

void a64_load_into(Selection *s, ValueId result, Ref load, Access access) {
    NodeForm f = form_at(s->g, load);
    add_access(s, access, type_size(f.type), result, place_for(s, f));
    latest_instruction(s)->detail = is_volatile(node_at(s->g, load));
}

static void choose_store(Selection *s, Ref ref) {
    NodeForm f = form_at(s->g, ref);
    ValueId value = is_number(s->g, f.b, 0) ? number_value(s, 0) : value_of(s, f.b);
    add_access(s, STORE, type_size(f.type), value, place_for(s, f));
    latest_instruction(s)->detail = is_volatile(node_at(s->g, ref));
}

static void choose_thread_local(Selection *s, Ref ref) {
    add_instruction(s, (MirInstruction){.kind = A64_THREAD_LOCAL,
                                        .traits = MIR_CALLS,
                                        .address.target = node_at(s->g, ref)->a,
                                        .clobbers = REGISTER_BIT(X0) | REGISTER_BIT(X1)});
    add_fixed(s, ROLE_DEFINE_FIXED, value_of(s, ref), X0);
}

/* It is in the frame pointer's record. */
static void choose_return_address(Selection *s, Ref ref) {
    uint32_t slot = add_slot(s, (MirSlot){.is_incoming = true, .offset = -POINTER_SIZE});
    s->mir->needs_frame_pointer = true;
    a64_add_load(s, value_of(s, ref), POINTER_SIZE,
                 (MirPlace){.address = {ADDRESS_SLOT, .target = slot}});
}

bool a64_choose_memory(Selection *s, Ref ref) {
    NodeForm f = form_at(s->g, ref);
    if (class_of(f.type) == CLASS_MEMORY) return false;
    switch (f.op) {
    case IR_LOAD: a64_load_into(s, value_of(s, ref), ref, LOAD); break;
    case IR_STORE: choose_store(s, ref); break;
    case IR_OFFSET: a64_add_number(s, value_of(s, ref), 8, f.a, (int64_t)ir_number(&f)); break;
    case IR_INDEX:
        if (f.c == 0)
            a64_add_number(s, value_of(s, ref), 8, f.a, 0);
        else
            a64_add_sum(s, ref, ADD, floor_log2(f.c));
        break;
    case IR_THREAD_LOCAL: choose_thread_local(s, ref); break;
    default: choose_return_address(s, ref);
    }
    return true;
}

/* ---- Atomics ---- */

static void choose_ordered(Selection *s, Ref ref) {
    NodeForm f = form_at(s->g, ref);
    bool loads = f.op == IR_ATOMIC_LOAD;
    uint32_t size = type_size(type_at(s->g, loads ? ref : f.b));
    ValueId value = value_of(s, loads ? ref : f.b);
    if (ir_ordering(&f) == TN_RELAXED) {
        add_access(s, loads ? LOAD : STORE, size, value, a64_place_of(s, f.a, 0));
        latest_instruction(s)->detail = true;
        return;
    }
    add_instruction(
        s, (MirInstruction){.kind = A64_ORDERED,
                            .opcode = WORD_OF(a64_ordered, loads ? LDAR : STLR, size, X0, X0)});
    loads ? add_operand(s, ROLE_DEFINE, value) : a64_add_source(s, value, FIELD_D);
    add_operand(s, ROLE_USE, value_of(s, f.a));
    vector_last(&s->mir->operands).detail = FIELD_N;
}

bool a64_choose_atomic(Selection *s, Ref ref) {
    NodeForm f = form_at(s->g, ref);
    if (f.type == MACHINE_I128) return false;
    if (f.op == IR_FENCE) {
        uint32_t word = ir_ordering(&f) == TN_ACQUIRE ? DMB_ISHLD : DMB_ISH;
        add_instruction(s, (MirInstruction){.kind = A64_ORDERED, .opcode = word});
    } else if (f.op == IR_ATOMIC_LOAD || f.op == IR_ATOMIC_STORE) {
        choose_ordered(s, ref);
    } else {
        add_instruction(s, (MirInstruction){.kind = A64_ATOMIC, .immediate = (int32_t)ref});
        add_operand(s, ROLE_DEFINE_EARLY, value_of(s, ref));
        for (uint32_t i = 0; i < node_kinds[f.op].ref_count; i++)
            add_operand(s, ROLE_USE, value_of(s, f.operands[i]));
    }
    return true;
}
