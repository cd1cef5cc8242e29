/* Each misuse of the builder, and the message that it gets. */
#include "tests/support/running.h"

static tn_builder *begin_void(Fixture *f) {
    return begin(f, NULL, TN_SIGNATURE(f->cx, f->none));
}

static tn_value one(tn_builder *b, tn_type type) {
    return tn_int_value(b, type, 1);
}

static tn_type point_type(Fixture *f) {
    return tn_struct(f->cx, "Point", TN_LAYOUT_C, TN_FIELDS({"x", f->i32}, {"y", f->i32}));
}

/* Runs `call` in a function of its own, where the builder is `b`. */
#define assert_refused(f, call, code, message) \
    do {                                       \
        tn_builder *b = begin_void(f);         \
        call;                                  \
        assert_true(tn_builder_failed(b));     \
        assert_false(tn_end(b));               \
        assert_error((f)->cx, code, message);  \
    } while (0)

static void the_first_error_is_kept_with_its_location_and_types(void **state) {
    Fixture *f = *state;
    tn_builder *b = begin_void(f);
    tn_set_location(b, (tn_location){tn_source_file(f->cx, "demo.src"), 7, 12});
    tn_store(b, tn_local(b, f->u8, "x"), one(b, f->u64));
    tn_value later = tn_add(b, one(b, f->u8), one(b, f->i8));
    assert_int_equal(later.owner, 0);
    assert_false(tn_end(b));

    const tn_error *error = tn_context_error(f->cx);
    assert_string_equal(error->call, "tn_store");
    assert_int_equal(error->location.line, 7);
    assert_true(tn_same_type(f->cx, error->expected, f->u8));
    assert_true(tn_same_type(f->cx, error->actual, f->u64));
    assert_error(f->cx, TN_ERROR_TYPE,
                 "demo.src:7:12: tn_store: cannot store u64 in a place of type u8");
}

static void scopes_must_be_well_formed(void **state) {
    Fixture *f = *state;
    assert_refused(f, tn_scope_end(b), TN_ERROR_STATE, "tn_scope_end: no scope has begun");
    assert_refused(f, tn_scope_begin_inlined(b, NULL, (tn_location){0}), TN_ERROR_ARGUMENT,
                   "tn_scope_begin_inlined: an inlined function needs a name");
    assert_refused(f, tn_scope_begin_inlined(b, "f", (tn_location){99, 1, 1}), TN_ERROR_HANDLE,
                   "tn_scope_begin_inlined: file 99 is none of this context's");
}

static void operands_must_match(void **state) {
    Fixture *f = *state;
    assert_refused(f, tn_add(b, one(b, f->u8), one(b, f->i8)), TN_ERROR_TYPE,
                   "tn_add: the operands differ in sign: u8 and i8");
    assert_refused(f, tn_compare(b, TN_LT, one(b, f->u8), one(b, f->u32)), TN_ERROR_TYPE,
                   "tn_compare: the operands differ in type: u8 and u32");
    assert_refused(f, tn_mul(b, tn_bool_value(b, true), tn_bool_value(b, true)), TN_ERROR_TYPE,
                   "tn_mul: expected an integer or a float, found bool");
    assert_refused(f, tn_binary(b, TN_SHL, TN_CHECKED, one(b, f->u8), one(b, f->i8)), TN_ERROR_TYPE,
                   "tn_binary: expected an unsigned integer as the count, found i8");
    assert_refused(f, tn_unary(b, TN_SQRT, one(b, f->u8)), TN_ERROR_TYPE,
                   "tn_unary: expected a float, found u8");
    assert_refused(f, tn_cast(b, TN_CHECKED, f->boolean, one(b, f->u8)), TN_ERROR_TYPE,
                   "tn_cast: cannot cast u8 to bool");
    assert_refused(f, tn_bit_cast(b, f->f32, one(b, f->u64)), TN_ERROR_TYPE,
                   "tn_bit_cast: u64 and f32 differ in their number of bits");
    assert_refused(f, tn_int_value(b, f->u8, 256), TN_ERROR_ARGUMENT,
                   "tn_int_value: u8 cannot hold 256");
}

