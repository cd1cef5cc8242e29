"""Random C of the kinds that the optimiser's own rules look for: loops over arrays that may
overlap, words put together from bytes, and switches that give constants."""
import random

FUNCTIONS = 60
INTEGERS = [f"{sign}int{bits}_t" for sign in ["u", ""] for bits in [8, 16, 32, 64]]
PRELUDE = r"""
#include <stdint.h>
#include <stdio.h>
static union { unsigned char bytes[4096]; float f[1024]; double d[512]; } memory;
static uint64_t state = 1;
static unsigned below(unsigned limit) {
    state = state * 6364136223846793005u + 1442695040888963407u;
    return (state >> 33) % limit;
}
static void fill(int float_size) {
    for (int i = 0; i < 1024; i++) {
        if (float_size == 4) memory.f[i] = below(999) / 8.0f - 60;
        else if (float_size == 8) memory.d[i / 2] = below(999) / 8.0 - 60;
        else for (int k = 0; k < 4; k++) memory.bytes[4 * i + k] = below(256);
    }
}
static void *somewhere(unsigned size) {
    return memory.bytes + 512 + size * below(below(2) ? 24 : 2048 / size);
}
static uint64_t digest(uint64_t hash) {
    for (int i = 0; i < 4096; i++) hash = hash * 31 + memory.bytes[i];
    return hash;
}
"""


def element(r, names="abc"):
    return f"{r.choice(names)}[{r.choice(['i'] * 6 + ['i + 1', 'i + 3', 'i + k', '2'])}]"


def integer(r, wide, depth):
    """It never overflows a signed type."""
    if depth == 0:
        return f"({wide}){r.choice([element(r)] * 4 + ['k', '(uint8_t)x', 'x', r.randrange(300)])}"
    a, b = integer(r, wide, depth - 1), integer(r, wide, r.randrange(depth))
    test = f"{element(r)} {r.choice(['<', '>=', '==', '!='])} {element(r)}"
    return r.choice([f"({a} {r.choice('++-*&|^')} {b})"] * 6
                    + [f"({a} {r.choice(['<<', '>>'])} {r.choice([1, 2, 8, 15, 17, 'k'])})"] * 3
                    + [f"({wide})((int32_t){a} >> 3)", f"({wide})({r.choice(INTEGERS)}){a}",
                       f"({wide})({test})", f"({a} > {b} ? {a} : {b})"])


def real(r, depth):
    if depth == 0:
        return r.choice([element(r)] * 3 + ["k", "0.25f"])
    a, b = real(r, depth - 1), real(r, r.randrange(depth))
    return r.choice([f"({a} {r.choice('+-')} {b})"] * 3
                    + [f"({a} * 0.5f)", f"(-{a})", f"({a} < {b} ? {a} : {b})"])


def gathering(r, wide):
    value = integer(r, wide, r.randrange(2))
    return r.choice([f"sum {r.choice('++-^|&')}= {value};",
                     f"{wide} v = {value}; sum = v {r.choice('<>')} sum ? v : sum;"])


def loop(r, body):
    counter = r.choice(["int", "int", "long", "unsigned", "unsigned long"])
    return r.choice([f"for ({counter} i = 0; i < n; i++) {{ {body} }}",
                     f"for ({counter} i = k; i <= n; i++) {{ {body} }}",
                     f"for (const int i = 0; n--; a++, b++, c++) {{ {body} }}",
                     f"for ({counter} i = 0; i {r.choice(['<', '<='])} n && i < 7 * k; i++) "
                     f"{{ {body} }}",
                     f"for (int i = 0; i != 37; i++) {{ {body} }}"])


def from_bytes(r):
    size, at = r.choice([2, 4, 4, 8]), r.randrange(5)
    order = list(range(size))[::r.choice([1, -1])]
    if r.random() < 0.3:
        order[r.randrange(size)] = r.randrange(size + 1)
    source = r.choice([lambda k: f"p[{at + k}]", lambda k: f"(x >> {8 * k % 64} & 255)"])
    parts = [f"(uint64_t){source(k)} << {8 * place}" for place, k in enumerate(order)]
    r.shuffle(parts)
    between = r.choice(["", "", "*(uint8_t *)b = k;"])
    return f"uint8_t *p = (uint8_t *)a; uint64_t w = {parts[0]}; {between} " \
           f"sum = w | {' | '.join(parts[1:])};"


def lookup(r):
    first, highest = r.choice([0, 2, 30]), r.choice([9, 255, 1 << 40])
    cases = [f"case {first + i}: sum = {r.randrange(highest)}; d = {r.randrange(3)}.5; break;"
             for i in range(r.randrange(4, 30)) if r.random() < 0.85]
    default = r.choice(["", "sum = 7; d = 2;"])
    return f"double d = 1; switch (n) {{ {' '.join(cases)} default: {default}; }} sum += 2 * d;"


def function(r, name):
    """Gives its definition, and the statement that tries it."""
    kind = r.choice(["integers"] * 7 + ["reals"] * 2 + ["bytes", "bytes", "lookup"])
    one = r.choice(["float", "double"] if kind == "reals" else INTEGERS)
    types = [one if kind == "reals" or r.random() < 0.7 else r.choice(INTEGERS) for _ in "abc"]
    wide = "uint64_t" if kind != "integers" or "64" in one else "uint32_t"
    if kind == "integers":
        steps = [f"{element(r, 'ab')} = {integer(r, wide, r.randrange(3))};" if r.random() < 0.7
                 else f"{{ {gathering(r, wide)} }}" for _ in range(r.choice([1, 1, 2]))]
        body = loop(r, " ".join(steps))
    elif kind == "reals":
        body = loop(r, f"a[i] = ({real(r, r.randrange(3))}) / 8;")
    else:
        body = from_bytes(r) if kind == "bytes" else lookup(r)
    pointers = ", ".join(f"{type_} *{letter}" for type_, letter in zip(types, "abc"))
    places = ", ".join(f"somewhere(sizeof({type_}))" for type_ in types)
    return (f"__attribute__((noinline)) uint64_t {name}({pointers}, int n, int k, uint64_t x) "
            f"{{ {wide} sum = x; {body} return sum; }}",
            f"for (int i = 0; i < 24; i++) {{ fill({f'sizeof({one})' if kind == 'reals' else 0}); "
            f"void *p[] = {{{places}}}; int n = below(70), k = below(9); "
            f"hash = digest(hash + {name}(p[0], p[1], p[2], n, k, state)); }} "
            f'printf("{name} %lx\\n", hash); hash = 0;')


def program(seed):
    r = random.Random(seed)
    definitions, trials = zip(*(function(r, f"f{number}") for number in range(FUNCTIONS)))
    return "\n".join([PRELUDE, *definitions, "int main(void) { uint64_t hash = 0;", *trials, "}\n"])
