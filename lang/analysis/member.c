/* `object.name`: the fields of values, and the declarations and enumerators of types. */
#include "lang/analysis/forms.h"
#include "lang/generic/generic.h"

static const char *kind_word(const Type *type) {
    switch (type->kind) {
    case TYPE_UNION: return "union";
    case TYPE_ENUM: return "enum";
    case TYPE_OPAQUE: return "opaque";
    default: return "struct";
    }
}

void fail_for_field(Sema *s, Type *type, Name name) {
    fail(s, "no field named '%s' in %s '%s'", text_of(s, name), kind_word(type),
         type_text(s, type));
}

/* ---- Fields ---- */

static Access packed_field_access(Sema *s, Value record, uint32_t index) {
    Access access = record.access;
    if (!access.host_size) {
        access = access_aligned(access, access_alignment(s, access, record.type));
        access.host_size = (uint16_t)type_size(s, record.type);
    }
    access.bit_offset += (uint16_t)field_offset_in_bits(s, record.type, index);
    return access;
}

static Access field_access(Sema *s, Value record, uint32_t index) {
    Type *type = record.type;
    Access access = record.access;
    if (type->record->layout == LAYOUT_PACKED) return packed_field_access(s, record, index);
    if (type->record->layout == LAYOUT_EXTERN && !type_is_dynamic(s, type)) {
        access.is_bit_field = field_node(type, index)->bit_width != NULL;
        uint64_t offset = field_offset_in_bits(s, type, index) / 8;
        return access_aligned(access, alignment_at(access_alignment(s, access, type), offset));
    }
    uint32_t own = field_alignment(s, type, index);
    if (!access.alignment) return own ? access_aligned(access, own) : access;
    if (type_is_dynamic(s, type)) return access_aligned(access, own);
    if (!own) own = type_alignment(s, field_type(s, type, index));
    return access_aligned(access, (uint32_t)min_u64(access_alignment(s, access, type), own));
}

static Value field_location(Sema *s, Value record, uint32_t index, Type *type) {
    record = outside_host(s, record);
    Access access = field_access(s, record, index);
    if (access.host_size || access.is_bit_field) record = runtime_location(s, record);
    if (record.kind == VALUE_PLACE)
        return value_place(type, tn_field_at(builder(s), record.place, index), access);
    return value_reference(type, pointer_to_field(s, record.pointer, record.type, index), access);
}

static Value constant_union_field(Sema *s, Value constant, uint32_t index, Type *type) {
    if (constant.kind == VALUE_VARIANT && constant.variant->index == index)
        return constant.variant->payload;
    return load(s, field_location(s, locate(s, constant), index, type));
}

Value field_of(Sema *s, Value record, uint32_t index) {
    if (record.type->record->fields[index].is_comptime)
        return *field_default(s, record.type, index);
    Type *type = field_type(s, record.type, index);
    Value only;
    if (is_known_by_type(s, record, type, &only)) return only;
    if (is_location(record)) return field_location(s, record, index, type);
    if (record.kind == VALUE_RUNTIME) {
        if (type->kind == TYPE_VOID) return value_void(s);
        return emit_unpacked(s, type, tn_member_at(builder(s), record.runtime, index));
    }
    return record.type->kind == TYPE_UNION ? constant_union_field(s, record, index, type)
                                           : value_item(s, record, index);
}

/* ---- Slices ---- */

Type *many_pointer_type(Sema *s, const Type *slice) {
    return make_pointer_type(s, POINTER_MANY, slice->child, slice->access, slice->sentinel);
}

Value slice_part(Sema *s, Value slice, SlicePart part) {
    Type *type = part == SLICE_LENGTH ? s->types.usize : many_pointer_type(s, slice.type);
    switch (slice.kind) {
    case VALUE_UNDEFINED: return value_undefined(type);
    case VALUE_SLICE:
        if (part == SLICE_LENGTH) return integer_from_u64(s, type, slice.slice->length);
        return value_pointer(type, slice.slice->pointer);
    case VALUE_RUNTIME: return value_runtime(type, tn_member_at(builder(s), slice.runtime, part));
    case VALUE_PLACE:
        return value_place(type, tn_field_at(builder(s), slice.place, part), slice.access);
    default:
        return value_reference(type, pointer_to_field(s, slice.pointer, slice.type, part),
                               slice.access);
    }
}

/* ---- The members of types ---- */

Declaration *visible_declaration(Sema *s, Type *type, Name name) {
    Declaration *declaration = declaration_find(s, type, name);
    if (!declaration || declaration_is_visible(s, declaration)) return declaration;
    report_error(&s->syntax, s->at, "'%s' is not marked 'pub'", text_of(s, name));
    report_note(&s->syntax, declaration->node->at, "declared here");
    fail_reported(s);
}

static Value error_set_member(Sema *s, Type *set, Name name) {
    uint32_t code = error_code(s, name);
    if (!error_set_has(s, set, code))
        fail(s, "no error named '%s' in '%s'", text_of(s, name), type_text(s, set));
    return value_integer(set->errors->is_any ? make_error_set_type(s, &code, 1) : set, code);
}

/* The name by which programs know a type of the library. One from "<std>/mem/split.zig" is in
 * `std.mem`, since only a file whose name has a capital letter is itself public. */
