/* Each way for a function to hold a managed pointer at a call. A case checks that its cells survive
 * being moved, and where that is plain, how many roots there are. */
#include "collector.h"
#include "program.h"
#include "tenon/exception.h"

#include <stdio.h>
#include <string.h>

static void expect_at(Program *p, int line, tn_value found, uint64_t wanted) {
    char what[80];
    int length = snprintf(what, sizeof what, "%s, line %d", p->name, line);
    tn_call(p->b, p->expect_equal,
            TN_VALUES(tn_string_value(p->b, what, (size_t)length), found, number(p, wanted)));
    p->check_count++;
}

#define EXPECT(found, wanted) expect_at(p, __LINE__, found, wanted)
#define EXPECT_ID(cell, wanted) EXPECT(id_of(p, cell), wanted)
#define EXPECT_ROOTS(wanted) EXPECT(run_collector(p), wanted)

/* Goes on in a new internal function, until end_helper. */
static tn_func begin_helper(Program *p, tn_type result, const tn_type *params, size_t count,
                            uint32_t flags) {
    tn_func helper = tn_declare(p->m, NULL, tn_signature(p->cx, result, params, count, flags));
    p->b = tn_begin(p->m, helper);
    return helper;
}

static void end_helper(Program *p, tn_builder *outer) {
    tn_end(p->b);
    p->b = outer;
}

/* What the optimiser cannot know. */
static tn_value unknown(Program *p, uint64_t value) {
    return tn_load(p->b, tn_volatile(p->b, local_with(p, number(p, value))));
}

static tn_value unknown_truth(Program *p, bool value) {
    return tn_compare(p->b, TN_NE, unknown(p, value), number(p, 0));
}

/* Leaves what is no pointer in the stack that the next call uses. */
static void soil_stack(Program *p) {
    tn_builder *outer = p->b;
    tn_func soil = begin_helper(p, p->none, NULL, 0, 0);
    tn_add_attributes(p->m, soil, TN_FUNC_NOINLINE);
    tn_place words = tn_volatile(p->b, tn_local(p->b, tn_array(p->cx, p->usize, 256), NULL));
    tn_memory_fill(p->b, tn_element(p->b, words, number(p, 0)), number(p, 0x01010101),
                   number(p, 256));
    tn_return_void(p->b);
    end_helper(p, outer);
    tn_call(p->b, soil, NULL, 0);
}

static tn_type pair_type(Program *p) {
    return tn_tuple(p->cx, TN_LAYOUT_C, TN_TYPES(p->pointer, p->pointer));
}

static tn_type large_type(Program *p) {
    return tn_tuple(p->cx, TN_LAYOUT_C,
                    TN_TYPES(p->pointer, p->usize, p->usize, p->usize, p->pointer));
}

/* Its first field is a cell of that id, and its last the next. */
static tn_value make_tuple(Program *p, tn_type type, uint64_t id) {
    uint32_t count = tn_field_count(p->cx, type);
    tn_value items[] = {make_cell(p, id), number(p, 7), number(p, 7), number(p, 7), {0}};
    items[count - 1] = make_cell(p, id + 1);
    return tn_make_aggregate(p->b, type, items, count);
}

static void expect_tuple_at(Program *p, int line, tn_value tuple, uint64_t id) {
    uint32_t last = tn_field_count(p->cx, tn_value_type(p->b, tuple)) - 1;
    expect_at(p, line, id_of(p, tn_member_at(p->b, tuple, 0)), id);
    expect_at(p, line, id_of(p, tn_member_at(p->b, tuple, last)), id + 1);
}

#define EXPECT_TUPLE(tuple, id) expect_tuple_at(p, __LINE__, tuple, id)

/* ---- Values ---- */

static void values(Program *p) {
    enum { COUNT = 20 };
    tn_value cells[COUNT];
    for (int i = 0; i < COUNT; i++) cells[i] = make_cell(p, i);
    for (int i = 0; i < COUNT; i++) {
        EXPECT_ROOTS(COUNT - i);
        EXPECT_ID(cells[i], i);
    }
    EXPECT_ROOTS(0);
}