static void an_empty_vector_is_no_scalar(void **state) {
    Fixture *f = *state;
    tn_type empty = tn_vector(f->cx, f->u8, 0);
    assert_refused(f, tn_cast(b, TN_CHECKED, f->u32, tn_undefined_value(b, empty)), TN_ERROR_TYPE,
                   "tn_cast: cannot cast @Vector(0, u8) to u32");
    assert_refused(f, tn_binary(b, TN_SHL, TN_CHECKED, one(b, f->u8), tn_undefined_value(b, empty)),
                   TN_ERROR_TYPE, "tn_binary: cannot shift u8 by @Vector(0, u8)");
}

static void const_places_are_not_written(void **state) {
    Fixture *f = *state;
    tn_type points = tn_array(f->cx, point_type(f), 4);
    tn_type pointers[] = {
        tn_pointer(f->cx, points, TN_POINTER_CONST),
        tn_pointer(f->cx, tn_child_type(f->cx, points), TN_POINTER_CONST | TN_POINTER_MANY),
        tn_slice(f->cx, tn_child_type(f->cx, points), TN_POINTER_CONST)};
    for (size_t i = 0; i < 3; i++) {
        tn_builder *b = begin(f, NULL, TN_SIGNATURE(f->cx, f->none, pointers[i]));
        tn_store(b, tn_field(b, tn_index(b, tn_param(b, 0), one(b, f->u8)), "y"), one(b, f->i32));
        assert_error(f->cx, TN_ERROR_CONST, "tn_store: cannot write to a const place of type i32");
    }
    tn_builder *b = begin(f, NULL, TN_SIGNATURE(f->cx, tn_pointer(f->cx, points, 0), pointers[0]));
    tn_return(b, tn_param(b, 0));
    assert_error(f->cx, TN_ERROR_TYPE,
                 "tn_return: '(unnamed)' returns *[4]Point, not *const [4]Point");
}

static void fields_and_elements_must_exist(void **state) {
    Fixture *f = *state;
    tn_type point = point_type(f), pair = tn_array(f->cx, f->u8, 1);
    assert_refused(f, tn_field(b, tn_local(b, point, NULL), "z"), TN_ERROR_ARGUMENT,
                   "tn_field: Point has no field named 'z'");
    assert_refused(f, tn_member_at(b, tn_undefined_value(b, point), 2), TN_ERROR_ARGUMENT,
                   "tn_member_at: Point has no field 2");
    assert_refused(f, tn_element(b, tn_local(b, pair, NULL), one(b, f->u8)), TN_ERROR_ARGUMENT,
                   "tn_element: index 1 is outside [1]u8");
    assert_refused(f,
                   tn_element(b, tn_local(b, pair, NULL),
                              tn_wide_value(b, tn_uint(f->cx, 128), (tn_wide){0, 1})),
                   TN_ERROR_ARGUMENT, "tn_element: u64 cannot hold 0x10000000000000000");
    assert_refused(f, tn_make_aggregate(b, point, TN_VALUES(one(b, f->i32))), TN_ERROR_ARGUMENT,
                   "tn_make_aggregate: Point has 2 fields, but 1 was given");
    assert_refused(f, tn_make_aggregate(b, point, TN_VALUES(one(b, f->i32), one(b, f->u32))),
                   TN_ERROR_TYPE, "tn_make_aggregate: field 1 must be i32, not u32");
    assert_refused(f, tn_deref(b, one(b, f->usize)), TN_ERROR_TYPE,
                   "tn_deref: expected a pointer, found u64");
}

static void a_pointer_to_a_packed_field_is_no_plain_pointer(void **state) {
    Fixture *f = *state;
    tn_type word = tn_struct(
        f->cx, "Word", TN_LAYOUT_PACKED,
        TN_FIELDS({"low", tn_uint(f->cx, 3)}, {"mid", f->u8}, {"top", tn_uint(f->cx, 5)}));
    assert_refused(f,
                   tn_store(b, tn_local(b, tn_pointer(f->cx, f->u8, 0), NULL),
                            tn_address(b, tn_field(b, tn_local(b, word, NULL), "mid"))),
                   TN_ERROR_TYPE, "tn_store: cannot store *align(2:3:2) u8 in a place of type *u8");
}

