/* Spelling types in C, with the typedefs that they need. */
#include "reflect/c_header.h"

#include "metadata/host.h"

#include <inttypes.h>

/* Beyond this many levels of pointers and signatures, a pointee is spelled as void. */
enum { MAX_DEPTH = 64 };

const char *c_text(CHeader *h, const char *format, ...) {
    Buffer text = {.heap = &h->cx->heap};
    va_list arguments;
    va_start(arguments, format);
    buffer_format_list(&text, format, arguments);
    va_end(arguments);
    const char *kept =
        text.failed ? NULL : arena_string(&h->arena, buffer_text(&text), text.length);
    buffer_free(&text);
    return kept ? kept : "?";
}

static const char *claim_type_name(CHeader *h, const char *wanted) {
    const char *name = c_name_claim(&h->file_names, NULL, wanted);
    intern(&h->type_names.names, name, strlen(name));
    return name;
}

/* "physics.Vec2" is plain "Vec2" in the header of the module "physics". */
static const char *unqualified(const CHeader *h, const char *name) {
    size_t length = strlen(h->module_name);
    bool is_own = strncmp(name, h->module_name, length) == 0 && name[length] == '.';
    return is_own ? name + length + 1 : name;
}

/* A type without a name of its own is called after its kind and what it is made of. Like one of
 * Tenon's own, it takes the module's name too, so that two headers can be included together. */
static const char *name_type(CHeader *h, const Type *type, const char *kind) {
    const char *name = type->name;
    const Type *child = type->kind == TN_KIND_FUNCTION ? NULL : type->child;
    bool is_tenons = name && strncmp(name, "tn_", strlen("tn_")) == 0;
    if (name && !is_tenons) return claim_type_name(h, unqualified(h, name));
    const char *part = child ? unqualified(h, type_name(h->cx, child)) : "";
    return claim_type_name(
        h, c_text(h, "%s %s %.60s", h->module_name, is_tenons ? name + strlen("tn_") : kind, part));
}

static const char *join(CHeader *h, const char *type, const char *rest) {
    bool is_tight = !*rest || type[strlen(type) - 1] == '*';
    return c_text(h, "%s%s%s", type, is_tight ? "" : " ", rest);
}

Type *c_innermost(Type *type) {
    while (type->kind == TN_KIND_ARRAY) type = type->child;
    return type;
}

/* ---- Scalars ---- */

static bool has_c_integer(const CHeader *h, const Type *type) {
    const Target *target = h->cx->target;
    bool has_wide = target->facts.pointer_size == 8 || target->architecture == ARCH_WASM32;
    return type->size > 0 && (type->size < 16 || has_wide);
}

static const char *spell_integer(CHeader *h, const Type *type) {
    if (type->size == 16) return type->is_signed ? "__int128_t" : "__uint128_t";
    return c_text(h, "%sint%" PRIu64 "_t", type->is_signed ? "" : "u", 8 * type->size);
}

static const char *spell_float(const CHeader *h, const Type *type) {
    if (type->bits <= 64)
        return type->bits == 16 ? "_Float16" : type->bits == 32 ? "float" : "double";
    return type->machine == h->cx->target->long_double ? "long double" : "__float128";
}

/* To gcc `__float128` is a typedef, which `_Complex` cannot qualify. */
static const char *spell_complex(CHeader *h, const Type *part) {
    if (part->bits <= 64 || part->machine == h->cx->target->long_double)
        return c_text(h, "%s _Complex", spell_float(h, part));
    const char *name = claim_type_name(h, c_text(h, "%s complex_f128", h->module_name));
    buffer_format(&h->names, "typedef _Complex float __attribute__((mode(TC))) %s;\n", name);
    return name;
}

