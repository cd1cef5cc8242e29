/* A module in which some functions need LLVM. They become a unit of their own, the direct back end
 * makes an object of all the rest, and the two files are merged as any units are. Only ELF is
 * merged, so in another format all of such a module goes to LLVM, unless a linker or a JIT
 * takes both. */
#include "compile/backends.h"
#include "compile/compile.h"
#include "compile/partition.h"
#include "ir/linkage.h"
#include "ir/statement.h"

bool function_needs_llvm(const tn_module *m, const IrFunction *function) {
    return m->has_machine_code && (module_symbol(m, function->symbol)->features ||
                                   ir_find_statement(function, function->leaf_count));
}

static bool needs_llvm(const tn_module *m, const Symbol *symbol) {
    return symbol->state == SYMBOL_DEFINED && symbol->body && function_needs_llvm(m, symbol->body);
}

const Symbol *first_to_need_llvm(const tn_module *m) {
    for (SymbolId id = 1; m->has_machine_code && id < m->symbols.count; id++)
        if (needs_llvm(m, module_symbol(m, id))) return module_symbol(m, id);
    return NULL;
}

static bool refuse(const Compilation *c, const Symbol *function) {
    IrRef ref = ir_find_statement(function->body, 0);
    const char *cause = !ref ? "features of its own"
                        : function->body->instructions[ref].op == IR_ASSEMBLY ? "inline assembly"
                                                                              : "an intrinsic";
    return context_fail_at(
        c->job.module->cx, ref ? ir_location_of(function->body, ref) : function->location,
        TN_ERROR_BACKEND, "'%s' has %s, and so needs LLVM, %s", symbol_label(function), cause,
        c->job.options.backend == TN_BACKEND_DIRECT ? "but the direct back end was asked for"
                                                    : "which this Tenon was built without");
}

/* A group goes whole, and an alias with what it names. */
static const bool *choose_for_llvm(const tn_module *m, Arena *arena) {
    bool *chosen = ARENA_ARRAY(arena, bool, m->symbols.count);
    bool *groups = ARENA_ARRAY(arena, bool, module_group_count(m) + 1);
    if (!chosen || !groups) return NULL;
    for (SymbolId id = 1; id < m->symbols.count; id++) {
        const Symbol *symbol = module_symbol(m, id);
        chosen[id] = needs_llvm(m, symbol);
        if (symbol->group) groups[symbol->group] |= chosen[id];
    }
    for (SymbolId id = 1; id < m->symbols.count; id++) {
        const Symbol *definition = symbol_definition(m, module_symbol(m, id));
        chosen[id] = chosen[definition->id] ||
                     (definition->state == SYMBOL_DEFINED && groups[definition->group]);
    }
    return chosen;
}

/* Gives the symbols that the other file or a JIT must find the names that LLVM gives them. */
static bool share_symbols(Object *object, const Unit *unit) {
    const Job *job = object->job;
    Buffer name = {.heap = &object->job->heap};
    for (SymbolId id = 1; id < job->module->symbols.count && !job->error; id++) {
        const Symbol *symbol = module_symbol(job->module, id);
        ObjectSymbol *listed = &object->symbols.items[id];
        bool is_sought = job->exposures || job_leaves_out(job, id) || unit_shares(unit, id) ||
                         symbol->is_stand_in;
        if (!symbol_is_internal(symbol) || symbol_is_import(symbol) || !is_sought) continue;
        name.length = 0;
        spell_marked_name(job->module->cx->target, symbol, &name);
        listed->name = arena_string(&object->arena, name.bytes, name.length);
        listed->linkage = TN_LINKAGE_EXTERNAL;
        listed->visibility = TN_VISIBILITY_HIDDEN;
        if (listed->kind == OBJECT_NOTHING) listed->kind = OBJECT_DATA;
    }
    buffer_free(&name);
    return !job->error;
}

static bool write_direct_part(Compilation *c, const Backend *direct, OutputState *state,
                              const Unit *unit, Buffer *file) {
    bool is_written = compile_functions(c, direct, state) &&
                      object_start(&c->object, &c->job, direct->isa) &&
                      object_assemble(&c->object, c->code.items) &&
                      share_symbols(&c->object, unit) && object_write(&c->object, file);
    workers_free(c->workers);
    c->workers = NULL;
    return job_report(&c->job) && is_written;
}

/* Its unwind tables may end short of a word, and padding after them would be read as their end. */
static void put_direct_part_last(Outputs *files) {
    Buffer direct = files->items[0];
    memmove(files->items, files->items + 1, (files->count - 1) * sizeof direct);
    files->items[files->count - 1] = direct;
}

bool compile_mixed(Compilation *c, const Backend *direct, OutputState *state, bool may_split) {
    const tn_module *m = c->job.module;
    const Backend *llvm = backend_find(TN_BACKEND_LLVM, m->cx->target);
    if (!llvm || c->job.options.backend == TN_BACKEND_DIRECT)
        return refuse(c, first_to_need_llvm(m));
    if (job_file_format(&c->job) != OBJECT_ELF && !may_split)
        return compile_units(c, llvm, state, false);
    Arena arena = {.heap = &m->cx->heap};
    Partition partition;
    c->job.left_out = choose_for_llvm(m, &arena);
    bool is_compiled =
        c->job.left_out && partition_chosen(m, c->job.left_out, &arena, &partition) &&
        outputs_start(m->cx, &c->files, partition.count) &&
        write_direct_part(c, direct, state, &partition.units[0], &c->files.items[0]) &&
        run_units(c, llvm, &partition, 1, &state->report);
    if (is_compiled) put_direct_part_last(&c->files);
    c->job.left_out = NULL;
    arena_free(&arena);
    return is_compiled;
}
