/* What a linker is told of a symbol: its linkage, its group, and that it is kept or run. */
#include "ir/linkage.h"
#include "backend/llvm/mingw.h"
#include "ir/names.h"
#include "object/coff.h"

#include <stdlib.h>

/* Whether it has to be found from outside its object, though nothing there may name it. */
static bool is_reached_from_outside(const Emitter *e, const Symbol *symbol) {
    return unit_shares(e->unit, symbol->id) || (symbol->is_stand_in && e->unit->is_shared) ||
           job_exposure(e->job, symbol->id) != EXPOSURE_USUAL;
}

/* LLVM assumes nothing of a weak definition. A JIT has no common variables, nor has wasm. */
static LLVMLinkage linkage_of_definition(const Emitter *e, const Symbol *symbol) {
    if (job_exposure(e->job, symbol->id) == EXPOSURE_REPLACED) return LLVMWeakAnyLinkage;
    bool is_in_jit = e->job->exposures;
    switch (symbol->linkage) {
    case TN_LINKAGE_WEAK: return LLVMWeakAnyLinkage;
    case TN_LINKAGE_COMMON:
        return is_in_jit || e->target->object_format == OBJECT_WASM ? LLVMWeakAnyLinkage
                                                                    : LLVMCommonLinkage;
    case TN_LINKAGE_DISCARDABLE:
        return is_in_jit || symbol->is_kept || is_reached_from_outside(e, symbol)
                   ? LLVMWeakODRLinkage
                   : LLVMLinkOnceODRLinkage;
    default: return LLVMExternalLinkage;
    }
}

static LLVMLinkage choose_linkage(const Emitter *e, const Symbol *symbol, Role role) {
    if (symbol_is_internal(symbol) && role != ROLE_DECLARED && !is_reached_from_outside(e, symbol))
        return symbol->is_literal ? LLVMPrivateLinkage : LLVMInternalLinkage;
    if (role == ROLE_BORROWED) return LLVMAvailableExternallyLinkage;
    if (role == ROLE_DEFINED) return linkage_of_definition(e, symbol);
    bool may_be_absent = symbol->linkage == TN_LINKAGE_WEAK && symbol_is_import(symbol);
    return may_be_absent ? LLVMExternalWeakLinkage : LLVMExternalLinkage;
}

/* LLVM writes these as weak externals, which object/coff_symbols.c has the reason to hide. */
static bool is_weak_for_mingw(const Emitter *e, const Symbol *symbol) {
    bool is_weak = symbol->linkage == TN_LINKAGE_WEAK || symbol->linkage == TN_LINKAGE_DISCARDABLE;
    return is_weak && llvm_is_for_mingw_linker(e) && !symbol_is_import(symbol) &&
           !symbol_definition(e->source, symbol)->group && coff_can_direct(symbol->name);
}

/* What is hidden is taken to be near, and what a JIT binds may not be. */
static LLVMVisibility choose_visibility(const Emitter *e, const Symbol *symbol) {
    if (e->job->exposures && (symbol_is_import(symbol) || e->job->exposures[symbol->id]))
        return LLVMDefaultVisibility;
    if (symbol_is_internal(symbol) || symbol->visibility == TN_VISIBILITY_HIDDEN ||
        is_weak_for_mingw(e, symbol))
        return LLVMHiddenVisibility;
    bool is_protected =
        symbol->visibility == TN_VISIBILITY_PROTECTED && e->target->object_format == OBJECT_ELF;
    return is_protected ? LLVMProtectedVisibility : LLVMDefaultVisibility;
}

static void set_thread_model(const Emitter *e, LLVMValueRef global, const Symbol *symbol) {
    static const LLVMThreadLocalMode modes[] = {
        [TN_THREAD_GENERAL_DYNAMIC] = LLVMGeneralDynamicTLSModel,
        [TN_THREAD_LOCAL_DYNAMIC] = LLVMLocalDynamicTLSModel,
        [TN_THREAD_INITIAL_EXEC] = LLVMInitialExecTLSModel,
        [TN_THREAD_LOCAL_EXEC] = LLVMLocalExecTLSModel};
    if (llvm_is_for_windows_jit(e)) {
        if (symbol->state != SYMBOL_ALIAS) llvm.SetGlobalConstant(global, false);
        if (symbol->state == SYMBOL_DEFINED) llvm.SetSection(global, ".tls$");
        return;
    }
    bool has_models = !e->job->exposures && e->target->object_format == OBJECT_ELF;
    llvm.SetThreadLocalMode(global, modes[has_models ? symbol->thread_model : 0]);
}

/* ---- Groups ---- */

