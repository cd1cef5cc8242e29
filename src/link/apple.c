/* Apple's linker leaves debug information in the objects, which are about to go. dsymutil gathers
 * it into a bundle, and a C compiler runs that after any link for which it has compiled a source.
 */
#include "link/apple.h"

#include "host/file.h"
#include "host/folder.h"
#include "host/log_file.h"
#include "host/path.h"

#include <errno.h>

static const char *const bundle_folders[] = {"", "/Contents", "/Contents/Resources",
                                             "/Contents/Resources/DWARF"};

bool apple_is_at_home(const Target *target) {
    return target->object_format == OBJECT_MACHO && target_host()->object_format == OBJECT_MACHO;
}

static bool says_where_sdk_is(const tn_link_options *link) {
    for (size_t i = 0; i < link->argument_count; i++)
        if (strstr(link->arguments[i], "sysroot")) return true;
    return link->driver || environment_value("SDKROOT");
}

bool apple_check(const LinkRequest *request) {
    tn_context *cx = request->module->cx;
    if (request->link.link_statically && request->format == TN_FORMAT_EXECUTABLE)
        return context_fail(cx, TN_ERROR_TARGET, "%s has no static executables",
                            cx->target->facts.triple);
    return apple_is_at_home(cx->target) || says_where_sdk_is(&request->link) ||
           context_fail(cx, TN_ERROR_OUTPUT,
                        "linking for %s needs a macOS SDK: set SDKROOT to its folder, or make an "
                        "object and link that",
                        cx->target->facts.triple);
}

/* As on Linux, a library is known by the path that it was made at, and may need its host's names.
 */
void apple_add_options(Command *command, const LinkRequest *request) {
    const Target *target = command->cx->target;
    if (apple_is_at_home(target))
        command_add_all(command,
                        WORDS("-arch", target->architecture == ARCH_AARCH64 ? "arm64" : "x86_64"));
    if (request->format == TN_FORMAT_SHARED)
        command_add_all(command, WORDS("-Wl,-undefined,dynamic_lookup", "-Xlinker", "-install_name",
                                       "-Xlinker", request->path));
    if (!request->compile.debug_info) return;
    static const char source[] = "typedef int nothing;\n";
    command_add(command, scratch_write(command->scratch, "tenon_debug.c", source, strlen(source)));
}

static const char *debug_file_of(Scratch *scratch, const char *path) {
    return scratch_format(scratch, "%s.dSYM%s/%s", path,
                          bundle_folders[COUNT_OF(bundle_folders) - 1], path_name(path));
}

static int write_bundle(Scratch *scratch, const char *path, const Buffer *contents) {
    for (size_t i = 0; i < COUNT_OF(bundle_folders); i++) {
        const char *folder = scratch_format(scratch, "%s.dSYM%s", path, bundle_folders[i]);
        int error = folder ? folder_make(folder, FOLDER_PLAIN) : ENOMEM;
        if (error && error != EEXIST) return error;
    }
    const char *file = debug_file_of(scratch, path);
    return file ? file_replace(file, contents->bytes, contents->length, FILE_PLAIN) : ENOMEM;
}

/* A device or a pipe has nothing beside it, and another driver may make no bundle. */
bool apple_keep_debug_info(const Command *command, const LinkRequest *request) {
    FileFacts output;
    if (!request->compile.debug_info ||
        (file_examine(request->path, &output) == 0 && output.kind != FILE_REGULAR))
        return true;
    const char *made = debug_file_of(command->scratch, command->product);
    if (!made || !file_is_regular(made)) return made;
    Buffer contents = {.heap = &command->cx->heap};
    int error = file_read(made, &contents);
    if (!error) error = write_bundle(command->scratch, request->path, &contents);
    buffer_free(&contents);
    return !error || context_fail(command->cx, TN_ERROR_OUTPUT, "cannot write '%s.dSYM': %s",
                                  request->path, strerror(error));
}