static void declare_enumerator(CHeader *h, const Type *type, const char *owner,
                               const Field *field) {
    const char *name = c_name_claim(&h->file_names, NULL, c_text(h, "%s_%s", owner, field->name));
    tn_wide value = to_wide(field->value);
    bool is_negative = type->is_signed && value.high >> 63;
    if (is_negative ? (int128)field->value > INT32_MIN : field->value <= INT32_MAX)
        buffer_format(&h->names, "enum { %s = %d };\n", name, (int)value.low);
    else if (type->size < 16)
        buffer_format(&h->names, "TENON_CONSTANT %s %s = (%s)0x%" PRIx64 "U;\n", owner, name, owner,
                      value.low);
    else
        buffer_format(&h->names,
                      "TENON_CONSTANT %s %s = (%s)((__uint128_t)0x%" PRIx64 "U << 64 | 0x%" PRIx64
                      "U);\n",
                      owner, name, owner, value.high, value.low);
}

/* An enum or a packed record is its integer, because C fixes neither an enum's size nor the order
 * of bit-fields. */
static const char *declare_integer(CHeader *h, const Type *type) {
    const char *name = name_type(h, type, "packed");
    buffer_format(&h->names, "typedef %s %s;\n", spell_integer(h, type), name);
    for (uint32_t i = 0; i < type->field_count; i++) {
        const Field *field = &type->fields[i];
        if (type->kind == TN_KIND_ENUM) {
            declare_enumerator(h, type, name, field);
        } else if (field->name && field->bits.width) {
            buffer_format(&h->names, "/* bits %u to %u: ", field->bits.offset,
                          field->bits.offset + field->bits.width - 1);
            c_add_escaped(&h->names, field->name);
            buffer_add(&h->names, " */\n");
        }
    }
    return name;
}

static const char *declare_vector(CHeader *h, const Type *type) {
    Type *lane = type->child;
    const char *spelling =
        lane->kind == TN_KIND_FLOAT ? c_type(h, lane)->spelling : spell_integer(h, lane);
    const char *name = name_type(h, type, c_text(h, "vector%" PRIu64, type->length));
    buffer_format(&h->names,
                  "typedef %s %s __attribute__((vector_size(%" PRIu64 "), aligned(%u)));\n",
                  spelling, name, type->size, type->alignment);
    return name;
}

/* ---- Pointers and functions ---- */

static bool is_void(const Type *type) {
    return type->kind == TN_KIND_VOID ||
           (type->kind == TN_KIND_OPAQUE && type->name && strcmp(type->name, "anyopaque") == 0);
}

/* A pointer to an array points to its first element, whose type need not be complete yet. */
static const char *spell_pointer(CHeader *h, Type *type) {
    Type *pointee = type_child(h->cx, type);
    if (!pointee) return "?";
    pointee = c_innermost(pointee);
    bool is_plain = is_void(pointee) || type->pointer_bits.host_size || h->depth > MAX_DEPTH;
    const char *target = is_plain ? "void" : c_type(h, pointee)->spelling;
    if (pointee->kind == TN_KIND_FUNCTION) return join(h, target, "*");
    const char *qualifiers = c_text(h, "%s%s", type->flags & TN_POINTER_CONST ? "const " : "",
                                    type->flags & TN_POINTER_VOLATILE ? "volatile " : "");
    if (target[strlen(target) - 1] == '*') return c_text(h, "%s%s*", target, qualifiers);
    return c_text(h, "%s%s *", qualifiers, target);
}

static bool is_callable(CHeader *h, const Type *signature) {
    bool is_variadic = signature->flags & TN_SIGNATURE_VARIADIC;
    if (signature->flags & TN_SIGNATURE_TENON || (is_variadic && signature->param_count == 0))
        return false;
    for (uint32_t i = 0; i < signature->param_count; i++)
        if (!c_passes_alike(h, signature->params[i])) return false;
    return signature->child->kind == TN_KIND_VOID || c_passes_alike(h, signature->child);
}

const char *c_function_declarator(CHeader *h, Type *signature, const char *name) {
    if (!is_callable(h, signature)) return NULL;
    Buffer list = {.heap = &h->cx->heap};
    for (uint32_t i = 0; i < signature->param_count; i++)
        buffer_format(&list, "%s%s", i ? ", " : "", c_type(h, signature->params[i])->spelling);
    if (signature->flags & TN_SIGNATURE_VARIADIC) buffer_add(&list, ", ...");
    const char *call = c_text(h, "%s(%s)", name, list.length ? buffer_text(&list) : "void");
    buffer_free(&list);
    Type *result = signature->child;
    return join(h, result->kind == TN_KIND_VOID ? "void" : c_type(h, result)->spelling, call);
}

