/* Examines and reads files, and replaces them by moving a finished copy into place. */
#include "host/file.h"

#include "base/hash.h"
#include "base/serial.h"
#include "host/child.h"
#include "host/path.h"
#include "host/windows/system.h"

#include <wchar.h>

static Heap heap;

/* ---- Examining ---- */

static HANDLE open_to_examine(const char *path) {
    return handle_open(path, FILE_READ_ATTRIBUTES, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS);
}

/* Such as NUL, or a pipe, which opening would connect to. */
static bool is_device(const char *path) {
    wchar_t *wide = wide_path(path);
    bool is_named_so = wide && wcsncmp(wide, L"\\\\.\\", 4) == 0 && wide[4] && wide[5] != L':';
    wide_free(wide);
    return is_named_so;
}

/* Windows cannot name every volume, such as some disks in memory. The path is then only made whole.
 */
static int add_final_path(Buffer *resolved, HANDLE file, const char *path) {
    DWORD room = GetFinalPathNameByHandleW(file, NULL, 0, 0) + 1;
    wchar_t *final = heap_allocate(&heap, room * sizeof *final);
    if (!final) return ENOMEM;
    DWORD length = GetFinalPathNameByHandleW(file, final, room, 0);
    int error = length > 0 && length < room ? add_narrow_path(resolved, final)
                                            : add_whole_path(resolved, path);
    heap_free(&heap, final);
    return error;
}

/* Some file systems, of networks above all, give every file the number 0, and ReFS gives many -1.
 * The path must then tell them apart. */
static uint64_t number_of(HANDLE file, const char *path, const BY_HANDLE_FILE_INFORMATION *known) {
    uint64_t number = (uint64_t)known->nFileIndexHigh << 32 | known->nFileIndexLow;
    if (number != 0 && number != UINT64_MAX) return number;
    Buffer final = {.heap = &heap};
    if (add_final_path(&final, file, path) == 0) number = hash_bytes(final.bytes, final.length);
    buffer_free(&final);
    return number;
}

/* All but whether it is readable. */
static int identify(const char *path, FileFacts *facts) {
    *facts = (FileFacts){.kind = FILE_SPECIAL};
    if (is_device(path)) return 0;
    HANDLE file = open_to_examine(path);
    if (file == INVALID_HANDLE_VALUE) return last_error();
    BY_HANDLE_FILE_INFORMATION known;
    if (GetFileType(file) == FILE_TYPE_DISK && GetFileInformationByHandle(file, &known))
        *facts = (FileFacts){known.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY ? FILE_FOLDER
                                                                               : FILE_REGULAR,
                             known.dwVolumeSerialNumber, .number = number_of(file, path, &known),
                             .size = (uint64_t)known.nFileSizeHigh << 32 | known.nFileSizeLow};
    CloseHandle(file);
    return 0;
}

int file_examine(const char *path, FileFacts *facts) {
    int error = identify(path, facts);
    facts->is_readable = !error;
    if (error || facts->kind != FILE_REGULAR) return error;
    HANDLE file = handle_open(path, GENERIC_READ, OPEN_EXISTING, 0);
    facts->is_readable = file != INVALID_HANDLE_VALUE && CloseHandle(file);
    return 0;
}

static bool is_of_kind(const char *path, FileKind kind) {
    FileFacts facts;
    return identify(path, &facts) == 0 && facts.kind == kind;
}

bool file_is_regular(const char *path) {
    return is_of_kind(path, FILE_REGULAR);
}

static bool is_same_entry(const char *one, const char *other, FileKind kind) {
    FileFacts first, second;
    return identify(one, &first) == 0 && first.kind == kind && identify(other, &second) == 0 &&
           second.kind == kind && first.volume == second.volume && first.number == second.number;
}

bool file_is_same(const char *one, const char *other) {
    return is_same_entry(one, other, FILE_REGULAR);
}

/* Case makes no difference, and nor do the dots and spaces that end a name. */
static bool have_same_name(const char *one, const char *other) {
    wchar_t *first = wide_path(one), *second = wide_path(other);
    bool are_same = first && second &&
                    CompareStringOrdinal(wcsrchr(first, L'\\'), -1, wcsrchr(second, L'\\'), -1,
                                         true) == CSTR_EQUAL;
    wide_free(second);
    wide_free(first);
    return are_same;
}

bool file_is_same_place(const char *one, const char *other) {
    if (identify(one, &(FileFacts){0}) == 0) return file_is_same(one, other);
    Buffer first = {.heap = &heap}, second = first;
    buffer_format(&first, "%.*s.", path_folder_length(one), one);
    buffer_format(&second, "%.*s.", path_folder_length(other), other);
    bool is_same = *path_name(one) && have_same_name(one, other) &&
                   is_same_entry(buffer_text(&first), buffer_text(&second), FILE_FOLDER);
    buffer_free(&second);
    buffer_free(&first);
    return is_same;
}

