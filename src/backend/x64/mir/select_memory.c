/* Addresses, loads, stores and atomics. */
#include "backend/native/allocator.h"
#include "backend/x64/mir/select.h"
#include "tenon/place.h"

enum { LEA = REX_W | 0x8d, MOVUPS = ESCAPE_0F | 0x10, STORE_NUMBER = 0xc7 };

/* ---- Addresses ---- */

ValueId add_address_of(Selection *s, Rm place) {
    return add_definition(s, instruction(X64_TO_REGISTER, LEA), temporary_of(s, MACHINE_POINTER),
                          place);
}

static ValueId scaled_index(Selection *s, NodeForm f) {
    MirInstruction in = with_traits(instruction(X64_IN_PLACE, sized(IMUL_BY, 8)), MIR_COMMUTES);
    ValueId index = value_of(s, f.b), scale = number_value(s, f.c);
    return add_in_place(s, in, temporary_of(s, MACHINE_I64), scale, anywhere_readable(index));
}

void choose_address(Selection *s, Ref ref) {
    NodeForm f = form_at(s->g, ref);
    MirInstruction sum = with_traits(instruction(X64_IN_PLACE, sized(ADD << 3 | 3, 8)),
                                     MIR_COMMUTES | MIR_MAY_BE_ADDRESS);
    int64_t offset = (int64_t)ir_number(&f);
    if (f.op == IR_OFFSET ? !is_displacement(offset) : f.c > 8 || !is_power_of_two(f.c)) {
        ValueId distance =
            f.op == IR_OFFSET ? number_value(s, (uint64_t)offset) : scaled_index(s, f);
        add_in_place(s, sum, value_of(s, ref), value_of(s, f.a), anywhere_readable(distance));
        return;
    }
    bool is_plain = f.op == IR_INDEX && f.c == 1 && op_at(s->g, f.a) != IR_SLOT &&
                    op_at(s->g, f.a) != IR_OFFSET;
    if (is_plain) {
        Rm distance = readable(s, f.b, 8);
        add_in_place(s, sum, value_of(s, ref), value_of(s, f.a), distance);
        return;
    }
    Rm address = address_operand(s, ref, 0);
    if (address.address.kind == ADDRESS_REGISTER && !address.address.has_index) {
        MirInstruction in =
            arithmetic_with(X64_DIGIT_IN_PLACE, ADD, 8, address.address.displacement);
        add_digit_in_place(s, with_traits(in, MIR_MAY_BE_ADDRESS), value_of(s, ref), address.first);
    } else {
        add_definition(s, instruction(X64_TO_REGISTER, LEA), value_of(s, ref), address);
    }
}

/* ---- Loads and stores ---- */

static Opcode float_move(uint32_t size, bool stores) {
    return size == 16 ? (Opcode)(MOVUPS + stores) : scalar(MOVUPS + stores, size);
}

static bool is_in_float_class(const Selection *s, ValueId value) {
    return mir_value(s->mir, value)->class == CLASS_FLOAT;
}

void add_load(Selection *s, ValueId result, uint32_t size, Rm from) {
    Opcode opcode =
        is_in_float_class(s, result) ? float_move(size, false) : extending(size, false, 8);
    add_definition(s, instruction(X64_TO_REGISTER, opcode), result, from);
}

void add_store(Selection *s, Rm to, uint32_t size, ValueId value) {
    Opcode opcode = is_in_float_class(s, value) ? float_move(size, true) : sized(MOV_STORE, size);
    add_with_register(s, instruction(X64_TO_REGISTER, opcode), value, to);
}

bool try_storing_number(Selection *s, Rm to, uint32_t size, Ref ref) {
    int32_t number;
    if (!as_immediate(s->g, ref, &number)) return false;
    add_digit(s,
              with_immediate(instruction(X64_DIGIT, sized(STORE_NUMBER, size)), number,
                             (uint32_t)min_u64(size, 4)),
              to);
    return true;
}

bool choose_load(Selection *s, Ref ref) {
    NodeForm f = form_at(s->g, ref);
    if (class_of(f.type) == CLASS_MEMORY) return false;
    Rm from = address_operand(s, f.a, f.op == IR_LOAD ? (int32_t)f.c : 0);
    add_load(s, value_of(s, ref), type_size(f.type), from);
    return true;
}

