/* macOS libraries, in the 64-bit Mach-O format. An older one's pointers hold the addresses that it
 * was linked for. A newer one's are links in chains, which also say where the next pointer is. */
#include "runtime/image.h"

#include <string.h>

enum { TYPE_OBJECT = 1, FIRST_COMMAND = 32, SYMBOL_SIZE = 16, DEFINED_EXPORT = 0x0f };
enum { COMMAND_SYMBOLS = 0x2, COMMAND_SEGMENT = 0x19, COMMAND_CHAINS = 0x34 };
enum { CHAINS_OF_ADDRESSES = 2, CHAINS_OF_OFFSETS = 6, PAGE_WITHOUT_CHAIN = 0xffff };

static void read_segment(Image *image, uint64_t command) {
    Segment segment = {.address = tn_rt_image_number(image, command + 24, 8),
                       .offset = tn_rt_image_number(image, command + 40, 8),
                       .size = tn_rt_image_number(image, command + 48, 8)};
    if (segment.size) tn_rt_image_add_segment(image, segment);
}

static void read_macho_symbols(Image *image, uint64_t command) {
    uint64_t first = tn_rt_image_number(image, command + 8, 4);
    uint64_t size = tn_rt_image_number(image, command + 12, 4) * SYMBOL_SIZE;
    uint64_t names = tn_rt_image_number(image, command + 16, 4);
    if (!tn_rt_image_holds(image, first, size)) return;
    for (uint64_t symbol = first; symbol < first + size; symbol += SYMBOL_SIZE)
        if (tn_rt_image_number(image, symbol + 4, 1) == DEFINED_EXPORT &&
            tn_rt_image_has_name(image, names + tn_rt_image_number(image, symbol, 4),
                                 "_" TN_TABLE_SYMBOL))
            image->table = tn_rt_image_number(image, symbol + 8, 8);
}

/* ---- Chains, as <mach-o/fixup-chains.h> has them ---- */

/* A link is a target of 36 bits, the words to the next in bits 51 to 62, and whether it is bound by
 * name, as none of a table's records is. */
static void follow_chain(Image *image, uint64_t address, uint64_t base) {
    for (uint64_t step = 1; step && !image->is_damaged && !image->is_out_of_memory;) {
        uint64_t link = tn_rt_image_number(image, tn_rt_image_offset(image, address, 8), 8);
        uint64_t target = link & (((uint64_t)1 << 36) - 1);
        tn_rt_image_add_fixup(image, (Fixup){address, link >> 63 ? 0 : base + target});
        step = 4 * (link >> 51 & 0xfff);
        address += step;
    }
}

static void read_segment_chains(Image *image, uint64_t starts) {
    uint64_t page_size = tn_rt_image_number(image, starts + 4, 2);
    uint64_t format = tn_rt_image_number(image, starts + 6, 2);
    uint64_t header = image->segments[0].address;
    uint64_t segment = header + tn_rt_image_number(image, starts + 8, 8);
    uint64_t page_count = tn_rt_image_number(image, starts + 20, 2);
    if (format != CHAINS_OF_ADDRESSES && format != CHAINS_OF_OFFSETS) image->is_damaged = true;
    for (uint64_t page = 0; page < page_count && !image->is_damaged; page++) {
        uint64_t first = tn_rt_image_number(image, starts + 22 + 2 * page, 2);
        if (first != PAGE_WITHOUT_CHAIN)
            follow_chain(image, segment + page * page_size + first,
                         format == CHAINS_OF_OFFSETS ? header : 0);
    }
}

static void read_chains(Image *image, uint64_t command) {
    enum { MOST_SEGMENTS = 256 };
    uint64_t header = tn_rt_image_number(image, command + 8, 4);
    uint64_t list = header + tn_rt_image_number(image, header + 4, 4);
    uint64_t count = tn_rt_image_number(image, list, 4);
    if (!image->segment_count || count > MOST_SEGMENTS) image->is_damaged = true;
    for (uint64_t i = 0; i < count && !image->is_damaged; i++) {
        uint64_t starts = tn_rt_image_number(image, list + 4 + 4 * i, 4);
        if (starts) read_segment_chains(image, list + starts);
    }
}

/* ---- The file ---- */

/* Each kind of command but a segment's counts only once. */
void tn_rt_read_macho(Image *image) {
    image->pointer_size = 8;
    image->is_unlinked = tn_rt_image_number(image, 12, 4) == TYPE_OBJECT;
    uint64_t end = FIRST_COMMAND + tn_rt_image_number(image, 20, 4), symbols = 0, chains = 0;
    for (uint64_t at = FIRST_COMMAND, size; at < end && !image->is_damaged; at += size) {
        uint64_t kind = tn_rt_image_number(image, at, 2); /* without its flag */
        if (!(size = tn_rt_image_number(image, at + 4, 4))) image->is_damaged = true;
        if (kind == COMMAND_SEGMENT) read_segment(image, at);
        if (kind == COMMAND_SYMBOLS) symbols = at;
        if (kind == COMMAND_CHAINS) chains = at;
    }
    if (symbols) read_macho_symbols(image, symbols);
    if (chains) read_chains(image, chains);
}

/* A list of files, each with its processor, offset and size. */
void tn_rt_choose_macho(Image *image) {
    enum { ENTRY_SIZE = 20, X86_64 = 0x01000007, ARM64 = 0x0100000c };
#ifdef __aarch64__
    const uint64_t own = ARM64;
#else
    const uint64_t own = X86_64;
#endif
    image->big_endian = true;
    uint64_t end = 8 + ENTRY_SIZE * tn_rt_image_number(image, 4, 4), chosen = 8;
    for (uint64_t entry = 8; entry < end && !image->is_damaged; entry += ENTRY_SIZE)
        if (tn_rt_image_number(image, entry, 4) == own) chosen = entry;
    uint64_t offset = tn_rt_image_number(image, chosen + 8, 4);
    uint64_t size = tn_rt_image_number(image, chosen + 12, 4);
    image->big_endian = false;
    if (!tn_rt_image_holds(image, offset, size)) return;
    memmove(image->bytes, image->bytes + offset, (size_t)size);
    image->bytes[image->size = (size_t)size] = 0;
}
