/* Random numbers, types and values. */
#include "tests/support/random.h"
#include "twin.h"

#include <math.h>

#define CHOOSE(g, array) ((array)[below(g, sizeof(array) / sizeof *(array))])

static uint64_t random_bits(Generator *g) {
    return next_random(&g->state);
}

uint32_t below(Generator *g, uint32_t limit) {
    return (uint32_t)(random_bits(g) % limit);
}

bool one_in(Generator *g, uint32_t odds) {
    return below(g, odds) == 0;
}

/* ---- Types ---- */

tn_type random_integer_type(Generator *g) {
    static const uint32_t usual[] = {8, 16, 32, 32, 64, 64, 128};
    uint32_t bits = one_in(g, 4) ? 1 + below(g, 128) : CHOOSE(g, usual);
    return one_in(g, 2) ? tn_int(g->cx, bits) : tn_uint(g->cx, bits);
}

tn_type float_type(Generator *g, uint32_t bits) {
    return bits == 80
               ? tn_float(g->cx, (uint32_t)tn_bit_size_of(g->cx, tn_c(g->cx, TN_C_LONG_DOUBLE)))
               : tn_float(g->cx, bits);
}

tn_type random_number_type(Generator *g) {
    static const uint32_t widths[] = {16, 32, 32, 32, 64, 64, 64, 80, 128};
    return one_in(g, 4) ? float_type(g, CHOOSE(g, widths)) : random_integer_type(g);
}

bool is_wide_float(Generator *g, tn_type type) {
    return kind_of(g, type) == TN_KIND_FLOAT && tn_bit_size_of(g->cx, type) > 64;
}

tn_type random_type(Generator *g) {
    static const uint32_t lanes[] = {1, 2, 2, 2, 3, 4, 4, 4, 8};
    tn_type lane = one_in(g, 12) ? tn_bool(g->cx) : random_number_type(g);
    if (!one_in(g, 16) || is_wide_float(g, lane)) return lane;
    bool fills_register = tn_size_of(g->cx, lane) > 1 ? one_in(g, 2) : one_in(g, 8);
    return tn_vector(g->cx, lane,
                     fills_register ? 16 / (uint32_t)tn_size_of(g->cx, lane) : CHOOSE(g, lanes));
}

tn_type palette_type(Generator *g) {
    return CHOOSE(g, g->palette);
}

tn_kind kind_of(Generator *g, tn_type type) {
    return tn_kind_of(g->cx, type);
}

uint32_t lane_count(Generator *g, tn_type type) {
    return kind_of(g, type) == TN_KIND_VECTOR ? (uint32_t)tn_length_of(g->cx, type) : 0;
}

tn_type lane_type(Generator *g, tn_type type) {
    return lane_count(g, type) ? tn_child_type(g->cx, type) : type;
}

tn_type with_lanes_of(Generator *g, tn_type shape, tn_type lane) {
    return lane_count(g, shape) ? tn_vector(g->cx, lane, lane_count(g, shape)) : lane;
}

/* ---- Constants ---- */

tn_value word(Generator *g, uint64_t number) {
    return twin_uint_value(g, g->u64, number);
}

/* The low bits that the type has. */
static tn_value integer_constant(Generator *g, tn_type type, unsigned __int128 bits) {
    uint64_t unused = 128 - tn_bit_size_of(g->cx, type);
    bits <<= unused;
    bits =
        tn_is_signed(g->cx, type) ? (unsigned __int128)((__int128)bits >> unused) : bits >> unused;
    return twin_wide_value(g, type, (tn_wide){(uint64_t)bits, (uint64_t)(bits >> 64)});
}

tn_value small_number(Generator *g, tn_type type, int number) {
    switch (kind_of(g, type)) {
    case TN_KIND_VECTOR: return twin_splat(g, type, small_number(g, lane_type(g, type), number));
    case TN_KIND_FLOAT: return twin_float_value(g, type, number);
    case TN_KIND_BOOL: return twin_bool_value(g, number);
    default: return integer_constant(g, type, (unsigned __int128)number);
    }
}

/* Mostly at an edge: of the type, or of what an instruction can hold. */
static unsigned __int128 interesting_bits(Generator *g, uint32_t width) {
    static const uint32_t edges[] = {0, 7, 8, 15, 16, 31, 32, 63, 64};
    unsigned __int128 bits = random_bits(g);
    switch (below(g, 5)) {
    case 0: return bits << 64 | random_bits(g);
    case 1: return bits % 20;
    case 2: bits = (unsigned __int128)1 << (width - 1); break;
    case 3: bits = (unsigned __int128)1 << CHOOSE(g, edges); break;
    default: bits = (unsigned __int128)1 << below(g, width); break;
    }
    bits += (unsigned __int128)below(g, 3) - 1;
    return one_in(g, 3) ? -bits : bits;
}

static double interesting_float(Generator *g) {
    static const double edges[] = {0,      1,      0.5,     1.5,    2.5,      0x1p31, 0x1p32,
                                   0x1p63, 0x1p64, 0x1p127, 1e-310, INFINITY, NAN};
    double number = one_in(g, 3) ? CHOOSE(g, edges) : (double)below(g, 100000) / 7;
    return one_in(g, 3) ? -number : number;
}

