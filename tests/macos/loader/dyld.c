/* loader PROGRAM [ARGUMENT...]: runs a Mach-O executable, with dyld's rules for its libraries as
 * dyld's source has them. MACOS_VERSION may name another than 15. */
#include "loader.h"

#include <dlfcn.h>
#include <limits.h>
#include <link.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { LOCAL = 4, NO_LOAD = 16, ANYWHERE = -2 };

void finish_image(void *header) __asm__("__cxa_finalize");

static Image *images; /* the executable first */

void refuse(const char *what, const char *name) {
    fprintf(stderr, "loader: %s %s\n", what, name);
    exit(127);
}

int macos_version(void) {
    const char *text = getenv("MACOS_VERSION");
    return text ? (int)strtol(text, NULL, 10) : 15;
}

/* ---- Finding ---- */

static Image *image_named(const char *name) {
    Image *image = images;
    while (image && strcmp(name, image->path) != 0 &&
           !(image->install_name && strcmp(name, image->install_name) == 0))
        image = image->next;
    return image;
}

static Image *image_at(const void *address) {
    Image *image = images;
    while (image && (uintptr_t)address - (uintptr_t)image->header >= image->size)
        image = image->next;
    return image;
}

void *find_anywhere(const char *name) {
    for (const Image *image = images; image; image = image->next) {
        void *address = image->is_local ? NULL : image_export(image, name);
        if (address) return address;
    }
    return system_address(name);
}

/* ---- Loading and unloading ---- */

static Image *open_library(const char *path, int mode);

/* The run path is the executable's folder. */
static Image *open_needed(const char *name) {
    if (strstr(name, "/libSystem.")) return NULL;
    char path[PATH_MAX];
    if (strncmp(name, "@rpath/", strlen("@rpath/")) == 0 && !image_named(name)) {
        snprintf(path, sizeof path, "%.*s%s", (int)(strrchr(images->path, '/') - images->path),
                 images->path, strchr(name, '/'));
        name = path;
    }
    Image *library = open_library(name, 0);
    if (!library) refuse("cannot load", name);
    return library;
}

static Image *load(const char *path, int mode) {
    Image *image = calloc(1, sizeof *image), *twin = NULL, **link = &images;
    bool is_mapped = image && image_map(image, path);
    if (is_mapped && macos_version() < 12 && image->install_name && *image->install_name == '/')
        twin = image_named(image->install_name);
    if (twin) image_unmap(image), twin->users++;
    if (twin || !is_mapped) return free(image), twin;
    image->is_local = mode & LOCAL;
    image->users = 1;
    while (*link) link = &(*link)->next;
    *link = image;
    for (uint32_t i = 0; i < image->need_count; i++)
        image->needed[i] = open_needed(image->needs[i]);
    image_start(image);
    return image;
}

static Image *open_library(const char *path, int mode) {
    Image *image = image_named(path);
    if (!image) return mode & NO_LOAD ? NULL : load(path, mode);
    image->is_local &= (mode & LOCAL) != 0;
    image->users++;
    return image;
}

static int close_library(Image *image) {
    if (--image->users > 0 || image->has_thread_locals) return 0;
    finish_image(image->header);
    Image **link = &images;
    while (*link != image) link = &(*link)->next;
    *link = image->next;
    for (uint32_t i = 0; i < image->need_count; i++)
        if (image->needed[i]) close_library(image->needed[i]);
    image_unmap(image);
    free(image);
    return 0;
}

/* ---- Questions ---- */

static void *find_symbol(const Image *image, const char *name) {
    return (intptr_t)image == ANYWHERE ? find_anywhere(name) : image_export(image, name);
}

static const char *last_error(void) {
    return "the stand-in cannot load it";
}

