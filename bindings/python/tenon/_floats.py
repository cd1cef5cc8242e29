"""Floats of any width, to and from Python's."""

import math
import struct

LETTERS = {16: "<e", 32: "<f", 64: "<d"}
# Both wide formats have these bits of exponent. Only x87's stores its leading one.
EXPONENT_BITS, BIAS, PRECISION = 15, 16383, {80: 64, 128: 113}
LARGEST_EXPONENT = (1 << EXPONENT_BITS) - 1


def to_bits(number: float, width: int) -> int:
    """It raises OverflowError if the number is too large."""
    if width in LETTERS:
        return int.from_bytes(struct.pack(LETTERS[width], number), "little")
    stored, precision = width - 1 - EXPONENT_BITS, PRECISION[width]
    if math.isfinite(number):
        fraction, exponent = math.frexp(abs(number))
        significand, biased = int(math.ldexp(fraction, precision)), number and exponent - 1 + BIAS
    else:
        significand, biased = (3 if math.isnan(number) else 2) << precision - 2, LARGEST_EXPONENT
    sign = math.copysign(1, number) < 0
    return sign << width - 1 | int(biased) << stored | significand & (1 << stored) - 1


def from_bits(bits: int, width: int) -> float:
    """Rounded, if it is wider than Python's."""
    if width in LETTERS:
        number: float = struct.unpack(LETTERS[width], bits.to_bytes(width // 8, "little"))[0]
        return number
    leading = 1 << PRECISION[width] - 1
    biased, fraction = bits >> width - 1 - EXPONENT_BITS & LARGEST_EXPONENT, bits & leading - 1
    try:
        number = (leading + fraction << biased) / (leading << BIAS)
    except OverflowError:
        number = math.nan if biased == LARGEST_EXPONENT and fraction else math.inf
    return -number if bits >> width - 1 & 1 else number
