/* Calls, returns and parameters: parts go to and from the locations that a plan gives them. */
#include "backend/native/allocator.h"
#include "backend/native/mir/selection.h"

enum { LONGEST_UNROLLED = 128 };

/* A part that is behind an address is a short vector, which has that much room there. */
enum { COPY_SIZE = 16 };

static Register register_of(const Selection *s, AbiLocation location) {
    return s->mir->machine->register_of(location);
}

static ValueClass class_of_location(AbiLocation location) {
    return location.bank == BANK_FLOAT ? CLASS_FLOAT : CLASS_GENERAL;
}

static void add_passage(Selection *s, MirInstruction in, const Passage *p) {
    add_instruction(s, in);
    for (uint32_t i = 0; i < p->count; i++)
        add_fixed(s, p->operands[i].role, p->operands[i].value, p->operands[i].reg);
}

static bool stays_at_home(const AbiPart *part) {
    return class_of(part->type) == CLASS_MEMORY;
}

/* ---- Sending ---- */

static ValueId as_sent(Selection *s, const AbiPart *part, Ref ref) {
    if (part->extension == EXTEND_NONE || !is_word(part->type)) return value_of(s, ref);
    bool is_signed = part->extension == EXTEND_SIGN;
    if (!is_signed || !is_constant(s->g, ref) || type_size(part->type) >= 4)
        return s->mir->machine->extended(s, ref, is_signed, 4);
    return number_value(s, (uint32_t)signed_value(part->type, number_at(s->g, ref)));
}

static void copy_between(Selection *s, MirPlace to, MirPlace from, uint32_t size) {
    for (uint32_t done = 0, piece; done < size; done += piece) {
        piece = 1U << floor_log2(min_u64(size - done, 16));
        ValueId carrier = temporary_of(s, piece == 16 ? MACHINE_F128 : MACHINE_I64);
        s->mir->machine->load(s, carrier, piece, from);
        s->mir->machine->store(s, to, piece, carrier);
        from.address.displacement += (int32_t)piece;
        to.address.displacement += (int32_t)piece;
    }
}

static void copy_from_home(Selection *s, MirPlace to, const AbiPart *part, Ref ref) {
    copy_between(s, to, (MirPlace){.first = value_with_home(s, ref), .role = ROLE_USE_HOME},
                 (uint32_t)align_up(size_of(part->type), 8));
}

/* Of a part that is behind an address. The callee may change the copy. */
static ValueId address_of_copy(Selection *s, const AbiPart *part, Ref ref) {
    uint32_t slot = add_slot(s, (MirSlot){.size = COPY_SIZE, .alignment = COPY_SIZE});
    MirPlace copy = {.address = {ADDRESS_SLOT, .target = slot}};
    if (stays_at_home(part))
        copy_from_home(s, copy, part, ref);
    else
        s->mir->machine->store(s, copy, size_of(part->type), value_of(s, ref));
    return recipe_value(s, CLASS_GENERAL, RECIPE_SLOT, slot, 0);
}

void send_in_register(Selection *s, Passage *p, const AbiPart *part, Ref ref) {
    Register reg = register_of(s, part->location);
    if (part->is_behind_address) {
        pass(p, ROLE_USE_FIXED, address_of_copy(s, part, ref), reg);
    } else if (part->second.bank) {
        pass(p, ROLE_USE_FIXED, half_of(s, ref, 0), reg);
        pass(p, ROLE_USE_FIXED, half_of(s, ref, 1), register_of(s, part->second));
    } else if (stays_at_home(part)) {
        pass(p, ROLE_USE_HOME, value_with_home(s, ref), reg);
    } else {
        pass(p, ROLE_USE_FIXED,
             value_in_class(s, as_sent(s, part, ref), class_of_location(part->location)), reg);
    }
}

static MirPlace outgoing(uint32_t offset) {
    return (MirPlace){.address = {ADDRESS_OUTGOING, .displacement = (int32_t)offset}};
}

static void send_copy(Selection *s, uint32_t offset, Ref pointer, uint64_t size) {
    if (size <= LONGEST_UNROLLED) {
        copy_between(s, outgoing(offset), s->mir->machine->place_of(s, pointer, 0), (uint32_t)size);
        return;
    }
    ValueId to = s->mir->machine->address_of(s, outgoing(offset));
    ValueId from = value_of(s, pointer), length = number_value(s, size);
    add_helper_call(s, HELPER_COPY, 0, (ValueId[]){to, from, length}, 3);
}

