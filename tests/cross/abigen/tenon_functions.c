/* Builds the callers, callees and probes that harness.h describes. */
#include "tenon_side.h"

#include <stdio.h>

Side side_new(tn_context *cx) {
    tn_module *m = tn_module_new(cx, "tenon_side");
    tn_type slots = tn_array(cx, tn_usize(cx), MAX_SLOTS);
    return (Side){cx, m, tn_declare_global(m, "sent", slots, 0),
                  tn_declare_global(m, "got", slots, 0)};
}

static tn_func declare(const Side *side, const char *stem, uint32_t number, tn_type signature) {
    char name[32];
    snprintf(name, sizeof name, "%s%u", stem, number);
    return tn_declare(side->m, name, signature);
}

static bool is_integer(tn_context *cx, tn_type type) {
    return tn_kind_of(cx, type) == TN_KIND_INT || tn_kind_of(cx, type) == TN_KIND_BOOL;
}

static bool is_narrow(tn_context *cx, tn_type type) {
    return is_integer(cx, type) && tn_size_of(cx, type) < 8;
}

static tn_type promoted(tn_context *cx, tn_type type) {
    if (is_integer(cx, type) && tn_size_of(cx, type) < 4) return tn_int(cx, 32);
    return tn_same_type(cx, type, tn_float(cx, 32)) ? tn_float(cx, 64) : type;
}

static tn_place place_at(const Side *side, tn_builder *b, tn_value address, tn_type type) {
    return tn_deref(b, tn_bit_cast(b, tn_pointer(side->cx, type, 0), address));
}

static tn_place slot_place(const Side *side, tn_builder *b, tn_global slots, uint32_t slot,
                           tn_type type) {
    tn_value index = tn_uint_value(b, tn_usize(side->cx), slot);
    return place_at(side, b, tn_load(b, tn_element(b, tn_global_place(b, slots), index)), type);
}

/* The low bits of an integer, as a narrower one or a bool. */
static tn_value cut(const Side *side, tn_builder *b, tn_type type, tn_value wide) {
    if (tn_kind_of(side->cx, type) != TN_KIND_BOOL) return tn_cast(b, TN_WRAPPING, type, wide);
    return tn_bit_cast(b, type, tn_cast(b, TN_WRAPPING, tn_uint(side->cx, 1), wide));
}

static tn_value send(const Side *side, tn_builder *b, tn_type type, uint32_t slot) {
    if (!is_narrow(side->cx, type)) return tn_load(b, slot_place(side, b, side->sent, slot, type));
    return cut(side, b, type,
               tn_load(b, slot_place(side, b, side->sent, slot, tn_int(side->cx, 64))));
}

/* The value has `type`, or what that is promoted to. */
static void receive(const Side *side, tn_builder *b, tn_type type, uint32_t slot, tn_value value) {
    if (is_narrow(side->cx, type)) type = tn_int(side->cx, 64);
    if (!tn_same_type(side->cx, type, tn_value_type(b, value)))
        value = tn_cast(b, TN_WRAPPING, type, value);
    tn_store(b, slot_place(side, b, side->got, slot, type), value);
}

static void receive_tail(const Side *side, tn_builder *b, const Call *call) {
    tn_place list = tn_local(b, tn_c(side->cx, TN_C_VA_LIST), NULL);
    tn_va_start(b, list);
    for (uint32_t slot = call->fixed_count; slot < call->argument_count; slot++) {
        tn_type type = call->types[slot];
        receive(side, b, type, slot, tn_va_arg(b, list, promoted(side->cx, type)));
    }
}

void build_callee(const Side *side, const Call *call, uint32_t number) {
    tn_builder *b = tn_begin(side->m, declare(side, "tenon_callee", number, call->signature));
    for (uint32_t slot = 0; slot < call->fixed_count; slot++)
        receive(side, b, call->types[slot], slot, tn_param(b, slot));
    uint32_t last = call->argument_count;
    if (last > call->fixed_count) receive_tail(side, b, call);
    if (call->has_result)
        tn_return(b, send(side, b, call->types[last], last));
    else
        tn_return_void(b);
    tn_end(b);
}

