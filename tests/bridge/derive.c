/* Host values as typed constants. Expected bytes follow from each target's C ABI. */
#include "tenon/derive.h"
#include "tenon/reflect.h"
#include "tenon/tenon.h"
#include "tests/support/constant.h"
#include "tests/support/ledger.h"

#include <stdlib.h>

TN_DERIVE(Foo, TN_FIELD(int32_t, count), TN_FIELD(float, weight));
TN_DERIVE(Padded, TN_FIELD(uint8_t, small), TN_FIELD(uint64_t, large), TN_FIELD(size_t, size));
TN_DERIVE(Node, TN_FIELD(Foo, foo), TN_MATRIX_FIELD(int16_t, grid, 2, 2), TN_STRING_FIELD(name),
          TN_SLICE_FIELD(Foo, others), TN_POINTER_FIELD(Node, next));
TN_DERIVE_TUPLE(Pair, TN_FIELD(int32_t, first), TN_FIELD(float, second));
TN_DERIVE_FUNCTION(Weigh, float, Foo);
TN_DERIVE(Hooks, TN_FIELD(Weigh, weigh), TN_POINTER_FIELD(Foo, foo),
          TN_MUTABLE_POINTER_FIELD(void, data));

typedef struct Bar {
    double weight;
    char digit;
} Bar;

static Pair bar_as_pair(Bar bar) {
    return (Pair){bar.digit - '0', (float)bar.weight};
}

TN_TRANSPARENT(Bar, Pair, bar_as_pair);

typedef enum Suit { HEARTS, SPADES } Suit;

static tn_type make_suit(tn_context *cx) {
    tn_enumerator suits[] = {{"hearts", {5, 0}}, {"spades", {9, 0}}};
    return tn_enum(cx, "Suit", tn_uint(cx, 8), suits, 2, true);
}

static tn_const convert_suit(tn_module *m, tn_type type, const void *suit) {
    return tn_const_uint(m, type, *(const Suit *)suit == HEARTS ? 5 : 9);
}

TN_BY_HAND(Suit, make_suit, convert_suit);

typedef struct Foreign {
    Suit suit;
    const Bar bar;
    char *label;
} Foreign;
TN_DERIVE_EXISTING(Foreign, TN_FIELD(Suit, suit), TN_FIELD(Bar, bar), TN_STRING_FIELD(label));

static const Symbol *pointee(tn_module *m, const Constant *constant, uint32_t relocation) {
    assert_in_range(relocation + 1, 1, constant->relocation_count);
    return module_symbol(m, constant->relocations[relocation].symbol);
}

static void assert_constant(tn_module *m, tn_const constant, const char *type, const char *bytes,
                            size_t size) {
    const Constant *made = inside(m, constant);
    assert_string_equal(type_name(m->cx, made->type), type);
    assert_int_equal(made->type->size, size);
    assert_memory_equal(made->bytes, bytes, size);
}

#define ASSERT_CONSTANT(m, constant, type, bytes) \
    assert_constant(m, constant, type, bytes, sizeof(bytes) - 1)
#define ASSERT_TYPE(m, constant, name) \
    assert_string_equal(type_name((m)->cx, inside(m, constant)->type), name)

static void scalars_take_their_c_type(void **state) {
    (void)state;
    tn_module *m = module_for("s390x-linux-gnu");
    ASSERT_CONSTANT(m, TN_CONST(m, (bool)true), "bool", "\1");
    ASSERT_CONSTANT(m, TN_CONST(m, (int16_t)-2), "i16", "\xff\xfe");
    ASSERT_CONSTANT(m, TN_CONST(m, 0x01020304U), "u32", "\1\2\3\4");
    ASSERT_CONSTANT(m, TN_CONST(m, (int64_t)258), "i64", "\0\0\0\0\0\0\1\2");
    ASSERT_CONSTANT(m, TN_CONST(m, 1.5F), "f32", "\x3f\xc0\0\0");
    ASSERT_CONSTANT(m, TN_CONST(m, -2.0), "f64", "\xc0\0\0\0\0\0\0\0");
    ASSERT_CONSTANT(m, TN_CONST(m, 1 + 0x1p-63L), "f128", "\x3f\xff\0\0\0\0\0\0\0\2\0\0\0\0\0\0");
    ASSERT_TYPE(m, TN_CONST(m, (__uint128_t)1), "u128");
    tn_module_release(m);
}

