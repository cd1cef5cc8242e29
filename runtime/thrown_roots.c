/* Keeps this copy's lists, and finds those of the other copies in the process. */
#include "runtime/thrown_roots.h"

#include "runtime/per_thread.h"
#include "runtime/root_walk.h"

#include <string.h>

DEFINE_PER_THREAD(ThrownRoots *, thrown)

#ifdef _WIN64
/* A file that has a copy of the runtime has a section of this name, which is that one function. */
#define ROOTS_SECTION_NAME ".tnroots"
__attribute__((section(ROOTS_SECTION_NAME)))
#endif
ThrownRoots **
tn_rt_thrown_roots(void) {
    return own_thrown();
}

#ifdef TN_RT_ROOTS

static void visit_thrown(RootWalk *walk, const ThrownRoots *roots) {
    for (; roots; roots = roots->next) tn_rt_visit_value(walk, roots->table, roots->value);
}

#if defined(__APPLE__)

/* There all the copies have one list. */
void tn_rt_visit_exceptions(RootWalk *walk) {
    visit_thrown(walk, *own_thrown());
}

#elif defined(__ELF__)

#include <link.h>

/* A file that has a copy of the runtime has a note of this name, which holds the distance from
 * itself to the copy's function that gives the list. */
#define ROOTS_NOTE_NAME "Tenon roots"

__attribute__((used, visibility("hidden"))) ThrownRoots *tn_rt_own_thrown_roots(void) {
    return *own_thrown();
}

__asm__(".pushsection .note.tenon.roots, \"a\", %note\n"
        ".balign 4\n"
        ".long 12, 4, 1\n"
        ".asciz \"" ROOTS_NOTE_NAME "\"\n"
        ".long tn_rt_own_thrown_roots - .\n"
        ".popsection");

enum { MOST_THROWING_FILES = 16 };

/* The visitor runs only after the search, during which the loader is locked. */
typedef struct ThrownSearch {
    const ThrownRoots *lists[MOST_THROWING_FILES];
    size_t skipped, found;
} ThrownSearch;

static void search_notes(ThrownSearch *search, const char *notes, size_t size) {
    for (size_t at = 0; at + sizeof(ElfW(Nhdr)) <= size;) {
        const ElfW(Nhdr) *note = (const ElfW(Nhdr) *)(notes + at);
        const char *name = (const char *)(note + 1), *field = name + ((note->n_namesz + 3) & ~3U);
        at = (size_t)(field - notes) + ((note->n_descsz + 3) & ~3U);
        if (note->n_namesz != sizeof ROOTS_NOTE_NAME || strcmp(name, ROOTS_NOTE_NAME) != 0)
            continue;
        uintptr_t function = (uintptr_t)field + (uintptr_t)(intptr_t)*(const int32_t *)field;
        const ThrownRoots *list = ((ThrownRoots * (*)(void)) function)();
        size_t index = search->found - search->skipped;
        if (list && index < MOST_THROWING_FILES) search->lists[index] = list;
        search->found += list != NULL;
    }
}

/* The start of a dl_phdr_info. A link compiles this file without _GNU_SOURCE, which would show it.
 */
typedef struct SearchedFile {
    ElfW(Addr) address;
    const char *path;
    const ElfW(Phdr) * parts;
    ElfW(Half) part_count;
} SearchedFile;

int search_files(int (*search)(SearchedFile *, size_t, void *),
                 void *data) __asm__("dl_iterate_phdr");

static int search_file(SearchedFile *file, size_t size, void *search) {
    (void)size;
    for (const ElfW(Phdr) *part = file->parts; part < file->parts + file->part_count; part++)
        if (part->p_type == PT_NOTE && part->p_align == 4)
            search_notes(search, (const char *)(file->address + part->p_vaddr), part->p_memsz);
    return 0;
}

void tn_rt_visit_exceptions(RootWalk *walk) {
    for (size_t skipped = 0;; skipped += MOST_THROWING_FILES) {
        ThrownSearch search = {.skipped = skipped};
        search_files(search_file, &search);
        for (size_t i = 0; i < MOST_THROWING_FILES; i++) visit_thrown(walk, search.lists[i]);
        if (search.found <= skipped + MOST_THROWING_FILES) return;
    }
}

#else

#include <windows.h>

#include <psapi.h>

static void visit_thrown_by(RootWalk *walk, const char *file) {
    const IMAGE_NT_HEADERS *header =
        (const IMAGE_NT_HEADERS *)(file + ((const IMAGE_DOS_HEADER *)file)->e_lfanew);
    const IMAGE_SECTION_HEADER *section = IMAGE_FIRST_SECTION(header);
    for (int left = header->FileHeader.NumberOfSections; left > 0; left--, section++) {
        if (memcmp(section->Name, ROOTS_SECTION_NAME, sizeof section->Name) != 0) continue;
        uintptr_t function = (uintptr_t)file + section->VirtualAddress;
        visit_thrown(walk, *((ThrownRoots * *(*)(void)) function)());
    }
}

/* Returns how many files there are, and visits none if that is over `room`. Each is held while it
 * is read, for another thread may unload it. */
static size_t visit_files(RootWalk *walk, size_t room) {
    HMODULE files[room], held;
    DWORD size = 0;
    K32EnumProcessModules(GetCurrentProcess(), files, (DWORD)sizeof files, &size);
    size_t count = size / sizeof *files;
    for (size_t i = 0; count <= room && i < count; i++) {
        if (!GetModuleHandleExW(GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS, (LPCWSTR)files[i], &held))
            continue;
        if (held == files[i]) visit_thrown_by(walk, (const char *)held);
        FreeLibrary(held);
    }
    return count;
}

void tn_rt_visit_exceptions(RootWalk *walk) {
    for (size_t room = 64; visit_files(walk, room) > room;) room *= 2;
}

#endif

#endif
