/* What a library's table says for reloading: the defaults and witnesses of the types that outlast a
 * call, declared renames, and names that an edit elsewhere in the program does not change. */
#include "host/path.h"
#include "lang/generic/generic.h"
#include "lang/type/lower.h"
#include "tenon/reflect.h"

#include <stdlib.h>

/* ---- Types ---- */

void table_reach(Sema *s, Type *type) {
    TableWork *work = &s->table;
    if (!s->options.has_table || !type || map_get(&work->reached, (uintptr_t)type)) return;
    map_set(&s->syntax.heap, &work->reached, (uintptr_t)type, 1);
    vector_add(&s->syntax.heap, &work->types, type);
}

void table_list(Sema *s, Listed listed) {
    if (!s->options.has_table) return;
    vector_add(&s->syntax.heap, &s->table.listed, listed);
    if (listed.function && listed.function->type->signature->convention == CONVENTION_C)
        table_reach(s, listed.function->type);
    if (listed.declaration && listed.declaration->global.symbol.owner)
        table_reach(s, listed.declaration->location.type);
}

typedef struct FieldOf {
    Type *record;
    uint32_t index;
} FieldOf;

static void give_default(Sema *s, void *subject) {
    const FieldOf *field = subject;
    const Value *value = field_default(s, field->record, field->index);
    if (!value) return;
    Type *type = field_type(s, field->record, field->index);
    tn_type record = lower_type(s, field->record);
    if (tn_kind_of(s->cx, tn_field_type(s->cx, record, field->index)) == TN_KIND_VOID) return;
    Value stored = value_recast(s, *value, type);
    if (type_is_packed(field->record) && packed_form(s, type) != type)
        stored = constant_bit_cast(s, packed_form(s, type), stored);
    tn_set_default(s->module, record, field->index, lower_first_value(s, stored));
}

/* A program need never have evaluated a default, so a faulty one is only left out. */
static void describe_record(Sema *s, Type *type) {
    for (uint32_t i = 0; i < type->record->field_count; i++) {
        if (type->record->fields[i].is_comptime) continue;
        table_reach(s, field_type(s, type, i));
        if (type->kind == TYPE_STRUCT) attempt_quietly(s, give_default, &(FieldOf){type, i});
    }
}

static void describe_type(Sema *s, void *subject) {
    Type *type = subject;
    bool is_function = type->kind == TYPE_FUNCTION;
    if (type_mentions(s, type) ||
        (is_function ? type->signature->is_generic : type_is_comptime_only(s, type)))
        return;
    s->table.may_point_to_code |=
        type->kind == TYPE_POINTER &&
        (type->child->kind == TYPE_FUNCTION || type->child->kind == TYPE_OPAQUE ||
         type->child->kind == TYPE_VOID);
    for (uint32_t i = 0; is_function && i < type->signature->count; i++)
        table_reach(s, type->signature->parameters[i].type);
    table_reach(s, type->child);
    bool is_record = type->kind == TYPE_STRUCT || type->kind == TYPE_UNION;
    if (is_record) describe_record(s, type);
    /* Asking has the witnesses declared, while their bodies can still be built. */
    if (is_record || type->kind == TYPE_ERROR_UNION) tn_witness_flags(s->cx, lower_type(s, type));
}

bool table_describe_next(Sema *s) {
    TableWork *work = &s->table;
    if (work->types_done == work->types.count) return false;
    attempt(s, describe_type, work->types.items[work->types_done++]);
    return true;
}

/* ---- Names ---- */

/* A container without a name is called after its line, as in `game__struct_12`. */
static void drop_line_numbers(char *name) {
    for (char *at = name; (at = strstr(at, "__"));) {
        at += strspn(at, "_");
        at += strspn(at, "abcdefghijklmnopqrstuvwxyz");
        size_t digits = *at == '_' ? strspn(at + 1, "0123456789") : 0;
        if (digits) memmove(at, at + 1 + digits, strlen(at + digits));
    }
}