/* Of a record or a vector. */
static tn_value assemble(Generator *g, tn_type type, tn_value (*make)(Generator *, tn_type)) {
    tn_value items[2 * MAX_LANES];
    uint32_t lanes = lane_count(g, type), count = lanes ? lanes : tn_field_count(g->cx, type);
    for (uint32_t index = 0; index < count; index++)
        items[index] = make(g, lanes ? lane_type(g, type) : tn_field_type(g->cx, type, index));
    return twin_make_aggregate(g, type, items, count);
}

tn_value random_constant(Generator *g, tn_type type) {
    switch (kind_of(g, type)) {
    case TN_KIND_BOOL: return twin_bool_value(g, one_in(g, 2));
    case TN_KIND_FLOAT: return twin_float_value(g, type, interesting_float(g));
    case TN_KIND_INT:
        return integer_constant(g, type,
                                interesting_bits(g, (uint32_t)tn_bit_size_of(g->cx, type)));
    default: return assemble(g, type, random_constant);
    }
}

/* ---- The pool ---- */

tn_value keep(Generator *g, tn_value value) {
    if (g->pool_count < MAX_POOL)
        g->pool[g->pool_count++] = (Pooled){value, tn_value_type(g->b, value), g->block};
    return value;
}

static bool is_available(const Generator *g, const Pooled *pooled) {
    return g->dominators >> pooled->block & 1;
}

/* Searches backwards: from the newest value, so that chains form, or from any, so that many values
 * are alive at once. A zeroed `type` is any. */
static tn_value find(Generator *g, tn_type type) {
    uint32_t start = one_in(g, 3) ? g->pool_count - 1 : below(g, g->pool_count);
    for (uint32_t step = 0; step < g->pool_count; step++) {
        const Pooled *pooled = &g->pool[(start + g->pool_count - step) % g->pool_count];
        if (is_available(g, pooled) && (!type.owner || pooled->type.index == type.index))
            return pooled->value;
    }
    return (tn_value){0};
}

tn_value pick_any(Generator *g) {
    return find(g, (tn_type){0});
}

static tn_value derive(Generator *g, tn_type type) {
    tn_kind kind = kind_of(g, type);
    if (kind == TN_KIND_VECTOR || kind == TN_KIND_STRUCT) return assemble(g, type, pick);
    tn_value bits = twin_binary(g, TN_ROTATE_LEFT, TN_WRAPPING, g->entropy, word(g, below(g, 64)));
    if (kind == TN_KIND_BOOL) return twin_compare(g, TN_LT, bits, word(g, UINT64_MAX / 2));
    if (kind == TN_KIND_FLOAT) bits = twin_cast(g, TN_WRAPPING, tn_int(g->cx, 16), bits);
    tn_value narrow = twin_cast(g, TN_WRAPPING, type, bits);
    if (kind == TN_KIND_INT && tn_bit_size_of(g->cx, type) <= 64) return narrow;
    return twin_binary(g, TN_MUL, TN_WRAPPING, narrow, random_constant(g, type));
}

tn_value pick(Generator *g, tn_type type) {
    if (one_in(g, 7)) return random_constant(g, type);
    tn_value found = one_in(g, 12) ? (tn_value){0} : find(g, type);
    return found.owner ? found : keep(g, derive(g, type));
}

tn_value pick_masked(Generator *g, uint64_t mask) {
    if (one_in(g, 3)) return word(g, random_bits(g) & mask);
    return twin_binary(g, TN_AND, TN_WRAPPING, pick(g, g->u64), word(g, mask));
}

/* ---- Observing ---- */

tn_value without_nan(Generator *g, tn_value floats) {
    tn_value stand_in = small_number(g, tn_value_type(g->b, floats), 42);
    return twin_select(g, twin_compare(g, TN_EQ, floats, floats), floats, stand_in);
}

/* An entry keeps only a loop's last value, while the hash keeps all but is dearer to optimise. */
static void mix_in(Generator *g, tn_value integer) {
    integer = twin_cast(g, TN_WRAPPING, g->u64, integer);
    if (g->log_count < LOG_LENGTH && !one_in(g, 8)) {
        tn_place log = twin_global_place(g, g->log);
        twin_store(g, twin_element(g, log, word(g, g->log_count++)), integer);
        return;
    }
    tn_value hash = twin_binary(g, TN_ROTATE_LEFT, TN_WRAPPING, twin_load(g, g->hash), word(g, 7));
    twin_store(g, g->hash, twin_binary(g, TN_ADD, TN_WRAPPING, hash, integer));
}

static void observe_parts(Generator *g, tn_value value, tn_type type) {
    uint32_t lanes = lane_count(g, type), count = lanes ? lanes : tn_field_count(g->cx, type);
    for (uint32_t index = 0; index < count; index++)
        observe(g, lanes ? twin_item(g, value, word(g, index)) : twin_member_at(g, value, index));
}

void observe(Generator *g, tn_value value) {
    tn_type type = tn_value_type(g->b, value);
    tn_kind kind = kind_of(g, type);
    if (kind == TN_KIND_NONE) return; /* the builder has failed, and will say so */
    if (kind == TN_KIND_VECTOR || kind == TN_KIND_STRUCT) {
        observe_parts(g, value, type);
        return;
    }
    uint32_t bits = (uint32_t)tn_bit_size_of(g->cx, type);
    if (kind == TN_KIND_FLOAT)
        value = twin_bit_cast(g, tn_uint(g->cx, bits), without_nan(g, value));
    mix_in(g, value);
    if (bits > 64) mix_in(g, twin_binary(g, TN_SHR, TN_WRAPPING, value, word(g, 64)));
}
