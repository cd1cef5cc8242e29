/* Gathers an object's sections into a file's, and gives those their addresses. Zeros come last
 * in both orders, for lld finds the section at an address by halving the list. */
#include "object/macho_writer.h"

#include <stdlib.h>

/* Zero if the file has too many. */
static uint32_t number_for(MachoLayout *layout, MachoSection wanted) {
    for (uint32_t i = 0; i < layout->section_count; i++) {
        if (!macho_is_same_section(&layout->sections[i], &wanted)) continue;
        layout->sections[i].flags |= wanted.flags;
        return i + 1;
    }
    if (layout->section_count == MACHO_MOST_SECTIONS) return 0;
    layout->sections[layout->section_count] = wanted;
    return ++layout->section_count;
}

static bool gather(const Object *object, MachoLayout *layout, bool zeros) {
    for (uint32_t i = 1; i < object->sections.count; i++) {
        const Section *section = &object->sections.items[i];
        MachoSection wanted = macho_section_for(section);
        if (section->size == 0 || macho_is_zeros(&wanted) != zeros) continue;
        layout->in_turn[i] =
            (MachoPlace){i, number_for(layout, wanted), macho_startup_rank(section), 0};
        if (!layout->in_turn[i].number)
            return job_fail(object->job, TN_ERROR_LIMIT, "a Mach-O object has at most %d sections",
                            MACHO_MOST_SECTIONS);
    }
    return true;
}

static int compare_places(const void *left, const void *right) {
    const MachoPlace *a = left, *b = right;
    if (a->number != b->number) return a->number < b->number ? -1 : 1;
    if (a->rank != b->rank) return a->rank < b->rank ? -1 : 1;
    return (a->section > b->section) - (a->section < b->section);
}

static void give_offsets(const Object *object, MachoLayout *layout) {
    qsort(layout->in_turn, object->sections.count, sizeof *layout->in_turn, compare_places);
    for (uint32_t i = 0; i < object->sections.count; i++) {
        MachoPlace *place = &layout->in_turn[i];
        if (!place->number) continue;
        const Section *part = &object->sections.items[place->section];
        MachoSection *whole = &layout->sections[place->number - 1];
        place->offset = align_up(whole->size, part->alignment);
        whole->size = place->offset + part->size;
        whole->alignment_log2 =
            (uint32_t)max_u64(whole->alignment_log2, floor_log2(part->alignment));
        layout->places[place->section] = *place;
    }
}

static void give_addresses(MachoLayout *layout) {
    for (uint32_t i = 0; i < layout->section_count; i++) {
        MachoSection *section = &layout->sections[i];
        section->address = align_up(layout->memory_size, (uint64_t)1 << section->alignment_log2);
        layout->memory_size = section->address + section->size;
        if (!macho_is_zeros(section)) layout->file_size = layout->memory_size;
    }
}

bool macho_lay_out(Object *object, MachoLayout *layout) {
    uint32_t count = object->sections.count;
    *layout = (MachoLayout){
        .sections = ARENA_ARRAY(&object->arena, MachoSection, min_u64(count, MACHO_MOST_SECTIONS)),
        .places = ARENA_ARRAY(&object->arena, MachoPlace, count),
        .in_turn = ARENA_ARRAY(&object->arena, MachoPlace, count)};
    if (!layout->sections || !layout->places || !layout->in_turn ||
        !gather(object, layout, false) || !gather(object, layout, true))
        return false;
    give_offsets(object, layout);
    give_addresses(layout);
    return layout->file_size <= INT32_MAX ||
           job_fail(object->job, TN_ERROR_LIMIT, "the object's sections reach 2 GiB");
}
