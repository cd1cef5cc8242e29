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

static void add_function(ElfWriter *elf, PlacedCodes *functions, PlacedCode function) {
    const char *name = symbol_file_name(function.symbol);
    vector_push(&elf->job->heap, functions, function);
    elf_add_symbol(elf, name ? name : "unnamed",
                   (Elf64_Sym){.st_info = ELF64_ST_INFO(STB_GLOBAL, STT_FUNC),
                               .st_shndx = (uint16_t)function.section,
                               .st_value = function.offset,
                               .st_size = function.code->size});
}

/* Its section of code has an address and no contents. */
static bool write_file(Job *job, const LoadedCode *loaded, Buffer *file) {
    ElfWriter elf;
    PlacedCodes functions = {0};
    elf_start(&elf, job, file);
    uint32_t text = elf_declare_section(&elf, ".text", SHT_NOBITS, SHF_ALLOC | SHF_EXECINSTR);
    DwarfSections dwarf = dwarf_declare_sections(&elf);
    for (SymbolId id = 1; id < job->module->symbols.count; id++) {
        const Symbol *symbol = module_symbol(job->module, id);
        if (symbol->state != SYMBOL_DEFINED || symbol->kind != SYMBOL_FUNCTION) continue;
        uint32_t offset = (uint32_t)(loaded->addresses[id] - loaded->start);
        add_function(&elf, &functions, (PlacedCode){symbol, loaded->code[id], text, offset});
    }
    if (!job->error) {
        uintptr_t start = (uintptr_t)loaded->start;
        elf_reserve(&elf, text, FUNCTION_ALIGNMENT, loaded->size, start);
        /* Its distances to the code must fit in 32 bits, so it is said to come right after. */
        elf_reserve(&elf, dwarf.frames, 8, 0, align_up(start + loaded->size, 8));
        dwarf_write_sections(&elf, dwarf, &functions);
    }
    vector_free(&job->heap, &functions);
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
