/* Both sides of a call: values are taken apart, and put together, as their protocol says. */
#include "import/importer.h"

/* ---- Values and parts ---- */

static tn_value to_carrier(Importer *im, const Held *held) {
    tn_value value = as_plain(im, held);
    if (!type_at(im, held->type)->lanes) return value;
    return tn_bit_cast(im->b, shape_at(im, held->type)->carrier, value);
}

static Held from_carrier(Importer *im, uint32_t type, tn_value value) {
    if (type_at(im, type)->lanes) value = tn_bit_cast(im->b, shape_at(im, type)->plain, value);
    return held_plain(type, value);
}

static tn_value to_record(Importer *im, const ListedParameter *parameter, const Held *held) {
    uint32_t count = type_at(im, held->type)->leaf_count;
    tn_value *fields = SCRATCH(im, tn_value, count);
    for (uint32_t i = 0; i < count; i++) fields[i] = to_carrier(im, &held->leaves[i]);
    return tn_make_aggregate(im->b, record_for(im, parameter), fields, count);
}

/* Where LLVM leaves the spare bits of a limb open, they are zeros here. */
static Held received_leaf(Importer *im, const Leaf *leaf, tn_value value) {
    if (leaf->bits % LIMB_BITS == 0) return from_carrier(im, leaf->type, value);
    tn_value mask =
        integer_constant(im, LISTED_LIMB, true, (int64_t)(((uint64_t)1 << leaf->bits) - 1));
    return held_plain(leaf->type, wrapping(im, TN_AND, value, mask));
}

static Held from_leaves(Importer *im, uint32_t type, const tn_value *values) {
    uint32_t count = type_at(im, type)->leaf_count;
    Held *leaves = SCRATCH(im, Held, count);
    for (uint32_t i = 0; i < count; i++)
        leaves[i] = received_leaf(im, &import_leaves(im, type)[i], values[i]);
    return held_leaves(im, type, leaves);
}

static Held from_record(Importer *im, uint32_t type, tn_value record) {
    uint32_t count = type_at(im, type)->leaf_count;
    tn_value *fields = SCRATCH(im, tn_value, count);
    for (uint32_t i = 0; i < count; i++) fields[i] = tn_member_at(im->b, record, i);
    return from_leaves(im, type, fields);
}

static bool is_extended(const Importer *im, const ListedParameter *parameter) {
    return parameter->passing != PASSED_PLAIN && type_at(im, parameter->type)->kind == KIND_INTEGER;
}

static tn_value to_scalar(Importer *im, const ListedParameter *parameter, const Held *held) {
    return is_extended(im, parameter) ? as_integer(im, held, parameter->passing == PASSED_SIGNED)
                                      : to_carrier(im, leaves_in(held));
}

static Held from_scalars(Importer *im, const ListedParameter *parameter, const tn_value *values) {
    if (has_leaves(type_at(im, parameter->type))) return from_leaves(im, parameter->type, values);
    return is_extended(im, parameter)
               ? held_integer(im, parameter->type, *values, parameter->passing == PASSED_SIGNED)
               : from_carrier(im, parameter->type, *values);
}

/* ---- A function's own side ---- */

static uint32_t own_signature(const Importer *im) {
    return im->listing.symbols.items[im->definition->symbol].type;
}

static bool is_adapted(const Importer *im) {
    const Bound *bound = &im->symbols.items[im->definition->symbol];
    return bound->is_adapted && !bound->copy.owner;
}

static Held pointer_to(Importer *im, tn_place place) {
    return (Held){tn_address(im->b, place), .type = LISTED_POINTER, .as = AS_POINTER};
}

/* The callee may change its copy, as it may not change a parameter of Tenon's. */
static Held receive_copy(Importer *im, const ListedParameter *parameter, tn_value value) {
    tn_place copy =
        tn_local_aligned(im->b, tn_value_type(im->b, value), NULL, parameter->alignment);
    tn_store(im->b, copy, value);
    return pointer_to(im, copy);
}

