/* Lays out the linker's inputs in a scratch folder, runs it, and reads back its product. */
#include "output/link.h"

#include "base/file.h"
#include "output/driver.h"
#include "output/runtime.h"
#include "output/scratch.h"

#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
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

static bool add_inputs(Command *command, const tn_link_options *link) {
    for (size_t i = 0; i < link->input_count; i++) {
        if (access(link->inputs[i], R_OK) != 0)
            return context_fail(command->cx, TN_ERROR_OUTPUT, "cannot read '%s': %s",
                                link->inputs[i], strerror(errno));
        command_add_path(command, link->inputs[i]);
    }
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

    const char *chosen[] = {request->link.driver, NULL};
    if (!command_execute(command, chosen[0] ? chosen : driver_names(command->cx->target)))
        return false;
    int error = file_read(product, linked);
    return !error || context_fail(command->cx, TN_ERROR_OUTPUT,
                                  "cannot read what the linker made: %s", strerror(error));
}

bool link_objects(const LinkRequest *request, Buffer *linked) {
    tn_context *cx = request->module->cx;
    Arena arena = {.heap = &cx->heap};
    /* An interrupt from the terminal ends the linker at once, and this thread when it has tidied.
     */
    sigset_t interrupt, former;
    sigemptyset(&interrupt);
    sigaddset(&interrupt, SIGINT);
    pthread_sigmask(SIG_BLOCK, &interrupt, &former);

    Scratch scratch;
    bool done = scratch_open(&scratch, cx, &arena);
    if (done) {
        Command command = command_new(cx, &arena);
        done = link_in(&scratch, &command, request, linked);
        command_free(&command);
        scratch_close(&scratch);
    }
    pthread_sigmask(SIG_SETMASK, &former, NULL);
    arena_free(&arena);
    return done;
}
