/* Throws through the functions of subjects.c, catches what they throw, and compares what happens on
 * the way with what C++ would do in their place. It needs little of the standard library, which is
 * slow to compile. */
#include <exception>
#include <stdint.h>
#include <stdio.h>
#include <string.h>

#if defined(__linux__) && !defined(AS_ON_A_MAC)
#include <pthread.h>
#include <unistd.h>
#endif

struct Base {
    int number;
};
struct Other {
    int unused;
};
struct Derived : Other, Base {};

namespace {

using Action = void (*)();

struct Offered {
    const char *name;
    uintptr_t address;
} offered[64];
int offered_count, failures;
char trail[256];

template <typename Function> Function find(const char *name) {
    int index = 0;
    while (strcmp(offered[index].name, name) != 0) index++;
    return reinterpret_cast<Function>(offered[index].address);
}

void add(const char *format, int number = 0) {
    snprintf(trail + strlen(trail), sizeof trail - strlen(trail), format, number);
}

void expect(const char *wanted, int line) {
    if (std::uncaught_exceptions() != 0) add("still uncaught ");
    if (strcmp(trail, wanted) != 0) {
        printf("line %d: wanted '%s', got '%s'\n", line, wanted, trail);
        failures++;
    }
    trail[0] = '\0';
}

struct Noisy {
    Noisy() = default;
    Noisy(const Noisy &) = default;
    ~Noisy() {
        add("~ ");
    }
};

template <typename Body> void attempt(Body body) {
    try {
        add("= %d", body());
    } catch (int number) {
        add("int %d", number);
    } catch (double) {
        add("double");
    } catch (...) {
        add("something ");
    }
}

void call(const char *catcher, Action action) {
    attempt([=] { return find<int (*)(Action)>(catcher)(action); });
}

void call(const char *catcher, const char *thrower) {
    call(catcher, find<Action>(thrower));
}

#define CHECK(catcher, action, wanted) (call(catcher, action), expect(wanted, __LINE__))

void throw_int() {
    throw 41;
}

void throw_double() {
    throw 0.5;
}

void throw_derived() {
    throw Derived{{1}, {23}};
}

void throw_long() {
    throw 5L;
}

void throw_big_through_cxx() {
    Noisy noisy;
    find<Action>("throw_big")();
}

void rethrow_big_in_cxx() {
    try {
        find<Action>("throw_big")();
    } catch (...) {
        add("seen ");
        throw;
    }
}

void check_nest(const char *nest) {
    CHECK(nest, +[] {}, "= 0");
    CHECK(nest, "throw_i32", "1 = 7");
    CHECK(nest, "throw_big", "1 2 = 430");
    CHECK(nest, "throw_void", "1 2 = -1");
    CHECK(nest, "throw_u32", "1 2 3 something ");
    CHECK(nest, "throw_owned", "1 2 3 something 55 ");
    CHECK(nest, "throw_big_generically", "1 2 = 3");
    CHECK(nest, "throw_owned_generically", "1 2 3 something 56 ");
    CHECK(nest, throw_int, "1 2 3 int 41");
    CHECK(nest, throw_big_through_cxx, "~ 1 2 = 430");
}

void check_own() {
    check_nest("nest");
    check_nest("nest_under_cxx");
    CHECK("catch_owned", "throw_owned", "= 55");
    CHECK("swallow", "throw_owned", "4 55 = 1");
    CHECK("pass_on", "throw_owned", "4 5 something 55 ");
    CHECK("pass_on", throw_int, "4 5 int 41");
    CHECK("busy_cleanup", throw_int, "9 int 41");
    CHECK("busy_cleanup", "throw_owned", "9 something 55 ");
    CHECK("attempt_big", "throw_big", "= 430");
    CHECK("attempt_big", "throw_big_generically", "= 3");
    CHECK("attempt_owned", "throw_owned", "= 55");
    CHECK("attempt_owned", "throw_big", "66 something ");
    CHECK("attempt_owned", throw_int, "66 int 41");
    CHECK("aggregates", throw_int, "3 82 30 int 41");
}

void check_cxx() {
    CHECK("catch_cxx", throw_int, "= 41");
    CHECK("catch_cxx", throw_derived, "6 = 123");
    CHECK("catch_cxx", throw_double, "6 double");
    CHECK("catch_cxx", "throw_i32", "= -7");
    CHECK("catch_cxx", "throw_big", "6 something ");
    CHECK("landings", throw_int, "8 = 1");
    CHECK("landings", throw_derived, "8 = 2");
    CHECK("landings", throw_long, "8 = 3");
    CHECK("landings", throw_double, "8 0 double");
    CHECK("swallow", +[] { throw Noisy(); }, "4 ~ = 1");
}

/* libstdc++ counts another language's exception as uncaught for ever once it has rethrown it. */
void check_rethrow_in_cxx() {
    call("nest", rethrow_big_in_cxx);
    failures += strcmp(trail, "seen 1 2 = 430") != 0 && printf("rethrown: %s\n", trail);
}

void *first_frame;

/* The same frame each time shows that a landing has taken the arguments off the stack. */
void throw_if_odd(int number, void *frame) {
    if (number == 0) first_frame = frame;
    if (frame != first_frame) add("moved ");
    if (number % 2) find<Action>("throw_i32")();
}

/* Five times 7 + 3 * 4 + 1000 + 2 * 10.5, and 1 + 3 + 5 + 7 + 9. */
void check_frames() {
    attempt([] { return find<int (*)(int, double)>("loop")(4, 10.5); });
    expect("= 5225", __LINE__);
    attempt([] { return find<int (*)(int, double)>("loop_big")(4, 10.5); });
    expect("= 5225", __LINE__);
    auto divide = find<int (*)(int, int)>("checked_divide");
    add("%d ", divide(6, 3));
    add("%d ", divide(6, 0));
    add("%d", divide(INT32_MAX, 1));
    expect("8 300 400", __LINE__);
}

#if defined(__linux__) && !defined(AS_ON_A_MAC)
void wait_for_cancellation() {
    Noisy noisy;
    for (;;) pause();
}

void check_cancellation(const char *catcher, const char *wanted) {
    pthread_t thread;
    auto run = [](void *name) -> void * {
        Noisy noisy;
        find<int (*)(Action)>(static_cast<char *>(name))(wait_for_cancellation);
        return nullptr;
    };
    void *result = nullptr;
    pthread_create(&thread, nullptr, run, const_cast<char *>(catcher));
    pthread_cancel(thread);
    pthread_join(thread, &result);
    if (result != PTHREAD_CANCELED) add("returned");
    expect(wanted, __LINE__);
}
#endif

} // namespace

struct alignas(64) Big {
    int first, middle[20], last;
};

extern "C" {

void offer(const char *name, uintptr_t address) {
    offered[offered_count++] = {name, address};
}

void note(int number) {
    add("%d ", number);
}

void crowded(int, int, int, int, int, int, int, int, int, int last) {
    throw_if_odd(last, __builtin_frame_address(0));
}

void crowded_big(int, int, int, int, int, int, int, int, int, int, Big big) {
    throw_if_odd(big.last, __builtin_frame_address(0));
}

int check_all() {
    setvbuf(stdout, nullptr, _IONBF, 0);
    check_own();
    check_frames();
#if defined(__linux__) && !defined(AS_ON_A_MAC)
    check_cancellation("nest", "~ 1 2 3 ~ ");
    check_cancellation("nest_under_cxx", "~ 1 2 3 ~ ");
    check_cancellation("swallow", "~ 5 ~ ");
#endif
    check_cxx();
    check_rethrow_in_cxx();
    printf("%d failures\n", failures);
    return failures != 0;
}
}