static Held receive(Importer *im, const ListedParameter *parameter, const tn_value *parts) {
    if (parameter->passing == PASSED_COPY) return receive_copy(im, parameter, *parts);
    if (parameter->passing == PASSED_RESULT && part_count(im, parameter) == 0)
        return pointer_to(im, tn_result_place(im->b));
    return travels_in_record(im, parameter) ? from_record(im, parameter->type, *parts)
                                            : from_scalars(im, parameter, parts);
}

void receive_arguments(Importer *im) {
    uint32_t signature = own_signature(im);
    tn_type type = import_protocol(im, signature)->signature;
    uint32_t count = tn_param_count(im->cx, type);
    tn_value *parts = SCRATCH(im, tn_value, count);
    for (uint32_t i = 0; i < count; i++) {
        parts[i] = tn_param(im->b, i);
        if (is_adapted(im)) parts[i] = tn_bit_cast(im->b, tn_param_type(im->cx, type, i), parts[i]);
    }
    for (uint32_t i = 1; i <= im->listing.signatures.items[signature].count; i++) {
        const ListedParameter *parameter = parameter_at(im, signature, i);
        im->held[i] = receive(im, parameter, parts);
        parts += part_count(im, parameter);
    }
}

static tn_value returned_value(Importer *im, const Node *node) {
    uint32_t signature = own_signature(im);
    switch ((ResultWay)import_protocol(im, signature)->result) {
    case RESULT_SCALAR: return to_scalar(im, parameter_at(im, signature, 0), operand(im, node, 0));
    case RESULT_RECORD: return to_record(im, parameter_at(im, signature, 0), operand(im, node, 0));
    case RESULT_ADDRESS: return as_plain(im, &im->held[1]);
    case RESULT_IN_PLACE: return tn_load(im->b, tn_result_place(im->b));
    default: return tn_void_value(im->b);
    }
}

/* A tail call has ended the block already. */
Held import_return(Importer *im, const Node *node) {
    if (tn_is_terminated(im->b)) return NO_VALUE;
    tn_value value = returned_value(im, node);
    if (is_adapted(im)) {
        tn_type own = tn_symbol_type(im->m, im->symbols.items[im->definition->symbol].symbol);
        value = tn_bit_cast(im->b, tn_child_type(im->cx, own), value);
    }
    tn_return(im->b, value);
    return NO_VALUE;
}

/* ---- Calling ---- */

enum { SIGNATURE, HANDLER, CALLEE, FIRST_ARGUMENT };

typedef struct Call {
    const Node *node;
    uint32_t signature;
    const Protocol *protocol;
    tn_value *arguments;
    uint32_t count;
} Call;

/* Its type may be longer than the object, whose end must not be passed. */
static tn_value copied_value(Importer *im, const ListedParameter *parameter, const Held *pointer,
                             tn_type type) {
    Access source = {*pointer, .alignment = parameter->alignment};
    uint64_t size = tn_size_of(im->cx, type);
    if (size != parameter->size) {
        source.pointer = held_temporary(im, size, parameter->alignment);
        Held length = held_number(LISTED_LIMB, parameter->size);
        import_copy(im, (const Held *[]){&source.pointer, pointer, &length}, false, false);
    }
    return tn_load(im->b, accessed_place(im, &source, type));
}

/* Tenon would promote a float that LLVM passes as it is. */
static tn_value unpromoted(Importer *im, tn_value value) {
    tn_type type = tn_value_type(im->b, value);
    if (tn_kind_of(im->cx, type) != TN_KIND_FLOAT || tn_bit_size_of(im->cx, type) != 32)
        return value;
    return tn_make_aggregate(im->b, tn_tuple(im->cx, TN_LAYOUT_C, &type, 1), &value, 1);
}

static void add_argument(Importer *im, Call *call, uint32_t index, bool is_fixed) {
    const ListedParameter *parameter = parameter_at(im, call->signature, index + 1);
    const Held *held = operand(im, call->node, FIRST_ARGUMENT + index);
    for (uint32_t part = 0, count = part_count(im, parameter); part < count; part++) {
        tn_value value;
        if (parameter->passing == PASSED_COPY)
            value = copied_value(im, parameter, held,
                                 is_fixed
                                     ? tn_param_type(im->cx, call->protocol->signature, call->count)
                                     : part_type(im, parameter, 0));
        else if (travels_in_record(im, parameter))
            value = to_record(im, parameter, held);
        else
            value = to_scalar(im, parameter, leaves_in(held) + part);
        call->arguments[call->count++] = is_fixed ? value : unpromoted(im, value);
    }
}

