/* The tenon command: reads the arguments, and hands over to one of the commands. */
#include "cli/commands.h"
#include "cli/process.h"
#include "cli/watch.h"
#include "tenon/context.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

static const char help[] =
    "Tenon compiles a subset of Zig, LLVM IR (FILE.bc or FILE.ll) and saved modules (FILE.tnm).\n"
    "Further .tnm files are joined to the first, and 'run' also takes a FILE.o.\n"
    "\n"
    "Usage:\n"
    "  tenon run     FILE [X.tnm -lNAME -LDIR] [-- ARGS]\n"
    "                                             compile in memory and run\n"
    "  tenon build   FILE [X.tnm X.c X.o X.a -lNAME -LDIR] [-o OUT] [-MF DEPFILE]\n"
    "                [--emit exe|obj|shared|asm|llvm|ir|header|module] [--entry NAME]\n"
    "  tenon test    FILE [--filter TEXT]         run the test blocks\n"
    "  tenon check   FILE [--syntax-only]         everything short of a back end\n"
    "  tenon layout  FILE [TYPE...] [--json]      sizes, offsets and padding, drawn\n"
    "  tenon abi     FILE [FUNCTION...] [--json]  where each argument and result travels\n"
    "  tenon inspect LIBRARY [--json]             a built library's functions and types\n"
    "  tenon inspect OLD NEW [--json]             what a reload between two would change\n"
    "  tenon targets                              the targets that Tenon knows\n"
    "\n"
    "Options:\n"
    "  --target TRIPLE        compile for another machine\n"
    "  --cpu NAME             such as znver3 or native\n"
    "  --features LIST        such as +avx2,-fma\n"
    "  -O0|-O1|-O2|-O3|-Os    how hard to optimise; the default is -O0\n"
    "  -g                     add debug information\n"
    "  --debug-folder DIR     the folder that -g records, in place of the current one\n"
    "  --keep-frame-pointers  keep them at every level, for profilers\n"
    "  -j N                   use N threads; the output does not depend on it\n"
    "  --backend llvm|direct  the default is direct up to -O1 on x86-64 and AArch64\n"
    "  --no-safety            leave out the overflow, bounds, null and union checks\n"
    "  --separate-sections    let the linker drop each function and global that is unused\n"
    "  --static               link an executable statically\n"
    "  --tiered               for run: start at -O0, and optimise what turns out hot\n"
    "  --cache DIR            for run: keep the compiled code there, and use it again\n"
    "  --skip-pass LIST       optimise without those passes of the direct back end\n"
    "  --show-pass LIST       for --emit ir: each function after those passes, or all\n"
    "  --time-report          show where the time went\n"
    "  --watch                build, test or check again whenever an input is saved\n"
    "  --help, --version\n";

static int (*const file_commands[])(Session *) = {
    [ACTION_RUN] = command_run,     [ACTION_BUILD] = command_build,   [ACTION_TEST] = command_test,
    [ACTION_CHECK] = command_check, [ACTION_LAYOUT] = command_layout, [ACTION_ABI] = command_abi,
};

static int perform(const Arguments *arguments, Session *session) {
    process_prepare(arguments->action);
    switch (arguments->action) {
    case ACTION_HELP: fputs(help, stdout); return 0;
    case ACTION_VERSION: printf("tenon %s\n", tn_version()); return 0;
    case ACTION_INSPECT:
        return (arguments->operands.count ? command_compare : command_inspect)(arguments);
    case ACTION_TARGETS: return command_targets();
    default: break;
    }
    if (arguments->watch && !watch_for_rounds(arguments)) return EXIT_ERRORS;
    int status = session_open(session, arguments);
    return status ? status : file_commands[arguments->action](session);
}

int main(int count, char **words) {
    process_start();
    Arguments arguments;
    Session session = {0};
    int status = EXIT_USAGE;
    if (arguments_read(&arguments, count, words))
        status = perform(&arguments, &session);
    else
        fputs("Try 'tenon --help'.\n", stderr);

    if (fflush(stdout) != 0 || ferror(stdout)) {
        complain("cannot write to standard output: %s", strerror(errno));
        status = EXIT_ERRORS;
    }
    watch_end_round();
#ifndef TENON_VERIFY
    /* Freeing a large program takes time, and only a search for leaks needs it. */
    process_end(status);
#endif
    session_close(&session);
    arguments_free(&arguments);
    return status;
}
