/* A reload as its host sees it: files, lookups, objects, panics and memory. */
#include "tenon/guard.h"
#include "tests/reload/script.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

TN_DESCRIBE_MUTABLE_POINTER(Anything, void);
TN_DESCRIBE_FUNCTION(Step, int32_t, int32_t);
TN_DESCRIBE_FUNCTION(Join, void, Anything, Anything);
TN_DESCRIBE_FUNCTION(Sum, int64_t, Anything);
TN_DESCRIBE_FUNCTION(Call, int64_t, Step);
TN_DESCRIBE(Settings, TN_FIELD(int32_t, speed), TN_STRING_FIELD(title), TN_FIELD(Step, step));

/* ---- The linker sends the program's allocations through these ---- */

/* Until the one that fails; negative for never. */
static long allocations_left = -1;

static bool may_allocate(void) {
    if (allocations_left < 0) return true;
    return allocations_left-- > 0;
}

/* NOLINTBEGIN(bugprone-reserved-identifier) */
void *__real_malloc(size_t size), *__real_calloc(size_t count, size_t size);
void *__real_realloc(void *block, size_t size);

void *__wrap_malloc(size_t size) {
    return may_allocate() ? __real_malloc(size) : NULL;
}

void *__wrap_calloc(size_t count, size_t size) {
    return may_allocate() ? __real_calloc(count, size) : NULL;
}

void *__wrap_realloc(void *block, size_t size) {
    return may_allocate() ? __real_realloc(block, size) : NULL;
}
/* NOLINTEND(bugprone-reserved-identifier) */

static int count_loaded_copies(void) {
    FILE *maps = fopen("/proc/self/maps", "r");
    assert_non_null(maps);
    char line[512];
    int count = 0;
    while (fgets(line, sizeof line, maps))
        count +=
            (strstr(line, "libgame.so") || strstr(line, "tenon-loaded-")) && strstr(line, "r-xp");
    fclose(maps);
    return count;
}

static tn_object *new_object(Script *s, const char *type, size_t count) {
    tn_object *object = tn_object_new(
        s->library, tn_lookup_type(tn_reloadable_table(s->library), type), count, &s->problem);
    assert_string_equal(s->problem.message, "");
    return object;
}

/* clang-format off */

static const char counter[] = ZIG(
    var total: i32 = 0;
    export fn step(by: i32) i32 { total += @divTrunc(100, by); return total; });

static void a_lookup_reaches_the_newest_code_or_refuses_it(void **state) {
    Script *s = script_start(state, counter);
    Step step = TN_RELOADABLE_LOOKUP(s->library, "step", Step, NULL);
    assert_int_equal(step(10), 10);
    EDIT(s, "100", "1000");
    assert_reloads(s, "done");
    assert_int_equal(step(10), 110);
    assert_ptr_equal(TN_RELOADABLE_LOOKUP(s->library, "step", Step, NULL), step);
    EDIT(s, "by: i32", "by: i16");
    assert_reloads(s, "step: parameter 1: expected i32, found i16");
    EDIT(s, "step", "stop");
    assert_reloads(s, "there is no function named 'step'");
    assert_int_equal(step(10), 210);
    assert_int_equal(*(int32_t *)tn_lookup_variable(tn_reloadable_table(s->library), "total", TN_DESCRIPTOR(int32_t), NULL), 210);
    assert_null(tn_lookup_variable(tn_reloadable_table(s->library), "total", TN_DESCRIPTOR(float), &s->problem));
    assert_string_equal(s->problem.message, "total: expected f32, found i32");
    assert_int_equal(count_loaded_copies(), 1);
}

static void a_panic_returns_and_a_reload_mends_it(void **state) {
    Script *s = script_start(state, counter);
    Step step = TN_RELOADABLE_LOOKUP(s->library, "step", Step, NULL);
    tn_guard guard;
    step(20);
    TN_GUARDED(&guard, step)(0);
    assert_non_null(strstr(guard.problem.message, "panic: division by zero: 100 / 0"));
    EDIT(s, "100, by", "100, @max(by, 1)");
    assert_reloads(s, "done");
    assert_int_equal(TN_GUARDED(&guard, step)(0), 105);
    assert_int_equal(guard.problem.status, TN_STATUS_OK);
}

static Script *calling;

static int32_t reload_too_soon(int32_t unused) {
    assert_reloads(calling, "the library's own code is waiting for this call to return");
    return unused;
}

static void a_callback_cannot_unload_its_caller(void **state) {
    calling = script_start(state, ZIG(export fn call(back: *const fn (i32) callconv(.c) i32) i64 { return back(5) + 1; }));
    EDIT(calling, "+ 1", "+ 2");
    Call call = TN_RELOADABLE_LOOKUP(calling->library, "call", Call, NULL);
    assert_int_equal(call(reload_too_soon), 6);
    assert_reloads(calling, "done");
}

