/* Random types, and the one that keeps track of its values. */
#include "random.h"

#include <stdio.h>

enum { MOST_VALUES = 1 << 16, MOST_FIELDS = 4 };

/* ---- Tracked ---- */

static tn_place liveness(Generator *g, tn_builder *b, tn_place value) {
    tn_place table = tn_global_place(b, tn_find_global(g->m, "is_live"));
    return tn_element(b, table, tn_load(b, tn_field(b, value, "id")));
}

static tn_value increase(Generator *g, tn_builder *b, tn_global counter) {
    tn_value old = tn_load(b, tn_global_place(b, counter));
    tn_store(b, tn_global_place(b, counter), tn_add(b, old, tn_uint_value(b, tn_usize(g->cx), 1)));
    return old;
}

static tn_place checked_param(Generator *g, tn_builder *b, uint32_t index) {
    tn_place value = tn_deref(b, tn_param(b, index));
    expect_equal(b, tn_load(b, tn_field(b, value, "self")), tn_param(b, index),
                 "a value was moved without its witness");
    tn_check(b, tn_load(b, liveness(g, b, value)), "a value was used after it was destroyed");
    return value;
}

static void finish(tn_builder *b) {
    tn_return_void(b);
    tn_end(b);
}

static void define_create(Generator *g) {
    tn_builder *b = tn_begin(g->m, g->create);
    tn_place value = tn_deref(b, tn_param(b, 0));
    tn_value id = tn_cast(b, TN_WRAPPING, tn_uint(g->cx, 16), increase(g, b, g->created));
    tn_store(b, tn_field(b, value, "id"), id);
    tn_store(b, tn_field(b, value, "self"), tn_param(b, 0));
    tn_store(b, liveness(g, b, value), tn_bool_value(b, true));
    finish(b);
}

static void define_witnesses(Generator *g, const tn_witnesses *witnesses) {
    tn_builder *b = tn_begin(g->m, witnesses->copy);
    checked_param(g, b, 1);
    tn_call(b, g->create, TN_VALUES(tn_param(b, 0)));
    finish(b);

    b = tn_begin(g->m, witnesses->take);
    tn_place to = tn_deref(b, tn_param(b, 0)), from = checked_param(g, b, 1);
    tn_store(b, tn_field(b, to, "id"), tn_load(b, tn_field(b, from, "id")));
    tn_store(b, tn_field(b, to, "self"), tn_param(b, 0));
    tn_store(b, tn_field(b, from, "self"), tn_param(b, 0));
    finish(b);

    b = tn_begin(g->m, witnesses->destroy);
    tn_store(b, liveness(g, b, checked_param(g, b, 0)), tn_bool_value(b, false));
    increase(g, b, g->destroyed);
    finish(b);
}

static tn_global zeroed_global(Generator *g, const char *name, tn_type type) {
    tn_global global = tn_declare_global(g->m, name, type, 0);
    tn_define_global(g->m, global, tn_const_zero(g->m, type));
    return global;
}

void define_tracked(Generator *g) {
    tn_context *cx = g->cx;
    g->tracked = tn_record(cx, TN_KIND_STRUCT, "Tracked", NULL);
    tn_type pointer = tn_pointer(cx, g->tracked, 0), none = tn_void(cx);
    tn_add_field(cx, g->tracked, "id", tn_uint(cx, 16), NULL);
    tn_add_field(cx, g->tracked, "self", pointer, NULL);
    tn_finish_record(cx, g->tracked);
    zeroed_global(g, "is_live", tn_array(cx, tn_bool(cx), MOST_VALUES));
    g->created = zeroed_global(g, "created", tn_usize(cx));
    g->destroyed = zeroed_global(g, "destroyed", tn_usize(cx));
    g->create = tn_declare(g->m, "create", TN_SIGNATURE(cx, none, pointer));
    tn_witnesses witnesses = {
        .size = sizeof witnesses,
        .copy = tn_declare(g->m, "copy", TN_SIGNATURE(cx, none, pointer, pointer)),
        .take = tn_declare(g->m, "take", TN_SIGNATURE(cx, none, pointer, pointer)),
        .destroy = tn_declare(g->m, "destroy", TN_SIGNATURE(cx, none, pointer))};
    tn_set_witnesses(g->m, g->tracked, &witnesses);
    define_create(g);
    define_witnesses(g, &witnesses);
}

/* ---- Random types ---- */

static const char *const field_names[MOST_FIELDS] = {"a", "b", "c", "d"};

static tn_type random_enum(Generator *g, uint32_t count) {
    tn_enumerator enumerators[MOST_FIELDS];
    uint64_t first = below(g, 2) ? 0 : 100;
    for (uint32_t i = 0; i < count; i++)
        enumerators[i] = (tn_enumerator){field_names[i], {first + i, 0}};
    return tn_enum(g->cx, "E", tn_uint(g->cx, 8 << below(g, 3)), enumerators, count, true);
}

