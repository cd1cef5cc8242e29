/* Debug information for files, functions, scopes, variables and locations. */
#include "backend/llvm/debug.h"

#include <limits.h>

enum { DWARF_VERSION = 4 };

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

/* A front end that never calls tn_set_source still gives its instructions locations. */
static tn_location location_of(const Symbol *symbol) {
    const IrFunction *body = symbol->state == SYMBOL_DEFINED ? symbol->body : NULL;
    if (symbol->location.line || !body) return symbol->location;
    for (uint32_t i = 0; i < body->location_count; i++)
        if (body->locations[i].location.line) return body->locations[i].location;
    return symbol->location;
}

static const char *main_path(const Emitter *e) {
    for (uint32_t i = 0; i < e->unit->defined_count; i++) {
        tn_file file = location_of(module_symbol(e->source, e->unit->defined[i])).file;
        const char *path = file ? tn_source_path(e->source->cx, file) : NULL;
        if (path) return path;
    }
    return *e->source->name ? e->source->name : "module";
}

/* The language is given as C, whose expressions every debugger can read. */
void llvm_debug_start(Emitter *e) {
    static const char producer[] = "Tenon";
    char space[PATH_MAX];
    const char *folder = job_debug_folder(e->job, space);
    Debug *debug = e->debug = ARENA_NEW(&e->arena, Debug);
    debug->folder = arena_string(&e->arena, folder, strlen(folder));
    e->debug_builder = llvm.CreateDIBuilder(e->module);
    debug->file = make_file(e, main_path(e));
    debug->compile_unit = llvm.DIBuilderCreateCompileUnit(
        e->debug_builder, LLVMDWARFSourceLanguageC99, debug->file, producer, strlen(producer),
        e->optimizes, "", 0, 0, "", 0, LLVMDWARFEmissionFull, 0, false, false, "", 0, "", 0);
    add_flag(e, "Debug Info Version", llvm.DebugMetadataVersion());
    if (e->target->is_msvc)
        add_flag(e, "CodeView", 1);
    else
        add_flag(e, "Dwarf Version", DWARF_VERSION);
}

/* A debugger takes a dot for a field's, so of "list.List(u8).append" it is told only "append". */
static const char *source_name(const Symbol *symbol) {
    const char *name = symbol->source_name;
    if (!name) return symbol->name;
    int depth = 0;
    for (const char *at = name; *at; at++) {
        depth += (*at == '(') - (*at == ')');
        if (*at == '.' && depth == 0 && at[1]) name = at + 1;
    }
    return name;
}

/* In a JIT a thread-local's definition is not the copy that any thread uses. */
void llvm_debug_global(Emitter *e, const Symbol *symbol, LLVMValueRef global) {
    const char *name = source_name(symbol);
    if (!name || !*name || symbol->is_literal || (symbol->is_thread_local && e->binding) ||
        llvm.GetLinkage(global) == LLVMAvailableExternallyLinkage)
        return;
    LLVMMetadataRef type = llvm_debug_value_type(e, symbol->type);
    LLVMMetadataRef variable = llvm.DIBuilderCreateGlobalVariableExpression(
        e->debug_builder, e->debug->compile_unit, name, strlen(name), "", 0,
        llvm_debug_file(e, symbol->location.file), symbol->location.line, type,
        symbol_is_internal(symbol), llvm.DIBuilderCreateExpression(e->debug_builder, NULL, 0), NULL,
        0);
    llvm.GlobalSetMetadata(global, llvm.GetMDKindIDInContext(e->context, "dbg", 3), variable);
}

/* ---- Within a function ---- */

/* A location takes its file from its scope, so code from another file gets a scope for that. */
static LLVMMetadataRef make_location(Body *body, uint32_t scope_index, tn_location location) {
    Emitter *e = body->emitter;
    LLVMMetadataRef scope = body->scopes[scope_index];
    LLVMMetadataRef file = location.file ? llvm_debug_file(e, location.file) : NULL;
    if (file && file != llvm.DIScopeGetFile(scope))
        scope = llvm.DIBuilderCreateLexicalBlockFile(e->debug_builder, scope, file, 0);
    return llvm.DIBuilderCreateDebugLocation(e->context, location.line,
                                             location.line ? location.column : 0, scope, NULL);
}

static void describe_scopes(Body *body, LLVMMetadataRef function) {
    Emitter *e = body->emitter;
    body->scopes = ARENA_ARRAY(&e->scratch, LLVMMetadataRef, body->ir->scope_count + 1);
    body->scopes[0] = function;
    for (uint32_t i = 1; i < body->ir->scope_count; i++) {
        const IrScope *scope = &body->ir->scopes[i];
        tn_location at = scope->location;
        body->scopes[i] = llvm.DIBuilderCreateLexicalBlock(
            e->debug_builder, body->scopes[scope->parent], llvm_debug_file(e, at.file), at.line,
            at.line ? at.column : 0);
    }
}

