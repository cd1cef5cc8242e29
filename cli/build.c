/* tenon build: compiles a file to one of the kinds of output. */
#include "cli/commands.h"
#include "cli/depfile.h"
#include "cli/saved.h"
#include "host/file.h"
#include "lang/named_files.h"
#include "tenon/reflect.h"
#include "tenon/tenon.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct Build {
    Session *session;
    const Arguments *arguments;
    Heap heap;
    Buffer default_output;
    tn_link_options link;
    const char *output;
    Paths inputs; /* the files that the output is made from */
    Buffer rule;  /* for the depfile */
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
    [EMIT_MODULE] = {TN_FORMAT_MODULE, ".tnm"},
};

static bool has_system(const Build *build, const char *system) {
    return strcmp(tn_context_target(build->session->cx)->system, system) == 0;
}

static const char *default_suffix(const Build *build, Emit emit) {
    bool is_shared = emit == EMIT_SHARED, is_linked = is_shared || emit == EMIT_EXECUTABLE;
    const char *architecture = tn_context_target(build->session->cx)->architecture;
    if (is_linked && strcmp(architecture, "wasm32") == 0) return ".wasm";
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

static void add_header(void *inputs, const char *path, size_t length) {
    paths_add(inputs, path, length);
}

static bool list_inputs(Build *build) {
    Session *session = build->session;
    const char *path = build->arguments->file;
    if (build->arguments->input != INPUT_SOURCE) paths_add(&build->inputs, path, strlen(path));
    for (size_t i = 0; (path = program_file(session->program, i)); i++)
        paths_add(&build->inputs, path, strlen(path));
    const Words *modules = &build->arguments->modules;
    for (size_t i = 0; i < modules->count; i++)
        paths_add(&build->inputs, modules->items[i], strlen(modules->items[i]));
    for (size_t i = 0; i < build->link.input_count; i++)
        paths_add(&build->inputs, build->link.inputs[i], strlen(build->link.inputs[i]));
    return !build->arguments->depfile || tn_list_headers(session->module, &session->compile,
                                                         &build->link, add_header, &build->inputs);
}

static bool make_rule(Build *build) {
    const char *depfile = build->arguments->depfile;
    if (!depfile) return true;
    if (!depfile_rule(&build->rule, build->output, build->inputs.list.items,
                      build->inputs.list.count))
        return refuse(build, depfile, "a file's name has a line break in it");
    return !build->rule.failed || refuse(build, depfile, "out of memory");
}

static bool is_standard_output(const char *path) {
    return strcmp(path, "-") == 0;
}

static bool is_file(const char *path) {
    return path && !is_standard_output(path);
}

static bool spares_inputs(Build *build, const char *path) {
    VECTOR_EACH (input, &build->inputs.list)
        if (is_file(path) && file_is_same(path, *input))
            return refuse(build, path, "it is one of the inputs");
    return true;
}

/* The library looks after what only the linker reads. */
static bool check_places(Build *build) {
    const char *output = build->output, *depfile = build->arguments->depfile;
    if (is_file(output) && is_file(depfile) && file_is_same_place(depfile, output))
        return refuse(build, depfile, "it is the output");
    bool replaces = file_is_regular(output) || (depfile && file_is_regular(depfile));
    if (replaces && build->arguments->input == INPUT_SOURCE)
        find_named_files(build->arguments->file, &build->inputs);
    if (build->inputs.failed) return refuse(build, output, "out of memory");
    return spares_inputs(build, output) && spares_inputs(build, depfile);
}

static void print_bytes(void *data, const char *bytes, size_t size) {
    (void)data;
    fwrite(bytes, 1, size, stdout);
}

static bool write_files(Build *build, const NewFile *first, const NewFile *second) {
    const char *failed;
    int error = file_replace_both(first, second, &failed);
    return !error || refuse(build, failed, strerror(error));
}

static bool write_to_file(Build *build, const NewFile *depfile) {
    Session *session = build->session;
    if (build->arguments->emit == EMIT_HEADER) {
        const char *header = tn_c_header(session->module);
        return header && write_files(build, depfile,
                                     &(NewFile){build->output, header, strlen(header), FILE_PLAIN});
    }
    tn_format format = kinds[build->arguments->emit].format;
    if (!depfile)
        return tn_emit(session->module, format, build->output, &session->compile, &build->link);
    return tn_emit_with_companion(session->module, format, build->output, &session->compile,
                                  &build->link, depfile->path, depfile->bytes, depfile->size);
}

/* If standard output fails, main says why. */
static bool write_to_standard_output(Build *build, const NewFile *depfile) {
    Session *session = build->session;
    if (build->arguments->emit == EMIT_HEADER) {
        const char *header = tn_c_header(session->module);
        if (!header) return false;
        fputs(header, stdout);
    } else if (!tn_emit_to_memory(session->module, kinds[build->arguments->emit].format,
                                  &session->compile, print_bytes, NULL)) {
        return false;
    }
    return !depfile ||
           (fflush(stdout) == 0 && !ferror(stdout) && write_files(build, NULL, depfile));
}

static bool write_outputs(Build *build) {
    NewFile rule = {build->arguments->depfile, build->rule.bytes, build->rule.length, FILE_PLAIN};
    const NewFile *depfile = is_file(rule.path) ? &rule : NULL;
    if (rule.path && !depfile) print_bytes(NULL, rule.bytes, rule.size);
    return is_file(build->output) ? write_to_file(build, depfile)
                                  : write_to_standard_output(build, depfile);
}

tn_link_options link_options(const Arguments *arguments) {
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
    saved_settle_table(session);
    return !tn_context_error(session->cx);
}

int command_build(Session *session) {
    const Arguments *arguments = session->arguments;
    Build build = {session,
                   arguments,
                   .inputs.arena.heap = &build.heap,
                   .rule.heap = &build.heap,
                   .default_output.heap = &build.heap,
                   .link = link_options(arguments)};
    bool built = compile(session);
    build.output = arguments->output ? arguments->output : default_output(&build);
    built = built && list_inputs(&build) && make_rule(&build) && check_places(&build) &&
            write_outputs(&build);
    paths_free(&build.inputs);
    buffer_free(&build.rule);
    buffer_free(&build.default_output);
    return built ? session_succeed(session) : session_fail(session);
}
