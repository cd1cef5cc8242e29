/* Sets up the library and the front end as the arguments say, and reports how they fared. */
#include "cli/session.h"

#include "cli/huge_pages.h"
#include "cli/import.h"
#include "cli/saved.h"
#include "cli/time_report.h"
#include "cli/watch.h"
#include "host/path.h"
#include "tenon/tenon.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static char *stem_of(const char *path) {
    char *stem = strdup(path_name(path)), *dot = stem ? strrchr(stem, '.') : NULL;
    if (dot && dot > stem) *dot = '\0';
    return stem;
}

static ProgramKind program_kind(const Arguments *arguments) {
    if (arguments->action == ACTION_TEST) return PROGRAM_TESTS;
    /* A file that is linked with others may leave main to them. */
    bool stands_alone = arguments->action == ACTION_BUILD && arguments->emit == EMIT_EXECUTABLE &&
                        !arguments->operands.count && !arguments->libraries.count;
    bool needs_main =
        (arguments->action == ACTION_RUN || stands_alone) && !arguments->modules.count;
    return needs_main ? PROGRAM_EXECUTABLE : PROGRAM_LIBRARY;
}

static Program *new_program(const Session *session, bool skips_bodies) {
    const Arguments *arguments = session->arguments;
    tn_optimization level = session->compile.optimization;
    return program_new(&(ProgramOptions){
        .kind = program_kind(arguments),
        .no_safety = arguments->no_safety,
        .debug_information = session->compile.debug_info,
        .has_table = arguments->emit == EMIT_SHARED || arguments->emit == EMIT_MODULE,
        .colour = terminal_has_colour(),
        .filter = arguments->filter,
        .allocator = huge_page_allocator(),
        .skips_bodies = skips_bodies,
        .optimize = level != TN_O0,
        .optimize_for_size = level == TN_OS,
        .direct_backend = tn_chosen_backend(session->cx, &session->compile) == TN_BACKEND_DIRECT,
    });
}

static void open_module(Session *session, const char *target) {
    const Arguments *arguments = session->arguments;
    tn_context_options options = {sizeof options, .target = target, .cpu = arguments->cpu,
                                  .features = arguments->features,
                                  .allocator = huge_page_allocator()};
    if (arguments->input == INPUT_MODULE) saved_choose_target(session, &options);
    session->cx = tn_context_new(&options);
    session->module = tn_module_new(session->cx, session->stem ? session->stem : "");
}

/* Asking for an input's triple costs a reading, so that waits until the host's has been refused. */
static bool reopen_for_input(Session *session) {
    const tn_error *error = tn_context_error(session->cx);
    if (session->arguments->input != INPUT_LLVM || !error || error->code != TN_ERROR_TARGET)
        return false;
    tn_context *asking = tn_context_new(NULL);
    const char *triple = import_default_target(session, asking);
    tn_context *named =
        triple ? tn_context_new(TN_OPTIONS(tn_context_options, .target = triple)) : NULL;
    bool differs = named && (tn_context_error(named) ||
                             tn_context_target(named) != tn_context_target(session->cx));
    if (differs) {
        tn_module_release(session->module);
        tn_context_release(session->cx);
        open_module(session, triple);
    }
    tn_context_release(named);
    tn_context_release(asking);
    return differs;
}

int session_open(Session *session, const Arguments *arguments) {
    *session = (Session){arguments, .compile = arguments->compile, .start = tn_clock()};
    if (emit_needs_llvm(arguments->emit)) session->compile.backend = TN_BACKEND_LLVM;
    if (arguments->input != INPUT_SOURCE && !import_read(session)) return EXIT_ERRORS;

    session->stem = stem_of(arguments->file);
    open_module(session, arguments->target);
    session->program = new_program(session, true);
    reopen_for_input(session); /* a CPU that the host lacks may be the input's */

    const tn_error *error = tn_context_error(session->cx);
    if (!error && session->stem && session->program) return 0;
    complain("%s", error ? error->text : "out of memory");
    return error && error->code != TN_ERROR_MEMORY ? EXIT_USAGE : EXIT_ERRORS;
}

