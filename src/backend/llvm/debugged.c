/* Loads code for debuggers, with RuntimeDyld: ORC's default linker never tells a debugger that code
 * is gone.
 *
 * The pages are managed here so that no code ever takes the address of code that was unloaded. gdb
 * believes that its breakpoints are still there. It would miss them, and on taking one out it would
 * write a byte of the old code into the new. */
#include "backend/llvm/debugged.h"

#include <sys/mman.h>

/* It heads its own mapping. An object is a first section that has no contents. */
typedef struct Section {
    struct Section *next;
    size_t size;
    int protection; /* once the object is linked */
} Section;

static Section *map_section(size_t size, int protection) {
    Section *section = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (section == MAP_FAILED) return NULL;
    *section = (Section){.size = size, .protection = protection};
    return section;
}

static void *begin_object(void *state) {
    (void)state;
    return map_section(sizeof(Section), PROT_READ | PROT_WRITE);
}

static uint8_t *add_section(Section *object, size_t size, size_t alignment, int protection) {
    alignment = max_u64(alignment, _Alignof(max_align_t));
    Section *section = object ? map_section(sizeof(Section) + alignment + size, protection) : NULL;
    if (!section) return NULL;
    section->next = object->next;
    object->next = section;
    return (uint8_t *)(uintptr_t)align_up((uintptr_t)(section + 1), alignment);
}

static uint8_t *add_code(void *object, uintptr_t size, unsigned alignment, unsigned id,
                         const char *name) {
    (void)id, (void)name;
    return add_section(object, size, alignment, PROT_READ | PROT_EXEC);
}

static uint8_t *add_data(void *object, uintptr_t size, unsigned alignment, unsigned id,
                         const char *name, LLVMBool is_constant) {
    (void)id, (void)name;
    return add_section(object, size, alignment, is_constant ? PROT_READ : PROT_READ | PROT_WRITE);
}

/* True for a failure. LLVM frees the message. */
static LLVMBool protect_object(void *object, char **message) {
    for (Section *section = object; section; section = section->next) {
        if (section->protection & PROT_EXEC)
            __builtin___clear_cache((char *)section, (char *)section + section->size);
        if (mprotect(section, section->size, section->protection) == 0) continue;
        *message = llvm.CreateMessage("cannot make the code executable");
        return true;
    }
    return false;
}

/* The memory of code is given back, and its addresses stay taken. */
static void free_object(void *object) {
    for (Section *section = object, *next; section; section = next) {
        next = section->next;
        size_t size = section->size;
        bool is_reserved = section->protection & PROT_EXEC &&
                           mmap(section, size, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_FIXED,
                                -1, 0) != MAP_FAILED;
        if (!is_reserved) munmap(section, size);
    }
}

static void end_layer(void *state) {
    (void)state;
}

LLVMOrcObjectLayerRef llvm_make_debugged_layer(void *state, LLVMOrcExecutionSessionRef session,
                                               const char *triple) {
    (void)triple;
    LLVMOrcObjectLayerRef layer =
        llvm.OrcCreateRTDyldObjectLinkingLayerWithMCJITMemoryManagerLikeCallbacks(
            session, state, begin_object, end_layer, add_code, add_data, protect_object,
            free_object);
    llvm.OrcRTDyldObjectLinkingLayerRegisterJITEventListener(layer,
                                                             llvm.CreateGDBRegistrationListener());
    return layer;
}
