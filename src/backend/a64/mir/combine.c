/* Makes one instruction of two that are near each other in a block: accesses side by side, an
 * access and a step of its base, and a comparison that is made again. It works on values, before
 * they have registers. */
#include "backend/a64/mir/instruction.h"

enum { WINDOW = 12 };

/* The instructions that stay are written over the old ones, up to `end`. */
typedef struct Combiner {
    Mir *mir;
    MirInstruction *first, *end; /* of the block at hand */
    MirInstruction comparison;   /* that the flags are of; its kind is zero if there is none */
} Combiner;

static const MirInstruction *window_start(const Combiner *c) {
    return c->end - c->first > WINDOW ? c->end - WINDOW : c->first;
}

static ValueId value_at(const Combiner *c, const MirInstruction *in, uint32_t position) {
    return mir_operands(c->mir, in)[position].value;
}

static bool mentions(const Combiner *c, const MirInstruction *in, ValueId value) {
    EACH_OPERAND (operand, c->mir, in)
        if (operand->value == value) return true;
    return false;
}

static void give_operands(const Combiner *c, MirInstruction *in, const MirOperand *list,
                          uint32_t count) {
    in->first_operand = c->mir->operands.count;
    in->operand_count = (uint16_t)count;
    for (uint32_t i = 0; i < count; i++) vector_add(c->mir->heap, &c->mir->operands, list[i]);
}

static void take_out(Combiner *c, MirInstruction *in) {
    memmove(in, in + 1, (size_t)(--c->end - in) * sizeof *in);
}

/* ---- Comparisons ---- */

static bool is_quiet(const MirInstruction *in) {
    return in->kind == A64_WORD || in->kind == MIR_COPY || in->kind == MIR_BIND;
}

static bool is_access(const MirInstruction *in) {
    return in->kind >= A64_ACCESS && in->kind <= A64_STEPPING;
}

static bool repeats_comparison(Combiner *c, const MirInstruction *in) {
    if (in->kind != A64_WORD || in->detail != SETS_FLAGS) {
        bool keeps = in->kind == A64_WORD ? in->detail == KEEPS_FLAGS
                                          : is_quiet(in) || is_access(in) || in->kind == MIR_CHECK;
        if (!keeps) c->comparison.kind = 0;
        return false;
    }
    bool is_same = c->comparison.kind && c->comparison.opcode == in->opcode &&
                   c->comparison.operand_count == in->operand_count;
    for (uint32_t i = 0; is_same && i < in->operand_count; i++)
        is_same = value_at(c, in, i) == value_at(c, &c->comparison, i);
    c->comparison = *in;
    return is_same;
}

/* ---- Pairs ---- */

/* Whether it goes to a fixed distance from a base. */
static bool is_plain_access(const MirInstruction *in) {
    return (in->kind == A64_ACCESS || in->kind == A64_PAIR) && !in->detail &&
           !in->address.has_index && in->address.kind != ADDRESS_NONE;
}

static bool share_base(const Combiner *c, const MirInstruction *a, const MirInstruction *b) {
    if (a->address.kind != b->address.kind) return false;
    if (a->address.kind != ADDRESS_REGISTER) return a->address.target == b->address.target;
    return value_at(c, a, a->operand_count - 1U) == value_at(c, b, b->operand_count - 1U);
}

static int32_t end_of(const MirInstruction *access) {
    return access->address.displacement + (access->size << (access->kind == A64_PAIR));
}

static bool may_change_places(const Combiner *c, const MirInstruction *access,
                              const MirInstruction *other) {
    if (!is_access(other) || other->detail) return is_quiet(other);
    if (access->opcode != STORE && other->opcode != STORE) return true;
    return is_plain_access(other) && share_base(c, access, other) &&
           (end_of(access) <= other->address.displacement ||
            end_of(other) <= access->address.displacement);
}

static bool are_neighbours(const Combiner *c, const MirInstruction *low,
                           const MirInstruction *high) {
    int32_t offset = low->address.displacement, size = low->size;
    bool reaches =
        low->address.kind != ADDRESS_REGISTER || (offset >= -64 * size && offset < 64 * size);
    return high->address.displacement == offset + size && offset % size == 0 && reaches &&
           mir_value(c->mir, value_at(c, low, 0))->class ==
               mir_value(c->mir, value_at(c, high, 0))->class;
}

static MirInstruction pair_of(const Combiner *c, const MirInstruction *low,
                              const MirInstruction *high) {
    MirInstruction pair = *low;
    const MirOperand *own = mir_operands(c->mir, low);
    MirOperand list[] = {own[0], *mir_operands(c->mir, high), own[low->operand_count - 1]};
    pair.kind = A64_PAIR;
    give_operands(c, &pair, list, low->operand_count + 1U);
    return pair;
}

