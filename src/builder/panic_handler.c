/* The handlers that a module gets when it chooses none, written as a front end would write them.
 *
 * They hand the panic to the runtime, which knows guards, values and traces. An object may be
 * linked without it, so they import it weakly, and can say where and why with the C library alone.
 * There is one for each list of value types, so that a check passes its values as they are.
 * A freestanding target has nowhere to print, so there they trap. */
#include "builder/panic.h"
#include "tenon/tenon.h"

enum { MESSAGE_SIZE = 1024, STANDARD_ERROR = 2 };
enum { CAUSE, FILE_NAME, POSITION, FIRST_WORD, MOST_PARAMS = FIRST_WORD + 2 * MOST_PANIC_VALUES };

/* The handler that is being built. */
typedef struct Handler {
    tn_module *m;
    tn_builder *b;
    HandlerShape shape;
    Machine params[MOST_PARAMS];
    uint32_t param_count;
    tn_value line, column;
} Handler;

typedef struct DefaultHandler {
    struct DefaultHandler *next;
    HandlerShape shape;
    SymbolId symbol;
} DefaultHandler;

static tn_type text_type(tn_context *cx) {
    return tn_pointer(cx, tn_uint(cx, 8), TN_POINTER_MANY | TN_POINTER_CONST);
}

tn_type tn_panic_signature(tn_context *cx) {
    tn_type text = text_type(cx), number = tn_uint(cx, 32);
    return TN_SIGNATURE(cx, tn_void(cx), text, text, number, number);
}

static Symbol *import_symbol(tn_module *m, const char *name, tn_type signature) {
    Type *type = type_from_handle(m->cx, signature);
    return type ? module_support(m, SYMBOL_FUNCTION, name, type) : NULL;
}

static tn_func import(tn_module *m, const char *name, tn_type signature) {
    return (tn_func){symbol_handle(m, import_symbol(m, name, signature))};
}

/* ---- With the runtime ---- */

static tn_value as_word(tn_context *cx, tn_builder *b, tn_value value, Machine machine) {
    if (machine == MACHINE_POINTER) value = tn_bit_cast(b, tn_usize(cx), value);
    if (machine_is_float(machine))
        value = tn_bit_cast(b, tn_uint(cx, machine == MACHINE_F32 ? 32 : 64), value);
    return tn_cast(b, TN_UNCHECKED, tn_uint(cx, 64), value);
}

static tn_value gather_words(const Handler *h) {
    tn_context *cx = h->m->cx;
    tn_builder *b = h->b;
    tn_type pointer = tn_optional(cx, text_type(cx));
    if (!h->shape) return tn_make_null(b, pointer);
    tn_place words = tn_local(b, tn_array(cx, tn_uint(cx, 64), h->param_count - FIRST_WORD), NULL);
    for (uint32_t i = FIRST_WORD; i < h->param_count; i++)
        tn_store(b, tn_element(b, words, tn_uint_value(b, tn_usize(cx), i - FIRST_WORD)),
                 as_word(cx, b, tn_param(b, i), h->params[i]));
    return tn_bit_cast(b, pointer, tn_address(b, words));
}

static void go_on_unless_null(const Handler *h, tn_value pointer, tn_block absent) {
    tn_builder *b = h->b;
    tn_type usize = tn_usize(h->m->cx);
    tn_block present = tn_block_new(b);
    tn_value address = tn_bit_cast(b, usize, pointer);
    tn_branch(b, tn_compare(b, TN_NE, address, tn_uint_value(b, usize, 0)), present, absent);
    tn_position(b, present);
}

/* What a weak import would have been bound to, had Apple's linker allowed one. */
static tn_value find_in_process(const Handler *h, const char *name, tn_type type, tn_block absent) {
    enum { RTLD_DEFAULT = -2 };
    tn_context *cx = h->m->cx;
    tn_builder *b = h->b;
    tn_func find =
        import(h->m, "dlsym", TN_SIGNATURE(cx, tn_usize(cx), tn_isize(cx), text_type(cx)));
    tn_value found = tn_call(b, find,
                             TN_VALUES(tn_int_value(b, tn_isize(cx), RTLD_DEFAULT),
                                       tn_string_value(b, name, strlen(name))));
    go_on_unless_null(h, found, absent);
    return tn_bit_cast(b, type, found);
}

