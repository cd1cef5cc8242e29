/* Opening a linked file of any format, and checked reads from it. */
#include "runtime/image.h"

#include "runtime/descriptor.h"
#include "runtime/problem.h"

#ifdef _WIN32
#include "runtime/path_windows.h"
#endif

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

enum { MAX_SEGMENTS = 1024 };

/* ---- Reads ---- */

bool tn_rt_image_holds(Image *image, uint64_t offset, uint64_t size) {
    if (offset <= image->size && size <= image->size - offset) return true;
    image->is_damaged = true;
    return false;
}

uint64_t tn_rt_image_number(Image *image, uint64_t offset, size_t size) {
    if (!tn_rt_image_holds(image, offset, size)) return 0;
    uint64_t number = 0;
    for (size_t i = 0; i < size; i++)
        number = number << 8 | image->bytes[offset + (image->big_endian ? i : size - 1 - i)];
    return number;
}

bool tn_rt_image_has_name(const Image *image, uint64_t offset, const char *name) {
    return offset < image->size && strcmp((const char *)image->bytes + offset, name) == 0;
}

uint64_t tn_rt_image_offset(Image *image, uint64_t address, uint64_t size) {
    for (size_t i = 0; i < image->segment_count; i++) {
        const Segment *segment = &image->segments[i];
        uint64_t within = address - segment->address;
        if (within < segment->size && size <= segment->size - within)
            return segment->offset + within;
    }
    image->is_damaged = true;
    return image->size;
}

static int compare_fixups(const void *a, const void *b) {
    uint64_t x = ((const Fixup *)a)->address, y = ((const Fixup *)b)->address;
    return (x > y) - (x < y);
}

uint64_t tn_rt_image_pointer(Image *image, uint64_t address) {
    const Fixup *fixup = image->fixups ? bsearch(&(Fixup){address, 0}, image->fixups,
                                                 image->fixup_count, sizeof(Fixup), compare_fixups)
                                       : NULL;
    if (fixup) return fixup->value;
    uint64_t offset = tn_rt_image_offset(image, address, image->pointer_size);
    return tn_rt_image_number(image, offset, image->pointer_size);
}

/* ---- Filling in ---- */

/* An array doubles whenever its count is a power of two. NULL when memory runs out. */
static void *make_room(Image *image, void *items, size_t count, size_t item_size) {
    if (count & (count - 1)) return items;
    void *grown = realloc(items, (2 * count + 1) * item_size);
    if (!grown) image->is_out_of_memory = true;
    return grown;
}

void tn_rt_image_add_segment(Image *image, Segment segment) {
    if (image->segment_count == MAX_SEGMENTS) image->is_damaged = true;
    if (image->is_damaged || !tn_rt_image_holds(image, segment.offset, segment.size)) return;
    Segment *segments = make_room(image, image->segments, image->segment_count, sizeof segment);
    if (!segments) return;
    image->segments = segments;
    segments[image->segment_count++] = segment;
}

void tn_rt_image_add_fixup(Image *image, Fixup fixup) {
    if (image->fixup_count > image->size / 8) image->is_damaged = true;
    Fixup *fixups = make_room(image, image->fixups, image->fixup_count, sizeof fixup);
    if (!fixups) return;
    image->fixups = fixups;
    fixups[image->fixup_count++] = fixup;
}

/* ---- Opening ---- */

static tn_status cannot_read(const char *path, const char *reason, tn_problem *problem) {
    return tn_rt_fail(problem, TN_STATUS_BAD_FILE, "cannot read '%s': %s", path, reason);
}

