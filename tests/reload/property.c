/* Random types, edits and graphs in a JIT, against the model. RELOAD_SEEDS asks for more. */
#include "runtime/value.h"
#include "tests/reload/model.h"

#include <stdio.h>
#include <stdlib.h>

/* ---- The model's types as a module ---- */

static tn_type lower(tn_context *cx, const tn_type *records, const Shape *shape) {
    switch (shape->sort) {
    case INTEGER: return (shape->is_signed ? tn_int : tn_uint)(cx, (uint32_t)shape->bits);
    case OPTIONAL: return tn_optional(cx, lower(cx, records, shape->child));
    case ARRAY: return tn_array(cx, lower(cx, records, shape->child), (uint64_t)shape->length);
    case POINTER: return tn_optional(cx, tn_pointer(cx, records[shape->record], 0));
    case SLICE: return tn_slice(cx, records[shape->record], 0);
    default: return records[shape->record];
    }
}

typedef struct Label {
    char text[16];
} Label;

static const char *label(Label *room, char letter, int number) {
    snprintf(room->text, sizeof room->text, "%c%d", letter, number);
    return room->text;
}

static tn_type declare_record(tn_context *cx, const Shape *record) {
    Label name, names[MOST_PARTS];
    label(&name, 'R', record->record);
    if (record->sort != ENUM)
        return tn_record(cx, record->sort == STRUCT ? TN_KIND_STRUCT : TN_KIND_TAGGED_UNION,
                         name.text, NULL);
    tn_enumerator variants[MOST_PARTS];
    for (int i = 0; i < record->part_count; i++)
        variants[i] =
            (tn_enumerator){label(&names[i], 'n', record->parts[i].name), {(uint64_t)i, 0}};
    return tn_enum(cx, name.text, tn_uint(cx, 8), variants, (size_t)record->part_count, true);
}

static tn_module *new_module(const Model *model) {
    tn_module *m = module_for(NULL);
    tn_context *cx = tn_module_context(m);
    tn_type records[RECORD_COUNT];
    Label name;
    for (int i = 0; i < RECORD_COUNT; i++) records[i] = declare_record(cx, &model->records[i]);
    for (const Shape *record = model->records; record < model->records + RECORD_COUNT; record++) {
        if (record->sort == ENUM) continue;
        for (const Part *part = record->parts; part < record->parts + record->part_count; part++)
            tn_add_field(cx, records[record->record], label(&name, 'n', part->name),
                         lower(cx, records, part->shape), NULL);
        tn_finish_record(cx, records[record->record]);
    }
    for (const Shape *record = model->records; record < model->records + RECORD_COUNT; record++) {
        tn_descriptor_global(m, records[record->record]);
        for (int i = 0; record->sort == STRUCT && i < record->part_count; i++)
            if (record->parts[i].shape->sort == INTEGER)
                tn_set_default(m, records[record->record], (uint32_t)i,
                               tn_const_int(m, lower(cx, records, record->parts[i].shape),
                                            record->parts[i].preset));
    }
    for (int i = 0; i < VARIABLE_COUNT; i++) {
        tn_type type =
            tn_array(cx, records[model->roots[i].record], (uint64_t)model->roots[i].count);
        tn_define_global(m, tn_declare_global(m, label(&name, 'v', i), type, 0),
                         tn_const_zero(m, type));
    }
    assert_no_error(cx);
    return m;
}

/* ---- The model's values in memory ---- */

typedef struct Memory {
    const Model *model;
    tn_reloadable *library;
    tn_object *objects[ROOT_COUNT];
    bool writes; /* or else it compares */
} Memory;

static const tn_descriptor *record_type(const Memory *memory, int record) {
    Label name;
    return tn_lookup_type(tn_reloadable_table(memory->library), label(&name, 'R', record));
}

static uint8_t *item_address(const Memory *memory, int root, int item) {
    uint8_t *first = root < VARIABLE_COUNT
                         ? tn_reloadable_table(memory->library)->variables.ptr[root].address
                         : tn_object_address(memory->objects[root]);
    return first + (size_t)item * record_type(memory, memory->model->roots[root].record)->size;
}

