/* Run-time generics through the C API: calls, thunks, metadata, misuse and failed allocations. */
#include "../builder/fixture.h"

#include <stdlib.h>

static tn_type pointer_to(Fixture *f, tn_type type) {
    return tn_pointer(f->cx, type, 0);
}

static tn_func declare_over(Fixture *f, const char *name, tn_type parameter, tn_type signature) {
    return tn_declare(f->m, name, tn_generic_signature(f->cx, &parameter, 1, signature));
}

/* struct Node(T) { flag: bool, value: T, next: ?*Node(T) } */
static tn_type node_of(Fixture *f, tn_type t) {
    tn_type node = tn_generic_record(f->cx, TN_KIND_STRUCT, "Node", &t, 1, NULL);
    tn_add_field(f->cx, node, "flag", f->truth, NULL);
    tn_add_field(f->cx, node, "value", t, NULL);
    tn_add_field(f->cx, node, "next", tn_optional(f->cx, pointer_to(f, node)), NULL);
    tn_finish_record(f->cx, node);
    return node;
}

static void export_metadata(Fixture *f, const char *name, tn_type type) {
    tn_type address = tn_pointer(f->cx, f->none, TN_POINTER_CONST);
    tn_builder *b = begin(f, name, TN_SIGNATURE(f->cx, address));
    tn_return(b, tn_metadata_value(b, type));
    tn_end(b);
}

static const tn_metadata *metadata_from(Fixture *f, const char *name) {
    return ((const tn_metadata *(*)(void))compiled(f, name))();
}

static void instances_are_interned_and_named(void **state) {
    Fixture *f = *state;
    tn_context *cx = f->cx;
    tn_type t = tn_type_parameter(cx, "T"), node = node_of(f, t);
    tn_type wrapped = tn_instantiate(cx, node, TN_TYPES(tn_optional(cx, t)));
    tn_type concrete = tn_instantiate(cx, node, &f->i64, 1);
    assert_string_equal(tn_type_name(cx, wrapped), "Node(?T)");
    assert_true(tn_is_dynamic(cx, wrapped) && !tn_is_dynamic(cx, pointer_to(f, wrapped)));
    assert_true(tn_same_type(cx, tn_instantiate(cx, node, &t, 1), node));
    assert_true(
        tn_same_type(cx, tn_field_type(cx, concrete, 2), tn_optional(cx, pointer_to(f, concrete))));
    assert_int_equal(tn_size_of(cx, concrete), 24);
    assert_int_equal(tn_witness_flags(cx, concrete) & TN_WITNESS_TRIVIAL, TN_WITNESS_TRIVIAL);
    assert_int_equal(tn_witness_flags(cx, node), 0);
    assert_int_equal(tn_witness_flags(cx, tn_raw_like(cx, t, false)),
                     TN_WITNESS_BITWISE_TAKABLE | TN_WITNESS_NOTHING_TO_DESTROY |
                         TN_WITNESS_NON_COPYABLE);
    assert_int_equal(tn_witness_flags(cx, tn_raw_like(cx, t, true)), TN_WITNESS_NON_COPYABLE);
    assert_no_error(f);
}

static void metadata_describes_a_recursive_instance(void **state) {
    Fixture *f = *state;
    tn_type node = node_of(f, tn_type_parameter(f->cx, "T"));
    export_metadata(f, "node", tn_instantiate(f->cx, node, &f->u16, 1));
    export_metadata(f, "u16", f->u16);
    const tn_metadata *type = metadata_from(f, "node");
    assert_string_equal(type->descriptor.name, "Node(u16)");
    assert_int_equal(type->descriptor.size, 16);
    assert_memory_equal(tn_metadata_offsets(type), ((size_t[]){10, 8, 0}), 3 * sizeof(size_t));
    assert_int_equal(type->descriptor.niche.offset, 10);
    assert_true(type->flags & TN_WITNESS_TRIVIAL);
    assert_int_equal(type->arguments.len, 1);
    assert_ptr_equal(type->arguments.ptr[0], metadata_from(f, "u16"));
    assert_ptr_equal(type->descriptor.fields.ptr[2].type->child->child, type);
}

