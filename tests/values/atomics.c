/* Atomics of 16 bytes, raced against C's. tests/cross/extras tries each operation on each target.
 */
#include "tests/support/running.h"

#include <pthread.h>

__extension__ typedef unsigned __int128 Wide;

enum { ROUNDS = 100000 };

/* Both halves always hold the same count, so a torn value shows. */
static const Wide step = (Wide)1 << 64 | 1;

#ifdef __x86_64__
__attribute__((target("cx16")))
#endif
static void *
add_in_c(void *cell) {
    for (int round = 0; round < ROUNDS; round++) __sync_fetch_and_add((Wide *)cell, step);
    return NULL;
}

static void updates_are_whole_beside_those_of_c(void **state) {
    Fixture *f = *state;
    tn_type u128 = tn_uint(f->cx, 128), pointer = tn_pointer(f->cx, u128, 0);
    /* The loop's variables are pinned, one of them to rbx, which the instruction needs too. */
    tn_builder *b = begin(f, "count_torn", TN_SIGNATURE(f->cx, f->u64, pointer));
    tn_block loop = tn_block_new_with(b, TN_TYPES(f->u64, f->u64)), again = tn_block_new(b);
    tn_block done = tn_block_new(b);
    tn_value zero = tn_uint_value(b, f->u64, 0), one = tn_uint_value(b, f->u64, 1);
    tn_jump_with(b, loop, TN_VALUES(one, zero));
    tn_position(b, loop);
    tn_place cell = tn_deref(b, tn_param(b, 0));
    tn_atomic_update(b, TN_ATOMIC_ADD, cell, tn_wide_value(b, u128, (tn_wide){1, 1}),
                     TN_SEQUENTIAL);
    tn_value seen = tn_atomic_load(b, cell, TN_ACQUIRE);
    tn_value turned = tn_binary(b, TN_ROTATE_LEFT, TN_WRAPPING, seen, tn_uint_value(b, f->u8, 64));
    tn_value is_torn = tn_cast(b, TN_CHECKED, f->u64, tn_compare(b, TN_NE, seen, turned));
    tn_value round = tn_block_param(b, loop, 0),
             torn = tn_add(b, tn_block_param(b, loop, 1), is_torn);
    tn_branch(b, tn_compare(b, TN_LT, round, tn_uint_value(b, f->u64, ROUNDS)), again, done);
    tn_position(b, again);
    tn_jump_with(b, loop, TN_VALUES(tn_add(b, round, one), torn));
    tn_position(b, done);
    finish(f, b, torn);

    uint64_t (*count_torn)(Wide *) = (uint64_t (*)(Wide *))compiled(f, "count_torn");
    Wide shared = 0;
    pthread_t other;
    assert_int_equal(pthread_create(&other, NULL, add_in_c, &shared), 0);
    uint64_t torn_count = count_torn(&shared);
    pthread_join(other, NULL);
    assert_int_equal(torn_count, 0);
    assert_true(shared == step * 2 * ROUNDS);
}

static void expect_refusal(const char *target, uint32_t flags, tn_error_code code,
                           const char *message) {
    Fixture f = fixture(target);
    tn_type pointer = tn_pointer(f.cx, tn_uint(f.cx, 128), flags);
    tn_builder *b = begin(&f, "load", TN_SIGNATURE(f.cx, f.none, pointer));
    tn_atomic_load(b, tn_deref(b, tn_param(b, 0)), TN_RELAXED);
    assert_error(f.cx, code, message);
    release(&f);
}

static void refusals_say_why(void **state) {
    (void)state;
    expect_refusal("riscv64-linux-gnu", 0, TN_ERROR_TARGET,
                   "tn_atomic_load: riscv64-linux-gnu has no atomic instruction for 16 bytes");
    expect_refusal("x86_64-linux-gnu", TN_POINTER_CONST, TN_ERROR_TYPE,
                   "tn_atomic_load: an atomic u128 cannot be const, because reading 16 bytes "
                   "writes them too");
    expect_refusal("s390x-linux-gnu", 0, TN_ERROR_TYPE,
                   "tn_atomic_load: an atomic u128 must be aligned to its size, not to 8");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST_EVERYWHERE(updates_are_whole_beside_those_of_c),
        cmocka_unit_test(refusals_say_why),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