static void arrays_strings_tuples_and_pointers(void **state) {
    (void)state;
    tn_module *m = module_for("s390x-linux-gnu");
    const uint16_t numbers[] = {1, 0x0203};
    const char *words[] = {"a", NULL};
    Foo foos[] = {{1, 0}, {2, 0}};
    ASSERT_CONSTANT(m, TN_CONST_ARRAY(m, numbers), "[2]u16", "\0\1\2\3");
    ASSERT_CONSTANT(m, TN_CONST_ARRAY_OF(m, Foo, foos), "[2]Foo",
                    "\0\0\0\1\0\0\0\0\0\0\0\2\0\0\0\0");
    ASSERT_CONSTANT(m, TN_CONST_TUPLE(m, (uint8_t)7, 1), "extern struct { u8, i32 }",
                    "\7\0\0\0\0\0\0\1");
    ASSERT_TYPE(m, TN_CONST_ARRAY(m, words), "[2]?[*]const u8");
    assert_string_equal(pointee(m, inside(m, TN_CONST(m, "text")), 0)->value->bytes, "text");
    ASSERT_TYPE(m, TN_CONST(m, tn_declare_global(m, "g", Foo_type(m->cx), 0)), "*Foo");
    ASSERT_TYPE(m, TN_CONST(m, tn_declare(m, "f", Weigh_signature(m->cx))), "*const fn (Foo) f32");
    tn_module_release(m);
}

static void structs_are_laid_out_for_the_target(void **state) {
    (void)state;
    Padded value;
    memset(&value, 0xaa, sizeof value);
    value.small = 1, value.large = 0x0203, value.size = 4;
    tn_module *x86 = module_for("i686-linux-gnu"), *arm = module_for("arm-linux-gnueabihf");
    tn_module *s390 = module_for("s390x-linux-gnu");
    ASSERT_CONSTANT(x86, Padded_to_const(x86, value).constant, "Padded",
                    "\1\0\0\0\3\2\0\0\0\0\0\0\4\0\0\0");
    ASSERT_CONSTANT(arm, Padded_to_const(arm, value).constant, "Padded",
                    "\1\0\0\0\0\0\0\0\3\2\0\0\0\0\0\0\4\0\0\0\0\0\0\0");
    ASSERT_CONSTANT(s390, Padded_to_const(s390, value).constant, "Padded",
                    "\1\0\0\0\0\0\0\0\0\0\0\0\0\0\2\3\0\0\0\0\0\0\0\4");
    value.size = (size_t)1 << 32;
    Padded_to_const(x86, value);
    assert_error(
        x86->cx, TN_ERROR_ARGUMENT,
        "tn_host_const: the u32 in field 'size' is too narrow on the target for the value");
    tn_module_release(x86), tn_module_release(arm), tn_module_release(s390);
}

static void a_long_ring_keeps_its_shape(void **state) {
    (void)state;
    enum { COUNT = 20000 };
    tn_module *m = module_for("wasm32-wasi");
    Node *nodes = calloc(COUNT, sizeof *nodes);
    for (int i = 0; i < COUNT; i++)
        nodes[i] = (Node){.foo.count = i, .next = &nodes[(i + 1) % COUNT]};
    const Symbol *first = pointee(m, inside(m, Node_to_const(m, nodes[0]).constant), 0),
                 *at = first;
    for (int i = 1; i <= COUNT; i++, at = pointee(m, at->value, 0))
        assert_int_equal(constant_read(m->cx->target, at->value, 0, 4), i % COUNT);
    assert_ptr_equal(at, first);
    assert_true(tn_module_check(m));
    free(nodes);
    tn_module_release(m);
}

static void transparent_and_hand_made_types(void **state) {
    (void)state;
    tn_module *m = module_for("i686-linux-gnu");
    ASSERT_CONSTANT(m, Bar_to_const(m, (Bar){1.5, '7'}).constant, "extern struct { i32, f32 }",
                    "\7\0\0\0\0\0\xc0\x3f");
    ASSERT_CONSTANT(m, Foreign_to_const(m, (Foreign){SPADES, {0, '1'}, NULL}).constant, "Foreign",
                    "\x09\0\0\0\1\0\0\0\0\0\0\0\0\0\0\0");
    assert_true(
        tn_same_type(m->cx, Suit_type(m->cx), tn_field_type(m->cx, Foreign_type(m->cx), 0)));
    tn_module_release(m);
}

static float weigh_on_host(Foo foo) {
    return foo.weight;
}