typedef struct Triple {
    double x;
    int8_t y;
    float z;
} Triple;

static Triple step(Triple old) {
    return (Triple){old.x * 2, (int8_t)(old.y - 1), old.z + 0.5F};
}

/* fn twice(dyn T, f: *const fn (T) T, x: T) T */
static tn_func define_twice(Fixture *f) {
    tn_type t = tn_type_parameter(f->cx, "T"), callback = pointer_to(f, TN_SIGNATURE(f->cx, t, t));
    tn_func twice = declare_over(f, "twice", t, TN_SIGNATURE(f->cx, t, callback, t));
    tn_builder *b = tn_begin(f->m, twice);
    tn_value once = tn_call_indirect(b, tn_param(b, 0), TN_VALUES(tn_param(b, 1)));
    tn_return(b, tn_call_indirect(b, tn_param(b, 0), &once, 1));
    tn_end(b);
    return twice;
}

static void a_hosts_function_is_called_through_a_thunk(void **state) {
    Fixture *f = *state;
    tn_func twice = define_twice(f);
    tn_type triple = tn_struct(f->cx, "Triple", TN_LAYOUT_C,
                               TN_FIELDS({"x", f->f64}, {"y", f->i8}, {"z", f->f32}));
    tn_type callback = pointer_to(f, TN_SIGNATURE(f->cx, triple, triple));
    tn_builder *b = begin(f, "run", TN_SIGNATURE(f->cx, triple, callback, triple));
    finish(f, b, tn_call(b, twice, TN_VALUES(tn_param(b, 0), tn_param(b, 1))));
    Triple result =
        ((Triple(*)(Triple(*)(Triple), Triple))compiled(f, "run"))(step, (Triple){1.5, 0, 2});
    assert_true(result.x == 6 && result.y == -2 && result.z == 3);
}

/* fn last(dyn T, dyn n, items: *[n]T) T, which a host calls as docs/generics.md says. */
static void a_host_calls_a_generic_function(void **state) {
    Fixture *f = *state;
    tn_type t = tn_type_parameter(f->cx, "T"), n = tn_count_parameter(f->cx, "n");
    tn_type plain = TN_SIGNATURE(f->cx, t, pointer_to(f, tn_array_counted(f->cx, t, n)));
    tn_builder *b = begin(f, "last", tn_generic_signature(f->cx, TN_TYPES(t, n), plain));
    tn_value index = tn_sub(b, tn_count_value(b, n), tn_uint_value(b, f->usize, 1));
    finish(f, b, tn_load(b, tn_index(b, tn_param(b, 0), index)));
    export_metadata(f, "u16", f->u16);
    uint16_t items[] = {7, 8, 9}, results[] = {0, 0xffff};
    ((void (*)(void *, void *, const tn_metadata *, size_t))compiled(f, "last"))(
        items, results, metadata_from(f, "u16"), 3);
    assert_true(results[0] == 9 && results[1] == 0xffff);
}

