/* The stack trace of a panic. The system's unwinder walks the stack. Lines come from gcc's
 * libbacktrace, which only a program for Linux with debug information links; otherwise the file's
 * symbols give the names. */
#include "runtime/guard.h"
#include "runtime/panic/frames.h"

#if TN_RT_MARKED_GUARDS

#include <stdio.h>

enum { MOST_FRAMES = 64 };

typedef struct Trace {
    uintptr_t handler; /* zero once its frame has been passed */
    CodeNamer namer;
    NamedCode named;
    struct backtrace_state *lines, *named_lines; /* or NULL */
    unsigned long frame_count;
    /* Of the frame at hand: */
    struct _Unwind_Context *frame;
    uintptr_t address;
    LoadedFile file;
    bool is_printed, is_main, is_in_named_main;
} Trace;

static void print_frame(Trace *trace, const char *function, const char *file, int line) {
    int length = tn_rt_shown_length(function);
    if (file)
        fprintf(stderr, "    in %.*s at %s:%d\n", length, function, file, line);
    else
        fprintf(stderr, "    in %.*s\n", length, function);
    trace->is_printed = true;
}

#ifdef __APPLE__

#include <dlfcn.h>

static struct backtrace_state *open_lines(const char *path) {
    (void)path;
    return NULL;
}

static void print_lines(Trace *trace, struct backtrace_state *lines) {
    (void)trace, (void)lines;
}

/* dladdr knows local names too. If those were stripped, it gives that of an earlier function. */
static void search_file(Trace *trace) {
    Dl_info found;
    if (!dladdr((const void *)trace->address, &found) || !found.dli_sname ||
        (uintptr_t)found.dli_saddr < _Unwind_GetRegionStart(trace->frame))
        return;
    trace->is_main |= strcmp(found.dli_sname, "main") == 0;
    print_frame(trace, found.dli_sname, NULL, 0);
}

#else

#include <fcntl.h>
#include <link.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

/* ---- From debug information ---- */

/* As in backtrace.h, which lies where only gcc finds it. */
typedef void (*OnTraceError)(void *data, const char *message, int number);
typedef int (*OnTraceLine)(void *data, uintptr_t address, const char *file, int line,
                           const char *function);
__attribute__((weak)) struct backtrace_state *
backtrace_create_state(const char *path, int is_threaded, OnTraceError on_error, void *data);
__attribute__((weak)) int backtrace_pcinfo(struct backtrace_state *state, uintptr_t address,
                                           OnTraceLine on_line, OnTraceError on_error, void *data);

static void ignore_trace_error(void *data, const char *message, int number) {
    (void)data, (void)message, (void)number;
}

/* Called for each function that was inlined there too. */
static int print_line(void *trace, uintptr_t address, const char *file, int line,
                      const char *function) {
    (void)address;
    if (function) print_frame(trace, function, line ? file : NULL, line);
    return 0;
}

/* A null path means the executable and its libraries. */
static struct backtrace_state *open_lines(const char *path) {
    if (!backtrace_create_state || !backtrace_pcinfo) return NULL;
    return backtrace_create_state(path, false, ignore_trace_error, NULL);
}

static void print_lines(Trace *trace, struct backtrace_state *lines) {
    if (lines) backtrace_pcinfo(lines, trace->address, print_line, ignore_trace_error, trace);
}

/* ---- From symbols ---- */

typedef struct MappedFile {
    const char *bytes;
    size_t size;
} MappedFile;

/* The file may have been replaced since it was loaded, so nothing in it is trusted. */
static const void *part_of(MappedFile file, uint64_t offset, uint64_t size) {
    return offset <= file.size && size <= file.size - offset ? file.bytes + offset : NULL;
}

static void search_table(Trace *trace, MappedFile file, const ElfW(Shdr) * table,
                         const ElfW(Shdr) * strings) {
    const ElfW(Sym) *symbols = part_of(file, table->sh_offset, table->sh_size);
    const char *names = part_of(file, strings->sh_offset, strings->sh_size);
    if (!symbols || !names || !strings->sh_size || names[strings->sh_size - 1]) return;
    for (size_t i = 0; i < table->sh_size / sizeof *symbols; i++) {
        if (ELF64_ST_TYPE(symbols[i].st_info) != STT_FUNC ||
            trace->address - trace->file.load_address - symbols[i].st_value >= symbols[i].st_size ||
            symbols[i].st_name >= strings->sh_size)
            continue;
        const char *name = names + symbols[i].st_name;
        trace->is_main |= strcmp(name, "main") == 0;
        if (!trace->is_printed) print_frame(trace, name, NULL, 0);
    }
}

