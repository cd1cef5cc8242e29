/* What the comments of operation.h say of each operation, as checks. */
#include "ir/exception.h"
#include "ir/faults.h"
#include "ir/statement.h"
#include "tenon/control.h"
#include "tenon/place.h"

enum { OFFSET_LIMIT = 1 << 30, ANY_VALUE = (1 << MACHINE_SCALAR_COUNT) - 1 - MACHINE_BIT(NONE) };

typedef struct Subject {
    const tn_module *m;
    const Target *target;
    const IrFunction *function;
    const IrInstruction *in;
} Subject;

static const IrInstruction *at(const Subject *s, IrRef ref) {
    return &s->function->instructions[ref];
}

static Machine type_of(const Subject *s, IrRef ref) {
    return at(s, ref)->type;
}

/* ---- The instruction's own type ---- */

/* The builder spells out the arithmetic of the others. */
static uint32_t computed_floats(const Target *target) {
    return MACHINE_SMALL_FLOATS | 1U << target->long_double;
}

static uint32_t lanes_of_family(const Target *target, IrOp op) {
    switch (ir_operations[op].family) {
    case FAMILY_INTEGER: return MACHINE_INTEGERS;
    case FAMILY_FLOAT: return computed_floats(target);
    case FAMILY_ATOMIC: return MACHINE_SMALL_INTEGERS | MACHINE_BIT(POINTER);
    case FAMILY_CHOICE:
    case FAMILY_CONVERSION:
    case FAMILY_LANES: return ANY_VALUE;
    default: return MACHINE_BIT(NONE);
    }
}

/* The set that its type, or its type's lane, is in. */
static uint32_t lanes_of(const Target *target, IrOp op) {
    switch (op) {
    case IR_THREAD_LOCAL:
    case IR_OFFSET:
    case IR_INDEX:
    case IR_ALLOCATE:
    case IR_STACK_SAVE:
    case IR_RETURN_ADDRESS:
    case IR_FRAME_ADDRESS:
    case IR_CODE_ADDRESS:
    case IR_LANDING: return MACHINE_BIT(POINTER);
    case IR_LOAD:
    case IR_STORE:
    case IR_RESULT: return ANY_VALUE;
    case IR_ATOMIC_LOAD:
    case IR_COMPARE_EXCHANGE:
    case IR_FREEZE: return MACHINE_INTEGERS | MACHINE_BIT(POINTER);
    case IR_FENCE: return MACHINE_BIT(NONE);
    case IR_AND:
    case IR_OR:
    case IR_XOR: return MACHINE_INTEGERS | MACHINE_BIT(BOOL);
    case IR_BYTE_SWAP: return MACHINE_INTEGERS & ~MACHINE_BIT(I8);
    case IR_MIN_UNSIGNED:
    case IR_MIN_SIGNED:
    case IR_MAX_UNSIGNED:
    case IR_MAX_SIGNED:
    case IR_ADD_SATURATING:
    case IR_SUB_SATURATING:
    case IR_ABS: return MACHINE_SMALL_INTEGERS;
    case IR_OVERFLOWED:
    case IR_COMPARE: return MACHINE_BIT(BOOL);
    case IR_SELECTOR:
    case IR_TYPE_SELECTOR: return MACHINE_BIT(I32);
    default: return lanes_of_family(target, op);
    }
}

static bool has_suitable_type(const Subject *s) {
    const IrInstruction *in = s->in;
    uint32_t traits = ir_operations[in->op].traits;
    bool may_be_vector = traits & (IR_VECTOR | IR_ALIGNED) || in->op == IR_RESULT;
    if (machine_lanes(in->type) && !may_be_vector) return false;
    return machine_is_in(machine_lane(in->type), lanes_of(s->target, in->op)) &&
           ir_type_exists(s->target, in->type);
}

/* ---- Each family ---- */

