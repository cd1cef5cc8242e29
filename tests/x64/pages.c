/* The memory that JIT code is loaded into: its permissions, its reuse, and forks. */
#include "support.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

enum { MEBIBYTE = 1 << 20 };

#ifdef __aarch64__
enum { SIGNAL_OF_TRAP = SIGILL };
#else
enum { SIGNAL_OF_TRAP = SIGTRAP };
#endif

typedef struct Mappings {
    uint64_t code_size;          /* of the JIT's executable pages */
    int writable_and_executable; /* among all of the process's mappings */
    char permissions[8];         /* of the address that was asked about */
} Mappings;

static Mappings read_mappings(const void *address) {
    Mappings mappings = {0};
    FILE *maps = fopen("/proc/self/maps", "r");
    assert_non_null(maps);
    for (char line[4352], *rest; maps && fgets(line, sizeof line, maps);) {
        uint64_t start = strtoull(line, &rest, 16), end = strtoull(rest + 1, &rest, 16);
        const char *permissions = rest + 1;
        if (permissions[2] == 'x' && strstr(line, "tenon-jit")) mappings.code_size += end - start;
        mappings.writable_and_executable += permissions[1] == 'w' && permissions[2] == 'x';
        if (start <= (uintptr_t)address && (uintptr_t)address < end)
            memcpy(mappings.permissions, permissions, 3);
    }
    if (maps) fclose(maps);
    return mappings;
}

static tn_global zeroed(Bench *bench, const char *name, uint64_t words, uint32_t flags) {
    tn_type type = tn_array(bench->cx, bench->u64, words);
    tn_global global = tn_declare_global(bench->m, name, type, flags);
    tn_define_global(bench->m, global, tn_const_zero(bench->m, type));
    return global;
}

/* Gives x plus the last word of a constant table of zeros, plus `addend`. */
static Loaded load_adder(Bench *bench, uint64_t addend, uint64_t table_words) {
    tn_value x = begin_unary(bench);
    tn_place table = tn_global_place(bench->b, zeroed(bench, NULL, table_words, TN_GLOBAL_CONST));
    tn_value last = tn_load(bench->b, tn_element(bench->b, table, number(bench, table_words - 1)));
    return load_unary(bench, tn_add(bench->b, tn_add(bench->b, x, last), number(bench, addend)));
}

/* Adds x to a variable, and gives the sum. */
static Loaded load_counter(Bench *bench) {
    tn_value x = begin_unary(bench);
    tn_place words = tn_global_place(bench->b, zeroed(bench, NULL, 1, 0));
    tn_place counter = tn_element(bench->b, words, number(bench, 0));
    tn_store(bench->b, counter, tn_add(bench->b, tn_load(bench->b, counter), x));
    return load_unary(bench, tn_load(bench->b, counter));
}

static void no_mapping_is_both_writable_and_executable(void **state) {
    Bench *bench = *state;
    tn_value x = begin_unary(bench);
    zeroed(bench, "constant", 1, TN_GLOBAL_CONST);
    zeroed(bench, "variable", 1, 0);
    Loaded loaded = load_unary(bench, x);
    tn_type type = tn_array(bench->cx, bench->u64, 1);

    Mappings mappings = read_mappings((void *)loaded.function);
    assert_int_equal(mappings.writable_and_executable, 0);
    assert_string_equal(mappings.permissions, "r-x");
    assert_int_equal(read_mappings(tn_code_global(loaded.code, "constant", type)).permissions[1],
                     '-');
    assert_string_equal(read_mappings(tn_code_global(loaded.code, "variable", type)).permissions,
                        "rw-");
    tn_code_release(loaded.code);
}

/* A JIT's first module has pages of its own. */
static void pass_first_module(Bench *bench) {
    tn_code_release(load_counter(bench).code);
}

static void released_memory_is_used_again_and_starts_clean(void **state) {
    pass_first_module(*state);
    Loaded first = load_counter(*state);
    assert_int_equal(first.function(5), 5);
    tn_code_release(first.code);
    Loaded second = load_counter(*state);
    assert_ptr_equal(second.function, first.function);
    assert_int_equal(second.function(1), 1);
    tn_code_release(second.code);
}

