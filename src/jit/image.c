/* An image's code holds its functions, a table for the addresses that may be far away, its
 * constants, its unwind tables and the first values of its thread-locals. Its data holds its
 * variables. Zeros come last in each, since only they can be large. */
#include "jit/image.h"

#include "code/helper.h"
#include "jit/profile.h"
#include "runtime/pattern.h"

enum { SPARE_ALIGNMENT = 16 };

/* Until there is a room, a section's address is its offset. */
static void add_sections(Object *object, Demand *demand, SectionKind kind, bool zeros) {
    VECTOR_EACH (section, &object->sections) {
        if (section->kind != kind || section->is_zeros != zeros) continue;
        uint64_t size = section->size + (kind == SECTION_FRAMES ? FRAMES_END_SIZE : 0);
        section->address = (uint8_t *)(uintptr_t)demand_add(demand, size, section->alignment);
    }
}

static uint64_t add_thread_locals(Image *image, Object *object, Demand *code) {
    Demand all = {0, 1};
    add_sections(object, &all, SECTION_THREAD_LOCALS, false);
    image->locals.initial_size = all.size;
    add_sections(object, &all, SECTION_THREAD_LOCALS, true);
    image->locals.size = all.size;
    image->locals.alignment = all.alignment;
    return demand_add(code, image->locals.initial_size, 1);
}

static uint32_t kinds_in(const Object *object) {
    uint32_t kinds = 0;
    VECTOR_EACH (section, &object->sections) kinds |= 1U << section->kind;
    return kinds;
}

/* A thread-local with a descriptor takes up to three. */
static uint64_t most_entries(const Object *object, uint32_t kinds) {
    uint64_t count = min_u64(object->fixup_count, (uint64_t)object->symbols.count + HELPER_COUNT);
    if (!object->isa->has_thread_descriptors) return count;
    bool has_thread_locals = kinds & 1U << SECTION_THREAD_LOCALS;
    VECTOR_EACH (symbol, &object->symbols) has_thread_locals |= symbol->kind == OBJECT_THREAD_LOCAL;
    return has_thread_locals ? 3 * count : count;
}

static uint64_t most_detours(const Object *object, uint64_t code_size) {
    if (!object->isa->move_aside) return 0;
    return min_u64(object->fixup_count, ISA_RISKY_COUNT * (code_size / ISA_PAGE_SIZE + 1));
}

static void give_addresses(const Image *image, Object *object) {
    VECTOR_EACH (section, &object->sections) {
        const uint8_t *start = section->kind == SECTION_VARIABLES       ? image->room.data
                               : section->kind == SECTION_THREAD_LOCALS ? image->locals.initial
                                                                        : image->room.code;
        if (section->kind != SECTION_DEBUG)
            section->address = (uint8_t *)((uintptr_t)start + (uintptr_t)section->address);
    }
}

static void write_jumps(Image *image, const Isa *isa) {
    image->jump_targets = (_Atomic(void *) *)image->room.data;
    for (size_t i = 0; i < image->jump_count; i++) {
        const uint8_t *jump = image->jumps + i * ISA_JUMP_SIZE;
        isa->write_jump(image_writable(image, jump),
                        (int32_t)((const uint8_t *)&image->jump_targets[i] - jump));
    }
}

static bool lay_out(Image *image, Loader *loader, Object *object, uint64_t spare_size) {
    static const SectionKind after_table[] = {SECTION_FRAMES, SECTION_RELOCATED, SECTION_CONSTANTS};
    uint32_t kinds = kinds_in(object);
    Demand code = {0, 1}, data = {0, 1};
    add_sections(object, &code, SECTION_CODE, false);
    uint64_t entries = most_entries(object, kinds) + most_detours(object, code.size);
    uint64_t jumps =
        image->jump_count
            ? demand_add(&code, (uint64_t)image->jump_count * ISA_JUMP_SIZE, ISA_JUMP_SIZE)
            : 0;
    if (image->jump_count) demand_add(&data, image->jump_count * sizeof(void *), sizeof(void *));
    uint64_t spare = demand_add(&code, spare_size, SPARE_ALIGNMENT), initial = 0;
    uint64_t table = demand_add(&code, entries * sizeof(TableEntry), sizeof(TableEntry));
    if (kinds & 1U << SECTION_THREAD_LOCALS) initial = add_thread_locals(image, object, &code);
    for (int zeros = false; zeros <= true; zeros++) {
        for (size_t i = 0; i < COUNT_OF(after_table); i++)
            if (kinds & 1U << after_table[i]) add_sections(object, &code, after_table[i], zeros);
        if (kinds & 1U << SECTION_VARIABLES) add_sections(object, &data, SECTION_VARIABLES, zeros);
    }
    /* Even what has no size has an address that no other image's has. */
    if (kinds & 1U << SECTION_VARIABLES) demand_add(&data, 1, 1);
    demand_add(&code, 1, 1);
    if (!memory_take(&loader->memory, object->job, code, data, &image->room)) return false;

    image->data_size = data.size;
    image->spare = image->room.code + spare;
    image->table = image->room.code + table;
    if (kinds & 1U << SECTION_THREAD_LOCALS) image->locals.initial = image->room.code + initial;
    image->jumps = image->room.code + jumps;
    write_jumps(image, object->isa);
    give_addresses(image, object);
    return true;
}

bool image_place(Image *image, Loader *loader, Object *object, uint64_t spare_size,
                 const Binding *binding, Arena *arena) {
    if (!lay_out(image, loader, object, spare_size)) return false;
    VECTOR_EACH (symbol, &object->symbols) {
        if (!symbol->origin || !symbol->section) continue;
        const Section *section = &object->sections.items[symbol->section];
        uint8_t *address = section->address + symbol->offset;
        binding->defined[symbol->origin] = address;
        if (section->kind != SECTION_THREAD_LOCALS) continue;
        ThreadLocal local = {&image->locals, .offset = (uint64_t)(address - image->locals.initial)};
        if (!(binding->defined[symbol->origin] = arena_copy(arena, &local, sizeof local)))
            return false;
    }
    return true;
}

bool image_fill(Image *image, Loader *loader, Object *object, const Binding *binding,
                Arena *arena) {
    Job *job = object->job;
    image->loader = loader;
    image->optimization = job->options.optimization;
    bool is_filled = image_relocate(image, loader, object, binding) &&
                     room_seal(&image->room, job) &&
                     (!image->locals.initial || thread_locals_start(&image->locals, job)) &&
                     (!job->options.debug_info ||
                      debugger_announce(&loader->debugger, object, &image->announcement)) &&
                     image_make_known(image, object, arena);
    if (is_filled && loader->memory.is_profiled) profile_announce(image, loader);
    return is_filled;
}

void image_free(Image *image, Loader *loader) {
    if (image->data_size) tn_rt_forget_code(image->room.data, image->data_size);
    if (image->is_known) image_make_unknown(image);
    if (image->announcement.file)
        debugger_withdraw(&loader->debugger, &loader->memory.heap, &image->announcement);
    if (image->lines) {
        line_table_free(image->lines);
        heap_free(&loader->memory.heap, image->lines);
    }
    thread_locals_free(&image->locals);
    if (image->room.region) memory_return(&loader->memory, &image->room);
}
