/* A reloadable library: what the host has told it, and switching it to another release. */
#include "runtime/reload/reloadable.h"

#include "runtime/match.h"
#include "runtime/problem.h"

#include <stdlib.h>
#include <unwind.h>

/* ---- Releases ---- */

static void stop_running(Running *running) {
    tn_rt_catalog_close(&running->catalog);
    running->release.unload(running->release.handle);
    free(running);
}

static Running *start_running(Release release, tn_problem *problem) {
    Running *running = malloc(sizeof *running);
    if (running) running->release = release;
    if (running && tn_rt_catalog_open(&running->catalog, release.table)) return running;
    if (running)
        stop_running(running);
    else
        release.unload(release.handle);
    tn_rt_fail_memory(problem);
    return NULL;
}

tn_reloadable *tn_rt_reloadable_new(Release first, tn_problem *problem) {
    Running *running = start_running(first, problem);
    if (!running) return NULL;
    tn_reloadable *library = calloc(1, sizeof *library);
    (library ? tn_rt_succeed : tn_rt_fail_memory)(problem);
    if (library)
        library->running = running;
    else
        stop_running(running);
    return library;
}

/* No object is freed until all are destroyed, since one's witness may release others. */
void tn_reloadable_close(tn_reloadable *library) {
    if (!library) return;
    library->is_reloading = true;
    for (tn_object *object = library->first_object; object; object = object->next)
        tn_object_release(object);
    for (tn_object *object = library->first_object, *next; object; object = next) {
        next = object->next;
        tn_rt_free_object(object);
    }
    stop_running(library->running);
    tn_rt_free_orphans(library->orphans);
    tn_rt_blocks_free(&library->objects);
    tn_rt_jumps_free(&library->jumps);
    tn_rt_pile_free(&library->pile);
    tn_changes_release(library->changes);
    free(library->path);
    free(library);
}

const Release *tn_rt_current_release(const tn_reloadable *library) {
    return &library->running->release;
}

const tn_table *tn_reloadable_table(const tn_reloadable *library) {
    return library ? library->running->release.table : NULL;
}

const tn_changes *tn_reloadable_changes(const tn_reloadable *library) {
    static const tn_changes none;
    return library && library->changes ? library->changes : &none;
}

bool tn_rt_is_idle(const tn_reloadable *library, tn_problem *problem) {
    if (library && !library->is_reloading) return true;
    tn_rt_fail(problem, library ? TN_STATUS_CANNOT_MIGRATE : TN_STATUS_NO_TABLE,
               library ? "the library is being reloaded" : "there is no library");
    return false;
}

/* ---- What the host says ---- */

/* The library's pile outlives a failure. */
static bool was_kept(tn_reloadable *library, tn_problem *problem) {
    bool has_failed = library->pile.has_failed;
    library->pile.has_failed = false;
    (has_failed ? tn_rt_fail_memory : tn_rt_succeed)(problem);
    return !has_failed;
}

static bool check_name(const char *name, tn_problem *problem) {
    if (!name || !*name) tn_rt_fail(problem, TN_STATUS_INVALID_VALUE, "the name is empty");
    return name && *name;
}

bool tn_reloadable_rename(tn_reloadable *library, const char *owner, const char *from,
                          const char *to, tn_problem *problem) {
    if (!tn_rt_is_idle(library, problem) || !check_name(from, problem)) return false;
    Pile *pile = &library->pile;
    tn_table_rename rename = {tn_rt_pile_text(pile, owner), tn_rt_pile_text(pile, from),
                              tn_rt_pile_text(pile, to)};
    if (!pile->has_failed) list_add(pile, &library->renames, rename);
    return was_kept(library, problem);
}

bool tn_reloadable_convert(tn_reloadable *library, const char *name, tn_converter converter,
                           void *data, tn_problem *problem) {
    if (!tn_rt_is_idle(library, problem) || !check_name(name, problem)) return false;
    if (!converter) return FAIL_WITH(problem, TN_STATUS_INVALID_VALUE, "the converter is null");
    Converter added = {tn_rt_pile_text(&library->pile, name), converter, data};
    if (!library->pile.has_failed) list_add(&library->pile, &library->converters, added);
    return was_kept(library, problem);
}

/* ---- Lookups ---- */

static const tn_table_function *find_matching(const tn_table *table, const char *name,
                                              const tn_descriptor *signature, tn_problem *problem) {
    const tn_table_function *function = tn_rt_find_function(table, name, problem);
    return function && tn_rt_match(name, signature, function->signature, VOID_MATCHES_ANY, problem)
               ? function
               : NULL;
}

