/* A signature of LLVM's has been lowered for the target already. This finds one of Tenon's that C's
 * convention lowers to the same registers and stack. */
#include "base/number.h"
#include "import/importer.h"

#include <stdio.h>
#include <string.h>

enum { MOST_RESULT_REGISTERS = 4, SMALLEST_MISALIGNED = 3 };

static bool is_x86_64(const Importer *im) {
    return im->target->architecture == ARCH_X86_64;
}

const ListedParameter *parameter_at(const Importer *im, uint32_t signature, uint32_t index) {
    return &im->listing.parameters.items[im->listing.signatures.items[signature].first + index];
}

static void add_field_at(Importer *im, tn_type record, uint32_t index, tn_type type,
                         uint64_t offset, uint32_t alignment) {
    char name[16];
    snprintf(name, sizeof name, "%u", index);
    tn_add_field(
        im->cx, record, name, type,
        TN_OPTIONS(tn_field_options, .alignment = alignment, .has_offset = true, .offset = offset));
}

static tn_type new_record(Importer *im, const char *name) {
    return tn_record(im->cx, TN_KIND_STRUCT, name,
                     TN_OPTIONS(tn_record_options, .layout = TN_LAYOUT_C));
}

/* ---- Aggregates that are values ---- */

enum { MOST_HOMOGENEOUS = 4 };

/* Arm's stacks have two alignments, and `alignstack` may give a record the one that its members'
 * size does not. */
static bool is_realigned(Importer *im, const ListedParameter *parameter) {
    const ListedType *type = type_at(im, parameter->type);
    if (!parameter->stack_alignment || !has_leaves(type) || type->leaf_count == 0) return false;
    uint64_t size = type_at(im, import_leaves(im, parameter->type)->type)->size;
    uint32_t larger = 2 * im->target->facts.pointer_size;
    return (parameter->stack_alignment >= larger) != (size >= larger);
}

static bool is_homogeneous(Importer *im, uint32_t type) {
    uint32_t count = type_at(im, type)->leaf_count;
    if (count > MOST_HOMOGENEOUS) return false;
    const Leaf *leaves = import_leaves(im, type);
    const ListedType *first = type_at(im, leaves->type);
    for (uint32_t i = 0; i < count; i++) {
        const ListedType *leaf = type_at(im, leaves[i].type);
        if (leaf->size != first->size || !leaf->lanes != !first->lanes) return false;
        if (leaf->kind != KIND_FLOAT && !leaf->lanes) return false;
    }
    return true;
}

/* Where an aggregate stands for consecutive registers, as a struct of C's does. */
bool travels_in_record(Importer *im, const ListedParameter *parameter) {
    const ListedType *type = type_at(im, parameter->type);
    if (is_x86_64(im)) return false;
    if (type->leaf_count < 2) return is_realigned(im, parameter);
    return type->kind == KIND_ARRAY ||
           (im->target->convention == CONVENTION_AAPCS_VFP && is_homogeneous(im, parameter->type));
}

/* LLVM gives each leaf a register, where C would put two small ones in one. */
static bool needs_spreading(Importer *im, uint32_t type) {
    const Leaf *leaves = import_leaves(im, type);
    if (type_at(im, type)->leaf_count != 2) return false;
    const ListedType *first = type_at(im, leaves[0].type), *second = type_at(im, leaves[1].type);
    bool are_reals =
        leaves[0].type == leaves[1].type && (first->kind == KIND_FLOAT || first->lanes);
    return max_u64(first->size, second->size) <= im->target->facts.pointer_size &&
           (is_x86_64(im) || !are_reals);
}

static bool is_complex_long_double(Importer *im, uint32_t type) {
    const Leaf *leaves = import_leaves(im, type);
    const ListedType *part = type_at(im, leaves[0].type);
    return type_at(im, type)->leaf_count == 2 && leaves[0].type == leaves[1].type &&
           part->kind == KIND_FLOAT && part->bits == 80 && !part->lanes;
}