static void call_and_return(const Side *side, tn_builder *b, const Call *call, tn_value callee) {
    tn_value arguments[MAX_SLOTS];
    uint32_t count = call->argument_count;
    for (uint32_t slot = 0; slot < count; slot++)
        arguments[slot] = send(side, b, call->types[slot], slot);
    tn_value result = tn_call_indirect(b, callee, arguments, count);
    if (call->has_result) receive(side, b, call->types[count], count, result);
    tn_return_void(b);
}

static void call_by_name_if_same(const Side *side, tn_builder *b, const Call *call, tn_func named) {
    tn_block same = tn_block_new(b), other = tn_block_new(b);
    tn_branch(b, tn_compare(b, TN_EQ, tn_param(b, 0), tn_func_value(b, named)), same, other);
    tn_position(b, same);
    call_and_return(side, b, call, tn_func_value(b, named));
    tn_position(b, other);
}

/* A caller is given a pointer to its callee. Half of them call C's by name all the same. */
void build_caller(const Side *side, const Call *call, uint32_t number) {
    tn_type signature = TN_SIGNATURE(side->cx, tn_void(side->cx),
                                     tn_pointer(side->cx, call->signature, TN_POINTER_CONST));
    tn_builder *b = tn_begin(side->m, declare(side, "tenon_caller", number, signature));
    if (number % 2 == 0)
        call_by_name_if_same(side, b, call, declare(side, "c_callee", number, call->signature));
    call_and_return(side, b, call, tn_param(b, 0));
    tn_end(b);
}

static tn_place note_place(const Side *side, tn_builder *b, uint32_t index, uint32_t bits) {
    tn_value offset = tn_uint_value(b, tn_usize(side->cx), index * sizeof(Note));
    return place_at(side, b, tn_advance(b, tn_param(b, 1), offset), tn_int(side->cx, bits));
}

static void note_number(const Side *side, tn_builder *b, uint32_t index, tn_value number) {
    tn_store(b, note_place(side, b, index, 64),
             tn_cast(b, TN_WRAPPING, tn_int(side->cx, 64), number));
}

static void swap_with_note(const Side *side, tn_builder *b, uint32_t index, tn_place field) {
    tn_type type = tn_place_type(b, field);
    uint32_t bits = tn_size_of(side->cx, type) > 8 ? 128 : 64;
    tn_place note = note_place(side, b, index, bits);
    tn_value old = tn_cast(b, TN_WRAPPING, tn_int(side->cx, bits), tn_load(b, field));
    tn_store(b, field, cut(side, b, type, tn_load(b, note)));
    tn_store(b, note, old);
}

static void note_offset(const Side *side, tn_builder *b, uint32_t index, tn_place field) {
    tn_type usize = tn_usize(side->cx);
    tn_value address = tn_bit_cast(b, usize, tn_address(b, field));
    note_number(side, b, index,
                tn_binary(b, TN_SUB, TN_WRAPPING, address, tn_bit_cast(b, usize, tn_param(b, 0))));
}

void build_probe(const Side *side, tn_type record, const Member *members, uint32_t number) {
    tn_context *cx = side->cx;
    tn_type signature = TN_SIGNATURE(cx, tn_void(cx), tn_pointer(cx, record, 0),
                                     tn_pointer(cx, tn_uint(cx, 8), TN_POINTER_MANY));
    tn_builder *b = tn_begin(side->m, declare(side, "tenon_probe", number, signature));
    note_number(side, b, 0, tn_uint_value(b, tn_usize(cx), tn_size_of(cx, record)));
    note_number(side, b, 1, tn_uint_value(b, tn_usize(cx), tn_align_of(cx, record)));
    for (uint32_t index = 0; index < tn_field_count(cx, record); index++) {
        if (!tn_field_name(cx, record, index)) continue;
        tn_place field = tn_field_at(b, tn_deref(b, tn_param(b, 0)), index);
        bool is_swapped = members[index].is_bit_field ||
                          tn_kind_of(cx, tn_field_type(cx, record, index)) == TN_KIND_INT;
        if (is_swapped)
            swap_with_note(side, b, members[index].c_index + 2, field);
        else
            note_offset(side, b, members[index].c_index + 2, field);
    }
    tn_return_void(b);
    tn_end(b);
}
