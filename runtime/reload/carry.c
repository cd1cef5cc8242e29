/* Carrying one value over, as its pair's plan says. */
#include "runtime/reload/migration.h"
#include "runtime/reload/number.h"

static bool is_zeros(const uint8_t *bytes, size_t size) {
    return size == 0 || (bytes[0] == 0 && memcmp(bytes, bytes + 1, size - 1) == 0);
}

static bool is_plain(const Pair *pair) {
    return pair->plan.is_verbatim && !pair->plan.has_pointers && !pair->plan.has_takes;
}

static void refuse_types(Migration *m, const tn_descriptor *from, const tn_descriptor *to) {
    tn_rt_refuse_value(m, "%s cannot become %s without a converter", from->name,
                       to ? to->name : "nothing");
}

/* ---- Witnesses, which run only once the reload is certain ---- */

static void drop(Migration *m, tn_witness destroy, const uint8_t *value) {
    if (destroy && !m->is_repeated && m->block)
        list_add(m->pile, &m->destroys, (Errand){destroy, m->block, (uint8_t *)value, NULL, 0});
}

/* A witness takes a value of the new type. It lies where the old one did, if it fits there. */
static void note_take(Migration *m, const Pair *pair, const uint8_t *from, uint8_t *to) {
    const tn_descriptor *type = pair->to;
    uint8_t *source = (uint8_t *)from;
    if (type->size > pair->from->size || (uintptr_t)from % type->alignment) {
        if (!(source = tn_rt_pile_take(m->pile, 1, type->size + type->alignment))) return;
        source += -(uintptr_t)source & (type->alignment - 1);
    }
    list_add(m->pile, &m->takes, (Errand){pair->plan.take, m->block, source, to, type->size});
}

static bool is_taken(const Migration *m, const Pair *pair) {
    return pair->plan.take && !m->is_within_take && !m->is_repeated && m->block &&
           m->block->future != m->block->address;
}

/* ---- What is new ---- */

/* A variable that is `undefined` holds zeros, which are no better than none. */
static void start_value(Migration *m, const tn_descriptor *type, uint8_t *to, Ground ground) {
    if (ground == GROUND_VALUE && !is_zeros(to, type->size)) return;
    if (!tn_rt_write_first_value(m->diff->to, type, to))
        tn_rt_refuse_value(m, "it is new, and %s needs a default or a converter", type->name);
}

/* ---- Records ---- */

static void fill_field(Migration *m, const Link *link, const uint8_t *from, uint8_t *to,
                       Ground ground) {
    const tn_descriptor *type = link->to.field->type;
    /* A default has the elements that an array gains. */
    bool starts_as_default =
        link->preset &&
        (!link->pair || (link->pair->relation == RELATION_ITEMS && !link->pair->plan.is_verbatim &&
                         is_zeros(to, type->size)));
    if (starts_as_default) tn_rt_write_default(link->preset, type, to);
    if (link->pair)
        tn_rt_carry(m, link->pair, from, to, starts_as_default ? GROUND_VALUE : ground);
    else if (!link->preset)
        start_value(m, type, to, ground);
}

/* A bit-field may be narrower than its type. */
static void pack_field(Migration *m, const tn_field_descriptor *field, uint8_t *record,
                       const Unpacked *value) {
    Unpacked stored;
    tn_rt_pack(field, record, value);
    tn_rt_field(field, record, &stored);
    if (field->type->kind == TN_KIND_INT &&
        !tn_rt_same_number(tn_rt_integer(field->type, stored.bytes),
                           tn_rt_integer(field->type, value->bytes)))
        tn_rt_refuse_value(m, "its value does not fit in %u bits", field->bit_width);
}

void tn_rt_carry_link(Migration *m, const Link *link, const uint8_t *from, uint8_t *to,
                      Ground ground) {
    const tn_field_descriptor *old = link->from.field, *new = link->to.field;
    Unpacked old_room, new_room;
    if (link->is_opened) return;
    if (old) from = tn_rt_field(old, from + link->from.offset, &old_room);
    if (!new) return drop(m, link->destroy, from);
    uint8_t *record = to + link->to.offset;
    to = (uint8_t *)tn_rt_field(new, record, &new_room);
    size_t before = m->failures;
    const Member *outer = m->member;
    if (old && old->name && link->from.owner->kind != TN_KIND_OPTIONAL) m->member = &link->from;
    fill_field(m, link, from, to, ground);
    m->member = outer;
    tn_unfit_value unfit = {old ? old->type : NULL, new->type, old ? from : NULL, to,
                            m->diff->to->table};
    if (m->failures > before && tn_rt_offer(m, link, &unfit)) m->failures = before;
    if (new->host_size) pack_field(m, new, record, &new_room);
    const Member *named = old && link->from.owner ? &link->from : &link->to;
    if (m->failures && !before && named->owner->kind != TN_KIND_OPTIONAL)
        tn_rt_failed_within(m, *named->owner->name ? ".%s" : "%s", named->path);
}