static void check_coff_group(const Emitter *e, const Symbol *symbol, const char *name) {
    const Symbol *leader = module_find_symbol(e->source, name);
    if (!leader || leader->group != symbol->group || symbol_is_internal(leader))
        llvm_stop(TN_ERROR_TARGET,
                  "the group '%s' has no exported member of that name, as %s needs", name,
                  e->target->facts.triple);
}

/* The C API has no word for a section of its own, but a group that takes no duplicates has one. */
static void give_own_section(Emitter *e, LLVMValueRef global, const char *name) {
    if (e->source->groups && intern_find(e->source->groups, name, strlen(name))) return;
    LLVMComdatRef own = llvm.GetOrInsertComdat(e->module, name);
    llvm.SetComdatSelectionKind(own, LLVMNoDeduplicateComdatSelectionKind);
    llvm.SetComdat(global, own);
}

void llvm_set_apart(Emitter *e, LLVMValueRef global, const char *name) {
    if (e->job->options.separate_sections) give_own_section(e, global, name);
}

/* A JIT's loader sees to groups by itself. */
static void set_group(Emitter *e, LLVMValueRef global, const Symbol *symbol, const char *own_name) {
    ObjectFormat format = e->target->object_format;
    if (e->job->exposures || format == OBJECT_MACHO) return;
    if (symbol->group) {
        const char *name = module_group_name(e->source, symbol->group);
        if (format == OBJECT_COFF) check_coff_group(e, symbol, name);
        llvm.SetComdat(global, llvm.GetOrInsertComdat(e->module, name));
        return;
    }
    if (startup_stands_apart(e->source, symbol)) give_own_section(e, global, own_name);
    /* COFF has no mark for what is kept, but its linkers drop only groups. A group needs a symbol
     * of its name, and LLVM may give what is internal the name of an alias instead. */
    bool suits_coff = !symbol->is_literal && !symbol->is_kept &&
                      symbol->linkage != TN_LINKAGE_WEAK &&
                      !(symbol->public_alias && symbol_is_internal(symbol));
    bool can_be_apart = !symbol->section && symbol->linkage != TN_LINKAGE_COMMON &&
                        (format == OBJECT_ELF || (format == OBJECT_COFF && suits_coff));
    if (can_be_apart) llvm_set_apart(e, global, own_name);
}

void llvm_set_linkage(Emitter *e, LLVMValueRef global, const Symbol *symbol, Role role,
                      const char *name) {
    LLVMLinkage linkage = choose_linkage(e, symbol, role);
    llvm.SetLinkage(global, linkage);
    if (linkage != LLVMPrivateLinkage && linkage != LLVMInternalLinkage)
        llvm.SetVisibility(global, choose_visibility(e, symbol));
    if (symbol->is_literal && job_exposure(e->job, symbol->id) == EXPOSURE_USUAL)
        llvm.SetUnnamedAddress(global, LLVMGlobalUnnamedAddr);
    if (symbol->is_thread_local) set_thread_model(e, global, symbol);
    if (role == ROLE_DEFINED && symbol->state == SYMBOL_DEFINED) set_group(e, global, symbol, name);
}

/* ---- Named sections. LLVM would part the globals of one by their kinds, and so change their
 * order. So what holds for one of them holds for all. ---- */

enum { SECTION_IS_WRITTEN = 1, SECTION_IS_KEPT = 2 };

static uint64_t section_key(const Symbol *symbol) {
    return hash_bytes(symbol->section, strlen(symbol->section));
}

static uintptr_t section_traits(const Emitter *e, const Symbol *symbol) {
    return symbol->section && symbol->value ? map_get(&e->section_traits, section_key(symbol)) : 0;
}

void llvm_survey_sections(Emitter *e) {
    for (uint32_t i = 0; job_file_format(e->job) == OBJECT_ELF && i < e->unit->defined_count; i++) {
        const Symbol *symbol = module_symbol(e->source, e->unit->defined[i]);
        if (!symbol->section || !symbol->value) continue;
        uintptr_t traits = section_traits(e, symbol) | (symbol->is_kept ? SECTION_IS_KEPT : 0);
        if (!symbol->is_const || symbol->value->relocation_count) traits |= SECTION_IS_WRITTEN;
        if (traits) map_put(&e->heap, &e->section_traits, section_key(symbol), traits);
    }
}

bool llvm_is_constant(const Emitter *e, const Symbol *symbol, Role role) {
    return symbol->is_const &&
           !(role == ROLE_DEFINED && section_traits(e, symbol) & SECTION_IS_WRITTEN);
}

/* ---- LLVM's own lists ---- */

typedef enum List { LIST_NONE, LIST_UNSEEN, LIST_KEPT, LIST_CONSTRUCTORS, LIST_DESTRUCTORS } List;

