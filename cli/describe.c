/* tenon layout and tenon abi: has the front end find what was named, and describes it. */
#include "cli/describe.h"

#include "cli/commands.h"

int command_layout(Session *session) {
    const Arguments *arguments = session->arguments;
    bool described = program_find_types(session->program, session->module, arguments->file,
                                        arguments->operands.items, arguments->operands.count) &&
                     describe_layouts(session->cx, session->program, arguments->json);
    return described ? session_succeed(session) : session_fail(session);
}

int command_abi(Session *session) {
    const Arguments *arguments = session->arguments;
    bool described = program_find_functions(session->program, session->module, arguments->file,
                                            arguments->operands.items, arguments->operands.count) &&
                     describe_calls(session->cx, session->program, arguments->json);
    return described ? session_succeed(session) : session_fail(session);
}