static void branches(Program *p) {
    tn_value kept = make_cell(p, 1), dropped = make_cell(p, 2);
    tn_block taken = tn_block_new(p->b), other = tn_block_new(p->b);
    tn_block join = tn_block_new_with(p->b, TN_TYPES(p->pointer, pair_type(p)));
    tn_branch(p->b, unknown_truth(p, true), taken, other);
    tn_position(p->b, other);
    tn_jump_with(p->b, join, TN_VALUES(dropped, tn_undefined_value(p->b, pair_type(p))));
    tn_position(p->b, taken);
    EXPECT_ROOTS(1);
    tn_jump_with(p->b, join, TN_VALUES(kept, make_tuple(p, pair_type(p), 3)));
    tn_position(p->b, join);
    EXPECT_ROOTS(3);
    EXPECT_ID(tn_block_param(p->b, join, 0), 1);
    EXPECT_TUPLE(tn_block_param(p->b, join, 1), 3);
}

/* Builds a list in a loop, with a value from before it. */
static void loop(Program *p) {
    tn_builder *b = p->b;
    tn_value before = make_cell(p, 50);
    tn_block body = tn_block_new_with(b, TN_TYPES(p->maybe, p->usize)), again = tn_block_new(b);
    tn_block done = tn_block_new(b);
    tn_jump_with(b, body, TN_VALUES(tn_make_null(b, p->maybe), number(p, 0)));
    tn_position(b, body);
    tn_value count = tn_add(b, tn_block_param(b, body, 1), number(p, 1));
    tn_value head = tn_call(b, p->new_cell, TN_VALUES(tn_add(b, count, id_of(p, before))));
    tn_store(b, cell_field(p, head, "next"), tn_block_param(b, body, 0));
    tn_branch(b, tn_compare(b, TN_LT, count, number(p, 10)), again, done);
    tn_position(b, again);
    tn_jump_with(b, body, TN_VALUES(tn_make_some(b, p->maybe, head), count));
    tn_position(b, done);
    EXPECT_ROOTS(1);
    for (int i = 0; i < 9; i++) head = tn_unwrap(b, tn_load(b, cell_field(p, head, "next")));
    EXPECT_ID(head, 51);
}

static void choices(Program *p) {
    tn_value first = make_cell(p, 1), second = make_cell(p, 2);
    tn_value cell = tn_select(p->b, unknown_truth(p, false), first, second);
    tn_value left = make_tuple(p, large_type(p), 3), right = make_tuple(p, large_type(p), 5);
    tn_value tuple = tn_select(p->b, unknown_truth(p, true), left, right);
    run_collector(p);
    EXPECT_ID(cell, 2);
    EXPECT_TUPLE(tuple, 3);
    EXPECT(tn_cast(p->b, TN_CHECKED, p->usize, tn_compare(p->b, TN_EQ, cell, second)), 1);
}

/* A number stays what it was, and a pointer that is made from one is a root from then on. */
static void casts(Program *p) {
    tn_builder *b = p->b;
    tn_value address = tn_bit_cast(b, p->usize, make_cell(p, 1));
    tn_value plain = tn_bit_cast(b, tn_pointer(p->cx, p->cell, 0), address);
    tn_value cell = tn_bit_cast(b, p->pointer, plain);
    EXPECT_ROOTS(1);
    EXPECT_ID(cell, 1);
    EXPECT(tn_cast(b, TN_CHECKED, p->usize,
                   tn_compare(b, TN_EQ, tn_bit_cast(b, p->usize, plain), address)),
           1);

    tn_type words = tn_array(p->cx, p->usize, 2);
    tn_value bits = tn_bit_cast(b, words, make_tuple(p, pair_type(p), 2));
    tn_value first = tn_item(b, bits, number(p, 0)), pair = tn_bit_cast(b, pair_type(p), bits);
    EXPECT_ROOTS(2);
    EXPECT_TUPLE(pair, 2);
    EXPECT(tn_sub(b, tn_item(b, bits, number(p, 0)), first), 0);
}

/* ---- Addresses within a cell ---- */