static void try_runtime(const Handler *h) {
    static const char name[] = "tn_rt_panic";
    tn_module *m = h->m;
    tn_builder *b = h->b;
    tn_context *cx = m->cx;
    tn_type text = text_type(cx), number = tn_uint(cx, 32);
    Symbol *symbol = import_symbol(
        m, name, TN_SIGNATURE(cx, tn_void(cx), text, text, number, number, tn_optional(cx, text)));
    if (symbol) symbol->linkage = TN_LINKAGE_WEAK;
    tn_func raise = {symbol_handle(m, symbol)};
    tn_block absent = tn_block_new(b);
    tn_value address = tn_func_value(b, raise);
    go_on_unless_null(h, address, absent);
    const tn_value site[] = {tn_param(b, CAUSE), tn_param(b, FILE_NAME), h->line, h->column,
                             gather_words(h)};
    tn_call(b, raise, site, COUNT_OF(site));
    if (cx->target->object_format == OBJECT_MACHO) /* see symbol_needs_placeholder */
        tn_call_indirect(b, find_in_process(h, name, tn_value_type(b, address), absent), site,
                         COUNT_OF(site));
    tn_unreachable(b);
    tn_position(b, absent);
}

/* ---- Without it ---- */

static tn_value format_message(const Handler *h, const char *format) {
    tn_module *m = h->m;
    tn_builder *b = h->b;
    tn_context *cx = m->cx;
    tn_type text = text_type(cx), usize = tn_usize(cx);
    tn_func print = import(
        m, "snprintf",
        tn_signature(cx, tn_c(cx, TN_C_INT), TN_TYPES(text, usize, text), TN_SIGNATURE_VARIADIC));
    tn_place space = tn_local(b, tn_array(cx, tn_uint(cx, 8), MESSAGE_SIZE), NULL);
    tn_value message = tn_bit_cast(b, text, tn_address(b, space));
    tn_value size = tn_uint_value(b, usize, MESSAGE_SIZE);
    tn_call(b, print,
            TN_VALUES(message, size, tn_string_value(b, format, strlen(format)),
                      tn_param(b, FILE_NAME), h->line, h->column, tn_param(b, CAUSE)));
    return message;
}

static void write_text(tn_module *m, tn_builder *b, tn_value bytes, tn_value length) {
    tn_context *cx = m->cx;
    tn_type c_int = tn_c(cx, TN_C_INT);
    tn_func write = import(m, cx->target->object_format == OBJECT_COFF ? "_write" : "write",
                           TN_SIGNATURE(cx, tn_isize(cx), c_int, text_type(cx), tn_usize(cx)));
    tn_call(b, write, TN_VALUES(tn_int_value(b, c_int, STANDARD_ERROR), bytes, length));
}

/* What the program has printed so far comes out first. */
static void print_and_abort(const Handler *h) {
    tn_module *m = h->m;
    tn_builder *b = h->b;
    bool has_text = h->shape == SHAPE_OF_TEXT;
    tn_context *cx = m->cx;
    tn_type text = text_type(cx), usize = tn_usize(cx), stream = tn_optional(cx, text);
    tn_func flush = import(m, "fflush", TN_SIGNATURE(cx, tn_c(cx, TN_C_INT), stream));
    tn_func measure = import(m, "strlen", TN_SIGNATURE(cx, usize, text));
    tn_call(b, flush, TN_VALUES(tn_make_null(b, stream)));
    tn_value message =
        format_message(h, has_text ? "%s:%u:%u: panic: %s" : "%s:%u:%u: panic: %s\n");
    write_text(m, b, message, tn_call(b, measure, TN_VALUES(message)));
    if (has_text) {
        write_text(m, b, tn_param(b, FIRST_WORD), tn_param(b, FIRST_WORD + 1));
        write_text(m, b, tn_string_value(b, "\n", 1), tn_uint_value(b, usize, 1));
    }
    tn_call(b, import(m, "abort", TN_SIGNATURE(cx, tn_void(cx))), NULL, 0);
}

/* ---- A handler ---- */