tn_type record_for(Importer *im, const ListedParameter *parameter) {
    uint32_t type = parameter->type;
    uint32_t alignment = is_realigned(im, parameter) ? parameter->stack_alignment : 0;
    tn_type *record = &shape_at(im, type)->records[alignment != 0];
    if (record->owner) return *record;
    const Leaf *leaves = import_leaves(im, type);
    if (is_complex_long_double(im, type))
        return *record = tn_complex(im->cx, shape_at(im, leaves[0].type)->plain);
    *record = new_record(im, "parts");
    uint64_t offset = 0, step = needs_spreading(im, type) ? im->target->facts.pointer_size : 1;
    for (uint32_t i = 0; i < type_at(im, type)->leaf_count; i++) {
        tn_type field = shape_at(im, leaves[i].type)->carrier;
        offset = align_up(offset, max_u64(step, tn_align_of(im->cx, field)));
        add_field_at(im, *record, i, field, offset,
                     alignment && offset % alignment == 0 ? alignment : 0);
        offset += tn_size_of(im->cx, field);
    }
    tn_finish_record(im->cx, *record);
    return *record;
}

/* ---- Parameters ---- */

/* A misaligned field keeps even a small record out of registers. ARM goes by the alignment of a
 * record's members, and not by its own. */
static tn_type copied_type(Importer *im, const ListedParameter *parameter) {
    uint32_t word = im->target->facts.pointer_size;
    uint32_t alignment = parameter->alignment > word ? parameter->alignment : 1;
    uint64_t size = align_up(max_u64(parameter->size, SMALLEST_MISALIGNED), alignment);
    if (size > 2 * word && alignment == 1) return bytes_type(im, size);
    tn_type record = new_record(im, "bytes");
    add_field_at(im, record, 0, shape_at(im, LISTED_BYTE)->plain, 0, alignment);
    add_field_at(im, record, 1, shape_at(im, LISTED_I16)->plain, 1, 1);
    add_field_at(im, record, 2, bytes_type(im, size - SMALLEST_MISALIGNED), SMALLEST_MISALIGNED, 0);
    tn_finish_record(im->cx, record);
    return record;
}

/* Elsewhere the address of a result is an argument like any other. */
static bool has_hidden_result(const Importer *im) {
    return im->target->architecture == ARCH_AARCH64 || im->target->architecture == ARCH_I686;
}

uint32_t part_count(Importer *im, const ListedParameter *parameter) {
    if (parameter->passing == PASSED_RESULT) return !has_hidden_result(im);
    return travels_in_record(im, parameter) ? 1 : type_at(im, parameter->type)->leaf_count;
}

tn_type part_type(Importer *im, const ListedParameter *parameter, uint32_t part) {
    const ListedType *type = type_at(im, parameter->type);
    const Shape *shape = shape_at(im, parameter->type);
    if (parameter->passing == PASSED_COPY) return copied_type(im, parameter);
    if (travels_in_record(im, parameter)) return record_for(im, parameter);
    if (has_leaves(type))
        return shape_at(im, import_leaves(im, parameter->type)[part].type)->carrier;
    if (type->kind != KIND_INTEGER || parameter->passing == PASSED_PLAIN) return shape->carrier;
    return shape->integers[parameter->passing == PASSED_SIGNED];
}

/* ---- Signatures ---- */

static tn_type result_type(Importer *im, uint32_t signature, Protocol *protocol) {
    enum { NEVER_IN_REGISTERS = 17 };
    const ListedParameter *result = parameter_at(im, signature, 0), *first = result + 1;
    bool has_space =
        im->listing.signatures.items[signature].count && first->passing == PASSED_RESULT;
    if (has_space && has_hidden_result(im)) {
        protocol->result = RESULT_IN_PLACE;
        return bytes_type(im, max_u64(first->size, NEVER_IN_REGISTERS));
    }
    if (has_space && is_x86_64(im)) {
        protocol->result = RESULT_ADDRESS;
        return shape_at(im, LISTED_POINTER)->plain;
    }
    uint32_t count = type_at(im, result->type)->leaf_count;
    if (count == 0) return tn_void(im->cx);
    protocol->result = count == 1 ? RESULT_SCALAR : RESULT_RECORD;
    return count == 1 ? part_type(im, result, 0) : record_for(im, result);
}