static void send_on_stack(Selection *s, const AbiPart *part, Ref ref) {
    uint32_t offset = part->location.number, size = size_of(part->type);
    if (part->is_behind_address)
        s->mir->machine->store(s, outgoing(offset), POINTER_SIZE, address_of_copy(s, part, ref));
    else if (stays_at_home(part))
        copy_from_home(s, outgoing(offset), part, ref);
    else if (size < 4 || !s->mir->machine->store_number ||
             !s->mir->machine->store_number(s, outgoing(offset), size, ref))
        s->mir->machine->store(s, outgoing(offset),
                               (uint32_t)max_u64(size, s->mir->machine->least_stack_store),
                               as_sent(s, part, ref));
}

static void send_stack_arguments(Selection *s, const AbiPlan *plan, const Ref *refs) {
    Mir *mir = s->mir;
    mir->outgoing_size =
        (uint32_t)min_u64(max_u64(mir->outgoing_size, plan->stack_size), FRAME_LIMIT);
    if (plan->stack_alignment > FRAME_ALIGNMENT) {
        mir->needs_frame_pointer = mir->moves_stack_pointer = true;
        add_instruction(s, (MirInstruction){.kind = MIR_ALIGN_STACK,
                                            .immediate = (int32_t)plan->stack_alignment});
    }
    for (const AbiValue *param = plan->params; param < plan->params + plan->param_count; param++) {
        for (uint32_t at = param->first_part; at < param->first_part + param->part_count; at++) {
            if (plan->parts[at].location.bank != BANK_STACK) continue;
            if (param->passing == PASS_ON_STACK)
                send_copy(s, plan->parts[at].location.number, refs[at], param->type->size);
            else
                send_on_stack(s, &plan->parts[at], refs[at]);
        }
    }
}

/* ---- Receiving. What does not arrive as the value that it is, is put together afterwards. ---- */

typedef struct Arrival {
    ValueId value, first, second;
} Arrival;

typedef struct Arrivals {
    Arrival items[MOST_IN_REGISTERS];
    uint32_t count;
} Arrivals;

static void receive(Selection *s, Passage *p, Arrivals *arrivals, const AbiPart *part,
                    ValueId value) {
    Register reg = register_of(s, part->location);
    if (part->second.bank) {
        Arrival halves = {value, temporary_of(s, MACHINE_I64), temporary_of(s, MACHINE_I64)};
        pass(p, ROLE_DEFINE_FIXED, halves.first, reg);
        pass(p, ROLE_DEFINE_FIXED, halves.second, register_of(s, part->second));
        arrivals->items[arrivals->count++] = halves;
    } else if (stays_at_home(part)) {
        pass(p, ROLE_DEFINE_HOME, value, reg);
    } else if (mir_value(s->mir, value)->class != class_of_location(part->location)) {
        Arrival carried = {value, mir_new_value(s->mir, class_of_location(part->location), 8), 0};
        pass(p, ROLE_DEFINE_FIXED, carried.first, reg);
        arrivals->items[arrivals->count++] = carried;
    } else {
        pass(p, ROLE_DEFINE_FIXED, value, reg);
    }
}

static void complete_arrivals(Selection *s, const Arrivals *arrivals) {
    for (const Arrival *one = arrivals->items; one < arrivals->items + arrivals->count; one++)
        one->second ? add_pair(s, one->value, one->first, one->second)
                    : add_copy(s, one->value, one->first);
}

/* A long double must leave the x87 stack, wanted or not. */
static void receive_results(Selection *s, Passage *p, Arrivals *arrivals, Ref call) {
    const AbiPlan *plan = plan_of(s->g, call);
    Ref next = node_at(s->g, call)->next;
    for (uint32_t i = 0; i < ir_result_count(plan); i++) {
        const AbiPart *part = &plan->result_parts[i];
        bool is_there = op_at(s->g, next) == IR_RESULT && node_at(s->g, next)->b == i;
        if (is_there && is_needed(s, next))
            receive(s, p, arrivals, part, value_of(s, next));
        else if (part->location.bank == BANK_X87)
            receive(s, p, arrivals, part, temporary_of(s, part->type));
        if (is_there) next = node_at(s->g, next)->next;
    }
}

/* ---- Calls and returns ---- */

static MirInstruction call_instruction(const Selection *s, Callee callee, uint32_t target) {
    return (MirInstruction){.kind = MIR_CALL,
                            .traits = MIR_CALLS,
                            .detail = (uint8_t)callee,
                            .address.target = target,
                            .clobbers = caller_saved(s->mir->machine)};
}

