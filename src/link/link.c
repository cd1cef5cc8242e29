/* Lays out the linker's inputs in a scratch folder, runs it, and reads back its product. */
#include "link/link.h"

#include "link/driver.h"
#include "link/runtime.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static bool add_objects(Command *command, Scratch *scratch, const Outputs *objects) {
    for (uint32_t i = 0; i < objects->count; i++) {
        char name[32];
        snprintf(name, sizeof name, "unit%u.o", i);
        const Buffer *object = &objects->items[i];
        const char *path = scratch_write(scratch, name, object->bytes, object->length);
        if (!path) return false;
        command_add_path(command, path);
    }
    return true;
}

static const char *input_problem(const char *path) {
    struct stat status;
    if (stat(path, &status) != 0 || access(path, R_OK) != 0) return strerror(errno);
    if (S_ISDIR(status.st_mode)) return "it is a folder";
    return S_ISREG(status.st_mode) ? NULL : "it is not a regular file";
}

bool link_add_input(Command *command, const char *path) {
    const char *problem = input_problem(path);
    if (problem)
        return context_fail(command->cx, TN_ERROR_OUTPUT, "cannot read '%s': %s", path, problem);
    command_add_path(command, path);
    return true;
}

static bool add_inputs(Command *command, const tn_link_options *link) {
    for (size_t i = 0; i < link->input_count; i++)
        if (!link_add_input(command, link->inputs[i])) return false;
    return true;
}

/* Debian builds WebAssembly's compiler-rt with a stack protector, which its wasi-libc lacks. */
static bool add_stack_protector(Command *command, Scratch *scratch) {
    static const char source[] =
        "__attribute__((weak, visibility(\"hidden\"))) unsigned long __stack_chk_guard = "
        "0xff0a0d00;\n"
        "__attribute__((weak, visibility(\"hidden\"))) void __stack_chk_fail(void) {\n"
        "    __builtin_trap();\n"
        "}\n";
    if (command->cx->target->object_format != OBJECT_WASM) return true;
    const char *path = scratch_write(scratch, "stack_protector.c", source, strlen(source));
    if (path) command_add_path(command, path);
    return path;
}

/* The product has the output's own name. A Windows linker would add to one that has no suffix. */
static const char *product_path(Scratch *scratch, const LinkRequest *request) {
    const char *name = basename(request->path);
    if (strspn(name, ".") == strlen(name)) name = "unnamed";
    bool lacks_suffix = scratch->cx->target->object_format == OBJECT_COFF && !strchr(name, '.');
    Buffer relative = {.heap = &scratch->cx->heap};
    buffer_format(&relative, "product/%s%s", name, lacks_suffix ? ".exe" : "");
    const char *path = relative.failed ? NULL : scratch_path(scratch, buffer_text(&relative));
    buffer_free(&relative);
    return path;
}

static bool link_in(Scratch *scratch, Command *command, const LinkRequest *request,
                    Buffer *linked) {
    const char *product = product_path(scratch, request);
    if (!product) return false;
    driver_add_options(command, request);
    /* The folder's name differs from run to run, and must not reach the product. */
    command_add(command,
                context_format(command->cx, "-ffile-prefix-map=%s=tenon", scratch->folder));
    command_add(command, "-o");
    command_add_path(command, product);
    if (!add_objects(command, scratch, &request->objects) || !add_inputs(command, &request->link) ||
        !runtime_add_to_link(request, command, scratch) || !add_stack_protector(command, scratch))
        return false;
    driver_add_libraries(command, request);
    return driver_run(command, request, product, linked);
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