/* A name in the root file loses the file's, and one in another folder gains the way there. */
static const char *lasting_name(Sema *s, const char *qualified, Position at) {
    const Source *source = source_at(&s->syntax, at), *root = s->syntax.sources.items[0];
    const char *folder = source->path, *stem = record_name(s, s->root);
    if (strncmp(folder, root->path, (size_t)path_folder_length(root->path)) == 0)
        folder += path_folder_length(root->path);
    if (source == root && strncmp(qualified, stem, strlen(stem)) == 0) {
        qualified += strlen(stem);
        qualified += *qualified == '.';
    }
    if (!path_folder_length(folder) && !strstr(qualified, "__")) return qualified;
    char *name =
        (char *)syntax_format(&s->syntax, "%.*s%s", path_folder_length(folder), folder, qualified);
    drop_line_numbers(name);
    return name;
}

static const char *member_lasting_name(Sema *s, Type *container, const char *member) {
    return lasting_name(s, syntax_format(&s->syntax, "%s.%s", type_text(s, container), member),
                        container->record->space->node->node.at);
}

static void name_symbol(Sema *s, const Listed *listed) {
    const Declaration *global = listed->declaration;
    if (global) {
        const char *name = text_of(s, member_name(global->node));
        tn_set_table_name(s->module, listed->symbol,
                          member_lasting_name(s, global->space->type, name));
        tn_explain_global(s->module, (tn_global){listed->symbol},
                          explained_as(s, global->location.type));
    } else if (s->table.may_point_to_code) {
        tn_set_table_name(s->module, listed->symbol,
                          lasting_name(s, function_name(s, listed->function), listed->at));
    }
}

/* ---- Renames: `pub const tenon_renamed = .{ .hp = "health", .mana = null };` ---- */

/* It is of the container's fields and of its declarations, whichever has the name. */
static void add_rename(Sema *s, Type *container, const char *from, const char *to) {
    if (container->record->field_count) tn_add_rename(s->module, type_text(s, container), from, to);
    tn_add_rename(s->module, NULL, member_lasting_name(s, container, from),
                  to ? member_lasting_name(s, container, to) : NULL);
}

static void add_renames(Sema *s, void *subject) {
    Declaration *declaration = subject;
    s->at = declaration->node->at;
    Value list = load(s, declaration_location(s, declaration));
    if (list.type->kind != TYPE_STRUCT || !list.type->record->is_literal)
        fail(s, "'tenon_renamed' must be a list such as .{ .old_name = \"new_name\" }");
    for (uint32_t i = 0; i < list.type->record->field_count; i++) {
        Value to = value_item(s, list, i);
        add_rename(s, declaration->space->type, text_of(s, list.type->record->fields[i].name),
                   to.kind == VALUE_NULL
                       ? NULL
                       : text_of(s, value_text(s, coerce(s, to, s->types.string))));
    }
}

static void look_for_renames(Sema *s, Type *container) {
    Declaration *list = declaration_find(s, container, name_of(s, "tenon_renamed"));
    if (!list || map_get(&s->table.reached, (uintptr_t)list)) return;
    map_set(&s->syntax.heap, &s->table.reached, (uintptr_t)list, 1);
    attempt(s, add_renames, list);
}

static int compare_positions(const void *a, const void *b) {
    const Listed *x = a, *y = b;
    if (x->at != y->at) return x->at < y->at ? -1 : 1;
    return x->symbol.index < y->symbol.index ? -1 : 1;
}

void table_finish(Sema *s) {
    TableWork *work = &s->table;
    if (!work->listed.count) return;
    qsort(work->listed.items, work->listed.count, sizeof(Listed), compare_positions);
    Namespace *latest = NULL;
    for (uint32_t i = 0; i < work->listed.count; i++) {
        Listed listed = work->listed.items[i];
        Namespace *space = listed.function ? listed.function->space : listed.declaration->space;
        name_symbol(s, &listed);
        if (space != latest) look_for_renames(s, (latest = space)->type);
    }
    VECTOR_EACH (type, &work->types) look_for_renames(s, *type);
}
