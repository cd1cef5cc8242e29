/* The arithmetic of layout: ordering and placing fields, and choosing niches and tags.
 *
 * The compiler and the runtime both include this, which is why a type instantiated at run time has
 * the layout it would have had at compile time. It is freestanding and allocates nothing. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/* Sizes saturate here instead of wrapping, and a size in bits still fits in 64. */
#define LAYOUT_TOO_LARGE ((uint64_t)1 << 60)

/* An undefined value must still hold a valid one in its niche. A type larger than this has none,
 * so that a large undefined global stays all zeros and takes no room in a file. */
enum { LAYOUT_LARGEST_WITH_NICHE = 1 << 16 };

/* Some bytes of a type, read as an unsigned integer, and the run of values they never hold. */
typedef struct Niche {
    uint64_t offset;
    uint32_t size; /* 1, 2, 4 or 8; zero when the type has no niche */
    uint64_t first, count;
    uint64_t valid; /* a value that they may hold */
} Niche;

/* Where an optional or a tagged union keeps its tag. Stored plainly, it is the enumerator's value,
 * or for an optional 0 or 1. In a niche, which needs enumerators that count from 0, the variants
 * other than `untagged` are `first`, `first + 1` and so on, and any other value means `untagged`.
 */
typedef struct Tag {
    uint64_t offset;
    uint32_t size; /* 1 to 16; zero when there is at most one variant and nothing is stored */
    bool in_niche;
    uint32_t untagged;
    uint64_t first;
} Tag;

/* All that layout needs to know of a type. */
typedef struct LayoutShape {
    uint64_t size;
    uint32_t alignment;
    Niche niche;
} LayoutShape;

/* A field or a variant. The functions below read its shape and set its offset. */
typedef struct LayoutMember {
    LayoutShape shape;
    uint64_t offset;
} LayoutMember;

/* ---- Sizes ---- */

static inline uint64_t layout_max(uint64_t a, uint64_t b) {
    return a > b ? a : b;
}

static inline uint64_t layout_align(uint64_t offset, uint32_t alignment) {
    return (offset + alignment - 1) & -(uint64_t)alignment;
}

static inline uint64_t layout_end(uint64_t offset, uint64_t size) {
    return offset + size < LAYOUT_TOO_LARGE ? offset + size : LAYOUT_TOO_LARGE;
}

/* The shape of something whose contents reach to `end`. */
static inline LayoutShape layout_shape(uint64_t end, uint32_t alignment, Niche niche) {
    LayoutShape shape = {.size = layout_align(end, alignment), .alignment = alignment};
    if (niche.count && shape.size <= LAYOUT_LARGEST_WITH_NICHE) shape.niche = niche;
    return shape;
}

static inline uint32_t layout_alignment(const LayoutMember *members, uint32_t count,
                                        uint32_t at_least) {
    for (uint32_t i = 0; i < count; i++)
        if (members[i].shape.alignment > at_least) at_least = members[i].shape.alignment;
    return at_least;
}

/* ---- Niches ---- */

/* A byte that is 0 or 1: a bool, or the tag of an optional. */
static inline LayoutShape layout_flag(void) {
    return (LayoutShape){1, 1, {.size = 1, .first = 2, .count = 254}};
}

/* Keeps in `best` the roomier of it and the niche of a field at `offset`. */
static inline void layout_offer_niche(Niche *best, const Niche *offered, uint64_t offset) {
    if (offered->count <= best->count) return;
    *best = *offered;
    best->offset += offset;
}

/* What stands for a variant other than the untagged one. */
static inline uint64_t layout_niche_value(const Tag *tag, uint32_t variant) {
    return tag->first + variant - (variant > tag->untagged);
}

/* ---- Arrays, structs and unions. `alignment` is the least that the whole may have. ---- */

static inline LayoutShape layout_array(const LayoutShape *element, uint64_t length) {
    uint64_t size;
    if (__builtin_mul_overflow(element->size, length, &size) || size > LAYOUT_TOO_LARGE)
        size = LAYOUT_TOO_LARGE;
    return layout_shape(size, element->alignment, length ? element->niche : (Niche){0});
}

/* Places the members whose alignment is among the bits of `alignments`, from `end` on. */
static inline uint64_t layout_place(LayoutMember *members, uint32_t count, uint32_t alignments,
                                    uint64_t end) {
    for (LayoutMember *member = members; member < members + count; member++) {
        if (!(member->shape.alignment & alignments)) continue;
        member->offset = layout_align(end, member->shape.alignment);
        end = layout_end(member->offset, member->shape.size);
    }
    return end;
}

