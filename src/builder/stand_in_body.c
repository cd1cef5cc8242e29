/* The stand-ins that Tenon writes itself, as a front end would. None needs a helper that may be
 * taken, and none can fail a check. */
#include "builder/stand_in.h"
#include "tenon/tenon.h"

static tn_func declare(tn_module *m, const char *name, tn_type signature) {
    tn_func function = tn_declare(m, NULL, signature);
    tn_set_source(m, function.symbol, name, (tn_location){0});
    return function;
}

static tn_func end(tn_builder *b, tn_module *m, tn_func function) {
    if (tn_end(b)) return function;
    tn_drop(m, function);
    return (tn_func){0};
}

static tn_func finish(tn_builder *b, tn_module *m, tn_func function, tn_value result) {
    tn_return(b, result);
    return end(b, m, function);
}

static tn_value wrapping(tn_builder *b, tn_op op, tn_value x, tn_value y) {
    return tn_binary(b, op, TN_WRAPPING, x, y);
}

/* `number` in the type of `model`. */
static tn_value like(tn_builder *b, tn_value model, uint64_t number) {
    return tn_uint_value(b, tn_value_type(b, model), number);
}

/* `for (; limit - counter >= step; counter += step)`, around what is built between the two calls.
 */
typedef struct Loop {
    tn_place counter;
    tn_value step;
    tn_block test, after;
} Loop;

static tn_place new_counter(tn_builder *b, tn_type type) {
    tn_place counter = tn_local(b, type, NULL);
    tn_store(b, counter, tn_uint_value(b, type, 0));
    return counter;
}

static Loop begin_loop(tn_builder *b, tn_place counter, tn_value limit, uint32_t step) {
    Loop loop = {counter, like(b, limit, step), tn_block_new(b), tn_block_new(b)};
    tn_block body = tn_block_new(b);
    tn_jump(b, loop.test);
    tn_position(b, loop.test);
    tn_value left = wrapping(b, TN_SUB, limit, tn_load(b, counter));
    tn_branch(b, tn_compare(b, TN_GE, left, loop.step), body, loop.after);
    tn_position(b, body);
    return loop;
}

static void end_loop(tn_builder *b, const Loop *loop) {
    tn_store(b, loop->counter, wrapping(b, TN_ADD, tn_load(b, loop->counter), loop->step));
    tn_jump(b, loop->test);
    tn_position(b, loop->after);
}

/* ---- Memory, by words and then by bytes ---- */

static const uint32_t steps[] = {8, 1};

static tn_type bytes_type(tn_context *cx) {
    return tn_pointer(cx, tn_uint(cx, 8), TN_POINTER_MANY | TN_POINTER_ALLOW_ZERO);
}

static tn_place piece(tn_builder *b, tn_context *cx, tn_value start, tn_value at, uint32_t size) {
    tn_type pointer = tn_pointer_with(
        cx, tn_uint(cx, 8 * size),
        TN_OPTIONS(tn_pointer_options, .flags = TN_POINTER_ALLOW_ZERO, .alignment = 1));
    return tn_deref(b, tn_bit_cast(b, pointer, tn_advance(b, start, at)));
}

tn_func build_memory_move(tn_module *m) {
    tn_context *cx = m->cx;
    tn_type bytes = bytes_type(cx), usize = tn_usize(cx);
    tn_func function = declare(m, "tenon_move", TN_SIGNATURE(cx, bytes, bytes, bytes, usize));
    tn_builder *b = tn_begin(m, function);
    tn_value to = tn_param(b, 0), from = tn_param(b, 1), size = tn_param(b, 2);
    tn_value lead = wrapping(b, TN_SUB, tn_bit_cast(b, usize, to), tn_bit_cast(b, usize, from));
    tn_value goes_backward = tn_compare(b, TN_LT, lead, size);
    tn_place counter = new_counter(b, usize);
    for (size_t i = 0; i < COUNT_OF(steps); i++) {
        Loop loop = begin_loop(b, counter, size, steps[i]);
        tn_value done = tn_load(b, counter);
        tn_value last = wrapping(b, TN_SUB, wrapping(b, TN_SUB, size, done), loop.step);
        tn_value at = tn_select(b, goes_backward, last, done);
        tn_store(b, piece(b, cx, to, at, steps[i]), tn_load(b, piece(b, cx, from, at, steps[i])));
        end_loop(b, &loop);
    }
    return finish(b, m, function, to);
}