int file_resolve(const char *path, Buffer *resolved) {
    if (is_device(path)) return EINVAL;
    HANDLE file = open_to_examine(path);
    if (file == INVALID_HANDLE_VALUE) return last_error();
    int error = add_final_path(resolved, file, path);
    CloseHandle(file);
    return error;
}

/* ---- Reading ---- */

int file_read_within(const char *path, size_t limit, Buffer *contents) {
    HANDLE file = handle_open(path, GENERIC_READ, OPEN_EXISTING, 0);
    if (file == INVALID_HANDLE_VALUE) {
        int error = last_error();
        return is_of_kind(path, FILE_FOLDER) ? EISDIR : error;
    }
    int error = handle_read(file, limit, contents);
    CloseHandle(file);
    return error;
}

int file_read(const char *path, Buffer *contents) {
    return file_read_within(path, SIZE_MAX, contents);
}

/* ---- Writing ---- */

static int write_and_close(HANDLE handle, const NewFile *file) {
    int error = handle_write(handle, file->bytes, file->size);
    return !CloseHandle(handle) && !error ? last_error() : error;
}

/* A file on its way into place. `file` is NULL when nothing is left to do. */
typedef struct Replacement {
    const NewFile *file;
    Buffer place;
    Buffer copy; /* empty unless it exists */
} Replacement;

/* A device or a pipe is written at once. */
static int find_place(Replacement *replacement) {
    const NewFile *file = replacement->file;
    FileFacts facts;
    int error = identify(file->path, &facts);
    if (error && error != ENOENT) return error;
    if (!error && facts.kind == FILE_FOLDER) return EISDIR;
    if (!error && facts.kind == FILE_SPECIAL) {
        replacement->file = NULL;
        HANDLE device = handle_open(file->path, GENERIC_WRITE, OPEN_EXISTING, 0);
        return device == INVALID_HANDLE_VALUE ? last_error() : write_and_close(device, file);
    }
    if (error || file_resolve(file->path, &replacement->place) != 0)
        buffer_add(&replacement->place, file->path);
    return replacement->place.failed ? ENOMEM : 0;
}

/* In the same folder, since a move to another volume is a copy. */
static int write_copy(Replacement *replacement) {
    const char *place = buffer_text(&replacement->place);
    Buffer *copy = &replacement->copy;
    int error = EEXIST;
    while (error == EEXIST) {
        buffer_format(copy, "%.*s.tenon-%lu-%u", path_folder_length(place), place,
                      GetCurrentProcessId(), serial_next());
        HANDLE handle = handle_open(buffer_text(copy), GENERIC_WRITE, CREATE_NEW, 0);
        if (handle != INVALID_HANDLE_VALUE) return write_and_close(handle, replacement->file);
        error = copy->failed ? ENOMEM : last_error();
        copy->length = 0;
    }
    return error;
}

/* Nothing can be moved over a file that is open, as it is for a moment to a host that reloads it
 * and to a virus scanner. A program that runs stays open, and is refused after a second. */
static int move_copy(Replacement *replacement) {
    enum { LONGEST_NAP_MILLISECONDS = 512 };
    const char *copy = buffer_text(&replacement->copy), *place = buffer_text(&replacement->place);
    for (DWORD nap = 1; !path_move(copy, place); nap *= 2) {
        int error = last_error();
        if ((error != EACCES && error != EBUSY) || nap > LONGEST_NAP_MILLISECONDS) return error;
        Sleep(nap);
    }
    replacement->copy.length = 0;
    return 0;
}

static int for_both(int (*step)(Replacement *), Replacement both[2], const char **failed) {
    int error = 0;
    for (int i = 0; i < 2 && !error; i++) {
        if (!both[i].file) continue;
        *failed = both[i].file->path;
        error = step(&both[i]);
    }
    return error;
}

int file_replace_both(const NewFile *first, const NewFile *second, const char **failed) {
    Buffer empty = {.heap = &heap};
    Replacement both[2] = {{first, empty, empty}, {second, empty, empty}};
    int error = for_both(find_place, both, failed);
    Interrupts held = interrupts_hold();
    if (!error) error = for_both(write_copy, both, failed);
    if (!error) error = for_both(move_copy, both, failed);
    for (int i = 0; i < 2; i++) {
        if (both[i].copy.length) path_remove(buffer_text(&both[i].copy));
        buffer_free(&both[i].copy);
        buffer_free(&both[i].place);
    }
    interrupts_release(held);
    return error;
}

int file_replace(const char *path, const void *bytes, size_t size, FileMode mode) {
    return file_replace_both(NULL, &(NewFile){path, bytes, size, mode}, &path);
}