void add_helper_call(Selection *s, Helper helper, ValueId result, const ValueId *arguments,
                     uint32_t count) {
    add_instruction(s, call_instruction(s, CALLEE_HELPER, helper));
    const MirMachine *machine = s->mir->machine;
    for (uint32_t i = 0; i < count; i++)
        add_fixed(s, ROLE_USE_FIXED, arguments[i],
                  machine->helper_registers[mir_value(s->mir, arguments[i])->class][i]);
    if (result) add_fixed(s, ROLE_DEFINE_FIXED, result, machine->helper_registers[CLASS_FLOAT][0]);
}

void pass_call(Selection *s, Ref ref) {
    const AbiPlan *plan = plan_of(s->g, ref);
    const Ref *list = list_of(s->g, ref);
    Passage p;
    Arrivals arrivals;
    p.count = arrivals.count = 0;
    bool uses_stack = plan->stack_size > s->mir->machine->shadow_size;
    if (uses_stack) send_stack_arguments(s, plan, list + 1);
    for (uint32_t i = 0; i < plan->part_count; i++)
        if (plan->parts[i].location.bank != BANK_STACK)
            send_in_register(s, &p, &plan->parts[i], list[1 + i]);
    if (plan->is_variadic && s->mir->machine->pass_variadic)
        s->mir->machine->pass_variadic(s, &p, plan, list + 1);
    bool is_direct = op_at(s->g, list[0]) == IR_SYMBOL;
    if (!is_direct) pass(&p, ROLE_USE_FIXED, value_of(s, list[0]), s->mir->machine->callee_holder);
    MirInstruction in =
        call_instruction(s, is_direct ? CALLEE_SYMBOL : CALLEE_REGISTER, node_at(s->g, list[0])->a);
    if (op_at(s->g, ref) == IR_TAIL_CALL) {
        in.traits = MIR_LEAVES | (uses_stack ? MIR_CALLS : 0);
        in.immediate = (int32_t)plan->stack_size;
    } else {
        if (op_at(s->g, after_results(s->g, ref)) == IR_RETURNED) in.traits |= MIR_IS_COVERED;
        if (node_at(s->g, ref)->flags & CALL_RETURNS_TWICE)
            in.opcode = 1 + add_slot(s, (MirSlot){.alignment = 8, .keeps_homes = true});
        receive_results(s, &p, &arrivals, ref);
    }
    add_passage(s, in, &p);
    complete_arrivals(s, &arrivals);
}

void pass_results(Selection *s, Ref ref) {
    const AbiPlan *plan = s->g->plan;
    Passage p;
    p.count = 0;
    Register for_address = s->mir->machine->result_address;
    if (plan->result.passing == PASS_INDIRECT && !plan->is_tenon && for_address != NO_REGISTER)
        pass(&p, ROLE_USE_FIXED, value_of(s, 1), for_address);
    for (uint32_t i = 0; i < ir_result_count(plan); i++)
        send_in_register(s, &p, &plan->result_parts[i], list_of(s->g, ref)[i]);
    add_passage(s, (MirInstruction){.kind = MIR_RETURN, .traits = MIR_LEAVES}, &p);
}

/* ---- Checks ---- */

/* The failure does the extending, so that the way past it need not. */
static MirOperand failure_argument(Selection *s, Ref ref, const AbiPart *part) {
    NodeForm f = form_at(s->g, ref);
    bool is_signed = part->extension == EXTEND_SIGN,
         extends = part->extension != EXTEND_NONE && type_size(f.type) < 4;
    bool widens = (f.op == IR_ZERO_EXTEND || f.op == IR_SIGN_EXTEND) && type_size(f.type) >= 4 &&
                  type_at(s->g, f.a) != MACHINE_BOOL && !is_needed(s, ref);
    if (widens) ref = f.a, is_signed = f.op == IR_SIGN_EXTEND;
    uint32_t detail =
        widens || extends ? type_size(type_at(s->g, ref)) | (is_signed ? EXTENDS_SIGN : 0) : 0;
    return (MirOperand){value_of(s, ref), ROLE_USE_ASIDE, (uint8_t)register_of(s, part->location),
                        false, (uint8_t)detail};
}

