/* Volatile views, arithmetic on pointers that may be null, and aligned stack memory. */
#include "tests/support/ir_text.h"
#include "tests/support/running.h"

static void a_view_is_volatile_down_to_its_bits(void **state) {
    Fixture *f = *state;
    tn_type bits = tn_struct(f->cx, "Bits", TN_LAYOUT_PACKED,
                             TN_FIELDS({"low", tn_uint(f->cx, 3)}, {"high", tn_uint(f->cx, 13)}));
    tn_builder *b = begin(f, "turn", TN_SIGNATURE(f->cx, f->u16, tn_pointer(f->cx, bits, 0)));
    tn_place whole = tn_deref(b, tn_param(b, 0));
    tn_value low = tn_load(b, tn_volatile(b, tn_field(b, whole, "low")));
    tn_place high = tn_deref(b, tn_address(b, tn_field(b, tn_volatile(b, whole), "high")));
    tn_store(b, high, tn_cast(b, TN_CHECKED, tn_uint(f->cx, 13), low));
    finish(f, b, tn_bit_cast(b, f->u16, tn_load(b, whole)));
    assert_int_equal(count_in_ir(f->m, "volatile]"), 3);
    assert_int_equal(count_in_ir(f->m, "[align 2]"), 1);
    uint16_t word = 0xfff5;
    assert_int_equal(((uint16_t (*)(uint16_t *))compiled(f, "turn"))(&word), 5 << 3 | 5);
}

static void pointers_that_may_be_null_have_arithmetic(void **state) {
    Fixture *f = *state;
    for (int64_t length = 1; length <= 3; length++) {
        tn_type item = tn_array(f->cx, f->u32, (uint64_t)length);
        tn_type pointer = tn_optional(f->cx, tn_pointer(f->cx, item, TN_POINTER_MANY));
        tn_builder *b = begin(f, "advance", TN_SIGNATURE(f->cx, pointer, pointer, f->i64));
        finish(f, b, tn_advance(b, tn_param(b, 0), tn_param(b, 1)));
        b = begin(f, "subtract", TN_SIGNATURE(f->cx, f->i64, pointer, pointer));
        finish(f, b, tn_pointer_difference(b, tn_param(b, 0), tn_param(b, 1)));
        b = begin(f, "is_below", TN_SIGNATURE(f->cx, f->boolean, pointer, pointer));
        finish(f, b, tn_compare(b, TN_LT, tn_param(b, 0), tn_param(b, 1)));

        int64_t (*advance)(int64_t, int64_t) =
            (int64_t (*)(int64_t, int64_t))compiled(f, "advance");
        int64_t (*subtract)(int64_t, int64_t) =
            (int64_t (*)(int64_t, int64_t))compiled(f, "subtract");
        bool (*is_below)(int64_t, int64_t) = (bool (*)(int64_t, int64_t))compiled(f, "is_below");
        int64_t size = 4 * length;
        assert_int_equal(advance(0, 0), 0);
        assert_int_equal(advance(0, 7), 7 * size);
        assert_int_equal(advance(7 * size, -7), 0);
        assert_int_equal(subtract(0, 0), 0);
        assert_int_equal(subtract(4096, 4096 + 9 * size), -9);
        assert_int_equal(subtract(9 * size, 0), 9);
        assert_true(is_below(0, -size) && !is_below(size, 0) && !is_below(0, 0));
        start_new_module(f);
    }
}

static void advancing_keeps_null_but_not_a_lost_alignment(void **state) {
    Fixture *f = *state;
    tn_type aligned = tn_pointer_with(
        f->cx, f->u8, TN_OPTIONS(tn_pointer_options, .flags = TN_POINTER_MANY, .alignment = 16));
    tn_type plain = tn_optional(f->cx, tn_pointer(f->cx, f->u8, TN_POINTER_MANY));
    tn_builder *b = begin(f, NULL, TN_SIGNATURE(f->cx, f->none, tn_optional(f->cx, aligned)));
    tn_value moved = tn_advance(b, tn_param(b, 0), tn_int_value(b, f->i32, 1));
    assert_true(tn_same_type(f->cx, tn_value_type(b, moved), plain));
    tn_pointer_difference(b, moved, tn_address(b, tn_local(b, f->u16, NULL)));
    assert_error(f->cx, TN_ERROR_TYPE,
                 "tn_pointer_difference: cannot subtract a pointer to u16 from one to u8");
}

static void stack_memory_has_the_alignment_asked_for(void **state) {
    Fixture *f = *state;
    tn_type sink = TN_SIGNATURE(f->cx, f->none, tn_pointer(f->cx, f->usize, 0), f->usize);
    tn_builder *b = begin(f, "allocate", sink);
    tn_stack_allocate(b, f->u8, tn_param(b, 1));
    tn_value memory = tn_stack_allocate_aligned(b, f->u16, tn_param(b, 1), 512);
    tn_memory_fill(b, tn_deref(b, memory), tn_uint_value(b, f->u16, 0), tn_param(b, 1));
    tn_store(b, tn_deref(b, tn_param(b, 0)), tn_bit_cast(b, f->usize, memory));
    assert_string_equal(tn_type_name(f->cx, tn_value_type(b, memory)), "[*]align(512) u16");
    finish(f, b, tn_void_value(b));
    for (size_t count = 0, address = 1; count < 600; count += 37) {
        ((void (*)(size_t *, size_t))compiled(f, "allocate"))(&address, count);
        assert_int_equal(address % 512, 0);
    }
    b = begin(f, NULL, sink);
    tn_stack_allocate_aligned(b, f->u8, tn_param(b, 1), 24);
    assert_error(f->cx, TN_ERROR_ARGUMENT,
                 "tn_stack_allocate_aligned: the alignment 24 is not a power of two of at most "
                 "268435456");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST_EVERYWHERE(a_view_is_volatile_down_to_its_bits),
        TEST_EVERYWHERE(pointers_that_may_be_null_have_arithmetic),
        TEST(advancing_keeps_null_but_not_a_lost_alignment),
        TEST_EVERYWHERE(stack_memory_has_the_alignment_asked_for),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
