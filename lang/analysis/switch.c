/* Switches: choosing a prong now or building the choice, and giving each prong its captures. */
#include "lang/analysis/switch.h"

typedef struct Dispatch {
    const Switch *node;
    Value operand; /* a location, if a prong captures by pointer */
    Value key;     /* the operand's value, or its tag */
    Merge *exit;
    Merge next;
    Cases cases;
    tn_case *targets; /* for the builder */
    uint32_t target_count, target_capacity;
} Dispatch;

static void take_operand(Sema *s, Dispatch *d, Value operand) {
    d->operand = d->node->captures_by_pointer ? locate(s, operand) : load(s, operand);
    d->key = operand.type->kind == TYPE_UNION ? union_tag(s, d->operand) : load(s, d->operand);
    Value only;
    if (!is_constant(d->key) && d->key.type->kind == TYPE_ENUM &&
        type_only_value(s, d->key.type, &only))
        d->key = only;
    require_defined(s, d->key);
}

/* ---- Prongs ---- */

/* The items that lead to one analysis of a prong. There are none for a plain `else`. */
typedef struct Arm {
    const Prong *prong;
    const Case *items;
    uint32_t count;
} Arm;

static uint32_t union_field(Sema *s, const Case *item) {
    return (uint32_t)enum_index(s, item->first);
}

/* What a prong's capture would be, if that were its only item. */
static Value item_capture(Sema *s, const Dispatch *d, const Prong *prong, const Case *item) {
    Value field = field_of(s, d->operand, union_field(s, item));
    return prong->payload.by_pointer ? address_of(s, field) : load(s, field);
}

/* The peer type of the captures of all the prong's items, even if it is known which one holds. */
static Type *group_type(Sema *s, const Dispatch *d, const Prong *prong, bool *are_alike) {
    Value *peers = SCRATCH_ARRAY(s, Value, prong->items.count);
    *are_alike = true;
    for (uint32_t i = 0; i < prong->items.count; i++) {
        Case item = evaluate_case(s, prong->items.items[i], d->key.type);
        Type *type = prong->payload.by_pointer
                         ? item_capture(s, d, prong, &item).type
                         : field_type(s, d->operand.type, union_field(s, &item));
        peers[i] = value_stub(type);
        *are_alike &= type == peers->type;
        if (prong->payload.by_pointer && !types_alike(s, type->child, peers->type->child))
            fail(s, "capture group with incompatible types");
    }
    return peer_type(s, peers, prong->items.count);
}

/* Tests the tag, to read the right one of fields that differ. */
static Value choose_capture(Sema *s, const Dispatch *d, const Arm *arm, Type *common) {
    tn_builder *b = builder(s);
    Merge merge = merge_for(s, NULL, common);
    const Case *item = arm->items;
    for (; item < arm->items + arm->count - 1; item++) {
        tn_block this_field = tn_block_new(b), other_field = tn_block_new(b);
        tn_branch(b, emit(s, compare(s, OPERATOR_EQ, d->key, item->first)), this_field,
                  other_field);
        tn_position(b, this_field);
        merge_add(s, &merge, merge_prepare(s, &merge, item_capture(s, d, arm->prong, item)));
        tn_position(b, other_field);
    }
    return merge_finish(s, &merge, merge_prepare(s, &merge, item_capture(s, d, arm->prong, item)));
}

/* The fields of a union lie at one address, so alike ones are read through any of them. */
static Value union_capture(Sema *s, const Dispatch *d, const Arm *arm) {
    const Prong *prong = arm->prong;
    if (prong->is_inline || prong->items.count == 1)
        return field_of(s, d->operand, union_field(s, arm->items));
    bool are_alike;
    Type *common = group_type(s, d, prong, &are_alike);
    Value capture = are_alike || is_constant(d->key)
                        ? coerce(s, item_capture(s, d, prong, arm->items), common)
                        : choose_capture(s, d, arm, common);
    return prong->payload.by_pointer ? dereference(s, capture) : capture;
}

/* A captured error has the set of those that lead to its prong. */
static Value error_capture(Sema *s, const Dispatch *d, const Arm *arm) {
    const ErrorSet *all = d->key.type->errors;
    if (!arm->count && (all->is_any || !d->cases.type)) return d->key;
    uint32_t *codes = SCRATCH_ARRAY(s, uint32_t, arm->count ? arm->count : all->count), count = 0;
    for (; count < arm->count; count++) codes[count] = (uint32_t)arm->items[count].first.integer;
    for (Value cursor = {0}, rest; !arm->count && next_unhandled(s, &d->cases, &cursor, &rest);)
        codes[count++] = (uint32_t)rest.integer;
    return value_retyped(d->key, make_error_set_type(s, codes, count));
}