static void faults_at_run_time_reach_the_panic_handler(void **state) {
    Fixture *f = *state;
    catch_panics(f);
    tn_type t = tn_type_parameter(f->cx, "T"), raw = tn_raw_bytes(f->cx, 1 << 20, 8);
    tn_func copy = declare_over(f, NULL, t, TN_SIGNATURE(f->cx, f->none));
    tn_builder *b = tn_begin(f->m, copy);
    tn_copy(b, tn_local(b, t, NULL), tn_local(b, t, NULL));
    finish(f, b, tn_void_value(b));
    tn_func measure = declare_over(f, NULL, t, TN_SIGNATURE(f->cx, f->usize));
    b = tn_begin(f->m, measure);
    finish(f, b, tn_size_value(b, tn_array(f->cx, t, (uint64_t)1 << 50)));
    b = begin(f, "copy", TN_SIGNATURE(f->cx, f->none));
    finish(f, b, tn_call_generic(b, copy, &raw, 1, NULL, 0));
    b = begin(f, "measure", TN_SIGNATURE(f->cx, f->usize));
    finish(f, b, tn_call_generic(b, measure, &raw, 1, NULL, 0));

    last_panic()->cause = "";
    if (!setjmp(last_panic()->escape)) compiled(f, "copy")();
    assert_string_equal(last_panic()->cause, "copy of a non-copyable type");
    /* The second time shows that the first left neither the lock nor half a type behind. */
    for (volatile int again = 0; again < 2; again++) {
        last_panic()->cause = "";
        if (!setjmp(last_panic()->escape)) ((size_t (*)(void))compiled(f, "measure"))();
        assert_string_equal(last_panic()->cause, "the size of a type overflows");
    }
}

/* struct Handle { id: u32 }, whose destroy witness sets the id to `mark`. */
static tn_type marking_handle(Fixture *f, uint32_t mark) {
    tn_type handle = tn_struct(f->cx, "Handle", TN_LAYOUT_C, TN_FIELDS({"id", f->u32}));
    tn_func destroy = tn_declare(f->m, "mark", TN_SIGNATURE(f->cx, f->none, pointer_to(f, handle)));
    tn_builder *b = tn_begin(f->m, destroy);
    tn_store(b, tn_field(b, tn_deref(b, tn_param(b, 0)), "id"), tn_uint_value(b, f->u32, mark));
    tn_return_void(b);
    tn_end(b);
    tn_set_witnesses(f->m, handle, TN_OPTIONS(tn_witnesses, .destroy = destroy));
    return handle;
}

static void released_code_leaves_no_witness_behind(void **state) {
    Fixture *f = *state;
    for (uint32_t round = 1; round <= 3; round++) {
        export_metadata(f, "pair", tn_array(f->cx, marking_handle(f, round), 2));
        const tn_metadata *pair = metadata_from(f, "pair");
        uint32_t ids[2] = {0};
        pair->destroy(ids, NULL, pair);
        assert_true(ids[0] == round && ids[1] == round);
        tn_code_release(f->code);
        tn_module_release(f->m);
        f->code = NULL;
        f->m = tn_module_new(f->cx, "test");
    }
}

static void another_module_imports_a_witness(void **state) {
    Fixture *f = *state;
    tn_type handle = marking_handle(f, 5);
    compiled(f, "mark");
    tn_module *other = tn_module_new(f->cx, "other");
    tn_type signature = TN_SIGNATURE(f->cx, f->none, pointer_to(f, handle));
    tn_builder *b = tn_begin(other, tn_declare(other, "drop", signature));
    tn_destroy(b, tn_deref(b, tn_param(b, 0)));
    finish(f, b, tn_void_value(b));
    tn_code *code = tn_jit_add(f->jit, other);
    assert_no_error(f);
    uint32_t id = 0;
    ((void (*)(uint32_t *))tn_code_function(code, "drop", signature))(&id);
    assert_int_equal(id, 5);
    tn_code_release(code);
    tn_module_release(other);
}

/* Defines `pick`, which returns the T that its last parameter points to, and runs it on a u64. */
static void assert_picks(Fixture *f, tn_func pick, uint32_t count) {
    tn_add_attributes(f->m, pick, TN_FUNC_NOINLINE);
    tn_builder *b = tn_begin(f->m, pick);
    finish(f, b, tn_load(b, tn_deref(b, tn_param(b, count - 1))));

    b = begin(f, "run", TN_SIGNATURE(f->cx, f->u64, pointer_to(f, f->u64)));
    tn_value args[8];
    for (uint32_t i = 0; i < count; i++) args[i] = tn_param(b, 0);
    finish(f, b, tn_call(b, pick, args, count));
    uint64_t number = 0x123456789abcdef;
    assert_int_equal(((uint64_t (*)(uint64_t *))compiled(f, "run"))(&number), number);
}

