/* tenon build: compiles a file to one of the kinds of output. */
#include "base/file.h"
#include "base/vector.h"
#include "cli/commands.h"
#include "cli/depfile.h"
#include "tenon/reflect.h"
#include "tenon/tenon.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

typedef struct Build {
    Session *session;
    const Arguments *arguments;
    Heap heap;
    Buffer default_output;
    const char *output;
    VECTOR(const char *) inputs; /* every file that the output is made from */
} Build;

static const struct {
    tn_format format;
    const char *suffix;
} kinds[] = {
    [EMIT_EXECUTABLE] = {TN_FORMAT_EXECUTABLE, ""},
    [EMIT_OBJECT] = {TN_FORMAT_OBJECT, ".o"},
    [EMIT_SHARED] = {TN_FORMAT_SHARED, ".so"},
    [EMIT_ASSEMBLY] = {TN_FORMAT_ASSEMBLY, ".s"},
    [EMIT_LLVM] = {TN_FORMAT_LLVM_IR, ".ll"},
    [EMIT_IR] = {TN_FORMAT_IR, ".ir"},
    [EMIT_HEADER] = {.suffix = ".h"},
};

static bool has_system(const Build *build, const char *system) {
    return strcmp(tn_context_target(build->session->cx)->system, system) == 0;
}

static const char *default_suffix(const Build *build, Emit emit) {
    bool is_shared = emit == EMIT_SHARED, is_linked = is_shared || emit == EMIT_EXECUTABLE;
    if (is_linked && has_system(build, "wasi")) return ".wasm";
    if (is_linked && has_system(build, "windows")) return is_shared ? ".dll" : ".exe";
    return is_shared && has_system(build, "macos") ? ".dylib" : kinds[emit].suffix;
}

static const char *default_output(Build *build) {
    Emit emit = build->arguments->emit;
    bool has_prefix =
        emit == EMIT_SHARED && (has_system(build, "linux") || has_system(build, "macos"));
    buffer_format(&build->default_output, "%s%s%s", has_prefix ? "lib" : "", build->session->stem,
                  default_suffix(build, emit));
    return buffer_text(&build->default_output);
}

static bool refuse(Build *build, const char *path, const char *cause) {
    session_end_progress(build->session);
    return complain("cannot write '%s': %s", path, cause);
}

static bool list_inputs(Build *build) {
    const Words *linked = &build->arguments->operands;
    bool listed = true;
    for (size_t i = 0; program_file(build->session->program, i); i++)
        listed &=
            vector_push(&build->heap, &build->inputs, program_file(build->session->program, i));
    for (size_t i = 0; i < linked->count; i++)
        listed &= vector_push(&build->heap, &build->inputs, linked->items[i]);
    return listed || refuse(build, build->output, "out of memory");
}

static bool spares_inputs(Build *build, const char *path) {
    struct stat written, read;
    if (!path || stat(path, &written) != 0 || !S_ISREG(written.st_mode)) return true;
    VECTOR_EACH (input, &build->inputs)
        if (stat(*input, &read) == 0 && read.st_dev == written.st_dev &&
            read.st_ino == written.st_ino)
            return refuse(build, path, "it is one of the inputs");
    return true;
}

static bool is_standard_output(const char *path) {
    return strcmp(path, "-") == 0;
}

static void print_bytes(void *data, const char *bytes, size_t size) {
    (void)data;
    fwrite(bytes, 1, size, stdout);
}

static bool write_text(Build *build, const char *path, const char *text) {
    if (is_standard_output(path)) return fputs(text, stdout), true;
    int error = file_replace(path, text, strlen(text), FILE_PLAIN);
    return !error || refuse(build, path, strerror(error));
}

static bool write_depfile(Build *build, const char *path) {
    Buffer rule = {.heap = &build->heap};
    bool written;
    if (!depfile_rule(&rule, build->output, build->inputs.items, build->inputs.count))
        written = refuse(build, path, "a file's name has a line break in it");
    else if (rule.failed)
        written = refuse(build, path, "out of memory");
    else
        written = write_text(build, path, buffer_text(&rule));
    buffer_free(&rule);
    return written;
}

static bool write_output(Build *build) {
    const Arguments *arguments = build->arguments;
    Session *session = build->session;
    if (arguments->emit == EMIT_HEADER) {
        const char *header = tn_c_header(session->module);
        return header && write_text(build, build->output, header);
    }
    tn_format format = kinds[arguments->emit].format;
    if (is_standard_output(build->output))
        return tn_emit_to_memory(session->module, format, &session->compile, print_bytes, NULL);

    const char *driver = getenv("TENON_CC");
    tn_link_options link = {
        .size = sizeof link,
        .inputs = arguments->operands.items,
        .input_count = arguments->operands.count,
        .libraries = arguments->libraries.items,
        .library_count = arguments->libraries.count,
        .library_folders = arguments->library_folders.items,
        .library_folder_count = arguments->library_folders.count,
        .link_statically = arguments->link_statically,
        .driver = driver && driver[0] ? driver : NULL,
    };
    return tn_emit(session->module, format, build->output, &session->compile, &link);
}

static bool compile(Session *session) {
    const Arguments *arguments = session->arguments;
    if (!session_compile(session, arguments->emit < EMIT_IR)) return false;
    if (arguments->entry) tn_add_entry_point(session->module, arguments->entry, NULL, 0);
    if (arguments->emit == EMIT_SHARED) tn_add_table(session->module);
    return !tn_context_error(session->cx);
}

int command_build(Session *session) {
    /* Passing a limit on the size of files is then an error like a full disk, and no crash. */
    signal(SIGXFSZ, SIG_IGN);

    const Arguments *arguments = session->arguments;
    Build build = {session, arguments, .default_output.heap = &build.heap};
    build.output = arguments->output ? arguments->output : default_output(&build);
    /* The depfile comes first, so that no failure follows the replacing of the output. */
    bool built = compile(session) && list_inputs(&build) && spares_inputs(&build, build.output) &&
                 spares_inputs(&build, arguments->depfile) &&
                 (!arguments->depfile || write_depfile(&build, arguments->depfile)) &&
                 write_output(&build);
    vector_free(&build.heap, &build.inputs);
    buffer_free(&build.default_output);
    return built ? session_succeed(session) : session_fail(session);
}
