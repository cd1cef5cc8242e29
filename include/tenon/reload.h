/* Replacing a library's code while the program runs, and keeping its data. It is in the runtime
 * library and in libtenon, and docs/reloading.md is the guide.
 *
 *     tn_reloadable *script = tn_reloadable_open("libgame.so", &problem);
 *     Update update = TN_RELOADABLE_LOOKUP(script, "update", Update, &problem);
 *     for (;;) {
 *         if (tn_reload(script, &problem) == TN_RELOAD_REFUSED) puts(problem.message);
 *         update();
 *     }
 *
 * One thread at a time may make these calls on one library. */
#ifndef TENON_RELOAD_H
#define TENON_RELOAD_H

#include "tenon/runtime.h"

typedef struct tn_reloadable tn_reloadable;

/* As tn_library_open, except that its variables are its own, however often the file is opened. */
TN_API tn_reloadable *tn_reloadable_open(const char *path, tn_problem *problem);
/* It releases the objects that are left. */
TN_API void tn_reloadable_close(tn_reloadable *library);
/* The table, and each address and descriptor in it, last until the next reload. */
TN_API const tn_table *tn_reloadable_table(const tn_reloadable *library);

/* As tn_lookup, but the result reaches the newest code until the library is closed, and a version
 * that lacks the function or does not match `signature` is refused. So `signature` must last as
 * long, unless it is the function's own. A `void *` in it matches a pointer to anything. */
TN_API tn_function_pointer tn_reloadable_lookup(tn_reloadable *library, const char *name,
                                                const tn_descriptor *signature,
                                                tn_problem *problem);
#define TN_RELOADABLE_LOOKUP(library, name, Type, problem) \
    ((Type)tn_reloadable_lookup(library, name, TN_DESCRIPTOR(Type), problem))

/* A variable of any table, if it matches `type`; of a thread-local, the calling thread's copy. */
TN_API void *tn_lookup_variable(const tn_table *table, const char *name, const tn_descriptor *type,
                                tn_problem *problem);

typedef enum tn_reload_outcome {
    TN_RELOAD_UNCHANGED, /* the file holds the version that is running */
    TN_RELOAD_DONE,
    TN_RELOAD_REFUSED, /* nothing has changed, and the next call tries again */
} tn_reload_outcome;

/* Switches to the version that the file holds now, and unloads the former. No thread may be in the
 * library's code. A witness that panics cannot be undone: the reload is then done all the same, and
 * the problem has TN_STATUS_PANIC. */
TN_API tn_reload_outcome tn_reload(tn_reloadable *library, tn_problem *problem);

/* ---- The same for modules, which only libtenon has ----
 * A module gets a table here unless it has one, and its exports are not among the JIT's names: give
 * other modules what tn_reloadable_lookup gives, with tn_jit_define_function. It may be of any
 * context, where a failure to add it is an error too. */

struct tn_jit;

TN_API tn_reloadable *tn_jit_add_reloadable(struct tn_jit *jit, tn_module *m, tn_problem *problem);
/* As tn_reload, to the version that `m` is. The JIT has not been released. */
TN_API bool tn_jit_reload(tn_reloadable *library, tn_module *m, tn_problem *problem);

/* ---- Objects: data outside the library that a reload carries over ----
 * An object is `count` values of a type from the library's table, or of one of the host's own. It
 * keeps its address for as long as that type keeps its layout. */

typedef struct tn_object tn_object;

/* Each field starts as its default, or else as zero. */
TN_API tn_object *tn_object_new(tn_reloadable *library, const tn_descriptor *type, size_t count,
                                tn_problem *problem);
/* For the host's own memory, which may not overlap another object. If the layout changes, the
 * values move to memory of the runtime's, and the host's is left for the host to free. */
TN_API tn_object *tn_object_register(tn_reloadable *library, const tn_descriptor *type,
                                     void *address, size_t count, tn_problem *problem);
/* It destroys the values, through their witnesses, unless they were registered. */
TN_API void tn_object_release(tn_object *object);

/* Ask again after each reload. */
TN_API void *tn_object_address(const tn_object *object);
TN_API const tn_descriptor *tn_object_type(const tn_object *object);
/* The object that holds the address, or NULL. */
TN_API tn_object *tn_object_at(const tn_reloadable *library, const void *address);

/* ---- What a reload cannot tell by itself ----
 * A name may leave out what comes before any of its dots: "Player" is "game.Player". */

/* The field or variant `from` of the type `owner` is now `to`, which may be a path such as
 * "position.x". Without an owner it is a variable, a constant, a function or a type. Without `to`
 * it is gone, and no rename is inferred. A version that it does not suit ignores it. */
TN_API bool tn_reloadable_rename(tn_reloadable *library, const char *owner, const char *from,
                                 const char *to, tn_problem *problem);

/* A value that cannot be carried over. `to` holds those parts of it that could be. For a new field
 * that has no first value, `from` and its type are NULL. */
typedef struct tn_unfit_value {
    const tn_descriptor *from_type, *to_type;
    const void *from;
    void *to;
    const tn_table *table; /* of the new version */
} tn_unfit_value;

/* Completes `to`, or declines by returning false. The reload may still be refused, and may ask
 * twice, so it should change nothing else. Neither address need be aligned. */
typedef bool (*tn_converter)(void *data, const tn_unfit_value *value);

/* `name` is a variable's, a type's, or a field's as in "Player.hp". If nothing converts a value,
 * the one that holds it is offered in turn. The latest converter is asked first. */
TN_API bool tn_reloadable_convert(tn_reloadable *library, const char *name, tn_converter converter,
                                  void *data, tn_problem *problem);

/* ---- What changed ---- */

typedef enum tn_change_kind {
    TN_CHANGE_ADDED,
    TN_CHANGE_REMOVED,
    TN_CHANGE_RENAMED,
    TN_CHANGE_MOVED,     /* into a nested struct, or out of one */
    TN_CHANGE_RETYPED,   /* for a function, its signature no longer matches */
    TN_CHANGE_REORDERED, /* a type's fields or variants */
} tn_change_kind;

typedef enum tn_change_subject {
    TN_CHANGE_FUNCTION,
    TN_CHANGE_VARIABLE,
    TN_CHANGE_TYPE,
    TN_CHANGE_FIELD,
    TN_CHANGE_VARIANT,
} tn_change_subject;

typedef struct tn_change {
    tn_change_kind kind;
    tn_change_subject subject;
    const char *owner;     /* the type of a field or a variant; otherwise NULL */
    const char *from, *to; /* its names; NULL for the version that lacks it */
    bool is_inferred;      /* a rename that nobody declared */
    bool may_refuse;       /* whether a reload can do it depends on the data, or on the host */
    const char *text;      /* one line for people */
} tn_change;

typedef struct tn_changes {
    const tn_change *items;
    size_t count;
} tn_changes;

/* Those of the latest reload that was done; they last until the next. */
TN_API const tn_changes *tn_reloadable_changes(const tn_reloadable *library);

/* What a reload from one table to the other would find. They may have been only read, and need not
 * outlast the result. */
TN_API tn_changes *tn_compare_tables(const tn_table *from, const tn_table *to, tn_problem *problem);
TN_API void tn_changes_release(tn_changes *changes);

#endif
