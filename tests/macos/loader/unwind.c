/* Reads __unwind_info, as <mach-o/compact_unwind_encoding.h> describes it. libgcc knows only DWARF,
 * so a function with a compact encoding, as most of clang's have, ends the stack. */
#include "loader.h"

#include <dlfcn.h>

enum { COMPRESSED_PAGE = 3, MODE = 0x0f000000, LOW_24_BITS = 0x00ffffff };
#ifdef __x86_64__
enum { MODE_DWARF = 0x04000000 };
#else
enum { MODE_DWARF = 0x03000000 };
#endif

typedef struct Page {
    uint32_t kind;
    uint16_t entries, entry_count, encodings, encoding_count;
} Page;

typedef struct Found {
    uint32_t start, encoding;
} Found;

static const uint8_t *image, *frames;
static const uint32_t *header;

void use_unwind_index(const uint8_t *loaded, const uint32_t *index, const uint8_t *tables) {
    image = loaded, header = index, frames = tables;
}

static const uint32_t *words_at(const void *base, uint32_t offset) {
    return (const uint32_t *)((const char *)base + offset);
}

static Found entry_of(const Page *page, uint32_t page_start, size_t number) {
    const uint32_t *entries = words_at(page, page->entries);
    if (page->kind != COMPRESSED_PAGE) return (Found){entries[2 * number], entries[2 * number + 1]};
    uint32_t which = entries[number] >> 24, common_count = header[2];
    return (Found){page_start + (entries[number] & LOW_24_BITS),
                   which < common_count ? words_at(header, header[1])[which]
                                        : words_at(page, page->encodings)[which - common_count]};
}

/* The top level has three words for each page, and for the end of the code. */
static Found find(uintptr_t offset) {
    Found found = {0};
    const uint32_t *top = words_at(header, header[5]);
    for (uint32_t left = header[6]; left > 1; left--, top += 3) {
        if (offset < top[0] || offset >= top[3]) continue;
        const Page *page = (const Page *)words_at(header, top[1]);
        for (size_t i = 0; i < page->entry_count && entry_of(page, top[0], i).start <= offset; i++)
            found = entry_of(page, top[0], i);
    }
    return found;
}

/* It takes the place of libgcc's. `bases` are those of the code, the data and the function. */
const void *find_table(void *address, const void *bases[3]) __asm__("_Unwind_Find_FDE");
const void *find_table(void *address, const void *bases[3]) {
    Found found = find((uintptr_t)address - (uintptr_t)image);
    if ((found.encoding & MODE) != MODE_DWARF)
        return ((__typeof__(&find_table))dlsym(RTLD_NEXT, "_Unwind_Find_FDE"))(address, bases);
    bases[0] = bases[1] = NULL;
    bases[2] = image + found.start;
    return frames + (found.encoding & LOW_24_BITS);
}
