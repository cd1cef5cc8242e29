/* The runtime on chosen values: their text, their limits, and the words of each refusal. */
#include "tenon/runtime.h"
#include "metadata/descriptor.h"
#include "tenon/reflect.h"
#include "tenon/tenon.h"
#include "tests/support/context.h"

#include <math.h>
#include <stdlib.h>

TN_DESCRIBE(Vec2, TN_FIELD(float, x), TN_FIELD(float, y));
TN_DESCRIBE(Greeting, TN_FIELD(uint64_t, x), TN_SLICE_FIELD(char, y));
TN_DESCRIBE(Link, TN_FIELD(int8_t, value), TN_POINTER_FIELD(Link, next));
TN_DESCRIBE(Body, TN_FIELD(uint8_t, kind), TN_FIELD(Vec2, position), TN_ARRAY_FIELD(bool, on, 2));
TN_DESCRIBE_MUTABLE_POINTER(BodyPointer, Body);
TN_DESCRIBE_FUNCTION(Step, Vec2, float, BodyPointer);

static int open_module(void **state) {
    *state = module_for(NULL);
    return 0;
}

static int close_module(void **state) {
    assert_no_error(tn_module_context(*state));
    tn_module_release(*state);
    return 0;
}

#define MODULE_TEST(name) cmocka_unit_test_setup_teardown(name, open_module, close_module)

static const tn_descriptor *describe(tn_module *m, tn_type type) {
    const tn_descriptor *descriptor = descriptor_of(m, type_enter(m->cx, "test", type));
    assert_no_error(m->cx);
    return descriptor;
}

static void assert_text(const tn_descriptor *type, const void *value, const char *expected) {
    char text[200];
    assert_int_equal(tn_format_value(type, value, text, sizeof text), strlen(expected));
    assert_string_equal(text, expected);
}

/* Decodes, and gives the value's text or else the problem. */
static void assert_decodes(const tn_descriptor *type, const char *bytes, size_t length,
                           tn_status status, const char *expected) {
    void *value = malloc(type->size + 1);
    tn_storage *storage;
    tn_problem problem;
    assert_int_equal(tn_decode(type, (const uint8_t *)bytes, length, value, &storage, &problem),
                     status);
    if (status)
        assert_string_equal(problem.message, expected);
    else
        assert_text(type, value, expected);
    tn_storage_release(storage);
    free(value);
}

