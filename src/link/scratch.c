/* Makes, fills and removes a temporary folder. */
#include "link/scratch.h"

#include "host/file.h"
#include "host/folder.h"

#include <errno.h>
#include <string.h>

static char *keep_and_free(Scratch *scratch, Buffer *text) {
    char *kept =
        text->failed ? NULL : arena_string(&scratch->arena, buffer_text(text), text->length);
    buffer_free(text);
    return kept;
}

const char *scratch_format(Scratch *scratch, const char *format, ...) {
    Buffer text = {.heap = &scratch->cx->heap};
    va_list arguments;
    va_start(arguments, format);
    buffer_format_list(&text, format, arguments);
    va_end(arguments);
    return keep_and_free(scratch, &text);
}

static void release(Scratch *scratch) {
    arena_free(&scratch->arena);
    interrupts_release(scratch->held);
}

/* The folder's name is kept out of the product by an option that cannot spell an equals sign. */
static int make_folder(const char *parent, Buffer *path) {
    int error = folder_make_private(parent, path);
    if (error || !strchr(buffer_text(path), '=')) return error;
    Buffer plain = {.heap = path->heap};
    if (folder_make_private(folder_for_temporaries_by_default(), &plain) == 0) {
        Buffer odd = *path;
        folder_remove(buffer_text(&odd));
        *path = plain;
        plain = odd;
    }
    buffer_free(&plain);
    return 0;
}

bool scratch_open(Scratch *scratch, tn_context *cx) {
    *scratch = (Scratch){cx, .arena.heap = &cx->heap, .held = interrupts_hold()};
    const char *parent = folder_for_temporaries();
    Buffer path = {.heap = &cx->heap};
    int error = make_folder(parent, &path);
    if (error)
        context_fail(cx, TN_ERROR_OUTPUT, "cannot make a temporary folder in '%s': %s", parent,
                     strerror(error));
    else if (!(scratch->folder = arena_string(&scratch->arena, path.bytes, path.length)))
        folder_remove(buffer_text(&path));
    buffer_free(&path);
    if (!scratch->folder) release(scratch);
    return scratch->folder;
}

const char *scratch_current_folder(Scratch *scratch) {
    Buffer path = {.heap = &scratch->cx->heap};
    int error = folder_current(&path);
    if (error)
        context_fail(scratch->cx, TN_ERROR_OUTPUT, "cannot find the current folder: %s",
                     strerror(error));
    const char *kept = keep_and_free(scratch, &path);
    return error ? NULL : kept;
}

/* A folder that cannot be made shows when the file is written. */
const char *scratch_path(Scratch *scratch, const char *name) {
    char *path = name ? (char *)scratch_format(scratch, "%s/%s", scratch->folder, name) : NULL;
    if (!path) return NULL;
    for (char *slash = path + strlen(scratch->folder); (slash = strchr(slash + 1, '/'));) {
        *slash = '\0';
        folder_make(path, FOLDER_PRIVATE);
        *slash = '/';
    }
    return path;
}

static const char *path_unless(Scratch *scratch, const char *path, int error) {
    if (!error) return path;
    context_fail(scratch->cx, TN_ERROR_OUTPUT, "cannot write the temporary file '%s': %s", path,
                 strerror(error));
    return NULL;
}

const char *scratch_write(Scratch *scratch, const char *name, const void *bytes, size_t size) {
    const char *path = scratch_path(scratch, name);
    return path ? path_unless(scratch, path, file_replace(path, bytes, size, FILE_PLAIN)) : NULL;
}

const char *scratch_link_current_folder(Scratch *scratch, const char *name) {
    const char *path = scratch_path(scratch, name), *current = scratch_current_folder(scratch);
    if (!path || !current) return NULL;
    int error = folder_link(path, current);
    return path_unless(scratch, path, error == EEXIST ? 0 : error);
}

typedef struct LastPath {
    Scratch *scratch;
    const char *path;
} LastPath;

static void keep_path(void *data, const char *path) {
    LastPath *last = data;
    last->path = scratch_format(last->scratch, "%s", path);
}

const char *scratch_find_last(Scratch *scratch, const char *pattern) {
    LastPath last = {scratch, NULL};
    if (pattern) folder_search(pattern, keep_path, &last);
    return last.path;
}

void scratch_close(Scratch *scratch) {
    folder_remove(scratch->folder);
    release(scratch);
}
