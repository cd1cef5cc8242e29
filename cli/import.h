/* LLVM's bitcode or text as the main file. */
#pragma once

#include "cli/session.h"

/* Reads the file into the session. False after complaining. */
bool import_read(Session *session);
/* The triple that the file names, if that is what it is to be compiled for; otherwise NULL. It
 * lives as long as `cx`. */
const char *import_default_target(const Session *session, tn_context *cx);
bool import_compile(Session *session);
