/* Turns constants into the library's, and the cells that they point to into its globals. */
#include "lang/analysis/analysis.h"
#include "lang/generic/generic.h"

typedef tn_const Lowering(Sema *s, Value constant);

static tn_const lower_as(Sema *s, Value constant, Type *type) {
    return lower_constant(s, value_recast(s, constant, type));
}

/* Field `index` of the library's `record`, which is void if it has no run-time form. */
static tn_const lower_field(Sema *s, tn_type record, uint32_t index, Value constant,
                            Lowering *lower) {
    tn_type type = tn_field_type(s->cx, record, index);
    return tn_kind_of(s->cx, type) == TN_KIND_VOID ? tn_const_zero(s->module, type)
                                                   : lower(s, constant);
}

/* ---- Pointers ---- */

/* The first cell lowered with the same contents, so that pointers which compare equal at compile
 * time do so at run time. */
static Cell *first_equal_cell(Sema *s, const Pointer *root) {
    if (root->cell->declaration) return root->cell;
    uint64_t key = value_hash(s, value_pointer(NULL, root));
    for (;; key++) {
        const Pointer *earlier = (const Pointer *)map_get(&s->lowered_cells, key);
        if (!earlier) break;
        if (earlier->cell->alignment == root->cell->alignment && roots_same(s, earlier, root))
            return earlier->cell;
    }
    map_set(&s->syntax.heap, &s->lowered_cells, key, (uintptr_t)root);
    return root->cell;
}

static tn_global lower_cell(Sema *s, const Pointer *root) {
    if (root->cell->lowered.symbol.owner) return root->cell->lowered;
    Cell *cell = first_equal_cell(s, root);
    if (cell->lowered.symbol.owner) return root->cell->lowered = cell->lowered;
    /* The global exists before its value is lowered, since that may point back to it. */
    cell->lowered = tn_declare_global(s->module, NULL, lower_type(s, root->type), TN_GLOBAL_CONST);
    if (cell->alignment) tn_set_alignment(s->module, cell->lowered.symbol, cell->alignment);
    Declaration *constant = cell->declaration;
    if (constant) table_list(s, (Listed){cell->lowered.symbol, constant->node->at, constant, NULL});
    tn_define_global(s->module, cell->lowered, lower_as(s, cell->value, root->type));
    return cell->lowered;
}

/* Of a constant that has no run-time form, only the part that is pointed to can be laid out. */
static const Pointer *part_alone(Sema *s, const Pointer *pointer) {
    bool is_element = pointer->kind == POINTER_TO_ELEMENT;
    const Pointer *part = is_element ? pointer->parent : pointer;
    const Pointer *copy = pointer_to_cell(s, memory_load(s, part, part->type), false);
    return is_element ? pointer_to_element(s, copy, pointer->type, (int64_t)pointer->index) : copy;
}

static tn_symbol root_symbol(Sema *s, const Pointer *root) {
    if (root->kind == POINTER_TO_CELL) return lower_cell(s, root).symbol;
    if (root->kind == POINTER_TO_GLOBAL) return declaration_global(s, root->global).symbol;
    if (function_mentions(s, root->function))
        fail(s, "'%s' has no address: it needs a 'dyn' parameter, which a pointer cannot carry",
             function_name(s, root->function));
    return function_handle(s, root->function).symbol;
}

static tn_const lower_pointer(Sema *s, Type *type, const Pointer *pointer) {
    tn_type lowered = lower_type(s, type);
    const Pointer *root = pointer_root(pointer);
    uint64_t address;
    if (pointer_address(s, pointer, &address)) return tn_const_pointer(s->module, lowered, address);
    if (s->now.types_only) return tn_const_undefined(s->module, lowered);
    if (root->kind == POINTER_TO_CELL) {
        if (type_is_dynamic(s, root->type))
            return tn_const_pointer(s->module, lowered, dynamic_constant_address(s, root->type));
        if (root->cell->is_mutable) fail(s, "runtime value contains reference to comptime var");
        if (root->cell->declaration) declaration_finish(s, root->cell->declaration);
        if (type_is_comptime_only(s, root->type))
            return type_is_comptime_only(s, pointer->type)
                       ? tn_const_undefined(s->module, lowered)
                       : lower_pointer(s, type, part_alone(s, pointer));
    }
    tn_const start = tn_const_address(s->module, root_symbol(s, root));
    return tn_const_pointer_cast(s->module, lowered, start, pointer_offset(s, pointer));
}

