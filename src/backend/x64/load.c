/* Loads a module into this process. An image's code holds its functions, a stub for each address
 * that may be far away, and its constants; its data holds its variables. */
#include "backend/x64/debugger.h"
#include "backend/x64/definition.h"
#include "backend/x64/pool.h"

#include <string.h>

struct X64Engine {
    Pool pool;
    Beacon beacon;
};

struct X64Image {
    Lease lease;
    Announcement *announcement; /* only with debug information */
};

/* Code calls it, or loads the address from it. */
typedef struct Stub {
    uint8_t jump[8];
    void *address;
} Stub;

typedef struct Loader {
    Job *job;
    const tn_module *module;
    const X64Code *const *code;
    const Binding *binding;
    Lease lease;
    uint8_t **addresses; /* by SymbolId, of the definitions; offsets until there is a lease */
    uint8_t **stubs;     /* by SymbolId, and after those by Helper */
    uint8_t *next_stub;
    LoadedSegment segments[SEGMENT_COUNT];
} Loader;

X64Engine *x64_engine_new(Job *job) {
    X64Engine *engine = heap_allocate(&job->heap, sizeof *engine);
    if (engine) *engine = (X64Engine){.pool.heap = heap_without_hook(job->module->cx)};
    return engine;
}

void x64_engine_free(X64Engine *engine) {
    if (!engine) return;
    Heap heap = engine->pool.heap;
    pool_free(&engine->pool);
    beacon_free(&engine->beacon);
    heap_free(&heap, engine);
}

/* ---- Layout ---- */

/* A size that is past the limit stays past it, and cannot wrap. */
static uint64_t add_to_demand(Demand *demand, uint64_t size, uint64_t alignment) {
    uint64_t offset = align_up(demand->size, alignment);
    demand->size = offset + min_u64(size, MAX_IMAGE_SIZE);
    demand->alignment = max_u64(demand->alignment, alignment);
    return offset;
}

static bool lay_out(Loader *l, Pool *pool) {
    Demand demands[SEGMENT_COUNT] = {{0, 1}, {0, 1}, {0, 1}};
    uint64_t fixups = 0, symbol_count = l->module->symbols.count;
    for (SymbolId id = 1; id < symbol_count; id++) {
        const Symbol *symbol = module_symbol(l->module, id);
        if (symbol->state != SYMBOL_DEFINED) continue;
        l->addresses[id] = (uint8_t *)(uintptr_t)add_to_demand(
            &demands[segment_of(symbol)], max_u64(definition_size(symbol, l->code), 1),
            definition_alignment(symbol));
        if (symbol->kind == SYMBOL_FUNCTION) fixups += l->code[id]->fixup_count;
    }
    uint64_t stub_count = min_u64(fixups, symbol_count + HELPER_COUNT);
    Demand code = demands[SEGMENT_FUNCTIONS], constants = demands[SEGMENT_CONSTANTS],
           data = demands[SEGMENT_VARIABLES];
    uint64_t stubs_at = add_to_demand(&code, stub_count * sizeof(Stub), sizeof(Stub));
    uint64_t constants_at = add_to_demand(&code, constants.size, constants.alignment);
    if (!pool_lease(pool, l->job, code, data, &l->lease)) return false;

    l->next_stub = l->lease.code + stubs_at;
    l->segments[SEGMENT_FUNCTIONS] = (LoadedSegment){l->lease.code, constants_at};
    l->segments[SEGMENT_CONSTANTS] = (LoadedSegment){l->lease.code + constants_at, constants.size};
    l->segments[SEGMENT_VARIABLES] = (LoadedSegment){l->lease.data, data.size};
    for (SymbolId id = 1; id < symbol_count; id++) {
        const Symbol *symbol = module_symbol(l->module, id);
        if (symbol->state != SYMBOL_DEFINED) continue;
        uint8_t *start = l->segments[segment_of(symbol)].start;
        l->binding->defined[id] = l->addresses[id] = start + (uintptr_t)l->addresses[id];
    }
    return true;
}

/* ---- References ---- */

static uint8_t *writable(const Loader *l, const uint8_t *code) {
    return l->lease.writable_code + (code - l->lease.code);
}

/* The symbol whose definition or bound address a reference reaches. */
static const Symbol *resolve(const Loader *l, SymbolId id) {
    const Symbol *symbol = module_symbol(l->module, id);
    if (l->binding->bound[id]) return symbol;
    symbol = symbol_merged(l->module, symbol);
    return l->binding->bound[symbol->id] ? symbol : symbol_definition(l->module, symbol);
}

static bool is_near(const Loader *l, const Symbol *resolved) {
    return resolved->state == SYMBOL_DEFINED && !l->binding->bound[resolved->id];
}

