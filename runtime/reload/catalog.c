/* Indexing a table. */
#include "runtime/reload/catalog.h"

static void reach(Catalog *catalog, const tn_descriptor *type, const tn_table_detail *detail) {
    if (type && !tn_rt_walk_add(&catalog->types, (Visit){.type = type, .result = (void *)detail}))
        catalog->pile.has_failed = true;
}

static void reach_types(Catalog *catalog) {
    const tn_table *table = catalog->table;
    for (size_t i = 0; i < table->details.len; i++)
        reach(catalog, table->details.ptr[i].type, &table->details.ptr[i]);
    for (size_t i = 0; i < table->types.len; i++) reach(catalog, table->types.ptr[i], NULL);
    for (size_t i = 0; i < table->functions.len; i++)
        reach(catalog, table->functions.ptr[i].signature, NULL);
    for (size_t i = 0; i < table->variables.len; i++)
        reach(catalog, table->variables.ptr[i].type, NULL);
    for (size_t i = 0; i < table->constants.len; i++)
        reach(catalog, table->constants.ptr[i].type, NULL);
    for (size_t next = 0; next < catalog->types.count; next++) {
        const tn_descriptor *type = catalog->types.visits[next].type;
        list_add(&catalog->pile, &catalog->types_by_name, (Named){type->name, type});
        for (size_t i = 0; i < type->fields.len; i++)
            reach(catalog, type->fields.ptr[i].type, NULL);
        reach(catalog, type->child, NULL);
    }
    tn_rt_sort_names(&catalog->types_by_name);
}

static void index_functions(Pile *pile, NameIndex *index, const tn_table_function *functions,
                            size_t count) {
    for (size_t i = 0; i < count; i++)
        list_add(pile, index, (Named){functions[i].name, &functions[i]});
    tn_rt_sort_names(index);
}

static void index_constants(Catalog *catalog) {
    for (size_t i = 0; i < catalog->table->constants.len; i++) {
        const tn_table_constant *constant = &catalog->table->constants.ptr[i];
        if (constant->name)
            list_add(&catalog->pile, &catalog->constants, (Named){constant->name, constant});
    }
    tn_rt_sort_names(&catalog->constants);
}

static void describe_variables(Catalog *catalog) {
    size_t count = catalog->table->variables.len;
    tn_field_descriptor *fields = PILE_ARRAY(&catalog->pile, tn_field_descriptor, count);
    tn_table_default *values = PILE_ARRAY(&catalog->pile, tn_table_default, count);
    if (!fields || !values) return;
    for (size_t i = 0; i < count; i++) {
        const tn_table_variable *variable = &catalog->table->variables.ptr[i];
        fields[i] = (tn_field_descriptor){.name = variable->name, .type = variable->type};
        values[i] = (tn_table_default){.field = i, .fingerprint = variable->fingerprint};
    }
    catalog->variables =
        (tn_descriptor){.kind = TN_KIND_STRUCT, .name = "", .fields = {fields, count}};
    catalog->first_values = (tn_table_detail){&catalog->variables, .defaults = {values, count}};
}

/* One of version 1 that the host found by itself has no later members to read. */
static const tn_table *widen(Pile *pile, const tn_table *table) {
    if (table->version > 1) return table;
    tn_table *widened = PILE_ARRAY(pile, tn_table, 1);
    return widened ? memcpy(widened, table, offsetof(tn_table, variables)) : NULL;
}

bool tn_rt_catalog_open(Catalog *catalog, const tn_table *table) {
    *catalog = (Catalog){0};
    tn_rt_walk_begin(&catalog->types);
    if (!(catalog->table = table = widen(&catalog->pile, table))) return false;
    reach_types(catalog);
    index_functions(&catalog->pile, &catalog->functions, table->functions.ptr,
                    table->functions.len);
    index_functions(&catalog->pile, &catalog->callbacks, table->callbacks.ptr,
                    table->callbacks.len);
    index_constants(catalog);
    describe_variables(catalog);
    return !catalog->pile.has_failed;
}

void tn_rt_catalog_close(Catalog *catalog) {
    tn_rt_walk_end(&catalog->types);
    tn_rt_pile_free(&catalog->pile);
}

bool tn_rt_catalog_has(const Catalog *catalog, const tn_descriptor *type) {
    return tn_rt_walk_find(&catalog->types, &(Visit){.type = type});
}

const tn_table_detail *tn_rt_detail(const Catalog *catalog, const tn_descriptor *type) {
    static const tn_table_detail none;
    if (type == &catalog->variables) return &catalog->first_values;
    const Visit *visit = tn_rt_walk_find(&catalog->types, &(Visit){.type = type});
    return visit && visit->result ? visit->result : &none;
}

const tn_table_default *tn_rt_default(const Catalog *catalog, const tn_descriptor *owner,
                                      const tn_field_descriptor *field) {
    const tn_table_detail *detail = tn_rt_detail(catalog, owner);
    size_t wanted = (size_t)(field - owner->fields.ptr);
    for (size_t low = 0, high = detail->defaults.len; low < high;) {
        const tn_table_default *middle = &detail->defaults.ptr[(low + high) / 2];
        if (middle->field == wanted) return middle;
        if (middle->field < wanted)
            low = (low + high) / 2 + 1;
        else
            high = (low + high) / 2;
    }
    return NULL;
}
