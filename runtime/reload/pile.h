/* Memory for things that are freed together, and lists and indexes in it. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

/* A zeroed one is empty. Once an allocation has failed it stays marked, so that its user can go on
 * harmlessly and ask at the end. */
typedef struct Pile {
    struct PileChunk *chunks;
    char *next, *end;
    bool has_failed;
} Pile;

/* Zeroed, and aligned to 16. NULL when memory runs out. */
void *tn_rt_pile_take(Pile *pile, size_t count, size_t size);
/* It is empty when memory runs out. */
__attribute__((format(printf, 2, 3))) const char *tn_rt_pile_format(Pile *pile, const char *format,
                                                                    ...);
/* Of NULL, NULL. */
const char *tn_rt_pile_text(Pile *pile, const char *text);
void tn_rt_pile_free(Pile *pile);

#define PILE_ARRAY(pile, Type, count) ((Type *)tn_rt_pile_take(pile, count, sizeof(Type)))

/* ---- Lists. A zeroed one is empty. ---- */

/* NOLINTBEGIN(bugprone-macro-parentheses): a type and a declarator cannot take them */
#define LIST(Item)    \
    struct {          \
        Item *items;  \
        size_t count; \
    }

#define LIST_EACH(item, list)                              \
    for (__typeof__(&*(list)->items) item = (list)->items; \
         item && item < (list)->items + (list)->count; item++)
/* NOLINTEND(bugprone-macro-parentheses) */

/* `items` is the address of the list's pointer. */
bool tn_rt_list_make_room(Pile *pile, void *items, size_t count, size_t size);

#define list_add(pile, list, ...)                                                             \
    (tn_rt_list_make_room(pile, (void *)&(list)->items, (list)->count, sizeof *(list)->items) \
         ? (void)((list)->items[(list)->count++] = __VA_ARGS__)                               \
         : (void)0)

/* ---- Things by name: add them all, sort them, and then find them ---- */

typedef struct Named {
    const char *name;
    const void *item;
} Named;

typedef LIST(Named) NameIndex;

void tn_rt_sort_names(NameIndex *index);
/* NULL unless exactly one has the name. */
const void *tn_rt_find_name(const NameIndex *index, const char *name);

/* Whether `given` is the name, or all of it that follows a dot. */
bool tn_rt_is_called(const char *name, const char *given);
