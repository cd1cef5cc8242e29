/* Decides what a debugger is told of each kind of type, at first need. */
#include "debug/type.h"

#include "abi/plan.h"
#include "debug/symbol.h"
#include "host/stack.h"
#include "types/kind.h"

#include <string.h>

/* Descriptions are made and encoded by recursion. Past this depth a pointee is named and no more,
 * and the debugger looks for its fields elsewhere. So is any type, where the stack runs out. */
enum { DEEPEST_DESCRIPTION = 200, SHALLOW_DESCRIPTION = 8 };

/* A debugger holds an enumerator, a discriminant or the bytes around a bit-field in this many. */
enum { WIDEST_NUMBER = sizeof(uint64_t) };

static void note_exhaustion(void *types) {
    ((DebugTypes *)types)->is_text_exhausted = true;
}

void debug_types_start(DebugTypes *types, const Target *target, Heap *heap) {
    *types = (DebugTypes){target, .arena.heap = heap, .text.heap = &types->text_heap,
                          .text_heap = {heap->reallocate, heap->data, note_exhaustion, types}};
}

void debug_types_free(DebugTypes *types) {
    map_free(types->arena.heap, &types->by_type);
    buffer_free(&types->text);
    arena_free(&types->arena);
}

static DebugType *add(DebugTypes *types, DebugKind kind, const char *name, uint64_t size) {
    DebugType *added = ARENA_NEW(&types->arena, DebugType);
    *added = (DebugType){kind, .name = name, .size = size};
    return added;
}

static void remember(DebugTypes *types, const Type *type, DebugType *description) {
    map_put(types->arena.heap, &types->by_type, type->index, (uintptr_t)description);
}

static void make_room(DebugTypes *types, DebugType *owner, size_t most_members) {
    owner->members = ARENA_ARRAY(&types->arena, DebugMember, most_members);
}

static void add_member(DebugType *owner, DebugMember member) {
    owner->members[owner->member_count++] = member;
}

/* ---- Names ---- */

static const char *take_text(DebugTypes *types) {
    if (types->text.failed) heap_refuse(types->arena.heap);
    const char *text = arena_string(&types->arena, types->text.bytes, types->text.length);
    types->text.length = 0;
    return text;
}

/* An opaque type keeps its whole name, or a debugger would take it for a struct of the short one.
 */
static const char *name_of(DebugTypes *types, const Type *type) {
    if (type->name) return type->kind == TN_KIND_OPAQUE ? type->name : debug_short_name(type->name);
    type_print(type, &types->text);
    if (!types->text.failed || types->is_text_exhausted) return take_text(types);
    types->text.failed = false;
    types->text.length = 0;
    return "(too deep)";
}

static DebugType *add_named(DebugTypes *types, DebugKind kind, const Type *type) {
    DebugType *added = add(types, kind, name_of(types, type), type->size);
    added->identity = type->index;
    if (type->location.line) added->location = type->location;
    return added;
}

/* ---- Numbers ---- */

static DebugType *describe_number(DebugTypes *types, const Type *type, DebugEncoding encoding) {
    DebugType *number = add_named(types, DEBUG_NUMBER, type);
    number->encoding = encoding;
    /* By these names a debugger tells the floats of one size apart. */
    if (type->machine == MACHINE_F80) number->name = "long double";
    if (type->machine == MACHINE_F128) number->name = "_Float128";
    return number;
}

/* A debugger finds the type of the parts from what follows the first word. */
static DebugType *describe_complex(DebugTypes *types, const Type *type) {
    static const char *const names[MACHINE_SCALAR_COUNT] = {[MACHINE_F16] = "complex _Float16",
                                                            [MACHINE_F32] = "complex float",
                                                            [MACHINE_F64] = "complex double",
                                                            [MACHINE_F80] = "complex long double",
                                                            [MACHINE_F128] = "complex _Float128"};
    DebugType *number = describe_number(types, type, DEBUG_COMPLEX);
    number->name = names[type->fields->type->machine];
    return number;
}

static DebugType *add_unsigned(DebugTypes *types, uint32_t size) {
    buffer_format(&types->text, "u%u", 8 * size);
    DebugType *number = add(types, DEBUG_NUMBER, take_text(types), size);
    number->encoding = DEBUG_UNSIGNED;
    return number;
}