static tn_const lower_slice(Sema *s, Value slice) {
    Type *many = make_pointer_type(s, POINTER_MANY, slice.type->child, slice.type->access, NULL);
    tn_const parts[] = {
        lower_pointer(s, many, slice.slice->pointer),
        tn_const_uint(s->module, lower_type(s, s->types.usize), slice.slice->length)};
    return tn_const_aggregate(s->module, lower_type(s, slice.type), parts, COUNT_OF(parts));
}

/* ---- Aggregates ---- */

static void set_host_integer(char *to, uint64_t size, uint64_t number) {
    union {
        uint8_t u8;
        uint16_t u16;
        uint32_t u32;
        uint64_t u64;
    } host = {.u64 = number};
    if (size == 1) host.u8 = (uint8_t)number;
    if (size == 2) host.u16 = (uint16_t)number;
    if (size == 4) host.u32 = (uint32_t)number;
    memcpy(to, &host, size);
}

/* An array of whole machine integers goes over in one piece. An undefined element becomes zero. */
static tn_const lower_integers(Sema *s, Value array, uint64_t count) {
    uint64_t size = array.type->child->bits / 8, done = 0;
    char *host = arena_allocate(&s->scratch, count * size);
    if (array.kind == VALUE_BYTES) memcpy(host, array.bytes, done = array.type->length);
    for (uint64_t i = done; i < count; i++) {
        Value item = value_item(s, array, i);
        set_host_integer(host + i * size, size,
                         item.kind == VALUE_UNDEFINED ? 0 : (uint64_t)integer_bits(item));
    }
    return tn_const_scalars(s->module, lower_type(s, array.type), host, count);
}

static bool is_machine_integer(const Type *type) {
    return type->kind == TYPE_INT && type->bits >= 8 && type->bits <= 64 &&
           is_power_of_two(type->bits);
}

static tn_const lower_items(Sema *s, Value aggregate, Lowering *lower) {
    Type *type = aggregate.type;
    tn_type lowered = lower_type(s, type);
    bool is_sequence = type_is_sequence(type);
    if (aggregate.kind == VALUE_REPEATED && type->length &&
        (!type->sentinel || value_same(s, *type->sentinel, aggregate.items[0])))
        return tn_const_repeat(s->module, lowered, lower(s, value_item(s, aggregate, 0)));
    uint64_t count = item_count(type) + (is_sequence && type->sentinel);
    if (is_sequence && is_machine_integer(type->child)) return lower_integers(s, aggregate, count);
    tn_const *items = SCRATCH_ARRAY(s, tn_const, count);
    for (uint64_t i = 0; i < count; i++) {
        Value item = value_item(s, aggregate, i);
        items[i] = is_sequence ? lower(s, item) : lower_field(s, lowered, (uint32_t)i, item, lower);
    }
    return tn_const_aggregate(s->module, lowered, items, count);
}

static tn_const lower_variant(Sema *s, Value constant) {
    Type *type = constant.type;
    tn_type lowered = lower_type(s, type);
    uint32_t index = constant.variant->index;
    Value payload = constant.variant->payload;
    if (type->kind == TYPE_OPTIONAL)
        return tn_const_some(s->module, lowered, lower_as(s, payload, type->child));
    if (type->kind == TYPE_UNION) {
        payload = value_recast(s, payload, field_type(s, type, index));
        return tn_const_variant(s->module, lowered, index,
                                lower_field(s, lowered, index, payload, lower_constant));
    }
    bool is_error = index == VARIANT_ERROR;
    tn_const parts[] = {
        [VARIANT_PAYLOAD] = lower_field(s, lowered, VARIANT_PAYLOAD,
                                        is_error ? value_undefined(type->child)
                                                 : value_recast(s, payload, type->child),
                                        lower_constant),
        [VARIANT_ERROR] = lower_constant(s, is_error ? payload : value_integer(type->error_set, 0)),
    };
    return tn_const_aggregate(s->module, lowered, parts, COUNT_OF(parts));
}

