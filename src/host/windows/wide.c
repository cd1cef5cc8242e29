/* What Tenon adds to the runtime's conversions of text and paths. */
#include "host/file.h"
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

int add_whole_path(Buffer *buffer, const char *path) {
    wchar_t *whole = wide_path(path);
    int error = whole ? add_narrow_path(buffer, whole) : last_error();
    wide_free(whole);
    return error;
}

/* ---- The PATH ---- */

static bool add_variable(Buffer *text, const wchar_t *name) {
    DWORD room = GetEnvironmentVariableW(name, NULL, 0);
    wchar_t *value = room ? calloc(room, sizeof *value) : NULL;
    bool is_added = value && GetEnvironmentVariableW(name, value, room) < room &&
                    add_narrow_text(text, value) == 0;
    free(value);
    return is_added;
}

/* Quotes are no part of a folder's name, and may hide a semicolon. Gives what follows it. */
static const char *add_next_folder(Buffer *path, const char *at) {
    for (bool is_quoted = false; *at && (is_quoted || *at != ';'); at++) {
        is_quoted ^= *at == '"';
        if (*at != '"') buffer_add_char(path, *at);
    }
    return at + (*at == ';');
}

/* To SearchPath an empty entry, as after a last semicolon, would be the current folder. */
wchar_t *find_on_path(const char *name) {
    Heap heap = {0};
    Buffer folders = {.heap = &heap}, path = folders;
    bool is_found = false;
    const char *at = add_variable(&folders, L"PATH") ? buffer_text(&folders) : "";
    while (*at && !is_found) {
        path.length = 0;
        at = add_next_folder(&path, at);
        if (path.length == 0) continue;
        buffer_format(&path, "\\%s", name);
        is_found = !path.failed && file_is_regular(buffer_text(&path));
    }
    wchar_t *found = is_found ? wide_path(buffer_text(&path)) : NULL;
    buffer_free(&path);
    buffer_free(&folders);
    if (!found) SetLastError(ERROR_FILE_NOT_FOUND);
    return found;
}
