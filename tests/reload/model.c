/* Random types, values and edits, and what an edit does to a value. */
#include "tests/reload/model.h"

#include <stdio.h>
#include <string.h>

static struct {
    uint64_t seed;
    int next_name;
    size_t used;
    _Alignas(16) char room[64 << 20];
} made;

static int below(int limit) {
    return (int)(next_random(&made.seed) % (uint64_t)limit);
}

static void *keep(const void *bytes, size_t size) {
    assert_true((made.used += size) <= sizeof made.room);
    return memcpy(made.room + made.used - size, bytes, size);
}

#define KEEP(Type, ...) ((Type *)keep(&(Type){__VA_ARGS__}, sizeof(Type)))

/* ---- Types ---- */

static const Shape *random_integer(void) {
    return KEEP(Shape, INTEGER, .bits = 8 + below(56), .is_signed = below(2));
}

static const Shape *random_shape(int record, int depth) {
    switch (depth > 1 ? 0 : below(8)) {
    case 2: return KEEP(Shape, OPTIONAL, .child = random_shape(record, depth + 1));
    case 3:
        return KEEP(Shape, ARRAY, .length = 1 + below(3), .child = random_shape(record, depth + 1));
    case 4: return KEEP(Shape, POINTER, .record = below(RECORD_COUNT));
    case 5: return KEEP(Shape, SLICE, .record = below(RECORD_COUNT));
    case 6:
    case 7: return record ? KEEP(Shape, STRUCT, .record = below(record)) : random_integer();
    default: return random_integer();
    }
}

static void add_part(Shape *record) {
    int at = below(record->part_count + 1), id = ++made.next_name;
    const Shape *shape = record->sort == ENUM ? NULL : random_shape(record->record, 0);
    record->parts[record->part_count++] = record->parts[at];
    record->parts[at] = (Part){id, id, shape, below(100)};
}

/* ---- Values ---- */

static bool holds(const Shape *integer, int64_t number) {
    int64_t most = (int64_t)(((uint64_t)1 << (integer->bits - integer->is_signed)) - 1);
    return number <= most && number >= (integer->is_signed ? -most - 1 : 0);
}

static Tree *random_value(const Model *model, const Shape *shape) {
    Tree *value = KEEP(Tree, .root = -1);
    shape = shape_of(shape, model);
    int chosen = shape->part_count ? below(shape->part_count) : below(ROOT_COUNT);
    if (shape->sort == INTEGER) {
        value->number = (int64_t)next_random(&made.seed) >> (below(8) ? 57 : 0);
        while (!holds(shape, value->number)) value->number /= -3;
    } else if (shape->sort == POINTER || shape->sort == SLICE) {
        if (model->roots[chosen].record != shape->record) chosen = shape->record;
        value->root = below(5) ? chosen : -1;
        value->item = below(model->roots[chosen].count);
        value->length = 1 + below(model->roots[chosen].count - value->item);
    } else if (shape->sort == OPTIONAL) {
        if ((value->number = below(3) > 0)) value->children[0] = random_value(model, shape->child);
    } else if (shape->sort == ENUM || shape->sort == UNION) {
        value->number = shape->parts[chosen].id;
        if (shape->sort == UNION)
            value->children[0] = random_value(model, shape->parts[chosen].shape);
    }
    for (int i = 0; i < (shape->sort == STRUCT ? shape->part_count : shape->length); i++)
        value->children[i] =
            random_value(model, shape->child ? shape->child : shape->parts[i].shape);
    return value;
}

static Tree *first_value(const Model *model, const Shape *shape);

static Tree *first_field(const Model *model, const Part *field) {
    Tree *value = first_value(model, field->shape);
    if (field->shape->sort == INTEGER) value->number = field->preset;
    return value;
}

static Tree *first_value(const Model *model, const Shape *shape) {
    Tree *value = KEEP(Tree, .root = -1);
    shape = shape_of(shape, model);
    if (shape->sort == ENUM || shape->sort == UNION) value->number = shape->parts[0].id;
    if (shape->sort == UNION) value->children[0] = first_value(model, shape->parts[0].shape);
    for (int i = 0; i < shape->length; i++) value->children[i] = first_value(model, shape->child);
    for (int i = 0; shape->sort == STRUCT && i < shape->part_count; i++)
        value->children[i] = first_field(model, &shape->parts[i]);
    return value;
}

Model model_new(uint64_t seed) {
    made.seed = seed;
    made.used = 0;
    Model model = {.records = keep((Shape[RECORD_COUNT]){{0}}, RECORD_COUNT * sizeof(Shape))};
    for (int i = 0; i < RECORD_COUNT; i++) {
        model.records[i] = (Shape){below(3) ? STRUCT : below(2) ? ENUM : UNION, .record = i};
        for (int count = 2 + below(3); count > 0; count--) add_part(&model.records[i]);
    }
    for (int i = 0; i < ROOT_COUNT; i++)
        model.roots[i] = (Root){i % RECORD_COUNT, .count = 1 + below(3)};
    for (Root *root = model.roots; root < model.roots + ROOT_COUNT; root++)
        for (int i = 0; i < root->count; i++)
            root->items[i] = random_value(&model, &model.records[root->record]);
    return model;
}

