/* Takes a module through an optimising direct back end: its functions are prepared level by level,
 * and then those that are still needed get their code. */
#include "opt/program.h"

#include "compile/compile.h"
#include "ir/symbol.h"
#include "opt/optimizer.h"

/* Whether every reference means the definition in this very object. */
static SymbolId near_definition(const Job *job, const Symbol *symbol) {
    const tn_module *m = job->module;
    symbol = symbol_addressed(m, symbol);
    bool is_unique = symbol->linkage == TN_LINKAGE_EXTERNAL &&
                     (job->exposures || symbol->visibility == TN_VISIBILITY_HIDDEN);
    bool is_near = symbol->state == SYMBOL_DEFINED && (is_unique || symbol_is_internal(symbol)) &&
                   !job_leaves_out(job, symbol->id) &&
                   job_exposure(job, symbol->id) == EXPOSURE_USUAL;
    return is_near ? symbol->id : 0;
}

/* A JIT offers every export by its name, discardable or not. */
static void describe_symbol(const Job *job, const Symbol *symbol, SymbolFacts *facts) {
    Exposure exposure = job_exposure(job, symbol->id);
    facts->is_exposed = exposure != EXPOSURE_USUAL || (job->exposures && symbol_is_export(symbol));
    facts->is_replaced = exposure == EXPOSURE_REPLACED;
    facts->is_elsewhere = exposure == EXPOSURE_LOADED;
    facts->is_opaque = (job->left_out && job->left_out[symbol->id]) ||
                       (symbol->state == SYMBOL_DEFINED && symbol->body &&
                        function_needs_llvm(job->module, symbol->body));
    facts->near = near_definition(job, symbol);
}

static bool plan(Compilation *c, Program *program) {
    const Job *job = &c->job;
    const tn_module *m = job->module;
    *program = (Program){.module = m,
                         .symbols = ARENA_ARRAY(&c->arena, SymbolFacts, m->symbols.count),
                         .is_debugged = job->options.debug_info,
                         .prefers_size = job->options.optimization == TN_OS};
    if (!program->symbols) return false;
    read_pass_names(job->options.skipped_passes, true, &program->skipped_passes);
    if (c->transcript) read_pass_names(job->options.shown_passes, false, &program->shown_passes);
    for (SymbolId id = 1; id < m->symbols.count; id++)
        describe_symbol(job, module_symbol(m, id), &program->symbols[id]);
    return program_plan(program, &c->arena);
}

static bool add_task(Compilation *c, Program *program, SymbolId id) {
    const Prepared *prepared = program->symbols[id].prepared;
    uint32_t weight = prepared ? 4 * prepared->graph.nodes.count
                               : module_symbol(program->module, id)->body->instruction_count;
    return workers_add(c->workers, (Task){.program = program, .symbol = id, .weight = weight});
}

static bool run_tasks(Compilation *c, Report *report) {
    const Job *failed = workers_run(c->workers, report);
    return !failed || job_report(failed);
}

static bool prepare(Compilation *c, Program *program, Report *report) {
    for (uint32_t i = 0; i < program->function_count; i++) {
        const SymbolId *next = &program->functions[i];
        bool ends_level = i + 1 == program->function_count ||
                          program->symbols[next[0]].level != program->symbols[next[1]].level;
        if (!add_task(c, program, *next) || (ends_level && !run_tasks(c, report))) return false;
    }
    return true;
}

/* What is not needed is left out, as if another object defined it. */
static bool generate(Compilation *c, Program *program, Report *report) {
    uint32_t count = program->module->symbols.count;
    bool *is_absent = ARENA_ARRAY(&c->arena, bool, count);
    if (!is_absent || !program_find_needed(program, &c->arena)) return false;
    for (SymbolId id = 1; id < count; id++) {
        is_absent[id] = !program->symbols[id].is_needed || job_leaves_out(&c->job, id);
        if (!is_absent[id] && program->symbols[id].prepared && !add_task(c, program, id))
            return false;
    }
    c->job.left_out = is_absent;
    return run_tasks(c, report);
}

bool compile_program(Compilation *c, const Backend *backend, Report *report) {
    Program program;
    c->arena.heap = &c->job.heap;
    if (!plan(c, &program) || !(c->workers = workers_new(backend, &c->job)) ||
        !prepare(c, &program, report) || !generate(c, &program, report)) {
        job_report(&c->job);
        return false;
    }
    const Task *task;
    for (uint32_t i = 0; (task = workers_task(c->workers, i)); i++) {
        c->code.items[task->symbol] = task->code;
        if (task->transcript) buffer_add(c->transcript, task->transcript);
    }
    return true;
}
