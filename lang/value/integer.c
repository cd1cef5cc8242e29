/* Integers of any size. Those that fit in 127 bits are worked on directly, and libtommath does the
 * rest. */
#include "lang/analysis/sema.h"

#include <tommath.h>

/* Its digits lie in the arena, so libtommath may only read it. */
struct Big {
    mp_int number;
};

enum { DIGITS_IN_128_BITS = (128 + MP_DIGIT_BIT - 1) / MP_DIGIT_BIT };

/* Lets libtommath read a small integer without allocating. */
typedef struct View {
    mp_int number;
    mp_digit digits[DIGITS_IN_128_BITS];
} View;

static const mp_int *view_magnitude(View *view, bool is_negative, uint128 magnitude) {
    *view = (View){.number = {.alloc = DIGITS_IN_128_BITS, .dp = view->digits}};
    view->number.sign = is_negative && magnitude ? MP_NEG : MP_ZPOS;
    for (; magnitude; magnitude >>= MP_DIGIT_BIT)
        view->digits[view->number.used++] = (mp_digit)magnitude & MP_MASK;
    return &view->number;
}

static uint64_t small_magnitude(int64_t integer) {
    return integer < 0 ? -(uint64_t)integer : (uint64_t)integer;
}

static const mp_int *view_of(View *view, Value integer) {
    if (integer.kind == VALUE_BIG) return &integer.big->number;
    return view_magnitude(view, integer.integer < 0, small_magnitude(integer.integer));
}

static uint128 low_bits_of(const mp_int *number) {
    uint128 bits = 0;
    for (int i = 0; i < number->used && i < DIGITS_IN_128_BITS; i++)
        bits |= (uint128)number->dp[i] << (i * MP_DIGIT_BIT);
    return number->sign == MP_NEG ? -bits : bits;
}

static Value copy_number(Sema *s, Type *type, const mp_int *number) {
    int128 low = (int128)low_bits_of(number);
    if (mp_count_bits(number) <= 64 && low == (int64_t)low)
        return value_integer(type, (int64_t)low);
    Big *big = NEW(s, Big);
    big->number = *number;
    big->number.alloc = number->used;
    big->number.dp = arena_copy(&s->syntax.arena, number->dp, number->used * sizeof(mp_digit));
    return (Value){.type = type, .kind = VALUE_BIG, .big = big};
}

static _Noreturn void fail_too_wide(Sema *s) {
    fail(s, "integer is wider than the limit of %d bits", LIMIT_INTEGER_BITS);
}

/* Takes over a result that libtommath allocated. */
static Value keep_number(Sema *s, mp_int *number, mp_err status) {
    bool is_kept = status == MP_OKAY && mp_count_bits(number) <= LIMIT_INTEGER_BITS;
    Value result = is_kept ? copy_number(s, s->types.comptime_int, number) : (Value){0};
    mp_clear(number);
    if (status != MP_OKAY) fail(s, "out of memory");
    if (!is_kept) fail_too_wide(s);
    return result;
}

static mp_int new_number(Sema *s) {
    mp_int number;
    if (mp_init(&number) != MP_OKAY) fail(s, "out of memory");
    return number;
}

Value integer_from_magnitude(Sema *s, Type *type, bool is_negative, uint128 magnitude) {
    if (magnitude <= INT64_MAX)
        return value_integer(type, is_negative ? -(int64_t)magnitude : (int64_t)magnitude);
    View view;
    return copy_number(s, type, view_magnitude(&view, is_negative, magnitude));
}

static Value from_int128(Sema *s, Type *type, int128 number) {
    return integer_from_magnitude(s, type, number < 0,
                                  number < 0 ? -(uint128)number : (uint128)number);
}

Value integer_from_u64(Sema *s, Type *type, uint64_t number) {
    return integer_from_magnitude(s, type, false, number);
}

Value integer_from_digits(Sema *s, const char *digits, uint32_t base) {
    if (strlen(digits) > LIMIT_INTEGER_DIGITS)
        fail(s, "integer literal is longer than the limit of %d digits", LIMIT_INTEGER_DIGITS);
    mp_int number = new_number(s);
    return keep_number(s, &number, mp_read_radix(&number, digits, (int)base));
}