/* A zero follows the bytes, so that any offset in the file starts a string that ends. */
static tn_status read_contents(Image *image, FILE *file, const char *path, tn_problem *problem) {
    struct stat facts;
    if (fstat(fileno(file), &facts) != 0) return cannot_read(path, strerror(errno), problem);
    image->device = facts.st_dev;
    image->inode = facts.st_ino;
#ifdef _WIN32
    tn_rt_identify_file(file, &image->device, &image->inode);
#endif
    uint64_t size = (uint64_t)facts.st_size;
    if (size >= SIZE_MAX || !(image->bytes = calloc((size_t)size + 1, 1)))
        return tn_rt_fail_memory(problem);
    image->size = fread(image->bytes, 1, (size_t)size, file);
    return image->size == size ? TN_STATUS_OK : cannot_read(path, "reading failed", problem);
}

#ifdef _WIN32
#define open_regular_file tn_rt_open_regular_file
#else
/* Opening a pipe would wait for a writer, so the kind of file is asked first. */
static FILE *open_regular_file(const char *path, const char **reason) {
    struct stat facts;
    *reason = stat(path, &facts) != 0   ? strerror(errno)
              : S_ISDIR(facts.st_mode)  ? "it is a folder"
              : !S_ISREG(facts.st_mode) ? "it is not a regular file"
                                        : NULL;
    FILE *file = *reason ? NULL : fopen(path, "rb");
    if (!file && !*reason) *reason = strerror(errno);
    return file;
}
#endif

static tn_status read_file(Image *image, const char *path, tn_problem *problem) {
    const char *reason;
    FILE *file = open_regular_file(path, &reason);
    if (!file) return cannot_read(path, reason, problem);
    tn_status status = read_contents(image, file, path, problem);
    fclose(file);
    return status;
}

static bool starts_with(const Image *image, const char *magic, size_t length) {
    return image->size >= length && memcmp(image->bytes, magic, length) == 0;
}

tn_status tn_rt_image_status(const Image *image, const char *path, tn_problem *problem) {
    if (image->is_out_of_memory) return tn_rt_fail_memory(problem);
    if (image->is_unlinked)
        return cannot_read(path, "it is an object file; link it first", problem);
    if (image->is_damaged) return cannot_read(path, "it is damaged or cut short", problem);
    return TN_STATUS_OK;
}

static tn_status check_table(Image *image, const char *path, tn_problem *problem) {
    uint64_t header = image->table ? tn_rt_image_offset(image, image->table, 8) : image->size;
    if (tn_rt_image_number(image, header, 4) != TN_TABLE_MAGIC)
        return tn_rt_fail(problem, TN_STATUS_NO_TABLE,
                          "'%s' has no Tenon table; `tenon build --emit shared` includes one",
                          path);
    uint64_t version = tn_rt_image_number(image, header + 4, 4);
    if (tn_rt_knows_version(version)) return TN_STATUS_OK;
    return tn_rt_fail(problem, TN_STATUS_OTHER_VERSION,
                      "'%s' has a table of version %lu, and this runtime reads 1 to %u", path,
                      (unsigned long)version, TN_TABLE_VERSION);
}

tn_status tn_rt_image_open(Image *image, const char *path, tn_problem *problem) {
    *image = (Image){0};
    tn_status status = read_file(image, path, problem);
    if (status) return status;
    if (starts_with(image, "\xca\xfe\xba\xbe", 4)) tn_rt_choose_macho(image);
    if (starts_with(image, "\177ELF", 4))
        tn_rt_read_elf(image);
    else if (starts_with(image, "MZ", 2))
        tn_rt_read_pe(image);
    else if (starts_with(image, "\0asm", 4))
        tn_rt_read_wasm(image);
    else if (starts_with(image, "\xcf\xfa\xed\xfe", 4))
        tn_rt_read_macho(image);
    else if (!image->is_damaged)
        return cannot_read(path, "it is not an ELF, Mach-O, PE or WebAssembly library", problem);
    status = tn_rt_image_status(image, path, problem);
    if (status) return status;
    if (image->fixups) qsort(image->fixups, image->fixup_count, sizeof(Fixup), compare_fixups);
    return check_table(image, path, problem);
}

void tn_rt_image_close(Image *image) {
    free(image->bytes);
    free(image->segments);
    free(image->fixups);
    *image = (Image){0};
}
