/* tenon check: the front end and the builder, with no back end. */
#include "cli/commands.h"
#include "tenon/module.h"

int command_check(Session *session) {
    bool checked = session_compile(session, false) && tn_module_check(session->module);
    return checked ? session_succeed(session) : session_fail(session);
}
