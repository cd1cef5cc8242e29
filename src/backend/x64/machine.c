/* x86-64 as backend/native sees it, and the back end that the two make. */
#include "backend/x64/frame.h"
#include "backend/x64/select.h"
#include "target/processor.h"

/* ---- What the allocator emits ---- */

static void store(Assembler *a, uint32_t size, int32_t offset, Register from) {
    asm_store(a, size, memory(RBP, offset), from);
}

static void load(Assembler *a, Machine type, Register to, int32_t offset) {
    uint32_t size = size_of(type);
    if (UNLIKELY(lives_in_memory(type))) size = is_xmm(to) ? home_size(type) : 8;
    asm_load(a, size, to, memory(RBP, offset));
}

static void load_constant(Assembler *a, Register to, uint64_t bits) {
    if (!is_xmm(to)) {
        asm_constant(a, to, bits);
    } else if (bits == 0) {
        asm_op(a, XORPS, to, direct(to));
    } else {
        asm_constant(a, SCRATCH, bits);
        asm_move(a, to, SCRATCH);
    }
}

static void load_frame_address(Assembler *a, Register to, int32_t offset) {
    asm_lea(a, to, memory(RBP, offset));
}

static void load_symbol(Compiler *c, Register to, SymbolId symbol) {
    asm_load_relative(&c->code, to);
    add_fixup(c, FIXUP_ADDRESS, symbol);
}

static void jump(Assembler *a, Label *target) {
    asm_jump(a, ALWAYS, target);
}

static void copy(Compiler *c, int32_t to, int32_t from, uint32_t size) {
    copy_bytes(c, memory(RBP, to), memory(RBP, from), size);
}

/* ---- The description ---- */

static bool lacks(const void *compiler, const IrInstruction *in, Machine operand) {
    Machine from = machine_lane(operand), to = machine_lane(in->type);
    switch (in->op) {
    case IR_POPULATION: return !((const X64Compiler *)compiler)->features.has_popcnt;
    case IR_UNSIGNED_TO_FLOAT: return from == MACHINE_I64 && lives_in_float_register(to);
    case IR_FLOAT_TO_UNSIGNED: return to == MACHINE_I64 && lives_in_float_register(from);
    case IR_MATH: return ir_is_extreme(in);
    default: return false;
    }
}

static void enter(Compiler *c) {
    frame_enter(c);
    accept_parameters(c);
    if (c->has_aligned_slots) frame_align_slots(c);
}

static void fail(Compiler *c, const IrCall *call) {
    perform_call(c, call);
    asm_plain(&c->code, UD2);
}

/* In the order that a frame pushes them. */
static const uint8_t saved_registers[] = {RBX, R12, R13, R14, R15};
static const uint8_t saved_on_windows[] = {RBX, RSI, RDI, R12, R13, R14, R15};

#define ALWAYS_VOLATILE                                                             \
    (REGISTER_BIT(RAX) | REGISTER_BIT(RCX) | REGISTER_BIT(RDX) | REGISTER_BIT(R8) | \
     REGISTER_BIT(R9) | REGISTER_BIT(R10))

static const NativeMachine machine = {
    .general = ALWAYS_VOLATILE | REGISTER_BIT(RSI) | REGISTER_BIT(RDI),
    .floats = XMM_BELOW(XMM15),
    .scratch = SCRATCH,
    .float_scratch = XMM15,
    .saved = saved_registers,
    .saved_count = COUNT_OF(saved_registers),
    .index_scales = 1 << 1 | 1 << 2 | 1 << 4 | 1 << 8,
    .displacement_limit = FRAME_LIMIT / 2, /* so that with a place in the frame it fits 32 bits */
    .returns_result_address = true,
    .exception_registers = {RAX, RDX}, /* section 6.2.1 of the psABI */
    .lacks = lacks,
    .choices = x64_choices,
    .select_vector = select_vector,
    .move = asm_move,
    .store = store,
    .load = load,
    .load_constant = load_constant,
    .load_frame_address = load_frame_address,
    .load_symbol = load_symbol,
    .place_label = asm_place,
    .jump = jump,
    .load_address = load_folded_address,
    .copy = copy,
    .enter = enter,
    .call_helper = call_helper,
    .fail = fail,
    .land = land_from_call,
    .finish = frame_finish,
};

static X64Features features_of(const tn_context *cx) {
    Processor processor = {cx->cpu, cx->features};
    if (!cx->cpu && !cx->features) return (X64Features){0};
#define HAS(name) processor_has(cx->target, processor, name)
    return (X64Features){HAS("sse4.2"), HAS("popcnt"), HAS("lzcnt"), HAS("bmi"), HAS("bmi2")};
}

static void adopt_windows_registers(NativeMachine *own) {
    own->general = ALWAYS_VOLATILE;
    own->floats = XMM_BELOW(WINDOWS_SCRATCH_XMM);
    own->float_scratch = WINDOWS_SCRATCH_XMM;
    own->saved = saved_on_windows;
    own->saved_count = COUNT_OF(saved_on_windows);
}

static void *open_compiler(Job *job) {
    X64Compiler *c = (X64Compiler *)native_open(job, &machine, sizeof *c);
    if (!c) return NULL;
    c->features = features_of(job->module->cx);
    c->is_windows = job->module->cx->target->convention == CONVENTION_WIN64;
    if (c->is_windows) adopt_windows_registers(&c->shared.machine);
    return c;
}

static bool serves(const Target *target) {
    return target->architecture == ARCH_X86_64 && target->object_format != OBJECT_COFF;
}

const Backend x64_backend = {
    .kind = TN_BACKEND_DIRECT,
    .grain = GRAIN_FUNCTION,
    .serves = serves,
    .isa = &x64_isa,
    .optimizing = &x64_optimizing_backend,
    .open = open_compiler,
    .compile = native_compile,
    .reset = native_reset,
    .close = native_close,
};

/* Microsoft's own toolchain has other helpers, and its debuggers read no DWARF. */
static bool serves_windows(const Target *target) {
    return target->convention == CONVENTION_WIN64 && !target->is_msvc;
}

const Backend x64_windows_backend = {
    .kind = TN_BACKEND_DIRECT,
    .grain = GRAIN_FUNCTION,
    .serves = serves_windows,
    .isa = &x64_windows_isa,
    .optimizing = &x64_windows_optimizing_backend,
    .open = open_compiler,
    .compile = native_compile,
    .reset = native_reset,
    .close = native_close,
};