/* The later load goes up to the earlier, and the earlier store down to the later. */
static bool try_joining(Combiner *c, MirInstruction *earlier, const MirInstruction *later) {
    bool is_first = earlier->address.displacement < later->address.displacement;
    const MirInstruction *low = is_first ? earlier : later, *high = is_first ? later : earlier;
    if (!are_neighbours(c, low, high)) return false;
    for (const MirInstruction *between = earlier + 1; between < c->end; between++)
        if (!may_change_places(c, later->opcode == STORE ? earlier : later, between)) return false;
    MirInstruction pair = pair_of(c, low, high);
    if (later->opcode == STORE) {
        take_out(c, earlier);
        earlier = c->end++;
    }
    pair.source = (later->opcode == STORE ? later : earlier)->source;
    *earlier = pair;
    return true;
}

static bool try_pairing(Combiner *c, const MirInstruction *in) {
    if (!is_plain_access(in) || in->size < 4 || (in->opcode != LOAD && in->opcode != STORE))
        return false;
    for (MirInstruction *other = c->end; other > window_start(c);) {
        other--;
        if (other->kind == A64_ACCESS && other->opcode == in->opcode && other->size == in->size &&
            is_plain_access(other) && share_base(c, other, in) && try_joining(c, other, in))
            return true;
    }
    return false;
}

/* ---- Steps ---- */

/* What it adds to a variable of a loop, if an access could; or zero. */
static int32_t step_of(const Combiner *c, const MirInstruction *in) {
    enum { ADD_NUMBER = 0x11000000, SUBTRACTS = 1 << 30, SMALL_NUMBER = 0xff << 10 };
    if (in->kind != A64_WORD ||
        (in->opcode & ~(uint32_t)(SUBTRACTS | SMALL_NUMBER)) != (ADD_NUMBER | integer_size(8)) ||
        op_at(c->mir->g, mir_value(c->mir, value_at(c, in, 1))->node) != OP_PHI)
        return 0;
    int32_t number = (int32_t)(in->opcode & SMALL_NUMBER) >> 10;
    return in->opcode & SUBTRACTS ? -number : number;
}

static bool can_step(const Combiner *c, const MirInstruction *access, const MirInstruction *sum) {
    if (access->kind != A64_ACCESS || access->address.kind != ADDRESS_REGISTER ||
        access->address.has_index || mentions(c, sum, value_at(c, access, 0)))
        return false;
    int32_t displacement = access->address.displacement;
    if (value_at(c, access, 1) == value_at(c, sum, 0)) return displacement == 0;
    return value_at(c, access, 1) == value_at(c, sum, 1) &&
           (displacement == 0 || displacement == step_of(c, sum));
}

static void add_step_to(const Combiner *c, MirInstruction *access, const MirInstruction *sum) {
    MirOperand list[] = {{value_at(c, sum, 0), ROLE_DEFINE_OVER, NO_REGISTER, false, 0},
                         {value_at(c, sum, 1), ROLE_USE_ANYWHERE, NO_REGISTER, false, 0},
                         *mir_operands(c->mir, access)};
    access->kind = A64_STEPPING;
    access->immediate = step_of(c, sum);
    if (value_at(c, access, 1) == value_at(c, sum, 0))
        access->address.displacement = access->immediate;
    give_operands(c, access, list, COUNT_OF(list));
}

/* The sum goes up to the last use of what it adds to. */
static bool try_stepping_earlier(const Combiner *c, const MirInstruction *sum) {
    for (MirInstruction *other = c->end; other > window_start(c);) {
        if (!mentions(c, --other, value_at(c, sum, 1))) continue;
        if (!can_step(c, other, sum)) return false;
        add_step_to(c, other, sum);
        return true;
    }
    return false;
}

/* Or down to the access, if nothing between them wants it. */
static void take_earlier_step(Combiner *c, MirInstruction *access) {
    for (MirInstruction *sum = c->end; sum > window_start(c);) {
        sum--;
        if (!step_of(c, sum) || !can_step(c, access, sum)) continue;
        for (const MirInstruction *between = sum + 1; between < c->end; between++)
            if (mentions(c, between, value_at(c, sum, 0))) return;
        add_step_to(c, access, sum);
        take_out(c, sum);
        return;
    }
}

/* ---- The walk ---- */

static void combine_instruction(Combiner *c, MirInstruction in, bool is_in_loop) {
    if (repeats_comparison(c, &in)) return;
    if (in.kind == A64_ACCESS && try_pairing(c, &in)) return;
    if (is_in_loop && step_of(c, &in) && try_stepping_earlier(c, &in)) return;
    if (is_in_loop && in.kind == A64_ACCESS) take_earlier_step(c, &in);
    *c->end++ = in;
}

void a64_combine(Mir *mir) {
    MirInstruction *all = mir->instructions.items;
    Combiner c = {.mir = mir, .end = all};
    VECTOR_EACH (block, &mir->blocks) {
        c.first = c.end;
        c.comparison.kind = 0;
        for (uint32_t at = block->instructions.first; at < block->instructions.end; at++)
            combine_instruction(&c, all[at], block->loop);
        block->instructions = (Span){(uint32_t)(c.first - all), (uint32_t)(c.end - all)};
    }
    mir->instructions.count = (uint32_t)(c.end - all);
}