static DebugType *describe_enum(DebugTypes *types, const Type *type) {
    DebugType *integer = debug_type(types, type->child);
    if (type->size > WIDEST_NUMBER) return integer;
    DebugType *names = add_named(types, DEBUG_ENUM, type);
    names->child = integer;
    names->encoding = integer->encoding;
    size_t count = type->field_count;
    for (const ValueName *late = type->value_names; late; late = late->next) count++;
    make_room(types, names, count);
    for (const Field *field = type->fields; names->member_count < type->field_count; field++)
        add_member(names, (DebugMember){field->name, .value = (uint64_t)field->value});
    for (const ValueName *late = type->value_names; late; late = late->next)
        add_member(names, (DebugMember){late->name, .value = late->value});
    return names;
}

/* ---- Pointers, arrays and functions ---- */

static DebugType *describe_or_void(DebugTypes *types, const Type *type, const Alias *alias) {
    return type->kind == TN_KIND_VOID && !alias ? NULL : debug_spelled(types, type, alias);
}

static DebugType *wrap(DebugTypes *types, DebugKind kind, DebugType *child, uint64_t size) {
    DebugType *wrapper = add(types, kind, "", size);
    wrapper->child = child;
    return wrapper;
}

/* DWARF cannot point to a range of bits, so such a pointer has no pointee. */
static DebugType *describe_pointee(DebugTypes *types, const Type *pointer, const Alias *alias) {
    const Type *pointee = pointer->child;
    if (!pointee || pointer->pointer_bits.host_size) return NULL;
    if (types->depth > DEEPEST_DESCRIPTION && !kind_is_in(pointee->kind, PRIMITIVE_KINDS) &&
        !map_get(&types->by_type, pointee->index))
        return add_named(types, DEBUG_INCOMPLETE, pointee);
    return describe_or_void(types, pointee, alias);
}

static DebugType *describe_pointer(DebugTypes *types, const Type *type, const Alias *child) {
    DebugType *pointee = describe_pointee(types, type, child);
    bool is_data = !type->child || type->child->kind != TN_KIND_FUNCTION;
    if (is_data && type->flags & TN_POINTER_CONST) pointee = wrap(types, DEBUG_CONST, pointee, 0);
    if (is_data && type->flags & TN_POINTER_VOLATILE)
        pointee = wrap(types, DEBUG_VOLATILE, pointee, 0);
    return wrap(types, DEBUG_POINTER, pointee, types->target->facts.pointer_size);
}

static bool is_nullable_pointer(const Type *type) {
    return type->kind == TN_KIND_OPTIONAL && type->child->kind == TN_KIND_POINTER &&
           !(type->child->flags & TN_POINTER_ALLOW_ZERO);
}

static DebugType *describe_sequence(DebugTypes *types, const Type *type, const Alias *child) {
    DebugKind kind = type->kind == TN_KIND_ARRAY ? DEBUG_ARRAY : DEBUG_VECTOR;
    DebugType *sequence = wrap(types, kind, debug_spelled(types, type->child, child), type->size);
    sequence->length = min_u64(type->length, INT64_MAX);
    return sequence;
}

/* A debugger reads a result by the C convention. Where that would find a wrong one, it is told of
 * none. */
static bool has_readable_result(const Type *signature) {
    const AbiPlan *plan = signature->plan;
    return !plan || !plan->is_tenon || plan->result.passing != PASS_INDIRECT;
}

static DebugType *describe_function(DebugTypes *types, const Type *type, const Alias *spelling) {
    DebugType *result =
        has_readable_result(type)
            ? describe_or_void(types, type->child, spelling ? spelling->child : NULL)
            : NULL;
    DebugType *function = wrap(types, DEBUG_FUNCTION, result, 0);
    function->is_variadic = type->flags & TN_SIGNATURE_VARIADIC;
    make_room(types, function, type->param_count);
    for (uint32_t i = 0; i < type->param_count; i++)
        add_member(function,
                   (DebugMember){.type = debug_spelled(types, type->params[i],
                                                       spelling ? spelling->params[i] : NULL)});
    return function;
}

/* ---- Fields ---- */

enum { PIECE_BITS = 32 };