/* What passes for libSystem has two headers, each with one section that holds every address. */
static int describe_system(const void *address, Dl_info *found) {
    typedef struct Header {
        uint32_t header[8], segment[18], section[20];
    } Header;
#define HEADER(flags)                                     \
    {                                                     \
        {[4] = 1, 152}, {0x19, 152, [15] = 5, 1}, {       \
            [10] = UINT32_MAX, UINT32_MAX, [16] = (flags) \
        }                                                 \
    }
    static const Header of_variables = HEADER(0), of_code = HEADER(0x80000000);
    const ElfW(Sym) *symbol = NULL;
    if (!dladdr1(address, found, (void **)&symbol, RTLD_DL_SYMENT)) return false;
    bool is_variable = symbol && ELF64_ST_TYPE(symbol->st_info) == STT_OBJECT;
    found->dli_fbase = (void *)(is_variable ? &of_variables : &of_code);
    found->dli_fname = "/usr/lib/system/libsystem_c.dylib";
    return true;
}

static int describe_address(const void *address, Dl_info *found) {
    const Image *image = image_at(address);
    if (!image) return describe_system(address, found);
    *found = (Dl_info){image->path, image->header, NULL, NULL};
    found->dli_sname = image_name_before(image, address, &found->dli_saddr);
    return true;
}

static uint32_t image_count(void) {
    uint32_t count = 0;
    for (const Image *image = images; image; image = image->next) count++;
    return count;
}

static const void *image_header(uint32_t index) {
    const Image *image = images;
    while (image && index-- > 0) image = image->next;
    return image ? image->header : NULL;
}

static void *section_data(const void *header, const char *segment, const char *name, size_t *size) {
    (void)segment;
    Contents contents = image_section(header, name);
    *size = contents.size;
    return contents.start;
}

/* ---- What Apple's unwinder asks of dyld ---- */

typedef struct UnwindSections {
    const void *header;
    Contents frames, compact;
} UnwindSections;

/* NOLINTBEGIN(bugprone-reserved-identifier) */
extern const char __start_dyld_start[], __stop_dyld_start[];

void _dyld_register_func_for_remove_image(void (*tell)(void)) {
    (void)tell;
}

/* The index of an ELF file's tables begins with a version, three encodings and their distance. As
 * on a Mac, the caller of `main` has none. */
bool _dyld_find_unwind_sections(char *address, UnwindSections *sections) {
    const Image *image = image_at(address);
    struct dl_find_object file;
    if (image) {
        *sections = (UnwindSections){image->header, image_section(image->header, "__eh_frame"),
                                     image_section(image->header, "__unwind_info")};
        return true;
    }
    if ((address >= __start_dyld_start && address < __stop_dyld_start) ||
        _dl_find_object(address, &file) != 0 || !file.dlfo_eh_frame)
        return false;
    int32_t *distance = (int32_t *)file.dlfo_eh_frame + 1;
    *sections =
        (UnwindSections){file.dlfo_map_start, {(uint8_t *)distance + *distance, SIZE_MAX}, {0}};
    return true;
}
/* NOLINTEND(bugprone-reserved-identifier) */

/* ---- The program ---- */

static int argument_count;
static char **arguments;

static int *argument_count_address(void) {
    return &argument_count;
}

static char ***arguments_address(void) {
    return &arguments;
}

const Export dyld_exports[] = {
    {"dlopen", (void *)open_library},
    {"dlclose", (void *)close_library},
    {"dlsym", (void *)find_symbol},
    {"dlerror", (void *)last_error},
    {"dladdr", (void *)describe_address},
    {"_dyld_image_count", (void *)image_count},
    {"_dyld_get_image_header", (void *)image_header},
    {"getsectiondata", (void *)section_data},
    {"_NSGetArgc", (void *)argument_count_address},
    {"_NSGetArgv", (void *)arguments_address},
    {0},
};

__attribute__((section("dyld_start"))) int main(int count, char **words) {
    if (count < 2) refuse("it needs a", "program");
    argument_count = count - 1, arguments = words + 1;
    const Image *program = load(words[1], 0);
    if (!program || !image_entry(program)) refuse("this is no executable:", words[1]);
    exit(((int (*)(int, char **))image_entry(program))(argument_count, arguments));
}