static bool reads_what_is_stored_to(const Selection *s, Ref operand, NodeForm store) {
    const Node *load = node_at(s->g, operand);
    return can_fold_load(s, operand) && load->a == store.a && load->c == store.c;
}

/* A load, an operation and a store of the same bytes are one instruction. */
static bool try_updating(Selection *s, NodeForm store) {
    static const int8_t ops[OP_COUNT] = {[IR_ADD] = ADD + 1,
                                         [IR_SUB] = SUB + 1,
                                         [IR_AND] = AND + 1,
                                         [IR_OR] = OR + 1,
                                         [IR_XOR] = XOR + 1};
    NodeForm f = form_at(s->g, store.b);
    if (!ops[f.op] || !is_word(f.type) || !can_fold(s, store.b, f.op) || store.flags & IR_VOLATILE)
        return false;
    if (f.op != IR_SUB && reads_what_is_stored_to(s, f.b, store))
        f = form_of(f.op, f.type, f.b, f.a);
    if (!reads_what_is_stored_to(s, f.a, store)) return false;
    Arithmetic op = (Arithmetic)(ops[f.op] - 1);
    uint32_t size = type_size(f.type);
    Rm place = address_operand(s, store.a, (int32_t)store.c);
    int32_t number;
    if (as_immediate(s->g, f.b, &number))
        add_digit(s, arithmetic_with(X64_DIGIT, op, size, number), place);
    else
        add_with_register(s, instruction(X64_TO_REGISTER, sized(op << 3 | 1, size)),
                          value_of(s, f.b), place);
    return true;
}

bool choose_store(Selection *s, Ref ref) {
    NodeForm f = form_at(s->g, ref);
    if (class_of(f.type) == CLASS_MEMORY) return false;
    if (try_updating(s, f)) return true;
    Rm to = address_operand(s, f.a, (int32_t)f.c);
    if (!try_storing_number(s, to, type_size(f.type), f.b))
        add_store(s, to, type_size(f.type), value_of(s, f.b));
    return true;
}

/* ---- Atomics. Only a sequential store or fence needs more than the weakest ordering does. ---- */

static void add_exchange(Selection *s, uint32_t opcode, NodeForm f, ValueId result) {
    uint32_t size = type_size(type_at(s->g, f.b));
    Rm place = address_operand(s, f.a, 0);
    add_in_place(s, instruction(X64_IN_PLACE, sized(opcode, size)), result, value_of(s, f.b),
                 place);
}

static void add_compare_exchange(Selection *s, Ref ref) {
    NodeForm f = form_at(s->g, ref);
    Rm place = address_operand(s, f.a, 0);
    add_with_register(s, instruction(X64_TO_REGISTER, sized(LOCKED | CMPXCHG, type_size(f.type))),
                      value_of(s, f.c), place);
    add_fixed(s, ROLE_USE_FIXED, value_of(s, f.b), RAX);
    add_fixed(s, ROLE_DEFINE_FIXED, value_of(s, ref), RAX);
}

bool choose_atomic(Selection *s, Ref ref) {
    NodeForm f = form_at(s->g, ref);
    bool is_sequential = ir_ordering(&f) == TN_SEQUENTIAL;
    tn_atomic_op update = f.c & ~(uint32_t)IR_ATOMIC_SIGNED;
    if (f.type == MACHINE_I128) return false;
    switch (f.op) {
    case IR_ATOMIC_LOAD: return choose_load(s, ref);
    case IR_COMPARE_EXCHANGE: add_compare_exchange(s, ref); break;
    case IR_FENCE:
        if (is_sequential) add_instruction(s, instruction(X64_PLAIN, MFENCE));
        break;
    case IR_ATOMIC_STORE:
        if (is_sequential)
            add_exchange(s, XCHG, f, temporary_of(s, MACHINE_I64));
        else
            add_store(s, address_operand(s, f.a, 0), type_size(type_at(s->g, f.b)),
                      value_of(s, f.b));
        break;
    default:
        if (update != TN_ATOMIC_EXCHANGE && update != TN_ATOMIC_ADD) return false;
        add_exchange(s, update == TN_ATOMIC_ADD ? LOCKED | XADD : XCHG, f, value_of(s, ref));
    }
    return true;
}
