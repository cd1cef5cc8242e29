/* The linker's command line for each target: the host's own compiler, or clang with lld. */
#include "link/driver.h"

#include "host/file.h"
#include "host/folder.h"
#include "host/path.h"
#include "link/apple.h"
#include "link/system.h"

/* Where Debian and Ubuntu keep MinGW's libgcc, which clang does not find by itself. */
#define MINGW_GCC_FOLDERS "/usr/lib/gcc/x86_64-w64-mingw32/*-win32"

static bool is_native(const Target *target) {
    return target == target_host() || apple_is_at_home(target);
}

/* In order of preference. */
static const char *const *usual_names(const Target *target) {
    static const char *const native[] = {"cc", "gcc", "clang", NULL};
    static const char *const cross[] = {"clang-19", "clang-20", "clang-21",
                                        "clang-22", "clang",    NULL};
    return is_native(target) ? native : cross;
}

static bool is_linux(const Target *target) {
    return strcmp(target->facts.system, "linux") == 0;
}

static bool is_shared_library(const char *path) {
    const char *name = path_name(path), *suffix = strrchr(name, '.');
    return suffix && (strcmp(suffix, ".so") == 0 || strstr(name, ".so."));
}

static bool folder_has_shared_library(Scratch *scratch, const char *folder, const char *name) {
    const char *path = name[0] == ':' ? scratch_format(scratch, "%s/%s", folder, name + 1)
                                      : scratch_format(scratch, "%s/lib%s.so", folder, name);
    return path && is_shared_library(path) && file_is_regular(path);
}

static bool names_shared_library(Scratch *scratch, const tn_link_options *link) {
    for (size_t i = 0; i < link->input_count; i++)
        if (is_shared_library(link->inputs[i])) return true;
    for (size_t i = 0; i < link->library_folder_count; i++)
        for (size_t j = 0; j < link->library_count; j++)
            if (folder_has_shared_library(scratch, link->library_folders[i], link->libraries[j]))
                return true;
    return false;
}

/* A program for another machine's Linux then runs anywhere, under an emulator too. */
static bool is_static(Scratch *scratch, const LinkRequest *request, const Target *target) {
    if (request->format != TN_FORMAT_EXECUTABLE) return false;
    return request->link.link_statically ||
           (target != target_host() && target->object_format == OBJECT_ELF &&
            !names_shared_library(scratch, &request->link));
}

static void add_mingw_options(Command *command) {
    const char *newest = scratch_find_last(command->scratch, MINGW_GCC_FOLDERS);
    if (newest) command_add_joined(command, "-L", newest);
}

static void add_cross_options(Command *command, const Target *target) {
    if (target->object_format == OBJECT_WASM) {
        /* The stack comes first, so that overflowing it traps instead of overwriting the data. */
        command_add(command, "-Wl,--stack-first,-z,stack-size=8388608");
        command_add_joined(command, "--target=", target->facts.triple);
        if (!target->is_freestanding) command_add(command, "--sysroot=/usr");
        return;
    }
    bool is_mingw = target->object_format == OBJECT_COFF && !target->is_msvc;
    const char *triple = target->object_format == OBJECT_ELF ? target->facts.triple
                         : is_mingw                          ? "x86_64-w64-mingw32"
                                                             : target->llvm_triple;
    command_add_joined(command, "--target=", triple);
    command_add(command, "-fuse-ld=lld");
    if (is_mingw) add_mingw_options(command);
    /* On several threads, lld 19 and 22 sometimes zero the first data of an s390x library. */
    if (target->architecture == ARCH_S390X) command_add(command, "-Wl,--threads=1");
}

/* C files must pass vectors in the registers that Tenon's code does. */
static void add_vector_options(Command *command, const tn_context *cx) {
    const Target *target = cx->target;
    uint32_t width = target_vector_width(target, cx->cpu, cx->features);
    if (width > 16) command_add(command, width == 32 ? "-mavx" : "-mavx512f");
    if (target->architecture == ARCH_I686)
        command_add_all(command, WORDS("-march=pentium4", "-msse2"));
    if (target->architecture == ARCH_ARM && !target->is_thumb) command_add(command, "-mfpu=neon");
}

static void add_shared_options(Command *command, const Target *target) {
    if (target->object_format == OBJECT_WASM)
        command_add_all(command, WORDS("-mexec-model=reactor", "-Wl,--export-dynamic"));
    else
        command_add(command, "-shared");
    /* A library's own functions stay its own, even where the host or libc has the same names. */
    if (target->object_format == OBJECT_ELF) command_add(command, "-Wl,-Bsymbolic-functions");
}

/* gcc splits -fdebug-prefix-map=OLD=NEW at its last equals sign and clang at its first, and both
 * believe $PWD. So they are told a name for the current folder that has none. If `folder` has one,
 * that name ends as `folder` does from there on, and only what comes before is mapped. */
