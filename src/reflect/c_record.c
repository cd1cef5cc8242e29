/* Defining records in C, each with assertions of its size, alignment and offsets.
 *
 * A record in C's layout is written with the options that it was given, and C lays it out alike.
 * Any other has its members in the order of their offsets. Where C has no way to say it, as for a
 * tag in a niche, it is so many aligned bytes. */
#include "reflect/c_header.h"

#include "metadata/host.h"
#include "types/alias.h"
#include "types/kind.h"

#include <inttypes.h>
#include <stdlib.h>

/* A field, a tag, or with no type the union of a tagged union's payloads. */
typedef struct Member {
    Field field;
    uint64_t size;
    uint32_t order;
    const char *c_name;
    const char *aligned_type; /* a typedef that it is declared with, or NULL */
} Member;

typedef struct Outline {
    Member *members;
    uint32_t count;
    bool is_mirrored; /* C's own rules place the members */
    bool is_bytes;
} Outline;

/* ---- Choosing the members ---- */

static bool is_mirrored(const Type *type) {
    for (uint32_t i = 0; i < type->field_count; i++)
        if (type->fields[i].has_offset) return false;
    return type->layout == TN_LAYOUT_C && type->field_count > 0;
}

static void add_member(Outline *outline, Field field, uint64_t size) {
    outline->members[outline->count] = (Member){field, size, outline->count, NULL, NULL};
    outline->count++;
}

static void add_variants(CHeader *h, Outline *outline, const Type *type) {
    Field payload = {.name = "as", .alignment = 1};
    uint64_t size = 0;
    for (uint32_t i = 0; i < type->field_count; i++) {
        const Field *variant = &type->fields[i];
        if (variant->type->size == 0) continue;
        outline->is_bytes |= size && variant->offset != payload.offset;
        payload.offset = variant->offset;
        payload.alignment = (uint32_t)max_u64(payload.alignment, variant->alignment);
        size = max_u64(size, variant->type->size);
    }
    bool is_optional = type->kind == TN_KIND_OPTIONAL;
    if (is_optional) payload.name = "value", payload.type = type->child;
    if (size) add_member(outline, payload, align_up(size, payload.alignment));
    Type *tag = is_optional ? h->cx->bool_type : type->child;
    if (type->tag.size == 0) return;
    add_member(outline,
               (Field){.name = is_optional ? "has_value" : "tag",
                       .type = tag,
                       .offset = type->tag.offset,
                       .alignment = tag->alignment},
               tag->size);
    outline->is_bytes |= type->tag.in_niche;
}

static int compare_members(const void *a, const void *b) {
    const Member *x = a, *y = b;
    if (x->field.offset != y->field.offset) return x->field.offset < y->field.offset ? -1 : 1;
    return x->order < y->order ? -1 : 1;
}

static void sort_members(Outline *outline, const Type *type) {
    qsort(outline->members, outline->count, sizeof(Member), compare_members);
    uint64_t end = 0;
    for (uint32_t i = 0; i < outline->count; i++) {
        const Field *field = &outline->members[i].field;
        bool overlaps = type->kind == TN_KIND_UNION ? field->offset != 0 : field->offset < end;
        outline->is_bytes |= overlaps || field->is_bit_field || field->offset % field->alignment;
        end = field->offset + outline->members[i].size;
    }
    outline->is_bytes |= outline->count == 0 || end > type->size;
}

static Outline outline_of(CHeader *h, const Type *type) {
    Outline outline = {.members = ARENA_ARRAY(&h->arena, Member, type->field_count + 2)};
    bool has_fields = type->kind != TN_KIND_ENUM && type->layout != TN_LAYOUT_PACKED;
    if (!outline.members || !has_fields) return (Outline){.is_bytes = true};
    outline.is_mirrored = is_mirrored(type);
    if (type->kind == TN_KIND_OPTIONAL || type->kind == TN_KIND_TAGGED_UNION) {
        add_variants(h, &outline, type);
    } else {
        for (uint32_t i = 0; i < type->field_count; i++) {
            const Field *field = &type->fields[i];
            if (outline.is_mirrored || field->type->size)
                add_member(&outline, *field, field->type->size);
        }
    }
    if (!outline.is_mirrored) sort_members(&outline, type);
    return outline;
}

