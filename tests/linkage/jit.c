/* Duplicates, constructors, late types and constants of bytes, in a JIT; and their refusals. */
#include "base/buffer.h"
#include "tests/jit/scenario.h"

#include <pthread.h>
#include <string.h>

static void append(void *object, const char *bytes, size_t size) {
    buffer_append(object, bytes, size);
}

static tn_code *add_object(Scene *s) {
    Buffer object = {.heap = &(Heap){0}};
    assert_true(tn_emit_to_memory(s->m, TN_FORMAT_OBJECT, s->options, append, &object));
    tn_code *code = tn_jit_add_object(s->jit, s->cx, object.bytes, object.length);
    buffer_free(&object);
    assert_no_error(s->cx);
    return code;
}

/* As C++ has an inline function with a static variable, and the code that first sets that. */
static tn_code *add_shared_counter(Scene *s, const char *caller, tn_code *(*load)(Scene *s)) {
    start_module(s);
    tn_global count = define_counter(s->m, "count", 0, 10);
    tn_func bump = define_bumper(s->m, "bump", count), start = define_noter(s, 1);
    tn_set_linkage(s->m, count.symbol, TN_LINKAGE_DISCARDABLE);
    tn_set_linkage(s->m, bump.symbol, TN_LINKAGE_DISCARDABLE);
    tn_keep(s->m, bump.symbol);
    tn_set_group(s->m, start.symbol, "count");
    tn_add_constructor(s->m, start, TN_DEFAULT_PRIORITY);
    define_adder(s->m, caller, "bump", 0);
    return load(s);
}

static void check_duplicates(Scene *s, tn_code *(*load)(Scene *s)) {
    start_noting(s);
    tn_code *first = add_shared_counter(s, "a", load), *second = add_shared_counter(s, "b", load);
    assert_int_equal(noted, 1);
    assert_int_equal(find_unary(s->cx, first, "a")(1), 11);
    assert_ptr_equal(find_unary(s->cx, first, "bump"), find_unary(s->cx, second, "bump"));
    tn_code_release(first);
    assert_int_equal(find_unary(s->cx, second, "b")(1), 12);
    tn_code_release(second);
}

static void duplicates_are_one(Scene *s) {
    check_duplicates(s, add);
}

static void duplicates_in_objects_are_one(Scene *s) {
    check_duplicates(s, add_object);
}

/* Floats and integers live through the first use of the variable, in a function with no call. */
static tn_code *add_thread_user(Scene *s) {
    enum { COUNT = 6 };
    start_module(s);
    tn_type f64 = tn_float(s->cx, 64);
    tn_global own = define_counter(s->m, "$own {count}", TN_GLOBAL_THREAD_LOCAL, 100);
    tn_set_linkage(s->m, own.symbol, TN_LINKAGE_INTERNAL);
    tn_set_alignment(s->m, own.symbol, 64);
    tn_global other = tn_declare_global(s->m, "other", s->i64, TN_GLOBAL_THREAD_LOCAL);
    tn_builder *b = begin_unary(s, "f");
    tn_place source = tn_volatile(b, tn_local_from(b, s->i64, NULL, tn_param(b, 0)));
    tn_value words[COUNT], reals[COUNT];
    for (int i = 0; i < COUNT; i++) {
        words[i] = tn_load(b, source);
        reals[i] = tn_cast(b, TN_UNCHECKED, f64, words[i]);
    }
    tn_value sum = tn_add(b, tn_load(b, tn_volatile(b, tn_global_place(b, own))),
                          tn_load(b, tn_volatile(b, tn_global_place(b, other))));
    for (int i = 0; i < COUNT; i++) {
        tn_value real = tn_cast(b, TN_UNCHECKED, f64, tn_add(b, sum, words[i]));
        sum = tn_cast(b, TN_UNCHECKED, s->i64, tn_binary(b, TN_ADD, TN_UNCHECKED, real, reals[i]));
    }
    end_with(b, sum);
    return add_object(s);
}