static tn_type word_type(tn_context *cx, Machine machine) {
    if (machine == MACHINE_POINTER) return text_type(cx);
    if (machine_is_float(machine)) return tn_float(cx, machine == MACHINE_F32 ? 32 : 64);
    return tn_uint(cx, machine_integer_bits(machine));
}

static tn_func declare_handler(const Handler *h) {
    tn_module *m = h->m;
    tn_context *cx = m->cx;
    tn_type params[MOST_PARAMS];
    for (uint32_t i = 0; i < h->param_count; i++) params[i] = word_type(cx, h->params[i]);
    tn_func handler = tn_declare(m, NULL, tn_signature(cx, tn_void(cx), params, h->param_count, 0));
    tn_set_source(m, handler.symbol, "tenon_panic", (tn_location){0});
    tn_add_attributes(m, handler, TN_FUNC_NORETURN | TN_FUNC_COLD | TN_FUNC_NOINLINE);
    return handler;
}

static void spell_params(Handler *h, Machine usize) {
    HandlerShape shape = h->shape;
    if (!shape) shape = MACHINE_I32 | MACHINE_I32 << SHAPE_BITS;
    if (shape == SHAPE_OF_TEXT)
        shape = MACHINE_I64 | MACHINE_POINTER << SHAPE_BITS | (HandlerShape)usize << 2 * SHAPE_BITS;
    h->params[CAUSE] = h->params[FILE_NAME] = MACHINE_POINTER;
    for (h->param_count = POSITION; shape; shape >>= SHAPE_BITS)
        h->params[h->param_count++] = shape & ((1 << SHAPE_BITS) - 1);
}

static void receive_position(Handler *h) {
    tn_builder *b = h->b;
    tn_value position = tn_param(b, POSITION);
    if (!h->shape) {
        h->line = position;
        h->column = tn_param(b, POSITION + 1);
        return;
    }
    tn_type type = tn_value_type(b, position), number = tn_uint(h->m->cx, 32);
    uint32_t bits = column_bits(h->params[POSITION]);
    tn_value line = tn_binary(b, TN_SHR, TN_UNCHECKED, position, tn_uint_value(b, type, bits));
    tn_value mask = tn_uint_value(b, type, (uint64_t)low_bits(bits));
    h->line = tn_cast(b, TN_UNCHECKED, number, line);
    h->column =
        tn_cast(b, TN_UNCHECKED, number, tn_binary(b, TN_AND, TN_UNCHECKED, position, mask));
}

/* `plain` is the handler without values, or NULL if this one is to print for itself. */
static void report(Handler *h, const Symbol *plain) {
    tn_builder *b = h->b;
    receive_position(h);
    try_runtime(h);
    if (plain)
        tn_call(b, (tn_func){symbol_handle(h->m, plain)},
                TN_VALUES(tn_param(b, CAUSE), tn_param(b, FILE_NAME), h->line, h->column));
    else
        print_and_abort(h);
}

static SymbolId build_handler(tn_module *m, HandlerShape shape, Machine usize,
                              const Symbol *plain) {
    Handler h = {.m = m, .shape = shape};
    spell_params(&h, usize);
    tn_func handler = declare_handler(&h);
    tn_builder *b = h.b = tn_begin(m, handler);
    if (m->cx->target->is_freestanding)
        tn_trap(b);
    else
        report(&h, plain);
    if (!tn_is_terminated(b)) tn_unreachable(b);
    if (tn_end(b)) return handler.symbol.index;
    tn_drop(m, handler);
    return 0;
}

Symbol *default_panic_handler(Builder *b, HandlerShape shape) {
    tn_module *m = b->m;
    for (const DefaultHandler *known = m->default_handlers; known; known = known->next)
        if (known->shape == shape) return b->site.failed ? NULL : module_symbol(m, known->symbol);

    const Symbol *plain = shape && shape != SHAPE_OF_TEXT ? default_panic_handler(b, 0) : NULL;
    DefaultHandler *entry = arena_allocate(&m->arena, sizeof *entry);
    SymbolId symbol = entry && !b->site.failed ? build_handler(m, shape, b->usize, plain) : 0;
    b->cx->site = &b->site;
    b->site.failed |= !symbol;
    if (!symbol) return NULL;
    *entry = (DefaultHandler){m->default_handlers, shape, symbol};
    m->default_handlers = entry;
    return module_symbol(m, symbol);
}
