/* Places, loads, stores and atomics, for the builder and as C. */
#include "twin_text.h"

static uint32_t room_of(Generator *g, tn_place place) {
    return cells_in(g, tn_place_type(g->b, place));
}

static tn_place make_room(Generator *g, tn_place place, uint32_t alignment) {
    define_place(g, place);
    write_c(g, "_Alignas(%u) Cell m%u[%u]; p%u = m%u;", alignment, place.index, room_of(g, place),
            place.index, place.index);
    return place;
}

static tn_value loaded(Generator *g, tn_value value, tn_place place) {
    define(g, value);
    write_c(g, "reference_move(v%u, p%u, %u);", value.index, place.index, room_of(g, place));
    return value;
}

static void write_store(Generator *g, tn_place place, tn_value value) {
    write_c(g, "reference_move(p%u, v%u, %u);", place.index, value.index, room_of(g, place));
}

static void write_move(Generator *g, tn_place to, tn_place from, tn_value count) {
    write_c(g, "reference_move(p%u, p%u, v%u->bits * %u);", to.index, from.index, count.index,
            room_of(g, to));
}

tn_place twin_local(Generator *g, tn_type type, const char *name) {
    return make_room(g, tn_local(g->b, type, name), 0);
}

tn_place twin_local_aligned(Generator *g, tn_type type, const char *name, uint32_t alignment) {
    return make_room(g, tn_local_aligned(g->b, type, name, alignment), alignment);
}

tn_place twin_global_place(Generator *g, tn_global global) {
    tn_place place = define_place(g, tn_global_place(g->b, global));
    write_c(g, "p%u = s%" PRIu64 "_%u;", place.index, g->seed, global.symbol.index);
    return place;
}

tn_place twin_field_at(Generator *g, tn_place record, uint32_t index) {
    tn_place place = define_place(g, tn_field_at(g->b, record, index));
    write_c(g, "p%u = p%u + %u;", place.index, record.index,
            cells_before(g, tn_place_type(g->b, record), index));
    return place;
}

tn_place twin_element(Generator *g, tn_place array, tn_value index) {
    tn_place place = define_place(g, tn_element(g->b, array, index));
    write_c(g, "p%u = p%u + v%u->bits * %u;", place.index, array.index, index.index,
            room_of(g, place));
    return place;
}

tn_place twin_index(Generator *g, tn_value pointer, tn_value index) {
    tn_place place = define_place(g, tn_index(g->b, pointer, index));
    write_c(g, "p%u = (Cell *)(uintptr_t)v%u->bits + v%u->bits * %u;", place.index, pointer.index,
            index.index, room_of(g, place));
    return place;
}

tn_place twin_deref(Generator *g, tn_value pointer) {
    tn_place place = define_place(g, tn_deref(g->b, pointer));
    write_c(g, "p%u = (Cell *)(uintptr_t)v%u->bits;", place.index, pointer.index);
    return place;
}

tn_value twin_address(Generator *g, tn_place place) {
    tn_value result = define(g, tn_address(g->b, place));
    write_c(g, "v%u->bits = (uintptr_t)p%u;", result.index, place.index);
    return result;
}

static tn_value allocated(Generator *g, tn_value result, tn_type type, tn_value count) {
    define(g, result);
    write_c(g, "v%u->bits = (uintptr_t)__builtin_alloca(v%u->bits * sizeof(Cell[%u]));",
            result.index, count.index, cells_in(g, type));
    return result;
}

tn_value twin_stack_allocate(Generator *g, tn_type type, tn_value count) {
    return allocated(g, tn_stack_allocate(g->b, type, count), type, count);
}

tn_value twin_stack_allocate_aligned(Generator *g, tn_type type, tn_value count,
                                     uint32_t alignment) {
    return allocated(g, tn_stack_allocate_aligned(g->b, type, count, alignment), type, count);
}

tn_place twin_volatile(Generator *g, tn_place place) {
    tn_place view = define_place(g, tn_volatile(g->b, place));
    write_c(g, "p%u = p%u;", view.index, place.index);
    return view;
}

/* Of an `x` that is not below `y`. */
tn_value twin_pointer_difference(Generator *g, tn_value x, tn_value y) {
    tn_value result = define(g, tn_pointer_difference(g->b, x, y));
    write_c(g, "v%u->bits = (v%u->bits - v%u->bits) / sizeof(Cell[%u]);", result.index, x.index,
            y.index, cells_in(g, tn_child_type(g->cx, tn_value_type(g->b, x))));
    return result;
}

/* A program reads and writes each byte as one type only. */
static tn_alias_class class_of(Generator *g, tn_place place) {
    return g->alias_classes[tn_place_type(g->b, place).index % ALIAS_CLASSES];
}

tn_value twin_load(Generator *g, tn_place place) {
    tn_alias_class in = class_of(g, place);
    return loaded(g, in.owner ? tn_load_in_class(g->b, place, in) : tn_load(g->b, place), place);
}

void twin_store(Generator *g, tn_place place, tn_value value) {
    tn_alias_class in = class_of(g, place);
    if (in.owner)
        tn_store_in_class(g->b, place, value, in);
    else
        tn_store(g->b, place, value);
    write_store(g, place, value);
}

void twin_memory_copy(Generator *g, tn_place to, tn_place from, tn_value count) {
    tn_memory_copy(g->b, to, from, count);
    write_move(g, to, from, count);
}

void twin_memory_move(Generator *g, tn_place to, tn_place from, tn_value count) {
    tn_memory_move(g->b, to, from, count);
    write_move(g, to, from, count);
}

void twin_memory_fill(Generator *g, tn_place to, tn_value item, tn_value count) {
    tn_memory_fill(g->b, to, item, count);
    write_c(g, "reference_fill(p%u, v%u, %u, v%u->bits);", to.index, item.index, size_of(g, item),
            count.index);
}

tn_value twin_atomic_load(Generator *g, tn_place place, tn_ordering ordering) {
    return loaded(g, tn_atomic_load(g->b, place, ordering), place);
}

void twin_atomic_store(Generator *g, tn_place place, tn_value value, tn_ordering ordering) {
    tn_atomic_store(g->b, place, value, ordering);
    write_store(g, place, value);
}

tn_value twin_atomic_update(Generator *g, tn_atomic_op op, tn_place place, tn_value operand,
                            tn_ordering ordering) {
    tn_value before = loaded(g, tn_atomic_update(g->b, op, place, operand, ordering), place);
    write_c(g, "reference_atomic_update(p%u, %#x, %d, v%u);", place.index, shape_of(g, operand), op,
            operand.index);
    return before;
}

tn_value twin_atomic_compare_exchange(Generator *g, tn_place place, tn_value expected,
                                      tn_value desired, tn_ordering success, tn_ordering failure,
                                      tn_value *exchanged) {
    tn_value before = loaded(
        g, tn_atomic_compare_exchange(g->b, place, expected, desired, success, failure, exchanged),
        place);
    define(g, *exchanged);
    write_c(g, "if ((v%u->bits = p%u->bits == v%u->bits)) *p%u = *v%u;", exchanged->index,
            place.index, expected.index, place.index, desired.index);
    return before;
}
