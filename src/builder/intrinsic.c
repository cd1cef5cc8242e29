/* Intrinsics, and a function's own features. LLVM checks an intrinsic's signature later. */
#include "builder/assembly.h"
#include "builder/scalar.h"
#include "types/processor.h"

static void push_words(Builder *b, const uint32_t *words, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) vector_push(b->heap, &b->draft.operands, words[i]);
}

static void push_texts(Builder *b, const char *first, const char *second) {
    size_t first_size = strlen(first) + 1, second_size = strlen(second) + 1;
    size_t count = align_up(first_size + second_size, sizeof(uint32_t)) / sizeof(uint32_t);
    if (!vector_reserve(b->heap, &b->draft.operands, count)) return;
    char *bytes = (char *)(b->draft.operands.items + b->draft.operands.count);
    memset(bytes, 0, count * sizeof(uint32_t));
    memcpy(bytes, first, first_size);
    memcpy(bytes + first_size, second, second_size);
    b->draft.operands.count += (uint32_t)count;
}

IrRef emit_statement(Builder *b, IrOp op, uint32_t flags, const IrStatement *s) {
    uint32_t first = b->draft.operands.count;
    push_words(b, s->inputs, s->input_count);
    push_words(b, s->pointee_sizes, s->input_count);
    push_words(b, s->results, s->result_count);
    push_texts(b, s->text, s->constraints);
    b->m->has_machine_code = true;
    IrRef ref = emit_with(b, op, flags, MACHINE_NONE, first, s->input_count, s->result_count);
    for (uint32_t i = 0; i < s->result_count; i++)
        emit_binary(b, IR_RESULT, (Machine)s->results[i], ref, i);
    return ref;
}

/* ---- Intrinsics ---- */

enum { MOST_PARTS = 32 };

static bool check_name(Builder *b, const char *name) {
    if (!name) return builder_fail(b, TN_ERROR_ARGUMENT, "the name is null");
    return strncmp(name, "llvm.", strlen("llvm.")) == 0 ||
           builder_fail(b, TN_ERROR_ARGUMENT,
                        "'%.80s' is no intrinsic, for their names begin with 'llvm.'", name);
}

static bool check_part(Builder *b, const Type *type) {
    return (type->form == FORM_SCALAR && !scalar_is_odd(scalar_of(type))) ||
           builder_fail_kind(b, "a scalar or a vector of the machine's own widths", type);
}

static uint32_t pointee_size(Builder *b, Type *type) {
    if (type->kind != TN_KIND_POINTER) return 0;
    const Type *pointee = type_child(b->cx, type);
    return pointee && pointee->kind == TN_KIND_INT
               ? machine_integer_bits(machine_integer(pointee->bits)) / 8
               : 0;
}

static bool use_inputs(Builder *b, const tn_value *args, size_t count, IrRef *inputs,
                       uint32_t *pointee_sizes) {
    if (!builder_check_list(b, args, count)) return false;
    if (count > MOST_PARTS)
        return builder_fail(b, TN_ERROR_ARGUMENT, "no intrinsic takes %zu arguments", count);
    for (size_t i = 0; i < count; i++) {
        Value value;
        if (!use_value(b, args[i], &value) || !check_part(b, value.type)) return false;
        inputs[i] = value.ref;
        pointee_sizes[i] = pointee_size(b, value.type);
    }
    return true;
}

static bool has_several_results(const Type *result) {
    return result->kind == TN_KIND_STRUCT && result->form == FORM_MEMORY;
}

static bool list_results(Builder *b, const Type *result, uint32_t *results, uint32_t *count) {
    bool has_several = has_several_results(result);
    *count = has_several ? result->field_count : result->kind != TN_KIND_VOID;
    if (*count > MOST_PARTS)
        return builder_fail(b, TN_ERROR_TYPE, "no intrinsic has %u results", *count);
    for (uint32_t i = 0; i < *count; i++) {
        const Type *part = has_several ? result->fields[i].type : result;
        if (!check_part(b, part)) return false;
        results[i] = part->machine;
    }
    return true;
}

static Value gather_results(Builder *b, Type *result, IrRef first) {
    if (result->kind == TN_KIND_VOID) return empty_value(b, result);
    if (!has_several_results(result)) return scalar_value(result, first);
    Place whole = fresh_place(b, result);
    for (uint32_t i = 0; i < result->field_count && !b->site.failed; i++) {
        if (result->fields[i].is_bit_field && !result->fields[i].name) continue;
        Place field = place_field(b, &whole, &result->fields[i]);
        Value part = scalar_value(result->fields[i].type, first + i);
        store_value(b, &field, &part);
    }
    return finish_fresh(b, &whole);
}

tn_value tn_intrinsic(tn_builder *builder, const char *name, tn_type result, const tn_value *args,
                      size_t count) {
    Builder *b = ENTER(builder);
    Type *type = b && check_name(b, name) ? use_type(b, result) : NULL;
    IrRef inputs[MOST_PARTS] = {0};
    uint32_t pointee_sizes[MOST_PARTS] = {0}, results[MOST_PARTS];
    IrStatement statement = {inputs, pointee_sizes, results, (uint32_t)count, 0, name, ""};
    if (!type || !list_results(b, type, results, &statement.result_count) ||
        !use_inputs(b, args, count, inputs, pointee_sizes))
        return (tn_value){0};
    IrRef ref = emit_statement(b, IR_INTRINSIC, 0, &statement);
    return b->site.failed ? (tn_value){0} : publish(b, gather_results(b, type, ref + 1));
}

/* ---- Features ---- */

static bool check_features(tn_context *cx, const char *features) {
    char message[256];
    if (!context_check_processor(cx)) return false;
    return processor_check_more(cx->target, context_processor(cx), features, message,
                                sizeof message) ||
           context_fail(cx, TN_ERROR_TARGET, "%s", message);
}

void tn_set_features(tn_module *m, tn_func function, const char *features) {
    Symbol *symbol = module_enter(m, __func__) ? module_function_from_handle(m, function) : NULL;
    if (!symbol || !check_features(m->cx, features)) return;
    bool has_any = features && features[strspn(features, ",")];
    symbol->features = has_any ? arena_string(&m->arena, features, strlen(features)) : NULL;
    m->has_machine_code |= has_any;
}
