/* AArch64 as backend/native sees it, and the back end that the two make. */
#include "backend/a64/frame.h"
#include "backend/a64/select.h"
#include "target/processor.h"

/* ---- What the allocator emits ---- */

static void store(Assembler *a, uint32_t size, int32_t offset, Register from) {
    a64_store(a, size, memory(FP, offset), from);
}

static void load(Assembler *a, Machine type, Register to, int32_t offset) {
    uint32_t size = size_of(type);
    if (UNLIKELY(lives_in_memory(type))) size = is_vector_register(to) ? 16 : 8;
    a64_load(a, size, to, memory(FP, offset));
}

static void load_frame_address(Assembler *a, Register to, int32_t offset) {
    a64_immediate(a, ADD, 8, to, FP, (uint64_t)offset);
}

static void copy(Compiler *c, int32_t to, int32_t from, uint32_t size) {
    a64_copy_bytes(c, memory(FP, to), memory(FP, from), size,
                   alignment_at(FRAME_ALIGNMENT, (uint32_t)(to | from)));
}

/* ---- The description ---- */

static bool lacks(const void *compiler, const IrInstruction *in, Machine operand) {
    (void)compiler;
    switch (in->op) {
    case IR_ROTATE_LEFT:
    case IR_ROTATE_RIGHT: return machine_bits(operand) <= (machine_lanes(operand) ? 64 : 16);
    case IR_MATH: return ir_is_extreme(in) && machine_lane(operand) == MACHINE_F128;
    default: return false;
    }
}

static void align_down(Assembler *a, Register reg, uint32_t alignment) {
    a64_immediate(a, AND, 8, reg, reg, -(uint64_t)alignment);
}

static void enter(Compiler *c) {
    a64_frame_enter(c);
    a64_accept_parameters(c);
    if (c->has_aligned_slots) align_slots(c, align_down);
}

static void fail(Compiler *c, const IrCall *call) {
    a64_perform_call(c, call);
    a64_word(&c->code, BRK);
}

static void land(Compiler *c, const MadeCall *call, Label *landing) {
    a64_release_arguments(c, call);
    a64_jump_always(&c->code, landing);
}

static const uint8_t saved_registers[] = {X19, X20, X21, X22, X23, X24, X25, X26, X27, X28};

static const NativeMachine machine = {
    .general = GENERAL_REGISTERS,
    .floats = VECTOR_REGISTERS,
    .scratch = SCRATCH,
    .float_scratch = SCRATCH_VECTOR,
    .saved = saved_registers,
    .saved_count = COUNT_OF(saved_registers),
    .index_scales = 1 << 1 | 1 << 2 | 1 << 4 | 1 << 8 | 1 << 16,
    .displacement_limit = FRAME_LIMIT / 2, /* so that with a place in the frame it fits 32 bits */
    .exception_registers = {X0, X1},
    .branch_reach = BRANCH_REACH,
    .jump_reach = JUMP_REACH,
    .lacks = lacks,
    .choices = a64_choices,
    .select_vector = a64_select_vector,
    .move = a64_move,
    .store = store,
    .load = load,
    .load_constant = a64_constant,
    .load_frame_address = load_frame_address,
    .load_symbol = write_symbol_address,
    .place_label = a64_place,
    .jump = a64_jump_always,
    .load_address = a64_load_folded_address,
    .copy = copy,
    .enter = enter,
    .call_helper = a64_call_helper,
    .fail = fail,
    .land = land,
    .finish = a64_frame_finish,
};

/* Asking is slow for a JIT's round, and the usual target has neither. */
static A64Features features_of(const tn_context *cx) {
    const Target *target = cx->target;
    Processor processor = {cx->cpu, cx->features};
    if (!cx->cpu && !cx->features && target->object_format == OBJECT_ELF &&
        !target->is_freestanding)
        return (A64Features){0};
    return (A64Features){processor_has(target, processor, "lse"),
                         processor_has(target, processor, "strict-align")};
}

static void *open_compiler(Job *job) {
    A64Compiler *c = (A64Compiler *)native_open(job, &machine, sizeof *c);
    if (c) c->features = features_of(job->module->cx);
    return c;
}

static bool serves(const Target *target) {
    return target->architecture == ARCH_AARCH64;
}

/* These forbid registers or instructions, or change how they are used. */
static bool is_restriction(Feature feature) {
    static const char *const stems[] = {"+reserve-", "+call-saved-", "+tpidr",
                                        "+harden-",  "+tagged-",     "+execute-only"};
    for (size_t i = 0; i < COUNT_OF(stems); i++)
        if (strncmp(feature.text, stems[i], strlen(stems[i])) == 0)
            return !name_is_listed(" +reserve-x18 ", feature.text, (size_t)feature.length);
    return false;
}

static bool can_compile(const tn_context *cx) {
    const char *features = cx->features;
    for (Feature feature; feature_next(&features, &feature);)
        if (is_restriction(feature)) return false;
    return !cx->features || processor_has(cx->target, (Processor){cx->cpu, cx->features}, "neon");
}

/* The optimiser joins accesses without regard to their alignment. */
static bool can_optimize(const tn_context *cx) {
    return !features_of(cx).needs_alignment;
}

const Backend a64_backend = {
    .kind = TN_BACKEND_DIRECT,
    .grain = GRAIN_FUNCTION,
    .serves = serves,
    .isa = &a64_isa,
    .optimizing = &a64_optimizing_backend,
    .can_compile = can_compile,
    .can_optimize = can_optimize,
    .open = open_compiler,
    .compile = native_compile,
    .reset = native_reset,
    .close = native_close,
};