void session_close(Session *session) {
    tn_module_release(session->module);
    tn_context_release(session->cx);
    program_free(session->program);
    program_free(session->first_try);
    buffer_free(&session->input);
    free(session->stem);
}

/* Files are parsed as analysis reaches them, so parsing is shown as one span at the start. Code
 * that has been timed already was generated on the same thread, in between. */
static void record_front_end(Session *session, double start, double end) {
    double parsing = program_parse_seconds(session->program);
    double generating = tn_module_timing(session->module, TN_PHASE_CODE_GENERATION).duration;
    tn_module_add_timing(session->module, TN_PHASE_PARSING,
                         (tn_timing){start, start + parsing, parsing});
    if (!session->arguments->syntax_only)
        tn_module_add_timing(session->module, TN_PHASE_ANALYSIS,
                             (tn_timing){start + parsing, end, end - start - parsing - generating});
}

/* A shared library's table is made from the IR. So are the lines that TENON_PERF may ask for. */
static bool needs_code_alone(const Arguments *arguments) {
    return arguments->input == INPUT_SOURCE && arguments->modules.count == 0 &&
           arguments->emit != EMIT_SHARED && !getenv("TENON_PERF");
}

static void start_back_end(Session *session, bool ahead) {
    if (!ahead || session->arguments->input == INPUT_MODULE) return;
    if (needs_code_alone(session->arguments))
        tn_compile_once(session->module, &session->compile);
    else
        tn_compile_ahead(session->module, &session->compile);
}

static bool import_input(Session *session, bool ahead) {
    if (import_compile(session)) return true;
    if (!reopen_for_input(session)) return false;
    start_back_end(session, ahead);
    return import_compile(session);
}

static bool compile_source(Session *session) {
    const char *path = session->arguments->file;
    if (program_compile(session->program, session->module, path)) return true;
    Program *second =
        program_needs_second_try(session->program) ? new_program(session, false) : NULL;
    if (!second) return false;
    session->first_try = session->program;
    session->program = second;
    tn_module_release(session->module);
    tn_clear_error(session->cx);
    session->module = tn_module_new(session->cx, session->stem);
    return program_compile(session->program, session->module, path);
}

static bool run_front_end(Session *session, bool ahead) {
    const Arguments *arguments = session->arguments;
    if (arguments->input == INPUT_LLVM) return import_input(session, ahead);
    if (arguments->input == INPUT_MODULE) return saved_load(session);
    return arguments->syntax_only ? program_check_syntax(session->program, arguments->file)
                                  : compile_source(session);
}

bool session_compile(Session *session, bool ahead) {
    session->progress = progress_start("Analysing");
    session->compile.progress = progress_count_units;
    session->compile.progress_data = session->progress;
    start_back_end(session, ahead);

    double start = tn_clock();
    bool compiled = run_front_end(session, ahead) && saved_join(session);
    record_front_end(session, start, tn_clock());
    watch_note_inputs(session);
    progress_set_stage(session->progress, "Compiling");
    return compiled;
}

void session_end_progress(Session *session) {
    progress_end(session->progress);
    session->progress = NULL;
}

static void print_located(const Session *session, tn_location at, const char *kind,
                          const char *text) {
    fprintf(stderr, "%s:%u:%u: %s: %s\n", tn_source_path(session->cx, at.file), at.line, at.column,
            kind, text);
}

static void print_library_error(const Session *session, const tn_error *error) {
    if (error->location.file)
        print_located(session, error->location, "error", error->text);
    else
        complain("%s", error->text);
    for (const tn_note *note = error->notes; note && note < error->notes + error->note_count;
         note++)
        if (note->location.file) print_located(session, note->location, "note", note->text);
}

int session_fail(Session *session) {
    session_end_progress(session);
    const char *diagnostics = program_diagnostics(session->program);
    const tn_error *error = tn_context_error(session->cx);
    if (diagnostics[0])
        fputs(diagnostics, stderr);
    else if (error)
        print_library_error(session, error);
    return EXIT_ERRORS;
}

int session_succeed(Session *session) {
    session_end_progress(session);
    if (session->arguments->time_report) print_time_report(session->module, session->start);
    return 0;
}
