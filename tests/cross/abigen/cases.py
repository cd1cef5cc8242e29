"""Fixed cases: shapes that other compilers have got wrong, each with the report that tells how."""

from abigen.model import (BOOL, F16, F32, F64, F128, I8, I16, I32, I64, I128, LONG_DOUBLE, POINTER,
                          U8, U16, U32, U64, Array, Field, Record, Scalar, Signature, Type, Vector,
                          complex_of, has_scalar, within)
from targets import Target


def struct(*members: Type | Field, is_packed: bool = False, keyword: str = "struct") -> Record:
    fields = tuple(member if isinstance(member, Field) else Field(member) for member in members)
    return Record(fields, keyword, is_packed=is_packed)


def call(name: str, result: Type | None, *params: Type,
         tail: tuple[Type, ...] | None = None) -> Signature:
    return Signature(result, params, tail, name)


def round_trip(name: str, of: Type) -> Signature:
    """A layout is probed whenever it is used, and this also passes and returns it."""
    return call(name, of, of)


FRAME = struct(U8, U32, is_packed=True)

REPORTED = [
    # crystal-lang/crystal#9519
    call("pair-after-five-ints", None, *[I64] * 5, struct(I64, I64)),
    # ziglang/zig#13592
    call("bytes-then-double", I32, struct(I8, I8, F64)),
    # rust-lang/rustc_codegen_cranelift#1525
    call("hfa-short-of-registers", F32, *[F64] * 6, struct(F32, F32, F32, F32), F32),
    # rust-lang/rust#161382
    round_trip("hva-of-integer-vectors", struct(*[Vector(U64, 1)] * 3)),
    # odin-lang/Odin#7010
    call("bare-vector-argument", Vector(F32, 4), Vector(F32, 4), Vector(U32, 2), I32),
    # rust-lang/rust#139340
    round_trip("flattened-packed-int-float", struct(I8, F32, is_packed=True)),
    # bytecodealliance/wasmtime#10069
    round_trip("unsigned-int-sign-extended", U32),
    # odin-lang/Odin#7030
    call("narrow-args-caller-extends", I32, I8, U8, I16, U16),
    # rust-lang/rust#97463
    call("short-return-not-extended", U16),
    # rust-lang/rust#159244
    call("bool-return-upper-bits", BOOL, struct(BOOL, BOOL)),
    # bytecodealliance/wasmtime#8270, llvm/llvm-project#123935
    call("int128-after-five-ints", I64, *[I64] * 5, I128, I64),
    # rust-lang/rust#134290
    round_trip("int128-return-in-vector", I128),
    # crystal-lang/crystal#14324
    call("packed-misaligned-member", FRAME, FRAME, I32),
    # rust-lang/rust#132893
    call("zero-size-arg-takes-slot", I32, struct(Array(I16, 0)), I32),
    # rust-lang/rust#161117
    call("empty-struct-return", struct(), I32),
    # rust-lang/rust#45543
    call("three-byte-return", struct(U8, U8, U8), POINTER),
    # bytecodealliance/wasmtime#4634
    call("large-return-own-register", struct(Array(I64, 4)), I64),
    # crystal-lang/crystal#7506
    call("float-pair-in-integer-register", None, struct(F32, F32)),
    # odin-lang/Odin#1092
    call("variadic-float-promotion", I32, POINTER, tail=(F32,)),
    # ponylang/ponyc#3768
    call("variadic-fixed-count", I32, POINTER, U64, POINTER, tail=(I32, F64)),
    # ziglang/zig#23305
    call("single-float-struct", None, struct(F32)),
    # odin-lang/Odin#7284
    call("small-struct-return-in-memory", struct(I32, I32)),
    # fuhsnn/slimcc#119
    call("wrapped-long-double-return", struct(struct(Array(LONG_DOUBLE, 1), keyword="union"))),
    # crystal-lang/crystal#13609
    round_trip("int128-member-alignment", struct(I64, I128)),
    # ziglang/zig#12987
    round_trip("double-member-aligned-to-four", struct(I32, F64)),
    # rust-lang/rust#81996
    round_trip("zero-length-array-only", struct(Array(I64, 0))),
    # ldc-developers/ldc#4707, dlang/dmd#16742
    round_trip("unnamed-bitfield-alignment", struct(I8, Field(I32, 5, is_named=False), I8)),
    round_trip("zero-width-bitfield-alignment", struct(I8, Field(I64, 0, is_named=False), I8)),
    # dlang/dmd#16590
    round_trip("wide-bitfield-straddles", struct(U32, Field(U64, 40), U8)),
    # rust-lang/rust-bindgen#1692
    round_trip("packed-bitfields-keep-unit",
               struct(Field(U32, 7), Field(U32, 9), U16, is_packed=True)),
    # rust-lang/rust-bindgen#1340
    round_trip("big-endian-bitfield-order", struct(Field(U8, 3), Field(U8, 5), Field(U16, 10))),
]

