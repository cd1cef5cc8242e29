/* A ring of functions with very different signatures, each of which tail-calls the next. A stage
 * takes a count, a sum, and further values that each stand for a small number. It mixes those into
 * the sum, and makes the next stage's values afresh from that. */
#pragma once

#include "tenon/tenon.h"

enum { RING_STAGES = 5, RING_MOST_VALUES = 22, RING_MASK = 127 };

typedef struct Ring {
    tn_module *m;
    tn_type u32, result; /* a u32, or an array of them that ends in the sum */
    tn_func stages[RING_STAGES];
    tn_type params[RING_STAGES][2 + RING_MOST_VALUES];
} Ring;

static const uint32_t ring_value_counts[RING_STAGES] = {0, 2, RING_MOST_VALUES, 4, 2};

static inline uint32_t ring_expected(uint32_t depth) {
    uint32_t sum = 1;
    for (uint32_t step = 0; step <= depth; step++) {
        uint32_t seed = sum;
        for (uint32_t i = 0; i < ring_value_counts[step % RING_STAGES]; i++)
            sum = sum * 3 + ((seed + i) & RING_MASK);
    }
    return sum;
}

static inline Ring ring_declare(tn_module *m, uint32_t flags, bool returns_array) {
    tn_context *cx = tn_module_context(m);
    tn_type u32 = tn_uint(cx, 32), f32 = tn_float(cx, 32), f64 = tn_float(cx, 64);
    tn_type slice = tn_slice(cx, tn_uint(cx, 8), TN_POINTER_CONST), three = tn_array(cx, f64, 3);
    tn_type i8 = tn_int(cx, 8), u64 = tn_uint(cx, 64);
    const tn_type values[RING_STAGES][RING_MOST_VALUES] = {
        {{0}},
        {slice, f32},
        {i8,  f32, u64, f64, u32,   f32, i8,  f64, u64, f32, u32,
         f64, i8,  f32, u64, slice, f64, u32, f32, f64, f32, tn_int(cx, 21)},
        {three, tn_uint(cx, 128), three, tn_c(cx, TN_C_LONG_DOUBLE)},
        {tn_array(cx, u32, 70), f64},
    };
    Ring ring = {.m = m, .u32 = u32, .result = returns_array ? tn_array(cx, u32, 5) : u32};
    for (uint32_t stage = 0; stage < RING_STAGES; stage++) {
        tn_type *params = ring.params[stage];
        params[0] = params[1] = u32;
        for (uint32_t i = 0; i < ring_value_counts[stage]; i++) params[2 + i] = values[stage][i];
        char name[] = {flags == TN_SIGNATURE_TAIL ? 't' : 'r', returns_array ? 'a' : 's',
                       (char)('0' + stage), 0};
        ring.stages[stage] = tn_declare(
            m, name, tn_signature(cx, ring.result, params, 2 + ring_value_counts[stage], flags));
    }
    return ring;
}

static inline tn_value ring_last_index(const Ring *ring, tn_builder *b, tn_type array) {
    return tn_uint_value(b, ring->u32, tn_length_of(tn_module_context(ring->m), array) - 1);
}

static inline tn_value ring_encode(const Ring *ring, tn_builder *b, tn_type type, tn_value number) {
    tn_context *cx = tn_module_context(ring->m);
    if (tn_kind_of(cx, type) == TN_KIND_SLICE)
        return tn_make_aggregate(
            b, type,
            TN_VALUES(tn_string_value(b, "", 0), ring_encode(ring, b, tn_usize(cx), number)));
    if (tn_kind_of(cx, type) != TN_KIND_ARRAY) return tn_cast(b, TN_UNCHECKED, type, number);
    tn_place array = tn_local(b, type, NULL);
    tn_store(b, tn_element(b, array, ring_last_index(ring, b, type)),
             ring_encode(ring, b, tn_child_type(cx, type), number));
    return tn_load(b, array);
}

static inline tn_value ring_decode(const Ring *ring, tn_builder *b, tn_value value) {
    tn_type type = tn_value_type(b, value);
    tn_kind kind = tn_kind_of(tn_module_context(ring->m), type);
    if (kind == TN_KIND_SLICE) value = tn_member(b, value, "len");
    if (kind == TN_KIND_ARRAY) value = tn_item(b, value, ring_last_index(ring, b, type));
    return tn_cast(b, TN_UNCHECKED, ring->u32, value);
}

static inline tn_value ring_step(const Ring *ring, tn_builder *b, tn_op op, tn_value x,
                                 uint32_t y) {
    return tn_binary(b, op, TN_WRAPPING, x, tn_uint_value(b, ring->u32, y));
}

/* The odd stages call through a pointer that no optimiser can follow. */
static inline void ring_define(const Ring *ring, uint32_t stage) {
    tn_context *cx = tn_module_context(ring->m);
    tn_builder *b = tn_begin(ring->m, ring->stages[stage]);
    tn_value count = tn_param(b, 0), sum = tn_param(b, 1);
    for (uint32_t i = 0; i < ring_value_counts[stage]; i++)
        sum = tn_binary(b, TN_ADD, TN_WRAPPING, ring_step(ring, b, TN_MUL, sum, 3),
                        ring_decode(ring, b, tn_param(b, 2 + i)));
    tn_block done = tn_block_new(b), more = tn_block_new(b);
    tn_branch(b, tn_compare(b, TN_EQ, count, tn_uint_value(b, ring->u32, 0)), done, more);
    tn_position(b, done);
    tn_return(b, ring_encode(ring, b, ring->result, sum));

    tn_position(b, more);
    uint32_t next = (stage + 1) % RING_STAGES;
    tn_value arguments[2 + RING_MOST_VALUES] = {ring_step(ring, b, TN_SUB, count, 1), sum};
    for (uint32_t i = 0; i < ring_value_counts[next]; i++) {
        tn_value number = ring_step(ring, b, TN_AND, ring_step(ring, b, TN_ADD, sum, i), RING_MASK);
        arguments[2 + i] = ring_encode(ring, b, ring->params[next][2 + i], number);
    }
    if (stage % 2) {
        tn_value callee = tn_func_value(b, ring->stages[next]);
        tn_type type = tn_value_type(b, callee);
        tn_place cell = tn_deref(b, tn_bit_cast(b, tn_pointer(cx, type, TN_POINTER_VOLATILE),
                                                tn_address(b, tn_local(b, type, NULL))));
        tn_store(b, cell, callee);
        tn_tail_call_indirect(b, tn_load(b, cell), arguments, 2 + ring_value_counts[next]);
    } else {
        tn_tail_call(b, ring->stages[next], arguments, 2 + ring_value_counts[next]);
    }
    tn_end(b);
}

/* The sum after `depth` tail calls. */
static inline tn_value ring_enter(const Ring *ring, tn_builder *b, tn_value depth) {
    tn_value one = tn_uint_value(b, ring->u32, 1);
    return ring_decode(ring, b, tn_call(b, ring->stages[0], TN_VALUES(depth, one)));
}