static tn_type pointer_into_widest_host(Fixture *f, tn_type type, uint16_t offset, uint16_t width) {
    return tn_pointer_with(f->cx, type,
                           TN_OPTIONS(tn_pointer_options, .bits = {17, offset, width}));
}

static void a_host_of_17_bytes_holds_only_a_bit_field_that_needs_it(void **state) {
    Fixture *f = *state;
    tn_type u128 = tn_uint(f->cx, 128);
    pointer_into_widest_host(f, u128, 7, 122);
    assert_no_error(f->cx);
    const char *message = "tn_pointer_with: a host of 17 bytes is for an integer or an enum that "
                          "has bits in them all";
    pointer_into_widest_host(f, f->u8, 0, 8);
    assert_error(f->cx, TN_ERROR_ARGUMENT, message);
    pointer_into_widest_host(f, f->u8, 128, 8);
    assert_error(f->cx, TN_ERROR_ARGUMENT, message);
    pointer_into_widest_host(f, tn_tuple(f->cx, TN_LAYOUT_PACKED, &u128, 1), 1, 128);
    assert_error(f->cx, TN_ERROR_ARGUMENT, message);
}

static void calls_and_returns_follow_the_signature(void **state) {
    Fixture *f = *state;
    tn_func twice = tn_declare(f->m, "twice", TN_SIGNATURE(f->cx, f->i32, f->i32));
    assert_refused(f, tn_call(b, twice, TN_VALUES(one(b, f->u32))), TN_ERROR_TYPE,
                   "tn_call: argument 0 must be i32, not u32");
    assert_refused(f, tn_call(b, twice, NULL, 0), TN_ERROR_ARGUMENT,
                   "tn_call: fn (i32) i32 takes 1 argument, but 0 were given");
    assert_refused(f, tn_call_indirect(b, one(b, f->u64), NULL, 0), TN_ERROR_TYPE,
                   "tn_call_indirect: expected a pointer to a function, found u64");
    assert_refused(
        f, tn_tail_call(b, twice, NULL, 0), TN_ERROR_TYPE,
        "tn_tail_call: a function of type fn () void cannot tail-call one of fn (i32) i32, unless "
        "both have TN_SIGNATURE_TENON or both TN_SIGNATURE_TAIL");
    assert_refused(f, tn_param(b, 0), TN_ERROR_ARGUMENT,
                   "tn_param: '(unnamed)' has no parameter 0");
    tn_return_void(tn_begin(f->m, twice));
    assert_error(f->cx, TN_ERROR_TYPE, "tn_return_void: 'twice' returns i32, not void");
}

static void blocks_end_exactly_once(void **state) {
    Fixture *f = *state;
    assert_false(tn_end(begin(f, "open", TN_SIGNATURE(f->cx, f->none))));
    assert_error(f->cx, TN_ERROR_FLOW, "tn_end: block 0 of 'open' has no terminator");

    tn_builder *dangling = begin(f, "dangling", TN_SIGNATURE(f->cx, f->none));
    tn_jump(dangling, tn_block_new(dangling));
    assert_false(tn_end(dangling));
    assert_error(f->cx, TN_ERROR_FLOW, "tn_end: block 1 of 'dangling' has no terminator");

    assert_refused(f, (tn_return_void(b), tn_trap(b)), TN_ERROR_FLOW,
                   "tn_trap: block 0 already has its terminator");
    assert_refused(f, tn_jump(b, tn_current_block(b)), TN_ERROR_FLOW,
                   "tn_jump: cannot jump to the entry block");
    assert_refused(f, tn_jump(b, tn_block_new_with(b, TN_TYPES(f->u8))), TN_ERROR_ARGUMENT,
                   "tn_jump: block 1 takes 1 argument, but 0 were given");
}

