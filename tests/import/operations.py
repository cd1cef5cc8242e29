"""Each instruction and intrinsic, on many types and on edge values, against LLVM's own code."""

import os
import random
import re
import struct
import unittest

from support import CLANG, TENON, CommandTest

SLOT, SAMPLES = 48, 12
NARROW = ["i1", "i7", "i8", "i24", "i32", "i64", "i65", "i128"]
WIDE = ["i136", "i256"]
LANES = ["<4 x i32>", "<3 x i16>", "<8 x i1>"]
IS_X86 = os.environ["TENON_HOST"].startswith("x86_64")
REALS = ["float", "double", *["x86_fp80"] * IS_X86, "<2 x double>"]
NUMBERS = [0.0, 1.0, -1.0, 0.5, 2.5, -3.5, 100.25, -7.0, 1e-40, 12345.678]
ODDITIES = [-0.0, float("inf"), float("-inf"), float("nan"), 5e-324, 1e30]

DRIVER = r"""
@format = private constant [9 x i8] c"%s %llx\0A\00"
declare i32 @printf(ptr, ...)
define void @try(ptr %name, ptr %case, ptr %samples) {
entry:
  %out = alloca [8 x i64], align 16
  br label %next
next:
  %i = phi i64 [0, %entry], [%j, %next]
  %sum = phi i64 [0, %entry], [%mixed, %next]
  store [8 x i64] zeroinitializer, ptr %out
  %in = getelementptr [3 x [SLOT x i8]], ptr %samples, i64 %i
  call void %case(ptr %in, ptr %out)
  %words = load <8 x i64>, ptr %out, align 16
  %weighted = mul <8 x i64> %words, <i64 3, i64 5, i64 7, i64 11, i64 13, i64 17, i64 19, i64 23>
  %one = call i64 @llvm.vector.reduce.add.v8i64(<8 x i64> %weighted)
  %turned = call i64 @llvm.fshl.i64(i64 %sum, i64 %sum, i64 9)
  %mixed = add i64 %turned, %one
  %j = add i64 %i, 1
  %done = icmp eq i64 %j, SAMPLES
  br i1 %done, label %end, label %next
end:
  call i32 (ptr, ...) @printf(ptr @format, ptr %name, i64 %mixed)
  ret void
}
""".replace("SLOT", str(SLOT)).replace("SAMPLES", str(SAMPLES))


def split(kind):
    found = re.fullmatch(r"<(\d+) x (.*)>", kind)
    return (int(found[1]), found[2]) if found else (0, kind)


def like(kind, lane):
    count = split(kind)[0]
    return f"<{count} x {lane}>" if count else lane


def width(kind):
    lane = split(kind)[1]
    return int(lane[1:]) if lane[0] == "i" else 0


def in_bytes(kind):
    """LLVM leaves open what is stored in the spare bits of a byte."""
    return like(kind, f"i{(width(kind) + 7) // 8 * 8}") if width(kind) else kind


def ending(kind):
    count, lane = split(kind)
    lane = {"float": "f32", "double": "f64", "x86_fp80": "f80"}.get(lane, lane)
    return f"v{count}{lane}" if count else lane


def real_bytes(lane, number):
    if lane != "x86_fp80":
        return struct.pack("<f" if lane == "float" else "<d", number)
    bits = struct.unpack("<Q", struct.pack("<d", number))[0]
    exponent, fraction = bits >> 52 & 0x7FF, bits % (1 << 52) << 11
    if exponent:
        exponent, fraction = 0x7FFF if exponent == 0x7FF else exponent + 15360, fraction | 1 << 63
    return struct.pack("<QH", fraction, bits >> 63 << 15 | exponent)


