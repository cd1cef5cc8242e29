/* AArch64 as the optimising tier sees it, and the back end that the two make. */
#include "backend/a64/mir/select.h"
#include "backend/native/mir/backend.h"

static int32_t home_offset(const Emission *e, ValueId value) {
    const MirValue *web = web_of(e->mir, value);
    return a64_frame_distance(e, web->is_incoming, web->home) + INCOMING_ARGUMENTS;
}

/* ---- Jumps. One that does not reach goes around a plain one. ---- */

static uint32_t branch_of(JumpCondition jump) {
    bool is_opposite = jump.condition & 1;
    switch (jump.condition & ~1) {
    case CONDITION_ALWAYS: return B;
    case IF_WORD_ZERO: return branch_if_zero(4, jump.reg, !is_opposite);
    case IF_LONG_ZERO: return branch_if_zero(8, jump.reg, !is_opposite);
    case IF_BIT_CLEAR: return branch_if_bit(jump.reg, jump.bit, is_opposite);
    default: return branch_if(jump.condition);
    }
}

static uint32_t jump_size(JumpCondition jump, int64_t distance) {
    bool is_one = jump.condition == CONDITION_ALWAYS || a64_aimed(branch_of(jump), distance);
    return is_one ? INSTRUCTION_SIZE : 2 * INSTRUCTION_SIZE;
}

static void write_jump(uint8_t *bytes, uint32_t size, JumpCondition jump, int64_t distance) {
    if (size == INSTRUCTION_SIZE) {
        put_word(bytes, a64_aimed(branch_of(jump), distance));
        return;
    }
    put_word(bytes, a64_aimed(opposite_branch(branch_of(jump)), size));
    put_word(bytes + INSTRUCTION_SIZE, a64_aimed(B, distance - INSTRUCTION_SIZE));
}

/* ---- The description ---- */

static void *open_quick(Job *job) {
    return a64_backend.open(job);
}

#define SAVED_GENERAL (REGISTER_BIT(LR) - REGISTER_BIT(X19))
#define SAVED_VECTORS (REGISTER_BIT(V16) - REGISTER_BIT(V8))

static const MirMachine machine = {
    .registers = {GENERAL_REGISTERS | SAVED_GENERAL, VECTOR_REGISTERS | SAVED_VECTORS},
    .saved = SAVED_GENERAL | SAVED_VECTORS,
    .half_saved = SAVED_VECTORS,
    .frame_pointer = FP,
    .exception_registers = {X0, X1},
    .helper_registers = {{X0, X1, X2}, {V0, V0 + 1, V0 + 2}},
    .callee_holder = X9,
    .result_address = NO_REGISTER,
    .least_stack_store = 1,
    .isa = &a64_isa,
    .open_quick = open_quick,
    .extends_with_zeros = a64_extends_with_zeros,
    .lane_cost = a64_lane_cost,
    .indexes_or_displaces = true,
    .register_of = register_at,
    .select = a64_choose,
    .test = a64_test,
    .extended = a64_widened,
    .place_of = a64_place_of,
    .address_of = a64_add_address,
    .load = a64_add_load,
    .store = a64_add_store,
    .combine = a64_combine,
    .encode = a64_encode,
    .move = a64_move_value,
    .swap = a64_swap_registers,
    .fail = a64_encode_failure,
    .plan_frame = a64_plan_frame,
    .enter_frame = a64_enter_frame,
    .describe_frame = a64_describe_frame,
    .home_offset = home_offset,
    .frame_distance = a64_frame_distance,
    .debugger_register = dwarf_number,
    .short_jump_size = INSTRUCTION_SIZE,
    .short_jump_reach = BIT_BRANCH_REACH,
    .trap_size = INSTRUCTION_SIZE,
    .jump_size = jump_size,
    .write_jump = write_jump,
    .data_reach = BRANCH_REACH,
    .longest_function = JUMP_REACH,
    .settle_data = a64_settle_data,
};

static void *open_tier(Job *job) {
    return tier_open(job, &machine);
}

const Backend a64_optimizing_backend = {
    .kind = TN_BACKEND_DIRECT,
    .grain = GRAIN_PROGRAM,
    .isa = &a64_isa,
    .open = open_tier,
    .compile = tier_compile,
    .reset = tier_reset,
    .close = tier_close,
};
