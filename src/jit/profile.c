/* The two formats are those of jit-interface.txt and jitdump-specification.txt, in perf's own
 * documentation. Each has one file for the whole process. */
#include "jit/profile.h"

#include "host/fork.h"
#include "host/log_file.h"
#include "host/thread.h"
#include "object/elf.h"

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>

enum { PATH_SIZE = 4096, DUMP_MAGIC = 0x4a695444, RECORD_LOAD = 0, RECORD_LINES = 2 };

typedef struct DumpHeader {
    uint32_t magic, version, size, machine, unused, process;
    uint64_t time, flags;
} DumpHeader;

typedef struct RecordHeader {
    uint32_t kind, size;
    uint64_t time;
} RecordHeader;

/* Its name and its code follow. */
typedef struct LoadRecord {
    RecordHeader header;
    uint32_t process, thread;
    uint64_t mapped_address, address, size, number;
} LoadRecord;

typedef struct LinesRecord {
    RecordHeader header;
    uint64_t address, count;
} LinesRecord;

/* Its path follows. */
typedef struct LineEntry {
    uint64_t address;
    uint32_t line, discriminator;
} LineEntry;

static Lock lock;             /* guards the dump and the next two */
static uint32_t dump_process; /* that has started one, for a child needs its own */
static char dump_path[PATH_SIZE];
static atomic_uint_least64_t load_count;

static uint64_t now(void) {
    return (uint64_t)(clock_seconds() * 1e9);
}

/* ---- The files ---- */

static int write_map(const Buffer *text, char path[PATH_SIZE]) {
    snprintf(path, PATH_SIZE, "/tmp/perf-%u.map", process_number());
    return log_write(path, text->bytes, text->length, LOG_APPEND);
}

static int start_dump(void) {
    const char *folder = environment_value("JITDUMPDIR");
    snprintf(dump_path, sizeof dump_path, "%s/jit-%u.dump", folder ? folder : "/tmp",
             process_number());
    DumpHeader header = {DUMP_MAGIC,
                         1,
                         sizeof header,
                         elf_machine(target_host())->number,
                         .process = process_number(),
                         .time = now()};
    int error = log_write(dump_path, &header, sizeof header, LOG_START_MAPPED);
    if (!error) dump_process = header.process;
    return error;
}

static int write_dump(const Buffer *records, char path[PATH_SIZE]) {
    lock_enter(&lock);
    int error = dump_process == process_number() ? 0 : start_dump();
    if (!error) error = log_write(dump_path, records->bytes, records->length, LOG_APPEND);
    memcpy(path, dump_path, PATH_SIZE);
    lock_leave(&lock);
    return error;
}

static bool read_environment(tn_context *cx, Loader *loader) {
    const char *value = environment_value("TENON_PERF");
    if (!value) return true;
    bool *wish = strcmp(value, "map") == 0       ? &loader->writes_perf_map
                 : strcmp(value, "jitdump") == 0 ? &loader->writes_jitdump
                                                 : NULL;
    return wish ? *wish = true
                : context_fail(cx, TN_ERROR_ARGUMENT,
                               "TENON_PERF is '%s'; the choices are map and jitdump", value);
}

bool profile_open(tn_context *cx, const tn_jit_options *options, Loader *loader) {
    loader->writes_perf_map = options->perf_map;
    loader->writes_jitdump = options->jitdump;
    if (!read_environment(cx, loader)) return false;
    loader->memory.is_profiled = loader->writes_perf_map || loader->writes_jitdump;
    char path[PATH_SIZE];
    int error = loader->writes_perf_map ? write_map(&(Buffer){0}, path) : 0;
    if (!error && loader->writes_jitdump) error = write_dump(&(Buffer){0}, path);
    if (error == ENOSYS)
        return context_fail(cx, TN_ERROR_OUTPUT, "this system has no perf to write files for");
    return !error ||
           context_fail(cx, TN_ERROR_OUTPUT, "cannot write '%s': %s", path, strerror(error));
}