static void switch_cases_are_apart_and_constant(void **state) {
    Fixture *f = *state;
    tn_builder *b = begin(f, NULL, TN_SIGNATURE(f->cx, f->none, f->i8));
    tn_block first = tn_block_new(b), second = tn_block_new(b);
    tn_case cases[] = {{tn_int_value(b, f->i8, -3), tn_int_value(b, f->i8, 3), first},
                       {.first = tn_int_value(b, f->i8, -1), .target = second}};
    tn_switch(b, tn_param(b, 0), cases, 2, first);
    assert_error(f->cx, TN_ERROR_ARGUMENT, "tn_switch: the cases for blocks 1 and 2 overlap");

    b = begin(f, NULL, TN_SIGNATURE(f->cx, f->none, f->i8));
    tn_case variable = {.first = tn_param(b, 0), .target = tn_block_new(b)};
    tn_switch(b, tn_param(b, 0), &variable, 1, variable.target);
    assert_error(f->cx, TN_ERROR_ARGUMENT, "tn_switch: case 0 is not a constant");
}

static void a_use_must_be_dominated(void **state) {
    Fixture *f = *state;
    tn_builder *b = begin(f, "pick", TN_SIGNATURE(f->cx, f->boolean, f->boolean));
    tn_block side = tn_block_new(b), join = tn_block_new(b);
    tn_branch(b, tn_param(b, 0), side, join);
    tn_position(b, side);
    tn_value flipped = tn_unary(b, TN_NOT, tn_param(b, 0));
    tn_jump(b, join);
    tn_position(b, join);
    tn_set_location(b, (tn_location){tn_source_file(f->cx, "pick.src"), 3, 5});
    tn_return(b, flipped);
    assert_false(tn_end(b));
    assert_error(f->cx, TN_ERROR_FLOW,
                 "pick.src:3:5: tn_return: a value or place made in block 1 of 'pick' is used in "
                 "block 2, which can be reached without it");
}

static void handles_must_be_the_owners(void **state) {
    Fixture *f = *state;
    tn_builder *ended = begin_void(f);
    tn_value stale = one(ended, f->u8);
    tn_place gone = tn_local(ended, f->u8, NULL);
    finish(f, ended, tn_void_value(ended));
    tn_trap(ended);
    assert_error(f->cx, TN_ERROR_STATE, "tn_trap: the function has already ended");

    tn_context *other = tn_context_new(NULL);
    tn_module *elsewhere = tn_module_new(f->cx, "elsewhere");
    tn_func foreign = tn_declare(elsewhere, "foreign", TN_SIGNATURE(f->cx, f->none));
    assert_refused(f, tn_return(b, stale), TN_ERROR_HANDLE,
                   "tn_return: the value handle is foreign or stale");
    assert_refused(f, tn_load(b, gone), TN_ERROR_HANDLE,
                   "tn_load: the place handle is foreign or stale");
    assert_refused(f, tn_return(b, (tn_value){0}), TN_ERROR_HANDLE,
                   "tn_return: the value handle is null");
    assert_refused(f, tn_jump(b, (tn_block){0}), TN_ERROR_HANDLE,
                   "tn_jump: the block handle is null");
    assert_refused(f, tn_local(b, tn_bool(other), NULL), TN_ERROR_HANDLE,
                   "tn_local: the type handle is foreign or stale");
    assert_refused(f, tn_call(b, foreign, NULL, 0), TN_ERROR_HANDLE,
                   "tn_call: the function handle is foreign or stale");
    assert_refused(f, tn_const_value(b, tn_const_bool(elsewhere, true)), TN_ERROR_HANDLE,
                   "tn_const_value: the constant handle is foreign or stale");
    tn_module_release(elsewhere);
    tn_context_release(other);

    assert_int_equal(tn_add(NULL, stale, stale).owner, 0);
    assert_false(tn_end(NULL));
    assert_null(tn_begin(NULL, foreign));
}

static bool end_and_answer(tn_context *cx, void *builder, uint64_t *length) {
    (void)cx;
    *length = tn_end(builder);
    return true;
}

