/* Lays out the linker's inputs in a scratch folder, runs it, and reads back its product. */
#include "link/link.h"

#include "host/file.h"
#include "host/path.h"
#include "link/apple.h"
#include "link/driver.h"
#include "link/inputs.h"
#include "link/runtime.h"
#include "link/spare.h"
#include "link/system.h"

static bool add_objects(Command *command, Scratch *scratch, const Outputs *objects) {
    for (uint32_t i = 0; i < objects->count; i++) {
        const char *name = scratch_format(scratch, "unit%u.o", i);
        const Buffer *object = &objects->items[i];
        const char *path = scratch_write(scratch, name, object->bytes, object->length);
        if (!path) return false;
        command_add_path(command, path);
    }
    return true;
}

static bool add_inputs(Command *command, const tn_link_options *link) {
    for (size_t i = 0; i < link->input_count; i++)
        if (!input_add(command, link, i)) return false;
    return true;
}

static bool is_ascii(const char *text) {
    while (*text && (uint8_t)*text < 0x80) text++;
    return !*text;
}

/* On Windows a device's name is one in every folder, and GNU's linker knows only the names that the
 * code page can spell. A DLL records its name, and so must be made under it. */
static bool needs_other_name(const LinkRequest *request, const char *name) {
    FileFacts output;
    if (strspn(name, ".") == strlen(name)) return true;
    if (request->module->cx->target->object_format != OBJECT_COFF) return false;
    return (request->format == TN_FORMAT_EXECUTABLE && !is_ascii(name)) ||
           (file_examine(request->path, &output) == 0 && output.kind == FILE_SPECIAL);
}

/* The product has the output's own name. A Windows linker would add to one that has no suffix. */
static const char *product_path(Scratch *scratch, const LinkRequest *request) {
    const char *name = path_name(request->path);
    if (needs_other_name(request, name)) name = "unnamed";
    bool lacks_suffix = scratch->cx->target->object_format == OBJECT_COFF && !strchr(name, '.');
    return scratch_path(scratch,
                        scratch_format(scratch, "product/%s%s", name, lacks_suffix ? ".exe" : ""));
}

/* Only the linker knows all that it reads: its own folders, scripts, and what those name. ELF
 * linkers and MinGW's have been able to list it since binutils 2.35, and another still links. */
static bool run_linker(Command *command, const LinkRequest *request) {
    static const char option[] = "--dependency-file";
    const Target *target = command->cx->target;
    bool may_list = target->object_format == OBJECT_ELF ||
                    (target->object_format == OBJECT_COFF && target == target_host());
    if (may_list && spare_is_needed(request)) {
        uint32_t word_count = command->words.count;
        const char *list = scratch_path(command->scratch, "read");
        if (!list) return false;
        command_add(command, "-Xlinker");
        command_add(command, scratch_format(command->scratch, "%s=%s", option, list));
        if (driver_run(command, request)) return spare_listed_files(request, list);
        if (!strstr(buffer_text(&command->transcript), option)) return command_fail(command);
        command->words.count = word_count;
    }
    return driver_run(command, request) || command_fail(command);
}

static bool link_in(Scratch *scratch, Command *command, const LinkRequest *request,
                    Buffer *linked) {
    bool is_apple = scratch->cx->target->object_format == OBJECT_MACHO;
    if (!system_check(request, scratch) || (is_apple && !apple_check(request))) return false;
    command->product = product_path(scratch, request);
    driver_add_options(command, request);
    command_add(command, "-o");
    command_add(command, command->product);
    if (!add_objects(command, scratch, &request->objects) || !add_inputs(command, &request->link) ||
        !runtime_add_to_link(request, command, scratch))
        return false;
    driver_add_libraries(command, request);
    return system_add_supplies(command, request) && spare_found_files(request, scratch) &&
           run_linker(command, request) && command_read_product(command, linked) &&
           (!is_apple || apple_keep_debug_info(command, request));
}

bool link_objects(const LinkRequest *request, Buffer *linked) {
    Scratch scratch;
    if (!scratch_open(&scratch, request->module->cx)) return false;
    Command command = command_new(&scratch);
    bool done = link_in(&scratch, &command, request, linked);
    command_free(&command);
    scratch_close(&scratch);
    return done;
}