static void carry_record(Migration *m, const Pair *pair, const uint8_t *from, uint8_t *to,
                         Ground ground) {
    LIST_EACH(link, &pair->additions) tn_rt_carry_link(m, link, NULL, to, ground);
    LIST_EACH(link, &pair->links)
    if (tn_rt_goes_on(m)) tn_rt_carry_link(m, link, from, to, ground);
    if (pair->doubt) tn_rt_refuse_value(m, "%s", pair->doubt);
}

/* Nothing tells which field is in use, so each must stay as it is. */
static void carry_overlay(Migration *m, const Pair *pair, const uint8_t *from, uint8_t *to) {
    size_t size = pair->from->size, kept = size < pair->to->size ? size : pair->to->size;
    LIST_EACH(link, &pair->links) {
        if (is_zeros(from, size) || (link->pair && link->pair->plan.is_verbatim)) continue;
        return tn_rt_refuse_value(m, "%s has no tag to tell whether '%s' is in use",
                                  pair->from->name, link->from.path);
    }
    for (size_t at = 0; pair->plan.has_pointers && at + sizeof(void *) <= size;
         at += sizeof(void *)) {
        uintptr_t word;
        memcpy(&word, from + at, sizeof word);
        if (tn_rt_is_moving(m, word))
            return tn_rt_refuse_value(m, "%s has no tag to tell whether it holds a pointer",
                                      pair->from->name);
    }
    memset(to, 0, pair->to->size);
    memcpy(to, from, kept);
}

/* ---- Variants ---- */

/* What lay there belongs to another variant, unless it is this one. */
static Ground clear_for(const tn_descriptor *type, size_t variant, uint8_t *to, Ground ground) {
    if (ground == GROUND_ZEROS || tn_rt_variant(type, to) == variant) return ground;
    memset(to, 0, type->size);
    return GROUND_ZEROS;
}

/* In an exhaustive type it is memory that was never written. */
static void carry_nameless(Migration *m, const Pair *pair, const uint8_t *from, uint8_t *to) {
    const tn_descriptor *old = pair->from, *new = pair->to;
    if (!(old->flags & TN_TRAIT_NON_EXHAUSTIVE)) return;
    if (tn_rt_is_error_set(old) && is_zeros(from, old->size)) return (void)memset(to, 0, new->size);
    bool is_kept = !tn_rt_is_error_set(old) &&
                   new->kind == TN_KIND_ENUM &&tn_rt_convert_number(old, from, new, to);
    size_t variant = is_kept ? tn_rt_variant(new, to) : NO_VARIANT;
    if (variant == NO_VARIANT) is_kept &= (new->flags &TN_TRAIT_NON_EXHAUSTIVE) != 0;
    LIST_EACH(link, &pair->links) is_kept &= !link->to.field || link->to.root != variant;
    if (!is_kept) tn_rt_refuse_value(m, "it has a value without a name, which %s lacks", new->name);
}

static void carry_variant(Migration *m, const Pair *pair, const uint8_t *from, uint8_t *to,
                          Ground ground) {
    size_t variant = tn_rt_variant(pair->from, from);
    if (variant == NO_VARIANT || pair->starts[variant] == pair->starts[variant + 1])
        return carry_nameless(m, pair, from, to);
    const Link *link = &pair->links.items[pair->starts[variant]];
    const tn_field_descriptor *old = link->from.field, *new = link->to.field;
    if (!new)
        return tn_rt_refuse_value(m, "it is '%s', which %s no longer has", link->from.path,
                                  pair->to->name);
    if (old->type && old->type->size && !new->type) return refuse_types(m, old->type, NULL);
    ground = clear_for(pair->to, link->to.root, to, ground);
    if (new->type && (new->type->size || old->type)) tn_rt_carry_link(m, link, from, to, ground);
    tn_rt_set_variant(pair->to, to, link->to.root);
}

/* Beside an error there is no payload. */
static void carry_result(Migration *m, const Pair *pair, const uint8_t *from, uint8_t *to,
                         Ground ground) {
    if (!tn_rt_holds_error(pair->from, from))
        tn_rt_carry_link(m, &pair->links.items[FIELD_PAYLOAD], from, to, ground);
    tn_rt_carry_link(m, &pair->links.items[FIELD_ERROR], from, to, ground);
}

enum { VARIANT_SOME = 1 };

static void carry_wrapped(Migration *m, const Pair *pair, const uint8_t *from, uint8_t *to,
                          Ground ground) {
    ground = clear_for(pair->to, VARIANT_SOME, to, ground);
    tn_rt_carry(m, pair->child, from, to + pair->to->fields.ptr[VARIANT_SOME].offset, ground);
    tn_rt_set_variant(pair->to, to, VARIANT_SOME);
}

