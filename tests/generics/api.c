/* Run-time generics through the C API: instances, metadata, calls, thunks and witnesses. */
#include "subjects.h"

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
    assert_no_error(f->cx);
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

static void released_code_leaves_no_witness_behind(void **state) {
    Fixture *f = *state;
    for (uint32_t round = 1; round <= 3; round++) {
        export_metadata(f, "pair", tn_array(f->cx, marking_handle(f, round), 2));
        const tn_metadata *pair = metadata_from(f, "pair");
        uint32_t ids[2] = {0};
        pair->destroy(ids, NULL, pair);
        assert_true(ids[0] == round && ids[1] == round);
        start_new_module(f);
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
    assert_no_error(f->cx);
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
    assert_error(f->cx, TN_ERROR_TYPE,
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
        TEST_DIRECT_OPTIMIZED(released_code_leaves_no_witness_behind),
        TEST_UNOPTIMIZED(another_module_imports_a_witness),
        TEST_DIRECT_OPTIMIZED(another_module_imports_a_witness),
        TEST_EVERYWHERE(a_readonly_function_still_writes_its_dynamic_result),
        TEST_EVERYWHERE(hidden_arguments_get_no_promises),
        TEST_UNOPTIMIZED(a_shared_part_is_visited_once),
        TEST(a_stated_alignment_stays_with_a_dynamic_place),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