static tn_type random_leaf(Generator *g, bool is_dependent) {
    tn_context *cx = g->cx;
    if (is_dependent && below(g, 3)) return g->parameters[below(g, 2)];
    switch (below(g, 11)) {
    case 0: return tn_void(cx);
    case 1: return tn_bool(cx);
    case 2: return tn_uint(cx, 8 << below(g, 5));
    case 3: return tn_int(cx, below(g, 70));
    case 4: return below(g, 2) ? tn_float(cx, 64) : tn_c(cx, TN_C_LONG_DOUBLE);
    case 5: return tn_vector(cx, tn_float(cx, 32), 2 << below(g, 3));
    case 6: return random_enum(g, 1 + below(g, 3));
    case 7: return tn_raw_bytes(cx, below(g, 20), 1 << below(g, 7));
    default: return g->tracked;
    }
}

static tn_type random_count(Generator *g, bool is_dependent) {
    return is_dependent && below(g, 2) ? g->parameters[2] : tn_count(g->cx, below(g, 4));
}

static tn_type open_record(Generator *g, tn_kind kind, bool is_dependent) {
    char name[32];
    snprintf(name, sizeof name, "R%u", g->serial++);
    tn_record_options options = {.size = sizeof options};
    if (kind != TN_KIND_TAGGED_UNION && below(g, 3) == 0) options.layout = TN_LAYOUT_C;
    if (below(g, 12) == 0) options.alignment = 1 << below(g, 6);
    if (!is_dependent) return tn_record(g->cx, kind, name, &options);
    return tn_generic_record(g->cx, kind, name, g->parameters, PARAMETER_COUNT, &options);
}

static tn_type random_record(Generator *g, tn_kind kind, uint32_t depth, bool is_dependent) {
    tn_context *cx = g->cx;
    tn_type record = open_record(g, kind, is_dependent);
    uint32_t count = 1 + below(g, MOST_FIELDS);
    if (kind == TN_KIND_TAGGED_UNION && below(g, 3) == 0)
        tn_set_backing(cx, record, random_enum(g, count));
    for (uint32_t i = 0; i < count; i++) {
        tn_type type = below(g, 8) ? random_type(g, below(g, depth + 1), is_dependent)
                                   : tn_optional(cx, tn_pointer(cx, record, 0));
        tn_add_field(cx, record, field_names[i], type,
                     TN_OPTIONS(tn_field_options, .alignment = below(g, 16) ? 0 : 64));
    }
    tn_finish_record(cx, record);
    if (is_dependent && depth < 2) g->generics[g->generic_count++ % MOST_GENERICS] = record;
    return record;
}

static tn_type random_instance(Generator *g, bool is_dependent) {
    if (g->generic_count == 0) return random_leaf(g, is_dependent);
    tn_type generic = g->generics[below(g, g->generic_count) % MOST_GENERICS],
            arguments[PARAMETER_COUNT];
    arguments[0] = random_type(g, 1, is_dependent);
    arguments[1] = random_leaf(g, is_dependent);
    arguments[2] = random_count(g, is_dependent);
    return tn_instantiate(g->cx, generic, arguments, PARAMETER_COUNT);
}

static tn_type random_wrapper(Generator *g, tn_type inner, bool is_dependent) {
    tn_context *cx = g->cx;
    switch (below(g, 10)) {
    case 0: return tn_pointer(cx, inner, 0);
    case 1: return tn_slice(cx, inner, TN_POINTER_CONST);
    case 2: return tn_raw_like(cx, inner, true);
    case 3: return tn_raw_like_array(cx, inner, random_count(g, is_dependent), true);
    case 4:
    case 5: return tn_array_counted(cx, inner, random_count(g, is_dependent));
    case 6: return tn_tuple(cx, TN_LAYOUT_AUTO, TN_TYPES(random_leaf(g, is_dependent), inner));
    default: return tn_optional(cx, inner);
    }
}

tn_type random_type(Generator *g, uint32_t depth, bool is_dependent) {
    if (depth == 0) return random_leaf(g, is_dependent);
    switch (below(g, 12)) {
    case 0:
    case 1:
    case 2: return random_record(g, TN_KIND_STRUCT, depth - 1, is_dependent);
    case 3:
    case 4:
    case 5: return random_record(g, TN_KIND_TAGGED_UNION, depth - 1, is_dependent);
    case 6: return random_record(g, TN_KIND_UNION, depth - 1, is_dependent);
    case 7: return random_instance(g, is_dependent);
    default: return random_wrapper(g, random_type(g, depth - 1, is_dependent), is_dependent);
    }
}
