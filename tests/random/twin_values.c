/* Constants, operations and aggregates, for the builder and as C. */
#include "twin_text.h"

#include <math.h>

tn_value twin_wide_value(Generator *g, tn_type type, tn_wide number) {
    tn_value result = define(g, tn_wide_value(g->b, type, number));
    write_c(g, "v%u->bits = WIDE(%#" PRIx64 "U, %#" PRIx64 "U);", result.index, number.high,
            number.low);
    return result;
}

tn_value twin_int_value(Generator *g, tn_type type, int64_t number) {
    tn_value result = define(g, tn_int_value(g->b, type, number));
    write_c(g, "v%u->bits = %" PRId64 ";", result.index, number);
    return result;
}

tn_value twin_uint_value(Generator *g, tn_type type, uint64_t number) {
    tn_value result = define(g, tn_uint_value(g->b, type, number));
    write_c(g, "v%u->bits = %" PRIu64 "U;", result.index, number);
    return result;
}

tn_value twin_bool_value(Generator *g, bool truth) {
    tn_value result = define(g, tn_bool_value(g->b, truth));
    write_c(g, "v%u->bits = %d;", result.index, truth);
    return result;
}

tn_value twin_float_value(Generator *g, tn_type type, double number) {
    tn_value result = define(g, tn_float_value(g->b, type, number));
    uint64_t bits = tn_bit_size_of(g->cx, type);
    const char *narrowing = bits == 16 ? "(_Float16)" : bits == 32 ? "(float)" : "";
    if (isfinite(number))
        write_c(g, "v%u->real = %s%a;", result.index, narrowing, number);
    else
        write_c(g, "v%u->real = %s / 0.0;", result.index,
                isnan(number) ? "0"
                : number < 0  ? "-1"
                              : "1");
    return result;
}

tn_value twin_binary(Generator *g, tn_op op, tn_mode mode, tn_value x, tn_value y) {
    tn_value result = define(g, tn_binary(g->b, op, mode, x, y));
    write_c(g, "reference_binary(v%u, 0, %#x, %d, %d, v%u, v%u, %u);", result.index, shape_of(g, x),
            op, mode, x.index, y.index, g->line);
    return result;
}

tn_value twin_binary_flagged(Generator *g, tn_op op, tn_value x, tn_value y, tn_value *fault) {
    tn_value result = define(g, tn_binary_flagged(g->b, op, x, y, fault));
    define(g, *fault);
    write_c(g, "reference_binary(v%u, v%u, %#x, %d, %d, v%u, v%u, 0);", result.index, fault->index,
            shape_of(g, x), op, TN_WRAPPING, x.index, y.index);
    return result;
}

tn_value twin_binary_or_jump(Generator *g, tn_op op, tn_value x, tn_value y, tn_block on_fault) {
    tn_value result = define(g, tn_binary_or_jump(g->b, op, x, y, on_fault));
    write_c(g, "reference_binary(v%u, faults, %#x, %d, %d, v%u, v%u, 0);", result.index,
            shape_of(g, x), op, TN_WRAPPING, x.index, y.index);
    write_c(g, "if (reference_any(faults, %u)) goto b%u_0;", size_of(g, x), on_fault.index);
    return result;
}

tn_value twin_negate(Generator *g, tn_mode mode, tn_value x) {
    tn_value result = define(g, tn_negate(g->b, mode, x));
    write_c(g, "reference_negate(v%u, %#x, %d, v%u, %u);", result.index, shape_of(g, x), mode,
            x.index, g->line);
    return result;
}

tn_value twin_unary(Generator *g, tn_unary_op op, tn_value x) {
    tn_value result = define(g, tn_unary(g->b, op, x));
    write_c(g, "reference_unary(v%u, %#x, %d, v%u);", result.index, shape_of(g, x), op, x.index);
    return result;
}

tn_value twin_multiply_add(Generator *g, tn_value x, tn_value y, tn_value z) {
    tn_value result = define(g, tn_multiply_add(g->b, x, y, z));
    write_c(g, "reference_multiply_add(v%u, %#x, v%u, v%u, v%u);", result.index, shape_of(g, x),
            x.index, y.index, z.index);
    return result;
}