static void *call_with_one(void *function) {
    return (void *)(intptr_t)((int64_t (*)(int64_t))function)(1);
}

static void each_thread_has_an_object_s_thread_locals(Scene *s) {
    define_bumper(s->m, "bump", define_counter(s->m, "other", TN_GLOBAL_THREAD_LOCAL, 1000));
    tn_code *first = add(s), *second = add_thread_user(s);
    find_unary(s->cx, first, "bump")(1000);
    void *function = (void *)find_unary(s->cx, second, "f"), *result;
    assert_int_equal((intptr_t)call_with_one(function), 2112);
    pthread_t thread;
    assert_int_equal(pthread_create(&thread, NULL, call_with_one, function), 0);
    pthread_join(thread, &result);
    assert_int_equal((intptr_t)result, 1112);
    tn_code_release(second);
    tn_code_release(first);
}

static void common_variables_are_one(Scene *s) {
    static const char *const names[] = {"a", "b"};
    for (int i = 0; i < 2; i++) {
        start_module(s);
        tn_global count = define_counter(s->m, "count", 0, 0);
        tn_set_linkage(s->m, count.symbol, TN_LINKAGE_COMMON);
        define_bumper(s->m, names[i], count);
        tn_code *code = add(s);
        assert_int_equal(find_unary(s->cx, code, names[i])(1), i + 1);
        tn_code_keep(code);
    }
}

static void priorities_order_constructors_and_destructors(Scene *s) {
    start_noting(s);
    tn_add_constructor(s->m, define_noter(s, 3), TN_DEFAULT_PRIORITY);
    tn_add_constructor(s->m, define_noter(s, 2), 1000);
    tn_add_constructor(s->m, define_noter(s, 1), 101);
    tn_add_destructor(s->m, define_noter(s, 6), 101);
    tn_add_destructor(s->m, define_noter(s, 5), TN_DEFAULT_PRIORITY);
    tn_add_destructor(s->m, define_noter(s, 4), TN_DEFAULT_PRIORITY);
    tn_code_release(add(s));
    assert_int_equal(noted, 123456);
}

static void a_type_is_completed_after_its_use(Scene *s) {
    tn_global table = tn_declare_global(s->m, "table", tn_array(s->cx, s->i64, 0), 0);
    tn_func later =
        tn_declare(s->m, "later", tn_signature(s->cx, s->i64, NULL, 0, TN_SIGNATURE_VARIADIC));
    tn_builder *b = begin_unary(s, "f");
    tn_value item = tn_load(b, tn_element(b, tn_global_place(b, table), tn_param(b, 0)));
    end_with(b, tn_call(b, later, &item, 1));

    tn_type full = tn_array(s->cx, s->i64, 3);
    tn_complete(s->m, table.symbol, full);
    tn_define_global(s->m, table, tn_const_scalars(s->m, full, (int64_t[]){5, 6, 7}, 3));
    tn_complete(s->m, later.symbol, unary_type(s->cx));
    define_adder(s->m, "later", NULL, 100);
    tn_code *code = add(s);
    assert_int_equal(find_unary(s->cx, code, "f")(2), 107);
    assert_non_null(tn_code_global(code, "table", full));
    tn_code_release(code);
}

