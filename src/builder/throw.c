/* Throwing, and the other calls of runtime/exception.c. */
#include "builder/handler.h"
#include "builder/panic.h"
#include "builder/roots.h"
#include "ir/roots.h"
#include "metadata/descriptor.h"
#include "tenon/exception.h"

#include <inttypes.h>

bool is_dependent(Builder *b, Type *type) {
    const TypeList *parameters = type_parameters(b->cx, type);
    return parameters && parameters->count > 0;
}

/* As runtime/exception.h describes it. */
Symbol *type_tag(Builder *b, Type *type) {
    const tn_descriptor *described = descriptor_of(b->m, type);
    if (!described) return NULL;
    Buffer text = {.heap = b->heap};
    buffer_format(&text, "%016" PRIx64 " %s", described->identity, described->name);
    Symbol *tag = text.failed ? NULL : module_string(b->m, text.bytes, text.length);
    buffer_free(&text);
    return tag;
}

IrRef emit_holds(Builder *b, IrRef exception, Type *type) {
    bool depends = is_dependent(b, type);
    const IrRef operands[] = {exception, depends ? emit_generic_argument(b, type)
                                                 : emit_symbol(b, type_tag(b, type))};
    return call_runtime(b, depends ? "tn_rt_holds_dependent" : "tn_rt_holds", b->cx->bool_type,
                        operands, COUNT_OF(operands));
}

/* Each of the runtime's throws returns if nothing would catch it. The first operand is left for the
 * address of the text that it gives then. */
static void raise_or_panic(Builder *b, const char *function, IrRef *operands, uint32_t count) {
    Address text = slot_for(b, b->cx->usize_type, 0);
    operands[0] = text.base;
    IrRef length = call_runtime(b, function, b->cx->usize_type, operands, count);
    Shown what = {emit_load(b, MACHINE_POINTER, text, 0), length, PANIC_TEXT, .bits = 1};
    emit_panic(b, "uncaught exception", &(PanicDetail){"{}", {what}});
}

void emit_rethrow(Builder *b, IrRef exception) {
    IrRef operands[] = {IR_NO_REF, exception};
    raise_or_panic(b, "tn_rt_rethrow", operands, COUNT_OF(operands));
}

static IrRef destroyer_of(Builder *b, Type *type) {
    uint32_t demands;
    if (!type_demands(b->cx, type, &demands)) return IR_NO_REF;
    return demands & DEMANDS_DESTROY ? emit_generated(b, type, OPERATION_DESTROY)
                                     : emit_constant(b, MACHINE_POINTER, 0);
}

static IrRef bytes_of(Builder *b, const Value *value) {
    if (value->type->form == FORM_EMPTY) return emit_constant(b, MACHINE_POINTER, 0);
    return address_ref(b, value_source(b, value).address);
}

enum { PLAIN_OPERANDS = 6, ROOT_OPERANDS = 9 };

/* A collector may run while the value is on its way, so the runtime is told where its roots are. */
static void throw_with_roots(Builder *b, const Type *type, IrRef operands[ROOT_OPERANDS]) {
    const Symbol *table = ir_thrown_root_table(b->m, b->function->id, type);
    if (!table) return;
    operands[PLAIN_OPERANDS] = call_runtime(b, "tn_rt_thrown_roots", exception_type(b), NULL, 0);
    operands[PLAIN_OPERANDS + 1] = emit_symbol(b, table);
    operands[PLAIN_OPERANDS + 2] = emit_constant(b, b->usize, table->type->size);
    raise_or_panic(b, "tn_rt_throw_roots", operands, ROOT_OPERANDS);
}

void tn_throw(tn_builder *builder, tn_value value) {
    Builder *b = ENTER(builder);
    Value thrown;
    if (!b || !check_has_exceptions(b) || !use_value(b, value, &thrown)) return;
    Type *type = thrown.type;
    if (is_dependent(b, type)) {
        check_no_roots(b, type, "in generic code");
        IrRef operands[] = {IR_NO_REF, bytes_of(b, &thrown), emit_generic_argument(b, type)};
        raise_or_panic(b, "tn_rt_throw_dependent", operands, COUNT_OF(operands));
        return;
    }
    IrRef tag = emit_symbol(b, type_tag(b, type)), destroyer = destroyer_of(b, type);
    IrRef size = emit_size(b, type), alignment = emit_constant(b, b->usize, type->alignment);
    IrRef operands[ROOT_OPERANDS] = {IR_NO_REF, bytes_of(b, &thrown), tag, size, alignment,
                                     destroyer};
    if (type->has_roots)
        throw_with_roots(b, type, operands);
    else
        raise_or_panic(b, "tn_rt_throw", operands, PLAIN_OPERANDS);
}

static bool use_scalar(Builder *b, tn_value handle, Type *type, const char *role, IrRef *ref) {
    Value value;
    if (!type || !use_value_as(b, handle, type, role, UNNUMBERED, &value)) return false;
    *ref = value.ref;
    return true;
}

static bool use_exception(Builder *b, tn_value handle, IrRef *ref) {
    return b && check_has_exceptions(b) &&
           use_scalar(b, handle, exception_type(b), "the exception", ref);
}

void tn_rethrow(tn_builder *builder, tn_value exception) {
    Builder *b = ENTER(builder);
    IrRef ref;
    if (use_exception(b, exception, &ref)) emit_rethrow(b, ref);
}

void tn_release_exception(tn_builder *builder, tn_value exception) {
    Builder *b = ENTER(builder);
    IrRef ref;
    if (use_exception(b, exception, &ref))
        call_runtime(b, "tn_rt_release_exception", b->cx->void_type, &ref, 1);
}

static void resume(Builder *b, uint32_t handler, tn_value exception, tn_value selector) {
    IrRef exception_ref, selector_ref;
    if (use_exception(b, exception, &exception_ref) &&
        use_scalar(b, selector, selector_type(b), "the selector", &selector_ref))
        pass_exception(b, handler, exception_ref, selector_ref);
}

void tn_resume(tn_builder *builder, tn_block cleanup) {
    Builder *b = ENTER(builder);
    const Handler *handler = b ? handler_at(b, use_handler(b, cleanup)) : NULL;
    if (!handler) return;
    const DraftBlock *body = &b->draft.blocks.items[handler->body];
    const BlockParameter *arrived = &b->block_parameters.items[body->first_parameter];
    if (handler->arrival != handler->body)
        builder_fail(b, TN_ERROR_ARGUMENT, "block %u is a catch, which can only throw again",
                     cleanup.index);
    else if (!body->is_entered)
        builder_fail(b, TN_ERROR_STATE, "the builder has not yet been in block %u", cleanup.index);
    else
        resume(b, handler->outer, arrived[0].value, arrived[1].value);
}

void tn_resume_with(tn_builder *builder, tn_value exception, tn_value selector) {
    Builder *b = ENTER(builder);
    if (b && check_has_exceptions(b) && !has_handlers(b))
        builder_fail(b, TN_ERROR_STATE, "'%s' has no landing to resume from",
                     symbol_label(b->function));
    else if (b)
        resume(b, 0, exception, selector);
}
