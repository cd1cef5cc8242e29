/* tenon run and tenon test: compile into this process, and call main. */
#include "cli/commands.h"
#include "cli/libraries.h"
#include "cli/process.h"
#include "tenon/tenon.h"

#include <errno.h>
#include <getopt.h>
#include <stdlib.h>
#include <string.h>

typedef int (*Main)(int count, const char **words, char **environment);

typedef struct Loaded {
    const Arguments *arguments;
    tn_jit *jit;
    tn_code *code;
    Main main;
    bool returns_status;
} Loaded;

/* An object has no types, so its main is taken for C's. */
static int load_object(Session *session, Loaded *loaded) {
    tn_context *cx = session->cx;
    loaded->code = tn_jit_add_object(loaded->jit, cx, session->input.bytes, session->input.length);
    loaded->main = (Main)tn_code_function(loaded->code, "main", TN_SIGNATURE(cx, tn_void(cx)));
    loaded->returns_status = true;
    if (loaded->main) return 0;
    complain("cannot run '%s': %s", session->arguments->file, tn_context_error(cx)->text);
    return EXIT_ERRORS;
}

/* Returns zero, or an exit status after complaining. */
static int load(Session *session, Loaded *loaded) {
    if (!load_libraries(session->arguments)) return EXIT_ERRORS;
    bool is_tiered = session->arguments->tiered;
    loaded->jit = tn_jit_new_with(
        session->cx, &session->compile,
        TN_OPTIONS(tn_jit_options, .tiered = is_tiered, .cache_folder = session->arguments->cache));
    if (!loaded->jit) {
        session_fail(session);
        return EXIT_USAGE;
    }
    if (session->arguments->input == INPUT_OBJECT) return load_object(session, loaded);
    if (!session_compile(session, !is_tiered && !session->arguments->cache))
        return session_fail(session);

    tn_module *m = session->module;
    tn_symbol entry = tn_find_func(m, "main").symbol;
    if (!entry.owner || !tn_is_defined(m, entry)) {
        session_end_progress(session);
        complain("'%s' has no function 'main'", session->arguments->file);
        return EXIT_ERRORS;
    }
    tn_type signature = tn_symbol_type(m, entry);
    loaded->code =
        is_tiered ? tn_jit_add(loaded->jit, m) : tn_jit_add_with(loaded->jit, m, &session->compile);
    loaded->main = (Main)tn_code_function(loaded->code, "main", signature);
    if (!loaded->main) return session_fail(session);
    loaded->returns_status = tn_size_of(session->cx, tn_child_type(session->cx, signature)) > 0;
    return session_succeed(session);
}

static void unload(Loaded *loaded) {
    tn_code_release(loaded->code);
    tn_jit_release(loaded->jit);
}

/* If main's thread ends by itself, the JIT's own must not keep the process alive. */
static void release_jit(void *jit) {
    tn_jit_release(jit);
}

/* Should the program use it. BSD's would take an index of zero for that of an operand. */
static void restart_getopt(void) {
#ifdef __APPLE__
    optind = optreset = 1;
#else
    optind = 0;
#endif
}

static int call_main(void *data) {
    const Loaded *loaded = data;
    const Arguments *arguments = loaded->arguments;
    const Words *own = &arguments->operands;
    memmove((void *)(own->items + 1), (const void *)own->items, own->count * sizeof *own->items);
    own->items[0] = arguments->file;
    restart_getopt();
    if (arguments->tiered) process_at_thread_end(release_jit, loaded->jit);
    errno = 0;
    int status = loaded->main((int)own->count + 1, own->items, process_environment());
    return loaded->returns_status ? status : 0;
}

/* It ends as a C program does, so the code stays loaded for its threads and exit handlers. */
int command_run(Session *session) {
    Loaded loaded = {.arguments = session->arguments};
    int status = load(session, &loaded);
    if (loaded.main) exit(call_main(&loaded));
    unload(&loaded);
    return status;
}

int command_test(Session *session) {
    Loaded loaded = {.arguments = session->arguments};
    int status = load(session, &loaded);
    if (loaded.main) process_run_tests(call_main, &loaded);
    unload(&loaded);
    return status;
}