static void add_arguments(Importer *im, Call *call) {
    const ListedSignature *listed = &im->listing.signatures.items[call->signature];
    uint32_t count = 0;
    for (uint32_t i = 1; i <= listed->count; i++)
        count += part_count(im, parameter_at(im, call->signature, i));
    call->arguments = SCRATCH(im, tn_value, count);
    for (uint32_t i = 0; i < listed->count; i++) add_argument(im, call, i, i < listed->fixed_count);
}

/* A borrowed body that calls its own name means the function that it is a copy of. */
static tn_func direct_callee(Importer *im, const Call *call) {
    uint32_t symbol = call->node->extra;
    const Bound *bound = &im->symbols.items[symbol];
    if (bound->copy.owner && symbol != im->definition->symbol) return (tn_func){bound->copy};
    if (call->protocol->is_private && !im->listing.symbols.items[symbol].is_defined)
        import_refuse(
            im, "a call of the import '%s', which has values in registers that C does not use,",
            listed_text(&im->listing, im->listing.symbols.items[symbol].name));
    return (tn_func){bound->symbol};
}

static tn_value call_adapted(Importer *im, const Call *call, tn_func callee) {
    tn_type own = tn_symbol_type(im->m, callee.symbol);
    for (uint32_t i = 0; i < call->count && i < tn_param_count(im->cx, own); i++)
        call->arguments[i] = tn_bit_cast(im->b, tn_param_type(im->cx, own, i), call->arguments[i]);
    return tn_bit_cast(im->b, tn_child_type(im->cx, call->protocol->signature),
                       tn_call(im->b, callee, call->arguments, call->count));
}

static tn_value call_pointer(Importer *im, const Call *call, tn_value pointer) {
    pointer = tn_bit_cast(im->b, call->protocol->pointer, pointer);
    if (call->node->flags & NODE_TAIL) {
        tn_tail_call_indirect(im->b, pointer, call->arguments, call->count);
    } else if (call->protocol->result == RESULT_IN_PLACE) {
        Access space = {*operand(im, call->node, FIRST_ARGUMENT), .alignment = 1};
        tn_type type = tn_child_type(im->cx, call->protocol->signature);
        tn_call_into(im->b, accessed_place(im, &space, type), pointer, call->arguments,
                     call->count);
    } else {
        return tn_call_indirect(im->b, pointer, call->arguments, call->count);
    }
    return (tn_value){0};
}

static tn_value make_call(Importer *im, const Call *call) {
    uint32_t symbol = call->node->extra;
    if (!symbol) return call_pointer(im, call, as_plain(im, operand(im, call->node, CALLEE)));
    tn_func callee = direct_callee(im, call);
    bool is_usual = call->signature == im->listing.symbols.items[symbol].type &&
                    !(call->node->flags & NODE_TAIL) && call->protocol->result != RESULT_IN_PLACE;
    if (!is_usual) return call_pointer(im, call, tn_func_value(im->b, callee));
    return im->symbols.items[symbol].is_adapted
               ? call_adapted(im, call, callee)
               : tn_call(im->b, callee, call->arguments, call->count);
}

Held import_call(Importer *im, const Node *node) {
    Held known;
    if (node->flags & NODE_BUILTIN && import_builtin(im, node, &known)) return known;
    const uint32_t *words = words_of(im, node);
    Call call = {node, words[SIGNATURE], .protocol = import_protocol(im, words[SIGNATURE])};
    add_arguments(im, &call);
    if (words[HANDLER]) tn_set_handler(im->b, im->blocks[words[HANDLER]]);
    tn_value result = make_call(im, &call);
    if (words[HANDLER]) tn_set_handler(im->b, (tn_block){0});
    if (node->flags & NODE_TAIL) return NO_VALUE;
    if (call.protocol->result == RESULT_SCALAR)
        return from_scalars(im, parameter_at(im, call.signature, 0), &result);
    return call.protocol->result == RESULT_RECORD ? from_record(im, node->type, result)
                                                  : held_zero(im, node->type);
}
