/* x86-64 as the optimising tier sees it, and the back end that the two make. */
#include "backend/native/mir/backend.h"
#include "backend/x64/frame.h"
#include "backend/x64/mir/select.h"
#include "backend/x64/windows.h"

static bool extends_with_zeros(const Graph *g, Ref ref) {
    const Node *n = node_at(g, ref);
    if (n->op == IR_LOAD) return true;
    if (n->op == IR_COMPARE) return class_of(type_at(g, n->a)) != CLASS_MEMORY;
    if (n->op == IR_AND && is_constant(g, n->b)) return true;
    if (n->type != MACHINE_I32) return false;
    switch (n->op) {
    case IR_ADD:
    case IR_SUB:
    case IR_MUL:
    case IR_AND:
    case IR_OR:
    case IR_XOR:
    case IR_SHL:
    case IR_SHR_UNSIGNED:
    case IR_SHR_SIGNED:
    case IR_ROTATE_LEFT:
    case IR_ROTATE_RIGHT:
    case IR_DIV_UNSIGNED:
    case IR_DIV_SIGNED:
    case IR_REM_UNSIGNED:
    case IR_REM_SIGNED:
    case IR_ADD_OVERFLOW:
    case IR_SUB_OVERFLOW:
    case IR_MUL_OVERFLOW:
    case IR_LEADING_ZEROS:
    case IR_TRAILING_ZEROS:
    case IR_POPULATION:
    case IR_BYTE_SWAP:
    case IR_SELECT:
    case IR_SIGN_EXTEND: return true;
    default: return false;
    }
}

static int32_t home_offset(const Emission *e, ValueId value) {
    return home_operand(e, value).displacement;
}

/* ---- Jumps ---- */

enum { SHORT_JUMP_SIZE = 2 };

static uint32_t jump_size(JumpCondition jump, int64_t distance) {
    (void)distance;
    return jump.condition == CONDITION_ALWAYS ? 5 : 6;
}

static void write_jump(uint8_t *bytes, uint32_t size, JumpCondition jump, int64_t distance) {
    uint8_t condition = jump.condition;
    bool is_always = condition == CONDITION_ALWAYS;
    int32_t field = (int32_t)(distance - size);
    if (size == SHORT_JUMP_SIZE) {
        bytes[0] = is_always ? 0xeb : 0x70 | condition;
        bytes[1] = (uint8_t)field;
        return;
    }
    bytes[0] = is_always ? 0xe9 : 0x0f;
    bytes[1] = 0x80 | condition;
    memcpy(bytes + size - sizeof field, &field, sizeof field);
}

/* The forms of nop that Intel's manual recommends. Longer ones repeat the prefix. */
static void write_padding(uint8_t *bytes, uint32_t size) {
    static const uint8_t nops[][8] = {{0},
                                      {0x90},
                                      {0x66, 0x90},
                                      {0x0f, 0x1f},
                                      {0x0f, 0x1f, 0x40},
                                      {0x0f, 0x1f, 0x44},
                                      {0x66, 0x0f, 0x1f, 0x44},
                                      {0x0f, 0x1f, 0x80},
                                      {0x0f, 0x1f, 0x84}};
    for (; size > sizeof *nops; size--) *bytes++ = 0x66;
    memcpy(bytes, nops[size], size);
}

static void settle_data(uint8_t *field, int64_t distance) {
    x64_isa.settle(field, FIXUP_DISTANCE_32, distance);
}

/* ---- The description ---- */

static uint8_t test(Selection *s, Ref ref) {
    return test_bool(s, ref);
}

static void *open_quick(Job *job) {
    return x64_backend.open(job);
}

/* clang-format off */
#define UNDER_ANY_CONVENTION \
    .frame_pointer = RBP, \
    .exception_registers = {RAX, RDX}, \
    .callee_holder = CALLEE_HOLDER, \
    .result_address = RAX, \
    .probe_registers = REGISTER_BIT(SCRATCH), \
    .least_stack_store = 8, \
    .open_quick = open_quick, \
    .extends_with_zeros = extends_with_zeros, \
    .lane_cost = cost_by_lanes, \
    .register_of = register_of, \
    .select = choose_instructions, \
    .test = test, \
    .extended = extended, \
    .place_of = address_operand, \
    .address_of = add_address_of, \
    .load = add_load, \
    .store = add_store, \
    .store_number = try_storing_number, \
    .encode = encode_instruction, \
    .move = move_value, \
    .swap = swap_registers, \
    .fail = encode_failure, \
    .plan_frame = plan_frame, \
    .enter_frame = enter_frame, \
    .describe_frame = describe_frame, \
    .home_offset = home_offset, \
    .frame_distance = frame_distance, \
    .debugger_register = dwarf_number, \
    .short_jump_size = SHORT_JUMP_SIZE, \
    .short_jump_reach = 127, \
    .loop_alignment = 16, \
    .trap_size = 1, \
    .jump_size = jump_size, \
    .write_jump = write_jump, \
    .write_padding = write_padding, \
    .data_reach = INT32_MAX, \
    .longest_function = INT32_MAX, \
    .settle_data = settle_data
/* clang-format on */

#define GENERAL_REGISTERS ((REGISTER_BIT(XMM0) - 1) & ~REGISTER_BIT(RSP))
#define ALWAYS_SAVED                                                                 \
    (REGISTER_BIT(RBX) | REGISTER_BIT(RBP) | REGISTER_BIT(R12) | REGISTER_BIT(R13) | \
     REGISTER_BIT(R14) | REGISTER_BIT(R15))
#define XMM_SAVED_ON_WINDOWS (REGISTER_BIT(XMM15 + 1) - REGISTER_BIT(WINDOWS_SCRATCH_XMM + 1))

static const MirMachine machine = {
    UNDER_ANY_CONVENTION,  .registers = {GENERAL_REGISTERS, XMM_BELOW(XMM15)},
    .saved = ALWAYS_SAVED, .helper_registers = {{RDI, RSI, RDX}, {XMM0, XMM0 + 1, XMM0 + 2}},
    .isa = &x64_isa,       .pass_variadic = pass_variadic,
};

static const MirMachine windows_machine = {
    UNDER_ANY_CONVENTION,
    .registers = {GENERAL_REGISTERS, XMM_BELOW(WINDOWS_SCRATCH_XMM) | XMM_SAVED_ON_WINDOWS},
    .saved = ALWAYS_SAVED | REGISTER_BIT(RSI) | REGISTER_BIT(RDI) | XMM_SAVED_ON_WINDOWS,
    .helper_registers = {{RCX, RDX, R8}, {XMM0, XMM0 + 1, XMM0 + 2}},
    .shadow_size = SHADOW_SIZE,
    .isa = &x64_windows_isa,
    .pass_variadic = pass_variadic_on_windows,
};

static void *open_tier(Job *job) {
    return tier_open(job, &machine);
}

const Backend x64_optimizing_backend = {
    .kind = TN_BACKEND_DIRECT,
    .grain = GRAIN_PROGRAM,
    .isa = &x64_isa,
    .open = open_tier,
    .compile = tier_compile,
    .reset = tier_reset,
    .close = tier_close,
};

static void *open_windows_tier(Job *job) {
    return tier_open(job, &windows_machine);
}

const Backend x64_windows_optimizing_backend = {
    .kind = TN_BACKEND_DIRECT,
    .grain = GRAIN_PROGRAM,
    .isa = &x64_windows_isa,
    .open = open_windows_tier,
    .compile = tier_compile,
    .reset = tier_reset,
    .close = tier_close,
};
