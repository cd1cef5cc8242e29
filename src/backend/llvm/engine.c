/* Loads finished objects into this process, through ORC. */
#include "backend/llvm/backend.h"
#include "backend/llvm/debugged.h"
#include "backend/llvm/emitter.h"

#include <dlfcn.h>
#include <stdio.h>

/* Sweeping costs as much as there are names, so it is not done at every unloading. */
enum { UNLOADS_BETWEEN_SWEEPS = 256 };

typedef struct Load {
    Job *job;
    const Binding *binding;
    Map wanted; /* from a name in ORC's pool to its SymbolId */
    VECTOR(LLVMOrcCLookupSetElement) names;
} Load;

/* One instance of ORC, started at first need. */
typedef struct Linker {
    LLVMOrcLLJITRef jit;
    LLVMOrcExecutionSessionRef session;
    LlvmImage *spare;
    uint32_t image_count, unload_count;
    Load *load; /* the one under way; ORC works only on the thread that asks */
} Linker;

/* An image has a library of ORC's to itself, so its names meet no other's. The C API can empty a
 * library but not remove it, so an unloaded image waits to be used again. */
struct LlvmImage {
    Linker *linker;
    LLVMOrcJITDylibRef library;
    LlvmImage *next_spare;
};

struct LlvmEngine {
    Heap heap;
    Arena arena; /* of the images */
    Linker plain, debugged;
};

LlvmEngine *llvm_engine_new(Job *job) {
    if (!llvm_load_library(job)) return NULL;
    LlvmEngine *engine = heap_allocate(&job->heap, sizeof *engine);
    if (!engine) return NULL;
    *engine = (LlvmEngine){.heap = heap_without_hook(job->module->cx), .arena.heap = &engine->heap};
    return engine;
}

static void on_error(void *state, LLVMErrorRef error) {
    Linker *linker = state;
    if (linker->load)
        llvm_check(linker->load->job, error);
    else if (error)
        llvm.ConsumeError(error);
}

void llvm_engine_free(LlvmEngine *engine) {
    if (!engine) return;
    Linker *linkers[] = {&engine->plain, &engine->debugged};
    for (size_t i = 0; i < COUNT_OF(linkers); i++)
        if (linkers[i]->jit) on_error(linkers[i], llvm.OrcDisposeLLJIT(linkers[i]->jit));
    Heap heap = engine->heap;
    arena_free(&engine->arena);
    heap_free(&heap, engine);
}

static bool start_linker(Linker *linker, Job *job) {
    LLVMOrcLLJITBuilderRef builder = llvm.OrcCreateLLJITBuilder();
    if (job->options.debug_info)
        llvm.OrcLLJITBuilderSetObjectLinkingLayerCreator(builder, llvm_make_debugged_layer, NULL);
    if (!llvm_check(job, llvm.OrcCreateLLJIT(&linker->jit, builder))) return false;
    linker->session = llvm.OrcLLJITGetExecutionSession(linker->jit);
    llvm.OrcExecutionSessionSetErrorReporter(linker->session, on_error, linker);
    return true;
}

/* LLVM's own dependencies include the maths library and the compiler's support library. */
static void *find_helper(const Linker *linker, const char *name) {
    const Binding *binding = linker->load->binding;
    name += llvm.OrcLLJITGetGlobalPrefix(linker->jit) != '\0';
    void *address = binding->find_helper(binding->jit, name);
    return address ? address : dlsym(llvm.handle, name);
}

/* Imports are addresses in the code already, so what an object still lacks is what LLVM calls by
 * itself. */
static LLVMErrorRef supply_helpers(LLVMOrcDefinitionGeneratorRef generator, void *state,
                                   LLVMOrcLookupStateRef *lookup, LLVMOrcLookupKind kind,
                                   LLVMOrcJITDylibRef library, LLVMOrcJITDylibLookupFlags flags,
                                   LLVMOrcCLookupSet names, size_t count) {
    (void)generator, (void)lookup, (void)kind, (void)flags;
    for (size_t i = 0; i < count; i++) {
        void *address = find_helper(state, llvm.OrcSymbolStringPoolEntryStr(names[i].Name));
        if (!address) continue;
        llvm.OrcRetainSymbolStringPoolEntry(names[i].Name);
        LLVMOrcCSymbolMapPair helper = {
            names[i].Name, {(uintptr_t)address, {LLVMJITSymbolGenericFlagsExported, 0}}};
        LLVMOrcMaterializationUnitRef definition = llvm.OrcAbsoluteSymbols(&helper, 1);
        LLVMErrorRef error = llvm.OrcJITDylibDefine(library, definition);
        if (!error) continue;
        llvm.OrcDisposeMaterializationUnit(definition);
        return error;
    }
    return NULL;
}

