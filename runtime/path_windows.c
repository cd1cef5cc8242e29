/* Text and paths in UTF-16, which alone can name every file. */
#ifdef _WIN32
#include "runtime/path_windows.h"

#define WIN32_LEAN_AND_MEAN
#include <fcntl.h>
#include <io.h>
#include <stdbool.h>
#include <stdlib.h>
#include <windows.h>

/* A folder's path must leave room for a name of twelve characters. */
enum { LONGEST_PLAIN_PATH = MAX_PATH - 13, LONGEST_PATH_PREFIX = 8 };

static void *allocate_text(size_t size) {
    void *text = malloc(size);
    if (!text) SetLastError(ERROR_NOT_ENOUGH_MEMORY);
    return text;
}

static void free_text(void *text) {
    DWORD error = GetLastError();
    free(text);
    SetLastError(error);
}

wchar_t *tn_rt_wide_text(const char *text) {
    int count = MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, text, -1, NULL, 0);
    wchar_t *wide = count ? allocate_text((size_t)count * sizeof *wide) : NULL;
    if (wide) MultiByteToWideChar(CP_UTF8, 0, text, -1, wide, count);
    return wide;
}

char *tn_rt_narrow_text(const wchar_t *text) {
    int size = WideCharToMultiByte(CP_UTF8, WC_ERR_INVALID_CHARS, text, -1, NULL, 0, NULL, NULL);
    char *narrow = size ? allocate_text((size_t)size) : NULL;
    if (narrow) WideCharToMultiByte(CP_UTF8, 0, text, -1, narrow, size, NULL, NULL);
    return narrow;
}

/* The path has room for the prefix. */
static void make_verbatim(wchar_t *path) {
    bool is_share = path[0] == L'\\';
    if (is_share && (path[2] == L'?' || path[2] == L'.') && path[3] == L'\\') return;
    const wchar_t *prefix = is_share ? L"\\\\?\\UNC\\" : L"\\\\?\\",
                  *rest = path + (is_share ? 2 : 0);
    wmemmove(path + wcslen(prefix), rest, wcslen(rest) + 1);
    wmemcpy(path, prefix, wcslen(prefix));
}

/* Another thread may move the current folder between two calls. */
static wchar_t *make_whole(const wchar_t *path) {
    for (DWORD room = MAX_PATH;;) {
        wchar_t *whole = allocate_text((room + LONGEST_PATH_PREFIX) * sizeof *whole);
        DWORD length = whole ? GetFullPathNameW(path, room, whole, NULL) : 0;
        if (length > 0 && length < room) return whole;
        free_text(whole);
        if (length == 0) return NULL;
        room = length + 1;
    }
}

wchar_t *tn_rt_wide_path(const char *path) {
    SetLastError(ERROR_FILE_NOT_FOUND);
    wchar_t *given = *path ? tn_rt_wide_text(path) : NULL,
            *whole = given ? make_whole(given) : NULL;
    free_text(given);
    if (whole && wcslen(whole) > LONGEST_PLAIN_PATH) make_verbatim(whole);
    return whole;
}

static bool make_short_path(const char *path, wchar_t whole[MAX_PATH]) {
    wchar_t given[MAX_PATH];
    if (!MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, path, -1, given, MAX_PATH))
        return false;
    DWORD length = GetFullPathNameW(given, MAX_PATH, whole, NULL);
    return length > 0 && length <= LONGEST_PLAIN_PATH;
}

/* A host may ask after its library in every frame, so a usual path takes no memory. */
void *tn_rt_open_path(const char *path, unsigned long access) {
    wchar_t room[MAX_PATH], *wide = make_short_path(path, room) ? room : tn_rt_wide_path(path);
    if (!wide) return INVALID_HANDLE_VALUE;
    HANDLE file = CreateFileW(wide, access, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE,
                              NULL, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, NULL);
    if (wide != room) free_text(wide);
    return file;
}

void tn_rt_identify_file(FILE *file, uint64_t *volume, uint64_t *number) {
    BY_HANDLE_FILE_INFORMATION facts = {0};
    GetFileInformationByHandle((HANDLE)_get_osfhandle(_fileno(file)), &facts);
    *volume = facts.dwVolumeSerialNumber;
    *number = (uint64_t)facts.nFileIndexHigh << 32 | facts.nFileIndexLow;
}

static const char *why_unopened(void) {
    switch (GetLastError()) {
    case ERROR_FILE_NOT_FOUND:
    case ERROR_PATH_NOT_FOUND: return "No such file or directory";
    case ERROR_ACCESS_DENIED: return "Permission denied";
    case ERROR_SHARING_VIOLATION: return "it is being written";
    case ERROR_NO_UNICODE_TRANSLATION: return "its path is not UTF-8";
    case ERROR_NOT_ENOUGH_MEMORY: return "out of memory";
    default: return "Windows cannot open it";
    }
}

static const char *why_irregular(HANDLE file) {
    BY_HANDLE_FILE_INFORMATION facts;
    if (GetFileType(file) != FILE_TYPE_DISK || !GetFileInformationByHandle(file, &facts))
        return "it is not a regular file";
    return facts.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY ? "it is a folder" : NULL;
}

FILE *tn_rt_open_regular_file(const char *path, const char **reason) {
    HANDLE file = tn_rt_open_path(path, GENERIC_READ);
    if (file == INVALID_HANDLE_VALUE) return *reason = why_unopened(), NULL;
    *reason = why_irregular(file);
    int descriptor = *reason ? -1 : _open_osfhandle((intptr_t)file, _O_RDONLY | _O_BINARY);
    FILE *stream = descriptor < 0 ? NULL : _fdopen(descriptor, "rb");
    if (stream) return stream;
    if (descriptor < 0)
        CloseHandle(file);
    else
        _close(descriptor);
    if (!*reason) *reason = "too many files are open";
    return NULL;
}
#endif