/* DWARF counts bits in memory's order, which on a big-endian target is from the host's top. */
static DebugMember in_bits(const DebugTypes *types, DebugMember member, tn_bit_range bits) {
    member.bit_width = bits.width;
    member.bit_offset = types->target->facts.big_endian
                            ? 8U * bits.host_size - bits.offset - bits.width
                            : bits.offset;
    return member;
}

/* A bit-field that is too wide for a debugger shows in pieces, each named for its lowest bit. */
static void add_pieces(DebugTypes *types, DebugType *record, DebugMember whole, tn_bit_range bits) {
    DebugMember piece = {.type = add_unsigned(types, PIECE_BITS / 8), .offset = whole.offset};
    for (uint32_t low = 0; low < bits.width; low += PIECE_BITS) {
        buffer_format(&types->text, "%s_%u", whole.name, low);
        piece.name = take_text(types);
        tn_bit_range part = {bits.host_size, (uint16_t)(bits.offset + low),
                             (uint16_t)min_u64(bits.width - low, PIECE_BITS)};
        add_member(record, in_bits(types, piece, part));
    }
}

static void add_field(DebugTypes *types, DebugType *record, const Field *field) {
    DebugMember member = {field->name, debug_spelled(types, field->type, field->alias),
                          .offset = field->offset};
    /* No expression could name a tuple's field by its bare number. */
    if (*field->name >= '0' && *field->name <= '9') {
        buffer_format(&types->text, "_%s", field->name);
        member.name = take_text(types);
    }
    if (field->bits.host_size) member = in_bits(types, member, field->bits);
    if (member.bit_offset % 8 == 0 && member.bit_width == 8 * member.type->size)
        add_member(record, (DebugMember){member.name, member.type,
                                         .offset = member.offset + member.bit_offset / 8});
    else if (member.bit_offset % 8 + member.bit_width > 8 * WIDEST_NUMBER)
        add_pieces(types, record, member, field->bits);
    else
        add_member(record, member);
}

static void describe_fields(DebugTypes *types, DebugType *record, const Type *type) {
    size_t most = type->field_count;
    for (uint32_t i = 0; i < type->field_count; i++)
        most += type->fields[i].bits.width / PIECE_BITS;
    make_room(types, record, most);
    for (uint32_t i = 0; i < type->field_count; i++)
        if (type->fields[i].name) add_field(types, record, &type->fields[i]);
}

/* ---- Variants: optionals and tagged unions, wherever their tag is kept ---- */

static bool is_untagged(const Type *type, uint32_t index) {
    return type->tag.in_niche && index == type->tag.untagged;
}

static uint64_t stored_tag(const Type *type, uint32_t index) {
    return (uint64_t)(type_tag_value(type, index) & low_bits(8 * type->tag.size));
}

/* The tag's lowest bytes, as an enum of the values that they really hold. */
static DebugMember describe_tag(DebugTypes *types, const Type *type) {
    uint32_t size = (uint32_t)min_u64(type->tag.size, WIDEST_NUMBER);
    DebugType *names = wrap(types, DEBUG_ENUM, add_unsigned(types, size), size);
    names->encoding = DEBUG_UNSIGNED;
    make_room(types, names, type->field_count);
    for (uint32_t i = 0; i < type->field_count; i++) {
        const char *name = type->kind != TN_KIND_OPTIONAL ? type->fields[i].name
                           : i                            ? "some"
                                                          : "null";
        if (!is_untagged(type, i))
            add_member(names, (DebugMember){name, .value = stored_tag(type, i)});
    }
    uint64_t skipped = types->target->facts.big_endian ? type->tag.size - size : 0;
    return (DebugMember){"tag", names, .offset = type->tag.offset + skipped};
}

/* A niche's bytes name no variant while they hold a payload. So they show as a number, and the
 * variants without a payload show the tag. */
static void describe_variants(DebugTypes *types, DebugType *record, const Type *type) {
    DebugMember tag = describe_tag(types, type);
    record->discriminant =
        type->tag.in_niche ? (DebugMember){"niche", tag.type->child, .offset = tag.offset} : tag;
    make_room(types, record, type->field_count);
    for (uint32_t i = 0; i < type->field_count; i++) {
        const Field *field = &type->fields[i];
        if (!field->type->size && !type->tag.in_niche) continue;
        DebugMember variant = tag;
        if (field->type->size)
            variant = (DebugMember){type->kind == TN_KIND_OPTIONAL ? "value" : field->name,
                                    debug_type(types, field->type), .offset = field->offset};
        variant.is_default = is_untagged(type, i);
        variant.value = stored_tag(type, i);
        add_member(record, variant);
    }
}