/* The bytes before a member, or before the record's end, that C would not leave by itself. */
static uint64_t gap(uint64_t end, uint64_t offset, uint32_t alignment) {
    return align_up(end, alignment) < offset ? offset - end : 0;
}

/* ---- Passing by value ---- */

/* Whether the members alone give the record its size and alignment. Conventions see a member that
 * is only padding, and ARM's ignore an alignment that no member has. */
static bool members_suffice(const Outline *outline, const Type *type) {
    uint64_t end = 0, alignment = 1;
    for (uint32_t i = 0; i < outline->count; i++) {
        const Field *field = &outline->members[i].field;
        if (gap(end, field->offset, field->alignment)) return false;
        end = max_u64(end, field->offset + outline->members[i].size);
        alignment = max_u64(alignment, field->alignment);
    }
    return alignment == type->alignment && !gap(end, type->size, type->alignment);
}

static bool record_passes_alike(CHeader *h, Type *type) {
    if (type->size == 0) return true;
    /* WebAssembly unwraps a C struct of one scalar, but not a record that is only a tag. */
    if (type->tag.size == type->size && h->cx->target->architecture == ARCH_WASM32) return false;
    Outline outline = outline_of(h, type);
    if (outline.is_bytes || (!outline.is_mirrored && !members_suffice(&outline, type)))
        return false;
    for (uint32_t i = 0; i < type->field_count; i++)
        if (!c_passes_alike(h, c_innermost(type->fields[i].type))) return false;
    return true;
}

bool c_passes_alike(CHeader *h, Type *type) {
    if (kind_is_in(type->kind, KIND(ARRAY) | SHAPELESS_KINDS)) return false;
    if (!check_stack_for(h->cx, type) || !type_lay_out(h->cx, type)) return false;
    if (type->machine == MACHINE_POINTER || !c_type(h, type)->is_record) return true;
    uintptr_t known = map_get(&h->passing, type->index);
    if (known) return known - 1;
    bool alike = record_passes_alike(h, type);
    map_put(&h->cx->heap, &h->passing, type->index, alike + 1);
    return alike;
}

/* ---- Writing ---- */

/* `packed` lets `aligned` lower an alignment as well as raise it. */
static void write_member(CHeader *h, const char *indent, const Field *field, const char *name,
                         uint32_t alignment) {
    Buffer *text = &h->definitions;
    buffer_format(text, "%s%s", indent, c_declarator(h, field->type, name));
    if (alignment && (alignment != field->type->alignment || field->stated_alignment))
        buffer_format(text, " __attribute__((%saligned(%u)))",
                      alignment < field->type->alignment ? "packed, " : "", alignment);
    buffer_add(text, ";\n");
}

/* With the attributes that it was given. */
static void write_mirrored(CHeader *h, const Member *member) {
    Buffer *text = &h->definitions;
    const Field *field = &member->field;
    if (member->aligned_type)
        buffer_format(text, "    %s %s", member->aligned_type, member->c_name);
    else
        buffer_format(text, "    %s", c_declarator(h, field->type, member->c_name));
    if (field->is_bit_field) buffer_format(text, " : %u", field->bits.width);
    uint32_t alignment = (uint32_t)max_u64(field->stated_alignment, field->min_alignment);
    bool lowers = field->stated_alignment && (field->is_bit_field || member->aligned_type ||
                                              alignment < field->type->alignment);
    bool is_packed = field->c_packed || lowers;
    if (alignment)
        buffer_format(text, " __attribute__((%saligned(%u)))", is_packed ? "packed, " : "",
                      alignment);
    else if (is_packed)
        buffer_add(text, " __attribute__((packed))");
    buffer_add(text, ";\n");
}

static void declare_aligned_type(CHeader *h, Member *member, const char *record) {
    uint32_t alignment = alias_alignment(member->field.alias);
    if (!alignment) return;
    const char *name =
        c_name_claim(&h->file_names, NULL, c_text(h, "%s_%s_type", record, member->c_name));
    buffer_format(&h->definitions, "\ntypedef %s __attribute__((aligned(%u)));",
                  c_declarator(h, member->field.type, name), alignment);
    member->aligned_type = name;
}

