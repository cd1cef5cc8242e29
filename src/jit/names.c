/* A table of exports from which any can be removed, without allocating and in constant time. */
#include "jit/names.h"

typedef struct Query {
    const Names *names;
    const char *name;
} Query;

static ExportList *list_at(const Names *names, uint32_t id) {
    return &names->lists.items[id - 1];
}

static uint32_t hash_name(const char *name) {
    return (uint32_t)hash_bytes(name, strlen(name));
}

static bool has_name(const void *key, uint32_t id) {
    const Query *query = key;
    return strcmp(list_at(query->names, id)->first->name, query->name) == 0;
}

Export *names_find(const Names *names, const char *name) {
    uint32_t id = index_find(&names->index, hash_name(name), has_name, &(Query){names, name});
    return id ? list_at(names, id)->first : NULL;
}

static bool start_list(Heap *heap, Names *names, Export *export) {
    if (!names->first_unused) {
        if (!vector_push(heap, &names->lists, (ExportList){0})) return false;
        names->first_unused = names->lists.count;
    }
    if (!index_add(heap, &names->index, hash_name(export->name), names->first_unused)) return false;
    export->list = names->first_unused;
    list_at(names, export->list)->first = export;
    names->first_unused = list_at(names, export->list)->next_unused;
    export->previous = export->next = export;
    return true;
}

/* Each list is a ring, so the place before the first is also the place after the last. */
bool names_add(Heap *heap, Names *names, Export *export, bool first) {
    Export *head = names_find(names, export->name);
    if (!head) return start_list(heap, names, export);
    export->list = head->list;
    export->next = head;
    export->previous = head->previous;
    head->previous->next = export;
    head->previous = export;
    if (first) list_at(names, export->list)->first = export;
    return true;
}

void names_remove(Names *names, Export *export) {
    if (!export->list) return;
    ExportList *list = list_at(names, export->list);
    if (export->next == export) {
        index_remove(&names->index, hash_name(export->name), export->list);
        *list = (ExportList){.next_unused = names->first_unused};
        names->first_unused = export->list;
    } else {
        export->previous->next = export->next;
        export->next->previous = export->previous;
        if (list->first == export) list->first = export->next;
    }
    export->list = 0;
}

void names_free(Heap *heap, Names *names) {
    index_free(heap, &names->index);
    vector_free(heap, &names->lists);
}