def lane_bytes(kind, domain, chance):
    """The domain keeps an operand from giving poison, or a NaN whose bits are open."""
    bits = width(kind)
    if not bits:
        numbers = {"any": NUMBERS + ODDITIES * 2, "positive": [1.0, 0.5, 2.5, 100.25]}
        return real_bytes(split(kind)[1], chance.choice(numbers.get(domain, NUMBERS)))
    top = 1 << bits
    number = chance.choice([0, 1, top - 1, top // 2, top // 2 - 1, chance.getrandbits(bits),
                            chance.getrandbits(bits), chance.getrandbits(bits // 2 + 1)]) % top
    if domain == "count":
        number = chance.randrange(bits)
    if domain == "divisor" and number in (0, top - 1):
        number = 3
    return number.to_bytes((bits + 7) // 8, "little")


class Cases:
    def __init__(self):
        self.chance = random.Random(1)
        self.text, self.calls = [DRIVER], []

    def samples(self, operands):
        data = b""
        for _ in range(SAMPLES):
            row = [b"".join(lane_bytes(kind, domain, self.chance)
                            for _ in range(split(kind)[0] or 1)) for kind, domain in operands]
            data += b"".join(part.ljust(SLOT, b"\0") for part in row).ljust(3 * SLOT, b"\0")
        return f'[{len(data)} x i8] c"' + "".join(f"\\{byte:02x}" for byte in data) + '"'

    def add(self, result, code, *operands):
        """The code makes %r of %a, %b and %c. An operand is a type, or that with a domain."""
        operands = [(each, "") if isinstance(each, str) else each for each in operands]
        number, lines = len(self.calls), []
        for index, (name, (kind, _)) in enumerate(zip("abc", operands)):
            held = in_bytes(kind)
            lines += [f"%{name}.at = getelementptr i8, ptr %in, i64 {index * SLOT}",
                      f"%{name}.held = load {held}, ptr %{name}.at, align 1",
                      f"%{name} = {'bitcast' if held == kind else 'trunc'} {held} %{name}.held "
                      f"to {kind}"]
        held = in_bytes(result)
        lines += [code, f"%held = {'bitcast' if held == result else 'zext'} {result} %r to {held}",
                  f"store {held} %held, ptr %out, align 1", "ret void"]
        name = code.replace("\n", ";")
        self.text += [f"define void @case{number}(ptr %in, ptr %out) {{", *lines, "}",
                      f"@samples{number} = constant {self.samples(operands)}",
                      f'@name{number} = constant [{len(name) + 1} x i8] c"{name}\\00"']
        self.calls.append(f"call void @try(ptr @name{number}, ptr @case{number}, "
                          f"ptr @samples{number})")

    def binary(self, op, kind, domain=""):
        self.add(kind, f"%r = {op} {kind} %a, %b", kind, (kind, domain))

    def cast(self, op, source, result, domain=""):
        self.add(result, f"%r = {op} {source} %a to {result}", (source, domain))

    def intrinsic(self, name, result, *operands, more="", endings=None):
        kinds = [each if isinstance(each, str) else each[0] for each in operands]
        arguments = ", ".join(f"{kind} %{name}" for kind, name in zip(kinds, "abc"))
        name = ".".join(["llvm", name, *map(ending, endings or kinds[:1])])
        self.add(result, f"%r = call {result} @{name}({arguments}{more})", *operands)

    def program(self):
        return "\n".join([*self.text, "define i32 @main() {", *self.calls, "ret i32 0", "}\n"])


def add_integers(cases):
    for kind in NARROW + WIDE + LANES:
        for op in ["add", "sub", "mul", "xor"]:
            cases.binary(op, kind)
        for op in ["shl", "lshr", "ashr"]:
            cases.binary(op, kind, "count")
        for op in ["udiv", "sdiv", "urem", "srem"] if width(kind) > 1 else []:
            cases.binary(op, kind, "divisor")
        for test in ["eq", "ult", "uge", "sgt", "sle"]:
            cases.add(like(kind, "i1"), f"%r = icmp {test} {kind} %a, %b", kind, kind)
        truth = like(kind, "i1")
        cases.add(kind, f"%s = select {truth} %a, {kind} %b, {kind} %c\n%r = freeze {kind} %s",
                  truth, kind, kind)
    for kind in WIDE:
        for op, count in [("shl", 70), ("lshr", 64), ("ashr", 129)]:
            cases.add(kind, f"%r = {op} {kind} %a, {count}", kind)


def add_casts(cases):
    widths = ["i1", "i8", "i24", "i64", "i100", "i136", "i256"]
    pairs = [(x, y) for at, x in enumerate(widths) for y in widths[at + 1:]]
    for narrow, wide in [*pairs, ("<4 x i1>", "<4 x i32>"), ("<4 x i8>", "<4 x i64>")]:
        cases.cast("zext", narrow, wide)
        cases.cast("sext", narrow, wide)
        cases.cast("trunc", wide, narrow)
    for one, other in [("<8 x i1>", "i8"), ("<4 x i64>", "i256"), ("<2 x float>", "i64"),
                       ("<3 x i8>", "i24"), ("<4 x i32>", "<2 x i64>")]:
        cases.cast("bitcast", one, other)
        cases.cast("bitcast", other, one)
    for real in REALS:
        for whole in [like(real, lane) for lane in ["i24", "i64"]]:
            cases.cast("sitofp", whole, real)
            cases.cast("uitofp", whole, real)
            cases.cast("fptosi", real, whole)
            cases.cast("fptoui", real, whole, "positive")
            for name in ["fptosi.sat", "fptoui.sat"]:
                cases.intrinsic(name, whole, (real, "any"), endings=[whole, real])


def add_integer_intrinsics(cases):
    for kind in ["i8", "i24", "i64", "i128", "<4 x i32>"]:
        for name in ["ctpop", "bitreverse"] + ["bswap"] * (width(kind) % 16 == 0):
            cases.intrinsic(name, kind, kind)
        for name in ["abs", "ctlz", "cttz"]:
            cases.intrinsic(name, kind, kind, more=", i1 false")
        for name in ["smin", "umax", "sadd.sat", "usub.sat"]:
            cases.intrinsic(name, kind, kind, kind)
        for name in ["sshl.sat", "ushl.sat"]:
            cases.intrinsic(name, kind, kind, (kind, "count"))
        for name in ["fshl", "fshr"]:
            cases.intrinsic(name, kind, kind, kind, kind)
        for name in ["scmp", "ucmp"]:
            cases.intrinsic(name, like(kind, "i8"), kind, kind, endings=[like(kind, "i8"), kind])
        truth = like(kind, "i1")
        for name in ["sadd", "usub", "smul", "umul"]:
            pair = f"{{{kind}, {truth}}}"
            cases.add(kind, f"%p = call {pair} @llvm.{name}.with.overflow.{ending(kind)}"
                      f"({kind} %a, {kind} %b)\n%v = extractvalue {pair} %p, 0\n"
                      f"%o = extractvalue {pair} %p, 1\n"
                      f"%r = select {truth} %o, {kind} %a, {kind} %v", kind, kind)
    for kind in LANES:
        for name in ["add", "mul", "and", "xor", "smin", "umax"]:
            cases.intrinsic(f"vector.reduce.{name}", split(kind)[1], kind)
    cases.intrinsic("fshl", "i32", "i32", "i32", more=", i32 37")


def add_reals(cases):
    for kind in REALS:
        truth, special = like(kind, "i1"), (kind, "any")
        for op in ["fadd", "fsub", "fmul", "fdiv", "frem"]:
            cases.binary(op, kind, "positive")
        for test in "false oeq ogt oge olt ole one ord uno ueq ugt uge ult ule une true".split():
            cases.add(truth, f"%r = fcmp {test} {kind} %a, %b", special, special)
        for name in ["fabs", "floor", "ceil", "trunc", "round", "rint", "roundeven", "exp2"]:
            cases.intrinsic(name, kind, kind)
        for name in ["minnum", "maxnum", "pow"]:
            cases.intrinsic(name, kind, (kind, "positive"), kind)
        cases.intrinsic("copysign", kind, kind, special)
        if IS_X86:  # elsewhere LLVM fuses it, as it may
            cases.intrinsic("fmuladd", kind, kind, kind, kind)
        cases.intrinsic("powi", kind, kind, ("i32", "count"), endings=[kind, "i32"])
        for mask in [2, 0x204, 0x108, 0x90, 0x20, 0x3c0]:
            cases.intrinsic("is.fpclass", truth, special, more=f", i32 {mask}")
    cases.intrinsic("lround", "i32", "double", endings=["i32", "double"])
    cases.intrinsic("ldexp", "float", "float", ("i32", "count"), endings=["float", "i32"])
    cases.intrinsic("maximum", "double", "double", "double")
    cases.intrinsic("vector.reduce.fadd", "float", "float", "<4 x float>", endings=["<4 x float>"])
    cases.add("i32", "%p = call {double, i32} @llvm.frexp.f64.i32(double %a)\n"
              "%r = extractvalue {double, i32} %p, 1", "double")


def add_lanes(cases):
    four, truth = "<4 x i32>", "<4 x i1>"
    cases.add("i32", f"%r = extractelement {four} %a, i2 %b\n", four, "i2")
    cases.add(four, f"%r = insertelement {four} %a, i32 %b, i2 %c", four, "i32", "i2")
    cases.add("<3 x i32>", f"%r = shufflevector {four} %a, {four} %b, "
              "<3 x i32> <i32 7, i32 0, i32 4>", four, four)
    cases.add(four, f"%r = call {four} @llvm.masked.load.v4i32.p0(ptr %b.at, i32 1, {truth} %a, "
              f"{four} %c)", truth, four, four)
    cases.add(four, f"%p = getelementptr i16, ptr %c.at, <4 x i3> <i3 3, i3 0, i3 -2, i3 1>\n"
              f"%r = call {four} @llvm.masked.gather.v4i32.v4p0(<4 x ptr> %p, i32 1, {truth} %a, "
              f"{four} %b)", truth, four, four)
    cases.add(four, f"store {four} %c, ptr %out\ncall void @llvm.masked.store.v4i32.p0({four} %b, "
              f"ptr %out, i32 1, {truth} %a)\n%r = load {four}, ptr %out", truth, four, four)
    cases.add("i8", "store <8 x i1> %a, ptr %out\n%r = load i8, ptr %out", "<8 x i1>")


def add_sse2(cases):
    bytes_, words, doubles, quads = "<16 x i8>", "<8 x i16>", "<4 x i32>", "<2 x i64>"
    shifts = [("pslli.w", words), ("psrli.q", quads), ("psrai.d", doubles)]
    rows = [(name, kind, kind, ("i32", domain)) for name, kind in shifts
            for domain in ["", "count"]]
    for name, result, kind in [("packssdw.128", words, doubles), ("packuswb.128", bytes_, words),
                               ("pmulh.w", words, words), ("pmulhu.w", words, words),
                               ("pavg.b", bytes_, bytes_), ("pmadd.wd", doubles, words),
                               ("psad.bw", quads, bytes_)]:
        rows.append((name, result, kind, (kind, "")))
    for name, result, first, second in rows:
        cases.add(result, f"%r = call {result} @llvm.x86.sse2.{name}({first} %a, {second[0]} %b)",
                  first, second)


# On AArch64 LLVM calls this, and libgcc lacks it.
WIDE_PRODUCT = """__int128 __muloti4(__int128 x, __int128 y, int *overflows) {
    *overflows = __builtin_mul_overflow(x, y, &x);
    return x;
}"""


class Operations(CommandTest):
    def test_all_give_what_llvm_gives(self):
        cases = Cases()
        for add in [add_integers, add_casts, add_integer_intrinsics, add_reals, add_lanes,
                    *[add_sse2] * IS_X86]:
            add(cases)
        self.write("cases.ll", cases.program())
        self.call("gcc", "-c", self.write("product.c", WIDE_PRODUCT))
        self.call(*CLANG, "cases.ll", "product.o", "-lm", "-o", "cases")
        expected = self.call("./cases").stdout.splitlines()
        self.assertEqual(len(expected), len(cases.calls))
        for way in [["--backend", "direct"], ["--backend", "direct", "-O1"]]:
            found = self.call(TENON, "run", "cases.ll", *way).stdout.splitlines()
            wrong = [line for line, other in zip(expected, found, strict=True) if line != other]
            self.assertFalse(wrong, "\n".join([str(way), *wrong]))


if __name__ == "__main__":
    unittest.main()