static void a_callback_cannot_end_the_function_that_waits_for_it(void **state) {
    Fixture *f = *state;
    assert_refused(
        f, tn_local(b, tn_array_lazy(f->cx, f->u8, end_and_answer, b, (tn_location){0}), NULL),
        TN_ERROR_STATE, "tn_end: a call that builds '(unnamed)' is waiting for this callback");
}

static void sizes_are_limited(void **state) {
    Fixture *f = *state;
    tn_type huge = tn_array(f->cx, f->u64, UINT64_MAX / 4),
            large = tn_array(f->cx, f->u8, 1U << 31);
    assert_refused(f, tn_local(b, huge, NULL), TN_ERROR_LIMIT,
                   "tn_local: the size of [4611686018427387903]u64 overflows the target's limit of "
                   "1152921504606846975 bytes");
    assert_refused(
        f, tn_local(b, large, NULL), TN_ERROR_LIMIT,
        "tn_local: the stack frame of '(unnamed)' is over the limit of 1073741824 bytes");
}

static void atomics_need_a_suitable_place_and_ordering(void **state) {
    Fixture *f = *state;
    assert_refused(f, tn_atomic_load(b, tn_local(b, f->u32, NULL), TN_RELEASE), TN_ERROR_ARGUMENT,
                   "tn_atomic_load: a load cannot release");
    assert_refused(f, tn_atomic_load(b, tn_local_aligned(b, f->u32, NULL, 1), TN_RELAXED),
                   TN_ERROR_TYPE,
                   "tn_atomic_load: an atomic u32 must be aligned to its size, not to 1");
}

static void symbols_are_unique_and_defined(void **state) {
    Fixture *f = *state;
    tn_type signature = TN_SIGNATURE(f->cx, f->none);
    tn_func helper = tn_declare(f->m, "helper", signature);
    tn_declare_global(f->m, "helper", f->u8, 0);
    assert_error(f->cx, TN_ERROR_SYMBOL, "tn_declare_global: duplicate symbol 'helper'");

    tn_set_linkage(f->m, helper.symbol, TN_LINKAGE_INTERNAL);
    assert_false(tn_module_check(f->m));
    assert_error(f->cx, TN_ERROR_SYMBOL,
                 "tn_module_check: function 'helper' is internal but never defined");

    tn_builder *b = tn_begin(f->m, helper);
    assert_false(tn_module_check(f->m));
    assert_error(f->cx, TN_ERROR_STATE,
                 "tn_module_check: function 'helper' was begun but never ended");
    finish(f, b, tn_void_value(b));
    assert_null(tn_begin(f->m, helper));
    assert_error(f->cx, TN_ERROR_STATE, "tn_begin: 'helper' is already defined");

    tn_global count = tn_declare_global(f->m, "count", f->u8, 0);
    tn_define_global(f->m, count, tn_const_int(f->m, f->i8, 1));
    assert_error(f->cx, TN_ERROR_TYPE,
                 "tn_define_global: 'count' has type u8, but its value is i8");
    tn_export(f->m, count.symbol, "total");
    assert_false(tn_module_check(f->m));
    assert_error(f->cx, TN_ERROR_SYMBOL,
                 "tn_module_check: global 'count' is exported but never defined");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(the_first_error_is_kept_with_its_location_and_types),
        TEST(scopes_must_be_well_formed),
        TEST(operands_must_match),
        TEST(an_empty_vector_is_no_scalar),
        TEST(const_places_are_not_written),
        TEST(fields_and_elements_must_exist),
        TEST(a_pointer_to_a_packed_field_is_no_plain_pointer),
        TEST(a_host_of_17_bytes_holds_only_a_bit_field_that_needs_it),
        TEST(calls_and_returns_follow_the_signature),
        TEST(blocks_end_exactly_once),
        TEST(switch_cases_are_apart_and_constant),
        TEST(a_use_must_be_dominated),
        TEST(handles_must_be_the_owners),
        TEST(a_callback_cannot_end_the_function_that_waits_for_it),
        TEST(sizes_are_limited),
        TEST(atomics_need_a_suitable_place_and_ordering),
        TEST(symbols_are_unique_and_defined),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
