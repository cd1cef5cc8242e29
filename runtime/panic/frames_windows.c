/* What frames.c and trace.c do, by Windows' unwind tables. */
#ifdef _WIN64
#include "runtime/guard.h"
#include "runtime/panic/frames.h"
#include "runtime/problem.h"

#define WIN32_LEAN_AND_MEAN
#include <windows.h>

enum { MOST_FRAMES = 64 };

typedef struct Walk {
    CONTEXT registers; /* of the next frame */
    /* Of the frame at hand: */
    uintptr_t resumes_at, base, image;
    const GuardMark *mark; /* or NULL */
} Walk;

/* Other languages' data may be shorter than a mark, so no byte past a difference is read. */
static const GuardMark *mark_in(const char *data) {
    for (size_t i = 0; i < sizeof GUARD_MAGIC; i++)
        if (data[i] != GUARD_MAGIC[i]) return NULL;
    return (const GuardMark *)data;
}

/* False past the last frame that has tables. */
static bool step(Walk *walk) {
    DWORD64 image, base;
    void *data;
    walk->resumes_at = walk->registers.Rip;
    RUNTIME_FUNCTION *entry = RtlLookupFunctionEntry(walk->resumes_at, &image, NULL);
    if (!entry) return false;
    bool has_data = RtlVirtualUnwind(UNW_FLAG_EHANDLER, image, walk->resumes_at, entry,
                                     &walk->registers, &data, &base, NULL);
    walk->base = base;
    walk->image = image;
    walk->mark = has_data ? mark_in(data) : NULL;
    return true;
}

/* NULL for a JIT's code. */
static HMODULE file_at(uintptr_t address) {
    void *file = NULL;
    return RtlPcToFileHeader((void *)address, &file);
}

/* ---- Guards ---- */

static bool is_linked_by_tenon(const char *file) {
    const IMAGE_NT_HEADERS *header =
        (const IMAGE_NT_HEADERS *)(file + ((const IMAGE_DOS_HEADER *)file)->e_lfanew);
    const IMAGE_SECTION_HEADER *section = IMAGE_FIRST_SECTION(header);
    for (int left = header->FileHeader.NumberOfSections; left > 0; left--, section++)
        if (strncmp((const char *)section->Name, LINKED_SECTION_NAME, sizeof section->Name) == 0)
            return true;
    return false;
}

static bool is_generated(HMODULE file, uintptr_t handler) {
    return !file || file == file_at(handler) || is_linked_by_tenon((const char *)file);
}

/* The runtime calls witnesses, and the C library calls comparisons, for generated code. */
static bool is_hosts(HMODULE file) {
    return file != file_at((uintptr_t)is_hosts) && file != GetModuleHandleW(L"msvcrt") &&
           file != GetModuleHandleW(L"ucrtbase") && file != GetModuleHandleW(L"ntdll");
}

/* What a guard calls first may be the host's, so a frame is a callback only if generated code
 * called it. */
FoundGuard tn_rt_find_guard(const void *handler) {
    Walk walk;
    bool is_past_handler = false, has_passed_host = false, is_in_callback = false;
    RtlCaptureContext(&walk.registers);
    while (step(&walk)) {
        if (walk.mark)
            return (FoundGuard){walk.base, walk.image + walk.mark->landing,
                                (GuardRoom *)(walk.base + walk.mark->room_offset), is_in_callback};
        is_past_handler |= walk.resumes_at == (uintptr_t)handler;
        if (!is_past_handler) continue;
        HMODULE file = file_at(walk.resumes_at);
        if (is_generated(file, (uintptr_t)handler))
            is_in_callback |= has_passed_host;
        else
            has_passed_host |= is_hosts(file);
    }
    return (FoundGuard){0};
}

/* An exception as libgcc and libunwind have it here, whose second phase goes to a given frame. */
typedef struct Unwinding {
    char language[8];
    void *clean_up;
    void (*stop)(int version, int actions, uint64_t language, struct Unwinding *unwinding);
    uintptr_t frame, landing, others[3];
} Unwinding;

_Static_assert(sizeof(Unwinding) == sizeof((GuardRoom *)NULL)->exception, "it fits");

_Noreturn void resume_unwinding(Unwinding *unwinding) __asm__("_Unwind_Resume");

/* For when C++ has caught the panic as `...`, and throws it again. */
static void go_on_unwinding(int version, int actions, uint64_t language, Unwinding *unwinding) {
    (void)version, (void)actions, (void)language;
    resume_unwinding(unwinding);
}

_Noreturn void tn_rt_leave_guard(const FoundGuard *guard, const char *message) {
    Unwinding *unwinding = (Unwinding *)guard->room->exception;
    tn_rt_fail(guard->room->problem, TN_STATUS_PANIC, "%s", message);
    *unwinding = (Unwinding){.stop = go_on_unwinding, guard->base, guard->landing};
    memcpy(unwinding->language, PANIC_CLASS, sizeof unwinding->language);
    resume_unwinding(unwinding);
}

/* ---- Traces ---- */

static void print_unnamed_frame(uintptr_t address) {
    char path[MAX_PATH] = "";
    HMODULE file = file_at(address);
    if (file) GetModuleFileNameA(file, path, sizeof path - 1);
    const char *name = strrchr(path, '\\');
    fprintf(stderr, "    in %s+0x%x\n", name ? name + 1 : "code",
            (unsigned)(address - (uintptr_t)file));
}

/* Only a JIT has names for its code. Whatever runs its `main` is no part of the program. */
void tn_rt_print_trace(const void *handler, CodeNamer namer) {
    Walk walk;
    NamedCode named = {0};
    unsigned count = 0;
    bool is_in_main = false;
    if (!namer) return;
    RtlCaptureContext(&walk.registers);
    while (step(&walk) && walk.resumes_at != (uintptr_t)handler) continue;
    while (step(&walk)) {
        bool is_named = namer((const void *)(walk.resumes_at - 1), &named);
        if (!is_named && is_in_main) break;
        is_in_main = is_named && tn_rt_is_main(named.function);
        if (count++ >= MOST_FRAMES) continue;
        if (is_named)
            fprintf(stderr, "    in %.*s\n", tn_rt_shown_length(named.function), named.function);
        else
            print_unnamed_frame(walk.resumes_at - 1);
    }
    if (count > MOST_FRAMES) fprintf(stderr, "    and %u more frames\n", count - MOST_FRAMES);
}
#endif