static void carry_unwrapped(Migration *m, const Pair *pair, const uint8_t *from, uint8_t *to,
                            Ground ground) {
    if (tn_rt_variant(pair->from, from) != VARIANT_SOME)
        return tn_rt_refuse_value(m, "it is null, which %s cannot be", pair->to->name);
    tn_rt_carry(m, pair->child, from + pair->from->fields.ptr[VARIANT_SOME].offset, to, ground);
}

/* ---- Arrays ---- */

void tn_rt_carry_items(Migration *m, const Pair *pair, const uint8_t *from, uint8_t *to,
                       size_t count, Ground ground) {
    size_t old_size = pair->from->size, new_size = pair->to->size;
    if (is_plain(pair)) return (void)memmove(to, from, count * old_size);
    for (size_t i = 0; i < count && tn_rt_goes_on(m); i++) {
        size_t before = m->failures;
        tn_rt_carry(m, pair, from + i * old_size, to + i * new_size, ground);
        if (m->failures && !before && count > 1) tn_rt_failed_within(m, "[%lu]", (unsigned long)i);
    }
}

/* An element is unused if it is zeros, null, or as its defaults left it. */
static void drop_items(Migration *m, const Pair *pair, const uint8_t *from, size_t first) {
    const tn_descriptor *item = pair->from->child;
    uint8_t *unused = NULL;
    for (size_t i = first; item->size && i < tn_rt_item_count(pair->from); i++) {
        const uint8_t *value = from + i * item->size;
        if (is_zeros(value, item->size) ||
            (item->kind == TN_KIND_OPTIONAL && tn_rt_variant(item, value) != VARIANT_SOME))
            continue;
        if (!unused) {
            if (!(unused = tn_rt_pile_take(m->pile, 1, item->size))) return;
            tn_rt_write_first_value(m->diff->from, item, unused);
        }
        if (memcmp(value, unused, item->size) != 0)
            return tn_rt_refuse_value(m, "element %lu is in use, and %s has no room for it",
                                      (unsigned long)i, pair->to->name);
        drop(m, pair->plan.destroy_item, value);
    }
}

static void carry_array(Migration *m, const Pair *pair, const uint8_t *from, uint8_t *to,
                        Ground ground) {
    const tn_descriptor *item = pair->to->child;
    size_t had = tn_rt_item_count(pair->from), has = tn_rt_item_count(pair->to);
    tn_rt_carry_items(m, pair->child, from, to, had < has ? had : has, ground);
    drop_items(m, pair, from, has);
    for (size_t i = had; ground == GROUND_ZEROS && item->size && i < has && tn_rt_goes_on(m); i++)
        start_value(m, item, to + i * item->size, ground);
    if (tn_rt_holds_sentinel(pair->to)) tn_rt_store_sentinel(pair->to, to + has * item->size);
}

/* ---- Any value ---- */

static void carry_number(Migration *m, const Pair *pair, const uint8_t *from, uint8_t *to) {
    if (tn_rt_convert_number(pair->from, from, pair->to, to)) return;
    char text[48];
    tn_format_value(pair->from, from, text, sizeof text);
    tn_rt_refuse_value(m, "%s does not fit in %s", text, pair->to->name);
}

static void carry_by_relation(Migration *m, const Pair *pair, const uint8_t *from, uint8_t *to,
                              Ground ground) {
    switch (pair->relation) {
    case RELATION_NEW: start_value(m, pair->to, to, ground); break;
    case RELATION_NUMBER: carry_number(m, pair, from, to); break;
    case RELATION_RECORD: carry_record(m, pair, from, to, ground); break;
    case RELATION_VARIANTS: carry_variant(m, pair, from, to, ground); break;
    case RELATION_OVERLAY: carry_overlay(m, pair, from, to); break;
    case RELATION_RESULT: carry_result(m, pair, from, to, ground); break;
    case RELATION_ITEMS: carry_array(m, pair, from, to, ground); break;
    case RELATION_WRAP: carry_wrapped(m, pair, from, to, ground); break;
    case RELATION_UNWRAP: carry_unwrapped(m, pair, from, to, ground); break;
    case RELATION_POINTER: tn_rt_carry_pointer(m, pair, from, to); break;
    default: refuse_types(m, pair->from, pair->to);
    }
}

void tn_rt_carry(Migration *m, const Pair *pair, const uint8_t *from, uint8_t *to, Ground ground) {
    if (is_plain(pair)) return (void)memmove(to, from, pair->from->size);
    size_t before = m->failures;
    bool takes = is_taken(m, pair);
    m->is_within_take |= takes;
    carry_by_relation(m, pair, from, to, ground);
    if (takes) m->is_within_take = false;
    if (m->failures > before &&
        tn_rt_offer(m, NULL, &(tn_unfit_value){pair->from, pair->to, from, to, m->diff->to->table}))
        m->failures = before;
    if (takes) note_take(m, pair, from, to);
}
