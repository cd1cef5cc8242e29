/* Random work on memory: variables, elements, copies, atomics and the stack. */
#include "twin.h"

static void add_place(Generator *g, tn_place place) {
    g->places[g->place_count++] = place;
}

tn_place initialised(Generator *g, tn_place place) {
    twin_store(g, place, pick(g, tn_place_type(g->b, place)));
    return place;
}

tn_place filled(Generator *g, tn_type item, uint32_t length) {
    tn_place array = twin_local(g, tn_array(g->cx, item, length), NULL);
    twin_memory_fill(g, twin_element(g, array, word(g, 0)), pick(g, item), word(g, length));
    return array;
}

/* Its alignment is part of the hash. */
static tn_place over_aligned(Generator *g) {
    uint32_t alignment = 32U << below(g, 8);
    tn_place place = twin_local_aligned(g, palette_type(g), NULL, alignment);
    tn_value address = twin_bit_cast(g, tn_usize(g->cx), twin_address(g, place));
    observe(g, twin_binary(g, TN_REM, TN_CHECKED, address, word(g, alignment)));
    return initialised(g, place);
}

void add_places(Generator *g) {
    g->place_count = 0;
    for (uint32_t count = 1 + below(g, one_in(g, 4) ? 8 : 3); count > 0; count--)
        add_place(g, initialised(g, twin_local(g, palette_type(g), NULL)));
    if (one_in(g, 8)) add_place(g, over_aligned(g));
    if (one_in(g, 5)) add_place(g, initialised(g, twin_local(g, g->record, NULL)));
    if (one_in(g, 3)) add_place(g, twin_global_place(g, g->global));
    if (one_in(g, 8)) add_place(g, twin_global_place(g, g->thread_local));
    g->buffer = one_in(g, 3) ? filled(g, g->u8, one_in(g, 4) ? 20000 : BUFFER_SIZE) : (tn_place){0};
    g->array = one_in(g, 5) ? filled(g, palette_type(g), ARRAY_LENGTH) : (tn_place){0};
}

/* ---- Loads and stores ---- */

static tn_place pick_place(Generator *g) {
    if (g->array.owner && one_in(g, 3))
        return twin_element(g, g->array, pick_masked(g, ARRAY_LENGTH - 1));
    tn_place place = g->places[below(g, g->place_count)];
    tn_type type = tn_place_type(g->b, place);
    if (kind_of(g, type) == TN_KIND_STRUCT && !one_in(g, 3))
        place = twin_field_at(g, place, below(g, tn_field_count(g->cx, type)));
    return place;
}

static void access(Generator *g, tn_place place) {
    if (one_in(g, 8)) place = twin_volatile(g, place);
    if (one_in(g, 2))
        keep(g, twin_load(g, place));
    else
        initialised(g, place);
}

static void access_through_pointer(Generator *g) {
    tn_value pointer = twin_address(g, pick_place(g)), other = twin_address(g, pick_place(g));
    if (tn_same_type(g->cx, tn_value_type(g->b, pointer), tn_value_type(g->b, other)))
        pointer = twin_select(g, pick(g, tn_bool(g->cx)), pointer, other);
    access(g, twin_deref(g, pointer));
}

/* ---- Bytes ---- */

static tn_place byte_at(Generator *g, uint64_t start) {
    tn_value offset = twin_binary(g, TN_ADD, TN_CHECKED, pick_masked(g, 15), word(g, start));
    return twin_element(g, g->buffer, offset);
}

/* The buffer's two halves stay apart at any length. */
static void move_bytes(Generator *g) {
    tn_value count =
        one_in(g, 3) ? pick_masked(g, 255) : word(g, below(g, one_in(g, 2) ? 40 : 300));
    tn_place low = byte_at(g, 0), high = byte_at(g, BUFFER_SIZE / 2);
    switch (below(g, 4)) {
    case 0: twin_memory_copy(g, low, high, count); break;
    case 1: twin_memory_copy(g, high, low, count); break;
    case 2: twin_memory_move(g, low, byte_at(g, 0), count); break;
    default: twin_memory_fill(g, one_in(g, 2) ? low : high, pick(g, g->u8), count); break;
    }
    access(g, byte_at(g, below(g, BUFFER_SIZE - 16)));
    observe(g, twin_load(g, twin_element(g, g->buffer, count)));
}

/* ---- Atomics ---- */

static void atomic_operation(Generator *g) {
    uint32_t bits = 8U << below(g, 5);
    tn_type type = one_in(g, 2) ? tn_int(g->cx, bits) : tn_uint(g->cx, bits);
    tn_place place = initialised(g, twin_local(g, type, NULL));
    tn_value operand = pick(g, type), exchanged;
    tn_ordering ordering = below(g, TN_SEQUENTIAL + 1);
    if (one_in(g, 6)) {
        twin_atomic_store(g, place, operand, one_in(g, 2) ? TN_SEQUENTIAL : TN_RELEASE);
        tn_atomic_fence(g->b, TN_ACQUIRE + below(g, TN_SEQUENTIAL));
    } else if (one_in(g, 4)) {
        keep(g, twin_atomic_compare_exchange(g, place, operand, pick(g, type), ordering, TN_RELAXED,
                                             &exchanged));
        keep(g, exchanged);
    } else {
        keep(g, twin_atomic_update(g, below(g, TN_ATOMIC_MAX + 1), place, operand, ordering));
    }
    keep(g, twin_atomic_load(g, place, TN_ACQUIRE));
}

/* ---- The stack ---- */

static void allocate_on_stack(Generator *g) {
    tn_type type = palette_type(g);
    tn_value mark = tn_stack_save(g->b), last = pick_masked(g, one_in(g, 4) ? 255 : 7);
    tn_value count = twin_binary(g, TN_ADD, TN_CHECKED, last, word(g, 1));
    tn_assume_range(g->b, count, word(g, 1), word(g, 256));
    tn_assume(g->b, twin_compare(g, TN_LT, last, count));
    tn_value items = one_in(g, 2) ? twin_stack_allocate(g, type, count)
                                  : twin_stack_allocate_aligned(g, type, count, 1U << below(g, 12));
    observe(g, twin_pointer_difference(g, twin_address(g, twin_index(g, items, last)), items));
    initialised(g, twin_index(g, items, last));
    initialised(g, twin_index(g, items, word(g, 0)));
    add_operation(g);
    keep(g, twin_load(g, twin_index(g, items, last)));
    if (one_in(g, 2)) tn_stack_restore(g->b, mark);
}

void add_memory_operation(Generator *g) {
    uint32_t roll = below(g, 24);
    if (roll == 0)
        allocate_on_stack(g);
    else if (roll <= 2)
        atomic_operation(g);
    else if (roll <= 4)
        access_through_pointer(g);
    else if (roll <= 9 && g->buffer.owner)
        move_bytes(g);
    else
        access(g, pick_place(g));
}
