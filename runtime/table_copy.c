/* Copying a table out of a file. The schema says what each record holds, and the table's header
 * gives the two facts that place those fields on its target. A visit is a run of records still to
 * be copied: `a` is its first byte in the file, and `result` is where the copy goes. */
#include "runtime/table_copy.h"

#include "runtime/schema.h"
#include "runtime/value.h"
#include "runtime/walk.h"

#include <stdlib.h>

enum { FIELDS_OF_VERSION_1 = 7 };

struct CopiedBlock {
    CopiedBlock *next;
    uint64_t address; /* of the original */
    uint64_t records[];
};

typedef struct Copier {
    Image *image;
    uint64_t u64_alignment;
    uint64_t budget; /* records do not overlap, so together they are no larger than the file */
    CopiedBlock **blocks;
    Walk walk;
} Copier;

typedef struct Extent {
    uint64_t size, alignment;
} Extent;

/* ---- The schema's types on the file's target ---- */

static uint64_t align_to(uint64_t offset, uint64_t alignment) {
    return (offset + alignment - 1) & -alignment;
}

static Extent extent_of(const Copier *c, const tn_descriptor *type) {
    uint64_t word = c->image->pointer_size;
    if (type->kind == TN_KIND_SLICE) return (Extent){2 * word, word};
    if (type->kind == TN_KIND_OPTIONAL || type->flags & TN_TRAIT_POINTER_SIZED)
        return (Extent){word, word};
    if (type->kind != TN_KIND_STRUCT)
        return (Extent){type->size, type->size == 8 ? c->u64_alignment : type->size};
    Extent whole = {0, 1};
    for (size_t i = 0; i < type->fields.len; i++) {
        Extent field = extent_of(c, type->fields.ptr[i].type);
        whole.size = align_to(whole.size, field.alignment) + field.size;
        if (field.alignment > whole.alignment) whole.alignment = field.alignment;
    }
    return (Extent){align_to(whole.size, whole.alignment), whole.alignment};
}

/* ---- Copying ---- */

static uint64_t number_at(Copier *c, uint64_t address, uint64_t size) {
    return tn_rt_image_number(c->image, tn_rt_image_offset(c->image, address, size), (size_t)size);
}

static void *fail(bool *mark) {
    *mark = true;
    return NULL;
}

/* Where the copy of these records will be. */
static const void *schedule(Copier *c, const tn_descriptor *type, uint64_t address,
                            uint64_t count) {
    Image *image = c->image;
    if (count > image->size) return fail(&image->is_damaged);
    uint64_t size = count * extent_of(c, type).size;
    const uint8_t *original = image->bytes + tn_rt_image_offset(image, address, size);
    Visit *visit =
        tn_rt_walk_add(&c->walk, (Visit){.type = type, .a = original, .count = (size_t)count});
    if (!visit) return fail(&image->is_out_of_memory);
    if (visit->result) return ((CopiedBlock *)visit->result)->records;
    if (image->is_damaged || size > c->budget) return fail(&image->is_damaged);
    c->budget -= size;
    CopiedBlock *block = calloc(1, sizeof *block + (size_t)count * type->size);
    if (!block) return fail(&image->is_out_of_memory);
    block->next = *c->blocks;
    block->address = address;
    visit->result = *c->blocks = block;
    return block->records;
}

/* Pointers to code and to void mean nothing outside a loaded library, and become null. */
static const void *copy_pointer(Copier *c, const tn_descriptor *pointer, uint64_t address) {
    uint64_t target = tn_rt_image_pointer(c->image, address);
    if (target == 0 || pointer->child->size == 0) return NULL;
    if (!(pointer->flags & TN_TRAIT_STRING)) return schedule(c, pointer->child, target, 1);
    return c->image->bytes + tn_rt_image_offset(c->image, target, 1);
}

static void copy_value(Copier *c, const tn_descriptor *type, uint64_t address, uint8_t *copy) {
    uint64_t word = c->image->pointer_size;
    if (type->kind == TN_KIND_STRUCT) {
        uint64_t offset = 0;
        for (size_t i = 0; i < type->fields.len; i++) {
            const tn_field_descriptor *field = &type->fields.ptr[i];
            Extent extent = extent_of(c, field->type);
            offset = align_to(offset, extent.alignment);
            copy_value(c, field->type, address + offset, copy + field->offset);
            offset += extent.size;
        }
    } else if (type->kind == TN_KIND_OPTIONAL) {
        const void *pointer = copy_pointer(c, type->child, address);
        memcpy(copy, &pointer, sizeof pointer);
    } else if (type->kind == TN_KIND_SLICE) {
        uint64_t items = tn_rt_image_pointer(c->image, address);
        uint64_t count = number_at(c, address + word, word);
        Span span = {count ? schedule(c, type->child, items, count) : NULL, (size_t)count};
        memcpy(copy, &span, sizeof span);
    } else {
        uint64_t number = number_at(c, address, extent_of(c, type).size);
        tn_rt_store(copy, type->size, (tn_wide){type->kind == TN_KIND_BOOL ? !!number : number, 0});
    }
}

