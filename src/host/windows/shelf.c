/* Nobody else can rename a folder that is open without FILE_SHARE_DELETE, nor any above it. So
 * once it is judged, its path goes on leading to it. */
#include "host/shelf.h"

#include "host/path.h"
#include "host/store.h"
#include "host/windows/system.h"

static Heap heap;

int shelf_open(Shelf *shelf, const char *path) {
    wchar_t *wide = wide_path(path);
    HANDLE folder = wide ? CreateFileW(wide, GENERIC_READ, FILE_SHARE_READ | FILE_SHARE_WRITE, NULL,
                                       OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, NULL)
                         : INVALID_HANDLE_VALUE;
    wide_free(wide);
    if (folder == INVALID_HANDLE_VALUE) return last_error();
    *shelf = (Shelf){path, (intptr_t)folder, -1};
    BY_HANDLE_FILE_INFORMATION known;
    bool is_folder = GetFileInformationByHandle(folder, &known) &&
                     known.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY;
    if (is_folder && handle_is_private(folder)) return 0;
    CloseHandle(folder);
    return is_folder ? STORE_NOT_PRIVATE : ENOTDIR;
}

void shelf_close(const Shelf *shelf) {
    if (shelf->tally != -1) CloseHandle((HANDLE)shelf->tally);
    CloseHandle((HANDLE)shelf->folder);
}

/* Empty when memory runs out. */
static Buffer path_in(const Shelf *shelf, const char *name) {
    Buffer path = {.heap = &heap};
    buffer_format(&path, "%s/%s", shelf->path, name);
    return path;
}

static HANDLE open_in(const Shelf *shelf, const char *name, DWORD access, DWORD disposition) {
    Buffer path = path_in(shelf, name);
    HANDLE file =
        handle_open(buffer_text(&path), access, disposition, FILE_FLAG_OPEN_REPARSE_POINT);
    buffer_free(&path);
    return file;
}

bool shelf_read(const Shelf *shelf, const char *name, uint64_t limit, Buffer *contents) {
    HANDLE file = open_in(shelf, name, GENERIC_READ | FILE_WRITE_ATTRIBUTES, OPEN_EXISTING);
    if (file == INVALID_HANDLE_VALUE) return false;
    bool is_read = handle_is_private(file) && handle_read(file, limit, contents) == 0;
    FILETIME now;
    GetSystemTimeAsFileTime(&now);
    if (is_read) SetFileTime(file, NULL, NULL, &now);
    CloseHandle(file);
    return is_read;
}

bool shelf_remove(const Shelf *shelf, const char *name) {
    Buffer path = path_in(shelf, name);
    bool is_removed = path_remove(buffer_text(&path));
    buffer_free(&path);
    return is_removed;
}

bool shelf_write(const Shelf *shelf, const char *draft, const char *name, const Buffer *contents) {
    HANDLE file = open_in(shelf, draft, GENERIC_WRITE, CREATE_NEW);
    if (file == INVALID_HANDLE_VALUE) return false;
    bool is_written = handle_write(file, contents->bytes, contents->length) == 0;
    is_written &= CloseHandle(file) != 0;
    Buffer from = path_in(shelf, draft), to = path_in(shelf, name);
    is_written = is_written && path_move(buffer_text(&from), buffer_text(&to));
    buffer_free(&to);
    buffer_free(&from);
    return is_written;
}

typedef struct Listing {
    ShelfVisitor visit;
    void *data;
} Listing;

static void list_entry(void *data, const char *path, const WIN32_FIND_DATAW *entry) {
    const Listing *listing = data;
    FILETIME used = entry->ftLastWriteTime;
    listing->visit(listing->data, path_name(path),
                   (uint64_t)entry->nFileSizeHigh << 32 | entry->nFileSizeLow,
                   (uint64_t)used.dwHighDateTime << 32 | used.dwLowDateTime);
}

bool shelf_list(const Shelf *shelf, ShelfVisitor visit, void *data) {
    Buffer pattern = path_in(shelf, "*");
    bool is_whole =
        !pattern.failed && folder_visit(buffer_text(&pattern), list_entry, &(Listing){visit, data});
    buffer_free(&pattern);
    return is_whole;
}

/* ---- The tally ---- */

bool shelf_take_turn(Shelf *shelf, const char *tally_name, int milliseconds) {
    HANDLE tally = open_in(shelf, tally_name, GENERIC_READ | GENERIC_WRITE, OPEN_ALWAYS);
    if (tally == INVALID_HANDLE_VALUE) return false;
    shelf->tally = (intptr_t)tally;
    DWORD how = LOCKFILE_EXCLUSIVE_LOCK | LOCKFILE_FAIL_IMMEDIATELY;
    for (ULONGLONG start = GetTickCount64(); !LockFileEx(tally, how, 0, 1, 0, &(OVERLAPPED){0});) {
        if (GetLastError() != ERROR_LOCK_VIOLATION ||
            GetTickCount64() - start >= (ULONGLONG)milliseconds)
            return false;
        Sleep(1);
    }
    return true;
}

void shelf_end_turn(const Shelf *shelf) {
    UnlockFileEx((HANDLE)shelf->tally, 0, 1, 0, &(OVERLAPPED){0});
}

bool shelf_read_tally(const Shelf *shelf, void *bytes, size_t size) {
    DWORD done;
    return ReadFile((HANDLE)shelf->tally, bytes, (DWORD)size, &done, NULL) && done == size;
}

bool shelf_write_tally(const Shelf *shelf, const void *bytes, size_t size) {
    return SetFilePointer((HANDLE)shelf->tally, 0, NULL, FILE_BEGIN) == 0 &&
           handle_write((HANDLE)shelf->tally, bytes, size) == 0;
}