static void only_a_whole_new_file_is_taken(void **state) {
    Script *s = script_start(state, counter);
    tn_reloadable *twin = tn_reloadable_open(s->path, NULL);
    Step step = TN_RELOADABLE_LOOKUP(s->library, "step", Step, NULL);
    assert_int_equal(step(100) + TN_RELOADABLE_LOOKUP(twin, "step", Step, NULL)(100), 2);
    tn_reloadable_close(twin);
    script_shell(s, "cp libgame.so first && touch libgame.so");
    assert_reloads(s, "unchanged");
    EDIT(s, "100", "200");
    script_shell(s, "mv libgame.so second");
    assert_int_equal(tn_reload(s->library, NULL), TN_RELOAD_REFUSED);
    script_shell(s, "cp second libgame.so");
    FILE *file = fopen(s->path, "r");
    assert_true(file && fseek(file, 0, SEEK_END) == 0);
    for (long size = ftell(file) - 1; size >= 0; size -= 1 + size / 16) {
        assert_int_equal(truncate(s->path, size), 0);
        assert_int_equal(tn_reload(s->library, &s->problem), TN_RELOAD_REFUSED);
        assert_int_equal(s->problem.status, TN_STATUS_BAD_FILE);
    }
    fclose(file);
    assert_int_equal(step(100), 2);
    script_shell(s, "cat second > libgame.so");
    assert_reloads(s, "done");
    script_shell(s, "touch -r libgame.so first && cp -p first libgame.so");
    assert_reloads(s, "done");
    assert_int_equal(step(100), 3);
}

#ifdef __x86_64__ /* which the kept samples are for */
static void a_library_of_version_1_can_be_the_first(void **state) {
    Script *s = *state;
    char *sample = realpath("../bridge/version-1/physics.so", NULL);
    assert_int_equal(symlink(sample, s->path), 0);
    s->library = tn_reloadable_open(s->path, NULL);
    assert_int_equal(tn_reloadable_table(s->library)->variables.len, 0);
    assert_int_equal(unlink(s->path), 0);
    script_build(s, counter);
    assert_reloads(s, "done");
    assert_true(unlink(s->path) == 0 && symlink(sample, s->path) == 0);
    assert_reloads(s, "the new table has version 1, which lists no variables to carry these into");
    free(sample);
}

static void the_sample_of_version_2_is_carried_over(void **state) {
    Script *s = *state;
    char *sample = realpath("../bridge/version-2/arena.so", NULL);
    assert_int_equal(symlink(sample, s->path), 0);
    free(sample);
    s->library = tn_reloadable_open(s->path, NULL);
    script_call(s, "play");
    assert_int_equal(unlink(s->path), 0);
    script_build(s, ZIG(
        const Fighter = struct { armour: u8 = 7, hp: u64, weapon: *const u16, act: *const fn () i64 };
        const sword: u16 = 40; fn rest() i64 { return 500; }
        var hero: Fighter = .{ .hp = 0, .weapon = &sword, .act = rest };
        export fn ask() i64 { return hero.act() + hero.weapon.* + hero.armour + @as(i64, @intCast(hero.hp)); }));
    assert_reloads(s, "done");
    assert_calls(s, "ask", 547 + 1000);
}
#endif

static const char rings[] = ZIG(
    const Node = struct { next: ?*Node = null, value: u8 = 1, label: []const u8 = "node" };
    const Settings = extern struct { speed: i32, title: ?[*:0]const u8, step: ?*const fn (i32) callconv(.c) i32 };
    var first: ?*Node = null; var settings: *Settings = undefined;
    fn faster(speed: i32) callconv(.c) i32 { return speed + 1; }
    export fn join(from: *Node, to: *Node) void { from.next = to; from.value += 1; first = first orelse from; }
    export fn configure(given: *Settings) i64 { settings = given; given.* = .{ .speed = 3, .title = "first", .step = faster }; return 0; }
    export fn sum(start: *Node) i64 {
        var total: i64 = settings.speed * @intFromBool(first == start);
        var node = start;
        while (true) : (node = node.next.?) { total += node.value + node.label[0] - 'n'; if (node.next == start) return total; }
    });

/* clang-format on */

enum { RING_SIZE = 300 };

typedef struct Ring {
    tn_object *nodes[RING_SIZE];
    void *registered;
    Settings settings;
    Sum sum;
} Ring;

