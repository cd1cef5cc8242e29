/* What Tenon adds to the runtime's conversions of text and paths. */
#include "host/windows/system.h"

#include <stdlib.h>

static const wchar_t verbatim[] = L"\\\\?\\", verbatim_share[] = L"\\\\?\\UNC\\";

void wide_free(wchar_t *text) {
    DWORD error = GetLastError();
    free(text);
    SetLastError(error);
}

int add_narrow_text(Buffer *buffer, const wchar_t *text) {
    int size = WideCharToMultiByte(CP_UTF8, WC_ERR_INVALID_CHARS, text, -1, NULL, 0, NULL, NULL);
    if (!size) return last_error();
    char *added = buffer_extend(buffer, (size_t)size);
    if (!added) return ENOMEM;
    WideCharToMultiByte(CP_UTF8, 0, text, -1, added, size, NULL, NULL);
    buffer->length--;
    return 0;
}

static bool starts_with(const wchar_t *text, const wchar_t *start) {
    return wcsncmp(text, start, wcslen(start)) == 0;
}

int add_narrow_path(Buffer *buffer, const wchar_t *path) {
    if (starts_with(path, verbatim_share)) {
        buffer_add(buffer, "\\\\");
        path += wcslen(verbatim_share);
    } else if (starts_with(path, verbatim) && path[4] && path[5] == L':') {
        path += wcslen(verbatim);
    }
    return add_narrow_text(buffer, path);
}

/* ---- The environment ---- */

wchar_t *wide_variable(const wchar_t *name) {
    DWORD room = GetEnvironmentVariableW(name, NULL, 0);
    wchar_t *value = room ? calloc(room, sizeof(wchar_t)) : NULL;
    DWORD length = value ? GetEnvironmentVariableW(name, value, room) : 0;
    if (length > 0 && length < room) return value;
    wide_free(value);
    return NULL;
}

wchar_t *find_on_path(const char *name) {
    wchar_t *folders = wide_variable(L"PATH"), *wanted = wide_text(name);
    DWORD room = folders && wanted ? SearchPathW(folders, wanted, NULL, 0, NULL, NULL) : 0;
    wchar_t *found = room ? calloc(room, sizeof(wchar_t)) : NULL;
    DWORD length = found ? SearchPathW(folders, wanted, NULL, room, found, NULL) : 0;
    wide_free(wanted);
    wide_free(folders);
    if (length > 0 && length < room) return found;
    wide_free(found);
    SetLastError(ERROR_FILE_NOT_FOUND);
    return NULL;
}
