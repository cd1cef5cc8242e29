/* A word that is put together byte by byte, from memory or from another word, is one load or one
 * swap of bytes. */
#include "opt/simplifier.h"

enum { NO_BYTE = INT32_MIN, MOST_NODES = 48, FARTHEST_LOAD = 64 };

/* Where each byte of a word comes from: its offset in the source, or NO_BYTE for a zero. */
typedef struct Bytes {
    int32_t offsets[8];
} Bytes;

typedef struct Gathering {
    const Graph *g;
    Ref source; /* the address that is loaded from, or the other word */
    bool is_memory;
    uint32_t node_count, load_count;
    Ref loads[8];
} Gathering;

static Bytes moved(Bytes from, int32_t distance, uint32_t size) {
    Bytes to;
    for (int32_t i = 0; i < 8; i++)
        to.offsets[i] = i < (int32_t)size && (uint32_t)(i - distance) < 8
                            ? from.offsets[i - distance]
                            : NO_BYTE;
    return to;
}

static bool gather_leaf(Gathering *c, Ref ref, Bytes *bytes) {
    const Node *n = node_at(c->g, ref);
    bool is_first = !c->source, is_load = n->op == IR_LOAD && !is_volatile(n);
    if (is_first) c->is_memory = is_load && type_size(n->type) < 4;
    if (c->is_memory && (!is_load || c->load_count == COUNT_OF(c->loads))) return false;
    if (c->is_memory) c->loads[c->load_count++] = ref;
    Ref source = c->is_memory ? n->a : ref;
    if (is_first) c->source = source;
    for (uint32_t i = 0; i < 8; i++)
        bytes->offsets[i] =
            i < type_size(n->type) ? (int32_t)(i + (c->is_memory ? n->c : 0)) : NO_BYTE;
    return source == c->source && n->type != MACHINE_BOOL;
}

static bool keep_masked(Bytes *bytes, uint64_t mask) {
    for (uint32_t i = 0; i < 8; i++, mask >>= 8) {
        if ((uint8_t)mask == 0) bytes->offsets[i] = NO_BYTE;
        if ((uint8_t)mask != UINT8_MAX && bytes->offsets[i] != NO_BYTE) return false;
    }
    return true;
}

static bool gather(Gathering *c, Ref ref, Bytes *bytes);

static bool gather_both(Gathering *c, NodeForm f, Bytes *bytes) {
    Bytes other;
    if (!gather(c, f.a, bytes) || !gather(c, f.b, &other)) return false;
    for (uint32_t i = 0; i < 8; i++) {
        if (other.offsets[i] == NO_BYTE) continue;
        if (bytes->offsets[i] != NO_BYTE) return false;
        bytes->offsets[i] = other.offsets[i];
    }
    return true;
}

static bool gather(Gathering *c, Ref ref, Bytes *bytes) {
    NodeForm f = form_at(c->g, ref);
    uint64_t number;
    if (++c->node_count > MOST_NODES) return false;
    if (f.op == IR_OR) return gather_both(c, f, bytes);
    if (f.op == IR_ZERO_EXTEND) return gather(c, f.a, bytes);
    if (is_with_number(c->g, f, IR_AND, &number))
        return gather(c, f.a, bytes) && keep_masked(bytes, number);
    if (!is_with_number(c->g, f, IR_SHL, &number) &&
        !is_with_number(c->g, f, IR_SHR_UNSIGNED, &number))
        return gather_leaf(c, ref, bytes);
    if (number % 8 || number >= type_bits(f.type) || !gather(c, f.a, bytes)) return false;
    *bytes = moved(*bytes, (int32_t)number / (f.op == IR_SHL ? 8 : -8), type_size(f.type));
    return true;
}

/* Whether memory is still as each load found it. */
static bool are_loads_fresh(const Simplifier *s, const Gathering *c) {
    uint32_t left = c->load_count;
    Ref ref = node_at(s->g, s->at)->previous;
    for (int step = 0; left && ref && step < FARTHEST_LOAD; ref = node_at(s->g, ref)->previous) {
        if (node_traits(node_at(s->g, ref)) & (IR_WRITES | IR_ORDERED)) return false;
        for (uint32_t i = 0; i < c->load_count; i++) left -= c->loads[i] == ref;
        step += op_at(s->g, ref) != OP_BIND;
    }
    return left == 0;
}

/* The number of bytes, if they are the lowest and each offset is `step` more than the last. */
static uint32_t run_length(const Bytes *bytes, int32_t step) {
    uint32_t count = 0;
    while (count < 8 && bytes->offsets[count] != NO_BYTE &&
           bytes->offsets[count] == bytes->offsets[0] + step * (int64_t)count)
        count++;
    for (uint32_t i = count; i < 8; i++)
        if (bytes->offsets[i] != NO_BYTE) return 0;
    return count > 1 && is_power_of_two(count) ? count : 0;
}

Ref fold_bytes(Simplifier *s, NodeForm f) {
    Gathering c = {.g = s->g};
    Bytes bytes;
    if (type_size(f.type) < 2 || !gather_both(&c, f, &bytes)) return 0;
    bool is_swapped = bytes.offsets[1] < bytes.offsets[0];
    uint32_t size = run_length(&bytes, is_swapped ? -1 : 1);
    if (!size || (c.is_memory ? !are_loads_fresh(s, &c)
                              : !is_swapped || size != type_size(type_at(s->g, c.source))))
        return 0;
    NodeForm load = form_of(IR_LOAD, machine_integer(8 * size), c.source, 0);
    Ref word =
        c.is_memory
            ? make_access(s, with_c(load, (uint32_t)bytes.offsets[is_swapped ? size - 1 : 0]), 0)
            : c.source;
    return resize(s, is_swapped ? apply(s, IR_BYTE_SWAP, word, 0) : word, f.type);
}
