/* The names of types and functions, as Zig spells them. */
#include "host/path.h"
#include "lang/analysis/analysis.h"

#include <stdlib.h>

/* A type can double its name at each step of its making, so names are cut off here. */
enum { LONGEST_NAME = 4096 };

/* A name being put together in the arena, where giving up halfway leaks nothing. */
typedef struct Text {
    Sema *s;
    char *bytes;
    size_t length, capacity;
} Text;

static bool is_full(const Text *text) {
    return text->length >= LONGEST_NAME;
}

static void add_at_most(Text *text, const char *more, size_t most) {
    size_t length = strnlen(more, min_u64(most, LONGEST_NAME - text->length));
    if (text->length + length >= text->capacity) {
        text->capacity = 2 * (text->length + length) + 32;
        char *bytes = arena_allocate(&text->s->syntax.arena, text->capacity);
        text->bytes = text->length ? memcpy(bytes, text->bytes, text->length) : bytes;
    }
    memcpy(text->bytes + text->length, more, length);
    text->bytes[text->length += length] = '\0';
}

static void add(Text *text, const char *more) {
    add_at_most(text, more, LONGEST_NAME);
}

static const char *finish(const Text *text) {
    arena_shrink(&text->s->syntax.arena, text->bytes, text->capacity, text->length + 1);
    return text->bytes;
}

static void add_number(Text *text, const char *prefix, uint64_t number) {
    add(text, syntax_format(&text->s->syntax, "%s%llu", prefix, (unsigned long long)number));
}

static void add_value(Text *text, const char *prefix, const Value *value) {
    if (!value) return;
    add(text, prefix);
    add(text, value_name(text->s, *value));
}

static void add_type(Text *text, Type *type);

static void add_pointer(Text *text, Type *type) {
    static const char *const openings[] = {
        [POINTER_ONE] = "*", [POINTER_MANY] = "[*", [POINTER_SLICE] = "[", [POINTER_C] = "[*c"};
    Access access = type->access;
    add(text, openings[type->pointer_size]);
    add_value(text, ":", type->sentinel);
    if (type->pointer_size != POINTER_ONE) add(text, "]");
    if (access.allows_zero && type->pointer_size != POINTER_C) add(text, "allowzero ");
    if (access.alignment || access.host_size) {
        add_number(text, "align(", access_alignment(text->s, access, type->child));
        if (access.host_size) add_number(text, ":", access.bit_offset);
        if (access.host_size) add_number(text, ":", access.host_size);
        add(text, ") ");
    }
    if (access.is_const) add(text, "const ");
    if (access.is_volatile) add(text, "volatile ");
    add_type(text, type->child);
}

static void add_signature(Text *text, Type *type) {
    static const char *const conventions[] = {[CONVENTION_AUTO] = "",
                                              [CONVENTION_C] = "callconv(.c) ",
                                              [CONVENTION_NAKED] = "callconv(.naked) ",
                                              [CONVENTION_INLINE] = "callconv(.@\"inline\") "};
    const Signature *signature = type->signature;
    add(text, "fn (");
    for (uint32_t i = 0; i < signature->count; i++) {
        const Parameter *parameter = &signature->parameters[i];
        if (i) add(text, ", ");
        if (parameter->is_comptime) add(text, "comptime ");
        if (parameter->is_noalias) add(text, "noalias ");
        add_type(text, parameter->type);
    }
    if (signature->is_variadic) add(text, signature->count ? ", ..." : "...");
    add(text, ") ");
    add(text, conventions[signature->convention]);
    add_type(text, type->child);
}

