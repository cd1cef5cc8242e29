"""Random LLVM IR of the kinds that a selector makes one instruction of: shifted and extended
operands, fields of bits, chains of comparisons, neighbouring accesses, and lanes. It has no poison,
and prints no NaN."""
import random
import struct

FUNCTIONS, STEPS = 40, 24
WIDTHS = [8, 16, 32, 32, 32, 64, 64, 64]
SHAPES = [(16, 8), (8, 16), (4, 32), (2, 64), (8, 8), (4, 16), (2, 32), (4, 8), (2, 16)]
TESTS = "eq ne eq ne ult ule ugt uge slt sle sgt sge".split()
REAL_TESTS = "oeq une olt ole ogt oge ult ule ugt uge".split()

DRIVER = r"""
@format = private constant [10 x i8] c"f%d %llx\0A\00"
@memory = global [48 x i64] zeroinitializer, align 16
@edges = constant [8 x i64] [i64 0, i64 -1, i64 1, i64 2147483648, i64 128, i64 32767,
                             i64 -9223372036854775808, i64 4294967295]
@state = global i64 1
declare i32 @printf(ptr, ...)
define i64 @next() {
  %old = load i64, ptr @state
  %product = mul i64 %old, 6364136223846793005
  %new = add i64 %product, 1442695040888963407
  store i64 %new, ptr @state
  %high = lshr i64 %new, 29
  %mixed = xor i64 %new, %high
  %choice = lshr i64 %new, 59
  %edge.at = getelementptr i64, ptr @edges, i64 %choice
  %is.edge = icmp ult i64 %choice, 8
  br i1 %is.edge, label %edge, label %any
edge:
  %picked = load i64, ptr %edge.at
  ret i64 %picked
any:
  ret i64 %mixed
}
define void @try(i32 %number, ptr %f) {
entry:
  br label %turn
turn:
  %i = phi i32 [0, %entry], [%j, %done]
  %sum = phi i64 [0, %entry], [%total, %done]
  %a = call i64 @next()
  %b = call i64 @next()
  %c = trunc i64 %b to i32
  %result = call i64 %f(ptr @memory, i64 %a, i32 %c)
  %start = add i64 %sum, %result
  br label %word
word:
  %k = phi i64 [0, %turn], [%l, %word]
  %part = phi i64 [%start, %turn], [%total, %word]
  %at = getelementptr i64, ptr @memory, i64 %k
  %left = load i64, ptr %at
  %fresh = call i64 @next()
  store i64 %fresh, ptr %at
  %turned = call i64 @llvm.fshl.i64(i64 %part, i64 %part, i64 7)
  %total = add i64 %turned, %left
  %l = add i64 %k, 1
  %more = icmp ult i64 %l, 48
  br i1 %more, label %word, label %done
done:
  %j = add i32 %i, 1
  %again = icmp ult i32 %j, 40
  br i1 %again, label %turn, label %end
end:
  call i32 (ptr, ...) @printf(ptr @format, i32 %number, i64 %total)
  ret void
}
declare i64 @llvm.fshl.i64(i64, i64, i64)
"""


