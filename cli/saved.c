#include "cli/saved.h"

#include "host/file.h"
#include "tenon/reflect.h"
#include "tenon/runtime.h"
#include "tenon/tenon.h"

#include <string.h>

void saved_choose_target(const Session *session, tn_context_options *options) {
    tn_context_options saved = {.size = sizeof saved};
    if (!tn_saved_options(session->input.bytes, session->input.length, &saved)) return;
    if (!options->target && session->arguments->action != ACTION_RUN)
        options->target = saved.target;
    if (options->cpu || options->features) return;
    options->cpu = saved.cpu;
    options->features = saved.features;
}

static tn_module *load(Session *session, const char *path, const Buffer *file) {
    tn_module *loaded = tn_module_load(session->cx, file->bytes, file->length);
    if (loaded) return loaded;
    session_end_progress(session);
    complain("cannot load '%s': %s", path, tn_context_error(session->cx)->text);
    tn_clear_error(session->cx);
    return NULL;
}

bool saved_load(Session *session) {
    tn_module *loaded = load(session, session->arguments->file, &session->input);
    if (!loaded) return false;
    tn_module_release(session->module);
    session->module = loaded;
    return true;
}

/* As an internal symbol it gives way to the next of its name. */
static void hide_table(tn_module *m) {
    tn_symbol table = tn_find_global(m, TN_TABLE_SYMBOL).symbol;
    if (table.owner && tn_is_defined(m, table)) tn_set_linkage(m, table, TN_LINKAGE_INTERNAL);
}

static bool join_file(Session *session, const char *path) {
    Buffer file = {.heap = &session->heap};
    int error = file_read(path, &file);
    tn_module *other = error ? NULL : load(session, path, &file);
    buffer_free(&file);
    if (error) session_end_progress(session);
    if (!other) return error && complain("cannot read '%s': %s", path, strerror(error));
    hide_table(other);
    bool is_joined = tn_module_join(session->module, other);
    tn_module_release(other);
    return is_joined;
}

/* A module that is joined to an empty one gives up its internal names. */
static bool start_afresh(Session *session) {
    tn_module *first = session->module;
    hide_table(first);
    session->module = tn_module_new(session->cx, session->stem);
    bool is_joined = tn_module_join(session->module, first);
    tn_module_release(first);
    return is_joined;
}

bool saved_join(Session *session) {
    const Words *modules = &session->arguments->modules;
    bool has_table = tn_find_global(session->module, TN_TABLE_SYMBOL).symbol.owner;
    if (modules->count > 0 && has_table && !start_afresh(session)) return false;
    for (size_t i = 0; i < modules->count; i++)
        if (!join_file(session, modules->items[i])) return false;
    return true;
}

void saved_settle_table(Session *session) {
    tn_module *m = session->module;
    InputKind input = session->arguments->input;
    Emit emit = session->arguments->emit;
    if (input == INPUT_MODULE && tn_find_global(m, TN_TABLE_SYMBOL).symbol.owner) {
        if (emit != EMIT_SHARED && emit != EMIT_MODULE) hide_table(m);
    } else if (emit == EMIT_SHARED || (emit == EMIT_MODULE && input == INPUT_SOURCE)) {
        tn_add_table(m);
    }
}