static void derived_places(Program *p) {
    tn_builder *b = p->b;
    tn_value cell = make_cell(p, 10);
    tn_place next = cell_field(p, cell, "next"), items = cell_field(p, cell, "items");
    tn_place item = tn_element(b, items, unknown(p, 2));
    tn_value many =
        tn_bit_cast(b, tn_pointer(p->cx, p->usize, TN_POINTER_MANY), tn_address(b, items));
    tn_value further = tn_advance(b, tn_advance(b, many, unknown(p, 1)), unknown(p, 2));
    tn_store(b, next, tn_make_some(b, p->maybe, make_cell(p, 20)));
    EXPECT_ROOTS(1);
    EXPECT(tn_load(b, item), 12);
    EXPECT_ROOTS(1);
    EXPECT(tn_load(b, tn_deref(b, further)), 13);
    EXPECT_ROOTS(1);
    EXPECT(tn_load(b, tn_index(b, further, tn_int_value(b, tn_isize(p->cx), -3))), 10);
    EXPECT_ID(tn_unwrap(b, tn_load(b, next)), 20);
}

static void slices(Program *p) {
    tn_builder *b = p->b;
    tn_type slice = tn_slice(p->cx, p->cell, TN_POINTER_MANAGED);
    tn_value first = tn_bit_cast(b, tn_field_type(p->cx, slice, 0), make_cell(p, 1));
    tn_value held = tn_make_aggregate(b, slice, TN_VALUES(first, number(p, 1)));
    tn_place local = local_with(p, held);
    tn_place some = local_with(p, tn_make_some(b, tn_optional(p->cx, slice), held));
    EXPECT_ROOTS(3);
    tn_value all[] = {held, tn_load(b, local), tn_unwrap(b, tn_load(b, some))};
    for (int i = 0; i < 3; i++)
        EXPECT(tn_load(b, tn_field(b, tn_index(b, all[i], unknown(p, 0)), "id")), 1);
}

/* ---- Aggregates ---- */

static void snapshots(Program *p) {
    tn_place local = local_with(p, make_tuple(p, large_type(p), 1));
    tn_value before = tn_load(p->b, local), cell = make_cell(p, 9);
    tn_store(p->b, cell_field(p, cell, "next"), tn_make_some(p->b, p->maybe, make_cell(p, 8)));
    tn_value copy = tn_load(p->b, tn_deref(p->b, cell));
    tn_store(p->b, local, make_tuple(p, large_type(p), 3));
    EXPECT_ROOTS(5);
    EXPECT_TUPLE(before, 1);
    EXPECT_TUPLE(tn_load(p->b, local), 3);
    EXPECT_ID(tn_unwrap(p->b, tn_member(p->b, copy, "next")), 8);
}

static void arrays(Program *p) {
    tn_builder *b = p->b;
    tn_place grid =
        tn_local_aligned(b, tn_array(p->cx, tn_array(p->cx, large_type(p), 3), 40), NULL, 64);
    tn_place row = tn_element(b, grid, unknown(p, 39));
    for (int i = 0; i < 3; i++)
        tn_store(b, tn_element(b, row, number(p, i)),
                 make_tuple(p, large_type(p), 2 * (uint64_t)i));
    tn_value room = tn_stack_allocate(b, p->usize, unknown(p, 100));
    tn_store(b, tn_volatile(b, tn_deref(b, room)), number(p, 1));
    EXPECT_ROOTS(6);
    for (int i = 0; i < 3; i++)
        EXPECT_TUPLE(tn_load(b, tn_element(b, row, unknown(p, i))), 2 * (uint64_t)i);
}

static void misaligned_field(Program *p) {
    tn_type packed =
        tn_record(p->cx, TN_KIND_STRUCT, "Packed",
                  TN_OPTIONS(tn_record_options, .layout = TN_LAYOUT_C, .c_packed = true));
    tn_add_field(p->cx, packed, "flag", tn_bool(p->cx), NULL);
    tn_add_field(p->cx, packed, "cell", p->pointer, NULL);
    tn_finish_record(p->cx, packed);
    tn_value value =
        tn_make_aggregate(p->b, packed, TN_VALUES(tn_bool_value(p->b, true), make_cell(p, 1)));
    EXPECT_ROOTS(1);
    EXPECT_ID(tn_member(p->b, value, "cell"), 1);
}

