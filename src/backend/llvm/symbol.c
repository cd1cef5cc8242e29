/* Symbols as LLVM's functions, variables and aliases, and their names. */
#include "backend/llvm/mingw.h"
#include "backend/llvm/signature.h"
#include "ir/linkage.h"
#include "ir/names.h"

/* WASI's start-up code cannot call a `main` of unknown type, so each type has its own name. */
static const char *external_name(const Target *target, const Symbol *symbol) {
    if (target->object_format != OBJECT_WASM || target->is_freestanding ||
        symbol->kind != SYMBOL_FUNCTION || strcmp(symbol->name, "main") != 0)
        return symbol->name;
    return symbol->type->param_count == 0 ? "__main_void" : "__main_argc_argv";
}

/* Every internal name gets the ending, so that none captures a call to C's library. */
static void spell_name(const Target *target, const Symbol *symbol, Buffer *name) {
    if (symbol_is_internal(symbol))
        spell_marked_name(target, symbol, name);
    else
        buffer_add(name, external_name(target, symbol));
}

/* GNU as misreads most quoted names in an operand. The ending keeps an internal one unique. */
static void spell_plainly(char *name, size_t length) {
    for (size_t i = 0; i < length; i++) {
        char lower = (char)(name[i] | 0x20);
        bool is_inner = name[i] == '.' || (name[i] >= '0' && name[i] <= '9');
        if (!(lower >= 'a' && lower <= 'z') && !(is_inner && i > 0)) name[i] = '_';
    }
}

static const char *name_of(Emitter *e, const Symbol *symbol) {
    e->text.length = 0;
    spell_name(e->target, symbol, &e->text);
    if (e->writes_assembly && symbol_is_internal(symbol))
        spell_plainly(e->text.bytes, e->text.length);
    return arena_string(&e->scratch, e->text.bytes, e->text.length);
}

static LLVMValueRef declare_function(Emitter *e, const Symbol *symbol, const char *name) {
    const AbiPlan *plan = symbol->type->plan;
    if (!plan) {
        LLVMTypeRef unknown = llvm.FunctionType(e->scalars[MACHINE_NONE], NULL, 0, false);
        return llvm.AddFunction(e->module, name, unknown);
    }
    const Signature *signature = llvm_signature(e, plan);
    LLVMValueRef function = llvm.AddFunction(e->module, name, signature->type);
    for (uint32_t i = 0; i < signature->attribute_count; i++)
        llvm.AddAttributeAtIndex(function, signature->attributes[i].index,
                                 signature->attributes[i].attribute);
    llvm_add_promises(e, function, symbol);
    if (symbol->alignment) llvm.SetAlignment(function, symbol->alignment);
    return function;
}

/* One that is only declared is so many bytes, which spares making its type. A value that refers to
 * other symbols has to wait until they are declared. */
static LLVMValueRef declare_variable(Emitter *e, const Symbol *symbol, const char *name,
                                     Role role) {
    bool has_size = symbol->type->stage == STAGE_LAID_OUT;
    LLVMValueRef value = NULL;
    LLVMTypeRef type;
    if (role == ROLE_DECLARED) {
        type = llvm_bytes_type(e, has_size ? symbol->type->size : 0);
    } else if (symbol->value->relocation_count) {
        type = llvm_constant_type(e, symbol->value);
        if (symbol->is_thread_local)
            type = llvm.TypeOf(llvm_with_slack(e, symbol, llvm.ConstNull(type)));
    } else {
        value = llvm_with_slack(e, symbol, llvm_constant(e, symbol->value));
        type = llvm.TypeOf(value);
    }
    LLVMValueRef variable = llvm.AddGlobal(e->module, type, name);
    if (value) llvm.SetInitializer(variable, value);
    llvm.SetGlobalConstant(variable, llvm_is_constant(e, symbol, role));
    uint32_t alignment =
        (uint32_t)max_u64(has_size ? symbol->type->alignment : 1, symbol->alignment);
    if (symbol->state == SYMBOL_DEFINED)
        alignment = global_alignment(symbol, e->target->convention);
    llvm.SetAlignment(variable, alignment);
    return variable;
}

static LLVMValueRef declare_alias(Emitter *e, const Symbol *symbol, const char *name) {
    LLVMValueRef aliased = llvm_global(e, symbol_definition(e->source, symbol));
    return llvm.AddAlias2(e->module, llvm.GlobalGetValueType(aliased), 0, aliased, name);
}