static void meet_pointer(const Memory *memory, const Shape *shape, const Tree *value, uint8_t *at) {
    bool is_null = value->root < 0, is_slice = shape->sort == SLICE;
    Span wanted = {is_null ? NULL : item_address(memory, value->root, value->item),
                   is_null ? 0 : (size_t)value->length};
    if (is_slice && is_null) wanted.items = memory->writes ? (uint8_t *)64 : ((Span *)at)->items;
    size_t size = is_slice ? sizeof wanted : sizeof wanted.items;
    if (memory->writes) memcpy(at, &wanted, size);
    assert_memory_equal(at, &wanted, size);
}

static void meet(const Memory *memory, const Shape *shape, const tn_descriptor *type,
                 const Tree *value, uint8_t *at) {
    const tn_field_descriptor *fields = type->fields.ptr;
    shape = shape_of(shape, memory->model);
    if (shape->sort == INTEGER) {
        if (memory->writes) tn_rt_store(at, type->size, (tn_wide){(uint64_t)value->number, 0});
        assert_int_equal(tn_rt_integer(type, at).low, value->number);
    } else if (shape->sort == POINTER || shape->sort == SLICE) {
        meet_pointer(memory, shape, value, at);
    } else if (shape->sort == ARRAY) {
        for (int i = 0; i < shape->length; i++)
            meet(memory, shape->child, type->child, value->children[i],
                 at + (size_t)i * type->child->size);
    } else if (shape->sort == STRUCT) {
        for (int i = 0; i < shape->part_count; i++)
            meet(memory, shape->parts[i].shape, fields[i].type, value->children[i],
                 at + fields[i].offset);
    } else {
        size_t variant = shape->sort == OPTIONAL && value->number;
        while (shape->sort != OPTIONAL && shape->parts[variant].id != value->number) variant++;
        if (value->children[0])
            meet(memory, shape->child ? shape->child : shape->parts[variant].shape,
                 fields[variant].type, value->children[0], at + fields[variant].offset);
        if (memory->writes) tn_rt_set_variant(type, at, variant);
        assert_int_equal(tn_rt_variant(type, at), variant);
    }
}

static void meet_all(Memory *memory, const Model *model, bool writes) {
    memory->model = model;
    memory->writes = writes;
    for (int i = 0; i < ROOT_COUNT; i++) {
        const Root *root = &model->roots[i];
        for (int item = 0; item < root->count; item++)
            meet(memory, &model->records[root->record], record_type(memory, root->record),
                 root->items[item], item_address(memory, i, item));
    }
}

/* ---- The property ---- */

enum { EDITS_A_SEED = 5 };

/* Gives the number of edits that were refused. */
static int try_seed(tn_jit *jit, uint64_t seed) {
    Model model = model_new(seed), edited;
    tn_module *m = new_module(&model);
    Memory memory = {.library = tn_jit_add_reloadable(jit, m, NULL)};
    tn_module_release(m);
    for (int i = VARIABLE_COUNT; i < ROOT_COUNT; i++)
        memory.objects[i] =
            tn_object_new(memory.library, record_type(&memory, model.roots[i].record),
                          (size_t)model.roots[i].count, NULL);
    meet_all(&memory, &model, true);
    int refused = 0;
    for (int round = 0; round < EDITS_A_SEED; round++) {
        bool keeps_all = model_edit(&model, &edited, memory.library);
        tn_problem problem;
        if (tn_jit_reload(memory.library, m = new_module(&edited), &problem) != keeps_all)
            fail_msg("seed %d, edit %d: %s", (int)seed, round,
                     keeps_all ? problem.message : "not refused");
        tn_module_release(m);
        if (keeps_all) model = edited;
        refused += !keeps_all;
        meet_all(&memory, &model, false);
    }
    tn_reloadable_close(memory.library);
    return refused;
}

static void a_reload_agrees_with_the_model(void **state) {
    const char *asked = getenv("RELOAD_SEEDS");
    int seeds = asked ? (int)strtol(asked, NULL, 10) : 60, refused = 0;
    tn_jit *jit = tn_jit_new(*state, NULL);
    for (int seed = 1; seed <= seeds; seed++) refused += try_seed(jit, (uint64_t)seed);
    tn_jit_release(jit);
    assert_in_range(refused, seeds * EDITS_A_SEED / 20, seeds * EDITS_A_SEED / 2);
}

int run_model_tests(void) {
    const struct CMUnitTest tests[] = {HOST_TEST(a_reload_agrees_with_the_model)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
