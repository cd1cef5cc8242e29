/* Tells the host's frames from generated ones, by the file that their code is in. */
#include "runtime/panic/frames.h"

#include "runtime/guard.h"

#if TN_RT_MARKED_GUARDS

#ifdef __APPLE__

#include "runtime/section_macos.h"

#include <dlfcn.h>

#define C_LIBRARY_PATH "/usr/lib/system/"

bool tn_rt_file_at(uintptr_t address, LoadedFile *file) {
    Dl_info found;
    if (!dladdr((const void *)address, &found)) return false;
    *file = (LoadedFile){found.dli_fname, (uintptr_t)found.dli_fbase,
                         tn_rt_section_of(found.dli_fbase, "__TEXT", LINKED_MACHO_SECTION)};
    return true;
}

#else

#include <link.h>

#define C_LIBRARY_PATH "/libc.so"

typedef struct FileSearch {
    uintptr_t address;
    LoadedFile *file;
} FileSearch;

static bool has_linked_note(const char *notes, size_t size, size_t alignment) {
    size_t mask = alignment == 8 ? 7 : 3;
    for (size_t at = 0; at + sizeof(ElfW(Nhdr)) <= size;) {
        const ElfW(Nhdr) *note = (const ElfW(Nhdr) *)(notes + at);
        if (note->n_namesz == sizeof LINKED_NOTE_NAME &&
            strcmp((const char *)(note + 1), LINKED_NOTE_NAME) == 0)
            return true;
        at = (at + sizeof *note + note->n_namesz + mask) & ~mask;
        at = (at + note->n_descsz + mask) & ~mask;
    }
    return false;
}

static int try_file(struct dl_phdr_info *file, size_t size, void *data) {
    (void)size;
    const FileSearch *search = data;
    const ElfW(Phdr) *first = file->dlpi_phdr, *end = first + file->dlpi_phnum;
    bool holds = false;
    for (const ElfW(Phdr) *part = first; part < end; part++)
        holds |= part->p_type == PT_LOAD &&
                 search->address - file->dlpi_addr - part->p_vaddr < part->p_memsz;
    if (!holds) return 0;
    *search->file = (LoadedFile){file->dlpi_name, file->dlpi_addr, false};
    for (const ElfW(Phdr) *part = first; part < end; part++)
        if (part->p_type == PT_NOTE)
            search->file->is_linked_by_tenon |= has_linked_note(
                (const char *)(file->dlpi_addr + part->p_vaddr), part->p_memsz, part->p_align);
    return 1;
}

bool tn_rt_file_at(uintptr_t address, LoadedFile *file) {
    return dl_iterate_phdr(try_file, &(FileSearch){address, file});
}

#endif

/* ---- Callbacks ---- */

typedef struct CallbackSearch {
    uintptr_t handler;               /* zero once its frame has been reached */
    const char *failed_in, *runtime; /* the paths of those files, which stand for them */
    bool has_passed_host, is_in_callback;
} CallbackSearch;

static const char *path_at(uintptr_t address) {
    LoadedFile file;
    return tn_rt_file_at(address, &file) ? file.path : NULL;
}

/* The runtime calls witnesses, and the C library calls comparisons, for generated code. What a
 * guard calls first may be the host's, so a frame is a callback only if generated code called it.
 */
static _Unwind_Reason_Code judge_frame(struct _Unwind_Context *frame, void *data) {
    CallbackSearch *search = data;
    if (tn_rt_guard_in(frame).leave) return _URC_NORMAL_STOP;
    if (_Unwind_GetIP(frame) == search->handler) search->handler = 0;
    if (search->handler) return _URC_NO_REASON;
    LoadedFile file;
    if (!tn_rt_file_at(_Unwind_GetIP(frame) - 1, &file) || file.is_linked_by_tenon ||
        file.path == search->failed_in)
        search->is_in_callback = search->has_passed_host;
    else if (file.path != search->runtime && !strstr(file.path, C_LIBRARY_PATH))
        search->has_passed_host = true;
    return search->is_in_callback ? _URC_NORMAL_STOP : _URC_NO_REASON;
}

bool tn_rt_is_in_callback(const void *handler) {
    CallbackSearch search = {.handler = (uintptr_t)handler,
                             .failed_in = path_at((uintptr_t)handler - 1),
                             .runtime = path_at((uintptr_t)judge_frame)};
    _Unwind_Backtrace(judge_frame, &search);
    return search.is_in_callback;
}

#endif