/* Variant 0 holds no pointer, 1 a cell and 2 a tuple. */
static void try_variants(Program *p, tn_type type) {
    tn_builder *b = p->b;
    tn_type plain = tn_field_type(p->cx, type, 0), tuple = tn_field_type(p->cx, type, 2);
    tn_value payload = tn_uint_value(b, plain, 0x11);
    tn_place local = local_with(p, tn_make_variant(b, type, 2, make_tuple(p, tuple, 1)));
    EXPECT_ROOTS(2);
    EXPECT_TUPLE(tn_load(b, tn_field_at(b, local, 2)), 1);
    tn_set_tag(b, local, 0);
    tn_store(b, tn_field_at(b, local, 0), payload);
    EXPECT_ROOTS(0);
    EXPECT(tn_cast(b, TN_CHECKED, p->usize, tn_load(b, tn_field_at(b, local, 0))), 0x11);
    tn_set_tag(b, local, 1);
    EXPECT_ROOTS(0);
    tn_store(b, tn_field_at(b, local, 1), make_cell(p, 3));
    tn_value some = tn_make_some(b, tn_optional(p->cx, type), tn_load(b, local));
    tn_value null = tn_make_null(b, tn_optional(p->cx, type));
    EXPECT_ROOTS(2);
    EXPECT_ID(tn_load(b, tn_field_at(b, local, 1)), 3);
    EXPECT_ID(tn_member_at(b, tn_unwrap(b, some), 1), 3);
    EXPECT(tn_cast(b, TN_CHECKED, p->usize, tn_tag(b, null)), 0);
}

static void tagged_unions(Program *p) {
    tn_context *cx = p->cx;
    tn_type plain = tn_tagged_union(
        cx, "Plain", TN_FIELDS({"number", p->usize}, {"cell", p->pointer}, {"pair", pair_type(p)}));
    tn_type flagged =
        tn_tuple(cx, TN_LAYOUT_C, TN_TYPES(p->pointer, p->usize, p->usize, p->pointer));
    tn_type wide = tn_record(cx, TN_KIND_TAGGED_UNION, "Wide", NULL);
    tn_set_backing(
        cx, wide,
        tn_enum(cx, "Kind", tn_int(cx, 64),
                TN_LIST(tn_enumerator, {"number", {5, 0}}, {"cell", {-(uint64_t)2, -(uint64_t)1}},
                        {"tuple", {(1ULL << 32) + 5, 0}}),
                true));
    tn_add_field(cx, wide, "number", p->usize, NULL);
    tn_add_field(cx, wide, "cell", p->pointer, NULL);
    tn_add_field(cx, wide, "tuple", flagged, NULL);
    tn_finish_record(cx, wide);
    try_variants(p, plain);
    try_variants(p, wide);
}

/* The tag is in the unused values of a bool, beside which the smaller payloads lie. */
static void tag_in_niche(Program *p) {
    tn_builder *b = p->b;
    tn_type big = tn_tuple(p->cx, TN_LAYOUT_C, TN_TYPES(p->maybe, p->maybe, tn_bool(p->cx)));
    tn_type type = tn_tagged_union(
        p->cx, "Niched", TN_FIELDS({"number", p->usize}, {"big", big}, {"cell", p->pointer}));
    EXPECT(number(p, tn_tag_layout_of(p->cx, type).in_niche), true);
    tn_value cell = make_cell(p, 1), some = tn_make_some(b, p->maybe, cell);
    tn_value payloads[] = {number(p, 64),
                           tn_make_aggregate(b, big, TN_VALUES(some, some, tn_bool_value(b, true))),
                           cell};
    tn_value all[3];
    for (uint32_t i = 0; i < 3; i++) all[i] = tn_make_variant(b, type, i, payloads[i]);
    EXPECT_ROOTS(3);
    EXPECT(tn_member_at(b, all[0], 0), 64);
    EXPECT_ID(tn_unwrap(b, tn_member_at(b, tn_member_at(b, all[1], 1), 1)), 1);
    EXPECT_ID(tn_member_at(b, all[2], 2), 1);
}

/* ---- Locals ---- */