static Value captured_value(Sema *s, const Dispatch *d, const Arm *arm) {
    const Prong *prong = arm->prong;
    if (d->operand.type->kind == TYPE_UNION)
        return arm->count ? union_capture(s, d, arm) : d->operand;
    if (prong->payload.by_pointer) return d->operand;
    if (prong->is_inline && arm->count) return arm->items->first;
    return d->key.type->kind == TYPE_ERROR_SET ? error_capture(s, d, arm) : d->key;
}

static bool can_be_active(Sema *s, const Dispatch *d, Value tag) {
    return field_type(s, d->operand.type, (uint32_t)enum_index(s, tag))->kind != TYPE_NORETURN;
}

/* Whether only a union's `noreturn` fields lead to it. */
static bool is_impossible(Sema *s, const Dispatch *d, const Arm *arm) {
    if (d->operand.type->kind != TYPE_UNION || is_constant(d->key)) return false;
    for (uint32_t i = 0; i < arm->count; i++)
        if (can_be_active(s, d, arm->items[i].first)) return false;
    for (Value cursor = {0}, tag; !arm->count && next_unhandled(s, &d->cases, &cursor, &tag);)
        if (can_be_active(s, d, tag)) return false;
    return true;
}

static void analyze_arm(Sema *s, Dispatch *d, Arm arm) {
    const Prong *prong = arm.prong;
    s->at = prong->payload.name ? prong->payload.at : prong->at;
    if (is_impossible(s, d, &arm)) {
        analyze_unreachable(s);
        return;
    }
    uint32_t outer = open_scope(s);
    if (prong->payload.name) bind_capture(s, &prong->payload, captured_value(s, d, &arm));
    if (prong->tag.name) {
        if (d->operand.type->kind != TYPE_UNION)
            fail_at(s, prong->tag.at, "cannot capture tag of non-union type '%s'",
                    type_text(s, d->key.type));
        bind_capture(s, &prong->tag, arm.count ? arm.items->first : d->key);
    }
    Value value = analyze_path(s, prong->body, d->exit);
    s->at = prong->body->at;
    merge_add(s, d->exit, value);
    close_scopes(s, outer);
    s->at = d->node->node.at;
}

/* ---- With a key that is known now ---- */

static const Prong *choose_prong(Sema *s, const Dispatch *d) {
    const Prong *otherwise = NULL, *unnamed = NULL;
    for (const Prong *prong = d->node->prongs; prong < d->node->prongs + d->node->count; prong++) {
        if (prong->is_else) otherwise = prong;
        if (prong->takes_unnamed) unnamed = prong;
        for (uint32_t i = 0; i < prong->items.count; i++) {
            Case item = evaluate_case(s, prong->items.items[i], d->key.type);
            if (case_holds(s, &item, d->key)) return prong;
        }
    }
    if (unnamed && enum_index(s, d->key) < 0) return unnamed;
    if (!otherwise) fail(s, "switch on corrupt value");
    return otherwise;
}

static void switch_now(Sema *s, Dispatch *d) {
    Vigil vigil = {0};
    for (ArenaMark scratch = arena_mark(&s->scratch);; count_turn(s, &vigil, &d->operand)) {
        const Prong *prong = choose_prong(s, d);
        bool names_key = !prong->is_else || prong->is_inline;
        analyze_arm(s, d, (Arm){prong, &(Case){.first = d->key}, names_key});
        Value again = merge_finish(s, &d->next, value_never(s));
        if (again.kind == VALUE_NEVER) return;
        take_operand(s, d, again);
        if (!is_constant(d->key)) fail(s, "unable to resolve comptime value");
        arena_rewind(&s->scratch, scratch);
    }
}

/* ---- With a key that is known at run time ---- */

/* A pointer is switched on as its address. */
static tn_value emit_key(Sema *s, Value key) {
    tn_value value = emit(s, key);
    return key.type->kind == TYPE_POINTER ? emit_bit_cast(s, s->types.usize, value).runtime : value;
}