Value integer_from_bytes(Sema *s, const uint8_t *bytes, size_t count) {
    if (count <= sizeof(uint128)) {
        uint128 bits = 0;
        while (count) bits = bits << 8 | bytes[--count];
        return integer_from_magnitude(s, s->types.comptime_int, false, bits);
    }
    mp_int number = new_number(s);
    return keep_number(s, &number,
                       mp_unpack(&number, count, MP_LSB_FIRST, 1, MP_NATIVE_ENDIAN, 0, bytes));
}

uint128 integer_bits(Value integer) {
    return integer.kind == VALUE_BIG ? low_bits_of(&integer.big->number) : (uint128)integer.integer;
}

int integer_compare(Value a, Value b) {
    if (a.kind != VALUE_BIG && b.kind != VALUE_BIG)
        return (a.integer > b.integer) - (a.integer < b.integer);
    View left, right;
    return mp_cmp(view_of(&left, a), view_of(&right, b));
}

uint32_t integer_bit_length(Value integer) {
    if (integer.kind == VALUE_BIG) return (uint32_t)mp_count_bits(&integer.big->number);
    return integer.integer ? floor_log2(small_magnitude(integer.integer)) + 1 : 0;
}

uint32_t integer_trailing_zeros(Value integer) {
    View view;
    return (uint32_t)mp_cnt_lsb(view_of(&view, integer));
}

bool integer_bit(Value integer, uint32_t index) {
    if (integer.kind != VALUE_BIG)
        return index < 64 && small_magnitude(integer.integer) >> index & 1;
    const mp_int *number = &integer.big->number;
    uint32_t digit = index / MP_DIGIT_BIT;
    return digit < (uint32_t)number->used && number->dp[digit] >> index % MP_DIGIT_BIT & 1;
}

bool integer_fits(Value integer, const Type *type) {
    if (type->kind == TYPE_COMPTIME_INT) return true;
    uint32_t length = integer_bit_length(integer);
    if (length == 0) return true;
    bool is_negative =
        integer.kind == VALUE_BIG ? mp_isneg(&integer.big->number) : integer.integer < 0;
    if (!type->is_signed) return !is_negative && length <= type->bits;
    if (length < type->bits) return true;
    return is_negative && length == type->bits && integer_trailing_zeros(integer) == length - 1;
}

static Value power_of_two(Sema *s, uint32_t exponent) {
    Type *type = s->types.comptime_int;
    return integer_exact(s, OPERATOR_SHL, value_integer(type, 1), value_integer(type, exponent));
}

Value integer_minimum(Sema *s, Type *type) {
    if (!type->is_signed || type->bits == 0) return value_integer(type, 0);
    Value bound = power_of_two(s, type->bits - 1);
    return value_retyped(integer_exact(s, OPERATOR_SUB, value_integer(type, 0), bound), type);
}

Value integer_maximum(Sema *s, Type *type) {
    Value bound = power_of_two(s, type->bits - (type->is_signed && type->bits));
    return value_retyped(integer_exact(s, OPERATOR_SUB, bound, value_integer(type, 1)), type);
}

Value integer_wrap(Sema *s, Type *type, Value integer) {
    if (integer_fits(integer, type)) return value_retyped(integer, type);
    if (type->bits <= 128) {
        uint128 bits = extend_bits(integer_bits(integer), type->bits, type->is_signed);
        return type->is_signed ? from_int128(s, type, (int128)bits)
                               : integer_from_magnitude(s, type, false, bits);
    }
    Value modulus = power_of_two(s, type->bits);
    Value mask = integer_exact(s, OPERATOR_SUB, modulus, value_integer(type, 1));
    Value low = integer_exact(s, OPERATOR_AND, integer, mask);
    if (!integer_fits(low, type)) low = integer_exact(s, OPERATOR_SUB, low, modulus);
    return value_retyped(low, type);
}

/* The operands have at most 126 bits. False when the result might not fit. */
static bool exact_in_128_bits(Operator op, int128 a, int128 b, int128 *result) {
    switch (op) {
    case OPERATOR_ADD: *result = a + b; return true;
    case OPERATOR_SUB: *result = a - b; return true;
    case OPERATOR_MUL: return !__builtin_mul_overflow(a, b, result);
    case OPERATOR_DIV_TRUNC:
    case OPERATOR_REM:
        if (b == 0) return false;
        *result = op == OPERATOR_REM ? a % b : a / b;
        return true;
    case OPERATOR_AND: *result = a & b; return true;
    case OPERATOR_OR: *result = a | b; return true;
    case OPERATOR_XOR: *result = a ^ b; return true;
    case OPERATOR_SHL: return b < 127 && !__builtin_mul_overflow(a, (int128)1 << b, result);
    default: *result = a >> (b < 127 ? b : 127); return true;
    }
}