static bool is_sound_memory(const Subject *s) {
    const IrInstruction *in = s->in;
    if (ir_operations[in->op].traits & IR_ALIGNED && ir_alignment(in) > TYPE_MAX_ALIGNMENT)
        return false;
    switch (in->op) {
    case IR_THREAD_LOCAL:
        return in->a - 1 < s->m->symbols.count - 1 && module_symbol(s->m, in->a)->is_thread_local;
    case IR_INDEX: return in->c > 0 && in->c < OFFSET_LIMIT;
    case IR_LOAD:
    case IR_STORE: return in->b < OFFSET_LIMIT;
    case IR_SLOT_BEGIN:
    case IR_SLOT_END: return at(s, in->a)->op == IR_SLOT;
    case IR_ALLOCATE:
        return type_of(s, in->a) == s->m->cx->usize_type->machine && is_power_of_two(in->b) &&
               in->b <= TYPE_MAX_ALIGNMENT;
    default: return true;
    }
}

static bool is_ordering_without(uint32_t ordering, tn_ordering unsuited) {
    return ordering <= TN_SEQUENTIAL && ordering != unsuited && ordering != TN_ACQUIRE_RELEASE;
}

static bool is_sound_atomic(const Subject *s) {
    const IrInstruction *in = s->in;
    uint32_t ordering = ir_ordering(in), update = in->c & ~IR_ATOMIC_SIGNED;
    if (ordering > TN_SEQUENTIAL) return false;
    if (in->op == IR_FENCE) return ordering != TN_RELAXED;
    if (in->op == IR_ATOMIC_LOAD) return is_ordering_without(ordering, TN_RELEASE);
    if (type_of(s, in->b) != in->type) return false;
    if (in->op == IR_ATOMIC_STORE) return is_ordering_without(ordering, TN_ACQUIRE);
    if (in->op == IR_COMPARE_EXCHANGE)
        return type_of(s, in->c) == in->type &&
               is_ordering_without(ir_failure_ordering(in), TN_RELEASE);
    if (in->type == MACHINE_POINTER) return in->c == TN_ATOMIC_EXCHANGE;
    return update == TN_ATOMIC_MIN || update == TN_ATOMIC_MAX || in->c <= TN_ATOMIC_MAX;
}

static bool tells_overflow(IrOp op) {
    return op == IR_ADD_OVERFLOW || op == IR_SUB_OVERFLOW || op == IR_MUL_OVERFLOW;
}

static uint32_t possible_integer_flags(IrOp op) {
    if (op == IR_ADD || op == IR_SUB || op == IR_MUL || op == IR_SHL)
        return IR_NO_UNSIGNED_WRAP | IR_NO_SIGNED_WRAP;
    if (op == IR_SHR_UNSIGNED || op == IR_SHR_SIGNED || op == IR_DIV_UNSIGNED ||
        op == IR_DIV_SIGNED)
        return IR_EXACT;
    return tells_overflow(op) || op == IR_ADD_SATURATING || op == IR_SUB_SATURATING;
}

static bool is_sound_integer(const Subject *s) {
    const IrInstruction *in = s->in;
    if (in->op == IR_OVERFLOWED) return tells_overflow(at(s, in->a)->op);
    return !(in->flags & ~possible_integer_flags(in->op)) &&
           (!tells_overflow(in->op) || in[1].op == IR_OVERFLOWED);
}

static bool is_sound_math(const IrInstruction *in) {
    IrMath function = ir_math_function(in);
    bool takes_three = function == IR_MATH_MULTIPLY_ADD;
    bool takes_two =
        function == IR_MATH_REMAINDER || function == IR_MATH_MIN || function == IR_MATH_MAX;
    return !!in->b == (takes_two || takes_three) && !!in->c == takes_three;
}

static bool is_sound_comparison(const Subject *s) {
    const IrInstruction *in = s->in;
    Machine compared = type_of(s, in->a), lane = machine_lane(compared);
    if (machine_lanes(compared) != machine_lanes(in->type)) return false;
    if (ir_predicates[in->flags].is_float) return machine_is_in(lane, computed_floats(s->target));
    if (lane == MACHINE_BOOL) return in->flags == IR_EQ || in->flags == IR_NE;
    return machine_is_integer(lane) || lane == MACHINE_POINTER;
}

