/* What every command that reads a source file needs: a context, a module and the front end. */
#pragma once

#include "base/buffer.h"
#include "cli/arguments.h"
#include "cli/terminal.h"
#include "lang/lang.h"

typedef struct Session {
    const Arguments *arguments;
    tn_context *cx;
    tn_module *module;
    Program *program;
    Program *first_try; /* that has failed, and which the context's types still point to; or NULL */
    Heap heap;
    Buffer input;               /* the file, unless it is source */
    char *stem;                 /* the file's name, without its folder or suffix */
    tn_compile_options compile; /* the arguments', and it reports to `progress` */
    Progress *progress;
    double start;
} Session;

/* Returns zero, or an exit status after complaining. Close the session either way. */
int session_open(Session *session, const Arguments *arguments);
void session_close(Session *session);

/* Runs the front end on the file. With `ahead`, a back end works beside it. */
bool session_compile(Session *session, bool ahead);

/* Wipes the progress line, as it must be before anything else is printed. The next two do so. */
void session_end_progress(Session *session);
/* Prints the front end's diagnostics, or else the context's error, and returns EXIT_ERRORS. */
int session_fail(Session *session);
/* Prints the time report if it was asked for, and returns zero. */
int session_succeed(Session *session);