/* ---- Their contents ---- */

/* A function may have a body on each tier, and a map has a line for each. */
static void add_name(Buffer *out, const Image *image, const LoadedFunction *function) {
    static const char *const endings[] = {
        [TN_O0] = "", [TN_O1] = " [O1]", [TN_O2] = " [O2]", [TN_O3] = " [O3]", [TN_OS] = " [Os]"};
    for (const char *at = function->name; *at; at++)
        buffer_add_char(out, (char)((uint8_t)*at < ' ' ? '?' : *at));
    buffer_add(out, endings[image->optimization]);
}

static void add_map_line(Buffer *out, const Image *image, const LoadedFunction *function) {
    buffer_format(out, "%" PRIxPTR " %" PRIx64 " ", (uintptr_t)function->start, function->size);
    add_name(out, image, function);
    buffer_add_char(out, '\n');
}

static void end_record(Buffer *out, size_t start) {
    uint32_t size = (uint32_t)(out->length - start);
    if (!out->failed) memcpy(out->bytes + start + offsetof(RecordHeader, size), &size, sizeof size);
}

static void add_line(Buffer *out, uint64_t address, const LineRow *row) {
    buffer_append(out, &(LineEntry){address, row->line, 0}, sizeof(LineEntry));
    buffer_append(out, row->path, strlen(row->path) + 1);
}

/* perf ends the table at its last entry, so one more marks the function's end. */
static void add_lines(Buffer *out, const LineTable *lines, const LoadedFunction *function) {
    uint64_t start = (uintptr_t)function->start, end = start + function->size;
    uint32_t first = line_table_rank(lines, start - 1), last = line_table_rank(lines, end - 1);
    LinesRecord record = {{RECORD_LINES, 0, now()}, start, 1};
    const LineRow *latest = NULL;
    for (uint32_t i = first; i < last; i++) record.count += lines->rows.items[i].path != NULL;
    if (record.count == 1) return;
    size_t begun = out->length;
    buffer_append(out, &record, sizeof record);
    for (uint32_t i = first; i < last; i++) {
        if (!lines->rows.items[i].path) continue;
        latest = &lines->rows.items[i];
        add_line(out, latest->address, latest);
    }
    if (latest) add_line(out, end, latest);
    end_record(out, begun);
}

static void add_records(Buffer *out, const Image *image, const LoadedFunction *function) {
    if (image->lines) add_lines(out, image->lines, function);
    uint64_t address = (uintptr_t)function->start;
    LoadRecord record = {
        {RECORD_LOAD, 0, now()}, process_number(), thread_number(), address, address,
        function->size,          ++load_count};
    size_t begun = out->length;
    buffer_append(out, &record, sizeof record);
    add_name(out, image, function);
    buffer_add_char(out, '\0');
    buffer_append(out, function->start, function->size);
    end_record(out, begun);
}

static void describe(const Image *image, Heap *heap,
                     void (*add)(Buffer *, const Image *, const LoadedFunction *),
                     int (*write)(const Buffer *, char *)) {
    Buffer out = {.heap = heap};
    for (uint32_t i = 0; i < image->function_count; i++)
        if (image->functions[i].size) add(&out, image, &image->functions[i]);
    if (image->jump_count) {
        uint64_t size = (uint64_t)image->jump_count * ISA_JUMP_SIZE;
        add(&out, image, &(LoadedFunction){image->jumps, "(jumps between tiers)", size});
    }
    char path[PATH_SIZE];
    if (!out.failed) write(&out, path);
    buffer_free(&out);
}

void profile_announce(Image *image, Loader *loader) {
    if (loader->writes_perf_map) describe(image, &loader->memory.heap, add_map_line, write_map);
    if (!loader->writes_jitdump) return;
    image_lines(image, loader);
    describe(image, &loader->memory.heap, add_records, write_dump);
}
