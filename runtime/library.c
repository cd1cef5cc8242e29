/* Opening a built library, or only reading it. A file is read before it is loaded, so that none of
 * its code runs unless it has a table that this runtime understands. */
#include "runtime/load.h"
#include "runtime/problem.h"
#include "runtime/table_copy.h"

#include <stdlib.h>

struct tn_library {
    const tn_table *table;
    Loaded *loaded;      /* of an opened library */
    Image image;         /* of one that was read */
    CopiedBlock *blocks; /* likewise */
};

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

static bool load(tn_library *library, const char *path, tn_problem *reason) {
    if (!(library->loaded = tn_rt_load_library(&library->image, path, reason))) return false;
    if ((library->table = tn_rt_library_symbol(library->loaded, TN_TABLE_SYMBOL))) return true;
    tn_rt_fail(reason, TN_STATUS_BAD_FILE, "it does not export its table");
    return false;
}

tn_library *tn_library_open(const char *path, tn_problem *problem) {
    tn_library *library = tn_library_read(path, problem);
    if (!library) return NULL;
    char target[64];
    snprintf(target, sizeof target, "%s", library->table->target);
    tn_problem reason;
    if (load(library, path, &reason)) {
        forget_copy(library);
        return library;
    }
    tn_rt_fail(problem, reason.status, "cannot load '%s', which is built for %s: %s", path, target,
               reason.message);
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
