/* The one loader: puts an Object of any back end into this process, as a linker and the system's
 * loader would between them. A call that fails has failed the object's job. */
#pragma once

#include "debug/line_table.h"
#include "host/unwinder.h"
#include "jit/debugger.h"
#include "jit/locals.h"
#include "jit/memory.h"

/* Where a module's symbols are. Each array is by SymbolId. A thread-local's address is that of a
 * ThreadLocal. */
typedef struct Binding {
    /* A reference to an import, or to any symbol that has an address here, goes to that address,
     * which may be far away. Only a weak or an unused import has NULL. */
    void **bound;
    void **defined;     /* where the loader has put the image's own */
    uint8_t *exposures; /* Exposure */
} Binding;

/* What a JIT's images share. */
typedef struct Loader {
    Memory memory;
    SystemLibraries system;
    Debugger debugger;
    bool writes_perf_map, writes_jitdump;
} Loader;

typedef struct LoadedFunction {
    const uint8_t *start;
    const char *name;
    uint64_t size;
} LoadedFunction;

/* A zeroed one is empty, and it must not move. */
typedef struct Image {
    Room room;
    uint64_t data_size;
    uint8_t *spare, *table; /* among its code */
    ThreadLocals locals;

    /* If it is given a count before it is placed: jumps, each through a pointer that may change. */
    uint32_t jump_count;
    uint8_t *jumps;
    _Atomic(void *) *jump_targets;

    const uint8_t *frames; /* once the process knows of it */
    UnwinderEntry unwinder;
    Announcement announcement; /* only with debug information */
    const LoadedFunction *functions;
    uint32_t function_count;
    tn_optimization optimization;
    LineTable *lines; /* once they have been asked for */
    const Loader *loader;
    bool is_known;
    struct Image *next, **link; /* among all of the process's, so its neighbours change them */
} Image;

/* Gives each section its address, and fills in `defined`. The image gets `spare_size` bytes of code
 * that are the caller's to write. The arena lasts as long as the image. */
bool image_place(Image *image, Loader *loader, Object *object, uint64_t spare_size,
                 const Binding *binding, Arena *arena);
/* Then, once all is bound: fills it, and makes it known to unwinders and debuggers. */
bool image_fill(Image *image, Loader *loader, Object *object, const Binding *binding, Arena *arena);
void image_free(Image *image, Loader *loader);

/* NULL without debug information, or if memory runs out. */
const LineTable *image_lines(Image *image, Loader *loader);

static inline uint8_t *image_writable(const Image *image, const uint8_t *code) {
    return image->room.writable_code + (code - image->room.code);
}

/* ---- Within the loader ---- */

/* The zeros that follow the unwind tables. */
enum { FRAMES_END_SIZE = 4 };

/* An entry of an image's table. Code calls it, or loads the address from it; or it is the
 * ThreadLocal that code passes on, or the descriptor before that. */
typedef union TableEntry {
    struct {
        uint8_t jump[ISA_NEAR_JUMP_SIZE];
        const void *address;
    };
    ThreadLocal local;
    ThreadDescriptor descriptor;
} TableEntry;

/* relocate.c: copies each section's contents, and settles their fixups. */
bool image_relocate(Image *image, Loader *loader, Object *object, const Binding *binding);

/* known.c: the images of the whole process. */
bool image_make_known(Image *image, const Object *object, Arena *arena);
void image_make_unknown(Image *image);