tn_func build_memory_fill(tn_module *m) {
    tn_context *cx = m->cx;
    tn_type bytes = bytes_type(cx), usize = tn_usize(cx);
    tn_func function =
        declare(m, "tenon_fill", TN_SIGNATURE(cx, bytes, bytes, tn_c(cx, TN_C_INT), usize));
    tn_builder *b = tn_begin(m, function);
    tn_value byte = tn_cast(b, TN_WRAPPING, tn_uint(cx, 8), tn_param(b, 1));
    tn_value word = tn_cast(b, TN_WRAPPING, tn_uint(cx, 64), byte);
    tn_value items[] = {wrapping(b, TN_MUL, word, like(b, word, UINT64_MAX / UINT8_MAX)), byte};
    tn_place counter = new_counter(b, usize);
    for (size_t i = 0; i < COUNT_OF(steps); i++) {
        Loop loop = begin_loop(b, counter, tn_param(b, 2), steps[i]);
        tn_store(b, piece(b, cx, tn_param(b, 0), tn_load(b, counter), steps[i]), items[i]);
        end_loop(b, &loop);
    }
    return finish(b, m, function, tn_param(b, 0));
}

/* ---- For a panic ---- */

tn_func build_text_length(tn_module *m) {
    tn_context *cx = m->cx;
    tn_type usize = tn_usize(cx);
    tn_func function = declare(m, "tenon_length", TN_SIGNATURE(cx, usize, bytes_type(cx)));
    tn_builder *b = tn_begin(m, function);
    tn_place counter = new_counter(b, usize);
    Loop loop = begin_loop(b, counter, tn_uint_value(b, usize, UINT32_MAX), 1);
    tn_value byte = tn_load(b, tn_index(b, tn_param(b, 0), tn_load(b, counter)));
    tn_block more = tn_block_new(b);
    tn_branch(b, tn_compare(b, TN_EQ, byte, like(b, byte, 0)), loop.after, more);
    tn_position(b, more);
    end_loop(b, &loop);
    return finish(b, m, function, tn_load(b, counter));
}

tn_func build_abort(tn_module *m) {
    enum { LINUX_SIGABRT = 6 };
    tn_context *cx = m->cx;
    tn_type c_int = tn_c(cx, TN_C_INT);
    Type *signature = type_from_handle(cx, TN_SIGNATURE(cx, c_int, c_int));
    Symbol *raise = signature ? module_support(m, SYMBOL_FUNCTION, "raise", signature) : NULL;
    tn_func function = declare(m, "tenon_abort", TN_SIGNATURE(cx, tn_void(cx)));
    tn_builder *b = tn_begin(m, function);
    tn_call(b, (tn_func){symbol_handle(m, raise)},
            TN_VALUES(tn_int_value(b, c_int, LINUX_SIGABRT)));
    tn_trap(b);
    return end(b, m, function);
}

/* ---- Integers of two words ---- */

static tn_value is_negative(tn_builder *b, tn_value x) {
    return tn_compare(b, TN_LT, x, like(b, x, 0));
}

static tn_value negated_if(tn_builder *b, tn_value condition, tn_value x) {
    return tn_select(b, condition, tn_negate(b, TN_WRAPPING, x), x);
}

