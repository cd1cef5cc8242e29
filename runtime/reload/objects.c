/* The objects that a host allocates or registers. */
#include "runtime/problem.h"
#include "runtime/reload/reloadable.h"

#include <stdlib.h>

/* There is always a byte, so that no two have one address. */
uint8_t *tn_rt_allocate_values(const tn_descriptor *type, size_t count, size_t header,
                               void **allocation) {
    size_t size, alignment = type->alignment ? type->alignment : 1;
    bool is_aligned = alignment <= _Alignof(max_align_t) && header % alignment == 0;
    *allocation = NULL;
    if (__builtin_mul_overflow(count, type->size, &size) || size > PTRDIFF_MAX / 2) return NULL;
    if (!(*allocation = calloc(1, header + (size ? size : 1) + (is_aligned ? 0 : alignment))))
        return NULL;
    uint8_t *start = (uint8_t *)*allocation + header;
    return start + (-(uintptr_t)start & (alignment - 1));
}

static bool check_type(const tn_reloadable *library, const tn_descriptor *type, size_t count,
                       tn_problem *problem) {
    if (!tn_rt_is_idle(library, problem)) return false;
    if (!type) return FAIL_WITH(problem, TN_STATUS_MISMATCH, "the object's type is null");
    /* One from an earlier version has been unloaded, and cannot even be read. */
    uint32_t flags = 0;
    if (!tn_rt_catalog_has(&library->running->catalog, type)) {
        Peek peek = tn_rt_peek(&flags, (uintptr_t)&type->flags, sizeof flags);
        if (!((peek == PEEK_NOT_ALLOWED ? type->flags : flags) & TN_TRAIT_HOST))
            return FAIL_WITH(problem, TN_STATUS_MISMATCH,
                             "an object's type must be the host's, or from the running version");
    }
    if (type->size == 0 && (type->kind == TN_KIND_OPAQUE || type->kind == TN_KIND_FUNCTION))
        return FAIL_WITH(problem, TN_STATUS_MISMATCH, "%s has no size", type->name);
    return !type->size || count <= PTRDIFF_MAX / 2 / type->size ||
           FAIL_WITH(problem, TN_STATUS_TOO_LARGE, "so many of %s do not fit in memory",
                     type->name);
}

static tn_object *add_object(tn_object model, tn_problem *problem) {
    tn_reloadable *library = model.library;
    tn_object *object = model.block.address ? malloc(sizeof *object) : NULL;
    model.block.size = model.count * model.block.type->size;
    model.previous = library->last_object;
    if (object) *object = model;
    if (!object || !tn_rt_blocks_add(&library->objects, &object->block)) {
        free(object);
        free(model.allocation);
        tn_rt_fail_memory(problem);
        return NULL;
    }
    *(model.previous ? &model.previous->next : &library->first_object) = object;
    tn_rt_succeed(problem);
    return library->last_object = object;
}

tn_object *tn_object_new(tn_reloadable *library, const tn_descriptor *type, size_t count,
                         tn_problem *problem) {
    if (!check_type(library, type, count, problem)) return NULL;
    tn_object model = {.block.type = type, .library = library, .count = count};
    uint8_t *values = model.block.address =
        tn_rt_allocate_values(type, count, 0, &model.allocation);
    if (values && count) tn_rt_write_first_value(&library->running->catalog, type, values);
    for (size_t i = 1; values && type->size && i < count; i++)
        memcpy(values + i * type->size, values, type->size);
    return add_object(model, problem);
}

tn_object *tn_object_register(tn_reloadable *library, const tn_descriptor *type, void *address,
                              size_t count, tn_problem *problem) {
    if (!check_type(library, type, count, problem)) return NULL;
    size_t size = count * type->size;
    const char *fault = !address ? "is null"
                        : tn_rt_room_in_release(&library->running->release, (uintptr_t)address)
                            ? "is the library's own"
                        : tn_object_at(library, address) ||
                                (size && tn_object_at(library, (char *)address + size - 1))
                            ? "is that of another object"
                            : NULL;
    if (!fault)
        return add_object((tn_object){.block = {.address = address, .type = type},
                                      .library = library,
                                      .count = count,
                                      .is_registered = true},
                          problem);
    tn_rt_fail(problem, TN_STATUS_INVALID_VALUE, "the address of the %s %s", type->name, fault);
    return NULL;
}

void tn_rt_free_object(tn_object *object) {
    tn_reloadable *library = object->library;
    *(object->previous ? &object->previous->next : &library->first_object) = object->next;
    *(object->next ? &object->next->previous : &library->last_object) = object->previous;
    tn_rt_blocks_remove(&library->objects, &object->block);
    free(object->allocation);
    free(object);
}

void tn_object_release(tn_object *object) {
    if (!object || object->is_released) return;
    object->is_released = true;
    const Block *block = &object->block;
    tn_witness destroy =
        (tn_witness)tn_rt_detail(&object->library->running->catalog, block->type)->destroy;
    for (size_t i = 0; destroy && !object->is_registered && i < object->count; i++) {
        uint8_t *value = block->address + i * block->type->size;
        destroy(value, value, NULL);
    }
    if (!object->library->is_reloading) tn_rt_free_object(object);
}

void *tn_object_address(const tn_object *object) {
    return object ? object->block.address : NULL;
}

const tn_descriptor *tn_object_type(const tn_object *object) {
    return object ? object->block.type : NULL;
}

tn_object *tn_object_at(const tn_reloadable *library, const void *address) {
    return library ? (tn_object *)tn_rt_block_at(&library->objects, (uintptr_t)address) : NULL;
}

void tn_rt_free_orphans(Orphan *orphans) {
    for (Orphan *next; orphans; orphans = next) {
        next = orphans->next;
        free(orphans);
    }
}
