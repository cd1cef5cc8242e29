/* Debug information for files, functions, scopes, variables and locations. */
#include "backend/llvm/debug.h"

#include "debug/symbol.h"

static void add_flag(Emitter *e, const char *name, uint32_t value) {
    llvm.AddModuleFlag(e->module, LLVMModuleFlagBehaviorWarning, name, strlen(name),
                       llvm.ValueAsMetadata(llvm_integer(e, MACHINE_I32, value)));
}

static LLVMMetadataRef make_file(Emitter *e, const char *path) {
    const char *folder = e->debug->folder;
    return llvm.DIBuilderCreateFile(e->debug_builder, path, strlen(path), folder, strlen(folder));
}

LLVMMetadataRef llvm_debug_file(Emitter *e, tn_file file) {
    const char *path = tn_source_path(e->source->cx, file);
    if (!file || !path) return e->debug->file;
    LLVMMetadataRef description = (LLVMMetadataRef)map_get(&e->debug_files, file);
    if (description) return description;
    description = make_file(e, path);
    map_put(&e->heap, &e->debug_files, file, (uintptr_t)description);
    return description;
}

static const char *main_path(const Emitter *e) {
    for (uint32_t i = 0; i < e->unit->defined_count; i++) {
        const char *path =
            debug_symbol_path(e->source, module_symbol(e->source, e->unit->defined[i]));
        if (path) return path;
    }
    return debug_module_path(e->source);
}

/* The language is given as C, whose expressions every debugger can read. */
void llvm_debug_start(Emitter *e) {
    e->text.length = 0;
    const char *folder = job_debug_folder(e->job, &e->text);
    debug_types_start(&e->debug_types, e->target, &e->heap);
    Debug *debug = e->debug = ARENA_NEW(&e->arena, Debug);
    debug->folder = arena_string(&e->arena, folder, strlen(folder));
    e->debug_builder = llvm.CreateDIBuilder(e->module);
    debug->file = make_file(e, main_path(e));
    debug->compile_unit = llvm.DIBuilderCreateCompileUnit(
        e->debug_builder, LLVMDWARFSourceLanguageC99, debug->file, DEBUG_PRODUCER,
        strlen(DEBUG_PRODUCER), e->optimizes, "", 0, 0, "", 0, LLVMDWARFEmissionFull, 0, false,
        false, "", 0, "", 0);
    add_flag(e, "Debug Info Version", llvm.DebugMetadataVersion());
    if (e->target->is_msvc)
        add_flag(e, "CodeView", 1);
    else /* LLVM gives a folder with each file, which GNU as takes only from version 5 on. */
        add_flag(e, "Dwarf Version", e->writes_assembly ? 5 : DEBUG_DWARF_VERSION);
}

void llvm_debug_global(Emitter *e, const Symbol *symbol, LLVMValueRef global) {
    const char *name = debug_symbol_name(symbol);
    if (!name || llvm.GetLinkage(global) == LLVMAvailableExternallyLinkage) return;
    LLVMMetadataRef type = llvm_debug_type(e, symbol->type, symbol->spelling);
    LLVMMetadataRef variable = llvm.DIBuilderCreateGlobalVariableExpression(
        e->debug_builder, e->debug->compile_unit, name, strlen(name), "", 0,
        llvm_debug_file(e, symbol->location.file), symbol->location.line, type,
        !debug_symbol_is_external(e->source, symbol),
        llvm.DIBuilderCreateExpression(e->debug_builder, NULL, 0), NULL, 0);
    llvm.GlobalSetMetadata(global, llvm.GetMDKindIDInContext(e->context, "dbg", 3), variable);
}

/* ---- Within a function ---- */

typedef struct DebugScope {
    LLVMMetadataRef node;
    LLVMMetadataRef call; /* the location of the innermost inlined call around it, or NULL */
    uint32_t depth;
} DebugScope;

/* A location takes its file from its scope, so code from another file gets a scope for that. */
static LLVMMetadataRef make_location(Body *body, uint32_t scope_index, tn_location location) {
    Emitter *e = body->emitter;
    DebugScope scope = body->scopes[scope_index];
    LLVMMetadataRef file = location.file ? llvm_debug_file(e, location.file) : NULL;
    if (file && file != llvm.DIScopeGetFile(scope.node))
        scope.node = llvm.DIBuilderCreateLexicalBlockFile(e->debug_builder, scope.node, file, 0);
    return llvm.DIBuilderCreateDebugLocation(
        e->context, location.line, location.line ? location.column : 0, scope.node, scope.call);
}

