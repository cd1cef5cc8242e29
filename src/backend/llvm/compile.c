/* Takes a unit through LLVM: a module is built, optimised, and written out. */
#include "backend/llvm/backend.h"
#include "backend/llvm/deaths.h"
#include "backend/llvm/debug.h"
#include "backend/llvm/mingw.h"
#include "backend/llvm/roots.h"
#include "backend/llvm/statement.h"
#include "object/coff.h"

typedef struct Compilation {
    Emitter emitter;
    Buffer *output;
    const Suspect *suspect; /* of a trial */
    DeathKey risked;        /* what LLVM would die of now, if that is known */
} Compilation;

/* With a handler LLVM neither prints nor exits. Its warnings and remarks are of no use to a front
 * end's users. */
static void on_diagnostic(LLVMDiagnosticInfoRef diagnostic, void *job) {
    if (llvm.GetDiagInfoSeverity(diagnostic) != LLVMDSError) return;
    char *text = llvm.GetDiagInfoDescription(diagnostic);
    job_fail(job, TN_ERROR_BACKEND, "LLVM: %.*s", (int)strcspn(text, "\n"), text);
    llvm.DisposeMessage(text);
}

static void create_scalar_types(Emitter *e) {
    e->scalars[MACHINE_NONE] = llvm.VoidTypeInContext(e->context);
    e->scalars[MACHINE_BOOL] = llvm.IntTypeInContext(e->context, 1);
    for (uint32_t bits = 8; bits <= 128; bits *= 2)
        e->scalars[machine_integer(bits)] = llvm.IntTypeInContext(e->context, bits);
    e->scalars[MACHINE_POINTER] = llvm.PointerTypeInContext(e->context, 0);
    e->scalars[MACHINE_F16] = llvm.HalfTypeInContext(e->context);
    e->scalars[MACHINE_F32] = llvm.FloatTypeInContext(e->context);
    e->scalars[MACHINE_F64] = llvm.DoubleTypeInContext(e->context);
    e->scalars[MACHINE_F80] = llvm.X86FP80TypeInContext(e->context);
    e->scalars[MACHINE_F128] = llvm.FP128TypeInContext(e->context);
    e->word = e->scalars[machine_integer(8 * e->target->facts.pointer_size)];
}

static void create_module(Emitter *e) {
    e->context = llvm.ContextCreate();
    llvm.ContextSetDiagnosticHandler(e->context, on_diagnostic, e->job);
    e->module = llvm.ModuleCreateWithNameInContext(e->source->name, e->context);
    e->layout = llvm.CreateTargetDataLayout(e->machine);
    llvm.SetTarget(e->module, e->triple);
    llvm.SetModuleDataLayout(e->module, e->layout);
    e->builder = llvm.CreateBuilderInContext(e->context);
    e->slot_builder = llvm.CreateBuilderInContext(e->context);
    create_scalar_types(e);
    const char *abi = e->target->llvm_abi;
    if (abi)
        llvm.AddModuleFlag(e->module, LLVMModuleFlagBehaviorError, "target-abi",
                           strlen("target-abi"),
                           llvm.MDStringInContext2(e->context, abi, strlen(abi)));
}

static void define_symbols(Emitter *e, const SymbolId *ids, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        const Symbol *symbol = module_symbol(e->source, ids[i]);
        if (symbol->state != SYMBOL_DEFINED || !llvm_gives_definition(e, symbol->id)) continue;
        ArenaMark mark = arena_mark(&e->scratch);
        if (symbol->kind == SYMBOL_FUNCTION) {
            llvm_define_function(e, symbol);
        } else {
            LLVMValueRef global = llvm_global(e, symbol);
            if (!llvm.GetInitializer(global))
                llvm.SetInitializer(global,
                                    llvm_with_slack(e, symbol, llvm_constant(e, symbol->value)));
            if (e->debug) llvm_debug_global(e, symbol, global);
        }
        arena_rewind(&e->scratch, mark);
    }
}