static void define_placeholder(Emitter *e, LLVMValueRef function) {
    LLVMBuilderRef builder = llvm.CreateBuilderInContext(e->context);
    llvm.PositionBuilderAtEnd(builder, llvm.AppendBasicBlockInContext(e->context, function, ""));
    llvm.BuildRetVoid(builder);
    llvm.DisposeBuilder(builder);
    llvm.SetLinkage(function, LLVMWeakAnyLinkage);
    llvm.SetVisibility(function, LLVMHiddenVisibility);
}

/* On Windows a thread's block is a copy of one section. */
static bool may_have_section(const Emitter *e, const Symbol *symbol) {
    return !symbol->is_thread_local || e->target->object_format != OBJECT_COFF;
}

static LLVMValueRef declare(Emitter *e, const Symbol *symbol) {
    Role role = (Role)map_get(&e->roles, symbol->id);
    const char *name = name_of(e, symbol);
    /* An import may also be one that the builder or the back end made for itself. */
    LLVMValueRef global = role == ROLE_DECLARED ? llvm.GetNamedFunction(e->module, name) : NULL;
    if (global) return global;
    if (role != ROLE_DECLARED && symbol->state == SYMBOL_ALIAS) {
        global = declare_alias(e, symbol, name);
    } else {
        global = symbol->kind == SYMBOL_FUNCTION ? declare_function(e, symbol, name)
                                                 : declare_variable(e, symbol, name, role);
        if (symbol->section && role != ROLE_DECLARED && may_have_section(e, symbol)) {
            llvm_check_section(e, symbol);
            llvm.SetSection(global, symbol->section);
        }
    }
    llvm_set_linkage(e, global, symbol, role, name);
    if (job_file_format(e->job) == OBJECT_MACHO && symbol_needs_placeholder(symbol))
        define_placeholder(e, global);
    return global;
}

LLVMValueRef llvm_global(Emitter *e, const Symbol *symbol) {
    LLVMValueRef global = (LLVMValueRef)map_get(&e->globals, symbol->id);
    if (global) return global;
    global = declare(e, symbol);
    map_put(&e->heap, &e->globals, symbol->id, (uintptr_t)global);
    return global;
}

LLVMValueRef llvm_reference(Emitter *e, SymbolId id) {
    const Symbol *symbol = symbol_merged(e->source, module_symbol(e->source, id));
    return llvm_global(e, symbol_addressed(e->source, symbol));
}

LLVMValueRef llvm_callee(Emitter *e, SymbolId id) {
    return llvm_global(e, symbol_merged(e->source, module_symbol(e->source, id)));
}

/* What a JIT has already is still worth looking into, if it is known to be the same. */
static bool is_worth_a_look(const Symbol *symbol) {
    if (symbol->state != SYMBOL_DEFINED || linkage_is_uncertain(symbol->linkage)) return false;
    return symbol->body || (symbol->is_const && !symbol->is_thread_local && !symbol->is_startup);
}

static void assign_role(Emitter *e, SymbolId id, Role role) {
    const Symbol *symbol = module_symbol(e->source, id);
    Exposure exposure = job_exposure(e->job, id);
    if (llvm_lists_startup(e, symbol) || (exposure == EXPOSURE_REPLACED && role == ROLE_BORROWED))
        return;
    if (exposure == EXPOSURE_LOADED) {
        if (!is_worth_a_look(symbol)) return;
        role = ROLE_BORROWED;
    }
    map_put(&e->heap, &e->roles, id, role);
}

static void assign_roles(Emitter *e) {
    const Unit *unit = e->unit;
    for (uint32_t i = 0; i < unit->borrowed_count; i++)
        assign_role(e, unit->borrowed[i], ROLE_BORROWED);
    for (uint32_t i = 0; i < unit->defined_count; i++)
        assign_role(e, unit->defined[i], ROLE_DEFINED);
}

bool llvm_gives_definition(const Emitter *e, SymbolId id) {
    return map_get(&e->roles, id) != ROLE_DECLARED;
}

/* In the module's order, so that the output's is too. */
void llvm_declare_unit(Emitter *e) {
    if (e->target->object_format == OBJECT_COFF) llvm_check_coff_limits(e);
    assign_roles(e);
    llvm_survey_sections(e);
    for (uint32_t i = 0; i < e->unit->defined_count; i++) {
        const Symbol *symbol = module_symbol(e->source, e->unit->defined[i]);
        if (!llvm_gives_definition(e, symbol->id)) continue;
        ArenaMark mark = arena_mark(&e->scratch);
        llvm_global(e, symbol);
        arena_rewind(&e->scratch, mark);
    }
    llvm_add_lists(e);
}
