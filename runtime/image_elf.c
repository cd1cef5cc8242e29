/* ELF files of either width and byte order (System V ABI, chapters 4 and 5). Offsets are written
 * in terms of the file's word, which is as wide as its pointers. */
#include "runtime/image.h"

enum { TYPE_RELOCATABLE = 1, SEGMENT_LOAD = 1, SECTION_RELA = 4, SECTION_DYNAMIC_SYMBOLS = 11 };

typedef struct Section {
    uint64_t type, offset, size, link;
} Section;

static uint64_t word_at(Image *image, uint64_t offset) {
    return tn_rt_image_number(image, offset, image->pointer_size);
}

static void read_segments(Image *image) {
    uint64_t word = image->pointer_size, first = word_at(image, 24 + word);
    uint64_t stride = tn_rt_image_number(image, 30 + 3 * word, 2);
    uint64_t count = tn_rt_image_number(image, 32 + 3 * word, 2);
    for (uint64_t i = 0; i < count; i++) {
        uint64_t header = first + i * stride;
        if (tn_rt_image_number(image, header, 4) != SEGMENT_LOAD) continue;
        tn_rt_image_add_segment(image, (Segment){.offset = word_at(image, header + word),
                                                 .address = word_at(image, header + 2 * word),
                                                 .size = word_at(image, header + 4 * word)});
    }
}

static Section section_at(Image *image, uint64_t index) {
    uint64_t word = image->pointer_size, stride = tn_rt_image_number(image, 34 + 3 * word, 2);
    uint64_t header = word_at(image, 24 + 2 * word) + index * stride;
    return (Section){.type = tn_rt_image_number(image, header + 4, 4),
                     .offset = word_at(image, header + 8 + 2 * word),
                     .size = word_at(image, header + 8 + 3 * word),
                     .link = tn_rt_image_number(image, header + 8 + 4 * word, 4)};
}

uint64_t tn_rt_elf_symbol(Image *image, const char *name) {
    uint64_t stride = 8 + 2 * image->pointer_size;
    for (uint64_t at = 0; at + stride <= image->symbols.size; at += stride) {
        uint64_t symbol = image->symbols.offset + at;
        uint64_t text = image->symbols.names + tn_rt_image_number(image, symbol, 4);
        if (tn_rt_image_has_name(image, text, name)) return symbol;
    }
    return 0;
}

static void read_symbols(Image *image, Section symbols) {
    image->symbols.offset = symbols.offset;
    image->symbols.size = symbols.size;
    image->symbols.names = section_at(image, symbols.link).offset;
    uint64_t table = tn_rt_elf_symbol(image, TN_TABLE_SYMBOL);
    if (table) image->table = word_at(image, table + image->pointer_size);
}

/* A table's records are local, so a relocation that reaches one is relative, and its addend is the
 * address. The forms without an addend leave the address in the file's own bytes. */
static void read_fixups(Image *image, Section relocations) {
    uint64_t word = image->pointer_size;
    for (uint64_t at = 0; !image->is_damaged && at + 3 * word <= relocations.size; at += 3 * word) {
        uint64_t entry = relocations.offset + at;
        tn_rt_image_add_fixup(image,
                              (Fixup){word_at(image, entry), word_at(image, entry + 2 * word)});
    }
}

void tn_rt_read_elf(Image *image) {
    image->pointer_size = tn_rt_image_number(image, 4, 1) == 1 ? 4 : 8;
    image->big_endian = tn_rt_image_number(image, 5, 1) == 2;
    image->is_unlinked = tn_rt_image_number(image, 16, 2) == TYPE_RELOCATABLE;
    if (image->is_unlinked) return;
    read_segments(image);
    uint64_t count = tn_rt_image_number(image, 36 + 3 * image->pointer_size, 2);
    /* The headers come last, so a file that is still being written lacks some of them. */
    tn_rt_image_holds(image, word_at(image, 24 + 2 * image->pointer_size),
                      count * tn_rt_image_number(image, 34 + 3 * image->pointer_size, 2));
    bool has_symbols = false;
    for (uint64_t i = 0; i < count && !image->is_damaged; i++) {
        Section section = section_at(image, i);
        bool is_symbols = section.type == SECTION_DYNAMIC_SYMBOLS && !has_symbols;
        if (!is_symbols && section.type != SECTION_RELA) continue;
        if (!tn_rt_image_holds(image, section.offset, section.size)) return;
        has_symbols |= is_symbols;
        if (is_symbols)
            read_symbols(image, section);
        else
            read_fixups(image, section);
    }
}