static void unwritten_locals(Program *p) {
    tn_builder *b = p->b;
    tn_place scalar = tn_local(b, p->pointer, "scalar"),
             tuple = tn_local(b, large_type(p), "tuple");
    tn_place shown = tn_local(b, large_type(p), "shown");
    tn_store(b, tn_volatile(b, tn_local(b, tn_pointer(p->cx, large_type(p), 0), NULL)),
             tn_address(b, shown));
    tn_value unwritten = tn_load(b, tn_local(b, p->pointer, NULL));
    tn_value wrapped = tn_make_some(b, p->maybe, tn_undefined_value(b, p->pointer));
    tn_value holed =
        tn_make_aggregate(b, tn_tuple(p->cx, TN_LAYOUT_C, TN_TYPES(large_type(p), p->pointer)),
                          TN_VALUES(tn_undefined_value(b, large_type(p)), make_cell(p, 5)));
    EXPECT_ROOTS(1);
    EXPECT_ID(tn_member_at(b, holed, 1), 5);
    tn_store(b, scalar, unwritten);
    tn_store(b, scalar, tn_unwrap(b, wrapped));
    tn_store(b, tn_field_at(b, tuple, 0), make_cell(p, 1));
    EXPECT_ROOTS(1);
    tn_store(b, tn_field_at(b, tuple, 4), make_cell(p, 2));
    tn_store(b, scalar, make_cell(p, 3));
    EXPECT_TUPLE(tn_load(b, tuple), 1);
    EXPECT_ID(tn_load(b, scalar), 3);
}

/* On the second turn, what the first left in the local is stale. */
static void scopes(Program *p) {
    tn_builder *b = p->b;
    tn_block body = tn_block_new_with(b, TN_TYPES(p->usize)), again = tn_block_new(b),
             done = tn_block_new(b);
    tn_jump_with(b, body, TN_VALUES(number(p, 0)));
    tn_position(b, body);
    tn_scope_begin(b);
    tn_place tuple = tn_local(b, large_type(p), NULL), shown = tn_local(b, p->pointer, NULL);
    tn_store(b, tn_field_at(b, tuple, 0), make_cell(p, 1));
    tn_store(b, tn_field_at(b, tuple, 4), make_cell(p, 2));
    tn_store(b, tn_deref(b, tn_load(b, local_with(p, tn_address(b, shown)))), make_cell(p, 3));
    tn_value inside = run_collector(p);
    tn_value sum =
        tn_add(b, id_of(p, tn_load(b, tn_field_at(b, tuple, 0))), id_of(p, tn_load(b, shown)));
    tn_scope_end(b);
    tn_value outside = run_collector(p);
    tn_branch(b, tn_compare(b, TN_EQ, tn_block_param(b, body, 0), number(p, 0)), again, done);
    tn_position(b, again);
    tn_jump_with(b, body, TN_VALUES(unknown(p, 1)));
    tn_position(b, done);
    EXPECT(inside, 3);
    EXPECT(outside, 0);
    EXPECT(sum, 4);
}

/* The callee reaches the caller's array through a plain slice. */
static void lent_array(Program *p) {
    tn_builder *b = p->b;
    tn_type slice = tn_slice(p->cx, p->pointer, 0);
    tn_func fill = begin_helper(p, p->none, TN_TYPES(slice), TN_SIGNATURE_TENON);
    for (int i = 0; i < 3; i++)
        tn_store(p->b, tn_index(p->b, tn_param(p->b, 0), number(p, i)), make_cell(p, i));
    tn_return_void(p->b);
    end_helper(p, b);
    tn_place array = tn_local(b, tn_array(p->cx, p->pointer, 3), NULL);
    tn_value first = tn_bit_cast(b, tn_field_type(p->cx, slice, 0), tn_address(b, array));
    tn_call(b, fill, TN_VALUES(tn_make_aggregate(b, slice, TN_VALUES(first, number(p, 3)))));
    EXPECT_ROOTS(3);
    for (int i = 0; i < 3; i++) EXPECT_ID(tn_load(b, tn_element(b, array, number(p, i))), i);
}

/* ---- Calls ---- */