tn_function_pointer tn_reloadable_lookup(tn_reloadable *library, const char *name,
                                         const tn_descriptor *signature, tn_problem *problem) {
    if (!tn_rt_is_idle(library, problem)) return NULL;
    Lookup lookup = {.signature = tn_rt_signature(signature)};
    const tn_table_function *function =
        find_matching(tn_reloadable_table(library), name, lookup.signature, problem);
    if (!function) return NULL;
    if (tn_rt_catalog_has(&library->running->catalog, lookup.signature)) lookup.signature = NULL;
    LIST_EACH(known, &library->lookups) {
        if (strcmp(known->name, name) != 0) continue;
        if (known->signature == lookup.signature) return known->jump.entry;
        lookup.jump = known->jump;
    }
    if (!lookup.jump.entry) lookup.jump = tn_rt_jump_new(&library->jumps, &library->pile, problem);
    if (!lookup.jump.entry) return library->pile.has_failed = false, NULL;
    *lookup.jump.target = function->address;
    lookup.name = tn_rt_pile_text(&library->pile, name);
    if (!library->pile.has_failed) list_add(&library->pile, &library->lookups, lookup);
    return was_kept(library, problem) ? lookup.jump.entry : NULL;
}

bool tn_rt_meets_lookups(const tn_reloadable *library, const tn_table *table, tn_problem *problem) {
    LIST_EACH(lookup, &library->lookups) {
        const tn_descriptor *signature = lookup->signature;
        if (!signature)
            signature =
                tn_rt_find_function(tn_reloadable_table(library), lookup->name, NULL)->signature;
        if (!find_matching(table, lookup->name, signature, problem)) return false;
    }
    return true;
}

void *tn_lookup_variable(const tn_table *table, const char *name, const tn_descriptor *type,
                         tn_problem *problem) {
    if (!tn_rt_check_table(table, name, problem)) return NULL;
    for (size_t i = 0; table->version > 1 && i < table->variables.len; i++) {
        const tn_table_variable *variable = &table->variables.ptr[i];
        if (strcmp(variable->name, name) != 0) continue;
        if (!tn_rt_match(name, type, variable->type, VOID_MATCHES_ANY, problem)) return NULL;
        void *address = tn_rt_variable_address(variable);
        if (!address)
            tn_rt_fail(problem, TN_STATUS_NO_VARIABLE, "%s: its library was read, not opened",
                       name);
        return address;
    }
    tn_rt_fail(problem, TN_STATUS_NO_VARIABLE, "there is no variable named '%s'", name);
    return NULL;
}

/* ---- Switching ---- */

typedef struct Switch {
    tn_reloadable *library;
    Running *other; /* the next, and after the switch the former */
} Switch;

static void switch_over(void *data) {
    Switch *change = data;
    tn_reloadable *library = change->library;
    Running *next = change->other;
    change->other = library->running;
    library->running = next;
    LIST_EACH(lookup, &library->lookups)
    *lookup->jump.target = tn_rt_find_function(next->release.table, lookup->name, NULL)->address;
}

static bool can_hold_variables(const Catalog *from, const Catalog *to, tn_problem *problem) {
    return to->table->version > 1 || from->table->variables.len == 0 ||
           FAIL_WITH(problem, TN_STATUS_OTHER_VERSION,
                     "the new table has version 1, which lists no variables to carry these into");
}

static _Unwind_Reason_Code look_at_frame(struct _Unwind_Context *frame, void *data) {
    const Release **release = (const Release **)data;
    if (!tn_rt_room_in_release(*release, _Unwind_GetIP(frame) - 1)) return _URC_NO_REASON;
    *release = NULL;
    return _URC_END_OF_STACK;
}

/* As it would be if a callback of the host's had asked for the reload. */
static bool is_off_the_stack(const Release *release, tn_problem *problem) {
    _Unwind_Backtrace(look_at_frame, (void *)&release);
    return release || FAIL_WITH(problem, TN_STATUS_CANNOT_MIGRATE,
                                "the library's own code is waiting for this call to return");
}

static bool switch_to(Switch *change, tn_problem *problem) {
    tn_reloadable *library = change->library;
    const Catalog *from = &library->running->catalog, *to = &change->other->catalog;
    if (!tn_rt_meets_lookups(library, to->table, problem) ||
        !can_hold_variables(from, to, problem) ||
        !is_off_the_stack(&library->running->release, problem))
        return false;
    Diff diff;
    tn_rt_diff_open(&diff, from, to, &library->renames);
    tn_changes *changes = tn_rt_list_changes(&diff);
    (changes ? tn_rt_succeed : tn_rt_fail_memory)(problem);
    bool is_done = changes && tn_rt_migrate(library, &diff, switch_over, change, problem);
    tn_rt_diff_close(&diff);
    tn_changes_release(is_done ? library->changes : changes);
    if (is_done) library->changes = changes;
    return is_done;
}

bool tn_rt_reloadable_switch(tn_reloadable *library, Release next, tn_problem *problem) {
    Switch change = {library, start_running(next, problem)};
    if (!change.other) return false;
    bool is_done = tn_rt_is_idle(library, problem) && switch_to(&change, problem);
    stop_running(change.other);
    return is_done;
}
