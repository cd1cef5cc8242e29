/* Emitting instructions, leaves and addresses, and the errors that many calls share. */
#include "builder/generic.h"
#include "builder/real.h"
#include "builder/roots.h"

#include <inttypes.h>

void builder_fail_ended(tn_builder *handle, const char *call) {
    if (handle && module_enter(handle->m, call))
        context_fail(handle->m->cx, TN_ERROR_STATE, "the function has already ended");
}

bool builder_fail_kind(Builder *b, const char *wanted, const Type *type) {
    return context_fail_types(b->cx, NULL, type, "expected %s, found %s", wanted, name_of(b, type));
}

bool builder_check_choice(Builder *b, const char *what, uint32_t given, uint32_t highest) {
    return given <= highest || builder_fail(b, TN_ERROR_ARGUMENT, "unknown %s %u", what, given);
}

bool builder_fail_count(Builder *b, const char *subject, uint64_t wanted, const char *noun,
                        size_t given) {
    return subject &&
           builder_fail(b, TN_ERROR_ARGUMENT, "%s %" PRIu64 " %s%s, but %zu %s given", subject,
                        wanted, noun, wanted == 1 ? "" : "s", given, given == 1 ? "was" : "were");
}

bool builder_check_list(Builder *b, const void *items, size_t count) {
    if (count > INT32_MAX)
        return builder_fail(b, TN_ERROR_LIMIT, "a list of %zu is too long", count);
    return items || count == 0 ||
           builder_fail(b, TN_ERROR_ARGUMENT, "a list of %zu is null", count);
}

void note_crossing(Builder *b, uint32_t block) {
    if (b->draft.crossings.count > 0) {
        const DraftCrossing *last = &vector_last(&b->draft.crossings);
        if (last->defined_in == block && last->used_in == b->block) return;
    }
    vector_push(b->heap, &b->draft.crossings, {block, b->block, b->site.name, b->site.location});
}

bool make_room_for_code(Builder *b) {
    if (is_terminated(b))
        return builder_fail(b, TN_ERROR_FLOW, "block %u already has its terminator", b->block);
    if (!vector_reserve(b->heap, &b->draft.code, 1)) return false;
    b->code_limit = b->draft.code.capacity;
    return true;
}

/* ---- Constants and comparisons ---- */

static IrRef emit_wide(Builder *b, Machine type, uint128 bits) {
    if (!vector_push(b->heap, &b->draft.wides, bits)) return IR_NO_REF;
    return emit_leaf(b, IR_WIDE, type, b->draft.wides.count - 1, 0);
}

IrRef emit_constant(Builder *b, Machine type, uint128 bits) {
    if (machine_lanes(type))
        return emit_unary(b, IR_SPLAT, type, emit_constant(b, machine_lane(type), bits));
    uint32_t size = machine_size(type, b->cx->target->facts.pointer_size);
    if (size > sizeof(uint64_t)) return emit_wide(b, type, bits & low_bits(8 * size));
    uint64_t mask = size == sizeof(uint64_t) ? UINT64_MAX : ((uint64_t)1 << 8 * size) - 1;
    return emit_leaf(b, IR_CONSTANT, type, 0, (uint64_t)bits & mask);
}

bool constant_bits(const Builder *b, IrRef ref, uint128 *bits) {
    if (ref & DRAFT_PLACED) return false;
    const IrInstruction *leaf = &b->draft.leaves.items[ref];
    *bits = leaf->op == IR_WIDE ? b->draft.wides.items[leaf->a] : ir_number(leaf);
    return leaf->op == IR_CONSTANT || leaf->op == IR_WIDE;
}

IrRef emit_compare(Builder *b, IrPredicate predicate, IrRef x, IrRef y) {
    Machine truth = machine_vector(MACHINE_BOOL, machine_lanes(machine_of(b, x)));
    return emit_real_with(b, IR_COMPARE, predicate, truth, x, y, IR_NO_REF);
}