static void add_target(Sema *s, Dispatch *d, const Case *item, tn_block block) {
    if (d->target_count == d->target_capacity) {
        d->target_capacity = 2 * d->target_capacity + d->cases.count + 1;
        tn_case *grown = SCRATCH_ARRAY(s, tn_case, d->target_capacity);
        for (uint32_t i = 0; i < d->target_count; i++) grown[i] = d->targets[i];
        d->targets = grown;
    }
    tn_case *target = &d->targets[d->target_count++];
    *target = (tn_case){emit(s, item->first), .target = block};
    if (integer_compare(item->first, item->last) != 0) target->last = emit(s, item->last);
}

static tn_block build_arm(Sema *s, Dispatch *d, Arm arm) {
    tn_block block = tn_block_new(builder(s));
    tn_position(builder(s), block);
    for (uint32_t i = 0; i < arm.count && d->cases.sorted; i++)
        add_target(s, d, &arm.items[i], block);
    analyze_arm(s, d, arm.prong->takes_unnamed ? (Arm){.prong = arm.prong} : arm);
    return block;
}

static void build_single_arm(Sema *s, Dispatch *d, const Prong *prong, Value value) {
    count_branch(s);
    count_statement(s, prong->body);
    build_arm(s, d, (Arm){prong, &(Case){value, value, 0}, 1});
}

static void build_inline_arms(Sema *s, Dispatch *d, Arm arm) {
    for (const Case *item = arm.items; item < arm.items + arm.count; item++) {
        Value value = item->first;
        for (; integer_compare(value, item->last) < 0; value = successor(s, value))
            build_single_arm(s, d, arm.prong, value);
        build_single_arm(s, d, arm.prong, value);
    }
}

/* Gives the block for the values that no item names, or a zeroed one. */
static tn_block build_else(Sema *s, Dispatch *d, const Prong *prong) {
    Type *type = d->cases.type;
    Value cursor = {0}, value;
    if (prong->is_inline) {
        while (next_unhandled(s, &d->cases, &cursor, &value)) build_single_arm(s, d, prong, value);
        bool has_more = type->kind == TYPE_ENUM && type->record->is_non_exhaustive;
        if (!has_more || d->cases.unnamed || d->cases.is_of_union) return (tn_block){0};
    }
    tn_block block = build_arm(s, d, (Arm){.prong = prong});
    if (!d->cases.unnamed) return block;
    while (next_unhandled(s, &d->cases, &cursor, &value))
        add_target(s, d, &(Case){value, value, 0}, block);
    return (tn_block){0};
}

/* How many integers lie from `first` to `last`. */
static Value span(Sema *s, Value first, Value last) {
    return integer_exact(s, OPERATOR_ADD, integer_exact(s, OPERATOR_SUB, last, first),
                         value_integer(s->types.comptime_int, 1));
}

/* How many arms the inline prongs of a switch on an integer make. */
static Value inline_arm_count(Sema *s, const Dispatch *d) {
    const Cases *cases = &d->cases;
    bool takes_rest = cases->otherwise && cases->otherwise->is_inline;
    Value count = takes_rest
                      ? span(s, integer_minimum(s, cases->type), integer_maximum(s, cases->type))
                      : value_integer(s->types.comptime_int, 0);
    const Case *item = cases->items;
    for (const Prong *prong = d->node->prongs; prong < d->node->prongs + d->node->count; prong++)
        for (uint32_t i = 0; i < prong->items.count; i++, item++)
            if (prong->is_inline != takes_rest)
                count = integer_exact(s, takes_rest ? OPERATOR_SUB : OPERATOR_ADD, count,
                                      span(s, item->first, item->last));
    return count;
}

/* Gives the block for whatever is not among the targets, or a zeroed one. */
static tn_block build_prongs(Sema *s, Dispatch *d) {
    tn_block otherwise = {0};
    bool is_counted = false;
    const Case *items = d->cases.items;
    for (uint32_t i = 0; i < d->node->count; i++) {
        const Prong *prong = &d->node->prongs[i];
        Arm arm = {prong, items, prong->items.count};
        items += arm.count;
        tn_block rest = {0};
        if (prong->is_inline && !is_counted && d->cases.type->kind == TYPE_INT) {
            expect_copies(s, inline_arm_count(s, d));
            is_counted = true;
        }
        if (prong == d->cases.otherwise)
            rest = build_else(s, d, prong);
        else if (prong->takes_unnamed)
            rest = build_arm(s, d, arm);
        else if (prong->is_inline)
            build_inline_arms(s, d, arm);
        else if (!prong->is_else)
            build_arm(s, d, arm);
        if (rest.owner) otherwise = rest;
    }
    return otherwise;
}

