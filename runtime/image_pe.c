/* Windows libraries, in the PE32+ format. Their pointers hold addresses for the preferred base, so
 * mapping the sections there needs no fixups. */
#include "runtime/image.h"

enum { SIGNATURE = 0x4550, MAGIC_PE32_PLUS = 0x20b, SECTION_HEADER_SIZE = 40 };

static uint64_t loaded_number(Image *image, uint64_t address, size_t size) {
    return tn_rt_image_number(image, tn_rt_image_offset(image, address, size), size);
}

static void read_sections(Image *image, uint64_t first, uint64_t count, uint64_t base) {
    for (uint64_t i = 0; i < count; i++) {
        uint64_t header = first + i * SECTION_HEADER_SIZE;
        Segment segment = {.address = base + tn_rt_image_number(image, header + 12, 4),
                           .size = tn_rt_image_number(image, header + 16, 4),
                           .offset = tn_rt_image_number(image, header + 20, 4)};
        tn_rt_image_add_segment(image, segment);
    }
}

/* The name at one position has, at the same position, an ordinal that indexes the addresses. */
static void find_exported_name(Image *image, uint64_t directory, uint64_t base) {
    uint64_t count = loaded_number(image, directory + 24, 4);
    uint64_t addresses = base + loaded_number(image, directory + 28, 4);
    uint64_t names = base + loaded_number(image, directory + 32, 4);
    uint64_t ordinals = base + loaded_number(image, directory + 36, 4);
    for (uint64_t i = 0; i < count && !image->is_damaged; i++) {
        uint64_t name = base + loaded_number(image, names + 4 * i, 4);
        if (!tn_rt_image_has_name(image, tn_rt_image_offset(image, name, 1), TN_TABLE_SYMBOL))
            continue;
        uint64_t ordinal = loaded_number(image, ordinals + 2 * i, 2);
        image->table = base + loaded_number(image, addresses + 4 * ordinal, 4);
    }
}

/* MinGW's linkers end a file with its symbols and their names. */
static void check_ending(Image *image, uint64_t header) {
    enum { SYMBOL_SIZE = 18 };
    uint64_t symbols = tn_rt_image_number(image, header + 12, 4);
    uint64_t names = symbols + SYMBOL_SIZE * tn_rt_image_number(image, header + 16, 4);
    if (symbols) tn_rt_image_holds(image, names, tn_rt_image_number(image, names, 4));
}

void tn_rt_read_pe(Image *image) {
    uint64_t header = tn_rt_image_number(image, 0x3c, 4), optional = header + 24;
    image->pointer_size = 8;
    if (tn_rt_image_number(image, header, 4) != SIGNATURE) image->is_damaged = true;
    if (tn_rt_image_number(image, optional, 2) != MAGIC_PE32_PLUS) return;
    check_ending(image, header);
    uint64_t base = tn_rt_image_number(image, optional + 24, 8);
    read_sections(image, optional + tn_rt_image_number(image, header + 20, 2),
                  tn_rt_image_number(image, header + 6, 2), base);
    uint64_t exports = tn_rt_image_number(image, optional + 112, 4);
    if (exports) find_exported_name(image, base + exports, base);
}
