/* Opening, reading, writing and moving one file. */
#include "base/number.h"
#include "host/windows/system.h"

enum { BLOCK = 4096, MOST_AT_ONCE = 1 << 30 };

HANDLE handle_open(const char *path, DWORD access, DWORD disposition, DWORD flags) {
    wchar_t *wide = wide_path(path);
    DWORD sharing = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE;
    HANDLE file = wide ? CreateFileW(wide, access, sharing, NULL, disposition, flags, NULL)
                       : INVALID_HANDLE_VALUE;
    wide_free(wide);
    return file;
}

/* The size is only a guess: a pipe has none, and a file may grow. */
int handle_read(HANDLE file, size_t limit, Buffer *contents) {
    LARGE_INTEGER expected = {0};
    if (GetFileType(file) == FILE_TYPE_DISK) GetFileSizeEx(file, &expected);
    if ((uint64_t)expected.QuadPart > limit) return EFBIG;
    for (size_t room = BLOCK + (size_t)expected.QuadPart, start = contents->length;;) {
        char *end = buffer_extend(contents, room);
        if (!end) return ENOMEM;
        DWORD size = 0;
        bool is_read = ReadFile(file, end, (DWORD)min_u64(room, MOST_AT_ONCE), &size, NULL);
        contents->length -= room - size;
        if (!is_read && GetLastError() != ERROR_BROKEN_PIPE && GetLastError() != ERROR_HANDLE_EOF)
            return last_error();
        if (size == 0) return 0;
        if (contents->length - start > limit) return EFBIG;
        room = size < room ? room - size : contents->length - start;
    }
}

int handle_write(HANDLE file, const void *bytes, size_t size) {
    DWORD written;
    for (size_t done = 0; done < size; done += written)
        if (!WriteFile(file, (const char *)bytes + done, (DWORD)min_u64(size - done, MOST_AT_ONCE),
                       &written, NULL))
            return last_error();
    return 0;
}

bool path_move(const char *from, const char *to) {
    wchar_t *old_name = wide_path(from), *new_name = old_name ? wide_path(to) : NULL;
    bool is_moved = new_name && MoveFileExW(old_name, new_name, MOVEFILE_REPLACE_EXISTING);
    wide_free(new_name);
    wide_free(old_name);
    return is_moved;
}

bool path_remove(const char *path) {
    wchar_t *wide = wide_path(path);
    bool is_removed = wide && (DeleteFileW(wide) || RemoveDirectoryW(wide));
    wide_free(wide);
    return is_removed;
}