static bool is_sound_conversion(const Subject *s) {
    const IrInstruction *in = s->in;
    Machine from = machine_lane(type_of(s, in->a)), to = machine_lane(in->type);
    uint32_t pointer_size = s->target->facts.pointer_size, floats = computed_floats(s->target);
    bool has_pointers = from == MACHINE_POINTER || to == MACHINE_POINTER;
    if (has_pointers && machine_lanes(in->type)) return false;
    if (in->op == IR_BIT_CAST)
        return from != MACHINE_BOOL && to != MACHINE_BOOL && machine_size(to, pointer_size) <= 8 &&
               machine_size(from, pointer_size) == machine_size(to, pointer_size);
    if (in->op == IR_ZERO_EXTEND) return machine_is_integer_or_bool(from);
    if (in->op == IR_SIGN_EXTEND) return machine_is_integer(from);
    if (in->op == IR_FLOAT_RESIZE && s->target->architecture == ARCH_AARCH64)
        floats |= MACHINE_BIT(F16);
    return machine_is_in(from, floats | MACHINE_INTEGERS) &&
           machine_is_in(to, floats | MACHINE_INTEGERS);
}

static bool is_sound_shuffle(const Subject *s) {
    const IrInstruction *in = s->in;
    Machine source = type_of(s, in->a);
    for (uint32_t i = 0; i < machine_lanes(in->type); i++)
        if (s->function->operands[in->c + i] >= 2 * machine_lanes(source)) return false;
    return machine_lanes(in->type) && source == type_of(s, in->b) &&
           machine_lane(source) == machine_lane(in->type);
}

static bool is_sound_reduction(const IrInstruction *in) {
    switch (in->b) {
    case IR_FLOAT_ADD:
    case IR_FLOAT_MUL: return machine_is_in(in->type, MACHINE_SMALL_FLOATS);
    case IR_AND:
    case IR_OR:
    case IR_XOR: return !in->flags && machine_is_integer_or_bool(in->type);
    case IR_ADD:
    case IR_MUL:
    case IR_MIN_UNSIGNED:
    case IR_MIN_SIGNED:
    case IR_MAX_UNSIGNED:
    case IR_MAX_SIGNED: return !in->flags && machine_is_integer(in->type);
    default: return false;
    }
}

static bool is_sound_on_lanes(const Subject *s) {
    const IrInstruction *in = s->in;
    Machine first = type_of(s, in->a);
    switch (in->op) {
    case IR_SPLAT: return machine_lanes(in->type) && first == machine_lane(in->type);
    case IR_EXTRACT: return in->b < machine_lanes(first) && machine_lane(first) == in->type;
    case IR_INSERT:
        return in->b < machine_lanes(first) && first == in->type &&
               type_of(s, in->c) == machine_lane(first);
    case IR_SHUFFLE: return is_sound_shuffle(s);
    case IR_REDUCE: return is_sound_reduction(in);
    default: return true;
    }
}

/* A block ends with a terminator, which stops this. */
static bool is_result(const IrInstruction *call, uint32_t part, Machine type) {
    return call[1 + part].op == IR_RESULT && call[1 + part].b == part &&
           call[1 + part].type == type;
}

static bool has_results(const IrInstruction *call, const AbiPlan *plan) {
    for (uint32_t i = 0; i < ir_result_count(plan); i++)
        if (!is_result(call, i, plan->result_parts[i].type)) return false;
    return true;
}

static bool is_sound_call(const Subject *s) {
    const IrInstruction *in = s->in;
    const IrCall *calls = s->function->calls;
    if (in->op == IR_CALL) return has_results(in, calls[in->a].plan);
    if (in->op == IR_CHECK)
        return at(s, calls[in->b].callee)->op == IR_SYMBOL &&
               calls[in->b].plan->result.passing == PASS_NOTHING;
    if (in->op == IR_VA_START) return s->function->plan->is_variadic;
    const IrInstruction *source = at(s, in->a);
    return source->op == IR_CALL ? in->b < ir_result_count(calls[source->a].plan)
                                 : ir_is_statement(source) && in->b < source->c;
}

/* In LLVM's spelling an output begins with "=", a clobber with "~", and "*" marks an address. */
static bool constraints_fit(const Subject *s, IrStatement statement) {
    uint32_t inputs = 0, results = 0;
    for (const char *next = statement.constraints; *next; next += *next == ',') {
        bool is_output = *next == '=', is_address = next[is_output] == '*';
        if (is_output && !is_address) {
            results++;
        } else if (*next != '~') {
            if (inputs == statement.input_count ||
                is_address != !!statement.pointee_sizes[inputs] ||
                (is_address && type_of(s, statement.inputs[inputs]) != MACHINE_POINTER))
                return false;
            inputs++;
        }
        next += strcspn(next, ",");
    }
    return inputs == statement.input_count && results == statement.result_count;
}

