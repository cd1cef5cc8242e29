/* The "JIT Compilation Interface" of GDB's manual, which LLDB follows too: a list of object files
 * in memory, and a function to stop in when the list changes. */
#include "backend/x64/debugger.h"

#include "backend/x64/dwarf.h"

#include <pthread.h>

/* The debugger knows the layout of these two, and the names of the next two. */
struct Announcement {
    Announcement *next, *previous;
    char *file;
    uint64_t file_size;
};

typedef struct Announcements {
    uint32_t version, action;
    Announcement *changed, *first;
} Announcements;

enum { ACTION_ADD = 1, ACTION_REMOVE = 2 };

/* NOLINTBEGIN(bugprone-reserved-identifier): the debugger's choice */
static __attribute__((used)) Announcements __jit_debug_descriptor = {.version = 1};

static __attribute__((used, noinline)) void __jit_debug_register_code(void) {
    __asm__ volatile("" ::: "memory");
}
/* NOLINTEND(bugprone-reserved-identifier) */

static pthread_mutex_t list_lock = PTHREAD_MUTEX_INITIALIZER;

static void change_list(uint32_t action, Announcement *entry) {
    Announcements *list = &__jit_debug_descriptor;
    pthread_mutex_lock(&list_lock);
    if (action == ACTION_ADD) entry->next = list->first;
    if (entry->next) entry->next->previous = action == ACTION_ADD ? entry : entry->previous;
    *(entry->previous ? &entry->previous->next : &list->first) =
        action == ACTION_ADD ? entry : entry->next;
    list->action = action;
    list->changed = entry;
    __jit_debug_register_code();
    pthread_mutex_unlock(&list_lock);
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
static bool write_file(Job *job, const X64Code *const *code, uint8_t *const *addresses,
                       const uint8_t *start, uint64_t size, Buffer *file) {
    ElfWriter elf;
    PlacedCodes functions = {0};
    elf_start(&elf, job, file);
    uint32_t text = elf_declare_section(&elf, ".text", SHT_NOBITS, SHF_ALLOC | SHF_EXECINSTR);
    DwarfSections dwarf = dwarf_declare_sections(&elf);
    for (SymbolId id = 1; id < job->module->symbols.count; id++) {
        const Symbol *symbol = module_symbol(job->module, id);
        if (symbol->state == SYMBOL_DEFINED && symbol->kind == SYMBOL_FUNCTION)
            add_function(&elf, &functions,
                         (PlacedCode){symbol, code[id], text, (uint32_t)(addresses[id] - start)});
    }
    if (!job->error) {
        elf_reserve(&elf, text, FUNCTION_ALIGNMENT, size, (uintptr_t)start);
        /* Its distances to the code must fit in 32 bits, so it is said to come right after. */
        elf_reserve(&elf, dwarf.frames, 8, 0, align_up((uintptr_t)start + size, 8));
        dwarf_write_sections(&elf, dwarf, &functions);
    }
    vector_free(&job->heap, &functions);
    return elf_finish(&elf);
}

Announcement *debugger_announce(Job *job, const X64Code *const *code, uint8_t *const *addresses,
                                const uint8_t *start, uint64_t size) {
    Buffer file = {.heap = &job->heap};
    Announcement *entry = write_file(job, code, addresses, start, size, &file)
                              ? heap_allocate(&job->heap, sizeof *entry)
                              : NULL;
    if (!entry) {
        buffer_free(&file);
        return NULL;
    }
    *entry = (Announcement){.file = file.bytes, .file_size = file.length};
    change_list(ACTION_ADD, entry);
    return entry;
}

void debugger_withdraw(Heap *heap, Announcement *announcement) {
    if (!announcement) return;
    change_list(ACTION_REMOVE, announcement);
    heap_free(heap, announcement->file);
    heap_free(heap, announcement);
}