static void pointers_reach_the_symbols_they_are_bound_to(void **state) {
    (void)state;
    tn_module *m = module_for("aarch64-linux-gnu");
    Foo foo = {1, 2};
    Hooks hooks = {weigh_on_host, &foo, &foo};
    Hooks_to_const(m, hooks);
    assert_error(m->cx, TN_ERROR_ARGUMENT,
                 "tn_host_const: the *const fn (Foo) f32 in field 'weigh' points to nothing that "
                 "can be copied; bind its address");
    Weigh_from_func(m, tn_declare(m, "wrong", TN_SIGNATURE(m->cx, tn_void(m->cx))));
    assert_error(
        m->cx, TN_ERROR_TYPE,
        "tn_const_as: expected a constant of type ?*const fn (Foo) f32, not *const fn () void");

    Weigh_bind_func(m, weigh_on_host, tn_declare(m, "weigh", Weigh_signature(m->cx)));
    Foo_bind(m, &foo, Foo_global(m, "foo", Foo_to_const(m, foo), 0));
    const Constant *made = inside(m, Hooks_to_const(m, hooks).constant);
    assert_string_equal(pointee(m, made, 0)->name, "weigh");
    assert_string_equal(pointee(m, made, 1)->name, "foo");
    assert_string_equal(pointee(m, made, 2)->name, "foo");

    tn_host_bind(m, (uintptr_t)&foo, TN_CONST(m, "text"));
    Hooks_to_const(m, hooks);
    assert_error(m->cx, TN_ERROR_TYPE,
                 "tn_host_const: a *const Foo holds an address that is bound to a [*]const u8");
    tn_module_release(m);
}

/* As another C file's copy of the descriptor would. */
static void equal_descriptions_are_one_type(void **state) {
    tn_context *cx = *state;
    tn_descriptor copy = *TN_DESCRIPTOR(Node);
    assert_true(tn_same_type(cx, Node_type(cx), tn_host_type(cx, &copy)));
    copy.fields.len--;
    assert_false(tn_same_type(cx, Node_type(cx), tn_host_type(cx, &copy)));
    copy.size = 4;
    tn_host_type(cx, &copy);
    assert_error(cx, TN_ERROR_ARGUMENT,
                 "tn_host_type: the descriptor of Node has parts that do not fit its size");
    tn_host_type(cx, NULL);
    assert_error(cx, TN_ERROR_ARGUMENT, "tn_host_type: the descriptor of a type is null");
}

#if TENON_LLVM
static void expect_named_and_anonymous(void *data, const char *text, size_t size) {
    (void)data, (void)size;
    assert_non_null(strstr(text, "%Foo = type { i32, float }"));
    assert_non_null(strstr(text, "constant %Foo { i32 3, float 1.500000e+00 }"));
    assert_non_null(strstr(text, "constant { i32, float } { i32 7, float 2.500000e+00 }"));
}

static void llvm_names_only_the_derived_type(void **state) {
    (void)state;
    tn_module *m = module_for("x86_64-linux-gnu");
    Foo_global(m, "foo", Foo_to_const(m, (Foo){3, 1.5F}), TN_GLOBAL_CONST);
    Bar_global(m, "bar", Bar_to_const(m, (Bar){2.5, '7'}), TN_GLOBAL_CONST);
    assert_true(tn_emit_to_memory(m, TN_FORMAT_LLVM_IR, NULL, expect_named_and_anonymous, NULL));
    tn_module_release(m);
}
#endif

static void derive_and_reflect(Ledger *ledger) {
    tn_context *cx = ledger_context(ledger);
    tn_module *m = tn_module_new(cx, "test");
    Node node = {.name = "a", .others = {&(Foo){1, 2}, 1}, .next = &node};
    Node_global(m, "node", Node_to_const(m, node), 0);
    tn_builder *b = tn_begin(m, tn_declare(m, "a b", Weigh_signature(cx)));
    tn_return(b, tn_member(b, tn_param(b, 0), "weight"));
    tn_end(b);
    tn_add_entry_point(m, "entry", NULL, 0);
    tn_add_table(m);
    const char *header = tn_c_header(m);
    const tn_error *error = tn_context_error(cx);
    bool has_failed = ledger_has_refused(ledger);
    assert_int_equal(error ? error->code : TN_OK, has_failed ? TN_ERROR_MEMORY : TN_OK);
    assert_int_equal(header == NULL, has_failed);
    tn_module_release(m);
    tn_context_release(cx);
}

static void each_failed_allocation_is_an_error(void **state) {
    (void)state;
    assert_true(refuse_each_request(derive_and_reflect) > 20);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(scalars_take_their_c_type),
        cmocka_unit_test(arrays_strings_tuples_and_pointers),
        cmocka_unit_test(structs_are_laid_out_for_the_target),
        cmocka_unit_test(a_long_ring_keeps_its_shape),
        cmocka_unit_test(transparent_and_hand_made_types),
        cmocka_unit_test(pointers_reach_the_symbols_they_are_bound_to),
        CONTEXT_TEST(equal_descriptions_are_one_type),
#if TENON_LLVM
        cmocka_unit_test(llvm_names_only_the_derived_type),
#endif
        cmocka_unit_test(each_failed_allocation_is_an_error),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
