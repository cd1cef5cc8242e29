/* Checks each input, and finds a way to name it that the C compiler cannot misread. */
#include "link/inputs.h"

#include "host/file.h"
#include "host/folder.h"
#include "host/path.h"

#include <errno.h>

/* In the scratch folder, it leads to the current one. */
#define USERS_FOLDER "current"

bool input_is_preprocessed(const char *path) {
    return path_has_suffix(path, WORDS(".c", ".S", ".sx", ".cc", ".cp", ".cpp", ".cxx", ".c++",
                                       ".C", ".CPP", ".m", ".mm"));
}

static const char *problem_with(const char *path) {
    FileFacts facts;
    int error = file_examine(path, &facts);
    if (error || !facts.is_readable) return strerror(error ? error : EACCES);
    if (facts.kind == FILE_FOLDER) return "it is a folder";
    return facts.kind == FILE_REGULAR ? NULL : "it is not a regular file";
}

/* From the scratch folder, with a slash at its end. */
static const char *way_to_current_folder(Scratch *scratch) {
    if (folders_can_be_linked())
        return scratch_link_current_folder(scratch, USERS_FOLDER) ? USERS_FOLDER "/" : NULL;
    const char *current = scratch_current_folder(scratch);
    return current ? scratch_format(scratch, "%s/", current) : NULL;
}

/* gcc and clang pass a source's bare name on to their next stage, which takes @NAME for a file of
 * options. So they get a source with a plain name that includes the other. */
static bool add_through_include(Command *command, const char *path, size_t index) {
    Scratch *scratch = command->scratch;
    if (strpbrk(path, "\"\r\n"))
        return context_fail(command->cx, TN_ERROR_OUTPUT,
                            "a C compiler cannot be given '%s': its name begins with '@', and its "
                            "path has a quote or a line break",
                            path);
    const char *way = path_is_absolute(path) ? "" : way_to_current_folder(scratch);
    if (!way) return false;
    const char *text = scratch_format(scratch, "#include \"%s%s\"\n", way, path);
    const char *name = scratch_format(scratch, "input%zu%s", index, strrchr(path, '.'));
    command_add(command, text ? scratch_write(scratch, name, text, strlen(text)) : NULL);
    command_add(command, scratch_format(
                             scratch, "-ffile-prefix-map=%s/" USERS_FOLDER "/=", scratch->folder));
    return !command->failed;
}

bool input_add(Command *command, const tn_link_options *link, size_t index) {
    const char *path = link->inputs[index], *problem = problem_with(path);
    if (problem)
        return context_fail(command->cx, TN_ERROR_OUTPUT, "cannot read '%s': %s", path, problem);
    if (path_name(path)[0] == '@' && path_has_suffix(path, WORDS(".i", ".ii")))
        return context_fail(command->cx, TN_ERROR_OUTPUT,
                            "a C compiler cannot be given '%s': its name begins with '@'", path);
    if (path_name(path)[0] == '@' && input_is_preprocessed(path))
        return add_through_include(command, path, index);
    if (command->cx->target->is_freestanding && path_has_suffix(path, WORDS(".ld", ".lds")))
        command_add(command, "-T");
    command_add_path(command, path);
    return true;
}

const char *input_own_path(const Scratch *scratch, const char *named) {
    static const char way_back[] = "/" USERS_FOLDER "/";
    size_t length = strlen(scratch->folder);
    if (strncmp(named, scratch->folder, length) != 0) return named;
    named += length;
    return strncmp(named, way_back, strlen(way_back)) == 0 ? named + strlen(way_back) : NULL;
}
