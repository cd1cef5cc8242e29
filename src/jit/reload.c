/* Modules as the releases of a reloadable library. Their exports stay their own, as a file's do, so
 * two versions can be loaded side by side while the runtime carries the data over. */
#include "jit/jit.h"
#include "runtime/problem.h"
#include "runtime/reload/release.h"
#include "tenon/reflect.h"

static void unload(void *code) {
    tn_code_release(code);
}

static bool has_table(tn_module *m) {
    const Symbol *table = module_find_symbol(m, TN_TABLE_SYMBOL);
    if (table)
        return (symbol_is_export(table) && table->value && table->type->name &&
                strcmp(table->type->name, "tn_table") == 0) ||
               context_fail(m->cx, TN_ERROR_SYMBOL,
                            "'%s' is not the export that tn_add_table makes", TN_TABLE_SYMBOL);
    OuterCall outer = outer_call(m->cx);
    bool is_added = tn_add_table(m).symbol.owner;
    outer_call_resume(&outer, !is_added);
    return is_added;
}

static const tn_table *table_of(const tn_code *code) {
    const Export *export = code->exports;
    while (strcmp(export->name, TN_TABLE_SYMBOL) != 0) export ++;
    return export->address;
}

static bool load(tn_jit *jit, tn_module *m, const char *call, Release *release,
                 tn_problem *problem) {
    if (!jit || !m)
        return FAIL_WITH(problem, TN_STATUS_BAD_MODULE, "the %s is null", jit ? "module" : "JIT");
    tn_code *code = module_enter(m, call) && has_table(m) ? jit_add_privately(jit, m, call) : NULL;
    if (!code) {
        const tn_error *error = tn_context_error(m->cx);
        tn_rt_fail(problem,
                   error->code == TN_ERROR_MEMORY ? TN_STATUS_NO_MEMORY : TN_STATUS_BAD_MODULE,
                   "%s", error->message);
        return false;
    }
    const Room *room = &code->image.room;
    *release = (Release){table_of(code),
                         {{(uintptr_t)room->code, room->extents[0].size},
                          {(uintptr_t)room->data, code->image.data_size}},
                         code,
                         unload};
    return true;
}

tn_reloadable *tn_jit_add_reloadable(tn_jit *jit, tn_module *m, tn_problem *problem) {
    Release first;
    return load(jit, m, __func__, &first, problem) ? tn_rt_reloadable_new(first, problem) : NULL;
}

bool tn_jit_reload(tn_reloadable *library, tn_module *m, tn_problem *problem) {
    const Release *current = library ? tn_rt_current_release(library) : NULL;
    if (!current || current->unload != unload)
        return FAIL_WITH(problem, TN_STATUS_BAD_MODULE, "the library is not a JIT's");
    Release next;
    return load(((tn_code *)current->handle)->jit, m, __func__, &next, problem) &&
           tn_rt_reloadable_switch(library, next, problem);
}
