/* Making plans. A pair's follows from those of the pairs that it holds by value. */
#include "runtime/reload/plan.h"

#include "runtime/problem.h"

/* ---- Whether the bytes stay as they are, given that those of each part do ---- */

static bool keeps_place(const Link *link) {
    const tn_field_descriptor *from = link->from.field, *to = link->to.field;
    return to && link->from.offset + from->offset == link->to.offset + to->offset &&
           from->host_size == to->host_size && from->bit_offset == to->bit_offset &&
           from->bit_width == to->bit_width && from->value_low == to->value_low &&
           from->value_high == to->value_high && !from->type == !to->type;
}

static bool keeps_tag(const tn_descriptor *from, const tn_descriptor *to) {
    const tn_tag_descriptor *a = &from->tag, *b = &to->tag;
    return from->kind == to->kind && a->offset == b->offset && a->size == b->size &&
           a->in_niche == b->in_niche && a->first == b->first && a->untagged == b->untagged &&
           (!a->in_niche || from->fields.len == to->fields.len);
}

static bool keeps_layout(const Pair *pair) {
    const tn_descriptor *from = pair->from, *to = pair->to;
    if (from->size != to->size || from->alignment != to->alignment || pair->doubt) return false;
    LIST_EACH(link, &pair->links)
    if (!keeps_place(link)) return false;
    uint32_t changed = from->flags ^ to->flags;
    switch (pair->relation) {
    case RELATION_NUMBER:
        return from->bits == to->bits && !(changed & TN_TRAIT_SIGNED) &&
               tn_rt_is_float(from) == tn_rt_is_float(to);
    case RELATION_RECORD: return pair->additions.count == 0;
    case RELATION_VARIANTS:
        if (from->flags & TN_TRAIT_NON_EXHAUSTIVE && !(to->flags & TN_TRAIT_NON_EXHAUSTIVE))
            return false;
        return keeps_tag(from, to) && from->bits <= to->bits && !(changed & TN_TRAIT_SIGNED);
    case RELATION_ITEMS:
        return from->length == to->length && !(changed & TN_TRAIT_SENTINEL) &&
               tn_rt_same_number(tn_rt_sentinel(from), tn_rt_sentinel(to));
    case RELATION_FUNCTION: return from->fields.len == to->fields.len && !(changed & 0xff);
    case RELATION_NEW:
    case RELATION_OPAQUE:
    case RELATION_OVERLAY:
    case RELATION_RESULT:
    case RELATION_POINTER: return true;
    default: return false;
    }
}

/* ---- Plans ---- */

static bool make_plan(const Diff *diff, Pair *pair, size_t depth);

static bool take_in(const Diff *diff, Plan *whole, Pair *part, size_t depth) {
    if (!part) return true;
    if (!make_plan(diff, part, depth + 1)) return false;
    whole->is_verbatim &= part->plan.is_verbatim;
    whole->has_pointers |= part->plan.has_pointers;
    whole->has_takes |= part->plan.has_takes;
    if (whole->height <= part->plan.height) whole->height = part->plan.height + 1;
    return whole->height <= TN_MAX_VALUE_DEPTH;
}

static tn_witness destroyer(const Diff *diff, const tn_descriptor *type) {
    return type ? (tn_witness)tn_rt_detail(diff->from, type)->destroy : NULL;
}

/* A variable has its first value already. */
static void plan_link(const Diff *diff, Link *link) {
    const Member *to = &link->to;
    if (!to->field) link->destroy = destroyer(diff, link->from.field->type);
    if (to->owner && to->owner != &diff->to->variables)
        link->preset = tn_rt_default(diff->to, to->owner, to->field);
}

static bool make_plan(const Diff *diff, Pair *pair, size_t depth) {
    if (pair->plan.is_made) return true;
    if (depth > TN_MAX_VALUE_DEPTH) return false;
    Plan plan = {.is_made = true,
                 .is_verbatim = keeps_layout(pair),
                 .has_pointers = pair->relation == RELATION_POINTER,
                 .take = (tn_witness)tn_rt_detail(diff->to, pair->to)->take};
    plan.has_takes = plan.take;
    if (pair->relation == RELATION_ITEMS) plan.destroy_item = destroyer(diff, pair->from->child);
    if (pair->relation != RELATION_POINTER && !take_in(diff, &plan, pair->child, depth))
        return false;
    LIST_EACH(link, &pair->links) {
        plan_link(diff, link);
        if (!take_in(diff, &plan, link->pair, depth)) return false;
    }
    LIST_EACH(link, &pair->additions) plan_link(diff, link);
    pair->plan = plan;
    return true;
}

bool tn_rt_make_plans(Diff *diff, size_t first, tn_problem *problem) {
    for (size_t i = first; i < diff->pairs.count; i++) {
        Pair *pair = diff->pairs.visits[i].result;
        if (make_plan(diff, pair, 0)) continue;
        tn_rt_fail(problem, TN_STATUS_TOO_LARGE, "a type lies more than %d levels deep in another",
                   TN_MAX_VALUE_DEPTH);
        return false;
    }
    return true;
}
