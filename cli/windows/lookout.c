/* Windows says only that something in a folder has changed, which is the cue to look at the inputs.
 * Whether a writer has finished shows in whether the file can be opened without it. */
#include "cli/lookout.h"

#include "host/windows/system.h"

#include <stdlib.h>

/* In milliseconds: for the rest of a save that seems whole, and between looks at a round. */
enum { BRIEF_PATIENCE = 10, ROUND_INTERVAL = 5 };

/* What an input's first sighting holds. */
enum { CLOSED, OPEN_TO_A_WRITER };

/* The folders are watched afresh in each wait, for any may have been replaced. */
struct Lookout {
    HANDLE folders[MAXIMUM_WAIT_OBJECTS];
    wchar_t *paths[MAXIMUM_WAIT_OBJECTS];
    DWORD count;
    bool is_awaiting_writer;
};

/* ---- Files ---- */

static bool examine(const char *path, BY_HANDLE_FILE_INFORMATION *known, FILE_BASIC_INFO *times) {
    HANDLE file = handle_open(path, FILE_READ_ATTRIBUTES, OPEN_EXISTING, 0);
    if (file == INVALID_HANDLE_VALUE) return false;
    bool is_known = GetFileInformationByHandle(file, known) &&
                    GetFileInformationByHandleEx(file, FileBasicInfo, times, sizeof *times);
    CloseHandle(file);
    return is_known;
}

static uint64_t joined(DWORD high, DWORD low) {
    return (uint64_t)high << 32 | low;
}

/* The time of the change stands for a mode. A save may put back that of the writing. */
Facts facts_of(const char *path) {
    BY_HANDLE_FILE_INFORMATION known;
    FILE_BASIC_INFO times;
    if (!examine(path, &known, &times)) return (Facts){0};
    return (Facts){known.dwVolumeSerialNumber, joined(known.nFileIndexHigh, known.nFileIndexLow),
                   joined(known.nFileSizeHigh, known.nFileSizeLow),
                   (uint64_t)times.ChangeTime.QuadPart, (uint64_t)times.LastWriteTime.QuadPart};
}

uint64_t file_clock(void) {
    FILETIME now;
    GetSystemTimeAsFileTime(&now);
    return joined(now.dwHighDateTime, now.dwLowDateTime);
}

uint64_t file_change_time(const char *path) {
    return facts_of(path).mode;
}

static bool has_writer(const char *path) {
    wchar_t *wide = wide_path(path);
    if (!wide) return false;
    HANDLE file = CreateFileW(wide, GENERIC_READ, FILE_SHARE_READ | FILE_SHARE_DELETE, NULL,
                              OPEN_EXISTING, 0, NULL);
    wide_free(wide);
    if (file == INVALID_HANDLE_VALUE) return GetLastError() == ERROR_SHARING_VIOLATION;
    CloseHandle(file);
    return false;
}

/* ---- The lookout ---- */

Lookout *lookout_new(void) {
    return calloc(1, sizeof(Lookout));
}

static wchar_t *folder_of(const char *path) {
    wchar_t *whole = wide_path(path), *last = whole ? wcsrchr(whole, L'\\') : NULL;
    if (last) last[1] = L'\0';
    return whole;
}

void lookout_cover(Lookout *lookout, Input *input) {
    wchar_t *folder = lookout->count < MAXIMUM_WAIT_OBJECTS ? folder_of(input->path) : NULL;
    if (!folder) return;
    DWORD index = 0;
    while (index < lookout->count && wcscmp(lookout->paths[index], folder) != 0) index++;
    if (index == lookout->count)
        lookout->paths[lookout->count++] = folder;
    else
        wide_free(folder);
}

void lookout_report(Lookout *lookout, Input *inputs, size_t count) {
    lookout->is_awaiting_writer = false;
    for (Input *input = inputs; input < inputs + count; input++) {
        int *state = &input->sightings[0].watch;
        bool has_changed = input_has_changed(input);
        if (!has_changed && (*state == CLOSED || !input->is_saved)) continue;
        *state = has_writer(input->path) ? OPEN_TO_A_WRITER : CLOSED;
        lookout->is_awaiting_writer |= *state == OPEN_TO_A_WRITER;
        if (*state == CLOSED)
            input_note_save(input, facts_of(input->path).size ? BRIEF_PATIENCE : STEP_PATIENCE);
        else if (has_changed)
            input_note_save(input, WRITER_PATIENCE);
    }
}

static DWORD watch_folders(Lookout *lookout) {
    DWORD count = 0;
    DWORD changes =
        FILE_NOTIFY_CHANGE_FILE_NAME | FILE_NOTIFY_CHANGE_SIZE | FILE_NOTIFY_CHANGE_LAST_WRITE;
    for (DWORD i = 0; i < lookout->count; i++) {
        lookout->folders[count] = FindFirstChangeNotificationW(lookout->paths[i], false, changes);
        count += lookout->folders[count] != INVALID_HANDLE_VALUE;
    }
    return count;
}

/* Without folders it only sleeps. */
static bool hears_change(const Lookout *lookout, DWORD count, DWORD milliseconds) {
    if (count) return WaitForMultipleObjects(count, lookout->folders, false, milliseconds) < count;
    Sleep(milliseconds);
    return false;
}

/* The nap keeps a busy file beside an input from taking a whole core. */
bool lookout_wait(Lookout *lookout, const Round *round, int milliseconds) {
    int time = lookout->is_awaiting_writer ? BRIEF_PATIENCE : milliseconds;
    int slice = round && time > ROUND_INTERVAL ? ROUND_INTERVAL : time;
    DWORD count = watch_folders(lookout);
    bool has_news = false, has_heard = false;
    do {
        has_news = round && round_has_news(round, 0);
        has_heard = !has_news && hears_change(lookout, count, (DWORD)slice);
    } while (!has_news && !has_heard && (time -= slice) > 0);
    while (count > 0) FindCloseChangeNotification(lookout->folders[--count]);
    if (has_heard) Sleep(1);
    return !has_news;
}