static const char *public_name(Sema *s, Type *type, const char *path) {
    const char *own = type_text(s, type), *folder = strchr(path, '/') + 1;
    const char *slash = strchr(folder, '/');
    if (strcmp(folder, "std.zig") == 0) return own;
    if (strcmp(folder, "builtin_module.zig") == 0) return "builtin";
    if (!slash) return syntax_format(&s->syntax, "std.%s", own);
    bool is_public = own[0] >= 'A' && own[0] <= 'Z';
    return syntax_format(&s->syntax, "std.%.*s%s%s", (int)(slash - folder), folder,
                         is_public ? "." : "", is_public ? own : own + strcspn(own, "."));
}

void fail_if_in_library(Sema *s, Type *type, Name name) {
    const Namespace *space = type_has_record(type) ? type->record->space : NULL;
    const Source *source = space ? source_at(&s->syntax, space->node->node.at) : NULL;
    if (!source || !source->is_library) return;
    fail(s, "'%s.%s' is unsupported: it is outside the part of the standard library that Tenon has",
         public_name(s, type, source->path), text_of(s, name));
}

static Value type_member(Sema *s, Type *type, Name name) {
    if (type->kind == TYPE_ERROR_SET) return error_set_member(s, type, name);
    check_inspectable(s, "look into", type);
    if (!type_has_record(type)) fail(s, "type '%s' has no members", type_text(s, type));
    bool has_enumerators =
        type->kind == TYPE_ENUM || (type->kind == TYPE_UNION && type->record->is_tagged);
    int32_t index = has_enumerators ? field_find(s, type, name) : -1;
    if (index >= 0)
        return enum_value(s, type->kind == TYPE_ENUM ? type : record_tag(s, type), (uint32_t)index);
    Declaration *declaration = visible_declaration(s, type, name);
    if (declaration) return declaration_location(s, declaration);
    if (!has_enumerators) fail_if_in_library(s, type, name);
    fail(s, "%s '%s' has no member named '%s'", kind_word(type), type_text(s, type),
         text_of(s, name));
}

/* The type in which `.name` and `.name(...)` look for a declaration, or NULL. */
static Type *literal_home(Type *want) {
    while (want && (want->kind == TYPE_OPTIONAL || want->kind == TYPE_ERROR_UNION ||
                    type_is_pointer(want, POINTER_ONE)))
        want = want->child;
    return want && type_has_record(want) ? want : NULL;
}

Value analyze_enum_literal(Sema *s, Name name, Type *want) {
    Type *home = literal_home(want);
    if (home) return type_member(s, home, name);
    return (Value){.type = s->types.enum_literal, .kind = VALUE_NAME, .name = name};
}

/* ---- Any member ---- */

/* A member's position is that of its dot, but a wrong name is shown where it stands. */
static Position after_dot(Sema *s, Position at) {
    return at + (source_byte(&s->syntax, at) == '.');
}

static Value record_member(Sema *s, Value record, Name name) {
    int32_t index = field_find(s, record.type, name);
    if (index < 0 && name == NAME_LEN && type_is_tuple(record.type)) return length_of(s, record);
    if (index < 0) {
        s->at = after_dot(s, s->at);
        fail_for_field(s, record.type, name);
    }
    if (record.type->kind == TYPE_UNION) union_check_field(s, record, (uint32_t)index);
    return field_of(s, record, (uint32_t)index);
}

Value member_of(Sema *s, Value object, Name name) {
    if (name == NAME_LEN || name == NAME_PTR) object = decay_dyn_array(s, object);
    Type *type = object.type;
    if (type_is_pointer(type, POINTER_ONE)) {
        Type *child = type->child;
        if (name == NAME_LEN && (child->kind == TYPE_ARRAY || type_is_tuple(child)))
            return length_of(s, object);
        if (name == NAME_PTR && child->kind == TYPE_ARRAY) return first_pointer(s, load(s, object));
        object = dereference(s, load(s, object));
        type = child;
    }
    if (type->kind == TYPE_STRUCT || type->kind == TYPE_UNION)
        return record_member(s, object, name);
    if (type->kind == TYPE_TYPE)
        return type_member(s, require_defined(s, load(s, object)).as_type, name);
    bool is_slice = type_is_pointer(type, POINTER_SLICE);
    if (is_slice && (name == NAME_LEN || name == NAME_PTR))
        return slice_part(s, object, name == NAME_LEN ? SLICE_LENGTH : SLICE_POINTER);
    if (type->kind == TYPE_ARRAY && name == NAME_LEN) return length_of(s, object);
    check_inspectable(s, "look into", type);
    if (is_slice || type->kind == TYPE_ARRAY)
        fail_at(s, after_dot(s, s->at), "no member named '%s' in '%s'", text_of(s, name),
                type_text(s, type));
    fail(s, "%stype '%s' does not support field access",
         type->kind == TYPE_OPTIONAL ? "optional " : "", type_text(s, type));
}

Value analyze_member(Sema *s, const Member *node) {
    Position outer = enter_node(s, &node->node);
    Value member = member_of(s, analyze_object(s, node->object), node->name);
    s->at = outer;
    return member;
}