static void pass_and_return(Program *p, tn_type tuple, uint32_t flags, bool in_place) {
    enum { SCALARS = 9 };
    tn_builder *b = p->b;
    tn_type params[1 + SCALARS] = {tuple};
    tn_value args[1 + SCALARS] = {make_tuple(p, tuple, 1)};
    for (int i = 1; i <= SCALARS; i++) params[i] = p->pointer, args[i] = make_cell(p, 10 + i);

    tn_func callee = begin_helper(p, tuple, params, 1 + SCALARS, flags);
    tn_add_attributes(p->m, callee, TN_FUNC_INLINE);
    EXPECT_ROOTS(2 + 2 + SCALARS);
    EXPECT_TUPLE(tn_param(p->b, 0), 1);
    for (int i = 1; i <= SCALARS; i++) EXPECT_ID(tn_param(p->b, i), 10 + i);
    tn_value result = make_tuple(p, tuple, 3);
    if (in_place) tn_store(p->b, tn_result_place(p->b), result);
    EXPECT_ROOTS(2 + 2);
    tn_return(p->b, in_place ? tn_load(p->b, tn_result_place(p->b)) : result);
    end_helper(p, b);

    tn_value returned = tn_call(b, callee, args, 1 + SCALARS);
    EXPECT_ROOTS(4);
    EXPECT_TUPLE(args[0], 1);
    EXPECT_TUPLE(returned, 3);
}

static void conventions(Program *p) {
    const uint32_t flags[] = {0, TN_SIGNATURE_TENON, TN_SIGNATURE_TAIL};
    for (int i = 0; i < 6; i++) {
        pass_and_return(p, pair_type(p), flags[i / 2], i % 2);
        pass_and_return(p, large_type(p), flags[i / 2], i % 2);
    }
}

static tn_value last_item(Program *p, tn_value items) {
    return tn_item(p->b, items, number(p, CELL_ITEMS - 1));
}

/* An aggregate that has no roots travels by address, which must never be one within a cell. */
static void pass_items(Program *p, uint32_t flags) {
    tn_builder *b = p->b;
    tn_type items = tn_array(p->cx, p->usize, CELL_ITEMS);
    tn_func echo = begin_helper(p, items, TN_TYPES(items), flags);
    run_collector(p);
    tn_return(p->b, tn_param(p->b, 0));
    end_helper(p, b);

    tn_type constant = tn_pointer(p->cx, p->cell, TN_POINTER_MANAGED | TN_POINTER_CONST);
    tn_place from = cell_field(p, tn_bit_cast(b, constant, make_cell(p, 10)), "items");
    tn_place to = cell_field(p, make_cell(p, 20), "items");
    tn_value truth = unknown_truth(p, true), left = tn_load(b, to), right = tn_load(b, from);
    tn_value chosen = tn_select(b, truth, left, right);
    tn_place view = tn_value_place(b, tn_load(b, to));
    tn_store(b, to, tn_call(b, echo, TN_VALUES(tn_load(b, from))));
    EXPECT(last_item(p, tn_load(b, to)), 13);
    EXPECT(last_item(p, chosen), 23);
    EXPECT(last_item(p, tn_load(b, view)), 23);
}

static void plain_parts_of_cells(Program *p) {
    pass_items(p, 0);
    pass_items(p, TN_SIGNATURE_TENON);
    pass_items(p, TN_SIGNATURE_TAIL);
}

/* It has no roots, so an optimiser puts its call of the collector in the caller's frame. */
static void inlined_callee(Program *p) {
    tn_builder *b = p->b;
    tn_func callee = begin_helper(p, p->usize, TN_TYPES(large_type(p)), TN_SIGNATURE_TENON);
    tn_add_attributes(p->m, callee, TN_FUNC_INLINE);
    tn_value id = id_of(p, tn_member_at(p->b, tn_param(p->b, 0), 4));
    tn_return(p->b, tn_add(p->b, id, run_collector(p)));
    end_helper(p, b);
    tn_value tuple = make_tuple(p, large_type(p), 10);
    EXPECT(tn_call(b, callee, &tuple, 1), 11 + 2);
    EXPECT(tn_call(b, callee, &tuple, 1), 11 + 2);
    EXPECT_TUPLE(tuple, 10);
}

