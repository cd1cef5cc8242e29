#include "code/runtime.h"

#include "runtime/dispatch.h"
#include "runtime/exception.h"
#include "runtime/panic.h"
#include "runtime/pattern.h"
#include "runtime/thrown_roots.h"
#include "runtime/trampoline.h"
#include "runtime/value.h"
#include "tenon/roots.h"

#include <string.h>

#define ROW(function, sources) {#function, (void *)(function), sources}

#define CODEC "value.c blank.c encode.c decode.c "
#define BORSH CODEC "walk.c encodable.c "
#define FORMAT "value.c float_parts.c float_text.c format.c "
#define LIFE "life.c cache.c "
#define PER_THREAD "pin.c per_thread_macos.c "
#define METADATA                                                                          \
    LIFE "pin.c value.c walk.c identity.c interchange.c registry.c instance.c witness.c " \
         "metadata.c "
#define EXCEPTIONS "exception.c personality.c "
#define ROOTS PER_THREAD "root_table.c thrown_roots.c roots.c "
#define MATCH "walk.c match.c "
#define LIBRARY                                                                                \
    LIFE PER_THREAD                                                                            \
        "value.c walk.c image.c image_elf.c image_pe.c image_wasm.c table_copy.c patch_elf.c " \
        "image_macho.c load.c load_linux.c load_macos.c "                                      \
        "path_windows.c load_windows.c load_nowhere.c library.c "

const RuntimeFunction runtime_functions[] = {
    ROW(tn_format_value, FORMAT),
    ROW(tn_print_value, FORMAT),
    ROW(tn_rt_print_line, FORMAT),
    ROW(tn_values_equal, "value.c float_parts.c walk.c equal.c "),
    ROW(tn_check_encodable, BORSH),
    ROW(tn_encode, BORSH),
    ROW(tn_decode, BORSH),
    ROW(tn_storage_release, CODEC),
    ROW(tn_rt_dispatch, CODEC "guard.c dispatch.c "),
    ROW(tn_rt_panic, ""), /* a unit of its own */
    ROW(tn_descriptors_match, MATCH),
    ROW(tn_lookup, MATCH),
    ROW(tn_lookup_type, MATCH),
    ROW(tn_library_open, LIBRARY),
    ROW(tn_library_read, LIBRARY),
    ROW(tn_library_close, LIBRARY),
    ROW(tn_library_table, LIBRARY),
    {"tn_rt_metadata", (void *)tn_rt_unshared_metadata, METADATA},
    ROW(tn_rt_load_tag, METADATA),
    ROW(tn_rt_store_tag, METADATA),
    ROW(tn_rt_begin_variant, METADATA),
    ROW(tn_rt_store_undefined, METADATA),
    ROW(tn_rt_mend_niche, METADATA),
    ROW(tn_rt_throw, EXCEPTIONS),
    ROW(tn_rt_throw_roots, EXCEPTIONS),
    ROW(tn_rt_thrown_roots, ROOTS),
    ROW(tn_rt_throw_dependent, EXCEPTIONS),
    ROW(tn_rt_rethrow, EXCEPTIONS),
    ROW(tn_rt_holds, EXCEPTIONS),
    ROW(tn_rt_holds_dependent, EXCEPTIONS),
    ROW(tn_rt_catch, EXCEPTIONS),
    ROW(tn_rt_release_exception, EXCEPTIONS),
    ROW(tn_rt_personality, EXCEPTIONS),
    ROW(tn_visit_roots, ROOTS),
    ROW(tn_rt_tail_call, PER_THREAD "trampoline.c "),
    ROW(tn_rt_tail_parking, PER_THREAD "trampoline.c "),
    {0},
};

const RuntimeFunction *runtime_find(const char *name) {
    if (strncmp(name, "tn_", strlen("tn_")) != 0) return NULL;
    for (const RuntimeFunction *row = runtime_functions; row->name; row++)
        if (strcmp(row->name, name) == 0) return row;
    return NULL;
}