static void a_readonly_function_still_writes_its_dynamic_result(void **state) {
    Fixture *f = *state;
    tn_type t = tn_type_parameter(f->cx, "T");
    tn_func pick = declare_over(f, "pick", t, TN_SIGNATURE(f->cx, t, pointer_to(f, t)));
    tn_add_attributes(f->m, pick, TN_FUNC_READONLY);
    assert_picks(f, pick, 1);
}

/* With eight parameters, the next function's promises lie right after this one's. */
static void hidden_arguments_get_no_promises(void **state) {
    Fixture *f = *state;
    tn_type t = tn_type_parameter(f->cx, "T"), p = pointer_to(f, t);
    tn_func pick = declare_over(f, "pick", t, TN_SIGNATURE(f->cx, t, p, p, p, p, p, p, p, p));
    tn_func next = tn_declare(f->m, "next", TN_SIGNATURE(f->cx, f->none, pointer_to(f, f->u8)));
    tn_add_param_attributes(f->m, pick, 0, TN_PARAM_NONNULL);
    tn_add_param_attributes(f->m, next, 0, TN_PARAM_READONLY);
    assert_picks(f, pick, 8);
}

static tn_builder *begin_plain(Fixture *f) {
    tn_drop(f->m, tn_find_func(f->m, "plain"));
    tn_clear_error(f->cx);
    return begin(f, "plain", TN_SIGNATURE(f->cx, f->none));
}

static void misused_types_are_named(void **state) {
    Fixture *f = *state;
    tn_context *cx = f->cx;
    tn_type t = tn_type_parameter(cx, "T"), n = tn_count_parameter(cx, "n"), node = node_of(f, t);
    tn_size_of(cx, node);
    assert_error(f, TN_ERROR_TYPE, "tn_size_of: the layout of Node(T) is known only at run time");
    tn_tag_layout_of(cx, tn_optional(cx, t));
    assert_error(f, TN_ERROR_TYPE, "tn_tag_layout_of: the layout of ?T is known only at run time");
    tn_const_variant(f->m, tn_raw_like(cx, f->u8, false), 1, tn_const_zero(f->m, f->u8));
    assert_error(f, TN_ERROR_ARGUMENT, "tn_const_variant: @RawLayout(u8) has no field 1");
    tn_const_null(f->m, tn_optional(cx, t));
    assert_error(f, TN_ERROR_TYPE, "tn_const_null: the layout of ?T is known only at run time");
    tn_begin(f->m, tn_declare(f->m, NULL, TN_SIGNATURE(cx, t)));
    assert_error(f, TN_ERROR_TYPE, "tn_begin: the layout of T is known only at run time");
    tn_instantiate(cx, node, &n, 1);
    assert_error(f, TN_ERROR_TYPE,
                 "tn_instantiate: the argument for T must be a type with a size, not n");
    tn_optional(cx, n);
    assert_error(f, TN_ERROR_TYPE, "tn_optional: n is a count, not a type");
    tn_generic_signature(cx, &t, 1,
                         TN_SIGNATURE(cx, pointer_to(f, tn_raw_like_array(cx, t, n, false))));
    assert_error(f, TN_ERROR_TYPE,
                 "tn_generic_signature: fn (dyn T) *@RawLayout([n]T) mentions n, which is not one "
                 "of its parameters");
    tn_is_dynamic(cx, tn_struct(cx, "Box", TN_LAYOUT_AUTO, TN_FIELDS({"value", t})));
    assert_error(f, TN_ERROR_TYPE,
                 "tn_is_dynamic: Box mentions T, which is not one of its parameters");
    tn_witness_flags(cx, tn_instantiate(cx, node, &f->u8, 1));
    tn_set_witnesses(f->m, node, NULL);
    assert_error(f, TN_ERROR_STATE,
                 "tn_set_witnesses: the witnesses of Node(T) are already in use");
}