static mp_err exact_in_library(Operator op, const mp_int *a, const mp_int *b, mp_int *result) {
    switch (op) {
    case OPERATOR_ADD: return mp_add(a, b, result);
    case OPERATOR_SUB: return mp_sub(a, b, result);
    case OPERATOR_MUL: return mp_mul(a, b, result);
    case OPERATOR_DIV_TRUNC: return mp_div(a, b, result, NULL);
    case OPERATOR_REM: return mp_div(a, b, NULL, result);
    case OPERATOR_AND: return mp_and(a, b, result);
    case OPERATOR_OR: return mp_or(a, b, result);
    case OPERATOR_XOR: return mp_xor(a, b, result);
    default: return mp_mul_2d(a, (int)low_bits_of(b), result);
    }
}

/* Long multiplication and division count against the branch quota as the loops that they are. */
static void count_long_arithmetic(Sema *s, Operator op, Value a, Value b) {
    uint64_t work = integer_bit_length(a) / 512;
    if (op == OPERATOR_MUL || op == OPERATOR_DIV_TRUNC || op == OPERATOR_REM)
        work *= 1 + integer_bit_length(b) / 4096;
    while (work--) count_branch(s);
}

static Value divide_rounding_down(Sema *s, Operator op, Value a, Value b) {
    Value remainder = integer_exact(s, OPERATOR_REM, a, b);
    bool is_rounded_up = integer_sign(remainder) == -integer_sign(b);
    if (op == OPERATOR_MOD)
        return is_rounded_up ? integer_exact(s, OPERATOR_ADD, remainder, b) : remainder;
    Value quotient = integer_exact(s, OPERATOR_DIV_TRUNC, a, b);
    return integer_exact(s, OPERATOR_SUB, quotient, value_integer(a.type, is_rounded_up));
}

/* Rounds down, as shifting two's complement bits does. */
static Value shift_right(Sema *s, Value a, Value count) {
    bool is_negative = integer_sign(a) < 0;
    if (count.kind == VALUE_BIG || count.integer >= integer_bit_length(a))
        return value_integer(s->types.comptime_int, -is_negative);
    View view;
    mp_int number = new_number(s);
    Value shifted =
        keep_number(s, &number, mp_div_2d(view_of(&view, a), (int)count.integer, &number, NULL));
    bool is_rounded_up = is_negative && integer_trailing_zeros(a) < count.integer;
    return integer_exact(s, OPERATOR_SUB, shifted, value_integer(a.type, is_rounded_up));
}

Value integer_exact(Sema *s, Operator op, Value a, Value b) {
    if (op == OPERATOR_DIV_FLOOR || op == OPERATOR_MOD) return divide_rounding_down(s, op, a, b);
    int128 small;
    if (integer_bit_length(a) <= 126 && integer_bit_length(b) <= 126 &&
        exact_in_128_bits(op, (int128)integer_bits(a), (int128)integer_bits(b), &small))
        return from_int128(s, s->types.comptime_int, small);

    count_long_arithmetic(s, op, a, b);
    if (op == OPERATOR_SHR) return shift_right(s, a, b);
    if (op == OPERATOR_SHL && integer_sign(a) == 0) return value_integer(s->types.comptime_int, 0);
    if (op == OPERATOR_SHL && (b.kind == VALUE_BIG || b.integer > LIMIT_INTEGER_BITS))
        fail_too_wide(s);
    View left, right;
    mp_int number = new_number(s);
    return keep_number(s, &number,
                       exact_in_library(op, view_of(&left, a), view_of(&right, b), &number));
}

const char *integer_text(Sema *s, Value integer) {
    if (integer.kind != VALUE_BIG)
        return syntax_format(&s->syntax, "%lld", (long long)integer.integer);
    uint32_t length = integer_bit_length(integer);
    if (length > 4096) return syntax_format(&s->syntax, "(an integer of %u bits)", length);
    size_t size = length / 3 + 3;
    char *text = NEW_ARRAY(s, char, size);
    if (mp_to_radix(&integer.big->number, text, size, NULL, 10) != MP_OKAY)
        fail(s, "out of memory");
    return text;
}
