/* Keeps the list of all images, and the process's unwinder, told of what is loaded. */
#include "jit/known.h"

#include "host/fork.h"
#include "host/thread.h"
#include "jit/image.h"

static Lock lock; /* it also keeps a fork from finding the unwinder's own lock taken */
static Image *images;

static const char *listed_name(const Object *object, const ObjectSymbol *symbol) {
    if (symbol->kind != OBJECT_FUNCTION || !symbol->section) return NULL;
    const Symbol *origin = module_symbol(object->job->module, symbol->origin);
    return origin->source_name ? origin->source_name : symbol->name;
}

static bool list_functions(Image *image, const Object *object, Arena *arena) {
    uint32_t count = 0;
    VECTOR_EACH (symbol, &object->symbols) count += symbol->kind == OBJECT_FUNCTION;
    LoadedFunction *functions = arena_allocate(arena, count * sizeof *functions);
    if (!(image->functions = functions)) return false;
    VECTOR_EACH (symbol, &object->symbols) {
        const char *name = listed_name(object, symbol);
        if (!name) continue;
        if (!(name = arena_string(arena, name, strlen(name)))) return false;
        const uint8_t *start = object->sections.items[symbol->section].address + symbol->offset;
        functions[image->function_count++] = (LoadedFunction){start, name, symbol->size};
    }
    return true;
}

bool image_make_known(Image *image, const Object *object, Arena *arena) {
    if (!list_functions(image, object, arena)) return false;
    UnwindTables tables = {.base = image->room.code};
    VECTOR_EACH (section, &object->sections) {
        if (section->kind != SECTION_FRAMES || !section->size) continue;
        tables.start = image->frames = section->address;
        tables.size = section->size;
    }
    lock_enter(&lock);
    if (image->frames && !unwinder_add(&image->unwinder, tables)) {
        lock_leave(&lock);
        return heap_refuse(&object->job->heap);
    }
    image->next = images;
    image->link = &images;
    if (images) images->link = &image->next;
    images = image;
    lock_leave(&lock);
    image->is_known = true;
    return true;
}

void image_make_unknown(Image *image) {
    lock_enter(&lock);
    if (image->frames) unwinder_remove(image->frames);
    if (image->next) image->next->link = image->link;
    *image->link = image->next;
    lock_leave(&lock);
}

static bool find_in(Image *image, const uint8_t *address, KnownFunction *found) {
    for (uint32_t i = 0; i < image->function_count; i++) {
        const LoadedFunction *function = &image->functions[i];
        if ((uintptr_t)address - (uintptr_t)function->start >= function->size) continue;
        *found = (KnownFunction){function->name,           function->start,
                                 function->size,           image,
                                 image->announcement.file, image->announcement.file_size};
        return true;
    }
    return false;
}

static bool find(const Loader *loader, const uint8_t *address, KnownFunction *found) {
    Image *image = images;
    while (image && (address < image->room.code || address >= image->table)) image = image->next;
    if (!image || (loader && image->loader != loader)) return false;
    size_t jump = ((uintptr_t)address - (uintptr_t)image->jumps) / ISA_JUMP_SIZE;
    return jump < image->jump_count ? find(loader, image->jump_targets[jump], found)
                                    : find_in(image, address, found);
}

bool jit_function_in(const Loader *loader, const void *address, KnownFunction *found) {
    lock_enter(&lock);
    bool is_found = find(loader, address, found);
    lock_leave(&lock);
    return is_found;
}

bool jit_function_at(const void *address, KnownFunction *found) {
    return jit_function_in(NULL, address, found);
}
