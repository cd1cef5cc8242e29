/* Deep types and values on a thread with 128 KB of stack: each call gives a result or an error. */
#include "metadata/descriptor.h"
#include "tenon/runtime.h"
#include "tenon/tenon.h"
#include "tests/support/context.h"

#include <pthread.h>
#include <stdlib.h>

enum { SMALL_STACK = 128 << 10, DEPTH = 2000, SHAPE_COUNT = 6, ROOM = 1 << 16 };

static tn_module *m;
static tn_type deep;

static void on_small_stack(void *(*work)(void *), void *data) {
    pthread_attr_t attributes;
    pthread_t thread;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, SMALL_STACK);
    assert_int_equal(pthread_create(&thread, &attributes, work, data), 0);
    pthread_join(thread, NULL);
    pthread_attr_destroy(&attributes);
}

static tn_type wrap(tn_context *cx, tn_type type, int shape) {
    switch (shape) {
    case 0: return tn_struct(cx, "S", TN_LAYOUT_C, TN_FIELDS({"a", type}));
    case 1: return tn_array(cx, type, 1);
    case 2: return tn_tagged_union(cx, "U", TN_FIELDS({"a", type}, {"b", tn_uint(cx, 8)}));
    case 3: return tn_struct(cx, "P", TN_LAYOUT_PACKED, TN_FIELDS({"a", type}));
    case 4: return tn_pointer(cx, type, TN_POINTER_CONST);
    default: return tn_slice(cx, type, TN_POINTER_CONST);
    }
}

/* Laid out from the inside, so that only what is under test meets the whole depth. */
static void make_deep(int shape, int depth) {
    m = module_for(NULL);
    deep = tn_float(m->cx, 64);
    for (int i = 0; i < depth; i++) tn_size_of(m->cx, deep = wrap(m->cx, deep, shape));
    assert_no_error(m->cx);
}

typedef struct Outcome {
    const tn_descriptor *type;
    const void *value;
    size_t printed;
    bool is_equal, matches;
    tn_status encoded, decoded;
} Outcome;

static void *use_value(void *data) {
    Outcome *outcome = data;
    const tn_descriptor *type = outcome->type;
    static uint8_t ones[ROOM], decoded[ROOM];
    tn_bytes bytes;
    tn_storage *storage;
    tn_problem problem;
    outcome->printed = tn_format_value(type, outcome->value, NULL, 0);
    outcome->is_equal = tn_values_equal(type, outcome->value, outcome->value);
    outcome->matches = tn_descriptors_match(type, type, &problem);
    outcome->encoded = tn_encode(type, outcome->value, &bytes, &problem);
    for (size_t i = 0; type->kind == TN_KIND_SLICE && i < ROOM; i += 4) ones[i] = 1;
    if (type->kind != TN_KIND_SLICE) memset(ones, 0, ROOM);
    outcome->decoded = bytes.bytes
                           ? tn_decode(type, bytes.bytes, bytes.length, decoded, &storage, &problem)
                           : tn_decode(type, ones, ROOM, decoded, &storage, &problem);
    tn_storage_release(storage);
    free(bytes.bytes);
    return NULL;
}

static void check_values(int shape, int depth, tn_status status) {
    static uintptr_t words[ROOM];
    memset(words, 0, sizeof words);
    for (int i = 0; shape >= 4 && i < 2 * depth; i += 2)
        words[i] = (uintptr_t)&words[i + 2], words[i + 1] = 1;
    make_deep(shape, depth);
    Outcome outcome = {.type = descriptor_of(m, type_enter(m->cx, "test", deep)), .value = words};
    on_small_stack(use_value, &outcome);
    assert_true(outcome.printed > 0 && outcome.is_equal && outcome.matches);
    assert_int_equal(outcome.encoded, status);
    assert_int_equal(outcome.decoded, status);
    tn_module_release(m);
}

static void values_at_and_past_the_limit(void **state) {
    (void)state;
    for (int shape = 0; shape < SHAPE_COUNT; shape++) {
        check_values(shape, TN_MAX_VALUE_DEPTH - 1, TN_STATUS_OK);
        check_values(shape, DEPTH, TN_STATUS_TOO_LARGE);
    }
}

static void *reflect(void *call) {
    switch (*(int *)call) {
    case 0: return tn_descriptor_global(m, deep), NULL;
    case 1: return tn_add_table(m), NULL;
    case 2: return tn_c_header(m), NULL;
    case 3: return tn_witness_flags(m->cx, deep), NULL;
    default: return tn_add_entry_point(m, "entry", NULL, 0), NULL;
    }
}

static void reflection_ends_well_or_at_a_limit(void **state) {
    (void)state;
    for (int i = 0; i < 5 * SHAPE_COUNT; i++) {
        make_deep(i / 5, DEPTH);
        tn_context *cx = m->cx;
        tn_type signature = TN_SIGNATURE(cx, tn_void(cx), tn_pointer(cx, deep, TN_POINTER_CONST));
        tn_builder *b = tn_begin(m, tn_declare(m, "take", signature));
        tn_return_void(b);
        assert_true(tn_end(b));
        on_small_stack(reflect, &(int){i % 5});
        const tn_error *error = tn_context_error(cx);
        if (error) assert_int_equal(error->code, TN_ERROR_LIMIT);
        tn_module_release(m);
    }
}

static void *convert(void *type) {
    tn_host_const(m, type, &(double){0});
    return NULL;
}

static void a_deep_host_type_is_converted_or_refused(void **state) {
    (void)state;
    make_deep(1, 500);
    on_small_stack(convert, (void *)descriptor_of(m, type_enter(m->cx, "test", deep)));
    const tn_error *error = tn_context_error(m->cx);
    if (error) assert_non_null(strstr(error->message, "stack"));
    tn_module_release(m);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(values_at_and_past_the_limit),
        cmocka_unit_test(reflection_ends_well_or_at_a_limit),
        cmocka_unit_test(a_deep_host_type_is_converted_or_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