class Function:
    """Each maker adds instructions, and gives a value's name. A value is soon used again."""

    def __init__(self, r):
        self.r, self.lines, self.count = r, [], 0
        self.made = {"i64": ["%a"], "i32": ["%b"]}

    def add(self, kind, text):
        self.count += 1
        self.lines.append(f"%v{self.count} = {text}")
        self.made.setdefault(kind, []).append(f"%v{self.count}")
        return f"%v{self.count}"

    def apply(self, op, kind, left, right):
        return self.add(kind, f"{op} {kind} {left}, {right}")

    def convert(self, op, source, value, kind):
        return self.add(kind, f"{op} {source} {value} to {kind}")

    def call(self, name, kind, *arguments):
        ending = kind.strip("<>").replace(" x ", "").replace("float", "f32")
        ending = "v" * ("<" in kind) + ending.replace("double", "f64")
        listed = ", ".join(f"{kind} {each}" for each in arguments)
        listed += ", i1 false" * (name in ("ctlz", "cttz", "abs"))
        return self.add(kind, f"call {kind} @llvm.{name}.{ending}({listed})")

    def number(self, bits):
        r = self.r
        run = (1 << r.randrange(1, bits + 1)) - 1
        number = r.choice([0, 1, -1, r.randrange(-40, 40), 255, 65535, (1 << 32) - 1, run, run,
                           run << r.randrange(bits), ~run, 1 << r.randrange(bits), run + 2,
                           r.randrange(1 << 12) << 12, r.randrange(-1 << 24, 1 << 24),
                           r.getrandbits(64)])
        return (number + (1 << bits - 1)) % (1 << bits) - (1 << bits - 1)

    def address(self, size):
        r, base, size = self.r, "%memory", min(size, 16)
        if r.random() < 0.3:
            index = self.apply("and", "i32", self.integer(32, 0), 7)
            if r.random() < 0.5:
                index = self.apply("sub", "i32", index, 4)
            middle = self.add("ptr", "getelementptr i8, ptr %memory, i64 96")
            scale = r.choice([1, size, size, 8, 12, 24])
            base = self.add("ptr", f"getelementptr [{scale} x i8], ptr {middle}, i32 {index}")
        offset = r.choice([0, size * r.randrange(4), size * r.randrange(4), r.randrange(80)])
        return self.add("ptr", f"getelementptr i8, ptr {base}, i64 {offset}")

    def load(self, kind, size):
        return self.add(kind, f"load {kind}, ptr {self.address(size)}, align 1")

    def store(self, kind, size, value):
        self.lines.append(f"store {kind} {value}, ptr {self.address(size)}, align 1")

    def operand(self, bits, depth):
        return self.number(bits) if self.r.random() < 0.4 else self.integer(bits, depth)

    def shift(self, bits, value):
        kind, r = f"i{bits}", self.r
        count = r.choice([r.randrange(bits), r.randrange(5), None])
        if count is None:
            count = self.apply("and", kind, self.integer(bits, 0), bits - 1)
        if r.random() < 0.2:
            other = r.choice([value, self.integer(bits, 0)])
            return self.call(r.choice(["fshl", "fshr"]), kind, value, other, count)
        return self.apply(r.choice(["shl", "shl", "lshr", "ashr"]), kind, value, count)

    def resized(self, bits, depth):
        other = self.r.choice([each for each in WIDTHS + [1] if each != bits])
        value = self.truth(depth) if other == 1 else self.integer(other, depth)
        op = "trunc" if other > bits else self.r.choice(["zext", "sext"])
        return self.convert(op, f"i{other}", value, f"i{bits}")

    def inserted(self, bits, depth):
        kind, lowest = f"i{bits}", self.r.randrange(bits - 1)
        mask = (1 << self.r.randrange(1, bits - lowest)) - 1
        field = self.apply("shl", kind, self.apply("and", kind, self.integer(bits, depth), mask),
                           lowest)
        cleared = self.apply("and", kind, self.integer(bits, depth), ~(mask << lowest))
        return self.apply("or", kind, cleared, field)

    def quotient(self, bits, depth):
        kind = f"i{bits}"
        divisor = self.r.choice([self.r.randrange(2, 100), None]) or self.apply(
            "or", kind, self.apply("and", kind, self.integer(bits, depth), -3), 1)
        return self.apply(self.r.choice(["udiv", "sdiv", "urem", "srem"]), kind,
                          self.integer(bits, depth), divisor)

    def overflow(self, bits, depth, member):
        name, pair = self.r.choice("su") + self.r.choice(["add", "sub", "mul"]), f"{{i{bits}, i1}}"
        both = self.add(pair, f"call {pair} @llvm.{name}.with.overflow.i{bits}(i{bits} "
                        f"{self.integer(bits, depth)}, i{bits} {self.operand(bits, depth)})")
        parts = [self.add(kind, f"extractvalue {pair} {both}, {at}")
                 for at, kind in enumerate([f"i{bits}", "i1"])]
        return parts[member]

    def chosen(self, kind, maker, depth):
        return self.add(kind, f"select i1 {self.truth(depth)}, {kind} {maker()}, {kind} {maker()}")

    def integer(self, bits, depth):
        r, kind = self.r, f"i{bits}"
        if depth <= 0:
            known = self.made.get(kind)
            if known and r.random() < 0.6:
                return r.choice(known[-6:] + known[:1])
            return self.load(kind, bits // 8)
        depth -= r.choice([1, 1, 2])

        def value():
            return self.integer(bits, depth)

        def binary():
            op = r.choice(["add", "add", "sub", "mul", "and", "and", "or", "xor"])
            return self.apply(op, kind, value(), self.operand(bits, depth))

        return r.choice([binary] * 8 + [lambda: self.shift(bits, value())] * 4
                        + [lambda: self.resized(bits, depth)] * 4 + [
            lambda: self.apply("sub", kind, 0, value()),
            lambda: self.apply("xor", kind, value(), -1),
            lambda: self.chosen(kind, lambda: self.operand(bits, depth), depth),
            lambda: self.chosen(kind, lambda: self.operand(bits, depth), depth),
            lambda: self.inserted(bits, depth),
            lambda: self.quotient(bits, depth),
            lambda: self.overflow(bits, depth, 0),
            lambda: self.call(r.choice(["ctpop", "ctlz", "cttz", "abs"] + ["bswap"] * (bits > 8)),
                              kind, value())])()

    def real(self, kind, depth):
        """It is small, and may be a NaN only where it is compared."""
        r = self.r
        if depth <= 0:
            if r.random() < 0.3:
                number = r.choice([0.0, 1.0, -2.5, 0.125, 31.0, 100.25, -0.0])
                return f"0x{struct.unpack('<Q', struct.pack('<d', number))[0]:016X}"
            bits = r.choice([8, 16])
            return self.convert(r.choice(["sitofp", "uitofp"]), f"i{bits}", self.integer(bits, 1),
                                kind)
        return r.choice([
            lambda: self.apply(r.choice(["fadd", "fsub"]), kind, self.real(kind, depth - 1),
                               self.real(kind, 0)),
            lambda: self.apply(r.choice(["fmul", "fdiv"]), kind, self.real(kind, depth - 1),
                               "0.75"),
            lambda: self.call(r.choice(["fabs", "floor", "ceil", "trunc", "round"]), kind,
                              self.real(kind, depth - 1)),
            lambda: self.chosen(kind, lambda: self.real(kind, 0), 1)])()

    def truth(self, depth):
        r, bits = self.r, self.r.choice(WIDTHS)
        way = r.random()
        if depth > 0 and way < 0.3:
            return self.apply(r.choice(["and", "or", "and", "or", "xor"]), "i1",
                              self.truth(depth - 1), r.choice([self.truth(depth - 1)] * 5 + [1]))
        if way < 0.38 and "i1" in self.made:
            return r.choice(self.made["i1"][-3:])
        if way < 0.45:
            return self.overflow(bits, depth - 1, 1)
        if way < 0.53:
            kind, size = r.choice([("float", 4), ("double", 8)])
            return self.add("i1", f"fcmp {r.choice(REAL_TESTS)} {kind} {self.load(kind, size)}, "
                            f"{self.real(kind, 0)}")
        right = r.choice([0, 0, -1, self.operand(bits, depth - 1), self.operand(bits, depth - 1)])
        return self.add("i1", f"icmp {r.choice(TESTS)} i{bits} {self.integer(bits, depth)}, "
                        f"{right}")

    def shuffled(self, count, bits, depth):
        r, own = self.r, self.r.choice([n for n, width in SHAPES if width == bits])
        first = r.randrange(own)
        pick = r.choice([lambda i: r.randrange(2 * own), lambda i: r.randrange(own),
                         lambda i: first + i, lambda i: 2 * i + first % 2,
                         lambda i: i // 2 + i % 2 * own + first % 2 * own // 2,
                         lambda i: i // 2 * 2 + first % 2 + i % 2 * own])
        picks = ", ".join(f"i32 {pick(i) % (2 * own)}" for i in range(count))
        sources = ", ".join(f"<{own} x i{bits}> {self.vector(own, bits, depth)}" for _ in "ab")
        return self.add(f"<{count} x i{bits}>",
                        f"shufflevector {sources}, <{count} x i32> <{picks}>")

    def vector(self, count, bits, depth):
        r, kind, truths = self.r, f"<{count} x i{bits}>", f"<{count} x i1>"
        if depth <= 0:
            known = self.made.get(kind)
            is_old = known and r.random() < 0.5
            return r.choice(known) if is_old else self.load(kind, count * bits // 8)

        def value(width=bits):
            return self.vector(count, width, depth - 1)

        def splat(number):
            return f"<{', '.join([f'i{bits} {number}'] * count)}>"

        def mask():
            width = r.choice([width for n, width in SHAPES if n == count])
            return self.add(truths, f"icmp {r.choice(TESTS)} <{count} x i{width}> {value(width)}, "
                            f"{value(width)}")

        def resized():
            width = r.choice([width for width in WIDTHS if width != bits and count * width <= 256])
            op = "trunc" if width > bits else r.choice(["zext", "sext"])
            return self.convert(op, f"<{count} x i{width}>", value(width), kind)

        return r.choice([
            lambda: self.apply(r.choice(["add", "sub", "mul", "and", "or", "xor"]), kind, value(),
                               r.choice([value(), splat(self.number(bits))])),
            lambda: self.apply("mul", kind, resized(), resized()),
            lambda: self.apply(r.choice(["shl", "lshr", "ashr"]), kind, value(), r.choice(
                [splat(r.randrange(bits)), self.apply("and", kind, value(), splat(bits - 1))])),
            lambda: self.call(r.choice("smin smax umin umax sadd.sat uadd.sat ssub.sat usub.sat"
                                       .split()), kind, value(), value()),
            lambda: self.add(kind, f"select {truths} {mask()}, {kind} {value()}, {kind} {value()}"),
            lambda: self.convert(r.choice(["zext", "sext"]), truths, mask(), kind),
            lambda: self.add(kind, f"insertelement {kind} {value()}, i{bits} "
                             f"{self.integer(bits, 1)}, i32 {r.randrange(count)}"),
            lambda: self.shuffled(count, bits, depth - 1), resized])()

    def branch(self):
        """What is made in its one arm is not used afterwards."""
        condition, label = self.truth(2), f"b{len(self.lines)}"
        before = {kind: list(names) for kind, names in self.made.items()}
        self.lines += [f"br i1 {condition}, label %{label}, label %{label}.end", f"{label}:"]
        self.store("i32", 4, self.integer(32, 1))
        self.lines += [f"br label %{label}.end", f"{label}.end:"]
        self.made = before

    def step(self):
        r, bits, way = self.r, self.r.choice(WIDTHS), self.r.random()
        if way < 0.2:
            self.branch()
        elif way < 0.3:
            count, bits = r.choice(SHAPES)
            kind, value = f"<{count} x i{bits}>", self.vector(count, bits, r.randrange(1, 4))
            self.store(kind, count * bits // 8, value)
            self.add(f"i{bits}", f"extractelement {kind} {value}, i32 {r.randrange(count)}")
        elif way < 0.36:
            kind = r.choice(["float", "double"])
            self.convert("fptosi", kind, self.real(kind, 2), r.choice(["i32", "i64"]))
        elif way < 0.6:
            self.store(f"i{bits}", bits // 8, self.operand(bits, r.randrange(4)))
        value = self.integer(bits, r.randrange(4))
        if bits < 64:
            value = self.convert(r.choice(["zext", "sext"]), f"i{bits}", value, "i64")
        return value

    def text(self, name):
        total = "0"
        for _ in range(self.r.randrange(2, STEPS)):
            value = self.step()
            total = self.add("sum", f"add i64 {self.add('sum', f'mul i64 {total}, 33')}, {value}")
        return "\n".join([f"define i64 @{name}(ptr %memory, i64 %a, i32 %b) noinline {{",
                          *self.lines, f"ret i64 {total}", "}"])


def program(seed):
    r = random.Random(seed)
    numbers = range(FUNCTIONS)
    return "\n".join([DRIVER, *(Function(r).text(f"f{number}") for number in numbers),
                      "define i32 @main() {",
                      *(f"call void @try(i32 {number}, ptr @f{number})" for number in numbers),
                      "ret i32 0", "}\n"])
