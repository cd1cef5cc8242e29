/* The containers that everything else stands on. */
#include "base/buffer.h"
#include "base/intern.h"
#include "base/number.h"
#include "base/options.h"
#include "base/vector.h"
#include "tests/support/context.h"
#include "tests/support/random.h"

#include <stdio.h>

static void arena_blocks_are_aligned_and_apart(void **state) {
    (void)state;
    Heap heap = {0};
    Arena arena = {.heap = &heap};
    enum { COUNT = 500 };
    unsigned char *blocks[COUNT];
    for (size_t i = 0; i < COUNT; i++) {
        blocks[i] = arena_allocate(&arena, 37 * i);
        assert_int_equal((uintptr_t)blocks[i] % (i % 16 ? 8 : 16), 0);
        memset(blocks[i], (int)i, 37 * i);
    }
    for (size_t i = 1; i < COUNT; i++) {
        assert_int_equal(blocks[i][0], i & 0xff);
        assert_int_equal(blocks[i][37 * i - 1], i & 0xff);
    }
    assert_null(arena_allocate(&arena, SIZE_MAX - 8));
    assert_null(arena_allocate_zeroed(&arena, SIZE_MAX / 2, 4));
    arena_free(&arena);
}

static void rewinding_reuses_memory(void **state) {
    (void)state;
    Heap heap = {0};
    Arena arena = {.heap = &heap};
    const char *kept = arena_string(&arena, "kept", 4);
    ArenaMark mark = arena_mark(&arena);
    void *small = arena_allocate(&arena, 8), *large = arena_allocate(&arena, 100000);
    arena_rewind(&arena, mark);
    assert_ptr_equal(arena_allocate(&arena, 8), small);
    assert_ptr_equal(arena_allocate(&arena, 100000), large);
    assert_string_equal(kept, "kept");
    arena_free(&arena);
}

static void vectors_grow_and_table_entries_stay_put(void **state) {
    (void)state;
    Heap heap = {0};
    Table table = {0};
    VECTOR(uint32_t *) addresses = {0};
    for (uint32_t i = 0; i < 10000; i++) {
        uint32_t *entry = table_append(&heap, &table, sizeof *entry);
        *entry = i;
        assert_true(vector_push(&heap, &addresses, entry));
    }
    for (uint32_t i = 0; i < addresses.count; i++) {
        assert_ptr_equal(table_at(&table, i, sizeof(uint32_t)), addresses.items[i]);
        assert_int_equal(*addresses.items[i], i);
    }
    vector_free(&heap, &addresses);
    table_free(&heap, &table);
}

static bool is_id(const void *key, uint32_t id) {
    return *(const uint32_t *)key == id;
}

static void an_index_finds_what_remains_after_removals(void **state) {
    (void)state;
    Heap heap = {0};
    Index index = {0};
    enum { IDS = 300, HASHES = 7 };
    bool present[IDS] = {0};
    uint64_t seed = 1;
    for (int step = 0; step < 5000; step++) {
        uint32_t id = 1 + next_random(&seed) % (IDS - 1), hash = -(id % HASHES);
        assert_int_equal(index_find(&index, hash, is_id, &id), present[id] ? id : 0);
        if (present[id])
            index_remove(&index, hash, id);
        else
            index_add(&heap, &index, hash, id);
        present[id] = !present[id];
    }
    index_free(&heap, &index);
}

static void a_map_keeps_the_last_value_of_each_key(void **state) {
    (void)state;
    Heap heap = {0};
    Map map = {0};
    for (uint64_t i = 0; i < 2000; i++) map_put(&heap, &map, (i % 1000) << 40, i + 1);
    assert_int_equal(map.count, 1000);
    for (uint64_t i = 0; i < 1000; i++) assert_int_equal(map_get(&map, i << 40), i + 1001);
    assert_int_equal(map_get(&map, 1), 0);
    map_free(&heap, &map);
}

static void equal_bytes_get_one_name(void **state) {
    (void)state;
    Heap heap = {0};
    Interner names = {.arena.heap = &heap};
    char text[32];
    for (int round = 0; round < 2; round++)
        for (uint32_t i = 1; i <= 1000; i++)
            assert_int_equal(intern(&names, text, snprintf(text, sizeof text, "name%u", i)), i);
    assert_string_equal(interned(&names, 77)->text, "name77");
    assert_int_equal(intern_find(&names, "name7\0", 6), 0);
    interner_free(&names);
}

static void a_buffer_formats_past_its_capacity(void **state) {
    (void)state;
    Heap heap = {0};
    Buffer buffer = {.heap = &heap};
    assert_string_equal(buffer_text(&buffer), "");
    buffer_format(&buffer, "%0500d", 7);
    buffer_add(&buffer, " up");
    assert_int_equal(buffer.length, 503);
    assert_string_equal(buffer_text(&buffer) + 498, "07 up");
    buffer_free(&buffer);
}

static void options_of_other_versions_are_read(void **state) {
    (void)state;
    struct {
        size_t size, first, second;
    } known, older = {2 * sizeof(size_t), 5, 6}, unsized = {0};
    size_t newer[] = {4 * sizeof(size_t), 1, 2, 0};
    assert_true(options_read(&known, sizeof known, &older));
    assert_true(known.first == 5 && known.second == 0);
    assert_true(options_read(&known, sizeof known, newer));
    newer[3] = 1;
    assert_false(options_read(&known, sizeof known, newer));
    assert_false(options_read(&known, sizeof known, &unsized));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(arena_blocks_are_aligned_and_apart),
        cmocka_unit_test(rewinding_reuses_memory),
        cmocka_unit_test(vectors_grow_and_table_entries_stay_put),
        cmocka_unit_test(an_index_finds_what_remains_after_removals),
        cmocka_unit_test(a_map_keeps_the_last_value_of_each_key),
        cmocka_unit_test(equal_bytes_get_one_name),
        cmocka_unit_test(a_buffer_formats_past_its_capacity),
        cmocka_unit_test(options_of_other_versions_are_read),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