/* One that C cannot call is still something to point to. */
static const char *declare_function(CHeader *h, Type *type) {
    const char *name = name_type(h, type, "function");
    const char *declarator = c_function_declarator(h, type, name);
    if (declarator)
        buffer_format(&h->names, "typedef %s;\n", declarator);
    else
        buffer_format(&h->names, "typedef struct %s %s;\n", name, name);
    return name;
}

/* ---- Any type ---- */

static const char *declare_record(CHeader *h, Type *type, CType *result) {
    static const char *const kinds[] = {[TN_KIND_SLICE] = "slice",
                                        [TN_KIND_STRUCT] = "tuple",
                                        [TN_KIND_UNION] = "raw",
                                        [TN_KIND_OPTIONAL] = "optional"};
    const char *kind = type->kind < COUNT_OF(kinds) ? kinds[type->kind] : NULL;
    const char *name = name_type(h, type, kind ? kind : type->size ? "wide" : "empty");
    bool is_union = type->kind == TN_KIND_UNION && type->layout != TN_LAYOUT_PACKED;
    buffer_format(&h->names, "typedef %s %s %s;\n", is_union ? "union" : "struct", name, name);
    result->is_record =
        type->kind != TN_KIND_OPAQUE && vector_push(&h->cx->heap, &h->records, type);
    return name;
}

static const char *spell(CHeader *h, Type *type, CType *result) {
    if (!check_stack_for(h->cx, type)) return "?";
    if (type->kind == TN_KIND_FUNCTION) return declare_function(h, type);
    if (type->kind == TN_KIND_OPAQUE) return declare_record(h, type, result);
    if (!type_lay_out(h->cx, type)) return "?";
    if (type->machine == MACHINE_POINTER)
        return spell_pointer(h, type->kind == TN_KIND_OPTIONAL ? type->child : type);
    if (type->kind == TN_KIND_BOOL) return "bool";
    if (type->kind == TN_KIND_FLOAT) return spell_float(h, type);
    if (type->is_complex) return spell_complex(h, type->fields->type);
    if (type->kind == TN_KIND_VECTOR && type->size && has_c_integer(h, type->child))
        return declare_vector(h, type);
    bool is_named_integer = type->kind == TN_KIND_ENUM || type->layout == TN_LAYOUT_PACKED;
    if (is_named_integer && has_c_integer(h, type)) return declare_integer(h, type);
    if (type->kind == TN_KIND_INT && has_c_integer(h, type)) return spell_integer(h, type);
    if (type->kind == TN_KIND_SLICE) type_child(h->cx, type);
    return declare_record(h, type, result);
}

/* A type that is met again while it is spelled is part of a ring of pointers, and is void there. */
CType *c_type(CHeader *h, Type *type) {
    CType *known = (CType *)map_get(&h->types, type->index);
    if (known) return known;
    CType *made = ARENA_NEW(&h->arena, CType);
    if (!made || !map_put(&h->cx->heap, &h->types, type->index, (uintptr_t)made))
        return &h->failed_type;
    made->spelling = type->kind == TN_KIND_FUNCTION ? "void" : "void *";
    h->depth++;
    made->spelling = spell(h, type, made);
    h->depth--;
    return made;
}

const char *c_declarator(CHeader *h, Type *type, const char *name) {
    Buffer rest = {.heap = &h->cx->heap};
    buffer_add(&rest, name);
    for (; type->kind == TN_KIND_ARRAY; type = type->child)
        buffer_format(&rest, "[%" PRIu64 "]", type->length);
    const char *declarator = join(h, c_type(h, type)->spelling, buffer_text(&rest));
    buffer_free(&rest);
    return declarator;
}
