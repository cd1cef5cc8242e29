/* Writes the table of runtime/root_table.h, and refuses the types that it cannot describe. */
#include "runtime/root_table.h"

#include "base/map.h"
#include "ir/root_lives.h"

typedef struct TableWriter {
    tn_context *cx;
    const char *function, *deed; /* for an error */
    Buffer bytes;
    Map shapes; /* a type's index, to the position of its shape */
} TableWriter;

static void put_number(char *bytes, uint32_t number) {
    for (int i = 0; i < 4; i++) bytes[i] = (char)(number >> 8 * i);
}

static void add_numbers(TableWriter *w, const uint32_t *numbers, size_t count) {
    char *bytes = buffer_extend(&w->bytes, 4 * count);
    for (size_t i = 0; bytes && i < count; i++) put_number(bytes + 4 * i, numbers[i]);
}

#define ADD(w, ...) \
    add_numbers(w, (const uint32_t[]){__VA_ARGS__}, sizeof(uint32_t[]){__VA_ARGS__} / 4)

static uint32_t next_position(const TableWriter *w) {
    return (uint32_t)(w->bytes.length / 4);
}

/* ---- Shapes ---- */

static uint32_t shape_of(const TableWriter *w, const Type *type) {
    return (uint32_t)map_get(&w->shapes, type->index);
}

static void add_variant(TableWriter *w, const Type *type, uint32_t variant) {
    const Field *field = &type->fields[variant];
    const Tag *tag = &type->tag;
    bool is_untagged = tag->in_niche && variant == tag->untagged;
    uint64_t first = is_untagged ? tag->first : (uint64_t)type_tag_value(type, variant);
    ADD(w, is_untagged ? STEP_UNLESS : STEP_IF, field->offset, shape_of(w, field->type),
        tag->offset, tag->size, (uint32_t)first, first >> 32,
        is_untagged ? type->field_count - 1 : 1);
}

static void add_steps(TableWriter *w, const Type *type) {
    if (type_is_address(type)) {
        ADD(w, STEP_POINTER, 0);
        return;
    }
    if (type->kind == TN_KIND_ARRAY)
        ADD(w, STEP_REPEAT, 0, shape_of(w, type->child), type->length, type->child->size);
    for (uint32_t i = 0; i < type->field_count; i++) {
        const Field *field = &type->fields[i];
        if (!field->type->has_roots) continue;
        if (type->tag.size)
            add_variant(w, type, i);
        else if (type_is_address(field->type))
            ADD(w, STEP_POINTER, field->offset);
        else
            ADD(w, STEP_REPEAT, field->offset, shape_of(w, field->type), 1, 0);
    }
}

static bool check_describable(TableWriter *w, const Type *type) {
    const char *fault = type->kind == TN_KIND_UNION ? "has no tag to say when they are there"
                        : type->tag.size > sizeof(uint64_t) ? "has a tag of over 64 bits"
                        : type->size > UINT32_MAX           ? "is over 4 GiB"
                                                            : NULL;
    return !fault || context_fail_types(w->cx, NULL, type, "'%s' %s in %s, which %s", w->function,
                                        w->deed, type_name(w->cx, type), fault);
}

/* Those of its parts come first. */
static bool add_shape(TableWriter *w, const Type *type) {
    if (!type->has_roots || shape_of(w, type)) return true;
    if (!check_describable(w, type)) return false;
    if (type->kind == TN_KIND_ARRAY && !add_shape(w, type->child)) return false;
    for (uint32_t i = 0; i < type->field_count; i++)
        if (!add_shape(w, type->fields[i].type)) return false;
    uint32_t position = next_position(w);
    add_steps(w, type);
    ADD(w, STEP_END);
    return !w->bytes.failed && map_put(&w->cx->heap, &w->shapes, type->index, position);
}

/* ---- The whole ---- */

static bool write_table(TableWriter *w, const RootLives *lives) {
    ADD(w, 0, lives->spans.count);
    VECTOR_EACH (root, &lives->roots)
        if (root->is_reported && root->type &&
            !(type_check_walk(w->cx, root->type) && add_shape(w, root->type)))
            return false;
    uint32_t first_entry = next_position(w);
    VECTOR_EACH (span, &lives->spans) {
        const Root *root = &lives->roots.items[span->root];
        ADD(w, span->first, span->end - span->first, root->word,
            root->type ? shape_of(w, root->type) : 0);
    }
    if (!w->bytes.failed) put_number(w->bytes.bytes, first_entry);
    return !w->bytes.failed;
}

static TableWriter start_table(tn_module *m, SymbolId function, const char *deed) {
    return (TableWriter){m->cx, symbol_label(module_symbol(m, function)), deed,
                         .bytes.heap = &m->cx->heap};
}

static Symbol *finish_table(tn_module *m, TableWriter *w, bool is_whole) {
    Symbol *table = is_whole ? module_string(m, w->bytes.bytes, w->bytes.length) : NULL;
    map_free(&m->cx->heap, &w->shapes);
    buffer_free(&w->bytes);
    return table;
}

Symbol *root_table_make(tn_module *m, const IrFunction *function, const RootLives *lives) {
    TableWriter w = start_table(m, function->symbol, "keeps managed pointers across a call");
    return finish_table(m, &w, write_table(&w, lives));
}

Symbol *ir_thrown_root_table(tn_module *m, SymbolId thrower, const Type *type) {
    TableWriter w = start_table(m, thrower, "throws managed pointers");
    ADD(&w, 0);
    bool is_whole = type_check_walk(m->cx, type) && add_shape(&w, type);
    if (is_whole) put_number(w.bytes.bytes, shape_of(&w, type));
    return finish_table(m, &w, is_whole);
}