/* Long division. The quotient's bits come in as the dividend's go out. */
static tn_value divide(tn_builder *b, tn_context *cx, tn_value x, tn_value y, uint32_t bits,
                       bool wants_rest) {
    tn_type type = tn_uint(cx, bits), u32 = tn_uint(cx, 32);
    tn_place quotient = tn_local(b, type, NULL), rest = new_counter(b, type);
    tn_store(b, quotient, x);
    Loop loop = begin_loop(b, new_counter(b, u32), tn_uint_value(b, u32, bits), 1);
    tn_value digits = tn_load(b, quotient);
    tn_value next = wrapping(b, TN_OR, wrapping(b, TN_SHL, tn_load(b, rest), loop.step),
                             wrapping(b, TN_SHR, digits, tn_uint_value(b, u32, bits - 1)));
    tn_value fits = tn_compare(b, TN_GE, next, y);
    tn_store(b, rest, tn_select(b, fits, wrapping(b, TN_SUB, next, y), next));
    tn_store(b, quotient,
             wrapping(b, TN_OR, wrapping(b, TN_SHL, digits, loop.step),
                      tn_cast(b, TN_WRAPPING, type, fits)));
    end_loop(b, &loop);
    return tn_load(b, wants_rest ? rest : quotient);
}

tn_func build_division(tn_module *m, IrOp op, uint32_t bits) {
    tn_context *cx = m->cx;
    bool is_signed = op == IR_DIV_SIGNED || op == IR_REM_SIGNED;
    bool wants_rest = op == IR_REM_UNSIGNED || op == IR_REM_SIGNED;
    tn_type type = is_signed ? tn_int(cx, bits) : tn_uint(cx, bits);
    tn_func function = declare(m, "tenon_divide", TN_SIGNATURE(cx, type, type, type));
    tn_builder *b = tn_begin(m, function);
    tn_value x = tn_param(b, 0), y = tn_param(b, 1);
    tn_value size = divide(b, cx, tn_unary(b, TN_ABS, x), tn_unary(b, TN_ABS, y), bits, wants_rest);
    tn_value sign = is_negative(b, wants_rest ? x : wrapping(b, TN_XOR, x, y));
    return finish(b, m, function, tn_bit_cast(b, type, negated_if(b, sign, size)));
}

typedef struct Conversion {
    tn_builder *b;
    tn_context *cx;
    bool is_long; /* then a back end may convert integers of every width by these very helpers */
    tn_type whole, half, real; /* the integers are unsigned */
    tn_value half_bits, scale; /* a half's width, and two to that power as a float */
} Conversion;

static tn_value low_32_as_float(const Conversion *c, tn_value x) {
    tn_value low = tn_cast(c->b, TN_WRAPPING, tn_uint(c->cx, 32), x);
    return tn_cast(c->b, TN_WRAPPING, c->real,
                   tn_cast(c->b, TN_WRAPPING, tn_float(c->cx, 64), low));
}

static tn_value half_as_float(const Conversion *c, tn_value x) {
    tn_builder *b = c->b;
    x = tn_cast(b, TN_WRAPPING, c->half, x);
    if (!c->is_long) return tn_cast(b, TN_WRAPPING, c->real, x);
    x = tn_cast(b, TN_WRAPPING, c->whole, x);
    tn_value high = low_32_as_float(c, wrapping(b, TN_SHR, x, like(b, x, 32)));
    return tn_add(b, tn_mul(b, high, tn_float_value(b, c->real, 0x1p32)), low_32_as_float(c, x));
}

/* For a float that holds a half exactly, so that only the sum rounds. */
static tn_value to_float_by_halves(const Conversion *c, tn_value x) {
    tn_builder *b = c->b;
    tn_value high = half_as_float(c, wrapping(b, TN_SHR, x, c->half_bits));
    return tn_add(b, tn_mul(b, high, c->scale), half_as_float(c, x));
}

/* For a narrower one. The bits that are shifted out leave a mark below those that it keeps. */
static tn_value to_float_by_top(const Conversion *c, tn_value x) {
    tn_builder *b = c->b;
    tn_value high = tn_cast(b, TN_WRAPPING, c->half, wrapping(b, TN_SHR, x, c->half_bits));
    tn_value shift = wrapping(b, TN_SUB, c->half_bits, tn_unary(b, TN_LEADING_ZEROS, high));
    tn_value top = wrapping(b, TN_SHR, x, shift);
    tn_value is_inexact = tn_compare(b, TN_NE, wrapping(b, TN_SHL, top, shift), x);
    top = wrapping(b, TN_OR, top, tn_cast(b, TN_WRAPPING, c->whole, is_inexact));
    tn_value power = half_as_float(c, wrapping(b, TN_SHL, like(b, high, 1), shift));
    power = tn_select(b, tn_compare(b, TN_EQ, shift, c->half_bits), c->scale, power);
    return tn_mul(b, half_as_float(c, top), power);
}