void pass_to_failure(Selection *s, Ref ref) {
    const AbiPlan *plan = plan_of(s->g, ref);
    const Ref *list = list_of(s->g, ref);
    MirOperand *arguments = SCRATCH_ROOM(s->g, MirOperand, plan->part_count);
    for (uint32_t i = 0; i < plan->part_count; i++)
        arguments[i] = failure_argument(s, list[2 + i], &plan->parts[i]);
    uint8_t holds = s->mir->machine->test(s, list[0]);
    add_instruction(s, (MirInstruction){.kind = MIR_CHECK,
                                        .traits = MIR_READS_FLAGS,
                                        .detail = holds ^ !node_at(s->g, ref)->flags,
                                        .address.target = node_at(s->g, list[1])->a});
    for (uint32_t i = 0; i < plan->part_count; i++) {
        add_fixed(s, ROLE_USE_ASIDE, arguments[i].value, arguments[i].reg);
        vector_last(&s->mir->operands).detail = arguments[i].detail;
    }
}

/* ---- The entry ---- */

ValueId incoming_address(Selection *s, uint32_t offset) {
    uint32_t slot = add_slot(s, (MirSlot){.is_incoming = true, .offset = (int32_t)offset});
    return recipe_value(s, CLASS_GENERAL, RECIPE_SLOT, slot, 0);
}

/* It stays where the caller put it, which becomes its home or, for a copy, what it points to. */
static void receive_on_stack(Selection *s, const AbiPart *part, ValueId id, bool is_copy) {
    if (is_copy) {
        add_copy(s, id, incoming_address(s, part->location.number));
        return;
    }
    mir_value(s->mir, id)->is_incoming = true;
    mir_value(s->mir, id)->home = (int32_t)part->location.number;
    add_instruction(s, (MirInstruction){.kind = MIR_ARRIVAL});
    add_operand(s, ROLE_DEFINE_HOME, id);
}

static void receive_from_address(Selection *s, const AbiPart *part, ValueId id, ValueId address) {
    MirPlace place = {.address.kind = ADDRESS_REGISTER, .first = address, .role = ROLE_USE};
    if (!stays_at_home(part)) {
        s->mir->machine->load(s, id, size_of(part->type), place);
        return;
    }
    ValueId carrier = temporary_of(s, MACHINE_F128);
    s->mir->machine->load(s, carrier, COPY_SIZE, place);
    add_instruction(s, (MirInstruction){.kind = MIR_COPY});
    add_operand(s, ROLE_DEFINE_HOME, id);
    add_operand(s, ROLE_USE, carrier);
}

/* `addresses` has those that came in registers, in order. */
static void receive_behind_addresses(Selection *s, const ValueId *addresses) {
    const AbiPlan *plan = s->g->plan;
    for (uint32_t i = 0; i < plan->part_count; i++) {
        const AbiPart *part = &plan->parts[i];
        if (!part->is_behind_address || !is_needed(s, 1 + i)) continue;
        bool is_on_stack = part->location.bank == BANK_STACK;
        ValueId address = is_on_stack ? temporary_of(s, MACHINE_POINTER) : *addresses++;
        if (is_on_stack) receive_on_stack(s, part, address, false);
        receive_from_address(s, part, value_of(s, 1 + i), address);
    }
}

void pass_parameters(Selection *s) {
    const AbiPlan *plan = s->g->plan;
    Passage p;
    Arrivals arrivals;
    p.count = arrivals.count = 0;
    ValueId addresses[MOST_IN_REGISTERS] = {0}, *next_address = addresses;
    for (uint32_t i = 0; i < plan->part_count; i++) {
        const AbiPart *part = &plan->parts[i];
        if (part->location.bank == BANK_STACK || !is_needed(s, 1 + i)) continue;
        if (part->is_behind_address)
            pass(&p, ROLE_DEFINE_FIXED, *next_address++ = temporary_of(s, MACHINE_POINTER),
                 register_of(s, part->location));
        else
            receive(s, &p, &arrivals, part, value_of(s, 1 + i));
    }
    MirInstruction in = {.kind = MIR_ENTRY};
    if (s->variadic_area) in.address = (MirAddress){ADDRESS_SLOT, .target = s->variadic_area - 1};
    add_passage(s, in, &p);
    complete_arrivals(s, &arrivals);
    for (const AbiValue *param = plan->params;
         plan->stack_size && param < plan->params + plan->param_count; param++) {
        for (uint32_t at = param->first_part; at < param->first_part + param->part_count; at++)
            if (plan->parts[at].location.bank == BANK_STACK && is_needed(s, 1 + at) &&
                !plan->parts[at].is_behind_address)
                receive_on_stack(s, &plan->parts[at], value_of(s, 1 + at),
                                 param->passing == PASS_ON_STACK);
    }
    receive_behind_addresses(s, addresses);
}