static void misused_calls_are_named(void **state) {
    Fixture *f = *state;
    tn_context *cx = f->cx;
    tn_type t = tn_type_parameter(cx, "T");
    tn_builder *b = begin_plain(f);
    tn_local(b, tn_optional(cx, t), NULL);
    assert_error(f, TN_ERROR_TYPE,
                 "tn_local: ?T is needed at run time, but 'plain' is not generic over T");
    b = begin_plain(f);
    tn_place locked = tn_local(b, tn_optional(cx, tn_raw_bytes(cx, 40, 8)), NULL);
    tn_copy(b, locked, locked);
    assert_error(f, TN_ERROR_TYPE, "tn_copy: ?@RawLayout([40]u8, align(8)) cannot be copied");
    b = begin_plain(f);
    tn_call(b, declare_over(f, "make", t, TN_SIGNATURE(cx, t)), NULL, 0);
    assert_error(f, TN_ERROR_TYPE,
                 "tn_call: no argument shows what T is in this call of fn (dyn T) T; give it with "
                 "tn_call_generic");
    b = begin_plain(f);
    tn_call(b, declare_over(f, "both", t, TN_SIGNATURE(cx, f->none, t, t)),
            TN_VALUES(tn_bool_value(b, true), tn_uint_value(b, f->u8, 1)));
    assert_error(f, TN_ERROR_TYPE, "tn_call: argument 1 must be bool, not u8");

    tn_type nest = tn_generic_record(cx, TN_KIND_STRUCT, "Nest", &t, 1, NULL);
    tn_add_field(cx, nest, "deeper",
                 pointer_to(f, tn_instantiate(cx, nest, TN_TYPES(tn_optional(cx, t)))), NULL);
    tn_finish_record(cx, nest);
    tn_metadata_value(begin_plain(f), tn_instantiate(cx, nest, &f->u8, 1));
    assert_error(f, TN_ERROR_LIMIT,
                 "tn_metadata_value: Nest(T) leads to ever larger instances of a generic type");
}

/* ---- Each allocation fails in turn ---- */

typedef struct Budget {
    int left, live;
} Budget;

static void *allocate_within(void *data, void *block, size_t size) {
    Budget *budget = data;
    if (size && budget->left-- == 0) return NULL;
    budget->live += (block == NULL) - (size == 0);
    if (size) return realloc(block, size);
    free(block);
    return NULL;
}

static void build_everything(Fixture *f) {
    tn_context *cx = f->cx;
    tn_type t = tn_type_parameter(cx, "T"), node = node_of(f, t), handle = marking_handle(f, 1);
    tn_func drop = declare_over(f, "drop", t, TN_SIGNATURE(cx, f->none, pointer_to(f, node)));
    tn_builder *b = tn_begin(f->m, drop);
    tn_place maybe = tn_local(b, tn_optional(cx, node), NULL);
    tn_set_tag(b, maybe, 1);
    tn_take(b, tn_payload(b, maybe), tn_deref(b, tn_param(b, 0)));
    tn_load_tag(b, maybe);
    tn_destroy(b, maybe);
    tn_return_void(b);
    tn_end(b);

    tn_type held = tn_array(cx, tn_optional(cx, handle), 2);
    b = begin(f, "run",
              TN_SIGNATURE(cx, handle, pointer_to(f, TN_SIGNATURE(cx, handle, handle)), handle));
    tn_place local = tn_local(b, tn_instantiate(cx, node, &held, 1), NULL);
    tn_assign_copy(b, local, local);
    tn_call(b, drop, TN_VALUES(tn_address(b, local)));
    tn_return(b, tn_call(b, define_twice(f), TN_VALUES(tn_param(b, 0), tn_param(b, 1))));
    tn_end(b);
}