/* Each level holds a cell, and calls the next through C. The last one counts the roots. */
static void frames_of_c(Program *p) {
    tn_builder *outer = p->b;
    tn_func level = begin_helper(p, p->usize, TN_TYPES(p->usize), 0);
    tn_builder *b = p->b;
    tn_value self = tn_func_value(b, level), depth = tn_param(b, 0);
    tn_func through = tn_declare(p->m, "call_through_c",
                                 TN_SIGNATURE(p->cx, p->usize, tn_value_type(b, self), p->usize));
    tn_block last = tn_block_new(b), deeper = tn_block_new(b);
    tn_branch(b, tn_compare(b, TN_EQ, depth, number(p, 0)), last, deeper);
    tn_position(b, last);
    tn_return(b, run_collector(p));
    tn_position(b, deeper);
    tn_value cell = tn_call(b, p->new_cell, &depth, 1);
    tn_value below = tn_call(b, through, TN_VALUES(self, tn_sub(b, depth, number(p, 1))));
    tn_return(b, tn_add(b, below, id_of(p, cell)));
    end_helper(p, outer);
    EXPECT(tn_call(outer, level, TN_VALUES(number(p, 10))), 10 + 55);
}

static void bounce(Program *p, uint32_t flags) {
    tn_builder *outer = p->b;
    tn_type large = large_type(p);
    tn_func pong =
        tn_declare(p->m, NULL, tn_signature(p->cx, large, TN_TYPES(p->usize, large, large), flags));
    tn_func ping = begin_helper(p, large, TN_TYPES(p->usize, large), flags);
    tn_value fresh = make_tuple(p, large, 100);
    tn_tail_call(p->b, pong, TN_VALUES(tn_param(p->b, 0), fresh, tn_param(p->b, 1)));
    tn_end(p->b);

    tn_builder *b = p->b = tn_begin(p->m, pong);
    tn_block done = tn_block_new(b), again = tn_block_new(b);
    tn_branch(b, tn_compare(b, TN_EQ, tn_param(b, 0), number(p, 0)), done, again);
    tn_position(b, again);
    run_collector(p);
    tn_tail_call(b, ping, TN_VALUES(tn_sub(b, tn_param(b, 0), number(p, 1)), tn_param(b, 2)));
    tn_position(b, done);
    EXPECT_ROOTS(4);
    EXPECT_TUPLE(tn_param(b, 1), 100);
    tn_return(b, tn_param(b, 2));
    end_helper(p, outer);
    EXPECT_TUPLE(tn_call(outer, ping, TN_VALUES(number(p, 50), make_tuple(p, large, 1))), 1);
}

static void tail_calls(Program *p) {
    bounce(p, TN_SIGNATURE_TAIL);
    bounce(p, TN_SIGNATURE_TENON);
}

/* ---- Exceptions ---- */

/* Holds a cell of its own, and throws a tuple. */
static tn_func define_thrower(Program *p) {
    tn_builder *outer = p->b;
    tn_func thrower = begin_helper(p, p->none, NULL, 0, 0);
    tn_value own = make_cell(p, 40);
    tn_block cleanup = tn_cleanup_new(p->b);
    tn_set_handler(p->b, cleanup);
    tn_throw(p->b, make_tuple(p, large_type(p), 20));
    tn_set_handler(p->b, (tn_block){0});
    tn_position(p->b, cleanup);
    run_collector(p);
    EXPECT_ID(own, 40);
    tn_resume(p->b, cleanup);
    end_helper(p, outer);
    return thrower;
}

static void handlers(Program *p) {
    tn_builder *b = p->b;
    tn_func thrower = define_thrower(p);
    tn_value for_handler = make_cell(p, 1);
    tn_place local = local_with(p, for_handler);
    tn_block caught = tn_catch_new(b, large_type(p));
    tn_set_handler(b, caught);
    tn_block anything = tn_catch_all_new(b);
    tn_set_handler(b, anything);
    tn_store(b, local, make_cell(p, 2));
    tn_call(b, thrower, NULL, 0);
    tn_trap(b);

    tn_position(b, anything);
    tn_set_handler(b, caught);
    EXPECT_ROOTS(2 + 2);
    tn_rethrow(b, tn_block_param(b, anything, 0));

    tn_position(b, caught);
    tn_set_handler(b, (tn_block){0});
    run_collector(p);
    EXPECT_ID(for_handler, 1);
    EXPECT_ID(tn_load(b, local), 2);
    EXPECT_TUPLE(tn_block_param(b, caught, 0), 20);
}

