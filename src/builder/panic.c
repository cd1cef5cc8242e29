/* Checks and panics, and the values that they show. */
#include "builder/panic.h"

#include "builder/real.h"
#include "builder/value.h"
#include "tenon/control.h"

enum { TEXT_ARGUMENTS = 2, MOST_ARGUMENTS = TEXT_ARGUMENTS + 1 + 2 * MOST_PANIC_VALUES };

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

Symbol *find_panic_handler(Builder *b) {
    if (!b->m->panic_handler) return default_panic_handler(b, 0);
    return b->site.failed ? NULL : module_symbol(b->m, b->m->panic_handler);
}

/* ---- The handler's call ---- */

typedef struct PanicCall {
    IrRef arguments[MOST_ARGUMENTS];
    uint32_t count;
    HandlerShape shape;
} PanicCall;

static IrRef emit_text(Builder *b, const char *text, size_t length) {
    return emit_symbol(b, module_string(b->m, text, length));
}

/* A function's checks are nearly all in one file, so they share its leaf. */
static IrRef emit_path(Builder *b, tn_file file) {
    if (b->path && b->path_file == file) return b->path;
    const char *path = file ? interned(&b->cx->files, file)->text : b->m->name;
    b->path_file = file;
    return b->path = emit_text(b, path, strlen(path));
}

static void add_word(Builder *b, PanicCall *call, IrRef ref) {
    if (b->site.failed) return;
    call->shape |= (HandlerShape)machine_of(b, ref) << SHAPE_BITS * (call->count - TEXT_ARGUMENTS);
    call->arguments[call->count++] = ref;
}

static void add_position(Builder *b, PanicCall *call, bool may_be_narrow) {
    tn_location at = b->site.location;
    uint32_t bits = column_bits(MACHINE_I32);
    bool is_narrow = may_be_narrow && at.column >> bits == 0 && at.line >> (32 - bits) == 0;
    Machine machine = is_narrow ? MACHINE_I32 : MACHINE_I64;
    add_word(b, call,
             emit_constant(b, machine, (uint64_t)at.line << column_bits(machine) | at.column));
}

/* Adds the value's words to the call, and writes what stands for it. Returns the text's end. */
static char *add_value(Builder *b, PanicCall *call, Shown value, char *text) {
    if (machine_of(b, value.ref) == MACHINE_I128) {
        add_word(b, call, scalar_resize(b, value.ref, MACHINE_I64, false));
        value.ref = emit_immediate(b, IR_SHR_UNSIGNED, value.ref, 64);
        value.ref = scalar_resize(b, value.ref, MACHINE_I64, false);
    } else if (value.kind == PANIC_FLOAT && value.bits > 64) {
        value.ref = resize_real(b, value.ref, MACHINE_F64);
        value.bits = 64;
    } else if (value.kind == PANIC_FLOAT && value.bits == 16) {
        value.ref = scalar_to_bits(b, value.ref);
    }
    /* Narrower ones would each need a handler, whose parameters LLVM's fast selector refuses. */
    Machine machine = machine_of(b, value.ref);
    if (machine == MACHINE_BOOL || machine == MACHINE_I8 || machine == MACHINE_I16)
        value.ref = scalar_resize(b, value.ref, MACHINE_I32, false);
    add_word(b, call, value.ref);
    if (value.kind == PANIC_TEXT) add_word(b, call, value.length);
    *text++ = PANIC_VALUE;
    if (value.recovery) *text++ = (char)value.recovery;
    *text++ = (char)value.kind;
    *text++ = (char)value.bits;
    return text;
}

/* The cause and the detail, as runtime/panic.h lays them out. A text that is the whole detail needs
 * no runtime to print it, so there the colon goes with the cause. */
static IrRef add_detail(Builder *b, PanicCall *call, const char *cause, const PanicDetail *detail) {
    char small[256];
    size_t cause_length = strlen(cause),
           size = cause_length + sizeof ": " + 2 * strlen(detail->text) + 1;
    char *text = size <= sizeof small ? small : arena_allocate(&b->m->arena, size);
    if (!text) return IR_NO_REF;
    bool is_text = detail->values[0].kind == PANIC_TEXT && strcmp(detail->text, "{}") == 0;
    add_position(b, call, !is_text);
    char *end = (char *)memcpy(text, cause, cause_length) + cause_length;
    if (!is_text) *end++ = '\0';
    if (cause_length) *end++ = ':', *end++ = ' ';
    if (is_text) *end++ = '\0';
    const Shown *value = detail->values;
    for (const char *at = detail->text; *at; at++) {
        char next = *at;
        if (LIKELY(next != '{' && next != PANIC_VALUE) || (next == '{' && at[1] != '}'))
            *end++ = next;
        else if (next == '{' && !b->site.failed)
            end = add_value(b, call, *value++, end), at++;
    }
    if (is_text) call->shape = SHAPE_OF_TEXT;
    return emit_text(b, text, (size_t)(end - text));
}