/* The builder accepts nothing that LLVM's verifier would not, but for an intrinsic's arguments. */
static void verify(Emitter *e) {
#ifndef TENON_VERIFY
    if (!e->has_intrinsics) return;
#endif
    char *message = NULL;
    if (llvm.VerifyModule(e->module, LLVMReturnStatusAction, &message))
        job_fail(e->job, TN_ERROR_BACKEND, "LLVM's verifier: %.*s",
                 (int)(e->has_intrinsics ? strcspn(message, "\n") : strlen(message)), message);
    llvm.DisposeMessage(message);
}

static void optimize(Emitter *e) {
    static const char *const pipelines[] = {[TN_O1] = "default<O1>",
                                            [TN_O2] = "default<O2>",
                                            [TN_O3] = "default<O3>",
                                            [TN_OS] = "default<Os>"};
    tn_optimization level = e->job->options.optimization;
    LLVMPassBuilderOptionsRef options = llvm.CreatePassBuilderOptions();
    llvm.PassBuilderOptionsSetLoopVectorization(options, level != TN_O1);
    llvm.PassBuilderOptionsSetSLPVectorization(options, level != TN_O1);
    llvm.PassBuilderOptionsSetCallGraphProfile(options, false);
    llvm_check(e->job, llvm.RunPasses(e->module, pipelines[level], e->machine, options));
    llvm.DisposePassBuilderOptions(options);
    llvm_keep_borrowers_frames(e);
}

static void write_text(Emitter *e, Buffer *output) {
    char *text = llvm.PrintModuleToString(e->module);
    buffer_add(output, text);
    llvm.DisposeMessage(text);
}

static void write_code(Emitter *e, LLVMCodeGenFileType kind, Buffer *output) {
    char *message;
    LLVMMemoryBufferRef code;
    if (llvm.TargetMachineEmitToMemoryBuffer(e->machine, e->module, kind, &message, &code)) {
        job_fail(e->job, TN_ERROR_BACKEND, "LLVM: %s", message);
        llvm.DisposeMessage(message);
    } else {
        buffer_append(output, llvm.GetBufferStart(code), llvm.GetBufferSize(code));
    }
    llvm.DisposeMemoryBuffer(code);
    if (kind == LLVMObjectFile && llvm_is_for_mingw_linker(e) && !e->job->error)
        coff_mend(&e->job->heap, output);
}

/* ---- Fatal errors that no statement explains ---- */

static void risk(Compilation *compilation, DeathKey key) {
    char reason[DEATH_REASON_SIZE];
    if (death_recall(key, reason)) llvm_stop(TN_ERROR_BACKEND, "%s", reason);
    compilation->risked = key;
}

/* Of a mark that LLVM has died of some unit under these settings. */
static DeathKey warning_key(const Job *job) {
    return death_key_with_number(death_key_of_settings(job), job->format);
}

/* Printing a module is slow, so units are told apart only under settings that have been fatal. */
static void risk_module(Compilation *compilation) {
    Emitter *e = &compilation->emitter;
    char reason[DEATH_REASON_SIZE];
    if (!llvm_has_died() || !death_recall(warning_key(e->job), reason)) return;
    char *text = llvm.PrintModuleToString(e->module);
    DeathKey key = death_key_with_text(warning_key(e->job), text);
    llvm.DisposeMessage(text);
    risk(compilation, key);
}

/* ---- A unit ---- */

static void compile(void *state) {
    Compilation *compilation = state;
    Emitter *e = &compilation->emitter;
    risk(compilation, death_key_of_settings(e->job));
    llvm_create_machine(e);
    compilation->risked = 0;
    create_module(e);
    if (e->job->options.debug_info) llvm_debug_start(e);
    llvm_declare_unit(e);
    define_symbols(e, e->unit->defined, e->unit->defined_count);
    define_symbols(e, e->unit->borrowed, e->unit->borrowed_count);
    if (compilation->suspect) llvm_define_trial(e, compilation->suspect);
    if (e->debug) llvm.DIBuilderFinalize(e->debug_builder);
    e->job->llvm_type_count += e->shapes.count + e->signatures.count;
    e->job->lowered_at = clock_seconds();

    verify(e);
    if (!compilation->suspect) risk_module(compilation);
    if (e->optimizes && !e->job->error) optimize(e);
    if (e->source->stand_ins) llvm_redirect_copies(e);
    if (e->job->error) return;
    if (llvm_is_for_mingw_linker(e)) llvm_arrange_groups(e);
    if (llvm_marks_thread_locals(e)) llvm_mark_thread_locals(e);
    if (e->has_root_records) llvm_define_code_key(e);
    switch (e->job->format) {
    case TN_FORMAT_LLVM_IR: write_text(e, compilation->output); break;
    case TN_FORMAT_ASSEMBLY: write_code(e, LLVMAssemblyFile, compilation->output); break;
    default: write_code(e, LLVMObjectFile, compilation->output); break;
    }
}

