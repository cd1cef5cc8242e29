/* Writes out the runtime's sources for a linker. */
#include "link/runtime.h"

#include "base/embedded.h"
#include "code/runtime.h"
#include "host/file.h"
#include "host/path.h"
#include "ir/symbol.h"
#include "link/panic.h"
#include "runtime/dispatch.h"
#include "runtime/panic.h"

#include <stdio.h>
#include <string.h>

extern const EmbeddedFile embedded_runtime[];

static void include_sources(Buffer *unit, const char *sources) {
    for (const char *end; (end = strchr(sources, ' ')); sources = end + 1) {
        char line[64];
        snprintf(line, sizeof line, "#include \"runtime/%.*s\"\n", (int)(end - sources), sources);
        if (!strstr(buffer_text(unit), line)) buffer_add(unit, line);
    }
}

typedef struct Needs {
    Buffer unit;
    bool can_panic;
    const char *first; /* the name of a function that needs the unit, or NULL */
} Needs;

/* An entry point's guard shares its state, where it has any, with the panic code. */
static void add_needs_of_function(const RuntimeFunction *function, Needs *needs) {
    include_sources(&needs->unit, function->sources);
    if (!needs->first && function->sources[0]) needs->first = function->name;
    needs->can_panic |=
        function->address == (void *)tn_rt_panic || function->address == (void *)tn_rt_dispatch;
}

/* A collector may be among the inputs as source, which is not searched. */
static void add_needs_of_module(const tn_module *m, Needs *needs) {
    if (m->cx->has_managed) add_needs_of_function(runtime_find("tn_visit_roots"), needs);
    for (SymbolId id = 1; id < m->symbols.count; id++) {
        const Symbol *symbol = module_symbol(m, id);
        if (!symbol_is_import(symbol) || !symbol->use_count || !symbol->name) continue;
        const RuntimeFunction *function = runtime_find(symbol->name);
        if (function) add_needs_of_function(function, needs);
    }
}

/* Every object format keeps the names that it imports as text with a zero after it. */
static void add_needs_of_object(const char *path, Needs *needs) {
    Buffer object = {.heap = needs->unit.heap};
    if (file_read(path, &object) == 0 && object.length > 0) {
        const char *at = buffer_text(&object), *end = at + object.length;
        for (; at < end && (at = memchr(at, 't', (size_t)(end - at))); at++) {
            const RuntimeFunction *function = runtime_find(at);
            if (function) add_needs_of_function(function, needs);
        }
    }
    needs->unit.failed |= object.failed;
    buffer_free(&object);
}

static void add_needs_of_inputs(const tn_link_options *link, Needs *needs) {
    for (size_t i = 0; i < link->input_count; i++) {
        if (path_has_suffix(link->inputs[i], WORDS(".o", ".obj", ".a", ".lib")))
            add_needs_of_object(link->inputs[i], needs);
    }
}

static bool brings_own_runtime(const tn_link_options *link) {
    for (size_t i = 0; i < link->input_count; i++)
        if (!strcmp(path_name(link->inputs[i]), "libtenon.a") ||
            !strcmp(path_name(link->inputs[i]), "libtenon-runtime.a"))
            return true;
    for (size_t i = 0; i < link->library_count; i++)
        if (!strcmp(link->libraries[i], "tenon") || !strcmp(link->libraries[i], "tenon-runtime"))
            return true;
    return false;
}

static bool add_sources(Command *command, Scratch *scratch) {
    for (const EmbeddedFile *file = embedded_runtime; file->name; file++)
        if (!scratch_write(scratch, file->name, file->bytes, file->size)) return false;
    const char *headers = scratch_path(scratch, "include");
    if (!headers) return false;
    command_add_joined(command, "-I", scratch->folder);
    command_add_joined(command, "-I", headers);
    /* Guards, traces and exceptions need the tables, which clang makes for these only if asked. */
    Architecture architecture = scratch->cx->target->architecture;
    if (architecture == ARCH_S390X || architecture == ARCH_ARM)
        command_add(command, "-fasynchronous-unwind-tables");
    return true;
}

/* The sources are compiled as one unit, since starting the compiler is most of what each costs. */
static bool add_unit(Command *command, Scratch *scratch, const Buffer *unit) {
    const char *path = scratch_write(scratch, "tenon_runtime.c", unit->bytes, unit->length);
    if (path) command_add_path(command, path);
    return path;
}

/* Descriptors and patterns are mostly pointers, and a relocation is three times a pointer's size
 * unless it is packed. Only this machine's loader is known to unpack them, and GNU ld 2.40 packs
 * them only for x86. */
static void pack_relocations(const LinkRequest *request, Command *command) {
    if (loader_unpacks_relocations() && command->cx->target == target_host() &&
        target_host()->architecture == ARCH_X86_64 && !request->link.driver)
        command_add(command, "-Wl,-z,pack-relative-relocs");
}

static bool meet_needs(const LinkRequest *request, Command *command, Scratch *scratch,
                       const Needs *needs) {
    const Buffer *unit = &needs->unit;
    bool panics = needs->can_panic && (unit->length > 0 || !panic_would_be_captured(request));
    /* Metadata points into the library that made it, and dlclose would not tell the runtime. */
    if (request->format == TN_FORMAT_SHARED && scratch->cx->target->object_format == OBJECT_ELF &&
        strstr(buffer_text(unit), "/registry.c"))
        command_add(command, "-Wl,-z,nodelete");
    if (brings_own_runtime(&request->link)) {
        /* It is imported weakly, or has a placeholder, and so takes nothing from an archive. */
        bool is_apple = scratch->cx->target->object_format == OBJECT_MACHO;
        if (panics)
            command_add(command, is_apple ? "-Wl,-u,_tn_call_guarded" : "-Wl,-u,tn_rt_panic");
        return true;
    }
    const Target *target = scratch->cx->target;
    if (target->is_freestanding)
        return !needs->first ||
               context_fail(scratch->cx, TN_ERROR_TARGET,
                            "the program uses %s of Tenon's runtime, which needs the C library "
                            "that %s lacks",
                            needs->first, target->facts.triple);
    if (unit->length > 0) pack_relocations(request, command);
    bool compiles = unit->length > 0 || (panics && !panic_is_prebuilt(request));
    return (!compiles || add_sources(command, scratch)) &&
           (unit->length == 0 || add_unit(command, scratch, unit)) &&
           (!panics || panic_add_to_link(request, command, scratch));
}

bool runtime_add_source(Command *command, const char *name) {
    const EmbeddedFile *file = embedded_runtime;
    while (strcmp(file->name, name) != 0) file++;
    const char *path = scratch_write(command->scratch, name, file->bytes, file->size);
    if (path) command_add_path(command, path);
    return path;
}

RuntimeNeed runtime_need(tn_module *m) {
    Needs needs = {.unit.heap = &m->cx->heap};
    add_needs_of_module(m, &needs);
    buffer_free(&needs.unit);
    return needs.first ? NEEDS_SOURCES : needs.can_panic ? NEEDS_PANIC : NEEDS_NOTHING;
}

bool runtime_add_to_link(const LinkRequest *request, Command *command, Scratch *scratch) {
    Needs needs = {.unit.heap = &scratch->cx->heap};
    add_needs_of_module(request->module, &needs);
    add_needs_of_inputs(&request->link, &needs);
    bool done = !needs.unit.failed && meet_needs(request, command, scratch, &needs);
    buffer_free(&needs.unit);
    return done;
}