tn_value twin_compare(Generator *g, tn_comparison comparison, tn_value x, tn_value y) {
    tn_value result = define(g, tn_compare(g->b, comparison, x, y));
    write_c(g, "reference_compare(v%u, %#x, %d, v%u, v%u);", result.index, shape_of(g, x),
            comparison, x.index, y.index);
    return result;
}

tn_value twin_select(Generator *g, tn_value condition, tn_value x, tn_value y) {
    tn_value result = define(g, tn_select(g->b, condition, x, y));
    write_c(g, "reference_select(v%u, %u, v%u, %u, v%u, v%u);", result.index, size_of(g, x),
            condition.index, size_of(g, condition), x.index, y.index);
    return result;
}

tn_value twin_cast(Generator *g, tn_mode mode, tn_type type, tn_value x) {
    tn_value result = define(g, tn_cast(g->b, mode, type, x));
    write_c(g, "reference_cast(v%u, 0, %#x, %#x, %d, v%u, %u);", result.index, type_shape(g, type),
            shape_of(g, x), mode, x.index, g->line);
    return result;
}

tn_value twin_cast_flagged(Generator *g, tn_type type, tn_value x, tn_value *fault) {
    tn_value result = define(g, tn_cast_flagged(g->b, type, x, fault));
    define(g, *fault);
    write_c(g, "reference_cast(v%u, v%u, %#x, %#x, %d, v%u, 0);", result.index, fault->index,
            type_shape(g, type), shape_of(g, x), TN_WRAPPING, x.index);
    return result;
}

tn_value twin_bit_cast(Generator *g, tn_type type, tn_value x) {
    tn_value result = define(g, tn_bit_cast(g->b, type, x));
    write_c(g, "reference_bit_cast(v%u, %#x, %#x, v%u);", result.index, type_shape(g, type),
            shape_of(g, x), x.index);
    return result;
}

tn_value twin_make_aggregate(Generator *g, tn_type type, const tn_value *items, uint32_t count) {
    tn_value result = define(g, tn_make_aggregate(g->b, type, items, count));
    for (uint32_t i = 0, at = 0; i < count; at += size_of(g, items[i++]))
        write_c(g, "reference_move(v%u + %u, v%u, %u);", result.index, at, items[i].index,
                size_of(g, items[i]));
    return result;
}

tn_value twin_member_at(Generator *g, tn_value record, uint32_t index) {
    tn_value result = define(g, tn_member_at(g->b, record, index));
    write_c(g, "reference_move(v%u, v%u + %u, %u);", result.index, record.index,
            cells_before(g, tn_value_type(g->b, record), index), size_of(g, result));
    return result;
}

tn_value twin_item(Generator *g, tn_value vector, tn_value index) {
    tn_value result = define(g, tn_item(g->b, vector, index));
    write_c(g, "*v%u = v%u[v%u->bits];", result.index, vector.index, index.index);
    return result;
}

tn_value twin_splat(Generator *g, tn_type type, tn_value lane) {
    tn_value result = define(g, tn_splat(g->b, type, lane));
    write_c(g, "reference_fill(v%u, v%u, 1, %u);", result.index, lane.index, cells_in(g, type));
    return result;
}

tn_value twin_replace_lane(Generator *g, tn_value vector, tn_value index, tn_value lane) {
    tn_value result = define(g, tn_replace_lane(g->b, vector, index, lane));
    write_c(g, "reference_move(v%u, v%u, %u);", result.index, vector.index, size_of(g, vector));
    write_c(g, "v%u[v%u->bits] = *v%u;", result.index, index.index, lane.index);
    return result;
}

tn_value twin_shuffle(Generator *g, tn_value x, tn_value y, const uint32_t *picks, uint32_t count) {
    tn_value result = define(g, tn_shuffle(g->b, x, y, picks, count));
    for (uint32_t i = 0, lanes = size_of(g, x); i < count; i++)
        write_c(g, "v%u[%u] = v%u[%u];", result.index, i, (picks[i] < lanes ? x : y).index,
                picks[i] < lanes ? picks[i] : picks[i] - lanes);
    return result;
}

tn_value twin_reduce(Generator *g, tn_op op, tn_value vector) {
    tn_value result = define(g, tn_reduce(g->b, op, vector));
    write_c(g, "reference_reduce(v%u, %#x, %d, v%u);", result.index, shape_of(g, vector), op,
            vector.index);
    return result;
}