IrRef emit_select(Builder *b, IrRef condition, IrRef if_true, IrRef if_false) {
    return emit_with(b, IR_SELECT, 0, machine_of(b, if_true), condition, if_true, if_false);
}

IrRef emit_immediate(Builder *b, IrOp op, IrRef x, uint128 bits) {
    Machine type = machine_of(b, x);
    return emit_binary(b, op, type, x, emit_constant(b, type, bits));
}

IrRef emit_compare_immediate(Builder *b, IrPredicate predicate, IrRef x, uint128 bits) {
    return emit_compare(b, predicate, x, emit_constant(b, machine_of(b, x), bits));
}

/* ---- Addresses ---- */

Address new_slot(Builder *b, uint64_t size, uint32_t alignment) {
    b->frame_size += min_u64(size, FRAME_SIZE_LIMIT) + alignment;
    if (b->frame_size > FRAME_SIZE_LIMIT) {
        builder_fail(b, TN_ERROR_LIMIT, "the stack frame of '%s' is over the limit of %d bytes",
                     symbol_label(b->function), FRAME_SIZE_LIMIT);
        return (Address){.alignment = 1};
    }
    return (Address){emit_leaf(b, IR_SLOT, MACHINE_POINTER, alignment, size), 0, alignment};
}

Address slot_for(Builder *b, Type *type, uint32_t alignment) {
    if (UNLIKELY(type->is_dynamic)) return dynamic_slot(b, type, alignment);
    Address slot = new_slot(b, type->size, max_u64(alignment, type->alignment));
    if (UNLIKELY(type->has_roots)) note_root_slot(b, slot, type);
    return slot;
}

static IrRef emit_offset(Builder *b, IrRef base, uint64_t offset) {
    return emit_with(b, IR_OFFSET, 0, MACHINE_POINTER, base, (uint32_t)offset, offset >> 32);
}

IrRef address_ref(Builder *b, Address address) {
    return address.offset ? emit_offset(b, address.base, address.offset) : address.base;
}

/* An offset with its top bit set moves backward. */
Address address_at(Builder *b, Address address, uint64_t offset) {
    uint32_t alignment = alignment_at(address.alignment, offset);
    uint64_t sum = address.offset + offset;
    if (LIKELY(sum < ADDRESS_OFFSET_LIMIT))
        return (Address){address.base, (uint32_t)sum, alignment};
    bool is_signed = true;
    sum = (uint64_t)extend_bits(sum, machine_integer_bits(b->usize), is_signed);
    return (Address){emit_offset(b, address.base, sum), 0, alignment};
}

IrRef size_of_items(Builder *b, Type *type, IrRef count) {
    uint128 known;
    if (UNLIKELY(type->is_dynamic)) {
        IrRef size = dynamic_size(b, type);
        return constant_bits(b, count, &known) && known == 1
                   ? size
                   : emit_binary(b, IR_MUL, b->usize, count, size);
    }
    if (constant_bits(b, count, &known)) return emit_constant(b, b->usize, known * type->size);
    return type->size == 1 ? count : emit_immediate(b, IR_MUL, count, type->size);
}

Address address_of_item(Builder *b, Address first, Type *element, IrRef index) {
    if (UNLIKELY(element->is_dynamic)) {
        IrRef offset = size_of_items(b, element, index);
        return (Address){emit_with(b, IR_INDEX, 0, MACHINE_POINTER, first.base, offset, 1),
                         first.offset, (uint32_t)min_u64(first.alignment, element->alignment)};
    }
    uint128 known = 0;
    if (element->size == 0 || constant_bits(b, index, &known))
        return address_at(b, first, (uint64_t)known * element->size);
    bool is_large = element->size >= ADDRESS_OFFSET_LIMIT;
    if (is_large) index = size_of_items(b, element, index);
    first.base = emit_with(b, IR_INDEX, 0, MACHINE_POINTER, first.base, index,
                           is_large ? 1 : (uint32_t)element->size);
    first.alignment = alignment_at(first.alignment, element->size);
    return first;
}
