/* Opening a built library, or only reading it. A file is read before it is loaded, so that none of
 * its code runs unless it has a table that this runtime understands. */
#include "runtime/library.h"

#include "runtime/problem.h"

#include <stdlib.h>
#include <string.h>

tn_library *tn_library_read(const char *path, tn_problem *problem) {
    tn_library *library = calloc(1, sizeof *library);
    if (!library) {
        tn_rt_fail_memory(problem);
        return NULL;
    }
    tn_rt_succeed(problem);
    tn_status status = tn_rt_image_open(&library->image, path, problem);
    if (!status) library->table = tn_rt_copy_table(&library->image, &library->blocks);
    if (library->table) return library;
    if (!status) tn_rt_image_status(&library->image, path, problem);
    tn_library_close(library);
    return NULL;
}

static void forget_copy(tn_library *library) {
    tn_rt_image_close(&library->image);
    tn_rt_free_blocks(library->blocks);
    library->blocks = NULL;
}

static bool find_table(tn_library *library, tn_problem *reason) {
    const tn_table *table = tn_rt_library_symbol(library->loaded, TN_TABLE_SYMBOL);
    if (!table) {
        tn_rt_fail(reason, TN_STATUS_BAD_FILE, "it does not export its table");
        return false;
    }
    library->table = table->version == 1
                         ? memcpy(&library->widened, table, offsetof(tn_table, variables))
                         : table;
    return true;
}

bool tn_rt_library_load(tn_library *library, const char *path, Sharing sharing,
                        tn_problem *problem) {
    char target[64];
    snprintf(target, sizeof target, "%s", library->table->target);
    tn_problem reason;
    library->loaded = tn_rt_load_library(&library->image, path, sharing, &reason);
    if (library->loaded && find_table(library, &reason)) {
        forget_copy(library);
        return true;
    }
    tn_rt_fail(problem, reason.status, "cannot load '%s', which is built for %s: %s", path, target,
               reason.message);
    return false;
}

tn_library *tn_library_open(const char *path, tn_problem *problem) {
    tn_library *library = tn_library_read(path, problem);
    if (!library || tn_rt_library_load(library, path, LOAD_SHARED, problem)) return library;
    tn_library_close(library);
    return NULL;
}

void tn_library_close(tn_library *library) {
    if (!library) return;
    if (library->loaded) tn_rt_unload_library(library->loaded);
    forget_copy(library);
    free(library);
}

const tn_table *tn_library_table(const tn_library *library) {
    return library ? library->table : NULL;
}