static LLVMMetadataRef make_function(Emitter *e, const char *name, tn_location at,
                                     LLVMMetadataRef type, bool is_internal) {
    LLVMMetadataRef file = llvm_debug_file(e, at.file);
    return llvm.DIBuilderCreateFunction(e->debug_builder, file, name, strlen(name), "", 0, file,
                                        at.line, type, is_internal, true, at.line,
                                        LLVMDIFlagPrototyped, e->optimizes);
}

static LLVMMetadataRef make_inlined(Emitter *e, const IrInlined *inlined) {
    LLVMMetadataRef type = llvm.DIBuilderCreateSubroutineType(
        e->debug_builder, NULL, &(LLVMMetadataRef){NULL}, 1, LLVMDIFlagZero);
    return make_function(e, debug_short_name(inlined->name), inlined->source, type, true);
}

static DebugScope describe_scope(Body *body, const IrScope *scope) {
    Emitter *e = body->emitter;
    tn_location at = scope->location;
    DebugScope outer = body->scopes[scope->parent];
    if (outer.depth == DEBUG_DEEPEST_SCOPE) return outer;
    if (scope->inlined)
        return (DebugScope){make_inlined(e, scope->inlined), make_location(body, scope->parent, at),
                            outer.depth + 1};
    LLVMMetadataRef block =
        llvm.DIBuilderCreateLexicalBlock(e->debug_builder, outer.node, llvm_debug_file(e, at.file),
                                         at.line, at.line ? at.column : 0);
    return (DebugScope){block, outer.call, outer.depth + 1};
}

/* LLVM counts parameters in 16 bits. */
static LLVMMetadataRef make_variable(Body *body, const IrVariable *variable) {
    Emitter *e = body->emitter;
    LLVMMetadataRef type = llvm_debug_type(e, variable->type, variable->spelling);
    LLVMMetadataRef file = llvm_debug_file(e, variable->location.file);
    LLVMMetadataRef scope = body->scopes[variable->scope].node;
    size_t length = strlen(variable->name);
    if (variable->parameter && variable->parameter <= UINT16_MAX)
        return llvm.DIBuilderCreateParameterVariable(
            e->debug_builder, scope, variable->name, length, variable->parameter, file,
            variable->location.line, type, true, LLVMDIFlagZero);
    return llvm.DIBuilderCreateAutoVariable(e->debug_builder, scope, variable->name, length, file,
                                            variable->location.line, type, true, LLVMDIFlagZero, 0);
}

/* A record at the end of an unfinished block has no owner, and would leak if the unit stopped. */
static void describe_variable(Body *body, const IrVariable *variable) {
    LLVMDIBuilderRef builder = body->emitter->debug_builder;
    llvm.DIBuilderInsertDeclareRecordBefore(
        builder, llvm_value(body, variable->slot), make_variable(body, variable),
        llvm.DIBuilderCreateExpression(builder, NULL, 0),
        make_location(body, variable->scope, variable->location), body->slots_end);
}

void llvm_debug_function(Body *body, const Symbol *symbol) {
    Emitter *e = body->emitter;
    tn_location at = debug_symbol_location(symbol);
    /* Described without a line, it would seem to go on from the last line of the function before.
     */
    if (!at.line && !body->ir->variable_count) return;
    LLVMMetadataRef function = make_function(e, debug_symbol_name(symbol), at,
                                             llvm_debug_type(e, symbol->type, symbol->spelling),
                                             symbol_is_internal(symbol));
    llvm.SetSubprogram(body->function, function);
    body->scopes = ARENA_ARRAY(&e->scratch, DebugScope, body->ir->scope_count);
    body->scopes[0].node = function;
    for (uint32_t i = 1; i < body->ir->scope_count; i++)
        body->scopes[i] = describe_scope(body, &body->ir->scopes[i]);
    for (uint32_t i = 0; i < body->ir->variable_count; i++)
        describe_variable(body, &body->ir->variables[i]);
    body->prologue_end = debug_prologue_end(body->ir, &e->heap);
    llvm.DIBuilderFinalizeSubprogram(e->debug_builder, function);
}

void llvm_debug_locate(Body *body, IrRef ref) {
    const IrFunction *ir = body->ir;
    if (ref < body->prologue_end) return;
    uint32_t before = body->next_location;
    while (body->next_location < ir->location_count &&
           ir->locations[body->next_location].first <= ref)
        body->next_location++;
    if (body->next_location == before && ref != body->prologue_end) return;
    IrLocation entry = {0};
    if (body->next_location) entry = ir->locations[body->next_location - 1];
    llvm.SetCurrentDebugLocation2(body->builder, make_location(body, entry.scope, entry.location));
}