static void add_debug_folder(Command *command, const char *folder) {
    Scratch *scratch = command->scratch;
    int head = (int)strcspn(folder, "="), tail = (int)strlen(folder + head);
    while (tail > 0 && folder[head + tail - 1] == '/') tail--;
    if (strstr(folder + head, "/..")) {
        context_fail(command->cx, TN_ERROR_ARGUMENT,
                     "a C compiler cannot record the debug folder '%s': it has '..' after '='",
                     folder);
        command->failed = true;
        return;
    }
    const char *alias = scratch_format(scratch, "debug%.*s", tail, folder + head);
    const char *current = scratch_current_folder(scratch);
    command->folder_alias = scratch_link_current_folder(scratch, alias);
    command->failed |= !current || !command->folder_alias;
    /* This one is for inputs whose paths are absolute. */
    if (current && !strchr(current, '=') && tail == 0)
        command_add(command, scratch_format(scratch, "-fdebug-prefix-map=%s=%s", current, folder));
    /* The last option that fits counts, and the scratch folder may lie within the current one. */
    command_add(command, scratch_format(scratch, "-ffile-prefix-map=%s=tenon", scratch->folder));
    command_add(command, scratch_format(scratch, "-fdebug-prefix-map=%s/debug=%.*s",
                                        scratch->folder, head, folder));
}

/* Where the current folder can have no second name. */
static void map_current_folder(Command *command, const char *folder) {
    Scratch *scratch = command->scratch;
    const char *current = scratch_current_folder(scratch);
    if (current && (strchr(current, '=') || strchr(folder, '=')))
        context_fail(command->cx, TN_ERROR_ARGUMENT,
                     "a C compiler cannot record the debug folder '%s' for '%s': one has an '='",
                     folder, current);
    else if (current)
        command_add(command, scratch_format(scratch, "-fdebug-prefix-map=%s=%s", current, folder));
    command->failed |= tn_context_error(command->cx) != NULL;
}

/* The scratch folder's name differs from run to run, and must not reach the product. */
static void add_folder_names(Command *command, const tn_compile_options *options) {
    Scratch *scratch = command->scratch;
    bool is_renamed = options->debug_info && options->debug_folder;
    if (is_renamed && folders_can_be_linked()) {
        add_debug_folder(command, options->debug_folder);
        return;
    }
    if (is_renamed) map_current_folder(command, options->debug_folder);
    command_add(command, scratch_format(scratch, "-ffile-prefix-map=%s=tenon", scratch->folder));
}

static void add_collection(Command *command, const Target *target) {
    if (target->object_format == OBJECT_MACHO)
        command_add(command, "-Wl,-dead_strip");
    else if (!target->is_msvc)
        command_add(command, "-Wl,--gc-sections");
}

void driver_add_options(Command *command, const LinkRequest *request) {
    static const char *const levels[] = {
        [TN_O0] = "-O0", [TN_O1] = "-O1", [TN_O2] = "-O2", [TN_O3] = "-O3", [TN_OS] = "-Os"};
    const Target *target = request->module->cx->target;
    if (!is_native(target)) add_cross_options(command, target);
    if (target->object_format == OBJECT_MACHO) apple_add_options(command, request);
    /* A DLL would otherwise need libgcc's beside it, for the unwinder. A program gets the stack
     * that it has on Linux and under `tenon run`. */
    if (target->object_format == OBJECT_COFF && !target->is_msvc)
        command_add_all(command,
                        WORDS("-Wl,--no-insert-timestamp,--stack,8388608", "-static-libgcc"));
    system_add_options(command, request);
    if (request->format == TN_FORMAT_SHARED && !target->is_freestanding)
        add_shared_options(command, target);
    if (is_static(command->scratch, request, target)) command_add(command, "-static");
    if (request->compile.separate_sections) add_collection(command, target);
    /* Another driver may refuse the option, as Zig's does. */
    if (target->architecture == ARCH_AARCH64 && target->object_format == OBJECT_ELF &&
        !request->link.driver)
        command_add(command, "-Wl,--fix-cortex-a53-843419");

    /* For the C files among the inputs. */
    add_vector_options(command, request->module->cx);
    command_add(command, levels[request->compile.optimization]);
    if (request->compile.debug_info) command_add(command, "-g");
    if (request->compile.keep_frame_pointers) command_add(command, "-fno-omit-frame-pointer");
    add_folder_names(command, &request->compile);
    if (is_linux(target)) command_add(command, "-fPIC");
}

void driver_add_libraries(Command *command, const LinkRequest *request) {
    const tn_link_options *link = &request->link;
    for (size_t i = 0; i < link->library_folder_count; i++)
        command_add_joined_path(command, "-L", link->library_folders[i]);
    for (size_t i = 0; i < link->library_count; i++)
        command_add_joined(command, "-l", link->libraries[i]);
    if (is_linux(request->module->cx->target))
        command_add_all(command, WORDS("-Wl,--as-needed", "-lm", "-pthread"));
}

bool driver_run(Command *command, const LinkRequest *request) {
    const tn_link_options *link = &request->link;
    for (size_t i = 0; i < link->argument_count; i++) command_add(command, link->arguments[i]);
    return command_execute(command,
                           link->driver ? WORDS(link->driver) : usual_names(command->cx->target));
}