#define DECODES(type, bytes, status, text) \
    assert_decodes(describe(m, type), bytes, sizeof(bytes) - 1, TN_STATUS_##status, text)

/* ---- Printing and comparing ---- */

static void values_print_as_literals(void **state) {
    tn_module *m = *state;
    tn_context *cx = m->cx;
    assert_text(
        TN_DESCRIPTOR(Body), &(Body){7, {0.1F, -300}, {true, false}},
        "Body{ .kind = 7, .position = Vec2{ .x = 0.1, .y = -300 }, .on = { true, false } }");
    assert_text(TN_DESCRIPTOR(Greeting), &(Greeting){UINT64_MAX, {"a\"\n\xff", 4}},
                "Greeting{ .x = 18446744073709551615, .y = \"a\\\"\\n\\xff\" }");
    assert_text(TN_DESCRIPTOR(__int128_t), &(__uint128_t){(__uint128_t)1 << 127},
                "-170141183460469231731687303715884105728");
    assert_text(TN_DESCRIPTOR(double), &(double){1e300}, "1e+300");
    Link ring = {1, &ring};
    assert_text(TN_DESCRIPTOR(Link), &ring,
                "Link{ .value = 1, .next = &Link{ .value = 1, .next = (cycle) } }");
    tn_type shape = tn_tagged_union(
        cx, "Shape", TN_FIELDS({"none", tn_void(cx)}, {"flag", tn_optional(cx, tn_bool(cx))}));
    DECODES(shape, "\0", OK, "Shape{ .none = {} }");
    DECODES(shape, "\1\0", OK, "Shape{ .flag = null }");
    DECODES(tn_child_type(cx, shape), "\1", OK, ".flag");

    char small[6];
    assert_int_equal(tn_format_value(TN_DESCRIPTOR(Vec2), &(Vec2){1, 2}, small, sizeof small), 22);
    assert_string_equal(small, "Vec2{");
}

static void equality_ignores_padding_and_follows_pointers(void **state) {
    (void)state;
    Body a, b;
    memset(&a, 0, sizeof a), memset(&b, 0xff, sizeof b);
    b.kind = 0, b.position = (Vec2){-0.0F, 0}, b.on[0] = b.on[1] = false;
    assert_true(tn_values_equal(TN_DESCRIPTOR(Body), &a, &b));
    a.position.x = b.position.x = NAN;
    assert_false(tn_values_equal(TN_DESCRIPTOR(Body), &a, &b));

    enum { COUNT = 100000 };
    Link ring = {0, &ring}, *links = calloc(COUNT, sizeof *links);
    for (int i = 0; i < COUNT; i++) links[i].next = &links[(i + 1) % COUNT];
    assert_true(tn_values_equal(TN_DESCRIPTOR(Link), &ring, links));
    links[COUNT - 1].value = 1;
    assert_false(tn_values_equal(TN_DESCRIPTOR(Link), &ring, links));
    free(links);
}

/* ---- Borsh ---- */

static void a_struct_with_a_string_encodes_as_specified(void **state) {
    (void)state;
    tn_bytes encoded;
    assert_int_equal(
        tn_encode(TN_DESCRIPTOR(Greeting), &(Greeting){3301, {"hello", 5}}, &encoded, NULL), 0);
    assert_int_equal(encoded.length, 17);
    assert_memory_equal(encoded.bytes, "\xe5\x0c\0\0\0\0\0\0\5\0\0\0hello", 17);
    free(encoded.bytes);

    Link ring = {1, &ring};
    assert_int_equal(tn_encode(TN_DESCRIPTOR(Link), &ring, &encoded, NULL), TN_STATUS_TOO_LARGE);
    assert_int_equal(tn_encode(TN_DESCRIPTOR(Vec2), &(Vec2){0, NAN}, &encoded, NULL),
                     TN_STATUS_INVALID_VALUE);
    assert_null(encoded.bytes);
}

static void invalid_input_is_refused(void **state) {
    tn_module *m = *state;
    tn_context *cx = m->cx;
    DECODES(tn_bool(cx), "\2", INVALID_VALUE, "invalid bool before byte 1");
    DECODES(tn_uint(cx, 3), "\x08", INVALID_VALUE, "invalid u3 before byte 1");
    DECODES(tn_int(cx, 3), "\xfc", OK, "-4");
    DECODES(tn_int(cx, 3), "\xfb", INVALID_VALUE, "invalid i3 before byte 1");
    DECODES(tn_float(cx, 32), "\1\0\x80\x7f", INVALID_VALUE, "invalid f32 before byte 4");
    DECODES(tn_float(cx, 32), "\0\0\x80\xff", OK, "-inf");
    DECODES(tn_optional(cx, tn_bool(cx)), "\2\0", INVALID_VALUE, "invalid ?bool before byte 1");
    DECODES(tn_uint(cx, 16), "\1", CUT_SHORT, "the input ends within a u16");
    DECODES(tn_uint(cx, 8), "\1\2", LEFT_OVER, "the u8 takes only 1 of 2 bytes");
    DECODES(tn_enum(cx, "Open", tn_uint(cx, 16), NULL, 0, false), "\2\1", OK, "@enumFromInt(258)");
}

static void input_cannot_demand_more_than_it_warrants(void **state) {
    tn_module *m = *state;
    tn_context *cx = m->cx;
    tn_type large = tn_array(cx, tn_uint(cx, 8), 1 << 20);
    DECODES(tn_slice(cx, large, 0), "\xff\xff\xff\xff\0", CUT_SHORT,
            "the input ends within a [][1048576]u8");
    DECODES(tn_slice(cx, tn_optional(cx, large), 0), "\2\0\0\0\0\0", TOO_LARGE,
            "the []?[1048576]u8 needs more memory than 6 bytes of input warrant");
    DECODES(tn_array(cx, tn_void(cx), (uint64_t)1 << 50), "", OK, "{ ... }");
    char endless[4096];
    memset(endless, 1, sizeof endless);
    assert_decodes(TN_DESCRIPTOR(Link), endless, sizeof endless, TN_STATUS_TOO_LARGE,
                   "a value of *const Link lies more than 512 levels deep");
}

static void types_without_an_encoding_are_named(void **state) {
    tn_module *m = *state;
    tn_context *cx = m->cx;
    tn_type byte = tn_uint(cx, 8);
    tn_type raw = tn_union(cx, "Raw", TN_LAYOUT_C, TN_FIELDS({"a", byte}));
    tn_type holder =
        tn_struct(cx, "Holder", TN_LAYOUT_C, TN_FIELDS({"raws", tn_array(cx, raw, 2)}));
    DECODES(holder, "", NO_ENCODING,
            "field 'raws' of Holder: Raw has no Borsh encoding: nothing says which of its fields "
            "is active");
    DECODES(tn_slice(cx, tn_void(cx), 0), "", NO_ENCODING,
            "[]void has no Borsh encoding: its elements have no size");

    tn_func poke = tn_declare(m, "poke", TN_SIGNATURE(cx, byte, byte, tn_pointer(cx, byte, 0)));
    tn_add_entry_point(m, "entry", &poke, 1);
    assert_error(
        cx, TN_ERROR_TYPE,
        "tn_add_entry_point: parameter 2 of 'poke': *u8 has no Borsh encoding: of pointers, "
        "only a *const T with a size has one");
}

/* ---- Explanations. Each own type here is its own explanation, and has no parts. ---- */

static bool explain_as_given(void *data, const void *own, tn_explanation *explanation) {
    *explanation = *(const tn_explanation *)own;
    return own != data;
}

static bool no_part(void *data, const void *own, uint32_t index, const void **part) {
    (void)data, (void)own, (void)index, (void)part;
    return true;
}

static void an_explanation_must_suit_its_type(void **state) {
    tn_module *m = *state;
    tn_context *cx = m->cx;
    tn_type byte = tn_uint(cx, 8), code = tn_enum(cx, "Code", byte, NULL, 0, false);
    tn_explanation failing = {0}, half = {.trait = TN_TRAIT_FLOAT_BITS};
    tn_explanation wide = {.trait = TN_TRAIT_ERROR_SET,
                           .errors = &(tn_enumerator){"Wide", {256, 0}},
                           .error_count = 1};
    tn_explain_type(m, byte, &half);
    assert_error(cx, TN_ERROR_STATE, "tn_explain_type: the module has no explainer");
    tn_set_explainer(m, TN_OPTIONS(tn_explainer, .explain = explain_as_given, .part = no_part,
                                   .data = &failing));
    tn_explained_descriptor(m, byte, &half);
    assert_error(cx, TN_ERROR_TYPE,
                 "tn_explained_descriptor: the explanation of u8 does not suit it");
    tn_explained_descriptor(m, code, &wide);
    assert_error(cx, TN_ERROR_TYPE,
                 "tn_explained_descriptor: the explanation of Code does not suit it");
    tn_explained_descriptor(m, byte, &failing);
    assert_error(cx, TN_ERROR_CALLBACK, "tn_explained_descriptor: the explanation of u8 failed");
    tn_explain_type(m, tn_uint(cx, 16), &half);
    DECODES(tn_uint(cx, 16), "\0\x3e", OK, "1.5");
}

/* The first release described errors so. */
static void unnamed_errors_are_refused_and_their_payloads_left_alone(void **state) {
    tn_module *m = *state;
    tn_context *cx = m->cx;
    tn_type error = tn_enum(cx, "anyerror", tn_uint(cx, 16), NULL, 0, false);
    tn_type pointer = tn_pointer(cx, tn_uint(cx, 8), TN_POINTER_CONST);
    tn_type result = tn_struct(cx, "anyerror!*const u8", TN_LAYOUT_AUTO,
                               TN_FIELDS({"payload", pointer}, {"error", error}));
    DECODES(result, "\7\0\0", OK, "&7");
    DECODES(result, "\7\1\0", INVALID_VALUE,
            "the anyerror!*const u8 before byte 3 has a bare error code, which names no error");
    struct {
        uintptr_t payload;
        uint16_t error;
    } failed = {1, 2};
    tn_bytes encoded;
    assert_int_equal(tn_encode(describe(m, result), &failed, &encoded, NULL),
                     TN_STATUS_INVALID_VALUE);
    assert_text(describe(m, result), &failed, "@errorFromInt(2)");
}

/* ---- Matching ---- */

static tn_type body_with(tn_context *cx, tn_layout layout, const char *name, tn_type y) {
    tn_type vec2 = tn_struct(cx, "V", TN_LAYOUT_C, TN_FIELDS({"x", tn_float(cx, 32)}, {name, y}));
    tn_type kind = tn_enum(cx, "Kind", tn_uint(cx, 8), NULL, 0, false);
    return tn_struct(
        cx, "B", layout,
        TN_FIELDS({"kind", kind}, {"position", vec2}, {"on", tn_array(cx, tn_bool(cx), 2)}));
}

static void assert_step(tn_module *m, tn_type time, tn_type body, uint32_t flags,
                        const char *expected) {
    tn_context *cx = m->cx;
    tn_type result = tn_host_type(cx, TN_DESCRIPTOR(Vec2));
    tn_type signature = TN_SIGNATURE(cx, result, time, tn_pointer(cx, body, flags));
    tn_table_function step = {"step", describe(m, signature), abort};
    tn_table table = {TN_TABLE_MAGIC, TN_TABLE_VERSION, .functions = {&step, 1}};
    tn_problem problem;
    bool is_found = TN_LOOKUP(&table, "step", Step, &problem);
    assert_string_equal(problem.message, expected);
    assert_true(is_found == !*expected);
}

static void a_mismatch_names_its_cause(void **state) {
    tn_module *m = *state;
    tn_context *cx = m->cx;
    tn_type f32 = tn_float(cx, 32), f64 = tn_float(cx, 64),
            same = body_with(cx, TN_LAYOUT_C, "y", f32);
    assert_step(m, f32, same, 0, "");
    assert_step(m, f64, same, 0, "step: parameter 1: expected f32, found f64");
    assert_step(m, f32, same, TN_POINTER_CONST,
                "step: parameter 2: expected *Body, found *const B");
    assert_step(
        m, f32, body_with(cx, TN_LAYOUT_C, "y", f64), 0,
        "step: parameter 2, field 'position' of Body, field 'y' of Vec2: expected f32, found f64");
    assert_step(
        m, f32, body_with(cx, TN_LAYOUT_C, "z", f32), 0,
        "step: parameter 2, field 'position' of Body: expected the field 'y' in V, found 'z'");
    assert_step(m, f32, body_with(cx, TN_LAYOUT_AUTO, "y", f32), 0,
                "step: parameter 2: expected the field 'kind' of B at byte 0, found it at 8");
}

static void identity_follows_the_layout(void **state) {
    tn_module *m = *state, *other = tn_module_new(m->cx, "other");
    tn_context *cx = m->cx;
    tn_type f32 = tn_float(cx, 32);
    uint64_t identity = describe(m, body_with(cx, TN_LAYOUT_C, "y", f32))->identity;
    assert_int_equal(describe(other, body_with(cx, TN_LAYOUT_C, "y", f32))->identity, identity);
    assert_int_not_equal(describe(m, body_with(cx, TN_LAYOUT_C, "y", tn_int(cx, 32)))->identity,
                         identity);
    assert_int_not_equal(describe(m, body_with(cx, TN_LAYOUT_C, "z", f32))->identity, identity);
    assert_int_not_equal(describe(m, body_with(cx, TN_LAYOUT_AUTO, "y", f32))->identity, identity);
    tn_module_release(other);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        MODULE_TEST(values_print_as_literals),
        MODULE_TEST(equality_ignores_padding_and_follows_pointers),
        MODULE_TEST(a_struct_with_a_string_encodes_as_specified),
        MODULE_TEST(invalid_input_is_refused),
        MODULE_TEST(input_cannot_demand_more_than_it_warrants),
        MODULE_TEST(types_without_an_encoding_are_named),
        MODULE_TEST(an_explanation_must_suit_its_type),
        MODULE_TEST(unnamed_errors_are_refused_and_their_payloads_left_alone),
        MODULE_TEST(a_mismatch_names_its_cause),
        MODULE_TEST(identity_follows_the_layout),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
