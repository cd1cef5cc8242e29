/* Stands for a C compiler on Windows: it gives its words to the script `cc`, outside Wine.
 * Wine's pipes do not reach there, so the streams go by files. */
#include "base/buffer.h"
#include "host/file.h"
#include "host/windows/system.h"
#include "unix.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static Heap heap;

/* The tests keep to drive Z, which is the root. */
static const char *unix_word(const wchar_t *wide) {
    char *word = tn_rt_narrow_text(wide), *end = word;
    for (const char *at = word; *at; at++) {
        if (at[0] == 'Z' && at[1] == ':') at += 2;
        *end++ = *at == '\\' ? '/' : *at;
    }
    *end = '\0';
    return word;
}

static const char *stream_file(const char *folder, const char *stream) {
    Buffer path = {.heap = &heap};
    buffer_format(&path, "%s/cc-%lu.%s", folder, GetCurrentProcessId(), stream);
    return buffer_text(&path);
}

static void pass_on(const char *path, DWORD stream) {
    Buffer text = {.heap = &heap};
    file_read(path, &text);
    handle_write(GetStdHandle(stream), text.bytes, text.length);
    path_remove(path);
}

int wmain(int count, wchar_t **given) {
    enum { OWN_WORDS = 2 };
    const char *base = stream_file("/tmp", "");
    const char **words = calloc((size_t)count + OWN_WORDS, sizeof *words);
    Buffer input = {.heap = &heap};
    handle_read(GetStdHandle(STD_INPUT_HANDLE), SIZE_MAX, &input);
    file_replace(stream_file("/tmp", "in"), input.bytes, input.length, FILE_PLAIN);
    words[0] = getenv("LINUX_CC");
    words[1] = base;
    for (int i = 1; i < count; i++) words[1 + i] = unix_word(given[i]);
    int status = run_on_unix(words);
    path_remove(stream_file("/tmp", "in"));
    pass_on(stream_file("/tmp", "out"), STD_OUTPUT_HANDLE);
    pass_on(stream_file("/tmp", "err"), STD_ERROR_HANDLE);
    exit(status);
}