static void copy_records(Copier *c, Visit visit) {
    CopiedBlock *block = visit.result;
    uint64_t stride = extent_of(c, visit.type).size;
    for (size_t i = 0; i < visit.count; i++)
        copy_value(c, visit.type, block->address + i * stride,
                   (uint8_t *)block->records + i * visit.type->size);
}

/* ---- What a reader of the copy may rely on ---- */

static bool is_whole_descriptor(const tn_descriptor *type) {
    bool is_record = type->kind >= TN_KIND_STRUCT && type->kind <= TN_KIND_UNION;
    bool has_child =
        type->flags & TN_TRAIT_PACKED ||
        (type->kind >= TN_KIND_POINTER && type->kind <= TN_KIND_FUNCTION && !is_record);
    if (!type->name || type->kind == TN_KIND_NONE || (has_child && !type->child)) return false;
    if (type->flags & TN_TRAIT_SENTINEL && !type->child) return false;
    if (type->kind == TN_KIND_OPTIONAL && type->fields.len != 2) return false;
    for (size_t i = 0; i < type->fields.len; i++) {
        const tn_field_descriptor *field = &type->fields.ptr[i];
        if (type->kind == TN_KIND_ENUM ? !field->name : !field->type) return false;
    }
    return true;
}

static bool is_whole_for_reloading(const tn_table *table) {
    for (size_t i = 0; i < table->variables.len; i++)
        if (!table->variables.ptr[i].name || !table->variables.ptr[i].type) return false;
    for (size_t i = 0; i < table->callbacks.len; i++)
        if (!table->callbacks.ptr[i].name) return false;
    for (size_t i = 0; i < table->constants.len; i++)
        if (table->constants.ptr[i].name && !table->constants.ptr[i].type) return false;
    for (size_t i = 0; i < table->details.len; i++)
        if (!table->details.ptr[i].type) return false;
    for (size_t i = 0; i < table->renames.len; i++)
        if (!table->renames.ptr[i].from) return false;
    return true;
}

static bool is_whole_table(const tn_table *table) {
    for (size_t i = 0; i < table->functions.len; i++) {
        const tn_table_function *function = &table->functions.ptr[i];
        if (!function->name || !function->signature) return false;
        if (function->signature->kind != TN_KIND_FUNCTION) return false;
    }
    for (size_t i = 0; i < table->types.len; i++)
        if (!table->types.ptr[i]) return false;
    return table->target && is_whole_for_reloading(table);
}

static bool is_whole(const Walk *walk, const tn_table *table) {
    for (size_t i = 0; i < walk->count; i++) {
        const void *records = ((const CopiedBlock *)walk->visits[i].result)->records;
        if (walk->visits[i].type == TN_DESCRIPTOR(tn_descriptor) && !is_whole_descriptor(records))
            return false;
    }
    return is_whole_table(table);
}

const tn_table *tn_rt_copy_table(Image *image, CopiedBlock **blocks) {
    Copier c = {.image = image, .budget = image->size, .blocks = blocks};
    c.u64_alignment = number_at(&c, image->table + offsetof(tn_table, u64_alignment), 4);
    if (c.u64_alignment != 4 && c.u64_alignment != 8) return fail(&image->is_damaged);
    tn_rt_walk_begin(&c.walk);
    tn_descriptor stored = *TN_DESCRIPTOR(tn_table);
    if (number_at(&c, image->table + offsetof(tn_table, version), 4) == 1)
        stored.fields.len = FIELDS_OF_VERSION_1;
    const tn_table *table = schedule(&c, &stored, image->table, 1);
    for (size_t i = 0; i < c.walk.count && !image->is_damaged && !image->is_out_of_memory; i++)
        copy_records(&c, c.walk.visits[i]);
    bool is_copied = table && !image->is_damaged && !image->is_out_of_memory;
    if (!is_copied || !is_whole(&c.walk, table)) table = fail(&image->is_damaged);
    tn_rt_walk_end(&c.walk);
    return table;
}

void tn_rt_free_blocks(CopiedBlock *blocks) {
    while (blocks) {
        CopiedBlock *next = blocks->next;
        free(blocks);
        blocks = next;
    }
}
