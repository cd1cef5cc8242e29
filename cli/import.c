/* Asks the importer for no more than the compilation will use. */
#include "cli/import.h"

#include "host/file.h"
#include "tenon/tenon.h"

#include <string.h>

bool import_read(Session *session) {
    const char *path = session->arguments->file;
    session->input.heap = &session->heap;
    int error = file_read(path, &session->input);
    return !error || complain("cannot read '%s': %s", path, strerror(error));
}

const char *import_default_target(const Session *session, tn_context *cx) {
    if (session->arguments->target || session->arguments->action == ACTION_RUN) return NULL;
    const char *triple = tn_llvm_triple(cx, session->input.bytes, session->input.length);
    return triple && *triple ? triple : NULL;
}

bool import_compile(Session *session) {
    bool optimizes = session->compile.optimization != TN_O0;
    return tn_import_llvm(session->module, session->input.bytes, session->input.length,
                          TN_OPTIONS(tn_import_options, .name = session->arguments->file,
                                     .omit_lines = !session->compile.debug_info,
                                     .omit_promises = !optimizes, .alias_classes = optimizes));
}