static bool is_wide_vector(Importer *im, tn_type type) {
    return is_x86_64(im) && tn_kind_of(im->cx, type) == TN_KIND_VECTOR &&
           tn_size_of(im->cx, type) > 16;
}

static bool is_private(Importer *im, const Protocol *protocol, uint32_t result_leaves) {
    tn_context *cx = im->cx;
    bool has_record = protocol->result == RESULT_RECORD && result_leaves <= MOST_RESULT_REGISTERS;
    bool has_wide = is_wide_vector(im, tn_child_type(cx, protocol->signature));
    for (uint32_t i = tn_param_count(cx, protocol->signature); i-- > 0;)
        has_wide |= is_wide_vector(im, tn_param_type(cx, protocol->signature, i));
    const tn_call_routes *routes =
        has_record || has_wide ? tn_routes_of(cx, protocol->signature, NULL, 0) : NULL;
    if (!routes) return false;
    bool is_in_memory = routes->result.passing == TN_PASS_INDIRECT;
    for (uint32_t i = 0; i < routes->param_count; i++)
        is_in_memory |= is_wide_vector(im, routes->params[i].type) &&
                        routes->params[i].pieces->kind == TN_PIECE_STACK;
    return is_in_memory;
}

const Protocol *import_protocol(Importer *im, uint32_t signature) {
    Protocol *protocol = &im->protocols.items[signature];
    if (LIKELY(protocol->signature.owner)) return protocol;
    const ListedSignature *listed = &im->listing.signatures.items[signature];
    uint32_t count = 0;
    for (uint32_t i = 1; i <= listed->fixed_count; i++)
        count += part_count(im, parameter_at(im, signature, i));
    tn_type *types = SCRATCH(im, tn_type, count), *next = types;
    for (uint32_t i = 1; i <= listed->fixed_count; i++) {
        const ListedParameter *parameter = parameter_at(im, signature, i);
        for (uint32_t part = 0; part < part_count(im, parameter); part++)
            *next++ = part_type(im, parameter, part);
    }
    protocol->signature = tn_signature(im->cx, result_type(im, signature, protocol), types, count,
                                       listed->is_variadic ? TN_SIGNATURE_VARIADIC : 0);
    protocol->pointer = tn_pointer(im->cx, protocol->signature, TN_POINTER_CONST);
    import_check(im);
    protocol->is_private =
        is_private(im, protocol, type_at(im, parameter_at(im, signature, 0)->type)->leaf_count);
    return protocol;
}

/* ---- The module's own signatures ---- */

static bool routes_agree(Importer *im, const tn_route *one, const tn_route *other) {
    if (one->passing != other->passing || one->piece_count != other->piece_count ||
        tn_bit_size_of(im->cx, one->type) != tn_bit_size_of(im->cx, other->type))
        return false;
    for (uint32_t i = 0; i < one->piece_count; i++)
        if (one->pieces[i].offset != other->pieces[i].offset ||
            strcmp(one->pieces[i].name, other->pieces[i].name) != 0)
            return false;
    return true;
}

bool signatures_agree(Importer *im, tn_type one, tn_type other) {
    tn_context *cx = im->cx;
    if (tn_signature_flags(cx, one) != tn_signature_flags(cx, other)) return false;
    const tn_call_routes *first = tn_routes_of(cx, one, NULL, 0),
                         *second = tn_routes_of(cx, other, NULL, 0);
    if (!first || !second || first->param_count != second->param_count) return false;
    for (uint32_t i = 0; i < first->param_count; i++)
        if (!routes_agree(im, &first->params[i], &second->params[i])) return false;
    return routes_agree(im, &first->result, &second->result);
}