/* A null cause is one that only a front end's own handler needs a word for. */
static uint32_t add_panic_call(Builder *b, const char *cause, const char *unnamed,
                               const PanicDetail *detail) {
    if (b->site.failed) return 0;
    tn_location at = b->site.location;
    PanicCall call = {.count = TEXT_ARGUMENTS};
    if (detail && !b->m->panic_handler) {
        call.arguments[0] = add_detail(b, &call, cause ? cause : "", detail);
    } else {
        if (!cause) cause = unnamed;
        call.arguments[0] = emit_text(b, cause, strlen(cause));
        call.arguments[call.count++] = emit_constant(b, MACHINE_I32, at.line);
        call.arguments[call.count++] = emit_constant(b, MACHINE_I32, at.column);
    }
    Symbol *handler = call.shape ? default_panic_handler(b, call.shape) : find_panic_handler(b);
    const AbiPlan *plan = handler ? abi_plan(b->cx, handler->type) : NULL;
    if (!plan || !vector_reserve(b->heap, &b->draft.operands, call.count)) return 0;
    call.arguments[1] = emit_path(b, at.file);
    /* Every convention takes each of these scalars as one part. */
    uint32_t first = b->draft.operands.count;
    memcpy(b->draft.operands.items + first, call.arguments, call.count * sizeof(IrRef));
    b->draft.operands.count += call.count;
    IrRef callee = emit_symbol(b, handler);
    vector_push(b->heap, &b->draft.calls, {plan, callee, first});
    return b->draft.calls.count - 1;
}

void emit_panic_showing(Builder *b, IrRef condition, bool when, const char *cause,
                        const PanicDetail *detail) {
    uint128 known;
    if (constant_bits(b, condition, &known) && known != when) return;
    uint32_t call = add_panic_call(b, cause, "check failed", detail);
    cover(b, emit_with(b, IR_CHECK, when, MACHINE_NONE, condition, call, 0));
}

void emit_panic_if(Builder *b, IrRef condition, bool when, const char *cause) {
    emit_panic_showing(b, condition, when, cause, NULL);
}

void emit_panic(Builder *b, const char *cause, const PanicDetail *detail) {
    cover(b, emit_unary(b, IR_CALL, MACHINE_NONE, add_panic_call(b, cause, "panic", detail)));
    terminate(b, IR_UNREACHABLE, 0, 0, 0, 0);
}

/* ---- The public calls ---- */

static bool use_shown(Builder *b, tn_value handle, Shown *shown) {
    Value value;
    if (!use_value(b, handle, &value)) return false;
    const Type *type = value.type;
    *shown = (Shown){.ref = value.ref, .bits = 1};
    if (type->kind == TN_KIND_INT || type->kind == TN_KIND_ENUM || type->kind == TN_KIND_FLOAT) {
        *shown = shown_number(scalar_of(type), value.ref);
    } else if (type->kind == TN_KIND_BOOL) {
        shown->kind = PANIC_BOOL;
    } else if (type->kind == TN_KIND_POINTER) {
        shown->kind = PANIC_ADDRESS;
    } else if (type->kind == TN_KIND_SLICE && type->child->kind == TN_KIND_INT &&
               type->child->bits == 8) {
        shown->kind = PANIC_TEXT;
        shown->length = value.length;
    } else {
        return builder_fail_kind(b, "a number, an enum, a bool, a pointer or a slice of bytes",
                                 type);
    }
    return true;
}

static bool use_detail(Builder *b, const char *text, const tn_value *values, size_t count,
                       PanicDetail *detail) {
    *detail = (PanicDetail){.text = text ? text : ""};
    if (!builder_check_list(b, values, count)) return false;
    size_t wanted = 0;
    for (const char *at = detail->text; (at = strchr(at, '{')); at++) wanted += at[1] == '}';
    if (wanted != count) return builder_fail_count(b, "the detail shows", wanted, "value", count);
    if (count == 0 || count > MOST_PANIC_VALUES)
        return builder_fail(b, TN_ERROR_LIMIT, "a detail shows from 1 to %d values, not %zu",
                            MOST_PANIC_VALUES, count);
    for (size_t i = 0; i < count; i++)
        if (!use_shown(b, values[i], &detail->values[i])) return false;
    return true;
}

void tn_check(tn_builder *builder, tn_value condition, const char *cause) {
    Builder *b = ENTER(builder);
    IrRef ref;
    if (b && use_bool(b, condition, &ref)) emit_panic_if(b, ref, false, cause);
}

void tn_check_with(tn_builder *builder, tn_value condition, const char *cause, const char *detail,
                   const tn_value *values, size_t count) {
    Builder *b = ENTER(builder);
    IrRef ref;
    PanicDetail shown;
    if (b && use_bool(b, condition, &ref) && use_detail(b, detail, values, count, &shown))
        emit_panic_showing(b, ref, false, cause, &shown);
}

void tn_panic(tn_builder *builder, const char *cause) {
    Builder *b = ENTER(builder);
    if (b) emit_panic(b, cause, NULL);
}

void tn_panic_with(tn_builder *builder, const char *cause, const char *detail,
                   const tn_value *values, size_t count) {
    Builder *b = ENTER(builder);
    PanicDetail shown;
    if (b && use_detail(b, detail, values, count, &shown)) emit_panic(b, cause, &shown);
}
