/* Files: the root, those that it imports, and the standard library's. Each is read once, when first
 * imported, whichever path names it. */
#include "host/clock.h"
#include "host/file.h"
#include "host/path.h"
#include "lang/analysis/forms.h"
#include "lang/analysis/reading.h"
#include "lang/builtin/builtin.h"
#include "lang/std/library.h"

/* How the library's files are named in diagnostics. No path on disk is resolved to this. */
static const char LIBRARY_FOLDER[] = "<std>/";

/* What `s->files` has for a file until it has been parsed and resolved, and for good if it cannot
 * be. */
enum { BROKEN_FILE = 1 };

static Type *remember_file(Sema *s, Name key, const Source *source) {
    if (!source->is_library) map_set(&s->syntax.heap, &s->files, key, BROKEN_FILE);
    Type *type = file_type(s, read_file(s, source));
    map_set(&s->syntax.heap, &s->files, key, (uintptr_t)type);
    return type;
}

static Name file_key(Sema *s, const char *path) {
    Buffer *text = &s->syntax.stack;
    size_t mark = text->length;
    if (file_resolve(path, text) != 0) return name_of(s, path);
    Name key = intern(&s->syntax.names, text->bytes + mark, text->length - mark);
    text->length = mark;
    return key;
}

Type *load_file(Sema *s, const char *path) {
    Name key = file_key(s, path);
    if (map_get(&s->files, key) == BROKEN_FILE) give_up(&s->syntax);
    Type *known = (Type *)map_get(&s->files, key);
    if (known) return known;
    prepare_to_read(s, path);
    double began = clock_seconds();
    const Source *source = source_read(&s->syntax, path, s->at);
    s->parse_seconds += clock_seconds() - began;
    return remember_file(s, key, source);
}

static Type *load_library_text(Sema *s, Name key, const char *text, size_t length) {
    Source *source = source_from_text(&s->syntax, text_of(s, key), text, length);
    source->is_library = true;
    return remember_file(s, key, source);
}

static Name library_key(Sema *s, const char *path) {
    Buffer *text = &s->syntax.stack;
    size_t mark = text->length;
    buffer_add(text, LIBRARY_FOLDER);
    buffer_add(text, path);
    Name key = intern(&s->syntax.names, text->bytes + mark, text->length - mark);
    text->length = mark;
    return key;
}

static Type *load_library_file(Sema *s, const char *path) {
    Name key = library_key(s, path);
    Type *known = (Type *)map_get(&s->files, key);
    if (known) return known;
    size_t length;
    const char *text = library_file(path, &length);
    if (!text) fail(s, "the standard library has no file '%s'", path);
    return load_library_text(s, key, text, length);
}

/* ---- The facts behind @import("builtin") ---- */

static const char *architecture_name(const tn_target *target) {
    if (strncmp(target->architecture, "thumb", strlen("thumb")) == 0) return "thumb";
    return strcmp(target->architecture, "i686") == 0 ? "x86" : target->architecture;
}

static const char *mode_name(const ProgramOptions *options) {
    if (options->optimize_for_size) return "ReleaseSmall";
    return options->no_safety ? "ReleaseFast" : options->optimize ? "ReleaseSafe" : "Debug";
}

static Type *load_build_facts(Sema *s) {
    Name key = library_key(s, "tenon_build");
    Type *known = (Type *)map_get(&s->files, key);
    if (known) return known;
    const tn_target *target = tn_context_target(s->cx);
    const char *text = syntax_format(
        &s->syntax,
        "pub const arch = .%s;\npub const os = .%s;\npub const abi = .%s;\npub const mode = .%s;\n"
        "pub const is_test = %s;\npub const backend = .%s;\n",
        architecture_name(target), target->system, target->environment, mode_name(&s->options),
        s->options.kind == PROGRAM_TESTS ? "true" : "false",
        s->options.direct_backend ? "direct" : "llvm");
    return load_library_text(s, key, text, strlen(text));
}

/* ---- Paths ---- */

/* The length of the path up to and with its last slash. */
static int folder_length(const char *path, int length) {
    while (length > (int)path_drive_length(path) && !path_is_separator(path[length - 1])) length--;
    return length;
}

/* Each `../` that begins the path takes a folder off the file's, where that has one by name. */
static const char *joined_path(Sema *s, const char *file, const char *path) {
    int folder = folder_length(file, (int)strlen(file));
    while (folder > (int)path_drive_length(file) + 1 && strncmp(path, "../", 3) == 0) {
        int parent = folder_length(file, folder - 1);
        if (file[parent] == '.' || path_is_absolute(file + parent)) break;
        folder = parent;
        path += 3;
    }
    return syntax_format(&s->syntax, "%.*s%s", folder, file, path);
}

/* Paths would grow with each import if none were shortened, but a symbolic link can forbid it. */
static const char *path_beside(Sema *s, const char *file, const char *path) {
    if (path_is_absolute(path)) return path;
    int folder = folder_length(file, (int)strlen(file));
    const char *whole = syntax_format(&s->syntax, "%.*s%s", folder, file, path);
    if (path[0] != '.') return whole;
    const char *shortened = joined_path(s, file, path);
    return file_is_same(whole, shortened) ? shortened : whole;
}

Type *import_file(Sema *s, const char *path) {
    const Source *importer = source_at(&s->syntax, s->at);
    if (strcmp(path, "std") == 0) return load_library_file(s, "std.zig");
    if (strcmp(path, "builtin") == 0) return load_library_file(s, "builtin_module.zig");
    if (strcmp(path, "root") == 0) return s->root;
    if (importer->is_library && strcmp(path, "tenon_build") == 0) return load_build_facts(s);
    if (importer->is_library)
        return load_library_file(s, joined_path(s, importer->path + strlen(LIBRARY_FOLDER), path));
    const char *extension = strrchr(path, '.');
    if (extension && strcmp(extension, ".zon") == 0) fail_unsupported(s, "importing a ZON file");
    if (!extension || (strcmp(extension, ".zig") != 0 && strcmp(extension, ".tn") != 0))
        fail(s, "no module named '%s' available", path);
    return load_file(s, path_beside(s, importer->path, path));
}

Name embed_file(Sema *s, const char *path) {
    path = path_beside(s, source_at(&s->syntax, s->at)->path, path);
    prepare_to_read(s, path);
    Buffer *contents = &source_read_bytes(&s->syntax, path, s->at)->contents;
    Name bytes = intern(&s->syntax.names, contents->bytes, contents->length);
    buffer_free(contents);
    return bytes;
}

Value library_value(Sema *s, const char *file, const char *name) {
    Declaration *declaration = declaration_find(s, load_library_file(s, file), name_of(s, name));
    if (!declaration) fail(s, "the standard library's '%s' lacks '%s'", file, name);
    return load(s, declaration_location(s, declaration));
}
