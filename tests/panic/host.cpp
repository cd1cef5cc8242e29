// A C++ host of nested.zig: panics and exceptions beside each other.
#undef NDEBUG
#include <cassert>
#include <cstdio>
#include <tenon/guard.h>

extern "C" int32_t divide(int32_t a, int32_t b);
extern "C" int32_t hundredth(int32_t (*callback)(int32_t), int32_t x);

static int destroyed;

struct Counted {
    ~Counted() { destroyed++; }
};

static int32_t careless_callback(int32_t x) {
    Counted counted;
    return divide(20, x);
}

static int32_t throwing_callback(int32_t x) {
    throw x;
}

// With an argument, it makes a call that only an object in the same file survives.
int main(int count, char **) {
    tn_guard guard;
    if (count > 1) {
        TN_GUARDED(&guard, hundredth)(careless_callback, 0);
        assert(guard.problem.status == TN_STATUS_PANIC && destroyed-- == 1);
    }

    try {
        Counted counted;
        TN_GUARDED(&guard, hundredth)(throwing_callback, 5);
    } catch (int32_t thrown) {
        assert(thrown == 5);
    }
    assert(destroyed == 1);
    std::puts("alive");
    try {
        return divide(1, 0); // the exception left no guard behind, and this is none
    } catch (...) {
        return 0;
    }
}
