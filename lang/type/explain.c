/* Tells the library, for descriptors, what lowering leaves out of a type: its errors, its sentinel,
 * or that its integer is a float. */
#include "tenon/explain.h"
#include "lang/analysis/function.h"
#include "lang/generic/generic.h"
#include "lang/type/lower.h"

typedef struct Question {
    Type *type;
    uint32_t index;
    const void **part;
    tn_explanation *explanation;
} Question;

static bool ends_in_sentinel(Sema *s, Type *type) {
    return type->sentinel && !type_mentions(s, type) &&
           (type->kind == TYPE_ARRAY || type_is_pointer(type, POINTER_SLICE));
}

/* A record and the types of `anyerror` are explained once for all their uses, as they are lowered.
 */
static bool says_more(Sema *s, Type *type) {
    check_stack(&s->syntax, s->at);
    switch (type->kind) {
    case TYPE_FLOAT: return is_soft_float(s, type);
    case TYPE_ERROR_SET: return type != s->types.anyerror;
    case TYPE_ERROR_UNION: return type->error_set != s->types.anyerror;
    case TYPE_FUNCTION:
        if (type->signature->is_generic) return false;
        for (uint32_t i = 0; i < type->signature->count; i++)
            if (says_more(s, type->signature->parameters[i].type)) return true;
        return says_more(s, type->child);
    case TYPE_ARRAY:
        if (type_stored_length(type) == 0) return false;
        /* fall through */
    case TYPE_POINTER:
        if (type->kind == TYPE_POINTER && type->access.host_size) return false;
        /* fall through */
    case TYPE_VECTOR:
    case TYPE_OPTIONAL:
    case TYPE_DYN_ARRAY: return ends_in_sentinel(s, type) || says_more(s, type->child);
    default: return false;
    }
}

const void *explained_as(Sema *s, Type *type) {
    return type && says_more(s, type) ? type : NULL;
}

/* ---- Parts ---- */

static Type *record_part(Sema *s, Type *type, uint32_t index) {
    if (index == TN_PART_CHILD) return NULL;
    const Field *field = &type->record->fields[index];
    if (field->is_comptime || field->type_progress == IN_PROGRESS) return NULL;
    Type *part = field_type(s, type, index);
    if (part->kind == TYPE_FUNCTION) return NULL;
    return type_is_packed(type) ? packed_form(s, part) : part;
}

static Type *part_of(Sema *s, Type *type, uint32_t index) {
    switch (type->kind) {
    case TYPE_STRUCT:
    case TYPE_UNION: return record_part(s, type, index);
    case TYPE_ERROR_UNION: return index == VARIANT_ERROR ? type->error_set : type->child;
    case TYPE_FUNCTION:
        return index == TN_PART_CHILD ? type->child : type->signature->parameters[index].type;
    case TYPE_OPTIONAL: return index == 0 ? NULL : type->child;
    default: return index == TN_PART_CHILD ? type->child : NULL;
    }
}

static void answer_part(Sema *s, void *data) {
    const Question *question = data;
    *question->part = explained_as(s, part_of(s, question->type, question->index));
}

static bool give_part(void *data, const void *own, uint32_t index, const void **part) {
    return answer_library(data, answer_part, &(Question){(Type *)own, index, part, NULL});
}

/* ---- Explanations ---- */

/* Resolving an inferred set amid other work could make a cycle that the program does not have. So
 * its body is only queued, and the library asks again when nothing is under way. A call at compile
 * time has a set but no body to build, and may have given any error. */
static const ErrorSet *known_errors(Sema *s, Type *type) {
    static const ErrorSet none, any = {.is_any = true};
    const ErrorSet *set = type->errors;
    if (!set->is_inferred || set->is_resolved) return set;
    Function *function = set->function;
    if (!s->task || !s->task->outer)
        return function->progress == FINISHED ? error_set_resolve(s, type) : &any;
    if (function->progress == NOT_STARTED && type_is_runtime_function(s, function->type))
        function_handle(s, function);
    return &none;
}

static void list_errors(Sema *s, Type *type, tn_explanation *explanation) {
    const ErrorSet *set = known_errors(s, type);
    uint32_t count = set->is_any ? s->error_names.count : set->count;
    tn_enumerator *errors = NEW_ARRAY(s, tn_enumerator, count);
    for (uint32_t i = 0; i < count; i++) {
        uint32_t code = set->is_any ? i + 1 : set->codes[i];
        errors[i] = (tn_enumerator){text_of(s, s->error_names.items[code - 1]), {code, 0}};
    }
    explanation->errors = errors;
    explanation->error_count = count;
}

static uint128 sentinel_bits(Sema *s, Value sentinel) {
    if (type_is_packed(sentinel.type))
        sentinel = constant_bit_cast(s, record_tag(s, sentinel.type), sentinel);
    if (sentinel.kind == VALUE_FLOAT) return real_bits(sentinel);
    if (sentinel.type->kind == TYPE_OPTIONAL || sentinel.type->kind == TYPE_POINTER)
        return sentinel.kind != VALUE_NULL;
    bool is_number = sentinel.kind == VALUE_INTEGER || sentinel.kind == VALUE_BIG;
    return is_number ? integer_bits(sentinel) : 0;
}

static uint32_t trait_of(Sema *s, Type *type) {
    if (type->kind == TYPE_ERROR_SET) return TN_TRAIT_ERROR_SET;
    if (type->kind == TYPE_ERROR_UNION) return TN_TRAIT_ERROR_UNION;
    if (type->kind == TYPE_FLOAT) return TN_TRAIT_FLOAT_BITS;
    return ends_in_sentinel(s, type) ? TN_TRAIT_SENTINEL : 0;
}

static void answer_explanation(Sema *s, void *data) {
    Type *type = ((const Question *)data)->type;
    tn_explanation *explanation = ((const Question *)data)->explanation;
    if (type_has_record(type) || type->kind == TYPE_FUNCTION) return;
    explanation->name = type_text(s, type);
    explanation->trait = trait_of(s, type);
    if (type->kind == TYPE_ERROR_SET) list_errors(s, type, explanation);
    if (explanation->trait == TN_TRAIT_SENTINEL)
        explanation->sentinel = to_wide(sentinel_bits(s, *type->sentinel));
}

static bool give_explanation(void *data, const void *own, tn_explanation *explanation) {
    return answer_library(data, answer_explanation, &(Question){(Type *)own, 0, NULL, explanation});
}

void explanations_start(Sema *s) {
    tn_set_explainer(s->module, TN_OPTIONS(tn_explainer, .explain = give_explanation,
                                           .part = give_part, .data = s));
}
