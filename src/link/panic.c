/* Gives a link the part of the runtime that reports a panic. */
#include "link/panic.h"

#include "base/embedded.h"
#include "ir/symbol.h"

extern const EmbeddedFile embedded_panic[];

/* Another driver may build for another C library. */
bool panic_is_prebuilt(const LinkRequest *request) {
    return request->module->cx->target == target_host() && !request->link.driver;
}

static bool exports_any(const tn_module *m, const char *const *names, size_t count) {
    for (size_t i = 0; i < count; i++) {
        const Symbol *own = module_find_symbol(m, names[i]);
        if (own && symbol_is_export(own)) return true;
    }
    return false;
}

/* An executable's exports take the C library's place for every library too, the unwinder's among
 * them. The default handler has stand-ins for these, and so is safer alone. */
bool panic_would_be_captured(const LinkRequest *request) {
    static const char *const names[] = {"strlen", "memcpy", "memset", "abort"};
    return request->format == TN_FORMAT_EXECUTABLE &&
           exports_any(request->module, names, COUNT_OF(names));
}

/* libbacktrace would call the module's function of one of these names for the C library's. The
 * trace imports it weakly, which takes nothing from an archive. */
static void add_line_reader(const tn_module *m, Command *command) {
    static const char *const names[] = {"open",     "close",   "fcntl",       "fstat",  "lstat",
                                        "readlink", "mmap",    "munmap",      "memcpy", "memset",
                                        "memcmp",   "getpid",  "getpagesize", "strlen", "strcmp",
                                        "strrchr",  "strnlen", "snprintf"};
    if (exports_any(m, names, COUNT_OF(names))) return;
    command_add(command, "-Wl,-u,backtrace_create_state,-u,backtrace_pcinfo");
    command_add(command, "-Wl,--exclude-libs,libbacktrace.a");
    command_add(command, "-lbacktrace");
}

bool panic_add_to_link(const LinkRequest *request, Command *command, Scratch *scratch) {
    bool is_prebuilt = panic_is_prebuilt(request);
    const char *path = is_prebuilt ? scratch_write(scratch, "tenon_panic.o", embedded_panic->bytes,
                                                   embedded_panic->size)
                                   : scratch_path(scratch, "runtime/panic/copy.c");
    if (!path) return false;
    command_add_path(command, path);
    if (TENON_BACKTRACE && is_prebuilt && request->compile.debug_info)
        add_line_reader(request->module, command);
    return true;
}