/* ---- Any type ---- */

/* It is remembered before its members are described, so that they can refer to it. */
static DebugType *describe_record(DebugTypes *types, const Type *type) {
    bool has_tag =
        (type->kind == TN_KIND_OPTIONAL || type->kind == TN_KIND_TAGGED_UNION) && type->tag.size;
    DebugKind plain = type->kind == TN_KIND_UNION ? DEBUG_UNION : DEBUG_STRUCT;
    DebugType *record = add_named(types, has_tag ? DEBUG_VARIANTS : plain, type);
    remember(types, type, record);
    (has_tag ? describe_variants : describe_fields)(types, record, type);
    return record;
}

/* `spelling` is an alias without a name, or NULL. */
static DebugType *describe(DebugTypes *types, const Type *type, const Alias *spelling) {
    const Alias *child = spelling ? spelling->child : NULL;
    if (!kind_is_in(type->kind, PRIMITIVE_KINDS) && types->depth > SHALLOW_DESCRIPTION &&
        stack_is_low())
        return add_named(types, DEBUG_INCOMPLETE, type);
    if (type->kind == TN_KIND_FUNCTION) return describe_function(types, type, spelling);
    if (type->kind == TN_KIND_POINTER) return describe_pointer(types, type, child);
    if (is_nullable_pointer(type)) return debug_spelled(types, type->child, child);
    if (type->stage != STAGE_LAID_OUT) return add_named(types, DEBUG_INCOMPLETE, type);
    if (type->size == 0 && type->kind != TN_KIND_ARRAY) return add_named(types, DEBUG_STRUCT, type);
    switch (type->kind) {
    case TN_KIND_BOOL: return describe_number(types, type, DEBUG_BOOLEAN);
    case TN_KIND_INT:
        return describe_number(types, type, type->is_signed ? DEBUG_SIGNED : DEBUG_UNSIGNED);
    case TN_KIND_FLOAT: return describe_number(types, type, DEBUG_FLOAT);
    case TN_KIND_ARRAY:
    case TN_KIND_VECTOR: return describe_sequence(types, type, child);
    case TN_KIND_ENUM: return describe_enum(types, type);
    default: return (type->is_complex ? describe_complex : describe_record)(types, type);
    }
}

DebugType *debug_type(DebugTypes *types, const Type *type) {
    DebugType *description = (DebugType *)map_get(&types->by_type, type->index);
    if (description) return description;
    types->depth++;
    description = describe(types, type, NULL);
    types->depth--;
    remember(types, type, description);
    return description;
}

/* ---- Typedefs ---- */

static DebugType *describe_typedef(DebugTypes *types, const Alias *alias) {
    DebugType *named = describe_or_void(types, alias->type, alias->child);
    DebugType *name = wrap(types, DEBUG_TYPEDEF, named, named ? named->size : 0);
    name->name = alias->name;
    name->location = alias->location;
    return name;
}

/* An optional with a tag is a record, of which there is one description however it is spelled. */
static bool is_worth_spelling(const DebugTypes *types, const Alias *alias) {
    const Type *type = alias->type;
    if (types->depth > DEEPEST_DESCRIPTION ||
        (types->depth > SHALLOW_DESCRIPTION && stack_is_low()))
        return false;
    return alias->name || type->kind != TN_KIND_OPTIONAL || is_nullable_pointer(type);
}

DebugType *debug_spelled(DebugTypes *types, const Type *type, const Alias *alias) {
    if (!alias || alias->type != type || !is_worth_spelling(types, alias))
        return debug_type(types, type);
    uint64_t key = alias->index | TYPE_HANDLE_OF_ALIAS;
    DebugType *description = (DebugType *)map_get(&types->by_type, key);
    if (description) return description;
    types->depth++;
    description = alias->name ? describe_typedef(types, alias) : describe(types, type, alias);
    types->depth--;
    map_put(types->arena.heap, &types->by_type, key, (uintptr_t)description);
    return description;
}