static bool packs_address(Sema *s, Value part, bool is_packed) {
    check_stack(&s->syntax, s->at);
    if (part.kind == VALUE_POINTER)
        return is_packed && pointer_root(part.pointer)->kind != POINTER_TO_ADDRESS;
    is_packed |= type_is_packed(part.type);
    if (part.kind == VALUE_VARIANT) return packs_address(s, part.variant->payload, is_packed);
    if (part.kind == VALUE_REPEATED) return packs_address(s, part.items[0], is_packed);
    if (part.kind != VALUE_ITEMS ||
        (type_is_sequence(part.type) && type_is_number(part.type->child)))
        return false;
    for (uint64_t i = 0; i < item_count(part.type); i++)
        if (packs_address(s, part.items[i], is_packed)) return true;
    return false;
}

bool constant_packs_address(Sema *s, Value constant) {
    return packs_address(s, constant, false);
}

static tn_const lower_aggregate(Sema *s, Value constant) {
    check_stack(&s->syntax, s->at);
    if (type_is_packed(constant.type)) {
        if (constant_packs_address(s, constant))
            fail_unsupported(s, "an address in a packed type in static memory");
        Value backing = constant_bit_cast(s, record_tag(s, constant.type), constant);
        return lower_constant(s, value_retyped(backing, constant.type));
    }
    if (constant.kind == VALUE_VARIANT) return lower_variant(s, constant);
    return lower_items(s, constant, lower_constant);
}

tn_const lower_constant(Sema *s, Value constant) {
    Type *type = constant.type;
    tn_module *module = s->module;
    tn_type lowered = lower_type(s, type);
    switch (constant.kind) {
    case VALUE_INTEGER:
        if (type->kind == TYPE_VOID) return tn_const_zero(module, lowered);
        if (type->kind == TYPE_BOOL) return tn_const_bool(module, constant.integer);
        return tn_const_int(module, lowered, constant.integer);
    case VALUE_BIG: return tn_const_wide(module, lowered, to_wide(integer_bits(constant)));
    case VALUE_FLOAT:
        return (is_soft_float(s, type) ? tn_const_wide : tn_const_float_bits)(
            module, lowered, to_wide(real_bits(constant)));
    case VALUE_NULL:
        return type->kind == TYPE_OPTIONAL ? tn_const_null(module, lowered)
                                           : tn_const_zero(module, lowered);
    case VALUE_POINTER: return lower_pointer(s, type, constant.pointer);
    case VALUE_SLICE: return lower_slice(s, constant);
    case VALUE_ITEMS:
    case VALUE_BYTES:
    case VALUE_REPEATED:
    case VALUE_VARIANT: return lower_aggregate(s, constant);
    default: return tn_const_undefined(module, lowered);
    }
}

/* Within an optional or a union, an undefined part must still not look like another variant. */
static tn_const lower_with_zeros(Sema *s, Value constant) {
    check_stack(&s->syntax, s->at);
    if (constant.kind == VALUE_UNDEFINED)
        return tn_const_zero(s->module, lower_type(s, constant.type));
    bool has_items = constant.kind == VALUE_ITEMS || constant.kind == VALUE_REPEATED;
    return has_items && !type_is_packed(constant.type) ? lower_items(s, constant, lower_with_zeros)
                                                       : lower_constant(s, constant);
}

tn_const lower_first_value(Sema *s, Value constant) {
    enum { LARGE_VARIABLE_SIZE = 4096 };
    bool is_large =
        !type_is_dynamic(s, constant.type) && type_size(s, constant.type) >= LARGE_VARIABLE_SIZE;
    return (is_large ? lower_with_zeros : lower_constant)(s, constant);
}