/* Builders and modules go before their context. */
static void dispose_of_llvm_objects(Emitter *e) {
    if (e->debug_builder) llvm.DisposeDIBuilder(e->debug_builder);
    if (e->context) {
        llvm.DisposeBuilder(e->builder);
        llvm.DisposeBuilder(e->slot_builder);
        llvm.DisposeModule(e->module);
        llvm.DisposeTargetData(e->layout);
        llvm.ContextDispose(e->context);
    }
    if (e->machine) llvm.DisposeTargetMachine(e->machine);
}

static void free_memory(Emitter *e) {
    Map *maps[] = {&e->roles,      &e->section_traits, &e->globals,       &e->shapes,
                   &e->signatures, &e->debug_files,    &e->section_kinds, &e->leaders};
    for (size_t i = 0; i < COUNT_OF(maps); i++) map_free(&e->heap, maps[i]);
    if (e->debug) debug_types_free(&e->debug_types);
    buffer_free(&e->text);
    arena_free(&e->scratch);
    arena_free(&e->arena);
}

static Outcome run(Job *job, const Unit *unit, const Suspect *suspect, Buffer *output) {
    Compilation compilation = {.output = output, .suspect = suspect};
    Emitter *e = &compilation.emitter;
    *e = (Emitter){
        .job = job,
        .source = job->module,
        .target = job->module->cx->target,
        .unit = unit,
        .optimizes = job->options.optimization != TN_O0,
        .writes_assembly = job->format == TN_FORMAT_ASSEMBLY,
        .heap = job->heap,
        .arena.heap = &e->heap,
        .scratch.heap = &e->heap,
        .text.heap = &e->heap,
    };
    e->heap.exhausted = llvm_on_exhausted;
    Stop stop;
    Outcome outcome = llvm_guard(&stop, compile, &compilation);
    if (outcome != OUTCOME_FINISHED) job_fail(job, stop.code, "%s", stop.message);
    if (outcome != OUTCOME_FATAL) dispose_of_llvm_objects(e);
    if (outcome == OUTCOME_FATAL && compilation.risked)
        death_remember(compilation.risked, stop.message);
    free_memory(e);
    return outcome;
}

static Outcome try_alone(Job *job, const Suspect *suspect) {
    Buffer output = {.heap = &job->heap};
    Outcome outcome = run(job, &(Unit){0}, suspect, &output);
    buffer_free(&output);
    return outcome;
}

/* The file's own heap reports to the context, which this thread may not do. */
static void compile_unit(void *compiler, Task *task) {
    Job *job = compiler;
    Heap *files_heap = task->file->heap;
    task->file->heap = &job->heap;
    Outcome outcome = run(job, task->unit, NULL, task->file);
    task->file->heap = files_heap;
    if (job->error == TN_ERROR_BACKEND && job->module->has_machine_code)
        llvm_blame(job, task->unit, outcome, try_alone);
    if (outcome == OUTCOME_FATAL && job->error == TN_ERROR_BACKEND)
        death_remember(warning_key(job), "");
}

/* It keeps nothing from one unit to the next, so a compiler is only its job. */
static void *open_compiler(Job *job) {
    return llvm_load_library(job) ? job : NULL;
}

static void keep_nothing(void *compiler) {
    (void)compiler;
}

static bool serves(const Target *target) {
    (void)target;
    return true;
}

const Backend llvm_backend = {
    .kind = TN_BACKEND_LLVM,
    .grain = GRAIN_UNIT,
    .stack_need = 2 << 20,
    .serves = serves,
    .open = open_compiler,
    .compile = compile_unit,
    .reset = keep_nothing,
    .close = keep_nothing,
};