/* ---- Edits ---- */

static const Shape *edit_shape(const Shape *shape) {
    Shape *edited = keep(shape, sizeof *shape);
    if (shape->sort == INTEGER && below(3)) {
        edited->bits = below(4) ? shape->bits + below(64 - shape->bits) : 8 + below(56);
        edited->is_signed |= below(4) == 0;
    } else if (shape->sort == INTEGER || shape->sort == STRUCT) {
        return KEEP(Shape, OPTIONAL, .child = shape);
    } else if (shape->sort == OPTIONAL && shape->child->sort == INTEGER && below(3) == 0) {
        return shape->child;
    } else if (shape->child && shape->child->sort == INTEGER && shape->sort == OPTIONAL) {
        edited->child = random_integer();
    } else if (shape->sort == ARRAY && shape->child->sort == INTEGER) {
        edited->length += shape->length < MOST_PARTS;
    }
    return edited;
}

static void declare(tn_reloadable *library, int record, int from, int to) {
    char owner[16], old[16], new[16];
    snprintf(owner, sizeof owner, "R%d", record);
    snprintf(old, sizeof old, "n%d", from);
    snprintf(new, sizeof new, "n%d", to);
    assert_true(tn_reloadable_rename(library, owner, old, to ? new : NULL, NULL));
}

/* One edit of each record, so that a refused rename declares nothing that a later one needs. */
static void edit_record(Shape *record, tn_reloadable *library) {
    Part *part = &record->parts[below(record->part_count)], was = *part;
    Part *other = &record->parts[below(record->part_count)];
    switch (below(6)) {
    case 0:
        if (record->part_count < MOST_PARTS) add_part(record);
        break;
    case 1:
        if (record->part_count > 2) *part = record->parts[--record->part_count];
        break;
    case 2: declare(library, record->record, was.name, part->name = ++made.next_name); break;
    case 3:
    case 4:
        if (part->shape) part->shape = edit_shape(part->shape);
        break;
    default: *part = *other, *other = was;
    }
}

typedef struct Edit {
    const Model *from, *to;
    bool loses;
} Edit;

static int find_part(const Shape *record, int64_t id) {
    int at = record->part_count - 1;
    while (at >= 0 && record->parts[at].id != id) at--;
    return at;
}

static Tree *carry(Edit *edit, const Shape *from, const Shape *to, Tree *old) {
    from = shape_of(from, edit->from);
    to = shape_of(to, edit->to);
    if (from->sort != OPTIONAL && to->sort == OPTIONAL)
        return KEEP(Tree, 1, .children = {carry(edit, from, to->child, old)});
    if (from->sort == OPTIONAL && to->sort != OPTIONAL) {
        edit->loses |= !old->number;
        return old->number ? carry(edit, from->child, to, old->children[0]) : old;
    }
    Tree *new = keep(old, sizeof *old);
    if (to->sort == INTEGER) edit->loses |= !holds(to, old->number);
    if (to->sort == OPTIONAL && old->number)
        new->children[0] = carry(edit, from->child, to->child, old->children[0]);
    for (int i = 0; i < to->length; i++)
        new->children[i] = i < from->length ? carry(edit, from->child, to->child, old->children[i])
                                            : first_value(edit->to, to->child);
    for (int i = 0; to->sort == STRUCT && i < to->part_count; i++) {
        int was = find_part(from, to->parts[i].id);
        new->children[i] =
            was < 0 ? first_field(edit->to, &to->parts[i])
                    : carry(edit, from->parts[was].shape, to->parts[i].shape, old->children[was]);
    }
    int variant = to->sort > STRUCT ? find_part(to, old->number) : 0;
    edit->loses |= variant < 0;
    if (to->sort == UNION && variant >= 0)
        new->children[0] = carry(edit, from->parts[find_part(from, old->number)].shape,
                                 to->parts[variant].shape, old->children[0]);
    return new;
}

bool model_edit(const Model *from, Model *to, tn_reloadable *library) {
    *to = *from;
    to->records = keep(from->records, RECORD_COUNT * sizeof(Shape));
    for (int i = 0; i < RECORD_COUNT; i++)
        if (below(4)) edit_record(&to->records[i], library);
    Edit edit = {from, to, false};
    for (Root *root = to->roots; root < to->roots + ROOT_COUNT; root++)
        for (int i = 0; i < root->count; i++)
            root->items[i] = carry(&edit, &from->records[root->record], &to->records[root->record],
                                   root->items[i]);
    return !edit.loses;
}
