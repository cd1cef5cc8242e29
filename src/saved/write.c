/* Writes a module's symbols, and puts the parts of a stored body in order. */
#include "ir/alias.h"
#include "ir/linkage.h"
#include "saved/writer.h"

static const char out_of_memory[] = "out of memory";

/* ---- Numbers and texts ---- */

void put_wide(Writer *w, uint128 number) {
    uint8_t bytes[19];
    size_t count = 0;
    for (; number >= 0x80; number >>= 7) bytes[count++] = (uint8_t)number | 0x80;
    bytes[count++] = (uint8_t)number;
    buffer_append(w->out, bytes, count);
}

/* The sign goes to the lowest bit. */
void put_signed(Writer *w, int64_t number) {
    put_number(w, number < 0 ? ~((uint64_t)number << 1) : (uint64_t)number << 1);
}

void put_text(Writer *w, const char *text) {
    size_t size = text ? strlen(text) + 1 : 0;
    put_number(w, size);
    if (text) buffer_append(w->out, text, size);
}

void put_word(Writer *w, uint32_t word) {
    if (word == NO_WORD) w->failure = "it holds an instruction that the format has no word for";
    put_number(w, word);
}

void writer_run_out(Writer *w) {
    w->failure = out_of_memory;
}

uint32_t writer_number(Writer *w, Numbering *numbering, uintptr_t key) {
    uint32_t known = (uint32_t)map_get(&numbering->numbers, key);
    if (known) return known;
    if (!vector_push(w->heap, &numbering->keys, key) ||
        !map_put(w->heap, &numbering->numbers, key, numbering->keys.count))
        writer_run_out(w);
    return numbering->keys.count;
}

void put_location(Writer *w, tn_location location) {
    bool has_file = tn_source_path(w->m->cx, location.file);
    put_number(w, has_file ? writer_number(w, &w->files, location.file) : 0);
    put_number(w, location.line);
    put_number(w, location.column);
}

void put_symbol(Writer *w, SymbolId id) {
    put_number(w, w->encoding.chosen ? map_get(&w->symbols.numbers, id) : id);
}

/* ---- Symbols ---- */

static uint32_t flags_of(const Symbol *symbol) {
    return (symbol->kind == SYMBOL_FUNCTION ? STORED_FUNCTION : 0) |
           (symbol->is_const ? STORED_CONST : 0) |
           (symbol->is_thread_local ? STORED_THREAD_LOCAL : 0) |
           (symbol->is_literal ? STORED_LITERAL : 0) | (symbol->is_support ? STORED_SUPPORT : 0) |
           (symbol->is_kept ? STORED_KEPT : 0) | (symbol->is_startup ? STORED_STARTUP : 0) |
           (symbol->uses_trampoline ? STORED_TRAMPOLINE : 0) |
           (symbol->is_unlisted ? STORED_UNLISTED : 0);
}

static void write_function_traits(Writer *w, const Symbol *function) {
    put_number(w, function->attributes);
    put_text(w, function->features);
    uint32_t count = function->param_attributes ? function->type->param_count : 0;
    put_number(w, count);
    for (uint32_t i = 0; i < count; i++) put_number(w, function->param_attributes[i]);
}

/* A superseded symbol has given its name away, and nothing uses it. */
static void write_declaration(Writer *w, const Symbol *symbol) {
    put_number(w, flags_of(symbol));
    put_text(w, symbol->is_superseded ? NULL : symbol->name);
    put_type(w, symbol->type, symbol->spelling);
    put_number(w, symbol->is_superseded ? TN_LINKAGE_INTERNAL : symbol->linkage);
    put_number(w, symbol->visibility);
    put_number(w, symbol->alignment);
    put_text(w, symbol->section);
    put_text(w, symbol->chosen_group ? module_group_name(w->m, symbol->chosen_group) : NULL);
    put_text(w, symbol->source_name);
    put_location(w, symbol->location);
    if (symbol->kind == SYMBOL_FUNCTION) write_function_traits(w, symbol);
    if (symbol->is_thread_local) put_number(w, symbol->thread_model);
}

