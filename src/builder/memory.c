/* Copying, moving and filling runs of items. */
#include "builder/scalar.h"
#include "builder/value.h"
#include "tenon/control.h"
#include "tenon/place.h"

static bool check_whole_bytes(Builder *b, const Place *place) {
    return !place->bits.host_size ||
           builder_fail(b, TN_ERROR_TYPE, "a place with a bit range is no run of items");
}

/* An array's niche is its first element's. Without items, the place may be past the end. */
static void mend_first_item(Builder *b, const Place *first, IrRef count) {
    uint128 known;
    if (first->flags & PLACE_HOLDS_TAG && constant_bits(b, count, &known) && known > 0)
        mend_niche(b, first);
}

static void transfer(Builder *b, tn_place to, tn_place from, tn_value count, uint32_t overlap) {
    Place target, source;
    IrRef items;
    if (!b || !use_writable_place(b, to, &target) || !use_sized_place(b, from, &source) ||
        !use_count(b, count, &items) || !check_whole_bytes(b, &target) ||
        !check_whole_bytes(b, &source))
        return;
    if (!accepts(b, target.type, source.type)) {
        context_fail_types(b->cx, target.type, source.type,
                           "cannot copy items of %s to items of %s", name_of(b, source.type),
                           name_of(b, target.type));
        return;
    }
    uint32_t alignment = min_u64(target.address.alignment, source.address.alignment);
    IrRef size = size_of_items(b, target.type, items);
    IrRef origin = address_ref(b, source.address);
    emit_with(b, IR_COPY, access_flags(alignment, target.flags | source.flags) | overlap,
              MACHINE_NONE, address_ref(b, target.address), origin, size);
    mend_first_item(b, &target, items);
}

void tn_memory_copy(tn_builder *builder, tn_place to, tn_place from, tn_value count) {
    transfer(ENTER(builder), to, from, count, 0);
}

void tn_memory_move(tn_builder *builder, tn_place to, tn_place from, tn_value count) {
    transfer(ENTER(builder), to, from, count, IR_MAY_OVERLAP);
}

/* ---- Filling ---- */

/* The byte that every byte of the item is, if that is plain to see. */
static IrRef repeated_byte(Builder *b, const Value *item) {
    if (item->holding == HELD_AS_CONSTANT) {
        bool is_zero = !item->constant->bytes && item->constant->relocation_count == 0;
        return is_zero ? emit_constant(b, MACHINE_I8, 0) : IR_NO_REF;
    }
    if (item->type->form != FORM_SCALAR || machine_lanes(item->type->machine)) return IR_NO_REF;
    if (item->type->size == 1) return scalar_to_bits(b, item->ref);
    uint128 bits;
    bool is_zero = constant_bits(b, item->ref, &bits) && bits == 0;
    return is_zero ? emit_constant(b, MACHINE_I8, 0) : IR_NO_REF;
}

static void fill_in_loop(Builder *b, const Place *first, const Value *item, IrRef count) {
    Address counter = slot_for(b, b->cx->usize_type, 0);
    uint32_t test = new_block(b), body = new_block(b), done = new_block(b);
    if (b->site.failed) return;
    emit_store(b, counter, emit_constant(b, b->usize, 0), 0);
    terminate(b, IR_JUMP, 0, test, 0, 0);

    position_at(b, test);
    IrRef index = emit_load(b, b->usize, counter, 0);
    terminate(b, IR_BRANCH, TN_HINT_NONE, emit_compare(b, IR_UNSIGNED_LT, index, count), body,
              done);

    position_at(b, body);
    Place place = *first;
    place.address = address_of_item(b, first->address, first->type, index);
    store_value(b, &place, item);
    emit_store(b, counter, emit_immediate(b, IR_ADD, index, 1), 0);
    terminate(b, IR_JUMP, 0, test, 0, 0);
    position_at(b, done);
}

void tn_memory_fill(tn_builder *builder, tn_place to, tn_value item, tn_value count) {
    Builder *b = ENTER(builder);
    Place first;
    Value value;
    IrRef items;
    if (!b || !use_writable_place(b, to, &first) || !check_whole_bytes(b, &first) ||
        !use_value_as(b, item, first.type, "the item", UNNUMBERED, &value) ||
        !use_count(b, count, &items))
        return;
    bool writes_nothing = value.holding == HELD_AS_UNDEFINED && value.type->niche.size == 0 &&
                          !value.type->is_dynamic;
    if (writes_nothing || value.type->form == FORM_EMPTY) return;
    IrRef byte = repeated_byte(b, &value);
    if (!byte) {
        fill_in_loop(b, &first, &value, items);
        return;
    }
    IrRef size = size_of_items(b, first.type, items);
    emit_with(b, IR_FILL, access_flags(first.address.alignment, first.flags), MACHINE_NONE,
              address_ref(b, first.address), byte, size);
    mend_first_item(b, &first, items);
}