static int compare_texts(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

static void add_error_set(Text *text, const ErrorSet *set) {
    Sema *s = text->s;
    if (set->is_inferred) {
        add(text, "@typeInfo(@typeInfo(@TypeOf(");
        add(text, function_name(s, set->function));
        add(text, ")).@\"fn\".return_type.?).error_union.error_set");
        return;
    }
    const char **names = SCRATCH_ARRAY(s, const char *, set->count);
    for (uint32_t i = 0; i < set->count; i++)
        names[i] = text_of(s, s->error_names.items[set->codes[i] - 1]);
    if (set->count > 1) qsort((void *)names, set->count, sizeof *names, compare_texts);
    add(text, "error{");
    for (uint32_t i = 0; i < set->count; i++) {
        if (i) add(text, ",");
        add(text, names[i]);
    }
    add(text, "}");
}

/* A tuple, or the type of an anonymous literal. */
static void add_fields(Text *text, Type *type) {
    const Record *record = type->record;
    add(text, "struct {");
    for (uint32_t i = 0; i < record->field_count && !is_full(text); i++) {
        const Field *field = &record->fields[i];
        add(text, i ? ", " : " ");
        if (field->is_comptime) add(text, "comptime ");
        if (!record->is_tuple)
            add(text, syntax_format(&text->s->syntax, "%s: ", text_of(text->s, field->name)));
        add_type(text, field_type(text->s, type, i));
        if (field->is_comptime) add_value(text, " = ", field_default(text->s, type, i));
    }
    add(text, record->field_count ? " }" : "}");
}

static void add_raw_layout(Text *text, Type *type) {
    add(text, "@RawLayout(");
    add_type(text, type->child);
    if (type->raw.alignment) add_number(text, ", align ", type->raw.alignment);
    add(text, type->raw.moves_as_like ? ", moves_as_like)" : ")");
}

static const char *simple_name(const Type *type) {
    static const char *const names[] = {
        [TYPE_TYPE] = "type",
        [TYPE_VOID] = "void",
        [TYPE_BOOL] = "bool",
        [TYPE_NORETURN] = "noreturn",
        [TYPE_COMPTIME_FLOAT] = "comptime_float",
        [TYPE_COMPTIME_INT] = "comptime_int",
        [TYPE_UNDEFINED] = "@TypeOf(undefined)",
        [TYPE_NULL] = "@TypeOf(null)",
        [TYPE_ENUM_LITERAL] = "@Type(.enum_literal)",
    };
    return names[type->kind];
}

/* NULL is the type of a parameter or result that is known only at a call. */
static void add_type(Text *text, Type *type) {
    if (is_full(text)) return;
    if (!type || type->primitive) {
        add(text, type ? text_of(text->s, type->primitive) : "anytype");
        return;
    }
    switch (type->kind) {
    case TYPE_INT: add_number(text, type->is_signed ? "i" : "u", type->bits); break;
    case TYPE_FLOAT: add_number(text, "f", type->bits); break;
    case TYPE_POINTER: add_pointer(text, type); break;
    case TYPE_FUNCTION: add_signature(text, type); break;
    case TYPE_ERROR_SET: add_error_set(text, type->errors); break;
    case TYPE_ARRAY:
        add_number(text, "[", type->length);
        add_value(text, ":", type->sentinel);
        add(text, "]");
        add_type(text, type->child);
        break;
    case TYPE_DYN_ARRAY:
        add(text, syntax_format(&text->s->syntax, "[%s]", type_text(text->s, type->count)));
        add_type(text, type->child);
        break;
    case TYPE_RAW: add_raw_layout(text, type); break;
    case TYPE_VECTOR:
        add_number(text, "@Vector(", type->length);
        add(text, ", ");
        add_type(text, type->child);
        add(text, ")");
        break;
    case TYPE_OPTIONAL:
        add(text, "?");
        add_type(text, type->child);
        break;
    case TYPE_ERROR_UNION:
        add_type(text, type->error_set);
        add(text, "!");
        add_type(text, type->child);
        break;
    default:
        if (!type_has_record(type))
            add(text, simple_name(type));
        else if (type->record->name || type->record->space)
            add(text, record_name(text->s, type));
        else
            add_fields(text, type);
    }
}

const char *type_text(Sema *s, Type *type) {
    Text text = {.s = s};
    add_type(&text, type);
    return text.bytes;
}

static void add_function(Text *text, const Function *function, bool shows_arguments) {
    const FunctionNode *node = function->node;
    add_type(text, function->space->type);
    add(text, node->node.kind == NODE_TEST ? ".test" : "");
    if (node->binding.name) add(text, ".");
    if (node->binding.name) add(text, text_of(text->s, node->binding.name));
    if (!shows_arguments) return;
    add(text, "(");
    bool is_first = true;
    for (uint32_t i = 0; function->arguments && i < node->parameter_count; i++) {
        Value argument = function->arguments[i];
        if (!is_constant(argument) && node->parameters[i].type) continue;
        add(text, is_first ? "" : ",");
        if (is_constant(argument))
            add(text, value_name(text->s, argument));
        else
            add_type(text, argument.type);
        is_first = false;
    }
    add(text, ")");
}

const char *function_name(Sema *s, const Function *function) {
    Text text = {.s = s};
    add_function(&text, function, function->arguments != NULL);
    return finish(&text);
}

static void add_file_stem(Text *text, const char *path) {
    const char *stem = path_name(path), *dot = strrchr(stem, '.');
    add_at_most(text, stem, dot ? (size_t)(dot - stem) : LONGEST_NAME);
}

static void add_container(Text *text, const Namespace *space) {
    Sema *s = text->s;
    const Container *node = space->node;
    if (!space->parent) {
        add_file_stem(text, source_at(&s->syntax, node->node.at)->path);
        return;
    }
    if (space->maker)
        add_function(text, space->maker, node->is_returned || space->maker->arguments);
    else
        add_type(text, space->parent->type);
    if (node->is_returned && space->maker) return;
    add(text, node->name ? "." : "__");
    add(text, text_of(s, node->name ? node->name : node->keyword));
    if (!node->name) add_number(text, "_", source_coordinates(&s->syntax, node->node.at).line);
}

const char *record_name(Sema *s, Type *type) {
    Record *record = type->record;
    if (record->name) return record->name;
    if (!record->space) return type_text(s, type);
    check_stack(&s->syntax, s->at);
    Text text = {.s = s};
    add_container(&text, record->space);
    return record->name = finish(&text);
}
