/* Linked WebAssembly modules (core specification, chapter 5). Data lies at fixed addresses, and an
 * exported data symbol is a global that holds its address. */
#include "runtime/image.h"

#include <string.h>

enum { SECTION_CUSTOM = 0, SECTION_GLOBAL = 6, SECTION_EXPORT = 7, SECTION_DATA = 11 };
enum { EXPORT_GLOBAL = 3, OPCODE_I32_CONST = 0x41, OPCODE_I64_CONST = 0x42, OPCODE_END = 0x0b };
enum { DATA_PASSIVE = 1, DATA_NAMES_MEMORY = 2 };

typedef struct Cursor {
    Image *image;
    uint64_t offset;
} Cursor;

static uint64_t next_byte(Cursor *at) {
    return tn_rt_image_number(at->image, at->offset++, 1);
}

/* LEB128. A signed number that is an address reads the same in its low 32 bits. */
static uint64_t next_number(Cursor *at, bool is_signed) {
    uint64_t number = 0;
    for (int shift = 0; shift < 64; shift += 7) {
        uint64_t byte = next_byte(at);
        number |= (byte & 0x7f) << shift;
        if (byte & 0x80) continue;
        if (is_signed && byte & 0x40) number |= UINT64_MAX << shift << 7;
        break;
    }
    return number & UINT32_MAX;
}

/* A linker writes no other expression than an integer constant. */
static uint64_t next_constant(Cursor *at) {
    uint64_t opcode = next_byte(at), number = next_number(at, true);
    if ((opcode != OPCODE_I32_CONST && opcode != OPCODE_I64_CONST) || next_byte(at) != OPCODE_END)
        at->image->is_damaged = true;
    return number;
}

static bool next_name_is(Cursor *at, const char *name) {
    uint64_t length = next_number(at, false), start = at->offset;
    at->offset += length;
    return tn_rt_image_holds(at->image, start, length) && length == strlen(name) &&
           memcmp(at->image->bytes + start, name, (size_t)length) == 0;
}

/* A module with fixed addresses imports no globals, so its own are numbered from zero. */
static uint64_t global_value(Cursor globals, uint64_t index) {
    if (globals.offset == 0 || index >= next_number(&globals, false)) return 0;
    uint64_t value = 0;
    for (uint64_t i = 0; i <= index && !globals.image->is_damaged; i++) {
        globals.offset += 2; /* its type and mutability */
        value = next_constant(&globals);
    }
    return value;
}

static void find_exported_global(Cursor at, Cursor globals) {
    for (uint64_t count = next_number(&at, false); count > 0 && !at.image->is_damaged; count--) {
        bool is_table = next_name_is(&at, TN_TABLE_SYMBOL);
        uint64_t kind = next_byte(&at), index = next_number(&at, false);
        if (!is_table || kind != EXPORT_GLOBAL) continue;
        at.image->table = global_value(globals, index);
        return;
    }
}

static void read_data(Cursor at) {
    for (uint64_t count = next_number(&at, false); count > 0 && !at.image->is_damaged; count--) {
        uint64_t mode = next_number(&at, false);
        if (mode == DATA_NAMES_MEMORY) next_number(&at, false);
        uint64_t address = mode == DATA_PASSIVE ? 0 : next_constant(&at);
        uint64_t size = next_number(&at, false);
        if (mode != DATA_PASSIVE)
            tn_rt_image_add_segment(at.image, (Segment){address, at.offset, size});
        at.offset += size;
    }
}

void tn_rt_read_wasm(Image *image) {
    Cursor at = {image, 8}, globals = {image, 0};
    image->pointer_size = 4;
    while (at.offset < image->size && !image->is_damaged) {
        uint64_t id = next_byte(&at), size = next_number(&at, false);
        if (!tn_rt_image_holds(image, at.offset, size)) return;
        Cursor section = at;
        if (id == SECTION_CUSTOM && next_name_is(&section, "linking")) image->is_unlinked = true;
        if (id == SECTION_GLOBAL) globals = section;
        if (id == SECTION_EXPORT) find_exported_global(section, globals);
        if (id == SECTION_DATA && image->table) read_data(section);
        at.offset += size;
    }
}