static void write_payloads(CHeader *h, const Type *type, const char *name) {
    CScope scope = {.names.arena.heap = &h->cx->heap};
    buffer_add(&h->definitions, "    union {\n");
    for (uint32_t i = 0; i < type->field_count; i++) {
        const Field *variant = &type->fields[i];
        if (variant->type->size == 0) continue;
        write_member(h, "        ", variant, c_name_claim(&scope, &h->type_names, variant->name),
                     variant->alignment);
    }
    buffer_format(&h->definitions, "    } %s;\n", name);
    c_scope_free(&scope);
}

static void write_padding(CHeader *h, CScope *scope, uint64_t size) {
    if (size == 0) return;
    buffer_format(&h->definitions, "    unsigned char %s[%" PRIu64 "];\n",
                  c_name_claim(scope, &h->type_names, "padding"), size);
}

static void write_members(CHeader *h, const Type *type, const Outline *outline, CScope *scope) {
    uint64_t end = 0;
    bool has_name = false;
    for (uint32_t i = 0; i < outline->count; i++) {
        const Member *member = &outline->members[i];
        const Field *field = &member->field;
        if (!outline->is_mirrored)
            write_padding(h, scope, gap(end, field->offset, field->alignment));
        if (outline->is_mirrored)
            write_mirrored(h, member);
        else if (field->type)
            write_member(h, "    ", field, member->c_name, field->alignment);
        else
            write_payloads(h, type, member->c_name);
        end = max_u64(end, field->offset + member->size);
        has_name |= field->name != NULL;
    }
    if (!outline->is_mirrored) write_padding(h, scope, gap(end, type->size, type->alignment));
    if (!has_name) buffer_add(&h->definitions, "    unsigned char bytes[0];\n");
}

static void write_assertions(CHeader *h, const Type *type, const Outline *outline,
                             const char *name) {
    buffer_format(&h->definitions, "TENON_LAYOUT(%s, %" PRIu64 ", %u);\n", name, type->size,
                  type->alignment);
    for (uint32_t i = 0; !outline->is_bytes && i < outline->count; i++) {
        const Member *member = &outline->members[i];
        if (!member->field.is_bit_field)
            buffer_format(&h->definitions, "TENON_OFFSET(%s, %s, %" PRIu64 ");\n", name,
                          member->c_name, member->field.offset);
    }
}

static void write_record(CHeader *h, const Type *type, const char *name) {
    Buffer *text = &h->definitions;
    Outline outline = outline_of(h, type);
    CScope scope = {.names.arena.heap = &h->cx->heap};
    for (uint32_t i = 0; i < outline.count; i++) {
        const char *wanted = outline.members[i].field.name;
        outline.members[i].c_name = wanted ? c_name_claim(&scope, &h->type_names, wanted) : "";
        if (outline.is_mirrored) declare_aligned_type(h, &outline.members[i], name);
    }
    uint32_t pack = outline.is_mirrored ? type->max_alignment : 0;
    bool is_union = type->kind == TN_KIND_UNION && type->layout != TN_LAYOUT_PACKED;
    if (pack) buffer_format(text, "\n#pragma pack(push, %u)", pack);
    buffer_format(text, "\n%s %s {\n", is_union ? "union" : "struct", name);
    if (!outline.is_bytes)
        write_members(h, type, &outline, &scope);
    else
        buffer_format(text, "    unsigned char bytes[%" PRIu64 "];\n", type->size);
    buffer_add(text, outline.is_mirrored && type->c_packed ? "} __attribute__((packed))" : "}");
    if (outline.is_mirrored ? type->stated_alignment : type->kind != TN_KIND_SLICE)
        buffer_format(text, " __attribute__((aligned(%u)))", type->alignment);
    buffer_add(text, pack ? ";\n#pragma pack(pop)\n" : ";\n");
    write_assertions(h, type, &outline, name);
    c_scope_free(&scope);
}

void c_define(CHeader *h, Type *type) {
    CType *record = c_type(h, type);
    if (!record->is_record || record->is_defined || !check_stack_for(h->cx, type)) return;
    record->is_defined = true;
    for (uint32_t i = 0; i < type->field_count; i++) {
        Type *part = type->fields[i].type;
        if (part && (part->size || type->layout == TN_LAYOUT_C)) c_define(h, c_innermost(part));
    }
    if (type->kind == TN_KIND_TAGGED_UNION && type->tag.size) c_define(h, type->child);
    write_record(h, type, record->spelling);
}