/* The first node is the host's own memory. */
static Script *start_ring(void **state, Ring *ring) {
    Script *s = script_start(state, rings);
    const tn_descriptor *node = tn_lookup_type(tn_reloadable_table(s->library), "game.Node");
    for (size_t i = 1; i < RING_SIZE; i++) ring->nodes[i] = new_object(s, "game.Node", 1);
    ring->registered = memcpy(malloc(node->size), tn_object_address(ring->nodes[1]), node->size);
    ring->nodes[0] = tn_object_register(s->library, node, ring->registered, 1, NULL);
    Join join = TN_RELOADABLE_LOOKUP(s->library, "join", Join, NULL);
    for (size_t i = 0; i < RING_SIZE; i++)
        join(tn_object_address(ring->nodes[i]),
             tn_object_address(ring->nodes[(i + 1) % RING_SIZE]));
    assert_non_null(
        tn_object_register(s->library, TN_DESCRIPTOR(Settings), &ring->settings, 1, NULL));
    TN_RELOADABLE_LOOKUP(s->library, "configure", Sum, NULL)(&ring->settings);
    ring->sum = TN_RELOADABLE_LOOKUP(s->library, "sum", Sum, NULL);
    return s;
}

static void assert_whole(const Ring *ring, int32_t step) {
    assert_int_equal(ring->sum(tn_object_address(ring->nodes[0])), 2 * RING_SIZE + 3);
    assert_string_equal(ring->settings.title, "first");
    assert_int_equal(ring->settings.step(0), step);
}

static void objects_stay_where_they_can(void **state) {
    Ring ring;
    Script *s = start_ring(state, &ring);
    EDIT(s, "speed + 1", "speed + 2", "\"first\"", "\"second\"");
    assert_reloads(s, "done");
    assert_ptr_equal(tn_object_address(ring.nodes[0]), ring.registered);
    assert_whole(&ring, 2);
    const tn_descriptor *former = tn_object_type(ring.nodes[1]);
    EDIT(s, "Node", "Cell", "value: u8", "extra: u128 align(64) = 0, value: u32");
    assert_reloads(s, "done");
    free(ring.registered);
    assert_whole(&ring, 2);
    char *address = tn_object_address(ring.nodes[0]);
    assert_int_equal((uintptr_t)address % 64, 0);
    assert_ptr_equal(tn_object_at(s->library, address + 63), ring.nodes[0]);
    assert_string_equal(tn_object_type(ring.nodes[0])->name, "game.Cell");
    assert_null(tn_object_register(s->library, TN_DESCRIPTOR(int), address + 4, 1, NULL));
    assert_null(tn_object_new(s->library, former, 1, NULL));
    EDIT(s, "speed: i32, title", "speed: i32, volume: i64 = 0, title");
    assert_reloads(s, "cannot carry over settings: it points to what is gone, or is now of another "
                      "type, in Settings");
}

static void a_failed_allocation_leaves_the_old_data_whole(void **state) {
    Ring ring;
    Script *s = start_ring(state, &ring);
    EDIT(s, "speed + 1", "speed + 2", "value: u8", "extra: u64 = 0, value: u32");
    long allowed = 0;
    for (;; allowed++) {
        allocations_left = allowed;
        tn_reload_outcome outcome = tn_reload(s->library, &s->problem);
        allocations_left = -1;
        if (outcome == TN_RELOAD_DONE) break;
        assert_non_null(strstr(s->problem.message, "memory"));
        assert_ptr_equal(tn_object_address(ring.nodes[0]), ring.registered);
        assert_whole(&ring, 1);
    }
    assert_true(allowed > RING_SIZE);
    assert_whole(&ring, 2);
    assert_int_equal(count_loaded_copies(), 1);
    free(ring.registered);
}

/* LeakSanitizer sees to the metadata. */
static void a_library_with_generic_metadata_is_unloaded(void **state) {
    Script *s = script_start(
        state, "fn size(dyn T: type) usize { return @sizeOf(?[3]T); } var total: usize = 0;\n"
               "export fn play() i64 { total += size(u16); return @intCast(total); }\n");
    script_shell(s, "cp libgame.so first && cp first second && echo >> second");
    for (int round = 2; round < 5; round++) {
        script_shell(s, round % 2 ? "cp first libgame.so" : "cp second libgame.so");
        assert_reloads(s, "done");
        assert_calls(s, "play", 8 * round);
        assert_int_equal(count_loaded_copies(), 1);
    }
}

int run_host_tests(void) {
    const struct CMUnitTest tests[] = {
        SCRIPT_TEST(a_lookup_reaches_the_newest_code_or_refuses_it),
        SCRIPT_TEST(a_panic_returns_and_a_reload_mends_it),
        SCRIPT_TEST(a_callback_cannot_unload_its_caller),
        SCRIPT_TEST(only_a_whole_new_file_is_taken),
#ifdef __x86_64__
        SCRIPT_TEST(a_library_of_version_1_can_be_the_first),
        SCRIPT_TEST(the_sample_of_version_2_is_carried_over),
#endif
        SCRIPT_TEST(objects_stay_where_they_can),
        SCRIPT_TEST(a_failed_allocation_leaves_the_old_data_whole),
        SCRIPT_TEST(a_library_with_generic_metadata_is_unloaded),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
