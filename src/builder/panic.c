/* Checks, panics, and the handler that a module gets when it chooses none. */
#include "builder/value.h"
#include "tenon/tenon.h"

enum { MESSAGE_SIZE = 1024, STANDARD_ERROR = 2 };

static tn_type text_type(tn_context *cx) {
    return tn_pointer(cx, tn_uint(cx, 8), TN_POINTER_MANY | TN_POINTER_CONST);
}

tn_type tn_panic_signature(tn_context *cx) {
    tn_type text = text_type(cx), number = tn_uint(cx, 32);
    return TN_SIGNATURE(cx, tn_void(cx), text, text, number, number);
}

/* ---- The default handler, written as a front end would write it ---- */

static tn_func import(tn_module *m, const char *name, tn_type signature) {
    Type *type = type_from_handle(m->cx, signature);
    return (tn_func){
        symbol_handle(m, type ? module_support(m, SYMBOL_FUNCTION, name, type) : NULL)};
}

static tn_value format_message(tn_module *m, tn_builder *b) {
    static const char format[] = "%s:%u:%u: panic: %s\n";
    tn_context *cx = m->cx;
    tn_type text = text_type(cx), usize = tn_usize(cx);
    tn_func print = import(
        m, "snprintf",
        tn_signature(cx, tn_c(cx, TN_C_INT), TN_TYPES(text, usize, text), TN_SIGNATURE_VARIADIC));
    tn_place space = tn_local(b, tn_array(cx, tn_uint(cx, 8), MESSAGE_SIZE), NULL);
    tn_value message = tn_bit_cast(b, text, tn_address(b, space));
    tn_value size = tn_uint_value(b, usize, MESSAGE_SIZE);
    tn_value pattern = tn_string_value(b, format, sizeof format - 1);
    tn_call(b, print,
            TN_VALUES(message, size, pattern, tn_param(b, 1), tn_param(b, 2), tn_param(b, 3),
                      tn_param(b, 0)));
    return message;
}

/* What the program has printed so far comes out first. */
static void write_message(tn_module *m, tn_builder *b, tn_value message) {
    tn_context *cx = m->cx;
    tn_type text = text_type(cx), usize = tn_usize(cx), c_int = tn_c(cx, TN_C_INT);
    tn_type stream = tn_optional(cx, text);
    bool is_windows = cx->target->object_format == OBJECT_COFF;
    tn_func flush = import(m, "fflush", TN_SIGNATURE(cx, c_int, stream));
    tn_func measure = import(m, "strlen", TN_SIGNATURE(cx, usize, text));
    tn_func write = import(m, is_windows ? "_write" : "write",
                           TN_SIGNATURE(cx, tn_isize(cx), c_int, text, usize));
    tn_call(b, flush, TN_VALUES(tn_make_null(b, stream)));
    tn_value length = tn_call(b, measure, TN_VALUES(message));
    tn_call(b, write, TN_VALUES(tn_int_value(b, c_int, STANDARD_ERROR), message, length));
}

static SymbolId build_default_handler(tn_module *m) {
    tn_func handler = tn_declare(m, NULL, tn_panic_signature(m->cx));
    tn_set_source(m, handler.symbol, "tenon_panic", (tn_location){0});
    tn_add_attributes(m, handler, TN_FUNC_NORETURN | TN_FUNC_COLD | TN_FUNC_NOINLINE);
    tn_builder *b = tn_begin(m, handler);
    write_message(m, b, format_message(m, b));
    tn_call(b, import(m, "abort", TN_SIGNATURE(m->cx, tn_void(m->cx))), NULL, 0);
    tn_unreachable(b);
    if (tn_end(b)) return handler.symbol.index;
    tn_drop(m, handler);
    return 0;
}

void tn_set_panic_handler(tn_module *m, tn_func handler) {
    if (!m) return;
    tn_context *cx = m->cx;
    tn_type wanted = tn_panic_signature(cx);
    Symbol *symbol = module_enter(m, __func__) ? module_function_from_handle(m, handler) : NULL;
    Type *type = symbol ? type_from_handle(cx, wanted) : NULL;
    if (!type) return;
    if (type_same(cx, type, symbol->type))
        m->panic_handler = symbol->id;
    else
        context_fail_types(cx, type, symbol->type, "a panic handler must be %s, not %s",
                           type_name(cx, type), type_name(cx, symbol->type));
}

/* ---- Calling it ---- */

Symbol *find_panic_handler(Builder *b) {
    if (!b->m->panic_handler) {
        b->m->panic_handler = build_default_handler(b->m);
        b->cx->site = &b->site;
        b->site.failed |= !b->m->panic_handler;
    }
    return b->site.failed ? NULL : module_symbol(b->m, b->m->panic_handler);
}

static IrRef emit_text(Builder *b, const char *text) {
    Symbol *literal = module_string(b->m, text, strlen(text));
    return emit_symbol(b, literal);
}

/* Its operands are all leaves, so it can be made out of line. */
static uint32_t add_panic_call(Builder *b, const char *cause) {
    Symbol *handler = find_panic_handler(b);
    const AbiPlan *plan = handler ? abi_plan(b->cx, handler->type) : NULL;
    if (!plan || !vector_reserve(b->heap, &b->draft.operands, plan->part_count)) return 0;
    tn_location at = b->site.location;
    uint32_t first = b->draft.operands.count;
    IrRef *operands = b->draft.operands.items + first;
    operands[0] = emit_text(b, cause);
    operands[1] = emit_text(b, at.file ? interned(&b->cx->files, at.file)->text : b->m->name);
    operands[2] = emit_constant(b, plan->parts[2].type, at.line);
    operands[3] = emit_constant(b, plan->parts[3].type, at.column);
    b->draft.operands.count += plan->part_count;
    IrRef callee = emit_symbol(b, handler);
    vector_push(b->heap, &b->draft.calls, {plan, callee, first});
    return b->draft.calls.count - 1;
}

void emit_panic_if(Builder *b, IrRef condition, bool when, const char *cause) {
    uint128 known;
    if (constant_bits(b, condition, &known) && known != when) return;
    emit_with(b, IR_CHECK, when, MACHINE_NONE, condition, add_panic_call(b, cause), 0);
}

void tn_check(tn_builder *builder, tn_value condition, const char *cause) {
    Builder *b = ENTER(builder);
    IrRef ref;
    if (b && use_bool(b, condition, &ref))
        emit_panic_if(b, ref, false, cause ? cause : "check failed");
}

void tn_panic(tn_builder *builder, const char *cause) {
    Builder *b = ENTER(builder);
    if (!b) return;
    emit_unary(b, IR_CALL, MACHINE_NONE, add_panic_call(b, cause ? cause : "panic"));
    terminate(b, IR_UNREACHABLE, 0, 0, 0, 0);
}
