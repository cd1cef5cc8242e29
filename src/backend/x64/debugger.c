/* The "JIT Compilation Interface" of GDB's manual: a list of object files in memory, and a function
 * to stop in when the list changes. */
#include "backend/x64/debugger.h"

#include "backend/x64/dwarf.h"

/* The debugger knows its layout. */
struct Announcement {
    Announcement *next, *previous;
    char *file;
    uint64_t file_size;
};

enum { ACTION_ADD = 1, ACTION_REMOVE = 2 };

static void notify(const Beacon *beacon, uint32_t action, Announcement *changed) {
    beacon->list->action = action;
    beacon->list->changed = changed;
    beacon->notify();
}

static uint16_t section_of(Segment segment) {
    return (uint16_t)(1 + segment);
}

/* A thread-local's definition is not the copy that any thread uses, so it is left out. */
static void add_definition(ElfWriter *elf, const LoadedCode *loaded, const Symbol *symbol,
                           Definitions *placed) {
    const char *name = symbol_file_name(symbol);
    bool is_function = symbol->kind == SYMBOL_FUNCTION;
    if (symbol->is_thread_local || (!name && !is_function)) return;
    uint16_t section = section_of(segment_of(symbol));
    const uint8_t *start = loaded->segments[segment_of(symbol)].start;
    uint32_t offset = (uint32_t)(loaded->addresses[symbol->id] - start);
    uint32_t entry = elf_add_symbol(
        elf, name ? name : "unnamed",
        (Elf64_Sym){.st_info = ELF64_ST_INFO(STB_GLOBAL, is_function ? STT_FUNC : STT_OBJECT),
                    .st_shndx = section,
                    .st_value = offset,
                    .st_size = definition_size(symbol, loaded->code)});
    if (is_function)
        vector_push(&elf->job->heap, &placed->functions,
                    {symbol, loaded->code[symbol->id], section, offset});
    else
        vector_push(&elf->job->heap, &placed->globals, {symbol, entry});
}

/* The unwind tables' distances to the code must fit in 32 bits, so they are said to come next. */
static void give_addresses(ElfWriter *elf, const LoadedCode *loaded, uint32_t frames) {
    uint64_t end = 0;
    for (Segment segment = 0; segment < SEGMENT_COUNT; segment++) {
        LoadedSegment part = loaded->segments[segment];
        elf_reserve(elf, section_of(segment), 1, part.size, (uintptr_t)part.start);
        if (part.size) end = max_u64(end, (uintptr_t)part.start + part.size);
    }
    elf_reserve(elf, frames, 8, 0, align_up(end, 8));
}

/* Its sections of code and data have addresses and no contents. */
static bool write_file(Job *job, const LoadedCode *loaded, Buffer *file) {
    ElfWriter elf;
    Definitions placed = {0};
    elf_start(&elf, job, file, EM_X86_64);
    elf_declare_section(&elf, ".text", SHT_NOBITS, SHF_ALLOC | SHF_EXECINSTR);
    elf_declare_section(&elf, ".rodata", SHT_NOBITS, SHF_ALLOC);
    elf_declare_section(&elf, ".data", SHT_NOBITS, SHF_ALLOC | SHF_WRITE);
    DwarfSections dwarf = dwarf_declare_sections(&elf);
    for (SymbolId id = 1; id < job->module->symbols.count; id++) {
        const Symbol *symbol = module_symbol(job->module, id);
        if (symbol->state == SYMBOL_DEFINED) add_definition(&elf, loaded, symbol, &placed);
    }
    if (!job->error) give_addresses(&elf, loaded, dwarf.frames);
    dwarf_write_sections(&elf, dwarf, &placed);
    definitions_free(&job->heap, &placed);
    return elf_finish(&elf);
}

Announcement *debugger_announce(Beacon *beacon, Job *job, const LoadedCode *loaded) {
    Buffer file = {.heap = &job->heap};
    bool is_ready = beacon_light(beacon, job) && write_file(job, loaded, &file);
    Announcement *entry = is_ready ? heap_allocate(&job->heap, sizeof *entry) : NULL;
    if (!entry) {
        buffer_free(&file);
        return NULL;
    }
    *entry = (Announcement){beacon->list->first, NULL, file.bytes, file.length};
    if (entry->next) entry->next->previous = entry;
    beacon->list->first = entry;
    notify(beacon, ACTION_ADD, entry);
    return entry;
}

void debugger_withdraw(const Beacon *beacon, Heap *heap, Announcement *announcement) {
    Announcement *next = announcement->next, *previous = announcement->previous;
    if (next) next->previous = previous;
    *(previous ? &previous->next : &beacon->list->first) = next;
    notify(beacon, ACTION_REMOVE, announcement);
    heap_free(heap, announcement->file);
    heap_free(heap, announcement);
}
