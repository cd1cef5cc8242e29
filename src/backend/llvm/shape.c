/* Finds an LLVM type whose layout is a Tenon type's. LLVM's own rules are used only where they give
 * Tenon's offsets; elsewhere the padding is spelled out. */
#include "backend/llvm/shape.h"

#include <stdlib.h>

enum {
    /* LLVM spends time on each element of a typed array, and none on those of a string. */
    LARGEST_TYPED_ARRAY = 64 * 1024,
    DEEPEST_SHAPE = 256,
};

static const Shape *find_shape(Emitter *e, const Type *type, uint32_t depth);

typedef struct Fields {
    Member *items; /* by rising offset */
    LLVMTypeRef *types;
    uint32_t count;
    bool has_bit_fields;
} Fields;

static int compare_offsets(const void *left, const void *right) {
    const Member *a = left, *b = right;
    return (a->offset > b->offset) - (a->offset < b->offset);
}

/* False when two of them overlap. */
static bool gather_fields(Emitter *e, const Type *type, uint32_t depth, Fields *fields) {
    fields->items = ARENA_ARRAY(&e->scratch, Member, type->field_count);
    fields->types = ARENA_ARRAY(&e->scratch, LLVMTypeRef, type->field_count);
    for (uint32_t i = 0; i < type->field_count; i++) {
        const Field *field = &type->fields[i];
        if (field->is_bit_field)
            fields->has_bit_fields = true;
        else if (field->type->size)
            fields->items[fields->count++] =
                (Member){field->type, field->offset, field->type->size};
    }
    qsort(fields->items, fields->count, sizeof(Member), compare_offsets);
    for (uint32_t i = 1; i < fields->count; i++)
        if (fields->items[i].offset < fields->items[i - 1].offset + fields->items[i - 1].size)
            return false;
    for (uint32_t i = 0; i < fields->count; i++)
        fields->types[i] = find_shape(e, fields->items[i].type, depth + 1)->type;
    return true;
}

/* The alignment that LLVM gives the struct, or zero if it has to be packed. */
static uint32_t natural_alignment(const Emitter *e, const Fields *fields, uint64_t size) {
    uint32_t widest = 1;
    for (uint32_t i = 0; i < fields->count; i++) {
        uint32_t alignment = llvm.ABIAlignmentOfType(e->layout, fields->types[i]);
        if (fields->items[i].offset % alignment || size % alignment) return 0;
        if (alignment > widest) widest = alignment;
    }
    return widest;
}

/* Adds the bytes from `start` to `end` as a member, unless aligning would skip just those. */
static void add_gap(Emitter *e, Shape *shape, LLVMTypeRef *types, uint64_t start, uint64_t end,
                    uint32_t alignment) {
    if (align_up(start, alignment) == end) return;
    types[shape->member_count] = llvm_bytes_type(e, end - start);
    shape->members[shape->member_count++] = (Member){.offset = start, .size = end - start};
}

static void make_struct(Emitter *e, const Type *type, const Fields *fields, Shape *shape) {
    uint32_t alignment = natural_alignment(e, fields, type->size);
    bool is_packed = alignment == 0, spells_gaps = is_packed || fields->has_bit_fields;
    LLVMTypeRef *types = ARENA_ARRAY(&e->scratch, LLVMTypeRef, 2 * fields->count + 1);
    shape->members = ARENA_ARRAY(&e->arena, Member, 2 * fields->count + 1);
    uint64_t end = 0;
    for (uint32_t i = 0; i < fields->count; i++) {
        const Member *field = &fields->items[i];
        add_gap(e, shape, types, end, field->offset,
                spells_gaps ? 1 : llvm.ABIAlignmentOfType(e->layout, fields->types[i]));
        types[shape->member_count] = fields->types[i];
        shape->members[shape->member_count++] = *field;
        end = field->offset + field->size;
    }
    add_gap(e, shape, types, end, type->size, spells_gaps ? 1 : alignment);

    shape->kind = SHAPE_STRUCT;
    if (type->kind == TN_KIND_STRUCT && type->name && *type->name) {
        shape->type = llvm.StructCreateNamed(e->context, type->name);
        llvm.StructSetBody(shape->type, types, shape->member_count, is_packed);
    } else {
        shape->type = llvm.StructTypeInContext(e->context, types, shape->member_count, is_packed);
    }
}

static bool is_typed_array(const Type *type) {
    return (type->kind == TN_KIND_ARRAY || type->kind == TN_KIND_VECTOR) && type->size &&
           type->size <= LARGEST_TYPED_ARRAY && type->size == type->length * type->child->size &&
           type->child->machine != MACHINE_I8;
}

static bool is_plain_scalar(const Emitter *e, const Type *type) {
    return type->form == FORM_SCALAR && type->kind != TN_KIND_VECTOR &&
           llvm.ABISizeOfType(e->layout, llvm_type(e, llvm_stored(type->machine))) == type->size;
}

static void make_shape(Emitter *e, const Type *type, uint32_t depth, Shape *shape) {
    bool has_fields = (type->kind == TN_KIND_STRUCT && type->layout != TN_LAYOUT_PACKED) ||
                      type->kind == TN_KIND_SLICE;
    Fields fields = {0};
    if (is_plain_scalar(e, type)) {
        *shape = (Shape){.kind = SHAPE_SCALAR, .type = llvm_type(e, llvm_stored(type->machine))};
    } else if (depth < DEEPEST_SHAPE && is_typed_array(type)) {
        LLVMTypeRef element = find_shape(e, type->child, depth + 1)->type;
        *shape = (Shape){.kind = SHAPE_ARRAY, .type = llvm.ArrayType2(element, type->length)};
    } else if (depth < DEEPEST_SHAPE && has_fields && gather_fields(e, type, depth, &fields)) {
        make_struct(e, type, &fields, shape);
    } else {
        *shape = (Shape){.kind = SHAPE_BYTES, .type = llvm_bytes_type(e, type->size)};
    }
}

static const Shape *find_shape(Emitter *e, const Type *type, uint32_t depth) {
    Shape *shape = (Shape *)map_get(&e->shapes, type->index);
    if (shape) return shape;
    shape = ARENA_NEW(&e->arena, Shape);
    make_shape(e, type, depth, shape);
    map_put(&e->heap, &e->shapes, type->index, (uintptr_t)shape);
    return shape;
}

const Shape *llvm_shape(Emitter *e, const Type *type) {
    return find_shape(e, type, 0);
}
