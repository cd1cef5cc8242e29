/* The builtins of `.tn` files: raw layouts, and running a value's witnesses. */
#include "lang/generic/generic.h"
#include "lang/builtin/invocation.h"

static void require_extensions(Sema *s, const Invocation *call) {
    if (!source_at(&s->syntax, call->at)->has_extensions)
        fail_at(s, call->at, "'@%s' is an extension of Tenon's, for files that end in .tn",
                call->name);
}

/* ---- @RawLayout and @rawPtr ---- */

typedef struct RawOptions {
    Value like, count, moves_as_like, size, alignment;
} RawOptions;

static void set_raw_option(Sema *s, RawOptions *options, const char *name, Value value) {
    const struct {
        const char *name;
        Value *option;
        Type *type;
    } known[] = {
        {"like", &options->like, s->types.type},
        {"count", &options->count, s->types.usize},
        {"moves_as_like", &options->moves_as_like, s->types.bool_type},
        {"size", &options->size, s->types.usize},
        {"alignment", &options->alignment, make_int_type(s, false, 29)},
    };
    for (size_t i = 0; i < COUNT_OF(known); i++) {
        if (strcmp(known[i].name, name) != 0) continue;
        bool is_dyn = known[i].option == &options->count && type_is_dyn_count(value.type);
        *known[i].option = is_dyn ? value : require_known(s, coerce(s, value, known[i].type));
        return;
    }
    fail(s, "@RawLayout has no option named '%s'", name);
}

/* A `dyn` count has no value to put in a struct, so a literal is read field by field. */
static RawOptions read_raw_options(Sema *s, const Node *node) {
    RawOptions options = {0};
    if (node->kind == NODE_RECORD_LITERAL && !AS(const Literal, node)->type) {
        const Literal *literal = AS(const Literal, node);
        for (uint32_t i = 0; i < literal->items.count; i++) {
            const Node *item = literal->items.items[i];
            Value value = s->dyn ? named_dyn_count(s, item) : (Value){0};
            s->at = literal->names[i].at;
            set_raw_option(s, &options, text_of(s, literal->names[i].name),
                           value.type ? value : evaluate(s, item, NULL));
        }
        return options;
    }
    Value whole = require_defined(s, evaluate(s, node, NULL));
    if (whole.type->kind != TYPE_STRUCT) fail_expected(s, "struct", whole.type);
    for (uint32_t i = 0; i < whole.type->record->field_count; i++)
        set_raw_option(s, &options, text_of(s, whole.type->record->fields[i].name),
                       field_of(s, whole, i));
    return options;
}

static Type *like_contents(Sema *s, const RawOptions *options) {
    Type *like = options->like.as_type;
    if (like->kind == TYPE_OPAQUE || like->kind == TYPE_NORETURN || type_is_comptime_only(s, like))
        fail(s, "a raw layout cannot be like '%s', which has no size at run time",
             type_text(s, like));
    if (!options->count.type) return like;
    if (type_is_dyn_count(options->count.type))
        return make_dyn_array_type(s, like, options->count.type);
    return make_array_type(s, like, (uint64_t)integer_bits(options->count), NULL);
}

Value builtin_raw_layout(Sema *s, const Invocation *call) {
    require_extensions(s, call);
    RawOptions options = read_raw_options(s, call->arguments[0]);
    s->at = call->at;
    bool is_like = options.like.type && !options.size.type && !options.alignment.type;
    bool is_sized = options.size.type && options.alignment.type && !options.like.type &&
                    !options.count.type && !options.moves_as_like.type;
    if (!is_like && !is_sized)
        fail(s, "@RawLayout takes either .size and .alignment, or .like with an optional .count "
                "and .moves_as_like");
    Type raw = {TYPE_RAW, .length = 0};
    if (is_like) {
        raw.child = like_contents(s, &options);
        raw.raw.moves_as_like = options.moves_as_like.integer;
    } else {
        raw.child = make_array_type(s, s->types.u8, (uint64_t)integer_bits(options.size), NULL);
        raw.raw.alignment = (uint32_t)options.alignment.integer;
        if (!is_power_of_two(raw.raw.alignment))
            fail(s, "alignment value '%u' is not a power of two", raw.raw.alignment);
    }
    return value_type(s, type_interned(s, &raw));
}

static Value analyze_pointer(Sema *s, const Node *node) {
    Value pointer = analyze(s, node, NULL);
    if (pointer.type->kind != TYPE_POINTER || pointer.type->pointer_size == POINTER_SLICE)
        fail_at(s, node->at, "expected a pointer, found '%s'", type_text(s, pointer.type));
    return require_defined(s, pointer);
}

Value builtin_raw_pointer(Sema *s, const Invocation *call) {
    require_extensions(s, call);
    Value pointer = analyze_pointer(s, call->arguments[0]);
    Type *raw = pointer.type->child;
    if (raw->kind != TYPE_RAW)
        fail_at(s, call->arguments[0]->at, "expected a pointer to a raw layout, found '%s'",
                type_text(s, pointer.type));
    Access access = pointer.type->access;
    if (!access.alignment) access = access_aligned(access, raw->raw.alignment);
    tn_place place = emit_place(s, dereference(s, pointer));
    return address_of(s, value_place(raw->child, tn_raw_contents(builder(s), place), access));
}

/* ---- @copy, @take and @destroy ---- */

static tn_place operand_place(Sema *s, const Invocation *call, uint32_t index, Value pointer,
                              bool is_written) {
    if (is_written && pointer.type->access.is_const)
        fail_at(s, call->arguments[index]->at,
                "@%s changes what it is given here, so it cannot take '%s'", call->name,
                type_text(s, pointer.type));
    require_runtime_type(s, pointer.type->child);
    return emit_place(s, dereference(s, pointer));
}

/* The variant tells whether the source is left dead. */
Value builtin_transfer(Sema *s, const Invocation *call) {
    require_extensions(s, call);
    Value to = analyze_pointer(s, call->arguments[0]),
          from = analyze_pointer(s, call->arguments[1]);
    Type *type = to.type->child;
    if (from.type->child != type)
        fail_at(s, call->arguments[1]->at, "expected a pointer to '%s', found '%s'",
                type_text(s, type), type_text(s, from.type));
    tn_place target = operand_place(s, call, 0, to, true);
    tn_place source = operand_place(s, call, 1, from, call->variant);
    if (!call->variant && tn_witness_flags(s->cx, lower_type(s, type)) & TN_WITNESS_NON_COPYABLE)
        fail(s, "cannot copy '%s': it is or holds a raw layout, and declares no 'onCopy'",
             type_text(s, type));
    check_library(s);
    (call->variant ? tn_take : tn_copy)(located_builder(s), target, source);
    check_library(s);
    return value_void(s);
}

Value builtin_destroy(Sema *s, const Invocation *call) {
    require_extensions(s, call);
    tn_place place = operand_place(s, call, 0, analyze_pointer(s, call->arguments[0]), true);
    tn_destroy(builder(s), place);
    check_library(s);
    return value_void(s);
}