/* A function that has roots, and a large buffer that it never writes, around which they lie. It
 * throws, or else gives the number of roots. */
static tn_func define_holder(Program *p, uint64_t buffer_words) {
    tn_builder *outer = p->b;
    tn_func holder = begin_helper(p, p->usize, TN_TYPES(tn_bool(p->cx), p->pointer), 0);
    tn_builder *b = p->b;
    tn_place buffer = tn_local(b, tn_array(p->cx, p->usize, buffer_words), NULL);
    tn_store(b, tn_volatile(b, tn_element(b, buffer, unknown(p, 0))), number(p, 0));
    tn_block caught = tn_catch_new(b, tn_bool(p->cx));
    tn_block throws = tn_block_new(b), returns = tn_block_new(b);
    tn_value count = run_collector(p);
    tn_branch(b, tn_param(b, 0), throws, returns);
    tn_position(b, throws);
    tn_set_handler(b, caught);
    tn_throw(b, count);
    tn_position(b, returns);
    tn_return(b, tn_add(b, count, id_of(p, tn_param(b, 1))));
    tn_position(b, caught);
    tn_return(b, id_of(p, tn_param(b, 1)));
    end_helper(p, outer);
    return holder;
}

/* One call reaches each function in turn, so each has in its frame what the last one left. */
static void abandoned_frames(Program *p) {
    enum { COUNT = 4 };
    tn_builder *b = p->b;
    tn_value holders[COUNT];
    for (int i = 0; i < COUNT; i++)
        holders[i] = tn_func_value(b, define_holder(p, 1500 - 400 * (i % 3)));
    tn_value all =
        tn_make_aggregate(b, tn_array(p->cx, tn_value_type(b, holders[0]), COUNT), holders, COUNT);
    tn_place turn = local_with(p, unknown(p, 0)), total = local_with(p, number(p, 0));
    tn_block body = tn_block_new(b), done = tn_block_new(b), caught = tn_catch_new(b, p->usize);
    tn_jump(b, body);
    tn_position(b, body);
    tn_value cell = make_cell(p, 100), now = tn_load(b, turn);
    tn_set_handler(b, caught);
    tn_value last = tn_call_indirect(
        b, tn_item(b, all, now), TN_VALUES(tn_compare(b, TN_LT, now, number(p, COUNT - 1)), cell));
    tn_set_handler(b, (tn_block){0});
    tn_jump(b, done);
    tn_position(b, caught);
    tn_store(b, total, tn_add(b, tn_load(b, total), tn_block_param(b, caught, 0)));
    tn_store(b, turn, tn_add(b, now, number(p, 1)));
    tn_jump(b, body);
    tn_position(b, done);
    EXPECT(tn_add(b, last, tn_load(b, total)), 100 + COUNT);
}

/* ---- The whole ---- */

#define CASE(build) {#build, build}

static const struct {
    const char *name;
    void (*build)(Program *p);
} cases[] = {
    CASE(values),
    CASE(branches),
    CASE(loop),
    CASE(choices),
    CASE(casts),
    CASE(derived_places),
    CASE(slices),
    CASE(snapshots),
    CASE(arrays),
    CASE(misaligned_field),
    CASE(tagged_unions),
    CASE(tag_in_niche),
    CASE(unwritten_locals),
    CASE(scopes),
    CASE(lent_array),
    CASE(conventions),
    CASE(plain_parts_of_cells),
    CASE(inlined_callee),
    CASE(frames_of_c),
    CASE(tail_calls),
    CASE(handlers),
    CASE(abandoned_frames),
};

void build_cases(Program *p) {
    tn_builder *runner =
        tn_begin(p->m, tn_declare(p->m, "run_cases", TN_SIGNATURE(p->cx, p->none)));
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        tn_func function = begin_helper(p, p->none, NULL, 0, 0);
        p->name = cases[i].name;
        tn_set_source(p->m, function.symbol, p->name, (tn_location){0});
        cases[i].build(p);
        tn_return_void(p->b);
        end_helper(p, runner);
        soil_stack(p);
        tn_call(runner, function, NULL, 0);
    }
    tn_return_void(runner);
    tn_end(runner);
}