static void bytes_hold_addresses_anywhere(Scene *s) {
    tn_const target = tn_const_address(s->m, define_counter(s->m, "target", 0, 0).symbol);
    tn_const moved = tn_const_pointer_cast(s->m, tn_const_type(s->m, target), target, 3);
    tn_const number = tn_const_bit_cast(s->m, s->i64, moved);
    tn_type padded = tn_struct(s->cx, "Padded", TN_LAYOUT_C,
                               TN_FIELDS({"a", tn_uint(s->cx, 8)}, {"b", s->i64}, {"c", s->i64}));
    tn_const raw = tn_const_bytes(s->m, padded, "abcdefghijklm", 13,
                                  (tn_relocation[]){{3, number}, {16, target}}, 2);
    tn_type pair = tn_array(s->cx, padded, 2);
    tn_const_global(s->m, "raw", tn_const_repeat(s->m, pair, raw), TN_GLOBAL_CONST);
    tn_const_global(s->m, "number", number, 0);
    tn_builder *b = begin_unary(s, "f");
    end_with(b, tn_add(b, tn_const_value(b, number), tn_param(b, 0)));

    tn_code *code = add(s);
    intptr_t address = (intptr_t)tn_code_global(code, "target", s->i64), after = address + 3;
    char expected[24] = "abcdefghijklm";
    memcpy(expected + 3, &after, 8);
    memcpy(expected + 16, &address, 8);
    assert_memory_equal((char *)tn_code_global(code, "raw", pair) + 24, expected, 24);
    assert_int_equal(*(intptr_t *)tn_code_global(code, "number", s->i64), after);
    assert_int_equal(find_unary(s->cx, code, "f")(4), address + 7);
    tn_code_release(code);
}

static void assert_text(tn_context *cx, const char *text) {
    assert_string_equal(tn_context_error(cx) ? tn_context_error(cx)->text : "(no error)", text);
    tn_clear_error(cx);
}

static void misuse_is_refused(void **state) {
    tn_context *cx = *state;
    tn_module *m = tn_module_new(cx, "misuse");
    tn_type i64 = i64_type(cx), i32 = tn_int(cx, 32);
    tn_add_constructor(m, define_adder(m, "f", NULL, 1), 1);
    assert_text(cx, "'f' has type fn (i64) i64, not fn () void");
    tn_add_destructor(m, tn_declare(m, "g", TN_SIGNATURE(cx, tn_void(cx))), 65536);
    assert_text(cx, "the priority 65536 is over 65535");
    tn_global count = define_counter(m, "count", 0, 1);
    tn_set_thread_model(m, count, TN_THREAD_LOCAL_EXEC);
    assert_text(cx, "'count' is not thread-local");
    tn_complete(m, count.symbol, i32);
    assert_text(cx, "'count' is already defined");
    tn_complete(m, tn_declare_global(m, "a", tn_array(cx, i64, 0), 0).symbol, tn_array(cx, i32, 2));
    assert_text(cx, "'a' was declared as [0]i64, which [2]i32 does not complete");

    tn_const address = tn_const_address(m, count.symbol);
    tn_const_bit_cast(m, i32, address);
    assert_text(cx, "*i64 and i32 differ in size");
    tn_const_bytes(m, i32, "12345", 5, NULL, 0);
    assert_text(cx, "i32 has only 4 bytes");
    tn_const_bytes(m, i64, NULL, 0, &(tn_relocation){1, address}, 1);
    assert_text(cx, "the relocation at 1 ends outside the value");
    tn_const_bytes(m, tn_array(cx, i64, 2), NULL, 0, (tn_relocation[]){{0, address}, {7, address}},
                   2);
    assert_text(cx, "the relocation at 7 begins before the end of the one before it");

    tn_set_linkage(m, count.symbol, TN_LINKAGE_COMMON);
    assert_false(tn_module_check(m));
    assert_text(cx, "global 'count' is common, but not defined as zeros");
    tn_set_linkage(m, count.symbol, TN_LINKAGE_EXTERNAL);
    define_adder(m, "user", "absent", 0);
    tn_set_linkage(m, tn_find_func(m, "absent").symbol, TN_LINKAGE_DISCARDABLE);
    assert_false(tn_module_check(m));
    assert_text(cx, "function 'absent' is discardable, and so must be defined where it is used");
    tn_module_release(m);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCENARIO(duplicates_are_one),
        SCENARIO(duplicates_in_objects_are_one),
        SCENARIO(each_thread_has_an_object_s_thread_locals),
        SCENARIO(common_variables_are_one),
        SCENARIO(priorities_order_constructors_and_destructors),
        SCENARIO(a_type_is_completed_after_its_use),
        SCENARIO(bytes_hold_addresses_anywhere),
        HOST_TEST(misuse_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
