/* Gives the library the types that are generic or raw, and the witnesses that a type declares. */
#include "lang/generic/generic.h"

typedef enum Witness { WITNESS_COPY, WITNESS_TAKE, WITNESS_DESTROY, WITNESS_COUNT } Witness;

static uint32_t arity_of(Witness witness) {
    return witness == WITNESS_DESTROY ? 1 : 2;
}

static tn_type lower_raw(Sema *s, const Type *raw) {
    Type *contents = raw->child;
    if (raw->raw.alignment) return tn_raw_bytes(s->cx, contents->length, raw->raw.alignment);
    return tn_raw_like(s->cx, lower_type(s, contents), raw->raw.moves_as_like);
}

tn_type lower_extension(Sema *s, Type *type) {
    if (type->kind == TYPE_RAW) return lower_raw(s, type);
    if (type->kind == TYPE_DYN_ARRAY) {
        tn_type element = lower_type(s, type->child);
        return tn_array_counted(s->cx, element, lower_type(s, type->count));
    }
    const char *name = text_of(s, type->primitive);
    return type_is_dyn_count(type) ? tn_count_parameter(s->cx, name)
                                   : tn_type_parameter(s->cx, name);
}

static uint32_t lower_mentions(Sema *s, Type *type, tn_type parameters[LIMIT_PLACEHOLDERS]) {
    Type *list[LIMIT_PLACEHOLDERS];
    uint32_t count = s->dyn ? list_placeholders(s, type_mentions(s, type), list) : 0;
    for (uint32_t i = 0; i < count; i++) parameters[i] = lower_type(s, list[i]);
    return count;
}

tn_type declare_record(Sema *s, Type *type, tn_kind kind, const tn_record_options *options) {
    tn_type parameters[LIMIT_PLACEHOLDERS];
    uint32_t count = lower_mentions(s, type, parameters);
    const char *name = type_text(s, type);
    return count ? tn_generic_record(s->cx, kind, name, parameters, count, options)
                 : tn_record(s->cx, kind, name, options);
}

/* ---- Witnesses that a container declares ---- */

bool may_have_witnesses(Sema *s, Type *type) {
    if (type->kind == TYPE_ERROR_UNION) return true;
    const Namespace *space = type->record->space;
    return space && space->node->members.count &&
           source_at(&s->syntax, space->node->node.at)->has_extensions;
}

static bool is_witness(Value function, const Type *owner, uint32_t count) {
    if (function.kind != VALUE_FUNCTION) return false;
    const Signature *signature = function.type->signature;
    if (signature->is_generic || signature->count != count ||
        function.type->child->kind != TYPE_VOID)
        return false;
    for (uint32_t i = 0; i < count; i++) {
        const Type *parameter = signature->parameters[i].type;
        if (!type_is_pointer(parameter, POINTER_ONE) || parameter->child != owner) return false;
    }
    return true;
}

static tn_func declared_witness(Sema *s, Type *type, Witness witness) {
    static const char *const names[] = {"onCopy", "onTake", "onDestroy"};
    const char *name = names[witness];
    uint32_t count = arity_of(witness);
    Declaration *declaration = declaration_find(s, type, name_of(s, name));
    if (!declaration) return (tn_func){0};
    Value function = declaration_location(s, declaration);
    if (function.kind != VALUE_FUNCTION) {
        declaration_finish(s, declaration);
        function = declaration->cell->value;
    }
    if (!is_witness(function, type, count))
        fail_at(s, declaration->node->at,
                "'%s' must be a function that takes %s to '%s' and returns void", name,
                count == 1 ? "a pointer" : "two pointers", type_text(s, type));
    return function_handle(s, function.function);
}

/* ---- Those of an error union, whose payload holds a value only when it has no error ---- */

/* A zeroed handle when the payload demands nothing of it. */
static tn_func declare_error_witness(Sema *s, Type *type, Witness witness) {
    static const uint32_t excuses[] = {TN_WITNESS_BITWISE_COPYABLE | TN_WITNESS_NON_COPYABLE,
                                       TN_WITNESS_BITWISE_TAKABLE, TN_WITNESS_NOTHING_TO_DESTROY};
    tn_context *cx = s->cx;
    if (tn_witness_flags(cx, lower_type(s, type->child)) & excuses[witness]) return (tn_func){0};
    tn_type pointer = tn_pointer(cx, type->lowered, 0), parameters[LIMIT_PLACEHOLDERS];
    uint32_t count = lower_mentions(s, type, parameters);
    tn_type plain =
        tn_signature(cx, tn_void(cx), (tn_type[]){pointer, pointer}, arity_of(witness), 0);
    return tn_declare(s->module, NULL,
                      count ? tn_generic_signature(cx, parameters, count, plain) : plain);
}

static void define_error_witness(Sema *s, tn_func function, Witness witness) {
    tn_builder *b = tn_begin(s->module, function);
    tn_place to = tn_deref(b, tn_param(b, 0)),
             from = tn_deref(b, tn_param(b, arity_of(witness) - 1));
    tn_value error = tn_load(b, tn_field_at(b, from, VARIANT_ERROR));
    tn_block has_payload = tn_block_new(b), done = tn_block_new(b);
    if (witness != WITNESS_DESTROY) tn_store(b, to, tn_load(b, from));
    tn_branch(b, tn_compare(b, TN_EQ, error, tn_uint_value(b, tn_value_type(b, error), 0)),
              has_payload, done);
    tn_position(b, has_payload);
    tn_place payload = tn_field_at(b, to, VARIANT_PAYLOAD);
    if (witness == WITNESS_DESTROY)
        tn_destroy(b, payload);
    else
        (witness == WITNESS_TAKE ? tn_take : tn_copy)(b, payload,
                                                      tn_field_at(b, from, VARIANT_PAYLOAD));
    tn_jump(b, done);
    tn_position(b, done);
    tn_return_void(b);
    tn_end(b);
}

/* A body may need the type's own metadata, so the witnesses are set before any is built. */
void supply_witnesses(Sema *s, Type *type) {
    bool is_error_union = type->kind == TYPE_ERROR_UNION;
    tn_func functions[WITNESS_COUNT];
    for (Witness i = 0; i < WITNESS_COUNT; i++)
        functions[i] = (is_error_union ? declare_error_witness : declared_witness)(s, type, i);
    tn_set_witnesses(s->module, type->lowered,
                     TN_OPTIONS(tn_witnesses, .copy = functions[WITNESS_COPY],
                                .take = functions[WITNESS_TAKE],
                                .destroy = functions[WITNESS_DESTROY]));
    for (Witness i = 0; is_error_union && i < WITNESS_COUNT; i++)
        if (functions[i].symbol.owner) define_error_witness(s, functions[i], i);
    check_library(s);
}
