/* Spelling a type for a message, in Zig's notation. */
#include "host/stack.h"
#include "types/internal.h"

#include <inttypes.h>

/* A longer name is cut short. Each level of a type adds text, so this bounds the recursion too. */
enum { LONGEST_NAME = 1000 };
/* Past a short name's length, spelling fails with less stack than this. */
enum { SHORT_NAME = 32, LEAST_STACK = 8 << 10 };

static const char unresolved[] = "(unresolved)";

static void spell(Buffer *text, const Type *type);

/* Each of these that gives a type has left that still to be spelled, as the end of its own text. So
 * a long chain of pointers, arrays and optionals takes no stack. */

static const Type *spell_pointer(Buffer *text, const Type *type) {
    const Type *pointer = type_pointer_within(type);
    const Type *pointee = pointer->child;
    tn_bit_range bits = pointer->pointer_bits;
    buffer_add(text, type != pointer ? "[]" : type->flags & TN_POINTER_MANY ? "[*]" : "*");
    if (type->flags & TN_POINTER_MANAGED) buffer_add(text, "managed ");
    if (type->flags & TN_POINTER_ALLOW_ZERO) buffer_add(text, "allowzero ");
    uint32_t alignment = pointer->stated_alignment;
    if (type_awaits_number(pointer))
        buffer_format(text, "align%s ", unresolved);
    else if (bits.host_size)
        buffer_format(text, "align(%u:%u:%u) ",
                      alignment || !pointee ? alignment : pointee->alignment, bits.offset,
                      bits.host_size);
    else if (alignment)
        buffer_format(text, "align(%u) ", alignment);
    if (type->flags & TN_POINTER_CONST) buffer_add(text, "const ");
    if (type->flags & TN_POINTER_VOLATILE) buffer_add(text, "volatile ");
    if (pointee && (!bits.host_size || bits.width == pointee->bits)) return pointee;
    spell(text, pointee);
    if (pointee) buffer_format(text, " bits(%u)", bits.width);
    return NULL;
}

static void spell_params(Buffer *text, const Type *type) {
    for (uint32_t i = 0; i < type->param_count && text->length <= LONGEST_NAME; i++) {
        if (i) buffer_add(text, ", ");
        spell(text, type->params[i]);
    }
}

static const Type *spell_signature(Buffer *text, const Type *type) {
    buffer_add(text, "fn (");
    for (uint32_t i = 0; type->generic && i < type->generic->parameters.count; i++) {
        bool is_last = i + 1 == type->generic->parameters.count && type->param_count == 0;
        buffer_format(text, "dyn %s%s", type->generic->parameters.items[i]->name,
                      is_last ? "" : ", ");
    }
    spell_params(text, type);
    if (type->flags & TN_SIGNATURE_VARIADIC) buffer_add(text, type->param_count ? ", ..." : "...");
    buffer_add(text, ") ");
    if (type->flags & TN_SIGNATURE_TENON)
        buffer_format(text, "callconv(.%s) ", type->flags & TN_SIGNATURE_TAIL ? "tail" : "tenon");
    return type->child;
}

static void spell_tuple(Buffer *text, const Type *type) {
    static const char *const prefixes[] = {
        [TN_LAYOUT_AUTO] = "", [TN_LAYOUT_C] = "extern ", [TN_LAYOUT_PACKED] = "packed "};
    buffer_format(text, "%sstruct {%s", prefixes[type->layout], type->param_count ? " " : "");
    spell_params(text, type);
    buffer_add(text, type->param_count ? " }" : "}");
}

static void spell_raw(Buffer *text, const Type *type) {
    buffer_add(text, "@RawLayout(");
    spell(text, type->params[0]);
    if (type->stated_alignment) buffer_format(text, ", align(%u)", type->stated_alignment);
    buffer_add(text, type->flags & RAW_MOVES_AS_LIKE ? ", moves_as_like)" : ")");
}

static const Type *spell_array(Buffer *text, const Type *type) {
    if (type->param_count)
        buffer_format(text, "[%s]", type->params[0]->name);
    else if (type_awaits_number(type))
        buffer_format(text, "[%s]", unresolved);
    else
        buffer_format(text, "[%" PRIu64 "]", type->length);
    return type->child;
}

static const Type *spell_outermost(Buffer *text, const Type *type) {
    switch (type->kind) {
    case TN_KIND_VOID: buffer_add(text, "void"); break;
    case TN_KIND_BOOL: buffer_add(text, "bool"); break;
    case TN_KIND_INT: buffer_format(text, "%c%u", type->is_signed ? 'i' : 'u', type->bits); break;
    case TN_KIND_FLOAT: buffer_format(text, "f%u", type->bits); break;
    case TN_KIND_POINTER:
    case TN_KIND_SLICE: return spell_pointer(text, type);
    case TN_KIND_ARRAY: return spell_array(text, type);
    case TN_KIND_VECTOR:
        buffer_format(text, "@Vector(%" PRIu64 ", ", type->length);
        spell(text, type->child);
        buffer_add_char(text, ')');
        break;
    case TN_KIND_OPTIONAL: buffer_add_char(text, '?'); return type->child;
    case TN_KIND_FUNCTION: return spell_signature(text, type);
    case TN_KIND_COUNT: buffer_format(text, "%" PRIu64, type->length); break;
    case TN_KIND_UNION: spell_raw(text, type); break;
    default: spell_tuple(text, type);
    }
    return NULL;
}

static void spell(Buffer *text, const Type *type) {
    do {
        text->failed |= text->length > SHORT_NAME && stack_room() < LEAST_STACK;
        if (text->length > LONGEST_NAME || text->failed) return;
        if (!type || type->name) {
            buffer_add(text, type ? type->name : unresolved);
            return;
        }
    } while ((type = spell_outermost(text, type)));
}

void type_print(const Type *type, Buffer *text) {
    Buffer own = {.heap = text->heap};
    spell(&own, type);
    buffer_append(text, own.bytes, own.length);
    if (own.length > LONGEST_NAME && !type->name) buffer_add(text, "...");
    text->failed |= own.failed;
    buffer_free(&own);
}

const char *type_name(tn_context *cx, const Type *type) {
    if (type->name) return type->name;
    if (type->spelling && !type->is_provisional) return type->spelling;
    Buffer text = {.heap = &cx->heap};
    type_print(type, &text);
    /* A provisional type's spelling changes as its parts become known. */
    const char *spelling = type->spelling;
    if (text.failed)
        spelling = NULL;
    else if (!spelling || strcmp(spelling, buffer_text(&text)) != 0)
        spelling = arena_string(&cx->arena, text.bytes, text.length);
    buffer_free(&text);
    ((Type *)type)->spelling = spelling;
    return spelling ? spelling : "?";
}