/* Nothing need refer to what is put in a section, such as .init_array, or as yet to a stand-in. */
static List list_of(const Emitter *e, const Symbol *symbol) {
    if (symbol->state != SYMBOL_DEFINED || job_exposure(e->job, symbol->id) == EXPOSURE_LOADED)
        return LIST_NONE;
    if (llvm_lists_startup(e, symbol))
        return section_is_in_family(symbol->section, ".init_array") ? LIST_CONSTRUCTORS
                                                                    : LIST_DESTRUCTORS;
    if (symbol->is_kept || section_traits(e, symbol) & SECTION_IS_KEPT) return LIST_KEPT;
    bool may_seem_unused = symbol_is_internal(symbol) || symbol->linkage == TN_LINKAGE_DISCARDABLE;
    return (symbol->section || symbol->is_stand_in) && may_seem_unused ? LIST_UNSEEN : LIST_NONE;
}

/* As its C API sets it up, LLVM sorts a list by priority and writes it backwards. That suits only
 * MinGW's lists, which run from their ends, and Microsoft's of destructors. */
static bool is_written_backwards(const Emitter *e, List list) {
    if (e->target->object_format != OBJECT_COFF) return true;
    return e->target->is_msvc && list == LIST_CONSTRUCTORS;
}

/* Mach-O's one list has no priorities left for a linker to sort by, and Microsoft's destructors
 * would run in the order of theirs. */
static uint64_t listed_priority(const Emitter *e, List list, const Symbol *entry) {
    const char *number = strchr(entry->section + 1, '.');
    uint64_t priority = number ? strtoull(number + 1, NULL, 10) : TN_DEFAULT_PRIORITY;
    bool is_turned = e->target->object_format == OBJECT_MACHO ||
                     (e->target->is_msvc && list == LIST_DESTRUCTORS);
    return is_turned ? TN_DEFAULT_PRIORITY - priority : priority;
}

/* Its priority, its function, and the symbol whose group it goes with. Where LLVM registers
 * destructors from constructors, that symbol also keeps each from being called with the next. */
static LLVMValueRef startup_entry(Emitter *e, List list, const Symbol *entry) {
    LLVMValueRef function = llvm_callee(e, entry->value->relocations->symbol);
    bool is_registered = list == LIST_DESTRUCTORS && e->target->object_format != OBJECT_COFF;
    LLVMValueRef key =
        entry->group || is_registered ? function : llvm.ConstNull(e->scalars[MACHINE_POINTER]);
    LLVMValueRef parts[] = {llvm_integer(e, MACHINE_I32, listed_priority(e, list, entry)), function,
                            key};
    return llvm.ConstStructInContext(e->context, parts, COUNT_OF(parts), false);
}

/* WebAssembly's linker overlooks the mark on an internal function, though not that on data. */
static LLVMValueRef list_entry(Emitter *e, List list, const Symbol *symbol) {
    LLVMValueRef global = llvm_global(e, symbol);
    if (list != LIST_KEPT || e->target->object_format != OBJECT_WASM ||
        symbol->kind != SYMBOL_FUNCTION || !symbol_is_internal(symbol))
        return global;
    LLVMValueRef anchor = llvm.AddGlobal(e->module, llvm.TypeOf(global), "anchor.tn");
    llvm.SetInitializer(anchor, global);
    llvm.SetLinkage(anchor, LLVMInternalLinkage);
    return anchor;
}

static void add_list(Emitter *e, List list, const char *name, LLVMValueRef *items) {
    bool is_startup = list == LIST_CONSTRUCTORS || list == LIST_DESTRUCTORS;
    bool is_reversed = is_startup && is_written_backwards(e, list);
    uint32_t count = 0, last = e->unit->defined_count - 1;
    for (uint32_t i = 0; i < e->unit->defined_count; i++) {
        const Symbol *symbol =
            module_symbol(e->source, e->unit->defined[is_reversed ? last - i : i]);
        if (list_of(e, symbol) == list)
            items[count++] =
                is_startup ? startup_entry(e, list, symbol) : list_entry(e, list, symbol);
    }
    if (count == 0) return;
    LLVMValueRef array = llvm.ConstArray2(llvm.TypeOf(items[0]), items, count);
    LLVMValueRef global = llvm.AddGlobal(e->module, llvm.TypeOf(array), name);
    llvm.SetInitializer(global, array);
    llvm.SetLinkage(global, LLVMAppendingLinkage);
    if (!is_startup) llvm.SetSection(global, "llvm.metadata");
}

void llvm_add_lists(Emitter *e) {
    LLVMValueRef *items = ARENA_ARRAY(&e->scratch, LLVMValueRef, e->unit->defined_count);
    add_list(e, LIST_UNSEEN, "llvm.compiler.used", items);
    add_list(e, LIST_KEPT, "llvm.used", items);
    add_list(e, LIST_CONSTRUCTORS, "llvm.global_ctors", items);
    add_list(e, LIST_DESTRUCTORS, "llvm.global_dtors", items);
}