static uint8_t *add_stub(Loader *l, void *address) {
    Stub stub = {{0xff, 0x25, 2, 0, 0, 0, 0xcc, 0xcc}, address}; /* jmp [rip + 2] */
    memcpy(writable(l, l->next_stub), &stub, sizeof stub);
    l->next_stub += sizeof stub;
    return l->next_stub - sizeof stub;
}

static uint8_t *helper_stub(Loader *l, Helper helper) {
    uint8_t **stub = &l->stubs[l->module->symbols.count + helper];
    if (*stub) return *stub;
    void *address = helper == HELPER_THREAD_LOCAL
                        ? (void *)l->binding->thread_local_address
                        : l->binding->find_helper(l->binding->jit, helper_name(helper));
    if (!address)
        job_fail(l->job, TN_ERROR_SYMBOL, "the code needs %s, which this process does not have",
                 helper_name(helper));
    return *stub = add_stub(l, address);
}

/* Where the field must lead. Its instruction is changed to suit. */
static uint8_t *fixup_target(Loader *l, const Fixup *fixup, uint8_t *field) {
    if (fixup->kind == FIXUP_HELPER_CALL) return helper_stub(l, fixup->target);
    const Symbol *symbol = resolve(l, fixup->target);
    bool near = is_near(l, symbol);
    if (fixup->kind != FIXUP_CALL) field[-OPCODE_BEFORE_FIELD] = near ? OPCODE_LEA : OPCODE_MOV;
    if (near) return l->addresses[symbol->id];
    uint8_t **stub = &l->stubs[symbol->id];
    if (!*stub) *stub = add_stub(l, l->binding->bound[symbol->id]);
    return fixup->kind == FIXUP_CALL ? *stub : *stub + offsetof(Stub, address);
}

static void load_function(Loader *l, SymbolId id) {
    const X64Code *code = l->code[id];
    uint8_t *bytes = memcpy(writable(l, l->addresses[id]), code->bytes, code->size);
    for (uint32_t index = 0; index < code->fixup_count; index++) {
        const Fixup *fixup = &code->fixups[index];
        settle_fixup(bytes, fixup,
                     fixup_target(l, fixup, bytes + fixup->offset) - l->addresses[id]);
    }
}

static void load_global(Loader *l, const Symbol *global) {
    const Constant *value = global->value;
    uint8_t *bytes = l->addresses[global->id];
    if (global->is_const) bytes = writable(l, bytes);
    if (value->bytes)
        memcpy(bytes, value->bytes, global->type->size);
    else if (global->is_const)
        memset(bytes, 0, global->type->size);
    for (uint32_t index = 0; index < value->relocation_count; index++) {
        const Relocation *pointer = &value->relocations[index];
        const Symbol *symbol = resolve(l, pointer->symbol);
        void *target =
            is_near(l, symbol) ? l->addresses[symbol->id] : l->binding->bound[symbol->id];
        uint64_t address = (uintptr_t)target + (uint64_t)pointer->addend;
        memcpy(bytes + pointer->offset, &address, sizeof address);
    }
}

/* ---- Images ---- */

static void fill_image(Loader *l, X64Image *image, Beacon *beacon) {
    for (SymbolId id = 1; id < l->module->symbols.count; id++) {
        const Symbol *symbol = module_symbol(l->module, id);
        if (symbol->state != SYMBOL_DEFINED) continue;
        if (symbol->kind == SYMBOL_FUNCTION)
            load_function(l, id);
        else
            load_global(l, symbol);
    }
    if (!l->job->options.debug_info || l->job->error) return;
    LoadedCode loaded = {l->code, l->addresses, l->segments};
    image->announcement = debugger_announce(beacon, l->job, &loaded);
}

X64Image *x64_load(X64Engine *engine, Job *job, const X64Code *const *code,
                   const Binding *binding) {
    Loader l = {.job = job, .module = job->module, .code = code, .binding = binding};
    size_t symbol_count = l.module->symbols.count;
    X64Image *image = heap_allocate_zeroed(&job->heap, 1, sizeof *image);
    l.addresses = heap_allocate_zeroed(&job->heap, 2 * symbol_count + HELPER_COUNT, sizeof(void *));
    if (image && l.addresses && lay_out(&l, &engine->pool)) {
        l.stubs = l.addresses + symbol_count;
        image->lease = l.lease;
        fill_image(&l, image, &engine->beacon);
    }
    heap_free(&job->heap, l.addresses);
    if (!job->error) return image;
    x64_unload(engine, image);
    return NULL;
}

void x64_unload(X64Engine *engine, X64Image *image) {
    if (!image) return;
    if (image->announcement)
        debugger_withdraw(&engine->beacon, &engine->pool.heap, image->announcement);
    if (image->lease.region) pool_return(&engine->pool, &image->lease);
    heap_free(&engine->pool.heap, image);
}
