/* The fork in which LLVM's reader runs, beside the host's other threads. */
#include "host/offshoot.h"
#include "host/thread.h"
#include "tests/support/running.h"

static void send_around_lock(void *lock) {
    offshoot_send("mor", 3);
    lock_take(lock);
    offshoot_send("tise", 5);
}

/* The child keeps the lock as it was at the fork, whoever had it. */
static void work_that_finds_a_lock_taken_starts_again(void **state) {
    (void)state;
    Lock lock = {0};
    Offshoot offshoot;
    lock_take(&lock);
    OffshootWork work = {.run = send_around_lock, .data = &lock};
    assert_int_equal(offshoot_start(&offshoot, (OffshootLimits){10, 1u << 30}, work), 0);
    lock_drop(&lock);

    char text[8];
    assert_true(offshoot_receive(&offshoot, text, 2));
    assert_true(offshoot_receive(&offshoot, text + 2, 6));
    assert_string_equal(text, "mortise");
    assert_false(offshoot_receive(&offshoot, text, 1));
    assert_int_not_equal(offshoot_finish(&offshoot).kind, ENDING_SIGNAL);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(work_that_finds_a_lock_taken_starts_again)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