static int call_released(void *bench) {
    pass_first_module(bench);
    Loaded loaded = load_adder(bench, 1, 1);
    tn_code_release(loaded.code);
    return (int)loaded.function(0);
}

static void a_call_to_released_code_traps(void **state) {
    assert_int_equal(status_of_child(call_released, *state), 128 + SIGNAL_OF_TRAP);
}

/* Images of many sizes come and go in a random order, and none is disturbed by the others. */
static void pages_go_back_to_the_system(void **state) {
    enum { SLOTS = 400, ROUNDS = 6000 };
    static Loaded loaded[SLOTS];
    uint64_t random = 1;
    for (uint32_t round = 0; round < ROUNDS; round++) {
        random = random * 6364136223846793005U + 1442695040888963407U;
        uint32_t slot = (uint32_t)(random >> 40) % SLOTS;
        if (loaded[slot].code) assert_int_equal(loaded[slot].function(7), 7 + slot);
        tn_code_release(loaded[slot].code);
        loaded[slot] = load_adder(*state, slot, 1 + (random >> 20) % 4000);
    }
    /* About 6 MiB are in use, of the 90 MiB that have been loaded. */
    assert_in_range(read_mappings(NULL).code_size, 5 * MEBIBYTE, 10 * MEBIBYTE);
    for (uint32_t slot = 0; slot < SLOTS; slot++) tn_code_release(loaded[slot].code);
    assert_int_equal(read_mappings(NULL).code_size, MEBIBYTE);
}

static void a_large_image_has_its_own_pages(void **state) {
    Loaded loaded = load_adder(*state, 2, MEBIBYTE);
    assert_int_equal(loaded.function(1), 3);
    assert_string_equal(read_mappings((void *)loaded.function).permissions, "r-x");
    tn_code_release(loaded.code);
    assert_string_equal(read_mappings((void *)loaded.function).permissions, "");
}

static void alignments_beyond_a_page_are_kept(void **state) {
    enum { ALIGNMENT = 1 << 16 };
    Bench *bench = *state;
    begin_unary(bench);
    tn_global global = zeroed(bench, NULL, 1, 0);
    tn_set_alignment(bench->m, global.symbol, ALIGNMENT);
    tn_set_alignment(bench->m, bench->function.symbol, ALIGNMENT);
    tn_value address = tn_address(bench->b, tn_global_place(bench->b, global));
    Loaded loaded = load_unary(bench, tn_bit_cast(bench->b, bench->u64, address));
    assert_int_equal((uintptr_t)loaded.function % ALIGNMENT, 0);
    assert_int_equal(loaded.function(0) % ALIGNMENT, 0);
    tn_code_release(loaded.code);
}

/* Each side releases the code that the other is about to call, and loads something else. */
static void parent_and_child_do_not_disturb_each_other(void **state) {
    pass_first_module(*state);
    Loaded parents = load_adder(*state, 10, 1), childs = load_adder(*state, 20, 1);
    int parent_is_done[2], status;
    assert_int_equal(pipe(parent_is_done), 0);
    pid_t child = fork();
    assert_true(child >= 0);
    tn_code_release(child ? childs.code : parents.code);
    Loaded fresh = load_adder(*state, child ? 30 : 40, 1);
    if (!child)
        _exit(read(parent_is_done[0], &status, 1) != 1 || childs.function(0) != 20 ||
              fresh.function(0) != 40);
    assert_int_equal(write(parent_is_done[1], "", 1), 1);
    assert_int_equal(waitpid(child, &status, 0), child);
    assert_int_equal(status, 0);
    assert_int_equal(parents.function(0), 10);
    assert_int_equal(fresh.function(0), 30);
    tn_code_release(parents.code);
    tn_code_release(fresh.code);
    close(parent_is_done[0]);
    close(parent_is_done[1]);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        BENCH_TEST(no_mapping_is_both_writable_and_executable),
        BENCH_TEST(released_memory_is_used_again_and_starts_clean),
        BENCH_TEST(a_call_to_released_code_traps),
        BENCH_TEST(pages_go_back_to_the_system),
        BENCH_TEST(a_large_image_has_its_own_pages),
        BENCH_TEST(alignments_beyond_a_page_are_kept),
        BENCH_TEST(parent_and_child_do_not_disturb_each_other),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
