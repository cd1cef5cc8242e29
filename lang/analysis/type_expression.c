/* The expressions that make types, other than containers and prototypes. */
#include "lang/analysis/forms.h"
#include "lang/generic/generic.h"

Access written_access(const Node *pointer) {
    return (Access){.is_const = pointer->flags & NODE_IS_CONST,
                    .is_volatile = pointer->flags & NODE_IS_VOLATILE,
                    .allows_zero =
                        (pointer->flags & NODE_ALLOWS_ZERO) || pointer->detail == POINTER_C};
}

static const Value *evaluate_sentinel(Sema *s, const Node *node, Type *element, Value *storage) {
    if (!node) return NULL;
    *storage = evaluate(s, node, element);
    Position at = s->at;
    s->at = node->at;
    require_defined(s, *storage);
    if (!type_has_equality(element))
        fail(s, "non-scalar sentinel type '%s'", type_text(s, element));
    s->at = at;
    return storage;
}

static void evaluate_bit_range(Sema *s, const PointerTypeNode *node, Type *child, Access *access) {
    Type *u16 = make_int_type(s, false, 16);
    access->bit_offset = (uint16_t)evaluate_unsigned(s, node->bit_offset, u16);
    access->host_size = (uint16_t)evaluate_unsigned(s, node->host_size, u16);
    if (!type_is_packable(s, child))
        fail(s, "bit-pointer cannot refer to value of type '%s'", type_text(s, child));
    if (access->bit_offset + type_bit_size(s, child) > 8 * (uint64_t)access->host_size)
        fail(s, "packed type '%s' at bit offset %u ends after its %u byte host integer",
             type_text(s, child), access->bit_offset, access->host_size);
}

void check_address_space(Sema *s, const Node *node) {
    if (!node) return;
    if (node->kind == NODE_ENUM_LITERAL && AS(const Word, node)->name == name_of(s, "generic"))
        return;
    Type *type = library_value(s, "builtin.zig", "AddressSpace").as_type;
    if (enum_index(s, evaluate(s, node, type)) != field_find(s, type, name_of(s, "generic")))
        fail_at(s, node->at, "an address space other than 'generic' is unsupported");
}

Type *analyze_pointer_type(Sema *s, const PointerTypeNode *node) {
    Type *child = evaluate_type(s, node->child);
    check_pointee(s, node->node.detail, child);
    check_address_space(s, node->address_space);
    Access access = written_access(&node->node);
    if (node->alignment) access = access_aligned(access, evaluate_alignment(s, node->alignment));
    if (node->host_size) evaluate_bit_range(s, node, child, &access);
    Value sentinel;
    return make_pointer_type(s, node->node.detail, child, access,
                             evaluate_sentinel(s, node->sentinel, child, &sentinel));
}

Type *analyze_array_type(Sema *s, const ArrayTypeNode *node, uint64_t length) {
    Value count = s->dyn ? named_dyn_count(s, node->length) : (Value){0};
    if (count.type && node->sentinel)
        fail_unsupported(s, "a sentinel in an array with a 'dyn' count");
    if (count.type) return make_dyn_array_type(s, evaluate_type(s, node->child), count.type);
    if (node->length->kind != NODE_DISCARD)
        length = evaluate_unsigned(s, node->length, s->types.usize);
    Type *child = evaluate_type(s, node->child);
    Value sentinel;
    return make_array_type(s, child, length,
                           evaluate_sentinel(s, node->sentinel, child, &sentinel));
}

Type *analyze_error_set(Sema *s, const ErrorSetNode *node) {
    uint32_t *codes = SCRATCH_ARRAY(s, uint32_t, node->count);
    for (uint32_t i = 0; i < node->count; i++) codes[i] = error_code(s, node->names[i].name);
    return make_error_set_type(s, codes, node->count);
}

Type *analyze_tuple_type(Sema *s, const Container *node) {
    Field *fields = SCRATCH_ARRAY(s, Field, node->field_count);
    for (uint32_t i = 0; i < node->field_count; i++) {
        const FieldNode *written = &node->fields[i];
        fields[i] =
            (Field){.type = evaluate_type(s, written->type), .is_comptime = written->is_comptime};
        if (fields[i].type->kind == TYPE_OPAQUE || fields[i].type->kind == TYPE_NORETURN)
            fail_at(s, written->at, "tuple fields cannot be of type '%s'",
                    type_text(s, fields[i].type));
        if (written->value) fields[i].value = evaluate(s, written->value, fields[i].type);
    }
    return make_tuple_type(s, fields, node->field_count);
}

static Type *evaluate_error_set(Sema *s, const Node *node) {
    Type *type = evaluate_type(s, node);
    if (type->kind == TYPE_ERROR_SET) return type;
    s->at = node->at;
    fail_expected(s, "error set type", type);
}

/* A chain of `||` leans to the left, and is merged all at once. */
static Type *analyze_error_merge(Sema *s, const Node *chain) {
    size_t count = 1;
    for (const Node *link = chain; link->kind == NODE_MERGE_ERRORS;
         link = AS(const Binary, link)->left)
        count++;
    const Node **operands = SCRATCH_ARRAY(s, const Node *, count);
    for (size_t i = count - 1; i > 0; i--, chain = AS(const Binary, chain)->left)
        operands[i] = AS(const Binary, chain)->right;
    operands[0] = chain;
    Type **sets = SCRATCH_ARRAY(s, Type *, count);
    for (size_t i = 0; i < count; i++) sets[i] = evaluate_error_set(s, operands[i]);
    return error_set_merge_all(s, sets, count);
}

Type *analyze_type_operator(Sema *s, const Binary *node) {
    if (node->node.kind == NODE_MERGE_ERRORS) return analyze_error_merge(s, &node->node);
    Type *set = evaluate_error_set(s, node->left);
    return make_error_union_type(s, set, evaluate_type(s, node->right));
}
