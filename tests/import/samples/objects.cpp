// Exceptions, virtual bases, objects that know their own address, and what is made once.
#include <cstdio>
#include <exception>
#include <typeinfo>

struct Noisy {
    const Noisy *self = this;
    int number;
    explicit Noisy(int number) : number(number) {
    }
    Noisy(const Noisy &other) : number(other.number + 1) {
    }
    ~Noisy() {
        std::printf("end %d %d\n", number, self == this);
    }
};

struct Base {
    virtual ~Base() = default;
    virtual int value() const {
        return 1;
    }
};
struct Left : virtual Base {};
struct Right : virtual Base {
    int value() const override {
        return 2;
    }
};
struct Both : Left, Right {};

struct Failure : std::exception {
    const char *what() const noexcept override {
        return "failure";
    }
};

template <class T> inline T &only() {
    static T value(70);
    return value;
}
inline Noisy global(80);
thread_local Noisy own(90);

__attribute__((noinline)) Noisy make(int number) {
    Noisy guard(number * 10);
    if (number == 1) throw Failure();
    if (number == 2) throw 2.5;
    if (number == 3) throw number;
    return Noisy(number);
}

int attempt(int number) {
    try {
        try {
            return make(number).number;
        } catch (int) {
            throw;
        } catch (const std::exception &error) {
            std::puts(error.what());
        }
    } catch (double real) {
        return static_cast<int>(real * 2);
    } catch (...) {
        return -1;
    }
    return 0;
}

int main() {
    for (int number = 1; number < 5; number++) std::printf("%d\n", attempt(number));
    Both both;
    const Base &base = static_cast<Left &>(both);
    int (Base::*method)() const = &Base::value;
    std::printf("%d %s %d\n", (base.*method)(), typeid(base).name(),
                dynamic_cast<const Right *>(&base) != nullptr);
    std::printf("%d %d\n", only<Noisy>().number, own.number);
}