static LlvmImage *obtain_image(Linker *linker, Arena *arena, Job *job) {
    LlvmImage *image = linker->spare;
    if (image) {
        linker->spare = image->next_spare;
        return image;
    }
    image = ARENA_NEW(arena, LlvmImage);
    if (!image) return heap_refuse(&job->heap);
    char name[32];
    snprintf(name, sizeof name, "image %u", linker->image_count++);
    image->linker = linker;
    image->library = llvm.OrcExecutionSessionCreateBareJITDylib(linker->session, name);
    llvm.OrcJITDylibAddGenerator(
        image->library, llvm.OrcCreateCustomCAPIDefinitionGenerator(supply_helpers, linker, NULL));
    return image;
}

static bool add_objects(Linker *linker, LlvmImage *image, const Buffer *objects, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        LLVMMemoryBufferRef object =
            llvm.CreateMemoryBufferWithMemoryRangeCopy(objects[i].bytes, objects[i].length, "unit");
        LLVMErrorRef error = llvm.OrcLLJITAddObjectFile(linker->jit, image->library, object);
        if (!llvm_check(linker->load->job, error)) return false;
    }
    return true;
}

static bool want(Linker *linker, const Symbol *symbol, Buffer *name) {
    Load *load = linker->load;
    Heap *heap = &load->job->heap;
    name->length = 0;
    llvm_symbol_name(load->job->module->cx->target, symbol, name);
    if (name->failed || !vector_reserve(heap, &load->names, 1)) return false;
    LLVMOrcSymbolStringPoolEntryRef entry =
        llvm.OrcLLJITMangleAndIntern(linker->jit, buffer_text(name));
    if (map_get(&load->wanted, (uintptr_t)entry)) {
        llvm.OrcReleaseSymbolStringPoolEntry(entry);
        return true;
    }
    load->names.items[load->names.count++] =
        (LLVMOrcCLookupSetElement){entry, LLVMOrcSymbolLookupFlagsRequiredSymbol};
    return map_put(heap, &load->wanted, (uintptr_t)entry, symbol->id);
}

static bool list_wanted(Linker *linker) {
    Load *load = linker->load;
    const tn_module *m = load->job->module;
    Buffer name = {.heap = &load->job->heap};
    bool listed = true;
    for (SymbolId id = 1; listed && id < m->symbols.count; id++) {
        const Symbol *symbol = module_symbol(m, id);
        if (symbol_is_import(symbol)) continue;
        if (symbol_is_export(symbol) || symbol->state == SYMBOL_ALIAS || load->binding->bound[id])
            listed = want(linker, symbol_definition(m, symbol), &name);
    }
    buffer_free(&name);
    return listed;
}

static void on_found(LLVMErrorRef error, LLVMOrcCSymbolMapPairs found, size_t count, void *state) {
    Load *load = state;
    if (!llvm_check(load->job, error)) return;
    for (size_t i = 0; i < count; i++) {
        SymbolId id = (SymbolId)map_get(&load->wanted, (uintptr_t)found[i].Name);
        load->binding->defined[id] = (void *)(uintptr_t)found[i].Sym.Address;
    }
}

/* ORC links an object when one of its symbols is first looked for. The search takes the names. */
static void link_objects(Linker *linker, LlvmImage *image) {
    Load *load = linker->load;
    if (list_wanted(linker) && load->names.count) {
        LLVMOrcCJITDylibSearchOrderElement order = {image->library,
                                                    LLVMOrcJITDylibLookupFlagsMatchAllSymbols};
        llvm.OrcExecutionSessionLookup(linker->session, LLVMOrcLookupKindStatic, &order, 1,
                                       load->names.items, load->names.count, on_found, load);
    } else {
        VECTOR_EACH (name, &load->names) llvm.OrcReleaseSymbolStringPoolEntry(name->Name);
    }
    vector_free(&load->job->heap, &load->names);
    map_free(&load->job->heap, &load->wanted);
}

LlvmImage *llvm_load(LlvmEngine *engine, Job *job, const Buffer *objects, uint32_t count,
                     const Binding *binding) {
    Linker *linker = job->options.debug_info ? &engine->debugged : &engine->plain;
    if (!linker->jit && !start_linker(linker, job)) return NULL;
    LlvmImage *image = obtain_image(linker, &engine->arena, job);
    if (!image) return NULL;
    Load load = {.job = job, .binding = binding};
    linker->load = &load;
    if (add_objects(linker, image, objects, count)) link_objects(linker, image);
    linker->load = NULL;
    if (!job->error) return image;
    llvm_unload(image);
    return NULL;
}

void llvm_unload(LlvmImage *image) {
    Linker *linker = image->linker;
    on_error(linker, llvm.OrcJITDylibClear(image->library));
    image->next_spare = linker->spare;
    linker->spare = image;
    if (++linker->unload_count % UNLOADS_BETWEEN_SWEEPS == 0)
        llvm.OrcSymbolStringPoolClearDeadEntries(
            llvm.OrcExecutionSessionGetSymbolStringPool(linker->session));
}