static bool is_sound_statement(const Subject *s) {
    IrStatement statement = ir_statement(s->function, s->in);
    for (uint32_t i = 0; i < statement.result_count; i++)
        if (!is_result(s->in, i, (Machine)statement.results[i])) return false;
    if (s->in->op == IR_ASSEMBLY) return constraints_fit(s, statement);
    return strncmp(statement.text, "llvm.", strlen("llvm.")) == 0 && !*statement.constraints;
}

static bool is_sound_exception(const Subject *s) {
    const IrInstruction *in = s->in;
    const IrExceptions *exceptions = s->function->exceptions;
    if (in->op == IR_SELECTOR) return at(s, in->a)->op == IR_LANDING;
    if (in->op != IR_LANDING || !exceptions) return true;
    return (uint64_t)in->a + in->b <= exceptions->clause_count &&
           in != at(s, s->function->leaf_count) &&
           (in->b == 0 || exceptions->clauses[in->a].kind != IR_CLAUSE_ALLOWED);
}

static bool is_sound_switch(const Subject *s) {
    Machine type = type_of(s, s->in->a);
    const IrCase *cases = &s->function->cases[s->in->b];
    for (uint32_t i = 1; i <= s->in->c; i++)
        if (cases[i].first > cases[i].last || cases[i].last > low_bits(machine_bits(type)) ||
            (i > 1 && cases[i].first <= cases[i - 1].last))
            return false;
    return machine_is_integer(type);
}

static bool same_parts(const AbiPart *a, uint32_t a_count, const AbiPart *b, uint32_t b_count) {
    for (uint32_t i = 0; i < a_count && i < b_count; i++)
        if (a[i].type != b[i].type) return false;
    return a_count == b_count;
}

/* With an area, all arguments that registers do not take are there. */
static bool is_sound_tail_call(const Subject *s) {
    const AbiPlan *own = s->function->plan, *next = s->function->calls[s->in->a].plan;
    if (own->is_tenon != next->is_tenon || own->has_area != next->has_area || own->is_variadic ||
        next->is_variadic || own->result.passing != next->result.passing ||
        !same_parts(own->result_parts, ir_result_count(own), next->result_parts,
                    ir_result_count(next)))
        return false;
    return own->has_area ||
           (own->stack_size == next->stack_size &&
            same_parts(own->parts, own->part_count, next->parts, next->part_count));
}

static bool is_sound_terminator(const Subject *s) {
    switch (s->in->op) {
    case IR_BRANCH: return s->in->flags <= TN_HINT_UNLIKELY;
    case IR_SWITCH: return is_sound_switch(s);
    case IR_TAIL_CALL: return is_sound_tail_call(s);
    default: return true;
    }
}

static bool is_sound(const Subject *s) {
    switch (ir_operations[s->in->op].family) {
    case FAMILY_MEMORY: return is_sound_memory(s);
    case FAMILY_ATOMIC: return is_sound_atomic(s);
    case FAMILY_INTEGER: return is_sound_integer(s);
    case FAMILY_FLOAT: return s->in->op != IR_MATH || is_sound_math(s->in);
    case FAMILY_CHOICE: return s->in->op != IR_COMPARE || is_sound_comparison(s);
    case FAMILY_CONVERSION: return is_sound_conversion(s);
    case FAMILY_LANES: return is_sound_on_lanes(s);
    case FAMILY_CALL: return is_sound_call(s);
    case FAMILY_MACHINE: return is_sound_statement(s);
    case FAMILY_EXCEPTION: return is_sound_exception(s);
    case FAMILY_TERMINATOR: return is_sound_terminator(s);
    default: return true;
    }
}

const char *ir_operation_fault(const tn_module *m, const IrFunction *function, IrRef ref) {
    Subject s = {m, m->cx->target, function, &function->instructions[ref]};
    if (!has_suitable_type(&s)) return "an instruction has a type that its operation can give";
    return is_sound(&s) ? NULL : "an instruction is as its operation's row describes it";
}