static void write_value(Writer *w, const Constant *value) {
    put_number(w, (value->bytes ? STORED_HAS_BYTES : 0) |
                      (value->is_undefined ? STORED_UNDEFINED : 0) |
                      (value->is_raw ? STORED_RAW_BYTES : 0));
    if (value->bytes) buffer_append(w->out, value->bytes, value->type->size);
    put_number(w, value->relocation_count);
    for (uint32_t i = 0; i < value->relocation_count; i++) {
        put_number(w, value->relocations[i].offset);
        put_symbol(w, value->relocations[i].symbol);
        put_signed(w, value->relocations[i].addend);
    }
}

static void write_definition(Writer *w, const Symbol *symbol, bool is_whole) {
    if (!is_whole || symbol->state == SYMBOL_DECLARED) {
        put_number(w, STORED_DECLARED);
    } else if (symbol->state == SYMBOL_DROPPED) {
        put_number(w, STORED_DROPPED);
    } else if (symbol->state == SYMBOL_ALIAS) {
        put_number(w, STORED_ALIAS);
        put_symbol(w, symbol->aliased);
    } else {
        put_number(w, STORED_DEFINED);
        if (symbol->body)
            write_body(w, symbol->body);
        else
            write_value(w, symbol->value);
    }
}

static Chosen chosen_at(const Writer *w, uint32_t position) {
    return w->encoding.chosen ? w->encoding.chosen[position] : (Chosen){position + 1, true};
}

static void write_symbols(Writer *w) {
    const tn_module *m = w->m;
    uint32_t class_count = w->encoding.omits_alias_classes ? 0 : m->alias_classes.count;
    put_number(w, class_count);
    for (AliasId id = 1; id <= class_count; id++) put_number(w, module_alias_class(m, id)->parent);

    uint32_t count = w->encoding.chosen ? w->encoding.chosen_count : m->symbols.count - 1;
    put_number(w, count);
    for (uint32_t i = 0; i < count; i++) {
        if (w->encoding.chosen) writer_number(w, &w->symbols, chosen_at(w, i).id);
        write_declaration(w, module_symbol(m, chosen_at(w, i).id));
    }
    for (uint32_t i = 0; i < count; i++)
        write_definition(w, module_symbol(m, chosen_at(w, i).id), chosen_at(w, i).is_whole);
    put_symbol(w, m->panic_handler);
}

/* ---- The whole ---- */

static void write_front(Writer *w) {
    const tn_context *cx = w->m->cx;
    put_text(w, cx->target->facts.triple);
    put_text(w, cx->cpu);
    put_text(w, cx->features);
    put_text(w, w->m->name);
    put_number(w, w->files.keys.count);
    VECTOR_EACH (file, &w->files.keys) put_text(w, tn_source_path(cx, (tn_file)*file));
}

static void move_part(Writer *w, Buffer *part) {
    if (part->length) buffer_append(w->out, part->bytes, part->length);
    if (part->failed) writer_run_out(w);
    buffer_free(part);
}

static void free_numbering(Writer *w, Numbering *numbering) {
    map_free(w->heap, &numbering->numbers);
    vector_free(w->heap, &numbering->keys);
}

/* Each part is written before those that it refers to, and read after them. */
const char *module_encode(const tn_module *m, Encoding encoding, Buffer *bytes) {
    if (m->discards_bodies) return "tn_compile_once does not keep its IR";
    Writer w = {.m = m, .encoding = encoding, .heap = bytes->heap};
    Buffer symbols = {.heap = w.heap}, plans = symbols, types = symbols, witnesses = symbols;
    w.out = &symbols;
    write_symbols(&w);
    w.out = &plans;
    write_plans(&w);
    w.out = &types;
    write_types(&w, &witnesses);

    w.out = bytes;
    write_front(&w);
    put_number(&w, w.types.keys.count);
    move_part(&w, &types);
    move_part(&w, &plans);
    move_part(&w, &symbols);
    move_part(&w, &witnesses);
    put_type(&w, NULL, NULL);

    free_numbering(&w, &w.files);
    free_numbering(&w, &w.types);
    free_numbering(&w, &w.plans);
    free_numbering(&w, &w.symbols);
    vector_free(w.heap, &w.renumbered);
    return bytes->failed ? out_of_memory : w.failure;
}