static void every_allocation_may_fail(void **state) {
    (void)state;
    for (int allowed = 0;; allowed++) {
        Budget budget = {.left = allowed};
        tn_context *cx = tn_context_new(TN_OPTIONS(tn_context_options, .allocator = allocate_within,
                                                   .allocator_data = &budget));
        Fixture f = {cx, tn_module_new(cx, "test"), .none = tn_void(cx), .truth = tn_bool(cx),
                     .u32 = tn_uint(cx, 32)};
        build_everything(&f);
        bool is_whole = tn_module_check(f.m), has_failed = budget.left < 0;
        assert_true(is_whole != has_failed);
        if (has_failed) assert_int_equal(tn_context_error(cx)->code, TN_ERROR_MEMORY);
        tn_module_release(f.m);
        tn_context_release(cx);
        assert_int_equal(budget.live, 0);
        if (!has_failed) return;
    }
}

/* *const struct { X, X }, nested so that a walk of every path would never end. */
static tn_type doubled_often(Fixture *f, tn_type type) {
    for (int i = 0; i < 60; i++)
        type = pointer_to(f, tn_tuple(f->cx, TN_LAYOUT_AUTO, TN_TYPES(type, type)));
    return type;
}

static void a_shared_part_is_visited_once(void **state) {
    Fixture *f = *state;
    tn_type t = tn_type_parameter(f->cx, "T");
    tn_type open = doubled_often(f, t), closed = doubled_often(f, f->u8);
    tn_func same = declare_over(f, "same", t, TN_SIGNATURE(f->cx, open, open));
    tn_builder *b = tn_begin(f->m, same);
    finish(f, b, tn_param(b, 0));
    b = begin(f, "relay", TN_SIGNATURE(f->cx, closed, closed));
    finish(f, b, tn_call(b, same, TN_VALUES(tn_param(b, 0))));
    assert_ptr_equal(((void *(*)(void *))compiled(f, "relay"))(f), f);
}

static void a_stated_alignment_stays_with_a_dynamic_place(void **state) {
    Fixture *f = *state;
    tn_context *cx = f->cx;
    tn_type t = tn_type_parameter(cx, "T");
    tn_type loose =
        tn_pointer_with(cx, node_of(f, t), TN_OPTIONS(tn_pointer_options, .alignment = 8));
    tn_builder *b = tn_begin(f->m, declare_over(f, "f", t, TN_SIGNATURE(cx, f->none, loose)));
    tn_place node = tn_deref(b, tn_param(b, 0)), value = tn_field(b, node, "value");
    assert_true(tn_same_type(cx, tn_value_type(b, tn_address(b, node)), loose));
    assert_string_equal(tn_type_name(cx, tn_value_type(b, tn_address(b, value))), "*align(1) T");
    tn_destroy(b, value);
    assert_error(f, TN_ERROR_TYPE,
                 "tn_destroy: the witnesses of T need a place that is aligned for it");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(instances_are_interned_and_named),
        TEST_EVERYWHERE(metadata_describes_a_recursive_instance),
        TEST_EVERYWHERE(a_hosts_function_is_called_through_a_thunk),
        TEST_EVERYWHERE(a_host_calls_a_generic_function),
        TEST_EVERYWHERE(faults_at_run_time_reach_the_panic_handler),
        TEST_UNOPTIMIZED(released_code_leaves_no_witness_behind),
        TEST_UNOPTIMIZED(another_module_imports_a_witness),
        TEST_EVERYWHERE(a_readonly_function_still_writes_its_dynamic_result),
        TEST_EVERYWHERE(hidden_arguments_get_no_promises),
        TEST_UNOPTIMIZED(a_shared_part_is_visited_once),
        TEST(a_stated_alignment_stays_with_a_dynamic_place),
        TEST(misused_types_are_named),
        TEST(misused_calls_are_named),
        cmocka_unit_test(every_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
