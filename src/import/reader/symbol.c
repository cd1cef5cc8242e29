/* Lists each symbol when it is first met, and the module's variables, aliases and special lists. */
#include "base/number.h"
#include "import/reader/reader.h"

static const char *name_of(LLVMValueRef global) {
    size_t length;
    const char *name = reading.GetValueName2(global, &length);
    return length ? name + (name[0] == '\1') : "";
}

static bool has_prefix(const char *text, const char *prefix) {
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

/* A name that is marked to stay as it is, as Apple's headers have fopen's, includes the underscore
 * that Mach-O gives every other. */
static const char *linked_name(const Reader *r, LLVMValueRef global) {
    size_t length;
    const char *name = reading.GetValueName2(global, &length);
    bool is_macho = r->request->target->object_format == OBJECT_MACHO;
    return name_of(global) + (is_macho && length > 2 && has_prefix(name, "\1_"));
}

static Text list_string(Reader *r, const char *text) {
    return text ? list_text(r, text, strlen(text)) : 0;
}

/* ---- What all symbols have ---- */

static void describe_linkage(Reader *r, LLVMValueRef global, ListedSymbol *symbol) {
    LLVMLinkage linkage = reading.GetLinkage(global);
    switch (linkage) {
    case LLVMExternalLinkage: break;
    case LLVMAvailableExternallyLinkage: symbol->is_defined = false; break;
    case LLVMLinkOnceODRLinkage:
    case LLVMWeakODRLinkage: symbol->linkage = TN_LINKAGE_DISCARDABLE; break;
    case LLVMLinkOnceAnyLinkage:
    case LLVMWeakAnyLinkage:
    case LLVMExternalWeakLinkage: symbol->linkage = TN_LINKAGE_WEAK; break;
    case LLVMInternalLinkage:
    case LLVMPrivateLinkage: symbol->linkage = TN_LINKAGE_INTERNAL; break;
    case LLVMCommonLinkage: symbol->linkage = TN_LINKAGE_COMMON; break;
    default: refuse_construct(r, "the linkage of '%.200s'", name_of(global));
    }
    symbol->is_kept = linkage == LLVMWeakODRLinkage;
    if (linkage != LLVMPrivateLinkage) symbol->name = list_string(r, linked_name(r, global));
    if (!symbol->name && !symbol->is_defined) refuse_construct(r, "an import without a name");
    if (!symbol->name) symbol->linkage = TN_LINKAGE_INTERNAL;
    LLVMVisibility visibility = reading.GetVisibility(global);
    if (visibility == LLVMHiddenVisibility) symbol->visibility = TN_VISIBILITY_HIDDEN;
    if (visibility == LLVMProtectedVisibility) symbol->visibility = TN_VISIBILITY_PROTECTED;
}

static Text list_group(Reader *r, LLVMComdatRef comdat) {
    ByteRange name = reading.comdat_name(comdat);
    return list_lasting_text(r, name.bytes, name.size);
}

static void describe_place(Reader *r, LLVMValueRef global, ListedSymbol *symbol) {
    symbol->alignment = reading.GetAlignment(global);
    if (!symbol->is_defined) return;
    symbol->section = list_string(r, reading.GetSection(global));
    LLVMComdatRef comdat = reading.GetComdat(global);
    if (!comdat) return;
    LLVMComdatSelectionKind kind = reading.GetComdatSelectionKind(comdat);
    if (kind == LLVMAnyComdatSelectionKind)
        symbol->group = list_group(r, comdat);
    else if (kind != LLVMNoDeduplicateComdatSelectionKind)
        refuse_construct(r, "the kind of COMDAT that '%.200s' is in", name_of(global));
}

/* ---- Each kind ---- */

static ListedRole role_of_intrinsic(const Reader *r, const char *name) {
    if (has_prefix(name, "llvm.lifetime.")) {
        if (!r->has_promises) return ROLE_IGNORED;
        return has_prefix(name, "llvm.lifetime.start") ? ROLE_LIFETIME_START : ROLE_LIFETIME_END;
    }
    if (has_prefix(name, "llvm.is.constant.")) return ROLE_IS_CONSTANT;
    if (has_prefix(name, "llvm.load.relative.")) return ROLE_LOAD_RELATIVE;
    bool takes_metadata =
        has_prefix(name, "llvm.dbg.") || has_prefix(name, "llvm.experimental.noalias.scope.decl");
    return takes_metadata ? ROLE_IGNORED : ROLE_INTRINSIC;
}

static void describe_code(Reader *r, LLVMValueRef function, ListedSymbol *symbol) {
    if (has_prefix(name_of(function), "llvm.")) {
        if (!reading.GetIntrinsicID(function))
            refuse_construct(r, "the intrinsic %.200s, which LLVM does not know,",
                             name_of(function));
        symbol->role = role_of_intrinsic(r, name_of(function));
        return;
    }
    symbol->role = ROLE_FUNCTION;
    describe_place(r, function, symbol);
    describe_function(r, function, symbol);
    symbol->is_borrowed = reading.GetLinkage(function) == LLVMAvailableExternallyLinkage &&
                          (r->has_promises || symbol->attributes & TN_FUNC_INLINE);
}

static void describe_variable(Reader *r, LLVMValueRef variable, ListedSymbol *symbol) {
    LLVMTypeRef type = reading.GlobalGetValueType(variable);
    symbol->role = ROLE_VARIABLE;
    describe_place(r, variable, symbol);
    symbol->type = list_type(r, type);
    symbol->size = listed_type(r, symbol->type)->size;
    if (!symbol->alignment && symbol->is_defined)
        symbol->alignment = reading.PreferredAlignmentOfGlobal(r->layout, variable);
    if (reading.IsGlobalConstant(variable) && !reading.IsExternallyInitialized(variable))
        symbol->flags = TN_GLOBAL_CONST;
    LLVMThreadLocalMode mode = reading.GetThreadLocalMode(variable);
    if (mode != LLVMNotThreadLocal) {
        symbol->flags |= TN_GLOBAL_THREAD_LOCAL;
        symbol->thread_model = (uint8_t)(mode - LLVMGeneralDynamicTLSModel);
    }
    if (symbol->linkage != TN_LINKAGE_INTERNAL || !relative_entry(variable, 0)) return;
    symbol->role = ROLE_RELATIVE_TABLE;
    symbol->alignment = r->request->target->facts.pointer_size;
    symbol->size = listed_type(r, symbol->type)->count * symbol->alignment;
}

static void describe_alias(Reader *r, LLVMValueRef alias, ListedSymbol *symbol) {
    Sum target;
    if (!evaluate_sum(r, reading.AliasGetAliasee(alias), &target) || !target.symbol ||
        target.number)
        refuse_construct(r, "the alias '%.200s', which is not of a whole symbol,", name_of(alias));
    symbol->role = ROLE_ALIAS;
    symbol->type = target.symbol;
    symbol->flags = r->listing.symbols.items[target.symbol].flags;
}

uint32_t list_symbol(Reader *r, LLVMValueRef global) {
    uint32_t known = recall(&r->symbols, global);
    if (known) return known;
    ListedSymbol symbol = {.is_defined = !reading.IsDeclaration(global)};
    list_value_type(r, reading.TypeOf(global));
    describe_linkage(r, global, &symbol);
    switch (reading.GetValueKind(global)) {
    case LLVMFunctionValueKind: describe_code(r, global, &symbol); break;
    case LLVMGlobalVariableValueKind: describe_variable(r, global, &symbol); break;
    case LLVMGlobalAliasValueKind: describe_alias(r, global, &symbol); break;
    default: refuse_construct(r, "the ifunc '%.200s'", name_of(global));
    }
    return remember(r, &r->symbols, global, LIST(r, symbols, symbol));
}

/* ---- The special lists ---- */

/* Zero for null. */
static uint32_t symbol_at(Reader *r, LLVMValueRef pointer) {
    Sum sum;
    if (!evaluate_sum(r, pointer, &sum) || sum.number)
        refuse_construct(r, "an entry that is no symbol");
    return sum.symbol;
}

static void list_entry(Reader *r, DefinitionKind kind, LLVMValueRef entry) {
    Definition definition = {.kind = kind};
    if (kind != DEFINES_KEPT) {
        int64_t priority = 0;
        constant_index(reading.GetAggregateElement(entry, 0), &priority);
        definition.priority = (uint32_t)min_u64((uint64_t)priority, TN_DEFAULT_PRIORITY);
        entry = reading.GetAggregateElement(entry, 1);
    }
    definition.symbol = symbol_at(r, entry);
    if (definition.symbol) (void)LIST(r, definitions, definition);
}

static void list_special(Reader *r, LLVMValueRef list) {
    const char *name = name_of(list);
    DefinitionKind kind = DEFINES_KEPT;
    if (strcmp(name, "llvm.global.annotations") == 0 || reading.IsDeclaration(list)) return;
    if (strcmp(name, "llvm.global_ctors") == 0)
        kind = DEFINES_CONSTRUCTOR;
    else if (strcmp(name, "llvm.global_dtors") == 0)
        kind = DEFINES_DESTRUCTOR;
    else if (strcmp(name, "llvm.used") != 0 && strcmp(name, "llvm.compiler.used") != 0)
        refuse_construct(r, "this special variable");
    uint64_t count = reading.GetArrayLength2(reading.GlobalGetValueType(list));
    for (unsigned i = 0; i < count; i++)
        list_entry(r, kind, reading.GetAggregateElement(reading.GetInitializer(list), i));
}

/* libstdc++'s <iostream> has one line that only asks the linker for a newer library. */
static void list_outer_assembly(Reader *r) {
    size_t length;
    const char *text = reading.GetModuleInlineAsm(r->module, &length);
    if (strspn(text, " \t\n") == length ||
        strcmp(text, ".globl _ZSt21ios_base_library_initv\n") == 0)
        return;
    (void)LIST(r, definitions, {DEFINES_ASSEMBLY, .assembly = list_text(r, text, length)});
}

static void list_variable(Reader *r, LLVMValueRef variable) {
    const char *section = reading.GetSection(variable);
    r->subject = variable;
    if (has_prefix(name_of(variable), "llvm.")) {
        list_special(r, variable);
    } else if (!reading.IsDeclaration(variable) &&
               !(section && strcmp(section, "llvm.metadata") == 0)) {
        uint32_t symbol = list_symbol(r, variable);
        if (r->listing.symbols.items[symbol].is_defined) list_initial_value(r, variable, symbol);
    }
}

void list_data(Reader *r) {
    list_outer_assembly(r);
    LLVMValueRef global = reading.GetFirstGlobalIFunc(r->module);
    if (global) list_symbol(r, global);
    for (global = reading.GetFirstGlobal(r->module); global; global = reading.GetNextGlobal(global))
        list_variable(r, global);
    r->subject = NULL;
    for (global = reading.GetFirstGlobalAlias(r->module); global;
         global = reading.GetNextGlobalAlias(global)) {
        LLVMLinkage linkage = reading.GetLinkage(global);
        if (linkage != LLVMInternalLinkage && linkage != LLVMPrivateLinkage) list_symbol(r, global);
    }
}