/* Reordering puts the most aligned fields first, and keeps the order of equally aligned ones. */
static inline LayoutShape layout_struct(LayoutMember *members, uint32_t count, uint32_t alignment,
                                        bool reorder) {
    uint32_t waiting = 0;
    for (uint32_t i = 0; i < count; i++) waiting |= members[i].shape.alignment;
    uint64_t end = 0;
    while (waiting) {
        uint32_t next = reorder ? 0x80000000U >> __builtin_clz(waiting) : waiting;
        end = layout_place(members, count, next, end);
        waiting &= ~next;
    }
    Niche niche = {0};
    for (uint32_t i = 0; i < count; i++)
        layout_offer_niche(&niche, &members[i].shape.niche, members[i].offset);
    return layout_shape(end, layout_alignment(members, count, alignment), niche);
}

/* Puts every member at the start, and returns the index of the largest. There is at least one. */
static inline uint32_t layout_overlay(LayoutMember *members, uint32_t count) {
    uint32_t largest = 0;
    for (uint32_t i = 0; i < count; i++) {
        members[i].offset = 0;
        if (members[i].shape.size > members[largest].shape.size) largest = i;
    }
    return largest;
}

static inline LayoutShape layout_union(LayoutMember *members, uint32_t count, uint32_t alignment) {
    uint64_t end = count ? members[layout_overlay(members, count)].shape.size : 0;
    return layout_shape(end, layout_alignment(members, count, alignment), (Niche){0});
}

/* ---- Optionals and tagged unions ---- */

/* Where a variant goes so as to stay clear of a niche that holds the tag. */
static inline uint64_t layout_beside(const LayoutShape *variant, const Niche *niche) {
    if (variant->size <= niche->offset) return 0;
    return layout_align(niche->offset + niche->size, variant->alignment);
}

/* How far the variants reach when the niche of `untagged` holds the tag. */
static inline uint64_t layout_niche_end(const LayoutMember *variants, uint32_t count,
                                        uint32_t untagged) {
    uint64_t end = variants[untagged].shape.size;
    for (uint32_t i = 0; i < count; i++) {
        uint64_t offset = layout_beside(&variants[i].shape, &variants[untagged].shape.niche);
        if (i != untagged) end = layout_max(end, layout_end(offset, variants[i].shape.size));
    }
    return end;
}

/* Puts the tag in the niche of `untagged`, and returns what is left of that niche. */
static inline Niche layout_take_niche(LayoutMember *variants, uint32_t count, uint32_t untagged,
                                      Tag *tag) {
    Niche niche = variants[untagged].shape.niche;
    *tag = (Tag){niche.offset, niche.size, true, untagged, niche.first};
    for (uint32_t i = 0; i < count; i++)
        if (i != untagged) variants[i].offset = layout_beside(&variants[i].shape, &niche);
    niche.first += count - 1;
    niche.count -= count - 1;
    return niche;
}

/* A plain tag of shape `plain` follows the payloads. Where that is smaller and `may_use_niche`, the
 * tag goes in the largest variant's niche instead. The alignment is the same either way, so that it
 * can be known before any size is. */
static inline LayoutShape layout_variants(LayoutMember *variants, uint32_t count,
                                          uint32_t alignment, const LayoutShape *plain,
                                          bool may_use_niche, Tag *tag) {
    *tag = (Tag){0};
    if (count <= 1) return layout_struct(variants, count, alignment, false);
    alignment = layout_alignment(variants, count, layout_max(alignment, plain->alignment));
    uint32_t largest = layout_overlay(variants, count);

    tag->offset = layout_align(variants[largest].shape.size, plain->alignment);
    tag->size = (uint32_t)plain->size;
    Niche spare = {0};
    layout_offer_niche(&spare, &plain->niche, tag->offset);
    LayoutShape shape = layout_shape(layout_end(tag->offset, tag->size), alignment, spare);
    if (!may_use_niche || variants[largest].shape.niche.count < count - 1) return shape;

    uint64_t end = layout_niche_end(variants, count, largest);
    if (layout_align(end, alignment) >= shape.size) return shape;
    return layout_shape(end, alignment, layout_take_niche(variants, count, largest, tag));
}
