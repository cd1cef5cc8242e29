/* Finds musl and the compilers' helper libraries where Debian and Ubuntu keep them, and adds the
 * few functions of runtime/supply that those and generated code count on. */
#include "link/system.h"

#include "link/runtime.h"

#include <string.h>

#define WASM_HELPERS "/usr/lib/llvm-*/lib/clang/*/lib/wasi/libclang_rt.builtins-wasm32.a"

/* ---- musl ---- */

static bool is_musl(const Target *target) {
    return strcmp(target->facts.environment, "musl") == 0;
}

static const char *musl_folder(Scratch *scratch) {
    const char *triple = scratch->cx->target->facts.triple;
    return scratch_find_last(scratch, scratch_format(scratch, "/usr/lib/%s/libc.a", triple))
               ? scratch_format(scratch, "/usr/lib/%s", triple)
               : NULL;
}

static bool says_where_musl_is(const tn_link_options *link) {
    for (size_t i = 0; i < link->argument_count; i++)
        if (strncmp(link->arguments[i], "--sysroot", strlen("--sysroot")) == 0) return true;
    return link->driver;
}

/* musl has no libgcc of its own there, and the shared one would bring glibc with it. */
static void add_musl_options(Command *command, const LinkRequest *request) {
    Scratch *scratch = command->scratch;
    const tn_target *facts = &command->cx->target->facts;
    const char *folder = says_where_musl_is(&request->link) ? NULL : musl_folder(scratch);
    if (!folder) return;
    command_add_joined(command, "-B", folder);
    command_add_joined(command, "-L", folder);
    command_add_all(command, WORDS("-static-libgcc", "-nostdlibinc"));
    command_add_joined(command, "-idirafter/usr/include/", facts->triple);
    command_add(command, scratch_format(scratch, "--gcc-triple=%s-linux-gnu", facts->architecture));
}

/* ---- No system ---- */

/* C files must be compiled for the processor and the addresses that Tenon's code is. */
static void add_bare_metal_options(Command *command, const tn_context *cx) {
    const Target *target = cx->target;
    /* Else the linker would only warn of a program that has no entry. */
    command_add(command, "-Wl,--fatal-warnings");
    if (target->architecture == ARCH_X86_64)
        command_add_all(command, WORDS("-mno-red-zone", "-fPIE"));
    if (target->architecture == ARCH_AARCH64) command_add(command, "-mstrict-align");
    if (target->architecture == ARCH_RISCV64)
        command_add_all(command, WORDS("-march=rv64gc", "-mabi=lp64d", "-mcmodel=medany"));
    if (target->is_thumb)
        command_add_joined(command, "-mcpu=", cx->cpu && *cx->cpu ? cx->cpu : target->default_cpu);
}

/* The arithmetic in Linux's libgcc asks nothing of Linux. */
static const char *helpers_pattern(Scratch *scratch, const Target *target) {
    if (target->object_format == OBJECT_WASM) return WASM_HELPERS;
    if (!target->is_thumb)
        return scratch_format(scratch, "/usr/lib/gcc*/%s-linux-gnu/*/libgcc.a",
                              target->facts.architecture);
    const char *variant = target->is_thumb_1                       ? "v6-m/nofp"
                          : target->convention == CONVENTION_AAPCS ? "v7-m/nofp"
                                                                   : "v7e-m+fp/hard";
    return scratch_format(scratch, "/usr/lib/gcc/arm-none-eabi/*/thumb/%s/libgcc.a", variant);
}

/* ---- Any of them ---- */

bool system_check(const LinkRequest *request, Scratch *scratch) {
    const Target *target = scratch->cx->target;
    if (request->format == TN_FORMAT_SHARED && target->is_freestanding &&
        target->object_format == OBJECT_ELF)
        return context_fail(scratch->cx, TN_ERROR_TARGET,
                            "%s has no shared libraries, for it has no loader",
                            target->facts.triple);
    /* Without this check clang would link glibc. */
    return !is_musl(target) || says_where_musl_is(&request->link) || musl_folder(scratch) ||
           context_fail(scratch->cx, TN_ERROR_OUTPUT,
                        "there is no musl in /usr/lib/%s: install musl-dev for that architecture, "
                        "or name a C compiler that has it",
                        target->facts.triple);
}

void system_add_options(Command *command, const LinkRequest *request) {
    const Target *target = command->cx->target;
    if (is_musl(target)) add_musl_options(command, request);
    if (!target->is_freestanding) return;
    command_add_all(command, WORDS("-ffreestanding", "-nostdlib"));
    if (target->object_format == OBJECT_WASM)
        command_add(command, "-Wl,--no-entry,--export-dynamic,--import-undefined");
    else
        add_bare_metal_options(command, command->cx);
}

bool system_add_supplies(Command *command, const LinkRequest *request) {
    Scratch *scratch = command->scratch;
    const Target *target = request->module->cx->target;
    if (is_musl(target)) return runtime_add_source(command, "runtime/supply/musl.c");
    if (target->object_format == OBJECT_WASM &&
        !runtime_add_source(command, "runtime/supply/wasm.c"))
        return false;
    if (!target->is_freestanding) return true;
    const char *helpers = scratch_find_last(scratch, helpers_pattern(scratch, target));
    if (helpers) command_add_path(command, helpers);
    return runtime_add_source(command, "runtime/supply/memory.c");
}