static LLVMMetadataRef make_variable(Body *body, const IrVariable *variable, uint32_t scope) {
    Emitter *e = body->emitter;
    LLVMMetadataRef type = llvm_debug_value_type(e, variable->type);
    LLVMMetadataRef file = llvm_debug_file(e, variable->location.file);
    size_t length = strlen(variable->name);
    if (variable->parameter)
        return llvm.DIBuilderCreateParameterVariable(
            e->debug_builder, body->scopes[scope], variable->name, length, variable->parameter,
            file, variable->location.line, type, true, LLVMDIFlagZero);
    return llvm.DIBuilderCreateAutoVariable(e->debug_builder, body->scopes[scope], variable->name,
                                            length, file, variable->location.line, type, true,
                                            LLVMDIFlagZero, 0);
}

/* A variable that lives where an argument points is found through a copy of that pointer, for the
 * argument's register is soon reused. */
static void describe_variable(Body *body, const IrVariable *variable) {
    Emitter *e = body->emitter;
    LLVMValueRef storage = llvm_value(body, variable->slot);
    uint64_t indirection[] = {DW_OP_deref};
    bool is_indirect = body->ir->instructions[variable->slot].op != IR_SLOT;
    if (is_indirect) {
        LLVMValueRef address = storage;
        storage = llvm_slot(body, e->scalars[MACHINE_POINTER], e->target->facts.pointer_size);
        llvm.BuildStore(body->builder, address, storage);
    }
    uint32_t scope = variable->parameter ? 0 : variable->scope;
    /* A record at the end of an unfinished block has no owner, and would leak if the unit stopped.
     */
    llvm.DIBuilderInsertDeclareRecordBefore(
        e->debug_builder, storage, make_variable(body, variable, scope),
        llvm.DIBuilderCreateExpression(e->debug_builder, indirection, is_indirect),
        make_location(body, scope, variable->location), body->slots_end);
}

/* LLVM allows each parameter one name, and counts them in 16 bits. */
static void describe_variables(Body *body, bool *holds_parameter) {
    const IrFunction *ir = body->ir;
    bool *is_named = ARENA_ARRAY(&body->emitter->scratch, bool, ir->plan->param_count + 1);
    for (uint32_t i = 0; i < ir->variable_count; i++) {
        IrVariable variable = ir->variables[i];
        if (!variable.name || !variable.slot || variable.slot >= ir->leaf_count) continue;
        if (variable.parameter > UINT16_MAX || is_named[variable.parameter]) variable.parameter = 0;
        if (variable.parameter)
            is_named[variable.parameter] = holds_parameter[variable.slot] = true;
        describe_variable(body, &variable);
    }
}

static bool writes_parameter(const IrFunction *ir, const IrInstruction *in,
                             const bool *holds_parameter) {
    if (in->op != IR_STORE && in->op != IR_COPY) return false;
    IrRef address = in->a;
    while (ir->instructions[address].op == IR_OFFSET) address = ir->instructions[address].a;
    return address < ir->leaf_count && holds_parameter[address];
}

/* A breakpoint on the function goes to the first instruction that has a location. So that it finds
 * the parameters in their slots, what puts them there gets none. */
static IrRef find_prologue_end(const IrFunction *ir, const bool *holds_parameter) {
    IrRef end = ir->blocks[0].first, limit = ir->blocks[0].end;
    uint32_t first_line = 0;
    for (uint32_t i = 0; i < ir->location_count && ir->locations[i].first < limit; i++) {
        uint32_t line = ir->locations[i].location.line;
        if (!first_line) first_line = line;
        if (line != first_line) limit = ir->locations[i].first;
    }
    for (IrRef ref = end; ref < limit; ref++) {
        const IrInstruction *in = &ir->instructions[ref];
        if (in->op == IR_CALL || in->op == IR_CHECK || in->op == IR_THREAD_LOCAL) break;
        if (writes_parameter(ir, in, holds_parameter)) end = ref + 1;
    }
    return end;
}

void llvm_debug_function(Body *body, const Symbol *symbol) {
    Emitter *e = body->emitter;
    const char *name = source_name(symbol) ? source_name(symbol) : "unnamed";
    tn_location at = location_of(symbol);
    LLVMMetadataRef file = llvm_debug_file(e, at.file);
    LLVMMetadataRef function = llvm.DIBuilderCreateFunction(
        e->debug_builder, file, name, strlen(name), "", 0, file, at.line,
        llvm_debug_type(e, symbol->type), symbol_is_internal(symbol), true, at.line,
        LLVMDIFlagPrototyped, e->optimizes);
    llvm.SetSubprogram(body->function, function);
    describe_scopes(body, function);
    bool *holds_parameter = ARENA_ARRAY(&e->scratch, bool, body->ir->leaf_count);
    describe_variables(body, holds_parameter);
    body->prologue_end = find_prologue_end(body->ir, holds_parameter);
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
