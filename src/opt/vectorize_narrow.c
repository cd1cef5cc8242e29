/* C widens bytes to 32 bits before it computes. If only 16 of those ever count, a vector holds
 * twice as many. */
#include "opt/vectorize.h"

enum { TOO_HIGH = UINT16_MAX + 1 };

static uint32_t capped(uint64_t number) {
    return (uint32_t)min_u64(number, TOO_HIGH);
}

static bool is_extension(uint32_t op) {
    return op == IR_ZERO_EXTEND || op == IR_SIGN_EXTEND;
}

/* The most that an i32 can be, without a sign. */
static uint32_t highest_of(const VectorPlan *p, Ref ref) {
    NodeForm f = form_at(p->g, ref);
    if (f.op == IR_CONSTANT) return capped(ir_number(&f));
    if (f.op == IR_ZERO_EXTEND) return capped(type_mask(type_at(p->g, f.a)));
    return motion_of(p, ref).behaviour == BEHAVES_BY_LANES ? p->motions[ref].highest : TOO_HIGH;
}

/* Whether the lower half of an i32 follows from the lower halves of its operands. */
static bool follows_from_halves(const VectorPlan *p, Ref ref) {
    NodeForm f = form_at(p->g, ref);
    uint32_t *highest = &p->motions[ref].highest;
    *highest = TOO_HIGH;
    if (is_extension(f.op)) return type_at(p->g, f.a) != MACHINE_BOOL;
    if (!op_has(f.op, IR_UNIFORM) || !f.b) return false;
    uint64_t a = highest_of(p, f.a), b = highest_of(p, f.b);
    switch (f.op) {
    case IR_ADD:
    case IR_OR:
    case IR_XOR: *highest = capped(a + b); return true;
    case IR_MUL: *highest = capped(a * b); return true;
    case IR_AND: *highest = capped(min_u64(a, b)); return true;
    case IR_SUB: return true;
    case IR_SHL: *highest = capped(a << (b & 15)); return b < 16;
    case IR_SHR_UNSIGNED: *highest = capped(a); return b < 16 && a < TOO_HIGH;
    default: return false;
    }
}

bool can_halve_lanes(const VectorPlan *p) {
    EACH_NODE (ref, p->g, p->block) {
        const Node *n = node_at(p->g, ref);
        if (p->motions[ref].behaviour != BEHAVES_BY_LANES) continue;
        bool takes_wide = n->op != OP_PHI && n->op != IR_LOAD && n->op != IR_STORE &&
                          type_size(type_at(p->g, n->a)) > 2;
        if (n->type == MACHINE_I32 ? !follows_from_halves(p, ref)
                                   : type_size(n->type) > 2 || (takes_wide && n->op != IR_TRUNCATE))
            return false;
    }
    return true;
}
