/* Whether two modules' patterns are of one type. Names prove nothing, so this asks whether any
 * program could tell their records apart. A witness is code of its own module, which works on that
 * module's variables, so a type that has one, or is made of one that has, is never shared.
 *
 * A visit with a `type` pairs that descriptor with `a`; any other pairs the patterns `a` and `b`.
 */
#include "runtime/instance.h"
#include "runtime/walk.h"

#include <string.h>

static bool pair_descriptors(Walk *walk, const tn_descriptor *a, const tn_descriptor *b) {
    return a == b || (a && b && tn_rt_walk_add(walk, (Visit){.type = a, .a = b}));
}

static bool pair_patterns(Walk *walk, const tn_rt_pattern *a, const tn_rt_pattern *b) {
    return a == b || (a && b && tn_rt_walk_add(walk, (Visit){.a = a, .b = b}));
}

static bool pair_parts(Walk *walk, const tn_rt_part *a, const tn_rt_part *b, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (a[i].alignment != b[i].alignment || !pair_patterns(walk, a[i].pattern, b[i].pattern))
            return false;
    return true;
}

/* The identity covers neither what lies behind a pointer, nor errors and sentinels. */
static bool descriptors_agree(Walk *walk, const tn_descriptor *a, const tn_descriptor *b) {
    if (a->identity != b->identity || a->flags != b->flags || a->fields.len != b->fields.len)
        return false;
    for (size_t i = 0; i < a->fields.len; i++) {
        const tn_field_descriptor *x = &a->fields.ptr[i], *y = &b->fields.ptr[i];
        if (x->value_low != y->value_low || x->value_high != y->value_high ||
            (x->name && y->name && strcmp(x->name, y->name) != 0) ||
            !pair_descriptors(walk, x->type, y->type))
            return false;
    }
    return pair_descriptors(walk, a->child, b->child);
}

static bool has_witness(const tn_rt_pattern *pattern) {
    return pattern->copy || pattern->take || pattern->destroy;
}

static bool patterns_agree(Walk *walk, const tn_rt_pattern *a, const tn_rt_pattern *b) {
    return !has_witness(a) && !has_witness(b) && a->form == b->form && a->key == b->key &&
           a->inherited_demands == b->inherited_demands && a->parts.len == b->parts.len &&
           a->parameters.len == b->parameters.len &&
           pair_descriptors(walk, a->descriptor, b->descriptor) &&
           pair_patterns(walk, a->child, b->child) && pair_patterns(walk, a->count, b->count) &&
           pair_parts(walk, a->parts.ptr, b->parts.ptr, a->parts.len) &&
           pair_parts(walk, a->parameters.ptr, b->parameters.ptr, a->parameters.len);
}

bool tn_rt_interchangeable(const tn_rt_pattern *a, const tn_rt_pattern *b) {
    Walk walk;
    tn_rt_walk_begin(&walk);
    bool agree = pair_patterns(&walk, a, b);
    for (size_t i = 0; agree && i < walk.count; i++) {
        Visit next = walk.visits[i];
        agree = next.type ? descriptors_agree(&walk, next.type, next.a)
                          : patterns_agree(&walk, next.a, next.b);
    }
    tn_rt_walk_end(&walk);
    return agree;
}
