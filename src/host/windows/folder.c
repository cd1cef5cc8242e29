/* Makes, searches and removes folders. */
#include "host/folder.h"

#include "base/serial.h"
#include "host/path.h"
#include "host/windows/system.h"

#include <wchar.h>

static Heap heap;

int folder_current(Buffer *path) {
    return add_whole_path(path, ".");
}

/* Windows' own rule has the user's wish and the default in one. */
const char *folder_for_temporaries(void) {
    static _Thread_local char folder[3 * (MAX_PATH + 1)];
    wchar_t wide[MAX_PATH + 1];
    DWORD length = GetTempPathW(COUNT_OF(wide), wide);
    if (length == 0 || length >= COUNT_OF(wide)) return "";
    WideCharToMultiByte(CP_UTF8, 0, wide, -1, folder, sizeof folder, NULL, NULL);
    return folder;
}

const char *folder_for_temporaries_by_default(void) {
    return folder_for_temporaries();
}

/* A compiler spells the paths that it is given as they were, and those under it get slashes. */
int folder_make_private(const char *parent, Buffer *path) {
    size_t start = path->length;
    int error = add_whole_path(path, parent);
    if (error) return error;
    for (char *at = path->bytes + start; at < path->bytes + path->length; at++)
        if (*at == '\\') *at = '/';
    size_t end = path->length - (path->bytes[path->length - 1] == '/');
    do {
        path->length = end;
        buffer_format(path, "/tenon-%lu-%u", GetCurrentProcessId(), serial_next());
        error = path->failed ? ENOMEM : private_folder_make(buffer_text(path) + start);
    } while (error == EEXIST);
    return error;
}

int folder_make(const char *path, FolderMode mode) {
    if (mode == FOLDER_PRIVATE) return private_folder_make(path);
    wchar_t *wide = wide_path(path);
    int error = wide && CreateDirectoryW(wide, NULL) ? 0 : last_error();
    wide_free(wide);
    return error;
}

/* It takes a right that few users have. */
bool folders_can_be_linked(void) {
    return false;
}

int folder_link(const char *path, const char *target) {
    (void)path, (void)target;
    return ENOSYS;
}

/* ---- Entries ---- */

bool folder_visit(const char *pattern, EntryVisitor visit, void *data) {
    WIN32_FIND_DATAW entry;
    wchar_t *wide = wide_path(pattern);
    HANDLE search = wide ? FindFirstFileW(wide, &entry) : INVALID_HANDLE_VALUE;
    wide_free(wide);
    if (search == INVALID_HANDLE_VALUE) return GetLastError() == ERROR_FILE_NOT_FOUND;
    Buffer path = {.heap = &heap};
    do {
        if (wcscmp(entry.cFileName, L".") == 0 || wcscmp(entry.cFileName, L"..") == 0) continue;
        path.length = 0;
        buffer_append(&path, pattern, (size_t)path_folder_length(pattern));
        if (add_narrow_text(&path, entry.cFileName) == 0) visit(data, buffer_text(&path), &entry);
    } while (FindNextFileW(search, &entry));
    bool is_whole = GetLastError() == ERROR_NO_MORE_FILES && !path.failed;
    FindClose(search);
    buffer_free(&path);
    return is_whole;
}

static void remove_entry(void *data, const char *path, const WIN32_FIND_DATAW *entry) {
    (void)data;
    if (entry->dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY)
        folder_remove(path);
    else
        path_remove(path);
}

/* A link goes at the first try, so nothing behind one is reached. */
void folder_remove(const char *path) {
    if (path_remove(path) || GetLastError() != ERROR_DIR_NOT_EMPTY) return;
    Buffer pattern = {.heap = &heap};
    buffer_format(&pattern, "%s/*", path);
    if (!pattern.failed) folder_visit(buffer_text(&pattern), remove_entry, NULL);
    buffer_free(&pattern);
    path_remove(path);
}

typedef struct Search {
    void (*visit)(void *data, const char *path);
    void *data;
} Search;

static void pass_on(void *search, const char *path, const WIN32_FIND_DATAW *entry) {
    (void)entry;
    ((Search *)search)->visit(((Search *)search)->data, path);
}

/* Windows' shell takes wildcards in the last part alone. */
void folder_search(const char *pattern, void (*visit)(void *data, const char *path), void *data) {
    folder_visit(pattern, pass_on, &(Search){visit, data});
}