# The harness puts every value against the edge of a page. These ones end inside a word.
ODD_SIZED = [*(struct(Array(U8, size)) for size in (3, 5, 6, 7, 9, 11, 12, 13, 15)),
             struct(I16, I16, I16), struct(I32, I32, I32), struct(F32, F32, F32),
             struct(F32, I8, is_packed=True), struct(F64, F32, is_packed=True),
             struct(Field(U32, 20), is_packed=True), struct(Field(U64, 55), is_packed=True)]

PAGE_EDGE = [signature for of in ODD_SIZED for signature in (
    round_trip("page-edge", of),
    call("page-edge-on-stack", None, *[I64] * 8, *[F64] * 8, of),
    call("page-edge-in-tail", None, I32, tail=(of,)))]

WIDE = Vector(F32, 8)

# With AVX, some of these take one register.
AROUND_WIDE_VECTOR = [round_trip("around-a-wide-vector", of) for of in (
    struct(Array(WIDE, 1)), struct(WIDE, F32), struct(WIDE, Field(I32, 0, is_named=False)),
    *(struct(WIDE, other, keyword="union") for other in (F64, I32, Vector(F32, 4), Array(F32, 8))))]

ODD_VECTORS = [call("odd-vector", Vector(lane, 3), I32, Vector(lane, 3), I64, F32)
               for lane in (U8, I16)] + [call("odd-vector", None, Vector(U64, 3), I32)]
TINY_VECTORS = [round_trip("tiny-vector", Vector(lane, lanes))
                for lane, lanes in ((U8, 1), (U8, 2), (U8, 4), (I16, 1), (I16, 2))]

# Where a compiler's own caller and va_arg differ, Tenon's must still agree with each other.
IN_A_TAIL = [call("in-a-tail", None, I32, tail=(I32, of, I32, of, F64)) for of in (
    I128, struct(F64, is_packed=True), struct(Vector(U8, 16)), Vector(U8, 3), Vector(U8, 8),
    Vector(I16, 8), Vector(F32, 2), Vector(F32, 3), Vector(F64, 3), WIDE)]

COMPLEX = [complex_of(part) for part in (F16, F32, F64, LONG_DOUBLE, F128)]

RARE_FLOATS = [signature for of in (F16, F128, *COMPLEX) for signature in (
    round_trip("rare-float", of),
    round_trip("rare-float-in-a-struct", struct(of)),
    call("rare-float-on-the-stack", None, *[F64] * 7, of, I32, of, I32, of),
    call("rare-float-in-a-tail", of, I32, tail=(of, I32, of)))]

HALF_VECTORS = [signature for of in (Vector(F16, 1), Vector(F16, 32)) for signature in (
    call("vector-of-halves", None, of, I32, of),
    call("vector-of-halves-in-a-tail", None, I32, tail=(of, I32)))]

REALIGNED = [call("realigned-on-the-stack", None, *[F64] * 8, F32, of, I32) for of in (
    struct(Vector(F64, 2), is_packed=True), struct(Field(F32, min_alignment=16), F32, F32, F32))]

OTHERS = [
    call("wide-vector-before-a-tail", None, WIDE, F64, I32, tail=(F64,)),
    round_trip("lone-bool-bit-field", struct(Field(BOOL, 1, is_named=False), Field(BOOL, 1))),
    round_trip("fields-out-of-order", struct(Field(F32, rank=2), Field(F64, rank=1))),
]


def fixed_cases(target: Target) -> list[Signature]:
    """All those whose types the target has."""
    cases = REPORTED + PAGE_EDGE + AROUND_WIDE_VECTOR + ODD_VECTORS + IN_A_TAIL + OTHERS
    cases += HALF_VECTORS + REALIGNED
    if target.triple.startswith("aarch64"):
        cases += TINY_VECTORS
    return [case for case in cases + RARE_FLOATS
            if all(has_scalar(target, part) for of in case.values for part in within(of)
                   if isinstance(part, Scalar))]
