/* tenon build: compiles a file to one of the kinds of output. */
#include "base/arena.h"
#include "base/vector.h"
#include "cli/commands.h"
#include "cli/depfile.h"
#include "host/file.h"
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
    Arena headers;
    Buffer default_output;
    tn_link_options link;
    const char *output;
    VECTOR(const char *) inputs; /* every file that the output is made from */
    bool lacks_memory;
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

static void add_input(Build *build, const char *path) {
    if (!path || !vector_push(&build->heap, &build->inputs, path)) build->lacks_memory = true;
}

static void add_header(void *data, const char *path, size_t length) {
    Build *build = data;
    add_input(build, arena_string(&build->headers, path, length));
}

/* Finding the headers takes a run of the C compiler, so only a depfile asks for them. */
static bool list_inputs(Build *build) {
    Session *session = build->session;
    for (size_t i = 0; program_file(session->program, i); i++)
        add_input(build, program_file(session->program, i));
    for (size_t i = 0; i < build->link.input_count; i++) add_input(build, build->link.inputs[i]);
    if (build->arguments->depfile &&
        !tn_list_headers(session->module, &session->compile, &build->link, add_header, build))
        return false;
    return !build->lacks_memory || refuse(build, build->output, "out of memory");
}

static bool is_same_file(const char *one, const char *other) {
    struct stat first, second;
    return stat(one, &first) == 0 && S_ISREG(first.st_mode) && stat(other, &second) == 0 &&
           first.st_dev == second.st_dev && first.st_ino == second.st_ino;
}

static bool spares_inputs(Build *build, const char *path) {
    VECTOR_EACH (input, &build->inputs)
        if (path && is_same_file(path, *input))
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
    if (is_same_file(path, build->output)) return refuse(build, path, "it is the output");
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
    return tn_emit(session->module, format, build->output, &session->compile, &build->link);
}

static tn_link_options link_options(const Arguments *arguments) {
    const char *driver = getenv("TENON_CC");
    return (tn_link_options){
        .size = sizeof(tn_link_options),
        .inputs = arguments->operands.items,
        .input_count = arguments->operands.count,
        .libraries = arguments->libraries.items,
        .library_count = arguments->libraries.count,
        .library_folders = arguments->library_folders.items,
        .library_folder_count = arguments->library_folders.count,
        .link_statically = arguments->link_statically,
        .driver = driver && driver[0] ? driver : NULL,
    };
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
    Build build = {session, arguments, .headers.heap = &build.heap,
                   .default_output.heap = &build.heap, .link = link_options(arguments)};
    build.output = arguments->output ? arguments->output : default_output(&build);
    /* The depfile comes first, so that no failure follows the replacing of the output. */
    bool built = compile(session) && list_inputs(&build) && spares_inputs(&build, build.output) &&
                 spares_inputs(&build, arguments->depfile) &&
                 (!arguments->depfile || write_depfile(&build, arguments->depfile)) &&
                 write_output(&build);
    vector_free(&build.heap, &build.inputs);
    arena_free(&build.headers);
    buffer_free(&build.default_output);
    return built ? session_succeed(session) : session_fail(session);
}