/* Pointers have no numbers until the program is linked, so each is tested in turn. */
static void build_comparisons(Sema *s, Dispatch *d) {
    tn_builder *b = builder(s);
    const Case *items = d->cases.items;
    for (uint32_t i = 0; i < d->node->count; i++) {
        Arm arm = {&d->node->prongs[i], items, d->node->prongs[i].items.count};
        if (arm.prong->is_else) continue;
        tn_block testing = tn_current_block(b), target = build_arm(s, d, arm);
        for (tn_position(b, testing); items < arm.items + arm.count; items++) {
            tn_block next = tn_block_new(b);
            tn_branch(b, tn_compare(b, TN_EQ, emit_key(s, d->key), emit_key(s, items->first)),
                      target, next);
            tn_position(b, next);
        }
    }
    analyze_arm(s, d, (Arm){.prong = d->cases.otherwise});
}

static void build_switch(Sema *s, Dispatch *d) {
    if (!d->cases.sorted) {
        build_comparisons(s, d);
        return;
    }
    tn_builder *b = builder(s);
    tn_value key = emit(s, d->key);
    tn_block start = tn_current_block(b), otherwise = build_prongs(s, d);
    if (!otherwise.owner) {
        otherwise = tn_block_new(b);
        tn_position(b, otherwise);
        emit_fault(s, "switch on corrupt value");
    }
    tn_position(builder(s), start);
    tn_switch(b, key, d->targets, d->target_count, otherwise);
}

static Value carried(Sema *s, const Dispatch *d, Value operand) {
    return d->node->captures_by_pointer ? address_of(s, operand) : operand;
}

/* A `continue` puts the next operand in a slot, and goes back to the choice. */
static void build_switch_loop(Sema *s, Dispatch *d) {
    tn_builder *b = builder(s);
    Value first = carried(s, d, d->operand), slot = emit_temporary(s, first.type);
    store(s, slot, first);
    tn_block head = tn_block_new(b);
    tn_jump(b, head);
    tn_position(b, head);
    Value current = value_runtime(first.type, tn_load(b, slot.place));
    take_operand(s, d, d->node->captures_by_pointer ? dereference(s, current) : current);
    build_switch(s, d);
    Value again = merge_finish(s, &d->next, value_never(s));
    if (again.kind == VALUE_NEVER) return;
    store(s, slot, carried(s, d, again));
    tn_jump(b, head);
}

void switch_into(Sema *s, const Switch *node, Merge *exit) {
    Dispatch d = {.node = node, .exit = exit};
    Value operand = analyze_location(s, node->operand, NULL);
    s->at = node->operand->at;
    Type *item_type = switch_item_type(s, operand.type);
    take_operand(s, &d, operand);
    s->at = node->node.at;
    d.next = merge_for(s, NULL, operand.type);
    d.next.keeps_locations = node->captures_by_pointer;
    bool loops = (node->node.flags & NODE_IS_CONTINUED) && !s->now.comptime &&
                 !type_is_comptime_only(s, operand.type);
    bool is_known = is_constant(d.key) && !loops;
    if (!is_known || node->checked_for != operand.type || item_type->kind == TYPE_ERROR_SET)
        d.cases = evaluate_cases(s, node, operand.type);
    AS(Switch, node)->checked_for = operand.type;
    if (node->count == 0) {
        merge_add(s, exit,
                  item_type->kind == TYPE_ERROR_SET ? analyze_unreachable(s) : value_void(s));
        return;
    }
    Scope scope;
    scope_enter(s, &scope, &node->node, exit, &d.next);
    bool has_one_way = node->count == 1 && node->prongs->is_else && !node->prongs->is_inline;
    bool is_conditional = loops || (!is_known && !has_one_way);
    s->now.runtime_depth += is_conditional;
    (is_known ? switch_now : loops ? build_switch_loop : build_switch)(s, &d);
    s->now.runtime_depth -= is_conditional;
    s->now.scope = scope.outer;
}

Value analyze_switch(Sema *s, const Switch *node, Type *want) {
    Merge exit = merge_for(s, &node->node, want);
    switch_into(s, node, &exit);
    return merge_finish(s, &exit, value_never(s));
}