static void search_tables(Trace *trace, MappedFile file) {
    const ElfW(Ehdr) *header = part_of(file, 0, sizeof *header);
    const ElfW(Shdr) *sections =
        header ? part_of(file, header->e_shoff, header->e_shnum * sizeof *sections) : NULL;
    for (size_t i = 0; sections && i < header->e_shnum; i++)
        if ((sections[i].sh_type == SHT_SYMTAB || sections[i].sh_type == SHT_DYNSYM) &&
            sections[i].sh_link < header->e_shnum)
            search_table(trace, file, &sections[i], &sections[sections[i].sh_link]);
}

/* dladdr knows only the names that a file exports. */
static void search_file(Trace *trace) {
    int descriptor =
        open(*trace->file.path ? trace->file.path : "/proc/self/exe", O_RDONLY | O_CLOEXEC);
    if (descriptor < 0) return;
    struct stat status;
    size_t size = fstat(descriptor, &status) == 0 ? (size_t)status.st_size : 0;
    void *bytes = size ? mmap(NULL, size, PROT_READ, MAP_PRIVATE, descriptor, 0) : MAP_FAILED;
    close(descriptor);
    if (bytes == MAP_FAILED) return;
    search_tables(trace, (MappedFile){bytes, size});
    munmap(bytes, size);
}

#endif

/* ---- The walk ---- */

static bool describe_named_code(Trace *trace) {
    const void *earlier = trace->named.module;
    if (!trace->namer || !trace->namer((const void *)trace->address, &trace->named)) return false;
    if (trace->named.module != earlier)
        trace->named_lines = *trace->named.debug_path ? open_lines(trace->named.debug_path) : NULL;
    print_lines(trace, trace->named_lines);
    if (!trace->is_printed) print_frame(trace, trace->named.function, NULL, 0);
    return true;
}

static void describe_file(Trace *trace) {
    if (!tn_rt_file_at(trace->address, &trace->file)) {
        fprintf(stderr, "    in code at %#lx\n", (unsigned long)trace->address);
        return;
    }
    if (!trace->lines) trace->lines = open_lines(NULL);
    print_lines(trace, trace->lines);
    search_file(trace);
    if (!trace->is_printed)
        fprintf(stderr, "    in %s+%#lx\n", *trace->file.path ? trace->file.path : "the executable",
                (unsigned long)(trace->address - trace->file.load_address));
}

/* Whatever runs a JIT's `main` is no more a part of its program than the C library's start is. */
static void describe_frame(Trace *trace) {
    trace->is_printed = false;
    if (describe_named_code(trace)) {
        trace->is_in_named_main = tn_rt_is_main(trace->named.function);
    } else if (trace->is_in_named_main) {
        trace->is_main = true;
    } else {
        describe_file(trace);
    }
}

static _Unwind_Reason_Code visit_frame(struct _Unwind_Context *frame, void *data) {
    Trace *trace = data;
    uintptr_t next = _Unwind_GetIP(frame);
    if (trace->handler) {
        if (next == trace->handler) trace->handler = 0;
    } else if (next && trace->frame_count++ < MOST_FRAMES) {
        trace->frame = frame;
        trace->address = next - 1; /* within the call */
        describe_frame(trace);
    }
    return trace->is_main ? _URC_NORMAL_STOP : _URC_NO_REASON;
}

void tn_rt_print_trace(const void *handler, CodeNamer namer) {
    /* A function that this calls may be the program's own, and panic too. */
    static bool has_begun;
    if (__atomic_test_and_set(&has_begun, __ATOMIC_RELAXED)) return;
    Trace trace = {.handler = (uintptr_t)handler, .namer = namer};
    _Unwind_Backtrace(visit_frame, &trace);
    if (trace.frame_count > MOST_FRAMES)
        fprintf(stderr, "    and %lu more frames\n", trace.frame_count - MOST_FRAMES);
}

#elif !defined(_WIN64)

void tn_rt_print_trace(const void *handler, CodeNamer namer) {
    (void)handler, (void)namer;
}

#endif