static tn_value to_integer(const Conversion *c, tn_value x) {
    tn_builder *b = c->b;
    tn_value high = tn_cast(b, TN_WRAPPING, c->half, tn_div(b, x, c->scale));
    tn_value rest = tn_sub(b, x, tn_mul(b, half_as_float(c, high), c->scale));
    tn_value low = tn_cast(b, TN_WRAPPING, c->whole, tn_cast(b, TN_WRAPPING, c->half, rest));
    high = wrapping(b, TN_SHL, tn_cast(b, TN_WRAPPING, c->whole, high), c->half_bits);
    return wrapping(b, TN_OR, high, low);
}

/* Both formats have the exponent above the significand. Of that the x87's has 64 bits, the leading
 * one among them, and a quad 112 below the leading one. */
static tn_value bits_to_integer(const Conversion *c, tn_value x, uint32_t bits, uint32_t width) {
    enum { BIAS = 16383 };
    tn_builder *b = c->b;
    tn_value all = tn_bit_cast(b, tn_uint(c->cx, width), x);
    tn_value exponent =
        tn_cast(b, TN_WRAPPING, c->half, wrapping(b, TN_SHR, all, like(b, all, width - 16)));
    tn_value top = tn_cast(b, TN_WRAPPING, c->whole, all);
    top = wrapping(b, TN_SHL, top, like(b, exponent, width == 80 ? bits - 64 : 15));
    top =
        wrapping(b, TN_OR, top, wrapping(b, TN_SHL, like(b, top, 1), like(b, exponent, bits - 1)));
    tn_value shift = wrapping(b, TN_SUB, like(b, exponent, BIAS + bits - 1), exponent);
    return tn_select(b, tn_compare(b, TN_LT, exponent, like(b, exponent, BIAS)), like(b, top, 0),
                     wrapping(b, TN_SHR, top, shift));
}

tn_func build_conversion(tn_module *m, IrOp op, uint32_t bits, uint32_t float_bits) {
    tn_context *cx = m->cx;
    bool is_signed = op == IR_SIGNED_TO_FLOAT || op == IR_FLOAT_TO_SIGNED;
    bool to_float = op == IR_SIGNED_TO_FLOAT || op == IR_UNSIGNED_TO_FLOAT;
    tn_type integer = is_signed ? tn_int(cx, bits) : tn_uint(cx, bits);
    tn_type real = tn_float(cx, float_bits), half = tn_uint(cx, bits / 2);
    tn_func function = declare(
        m, "tenon_convert", TN_SIGNATURE(cx, to_float ? real : integer, to_float ? integer : real));
    tn_builder *b = tn_begin(m, function);
    Conversion c = {b,
                    cx,
                    float_bits > 64,
                    tn_uint(cx, bits),
                    half,
                    real,
                    tn_uint_value(b, half, bits / 2),
                    tn_float_value(b, real, bits == 128 ? 0x1p64 : 0x1p32)};
    tn_value x = tn_param(b, 0), size = tn_unary(b, TN_ABS, x);
    if (to_float) {
        size = float_bits > bits / 2 ? to_float_by_halves(&c, size) : to_float_by_top(&c, size);
        return finish(b, m, function, negated_if(b, is_negative(b, x), size));
    }
    tn_value sign = tn_compare(b, TN_LT, x, tn_float_value(b, real, 0));
    size = c.is_long ? bits_to_integer(&c, size, bits, float_bits) : to_integer(&c, size);
    return finish(b, m, function, tn_bit_cast(b, integer, negated_if(b, sign, size)));
}
